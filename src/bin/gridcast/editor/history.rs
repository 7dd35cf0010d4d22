//! Undo and redo. A step keeps only the lines that it replaced.

use std::collections::HashMap;

use gridcast::Cell;

use super::document::{Delta, Dirty};
use super::project::{Project, Roster};
use crate::tile::Tile;

/// What takes back one change.
pub enum Act {
    /// With the number of its document.
    Lines(usize, Delta),
    Roster(Roster),
}

pub struct Step {
    pub name: &'static str,
    /// Later edits with the same number join this step.
    pub gesture: Option<Gesture>,
    /// The documents that were shown before it and after it.
    pub shown: [usize; 2],
    /// In the order done.
    pub acts: Vec<Act>,
}

pub struct Gesture {
    pub number: u64,
    pub surveyed: HashMap<Tile, Cell>,
    /// What could be redone before it began, and can again if it is cancelled.
    pub undone: Vec<Step>,
}

#[derive(Default)]
pub struct History {
    pub done: Vec<Step>,
    pub undone: Vec<Step>,
}

impl History {
    /// Takes out the latest step, if it is that of a gesture.
    pub fn take_gesture(&mut self, number: Option<u64>) -> Option<Step> {
        self.done.pop_if(|step| {
            step.gesture
                .as_ref()
                .is_some_and(|it| Some(it.number) == number)
        })
    }

    /// The name of the step that undo would take back, and of that which redo would do.
    pub fn next_names(&self) -> [Option<&'static str>; 2] {
        let last = |steps: &[Step]| {
            steps
                .iter()
                .rfind(|step| !step.acts.is_empty())
                .map(|step| step.name)
        };
        [last(&self.done), last(&self.undone)]
    }
}

impl Project {
    /// Takes back the latest acts, and gives those that take that back in turn.
    pub fn revert(&mut self, acts: Vec<Act>) -> Vec<Act> {
        let revert = |act| match act {
            Act::Lines(number, delta) => Act::Lines(number, self.documents[number].revert(delta)),
            Act::Roster(roster) => self.set_roster(roster),
        };
        acts.into_iter().rev().map(revert).collect()
    }
}

/// What some acts have changed of one document.
pub fn dirt_of(acts: &[Act], document: usize) -> Dirty {
    let dirt = acts.iter().map(|act| match act {
        Act::Lines(number, delta) if *number == document => delta.dirty,
        Act::Lines(..) | Act::Roster(_) => Dirty::Nothing,
    });
    dirt.fold(Dirty::Nothing, Dirty::and)
}
