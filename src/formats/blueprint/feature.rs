//! What a map can put in a cell.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::picture::PictureId;
use super::relief::{Relief, Stand};
use crate::{Light, Role, Side, Thing};

#[derive(Debug, Clone)]
pub enum Feature {
    Wall(PictureId),
    /// A block's outer face, or an open cell's inner face.
    Face(Side, PictureId),
    Floor(PictureId),
    /// `None` is the sky.
    Ceiling(Option<PictureId>),
    /// A wall, unless the cell has one.
    AnyWall(PictureId),
    /// A ceiling, unless the cell has one.
    AnyCeiling(PictureId),
    Relief(Rc<Relief>),
    Ambient([u8; 3]),
    Solid(bool),
    Panel(Panel),
    /// With its heading.
    Start(f64, Stand),
    Light(Light, Stand),
    Thing(Rc<Spawn>),
}

/// A door or a fence, on the centre line of its cell.
#[derive(Debug, Clone, Copy)]
pub struct Panel {
    pub opens: bool,
    pub picture: PictureId,
    /// Whether a wall in the same cell lends its picture instead.
    pub prefers_wall: bool,
    /// Taken from the walls around it if the map does not say.
    pub slides: Option<Side>,
    pub jamb: Option<PictureId>,
}

/// A thing that has no place or textures yet.
#[derive(Debug)]
pub struct Spawn {
    pub thing: Thing,
    pub skills: RangeInclusive<u32>,
    /// One for each side, or none if it is not a sprite.
    pub rotations: Option<[PictureId; 8]>,
    pub stand: Stand,
    pub scale: f64,
    pub elevation: f64,
    pub light: Option<Light>,
    /// The block that a pushwall or a switch is, if its cell has none.
    pub wall: Option<PictureId>,
    /// What a switch looks like once thrown.
    pub used: Option<PictureId>,
}

impl Spawn {
    /// Whether it is its whole cell, and not a point within it.
    pub fn fills_cell(&self) -> bool {
        matches!(self.thing.role, Role::Door | Role::Secret | Role::Exit)
    }
}
