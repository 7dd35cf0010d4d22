//! The map as a player on a tile sees it: by columns and rows instead of by compass.

use super::fixtures::Fixtures;
use super::table::{Facet, Slot};
use crate::fixed::TILE;
use crate::records::{Slab, unpack};
use crate::scene::{Place, moved};
use crate::{Camera, Scene, Side, TextureId};

pub struct Sight<'a> {
    scene: &'a Scene,
    tile: Place,
    facing: Side,
    /// The player's column.
    middle: usize,
}

/// What is left showing of a door.
pub struct Leaf {
    pub texture: TextureId,
    /// Its ends on the view's grid.
    pub ends: [[f64; 2]; 2],
    /// How far across the texture each end is, from 0 to 1.
    pub shares: [f64; 2],
}

impl<'a> Sight<'a> {
    pub fn new(scene: &'a Scene, player: Camera, columns: usize) -> Self {
        let quarter_turns = (player.degrees().rem_euclid(360.0) / 90.0).round() as usize;
        let facing = [Side::East, Side::North, Side::West, Side::South][quarter_turns % 4];
        // Far enough off any map to see none of it, and near enough not to overflow.
        let tile = player
            .position()
            .map(|at| (at.floor() as i32).clamp(-1 << 16, 1 << 16));
        Self {
            scene,
            tile,
            facing,
            middle: columns / 2,
        }
    }

    fn side(&self, facet: Facet) -> Side {
        Side::ALL[(self.facing as usize + [0, 3, 1][facet as usize]) % 4]
    }

    fn place(&self, column: usize, row: usize) -> Place {
        moved(
            moved(self.tile, self.facing, row as i32),
            self.side(Facet::Right),
            column as i32 - self.middle as i32,
        )
    }

    pub fn is_on_map(&self, column: usize, row: usize) -> bool {
        let [x, y] = self.place(column, row);
        self.scene.cell(x, y).is_some()
    }

    /// A point of the map on the view's grid: in tiles across and deep from its near left corner.
    pub fn on_grid(&self, point: [f64; 2]) -> [f64; 2] {
        let [x, y] = [0, 1].map(|axis| point[axis] - f64::from(self.tile[axis]) - 0.5);
        let along = |[dx, dy]: [i32; 2]| x * f64::from(dx) + y * f64::from(dy) + 0.5;
        [
            along(self.side(Facet::Right).step()) + self.middle as f64,
            along(self.facing.step()),
        ]
    }

    /// The way from a point to the eye, as if the point were straight ahead: a painted view has no
    /// three-quarter poses.
    pub fn backward(&self) -> [f64; 2] {
        self.facing.opposite().step().map(f64::from)
    }

    /// Whether a tile of the map has this face. A sliding block counts in the tile that holds most of it.
    pub fn has_wall(&self, slot: Slot) -> bool {
        let (place, side) = (self.place(slot.column, slot.row), self.side(slot.facet));
        let faces = self.scene.ray_map.cells[self.scene.ray_map.index(place)].faces;
        let fills_tile =
            |slab: &Slab| (0..2).all(|axis| 2 * (slab.high[axis] - slab.low[axis]) >= TILE as i32);
        unpack(faces[side as usize / 2])[side as usize % 2] != 0
            || self.slab(moved(place, side, 1)).is_some_and(fills_tile)
    }

    /// The picture on the block behind a face, if it is one of the fixtures.
    pub fn wall_fixture(&self, slot: Slot, fixtures: Fixtures<'_>) -> Option<TextureId> {
        let side = self.side(slot.facet);
        let block = moved(self.place(slot.column, slot.row), side, 1);
        let picture = self.scene.cell(block[0], block[1])?.face(side.opposite());
        picture.filter(|_| (fixtures.is_on_wall)(block, side.opposite()))
    }

    /// The picture on a tile's floor, if it is one of the fixtures.
    pub fn floor_fixture(
        &self,
        [column, row]: [usize; 2],
        fixtures: Fixtures<'_>,
    ) -> Option<TextureId> {
        let place = self.place(column, row);
        let cell = self.scene.cell(place[0], place[1])?;
        (!cell.is_block() && (fixtures.is_on_floor)(place)).then(|| cell.floor())
    }

    pub fn door(&self, column: usize, row: usize) -> Option<Leaf> {
        let place = self.place(column, row);
        let (slides, texture) = self.scene.cell(place[0], place[1])?.door()?;
        let slab = self.slab(place).filter(|slab| slab.door != 0)?;
        let tiles = |padded: [i32; 2]| padded.map(|at| f64::from(at) / f64::from(TILE) - 1.0);
        let (ends, origin) = ([slab.low, slab.high].map(tiles), tiles(slab.origin));
        let axis = usize::from(slides.step()[0] == 0);
        let share = |end: [f64; 2]| match slides {
            Side::East | Side::South => end[axis] - origin[axis],
            Side::North | Side::West => 1.0 + origin[axis] - end[axis],
        };
        Some(Leaf {
            texture,
            ends: ends.map(|end| self.on_grid(end)),
            shares: ends.map(share),
        })
    }

    /// The place is on the map or beside it.
    fn slab(&self, place: Place) -> Option<&Slab> {
        let rays = &self.scene.ray_map;
        rays.slabs
            .get(rays.cells[rays.index(place)].slab.checked_sub(1)? as usize)
    }
}
