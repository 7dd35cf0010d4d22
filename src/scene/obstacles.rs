//! What stands in the way of light in each cell, and how an edit changes that.

use super::ray_map::corner;
use super::{Place, Scene};
use crate::fixed::TILE;
use crate::records::Slab;

/// All that light needs to know of a cell's shape.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Obstacles {
    /// The sides that a solid face closes, clockwise from north.
    pub walls: [bool; 4],
    /// The sides that a solid face of the cell's own closes, with no solid ground behind it: an
    /// inner face, or a face of a see-through block.
    pub panels: [bool; 4],
    /// A block stands in its own place here.
    pub is_block: bool,
    /// None of the block's faces has holes, so nothing can be seen in it.
    pub is_opaque: bool,
    /// A door or a sliding block is here.
    pub has_slab: bool,
}

/// A rectangle of the padded map with its edges, Q.20.
#[derive(Clone, Copy)]
pub struct Area {
    pub low: [i32; 2],
    pub high: [i32; 2],
}

/// What an edit may have done to a scene's light.
#[derive(Clone, Copy)]
pub enum LightEdit {
    /// A cell's own light, ceiling or walls changed, and so the ambient light in and around it.
    Ambient(Place),
    /// Something that casts shadows came or went, within one area of a cell.
    Shadow(Place, Area),
    /// The list of lights changed.
    Lights,
}

impl Area {
    pub fn point(point: [i32; 2]) -> Self {
        Self {
            low: point,
            high: point,
        }
    }

    pub fn of_cell(place: Place) -> Self {
        let low = corner(place);
        Self {
            low,
            high: low.map(|edge| edge + TILE as i32),
        }
    }

    fn of_slab(slab: &Slab) -> Self {
        Self {
            low: slab.low,
            high: slab.high,
        }
    }

    /// The least area that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            low: [0, 1].map(|axis| self.low[axis].min(other.low[axis])),
            high: [0, 1].map(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    /// Holds all in which two slabs differ. If just one end has moved, that is the strip it swept.
    fn between(before: &Slab, after: &Slab) -> Self {
        let mut area = Self::of_slab(before).union(Self::of_slab(after));
        let kept = [0, 1].map(|axis| {
            [
                before.low[axis] == after.low[axis],
                before.high[axis] == after.high[axis],
            ]
        });
        for axis in 0..2 {
            if before.faces == after.faces && kept[1 - axis] == [true; 2] {
                match kept[axis] {
                    [true, false] => area.low[axis] = before.high[axis].min(after.high[axis]),
                    [false, true] => area.high[axis] = before.low[axis].max(after.low[axis]),
                    _ => {}
                }
            }
        }
        area
    }
}

impl Scene {
    /// Beyond the map's padding there are none.
    #[inline]
    pub(crate) fn obstacles(&self, place: Place) -> Obstacles {
        let is_padded = (0..2).all(|axis| ((place[axis] + 1) as u32) < self.ray_map.size[axis]);
        if is_padded {
            self.obstacles[self.ray_map.index(place)]
        } else {
            Obstacles::default()
        }
    }

    /// Takes a cell's new shape, and notes how it differs from the one that the ray map still has.
    pub(super) fn set_obstacles(&mut self, place: Place, new: Obstacles, slab: Option<Slab>) {
        let old = std::mem::replace(&mut self.obstacles[self.ray_map.index(place)], new);
        let old_slab = self.ray_map.slab_in(place).filter(|_| old.has_slab);
        let standing =
            |shape: Obstacles| (shape.walls, shape.panels, shape.is_block, shape.is_opaque);
        let area = if standing(old) != standing(new) {
            self.light_edits.record(LightEdit::Ambient(place));
            Area::of_cell(place)
        } else {
            match (old_slab, &slab) {
                (Some(before), Some(after)) if before != after => Area::between(before, after),
                (Some(only), None) | (None, Some(only)) => Area::of_slab(only),
                _ => return,
            }
        };
        self.light_edits.record(LightEdit::Shadow(place, area));
    }
}
