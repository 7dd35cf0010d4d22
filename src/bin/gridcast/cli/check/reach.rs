//! Where a player can get to, picking up keys on the way.

use std::collections::{HashMap, HashSet};

use gridcast::{Role, Side, Thing};

use super::rules::Rules;
use super::ways::Ways;
use crate::relief::Spot;
use crate::tile::beside;

/// How far a pushwall slides if it has the room, in both views.
const PUSH_TILES: usize = 2;

pub struct Reach<'a> {
    pub ways: Ways<'a>,
    spots: HashSet<Spot>,
}

/// A spot that the player stands on, and the side of it that a pushed wall then shuts.
type Stand = (Spot, Option<Side>);

impl<'a> Reach<'a> {
    pub fn of(ways: Ways<'a>, rules: &Rules) -> Self {
        let (mut stands, mut pending) = (HashSet::new(), vec![(ways.start(), None)]);
        let (mut held, mut locked) = (HashSet::new(), HashMap::<&str, Vec<Stand>>::new());
        while let Some(stand @ (spot, shut_side)) = pending.pop() {
            if !stands.insert(stand) {
                continue;
            }
            for key in ways.things_on(spot).flat_map(|it| rules.keys_in(it)) {
                held.insert(key);
                pending.extend(locked.remove(key).unwrap_or_default());
            }
            // Behind a pushwall, the way back has been walked already.
            let is_new_way =
                |side: &Side| ![Some(*side), Some(side.opposite())].contains(&shut_side);
            for side in Side::ALL.into_iter().filter(is_new_way) {
                for next in ways.onward(spot, side) {
                    match ways.lock_on(next).filter(|key| !held.contains(key)) {
                        Some(key) => locked.entry(key).or_default(),
                        None => &mut pending,
                    }
                    .extend(enter(&ways, next, side));
                }
            }
        }
        let spots = stands.into_iter().map(|(spot, _)| spot).collect();
        Self { ways, spots }
    }

    pub fn contains(&self, spot: Spot) -> bool {
        self.spots.contains(&spot)
    }

    /// In no order.
    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        self.spots.iter().copied()
    }

    pub fn gets_to(&self, thing: &Thing) -> bool {
        let mut stands = self.ways.stands_for(thing).into_iter();
        stands.any(|spot| self.contains(spot))
    }
}

/// Where a step toward one side, onto a spot, can bring the player if no door is locked.
fn enter(ways: &Ways<'_>, spot: Spot, side: Side) -> Vec<Stand> {
    match ways.is_pushwall(spot) {
        true if ways.allows_scenery => vec![(spot, None)],
        true => push(ways, spot, side),
        false => Vec::from_iter(ways.is_clear(spot).then_some((spot, None))),
    }
}

/// The spots that a pushwall leaves. It then stands in the way ahead.
fn push(ways: &Ways<'_>, home: Spot, side: Side) -> Vec<Stand> {
    let ahead = |spot: &Spot| Spot::ground(beside(spot.tile, side));
    let has_room = |spot: &Spot| {
        let next = ahead(spot);
        // Another pushwall may have been moved out of the way.
        (ways.is_clear(next) || ways.has(next, Role::Secret))
            && !ways.has(next, Role::Door)
            && ways.relief.slides(spot.tile, next.tile)
    };
    let track = std::iter::successors(Some(home), |spot| Some(ahead(spot)));
    let left = track.take(PUSH_TILES).take_while(has_room);
    left.map(|spot| (spot, Some(side))).collect()
}
