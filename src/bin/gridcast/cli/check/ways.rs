//! What stands where in a level, and which steps it lets a player take.

use std::collections::HashMap;

use gridcast::{Level, Role, Side, Thing};

use super::rules::lock_of;
use crate::relief::{Relief, Spot};
use crate::tile::{beside, is_high_ground, side_name, tile_at};

pub struct Ways<'a> {
    pub level: &'a Level,
    pub relief: Relief,
    contents: HashMap<Spot, Vec<&'a Thing>>,
    /// Whether every pushwall and every exit in the floor is a way through.
    pub allows_scenery: bool,
}

impl<'a> Ways<'a> {
    pub fn of(level: &'a Level, allows_scenery: bool) -> Self {
        let mut ways = Self {
            level,
            relief: Relief::of(level),
            contents: HashMap::new(),
            allows_scenery,
        };
        for thing in level.things() {
            let spot = ways.spot_of(thing);
            ways.contents.entry(spot).or_default().push(thing);
        }
        ways
    }

    pub fn start(&self) -> Spot {
        let start = self.level.start();
        (self.relief).spot_at(tile_at(start.position()), start.elevation())
    }

    pub fn spot_of(&self, thing: &Thing) -> Spot {
        if matches!(thing.role(), Role::Door | Role::Secret) || is_switch(thing) {
            Spot::ground(tile_at(thing.position()))
        } else {
            self.relief.spot_of(thing)
        }
    }

    /// Where a player stands to have a thing. A switch is used from beside it, and anything else is
    /// walked onto.
    pub fn stands_for(&self, thing: &Thing) -> Vec<Spot> {
        let spot = self.spot_of(thing);
        if !is_switch(thing) {
            return vec![spot];
        }
        let sides = thing.property("sides");
        let works_from = |&side: &Side| sides.is_none_or(|it| it.contains(side_name(side)));
        (Side::ALL.into_iter().filter(works_from))
            .flat_map(|side| spot.beside(side))
            .filter(|&stand| self.relief.touches(stand, spot.tile))
            .collect()
    }

    /// The spots of the next cell that heights let a player onto. What stands there may still not.
    pub fn onward(&self, from: Spot, side: Side) -> impl Iterator<Item = Spot> {
        let [x, y] = from.tile;
        let is_fenced = from.is_ground() && self.level.has_inner_face(x, y, side);
        let is_touched = self.relief.touches(from, beside(from.tile, side));
        from.beside(side).into_iter().filter(move |&next| {
            // The level ends on an exit in the floor, so nothing lies beyond it but more of that exit.
            let is_past_exit = self.is_floor_exit(from) && !self.is_floor_exit(next);
            let must_be_touched = self.has(next, Role::Door) || self.is_pushwall(next);
            !is_fenced
                && !is_past_exit
                && self.relief.leads(from, next)
                && (is_touched || !must_be_touched)
        })
    }

    pub fn is_clear(&self, spot: Spot) -> bool {
        !self.is_barred(spot) && !self.things_on(spot).any(is_furniture)
    }

    pub fn is_pushwall(&self, spot: Spot) -> bool {
        self.has(spot, Role::Secret) && self.level.is_solid(spot.tile[0], spot.tile[1])
    }

    /// Whether what is placed on a spot is inside a wall, and not on top of one.
    pub fn is_in_wall(&self, spot: Spot) -> bool {
        let is_wall = spot.is_ground() && self.level.is_solid(spot.tile[0], spot.tile[1]);
        is_wall && !is_high_ground(self.level, spot.tile) || self.is_barred(spot)
    }

    /// The key that the door on a spot needs.
    pub fn lock_on(&self, spot: Spot) -> Option<&'a str> {
        self.things_on(spot).find_map(lock_of)
    }

    pub fn has(&self, spot: Spot, role: Role) -> bool {
        self.things_on(spot).any(|thing| thing.role() == role)
    }

    pub fn things_on(&self, spot: Spot) -> impl Iterator<Item = &'a Thing> {
        self.contents.get(&spot).into_iter().flatten().copied()
    }

    fn is_barred(&self, spot: Spot) -> bool {
        spot.is_ground() && self.relief.is_barred(self.level, spot.tile)
    }

    fn is_floor_exit(&self, spot: Spot) -> bool {
        let is_exit = |thing: &Thing| (thing.role(), thing.kind()) == (Role::Exit, "floor");
        !self.allows_scenery && self.things_on(spot).any(is_exit)
    }
}

fn is_switch(thing: &Thing) -> bool {
    (thing.role(), thing.kind()) == (Role::Exit, "switch")
}

/// Whether a thing keeps the player out of its cell for good.
pub fn is_furniture(thing: &Thing) -> bool {
    thing.role() == Role::Decoration && thing.blocks()
}
