//! What stands where in a level, and which steps it lets a player take.

use std::collections::{BTreeSet, HashMap};

use gridcast::{Camera, Level, Role, Side, Thing};

use super::rules::{Rules, lock_of};
use crate::relief::{Relief, Spot};
use crate::tile::{Tile, beside, is_high_ground, side_name, tile_at};
use crate::wires::{self, Wiring};

/// What a player may bring to a level from those that passages join it to.
#[derive(Clone, Default)]
pub struct Links {
    pub arrivals: Vec<Camera>,
    pub keys: BTreeSet<&'static str>,
}

pub struct Ways<'a> {
    pub level: &'a Level,
    pub relief: Relief,
    pub wiring: Wiring,
    contents: HashMap<Spot, Vec<&'a Thing>>,
    /// Where each teleporter and passage puts the player, or `None` if that is in another level.
    jumps: HashMap<Spot, Option<Spot>>,
    /// The spots that a player can be put on.
    landings: BTreeSet<Spot>,
    links: Links,
    /// Whether every pushwall and every exit in the floor is a way through.
    pub allows_scenery: bool,
}

impl<'a> Ways<'a> {
    pub fn of(level: &'a Level, allows_scenery: bool) -> Self {
        let mut ways = Self {
            level,
            relief: Relief::of(level),
            wiring: Wiring::of(level),
            contents: HashMap::new(),
            jumps: HashMap::new(),
            landings: BTreeSet::new(),
            links: Links::default(),
            allows_scenery,
        };
        for thing in level.things() {
            let spots = ways.stands_at_alcove(thing);
            for spot in spots.unwrap_or_else(|| vec![ways.spot_of(thing)]) {
                ways.contents.entry(spot).or_default().push(thing);
            }
        }
        ways
    }

    pub fn with_links(self, links: Links) -> Self {
        Self { links, ..self }
    }

    /// Teleporters work in both views, and passages only in the crawler.
    pub(super) fn find_jumps(&mut self, rules: &Rules) {
        for teleporter in self.wiring.teleporters() {
            let pad = self.spot_of(&self.level.things()[teleporter.thing]);
            (self.jumps).insert(pad, Some(self.spot_under(teleporter.arrival)));
        }
        let mut arrivals = HashMap::new();
        let is_free = matches!(rules, Rules::Free(_));
        for passage in self.wiring.passages().iter().filter(|_| !is_free) {
            let arrival = passage.level.is_none().then(|| {
                let find = || wires::arrival(self.level, &passage.target);
                *arrivals.entry(&passage.target).or_insert_with(find)
            });
            let mouth = self.spot_of(&self.level.things()[passage.thing]);
            (self.jumps).insert(mouth, arrival.flatten().map(|it| self.spot_under(it)));
        }
        let landings = self.jumps.values().flatten().copied();
        self.landings = landings.chain(self.entrances()).collect();
    }

    pub fn start(&self) -> Spot {
        self.spot_under(self.level.start())
    }

    /// The start, and then the spots that passages lead to from other levels.
    pub fn entrances(&self) -> impl Iterator<Item = Spot> {
        let arrivals = self.links.arrivals.iter().map(|&it| self.spot_under(it));
        [self.start()].into_iter().chain(arrivals)
    }

    pub fn carried_keys(&self) -> impl Iterator<Item = &'static str> {
        self.links.keys.iter().copied()
    }

    /// Where a teleporter or a passage on a spot leads. Whoever leaves the level may come back by
    /// any passage.
    pub fn jumps(&self, from: Spot) -> Vec<Spot> {
        match self.jumps.get(&from) {
            Some(&Some(arrival)) => vec![arrival],
            Some(None) => self.entrances().skip(1).collect(),
            None => Vec::new(),
        }
    }

    /// The passages and holes that lead out of the level.
    pub fn passages_out(&self) -> impl Iterator<Item = &'a Thing> {
        let passages = self.wiring.passages().iter();
        let out = passages.filter(|passage| passage.level.is_some());
        let out = out.map(|passage| &self.level.things()[passage.thing]);
        out.filter(|thing| self.jumps.contains_key(&self.spot_of(thing)))
    }

    fn spot_under(&self, pose: Camera) -> Spot {
        (self.relief).spot_at(tile_at(pose.position()), pose.elevation())
    }

    /// Where a player stands to take a thing, if it is in an alcove.
    fn stands_at_alcove(&self, thing: &Thing) -> Option<Vec<Spot>> {
        let tile = tile_at(thing.position());
        let is_loot = matches!(thing.role(), Role::Pickup | Role::Treasure);
        let has_alcove = |&face: &Side| is_loot && self.wiring.alcove_at(tile, face).is_some();
        let faces = Vec::from_iter(Side::ALL.into_iter().filter(has_alcove));
        let is_in_reach = |&stand: &Spot| self.relief.reaches_fixture_from(stand, tile);
        let stands = (!faces.is_empty()).then(|| self.stands_before(tile, faces))?;
        Some(stands.into_iter().filter(is_in_reach).collect())
    }

    /// The spots from which some faces of a block can be touched.
    fn stands_before(&self, tile: Tile, faces: impl IntoIterator<Item = Side>) -> Vec<Spot> {
        let spots = faces
            .into_iter()
            .flat_map(|it| Spot::ground(tile).beside(it));
        Vec::from_iter(spots.filter(|&stand| self.relief.touches(stand, tile)))
    }

    pub fn spot_of(&self, thing: &Thing) -> Spot {
        if matches!(thing.role(), Role::Door | Role::Secret) || is_switch(thing) {
            Spot::ground(tile_at(thing.position()))
        } else {
            self.relief.spot_of(thing)
        }
    }

    /// Where a player stands to have a thing. A switch or an alcove is used from beside it, and
    /// anything else is walked onto.
    pub fn stands_for(&self, thing: &Thing) -> Vec<Spot> {
        let spot = self.spot_of(thing);
        if !is_switch(thing) {
            return self.stands_at_alcove(thing).unwrap_or_else(|| vec![spot]);
        }
        let sides = thing.property("sides");
        let works_from = |&side: &Side| sides.is_none_or(|it| it.contains(side_name(side)));
        self.stands_before(spot.tile, Side::ALL.into_iter().filter(works_from))
    }

    /// The spots of the next cell that heights let a player onto. What stands there may still not.
    pub fn onward(&self, from: Spot, side: Side) -> impl Iterator<Item = Spot> {
        let [x, y] = from.tile;
        let is_fenced = from.is_ground() && self.level.has_inner_face(x, y, side);
        // Only a player who has been put on a teleporter can walk off it.
        let is_sent_away = self.jumps.contains_key(&from) && !self.landings.contains(&from);
        let is_touched = self.relief.touches(from, beside(from.tile, side));
        from.beside(side).into_iter().filter(move |&next| {
            // The level ends on an exit in the floor, so nothing lies beyond it but more of that exit.
            let is_past_exit = self.is_floor_exit(from) && !self.is_floor_exit(next);
            let must_be_touched = self.has(next, Role::Door) || self.is_pushwall(next);
            let must_be_touched = must_be_touched && self.gate_on(next).is_none();
            !is_fenced
                && !is_sent_away
                && !is_past_exit
                && self.relief.leads(from, next)
                && (is_touched || !must_be_touched)
        })
    }

    pub fn is_clear(&self, spot: Spot) -> bool {
        !self.is_barred(spot) && !self.things_on(spot).any(is_furniture)
    }

    /// Whether a pushwall on a tile has room to slide one further.
    pub fn lets_slide(&self, tile: Tile, side: Side) -> bool {
        let next = Spot::ground(beside(tile, side));
        // Another pushwall may have been moved out of the way.
        (self.is_clear(next) || self.has(next, Role::Secret))
            && !self.has(next, Role::Door)
            && self.relief.slides(tile, next.tile)
    }

    pub fn is_pushwall(&self, spot: Spot) -> bool {
        self.has(spot, Role::Secret) && self.level.is_solid(spot.tile[0], spot.tile[1])
    }

    /// Whether what is placed on a spot is inside a wall, and not on top of one.
    pub fn is_in_wall(&self, spot: Spot) -> bool {
        let is_wall = spot.is_ground() && self.level.is_solid(spot.tile[0], spot.tile[1]);
        is_wall && !is_high_ground(self.level, spot.tile) || self.is_barred(spot)
    }

    /// The key that the door on a spot needs. One that a wire drives needs none.
    pub fn lock_on(&self, spot: Spot) -> Option<&'a str> {
        let key = self.things_on(spot).find_map(lock_of);
        key.filter(|_| self.gate_on(spot).is_none())
    }

    /// The keys that a player on a spot can take, or win from an enemy.
    pub fn keys_on(&self, spot: Spot, rules: &Rules) -> impl Iterator<Item = &'static str> {
        self.things_on(spot).flat_map(|thing| rules.keys_in(thing))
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
