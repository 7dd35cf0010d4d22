//! Number formats, and the few operations that need more than 32 bits on the way.
//!
//! A number in Q.n is an integer that counts steps of 2^-n, so 1.5 in Q.8 is 384. Q0.32 is all
//! fraction: it runs from 0 to just under 1, and wraps. `shaders/fixed.wgsl` is the twin of the
//! integer half of this file.
//!
//! Most projections are `mul_div(a, b, c)`, by similar triangles. Where `b` and `c` have one format,
//! the result has that of `a`. Shifting `b` up by n bits gives the result n more.

use crate::each::Each;
use crate::records::HEIGHT_BITS;

/// Positions, depths and texture coordinates are Q.20.
pub const TILE_BITS: u32 = 20;
/// One tile, which is the side of a cell, the height of a wall and the span of a texture.
pub const TILE: u32 = 1 << TILE_BITS;
/// The part of a Q.20 position that lies within its cell.
pub const FRACTION: u32 = TILE - 1;
/// The length of a unit direction, in Q.28.
pub const UNIT: u32 = 1 << 28;

/// Focal lengths, lights and the weights of blends are Q.8.
pub const Q8_BITS: u32 = 8;
pub const Q8_ONE: u32 = 1 << Q8_BITS;
pub const Q8_HALF: u32 = Q8_ONE / 2;
pub const Q8_FRACTION: u32 = Q8_ONE - 1;

/// Ratios, and the products of two Q.8 numbers, are Q.16.
pub const Q16_BITS: u32 = 16;
pub const Q16_ONE: u32 = 1 << Q16_BITS;
pub const Q16_HALF: u32 = Q16_ONE / 2;

// Shifts from one format to another: to the left for more fraction bits, to the right for fewer.
pub const Q16_TO_Q8: u32 = 16 - 8;
pub const Q16_TO_Q12: u32 = 16 - 12;
pub const Q16_TO_Q28: u32 = 28 - 16;
pub const Q20_TO_Q8: u32 = 20 - 8;
pub const Q20_TO_Q15: u32 = 20 - 15;
pub const Q20_TO_Q32: u32 = 32 - 20;
pub const Q22_TO_Q8: u32 = 22 - 8;
pub const Q24_TO_Q16: u32 = 24 - 16;
pub const Q24_TO_Q20: u32 = 24 - 20;
pub const Q28_TO_Q13: u32 = 28 - 13;
pub const Q28_TO_Q20: u32 = 28 - 20;
pub const Q32_TO_Q12: u32 = 32 - 12;
pub const Q32_TO_Q20: u32 = 32 - 20;

/// One in Q0.32, which no integer of that format can hold.
pub const Q32_ONE: f64 = (1u64 << 32) as f64;

/// The cell that holds a Q.20 point.
#[inline]
pub fn cell_of(point: [i32; 2]) -> [i32; 2] {
    point.each(|part| part >> TILE_BITS)
}

/// A cell's north-west corner, Q.20.
#[inline]
pub fn corner_of(cell: [i32; 2]) -> [i32; 2] {
    cell.each(|part| part << TILE_BITS)
}

/// `a * b / divisor`, rounded down and saturating. The divisor is from 1 to 2^31.
#[inline]
pub fn mul_div(a: u32, b: u32, divisor: u32) -> u32 {
    u32::try_from(u64::from(a) * u64::from(b) / u64::from(divisor)).unwrap_or(u32::MAX)
}

/// [`mul_div`] of the size of `a`, with its sign: it rounds toward zero.
#[inline]
pub fn signed_mul_div(a: i32, b: u32, divisor: u32) -> i32 {
    (mul_div(a.unsigned_abs(), b, divisor) as i32).wrapping_mul(a.signum())
}

/// Whether a ray with positive components `ray` reaches the line x = `x` strictly before y = `y`.
#[inline]
pub fn reaches_x_first(x: i32, y: i32, ray: [u32; 2]) -> bool {
    i64::from(x) * i64::from(ray[1]) < i64::from(y) * i64::from(ray[0])
}

/// Tiles to Q.20. The caller has checked the range.
#[inline]
pub fn quantise(tiles: f64) -> i32 {
    (tiles * f64::from(TILE)).round() as i32
}

/// Tiles to a height, which is Q.10. The caller has checked the range.
#[inline]
pub fn quantise_height(tiles: f64) -> i32 {
    (tiles * f64::from(1 << HEIGHT_BITS)).round() as i32
}

#[inline]
pub fn height_in_tiles(height: i32) -> f64 {
    f64::from(height) / f64::from(1 << HEIGHT_BITS)
}

/// The unit vector of a heading, with y southward.
///
/// Made of `+`, `*` and `/` alone, which IEEE 754 fixes to the bit, where `libm`s differ. Axes and
/// diagonals come out exact.
pub fn direction(degrees: f64) -> [f64; 2] {
    let turned = degrees.rem_euclid(360.0);
    let within_quarter = turned % 90.0;
    let (sin, cos) = (sine(within_quarter), sine(90.0 - within_quarter));
    match ((turned - within_quarter) / 90.0) as u32 % 4 {
        0 => [cos, -sin],
        1 => [-sin, -cos],
        2 => [-cos, sin],
        _ => [sin, cos],
    }
}

/// Taylor's series, for 0 to 90 degrees.
fn sine(degrees: f64) -> f64 {
    if degrees == 90.0 {
        return 1.0;
    }
    let x = degrees * (std::f64::consts::PI / 180.0);
    x * (1..=11).rev().fold(1.0, |rest, n: i32| {
        1.0 - rest * x * x / f64::from(2 * n * (2 * n + 1))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directions_match_the_standard_library() {
        for step in -8000..8000 {
            let degrees = f64::from(step) * 0.0937;
            let (sin, cos) = degrees.to_radians().sin_cos();
            let [x, y] = direction(degrees);
            assert!(
                (x - cos).abs() < 1e-13 && (y + sin).abs() < 1e-13,
                "{degrees}"
            );
        }
    }

    #[test]
    fn axes_and_diagonals_are_exact() {
        assert_eq!(direction(90.0), [0.0, -1.0]);
        assert_eq!(direction(-180.0), [-1.0, 0.0]);
        assert_eq!(direction(-1e-30), [1.0, 0.0]);
        let [x, y] = direction(315.0);
        assert_eq!(x, y);
    }

    #[test]
    fn wide_division_saturates_and_rounds_toward_zero() {
        assert_eq!(mul_div(u32::MAX, 3, 2), u32::MAX);
        assert_eq!(mul_div(1 << 31, 1 << 20, 1 << 28), 1 << 23);
        assert_eq!(signed_mul_div(-7, 1, 2), -3);
    }
}
