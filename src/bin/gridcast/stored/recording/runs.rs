//! A command for each tick, stored by runs of the same one.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

/// Each command, after the number of ticks that it lasts.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Runs<Command>(VecDeque<(u16, Command)>);

impl<Command> Default for Runs<Command> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<Command: Copy + PartialEq> Runs<Command> {
    pub fn push(&mut self, command: Command) {
        match self.0.back_mut() {
            Some((ticks, last)) if *last == command && *ticks < u16::MAX => *ticks += 1,
            _ => self.0.push_back((1, command)),
        }
    }

    /// Takes the command of the first tick that is left.
    pub fn next(&mut self) -> Option<Command> {
        while self.0.front()?.0 == 0 {
            self.0.pop_front();
        }
        let (ticks, command) = self.0.front_mut()?;
        *ticks -= 1;
        Some(*command)
    }

    pub fn ticks(&self) -> u64 {
        self.0.iter().map(|&(ticks, _)| u64::from(ticks)).sum()
    }

    /// The command of each run.
    pub fn commands(&self) -> impl Iterator<Item = &Command> {
        self.0.iter().map(|(_, command)| command)
    }
}

impl<Command: Copy + PartialEq> FromIterator<Command> for Runs<Command> {
    fn from_iter<I: IntoIterator<Item = Command>>(commands: I) -> Self {
        let mut runs = Self::default();
        commands.into_iter().for_each(|command| runs.push(command));
        runs
    }
}
