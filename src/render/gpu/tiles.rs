//! Cuts a frame into *tiles*: rectangles of bins that the overlay pass treats alike.
//!
//! Most of a frame has no item over it, and most of the rest has one. Neither needs a loop, unless the
//! one is a line.

use super::bins::Bins;

/// Each tile is a copy or a draw of its own, so past these numbers one for the whole frame is quicker.
const MOST_COPIES: usize = 48;
const MOST_DRAWS: usize = 384;

/// x, y, width and height in pixels.
pub type Area = [u32; 4];

/// What lies over a tile.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cover {
    Nothing,
    /// By its number.
    OneItem(u32),
    AnyItems,
}

#[derive(Default)]
pub struct Tiles {
    /// They hold every pixel once. Those with one cover are together.
    pub draws: Vec<(Cover, Area)>,
    /// They hold all of the draws that have any cover.
    pub copies: Vec<Area>,
}

impl Tiles {
    pub fn of(bins: &Bins, size: [u32; 2]) -> Self {
        let whole = [0, 0, size[0], size[1]];
        let cover = |list: &[u32]| match *list {
            [] => Cover::Nothing,
            [item] => Cover::OneItem(item),
            _ => Cover::AnyItems,
        };
        let Some(mut draws) = join(bins, size, MOST_DRAWS, cover) else {
            return Self {
                draws: vec![(Cover::AnyItems, whole)],
                copies: vec![whole],
            };
        };
        draws.sort_unstable();
        let any_cover = |list: &[u32]| !list.is_empty();
        let mut copies = Vec::from_iter(
            (join(bins, size, MOST_DRAWS, any_cover)
                .into_iter()
                .flatten())
            .filter_map(|(is_covered, area)| is_covered.then_some(area)),
        );
        let is_any_covered = draws.iter().any(|&(cover, _)| cover != Cover::Nothing);
        if is_any_covered && !(1..=MOST_COPIES).contains(&copies.len()) {
            copies = vec![whole];
        }
        Self { draws, copies }
    }
}

/// Joins each row's bins of one kind into runs, and each run to a like one above it. Gives `None` if
/// that makes more than `most` tiles.
fn join<Kind: Copy + PartialEq>(
    bins: &Bins,
    [width, height]: [u32; 2],
    most: usize,
    kind_of: impl Fn(&[u32]) -> Kind,
) -> Option<Vec<(Kind, Area)>> {
    let (side, mut tiles, mut kinds) = (1 << bins.shift, Vec::<(Kind, Area)>::new(), Vec::new());
    for (row, top) in (0..).zip((0..height).step_by(side as usize)) {
        kinds.clear();
        kinds.extend((0..bins.across).map(|column| kind_of(bins.list([column, row]))));
        let (tall, mut left) = (side.min(height - top), 0);
        for run in kinds.chunk_by(Kind::eq) {
            let wide = (run.len() as u32 * side).min(width - left);
            let is_above = |&(kind, [x, y, across, down]): &(Kind, Area)| {
                kind == run[0] && [x, y + down, across] == [left, top, wide]
            };
            match tiles.iter().rposition(is_above) {
                Some(above) => tiles[above].1[3] += tall,
                None => tiles.push((run[0], [left, top, wide, tall])),
            }
            left += wide;
        }
        if tiles.len() > most {
            return None;
        }
    }
    Some(tiles)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::records::{OverlayItem, pack};

    fn tiles_of(areas: &[Area], size: [u32; 2]) -> Tiles {
        let item = |&[x, y, width, height]: &Area| OverlayItem {
            columns: pack(x, x + width),
            rows: pack(y, y + height),
            ..OverlayItem::default()
        };
        let mut bins = Bins::default();
        bins.fill(&Vec::from_iter(areas.iter().map(item)), size);
        Tiles::of(&bins, size)
    }

    fn holds([left, top, width, height]: Area, [x, y]: [u32; 2]) -> bool {
        (left..left + width).contains(&x) && (top..top + height).contains(&y)
    }

    #[test]
    fn a_sparse_overlay_takes_few_tiles_that_end_with_the_frame() {
        let tiles = tiles_of(&[[5, 5, 20, 20], [20, 20, 5, 5], [50, 35, 10, 5]], [60, 40]);
        assert_eq!(tiles.copies, [[0, 0, 32, 32], [48, 32, 12, 8]]);
        assert_eq!(
            tiles.draws[2..],
            [
                (Cover::OneItem(0), [0, 0, 32, 16]),
                (Cover::OneItem(0), [0, 16, 16, 16]),
                (Cover::OneItem(2), [48, 32, 12, 8]),
                (Cover::AnyItems, [16, 16, 16, 16]),
            ]
        );
    }

    #[test]
    fn each_pixel_is_in_one_draw_which_knows_its_items_and_is_copied() {
        let (mut random, size) = (fastrand::Rng::with_seed(1), [650, 410]);
        for count in [0, 1, 5, 40, 150, 1000] {
            let areas = Vec::from_iter((0..count).map(|_| {
                [
                    random.u32(..630),
                    random.u32(..390),
                    random.u32(1..=20),
                    random.u32(1..=20),
                ]
            }));
            let Tiles { draws, copies } = tiles_of(&areas, size);
            assert!(draws.len() <= MOST_DRAWS && copies.len() <= MOST_COPIES);
            for pixel in (0..500).map(|_| size.map(|side| random.u32(..side))) {
                let found = Vec::from_iter(draws.iter().filter(|&&(_, area)| holds(area, pixel)));
                let [&(cover, _)] = found[..] else {
                    panic!("{pixel:?} is in {found:?}");
                };
                for (item, _) in (0..).zip(&areas).filter(|&(_, &area)| holds(area, pixel)) {
                    assert!([Cover::OneItem(item), Cover::AnyItems].contains(&cover));
                }
                assert!(cover == Cover::Nothing || copies.iter().any(|&area| holds(area, pixel)));
            }
        }
    }
}
