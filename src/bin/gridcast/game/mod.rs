//! The game's rules. Given the same levels, seed and commands, it always does the same.

mod clock;
mod command;
mod hash;
mod identity;
pub mod pack;
mod present;
mod report;
mod scenery;
mod session;
mod stage;
mod tally;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod unheeded;
mod world;

pub use clock::Clock;
pub use command::{Command, DEGREE, Gaze, RUN, WALK};
pub use hash::hash_of;
pub use identity::Identity;
pub use pack::{Key, Pack};
pub use present::{Pictures, Presenter, Shot};
pub use report::Hud;
pub use session::{Game, Phase, Start, State};
pub use tally::Tally;
pub use unheeded::note_unheeded;
pub use world::{Blow, Face, Hint, Mode};
