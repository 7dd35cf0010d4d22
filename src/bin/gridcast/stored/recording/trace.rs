//! A CSV row for each tick, to compare one simulation with another.

use crate::game::{DEGREE, Game};

pub const HEADER: &str =
    "frame,x,y,angle,health,ammo,score,kills,secrets,treasures,keys,weapon,random_index";

/// x and y are in 1/65536 of a tile, and the angle in whole degrees.
pub fn row(frame: u64, game: &Game) -> String {
    let world = &game.state().world;
    let ([x, y], angle, kit) = (
        world.player.position,
        world.player.angle / DEGREE,
        world.kit,
    );
    let [kills, secrets, treasures] =
        [world.kills, world.secrets, world.treasures].map(|count| count.found);
    let (health, ammo, score, keys, weapon, random) = (
        kit.health,
        kit.ammo,
        kit.score,
        kit.keys,
        kit.weapon,
        world.random.0,
    );
    format!(
        "{frame},{x},{y},{angle},{health},{ammo},{score},{kills},{secrets},{treasures},{keys},{weapon},{random}"
    )
}
