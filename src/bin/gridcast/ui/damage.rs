//! Marks round the crosshair that point to where damage came from.

use std::sync::LazyLock;

use anyhow::Result;
use gridcast::{Scene, Texture, TextureId};

use super::body::sine;
use super::theme::{EMBER, NIGHT, WHITE, faded};
use super::{Canvas, eased};
use crate::game::{Blow, DEGREE};

/// An overlay cannot turn a picture, so a sheet holds the mark at this many angles.
const TURNS: u32 = 48;
const SHEET_COLUMNS: u32 = 8;
const TEXELS: u32 = 64;
/// In units: from the crosshair to a mark, and from a mark's middle to its picture's edge.
const RING: f64 = 170.0;
const HALF_SIDE: f64 = 76.0;
/// In units: the crescent's half width and its thickness, and the height of the point on it.
const HALF_WIDTH: f64 = 66.0;
const THICKNESS: f64 = 12.0;
const POINT: f64 = 30.0;
/// A dark halo this wide keeps it plain against lava and the red of a wound.
const HALO: f64 = 7.0;
const HOT: [u8; 4] = [255, 214, 160, 255];

/// The sheet of marks in one scene.
#[derive(Clone, Copy)]
pub struct DamageMarks(TextureId);

impl DamageMarks {
    pub fn add_to(scene: &mut Scene) -> Result<Self> {
        const SIZE: [u32; 2] = [SHEET_COLUMNS * TEXELS, TURNS / SHEET_COLUMNS * TEXELS];
        static RGBA: LazyLock<Vec<u8>> = LazyLock::new(|| sheet(SIZE));
        let texture = Texture::from_rgba(SIZE[0], SIZE[1], &RGBA)?;
        Ok(Self(scene.add_texture(texture)?))
    }

    /// Up is ahead of an eye that faces `degrees`. The crosshair is `share` of the way down.
    pub fn draw(self, canvas: &mut Canvas<'_>, blow: &Blow, degrees: f64, share: f64) {
        let clockwise = degrees - f64::from(blow.angle) / f64::from(DEGREE);
        let turn = (clockwise / 360.0 * f64::from(TURNS)).round();
        let turn = turn.rem_euclid(f64::from(TURNS)) as u32;
        let ([width, height], [right, down]) = (canvas.size(), outward(clockwise));
        // It lands from a little further out, holds, and fades over the second half of its time.
        let radius = RING * (1.0 + 0.15 * eased(8.0 * blow.freshness() - 7.0));
        let tint = faded(WHITE, eased(2.0 * blow.freshness()));
        let [x, y] = [width / 2.0 + right * radius, height * share + down * radius];
        let [left, top] = [turn % SHEET_COLUMNS, turn / SHEET_COLUMNS].map(|it| it * TEXELS);
        let area = [
            x - HALF_SIDE,
            y - HALF_SIDE,
            2.0 * HALF_SIDE,
            2.0 * HALF_SIDE,
        ];
        canvas.picture_part(self.0, [left, top, TEXELS, TEXELS], area, tint);
    }
}

/// The direction on the screen that is some degrees clockwise from up.
fn outward(clockwise: f64) -> [f64; 2] {
    [sine(clockwise), -sine(clockwise + 90.0)]
}

fn sheet([width, height]: [u32; 2]) -> Vec<u8> {
    let turns = (0..TURNS).map(|turn| outward(360.0 * f64::from(turn) / f64::from(TURNS)));
    let ways = Vec::from_iter(turns);
    let in_units = |texel: u32| {
        ((f64::from(texel % TEXELS) + 0.5) * 2.0 / f64::from(TEXELS) - 1.0) * HALF_SIDE
    };
    let mut rgba = Vec::new();
    for (column, row) in (0..height).flat_map(|row| (0..width).map(move |column| (column, row))) {
        let [right, down] = ways[(row / TEXELS * SHEET_COLUMNS + column / TEXELS) as usize];
        let (x, y) = (in_units(column), in_units(row));
        rgba.extend(colour_at(depth_at(
            y * right - x * down,
            x * right + y * down,
        )));
    }
    rgba
}

/// About how far a point lies inside the mark, in units. It is `across` and `out` from the middle.
fn depth_at(across: f64, out: f64) -> f64 {
    let past_ring = (across * across + (RING + out) * (RING + out)).sqrt() - RING;
    let along = across.abs() / HALF_WIDTH;
    let crescent = THICKNESS * (1.0 - along * along) - past_ring;
    let point = (POINT - across.abs() - past_ring) * std::f64::consts::FRAC_1_SQRT_2;
    (crescent.max(point).min(past_ring)).min(HALF_WIDTH - across.abs())
}

fn colour_at(depth: f64) -> [u8; 4] {
    const TEXEL: f64 = 2.0 * HALF_SIDE / TEXELS as f64;
    if depth < -HALO {
        return faded(NIGHT, 0.0);
    }
    let mix = |from: [u8; 4], to: [u8; 4], share: f64| -> [u8; 4] {
        let channel = |it: usize| f64::from(from[it]) * (1.0 - share) + f64::from(to[it]) * share;
        std::array::from_fn(|it| channel(it).round() as u8)
    };
    let halo = faded(NIGHT, 0.6 * eased(1.0 + depth / HALO));
    let body = mix(EMBER, HOT, eased(depth / THICKNESS));
    mix(halo, body, eased(0.5 + depth / TEXEL))
}
