use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::*;
use crate::game::testing::*;
use crate::game::{Command, Mode, Start};
use crate::host::{self, Host, memory::MemoryStorage};
use crate::stored::recording::Playback;

fn in_memory() -> Saves {
    Saves::for_campaign(Rc::new(MemoryStorage::default()), &sample_campaign(), None).unwrap()
}

fn on_disk(folder: PathBuf) -> Saves {
    let storage = host::open().storage();
    Saves { storage, folder }
}

/// The last name in the path of a campaign's saves on this machine.
fn folder_of(campaign: &Campaign, path: Option<&Path>) -> String {
    let saves = Saves::for_campaign(host::open().storage(), campaign, path).unwrap();
    saves.folder.file_name().unwrap().to_str().unwrap().into()
}

/// Plays twice, once straight through and once with a save and a load at random ticks.
fn assert_saving_changes_nothing(new_game: impl Fn() -> Game, commands: &[Command]) {
    let mut random = fastrand::Rng::with_seed(5);
    let (mut straight, mut broken, saves) = (new_game(), new_game(), in_memory());
    let stops = [(); 12].map(|()| random.usize(..commands.len()));
    for (tick, &command) in commands.iter().enumerate() {
        if stops.contains(&tick) {
            saves.write(Slot::Quick, &broken).unwrap();
            broken = saves
                .read(Slot::Quick, broken.campaign().clone(), None)
                .unwrap();
        }
        play(&mut straight, [command]);
        play(&mut broken, [command]);
    }
    assert_ne!(straight.serial(), broken.serial());
    assert_eq!(straight.state_hash(), broken.state_hash());
}

#[test]
fn saving_and_loading_at_random_ticks_changes_nothing() {
    let new_game = || start(sample_campaign(), 1, 4);
    assert_saving_changes_nothing(
        new_game,
        &let_play(
            &mut new_game(),
            Bot {
                pushes_walls: true,
                ..Bot::default()
            },
        ),
    );
    assert_saving_changes_nothing(new_game, &Vec::from_iter(random_commands(4).take(6000)));
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn saving_and_loading_changes_nothing_in_the_originals_recordings() {
    for name in ["floor1.dem", "floor5.dem"] {
        let (level, commands) = crate::stored::recording::original::parse(
            &std::fs::read(test_data("oracle/bot").join(name)).unwrap(),
        )
        .unwrap();
        let new_game = || {
            Game::in_mode(
                shareware(),
                Start {
                    level,
                    skill: 4,
                    seed: 0,
                    pack: None,
                },
                Mode::Demo,
            )
            .unwrap()
        };
        assert_saving_changes_nothing(new_game, &commands);
    }
}

#[test]
fn slots_are_separate_and_described() {
    let (saves, mut game) = (in_memory(), start(sample_campaign(), 1, 3));
    saves.write(Slot::LevelStart, &game).unwrap();
    play(&mut game, [IDLE; 70 * 61]);
    saves.write(Slot::Numbered(2), &game).unwrap();
    let lines = [Slot::LevelStart, Slot::Numbered(2), Slot::Quick]
        .map(|slot| saves.label(slot).ok().map(|it| it.summary));
    assert_eq!(
        lines,
        [
            Some("The Firebrand, 0:00, 100%".into()),
            Some("The Firebrand, 1:01, 100%".into()),
            None
        ]
    );
}

#[test]
fn a_save_that_cannot_be_used_is_refused_by_name_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let saves = on_disk(folder.path().join("saves"));
    saves
        .write(Slot::Quick, &start(sample_campaign(), 1, 3))
        .unwrap();
    let (path, good) = (
        saves.path(Slot::Quick),
        std::fs::read(saves.path(Slot::Quick)).unwrap(),
    );
    let assert_refused = |bytes: &[u8], campaign: Campaign, pack: Option<PathBuf>, cause: &str| {
        std::fs::write(&path, bytes).unwrap();
        let message = format!(
            "{:#}",
            saves.read(Slot::Quick, campaign, pack).err().expect(cause)
        );
        assert!(
            message.contains("quick.save: ") && message.contains(cause),
            "{message}"
        );
        assert_eq!(std::fs::read(&path).unwrap(), bytes);
    };
    // Nothing checks the time and the system in gzip's own header.
    for at in (0..good.len())
        .step_by(7)
        .filter(|at| !(16..26).contains(at))
    {
        assert_refused(&good[..at], sample_campaign(), None, "damaged");
        assert_refused(
            &[&good[..at], &[!good[at]], &good[at + 1..]].concat(),
            sample_campaign(),
            None,
            "damaged",
        );
    }
    assert!(saves.has(Slot::Quick) && saves.label(Slot::Quick).is_err());
    assert_refused(
        &[b"gridcast save 5", &good[15..]].concat(),
        sample_campaign(),
        None,
        "save version 5 is newer",
    );
    assert_refused(
        &good,
        Campaign::built_in(),
        None,
        "other data: level 1 (\"The Firebrand\") of \"pack-1\"",
    );
    let pack = folder.path().join("mod.toml");
    std::fs::write(&pack, "version = 1\nactors.firebrand.speed = 9").unwrap();
    assert_refused(&good, sample_campaign(), Some(pack), "other data");
}

#[test]
fn killing_a_process_that_is_saving_loses_nothing() {
    const FOLDER: &str = "GRIDCAST_TEST_SAVE_FOR_EVER_IN";
    let game = start(sample_campaign(), 1, 3);
    if let Some(folder) = std::env::var_os(FOLDER) {
        let saves = on_disk(folder.into());
        loop {
            saves.write(Slot::Quick, &game).unwrap();
            println!("saved");
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let saves = on_disk(folder.path().join("saves"));
    for round in 0..12 {
        let mut saver = std::process::Command::new(std::env::current_exe().unwrap());
        saver
            .args(["killing_a_process_that_is_saving", "--nocapture"])
            .env(FOLDER, &saves.folder);
        let mut saver = saver.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(saver.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with("saved")));
        std::thread::sleep(std::time::Duration::from_micros(round * 370));
        saver.kill().unwrap();
        saver.wait().unwrap();
        assert_eq!(
            saves
                .read(Slot::Quick, sample_campaign(), None)
                .unwrap()
                .state_hash(),
            game.state_hash()
        );
    }
}

#[test]
fn the_stored_sample_of_each_version_loads() {
    for name in ["save-1.save", "save-2.save"] {
        let save = Save::from_bytes(&std::fs::read(sample(name)).unwrap()).unwrap();
        let game = Game::resume(sample_campaign(), None, &save.data, save.state).unwrap();
        assert_eq!((game.hud().ammo, game.hud().seconds), (33, 1));
    }
}

#[test]
fn the_stored_sample_with_heights_loads_in_the_middle_of_a_ride() {
    let save = Save::from_bytes(&std::fs::read(sample("save-3.save")).unwrap()).unwrap();
    let mut game = Game::resume(sample_with_heights(), None, &save.data, save.state).unwrap();
    assert!((1.0..1.1).contains(&game.player().elevation()));
    play(&mut game, [IDLE; 70]);
    assert_eq!(game.player().elevation(), 2.0);
}

#[test]
fn saving_and_loading_changes_nothing_in_a_level_with_heights() {
    let new_game = || start(sample_with_heights(), 1, 4);
    assert_saving_changes_nothing(new_game, &let_play(&mut new_game(), Bot::default()));
}

/// The release loaded each of its saves and recorded from there, so that recording begins with the
/// game as the release read it.
#[test]
fn released_saves_are_found_and_load_whole() {
    let released = Path::new("tests/released/13efe18");
    let manifest: serde_json::Value =
        serde_json::from_slice(&std::fs::read(released.join("manifest.json")).unwrap()).unwrap();
    let samples = manifest["saves"].as_array().unwrap();
    assert_eq!(samples.len(), 8);
    for sample in samples {
        let (name, map) = (
            sample["name"].as_str().unwrap(),
            sample["map"].as_str().map(Path::new),
        );
        let campaign = map.map_or_else(Campaign::built_in, |map| Campaign::open(map).unwrap());
        assert_eq!(sample["folder"], folder_of(&campaign, map));

        let path = released.join(format!("{name}.save"));
        let file = SaveFile::new(&path, std::fs::read(&path).unwrap()).unwrap();
        let (loaded, label) = (
            file.read_game(campaign.clone(), None).unwrap(),
            file.label(),
        );
        assert!(label.summary.starts_with(loaded.level().name()), "{name}");
        assert_eq!(label.skill, Some(loaded.skill()), "{name}");
        let resumed = Playback::open(
            &*host::open().storage(),
            &released.join(format!("{name}-resumed.rec")),
            campaign,
            None,
        )
        .unwrap();
        assert_eq!(loaded.state_hash(), resumed.game.state_hash(), "{name}");
    }
}

#[test]
fn maps_of_one_name_in_two_folders_keep_their_saves_apart() {
    let root = tempfile::tempdir().unwrap();
    let names = ["keep", "Keep 2"].map(|folder| {
        let path = root.path().join(folder).join("level.map");
        host::open().storage().replace(&path, b"#>#").unwrap();
        folder_of(&Campaign::open(&path).unwrap(), Some(&path))
    });
    assert_eq!(names, ["map-keep-level", "map-keep-2-level"]);
    assert_eq!(folder_of(&Campaign::built_in(), None), "map-emberkeep");
}

fn stamp(picture_size: [u32; 2]) -> Stamp {
    let [width, height] = picture_size;
    let rgba = [200, 100, 40, 255].repeat((width * height) as usize);
    Stamp {
        date: Some(host::memory::MemoryHost::default().date()),
        picture: Some(gridcast::Frame::from_rgba(width, height, &rgba).unwrap()),
    }
}

#[test]
fn a_save_of_either_view_has_its_picture_level_skill_and_date() {
    let saves = in_memory();
    let standing = Standing {
        campaign: "Deeps",
        level: 2,
        level_name: "The Well",
        skill: 4,
        seconds: 75,
        health: 60,
    };
    let (game, crawl) = (start(sample_campaign(), 1, 2), [u64::MAX, 7]);
    saves
        .write_game(Slot::Quick, &game, stamp(PICTURE_SIZE), None)
        .unwrap();
    saves
        .write_crawl(
            Slot::LevelStart,
            standing,
            &crawl,
            stamp(PICTURE_SIZE),
            None,
        )
        .unwrap();
    for (slot, view, summary, skill) in [
        (Slot::Quick, ViewName::Free, "The Firebrand, 0:00, 100%", 2),
        (
            Slot::LevelStart,
            ViewName::Crawler,
            "The Well, 1:15, 60%",
            4,
        ),
    ] {
        let (label, stamp) = (saves.label(slot).unwrap(), stamp(PICTURE_SIZE));
        assert_eq!((&*label.summary, label.skill), (summary, Some(skill)));
        assert!(label.date == stamp.date && label.picture == stamp.picture);
        assert_eq!(saves.open(slot).unwrap().view(), view);
    }
    let file = saves.open(Slot::LevelStart).unwrap();
    assert_eq!(file.read_crawl(|it: [u64; 2]| Ok(it)).unwrap(), crawl);
    let refusal = file.read_crawl(|it: String| Ok(it)).unwrap_err();
    assert!(format!("{refusal:#}").contains("level-start.save: it is damaged"));
}

#[test]
fn a_picture_of_another_size_is_left_out_and_the_game_still_loads() {
    let (saves, game) = (in_memory(), start(sample_campaign(), 1, 2));
    saves
        .write_game(Slot::Quick, &game, stamp([300, 300]), None)
        .unwrap();
    assert!(saves.label(Slot::Quick).unwrap().picture.is_none());
    assert!(saves.read(Slot::Quick, sample_campaign(), None).is_ok());
}

#[test]
fn a_save_with_no_date_goes_by_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let saves = on_disk(folder.path().into());
    std::fs::copy(sample("save-1.save"), saves.path(Slot::Quick)).unwrap();
    let file = std::fs::File::options()
        .write(true)
        .open(saves.path(Slot::Quick));
    let written = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_000_000);
    file.unwrap().set_modified(written).unwrap();
    let date = saves.label(Slot::Quick).unwrap().date;
    assert_eq!(date.map(|date| date.timestamp()), Some(1_000_000));
}
