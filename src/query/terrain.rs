//! What stops a body in each cell.

use super::bounds::Bounds;
use super::{SKY_HIGH, widened};
use crate::fixed::{TILE, corner_of, quantise_height};
use crate::records::{
    HAS_INNER_FACES, HAS_SLAB, IS_HOLLOW, NO_FACE, NOT_A_DOOR, face_on, surface_height,
};
use crate::scene::Place;
use crate::scene::heights::{Shape, roof_of};
use crate::{Level, Scene, Side};

const ONE: i32 = TILE as i32;
/// Where the ground begins, Q.20.
pub const BEDROCK: i32 = -SKY_HIGH;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Ground, a roof, a block or a door.
    World,
    /// It stops only what would go up or down this axis to leave its cell.
    InnerFace {
        axis: usize,
        sign: i32,
    },
    Body,
}

#[derive(Debug, Clone, Copy)]
pub struct Solid {
    pub bounds: Bounds,
    pub kind: Kind,
}

/// A scene, and what else decides where a body can go.
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    pub scene: &'a Scene,
    /// It knows of walls that are not seen, and of walls that can be walked through.
    pub level: Option<&'a Level>,
    /// Whether the door of a cell counts as open, however it stands.
    pub opens: &'a dyn Fn(Place) -> bool,
}

impl<'a> Terrain<'a> {
    pub fn of_scene(scene: &'a Scene) -> Self {
        Self {
            scene,
            level: None,
            opens: &|_| false,
        }
    }

    pub fn of_level(level: &'a Level) -> Self {
        Self {
            level: Some(level),
            ..Self::of_scene(level.scene())
        }
    }

    /// The height of the floor that a body in a cell must be on or over, unless a block stands there.
    pub fn open_floor(&self, place: Place) -> Option<i32> {
        let shape = self.shape(place)?;
        let is_open = !self.scene.obstacles(place).is_block || self.is_passable_block(place);
        is_open.then_some(widened(shape.ground))
    }

    /// The height of the top of a cell's roof, or [`SKY_HIGH`].
    pub fn roof_top(&self, place: Place) -> i32 {
        self.shape(place).map_or(SKY_HIGH, |it| widened(it.top))
    }

    /// Adds all that is solid in a cell. Everything off the map is.
    pub fn add_solids(&self, place: Place, solids: &mut Vec<Solid>) {
        let [x, y] = corner_of(place);
        let column = |foot: i32, top: i32| Bounds {
            low: [x, y, foot],
            high: [x + ONE, y + ONE, top],
        };
        let mut add = |bounds: Bounds, kind: Kind| solids.push(Solid { bounds, kind });
        let (Some(index), Some(shape)) = (self.scene.index(place), self.shape(place)) else {
            return add(column(BEDROCK, SKY_HIGH), Kind::World);
        };
        let cell = &self.scene.height_table()[index];
        let [ground, ceiling, wall_top] = [shape.ground, shape.ceiling, cell.wall_top].map(widened);

        if ceiling != SKY_HIGH {
            add(column(ceiling, widened(shape.top)), Kind::World);
        }
        let filled_to = if self.is_barred(place) {
            ceiling
        } else if cell.contents & IS_HOLLOW != 0 && !self.is_passable_block(place) {
            wall_top
        } else {
            ground
        };
        add(column(BEDROCK, filled_to), Kind::World);

        if cell.contents & HAS_SLAB != 0 {
            let slab = &self.scene.ray_map.slabs[cell.slab as usize - 1];
            let top = widened(surface_height(cell.slab_top));
            if top > ground && (slab.door == NOT_A_DOOR || !self.passes_door(place)) {
                // Slabs are in the padded map.
                let low = [slab.low[0] - ONE, slab.low[1] - ONE, ground];
                let high = [slab.high[0] - ONE, slab.high[1] - ONE, top];
                add(Bounds { low, high }, Kind::World);
            }
        }
        if cell.contents & HAS_INNER_FACES != 0 && wall_top > ground {
            let has_face = |&side: &Side| face_on(cell.faces, side as u32) != NO_FACE;
            for side in Side::ALL.into_iter().filter(has_face) {
                let axis = usize::from(side.step()[0] == 0);
                let (sign, mut face) = (side.step()[axis], column(ground, wall_top));
                let edge = if sign > 0 { face.high } else { face.low }[axis];
                (face.low[axis], face.high[axis]) = (edge, edge);
                add(face, Kind::InnerFace { axis, sign });
            }
        }
    }

    /// A cell's heights as a body meets them, or `None` off the map.
    fn shape(&self, place: Place) -> Option<Shape> {
        let shape = Shape::of(&self.scene.height_table()[self.scene.index(place)?]);
        if !self.is_passable_block(place) {
            return Some(shape);
        }
        let block = self.scene.nearest_cell(place);
        let [ceiling, top] = roof_of(block).map(surface_height);
        Some(Shape {
            ground: quantise_height(block.floor_height()),
            ceiling,
            top,
            ..shape
        })
    }

    /// Whether a block stands in a cell only to be seen.
    fn is_passable_block(&self, place @ [x, y]: Place) -> bool {
        (self.level)
            .is_some_and(|level| self.scene.obstacles(place).is_block && !level.is_solid(x, y))
    }

    /// A fence stops bodies by barring its cell, which a `passable` one does not.
    fn passes_door(&self, place: Place) -> bool {
        (self.level).is_some_and(|level| level.fences.contains(&place)) || (self.opens)(place)
    }

    /// Whether the level keeps bodies out at every height. A block that has slid away does not.
    fn is_barred(&self, place @ [x, y]: Place) -> bool {
        let has_slid =
            || self.scene.nearest_cell(place).is_block && !self.scene.obstacles(place).is_block;
        self.level.is_some_and(|level| level.is_barred(x, y)) && !has_slid()
    }
}
