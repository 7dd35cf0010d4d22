//! Scales a supersampled strip down, and lays the overlay over a strip.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::blits;
use super::lanes::{Strip, load, overlap, splat};
use super::split_texels::SplitTexels;
use crate::records::{OverlayItem, overlay_kind, span, thickness_of};
use crate::render::job::Job;
use crate::render::reference::overlay::{line_edge, overlay_pixel};

#[cfg_attr(optimised, inline(always))]
pub fn scale_down<S: Simd>(simd: S, world: &mut Strip<'_>, strip: &mut Strip<'_>) {
    for y in strip.rows.clone() {
        for block in 0..strip.across {
            // The second block may be past the world's edge, as its pixels are past the frame's.
            let (first, second) = (2 * block, (2 * block + 1).min(world.across - 1));
            let mut sum = SplitTexels::of(splat(simd, 0));
            for line in [2 * y, 2 * y + 1] {
                let (left, right) = load(simd, world.at(first, line))
                    .deinterleave(load(simd, world.at(second, line)));
                sum = sum.plus(SplitTexels::of(left)).plus(SplitTexels::of(right));
            }
            sum.mean_of(4).joined().store_array(strip.at(block, y));
        }
    }
}

/// Visits a line's own pixels, where the reference tests its whole rectangle.
fn draw_line(item: &OverlayItem, rows: Range<u32>, strip: &mut Strip<'_>) {
    let (across, top) = (span(item.columns), span(item.rows).start);
    let thickness = |along: u32| {
        let edge = line_edge(item, along);
        edge.max(0) as u32..(edge + thickness_of(item) as i32).max(0) as u32
    };
    let mut plot = |x: u32, y: u32| {
        let pixel = &mut strip.row(y).as_flattened_mut()[x as usize];
        *pixel = overlay_pixel(&[], item, *pixel, [x, y]);
    };
    if item.kind == overlay_kind::STEEP_LINE {
        rows.for_each(|y| overlap(&thickness(y - top), &across).for_each(|x| plot(x, y)));
    } else {
        across
            .clone()
            .for_each(|x| overlap(&thickness(x - across.start), &rows).for_each(|y| plot(x, y)));
    }
}

#[cfg_attr(optimised, inline(always))]
pub fn lay_over<S: Simd>(simd: S, job: &Job<'_>, strip: &mut Strip<'_>) {
    for item in job.overlay_items {
        let rows = overlap(&span(item.rows), &strip.rows);
        match item.kind {
            _ if rows.is_empty() => {}
            overlay_kind::FILL => blits::fill(simd, item, rows, strip),
            overlay_kind::BLIT => {
                blits::draw::<S, false>(simd, job.tables.texels, item, rows, strip)
            }
            overlay_kind::SMOOTH_BLIT => {
                blits::draw::<S, true>(simd, job.tables.texels, item, rows, strip)
            }
            _ => draw_line(item, rows, strip),
        }
    }
}
