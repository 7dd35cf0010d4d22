//! What the tests of the game, its saves and its recordings share.

use std::path::{Path, PathBuf};

use gridcast::Campaign;

use super::world::bot::Courier;
pub use super::world::bot::{Bot, Errand};
use super::{Command, DEGREE, Game, Gaze, Phase, Start};
use crate::stored::recording::Recorder;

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

/// Lets a bot run errands until they are done or the level is over. Returns its commands, or else
/// says where it died or gave up.
pub fn run_errands(game: &mut Game, errands: &[Errand]) -> Result<Vec<Command>, String> {
    let (mut courier, mut commands) = (Courier::new(errands), Vec::new());
    let failure = |game: &Game, left: usize, cause: &str| {
        let (number, player, hud) = (errands.len() - left, game.player(), game.hud());
        format!(
            "errand {number}, {:?}: {cause}, at {:.1?} and height {:.2}, after {} s, with health {}, \
             ammunition {} and kills {:?}",
            errands.get(number),
            player.position(),
            player.elevation(),
            hud.seconds,
            hud.health,
            hud.ammo,
            hud.kills
        )
    };
    while game.phase() == Phase::Playing && courier.errands_left() > 0 {
        let command = courier.command(&game.state.world);
        let command = command.map_err(|cause| failure(game, courier.errands_left(), cause))?;
        game.tick(command).unwrap();
        commands.push(command);
    }
    match game.phase() {
        Phase::Dying { .. } => Err(failure(game, courier.errands_left(), "it died")),
        _ => Ok(commands),
    }
}

/// The recording of a bot that runs errands from a level's start to its exit, at the hardest skill.
/// Fights are luck, so it tries some seeds, and prints how each went.
pub fn record_errands(campaign: &Campaign, level: u32, errands: &[Errand]) -> Vec<u8> {
    for seed in 0..12 {
        let (skill, pack) = (4, None);
        let start = Start {
            level,
            skill,
            seed,
            pack,
        };
        let mut game = Game::new(campaign.clone(), start).unwrap();
        let mut recorder = Recorder::new(&game).unwrap();
        match run_errands(&mut game, errands) {
            Ok(commands) => {
                assert_ne!(
                    game.phase(),
                    Phase::Playing,
                    "the errands end short of an exit"
                );
                println!("level {level}, seed {seed}: {:?}", game.hud());
                commands.into_iter().for_each(|it| recorder.push(it));
                return recorder.to_bytes(&game).unwrap();
            }
            Err(failure) if game.phase() == Phase::Playing => panic!("level {level}, {failure}"),
            Err(death) => println!("level {level}, seed {seed}, {death}"),
        }
    }
    panic!("the bot dies in level {level} with every seed");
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
