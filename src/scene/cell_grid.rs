//! A map's cells, with each distinct one kept once. Most maps have only a few dozen.

use std::collections::HashMap;
use std::ops::Index;

use super::{Cell, TextureId};

/// A distinct cell.
#[derive(Clone)]
struct Kind {
    cell: Cell,
    /// How many places have it.
    places: u32,
}

#[derive(Clone)]
pub struct CellGrid {
    /// For each place by rows, the number of its kind.
    grid: Vec<u32>,
    kinds: Vec<Kind>,
    /// The numbers of the kinds that some place has.
    numbers: HashMap<Cell, u32>,
    unused: Vec<u32>,
    /// For each texture's number, how often those kinds name it.
    texture_uses: Vec<u32>,
}

impl Index<usize> for CellGrid {
    type Output = Cell;

    #[inline]
    fn index(&self, index: usize) -> &Cell {
        &self.kinds[self.grid[index] as usize].cell
    }
}

impl CellGrid {
    pub fn filled(cell: Cell, places: u32) -> Self {
        let mut cells = Self {
            grid: vec![0; places as usize],
            kinds: Vec::new(),
            numbers: HashMap::new(),
            unused: Vec::new(),
            texture_uses: Vec::new(),
        };
        cells.add_kind(cell);
        cells.kinds[0].places = places;
        cells
    }

    /// Gives the cell that was there.
    pub fn replace(&mut self, index: usize, cell: Cell) -> Cell {
        // A map is mostly filled by rows, and a look at the last cell is cheaper than a hash.
        let number = [index, index.saturating_sub(1)]
            .into_iter()
            .find_map(|near| (self[near] == cell).then_some(self.grid[near]))
            .or_else(|| self.numbers.get(&cell).copied())
            .unwrap_or_else(|| self.add_kind(cell));
        self.kinds[number as usize].places += 1;

        let old_number = std::mem::replace(&mut self.grid[index], number);
        let old = &mut self.kinds[old_number as usize];
        old.places -= 1;
        let old_cell = old.cell;
        if old.places == 0 {
            self.drop_kind(old_number);
        }
        old_cell
    }

    /// Whether any cell has a texture of its scene.
    pub fn has(&self, texture: TextureId) -> bool {
        let uses = self.texture_uses.get(texture.number() as usize);
        uses.is_some_and(|&uses| uses > 0)
    }

    /// The places, by rows, of the cells that have a texture.
    pub fn places_with(&self, texture: TextureId) -> Vec<usize> {
        if !self.has(texture) {
            return Vec::new();
        }
        let has_it = |kind: &Kind| kind.cell.textures().any(|own| own == texture);
        let by_kind: Vec<bool> = self.kinds.iter().map(has_it).collect();
        (0..self.grid.len())
            .filter(|&index| by_kind[self.grid[index] as usize])
            .collect()
    }

    fn add_kind(&mut self, cell: Cell) -> u32 {
        let kind = Kind { cell, places: 0 };
        let number = self.unused.pop().unwrap_or(self.kinds.len() as u32);
        match self.kinds.get_mut(number as usize) {
            Some(unused) => *unused = kind,
            None => self.kinds.push(kind),
        }
        self.numbers.insert(cell, number);
        for texture in cell.textures() {
            let at = texture.number() as usize;
            if self.texture_uses.len() <= at {
                self.texture_uses.resize(at + 1, 0);
            }
            self.texture_uses[at] += 1;
        }
        number
    }

    fn drop_kind(&mut self, number: u32) {
        let cell = self.kinds[number as usize].cell;
        self.numbers.remove(&cell);
        self.unused.push(number);
        for texture in cell.textures() {
            self.texture_uses[texture.number() as usize] -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Scene, Texture};

    #[test]
    fn it_holds_what_a_plain_list_would_and_forgets_the_kinds_that_are_gone() {
        let (mut random, mut scene) = (fastrand::Rng::with_seed(1), Scene::new(1, 1).unwrap());
        let textures = [(); 5].map(|()| scene.add_texture(Texture::solid([0; 3])).unwrap());
        let (mut cells, mut plain) = (CellGrid::filled(Cell::open(), 6), [Cell::open(); 6]);
        for _ in 0..2000 {
            let (index, texture) = (random.usize(..6), textures[random.usize(..5)]);
            let cell = Cell::block(texture).with_light([random.u8(..3); 3]);
            let old = std::mem::replace(&mut plain[index], cell);
            assert_eq!(cells.replace(index, cell), old);
            for texture in textures {
                let has_it = |&index: &usize| plain[index].textures().any(|own| own == texture);
                let places = Vec::from_iter((0..6).filter(has_it));
                assert_eq!(cells.has(texture), !places.is_empty());
                assert_eq!(cells.places_with(texture), places);
            }
        }
        assert!(cells.kinds.len() <= plain.len() + 1);
    }
}
