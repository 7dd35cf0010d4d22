//! What each tile holds.

use gridcast::{Level, Side};
use serde::{Deserialize, Serialize};

use super::TICS_PER_SECOND;
use super::maths::{Heading, Point, Tile, add, on_axis, side_toward, tile_of, tiles_under};
use crate::plane::Plane;
use crate::relief::{Relief, Spot, Storey};

/// What sight meets in a tile.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    Empty,
    Wall,
    /// Bars, a window or lava: it stops walkers, but not sight or shots.
    SeeThrough,
    /// A door, open or not, by its place in the list.
    Door(u32),
    /// One of the two tiles of a pushwall on the move.
    Moving,
}

/// What movement meets in a tile. A new mark replaces the old one, whoever put that there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    Empty,
    Solid,
    Door(u32),
    Actor(u32),
}

/// What a tile does when it is used or stepped on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Feature {
    None,
    Pushwall,
    Switch { secret: bool, east_west_only: bool },
    Exit { secret: bool },
    Arrow(Heading),
}

/// The inner faces of a tile, with a bit for each [`Side`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Faces {
    solid: u8,
    opaque: u8,
}

/// Everything off the map is solid wall.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Grid {
    pub shapes: Plane<Shape>,
    pub marks: Plane<Mark>,
    pub features: Plane<Feature>,
    pub areas: Plane<Option<u16>>,
    /// What the automap shows.
    pub seen: Plane<bool>,
    faces: Plane<Faces>,
    #[serde(default, skip_serializing_if = "Relief::is_flat")]
    pub relief: Relief,
    /// The marks and features above are the ground's. A level with no heights has no others.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    roofs: Option<Roofs>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Roofs {
    marks: Plane<Mark>,
    features: Plane<Feature>,
}

impl Grid {
    /// The level's walls and areas, without its things.
    pub fn new(level: &Level) -> Self {
        let size = level.scene().size().map(|side| side as i32);
        let relief = Relief::ticking(level, TICS_PER_SECOND);
        let is_flat = relief.is_flat();
        Self {
            shapes: Plane::new(size, |tile| shape_in(level, tile)),
            marks: Plane::new(size, |tile| {
                if relief.is_barred(level, tile) {
                    Mark::Solid
                } else {
                    Mark::Empty
                }
            }),
            features: Plane::new(size, |_| Feature::None),
            // Walls that are seen and heard over part no rooms, so with heights all is awake.
            areas: Plane::new(size, |[x, y]| level.area(x, y).filter(|_| is_flat)),
            seen: Plane::new(size, |_| false),
            faces: Plane::new(size, |tile| faces_in(level, &relief, tile)),
            relief,
            roofs: (!is_flat).then(|| Roofs {
                marks: Plane::new(size, |_| Mark::Empty),
                features: Plane::new(size, |_| Feature::None),
            }),
        }
    }

    #[inline]
    pub fn shape(&self, tile: Tile) -> Shape {
        self.shapes.get(tile).unwrap_or(Shape::Wall)
    }

    pub fn mark(&self, tile: Tile) -> Mark {
        self.marks.get(tile).unwrap_or(Mark::Solid)
    }

    pub fn feature(&self, tile: Tile) -> Feature {
        self.features.get(tile).unwrap_or(Feature::None)
    }

    pub fn mark_on(&self, spot: Spot) -> Mark {
        let marks = match spot.storey {
            Storey::Ground => Some(&self.marks),
            Storey::Roof => self.roofs.as_ref().map(|roofs| &roofs.marks),
        };
        (marks.and_then(|marks| marks.get(spot.tile))).unwrap_or(Mark::Solid)
    }

    pub fn set_mark(&mut self, spot: Spot, mark: Mark) {
        match (spot.storey, &mut self.roofs) {
            (Storey::Ground, _) => self.marks.set(spot.tile, mark),
            (Storey::Roof, Some(roofs)) => roofs.marks.set(spot.tile, mark),
            (Storey::Roof, None) => {}
        }
    }

    pub fn feature_on(&self, spot: Spot) -> Feature {
        let features = match spot.storey {
            Storey::Ground => Some(&self.features),
            Storey::Roof => self.roofs.as_ref().map(|roofs| &roofs.features),
        };
        (features.and_then(|features| features.get(spot.tile))).unwrap_or(Feature::None)
    }

    pub fn set_feature(&mut self, spot: Spot, feature: Feature) {
        match (spot.storey, &mut self.roofs) {
            (Storey::Ground, _) => self.features.set(spot.tile, feature),
            (Storey::Roof, Some(roofs)) => roofs.features.set(spot.tile, feature),
            (Storey::Roof, None) => {}
        }
    }

    pub fn area(&self, tile: Tile) -> Option<u16> {
        self.areas.get(tile).flatten()
    }

    pub fn is_doorway(&self, tile: Tile) -> bool {
        matches!(self.shape(tile), Shape::Door(_))
    }

    /// Whether a wall, a blocking decoration or a door that is not fully open fills a tile.
    pub fn is_blocked(&self, tile: Tile) -> bool {
        self.is_blocked_on(Spot::ground(tile))
    }

    pub fn is_blocked_on(&self, spot: Spot) -> bool {
        matches!(self.mark_on(spot), Mark::Solid | Mark::Door(_))
    }

    /// Whether an inner face stops sight that leaves a tile by `side`.
    #[inline]
    pub fn is_screened(&self, tile: Tile, side: Side) -> bool {
        self.faces
            .get(tile)
            .is_some_and(|faces| faces.opaque >> side as u8 & 1 != 0)
    }

    /// Whether a tile has anything that stops sight, even now and then or from one side.
    pub fn may_stop_sight(&self, tile: Tile) -> bool {
        !matches!(self.shape(tile), Shape::Empty | Shape::SeeThrough)
            || self.faces.get(tile).is_some_and(|faces| faces.opaque != 0)
    }

    /// Whether an inner face stops a step out of a tile. A diagonal must be clear by both corners.
    pub fn is_fenced(&self, tile: Tile, step: Tile) -> bool {
        (0..2).filter(|&axis| step[axis] != 0).any(|axis| {
            let side = side_toward(axis, step[axis]);
            let corner = add(tile, on_axis(axis, 0, step[1 - axis]));
            [tile, corner].iter().any(|&from| {
                self.faces
                    .get(from)
                    .is_some_and(|faces| faces.solid >> side as u8 & 1 != 0)
            })
        })
    }

    pub fn is_fenced_on(&self, spot: Spot, step: Tile) -> bool {
        spot.is_ground() && self.is_fenced(spot.tile, step)
    }

    /// Whether an inner face stops a box that moves from one centre to another. A box that came in
    /// from behind a face may go on until it is clear of it.
    pub fn is_box_fenced(&self, from: Point, to: Point, reach: i32) -> bool {
        let home = tile_of(from);
        let covers =
            |centre: Point, tile: Tile| tiles_under(centre, reach).any(|under| under == tile);
        tiles_under(to, reach).any(|outer| {
            (0..2)
                .filter(|&axis| outer[axis] != home[axis])
                .any(|axis| {
                    let sign = (outer[axis] - home[axis]).signum();
                    let inner = add(outer, on_axis(axis, -sign, 0));
                    self.is_fenced(inner, on_axis(axis, sign, 0))
                        && ((to[axis] - from[axis]).signum() == sign || !covers(from, outer))
                })
        })
    }
}

fn shape_in(level: &Level, [x, y]: Tile) -> Shape {
    let scene = level.scene();
    match scene.cell(x, y).filter(|cell| cell.is_block()) {
        None if level.is_solid(x, y) => Shape::SeeThrough,
        None => Shape::Empty,
        Some(block)
            if Side::ALL
                .iter()
                .filter_map(|&side| block.face(side))
                .all(|face| scene.is_see_through(face)) =>
        {
            Shape::SeeThrough
        }
        Some(_) => Shape::Wall,
    }
}

/// Leaves out faces that merely line a solid neighbour, as a door's jambs do: it may be pushed away.
fn faces_in(level: &Level, relief: &Relief, [x, y]: Tile) -> Faces {
    let mut faces = Faces::default();
    let Some(cell) = level.scene().cell(x, y).filter(|cell| !cell.is_block()) else {
        return faces;
    };
    for side in Side::ALL {
        let Some(texture) = cell.face(side) else {
            continue;
        };
        let beyond = add([x, y], side.step());
        let is_taller = relief.column([x, y]).wall_top > relief.column(beyond).wall_top;
        let is_solid = is_taller || !level.is_solid(beyond[0], beyond[1]);
        let is_opaque = (is_taller || shape_in(level, beyond) != Shape::Wall)
            && !level.scene().is_see_through(texture);
        faces.solid |= u8::from(is_solid) << side as u8;
        faces.opaque |= u8::from(is_opaque) << side as u8;
    }
    faces
}
