use std::rc::Rc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::game::testing::*;
use crate::game::{DEGREE, Phase};
use crate::host::memory::MemoryStorage;
use crate::stored::saves::{Saves, Slot};

/// Plays and records, and returns the file.
fn record(game: &mut Game, commands: impl IntoIterator<Item = Command>) -> Vec<u8> {
    let mut recorder = Recorder::new(game).unwrap();
    play(
        game,
        commands
            .into_iter()
            .inspect(|&command| recorder.push(command)),
    );
    recorder.to_bytes(game).unwrap()
}

fn replay(bytes: &[u8], campaign: Campaign) -> Result<Game> {
    let mut playback = Playback::from_bytes("run.rec".into(), bytes, campaign, None)?;
    while playback.step()? {}
    Ok(playback.game)
}

/// A run of the bot's that finishes a level from its start without a death.
fn record_the_bot(campaign: &Campaign, level: u32) -> Vec<u8> {
    for seed in 0..16 {
        let new_game = || {
            Game::new(
                campaign.clone(),
                Start {
                    level,
                    skill: 3,
                    seed,
                    pack: None,
                },
            )
            .unwrap()
        };
        let mut game = new_game();
        let commands = let_play(
            &mut game,
            Bot {
                pushes_walls: seed < 8,
                ..Bot::default()
            },
        );
        println!(
            "level {level}, seed {seed}: {:?} at {:?} with {:?}",
            game.phase(),
            game.player(),
            game.hud()
        );
        if let Phase::Tally(_) | Phase::Victory(_) = game.phase() {
            return record(&mut new_game(), commands);
        }
    }
    panic!("the bot cannot finish level {level}");
}

#[test]
fn a_recording_replays_from_a_new_game_and_from_one_under_way() {
    let mut game = start(sample_campaign(), 1, 4);
    for seed in [1, 2] {
        let bytes = record(&mut game, random_commands(seed).take(3000));
        assert_eq!(
            replay(&bytes, sample_campaign()).unwrap().state_hash(),
            game.state_hash()
        );
    }
}

#[test]
fn a_recording_that_ends_otherwise_or_is_for_other_data_is_refused() {
    let bytes = record(&mut start(sample_campaign(), 1, 4), [FORWARD; 9]);
    let refusal = |bytes: &[u8], campaign| format!("{:#}", replay(bytes, campaign).err().unwrap());
    let mut edited = Recording::from_bytes(&bytes).unwrap();
    edited.commands.push(FORWARD);
    assert!(
        refusal(&edited.to_bytes().unwrap(), sample_campaign())
            .starts_with("run.rec: the game ended otherwise")
    );
    assert!(refusal(&bytes, Campaign::built_in()).starts_with("run.rec: it belongs to other data"));
    assert!(
        refusal(&bytes[..bytes.len() - 1], sample_campaign()).starts_with("run.rec: it is damaged")
    );
    assert!(refusal(b"gridcast recording 5\n", sample_campaign()).contains("version 5 is newer"));
    assert!(
        refusal(&[0, 4, 0, 0], sample_campaign()).contains("the original's demos need its data")
    );
}

#[test]
fn the_stored_sample_of_each_version_replays() {
    for name in ["recording-1.rec", "recording-2.rec"] {
        let game = replay(&std::fs::read(sample(name)).unwrap(), sample_campaign()).unwrap();
        assert!(matches!(game.phase(), Phase::Tally(tally) if tally.kills == 100));
    }
}

#[test]
fn the_stored_sample_with_heights_replays() {
    let bytes = std::fs::read(sample("recording-3.rec")).unwrap();
    let game = replay(&bytes, sample_with_heights()).unwrap();
    assert!(matches!(game.phase(), Phase::Tally(tally) if tally.kills == 100));
    assert_eq!(game.player().elevation(), 2.0);
}

#[test]
fn only_a_recording_with_heights_is_of_version_3() {
    for (campaign, version) in [(sample_campaign(), 2), (sample_with_heights(), 3)] {
        let bytes = record_the_bot(&campaign, 1);
        assert!(bytes.starts_with(format!("gridcast recording {version}\n").as_bytes()));
        assert!(matches!(
            replay(&bytes, campaign).unwrap().phase(),
            Phase::Tally(_)
        ));
    }
}

/// The last step checks the hash of the end, which the demo got with no save on its way.
#[test]
fn the_demo_of_the_keep_reaches_its_exit_through_saves_and_loads() {
    const TICKS_BETWEEN_SAVES: u64 = 300;
    let saves = Saves::for_campaign(Rc::new(MemoryStorage::default()), &keep(), None).unwrap();
    let mut playback = Playback::demo(keep(), 1, None).unwrap();
    while playback.step().unwrap() {
        if playback.ticks_left() % TICKS_BETWEEN_SAVES == 1 {
            saves.write(Slot::Quick, &playback.game).unwrap();
            playback.game = saves.read(Slot::Quick, keep(), None).unwrap();
        }
    }
    assert!(matches!(playback.game.phase(), Phase::Tally(_)));
    assert_eq!(playback.game.player().elevation(), 7.0);
}

#[test]
fn a_recording_of_the_keep_replays_from_a_new_game_and_from_one_under_way() {
    let mut game = start(keep(), 1, 4);
    for (seed, slope) in [(1, None), (2, Some(-0.25))] {
        let gaze = Gaze::new(slope, 0.0);
        let commands = random_commands(seed).map(|command| Command { gaze, ..command });
        let bytes = record(&mut game, commands.take(700));
        let replayed = replay(&bytes, keep()).unwrap();
        assert_eq!(replayed.state_hash(), game.state_hash());
    }
}

#[test]
fn a_recording_of_the_bot_replays_to_the_exit() {
    let game = replay(&record_the_bot(&sample_campaign(), 1), sample_campaign()).unwrap();
    assert!(matches!(game.phase(), Phase::Tally(_)));
}

#[test]
fn each_stored_demo_finishes_its_level() {
    let campaign = Campaign::built_in();
    for level in 1..=campaign.level_count() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("assets/demos/{level}.rec"));
        let game = replay(&std::fs::read(path).unwrap(), campaign.clone()).unwrap();
        assert!(
            matches!(game.phase(), Phase::Tally(tally) | Phase::Victory(tally) if tally.floor == level)
        );
    }
}

#[test]
fn a_demo_turns_by_whole_degrees_and_keeps_the_rest() {
    let frames = [
        [0x01, 3, 0xF6],
        [0x62, 100, 0x80],
        [0x08, 3, 0],
        [0x00, 0xFF, 0],
        [0x00, 0xFB, 5],
    ];
    let (level, commands) =
        original::parse(&[&[8, 19, 0, 77], frames.as_flattened(), b"ignored"].concat()).unwrap();
    let expected = [
        Command {
            forward: 10,
            ..FIRE
        },
        Command {
            forward: 128,
            sideways: 100,
            weapon: Some(1),
            ..IDLE
        },
        Command {
            turn: -DEGREE,
            ..OPERATE
        },
        IDLE,
        Command {
            turn: DEGREE,
            forward: -5,
            ..IDLE
        },
    ];
    assert_eq!((level, &commands[..]), (9, &expected[..]));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_demo_gives_the_frames_that_it_holds_or_is_refused(length in 0..300_u16, rest in any::<Vec<u8>>()) {
        let bytes = [&[0], &length.to_le_bytes()[..], &rest].concat();
        let frames = original::parse(&bytes).ok().map(|(_, commands)| commands.len());
        let length = usize::from(length);
        prop_assert_eq!(frames, (4..=bytes.len()).contains(&length).then(|| (length - 4) / 3));
    }
}
