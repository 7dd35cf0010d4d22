//! Scales a supersampled strip down, and lays the overlay over a strip.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::lanes::{Lanes, Strip, between, blocks_of, columns_of, load, overlap, put, splat};
use super::sampler::{Halves, Pictures, Upright};
use crate::records::{OPAQUE, SOLID, Stamp, span, stamp};
use crate::render::job::Job;
use crate::render::reference::compose::{line_edge, stamp_pixel};

#[cfg_attr(optimised, inline(always))]
pub fn scale_down<S: Simd>(simd: S, world: &mut Strip<'_>, strip: &mut Strip<'_>) {
    for y in strip.rows.clone() {
        for block in 0..strip.across {
            // The second block may be past the world's edge, as its pixels are past the frame's.
            let (first, second) = (2 * block, (2 * block + 1).min(world.across - 1));
            let mut sum = Halves::of(splat(simd, 0));
            for line in [2 * y, 2 * y + 1] {
                let (left, right) = load(simd, world.at(first, line))
                    .deinterleave(load(simd, world.at(second, line)));
                sum = sum.plus(Halves::of(left)).plus(Halves::of(right));
            }
            sum.mean_of(4).joined().store_array(strip.at(block, y));
        }
    }
}

#[cfg_attr(optimised, inline(always))]
fn tinted<S: Simd>(texel: Lanes<S>, tint: u32) -> Lanes<S> {
    let cover = (texel >> 24).min(SOLID);
    Halves::of(texel & !OPAQUE | ((cover << 1) + (cover >> 6)) << 24)
        .times(Halves::of(splat(texel.simd, tint)))
        .joined()
}

#[cfg_attr(optimised, inline(always))]
fn paint<S: Simd, const SMOOTH: bool>(
    simd: S,
    texels: &[u32],
    item: &Stamp,
    rows: Range<u32>,
    strip: &mut Strip<'_>,
) {
    let (across, top) = (span(item.columns), span(item.rows).start);
    let pictures = Pictures::splat(simd, item.mip_offset, item.mip_size);
    let v_at = |y: u32| item.start[1].wrapping_add(item.step[1].wrapping_mul(y - top)) >> 12;
    for block in blocks_of(&across) {
        let x = columns_of(simd, block);
        let mask = between(x, splat(simd, across.start), splat(simd, across.end));
        let u = ((x - across.start) * item.step[0] + item.start[0]) >> 12;
        let mut sampler = Upright::<S, SMOOTH>::new(
            texels,
            &pictures,
            u,
            false,
            [
                splat(simd, v_at(rows.start)),
                splat(simd, v_at(rows.end - 1)),
            ],
        );
        for y in rows.clone() {
            let mut colour = splat(simd, item.colour);
            if item.kind != stamp::FILL {
                colour = tinted(sampler.at(texels, splat(simd, v_at(y))), item.colour);
            }
            let place = strip.at(block, y);
            let mixed = Halves::of(load(simd, place))
                .mix(Halves::of(colour), (colour >> 24) + (colour >> 31));
            put(place, mask, mixed.joined() | OPAQUE);
        }
    }
}

/// Visits a line's own pixels, where the reference tests its whole rectangle.
fn trace(item: &Stamp, rows: Range<u32>, strip: &mut Strip<'_>) {
    let (across, top) = (span(item.columns), span(item.rows).start);
    let thickness = |along: u32| {
        let edge = line_edge(item, along);
        edge.max(0) as u32..(edge + item.start[1] as i32).max(0) as u32
    };
    let mut plot = |x: u32, y: u32| {
        let pixel = &mut strip.row(y).as_flattened_mut()[x as usize];
        *pixel = stamp_pixel(&[], item, *pixel, [x, y]);
    };
    if item.kind == stamp::STEEP_LINE {
        rows.for_each(|y| overlap(&thickness(y - top), &across).for_each(|x| plot(x, y)));
    } else {
        across
            .clone()
            .for_each(|x| overlap(&thickness(x - across.start), &rows).for_each(|y| plot(x, y)));
    }
}

#[cfg_attr(optimised, inline(always))]
pub fn lay_over<S: Simd>(simd: S, job: &Job<'_>, strip: &mut Strip<'_>) {
    for item in job.stamps {
        let rows = overlap(&span(item.rows), &strip.rows);
        match item.kind {
            _ if rows.is_empty() => {}
            stamp::FILL | stamp::BLIT => {
                paint::<S, false>(simd, job.tables.texels, item, rows, strip)
            }
            stamp::SMOOTH_BLIT => paint::<S, true>(simd, job.tables.texels, item, rows, strip),
            _ => trace(item, rows, strip),
        }
    }
}
