//! The rows of a column that are still open. Twin of `shaders/windows.wgsl`.
//!
//! A ray meets things from near to far, so each shows only in the rows that nothing has covered
//! yet. A run of such rows is a *window*. A column begins as one window, and a bridge splits it.
//!
//! ```text
//!   before      a bridge     after
//!     |                        |     a window
//!     |            #           #     a span
//!     |                        |     a window
//!     #                        #     the floor so far
//! ```
//!
//! Memory and time are capped. Where a span would break a cap, it takes the whole of its window.
//! So detail smears, and every row still gets exactly one span.

use crate::records::{HALF_MASK, Span, pack, unpack};

pub const MAX_WINDOWS: u32 = 16;
pub const MAX_SPANS: u32 = 128;
/// The times that a column's windows are searched. The last of them closes the column.
pub const MAX_COVERS: u32 = 2048;

pub struct Windows {
    /// Each one's rows, packed, in no order.
    rows: [u32; MAX_WINDOWS as usize],
    count: u32,
    /// The first open row, and the row after the last.
    pub hull: [u32; 2],
    spans: u32,
    covers: u32,
}

impl Windows {
    #[inline]
    pub fn wide_open(height: u32) -> Self {
        Self {
            rows: [pack(0, height); MAX_WINDOWS as usize],
            count: 1,
            hull: [0, height],
            spans: 0,
            covers: 0,
        }
    }

    #[inline]
    pub fn are_shut(&self) -> bool {
        self.count == 0
    }

    /// Those of some rows that lie within the hull, packed, if there are any.
    #[inline]
    pub fn within_hull(&self, rows: u32) -> Option<u32> {
        let [first, end] = unpack(rows);
        let [first, end] = [first.max(self.hull[0]), end.min(self.hull[1])];
        (first < end).then(|| pack(first, end))
    }

    #[inline]
    fn widen_hull(&mut self, [first, end]: [u32; 2]) {
        self.hull = [self.hull[0].min(first), self.hull[1].max(end)];
    }

    #[inline]
    fn add_window(&mut self, [first, end]: [u32; 2]) {
        if first < end {
            self.rows[self.count as usize] = pack(first, end);
            self.count += 1;
            self.widen_hull([first, end]);
        }
    }

    /// Takes some rows out of a window that holds them, and says which it really took.
    #[inline]
    fn take_rows(&mut self, index: u32, [first, end]: [u32; 2]) -> u32 {
        let window = self.rows[index as usize];
        let [top, bottom] = unpack(window);
        self.count -= 1;
        self.rows[index as usize] = self.rows[self.count as usize];
        self.spans += 1;
        // Each window that is left will need a span of its own.
        let windows = self.count + u32::from(top < first) + u32::from(end < bottom);
        if windows > MAX_WINDOWS || self.spans + windows > MAX_SPANS {
            return window;
        }
        self.add_window([top, first]);
        self.add_window([end, bottom]);
        pack(first, end)
    }

    /// Hands `found` each part of a span that lies in a window, and shuts those rows.
    #[inline]
    pub fn cover(&mut self, span: Span, found: &mut impl FnMut(Span)) {
        let Some(rows) = self.within_hull(span.rows) else {
            return;
        };
        self.covers += 1;
        let [first, end] = if self.covers < MAX_COVERS {
            unpack(rows)
        } else {
            [0, HALF_MASK]
        };
        self.hull = [HALF_MASK, 0];
        // Last to first, as a window that moves or is added has then been seen already.
        for index in (0..self.count).rev() {
            let [top, bottom] = unpack(self.rows[index as usize]);
            let shared = [first.max(top), end.min(bottom)];
            if shared[0] < shared[1] {
                let rows = self.take_rows(index, shared);
                found(Span { rows, ..span });
            } else {
                self.widen_hull([top, bottom]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::records::span;

    const HEIGHT: u32 = 600;

    /// Which of the pieces each row shows, and the number of spans.
    fn covered_by(pieces: &[[u32; 2]]) -> (Vec<Option<u32>>, u32) {
        let mut windows = Windows::wide_open(HEIGHT);
        let (mut shown, mut spans) = (vec![None; HEIGHT as usize], 0);
        for (surface, &[first, end]) in (0..).zip(pieces) {
            let piece = Span {
                rows: pack(first, end),
                surface,
                ..Span::default()
            };
            windows.cover(piece, &mut |found| {
                assert!(!span(found.rows).is_empty());
                spans += 1;
                for y in span(found.rows) {
                    assert_eq!(shown[y as usize].replace(found.surface), None);
                }
            });
        }
        assert!(windows.are_shut());
        (shown, spans)
    }

    #[test]
    fn each_row_shows_the_first_piece_over_it_until_a_cap_and_never_none() {
        let (mut random, mut most_spans) = (fastrand::Rng::with_seed(1), 0);
        for round in 0..400 {
            let (count, longest) = [(14, 200), (3000, 3), (400, 30)][round % 3];
            let mut pieces = Vec::from_iter((0..count).map(|_| {
                let first = random.u32(..HEIGHT);
                [first, first + random.u32(..longest)]
            }));
            pieces.push([0, HEIGHT]);
            let (shown, spans) = covered_by(&pieces);
            assert!(shown.iter().all(Option::is_some));
            most_spans = most_spans.max(spans);
            for (y, &shown) in (0..).zip(&shown).filter(|_| count < MAX_WINDOWS) {
                let over = |&[first, end]: &[u32; 2]| (first..end).contains(&y);
                assert_eq!(shown, pieces.iter().position(over).map(|at| at as u32));
            }
        }
        assert!(most_spans <= MAX_SPANS);

        let stairs = Vec::from_iter((0..HEIGHT).map(|y| [y, y + 1]));
        let (shown, spans) = covered_by(&stairs);
        assert_eq!((shown[126], shown[599]), (Some(126), Some(127)));
        assert_eq!(spans, MAX_SPANS);

        let hidden_again_and_again = [[200, 300]; MAX_COVERS as usize];
        assert_eq!(covered_by(&hidden_again_and_again).1, 3);
    }
}
