//! A CSV row for each tick, to compare one simulation with another.

use super::AnyPlayback;
use crate::crawl::Quest;
use crate::game::{DEGREE, Game};
use crate::tile::tile_at;

pub const HEADER: &str =
    "frame,x,y,angle,health,ammo,score,kills,secrets,treasures,keys,weapon,random_index";

const CRAWLER_HEADER: &str = "frame,level,x,y,angle,health,gold,slain,secrets,keys";

impl AnyPlayback {
    pub fn trace_header(&self) -> &'static str {
        match self {
            Self::Free(..) => HEADER,
            Self::Crawler(_) => CRAWLER_HEADER,
        }
    }

    pub fn trace_row(&self, frame: u64) -> String {
        match self {
            Self::Free(playback, _) => row(frame, &playback.game),
            Self::Crawler(playback) => crawler_row(frame, &playback.quest),
        }
    }
}

/// x and y are those of the tile that the player is on, or is stepping to.
fn crawler_row(frame: u64, quest: &Quest) -> String {
    let (player, kit, tally) = (quest.crawl.player(), quest.crawl.kit(), quest.crawl.tally());
    let (level, [x, y], angle) = (quest.number(), tile_at(player.position()), player.degrees());
    let (health, gold, keys) = (kit.health, kit.gold, kit.keys);
    let (slain, secrets) = (tally.slain[0], tally.secrets[0]);
    format!("{frame},{level},{x},{y},{angle},{health},{gold},{slain},{secrets},{keys}")
}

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
