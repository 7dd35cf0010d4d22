//! Finds a [`Window`] of texels for every row of a band at once. A lane is a row here, and not a pixel.

use fearless_simd::prelude::*;

use super::plane_rows::PlaneRow;
use crate::fixed::TILE;
use crate::records::{Params, step_bits_of, unpack};
use crate::render::cpu::lanes::{Block, LANES, Lanes, load, splat};
use crate::render::cpu::line::is_steady;
use crate::render::cpu::sampler::texel_along;
use crate::render::cpu::strip_height::STRIP_ROWS;
use crate::render::cpu::window::{Height, SIDE, Window};
use crate::render::reference::screen::right_of_middle;

const _: () = assert!(STRIP_ROWS <= LANES);

/// A plane's rows in a strip. Pairs are for x and y.
#[derive(Default)]
pub struct RowLanes {
    centre: [Block; 2],
    step: [Block; 2],
    step_bits: Block,
    mip_offset: Block,
    mip_sides: [Block; 2],
    /// A bit for each row whose blocks lie between their ends.
    steady: u64,
}

impl RowLanes {
    pub fn set(&mut self, rows: &[PlaneRow]) {
        self.steady = 0;
        for (lane, plane) in rows.iter().enumerate() {
            for axis in 0..2 {
                self.centre[axis][lane] = plane.row.centre[axis] as u32;
                self.step[axis][lane] = plane.row.step[axis] as u32;
                self.mip_sides[axis][lane] = unpack(plane.mip_size)[axis];
            }
            self.step_bits[lane] = step_bits_of(plane.row.sampling);
            self.mip_offset[lane] = plane.mip_offset;
            self.steady |= u64::from(is_steady(plane.row.step)) << lane;
        }
    }

    /// One coordinate of the reference's `point_on`.
    #[cfg_attr(optimised, inline(always))]
    fn point_under<S: Simd>(&self, simd: S, half_pixels: i32, axis: usize) -> Lanes<S> {
        let product = load(simd, &self.step[axis]).cast_signed() * half_pixels;
        let offset = product >> load(simd, &self.step_bits).cast_signed();
        offset.cast_unsigned() + load(simd, &self.centre[axis])
    }

    /// Each row's least texel on an axis, and how many more it reaches. A row that leaves its cell
    /// reaches too far for any window.
    #[cfg_attr(optimised, inline(always))]
    fn texels_along<S: Simd>(&self, simd: S, ends: [i32; 2], axis: usize) -> [Lanes<S>; 2] {
        let side = load(simd, &self.mip_sides[axis]);
        let first = self.point_under(simd, ends[0], axis);
        let last = self.point_under(simd, ends[1], axis);
        let (from, to) = (texel_along(first, side), texel_along(last, side));
        let is_in_one_cell = (first ^ last).simd_lt(TILE);
        let reach = is_in_one_cell.select(from.max(to) - from.min(to), splat(simd, SIDE));
        [from.min(to), reach]
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn windows<S: Simd>(&self, simd: S, params: &Params, block: u32) -> RowWindows {
        let last = ((block + 1) * LANES).min(params.size[0]) - 1;
        let ends = [
            right_of_middle(params, block * LANES),
            right_of_middle(params, last),
        ];
        let [left, across] = self.texels_along(simd, ends, 0);
        let [top, down] = self.texels_along(simd, ends, 1);
        let corners = load(simd, &self.mip_offset) + top * load(simd, &self.mip_sides[0]) + left;
        RowWindows {
            corners: corners.to_array(),
            biases: (splat(simd, 0) - top * SIDE - left).to_array(),
            fit_half: Height::Half.holds(across, down).to_bitmask(),
            fit: Height::Whole.holds(across, down).to_bitmask() & self.steady,
        }
    }
}

/// As a flat row's [`Windows`](crate::render::cpu::line::Windows), for the rows of one block.
pub struct RowWindows {
    corners: Block,
    biases: Block,
    /// A bit for each row whose texels fit a window, and for each that needs only half of one.
    fit: u64,
    fit_half: u64,
}

impl RowWindows {
    /// The reference's `nearest` at the points of one row of the strip, if they fit a window.
    #[cfg_attr(optimised, inline(always))]
    pub fn nearest<S: Simd>(
        &self,
        texels: &[u32],
        row: usize,
        mip_size: u32,
        [x, y]: [Lanes<S>; 2],
    ) -> Option<Lanes<S>> {
        if self.fit >> row & 1 == 0 {
            return None;
        }
        let (simd, [width, height]) = (x.simd, unpack(mip_size));
        let needed = match self.fit_half >> row & 1 {
            0 => Height::Whole,
            _ => Height::Half,
        };
        let window = Window::open(simd, texels, self.corners[row], width, needed)?;
        let index = texel_along(y, splat(simd, height)) * SIDE + texel_along(x, splat(simd, width));
        Some(window.at_index(index + self.biases[row]))
    }
}
