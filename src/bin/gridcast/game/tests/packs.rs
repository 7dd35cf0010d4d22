//! What a user's pack can add: a later base, enemies of one picture, and further weapons.

use std::collections::BTreeSet;

use anyhow::Result;
use gridcast::{Campaign, Files, Look, Renderer};

use super::*;
use crate::game::pack::Pack;
use crate::stored::recording::{Playback, Recorder};
use crate::stored::saves::{Saves, Slot};

/// A green square.
const SLIME: &str = r#""4 4 1 1" ". c green" "...." "...." "...." "....""#;

fn open(first: &str, files: &[(&str, &str)]) -> Campaign {
    let files = [files, &[("slime.xpm", SLIME)]].concat();
    let files = Files::memory(files.iter().map(|&(name, text)| (name, Vec::from(text))));
    Campaign::open_in(&files.unwrap(), first).unwrap()
}

/// A corridor with some things in it, one to a cell from the player's onward.
fn corridor(settings: &str, things: &[&str]) -> String {
    let places = (things.iter().zip(2..)).map(|(thing, x)| format!("{x},1 = {thing}\n"));
    format!(
        "version = 2\n{settings}\n[grid]\n##########\n#>.......#\n##########\n[places]\n{}",
        String::from_iter(places)
    )
}

fn with_pack(pack: &str, things: &[&str]) -> Campaign {
    let (map, pack) = (
        corridor("pack = a.toml", things),
        format!("version = 1\n{pack}"),
    );
    open("a.map", &[("a.map", &map), ("a.toml", &pack)])
}

fn pack_of(campaign: &Campaign) -> Result<Pack> {
    Pack::for_level(&campaign.level(1, 3)?, None)
}

fn has_harpy(campaign: &Campaign) -> bool {
    pack_of(campaign).unwrap().actors.find("harpy").is_some()
}

fn refusal(pack: &str, things: &[&str]) -> String {
    let start = Start {
        level: 1,
        skill: 3,
        seed: 0,
        pack: None,
    };
    let game = Game::new(with_pack(pack, things), start);
    format!("{:#}", game.err().expect("it was accepted"))
}

#[test]
fn stormgate_is_chosen_by_its_name_unless_a_file_has_that_name() {
    let (named, plain) = (corridor("pack = Stormgate", &[]), corridor("", &[]));
    assert!(has_harpy(&open("a.map", &[("a.map", &named)])));
    assert!(!has_harpy(&open("a.map", &[("a.map", &plain)])));
    let own = [("a.map", &*named), ("Stormgate", "version = 1")];
    assert!(!has_harpy(&open("a.map", &own)));
    let list = "version = 1\npack = 'stormgate'\nlevels = ['stormgate/a.map']";
    let in_a_folder = [("campaign.toml", list), ("stormgate/a.map", &plain)];
    assert!(has_harpy(&open("campaign.toml", &in_a_folder)));
    assert!(has_harpy(&with_pack("base = 'stormgate'", &[])));
    assert!(refusal("base = 'storm'", &[]).contains("a.toml: base is \"storm\", but must be"));
    assert_eq!(Pack::layered("stormgate", &[]).unwrap().notes(), [""; 0]);
}

#[test]
fn a_map_that_places_a_harpy_or_a_crossbow_gets_their_rules() {
    for thing in ["harpy", "crossbow"] {
        assert!(has_harpy(&open(
            "a.map",
            &[("a.map", &corridor("", &[thing]))]
        )));
    }
    let points = |pack| {
        let pack = pack_of(&with_pack(pack, &["harpy"])).unwrap();
        pack.actors[pack.actors.find("harpy").unwrap()].points
    };
    assert_eq!(points("actors.harpy.points = 7"), 7);
    // A pack that had a harpy of its own keeps it as it was.
    assert_eq!(points("actors.harpy.like = 'hound'"), 200);
}

#[test]
fn a_weapon_is_put_away_in_a_level_whose_pack_lacks_it() {
    let list = "version = 1\nlevels = ['a.map', 'b.map', 'c.map']";
    let maps = [
        ("", &["crossbow"][..]),
        ("", &[]),
        ("pack = stormgate", &[]),
    ];
    let [a, b, c] = maps.map(|(settings, things)| corridor(settings, things));
    let files = [
        ("campaign.toml", list),
        ("a.map", &a),
        ("b.map", &b),
        ("c.map", &c),
    ];
    let mut game = start(open("campaign.toml", &files), 1, 3);
    hold(&mut game, FORWARD, 10);
    let carried = [1, 2, 3].map(|level| {
        game.go_to(level).unwrap();
        hold(&mut game, FIRE, 1);
        (game.hud().weapon, game.hud().weapons_carried)
    });
    assert_eq!(
        carried,
        [(4, vec![0, 1, 4]), (1, vec![0, 1]), (1, vec![0, 1, 4])]
    );
}

/// The colour of the first sprite's foot, and how many rows of the frame it takes up.
fn look_of_enemy(game: &mut Game, presenter: &mut Presenter) -> ([u8; 3], usize) {
    let shot = presenter.show(game, 1.0, 0).unwrap();
    let [x, y] = shot.sprites[0].position();
    let eye = gridcast::Camera::at(x - 2.0, y);
    let [with, without] = [&shot.sprites[..1], &[]].map(|sprites| {
        let view = game
            .level()
            .view(8, 32, eye, Look::Classic)
            .with_sprites(sprites);
        (Renderer::reference().render(game.level().scene(), &view)).unwrap()
    });
    let rows = (0..32).filter(|&y| with.pixel(4, y) != without.pixel(4, y));
    let [red, green, blue, ..] = with.pixel(4, rows.clone().next_back().unwrap()).unwrap();
    ([red, green, blue], rows.count())
}

#[test]
fn an_enemy_of_one_picture_fights_and_shows_its_attack_its_pain_and_its_death() {
    for pack in [
        "[actors.slime]\nart.picture = 'slime.xpm'\nhealth = 90",
        "[actors.slime]\nart.sheet = 'slime.xpm'\nhealth = 90",
        "[actors.slime]\nlike = 'warden'\nart.picture = 'slime.xpm'",
    ] {
        let things = ["floor grass", "floor grass", "enemy slime facing=west"];
        let (mut game, mut presenter) =
            (start(with_pack(pack, &things), 1, 3), Presenter::default());
        let (green, whole) = look_of_enemy(&mut game, &mut presenter);
        let mut colours = BTreeSet::new();
        let mut watch = |game: &mut Game, command| {
            hold(game, command, 5);
            colours.insert(look_of_enemy(game, &mut presenter).0);
            colours.len()
        };
        while game.hud().health == 100 {
            assert!(
                watch(&mut game, IDLE) <= 3 && game.hud().seconds < 30,
                "{pack}"
            );
        }
        assert_eq!(
            watch(&mut game, IDLE),
            3,
            "at rest, winding up and striking"
        );
        for command in [FIRE, IDLE].into_iter().cycle().take(60) {
            game.set_health(100);
            watch(&mut game, command);
        }
        hold(&mut game, IDLE, 70);
        let (dark, remains) = look_of_enemy(&mut game, &mut presenter);
        assert_eq!(game.hud().kills, [1, 1], "{pack}");
        assert!(colours.iter().any(|&[red, green, _]| red > green));
        assert!(remains <= whole / 3 && dark[1] < green[1], "{pack}");
    }
}

#[test]
fn a_refusal_of_a_sheet_names_the_pack_the_actor_and_the_way_out() {
    for (art, cause) in [
        ("sheet = 'slime.xpm'", "4x4 does not divide into 8x13"),
        (
            "sheet = 'slime.xpm', columns = 2, rows = 2",
            "is not among the 4",
        ),
    ] {
        let pack = format!("actors.slime = {{ like = 'sentry', art = {{ {art} }} }}");
        let message = refusal(&pack, &["enemy slime"]);
        for words in [
            "a.toml: actors.slime: ",
            cause,
            "art.columns",
            "art.picture",
        ] {
            assert!(message.contains(words), "{message}");
        }
    }
    let both = "actors.slime.art = { sheet = 'slime.xpm', picture = 'slime.xpm' }";
    assert!(refusal(both, &[]).contains("actors.slime: art has both"));
}

/// Copies of the pistol in these slots, each with a pickup of its name.
fn arsenal(slots: impl IntoIterator<Item = u8>) -> String {
    String::from_iter(slots.into_iter().zip('a'..).map(|(slot, name)| {
        format!(
            "weapons.{name} = {{ like = 'pistol', slot = {slot}, ammo = 3, art.picture = 'slime.xpm' }}\n\
             pickups.{name} = {{ weapon = '{name}' }}\n"
        )
    }))
}

#[test]
fn nine_weapons_are_chosen_fired_saved_and_recorded() {
    let campaign = with_pack(&arsenal(5..=9), &["pickup e", "pickup b"]);
    let mut game = start(campaign.clone(), 1, 3);
    let mut recorder = Recorder::new(&game).unwrap();
    let choose = |slot| Command {
        weapon: Some(slot),
        ..IDLE
    };
    let commands = [
        [FORWARD; 20],
        [choose(8); 20],
        [choose(6); 20],
        [choose(9); 20],
        [FIRE; 20],
    ];
    for command in commands.concat() {
        play(&mut game, [command]);
        recorder.push(command);
    }
    assert!(
        Presenter::default()
            .show(&mut game, 1.0, 0)
            .unwrap()
            .weapon
            .is_some()
    );
    let hud = game.hud();
    assert_eq!((hud.weapon, hud.ammo, hud.slots.len()), (8, 5, 9));
    assert_eq!(hud.weapons_carried, [0, 1, 5, 8]);

    let storage = std::rc::Rc::new(crate::host::memory::MemoryStorage::default());
    let saves = Saves::for_campaign(storage.clone(), &campaign, None).unwrap();
    saves.write(Slot::Quick, &game).unwrap();
    let loaded = saves.read(Slot::Quick, campaign.clone(), None).unwrap();
    assert_eq!(loaded.hud(), hud);
    storage.put("a.rec", recorder.to_bytes(&game).unwrap());
    let mut playback = Playback::open(&*storage, "a.rec".as_ref(), campaign, None).unwrap();
    while playback.step().unwrap() {}
    assert_eq!(playback.game.hud(), hud);
}

#[test]
fn a_tenth_weapon_is_refused_and_so_is_a_slot_that_is_taken_or_has_no_key() {
    for (pack, words) in [
        (arsenal(5..=10), "there are 10, past the limit of 9"),
        (
            arsenal([10]),
            "a has slot 10, but slots run from 1 to 9; 5 is free",
        ),
        (arsenal([5, 5]), "a and b both have slot 5"),
        ("weapons.cannon.slot = 7".into(), "slot 4 is empty"),
    ] {
        let message = refusal(&pack, &[]);
        assert!(
            message.contains("a.toml: weapons: ") && message.contains(words),
            "{message}"
        );
    }
}
