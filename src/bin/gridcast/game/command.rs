use serde::{Deserialize, Serialize};

use super::hash::is_default;
use crate::relief::{Height, ONE_TILE};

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
    #[serde(default, skip_serializing_if = "is_default")]
    pub gaze: Gaze,
}

/// Where the crosshair is, up and down. Only a level with heights heeds it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gaze {
    /// How steeply the line of the crosshair rises. It is `None` for a player who cannot look up
    /// or down, and whose shots are helped instead.
    pub slope: Option<i16>,
    /// From 0, upright, to 255.
    pub crouch: u8,
}

impl Gaze {
    pub const HELPED: Self = Self {
        slope: None,
        crouch: 0,
    };
    /// A rise of a tile for each tile ahead.
    pub const SLOPE_OF_ONE: i16 = 1024;
    /// How far a full crouch lowers the eye, in tiles.
    pub const CROUCH_DEPTH: f64 = 0.2;

    /// `crouch` runs from 0 to 1.
    pub fn new(slope: Option<f64>, crouch: f64) -> Self {
        Self {
            slope: slope.map(|slope| (slope * f64::from(Self::SLOPE_OF_ONE)).round() as i16),
            crouch: (crouch * f64::from(u8::MAX)).round() as u8,
        }
    }

    /// The slope and the crouch, as [`Gaze::new`] takes them.
    pub fn parts(self) -> [f64; 2] {
        [
            f64::from(self.slope.unwrap_or(0)) / f64::from(Self::SLOPE_OF_ONE),
            f64::from(self.crouch) / f64::from(u8::MAX),
        ]
    }

    /// How far the crouch lowers the eye.
    pub fn stoop(self) -> Height {
        const DEEPEST: Height = (Gaze::CROUCH_DEPTH * ONE_TILE as f64) as Height;
        DEEPEST * Height::from(self.crouch) / Height::from(u8::MAX)
    }
}
