//! The reference's texture filtering, sixteen pixels at a time.

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

use super::lanes::{Lanes, gather, splat};
use super::window::{Height, Window, least_end};
use crate::fixed::FRACTION;
use crate::records::unpack;
use crate::render::reference::sampler::EVEN_BYTES;

/// A mipmap for each lane.
#[derive(Clone, Copy)]
pub struct Pictures<S: Simd> {
    pub offset: Lanes<S>,
    pub width: Lanes<S>,
    pub height: Lanes<S>,
    /// The offset and width, if all lanes are known to have one mipmap.
    sole: Option<[u32; 2]>,
}

impl<S: Simd> Pictures<S> {
    #[cfg_attr(optimised, inline(always))]
    pub fn splat(simd: S, offset: u32, size: u32) -> Self {
        let [width, height] = unpack(size);
        Self {
            offset: splat(simd, offset),
            width: splat(simd, width),
            height: splat(simd, height),
            sole: Some([offset, width]),
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn unpacked(offset: Lanes<S>, size: Lanes<S>) -> Self {
        Self {
            offset,
            width: size & 0xFFFF,
            height: size >> 16,
            sole: None,
        }
    }

    /// `sole` is the offset and width, if all lanes have one mipmap.
    #[cfg_attr(optimised, inline(always))]
    pub fn with_sole_mip(self, sole: Option<[u32; 2]>) -> Self {
        Self { sole, ..self }
    }

    /// A window that holds all from one column and row to another, and its own column and row.
    #[cfg_attr(optimised, inline(always))]
    pub fn window(
        &self,
        texels: &[u32],
        from: [Lanes<S>; 2],
        to: [Lanes<S>; 2],
    ) -> Option<(Window<S>, [u32; 2])> {
        let [offset, width] = self.sole.filter(|_| Window::is_quick(self.offset.simd))?;
        let (left, top) = (least_end(from[0]), least_end(from[1]));
        let (across, down) = (
            (from[0] - left) | (to[0] - left),
            (from[1] - top) | (to[1] - top),
        );
        let window = Window::open(
            across.simd,
            texels,
            offset + top * width + left,
            width,
            Height::to_hold(across, down)?,
        )?;
        Some((window, [left, top]))
    }
}

/// The texel that a coordinate falls in.
#[cfg_attr(optimised, inline(always))]
pub fn texel_along<S: Simd>(coordinate: Lanes<S>, side: Lanes<S>) -> Lanes<S> {
    ((coordinate & FRACTION) * side) >> 20
}

#[cfg_attr(optimised, inline(always))]
pub fn nearest<S: Simd>(
    texels: &[u32],
    pictures: &Pictures<S>,
    u: Lanes<S>,
    v: Lanes<S>,
) -> Lanes<S> {
    let (column, row) = (
        texel_along(u, pictures.width),
        texel_along(v, pictures.height),
    );
    match pictures.window(texels, [column, row], [column, row]) {
        Some((window, [left, top])) => window.at(column - left, row - top),
        None => gather(texels, pictures.offset + row * pictures.width + column),
    }
}

/// Texels with each byte in 16 bits: the even bytes, then the odd ones.
#[derive(Clone, Copy)]
pub struct Halves<S: Simd>(u16x32<S>, u16x32<S>);

impl<S: Simd> Halves<S> {
    #[cfg_attr(optimised, inline(always))]
    pub fn of(texels: Lanes<S>) -> Self {
        Self(
            (texels & EVEN_BYTES).bitcast(),
            texels.bitcast::<u16x32<S>>() >> 8,
        )
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn joined(self) -> Lanes<S> {
        (self.0 | self.1 << 8).bitcast()
    }

    /// 256a + (b - a)w is the reference's a(256 - w) + bw, and what wraps on the way comes back.
    #[cfg_attr(optimised, inline(always))]
    pub fn mix(self, other: Self, weight: Lanes<S>) -> Self {
        let weight: u16x32<S> = (weight | weight << 16).bitcast();
        Self(
            ((self.0 << 8) + (other.0 - self.0) * weight + 128) >> 8,
            ((self.1 << 8) + (other.1 - self.1) * weight + 128) >> 8,
        )
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }

    /// The product of two colours, in which 255 is one.
    #[cfg_attr(optimised, inline(always))]
    pub fn times(self, other: Self) -> Self {
        Self((self.0 * other.0 + 255) >> 8, (self.1 * other.1 + 255) >> 8)
    }

    /// The rounded mean, of a sum of 1, 2 or 4.
    #[cfg_attr(optimised, inline(always))]
    pub fn mean_of(self, count: u32) -> Self {
        let half = count >> 1;
        Self(
            (self.0 + half as u16) >> half,
            (self.1 + half as u16) >> half,
        )
    }
}

/// The two texels around a coordinate, and the weight of the second.
#[cfg_attr(optimised, inline(always))]
fn neighbours<S: Simd>(coordinate: Lanes<S>, side: Lanes<S>, wraps: bool) -> [Lanes<S>; 3] {
    let position = (((coordinate & FRACTION) * side) >> 12) + 128;
    let (after, last) = (position >> 8, side - 1);
    // Unsigned minima catch the index that went below zero, and the one that went past the last.
    let pair = if wraps {
        [(after - 1).min(last), after.min(after - side)]
    } else {
        [after.max(1) - 1, after.min(last)]
    };
    [pair[0], pair[1], position & 255]
}

#[cfg_attr(optimised, inline(always))]
pub fn bilinear<S: Simd>(
    texels: &[u32],
    pictures: &Pictures<S>,
    u: Lanes<S>,
    v: Lanes<S>,
    wraps_down: bool,
) -> Halves<S> {
    let [left, right, across] = neighbours(u, pictures.width, true);
    let [top, bottom, down] = neighbours(v, pictures.height, wraps_down);
    let [a, b, c, d] = match pictures.window(texels, [left, top], [right, bottom]) {
        Some((window, [x, y])) => {
            let [left, right, top, bottom] = [left - x, right - x, top - y, bottom - y];
            [
                window.at(left, top),
                window.at(right, top),
                window.at(left, bottom),
                window.at(right, bottom),
            ]
        }
        None => {
            let (top, bottom) = (
                pictures.offset + top * pictures.width,
                pictures.offset + bottom * pictures.width,
            );
            [
                gather(texels, top + left),
                gather(texels, top + right),
                gather(texels, bottom + left),
                gather(texels, bottom + right),
            ]
        }
    };
    Halves::of(a)
        .mix(Halves::of(b), across)
        .mix(Halves::of(c).mix(Halves::of(d), across), down)
}

/// Where the `tap`th of 1, 2 or 4 samples lies, in eighths of the footprint.
#[cfg_attr(optimised, inline(always))]
pub fn eighths_for(tap: u32, taps: u32) -> i32 {
    ((2 * tap + 1) as i32 - taps as i32) << (2 - (taps >> 1))
}

/// Samples down a block of columns whose `u` is fixed. A magnified picture repeats its texels for
/// many rows, and they are fetched once.
#[derive(Clone, Copy)]
pub struct Upright<S: Simd, const SMOOTH: bool> {
    pictures: Pictures<S>,
    /// The columns to each side, and the weight of the second.
    across: [Lanes<S>; 3],
    window: Option<(Window<S>, [u32; 2])>,
    /// The rows that are held, and their texels.
    rows: [Lanes<S>; 2],
    held: [Lanes<S>; 2],
}

impl<S: Simd, const SMOOTH: bool> Upright<S, SMOOTH> {
    /// Every `v` that is asked for must lie from `first` to `last`.
    #[cfg_attr(optimised, inline(always))]
    pub fn new(
        texels: &[u32],
        pictures: &Pictures<S>,
        u: Lanes<S>,
        wraps: bool,
        [first, last]: [Lanes<S>; 2],
    ) -> Self {
        let across = if SMOOTH {
            neighbours(u, pictures.width, wraps)
        } else {
            [texel_along(u, pictures.width); 3]
        };
        let top = if SMOOTH {
            neighbours(first, pictures.height, false)[0]
        } else {
            texel_along(first, pictures.height)
        };
        let bottom = if SMOOTH {
            neighbours(last, pictures.height, false)[1]
        } else {
            texel_along(last, pictures.height)
        };
        let (window, none) = (
            pictures.window(texels, [across[0], top], [across[1], bottom]),
            [splat(u.simd, u32::MAX); 2],
        );
        Self {
            pictures: *pictures,
            across,
            window,
            rows: none,
            held: none,
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn fetch(&self, texels: &[u32], side: usize, row: Lanes<S>) -> Lanes<S> {
        match &self.window {
            Some((window, [left, top])) => window.at(self.across[side] - *left, row - *top),
            None => gather(
                texels,
                self.pictures.offset + row * self.pictures.width + self.across[side],
            ),
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn line(&self, texels: &[u32], row: Lanes<S>) -> Lanes<S> {
        let left = self.fetch(texels, 0, row);
        if !SMOOTH {
            return left;
        }
        Halves::of(left)
            .mix(Halves::of(self.fetch(texels, 1, row)), self.across[2])
            .joined()
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn at(&mut self, texels: &[u32], v: Lanes<S>) -> Lanes<S> {
        if !SMOOTH {
            let row = texel_along(v, self.pictures.height);
            if !row.simd_eq(self.rows[0]).all_true() {
                (self.rows[0], self.held[0]) = (row, self.line(texels, row));
            }
            return self.held[0];
        }
        let [top, bottom, down] = neighbours(v, self.pictures.height, false);
        let is_same = top.simd_eq(self.rows[0]);
        if !(is_same & bottom.simd_eq(self.rows[1])).all_true() {
            let is_held = is_same | top.simd_eq(self.rows[1]);
            let upper = if is_held.all_true() {
                is_same.select(self.held[0], self.held[1])
            } else {
                self.line(texels, top)
            };
            (self.rows, self.held) = ([top, bottom], [upper, self.line(texels, bottom)]);
        }
        Halves::of(self.held[0])
            .mix(Halves::of(self.held[1]), down)
            .joined()
    }
}
