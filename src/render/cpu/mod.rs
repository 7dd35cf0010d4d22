//! The tuned CPU back end: threads take strips of rows, and draw them sixteen columns at a time.

mod blits;
mod cast_alone;
mod column_sampler;
mod columns;
mod compose;
mod enlarge;
mod halves;
mod lanes;
mod light;
mod line;
mod narrow;
mod packing;
mod pairs;
mod plane_filter;
mod planes;
mod probes;
mod relief;
mod sampler;
mod sky;
mod skyline;
mod split_texels;
mod sprites;
mod strip_height;
mod tiling;
mod wall_filter;
mod walls;
mod window;

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use rayon::ThreadPool;
use rayon::prelude::*;

use super::job::Job;
use super::reference::rays::cast_column;
use super::reference::relief::{cast_relief, draw_relief_line};
use super::window::{ChannelOrder, for_window};
use super::{reference, setup};
use crate::error::Result;
use crate::journal::Table;
use crate::records::Billboard;
use columns::Columns;
use lanes::{Block, LANES, Strip};
use relief::columns::ReliefColumns;
use strip_height::strip_height;

pub struct Cpu {
    level: Level,
    /// In place of the caller's.
    pool: Option<ThreadPool>,
    columns: Columns,
    relief: ReliefColumns,
    billboards: Vec<Billboard>,
    padded_texels: Table<u32>,
}

/// One thread's memory. A part stays empty until a picture needs it.
#[derive(Default)]
struct Scratch {
    gaps: Vec<Range<u32>>,
    probes: probes::Probes,
    taps: Vec<plane_filter::Taps>,
    sky_rows: Vec<sky::SkyRows>,
    depths: Vec<Block>,
    skyline: skyline::Skyline,
    plane_rows: relief::plane_rows::PlaneRows,
    /// For the bands of walls and of planes that cross a strip with heights, and for its blocks.
    listings: [Vec<relief::roster::Listing>; 2],
    crowds: Vec<relief::depths::Crowd>,
}

/// The SIMD levels that this machine has, best first.
pub fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return [
        best.as_avx512().map(Level::Avx512),
        best.as_avx2().map(Level::Avx2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_sse2().map(Level::Sse2),
    ]
    .into_iter()
    .flatten()
    .collect();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    vec![best]
}

/// Such as `AVX2`.
pub fn name_of(level: Level) -> String {
    let variant = format!("{level:?}").to_uppercase();
    variant.split('(').take(1).collect()
}

impl Cpu {
    pub fn new(level: Level, pool: Option<ThreadPool>) -> Self {
        Self {
            level,
            pool,
            columns: Columns::default(),
            relief: ReliefColumns::default(),
            billboards: Vec::new(),
            padded_texels: Table::default(),
        }
    }

    pub fn name(&self) -> String {
        let threads = self
            .pool
            .as_ref()
            .map_or_else(rayon::current_num_threads, ThreadPool::current_num_threads);
        format!(
            "CPU ({threads} thread{}, {})",
            if threads == 1 { "" } else { "s" },
            name_of(self.level)
        )
    }

    pub fn draw(&mut self, job: &Job<'_>, picture: &mut [u32], order: ChannelOrder) -> Result<()> {
        let Self {
            level,
            pool,
            columns,
            relief,
            billboards,
            padded_texels,
        } = self;
        let mut job = *job;
        if job.features.smooth && !job.features.depth {
            job.tables.texels = pairs::long_enough(job.tables.texels, padded_texels);
        }
        let job = &job;
        let mut draw = || {
            if job.features.depth {
                return draw_depths(job, billboards, picture);
            }
            if job.features.heights {
                dispatch!(*level, simd => relief.cast_with(simd, job));
                setup::sprites::project(job, relief, billboards)?;
            } else {
                columns.cast(job);
                setup::sprites::project(job, columns, billboards)?;
            }
            dispatch!(*level, simd => Painter { simd, job, columns, relief, billboards, order }.draw(picture));
            Ok(())
        };
        // Staying in the pool between the two passes saves its threads from sleeping and waking.
        match pool {
            Some(pool) => pool.install(draw),
            None => rayon::scope(|_| draw()),
        }
    }
}

/// Depths are seldom asked for, so they take the reference's rules as they are, on all threads.
fn draw_depths(job: &Job<'_>, billboards: &mut Vec<Billboard>, picture: &mut [u32]) -> Result<()> {
    setup::sprites::project(job, &(), billboards)?;
    let width = job.params.size[0];
    let mut draw_lines = |draw_line: &(dyn Fn(u32, &mut [u32]) + Sync)| {
        let lines = picture.par_chunks_mut(width as usize).enumerate();
        lines.for_each(|(y, line)| draw_line(y as u32, line));
    };
    let columns = (0..width).into_par_iter();
    if job.features.heights {
        let reliefs: Vec<_> = columns.map(|x| cast_relief(job, x)).collect();
        draw_lines(&|y, line| draw_relief_line(job, &reliefs, billboards, y, line));
    } else {
        let casts: Vec<_> = columns.map(|x| cast_column(job, x)).collect();
        draw_lines(&|y, line| reference::draw_line(job, &casts, billboards, y, line));
    }
    Ok(())
}

struct Painter<'a, S> {
    simd: S,
    job: &'a Job<'a>,
    /// The first is cast for a flat frame, and the second for one with heights.
    columns: &'a Columns,
    relief: &'a ReliefColumns,
    billboards: &'a [Billboard],
    order: ChannelOrder,
}

trait OutOfLine: Simd {
    /// rustc files a trait's methods under the type that they are called on. So each SIMD level's
    /// passes get a codegen unit of their own, and the levels compile side by side.
    #[inline(never)]
    fn run_pass(self, pass: impl FnOnce()) {
        self.vectorize(pass);
    }
}

impl<S: Simd> OutOfLine for S {}

/// Runs one pass as a function of its own at the painter's SIMD level, for the job's features.
///
/// With a quick filter, shading is a constant that the optimiser folds away. Beside the smooth
/// filter a test for it costs nothing, and a second copy of that filter would be slow to compile.
macro_rules! pass {
    ($painter:ident, $($function:ident)::+($($argument:expr),*)) => {
        match ($painter.job.features.smooth, $painter.job.features.shaded) {
            (false, false) => pass!(@ $painter, $($function)::+::<S, false>, false, $($argument),*),
            (false, true) => pass!(@ $painter, $($function)::+::<S, false>, true, $($argument),*),
            (true, is_shaded) => pass!(@ $painter, $($function)::+::<S, true>, is_shaded, $($argument),*),
        }
    };
    (@ $painter:ident, $function:expr, $is_shaded:expr, $($argument:expr),*) => {
        $painter.simd.run_pass(
            #[cfg_attr(optimised, inline(always))]
            || $function($painter.simd, $is_shaded, $painter.job, $($argument),*),
        )
    };
}

impl<S: Simd> Painter<'_, S> {
    fn draw(&self, picture: &mut [u32]) {
        let (simd, job, width) = (self.simd, self.job, self.job.view.size[0]);
        let height = strip_height(job.features, width, rayon::current_num_threads());
        let height = enlarge::rows_of_picture(job, height);
        let strips = picture
            .par_chunks_mut((height * width) as usize)
            .enumerate();
        strips.for_each_init(
            <(Scratch, Vec<Block>, Vec<Block>)>::default,
            |(scratch, padded, doubled), (index, pixels)| {
                let first = index as u32 * height;
                let (rows, across) = (
                    first..first + pixels.len() as u32 / width,
                    width.div_ceil(LANES),
                );
                let is_ragged = !width.is_multiple_of(LANES);
                let mut strip = if is_ragged {
                    Strip::within(padded, across, rows)
                } else {
                    Strip {
                        blocks: pixels.as_chunks_mut().0,
                        across,
                        rows,
                    }
                };
                if job.features.supersampled {
                    let mut world = Strip::within(
                        doubled,
                        job.params.size[0].div_ceil(LANES),
                        2 * strip.rows.start..2 * strip.rows.end,
                    );
                    self.draw_world(&mut world, scratch);
                    simd.vectorize(
                        #[cfg_attr(optimised, inline(always))]
                        || compose::scale_down(simd, &mut world, &mut strip),
                    );
                } else if job.is_enlarged() {
                    let mut world = enlarge::world_under(job, &strip, doubled);
                    self.draw_world(&mut world, scratch);
                    enlarge::draw(job, &mut world, &mut strip);
                } else {
                    self.draw_world(&mut strip, scratch);
                }
                simd.vectorize(
                    #[cfg_attr(optimised, inline(always))]
                    || compose::lay_over(simd, job, &mut strip),
                );
                if self.order == ChannelOrder::Window {
                    simd.vectorize(
                        #[cfg_attr(optimised, inline(always))]
                        || for_window(strip.blocks.as_flattened_mut()),
                    );
                }
                if is_ragged {
                    for (line, blocks) in pixels
                        .chunks_mut(width as usize)
                        .zip(padded.chunks(across as usize))
                    {
                        line.copy_from_slice(&blocks.as_flattened()[..width as usize]);
                    }
                }
            },
        );
    }

    /// The sky takes no light or fog, so it needs no pass for those.
    fn draw_sky(&self, rows: &[sky::SkyRows], strip: &mut Strip<'_>) {
        let Self {
            simd, job, columns, ..
        } = *self;
        if rows.iter().all(|&rows| rows == 0) {
            return;
        }
        simd.run_pass(
            #[cfg_attr(optimised, inline(always))]
            || match job.features.smooth {
                true => sky::draw::<S, true>(simd, job, columns, rows, strip),
                false => sky::draw::<S, false>(simd, job, columns, rows, strip),
            },
        );
    }

    fn draw_world(&self, strip: &mut Strip<'_>, scratch: &mut Scratch) {
        let (job, features) = (self.job, self.job.features);
        let has_depths = features.layers || features.heights;
        let depths = &mut Strip::within(
            &mut scratch.depths,
            if has_depths { strip.across } else { 0 },
            strip.rows.clone(),
        );
        let taps = &mut scratch.taps;
        let cover = if features.heights {
            let (columns, crowds) = (self.relief, &mut scratch.crowds);
            let (plane_rows, [for_walls, for_planes]) =
                (&mut scratch.plane_rows, &mut scratch.listings);
            let walls = columns.facades.crossing(&strip.rows, for_walls);
            let planes = columns.terraces.crossing(&strip.rows, for_planes);
            plane_rows.start_strip(job, &strip.rows);
            relief::depths::find_crowds(walls, self.billboards, strip, crowds);
            self.simd.run_pass(
                #[cfg_attr(optimised, inline(always))]
                || relief::depths::fill(self.simd, job, columns, &plane_rows.units, depths, crowds),
            );
            pass!(
                self,
                relief::terraces::draw(columns, planes, (plane_rows, taps), strip)
            );
            pass!(self, relief::facades::draw(columns, walls, strip, depths));
            sprites::Cover::Relief { crowds }
        } else {
            let (columns, gaps, skyline) = (self.columns, &mut scratch.gaps, &mut scratch.skyline);
            planes::find_gaps(columns, &strip.rows, gaps);
            let (probes, sky_rows) = (&mut scratch.probes, &mut scratch.sky_rows);
            pass!(
                self,
                planes::draw(columns, gaps, (probes, taps, sky_rows), strip)
            );
            self.draw_sky(sky_rows, strip);
            pass!(self, walls::draw_solid(columns, strip));
            if features.layers {
                pass!(self, walls::draw_layers(columns, strip, depths));
            }
            skyline.start_strip(&strip.rows);
            sprites::Cover::Flat { columns, skyline }
        };
        pass!(self, sprites::draw(self.billboards, cover, strip, depths));
    }
}
