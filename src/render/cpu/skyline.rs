//! Finds the sky above a strip's walls, where a sprite shows although it is behind them.
//!
//! Only a tall sprite asks, so a block is looked at when it is first wanted, and then once a strip.

use std::ops::Range;

use super::columns::Columns;
use super::lanes::LANES;
use super::line::is_steady;
use super::strip_height::STRIP_ROWS;
use crate::fixed::cell_of;
use crate::records::{OPEN_SKY, Row, span};
use crate::render::job::Job;
use crate::render::reference::planes::plane_texture;
use crate::render::reference::rows::{point_on, row_for};

/// For each row of a strip, a bit for each of a block's pixels that is sky.
#[derive(Clone, Copy, Default)]
struct BlockSky {
    lanes: [u16; STRIP_ROWS as usize],
    /// The rows up to the last that has any.
    length: usize,
}

#[derive(Default)]
pub struct Skyline {
    strip: Range<u32>,
    rows: Vec<Row>,
    blocks: Vec<Option<BlockSky>>,
}

impl Skyline {
    pub fn start_strip(&mut self, rows: &Range<u32>) {
        self.strip = rows.clone();
        self.rows.clear();
        self.blocks.clear();
    }

    /// A block's sky, a bit for each pixel, from row `y` down to the strip's last row that has any.
    /// It stays out of line, so that it is compiled once and not into every SIMD pass.
    #[inline(never)]
    pub fn sky_from(&mut self, job: &Job<'_>, columns: &Columns, block: u32, y: u32) -> &[u16] {
        let Self {
            strip,
            rows,
            blocks,
        } = self;
        if rows.is_empty() {
            rows.extend(strip.clone().map(|y| row_for(&job.params, y)));
            blocks.resize(columns.bounds.len(), None);
        }
        let sky = blocks[block as usize].get_or_insert_with(|| {
            let mut sky = BlockSky::default();
            for (index, (y, row)) in strip.clone().zip(&*rows).enumerate() {
                let above_walls = lanes_above_walls(columns, block, y);
                if above_walls != 0 {
                    sky.lanes[index] = above_walls & lanes_with_no_ceiling(job, row, block);
                }
                if sky.lanes[index] != 0 {
                    sky.length = index + 1;
                }
            }
            sky
        });
        let first = (y - strip.start) as usize;
        &sky.lanes[first.min(sky.length)..sky.length]
    }
}

fn lanes_where(is_chosen: impl Fn(u32) -> bool) -> u16 {
    (0..LANES).fold(0, |lanes, lane| lanes | u16::from(is_chosen(lane)) << lane)
}

fn lanes_above_walls(columns: &Columns, block: u32, y: u32) -> u16 {
    let wall_rows = &columns.solid[block as usize].rows;
    lanes_where(|lane| y < span(wall_rows[lane as usize]).start)
}

fn lanes_with_no_ceiling(job: &Job<'_>, row: &Row, block: u32) -> u16 {
    let (last_column, is_ceiling) = (job.params.size[0] - 1, true);
    let point = |lane: u32| point_on(&job.params, row, (block * LANES + lane).min(last_column));
    let is_open = |lane: u32| plane_texture(job, point(lane), is_ceiling) == OPEN_SKY;
    let is_in_one_cell = is_steady(row.step) && cell_of(point(0)) == cell_of(point(LANES - 1));
    match is_in_one_cell {
        true if is_open(0) => u16::MAX,
        true => 0,
        false => lanes_where(is_open),
    }
}
