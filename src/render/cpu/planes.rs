//! Draws floors, ceilings and the sky row by row, wherever a wall does not fill a whole block.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::columns::Columns;
use super::lanes::{Block, LANES, Lanes, Mask, Strip, columns_of, load, splat};
use super::light::{Fog, Ramp};
use super::sampler::{Halves, Pictures, Upright, bilinear, eighths_for, nearest};
use crate::fixed::{FRACTION, TILE};
use crate::records::{OPAQUE, Row, unpack};
use crate::render::job::Job;
use crate::render::reference::rows::{below_horizon, node_column, node_light, row_for};
use crate::render::reference::sampler::taps_for;
use crate::render::reference::surfaces::plane_texture;

/// The runs of blocks in which some of a strip's rows are not wall.
pub fn find_gaps(columns: &Columns, rows: &Range<u32>, gaps: &mut Vec<Range<u32>>) {
    gaps.clear();
    let mut start = 0;
    for (block, bounds) in (0..).zip(&columns.bounds) {
        if bounds.inner.start <= rows.start && rows.end <= bounds.inner.end {
            if start < block {
                gaps.push(start..block);
            }
            start = block + 1;
        }
    }
    gaps.extend(Some(start..columns.bounds.len() as u32).filter(|last| !last.is_empty()));
}

/// The floors or ceilings under a block of pixels.
#[derive(Clone, Copy)]
struct Ground<S: Simd> {
    pictures: Pictures<S>,
    is_sky: Mask<S>,
    has_sky: bool,
    is_all_sky: bool,
    taps: Lanes<S>,
    most_taps: u32,
}

/// One row on its way across the screen.
struct Scan<'a, S: Simd> {
    simd: S,
    job: &'a Job<'a>,
    columns: &'a Columns,
    row: Row,
    y: u32,
    is_ceiling: bool,
}

impl<S: Simd> Scan<'_, S> {
    /// The offset, size and taps of a point's mipmap. The sky's size is 1 x 1, at offset 0.
    #[inline(always)]
    fn mip_under(&self, x: u32, y: u32) -> [u32; 3] {
        let mip = self.job.tables.mip(plane_texture(self.job, [x as i32, y as i32], self.is_ceiling), self.row.sampling >> 8 & 255);
        [mip.offset, mip.size, taps_for((self.row.sampling >> 16 << 5) * unpack(mip.size)[0])]
    }

    #[inline(always)]
    fn ground(offset: Lanes<S>, size: Lanes<S>, taps: Lanes<S>) -> Ground<S> {
        let is_sky = offset.simd_eq(0);
        Ground { pictures: Pictures::unpacked(offset, size), is_sky, has_sky: is_sky.any_true(), is_all_sky: is_sky.all_true(), taps, most_taps: taps.reduce_max() }
    }

    #[inline(always)]
    fn ground_in_one_cell(&self, x: u32, y: u32) -> Ground<S> {
        let [offset, size, taps] = self.mip_under(x, y);
        Self::ground(splat(self.simd, offset), splat(self.simd, size), splat(self.simd, taps))
    }

    #[inline(always)]
    fn ground_across_cells(&self, x: Lanes<S>, y: Lanes<S>) -> Ground<S> {
        let (x, y, mut found) = (x.to_array(), y.to_array(), [Block::default(); 3]);
        let mut mip = [0; 3];
        for lane in 0..LANES as usize {
            if lane == 0 || (x[lane] ^ x[lane - 1] | y[lane] ^ y[lane - 1]) >= TILE {
                mip = self.mip_under(x[lane], y[lane]);
            }
            [found[0][lane], found[1][lane], found[2][lane]] = mip;
        }
        Self::ground(load(self.simd, &found[0]), load(self.simd, &found[1]), load(self.simd, &found[2]))
    }

    /// An eighth of a footprint along one axis.
    #[inline(always)]
    fn eighth(&self, coordinate: Lanes<S>, eye: i32) -> Lanes<S> {
        let from_eye = ((coordinate.cast_signed() - eye) >> 12).max(-1 << 15).min(1 << 15);
        (((from_eye * self.row.stretch as i32) >> 4).max(-(TILE as i32)).min(TILE as i32) >> 3).cast_unsigned()
    }

    #[inline(always)]
    fn smooth(&self, ground: &Ground<S>, x: Lanes<S>, y: Lanes<S>) -> Lanes<S> {
        let (simd, texels): (S, &[u32]) = (self.simd, self.job.tables.texels);
        if ground.most_taps == 1 {
            return bilinear(texels, &ground.pictures, x, y).joined();
        }
        let (along_x, along_y) = (self.eighth(x, self.job.params.eye[0]), self.eighth(y, self.job.params.eye[1]));
        let mut sum = Halves::of(splat(simd, 0));
        for tap in 0..ground.most_taps {
            let of_two = ground.taps.simd_eq(2).select(splat(simd, eighths_for(tap % 2, 2) as u32), splat(simd, 0));
            let eighths = ground.taps.simd_eq(4).select(splat(simd, eighths_for(tap, 4) as u32), of_two);
            sum = sum.plus(bilinear(texels, &ground.pictures, x + along_x * eighths, y + along_y * eighths));
        }
        sum.mean_of(ground.most_taps).joined()
    }

    #[inline(always)]
    fn sky<const SMOOTH: bool>(&self, block: u32) -> Lanes<S> {
        let (simd, params, extras) = (self.simd, &self.job.params, &self.columns.extras[block as usize]);
        let above = load(simd, &extras.sky_height).min(below_horizon(params, self.y).unsigned_abs());
        let v = FRACTION - ((above * load(simd, &extras.sky_step)) >> 8);
        let pictures = Pictures::splat(simd, params.sky_mip[0], params.sky_mip[1]);
        Upright::<S, SMOOTH>::new(&pictures, load(simd, &extras.sky_u), true).at(self.job.tables.texels, v) | OPAQUE
    }

    #[inline(always)]
    fn node(&self, node: u32) -> u32 {
        let x = node_column(&self.job.params, node);
        node_light(self.job, &self.row, &self.columns.light_of(x), [x, self.y])
    }

    #[inline(always)]
    fn draw<const SMOOTH: bool, const SHADED: bool, const FLAT: bool>(&self, blocks: Range<u32>, line: &mut [Block]) {
        let (simd, params, row) = (self.simd, &self.job.params, &self.row);
        let texels: &[u32] = self.job.tables.texels;
        let (fog, shift) = (Fog::new(params, splat(simd, row.clarity)), row.sampling & 31);
        let half_pixels = ((columns_of(simd, blocks.start) << 1) + 1 - params.size[0]).cast_signed();
        let (mut travel_x, mut travel_y) = (half_pixels * row.step[0], half_pixels * row.step[1]);
        // The cell of the last pixel, and what is in it. No pixel is in the first one named.
        let mut cell = [(row.centre[0].wrapping_add(travel_x[0] >> shift) as u32) ^ TILE, 0];
        let mut in_cell = self.ground_in_one_cell(0, 0);
        let (mut node, mut next_light, mut ramp) = (u32::MAX - 1, 0, Ramp::new(splat(simd, 0), splat(simd, 0)));
        for (block, pixels) in (blocks.start..).zip(&mut line[blocks.start as usize..blocks.end as usize]) {
            let x = ((travel_x >> shift) + row.centre[0]).cast_unsigned();
            let y = ((travel_y >> shift) + row.centre[1]).cast_unsigned();
            travel_x += row.step[0].wrapping_mul(2 * LANES as i32);
            travel_y += row.step[1].wrapping_mul(2 * LANES as i32);
            let mut ground = in_cell;
            if !FLAT && !((x ^ cell[0] | y ^ cell[1]) >> 20).simd_eq(0).all_true() {
                ground = self.ground_across_cells(x, y);
                cell = [x[7], y[7]];
                in_cell = self.ground_in_one_cell(cell[0], cell[1]);
            }
            if !FLAT && ground.is_all_sky {
                self.sky::<SMOOTH>(block).store_array(pixels);
                continue;
            }
            let texel = match (FLAT, SMOOTH) {
                (true, _) => splat(simd, params.flat_colours[usize::from(!self.is_ceiling)]),
                (_, true) => self.smooth(&ground, x, y),
                _ => nearest(texels, &ground.pictures, x, y),
            };
            let mut pixel = texel | OPAQUE;
            if SHADED {
                let wanted = (block * LANES) >> params.node_shift;
                if wanted != node {
                    let light = if wanted == node + 1 { next_light } else { self.node(wanted) };
                    (node, next_light) = (wanted, self.node(wanted + 1));
                    ramp = Ramp::new(splat(simd, light), splat(simd, next_light));
                }
                pixel = fog.shade(texel, ramp.at(columns_of(simd, block) << (8 - params.node_shift) & 255), self.y);
            }
            if !FLAT && ground.has_sky {
                pixel = ground.is_sky.select(self.sky::<SMOOTH>(block), pixel);
            }
            pixel.store_array(pixels);
        }
    }
}

#[inline(always)]
pub fn draw<S: Simd, const SMOOTH: bool, const SHADED: bool>(simd: S, job: &Job<'_>, columns: &Columns, gaps: &[Range<u32>], strip: &mut Strip<'_>) {
    for y in strip.rows.clone().filter(|_| !gaps.is_empty()) {
        let (line, is_ceiling) = (strip.row(y), below_horizon(&job.params, y) < 0);
        if job.features.flat && !SHADED {
            let colour = job.params.flat_colours[usize::from(!is_ceiling)] | OPAQUE;
            for gap in gaps {
                line[gap.start as usize..gap.end as usize].as_flattened_mut().fill(colour);
            }
            continue;
        }
        let scan = Scan { simd, job, columns, row: row_for(&job.params, y), y, is_ceiling };
        for gap in gaps {
            if SHADED && job.features.flat {
                scan.draw::<false, true, true>(gap.clone(), line);
            } else {
                scan.draw::<SMOOTH, SHADED, false>(gap.clone(), line);
            }
        }
    }
}
