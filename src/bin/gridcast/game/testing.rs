//! What the tests of the game, its saves and its recordings share.

use std::path::{Path, PathBuf};

use gridcast::Campaign;

pub use super::world::bot::Bot;
use super::{Command, DEGREE, Game, Gaze, Phase, Start};

pub const FIRE: Command = Command { fire: true, ..IDLE };
pub const OPERATE: Command = Command {
    operate: true,
    ..IDLE
};
pub const FORWARD: Command = Command {
    forward: super::RUN,
    ..IDLE
};
pub const IDLE: Command = Command {
    turn: 0,
    forward: 0,
    sideways: 0,
    fire: false,
    operate: false,
    weapon: None,
    gaze: Gaze::HELPED,
};

pub fn test_data(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("GRIDCAST_TEST_DATA").expect("GRIDCAST_TEST_DATA is not set"))
        .join(path)
}

pub fn shareware() -> Campaign {
    Campaign::open(test_data("wolf3d-shareware")).unwrap()
}

/// A stored sample of a file format.
pub fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/formats")
        .join(name)
}

/// The small level that the samples of packs, saves and recordings belong to.
pub fn sample_campaign() -> Campaign {
    Campaign::open(sample("pack-1.map")).unwrap()
}

pub fn keep() -> Campaign {
    Campaign::built_in_named("highkeep").unwrap()
}

/// A map under the sky. Spaces part its rows, and a digit is a floor so many quarters of a tile high.
pub fn lofty_map(rows: &str, places: &[&str]) -> String {
    let floor = |digit: u8| format!("{digit} = floor height={}\n", f64::from(digit) / 4.0);
    format!(
        "version = 2\nceiling = sky\nceiling_height = 2\n[legend]\n{}[grid]\n{}\n[places]\n{}\n",
        String::from_iter((1..=9).map(floor)),
        rows.replace(' ', "\n"),
        places.join("\n")
    )
}

/// The level that the samples of version 3 belong to.
pub fn sample_with_heights() -> Campaign {
    Campaign::open(sample("heights-3.map")).unwrap()
}

/// One map, beside a `pack.toml` that it may name.
pub fn campaign_in_memory(map: &str, pack: &str) -> Campaign {
    let files = [("a.map", Vec::from(map)), ("pack.toml", Vec::from(pack))];
    Campaign::open_in(&gridcast::Files::memory(files).unwrap(), "a.map").unwrap()
}

pub fn start(campaign: Campaign, level: u32, skill: u32) -> Game {
    Game::new(
        campaign,
        Start {
            level,
            skill,
            seed: 0,
            pack: None,
        },
    )
    .unwrap()
}

pub fn play(game: &mut Game, commands: impl IntoIterator<Item = Command>) {
    commands
        .into_iter()
        .for_each(|command| game.tick(command).unwrap());
}

/// Lets a bot play until the level is over or a quarter of an hour has passed. Returns its commands.
pub fn let_play(game: &mut Game, bot: Bot) -> Vec<Command> {
    let mut commands = Vec::new();
    while game.phase() == Phase::Playing && commands.len() < 15 * 60 * 70 {
        let command = bot.command(&game.state.world);
        game.tick(command).unwrap();
        commands.push(command);
    }
    commands
}

/// Endless random commands, each held for a moment.
pub fn random_commands(seed: u64) -> impl Iterator<Item = Command> {
    let mut random = fastrand::Rng::with_seed(seed);
    std::iter::repeat_with(move || {
        let command = Command {
            turn: if random.bool() {
                0
            } else {
                random.i32(-4 * DEGREE..=4 * DEGREE)
            },
            forward: random.i16(-60..=127),
            sideways: if random.bool() {
                0
            } else {
                random.i16(-128..=127)
            },
            fire: random.u8(..4) == 0,
            operate: random.bool(),
            weapon: Some(random.u8(..32)).filter(|&slot| slot < 5),
            ..IDLE
        };
        std::iter::repeat_n(command, random.usize(1..40))
    })
    .flatten()
}
