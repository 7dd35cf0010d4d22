//! The accessors of `records::packing`, sixteen words at a time.

use fearless_simd::prelude::*;

use super::lanes::{Lanes, Mask, between, splat};
use crate::records::{
    ALPHA_CUTOFF, ALPHA_SHIFT, FULL_COVERAGE, HALF_BITS, HALF_MASK, LIGHT_BITS, LIGHT_MAX, OPAQUE,
};

/// Red, green and blue.
pub type Channels<S> = [Lanes<S>; 3];

#[cfg_attr(optimised, inline(always))]
pub fn pack<S: Simd>(low: Lanes<S>, high: Lanes<S>) -> Lanes<S> {
    low | high << HALF_BITS
}

#[cfg_attr(optimised, inline(always))]
pub fn unpack<S: Simd>(word: Lanes<S>) -> [Lanes<S>; 2] {
    [word & HALF_MASK, word >> HALF_BITS]
}

/// Which lanes' packed rows hold a row.
#[cfg_attr(optimised, inline(always))]
pub fn rows_holding<S: Simd>(rows: Lanes<S>, y: u32) -> Mask<S> {
    let [first, end] = unpack(rows);
    between(splat(rows.simd, y), first, end)
}

#[cfg_attr(optimised, inline(always))]
pub fn alpha_of<S: Simd>(colour: Lanes<S>) -> Lanes<S> {
    colour >> ALPHA_SHIFT
}

#[cfg_attr(optimised, inline(always))]
pub fn with_alpha<S: Simd>(colour: Lanes<S>, alpha: Lanes<S>) -> Lanes<S> {
    colour & !OPAQUE | alpha << ALPHA_SHIFT
}

#[cfg_attr(optimised, inline(always))]
pub fn coverage_of<S: Simd>(texel: Lanes<S>) -> Lanes<S> {
    alpha_of(texel).min(FULL_COVERAGE)
}

#[cfg_attr(optimised, inline(always))]
pub fn glow_of<S: Simd>(texel: Lanes<S>) -> Lanes<S> {
    alpha_of(texel).max(FULL_COVERAGE) - FULL_COVERAGE
}

#[cfg_attr(optimised, inline(always))]
pub fn passes_alpha_test<S: Simd>(texel: Lanes<S>) -> Mask<S> {
    alpha_of(texel)
        .cast_signed()
        .simd_gt(ALPHA_CUTOFF as i32 - 1)
}

#[cfg_attr(optimised, inline(always))]
pub fn pack_light<S: Simd>([red, green, blue]: Channels<S>) -> Lanes<S> {
    red | green << LIGHT_BITS | blue << (2 * LIGHT_BITS)
}

#[cfg_attr(optimised, inline(always))]
pub fn unpack_light<S: Simd>(light: Lanes<S>) -> Channels<S> {
    [
        light & LIGHT_MAX,
        light >> LIGHT_BITS & LIGHT_MAX,
        light >> (2 * LIGHT_BITS),
    ]
}
