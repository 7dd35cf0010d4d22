//! Shrinks a texture by halves, keeping its coverage and its edge colours.

use crate::each::Each;
use crate::records::{
    ALPHA_CUTOFF, FULL_COVERAGE, alpha_of, coverage_of, glow_of, pack, pack_bytes,
    passes_alpha_test, unpack_bytes, with_alpha,
};

/// How far from the alpha cutoff a texel is kept, so that filtering does not tip it over.
const CUTOFF_MARGIN: u32 = 24;

/// One size of one texture.
pub struct MipLevel {
    pub size: [u32; 2],
    pub texels: Vec<u32>,
}

/// The texture itself, then each half size down to 1 x 1.
pub fn chain(size: [u32; 2], texels: Vec<u32>) -> Vec<MipLevel> {
    let mut chain = vec![MipLevel { size, texels }];
    while let Some(last) = chain.last().filter(|last| last.size != [1, 1]) {
        chain.push(last.halved());
    }
    if chain[0]
        .texels
        .iter()
        .any(|&texel| coverage_of(texel) < FULL_COVERAGE)
    {
        let covered = chain[0]
            .texels
            .iter()
            .filter(|&&texel| passes_alpha_test(texel))
            .count() as u64;
        let whole = chain[0].texels.len() as u64;
        for smaller in &mut chain[1..] {
            // A product of two areas does not fit WebAssembly's `usize`.
            let wanted = (covered * smaller.texels.len() as u64 + whole / 2) / whole;
            smaller.preserve_coverage(wanted as usize);
        }
        chain.iter_mut().for_each(MipLevel::bleed);
    }
    chain
}

/// Averages texels, weighting colour and glow by coverage so that clear texels darken nothing.
fn blend(texels: impl Iterator<Item = u32>) -> u32 {
    let (mut sums, mut weight, mut count) = ([0; 4], 0, 0);
    for texel in texels {
        let [red, green, blue, _] = unpack_bytes(texel);
        for (sum, value) in sums.iter_mut().zip([red, green, blue, glow_of(texel)]) {
            *sum += value * coverage_of(texel);
        }
        weight += coverage_of(texel);
        count += 1;
    }
    let [red, green, blue, glow] = sums.map(|sum| (sum + weight / 2) / weight.max(1));
    let coverage = (weight + count / 2) / count;
    let alpha = if glow > 0 && coverage >= ALPHA_CUTOFF {
        FULL_COVERAGE + glow
    } else {
        coverage
    };
    pack_bytes([red, green, blue, alpha])
}

/// As [`blend`]. Texels with one coverage and no glow weigh the same, and take a plain mean.
#[inline]
fn blend_four(four @ [first, ..]: [u32; 4]) -> u32 {
    let is_alike = four.each(alpha_of) == [alpha_of(first); 4];
    if !is_alike || !(1..=FULL_COVERAGE).contains(&alpha_of(first)) {
        return blend(four.into_iter());
    }
    let [a, b, c, d] = four.each(unpack_bytes);
    pack_bytes([0, 1, 2, 3].each(|byte| (a[byte] + b[byte] + c[byte] + d[byte] + 2) / 4))
}

impl MipLevel {
    fn block(
        &self,
        columns: std::ops::Range<u32>,
        rows: std::ops::Range<u32>,
    ) -> impl Iterator<Item = u32> {
        let width = self.size[0];
        rows.flat_map(move |y| {
            columns
                .clone()
                .map(move |x| self.texels[(y * width + x) as usize])
        })
    }

    fn halved(&self) -> MipLevel {
        let size = self.size.map(|side| (side / 2).max(1));
        if self.size == size.map(|side| 2 * side) {
            let texels = self.blended_fours();
            return MipLevel { size, texels };
        }
        let source = |axis: usize, at: u32| {
            at * self.size[axis] / size[axis]..(at + 1) * self.size[axis] / size[axis]
        };
        let texels = (0..size[1])
            .flat_map(|y| (0..size[0]).map(move |x| blend(self.block(source(0, x), source(1, y)))));
        MipLevel {
            size,
            texels: texels.collect(),
        }
    }

    /// The texels of half the size, if both sides are even. That is the usual case, and needs no division.
    fn blended_fours(&self) -> Vec<u32> {
        let (width, mut texels) = (
            self.size[0] as usize,
            Vec::with_capacity(self.texels.len() / 4),
        );
        for rows in self.texels.chunks(2 * width) {
            let (upper, lower) = rows.split_at(width);
            for (&[a, b], &[c, d]) in upper.as_chunks().0.iter().zip(lower.as_chunks().0) {
                texels.push(blend_four([a, b, c, d]));
            }
        }
        texels
    }

    /// Moves the cut-out threshold so that `wanted` texels are drawn. Plain averaging makes thin
    /// shapes such as bars melt away with distance.
    fn preserve_coverage(&mut self, wanted: usize) {
        let mut order: Vec<u32> = (0..self.texels.len() as u32)
            .filter(|&at| coverage_of(self.texels[at as usize]) > 0)
            .collect();
        // Ties are broken column by column in a scattered order, which keeps upright bars whole.
        let width = self.size[0];
        order.sort_by_cached_key(|&at| {
            (
                !coverage_of(self.texels[at as usize]),
                (at % width).reverse_bits(),
            )
        });
        for (rank, at) in order.into_iter().enumerate() {
            let texel = &mut self.texels[at as usize];
            let alpha = if rank < wanted {
                alpha_of(*texel).max(ALPHA_CUTOFF + CUTOFF_MARGIN)
            } else {
                alpha_of(*texel).min(ALPHA_CUTOFF - CUTOFF_MARGIN)
            };
            *texel = with_alpha(*texel, alpha);
        }
    }

    /// Gives clear texels the colour of their neighbours, for smooth filtering to mix in.
    fn bleed(&mut self) {
        if self.texels.iter().all(|&texel| coverage_of(texel) > 0) {
            return;
        }
        let [width, height] = self.size;
        let mut near_cover = vec![false; self.texels.len()];
        let around = |at: u32, side: u32| at.saturating_sub(1)..(at + 2).min(side);
        for at in (0..width * height).filter(|&at| coverage_of(self.texels[at as usize]) > 0) {
            let columns = around(at % width, width);
            for y in around(at / width, height) {
                near_cover
                    [(y * width + columns.start) as usize..(y * width + columns.end) as usize]
                    .fill(true);
            }
        }
        for at in 0..width * height {
            if near_cover[at as usize] && coverage_of(self.texels[at as usize]) == 0 {
                let neighbours = self.block(around(at % width, width), around(at / width, height));
                self.texels[at as usize] = with_alpha(blend(neighbours), 0);
            }
        }
    }

    /// The packed spans of columns and rows that hold any coverage.
    pub fn covered(&self) -> [u32; 2] {
        let (mut first, mut end) = (self.size, [0; 2]);
        for (y, row) in self.texels.chunks(self.size[0] as usize).enumerate() {
            let shows = |&texel: &u32| coverage_of(texel) > 0;
            if let (Some(left), Some(right)) =
                (row.iter().position(shows), row.iter().rposition(shows))
            {
                first = [first[0].min(left as u32), first[1].min(y as u32)];
                end = [end[0].max(right as u32 + 1), y as u32 + 1];
            }
        }
        [0, 1].map(|axis| pack(first[axis].min(end[axis]), end[axis]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ORANGE: u32 = FULL_COVERAGE << 24 | 0x0080FF;

    fn bars() -> Vec<MipLevel> {
        chain(
            [64, 64],
            (0..64 * 64)
                .map(|at| if at % 8 < 2 { ORANGE } else { 0 })
                .collect(),
        )
    }

    #[test]
    fn thin_bars_keep_their_coverage() {
        for level in &bars()[..6] {
            let drawn = level
                .texels
                .iter()
                .filter(|&&texel| passes_alpha_test(texel))
                .count();
            assert_eq!(drawn * 4, level.texels.len(), "at {:?}", level.size);
        }
    }

    #[test]
    fn clear_texels_darken_no_edge() {
        for level in bars() {
            for pair in level
                .texels
                .chunks(level.size[0] as usize)
                .flat_map(|row| row.windows(2))
            {
                if pair.iter().any(|texel| texel >> 24 > 0) {
                    assert!(
                        pair.iter().all(|texel| texel & 0xFF_FFFF == 0x0080FF),
                        "at {:?}",
                        level.size
                    );
                }
            }
        }
    }

    #[test]
    fn the_quick_blend_of_four_is_the_plain_one() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let alpha = random.u32(..256);
            let four = [(); 4]
                .map(|()| with_alpha(random.u32(..), alpha ^ u32::from(random.u8(..9) == 0)));
            assert_eq!(blend_four(four), blend(four.into_iter()), "{four:x?}");
        }
    }

    #[test]
    fn odd_sizes_shrink_to_one_texel() {
        let sizes: Vec<_> = chain([7, 3], vec![ORANGE; 21])
            .iter()
            .map(|level| level.size)
            .collect();
        assert_eq!(sizes, [[7, 3], [3, 1], [1, 1]]);
    }
}
