//! Places that a player can get into, and from which the level can then no longer be finished.
//!
//! A drop cannot be undone, so it matters which keys are in hand by then. The search therefore
//! goes over *states*: a region, with a set of keys.

use std::collections::{BTreeSet, HashMap};

use super::faults::Fault;
use super::reach::Reach;
use super::regions::{Regions, Step};
use super::rules::{Rules, key_bits};
use crate::game::Key;
use crate::relief::{STEP, Spot, in_tiles};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    region: usize,
    /// A bit for each [`Key`].
    keys: u8,
}

/// Every state that play can come to. The lists are by the states' numbers, which go nearest first.
struct Graph {
    states: Vec<State>,
    /// The states that one step leads to, each with that step.
    onward: Vec<Vec<(usize, Step)>>,
    backward: Vec<Vec<usize>>,
}

/// One fault for each pit, where a player first gets into it. `goals` are the spots from which the
/// level is finished. If play cannot get to any, the way out is the way back to the start.
pub fn find(reach: &Reach<'_>, rules: &Rules, goals: &[Spot]) -> Vec<Fault> {
    let ways = &reach.ways;
    if ways.relief.is_flat() {
        return Vec::new();
    }
    let keys_on = |spot| key_bits(ways.keys_on(spot, rules));
    let regions = Regions::of(reach, |it| keys_on(it) != 0 || ways.lock_on(it).is_some());
    let graph = Graph::of(reach, &regions, keys_on);
    let start = [ways.start()];
    let mut ends = [goals, &start].into_iter().map(|spots| {
        let ends = BTreeSet::from_iter(spots.iter().filter_map(|&it| regions.number(it)));
        let numbers = 0..graph.states.len();
        Vec::from_iter(numbers.filter(|&it| ends.contains(&graph.states[it].region)))
    });
    let ends = ends.find(|states| !states.is_empty());
    let mut is_safe = vec![false; graph.states.len()];
    spread(ends.unwrap_or_default(), &mut is_safe, |state| {
        graph.backward[state].clone()
    });
    graph.faults(reach, &is_safe)
}

impl Graph {
    fn of(reach: &Reach<'_>, regions: &Regions, keys_on: impl Fn(Spot) -> u8) -> Self {
        let enter = |spot: Spot, held: u8| {
            let (region, keys) = (regions.number(spot)?, held | keys_on(spot));
            let is_open = (reach.ways.lock_on(spot)).is_none_or(|key| held & key_bits([key]) != 0);
            is_open.then_some(State { region, keys })
        };
        let keys = keys_on(reach.ways.start()) | key_bits(reach.ways.carried_keys());
        let mut graph = Self {
            states: vec![State { region: 0, keys }],
            onward: Vec::new(),
            backward: vec![Vec::new()],
        };
        let mut numbers = HashMap::from([(graph.states[0], 0)]);
        while let Some(&State { region, keys }) = graph.states.get(graph.onward.len()) {
            let (from, mut onward) = (graph.onward.len(), Vec::new());
            for &step @ [_, spot] in &regions.ways_out[region] {
                let Some(state) = enter(spot, keys) else {
                    continue;
                };
                let to = *numbers.entry(state).or_insert_with(|| {
                    graph.states.push(state);
                    graph.backward.push(Vec::new());
                    graph.states.len() - 1
                });
                graph.backward[to].push(from);
                onward.push((to, step));
            }
            graph.onward.push(onward);
        }
        graph
    }

    fn faults(&self, reach: &Reach<'_>, is_safe: &[bool]) -> Vec<Fault> {
        let safe = (0..self.states.len()).filter(|&it| is_safe[it]);
        let mut safe_keys = HashMap::new();
        for State { region, keys } in safe.clone().map(|it| self.states[it]) {
            safe_keys.entry(region).or_insert(keys);
        }
        let (mut is_known, mut told, mut faults) = (is_safe.to_vec(), BTreeSet::new(), Vec::new());
        for &(to, step) in safe.flat_map(|it| &self.onward[it]) {
            let State { region, keys } = self.states[to];
            if !is_known[to] && !told.contains(&region) {
                let lacked = safe_keys.get(&region).map_or(0, |safe| safe & !keys);
                faults.push(fault(reach, step, lacked));
            }
            let pit = spread(vec![to], &mut is_known, |state| {
                Vec::from_iter(self.onward[state].iter().map(|&(to, _)| to))
            });
            told.extend(pit.into_iter().map(|state| self.states[state].region));
        }
        faults
    }
}

/// `lacked` are the keys with which there would be a way out.
fn fault(reach: &Reach<'_>, [edge, pit]: Step, lacked: u8) -> Fault {
    let lacked = Key::ALL.into_iter().filter(|key| lacked & key.bit() != 0);
    let unless = match Vec::from_iter(lacked.map(Key::name)).join(" or the ") {
        keys if keys.is_empty() => keys,
        keys => format!(" without the {keys} key"),
    };
    let ([x, y], drop) = (edge.tile, reach.ways.relief.drop_between(edge, pit));
    let cause = match drop.filter(|&drop| drop > STEP).map(in_tiles) {
        Some(drop) => {
            format!("pit has no way out{unless}, after a drop of {drop:.2} from cell {x},{y}")
        }
        None => format!("there is no way out{unless}, after the step from cell {x},{y}"),
    };
    let cell = pit.tile;
    Fault { cell, cause }
}

/// Marks these states and all that `next` leads to from them. Gives those that had no mark.
fn spread(
    mut pending: Vec<usize>,
    is_marked: &mut [bool],
    next: impl Fn(usize) -> Vec<usize>,
) -> Vec<usize> {
    let mut found = Vec::new();
    while let Some(state) = pending.pop() {
        if !std::mem::replace(&mut is_marked[state], true) {
            pending.extend(next(state));
            found.push(state);
        }
    }
    found
}
