//! Draws floors and ceilings row by row, wherever a wall does not fill a whole block. Blocks that are
//! all sky are noted, and left to [`sky`](super::sky).

use std::ops::Range;

use fearless_simd::prelude::*;

use super::columns::Columns;
use super::lanes::{Block, LANES, Lanes, Strip, columns_of, load, splat, write};
use super::light::Fog;
use super::line::{Line, Run, Windows};
use super::narrow::{NarrowFog, glows};
use super::plane_filter::{MixedPlanes, PlaneFilter, Taps};
use super::probes::Probes;
use super::sampler::{MipLanes, nearest, texel_along};
use super::sky::SkyRows;
use super::window::{Height, SIDE, Window};
use crate::fixed::TILE;
use crate::records::{OPAQUE, Params, Row, footprint_of, log2_size_of, unpack};
use crate::render::job::Job;
use crate::render::reference::planes::plane_texture;
use crate::render::reference::rows::row_for;
use crate::render::reference::sampler::taps_for;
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

#[cold]
#[inline(never)]
fn shade_brightly<S: Simd>(
    params: &Params,
    probes: &Probes,
    transmittance: u32,
    texel: Lanes<S>,
    [block, y]: [u32; 2],
) -> Lanes<S> {
    let simd = texel.simd;
    simd.vectorize(
        #[cfg_attr(optimised, inline(always))]
        || {
            Fog::new(params, splat(simd, transmittance)).shade(
                texel,
                probes.across(simd, params, block),
                y,
            )
        },
    )
}

/// One row on its way across the screen.
struct Scanline<'a, S: Simd> {
    simd: S,
    job: &'a Job<'a>,
    columns: &'a Columns,
    probes: &'a Probes,
    fog: NarrowFog<S>,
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

    /// The same for a block that passes from one cell into the next, if the two are alike.
    #[cfg_attr(optimised, inline(always))]
    fn mip_of_two_cells(&self, block: u32) -> Option<[u32; 3]> {
        let [from, to] = self.line.ends_in_two_cells(block)?;
        let texture_under = |point| plane_texture(self.job, point, self.is_ceiling);
        (texture_under(from) == texture_under(to))
            .then(|| self.mip_under(from[0] as u32, from[1] as u32))
    }

    #[cfg_attr(optimised, inline(always))]
    fn mips_across_cells(&self, x: Lanes<S>, y: Lanes<S>) -> MixedPlanes<S> {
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
        MixedPlanes {
            mips: MipLanes::unpacked(offset, size),
            is_sky,
            taps,
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn finish(&self, texel: Lanes<S>, block: u32) -> Lanes<S> {
        let params = &self.job.params;
        if !self.is_shaded {
            return texel | OPAQUE;
        }
        match self.probes.narrow_across(self.simd, params, block) {
            Some(light) if !glows(texel).any_true() => self.fog.shade(texel, light, self.y),
            _ => shade_brightly(
                params,
                self.probes,
                self.row.transmittance,
                texel,
                [block, self.y],
            ),
        }
    }

    /// Most blocks lie within one cell, and each run of them shares its mip level.
    #[cfg_attr(optimised, inline(always))]
    fn draw<const SMOOTH: bool>(
        &self,
        blocks: Range<u32>,
        run_of_taps: &mut [Taps],
        sky_rows: &mut [SkyRows],
        strip: &mut Strip<'_>,
    ) {
        let this_row: SkyRows = 1 << (self.y - strip.rows.start);
        let (ahead, places) = (strip.blocks.len(), strip.row(self.y));
        let mut first = blocks.start;
        while first < blocks.end {
            let run = self.line.run(first..blocks.end);
            let mip = match &run {
                Some(run) => Some(self.mip_under(run.start[0], run.start[1])),
                None if SMOOTH => self.mip_of_two_cells(first),
                None => None,
            };
            let Some([offset, size, taps]) = mip else {
                write(
                    &mut places[first as usize],
                    ahead,
                    self.across_cells::<SMOOTH>(first),
                );
                first += 1;
                continue;
            };
            let length = run.as_ref().map_or(1, |run| run.length);
            let places = &mut places[first as usize..][..length];
            if offset == SKY_OFFSET {
                for rows in &mut sky_rows[first as usize..][..length] {
                    *rows |= this_row;
                }
            } else if SMOOTH {
                self.draw_smooth([offset, size, taps], first, places, ahead, run_of_taps);
            } else if let Some(run) = &run {
                self.draw_nearest(run, [offset, size], first, places, ahead);
            }
            first += length as u32;
        }
    }

    /// Each step is done for the whole run. The next then waits for nothing, and has all the registers.
    #[cfg_attr(optimised, inline(always))]
    fn draw_smooth(
        &self,
        mip: [u32; 3],
        first: u32,
        places: &mut [Block],
        ahead: usize,
        taps: &mut [Taps],
    ) {
        let (simd, params, line) = (self.simd, &self.job.params, self.line);
        let filter = PlaneFilter::new(self.job.tables.texels, mip);
        let taps = &mut taps[..places.len()];
        let mut products = line.products(columns_of(simd, first));
        for taps in taps.iter_mut() {
            filter.aim(params, &self.row, line.points_of(products), taps);
            products = line.next_block(products);
        }
        for (at, place) in places.iter_mut().enumerate() {
            write(
                place,
                ahead,
                filter.texels(params, &self.row, &line, first + at as u32, &taps[at]),
            );
        }
        for (at, place) in places.iter_mut().enumerate() {
            self.finish(load(simd, place), first + at as u32)
                .store_array(place);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn draw_nearest(
        &self,
        run: &Run<S>,
        [offset, size]: [u32; 2],
        first: u32,
        places: &mut [Block],
        ahead: usize,
    ) {
        // Each height gets a loop of its own.
        let done = match run.windows(offset, size) {
            Some((windows, Height::Half)) => {
                self.draw_windows(&windows, Height::Half, first, places, ahead)
            }
            Some((windows, Height::Whole)) => {
                self.draw_windows(&windows, Height::Whole, first, places, ahead)
            }
            None => 0,
        };
        let mips = MipLanes::splat(self.simd, offset, size);
        for (at, place) in places[done..].iter_mut().enumerate() {
            let block = first + (done + at) as u32;
            let [x, y] = self.line.points(block);
            write(
                place,
                ahead,
                self.finish(nearest(self.job.tables.texels, &mips, x, y), block),
            );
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
            let sky = &self.columns.extras[block as usize].sky;
            (plane.is_sky).select(sky.row::<S, SMOOTH>(self.simd, self.job, self.y), pixel)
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
    (probes, taps, sky_rows): (&mut Probes, &mut Vec<Taps>, &mut Vec<SkyRows>),
    strip: &mut Strip<'_>,
) {
    sky_rows.clear();
    sky_rows.resize(strip.across as usize, 0);
    if SMOOTH {
        // For each block of the longest run.
        taps.resize_with(LANES as usize, Taps::default);
    }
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
            fog: NarrowFog::new(&job.params, splat(simd, row.transmittance)),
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
                scanline.draw::<SMOOTH>(gap.clone(), taps, sky_rows, strip);
            }
        }
    }
}
