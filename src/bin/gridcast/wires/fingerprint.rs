//! Tells whether a save or a recording was made with the same wires.

use super::{Part, Sender, Wiring};

impl Wiring {
    /// A hash of all that bears on play. What a sign says does not, nor where a light is.
    pub fn fingerprint(&self) -> u64 {
        let part = |&part: &Part| {
            let (kind, place) = match part {
                Part::Door(tile) => ("door", tile),
                Part::Pushwall(tile) => ("pushwall", tile),
                Part::Lift(index) => ("lift", [index as i32, 0]),
                Part::Enemy(index) => ("enemy", self.enemy_tiles[&index]),
                Part::Light(_) => ("light", [0, 0]),
            };
            (kind, place, self.driven[&part].number, self.starts_on(part))
        };
        let sender = |it: &Sender| {
            let place = (
                it.kind as u8,
                it.tiles.clone(),
                it.face.map(|it| it as u8),
                it.feet,
            );
            let ends = (Vec::from_iter(it.parts.iter().map(part)), it.relays.clone());
            (place, it.is_once, it.delay, it.action as u8, ends)
        };
        let ways = self
            .pushwall_ways
            .iter()
            .map(|(tile, &way)| (tile, way as u8));
        let alcoves = self.alcoves().iter().map(|it| (it.tile, it.face as u8));
        let teleporters = self.teleporters().iter().map(|it| {
            let to = it.arrival;
            (it.tile, to.position(), to.degrees(), to.elevation())
        });
        let passages = self.passages().iter();
        let passages = passages.map(|it| (it.tile, &it.level, &it.target, it.is_hole));
        crate::game::hash_of(&(
            Vec::from_iter(self.senders.iter().map(sender)),
            Vec::from_iter(ways),
            Vec::from_iter(alcoves),
            Vec::from_iter(teleporters),
            Vec::from_iter(passages),
            Vec::from_iter(&self.damage),
        ))
    }
}
