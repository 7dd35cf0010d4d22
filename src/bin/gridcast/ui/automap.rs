//! The map of what the player has seen, north up.

use gridcast::{Camera, Role, Side};

use super::canvas::{Align, Canvas, clip};
use super::cards::clock;
use super::theme::{BRASS, Colour, EMBER, MUTED, NIGHT, PARCHMENT, SILVER, VERDIGRIS, faded};
use crate::game::{Game, Hud};

/// Units to a cell.
const CELL: f64 = 14.0;
/// The most cells shown across and down from the player. It keeps the map within an overlay's limit.
const REACH: [i32; 2] = [40, 24];

/// Draws the map over the top `height` units of the frame.
pub fn draw(canvas: &mut Canvas<'_>, game: &Game, player: Camera, hud: &Hud, height: f64) {
    let width = canvas.size()[0];
    canvas.fill([0.0, 0.0, width, height], faded(NIGHT, 0.8));
    let here = player.position();
    let place = |[x, y]: [f64; 2]| {
        [
            width / 2.0 + (x - here[0]) * CELL,
            height / 2.0 + (y - here[1]) * CELL,
        ]
    };
    let [columns, rows] =
        [0, 1].map(|axis| here[axis] as i32 - REACH[axis]..=here[axis] as i32 + REACH[axis]);
    let is_shown = |x, y| columns.contains(&x) && rows.contains(&y) && game.is_seen(x, y);

    let cells = rows
        .clone()
        .flat_map(|y| columns.clone().map(move |x| (x, y)));
    let floors: Vec<_> = cells
        .filter(|&(x, y)| is_shown(x, y) && !game.is_wall(x, y))
        .collect();
    let square = |x: i32, y: i32| {
        let [left, top] = place([x, y].map(f64::from));
        [left, top, CELL, CELL]
    };
    for &(x, y) in &floors {
        canvas.fill(square(x, y), faded(VERDIGRIS, 0.16));
    }
    for (&(x, y), side) in floors
        .iter()
        .flat_map(|cell| Side::ALL.map(|side| (cell, side)))
    {
        let [dx, dy] = side.step();
        if game.is_wall(x + dx, y + dy) {
            let [left, top, ..] = square(x + dx.max(0), y + dy.max(0));
            let [across, down] = [dy, dx].map(|along| f64::from(along.abs()) * CELL + 1.5);
            canvas.fill([left - 0.75, top - 0.75, across, down], MUTED);
        }
    }

    for thing in game.level().things() {
        let [x, y] = thing.position().map(|tiles| tiles as i32);
        let [left, top, ..] = square(x, y);
        let door = || game.level().scene().cell(x, y)?.door();
        match thing.role() {
            _ if !is_shown(x, y) => {}
            Role::Door if door().is_some_and(|(slides, _)| slides.step()[0] == 0) => {
                canvas.fill(
                    [left + CELL / 2.0 - 2.0, top, 4.0, CELL],
                    door_colour(thing.property("key")),
                );
            }
            Role::Door => canvas.fill(
                [left, top + CELL / 2.0 - 2.0, CELL, 4.0],
                door_colour(thing.property("key")),
            ),
            Role::Exit => {
                canvas.panel([left + 3.0, top + 3.0, CELL - 6.0, CELL - 6.0], CELL, EMBER)
            }
            _ => {}
        }
    }

    let corner = |turn: f64, tiles: f64| {
        place(
            player
                .facing(player.degrees() + turn)
                .advanced(tiles)
                .position(),
        )
    };
    let arrow = [
        corner(0.0, 0.6),
        corner(140.0, 0.5),
        corner(180.0, 0.15),
        corner(220.0, 0.5),
    ];
    for index in 0..arrow.len() {
        canvas.line(
            arrow[index],
            arrow[(index + 1) % arrow.len()],
            2.5,
            PARCHMENT,
        );
    }

    canvas.panel(
        [width / 2.0 - 290.0, 12.0, 580.0, 68.0],
        12.0,
        faded(NIGHT, 0.9),
    );
    canvas.text(
        &clip(game.level().name(), 32),
        [width / 2.0, 36.0],
        26.0,
        Align::Centre,
        BRASS,
    );
    let counts = [
        ("Kills", hud.kills),
        ("Secrets", hud.secrets),
        ("Treasure", hud.treasures),
    ];
    let counts = counts
        .map(|(name, [found, total])| format!("{name} {found}/{total}"))
        .join("   ");
    canvas.text(
        &format!("{counts}   {}", clock(hud.seconds)),
        [width / 2.0, 64.0],
        17.0,
        Align::Centre,
        PARCHMENT,
    );
}

fn door_colour(key: Option<&str>) -> Colour {
    match key {
        None => VERDIGRIS,
        Some("gold") => BRASS,
        Some("silver") => SILVER,
        Some(_) => EMBER,
    }
}
