//! Draws floors, ceilings and the sky row by row, wherever a wall does not fill a whole block.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::columns::Columns;
use super::lanes::{Block, LANES, Lanes, Mask, Strip, columns_of, load, splat, write};
use super::light::Fog;
use super::line::{Line, Windows};
use super::nodes::Nodes;
use super::sampler::{Halves, Pictures, bilinear, eighths_for, nearest, texel_along};
use super::window::{Height, SIDE, Window};
use crate::fixed::{FRACTION, TILE};
use crate::records::{OPAQUE, Row, unpack};
use crate::render::job::Job;
use crate::render::reference::rows::{below_horizon, row_for};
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
    taps: Lanes<S>,
    most_taps: u32,
}

/// One row on its way across the screen.
struct Scan<'a, S: Simd> {
    simd: S,
    job: &'a Job<'a>,
    columns: &'a Columns,
    nodes: &'a Nodes,
    fog: Fog<S>,
    row: Row,
    line: Line<S>,
    y: u32,
    is_ceiling: bool,
}

impl<S: Simd> Scan<'_, S> {
    /// The offset, size and taps of a point's mipmap. The sky's size is 1 x 1, at offset 0.
    #[cfg_attr(optimised, inline(always))]
    fn mip_under(&self, x: u32, y: u32) -> [u32; 3] {
        let mip = self.job.tables.mip(
            plane_texture(self.job, [x as i32, y as i32], self.is_ceiling),
            self.row.sampling >> 8 & 255,
        );
        [
            mip.offset,
            mip.size,
            taps_for((self.row.sampling >> 16 << 5) * unpack(mip.size)[0]),
        ]
    }

    #[cfg_attr(optimised, inline(always))]
    fn ground_of(&self, offset: u32, size: u32, taps: u32) -> Ground<S> {
        let (pictures, is_sky) = (
            Pictures::splat(self.simd, offset, size),
            splat(self.simd, offset).simd_eq(0),
        );
        Ground {
            pictures,
            is_sky,
            taps: splat(self.simd, taps),
            most_taps: taps,
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn ground_across_cells(&self, x: Lanes<S>, y: Lanes<S>) -> Ground<S> {
        let (x, y, mut found) = (x.to_array(), y.to_array(), [Block::default(); 3]);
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
        let is_sky = offset.simd_eq(0);
        Ground {
            pictures: Pictures::unpacked(offset, size),
            is_sky,
            taps,
            most_taps: taps.reduce_max(),
        }
    }

    /// An eighth of a footprint along one axis.
    #[cfg_attr(optimised, inline(always))]
    fn eighth(&self, coordinate: Lanes<S>, eye: i32) -> Lanes<S> {
        let from_eye = ((coordinate.cast_signed() - eye) >> 12)
            .max(-1 << 15)
            .min(1 << 15);
        (((from_eye * self.row.stretch as i32) >> 4)
            .max(-(TILE as i32))
            .min(TILE as i32)
            >> 3)
            .cast_unsigned()
    }

    #[cfg_attr(optimised, inline(always))]
    fn smooth(&self, ground: &Ground<S>, x: Lanes<S>, y: Lanes<S>) -> Lanes<S> {
        let (simd, texels): (S, &[u32]) = (self.simd, self.job.tables.texels);
        if ground.most_taps == 1 {
            return bilinear(texels, &ground.pictures, x, y, true).joined();
        }
        let (along_x, along_y) = (
            self.eighth(x, self.job.params.eye[0]),
            self.eighth(y, self.job.params.eye[1]),
        );
        let mut sum = Halves::of(splat(simd, 0));
        for tap in 0..ground.most_taps {
            let of_two = ground
                .taps
                .simd_eq(2)
                .select(splat(simd, eighths_for(tap % 2, 2) as u32), splat(simd, 0));
            let eighths = ground
                .taps
                .simd_eq(4)
                .select(splat(simd, eighths_for(tap, 4) as u32), of_two);
            sum = sum.plus(bilinear(
                texels,
                &ground.pictures,
                x + along_x * eighths,
                y + along_y * eighths,
                true,
            ));
        }
        sum.mean_of(ground.most_taps).joined()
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
        let v = FRACTION - ((above * load(simd, &extras.sky_step)) >> 8);
        let pictures = Pictures::splat(simd, params.sky_mip[0], params.sky_mip[1]);
        let (texels, u): (&[u32], _) = (self.job.tables.texels, load(simd, &extras.sky_u));
        (if SMOOTH {
            bilinear(texels, &pictures, u, v, false).joined()
        } else {
            nearest(texels, &pictures, u, v)
        }) | OPAQUE
    }

    #[cfg_attr(optimised, inline(always))]
    fn texels<const SMOOTH: bool>(&self, ground: &Ground<S>, [x, y]: [Lanes<S>; 2]) -> Lanes<S> {
        if SMOOTH {
            self.smooth(ground, x, y)
        } else {
            nearest(self.job.tables.texels, &ground.pictures, x, y)
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn finish<const SHADED: bool>(&self, texel: Lanes<S>, block: u32) -> Lanes<S> {
        if SHADED {
            self.fog.shade(
                texel,
                self.nodes.across(self.simd, &self.job.params, block),
                self.y,
            )
        } else {
            texel | OPAQUE
        }
    }

    /// Most blocks lie within one cell, and each run of them shares its mipmap.
    #[cfg_attr(optimised, inline(always))]
    fn draw<const SMOOTH: bool, const SHADED: bool>(
        &self,
        blocks: Range<u32>,
        strip: &mut Strip<'_>,
    ) {
        let (ahead, places) = (strip.blocks.len(), strip.row(self.y));
        let mut first = blocks.start;
        while first < blocks.end {
            let Some(run) = self.line.run(first..blocks.end) else {
                write(
                    &mut places[first as usize],
                    ahead,
                    self.across_cells::<SMOOTH, SHADED>(first),
                );
                first += 1;
                continue;
            };
            let [offset, size, taps] = self.mip_under(run.start[0], run.start[1]);
            let (ground, places) = (
                self.ground_of(offset, size, taps),
                &mut places[first as usize..][..run.length],
            );
            let windows = if SMOOTH || offset == 0 {
                None
            } else {
                run.windows(offset, size)
            };
            // Each height gets a loop of its own.
            let done = match windows {
                Some((windows, Height::Half)) => {
                    self.draw_windows::<SHADED>(&windows, Height::Half, first, places, ahead)
                }
                Some((windows, Height::Whole)) => {
                    self.draw_windows::<SHADED>(&windows, Height::Whole, first, places, ahead)
                }
                None => 0,
            };
            for (block, place) in (first + done as u32..).zip(&mut places[done..]) {
                let pixel = if offset == 0 {
                    self.sky::<SMOOTH>(block)
                } else {
                    self.finish::<SHADED>(
                        self.texels::<SMOOTH>(&ground, self.line.points(block)),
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
    fn draw_windows<const SHADED: bool>(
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
                self.finish::<SHADED>(window.at_index(index), first + at as u32),
            );
            products = line.next_block(products);
        }
        places.len()
    }

    #[cfg_attr(optimised, inline(always))]
    fn across_cells<const SMOOTH: bool, const SHADED: bool>(&self, block: u32) -> Lanes<S> {
        let points = self.line.points(block);
        let ground = self.ground_across_cells(points[0], points[1]);
        let pixel = self.finish::<SHADED>(self.texels::<SMOOTH>(&ground, points), block);
        if ground.is_sky.any_true() {
            ground.is_sky.select(self.sky::<SMOOTH>(block), pixel)
        } else {
            pixel
        }
    }
}

#[cfg_attr(optimised, inline(always))]
pub fn draw<S: Simd, const SMOOTH: bool, const SHADED: bool>(
    simd: S,
    job: &Job<'_>,
    columns: &Columns,
    gaps: &[Range<u32>],
    nodes: &mut Nodes,
    strip: &mut Strip<'_>,
) {
    for y in strip.rows.clone().filter(|_| !gaps.is_empty()) {
        let is_ceiling = below_horizon(&job.params, y) < 0;
        let flat_colour = job.params.flat_colours[usize::from(!is_ceiling)];
        if job.features.flat && !SHADED {
            for gap in gaps {
                for block in gap.clone() {
                    strip.write(block, y, splat(simd, flat_colour | OPAQUE));
                }
            }
            continue;
        }
        let row = row_for(&job.params, y);
        if SHADED {
            nodes.light(simd, job, columns, &row, is_ceiling, gaps);
        }
        let scan = Scan {
            simd,
            job,
            columns,
            nodes,
            fog: Fog::new(&job.params, splat(simd, row.clarity)),
            line: Line::new(simd, &job.params, &row),
            row,
            y,
            is_ceiling,
        };
        for gap in gaps {
            if SHADED && job.features.flat {
                for block in gap.clone() {
                    strip.write(
                        block,
                        y,
                        scan.finish::<true>(splat(simd, flat_colour), block),
                    );
                }
            } else {
                scan.draw::<SMOOTH, SHADED>(gap.clone(), strip);
            }
        }
    }
}
