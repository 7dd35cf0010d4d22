//! Blends the overlay's fills and blits into a strip, down each block of columns.
//!
//! A blit is upright, so all of a block's pixels read the same rows of texels. Most blocks of a
//! picture are wholly clear or wholly opaque, and need no blending. Most of the rest are a *stencil*:
//! white texels, such as a letter's or a flash's, of which only the coverage needs filtering.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::halves::{Halves, doubled, mix_by_q8};
use super::lanes::{
    Block, LANES, Lanes, Mask, Strip, between, blocks_of, columns_of, gather, load, put, splat,
};
use super::packing::{alpha_of, coverage_of, with_alpha};
use super::sampler::Neighbours;
use super::split_texels::{SplitTexels, laid_over};
use crate::fixed::Q32_TO_Q20;
use crate::records::{self, BYTE_BITS, BYTE_MAX, FULL_COVERAGE, OPAQUE, OverlayItem, span, unpack};
use crate::render::reference::overlay::{ALPHA_TOP_BIT, COVERAGE_TOP_BIT};
use crate::render::reference::sampler;

/// The tint that changes nothing.
const WHITE: u32 = u32::MAX;
/// Past this many texels under a block, it is quicker to draw it than to ask whether it is clear.
const MOST_TEXELS_TESTED: u32 = 512;

/// The lanes of a block that lie within an item.
#[cfg_attr(optimised, inline(always))]
fn lanes_within<S: Simd>(simd: S, item: &OverlayItem, block: u32) -> Mask<S> {
    let [first, end] = unpack(item.columns);
    between(
        columns_of(simd, block),
        splat(simd, first),
        splat(simd, end),
    )
}

#[cfg_attr(optimised, inline(always))]
fn blend<S: Simd>(place: &mut Block, within: Mask<S>, colour: Lanes<S>) {
    put(place, within, laid_over(load(colour.simd, place), colour));
}

#[cfg_attr(optimised, inline(always))]
pub fn fill<S: Simd>(simd: S, item: &OverlayItem, rows: Range<u32>, strip: &mut Strip<'_>) {
    let colour = splat(simd, item.colour);
    for block in blocks_of(&span(item.columns)) {
        let within = lanes_within(simd, item, block);
        for y in rows.clone() {
            if item.colour & OPAQUE == OPAQUE {
                put(strip.at(block, y), within, colour);
            } else {
                blend(strip.at(block, y), within, colour);
            }
        }
    }
}

#[cfg_attr(optimised, inline(always))]
fn tinted<S: Simd>(texel: Lanes<S>, tint: u32) -> Lanes<S> {
    let coverage = coverage_of(texel);
    let colour = with_alpha(texel, coverage + coverage + (coverage >> COVERAGE_TOP_BIT));
    if tint == WHITE {
        return colour;
    }
    let tint = SplitTexels::of(splat(texel.simd, tint));
    SplitTexels::of(colour).times(tint).joined()
}

/// The two rows of texels that a row of pixels blends.
#[derive(Clone, Copy)]
enum Lines<S: Simd> {
    /// They hide what is under them, and are not tinted.
    Opaque,
    /// With their alphas, in both halves.
    Stencil([Halves<S>; 2]),
    Other,
}

impl<S: Simd> Lines<S> {
    #[cfg_attr(optimised, inline(always))]
    fn of([upper, lower]: [Lanes<S>; 2], tint: u32) -> Self {
        let least_coverage = coverage_of(upper).min(coverage_of(lower));
        if tint == WHITE && least_coverage.simd_eq(FULL_COVERAGE).all_true() {
            Self::Opaque
        } else if ((upper & lower) | OPAQUE).simd_eq(WHITE).all_true() {
            Self::Stencil([doubled(alpha_of(upper)), doubled(alpha_of(lower))])
        } else {
            Self::Other
        }
    }
}

/// The same as laying [`tinted`] white texels over some pixels. `alpha` is the texels', in both halves.
#[cfg_attr(optimised, inline(always))]
fn stencilled<S: Simd>(under: Lanes<S>, alpha: Halves<S>, tint: u32) -> Lanes<S> {
    let coverage = alpha.min(FULL_COVERAGE as u16);
    let alpha = coverage + coverage + (coverage >> COVERAGE_TOP_BIT);
    let alpha = (alpha * records::alpha_of(tint) as u16 + BYTE_MAX as u16) >> BYTE_BITS;
    let weight = alpha + (alpha >> ALPHA_TOP_BIT);
    let colour = SplitTexels::of(splat(under.simd, tint));
    SplitTexels::of(under)
        .mix_by_halves(colour, weight)
        .joined()
        | OPAQUE
}

/// Along one axis: the two texels that a pixel blends, and the weight of the second.
#[cfg_attr(optimised, inline(always))]
fn texels_under<const SMOOTH: bool>(item: &OverlayItem, axis: usize, pixel: u32) -> [u32; 3] {
    let from_corner = pixel - span([item.columns, item.rows][axis]).start;
    let coordinate = item.start[axis].wrapping_add(item.step[axis].wrapping_mul(from_corner));
    let (coordinate, side) = (coordinate >> Q32_TO_Q20, unpack(item.mip_size)[axis]);
    if SMOOTH {
        return sampler::neighbours(coordinate, side, false);
    }
    let texel = sampler::texel_along(coordinate, side);
    [texel, texel, 0]
}

/// Whether it is known that a rectangle of pixels shows nothing. `picture` begins with the mip level.
#[cfg_attr(optimised, inline(always))]
fn is_clear<const SMOOTH: bool>(
    picture: &[u32],
    item: &OverlayItem,
    columns: &Range<u32>,
    rows: &Range<u32>,
) -> bool {
    let reach = |axis: usize, pixels: &Range<u32>| {
        let first = texels_under::<SMOOTH>(item, axis, pixels.start)[0];
        first..texels_under::<SMOOTH>(item, axis, pixels.end - 1)[1] + 1
    };
    let (across, mut down, width) = (reach(0, columns), reach(1, rows), unpack(item.mip_size)[0]);
    (1..=MOST_TEXELS_TESTED as usize).contains(&(across.len() * down.len()))
        && down.all(|row| {
            let line = &picture[(row * width + across.start) as usize..][..across.len()];
            records::alpha_of(line.iter().fold(0, |all, texel| all | texel)) == 0
        })
}

/// One row of texels under a block, blended across.
#[cfg_attr(optimised, inline(always))]
fn line_of<S: Simd, const SMOOTH: bool>(row: &[u32], across: &Neighbours<S>) -> Lanes<S> {
    let [left, _] = across.pair;
    if SMOOTH {
        across.blend(row, splat(left.simd, 0)).joined()
    } else {
        gather(row, left)
    }
}

#[cfg_attr(optimised, inline(always))]
pub fn draw<S: Simd, const SMOOTH: bool>(
    simd: S,
    texels: &[u32],
    item: &OverlayItem,
    rows: Range<u32>,
    strip: &mut Strip<'_>,
) {
    let (picture, columns) = (&texels[item.mip_offset as usize..], span(item.columns));
    let width = unpack(item.mip_size)[0];
    for block in blocks_of(&columns) {
        let own = columns.start.max(block * LANES)..columns.end.min((block + 1) * LANES);
        if is_clear::<SMOOTH>(picture, item, &own, &rows) {
            continue;
        }
        let within = lanes_within(simd, item, block);
        let u = ((columns_of(simd, block) - columns.start) * item.step[0] + item.start[0])
            >> Q32_TO_Q20;
        let across = &Neighbours::for_filter::<SMOOTH>(u, splat(simd, width), false);
        // A magnified picture repeats its rows of texels, and they are fetched once.
        let (mut held_rows, mut held, mut lines) =
            ([u32::MAX; 2], [splat(simd, 0); 2], Lines::Other);
        for y in rows.clone() {
            let [top, bottom, down] = texels_under::<SMOOTH>(item, 1, y);
            if held_rows != [top, bottom] {
                held[0] = if top == held_rows[1] {
                    held[1]
                } else {
                    line_of::<S, SMOOTH>(&picture[(top * width) as usize..], across)
                };
                held[1] = if bottom == top {
                    held[0]
                } else {
                    line_of::<S, SMOOTH>(&picture[(bottom * width) as usize..], across)
                };
                held_rows = [top, bottom];
                lines = Lines::of(held, item.colour);
            }
            let place = strip.at(block, y);
            if let Lines::Stencil([upper, lower]) = lines {
                let alpha = mix_by_q8(upper, lower, Halves::splat(simd, down as u16));
                let pixels = stencilled(load(simd, place), alpha, item.colour);
                put(place, within, pixels);
                continue;
            }
            let mut texel = held[0];
            if SMOOTH {
                let mixed = SplitTexels::of(texel).mix(SplitTexels::of(held[1]), splat(simd, down));
                texel = mixed.joined();
            }
            if matches!(lines, Lines::Opaque) {
                put(place, within, texel | OPAQUE);
            } else {
                blend(place, within, tinted(texel, item.colour));
            }
        }
    }
}
