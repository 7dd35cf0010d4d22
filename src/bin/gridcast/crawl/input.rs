//! Presses waiting to be obeyed, and keys held down.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

/// More than this many presses ahead of the animation would walk on after the player has stopped.
const QUEUE_LENGTH: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

/// What the player did in one tick. A recording is a list of these.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    Wait,
    /// A swing of the blade, and perhaps a move with it.
    Attack(Option<Input>),
    Move(Input),
    /// Leaves an ending, for the next level or for another try.
    GoOn,
}

impl Command {
    pub fn of(attacks: bool, input: Option<Input>) -> Self {
        match input {
            _ if attacks => Self::Attack(input),
            Some(input) => Self::Move(input),
            None => Self::Wait,
        }
    }

    /// The presses that it stands for.
    pub fn inputs(self) -> impl Iterator<Item = Input> {
        let inputs = match self {
            Self::Attack(input) => [Some(Input::Attack), input],
            Self::Move(input) => [None, Some(input)],
            Self::Wait | Self::GoOn => [None; 2],
        };
        inputs.into_iter().flatten()
    }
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

    /// Presses that were meant for one place must not be obeyed in another.
    pub fn forget_taps(&mut self) {
        (self.queue, self.wants_attack) = Default::default();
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
