//! Which cells stop movement: what the map said, until something else is built there.

use super::Level;
use crate::Cell;
use crate::error::{Result, refuse};

/// What stands in a cell, whatever its textures, light and heights.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Structure {
    Nothing,
    /// A door, or a fence.
    Panel,
    Block,
}

impl Structure {
    pub(super) fn of(cell: &Cell) -> Self {
        match (cell.is_block(), cell.door()) {
            (true, _) => Self::Block,
            (false, Some(_)) => Self::Panel,
            (false, None) => Self::Nothing,
        }
    }
}

impl Level {
    /// Whether a cell stops movement. Everything off the map does. Doors and things are not counted.
    ///
    /// It follows [`Scene::set_cell`](crate::Scene::set_cell): a block that is built is solid, and a
    /// wall or a fence that is taken away is not. A cell that only gets other textures, light or
    /// heights stays as its map made it, which may be `solid` water or a `passable` wall.
    ///
    /// ```
    /// let mut level = gridcast::Level::from_text("#>.#.#")?;
    /// assert!(level.is_solid(3, 0));
    /// level.scene_mut().set_cell(3, 0, gridcast::Cell::open())?;
    /// assert!(!level.is_solid(3, 0));
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn is_solid(&self, x: i32, y: i32) -> bool {
        self.index(x, y).is_none_or(|index| {
            (self.rebuilt(index, [x, y])).map_or(self.solid[index], Cell::is_block)
        })
    }

    /// Whether a cell stops movement at every height. In a level with heights, a plain wall
    /// [is solid](Self::is_solid) but not barred, as its top can be stood on.
    pub fn is_barred(&self, x: i32, y: i32) -> bool {
        let Some(index) = self.index(x, y) else {
            return true;
        };
        match self.rebuilt(index, [x, y]) {
            Some(cell) => cell.is_block() && !(self.has_heights() && self.scene.is_opaque(cell)),
            None => self.solid[index] && self.heights.high_ground.get(index) != Some(&true),
        }
    }

    /// Bars a cell or lets bodies through it, as the words `solid` and `passable` do in a map. That
    /// holds whenever the cell is what it is now: a block, a door or open. A shut door stops bodies
    /// either way.
    ///
    /// ```
    /// let mut level = gridcast::Level::from_text("#>..#")?;
    /// level.set_solid(2, 0, true)?; // a force field
    /// assert!(level.is_solid(2, 0));
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn set_solid(&mut self, x: i32, y: i32, solid: bool) -> Result<()> {
        let Some(index) = self.index(x, y) else {
            refuse!("cell {x},{y} is outside the map");
        };
        self.solid[index] = solid;
        self.structures[index] = Structure::of(self.scene.nearest_cell([x, y]));
        if let Some(is_high_ground) = self.heights.high_ground.get_mut(index) {
            *is_high_ground = false;
        }
        Ok(())
    }

    /// A cell of the map, if something else stands in it than when it was said to be solid or not.
    fn rebuilt(&self, index: usize, place: [i32; 2]) -> Option<&Cell> {
        let cell = self.scene.nearest_cell(place);
        let structure = Structure::of(cell);
        // Only its moving tells a door from the fence whose place it has taken.
        let was_fence = structure == Structure::Panel && self.fences.contains(&place);
        (structure != self.structures[index] || was_fence && self.scene.is_ajar(place))
            .then_some(cell)
    }
}
