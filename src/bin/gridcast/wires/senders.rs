//! Reads a level's switches, plates and triggers, and follows their wires.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use gridcast::internal::{is_true, side_named};
use gridcast::{Level, Object, Role, Side, TextureId, Thing};

use super::fixtures::{face_of, footing_of};
use super::names::{Names, folded};
use super::{Driven, Part, Wiring};
use crate::relief::{Height, TALL, height_of};
use crate::things::has_flag;
use crate::tile::{Tile, beside, centre, tile_at};

/// The wires of one level, counting one for each sender and each thing that it drives.
const MOST_WIRES: usize = 1 << 16;

/// A sender's place in [`Wiring::senders`].
pub type SenderId = usize;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SenderKind {
    Switch,
    Plate,
    Trigger,
}

/// What a wire does to the parts that it leads to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Toggle,
    Open,
    Shut,
}

impl Action {
    /// Whether a part is on after it.
    pub fn turns(self, part: Part, is_on: bool) -> bool {
        match self {
            _ if is_on && part.latches() => true,
            Self::Toggle => !is_on,
            Self::Open => true,
            Self::Shut => false,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Sender {
    pub kind: SenderKind,
    /// A plate or a trigger may cover several.
    pub tiles: Vec<Tile>,
    /// The one side of its block that a switch is on, if it is not on all.
    pub face: Option<Side>,
    /// The height of the floor at its first tile.
    pub feet: Height,
    pub is_once: bool,
    /// In seconds.
    pub delay: f64,
    pub action: Action,
    pub parts: Vec<Part>,
    /// The other senders that it fires.
    pub relays: Vec<SenderId>,
    /// Each side of a switch, with its picture at rest and once thrown.
    pub(super) levers: Vec<(Side, [TextureId; 2])>,
}

/// All that one name leads to.
#[derive(Default)]
struct Ends {
    /// Each with whether it starts on.
    parts: Vec<(Part, bool)>,
    relays: Vec<SenderId>,
}

/// What a level's objects are to a wire.
struct Terminals<'a> {
    level: &'a Level,
    /// By their places among the level's things.
    senders: BTreeMap<usize, SenderId>,
    lifts: BTreeMap<Tile, usize>,
}

impl Wiring {
    pub(super) fn lay_wires(&mut self, level: &Level, names: &Names<'_>) {
        let (senders, firsts) = self.gather_senders(level);
        let lifts = level.lifts().iter().enumerate();
        let lifts = lifts.flat_map(|(index, lift)| lift.cells().iter().map(move |&it| (it, index)));
        let terminals = Terminals {
            level,
            senders,
            lifts: lifts.collect(),
        };
        let (mut known, mut wires) = (BTreeMap::new(), 0);
        for (id, thing) in firsts.into_iter().enumerate() {
            let (tile, kind) = (tile_at(thing.position()), thing.kind());
            let targets = names.split(thing.property("target").unwrap_or_default());
            if targets.is_empty() {
                self.fault(tile, format!("{kind} has no target"));
            }
            for name in targets {
                let ends = known.entry(folded(name));
                let ends = ends.or_insert_with(|| terminals.ends_of(names, name).map(Rc::new));
                match ends.clone() {
                    Ok(ends) => {
                        wires += ends.parts.len() + ends.relays.len();
                        if wires > MOST_WIRES {
                            let cause = format!("a level has at most {MOST_WIRES} wires");
                            return self.fault(tile, cause);
                        }
                        self.connect(level, id, &ends);
                    }
                    Err(cause) => self.fault(tile, format!("{kind} leads nowhere: {cause}")),
                }
            }
            let sender = &mut self.senders[id];
            drop_repeats(&mut sender.parts);
            drop_repeats(&mut sender.relays);
        }
        self.find_loose_ends(level);
    }

    /// Gives the sender of each thing that is part of one, and the first thing of each sender.
    fn gather_senders<'a>(
        &mut self,
        level: &'a Level,
    ) -> (BTreeMap<usize, SenderId>, Vec<&'a Thing>) {
        let things = level.things();
        let mut alike = BTreeMap::<_, Vec<usize>>::new();
        for (index, thing) in things.iter().enumerate() {
            if kind_of(thing).is_some() {
                let key = (likeness(thing), tile_at(thing.position()));
                alike.entry(key).or_default().push(index);
            }
        }
        let (mut senders, mut firsts) = (BTreeMap::new(), Vec::new());
        for first in things {
            let Some(kind) = kind_of(first) else { continue };
            let (id, mut pending) = (self.senders.len(), vec![tile_at(first.position())]);
            let mut tiles = Vec::new();
            while let Some(tile) = pending.pop() {
                let Some(members) = alike.remove(&(likeness(first), tile)) else {
                    continue;
                };
                tiles.push(tile);
                for index in members {
                    senders.insert(index, id);
                    self.add_contact(level, &things[index], id);
                }
                if kind != SenderKind::Switch {
                    pending.extend(Side::ALL.map(|side| beside(tile, side)));
                }
            }
            if !tiles.is_empty() {
                self.senders.push(Sender::new(level, first, kind, tiles));
                firsts.push(first);
            }
        }
        (senders, firsts)
    }

    /// Takes note of where a player fires a sender.
    fn add_contact(&mut self, level: &Level, thing: &Thing, id: SenderId) {
        let tile = tile_at(thing.position());
        if thing.role() == Role::Switch {
            return self.switches.entry(tile).or_default().push(id);
        }
        let (lowest, mut highest) = footing_of(level, thing).into_inner();
        // Whoever runs down a stair is a little over it, and must not miss a trigger.
        if thing.role() == Role::Trigger {
            highest = highest.max(height_of(thing.elevation()) + TALL - 1);
        }
        let treads = self.treads.entry(tile).or_default();
        treads.push((id, lowest..=highest));
    }

    fn connect(&mut self, level: &Level, id: SenderId, ends: &Ends) {
        self.senders[id].relays.extend(&ends.relays);
        for &(part, starts_on) in &ends.parts {
            self.senders[id].parts.push(part);
            if self.drives(part) {
                continue;
            }
            let number = self.driven.len();
            self.driven.insert(part, Driven { number, starts_on });
            match part {
                Part::Light(light) => {
                    let strength = level.scene().light(light).map(|it| it.strength());
                    self.strengths.extend(strength.map(|it| (light, it)));
                }
                Part::Pushwall(tile) => {
                    let way = way_from(level, tile, self.senders[id].tiles[0]);
                    self.pushwall_ways.extend(way.map(|way| (tile, way)));
                }
                Part::Enemy(index) => {
                    let tile = tile_at(level.things()[index].position());
                    self.enemy_tiles.insert(index, tile);
                }
                Part::Door(_) | Part::Lift(_) => {}
            }
        }
    }

    /// Finds what waits for a wire that never comes, and turns each pushwall the way that its map says.
    fn find_loose_ends(&mut self, level: &Level) {
        for (index, thing) in level.things().iter().enumerate() {
            let tile @ [x, y] = tile_at(thing.position());
            let is_loose = |flag, part| has_flag(thing, flag) && !self.drives(part);
            match thing.role() {
                Role::Enemy if is_loose("held", Part::Enemy(index)) => {
                    let cause = format!("{} is held, but no wire releases it", thing.kind());
                    self.fault(tile, cause);
                }
                Role::Door if is_loose("open", Part::Door(tile)) => {
                    self.fault(tile, "door is open, but no wire leads to it".into());
                }
                Role::Secret if self.drives(Part::Pushwall(tile)) => {
                    let said = level.object_of(thing).and_then(|it| it.property("facing"));
                    let way = said.and_then(side_named).or(self.pushwall_way(tile));
                    let has_room =
                        |way: &Side| !level.is_solid(x + way.step()[0], y + way.step()[1]);
                    self.pushwall_ways.extend(way.map(|way| (tile, way)));
                    if way.filter(has_room).is_none() {
                        self.fault(tile, "pushwall has no room to slide".into());
                    }
                }
                _ => {}
            }
        }
        for object in level.objects().iter().filter(|it| starts_dark(it)) {
            if (object.lights().iter()).any(|&light| !self.drives(Part::Light(light))) {
                let cause = "light is off, but no wire leads to it".into();
                self.fault(tile_at(object.position()), cause);
            }
        }
    }
}

impl Sender {
    fn new(level: &Level, thing: &Thing, kind: SenderKind, tiles: Vec<Tile>) -> Self {
        let (face, [x, y]) = (face_of(thing), tiles[0]);
        let lever = |side: Side| {
            let cells = [level.scene().cell(x, y)?, thing.used_cell()?];
            Some((side, [cells[0].face(side)?, cells[1].face(side)?]))
        };
        let sides = face.map_or(Side::ALL.to_vec(), |side| vec![side]);
        let delay = thing.property("delay").and_then(|it| it.parse().ok());
        Self {
            kind,
            tiles,
            face,
            feet: height_of(thing.elevation()),
            is_once: has_flag(thing, "once"),
            delay: delay.unwrap_or(0.0),
            action: match thing.property("action") {
                Some("open") => Action::Open,
                Some("shut") => Action::Shut,
                _ => Action::Toggle,
            },
            parts: Vec::new(),
            relays: Vec::new(),
            levers: sides.into_iter().filter_map(lever).collect(),
        }
    }
}

impl Terminals<'_> {
    fn ends_of(&self, names: &Names<'_>, name: &str) -> Result<Ends, String> {
        let (objects, mut ends) = (names.find(name)?, Ends::default());
        for object in &objects {
            let lights = object.lights().iter();
            (ends.parts).extend(lights.map(|&light| (Part::Light(light), !starts_dark(object))));
            for &index in object.things() {
                let thing = &self.level.things()[index];
                let tile = tile_at(thing.position());
                ends.relays.extend(self.senders.get(&index));
                ends.parts.extend(match thing.role() {
                    Role::Door => Some((Part::Door(tile), has_flag(thing, "open"))),
                    Role::Secret => Some((Part::Pushwall(tile), false)),
                    Role::Enemy => Some((Part::Enemy(index), false)),
                    _ => None,
                });
            }
            if object.things().is_empty() && object.lights().is_empty() && !has_skill(object) {
                let lifts = self.lifts_under(object);
                ends.parts.extend(lifts.map(|it| (Part::Lift(it), false)));
            }
        }
        drop_repeats(&mut ends.parts);
        drop_repeats(&mut ends.relays);
        // What appears only at other skills has left an object with nothing in it.
        let is_left_out = |it: &&Object| it.things().is_empty() && has_skill(it);
        if ends.parts.is_empty() && ends.relays.is_empty() && !objects.iter().any(is_left_out) {
            return Err(format!(
                "{name:?} is no door, lift, pushwall, light, enemy, switch, plate or trigger"
            ));
        }
        Ok(ends)
    }

    fn lifts_under(&self, object: &Object) -> impl Iterator<Item = usize> {
        let corners = object.points().iter().copied().chain([object.position()]);
        let columns = corners.map(|corner| tile_at(corner)[0]);
        let (first, last) = (columns.clone().min(), columns.max());
        let near = [first.unwrap_or(0), 0]..=[last.unwrap_or(0), i32::MAX];
        self.lifts.range(near).filter_map(|(&tile, &lift)| {
            let [x, y] = centre(tile);
            (object.contains(x, y) || tile == tile_at(object.position())).then_some(lift)
        })
    }
}

fn kind_of(thing: &Thing) -> Option<SenderKind> {
    match thing.role() {
        Role::Switch => Some(SenderKind::Switch),
        Role::Plate => Some(SenderKind::Plate),
        Role::Trigger => Some(SenderKind::Trigger),
        _ => None,
    }
}

/// All that must be the same in touching cells for them to be one sender.
fn likeness(thing: &Thing) -> (&str, [Option<&str>; 6]) {
    let properties = ["id", "target", "action", "delay", "once", "facing"];
    (thing.kind(), properties.map(|name| thing.property(name)))
}

fn starts_dark(object: &Object) -> bool {
    object.property("off").is_some_and(is_true)
}

fn has_skill(object: &Object) -> bool {
    let of_layer = object.layer().and_then(|it| it.properties().get("skill"));
    object.property("skill").or(of_layer).is_some()
}

/// Of the sides that a pushwall has room to slide toward, that which leads farthest from a sender.
fn way_from(level: &Level, pushwall: Tile, sender: Tile) -> Option<Side> {
    let has_room = |&side: &Side| {
        let [x, y] = beside(pushwall, side);
        !level.is_solid(x, y)
    };
    let lead = |side: &Side| {
        let along = |axis: usize| side.step()[axis] * (pushwall[axis] - sender[axis]);
        along(0) + along(1)
    };
    Side::ALL.into_iter().filter(has_room).max_by_key(lead)
}

/// Keeps the first of each, in its place.
fn drop_repeats<T: Ord + Copy>(list: &mut Vec<T>) {
    let mut seen = BTreeSet::new();
    list.retain(|&it| seen.insert(it));
}
