//! Fits *fixtures*, such as switches and plates, to the walls and floors of their cells.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::feature::{Mount, Spawn};
use super::relief::Stand;
use super::values::{self, SIDES};
use super::{Blueprint, Plot, centre};
use crate::scene::{Place, moved};
use crate::{Role, Side, Thing};

/// How far what an alcove holds stands out from the wall, so that the wall does not cut it off.
const HELD_CLEARANCE: f64 = 0.1;
/// The height of an alcove's shelf.
const SHELF_HEIGHT: f64 = 0.3;

impl Blueprint {
    /// Gives a block to each fixture on a wall that has none: that of a wall beside it, if it can.
    pub(super) fn raise_fixtures(&mut self) {
        for (position, spawn, _) in &self.spawns {
            if let Some(Mount::Wall(..)) = spawn.mount {
                let index = self.index(*position);
                let wall_toward = |side| self.plot(moved(self.place_of(index), side, 1))?.wall;
                let beside = Side::ALL.into_iter().find_map(wall_toward);
                self.plots[index].wall = self.plots[index].wall.or(beside);
            }
        }
    }

    /// Puts each fixture's picture on its surface, whatever else the map has laid there.
    pub(super) fn mount_fixtures(&mut self) {
        self.turn_alcoves();
        for (position, spawn, _) in &self.spawns {
            let index = self.index(*position);
            let plot = &mut self.plots[index];
            let is_raised = plot.wall.is_some() || matches!(spawn.stand, Stand::Roof(_));
            match spawn.mount {
                Some(Mount::Wall(picture, face)) => *plot = plot.with_faces(face, picture),
                Some(Mount::Floor(picture)) if is_raised => {
                    if let Some(relief) = self.reliefs.get_mut(index) {
                        relief.get_or_insert_default().above = Some(picture);
                    }
                }
                Some(Mount::Floor(picture)) => plot.floor = Some(picture),
                None => {}
            }
        }
    }

    /// An alcove opens on one side only. If the map names none, that is the first with room to stand.
    fn turn_alcoves(&mut self) {
        for index in 0..self.spawns.len() {
            let (position, spawn, _) = &self.spawns[index];
            let (Role::Alcove, Some(Mount::Wall(picture, None))) = (spawn.thing.role, spawn.mount)
            else {
                continue;
            };
            let place = position.map(|at| at as i32);
            let is_open = |&side: &Side| {
                let beside = self.plot(moved(place, side, 1));
                beside.is_some_and(|plot| !plot.is_solid())
            };
            let face = Side::ALL.into_iter().find(is_open).unwrap_or(Side::South);
            let mount = Some(Mount::Wall(picture, Some(face)));
            let turned = Spawn {
                mount,
                ..Spawn::clone(spawn)
            };
            self.spawns[index].1 = Rc::new(turned);
        }
    }
}

impl Plot {
    /// With a picture on one side, or on all.
    pub(super) fn with_faces(mut self, face: Option<Side>, picture: super::PictureId) -> Self {
        for side in face.map_or(Side::ALL.to_vec(), |side| vec![side]) {
            self.faces[side as usize] = Some(picture);
        }
        self
    }
}

/// Tells a game which one face of its block a fixture is on.
pub(super) fn name_face(thing: &mut Thing, face: Side) {
    let name = SIDES[face as usize];
    thing.properties.insert("facing".into(), name.into());
    thing.pose = thing.pose.facing(values::degrees_toward(face));
}

/// Moves the sprite of each pickup in an alcove to the alcove's shelf.
pub(super) fn shelve(things: &mut [Thing]) {
    let place_of = |thing: &Thing| -> Place { thing.position().map(|at| at as i32) };
    let opening = |alcove: &Thing| {
        let face = values::side(alcove.property("facing")?).ok()?;
        Some((place_of(alcove), face))
    };
    let alcoves = things.iter().filter(|thing| thing.role == Role::Alcove);
    let alcoves = BTreeMap::from_iter(alcoves.filter_map(opening));
    for thing in things {
        let (place, shelf) = (place_of(thing), thing.elevation() + SHELF_HEIGHT);
        if let (Role::Pickup | Role::Treasure, Some(face)) = (thing.role, alcoves.get(&place)) {
            let out = |axis: usize| f64::from(face.step()[axis]) * (0.5 + HELD_CLEARANCE);
            let [x, y] = [0, 1].map(|axis| centre(place)[axis] + out(axis));
            thing.placing.elevation = SHELF_HEIGHT;
            thing.sprite = thing.sprite.map(|it| it.at(x, y).with_elevation(shelf));
        }
    }
}
