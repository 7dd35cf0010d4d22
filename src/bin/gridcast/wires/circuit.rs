//! The state of a level's wires, from tick to tick.

use std::collections::BTreeSet;

use anyhow::Result;
use gridcast::Level;
use serde::{Deserialize, Serialize};

use super::{Part, SenderId, SenderKind, Wiring};
use crate::relief::Height;
use crate::tile::Tile;

/// How many pulses of one sender can wait out its delay at once. Any further are lost.
const MOST_WAITING: usize = 16;

/// What a tick of the circuit has for the game to act on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Signal {
    /// The player has pressed the plate of a tile.
    Pressed(Tile),
    /// A part has been turned on or off.
    Changed(Part, bool),
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Circuit {
    /// The numbers of the parts that are not as they started.
    flipped: BTreeSet<usize>,
    /// The switches whose levers are down, and the senders that work `once` and have.
    thrown: BTreeSet<SenderId>,
    underfoot: BTreeSet<SenderId>,
    /// Each pulse that is on its way, with the ticks that it has waited.
    pulses: BTreeSet<(SenderId, u32)>,
}

impl Circuit {
    /// Whether a stored circuit names only what a level has.
    pub fn is_consistent(&self, wiring: &Wiring) -> bool {
        let waiting = self.pulses.iter().map(|(id, _)| id);
        let mut senders = self.thrown.iter().chain(&self.underfoot).chain(waiting);
        senders.all(|&id| id < wiring.senders.len())
            && self.flipped.iter().all(|&it| it < wiring.driven.len())
    }

    /// Whether a door is to be open, a lift at its far end, a light lit, a pushwall pushed or an
    /// enemy awake. A part that no wire leads to is never on.
    pub fn is_on(&self, wiring: &Wiring, part: Part) -> bool {
        let driven = wiring.driven.get(&part);
        driven.is_some_and(|it| it.starts_on != self.flipped.contains(&it.number))
    }

    /// Fires a sender, and says whether it worked. Its wires act in a later [`tick`](Self::tick).
    pub fn throw(&mut self, wiring: &Wiring, id: SenderId) -> bool {
        let sender = &wiring.senders[id];
        let is_spent = sender.is_once && self.thrown.contains(&id);
        let is_busy = self.pulses.range((id, 0)..=(id, u32::MAX)).count() >= MOST_WAITING;
        // However many wires fire a sender in one tick, it sends one pulse.
        if is_spent || is_busy || !self.pulses.insert((id, 0)) {
            return false;
        }
        if sender.is_once || sender.kind == SenderKind::Switch {
            flip(&mut self.thrown, id);
        }
        true
    }

    /// Takes where the player stands. What a pulse fires acts only in the next tick, so a loop of
    /// wires goes round once in as many ticks as it has senders, and cannot hang one.
    pub fn tick(
        &mut self,
        wiring: &Wiring,
        ticks_per_second: u32,
        tile: Tile,
        feet: Height,
    ) -> Vec<Signal> {
        let mut signals = Vec::new();
        let before = std::mem::replace(&mut self.underfoot, wiring.underfoot(tile, feet).collect());
        for id in Vec::from_iter(self.underfoot.difference(&before).copied()) {
            if self.throw(wiring, id) && wiring.senders[id].kind == SenderKind::Plate {
                signals.push(Signal::Pressed(tile));
            }
        }
        for id in self.take_due_pulses(wiring, ticks_per_second) {
            let sender = &wiring.senders[id];
            for &part in &sender.parts {
                let was_on = self.is_on(wiring, part);
                if sender.action.turns(part, was_on) != was_on {
                    flip(&mut self.flipped, wiring.driven[&part].number);
                    signals.push(Signal::Changed(part, !was_on));
                }
            }
            for &relay in &sender.relays {
                self.throw(wiring, relay);
            }
        }
        signals
    }

    /// Makes the lights and the levers of a level's scene match.
    pub fn show(&self, wiring: &Wiring, level: &mut Level) -> Result<()> {
        for &(id, strength) in &wiring.strengths {
            let is_lit = self.is_on(wiring, Part::Light(id));
            let strength = if is_lit { strength } else { 0.0 };
            if let Some(light) = level.scene().light(id) {
                (level.scene_mut()).set_light(id, light.with_strength(strength))?;
            }
        }
        for (id, sender) in wiring.senders.iter().enumerate() {
            let ([x, y], look) = (sender.tiles[0], usize::from(self.thrown.contains(&id)));
            for &(side, pictures) in &sender.levers {
                let cell = level.scene().cell(x, y);
                if let Some(cell) = cell.filter(|it| it.face(side) != Some(pictures[look])) {
                    (level.scene_mut()).set_cell(x, y, cell.with_face(side, pictures[look]))?;
                }
            }
        }
        Ok(())
    }

    /// Ages every pulse by a tick, and takes out those whose delay is over.
    fn take_due_pulses(&mut self, wiring: &Wiring, ticks_per_second: u32) -> Vec<SenderId> {
        let mut due = Vec::new();
        for (id, age) in std::mem::take(&mut self.pulses) {
            let delay = wiring.senders[id].delay * f64::from(ticks_per_second);
            if f64::from(age) >= delay.round() {
                due.push(id);
            } else {
                self.pulses.insert((id, age + 1));
            }
        }
        due
    }
}

fn flip(set: &mut BTreeSet<usize>, member: usize) {
    if !set.remove(&member) {
        set.insert(member);
    }
}
