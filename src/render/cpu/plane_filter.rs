//! The texels of a block of floor or ceiling.

use fearless_simd::prelude::*;

use super::lanes::{Lanes, Mask, splat};
use super::line::Line;
use super::sampler::{MipLanes, bilinear_anywhere, eighths_by_lane, eighths_for, nearest};
use super::split_texels::SplitTexels;
use super::tiling::{Tap, Tiling};
use crate::fixed::{Q20_TO_Q8, Q24_TO_Q20, TILE};
use crate::records::{Params, Row};
use crate::render::job::Job;
use crate::render::reference::planes::FOOTPRINT_REACH_Q8;
use crate::render::reference::sampler::TO_EIGHTHS;

/// An eighth of a footprint along one axis.
#[cfg_attr(optimised, inline(always))]
fn eighth_along<S: Simd>(row: &Row, coordinate: Lanes<S>, eye: i32) -> Lanes<S> {
    let (reach, tile) = (FOOTPRINT_REACH_Q8 as i32, TILE as i32);
    let from_eye = (coordinate.cast_signed() - eye) >> Q20_TO_Q8;
    let length = from_eye.max(-reach).min(reach) * row.footprint_ratio as i32;
    let footprint = (length >> Q24_TO_Q20).max(-tile).min(tile);
    (footprint >> TO_EIGHTHS).cast_unsigned()
}

#[cfg_attr(optimised, inline(always))]
fn eighth<S: Simd>(params: &Params, row: &Row, [x, y]: [Lanes<S>; 2]) -> [Lanes<S>; 2] {
    [
        eighth_along(row, x, params.eye[0]),
        eighth_along(row, y, params.eye[1]),
    ]
}

/// Room for the taps of one block of pixels.
pub type Taps = [Tap; 4];

/// The smooth filter along a row, where all lanes have one mip level, and so one number of taps.
#[derive(Clone, Copy)]
pub struct PlaneFilter<'a> {
    texels: &'a [u32],
    offset: u32,
    size: u32,
    taps: u32,
    tiling: Option<Tiling<'a>>,
}

impl<'a> PlaneFilter<'a> {
    #[cfg_attr(optimised, inline(always))]
    pub fn new(texels: &'a [u32], [offset, size, taps]: [u32; 3]) -> Self {
        Self {
            texels,
            offset,
            size,
            taps,
            tiling: Tiling::new(texels, offset, size),
        }
    }

    /// The first step. With it done for many blocks in turn, none waits for its own.
    #[cfg_attr(optimised, inline(always))]
    pub fn aim<S: Simd>(&self, params: &Params, row: &Row, points: [Lanes<S>; 2], taps: &mut Taps) {
        let Some(tiling) = &self.tiling else {
            return;
        };
        let [mut u, mut v] = tiling.position(points);
        if self.taps == 1 {
            return tiling.aim([u, v], &mut taps[0]);
        }
        let [across, down] = tiling.scaled(eighth(params, row, points));
        let (first, apart) = (eighths_for(0, self.taps) as u32, TO_EIGHTHS - self.taps / 2);
        (u, v) = (u + across * first, v + down * first);
        for tap in &mut taps[..self.taps as usize] {
            tiling.aim([u, v], tap);
            (u, v) = (u + (across << apart), v + (down << apart));
        }
    }

    /// The second step, for the block at which `taps` were aimed.
    #[cfg_attr(optimised, inline(always))]
    pub fn texels<S: Simd>(
        &self,
        params: &Params,
        row: &Row,
        line: &Line<S>,
        block: u32,
        taps: &Taps,
    ) -> Lanes<S> {
        let Some(tiling) = &self.tiling else {
            return self.texels_of_any_size(params, row, line.points(block));
        };
        if self.taps == 1 {
            return tiling.take(line.simd, &taps[0]).joined();
        }
        let mut sum = SplitTexels::of(splat(line.simd, 0));
        for tap in &taps[..self.taps as usize] {
            sum = sum.plus(tiling.take(line.simd, tap));
        }
        sum.mean_of(self.taps).joined()
    }

    #[cfg_attr(optimised, inline(always))]
    fn texels_of_any_size<S: Simd>(
        &self,
        params: &Params,
        row: &Row,
        points @ [x, y]: [Lanes<S>; 2],
    ) -> Lanes<S> {
        let mips = MipLanes::splat(x.simd, self.offset, self.size);
        let [across, down] = if self.taps == 1 {
            points
        } else {
            eighth(params, row, points)
        };
        let mut sum = SplitTexels::of(splat(x.simd, 0));
        for tap in 0..self.taps {
            let eighths = eighths_for(tap, self.taps) as u32;
            let [u, v] = [x + across * eighths, y + down * eighths];
            sum = sum.plus(bilinear_anywhere(self.texels, &mips, u, v, true));
        }
        sum.mean_of(self.taps).joined()
    }
}

/// The floors or ceilings under a block of pixels that has more than one.
#[derive(Clone, Copy)]
pub struct MixedPlanes<S: Simd> {
    pub mips: MipLanes<S>,
    pub is_sky: Mask<S>,
    pub taps: Lanes<S>,
}

impl<S: Simd> MixedPlanes<S> {
    #[cfg_attr(optimised, inline(always))]
    pub fn texels<const SMOOTH: bool>(
        &self,
        job: &Job<'_>,
        row: &Row,
        points @ [x, y]: [Lanes<S>; 2],
    ) -> Lanes<S> {
        let (simd, texels): (S, &[u32]) = (x.simd, job.tables.texels);
        if !SMOOTH {
            return nearest(texels, &self.mips, x, y);
        }
        let [along_x, along_y] = eighth(&job.params, row, points);
        let (most_taps, mut sum) = (self.taps.reduce_max(), SplitTexels::of(splat(simd, 0)));
        let (needs_two, needs_four) = (self.taps.simd_eq(2), self.taps.simd_eq(4));
        for tap in 0..most_taps {
            let eighths = eighths_by_lane(simd, tap, [needs_two, needs_four]);
            let [u, v] = [x + along_x * eighths, y + along_y * eighths];
            sum = sum.plus(bilinear_anywhere(texels, &self.mips, u, v, true));
        }
        sum.mean_of(most_taps).joined()
    }
}
