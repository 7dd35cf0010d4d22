//! Enlarges a world that was drawn at a render scale under 1, a strip at a time.

use super::lanes::{Block, LANES, Strip};
use crate::fixed::Q16_ONE;
use crate::render::job::Job;
use crate::render::reference::overlay::world_pixel_under;

/// A strip of the picture is at most this many times the usual height, so that it stays in the cache.
const MOST_STRETCH: u32 = 2;

/// The height of a strip of the picture that has at most so many rows of the world under it.
pub fn rows_of_picture(job: &Job<'_>, rows_of_world: u32) -> u32 {
    let rows = (rows_of_world - 1) * Q16_ONE / job.params.world_step + 1;
    rows.min(MOST_STRETCH * rows_of_world)
}

/// The strip of the world that a strip of the picture shows.
pub fn world_under<'a>(job: &Job<'_>, strip: &Strip<'_>, memory: &'a mut Vec<Block>) -> Strip<'a> {
    let under = |y: u32| world_pixel_under(job.params.world_step, y);
    let rows = under(strip.rows.start)..under(strip.rows.end - 1) + 1;
    Strip::within(memory, job.params.size[0].div_ceil(LANES), rows)
}

pub fn draw(job: &Job<'_>, world: &mut Strip<'_>, strip: &mut Strip<'_>) {
    let under = |pixel: u32| world_pixel_under(job.params.world_step, pixel);
    let (width, across) = (job.view.size[0] as usize, strip.across as usize);
    for (line, y) in strip.rows.clone().enumerate() {
        if line > 0 && under(y) == under(y - 1) {
            let first = line * across;
            strip.blocks.copy_within(first - across..first, first);
        } else {
            let source = world.row(under(y)).as_flattened();
            for (x, pixel) in (0..).zip(&mut strip.row(y).as_flattened_mut()[..width]) {
                *pixel = source[under(x) as usize];
            }
        }
    }
}
