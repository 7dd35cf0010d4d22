//! Sampling down a block of columns, as a wall, a sprite and the sky are drawn.

use fearless_simd::prelude::*;

use super::lanes::{Lanes, gather, splat};
use super::sampler::{MipLanes, Neighbours, texel_along};
use super::split_texels::SplitTexels;
use super::window::Window;
use crate::render::reference::sampler::Wraps;

/// The first and last rows of texels that are blended between two values of `v`.
#[cfg_attr(optimised, inline(always))]
fn rows_blended<S: Simd>(
    first: Lanes<S>,
    last: Lanes<S>,
    height: Lanes<S>,
    wraps: bool,
) -> [Lanes<S>; 2] {
    let [top, second] = Neighbours::new(first, height, wraps).pair;
    let [last_but_one, bottom] = Neighbours::new(last, height, wraps).pair;
    if !wraps {
        return [top, bottom];
    }
    let goes_round = second.simd_lt(top) | bottom.simd_lt(last_but_one);
    [
        goes_round.select(splat(top.simd, 0), top),
        goes_round.select(height - 1, bottom),
    ]
}

/// Samples down a block of columns whose `u` is fixed. A magnified picture repeats its texels for
/// many rows, and they are fetched once.
#[derive(Clone, Copy)]
pub struct ColumnSampler<S: Simd, const SMOOTH: bool> {
    mips: MipLanes<S>,
    pub across: Neighbours<S>,
    window: Option<(Window<S>, [u32; 2])>,
    /// The rows that are held, and their texels.
    rows: [Lanes<S>; 2],
    held: [Lanes<S>; 2],
}

impl<S: Simd, const SMOOTH: bool> ColumnSampler<S, SMOOTH> {
    /// Every `v` that is asked for must lie from `first` to `last`.
    #[cfg_attr(optimised, inline(always))]
    pub fn new(
        texels: &[u32],
        mips: &MipLanes<S>,
        u: Lanes<S>,
        [wraps_across, wraps_down]: Wraps,
        [first, last]: [Lanes<S>; 2],
    ) -> Self {
        let across = Neighbours::for_filter::<SMOOTH>(u, mips.width, wraps_across);
        let [top, bottom] = if SMOOTH {
            rows_blended(first, last, mips.height, wraps_down)
        } else {
            [
                texel_along(first, mips.height),
                texel_along(last, mips.height),
            ]
        };
        let (window, none) = (
            mips.window(texels, [across.pair[0], top], [across.pair[1], bottom]),
            [splat(u.simd, u32::MAX); 2],
        );
        Self {
            mips: *mips,
            across,
            window,
            rows: none,
            held: none,
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn fetch(&self, texels: &[u32], side: usize, row: Lanes<S>) -> Lanes<S> {
        match &self.window {
            Some((window, [left, top])) => window.at(self.across.pair[side] - *left, row - *top),
            None => gather(
                texels,
                self.mips.offset + row * self.mips.width + self.across.pair[side],
            ),
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn has_window(&self) -> bool {
        self.window.is_some()
    }

    /// Each lane's row of texels, blended across.
    #[cfg_attr(optimised, inline(always))]
    pub fn blended_line(&self, texels: &[u32], row: Lanes<S>) -> SplitTexels<S> {
        if self.window.is_none() {
            return self
                .across
                .blend(texels, self.mips.offset + row * self.mips.width);
        }
        let pairs = [self.fetch(texels, 0, row), self.fetch(texels, 1, row)];
        SplitTexels::between(pairs, self.across.weight)
    }

    #[cfg_attr(optimised, inline(always))]
    fn line(&self, texels: &[u32], row: Lanes<S>) -> Lanes<S> {
        if SMOOTH {
            self.blended_line(texels, row).joined()
        } else {
            self.fetch(texels, 0, row)
        }
    }

    /// `wraps` is as it was for [`new`](Self::new). Given again, it can stay a constant.
    #[cfg_attr(optimised, inline(always))]
    pub fn at(&mut self, texels: &[u32], v: Lanes<S>, [_, wraps_down]: Wraps) -> Lanes<S> {
        if !SMOOTH {
            let row = texel_along(v, self.mips.height);
            if !row.simd_eq(self.rows[0]).all_true() {
                (self.rows[0], self.held[0]) = (row, self.line(texels, row));
            }
            return self.held[0];
        }
        let down = Neighbours::new(v, self.mips.height, wraps_down);
        let [top, bottom] = down.pair;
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
        SplitTexels::of(self.held[0])
            .toward(SplitTexels::of(self.held[1]), down.weight)
            .joined()
    }
}
