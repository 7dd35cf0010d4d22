//! Draws floors, ceilings and the sky row by row, wherever a wall does not fill a whole block.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::columns::Columns;
use super::lanes::{Block, LANES, Lanes, Mask, Strip, columns_of, load, splat, write};
use super::light::Fog;
use super::line::{Line, Windows};
use super::probes::Probes;
use super::sampler::{MipLanes, SplitTexels, bilinear, eighths_for, nearest, texel_along};
use super::window::{Height, SIDE, Window};
use crate::fixed::{FRACTION, Q20_TO_Q8, Q24_TO_Q20, Q28_TO_Q20, TILE};
use crate::records::{OPAQUE, Row, footprint_of, log2_size_of, unpack};
use crate::render::job::Job;
use crate::render::reference::planes::{FOOTPRINT_REACH_Q8, plane_texture};
use crate::render::reference::rows::row_for;
use crate::render::reference::sampler::{TO_EIGHTHS, taps_for};
use crate::render::reference::screen::below_horizon;

/// Where the texture of an open ceiling lies in the table of texels. No other begins there.
const SKY_OFFSET: u32 = 0;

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
pub struct PlaneMips<S: Simd> {
    mips: MipLanes<S>,
    is_sky: Mask<S>,
    taps: Lanes<S>,
    most_taps: u32,
}

impl<S: Simd> PlaneMips<S> {
    /// One mip level for all lanes.
    #[cfg_attr(optimised, inline(always))]
    pub fn uniform(simd: S, offset: u32, size: u32, taps: u32) -> Self {
        Self {
            mips: MipLanes::splat(simd, offset, size),
            is_sky: splat(simd, offset).simd_eq(SKY_OFFSET),
            taps: splat(simd, taps),
            most_taps: taps,
        }
    }

    /// An eighth of a footprint along one axis.
    #[cfg_attr(optimised, inline(always))]
    fn eighth(row: &Row, coordinate: Lanes<S>, eye: i32) -> Lanes<S> {
        let (reach, tile) = (FOOTPRINT_REACH_Q8 as i32, TILE as i32);
        let from_eye = (coordinate.cast_signed() - eye) >> Q20_TO_Q8;
        let length = from_eye.max(-reach).min(reach) * row.footprint_ratio as i32;
        let footprint = (length >> Q24_TO_Q20).max(-tile).min(tile);
        (footprint >> TO_EIGHTHS).cast_unsigned()
    }

    #[cfg_attr(optimised, inline(always))]
    fn smooth(&self, job: &Job<'_>, row: &Row, x: Lanes<S>, y: Lanes<S>) -> Lanes<S> {
        let (simd, texels): (S, &[u32]) = (x.simd, job.tables.texels);
        if self.most_taps == 1 {
            return bilinear(texels, &self.mips, x, y, true).joined();
        }
        let (along_x, along_y) = (
            Self::eighth(row, x, job.params.eye[0]),
            Self::eighth(row, y, job.params.eye[1]),
        );
        let mut sum = SplitTexels::of(splat(simd, 0));
        for tap in 0..self.most_taps {
            let of_two = self
                .taps
                .simd_eq(2)
                .select(splat(simd, eighths_for(tap % 2, 2) as u32), splat(simd, 0));
            let eighths = self
                .taps
                .simd_eq(4)
                .select(splat(simd, eighths_for(tap, 4) as u32), of_two);
            sum = sum.plus(bilinear(
                texels,
                &self.mips,
                x + along_x * eighths,
                y + along_y * eighths,
                true,
            ));
        }
        sum.mean_of(self.most_taps).joined()
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn texels<const SMOOTH: bool>(
        &self,
        job: &Job<'_>,
        row: &Row,
        [x, y]: [Lanes<S>; 2],
    ) -> Lanes<S> {
        if SMOOTH {
            self.smooth(job, row, x, y)
        } else {
            nearest(job.tables.texels, &self.mips, x, y)
        }
    }
}

/// One row on its way across the screen.
struct Scanline<'a, S: Simd> {
    simd: S,
    job: &'a Job<'a>,
    columns: &'a Columns,
    probes: &'a Probes,
    fog: Fog<S>,
    row: Row,
    line: Line<S>,
    y: u32,
    is_ceiling: bool,
    is_shaded: bool,
}

impl<S: Simd> Scanline<'_, S> {
    /// The offset, size and taps of a point's mip level. The sky's size is 1 x 1, at [`SKY_OFFSET`].
    #[cfg_attr(optimised, inline(always))]
    fn mip_under(&self, x: u32, y: u32) -> [u32; 3] {
        let mip = self.job.tables.mip(
            plane_texture(self.job, [x as i32, y as i32], self.is_ceiling),
            log2_size_of(self.row.sampling),
        );
        [
            mip.offset,
            mip.size,
            taps_for(footprint_of(self.row.sampling) * unpack(mip.size)[0]),
        ]
    }

    #[cfg_attr(optimised, inline(always))]
    fn mips_across_cells(&self, x: Lanes<S>, y: Lanes<S>) -> PlaneMips<S> {
        let (x, y, mut found) = (x.to_array(), y.to_array(), [[0; LANES as usize]; 3]);
        let mut mip = [0; 3];
        for lane in 0..LANES as usize {
            if lane == 0 || (x[lane] ^ x[lane - 1] | y[lane] ^ y[lane - 1]) >= TILE {
                mip = self.mip_under(x[lane], y[lane]);
            }
            [found[0][lane], found[1][lane], found[2][lane]] = mip;
        }
        let (offset, size, taps) = (
            load(self.simd, &found[0]),
            load(self.simd, &found[1]),
            load(self.simd, &found[2]),
        );
        let is_sky = offset.simd_eq(SKY_OFFSET);
        PlaneMips {
            mips: MipLanes::unpacked(offset, size),
            is_sky,
            taps,
            most_taps: taps.reduce_max(),
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn sky<const SMOOTH: bool>(&self, block: u32) -> Lanes<S> {
        let (simd, params, extras) = (
            self.simd,
            &self.job.params,
            &self.columns.extras[block as usize],
        );
        let above =
            load(simd, &extras.sky_height).min(below_horizon(params, self.y).unsigned_abs());
        let v = FRACTION - ((above * load(simd, &extras.sky_step)) >> Q28_TO_Q20);
        let mips = MipLanes::splat(simd, params.sky_mip[0], params.sky_mip[1]);
        let (texels, u): (&[u32], _) = (self.job.tables.texels, load(simd, &extras.sky_u));
        (if SMOOTH {
            bilinear(texels, &mips, u, v, false).joined()
        } else {
            nearest(texels, &mips, u, v)
        }) | OPAQUE
    }

    #[cfg_attr(optimised, inline(always))]
    fn finish(&self, texel: Lanes<S>, block: u32) -> Lanes<S> {
        if self.is_shaded {
            self.fog.shade(
                texel,
                self.probes.across(self.simd, &self.job.params, block),
                self.y,
            )
        } else {
            texel | OPAQUE
        }
    }

    /// Most blocks lie within one cell, and each run of them shares its mip level.
    #[cfg_attr(optimised, inline(always))]
    fn draw<const SMOOTH: bool>(&self, blocks: Range<u32>, strip: &mut Strip<'_>) {
        let (ahead, places) = (strip.blocks.len(), strip.row(self.y));
        let mut first = blocks.start;
        while first < blocks.end {
            let Some(run) = self.line.run(first..blocks.end) else {
                write(
                    &mut places[first as usize],
                    ahead,
                    self.across_cells::<SMOOTH>(first),
                );
                first += 1;
                continue;
            };
            let [offset, size, taps] = self.mip_under(run.start[0], run.start[1]);
            let (plane, places) = (
                PlaneMips::uniform(self.simd, offset, size, taps),
                &mut places[first as usize..][..run.length],
            );
            let windows = if SMOOTH || offset == SKY_OFFSET {
                None
            } else {
                run.windows(offset, size)
            };
            // Each height gets a loop of its own.
            let done = match windows {
                Some((windows, Height::Half)) => {
                    self.draw_windows(&windows, Height::Half, first, places, ahead)
                }
                Some((windows, Height::Whole)) => {
                    self.draw_windows(&windows, Height::Whole, first, places, ahead)
                }
                None => 0,
            };
            for (at, place) in places[done..].iter_mut().enumerate() {
                let block = first + (done + at) as u32;
                let pixel = if offset == SKY_OFFSET {
                    self.sky::<SMOOTH>(block)
                } else {
                    self.finish(
                        plane.texels::<SMOOTH>(self.job, &self.row, self.line.points(block)),
                        block,
                    )
                };
                write(place, ahead, pixel);
            }
            first += run.length as u32;
        }
    }

    /// Draws a run's blocks from their windows, and says how many. One at the table's end may not open.
    #[cfg_attr(optimised, inline(always))]
    fn draw_windows(
        &self,
        windows: &Windows,
        height: Height,
        first: u32,
        places: &mut [Block],
        ahead: usize,
    ) -> usize {
        let (simd, texels, line): (S, &[u32], Line<S>) =
            (self.simd, self.job.tables.texels, self.line);
        let ([mip_width, mip_height], mut products) =
            (windows.size, line.products(columns_of(simd, first)));
        for (at, place) in places.iter_mut().enumerate() {
            let Some(window) = Window::open(simd, texels, windows.corners[at], mip_width, height)
            else {
                return at;
            };
            let [x, y] = line.points_of(products);
            let index = texel_along(y, splat(simd, mip_height)) * SIDE
                + texel_along(x, splat(simd, mip_width))
                + windows.biases[at];
            write(
                place,
                ahead,
                self.finish(window.at_index(index), first + at as u32),
            );
            products = line.next_block(products);
        }
        places.len()
    }

    #[cfg_attr(optimised, inline(always))]
    fn across_cells<const SMOOTH: bool>(&self, block: u32) -> Lanes<S> {
        let points = self.line.points(block);
        let plane = self.mips_across_cells(points[0], points[1]);
        let pixel = self.finish(plane.texels::<SMOOTH>(self.job, &self.row, points), block);
        if plane.is_sky.any_true() {
            plane.is_sky.select(self.sky::<SMOOTH>(block), pixel)
        } else {
            pixel
        }
    }
}

#[cfg_attr(optimised, inline(always))]
pub fn draw<S: Simd, const SMOOTH: bool>(
    simd: S,
    is_shaded: bool,
    job: &Job<'_>,
    columns: &Columns,
    gaps: &[Range<u32>],
    probes: &mut Probes,
    strip: &mut Strip<'_>,
) {
    for y in strip.rows.clone().filter(|_| !gaps.is_empty()) {
        let is_ceiling = below_horizon(&job.params, y) < 0;
        let flat_colour = job.params.flat_colours[usize::from(!is_ceiling)];
        if job.features.flat && !is_shaded {
            for gap in gaps {
                for block in gap.clone() {
                    strip.write(block, y, splat(simd, flat_colour | OPAQUE));
                }
            }
            continue;
        }
        let row = row_for(&job.params, y);
        if is_shaded {
            probes.light(simd, job, columns, &row, is_ceiling, gaps);
        }
        let scanline = Scanline {
            simd,
            job,
            columns,
            probes,
            fog: Fog::new(&job.params, splat(simd, row.transmittance)),
            line: Line::new(simd, &job.params, &row),
            row,
            y,
            is_ceiling,
            is_shaded,
        };
        for gap in gaps {
            if is_shaded && job.features.flat {
                for block in gap.clone() {
                    strip.write(block, y, scanline.finish(splat(simd, flat_colour), block));
                }
            } else {
                scanline.draw::<SMOOTH>(gap.clone(), strip);
            }
        }
    }
}
