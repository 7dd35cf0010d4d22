//! Chooses a band for each span of a block. Any choice draws the same pixels, but a band whose spans
//! lie side by side wastes the fewest lanes.

use crate::records::{span, unpack};
use crate::render::reference::windows::MAX_SPANS;

/// Spans that are fewer than this many rows apart are worth one band.
const NEAR_ENOUGH: u32 = 8;

/// The last span that a band took.
struct Tail {
    key: [u32; 2],
    lane: usize,
    rows: u32,
}

/// Takes a block's spans a lane at a time.
#[derive(Default)]
pub struct Sorter {
    tails: Vec<Tail>,
    /// Neighbouring rays mostly meet the same things in the same order, so this band is tried first.
    next: usize,
}

impl Sorter {
    pub fn clear(&mut self) {
        self.tails.clear();
    }

    /// The number of a band that has this key and room in this lane. It may be the next new one,
    /// but one key never gets more than [`MAX_SPANS`].
    #[inline]
    pub fn band_for(&mut self, key: [u32; 2], lane: usize, rows: u32) -> usize {
        let has_room = |tail: &Tail| tail.key == key && tail.lane != lane;
        let [first, end] = unpack(rows);
        let is_beside = |tail: &Tail| {
            let other = span(tail.rows);
            first < other.end + NEAR_ENOUGH && other.start < end + NEAR_ENOUGH
        };
        let mismatch = |tail: &Tail| {
            let other = span(tail.rows);
            first.abs_diff(other.start) + end.abs_diff(other.end)
        };
        let guess = if self.next < self.tails.len() {
            self.next
        } else {
            0
        };
        let is_guess_good = (self.tails.get(guess))
            .is_some_and(|tail| has_room(tail) && mismatch(tail) < NEAR_ENOUGH);
        let band = if is_guess_good {
            guess
        } else {
            let is_crowded = self.tails.len() >= MAX_SPANS as usize;
            (self.tails.iter().enumerate())
                .filter(|(_, tail)| has_room(tail) && (is_crowded || is_beside(tail)))
                .min_by_key(|(_, tail)| mismatch(tail))
                .map_or(self.tails.len(), |(band, _)| band)
        };
        let tail = Tail { key, lane, rows };
        match self.tails.get_mut(band) {
            Some(old) => *old = tail,
            None => self.tails.push(tail),
        }
        self.next = band + 1;
        band
    }
}
