use serde::{Deserialize, Serialize};

/// One degree, in the unit of [`Command::turn`].
pub const DEGREE: i32 = 1000;
/// What a direction key gives [`Command::forward`] or [`Command::sideways`].
pub const WALK: i16 = 35;
/// The same, with the run key down.
pub const RUN: i16 = 70;

/// All that the player does in one tick.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    /// The whole tick's turn, positive to the left.
    pub turn: i32,
    /// Thrust for each tic.
    pub forward: i16,
    /// Thrust for each tic, positive to the right.
    pub sideways: i16,
    pub fire: bool,
    /// Opens a door, pushes a wall or throws a switch.
    pub operate: bool,
    /// The weapon to take in hand, from 0.
    pub weapon: Option<u8>,
}
