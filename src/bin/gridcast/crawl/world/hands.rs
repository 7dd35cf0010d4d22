//! What the player works, reads and takes.

use gridcast::{Level, Side, Thing};

use super::{FULL_HEALTH, World};
use crate::crawl::exits::is_switch;
use crate::game::Key;
use crate::relief::Spot;
use crate::tile::{Tile, tile_at};
use crate::wires::{Alcove, Part};

/// The sound of using what does not answer.
const NOTHING: &str = "nothing";

impl World {
    /// Whether an inner face is straight ahead.
    pub(super) fn is_fenced_in(&self, level: &Level) -> bool {
        let here = self.player.motion.to;
        here.spot().is_ground() && level.has_inner_face(here.tile[0], here.tile[1], here.facing)
    }

    pub(super) fn touches_ahead(&self) -> bool {
        let (here, relief) = (self.player.motion.to, &self.maze.relief);
        relief.touches_from(relief.floor(here.spot()), here.ahead())
    }

    /// The tile ahead, if the player can reach it. An inner face on a block is only paint.
    fn at_hand(&self, level: &Level) -> Option<Tile> {
        let ahead = self.player.motion.to.ahead();
        let is_fenced = self.is_fenced_in(level) && !self.maze.at(level, self.now).is_block(ahead);
        (!is_fenced && self.touches_ahead()).then_some(ahead)
    }

    /// Whether a switch, a sign or an alcove on a block is low enough for the player.
    fn reaches_fixture(&self, tile: Tile) -> bool {
        let relief = &self.maze.relief;
        relief.reaches_fixture(relief.floor(self.player.motion.to.spot()), tile)
    }

    /// The text of the sign that the player faces.
    pub fn sign(&self, level: &Level) -> Option<&str> {
        let face = self.player.motion.to.facing.opposite();
        let tile = self.at_hand(level).filter(|&it| self.reaches_fixture(it))?;
        self.wiring.sign_at(tile, face)
    }

    /// The alcove that a pickup lies in.
    pub fn alcove_of(&self, pickup: &Thing) -> Option<&Alcove> {
        let tile = tile_at(pickup.position());
        (Side::ALL.into_iter()).find_map(|face| self.wiring.alcove_at(tile, face))
    }

    /// Works what is ahead, or else the lift underfoot.
    pub(super) fn operate(&mut self, level: &Level) {
        let sound = match self.at_hand(level) {
            Some(tile) => self.work(level, tile),
            None => Some(NOTHING),
        };
        let lift = self.maze.relief.lift_at(self.player.motion.to.spot());
        match lift.filter(|&it| !self.wiring.drives(Part::Lift(it))) {
            Some(lift) if sound == Some(NOTHING) => self.maze.relief.lifts[lift].hurry(),
            _ => self.sounds.extend(sound.map(String::from)),
        }
    }

    /// Gives the sound that it makes.
    fn work(&mut self, level: &Level, tile: Tile) -> Option<&'static str> {
        let facing = self.player.motion.to.facing;
        let face = facing.opposite();
        let exit = (self.things.at(tile)).find(|&it| is_switch(&level.things()[it], face));
        if let Some(exit) = exit {
            self.leave_by(level, exit);
            return Some("switch");
        }
        let is_in_reach = self.reaches_fixture(tile);
        if let Some(switch) = self.wiring.switch_at(tile, face).filter(|_| is_in_reach) {
            if self.circuit.throw(&self.wiring, switch) {
                return Some("switch");
            }
            self.say("It will not move.");
            return Some(NOTHING);
        }
        if let Some(alcove) = self.wiring.alcove_at(tile, face).filter(|_| is_in_reach) {
            return self.empty_alcove(level, alcove.held.clone());
        }
        if self.maze.doors.contains_key(&tile) {
            return self.work_door(tile);
        }
        let (monsters, haunts) = (&self.monsters, &self.haunts);
        let is_taken = |spot: Spot| haunts.at(spot.tile).any(|it| monsters[it].stands_on(spot));
        if !self.wiring.drives(Part::Pushwall(tile))
            && self.maze.push(level, self.now, tile, facing, is_taken)
        {
            self.say("The wall grinds away.");
            return Some("pushwall");
        }
        // A sign is read for as long as it is faced.
        self.sign(level).is_none().then_some(NOTHING)
    }

    fn work_door(&mut self, tile: Tile) -> Option<&'static str> {
        let door = self.maze.doors[&tile].clone();
        let is_held = |key: &str| Key::named(key).is_some_and(|it| self.player.kit.has(it));
        if self.wiring.drives(Part::Door(tile)) {
            self.say("It has no handle. Something else must work it.");
            Some("door_locked")
        } else if let Some(key) = door.key.filter(|key| !is_held(key)) {
            self.say(format!("Locked. It takes the {key} key."));
            Some("door_locked")
        } else if self.is_taken(Spot::ground(tile)) || !self.maze.toggle_door(tile, self.now) {
            None
        } else if door.is_open {
            Some("door_close")
        } else {
            Some("door_open")
        }
    }

    fn empty_alcove(&mut self, level: &Level, mut held: Vec<usize>) -> Option<&'static str> {
        held.retain(|index| !self.taken.contains(index));
        let taken = held.iter().filter(|&&index| self.take(level, index));
        if taken.count() > 0 {
            return None;
        }
        self.say(if held.is_empty() {
            "The alcove is empty."
        } else {
            "That will keep until you are hurt."
        });
        Some(NOTHING)
    }

    /// Takes one of the level's pickups if it is still there and of use, and says whether it was.
    pub(super) fn take(&mut self, level: &Level, index: usize) -> bool {
        let kind = level.things()[index].kind();
        let is_wanted = !self.rules.gift(kind).only_heals() || self.player.kit.health < FULL_HEALTH;
        let is_taken = is_wanted && self.taken.insert(index);
        if is_taken {
            self.receive(kind);
        }
        is_taken
    }

    pub(super) fn receive(&mut self, kind: &str) {
        let (gift, kit) = (self.rules.gift(kind).clone(), &mut self.player.kit);
        kit.health = FULL_HEALTH.min(kit.health.saturating_add(gift.heals));
        kit.gold = kit.gold.saturating_add(gift.gold);
        kit.might = kit.might.saturating_add(gift.might);
        kit.keys |= gift.key.map_or(0, Key::bit);
        self.sounds.extend(gift.sound);
        self.say(format!("You take the {}.", kind.replace('_', " ")));
        if gift.ends {
            self.end(true);
        }
    }
}
