//! Lists a frame's bands in one piece of memory, so that a strip finds its own with no cache miss.

use std::ops::Range;

/// While one band is drawn, the cache is asked for the one that is this many further on.
pub const BANDS_AHEAD: usize = 2;

/// Where to find a band, and the rows that any of its spans covers.
#[derive(Clone, Copy)]
pub struct Listing {
    pub block: u16,
    /// Its place among the block's bands of its sort.
    pub band: u16,
    pub is_layer: bool,
    rows: [u16; 2],
}

impl Listing {
    #[inline]
    pub fn rows(&self) -> Range<u32> {
        self.rows[0].into()..self.rows[1].into()
    }
}

/// Bands in the order in which they are drawn.
#[derive(Default)]
pub struct Roster(Vec<Listing>);

impl Roster {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// No band is empty, and a frame's sides and the caps on spans keep each number under 2^16.
    #[inline]
    pub fn add(&mut self, block: usize, band: usize, is_layer: bool, rows: &Range<u32>) {
        self.0.push(Listing {
            block: block as u16,
            band: band as u16,
            is_layer,
            rows: [rows.start as u16, rows.end as u16],
        });
    }

    /// Those that cross some rows, in `room`.
    pub fn crossing<'a>(&self, rows: &Range<u32>, room: &'a mut Vec<Listing>) -> &'a [Listing] {
        let mut count = 0;
        for listing in &self.0 {
            if count == room.len() {
                room.push(*listing);
            }
            // Each is written, and only some are kept, as a branch here could not be predicted.
            let own = listing.rows();
            room[count] = *listing;
            count += usize::from((own.start < rows.end) & (rows.start < own.end));
        }
        &room[..count]
    }
}
