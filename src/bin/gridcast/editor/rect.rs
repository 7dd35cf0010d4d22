//! Rectangles of cells.

use std::collections::BTreeSet;

use gridcast::Side;
use serde::{Deserialize, Serialize};

use crate::tile::Tile;

/// Whatever is asked for is brought within so many cells of the map's corner, so no sum overflows.
const FARTHEST: i32 = 1 << 12;

/// Both corners are in it, so it has at least one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[i32; 4]", into = "[i32; 4]")]
pub struct Rect {
    pub first: Tile,
    pub last: Tile,
}

pub fn within_reach(tile: Tile) -> Tile {
    tile.map(|at| at.clamp(-FARTHEST, FARTHEST))
}

pub fn sum([x, y]: Tile, [dx, dy]: [i32; 2]) -> Tile {
    [x + dx, y + dy]
}

impl From<[i32; 4]> for Rect {
    fn from([left, top, right, bottom]: [i32; 4]) -> Self {
        Self::between([left, top], [right, bottom])
    }
}

impl From<Rect> for [i32; 4] {
    fn from(Rect { first, last }: Rect) -> Self {
        [first[0], first[1], last[0], last[1]]
    }
}

impl Rect {
    pub fn between(one: Tile, other: Tile) -> Self {
        let (one, other) = (within_reach(one), within_reach(other));
        Self {
            first: [0, 1].map(|axis| one[axis].min(other[axis])),
            last: [0, 1].map(|axis| one[axis].max(other[axis])),
        }
    }

    pub fn of(tile: Tile) -> Self {
        Self::between(tile, tile)
    }

    /// A whole map.
    pub fn of_size(size: [i32; 2]) -> Self {
        Self::between([0, 0], size.map(|side| (side - 1).max(0)))
    }

    pub fn around(tiles: impl IntoIterator<Item = Tile>) -> Option<Self> {
        tiles.into_iter().map(Self::of).reduce(Self::union)
    }

    pub fn size(self) -> [i32; 2] {
        [0, 1].map(|axis| self.last[axis] - self.first[axis] + 1)
    }

    pub fn area(self) -> usize {
        self.size().iter().product::<i32>() as usize
    }

    pub fn contains(self, tile: Tile) -> bool {
        (0..2).all(|axis| self.first[axis] <= tile[axis] && tile[axis] <= self.last[axis])
    }

    pub fn is_on_outline(self, tile: Tile) -> bool {
        (0..2).any(|axis| tile[axis] == self.first[axis] || tile[axis] == self.last[axis])
    }

    /// Where a cell comes among its cells.
    pub fn index(self, [x, y]: Tile) -> usize {
        ((y - self.first[1]) * self.size()[0] + x - self.first[0]) as usize
    }

    /// By rows.
    pub fn tiles(self) -> impl Iterator<Item = Tile> + Clone {
        let Self { first, last } = self;
        (first[1]..=last[1]).flat_map(move |y| (first[0]..=last[0]).map(move |x| [x, y]))
    }

    /// Its rows, from the top.
    pub fn rows(self) -> impl Iterator<Item = Self> {
        let Self { first, last } = self;
        (first[1]..=last[1]).map(move |y| Self::between([first[0], y], [last[0], y]))
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            first: [0, 1].map(|axis| self.first[axis].min(other.first[axis])),
            last: [0, 1].map(|axis| self.last[axis].max(other.last[axis])),
        }
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let first = [
            self.first[0].max(other.first[0]),
            self.first[1].max(other.first[1]),
        ];
        let last = [
            self.last[0].min(other.last[0]),
            self.last[1].min(other.last[1]),
        ];
        (first[0] <= last[0] && first[1] <= last[1]).then_some(Self { first, last })
    }

    pub fn grown(self, cells: i32) -> Self {
        Self::between(sum(self.first, [-cells; 2]), sum(self.last, [cells; 2]))
    }

    pub fn moved(self, by: [i32; 2]) -> Self {
        let by = within_reach(by);
        Self::between(sum(self.first, by), sum(self.last, by))
    }

    /// Its outermost line of cells on one side.
    pub fn edge(self, side: Side) -> Self {
        let Self { first, last } = self;
        match side {
            Side::North => Self::between(first, [last[0], first[1]]),
            Side::East => Self::between([last[0], first[1]], last),
            Side::South => Self::between([first[0], last[1]], last),
            Side::West => Self::between(first, [first[0], last[1]]),
        }
    }
}

/// A few rectangles that together are just these cells.
pub fn cover(tiles: impl IntoIterator<Item = Tile>) -> Vec<Rect> {
    let mut left = BTreeSet::from_iter(tiles.into_iter().map(|[x, y]| [y, x]));
    let mut rects = Vec::new();
    while let Some(&[top, west]) = left.first() {
        let width = (west..).take_while(|&x| left.contains(&[top, x])).count() as i32;
        let is_whole = |&y: &i32| (west..west + width).all(|x| left.contains(&[y, x]));
        let height = (top..).take_while(is_whole).count() as i32;
        let rect = Rect::between([west, top], [west + width - 1, top + height - 1]);
        for [x, y] in rect.tiles() {
            left.remove(&[y, x]);
        }
        rects.push(rect);
    }
    rects
}
