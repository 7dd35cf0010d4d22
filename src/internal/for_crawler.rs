//! What the program's crawler needs of campaigns and of the painter.

use crate::crawler::Painter;
pub use crate::crawler::fixtures::Fixtures;
use crate::{Camera, Campaign, Error, Level, Overlay, Scene, Sprite};

/// The built-in dungeon, as a campaign of one level.
pub fn dungeon_campaign() -> Campaign {
    Campaign::dungeon()
}

/// The number of the level that a passage in `from` calls `name`.
pub fn level_named(campaign: &Campaign, from: &Level, name: &str) -> Result<u32, Error> {
    campaign.level_named(from, name)
}

/// [`Painter::paint`], with some walls and floors in their own pictures.
pub fn paint_with_fixtures(
    painter: &Painter,
    scene: &Scene,
    player: Camera,
    sprites: &[Sprite],
    fixtures: Fixtures<'_>,
    size: [u32; 2],
) -> Overlay {
    painter.paint_with(scene, player, sprites, fixtures, size)
}
