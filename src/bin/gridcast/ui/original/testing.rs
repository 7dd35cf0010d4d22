//! Games whose level has just ended, without the playing of it.

use gridcast::Campaign;
use serde_json::{Value, json};

use crate::game::testing::start;
use crate::game::{Command, Game};

/// `outcome` is as a save writes it. All of the treasure and one enemy have been found, in 1:23.
pub fn ended(campaign: Campaign, level: u32, outcome: Value) -> Game {
    let game = start(campaign.clone(), level, 3);
    let mut state = serde_json::to_value(game.state()).unwrap();
    let world = &mut state["world"];
    world["treasures"]["found"] = world["treasures"]["total"].clone();
    world["kills"]["found"] = json!(1);
    world["kit"]["score"] = json!(4200);
    world["clock"] = json!(83 * 70);
    world["outcome"] = outcome;
    let state = serde_json::from_value(state).unwrap();
    let mut game = Game::resume(campaign, None, &game.identity(), state).unwrap();
    game.tick(Command::default()).unwrap();
    game
}
