//! Sorts the overlay's items into square bins, so that a pixel looks only at those near it.

use crate::limits;
use crate::records::{OverlayItem, unpack};

/// Bins are from 2^5 pixels on a side up to one bin for the largest frame.
const LEAST_SHIFT: u32 = 5;
const MOST_SHIFT: u32 = limits::FRAME_SIDE.ilog2();
/// Bins grow until their lists are no longer than this in all.
const MOST_ENTRIES: usize = 1 << 20;
/// Each tile is a copy and a draw of its own. With more, one draw of the whole frame is the quicker.
const MOST_TILES: usize = 64;

/// A rectangle of whole bins, cut off at the frame's edge: x, y, width and height in pixels.
pub type Tile = [u32; 4];

#[derive(Default)]
pub struct Bins {
    pub shift: u32,
    pub across: u32,
    /// Where each bin's list starts, where the last ends, and then the lists.
    pub entries: Vec<u32>,
    /// They hold the bins that have any item, if a few do that cover at most half of the frame.
    pub tiles: Option<Vec<Tile>>,
}

impl Bins {
    pub fn fill(&mut self, overlay_items: &[OverlayItem], size: [u32; 2]) {
        let touched = |pixels: u32, shift: u32| {
            let [first, end] = unpack(pixels);
            first >> shift..((end - 1) >> shift) + 1
        };
        let total = |shift: u32| -> usize {
            overlay_items
                .iter()
                .map(|item| touched(item.columns, shift).len() * touched(item.rows, shift).len())
                .fold(0, usize::saturating_add)
        };
        let shift = (LEAST_SHIFT..MOST_SHIFT)
            .find(|&shift| total(shift) <= MOST_ENTRIES)
            .unwrap_or(MOST_SHIFT);
        let [across, down] = size.map(|side| side.div_ceil(1 << shift));
        let bins_of = |item: &OverlayItem| {
            let columns = touched(item.columns, shift);
            touched(item.rows, shift)
                .flat_map(move |y| columns.clone().map(move |x| (y * across + x) as usize))
        };

        let starts = (across * down) as usize + 1;
        (self.shift, self.across) = (shift, across);
        self.entries.clear();
        self.entries.resize(starts + total(shift), 0);
        overlay_items
            .iter()
            .flat_map(bins_of)
            .for_each(|bin| self.entries[bin] += 1);
        let mut end = starts as u32;
        for entry in &mut self.entries[..starts] {
            end += *entry;
            *entry = end;
        }
        // Filling each list from its end leaves the bin's entry at its start.
        for (index, item) in overlay_items.iter().enumerate().rev() {
            for bin in bins_of(item) {
                self.entries[bin] -= 1;
                let at = self.entries[bin] as usize;
                self.entries[at] = index as u32;
            }
        }
        self.tiles = self.find_tiles(size);
    }

    /// Joins each row's bins into runs, and each run to a like one above it.
    fn find_tiles(&self, [width, height]: [u32; 2]) -> Option<Vec<Tile>> {
        let (side, mut tiles) = (1 << self.shift, Vec::<Tile>::new());
        for (row, top) in (0..height).step_by(side as usize).enumerate() {
            let starts = &self.entries[row * self.across as usize..][..=self.across as usize];
            let has_items = Vec::from_iter(starts.windows(2).map(|list| list[0] < list[1]));
            let (tall, mut left) = (side.min(height - top), 0);
            for run in has_items.chunk_by(bool::eq) {
                let wide = (run.len() as u32 * side).min(width - left);
                if run[0] {
                    let is_above =
                        |&&mut [x, y, w, h]: &&mut Tile| [x, y + h, w] == [left, top, wide];
                    match tiles.iter_mut().find(is_above) {
                        Some([.., its_height]) => *its_height += tall,
                        None => tiles.push([left, top, wide, tall]),
                    }
                }
                left += wide;
            }
            if tiles.len() > MOST_TILES {
                return None;
            }
        }
        let area: u32 = tiles.iter().map(|[.., wide, tall]| wide * tall).sum();
        (2 * area <= width * height).then_some(tiles)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::records::pack;

    fn tiles_of(areas: &[[u32; 4]]) -> Option<Vec<Tile>> {
        let item = |&[x, y, width, height]: &[u32; 4]| OverlayItem {
            columns: pack(x, x + width),
            rows: pack(y, y + height),
            ..OverlayItem::default()
        };
        let mut bins = Bins::default();
        bins.fill(&Vec::from_iter(areas.iter().map(item)), [330, 200]);
        bins.tiles
    }

    #[test]
    fn tiles_hold_a_sparse_overlay_and_end_with_the_frame() {
        assert_eq!(
            tiles_of(&[[5, 5, 40, 70], [300, 170, 30, 30], [60, 70, 10, 10]]),
            Some(vec![[0, 0, 64, 64], [0, 64, 96, 32], [288, 160, 42, 40]])
        );
        assert_eq!(tiles_of(&[[0, 0, 200, 200]]), None);
    }
}
