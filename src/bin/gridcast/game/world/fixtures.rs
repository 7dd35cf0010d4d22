//! Fixtures on walls: the switches of wires, signs and alcoves.

use std::collections::BTreeMap;

use gridcast::Side;

use super::World;
use super::maths::{Heading, Tile, centre_of, side_toward};
use super::signs::Hint;

impl World {
    /// Takes what the level's alcoves hold off the floor.
    pub(super) fn stock_alcoves(&mut self) {
        let alcoves = self.connections.wiring.alcoves().iter();
        let faces = BTreeMap::from_iter(
            alcoves.flat_map(|alcove| alcove.held.iter().map(|&thing| (thing, alcove.face))),
        );
        for item in self.items.iter_mut().flatten() {
            let face = item.thing.and_then(|thing| faces.get(&thing));
            item.alcove = face.and_then(|face| Heading::toward(face.step()));
        }
    }

    /// The text of the sign that the player faces from the next cell.
    pub fn sign_ahead(&self) -> Option<&str> {
        let (tile, face) = self.face_ahead()?;
        self.wiring().sign_at(tile, face)
    }

    /// Uses the fixture ahead. Returns false if there is none.
    pub(super) fn use_fixture(&mut self) -> bool {
        let Some((tile, face)) = self.face_ahead() else {
            return false;
        };
        let connections = self.connections.clone();
        let wiring = &connections.wiring;
        let (switch, alcove) = (wiring.switch_at(tile, face), wiring.alcove_at(tile, face));
        if let Some(switch) = switch {
            if self.wired.circuit.throw(wiring, switch) {
                self.sound(|sounds| &sounds.switch, Some(centre_of(tile)));
            } else {
                self.refuse(Hint::SpentSwitch);
            }
        }
        if alcove.is_some() {
            self.empty_alcove(tile);
        }
        switch.is_some() || alcove.is_some() || wiring.sign_at(tile, face).is_some()
    }

    fn empty_alcove(&mut self, tile: Tile) {
        let (mut has_any, mut has_taken) = (false, false);
        for index in Vec::from_iter(self.lookups.items.at(tile)) {
            let Some(item) = self.items[index].filter(|item| item.alcove.is_some()) else {
                continue;
            };
            has_any = true;
            if self.take(item) {
                self.remove_item(index);
                has_taken = true;
            }
        }
        match (has_any, has_taken) {
            (false, _) => self.sound(|sounds| &sounds.nothing, None),
            (true, false) => self.refuse(Hint::NoNeed),
            (true, true) => {}
        }
    }

    fn refuse(&mut self, hint: Hint) {
        self.signs.give_hint(hint);
        self.sound(|sounds| &sounds.nothing, None);
    }

    /// The cell within the player's reach, and the side of it that they see.
    fn face_ahead(&self) -> Option<(Tile, Side)> {
        let (axis, sign) = self.player.quarter();
        let (tile, feet) = (self.tile_in_reach()?, self.player.altitude.feet);
        (self.grid.relief.reaches_fixture(feet, tile)).then(|| (tile, side_toward(axis, -sign)))
    }
}
