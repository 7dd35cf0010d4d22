//! Sixteen pixels at a time. Everything here is inlined into the caller's SIMD level.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u32x16};

pub const LANES: u32 = 16;

/// A value for each of sixteen columns, in memory.
pub type Block = [u32; LANES as usize];
/// The same in a register.
pub type Lanes<S> = u32x16<S>;
pub type Mask<S> = mask32x16<S>;

#[cfg_attr(optimised, inline(always))]
pub fn splat<S: Simd>(simd: S, value: u32) -> Lanes<S> {
    Lanes::splat(simd, value)
}

#[cfg_attr(optimised, inline(always))]
pub fn load<S: Simd>(simd: S, block: &Block) -> Lanes<S> {
    Lanes::load_array_ref(simd, block)
}

/// The columns of a block.
#[cfg_attr(optimised, inline(always))]
pub fn columns_of<S: Simd>(simd: S, block: u32) -> Lanes<S> {
    load(
        simd,
        &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
    ) + block * LANES
}

#[cfg_attr(optimised, inline(always))]
pub fn gather<S: Simd>(table: &[u32], indices: Lanes<S>) -> Lanes<S> {
    let (simd, indices) = (indices.simd, indices.to_array());
    // Written out, so that the values go straight into a register.
    macro_rules! each {
        ($($lane:literal)*) => { [$(table[indices[$lane] as usize]),*] };
    }
    load(simd, &each!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15))
}

/// Which lanes lie from `first` up to `end`. All three are under 2^31, and signed tests are quicker.
#[cfg_attr(optimised, inline(always))]
pub fn between<S: Simd>(value: Lanes<S>, first: Lanes<S>, end: Lanes<S>) -> Mask<S> {
    value.cast_signed().simd_lt(end.cast_signed())
        & !value.cast_signed().simd_lt(first.cast_signed())
}

/// Writes the lanes that a mask chooses.
#[cfg_attr(optimised, inline(always))]
pub fn put<S: Simd>(place: &mut Block, mask: Mask<S>, pixels: Lanes<S>) {
    mask.select(pixels, load(pixels.simd, place))
        .store_array(place);
}

/// The blocks that hold a span of columns.
#[cfg_attr(optimised, inline(always))]
pub fn blocks_of(columns: &Range<u32>) -> Range<u32> {
    columns.start / LANES..columns.end.div_ceil(LANES)
}

#[cfg_attr(optimised, inline(always))]
pub fn overlap(a: &Range<u32>, b: &Range<u32>) -> Range<u32> {
    a.start.max(b.start)..a.end.min(b.end)
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// The address need not exist.
    #[inline(always)]
    fn prefetch(sse2: Sse2, address: *const i8) {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(address);
    }
);

/// Asks the cache for a place that will be wanted soon. It need not exist.
#[cfg_attr(optimised, inline(always))]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn ask_for<S: Simd, T>(simd: S, place: *const T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        prefetch(sse2, place.cast());
    }
}

/// Also asks the cache for the place `ahead` blocks on, in the strip that this thread most likely draws next.
#[cfg_attr(optimised, inline(always))]
pub fn write<S: Simd>(place: &mut Block, ahead: usize, pixels: Lanes<S>) {
    ask_for(pixels.simd, std::ptr::from_ref(place).wrapping_add(ahead));
    pixels.store_array(place);
}

/// A few whole rows of a picture, which stay in the cache while they are drawn.
pub struct Strip<'a> {
    pub blocks: &'a mut [Block],
    /// Blocks in a row.
    pub across: u32,
    pub rows: Range<u32>,
}

impl<'a> Strip<'a> {
    /// A strip in scratch memory, with whatever was there.
    pub fn within(memory: &'a mut Vec<Block>, across: u32, rows: Range<u32>) -> Self {
        memory.resize(across as usize * rows.len(), Block::default());
        Self {
            blocks: memory,
            across,
            rows,
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn at(&mut self, block: u32, y: u32) -> &mut Block {
        &mut self.blocks[((y - self.rows.start) * self.across + block) as usize]
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn write<S: Simd>(&mut self, block: u32, y: u32, pixels: Lanes<S>) {
        let ahead = self.blocks.len();
        write(self.at(block, y), ahead, pixels);
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn row(&mut self, y: u32) -> &mut [Block] {
        &mut self.blocks[((y - self.rows.start) * self.across) as usize..][..self.across as usize]
    }
}
