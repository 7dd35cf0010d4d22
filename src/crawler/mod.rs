//! The stepped view of a dungeon crawler: a [`lens`] for the raycaster, and a [`Painter`] of drawn pieces.
//!
//! ```
//! use gridcast::{Camera, Renderer, Scene, View, crawler};
//! let player = Camera::at(3.5, 6.5).facing(90.0);
//! let view = View::new(448, 272, crawler::eye(player)).with_lens(crawler::lens([448, 272]));
//! let frame = Renderer::cpu().render(&Scene::new(8, 8)?, &view)?;
//! # Ok::<(), gridcast::Error>(())
//! ```

mod cut;
pub(crate) mod fixtures;
mod folder;
mod painter;
mod plane;
mod sight;
mod table;

pub use cut::cut_pieces;
pub use painter::Painter;

use crate::error::Result;
use crate::{Camera, Lens, Level, formats};

/// The table that places pieces unless their folder has a `table.toml` of its own.
pub const TABLE: &str = include_str!("../../assets/crawler/table.toml");

/// How far behind the player the eye is, in tiles.
const SETBACK: f64 = 1.0;
/// Sprites show from this far ahead of the player, which hides what shares their tile.
const SPRITE_NEAR: f64 = 0.25;

/// The lens that sees the 23 wall faces of the classic view from [`eye`], in a frame of any size.
///
/// It takes in 50 degrees across, so a wider frame shows less floor and ceiling.
pub fn lens([width, height]: [u32; 2]) -> Lens {
    const PIXEL_ASPECT: f64 = 5.0 / 7.0;
    let frame_heights = 15.0 / 14.0 * PIXEL_ASPECT * f64::from(width) / f64::from(height.max(1));
    // Only a sliver of a frame reaches these limits. Trading aspect keeps its 50 degrees for longer.
    let focal_length = frame_heights.clamp(0.08, 16.0);
    // Walls are wider than high, but sprites keep the shape of their pictures.
    Lens {
        sprite_width: PIXEL_ASPECT,
        ..Lens::default()
    }
    .with_focal_length(focal_length)
    .with_pixel_aspect((PIXEL_ASPECT * focal_length / frame_heights).clamp(0.25, 4.0))
    .with_horizon(38.0 / 136.0)
    .with_eye_height(0.7375)
    .with_range(SETBACK, 4.5)
    .with_sprite_near(SETBACK + SPRITE_NEAR)
}

/// Where the eye of a player is: a tile behind them. The [`lens`] sees through whatever is there.
pub fn eye(player: Camera) -> Camera {
    player.advanced(-SETBACK)
}

/// The built-in dungeon, at a skill from 1 to 4.
pub fn dungeon(skill: u32) -> Result<Level> {
    let skill = crate::error::within("the skill", skill, 1..=4)?;
    formats::read_embedded(DUNGEON.0, DUNGEON.1, skill)
}

/// The name and the text of the map of [`dungeon`].
pub(crate) const DUNGEON: (&str, &str) = (
    "dungeon.map",
    include_str!("../../assets/crawler/dungeon.map"),
);
