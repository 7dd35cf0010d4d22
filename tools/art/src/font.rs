//! A monospaced font drawn with a round pen.

use crate::math::ramp;
use crate::outline::segment;
use crate::picture::{Picture, Pixel};
use glam::{Vec2, Vec4, vec2};
use std::sync::LazyLock;

const CELL: [usize; 2] = [48, 80];
/// Half the pen's width, in texels.
const PEN: f32 = 3.3;

/// ASCII 32..127. A space lifts the pen. A point is two characters: x from 0 to 8, then y in
/// base 36, with capitals from 1 to d, lower case from 4 to d, and descenders down to h.
/// `~` before a point makes it the control point of a curve.
const GLYPHS: [&str; 96] = [
    "",
    "4149 4d4d",
    "2124 6164",
    "322c 625c 0585 0989",
    "73~6242~1214~1647~787a~7c4c~2c1b 404e",
    "820c 21~0103~0525~4543~4121 69~494b~4d6d~8d8b~8969",
    "8d25~0131~6153~4526~080a~0d3d~7d88",
    "4144",
    "60~2327~2b6f",
    "20~6367~6b2f",
    "4349 1478 7418",
    "444c 0888",
    "4c4d3f",
    "1878",
    "4c4d",
    "701e",
    "41~0105~0709~0d4d~8d89~8785~8141 5638",
    "13414d 1d7d",
    "03~1141~8184~86580d8d",
    "02~2141~7174~7737 37~878a~8d4d~1d0b",
    "6d610a8a",
    "711106~2545~8589~8d4d~1d0c",
    "71~0008~0d4d~8d8a~8646~1609",
    "01813d",
    "41~1114~1747~878a~8d4d~0d0a~0747~7774~7141",
    "1d~8e86~8141~0104~0848~7885",
    "4546 4c4d",
    "4546 4c4d3f",
    "74187c",
    "1676 1a7a",
    "14781c",
    "13~1141~7174~7557~4849 4d4d",
    "7e~0f08~0242~8286~8a6a~5a5855~2528~2b59",
    "0d418d 2969",
    "0d0141~7174~7747 0747~878a~8d4d0d",
    "83~7141~0107~0d4d~7d8b",
    "010d3d~8d87~813101",
    "81111d8d 1767",
    "81111d 1767",
    "83~7141~0107~0d4d~7d8c8858",
    "010d 818d 0787",
    "1171 414d 1d7d",
    "317179~7d4d~1d0b",
    "111d 8118 368d",
    "111d8d",
    "0d0148818d",
    "0d018d81",
    "41~0107~0d4d~8d87~8141",
    "1d1141~8185~884818",
    "41~0107~0d4d~8d87~8141 4a8f",
    "1d1141~8184~884818 488d",
    "72~6141~0104~0647~888a~8d4d~1d0b",
    "0181 414d",
    "0109~0d4d~8d8981",
    "014d81",
    "011d467d81",
    "018d 810d",
    "014881 484d",
    "01810d8d",
    "60303f6f",
    "107e",
    "20505f2f",
    "154175",
    "0f8f",
    "3153",
    "15~2444~74777d 7848~080b~0d3d~6d7a",
    "101d 17~2444~8488~8d4d~2d1b",
    "75~6444~0408~0d4d~6d7c",
    "707d 77~6444~0408~0d4d~6d7b",
    "0888~8444~0408~0d4d~6d7c",
    "81~7060~30333d 0575",
    "747d~7h4h~2h1g 77~6444~0408~0c4c~6c7a",
    "101d 17~3454~74777d",
    "14444d 1d7d 4040",
    "24646d~6h3h~2h1g 6060",
    "101d 741a 387d",
    "10404a~4d6d7d",
    "040d 06~1424~44464d 46~5464~84868d",
    "141d 17~3454~74777d",
    "44~0408~0d4d~8d88~8444",
    "141h 17~2444~8488~8d4d~2d1b",
    "747h 77~6444~0408~0d4d~6d7b",
    "242d 28~3464~7485",
    "75~6444~1416~1848~797b~7d4d~2d1c",
    "313a~3d6d7d 0474",
    "141a~1d3d~5d7a 747d",
    "044d84",
    "042d476d84",
    "147d 741d",
    "044d 843f~2h0h",
    "14741d7d",
    "70~4043~4717~474b~4f7f",
    "404g",
    "10~4043~4777~474b~4f1f",
    "09~2548~6b87",
    "11717d1d11",
];

/// Flattens a glyph to line segments, in texels from the corner of its cell.
fn segments(glyph: &str) -> Vec<[Vec2; 2]> {
    let mut lines = Vec::new();
    for stroke in glyph.split_whitespace() {
        let mut rest = stroke.as_bytes();
        let digit = |byte: u8| {
            char::from(byte)
                .to_digit(36)
                .expect("glyph digits are base 36") as f32
        };
        let point = |text: &[u8]| vec2(9.5 + digit(text[0]) * 3.625, 9.5 + digit(text[1]) * 3.75);
        let mut path = Vec::new();
        while !rest.is_empty() {
            if let (b'~', Some(&from)) = (rest[0], path.last()) {
                let (control, to) = (point(&rest[1..]), point(&rest[3..]));
                path.extend(
                    (1..=10)
                        .map(|i| i as f32 / 10.)
                        .map(|t| Vec2::lerp(from, control, t).lerp(control.lerp(to, t), t)),
                );
                rest = &rest[5..];
            } else {
                path.push(point(rest));
                rest = &rest[2..];
            }
        }
        lines.extend(path.windows(2).map(|ends| [ends[0], ends[1]]));
    }
    lines
}

fn ink(glyph: usize, p: Vec2) -> f32 {
    static STROKES: LazyLock<[Vec<[Vec2; 2]>; 96]> = LazyLock::new(|| GLYPHS.map(segments));
    // A lone dot is drawn fatter, or it would look lighter than the lines.
    let distance = |&[a, b]: &[Vec2; 2]| segment(p, a, b) - if a == b { PEN * 1.3 } else { PEN };
    STROKES[glyph].iter().map(distance).fold(99., f32::min)
}

/// Signed distance to a line of ASCII text whose first cell's corner is the origin.
pub fn lettering(text: &str, p: Vec2) -> f32 {
    let column = ((p.x / CELL[0] as f32) as usize).min(text.len() - 1);
    ink(
        usize::from(text.as_bytes()[column] - b' '),
        p - Vec2::X * (column * CELL[0]) as f32,
    )
}

pub fn atlas() -> Picture {
    Picture::sheet(16, 6, |column, row| {
        Picture::from_fn(CELL[0], CELL[1], |x, y| {
            let cover = ramp(
                0.8,
                -0.8,
                ink(row * 16 + column, vec2(x as f32, y as f32) + 0.5),
            );
            Pixel {
                rgba: Vec4::splat(cover),
                glow: 0.,
            }
        })
    })
}
