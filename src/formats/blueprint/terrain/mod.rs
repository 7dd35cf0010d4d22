//! Works out every cell's heights, from what the map says of it and from the cells around it.
//!
//! | Module | Job |
//! |---|---|
//! | `ground` | Floors, stairs, lifts and the tops of walls |
//! | `roofs` | Ceilings, the wall over a door, and the tops of roofs |
//! | `misfits` | Heights that cannot be had together |

mod ground;
mod misfits;
mod roofs;

use super::feature::Mount;
use super::picture::PictureId;
use super::relief::{Relief, Stand};
use super::{Blueprint, Plot};
use crate::error::{Errors, Result, refuse};
use crate::level::Heights;
use crate::scene::{Place, moved};
use crate::{Cell, Role, Scene, Side};

/// The height of a flat level's walls and ceilings, and of a door or a switch in any level.
pub const STOREY: f64 = 1.0;

/// What fills a cell, as far as its heights depend on it.
#[derive(Clone, Copy, PartialEq)]
enum Filling {
    Air,
    Door,
    Fence,
    /// A plain wall, which is high ground.
    Wall,
    /// An exit's switch.
    Switch,
    /// A wall with a switch, a sign or an alcove on one side, or on all.
    Fixture(Option<Side>),
    /// A block whose floor and ceiling may show: one that is seen through, walked through or pushed.
    Hollow,
}

impl Filling {
    fn is_block(self) -> bool {
        matches!(
            self,
            Self::Wall | Self::Switch | Self::Fixture(_) | Self::Hollow
        )
    }
}

/// One cell's heights, with nothing left out.
#[derive(Clone, Copy, Default)]
pub struct Shape {
    pub floor: f64,
    /// The top of its block.
    pub wall: Option<f64>,
    pub roof: Option<Roof>,
    pub sides: Option<PictureId>,
    pub above: Option<PictureId>,
}

#[derive(Clone, Copy, Default)]
pub struct Roof {
    pub ceiling: f64,
    /// With `None` it goes up for ever.
    pub top: Option<f64>,
    pub sides: Option<PictureId>,
    /// The ceiling of a roof that the map did not ask for, in a cell that is under the sky.
    pub underside: Option<PictureId>,
}

pub struct Terrain<'a> {
    blueprint: &'a Blueprint,
    /// These two are for each cell by rows, and empty in a flat level.
    fillings: Vec<Filling>,
    shapes: Vec<Shape>,
    /// The heights were refused, so the level is flat only until all its errors are found.
    is_refused: bool,
}

impl<'a> Terrain<'a> {
    pub fn flat(blueprint: &'a Blueprint) -> Self {
        Self {
            blueprint,
            fillings: Vec::new(),
            shapes: Vec::new(),
            is_refused: false,
        }
    }

    /// `scene` has the blueprint's cells, all flat as yet.
    pub fn of(blueprint: &'a Blueprint, scene: &Scene, errors: &mut Errors) -> Self {
        let settings = &blueprint.settings;
        if blueprint.reliefs.is_empty()
            && [settings.ceiling_height, settings.wall_height] == [STOREY; 2]
        {
            return Self::flat(blueprint);
        }
        let mut terrain = Self {
            blueprint,
            fillings: fillings(blueprint, scene),
            shapes: vec![Shape::default(); blueprint.plots.len()],
            is_refused: false,
        };
        terrain.lay_floors();
        terrain.hang_ceilings();
        terrain.raise_walls();
        terrain.roof_blocks();
        if !terrain.report_misfits(errors) {
            return Self {
                is_refused: true,
                ..Self::flat(blueprint)
            };
        }
        if terrain.is_flat() {
            return Self::flat(blueprint);
        }
        terrain.wall_over_openings();
        terrain.close_roofs();
        terrain
    }

    /// `None` in a flat level.
    pub fn shape(&self, place: Place) -> Option<&Shape> {
        self.shapes.get(self.index(place)?)
    }

    pub fn is_lift(&self, place: Place) -> bool {
        self.relief(place).lift.is_some()
    }

    /// Whether the sky shows over some roof.
    pub fn has_roof_top(&self) -> bool {
        self.places().any(|place| self.said_top(place).is_some())
    }

    /// The height of what something at a position stands on.
    pub fn elevation(&self, position: [f64; 2], stand: &Stand) -> Result<f64> {
        let place @ [x, y] = position.map(|at| at as i32);
        let elevation = match (stand, self.shape(place)) {
            (Stand::Roof(said_at), _) => match self.said_top(place) {
                Some(top) => top,
                None if self.is_refused && self.relief(place).top.is_some() => 0.0,
                None => refuse!(
                    "{said_at}: on=roof needs a ceiling with a top, and cell {x},{y} has none"
                ),
            },
            (Stand::Ground, Some(shape)) if self.filling(place) == Some(Filling::Wall) => {
                shape.wall.unwrap_or(shape.floor)
            }
            (Stand::Ground, shape) => shape.map_or(0.0, |shape| shape.floor),
        };
        Ok(as_drawn(elevation))
    }

    /// What the level is to know besides its cells.
    pub fn heights(&self, scene: &Scene) -> Heights {
        let way_up = |place| {
            let stairs = self.relief(place).stairs()?;
            let rises = stairs.to >= stairs.from;
            let up = if rises {
                stairs.toward
            } else {
                stairs.toward.opposite()
            };
            (!self.filling(place)?.is_block()).then_some((place, up))
        };
        let is_high_ground = |place| {
            let is_plain = self.plot(place).solid.is_none() && !is_see_through(scene, place);
            is_plain && matches!(self.filling(place), Some(Filling::Wall | Filling::Hollow))
        };
        Heights {
            lifts: self.lifts(scene),
            stairs: self.places().filter_map(way_up).collect(),
            high_ground: self.places().map(is_high_ground).collect(),
        }
    }

    fn is_flat(&self) -> bool {
        self.places().zip(&self.shapes).all(|(place, shape)| {
            shape.floor == 0.0
                && shape.wall.is_none_or(|top| top == STOREY)
                && shape
                    .roof
                    .is_none_or(|it| it.ceiling == STOREY && it.top.is_none())
                && self.relief(place).lift.is_none()
        })
    }

    /// The top of a cell's roof, if the map gives it one.
    fn said_top(&self, place: Place) -> Option<f64> {
        self.relief(place).top.and(self.shape(place)?.roof?.top)
    }

    /// Every cell by rows, or none in a flat level.
    pub fn places(&self) -> impl Iterator<Item = Place> + use<'a> {
        let blueprint = self.blueprint;
        (0..self.shapes.len()).map(|index| blueprint.place_of(index))
    }

    fn index(&self, [x, y]: Place) -> Option<usize> {
        let position = [x.into(), y.into()];
        let blueprint = self.blueprint;
        blueprint
            .contains(position)
            .then(|| blueprint.index(position))
    }

    fn filling(&self, place: Place) -> Option<Filling> {
        self.fillings.get(self.index(place)?).copied()
    }

    fn relief(&self, place: Place) -> &'a Relief {
        let reliefs = &self.blueprint.reliefs;
        let relief = self
            .index(place)
            .and_then(|index| reliefs.get(index)?.as_deref());
        relief.unwrap_or(Relief::NONE)
    }

    /// For a place on the map.
    pub(super) fn plot(&self, place: Place) -> &'a Plot {
        &self.blueprint.plots[self.blueprint.index(place.map(f64::from))]
    }

    /// For a place on the map.
    fn shape_mut(&mut self, place: Place) -> &mut Shape {
        &mut self.shapes[self.blueprint.index(place.map(f64::from))]
    }
}

fn fillings(blueprint: &Blueprint, scene: &Scene) -> Vec<Filling> {
    let filling = |(index, plot): (usize, &Plot)| match (plot.wall, plot.panel) {
        (Some(_), _) if !plot.is_solid() || is_see_through(scene, blueprint.place_of(index)) => {
            Filling::Hollow
        }
        (Some(_), _) => Filling::Wall,
        (None, Some(panel)) if panel.opens => Filling::Door,
        (None, Some(_)) => Filling::Fence,
        (None, None) => Filling::Air,
    };
    let mut fillings = Vec::from_iter(blueprint.plots.iter().enumerate().map(filling));
    for (position, spawn, _) in &blueprint.spawns {
        let filling = &mut fillings[blueprint.index(*position)];
        if let (Some(Mount::Wall(_, face)), true) = (spawn.mount, filling.is_block()) {
            *filling = Filling::Fixture(face);
        }
        match spawn.thing.role {
            Role::Secret if filling.is_block() => *filling = Filling::Hollow,
            Role::Exit if filling.is_block() && spawn.thing.kind != "floor" => {
                *filling = Filling::Switch;
            }
            _ => {}
        }
    }
    fillings
}

fn is_see_through(scene: &Scene, [x, y]: Place) -> bool {
    let has_holes = |side| {
        let face = scene.cell(x, y).and_then(|cell| cell.face(side));
        face.is_some_and(|texture| scene.is_see_through(texture))
    };
    Side::ALL.into_iter().any(has_holes)
}

/// A height as a scene rounds it, so that what stands on the ground is exactly on it.
fn as_drawn(height: f64) -> f64 {
    Cell::open().with_floor_height(height).floor_height()
}

/// The four places that share a side with one.
fn beside(place: Place) -> impl Iterator<Item = Place> {
    Side::ALL.into_iter().map(move |side| moved(place, side, 1))
}

/// The square of places that reaches so many cells out from one, by rows.
fn around([x, y]: Place, reach: i32) -> impl Iterator<Item = Place> {
    (y - reach..=y + reach).flat_map(move |y| (x - reach..=x + reach).map(move |x| [x, y]))
}
