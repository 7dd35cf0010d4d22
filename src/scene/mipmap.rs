//! Shrinks a texture by halves, keeping its cover and its edge colours.

use crate::records::{COVERED, SOLID, pack};

/// One size of one picture.
pub struct Picture {
    pub size: [u32; 2],
    pub texels: Vec<u32>,
}

/// The picture itself, then each half size down to 1 x 1.
pub fn chain(size: [u32; 2], texels: Vec<u32>) -> Vec<Picture> {
    let mut chain = vec![Picture { size, texels }];
    while let Some(last) = chain.last().filter(|last| last.size != [1, 1]) {
        chain.push(last.halved());
    }
    if chain[0].texels.iter().any(|&texel| cover(texel) < SOLID) {
        let covered = chain[0]
            .texels
            .iter()
            .filter(|&&texel| cover(texel) >= COVERED)
            .count();
        let whole = chain[0].texels.len();
        for smaller in &mut chain[1..] {
            smaller.cover_exactly((covered * smaller.texels.len() + whole / 2) / whole);
        }
        chain.iter_mut().for_each(Picture::bleed);
    }
    chain
}

fn cover(texel: u32) -> u32 {
    (texel >> 24).min(SOLID)
}

/// Averages texels, weighting colour and glow by cover so that clear texels darken nothing.
fn blend(texels: impl Iterator<Item = u32>) -> u32 {
    let (mut sums, mut weight, mut count) = ([0; 4], 0, 0);
    for texel in texels {
        let [red, green, blue, top] = texel.to_le_bytes().map(u32::from);
        for (sum, value) in sums
            .iter_mut()
            .zip([red, green, blue, top.saturating_sub(SOLID)])
        {
            *sum += value * cover(texel);
        }
        weight += cover(texel);
        count += 1;
    }
    let [red, green, blue, glow] = sums.map(|sum| (sum + weight / 2) / weight.max(1));
    let cover = (weight + count / 2) / count;
    let top = if glow > 0 && cover >= COVERED {
        SOLID + glow
    } else {
        cover
    };
    red | green << 8 | blue << 16 | top << 24
}

impl Picture {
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

    fn halved(&self) -> Picture {
        let size = self.size.map(|side| (side / 2).max(1));
        let source = |axis: usize, at: u32| {
            at * self.size[axis] / size[axis]..(at + 1) * self.size[axis] / size[axis]
        };
        let texels = (0..size[1])
            .flat_map(|y| (0..size[0]).map(move |x| blend(self.block(source(0, x), source(1, y)))));
        Picture {
            size,
            texels: texels.collect(),
        }
    }

    /// Moves the cut-out threshold so that `wanted` texels are drawn. Plain averaging makes thin
    /// shapes such as bars melt away with distance.
    fn cover_exactly(&mut self, wanted: usize) {
        let mut order: Vec<u32> = (0..self.texels.len() as u32)
            .filter(|&at| cover(self.texels[at as usize]) > 0)
            .collect();
        // Ties are broken column by column in a scattered order, which keeps upright bars whole.
        let width = self.size[0];
        order.sort_by_key(|&at| {
            (
                !cover(self.texels[at as usize]),
                (at % width).reverse_bits(),
            )
        });
        for (rank, at) in order.into_iter().enumerate() {
            let texel = &mut self.texels[at as usize];
            let top = if rank < wanted {
                (*texel >> 24).max(COVERED + 24)
            } else {
                (*texel >> 24).min(COVERED - 24)
            };
            *texel = *texel & 0xFF_FFFF | top << 24;
        }
    }

    /// Gives clear texels the colour of their neighbours, for smooth filtering to mix in.
    fn bleed(&mut self) {
        let [width, height] = self.size;
        let mut near_cover = vec![false; self.texels.len()];
        let around = |at: u32, side: u32| at.saturating_sub(1)..(at + 2).min(side);
        for at in (0..width * height).filter(|&at| cover(self.texels[at as usize]) > 0) {
            let columns = around(at % width, width);
            for y in around(at / width, height) {
                near_cover
                    [(y * width + columns.start) as usize..(y * width + columns.end) as usize]
                    .fill(true);
            }
        }
        for at in 0..width * height {
            if near_cover[at as usize] && cover(self.texels[at as usize]) == 0 {
                self.texels[at as usize] =
                    blend(self.block(around(at % width, width), around(at / width, height)))
                        & 0xFF_FFFF;
            }
        }
    }

    /// The packed spans of columns and rows that hold any cover.
    pub fn covered(&self) -> [u32; 2] {
        let (mut first, mut end) = (self.size, [0; 2]);
        for (y, row) in self.texels.chunks(self.size[0] as usize).enumerate() {
            let shows = |&texel: &u32| cover(texel) > 0;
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

    const ORANGE: u32 = SOLID << 24 | 0x0080FF;

    fn bars() -> Vec<Picture> {
        chain(
            [64, 64],
            (0..64 * 64)
                .map(|at| if at % 8 < 2 { ORANGE } else { 0 })
                .collect(),
        )
    }

    #[test]
    fn thin_bars_keep_their_cover() {
        for picture in &bars()[..6] {
            let drawn = picture
                .texels
                .iter()
                .filter(|&&texel| texel >> 24 >= COVERED)
                .count();
            assert_eq!(drawn * 4, picture.texels.len(), "at {:?}", picture.size);
        }
    }

    #[test]
    fn clear_texels_darken_no_edge() {
        for picture in bars() {
            for pair in picture
                .texels
                .chunks(picture.size[0] as usize)
                .flat_map(|row| row.windows(2))
            {
                if pair.iter().any(|texel| texel >> 24 > 0) {
                    assert!(
                        pair.iter().all(|texel| texel & 0xFF_FFFF == 0x0080FF),
                        "at {:?}",
                        picture.size
                    );
                }
            }
        }
    }

    #[test]
    fn odd_sizes_shrink_to_one_texel() {
        let sizes: Vec<_> = chain([7, 3], vec![ORANGE; 21])
            .iter()
            .map(|picture| picture.size)
            .collect();
        assert_eq!(sizes, [[7, 3], [3, 1], [1, 1]]);
    }
}
