//! Presses waiting to be obeyed, and keys held down.

use std::collections::VecDeque;

/// More than this many presses ahead of the animation would walk on after the player has stopped.
const QUEUE_LENGTH: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Input {
    Forward,
    Back,
    StepLeft,
    StepRight,
    TurnLeft,
    TurnRight,
    Use,
    Attack,
}

#[derive(Default)]
pub struct Inputs {
    queue: VecDeque<Input>,
    /// Kept apart from the queue, so that a tired arm does not hold up a dodge.
    wants_attack: bool,
    held: Vec<Input>,
}

impl Inputs {
    pub fn tap(&mut self, input: Input) {
        if input == Input::Attack {
            self.wants_attack = true;
        } else if self.queue.len() < QUEUE_LENGTH {
            self.queue.push_back(input);
        }
    }

    pub fn hold(&mut self, input: Input) {
        self.release(input);
        self.held.push(input);
    }

    pub fn release(&mut self, input: Input) {
        self.held.retain(|&held| held != input);
    }

    pub fn take_attack(&mut self) -> bool {
        std::mem::take(&mut self.wants_attack) || self.held.contains(&Input::Attack)
    }

    /// The oldest press, or else the newest key that is held and repeats.
    pub fn take_move(&mut self) -> Option<Input> {
        let repeating = self
            .held
            .iter()
            .rfind(|input| !matches!(input, Input::Use | Input::Attack));
        self.queue.pop_front().or(repeating.copied())
    }
}
