//! Scales a supersampled strip down, and lays the overlay over a strip.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::lanes::{Lanes, Strip, between, blocks_of, columns_of, load, overlap, put, splat};
use super::packing::{alpha_of, coverage_of, with_alpha};
use super::sampler::{ColumnSampler, MipLanes, SplitTexels};
use crate::fixed::Q32_TO_Q20;
use crate::records::{OPAQUE, OverlayItem, overlay_kind, span, thickness_of};
use crate::render::job::Job;
use crate::render::reference::overlay::{
    ALPHA_TOP_BIT, COVERAGE_TOP_BIT, line_edge, overlay_pixel,
};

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

#[cfg_attr(optimised, inline(always))]
fn tinted<S: Simd>(texel: Lanes<S>, tint: u32) -> Lanes<S> {
    let coverage = coverage_of(texel);
    let alpha = coverage + coverage + (coverage >> COVERAGE_TOP_BIT);
    SplitTexels::of(with_alpha(texel, alpha))
        .times(SplitTexels::of(splat(texel.simd, tint)))
        .joined()
}

#[cfg_attr(optimised, inline(always))]
fn paint<S: Simd, const SMOOTH: bool>(
    simd: S,
    texels: &[u32],
    item: &OverlayItem,
    rows: Range<u32>,
    strip: &mut Strip<'_>,
) {
    let (across, top) = (span(item.columns), span(item.rows).start);
    let mips = MipLanes::splat(simd, item.mip_offset, item.mip_size);
    let v_at =
        |y: u32| item.start[1].wrapping_add(item.step[1].wrapping_mul(y - top)) >> Q32_TO_Q20;
    for block in blocks_of(&across) {
        let x = columns_of(simd, block);
        let mask = between(x, splat(simd, across.start), splat(simd, across.end));
        let u = ((x - across.start) * item.step[0] + item.start[0]) >> Q32_TO_Q20;
        let mut sampler = ColumnSampler::<S, SMOOTH>::new(
            texels,
            &mips,
            u,
            [false; 2],
            [
                splat(simd, v_at(rows.start)),
                splat(simd, v_at(rows.end - 1)),
            ],
        );
        for y in rows.clone() {
            let mut colour = splat(simd, item.colour);
            if item.kind != overlay_kind::FILL {
                colour = tinted(
                    sampler.at(texels, splat(simd, v_at(y)), [false; 2]),
                    item.colour,
                );
            }
            let place = strip.at(block, y);
            let alpha = alpha_of(colour);
            let mixed = SplitTexels::of(load(simd, place))
                .mix(SplitTexels::of(colour), alpha + (alpha >> ALPHA_TOP_BIT));
            put(place, mask, mixed.joined() | OPAQUE);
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
            overlay_kind::FILL | overlay_kind::BLIT => {
                paint::<S, false>(simd, job.tables.texels, item, rows, strip)
            }
            overlay_kind::SMOOTH_BLIT => {
                paint::<S, true>(simd, job.tables.texels, item, rows, strip)
            }
            _ => draw_line(item, rows, strip),
        }
    }
}
