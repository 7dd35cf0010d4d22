//! Our own HUD: gauges in the corners of the view.

use gridcast::TextureId;

use super::canvas::{Align, Canvas};
use super::theme::{Colour, faded};
use crate::game::Hud;

const MARGIN: f64 = 16.0;
const GAUGE: [f64; 2] = [176.0, 64.0];
/// Of the health's bar, and of the row that has a pip for each weapon.
const BAR_WIDTH: f64 = 98.0;
const PIP_GAP: f64 = 4.0;
/// On a very wide frame the gauges stay this near each other, within sight.
const WIDEST: f64 = 1400.0;
const LOW_HEALTH: u32 = 25;
const LOW_AMMO: u32 = 5;

pub fn draw(canvas: &mut Canvas<'_>, hud: &Hud) {
    let palette = canvas.palette();
    let icons = canvas.icons();
    let [width, height] = canvas.size();
    let left = MARGIN + (width - WIDEST).max(0.0) / 2.0;
    let (right, top) = (width - left - GAUGE[0], height - MARGIN - GAUGE[1]);

    let warning = |value, low| {
        if value <= low {
            palette.danger
        } else {
            palette.ink
        }
    };
    gauge(
        canvas,
        [left, top],
        icons.heart,
        hud.health,
        warning(hud.health, LOW_HEALTH),
    );
    let bar = |share: f64| [left + 66.0, top + 47.0, BAR_WIDTH * share, 7.0];
    canvas.panel(bar(1.0), 3.5, faded(palette.ink, 0.16));
    if hud.health > 0 {
        let colour = if hud.health <= LOW_HEALTH {
            palette.danger
        } else {
            palette.healthy
        };
        canvas.panel(bar(f64::from(hud.health.min(100)) / 100.0), 3.5, colour);
    }
    canvas.text(
        &format!("x{}", hud.lives),
        [left + 164.0, top + 30.0],
        17.0,
        Align::Right,
        palette.muted,
    );

    gauge(
        canvas,
        [right, top],
        hud.weapon_icon.unwrap_or(icons.ammo),
        hud.ammo,
        warning(hud.ammo, LOW_AMMO),
    );
    let pitch = (BAR_WIDTH + PIP_GAP) / hud.slots.len() as f64;
    for (place, &slot) in (0..).zip(&hud.slots) {
        let colour = match slot {
            _ if slot == hud.weapon => palette.accent,
            _ if hud.weapons_carried.contains(&slot) => faded(palette.ink, 0.55),
            _ => faded(palette.ink, 0.16),
        };
        canvas.panel(
            [
                right + 66.0 + pitch * f64::from(place),
                top + 47.0,
                pitch - PIP_GAP,
                7.0,
            ],
            3.5,
            colour,
        );
    }

    let carried = [icons.gold_key, icons.silver_key]
        .into_iter()
        .zip([1, 2])
        .filter(|(_, bit)| hud.keys & bit != 0);
    for (place, (key, _)) in (0..).zip(carried) {
        let x = right + GAUGE[0] - 46.0 - 52.0 * f64::from(place);
        canvas.panel(
            [x, top - 52.0, 46.0, 46.0],
            10.0,
            faded(palette.backing, 0.6),
        );
        canvas.picture(key, [x + 6.0, top - 46.0, 34.0, 34.0]);
    }

    let score = hud.score.to_string();
    canvas.panel(
        [left, MARGIN, 52.0 + 12.0 * score.len() as f64, 34.0],
        10.0,
        faded(palette.backing, 0.6),
    );
    canvas.picture(icons.coins, [left + 9.0, MARGIN + 5.0, 23.0, 23.0]);
    canvas.text(
        &score,
        [left + 40.0, MARGIN + 19.0],
        20.0,
        Align::Left,
        palette.accent,
    );
}

fn gauge(canvas: &mut Canvas<'_>, [x, y]: [f64; 2], icon: TextureId, value: u32, colour: Colour) {
    let palette = canvas.palette();
    canvas.panel(
        [x, y, GAUGE[0], GAUGE[1]],
        12.0,
        faded(palette.backing, 0.6),
    );
    canvas.picture(icon, [x + 11.0, y + 10.0, 44.0, 44.0]);
    canvas.text(
        &value.to_string(),
        [x + 64.0, y + 27.0],
        38.0,
        Align::Left,
        colour,
    );
}

/// Marks the point that shots go to, `share` of the way down the frame.
pub fn crosshair(canvas: &mut Canvas<'_>, share: f64) {
    let palette = canvas.palette();
    let [width, height] = canvas.size();
    for (radius, colour) in [
        (2.8, faded(palette.backing, 0.5)),
        (1.7, faded(palette.ink, 0.9)),
    ] {
        canvas.panel(
            [
                width / 2.0 - radius,
                height * share - radius,
                2.0 * radius,
                2.0 * radius,
            ],
            radius,
            colour,
        );
    }
}
