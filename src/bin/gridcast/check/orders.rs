//! Tries the orders in which a player could fire a level's wires.
//!
//! One wire may shut what another opens, or work only once, so having been at a switch is not
//! enough. The search goes over *states*: a region, the keys in hand, and all that the wires
//! remember. The player is taken to be quick enough to beat any delay, and free to wait it out.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashSet};
use std::rc::Rc;

use gridcast::Role;

use super::reach::Reach;
use super::regions::{Regions, Step};
use super::rules::{Rules, key_bits};
use super::ways::Ways;
use crate::relief::Spot;
use crate::things::has_flag;
use crate::tile::Tile;
use crate::wires::{Part, SenderId};

/// The search gives up once the states that it has made hold this many flags. That is under a second.
const MOST_FLAGS: usize = 1 << 24;
/// What a state costs besides its flags.
const FLAGS_FOR_A_STATE: usize = 32;

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct State {
    region: usize,
    /// A bit for each key.
    keys: u8,
    /// By the parts' numbers.
    on: Vec<bool>,
    /// These two are by the senders' ids.
    spent: Vec<bool>,
    waiting: Vec<bool>,
}

struct Search<'a> {
    ways: &'a Ways<'a>,
    rules: &'a Rules,
    regions: Regions,
    /// The number of each part that bears on the player's way.
    parts: BTreeMap<Part, usize>,
    /// The senders that drive such a part, by their own wires or by others'.
    senders: BTreeSet<SenderId>,
    /// For each region, a spot for each switch that can be used in it.
    stands: Vec<BTreeMap<SenderId, Spot>>,
    /// The pushwall that shuts each tile once it has slid.
    rests: BTreeMap<Tile, Part>,
    /// The keys that are on a spot once a held enemy has been released there.
    held_keys: Vec<(Spot, Part, u8)>,
}

/// The spots in reach that some order gets to, or `None` if there are too many orders to try.
pub fn reached(reach: &Reach<'_>, rules: &Rules) -> Option<HashSet<Spot>> {
    let search = Search::of(reach, rules);
    let visits = search.visit_regions()?;
    let is_visited = |&spot: &Spot| search.regions.number(spot).is_some_and(|it| visits[it] > 0);
    Some(reach.spots().filter(is_visited).collect())
}

impl<'a> Search<'a> {
    fn of(reach: &'a Reach<'a>, rules: &'a Rules) -> Self {
        let ways = &reach.ways;
        let things = ways.level.things().iter().enumerate();
        let held = things.filter(|(_, it)| it.role() == Role::Enemy && has_flag(it, "held"));
        let held_keys = held.map(|(index, enemy)| {
            let keys = key_bits(rules.keys_in(enemy));
            (ways.spot_of(enemy), Part::Enemy(index), keys)
        });
        let held_keys = Vec::from_iter(held_keys.filter(|&(.., keys)| keys != 0));
        let bears_on_way = |part: &&Part| match part {
            Part::Door(_) | Part::Lift(_) | Part::Pushwall(_) => true,
            Part::Enemy(_) => held_keys.iter().any(|held| held.1 == **part),
            Part::Light(_) => false,
        };
        let parts = ways.wiring.senders().iter().flat_map(|it| &it.parts);
        let parts = BTreeSet::from_iter(parts.filter(bears_on_way).copied());
        let rests = BTreeMap::from_iter(parts.iter().filter_map(|&part| match part {
            Part::Pushwall(tile) => Some((ways.rest_of(tile), part)),
            _ => None,
        }));
        let senders = senders_of(ways, &parts);
        let regions = Regions::of(reach, |spot| {
            ways.keys_on(spot, rules).next().is_some()
                || ways.lock_on(spot).is_some()
                || ways.gate_on(spot).or(ways.driven_lift(spot)).is_some()
                || rests.contains_key(&spot.tile)
                || ways.treads_on(spot).any(|id| senders.contains(&id))
        });
        let mut stands = vec![BTreeMap::new(); regions.ways_out.len()];
        for (spot, region) in regions.spots() {
            let switches = [false, true].map(|is_on| ways.switches_from(spot, |_| is_on));
            let switches = switches.into_iter().flatten();
            stands[region].extend(
                switches
                    .filter(|id| senders.contains(id))
                    .map(|id| (id, spot)),
            );
        }
        Self {
            ways,
            rules,
            regions,
            parts: parts.into_iter().zip(0..).collect(),
            senders,
            stands,
            rests,
            held_keys,
        }
    }

    /// How many states each region has been come to in. Those of the regions that have been seen
    /// least go first, so a level that can be finished is soon seen whole, whatever its switches.
    fn visit_regions(&self) -> Option<Vec<usize>> {
        let mut visits = vec![0; self.stands.len()];
        let (mut unseen, mut flags) = (visits.len(), 0);
        let (mut known, mut pending) = (HashSet::new(), BinaryHeap::new());
        let mut latest: Option<Rc<State>> = None;
        loop {
            let entrances = self.ways.entrances().filter(|_| latest.is_none());
            let firsts = entrances.map(|spot| self.first_state(spot));
            let moves = latest.iter().flat_map(|state| self.moves(state));
            for state in firsts.chain(moves).map(Rc::new) {
                flags += FLAGS_FOR_A_STATE + state.on.len() + 2 * state.spent.len();
                if flags > MOST_FLAGS {
                    return None;
                }
                if known.insert(Rc::clone(&state)) {
                    let earlier = &mut visits[state.region];
                    unseen -= usize::from(*earlier == 0);
                    pending.push((Reverse(*earlier), known.len(), state));
                    *earlier += 1;
                }
                if unseen == 0 {
                    return Some(visits);
                }
            }
            match pending.pop() {
                Some((.., state)) => latest = Some(state),
                None => return Some(visits),
            }
        }
    }

    fn first_state(&self, entrance: Spot) -> State {
        let wiring = &self.ways.wiring;
        let state = State {
            region: 0,
            keys: key_bits(self.ways.carried_keys()),
            on: Vec::from_iter(self.parts.keys().map(|&part| wiring.starts_on(part))),
            spent: vec![false; wiring.senders().len()],
            waiting: vec![false; wiring.senders().len()],
        };
        self.arrive(state, None, entrance)
    }

    /// All that can happen next: a delay ends, or the player uses a switch or leaves the region.
    fn moves(&self, state: &State) -> impl Iterator<Item = State> {
        let is_on = move |part| self.is_on(state, part);
        let waiting = (0..state.waiting.len()).filter(|&id| state.waiting[id]);
        let waits = waiting.map(|id| {
            let mut next = state.clone();
            next.waiting[id] = false;
            self.deliver(&mut next, id);
            next
        });
        let switches = self.stands[state.region].iter();
        let usable =
            switches.filter(move |(id, spot)| self.ways.switches_from(**spot, is_on).contains(id));
        let throws = usable.map(|(&id, _)| {
            let mut next = state.clone();
            self.fire(&mut next, id);
            next
        });
        let steps = self.regions.ways_out[state.region].iter();
        let steps = steps.filter(|&&step| self.allows(state, step));
        let walks = steps.map(|&[from, to]| self.arrive(state.clone(), Some(from), to));
        waits.chain(throws).chain(walks)
    }

    fn allows(&self, state: &State, step @ [from, to]: Step) -> bool {
        let (ways, is_on) = (self.ways, |part| self.is_on(state, part));
        let is_walled_up = to.is_ground() && self.rests.get(&to.tile).is_some_and(|&it| is_on(it));
        let has_key = |key| state.keys & key_bits([key]) != 0;
        !is_walled_up
            && ways.gate_on(to).is_none_or(is_on)
            && ways.lock_on(to).is_none_or(has_key)
            && (ways.jumps(from).contains(&to) || ways.is_level(step, is_on))
    }

    /// Puts the player on a spot, to fire what is newly underfoot and take the keys that lie there.
    fn arrive(&self, mut state: State, from: Option<Spot>, to: Spot) -> State {
        state.region = self
            .regions
            .number(to)
            .expect("every spot in reach has a region");
        let is_pressed = |id| from.is_some_and(|from| self.ways.treads_on(from).any(|it| it == id));
        for id in self.ways.treads_on(to).filter(|&id| !is_pressed(id)) {
            self.fire(&mut state, id);
        }
        let lying = self.ways.things_on(to).filter(|it| !has_flag(it, "held"));
        state.keys |= key_bits(lying.flat_map(|it| self.rules.keys_in(it)));
        for &(spot, enemy, keys) in &self.held_keys {
            if spot == to && self.is_on(&state, enemy) {
                state.keys |= keys;
            }
        }
        state
    }

    fn fire(&self, state: &mut State, id: SenderId) {
        if self.sends_at_once(state, id) {
            self.deliver(state, id);
        }
    }

    /// Uses up a sender that works once, and sets one with a delay waiting.
    fn sends_at_once(&self, state: &mut State, id: SenderId) -> bool {
        let sender = &self.ways.wiring.senders()[id];
        if state.spent[id] || !self.senders.contains(&id) {
            return false;
        }
        state.spent[id] = sender.is_once;
        state.waiting[id] |= sender.delay > 0.0;
        sender.delay == 0.0
    }

    /// Acts on a sender's parts, and on those of the senders that it fires at once. A pulse that
    /// comes round again is left waiting, as the player can act between two rounds.
    fn deliver(&self, state: &mut State, first: SenderId) {
        let (mut delivered, mut round) = (BTreeSet::new(), BTreeSet::from([first]));
        while !round.is_empty() {
            let mut relays = BTreeSet::new();
            for id in round {
                if !delivered.insert(id) {
                    state.waiting[id] = true;
                    continue;
                }
                let sender = &self.ways.wiring.senders()[id];
                for part in &sender.parts {
                    if let Some(&number) = self.parts.get(part) {
                        state.on[number] = sender.action.turns(*part, state.on[number]);
                    }
                }
                relays.extend(&sender.relays);
            }
            relays.retain(|&id| self.sends_at_once(state, id));
            round = relays;
        }
    }

    fn is_on(&self, state: &State, part: Part) -> bool {
        self.parts
            .get(&part)
            .is_some_and(|&number| state.on[number])
    }
}

/// The senders whose firing can come to change one of some parts.
fn senders_of(ways: &Ways<'_>, parts: &BTreeSet<Part>) -> BTreeSet<SenderId> {
    let senders = ways.wiring.senders();
    let (mut firers, mut pending) = (vec![Vec::new(); senders.len()], Vec::new());
    for (id, sender) in senders.iter().enumerate() {
        sender.relays.iter().for_each(|&it| firers[it].push(id));
        pending.extend(
            sender
                .parts
                .iter()
                .any(|it| parts.contains(it))
                .then_some(id),
        );
    }
    let mut found = BTreeSet::new();
    while let Some(id) = pending.pop() {
        if found.insert(id) {
            pending.extend(&firers[id]);
        }
    }
    found
}
