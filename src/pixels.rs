//! Memory for a picture that begins on a cache line, so that no SIMD store straddles two.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

const WORDS_IN_LINE: usize = 16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u32; WORDS_IN_LINE]);

#[derive(Clone, Default)]
pub struct Pixels {
    lines: Vec<CacheLine>,
    count: usize,
}

impl Pixels {
    /// Keeps the memory, and whatever was in it.
    pub fn resize(&mut self, count: usize) {
        self.lines
            .resize(count.div_ceil(WORDS_IN_LINE), CacheLine::zeroed());
        self.count = count;
    }
}

impl Deref for Pixels {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        &bytemuck::cast_slice(&self.lines)[..self.count]
    }
}

impl DerefMut for Pixels {
    fn deref_mut(&mut self) -> &mut [u32] {
        &mut bytemuck::cast_slice_mut(&mut self.lines)[..self.count]
    }
}

impl PartialEq for Pixels {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Pixels {}
