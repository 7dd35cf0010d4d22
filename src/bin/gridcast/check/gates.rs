//! What a level's wires mean to a player's way. A *gate* is a door, a pushwall or a lift that they drive.

use gridcast::Side;

use super::ways::Ways;
use crate::relief::{Gap, Spot, height_of};
use crate::things::PUSH_TILES;
use crate::tile::{Tile, beside};
use crate::wires::{Part, SenderId};

impl Ways<'_> {
    pub fn has_gates(&self) -> bool {
        let mut parts = self.wiring.senders().iter().flat_map(|it| &it.parts);
        parts.any(|part| matches!(part, Part::Door(_) | Part::Pushwall(_) | Part::Lift(_)))
    }

    /// The door or the pushwall that shuts a spot while it is off.
    pub fn gate_on(&self, spot: Spot) -> Option<Part> {
        let mut parts = [Part::Door(spot.tile), Part::Pushwall(spot.tile)].into_iter();
        parts.find(|&part| spot.is_ground() && self.wiring.drives(part))
    }

    /// The lift that a spot is on, if a wire drives it.
    pub fn driven_lift(&self, spot: Spot) -> Option<Part> {
        let lift = self.relief.lift_at(spot).map(Part::Lift);
        lift.filter(|&lift| self.wiring.drives(lift))
    }

    /// The tile that a driven pushwall comes to rest on, which is its own if it has no room.
    pub fn rest_of(&self, pushwall: Tile) -> Tile {
        let Some(way) = self.wiring.pushwall_way(pushwall) else {
            return pushwall;
        };
        let onward = |&tile: &Tile| self.lets_slide(tile, way).then(|| beside(tile, way));
        let track = std::iter::successors(Some(pushwall), onward);
        track.take(PUSH_TILES + 1).last().unwrap_or(pushwall)
    }

    /// The gaps that a spot can have, with each driven lift where `is_on` says and any other at
    /// either end.
    pub fn gaps(&self, spot: Spot, is_on: impl Fn(Part) -> bool) -> [Gap; 2] {
        let gap = self.relief.gap(spot);
        let Some(lift) = self.relief.lift_at(spot) else {
            return [gap; 2];
        };
        let ends = self.level.lifts()[lift].ends().map(height_of);
        let floors = match self.driven_lift(spot) {
            Some(part) => [ends[usize::from(is_on(part))]; 2],
            None => ends,
        };
        floors.map(|floor| Gap { floor, ..gap })
    }

    /// Whether heights let a player take a step, with the driven lifts where `is_on` says.
    pub fn is_level(&self, [from, to]: [Spot; 2], is_on: impl Fn(Part) -> bool) -> bool {
        let [heres, theres] = [from, to].map(|spot| self.gaps(spot, &is_on));
        let leads = |here: &Gap| theres.iter().any(|&there| here.leads_to(there));
        self.driven_lift(from).or(self.driven_lift(to)).is_none() || heres.iter().any(leads)
    }

    /// The switches that a player on a spot can use, with the driven lifts where `is_on` says.
    pub fn switches_from(&self, spot: Spot, is_on: impl Fn(Part) -> bool) -> Vec<SenderId> {
        let gaps = self.gaps(spot, is_on);
        let switch_toward = |side: Side| {
            let tile = beside(spot.tile, side);
            let is_touched = |gap: &Gap| self.relief.reaches_fixture(gap.floor, tile);
            let switch = self.wiring.switch_at(tile, side.opposite());
            switch.filter(|_| gaps.iter().any(is_touched))
        };
        Side::ALL.into_iter().filter_map(switch_toward).collect()
    }

    /// The plates and triggers of a spot.
    pub fn treads_on(&self, spot: Spot) -> impl Iterator<Item = SenderId> {
        self.wiring.underfoot(spot.tile, self.relief.floor(spot))
    }

    /// Every sender that a player on a spot could fire, wherever the lifts are.
    pub fn senders_from(&self, spot: Spot) -> impl Iterator<Item = SenderId> {
        let switches = [false, true].map(|is_on| self.switches_from(spot, |_| is_on));
        switches.into_iter().flatten().chain(self.treads_on(spot))
    }
}
