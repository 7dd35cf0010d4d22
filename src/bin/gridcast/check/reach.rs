//! Where a player can get to, picking up keys and firing wires on the way.

use std::collections::{HashMap, HashSet};

use gridcast::{Side, Thing};

use super::orders;
use super::rules::Rules;
use super::ways::Ways;
use crate::relief::Spot;
use crate::things::PUSH_TILES;
use crate::tile::beside;
use crate::wires::{Action, Part, SenderId};

pub struct Reach<'a> {
    pub ways: Ways<'a>,
    spots: HashSet<Spot>,
    /// False if the wires can be fired in too many orders to try. They are then taken to open all
    /// that they can, and to shut nothing.
    pub is_certain: bool,
}

/// A spot that the player stands on, and the side of it that a pushed wall then shuts.
type Stand = (Spot, Option<Side>);

/// What a step may have to wait for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Need<'a> {
    Key(&'a str),
    Wire(Part),
}

/// A flood in which what has been opened stays open.
struct Flood<'a> {
    pending: Vec<Stand>,
    met: HashSet<Need<'a>>,
    waiting: HashMap<Need<'a>, Vec<Stand>>,
    fired: HashSet<SenderId>,
}

impl<'a> Reach<'a> {
    pub fn of(mut ways: Ways<'a>, rules: &Rules) -> Self {
        ways.find_jumps(rules);
        let mut reach = Self {
            spots: Flood::fill(&ways, rules),
            ways,
            is_certain: true,
        };
        if !reach.ways.wiring.senders().is_empty() {
            match orders::reached(&reach, rules) {
                Some(spots) => reach.spots = spots,
                None => reach.is_certain = false,
            }
        }
        reach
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

impl<'a> Flood<'a> {
    fn fill(ways: &Ways<'a>, rules: &Rules) -> HashSet<Spot> {
        let mut flood = Self {
            pending: Vec::from_iter(ways.entrances().map(|spot| (spot, None))),
            met: ways.carried_keys().map(Need::Key).collect(),
            waiting: HashMap::new(),
            fired: HashSet::new(),
        };
        let mut stands = HashSet::new();
        while let Some(stand) = flood.pending.pop() {
            if stands.insert(stand) {
                flood.visit(ways, rules, stand);
            }
        }
        stands.into_iter().map(|(spot, _)| spot).collect()
    }

    fn visit(&mut self, ways: &Ways<'a>, rules: &Rules, (spot, shut_side): Stand) {
        for key in ways.keys_on(spot, rules) {
            self.meet(Need::Key(key));
        }
        if !ways.wiring.is_empty() {
            self.fire(ways, ways.senders_from(spot).collect());
            (self.pending).extend(ways.jumps(spot).into_iter().map(|spot| (spot, None)));
        }
        // Behind a pushwall, the way back has been walked already.
        let is_new_way = |side: &Side| ![Some(*side), Some(side.opposite())].contains(&shut_side);
        for side in Side::ALL.into_iter().filter(is_new_way) {
            for next in ways.onward(spot, side) {
                let stands = enter(ways, next, side);
                let needs = needs(ways, [spot, next]);
                if needs.is_empty() || needs.iter().any(|need| self.met.contains(need)) {
                    self.pending.extend(stands);
                    continue;
                }
                for need in needs {
                    self.waiting.entry(need).or_default().extend(&stands);
                }
            }
        }
    }

    fn fire(&mut self, ways: &Ways<'_>, mut senders: Vec<SenderId>) {
        while let Some(id) = senders.pop() {
            let sender = &ways.wiring.senders()[id];
            if self.fired.insert(id) {
                senders.extend(&sender.relays);
                if sender.action != Action::Shut {
                    (sender.parts.iter()).for_each(|&part| self.meet(Need::Wire(part)));
                }
            }
        }
    }

    fn meet(&mut self, need: Need<'a>) {
        self.met.insert(need);
        (self.pending).extend(self.waiting.remove(&need).unwrap_or_default());
    }
}

/// If there are any, a step can be taken only once one of them is met.
fn needs<'a>(ways: &Ways<'a>, step @ [_, to]: [Spot; 2]) -> Vec<Need<'a>> {
    if let Some(key) = ways.lock_on(to) {
        return vec![Need::Key(key)];
    }
    if let Some(gate) = ways.gate_on(to).filter(|&it| !ways.wiring.starts_on(it)) {
        return vec![Need::Wire(gate)];
    }
    let lifts = step.into_iter().filter_map(|spot| ways.driven_lift(spot));
    let awaited = lifts.filter(|_| !ways.is_level(step, |_| false));
    awaited.map(Need::Wire).collect()
}

/// Where a step toward one side, onto a spot, can bring the player if nothing is locked.
fn enter(ways: &Ways<'_>, spot: Spot, side: Side) -> Vec<Stand> {
    match ways.is_pushwall(spot) {
        true if ways.allows_scenery || ways.gate_on(spot).is_some() => vec![(spot, None)],
        true => push(ways, spot, side),
        false => Vec::from_iter(ways.is_clear(spot).then_some((spot, None))),
    }
}

/// The spots that a pushwall leaves. It then stands in the way ahead.
fn push(ways: &Ways<'_>, home: Spot, side: Side) -> Vec<Stand> {
    let ahead = |spot: &Spot| Some(Spot::ground(beside(spot.tile, side)));
    let track = std::iter::successors(Some(home), ahead).take(PUSH_TILES);
    let left = track.take_while(|spot| ways.lets_slide(spot.tile, side));
    left.map(|spot| (spot, Some(side))).collect()
}
