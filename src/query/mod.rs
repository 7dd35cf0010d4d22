//! The questions that a game asks, about the world and about its picture.
//!
//! | File | Answers |
//! |---|---|
//! | [`ray`], [`cast`] | What does a ray hit? |
//! | [`body`], [`terrain`], [`mover`] | Where does a step take a body? |
//! | [`path`] | Which way leads to a cell? |
//! | [`picture`] | What is under a pixel, and where does a point show? |
//!
//! Inputs are checked and rounded once. From there on, the questions about the world use only
//! integers. Lengths are Q.20, heights included.

mod body;
mod bounds;
mod cast;
mod hit;
mod mover;
mod path;
mod picture;
mod ray;
mod terrain;

pub use body::Body;
pub use hit::{Hit, Surface};
pub use ray::Ray;

use std::ops::RangeInclusive;

use crate::each::Each;
use crate::error::{Result, within};
use crate::fixed::{TILE, TILE_BITS};
use crate::limits;
use crate::records::{ENDLESS, HEIGHT_BITS};

/// The axis of height, after x and y.
const UP: usize = 2;
/// Higher than anything, Q.20, and small enough to add to.
const SKY_HIGH: i32 = 1 << 30;

/// A scene's height, which is Q.10 or [`ENDLESS`], in Q.20.
#[inline]
fn widened(height: i32) -> i32 {
    if height == ENDLESS {
        SKY_HIGH
    } else {
        height << (TILE_BITS - HEIGHT_BITS)
    }
}

#[inline]
fn in_tiles(length: impl Into<i64>) -> f64 {
    length.into() as f64 / f64::from(TILE)
}

/// Tiles to Q.20, as `quantise` but without its call to `round`. The caller has checked the range.
#[inline]
fn rounded(tiles: f64) -> i32 {
    (tiles * f64::from(TILE) + 0.5_f64.copysign(tiles)) as i32
}

/// Where each of a point's three parts may be.
const POINT_RANGES: [RangeInclusive<f64>; 3] = {
    let (first, last) = (
        -limits::EYE_MARGIN,
        limits::MAP_SIDE as f64 + limits::EYE_MARGIN,
    );
    let heights = -limits::POINT_HEIGHT..=limits::POINT_HEIGHT;
    [first..=last, first..=last, heights]
};

/// A point in Q.20, if it is near enough to a map. `whose` begins the error.
#[inline(always)]
fn checked_point(point: [f64; 3], whose: &str) -> Result<[i32; 3]> {
    let is_in_range = [0, 1, UP].each(|axis| POINT_RANGES[axis].contains(&point[axis]));
    if is_in_range != [true; 3] {
        for ((name, part), range) in ["x", "y", "height"].iter().zip(point).zip(POINT_RANGES) {
            within(&format!("{whose} {name}"), part, range)?;
        }
    }
    Ok(point.each(rounded))
}

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/queries.md")]
struct Manual;
