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

/// A point in Q.20, if it is near enough to a map. `whose` names its three parts in an error.
#[inline]
fn checked_point([x, y, height]: [f64; 3], whose: [&str; 3]) -> Result<[i32; 3]> {
    let on_any_map = -limits::EYE_MARGIN..=f64::from(limits::MAP_SIDE) + limits::EYE_MARGIN;
    let heights = -limits::POINT_HEIGHT..=limits::POINT_HEIGHT;
    Ok([
        rounded(within(whose[0], x, on_any_map.clone())?),
        rounded(within(whose[1], y, on_any_map)?),
        rounded(within(whose[2], height, heights)?),
    ])
}

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/queries.md")]
struct Manual;
