use serde::{Deserialize, Serialize};

use crate::tile::Tile;
use crate::work;

const LARGEST_SIDE: i32 = 1024;

/// One value for each tile of a map. It is stored as runs, since most of a map repeats itself.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "Runs<T>", try_from = "Runs<T>")]
#[serde(bound(
    serialize = "T: Copy + PartialEq + Serialize",
    deserialize = "T: Copy + Deserialize<'de>"
))]
pub struct Plane<T> {
    size: [i32; 2],
    values: Vec<T>,
}

impl<T: Copy> Plane<T> {
    pub fn new(size: [i32; 2], value_at: impl FnMut(Tile) -> T) -> Self {
        let tiles = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| [x, y]));
        Self {
            size,
            values: tiles.map(value_at).collect(),
        }
    }

    pub fn size(&self) -> [i32; 2] {
        self.size
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    #[inline]
    pub fn get(&self, tile: Tile) -> Option<T> {
        work::count(1);
        self.index(tile).map(|index| self.values[index])
    }

    /// Does nothing off the map.
    #[inline]
    pub fn set(&mut self, tile: Tile, value: T) {
        if let Some(index) = self.index(tile) {
            self.values[index] = value;
        }
    }

    #[inline]
    fn index(&self, [x, y]: Tile) -> Option<usize> {
        let [width, height] = self.size;
        ((x as u32) < width as u32 && (y as u32) < height as u32).then(|| (y * width + x) as usize)
    }
}

#[derive(Serialize, Deserialize)]
struct Runs<T> {
    size: [i32; 2],
    runs: Vec<(u32, T)>,
}

impl<T: Copy + PartialEq> From<Plane<T>> for Runs<T> {
    fn from(plane: Plane<T>) -> Self {
        work::count(plane.values.len());
        let runs = plane
            .values
            .chunk_by(PartialEq::eq)
            .map(|run| (run.len() as u32, run[0]));
        Self {
            size: plane.size,
            runs: runs.collect(),
        }
    }
}

impl<T: Copy> TryFrom<Runs<T>> for Plane<T> {
    type Error = &'static str;

    fn try_from(Runs { size, runs }: Runs<T>) -> Result<Self, Self::Error> {
        let count: i64 = runs.iter().map(|run| i64::from(run.0)).sum();
        if size.iter().any(|side| !(1..=LARGEST_SIDE).contains(side))
            || count != i64::from(size[0] * size[1])
        {
            return Err("the tiles do not fill the map");
        }
        let values = runs
            .into_iter()
            .flat_map(|(length, value)| std::iter::repeat_n(value, length as usize));
        Ok(Self {
            size,
            values: values.collect(),
        })
    }
}
