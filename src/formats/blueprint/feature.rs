//! What a map can put in a cell.

use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use super::picture::PictureId;
use super::register::Entry;
use super::relief::{Relief, Stand};
use super::values::SIDES;
use crate::{Light, Role, Side, Thing, Tile};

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
    /// The health that the floor takes each second, until another floor is laid.
    Damage(u16),
    Ambient([u8; 3]),
    Solid(bool),
    Panel(Panel),
    /// With its heading.
    Start(f64, Stand),
    Light(Light, Stand),
    Thing(Rc<Spawn>),
    /// Owns the things and lights that follow it.
    Object(Rc<Entry>),
    Tile(Arc<Tile>),
}

impl Feature {
    /// Whether it is something in a cell, and not a part of the cell.
    pub fn is_placed(&self) -> bool {
        matches!(self, Self::Start(..) | Self::Light(..) | Self::Thing(_))
    }

    /// The class of the surface that it gives a new picture to.
    pub fn surface(&self) -> Option<&'static str> {
        match self {
            Self::Wall(_) => Some("wall"),
            Self::Floor(_) => Some("floor"),
            Self::Ceiling(_) => Some("ceiling"),
            Self::Face(side, _) => Some(SIDES[*side as usize]),
            _ => None,
        }
    }

    /// Whether it only keeps what the map's maker wrote.
    pub fn is_record(&self) -> bool {
        match self {
            Self::Object(entry) => entry.marker.is_none(),
            other => matches!(other, Self::Tile(_)),
        }
    }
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

/// The surface that a thing is a picture on.
#[derive(Debug, Clone, Copy)]
pub enum Mount {
    /// One side of its cell's block, or all of them.
    Wall(PictureId, Option<Side>),
    Floor(PictureId),
}

/// A thing that has no place or textures yet.
#[derive(Debug, Clone)]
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
    pub mount: Option<Mount>,
}

impl Spawn {
    /// Whether it is its whole cell, and not a point within it.
    pub fn fills_cell(&self) -> bool {
        let role = self.thing.role;
        self.mount.is_some()
            || matches!(role, Role::Door | Role::Secret | Role::Exit | Role::Trigger)
    }
}
