//! Sorts the overlay's items into square bins, so that a pixel looks only at those near it.

use crate::limits;
use crate::records::{OverlayItem, unpack};

/// A frame has from this many rows of bins to twice as many, unless they would be too small.
const LEAST_ROWS: u32 = 64;
/// Bins are from this many pixels on a side up to one bin for the largest frame.
const LEAST_SIDE: u32 = 16;
const MOST_SHIFT: u32 = limits::FRAME_SIDE.ilog2();
/// Bins grow until their lists are no longer than this in all.
const MOST_ENTRIES: usize = 1 << 20;

#[derive(Default)]
pub struct Bins {
    pub shift: u32,
    pub across: u32,
    /// Where each bin's list starts, where the last ends, and then the lists.
    pub entries: Vec<u32>,
}

impl Bins {
    /// The items that touch a bin, in their order.
    pub fn list(&self, [x, y]: [u32; 2]) -> &[u32] {
        let bin = (y * self.across + x) as usize;
        &self.entries[self.entries[bin] as usize..self.entries[bin + 1] as usize]
    }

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
        let least_shift = (size[1] / LEAST_ROWS).max(LEAST_SIDE).ilog2();
        let shift = (least_shift..MOST_SHIFT)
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
    }
}
