//! Draws the second sheet of glyphs with a round pen, to the measures of the font's own.

use std::sync::LazyLock;

use anyhow::Result;
use gridcast::Texture;

use super::glyphs::{GLYPHS, Seat};

/// Lengths here are in texels.
const CELL: [u32; 2] = [48, 80];
const COLUMNS: u32 = 16;
const SIZE: [u32; 2] = [
    CELL[0] * COLUMNS,
    CELL[1] * (GLYPHS.len() as u32).div_ceil(COLUMNS),
];
/// Where a glyph's point 0,0 is in its cell, and how far one of its units goes.
const ORIGIN: f64 = 9.5;
const UNIT: [f64; 2] = [3.625, 3.75];
/// One unit down, as a share of a line's height.
pub const UNIT_HEIGHT: f64 = UNIT[1] / CELL[1] as f64;
const LETTER_RADIUS: f64 = 3.3;
const ACCENT_RADIUS: f64 = 2.8;
/// A lone dot would look lighter than the lines.
const DOT_RADIUS: f64 = 4.1;
const SOFT_EDGE: f64 = 1.6;
const LINES_PER_CURVE: u32 = 8;

type Point = [f64; 2];

/// The rectangle of a glyph on the sheet.
pub fn cell(glyph: usize) -> [u32; 4] {
    let (column, row) = (glyph as u32 % COLUMNS, glyph as u32 / COLUMNS);
    [column * CELL[0], row * CELL[1], CELL[0], CELL[1]]
}

/// White glyphs on a clear ground.
pub fn sheet() -> Result<Texture> {
    static RGBA: LazyLock<Vec<[u8; 4]>> = LazyLock::new(|| {
        let mut texels = vec![[255, 255, 255, 0]; (SIZE[0] * SIZE[1]) as usize];
        for (glyph, &(_, seat, strokes)) in GLYPHS.iter().enumerate() {
            for line in strokes.split(' ').flat_map(lines_of) {
                let radius = match seat {
                    _ if line[0] == line[1] => DOT_RADIUS,
                    Seat::Level => LETTER_RADIUS,
                    Seat::Over | Seat::Shoulder => ACCENT_RADIUS,
                };
                ink(&mut texels, cell(glyph), line, radius);
            }
        }
        texels
    });
    Ok(Texture::from_rgba(SIZE[0], SIZE[1], RGBA.as_flattened())?)
}

fn lines_of(stroke: &str) -> Vec<[Point; 2]> {
    let point = |digits: &[u8]| {
        let units = |axis: usize| char::from(digits[axis]).to_digit(36).unwrap_or(0);
        [0, 1].map(|axis| ORIGIN + f64::from(units(axis)) * UNIT[axis])
    };
    let (mut rest, mut path) = (stroke.as_bytes(), Vec::<Point>::new());
    while !rest.is_empty() {
        if let (b'~', Some(&from)) = (rest[0], path.last()) {
            let (control, to) = (point(&rest[1..]), point(&rest[3..]));
            let shares = (1..=LINES_PER_CURVE).map(|it| f64::from(it) / f64::from(LINES_PER_CURVE));
            path.extend(shares.map(|it| mix(mix(from, control, it), mix(control, to, it), it)));
            rest = &rest[5..];
        } else {
            path.push(point(rest));
            rest = &rest[2..];
        }
    }
    path.windows(2).map(|ends| [ends[0], ends[1]]).collect()
}

fn mix(from: Point, to: Point, share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

fn ink(texels: &mut [[u8; 4]], [left, top, ..]: [u32; 4], line: [Point; 2], radius: f64) {
    let ([from, to], reach) = (line, radius + SOFT_EDGE);
    let [columns, rows] = [0, 1].map(|axis| {
        let (low, high) = (from[axis].min(to[axis]), from[axis].max(to[axis]));
        (low - reach) as u32..CELL[axis].min((high + reach) as u32 + 1)
    });
    for y in rows {
        for x in columns.clone() {
            let gap = distance([f64::from(x) + 0.5, f64::from(y) + 0.5], line);
            let cover = 0.5 + (radius - gap) / SOFT_EDGE;
            let alpha = &mut texels[((top + y) * SIZE[0] + left + x) as usize][3];
            *alpha = (*alpha).max((255.0 * cover) as u8);
        }
    }
}

fn distance([x, y]: Point, [from, to]: [Point; 2]) -> f64 {
    let [across, down] = [to[0] - from[0], to[1] - from[1]];
    let along = (x - from[0]) * across + (y - from[1]) * down;
    let share = (along / (across * across + down * down).max(f64::EPSILON)).clamp(0.0, 1.0);
    let [east, south] = [x - from[0] - across * share, y - from[1] - down * share];
    (east * east + south * south).sqrt()
}
