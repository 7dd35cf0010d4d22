//! Which edits of a map or a pack keep its saves and recordings good.

use std::rc::Rc;

use anyhow::Result;
use gridcast::{Campaign, Frame, Renderer};

use super::recording::{Playback, Recorder};
use super::saves::{Saves, Slot};
use crate::game::Game;
use crate::game::testing::*;
use crate::host::memory::MemoryStorage;
use crate::ui::{Screen, Style};

const MAP: &str = "name = Hall\npack = pack.toml\n\
                   [legend]\n$ = coins\nc = crown\ns = sentry\nL = chandelier\nP = pillar\n\
                   [grid]\n############\n#..........#\n#>$.c.D..s.#\n############\n";
const PACK: &str = "version = 1\nactors.sentry.steps.pain = ['12 pain', 'goto chase']\n";

/// The map and its pack, with a text replaced in whichever has it. `$END` is the pack's end.
fn edited(old: &str, new: &str) -> Campaign {
    let (map, pack) = (
        MAP.replace(old, new),
        format!("{PACK}$END").replace(old, new),
    );
    assert!(
        old == new || map != MAP || pack != format!("{PACK}$END"),
        "{old}"
    );
    campaign_in_memory(&map, &pack.replace("$END", ""))
}

/// Saves with the coins taken, and records from the start and from there.
fn store(storage: &Rc<MemoryStorage>) -> Saves {
    let mut game = start(edited("", ""), 1, 3);
    let saves = Saves::for_campaign(storage.clone(), game.campaign(), None).unwrap();
    let mut recorders = vec![Recorder::new(&game).unwrap()];
    for (tick, command) in [FORWARD; 3]
        .into_iter()
        .chain(random_commands(3))
        .take(200)
        .enumerate()
    {
        if tick == 3 {
            saves.write(Slot::Quick, &game).unwrap();
            recorders.push(Recorder::new(&game).unwrap());
        }
        play(&mut game, [command]);
        recorders.iter_mut().for_each(|it| it.push(command));
    }
    for (name, recorder) in ["new.rec", "resumed.rec"].into_iter().zip(recorders) {
        storage.put(name, recorder.to_bytes(&game).unwrap());
    }
    saves
}

fn replay(storage: &MemoryStorage, name: &str, campaign: &Campaign) -> Result<()> {
    let mut playback = Playback::open(storage, name.as_ref(), campaign.clone(), None)?;
    while playback.step()? {}
    Ok(())
}

fn frame_of(mut game: Game) -> Frame {
    let (mut screen, mut renderer) = (Screen::default(), Renderer::cpu());
    (screen.render(&mut renderer, &mut game, [64, 40], &Style::default(), 1.0)).unwrap()
}

#[test]
fn an_edit_that_does_not_bear_on_play_keeps_saves_and_recordings_good() {
    let storage = Rc::new(MemoryStorage::default());
    let saves = store(&storage);
    for (old, new) in [
        ("#..........#", "#L.......L.#"),
        ("#..........#", "2..........3"),
        (
            "name = Hall",
            "// Mine\nname = Höhle\nintro = Go\nmusic = title\nfog = none",
        ),
        (
            "$ = coins\nc = crown",
            "c = crown + light #f00\n$ = coins picture=#ff0 + floor grass",
        ),
        ("s = sentry", "s = sentry scale=1.5 light=#0f0"),
        ("'12 pain'", "'12 stand sound:switch'"),
        (
            "$END",
            "# Mine\nactors.sentry.art.sheet = 'enemies/warden'\nactors.sentry.poses.aim = [48]",
        ),
        (
            "$END",
            "sounds.door_open = 'switch'\npickups.coins = { sound = 'blade', art.scale = 1 }",
        ),
        (
            "$END",
            "weapons.pistol = { pictures = [1, 1, 1, 1, 1], sound = 'cannon', flash.radius = 9 }",
        ),
        (
            "$END",
            "actors.sentry.points = 100\ntemplates.spare.speed = 1",
        ),
    ] {
        let campaign = edited(old, new);
        for name in ["new.rec", "resumed.rec"] {
            replay(&storage, name, &campaign).expect(new);
        }
        let loaded = saves.read(Slot::Quick, campaign.clone(), None).expect(new);
        let mut played = start(campaign, 1, 3);
        play(&mut played, [FORWARD; 3]);
        assert_eq!(played.hud().treasures, [1, 2]);
        assert!(frame_of(loaded) == frame_of(played), "{new}");
    }
}

#[test]
fn an_edit_that_bears_on_play_is_noticed() {
    let storage = Rc::new(MemoryStorage::default());
    let saves = store(&storage);
    for (old, new) in [
        ("#..........#", "#.P........#"),
        ("#..........#", "#........#.#"),
        ("$.c.D", "$c..D"),
        ("c = crown", "c = chest"),
        ("s = sentry", "s = sentry facing=west"),
        ("'12 pain'", "'13 pain'"),
        ("'12 pain'", "'12 pain shoot'"),
        ("$END", "actors.sentry.health = 99"),
        ("$END", "pickups.coins.points = 1"),
        ("$END", "weapons.pistol.power = 1"),
        ("$END", "rules.hollow_walls = true"),
    ] {
        let campaign = edited(old, new);
        let replayed = replay(&storage, "new.rec", &campaign);
        for error in [
            replayed.err(),
            saves.read(Slot::Quick, campaign, None).err(),
        ] {
            assert!(format!("{:#}", error.expect(new)).contains("other data"));
        }
    }
}

#[test]
fn an_edit_of_heights_is_noticed() {
    let map = std::fs::read_to_string(sample("heights-3.map")).unwrap();
    let storage = MemoryStorage::default();
    storage.put("run.rec", std::fs::read(sample("recording-3.rec")).unwrap());
    let after = |old, new| {
        replay(
            &storage,
            "run.rec",
            &campaign_in_memory(&map.replace(old, new), ""),
        )
    };
    after("beams", "vault").unwrap();
    for (old, new) in [
        ("height=1.5", "height=1.25"),
        ("seconds=1", "seconds=2"),
        ("coins on=roof", "coins"),
        ("west on=roof", "west"),
    ] {
        let error = after(old, new).expect_err(new);
        assert!(format!("{error:#}").contains("other data"), "{error:#}");
    }
}

#[test]
fn a_recording_of_version_1_is_still_checked_by_its_own_hash() {
    let [map, pack] = ["pack-1.map", "pack-1.toml"].map(|it| std::fs::read_to_string(sample(it)));
    let (map, pack) = (
        map.unwrap().replace("pack-1.toml", "pack.toml"),
        pack.unwrap(),
    );
    let storage = MemoryStorage::default();
    for name in ["recording-1.rec", "recording-2.rec"] {
        storage.put(name, std::fs::read(sample(name)).unwrap());
        replay(&storage, name, &campaign_in_memory(&map, &pack)).unwrap();
    }
    let repainted = campaign_in_memory(&map, &pack.replace("0.8", "0.9"));
    assert!(replay(&storage, "recording-1.rec", &repainted).is_err());
    replay(&storage, "recording-2.rec", &repainted).unwrap();
}

#[test]
fn a_line_end_that_is_added_to_a_recording_changes_nothing() {
    let (storage, bytes) = (
        MemoryStorage::default(),
        std::fs::read(sample("recording-2.rec")),
    );
    storage.put("run.rec", [&bytes.unwrap()[..], b"\r\n"].concat());
    replay(&storage, "run.rec", &sample_campaign()).unwrap();
}

#[test]
fn a_file_that_is_not_what_was_asked_for_is_named_for_what_it_is() {
    let storage = MemoryStorage::default();
    for (bytes, words) in [
        (
            std::fs::read(sample("save-1.save")).unwrap(),
            "a gridcast save, not a recording",
        ),
        (b"gridcast recording 2\r\n".to_vec(), "copied as text"),
        (
            b"\xef\xbb\xbfgridcast recording 2\n".to_vec(),
            "would begin with",
        ),
    ] {
        storage.put("run.rec", bytes);
        let error = replay(&storage, "run.rec", &sample_campaign()).unwrap_err();
        assert!(format!("{error:#}").contains(words), "{error:#}");
    }
}
