use std::path::Path;

use anyhow::Result;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const SAMPLE: &str = include_str!(concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/tests/formats/pack-1.toml"
));

fn load(text: &str) -> Result<Pack> {
    Pack::layered("emberkeep", &[("mods/mine.toml".into(), text.into())])
}

#[test]
fn an_entry_is_laid_over_the_one_that_it_is_like() {
    let pack = load(SAMPLE).unwrap();
    let [sentry, firebrand] =
        ["sentry", "firebrand"].map(|name| &pack.actors[pack.actors.find(name).unwrap()]);
    assert_eq!(
        (firebrand.points, firebrand.speed, firebrand.art.scale),
        (777, sentry.speed, 0.8)
    );
    assert_eq!(firebrand.art.sheet, sentry.art.sheet);
    assert_eq!(Vec::from_iter(firebrand.offspring()), ["fireball"]);
}

#[test]
fn the_hash_follows_the_rules_and_not_their_spelling() {
    let hash = |text: &str| load(text).unwrap().text_hash;
    assert_eq!(
        hash(SAMPLE),
        hash(&format!(
            "\u{feff}# Mine\r\n\r\n{}",
            SAMPLE.replace('\n', "  \r\n")
        ))
    );
    assert_ne!(hash(SAMPLE), hash(&SAMPLE.replace("777", "778")));
}

#[test]
fn files_are_found_beside_the_pack() {
    let text = r#"version = 1
        actors.hound = { art.sheet = 'art\Wolf.PNG', steps.pain = ["5 pain sound:big yelp.wav", "goto chase"] }"#;
    let pack = load(text).unwrap();
    assert_eq!(
        pack.sources,
        ["mods/mine.toml", "mods/art/Wolf.PNG", "mods/big yelp.wav"].map(Path::new)
    );
    let states = &pack.actors[pack.actors.find("hound").unwrap()].states;
    let [Action::Sound(name)] = &states.steps[states.start_of("pain").unwrap()].actions[..] else {
        panic!("no sound")
    };
    assert_eq!(Path::new(name), pack.sources[2]);
}

#[test]
fn a_fault_is_refused_with_its_place_and_cause() {
    let faults = [
        (
            "version = 1",
            "version = 2",
            "mine.toml: pack version 2 is newer",
        ),
        (
            "version = 1",
            "",
            "mine.toml: a pack starts with `version = 1`",
        ),
        ("version = 1", "version = \"1\"", "with no quotes"),
        (
            "health = 60",
            "health =\u{a0}60",
            "5:9: this is a non-breaking space",
        ),
        ("health = 60", "health = ", "mine.toml:5:10: "),
        ("[pickups.", "[pickup.", "unknown section \"pickup\""),
        (
            "health = 60",
            "helth = 60",
            "mine.toml: actors.firebrand: unknown field `helth`",
        ),
        ("health = 60", "health = [1, 2]", "each of the 4 skills"),
        ("points = 777", "points = -1", "in `points`"),
        ("actors.firebrand", "actors.FireBrand", "lower_case"),
        (
            "\"sentry\"",
            "\"sentinel\"",
            "there is no \"sentinel\" to be like",
        ),
        ("\"sentry\"", "\"firebrand\"", "circle"),
        (
            "like = \"sentry\"",
            "poses = { aim = [0], fire = [0], recover = [0] }",
            "no \"chase\" to go to",
        ),
        (
            "throw:fireball",
            "throw:snowball",
            "no actor called \"snowball\"",
        ),
        (
            "throw:fireball",
            "explode",
            "steps.attack: \"30 aim explode\": \"explode\" is neither",
        ),
        ("30 aim", "0 aim", "never ends"),
        ("10 fire", "10 fire2", "count from 1 to 1"),
        ("10 fire", "fire", "starts with its tics"),
        (
            "art.scale = 0.8",
            "art.rows = 2",
            "picture 96 is not among the 16",
        ),
        ("art.scale = 0.8", "art.scale = nan", "art.scale must be"),
        ("art.scale = 0.8", "steps.die = []", "steps.die is missing"),
        (
            "[\"elixir\"]",
            "[\"potion\"]",
            "no pickup called \"potion\"",
        ),
        (
            "[pickups.elixir]",
            "[weapons.blade]\nslot = 2\n[pickups.elixir]",
            "blade and pistol both have slot 2",
        ),
    ];
    for (old, new, expected) in faults {
        let message = format!("{:#}", load(&SAMPLE.replace(old, new)).unwrap_err());
        assert!(
            message.contains(expected) && !message.contains('\n'),
            "{new}: {message}"
        );
    }
}

#[test]
fn all_of_a_packs_errors_are_given_at_once_with_the_nearest_names() {
    let text = r#"version = 1
        actor.x = 1
        actors.hound = { helth = 3, sped = 9 }
        actors.sentry.steps.attack = ["9 aim shot", "9 fier", "goto chse"]
        actors.warden = { drops = ["amo"], art.sheet = "lost.png", steps.die = ["9 die1 leave:hound"] }
        pickups.tea.like = "fod""#;
    let error = load(text).unwrap_err();
    let errors = gridcast::internal::each_error(error.downcast_ref().unwrap());
    let meant = [
        "actors", "health", "speed", "shoot", "fire", "chase", "food", "ammo",
    ];
    assert_eq!(errors.len(), meant.len() + 1, "{errors:#?}");
    for (error, meant) in errors.iter().zip(meant) {
        assert!(
            error.ends_with(&format!("did you mean {meant:?}?")),
            "{error}"
        );
    }
    assert!(errors[8].starts_with("mods/mine.toml: actors.warden: mods/lost.png"));
}

#[test]
fn what_a_pack_says_to_no_effect_earns_a_note() {
    let text = r#"version = 1
        actors.hound = { steps.atack = ["9 aim bite"], rotating = ["wlak"], art.sheet = "lost.png" }"#;
    let notes = load(text).unwrap().notes();
    let words = [
        "did you mean \"attack\"?",
        "did you mean \"walk\"?",
        "mods/lost.png",
    ];
    assert!(
        notes.len() == 3 && notes.iter().zip(words).all(|(note, it)| note.contains(it)),
        "{notes:#?}"
    );
    for base in ["emberkeep", "wolf3d-shareware", "spear"] {
        assert_eq!(Pack::layered(base, &[]).unwrap().notes(), [""; 0]);
    }
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn an_edited_pack_loads_or_is_refused_by_name(at in 0..SAMPLE.len(), cut in 0..6_usize, new in "[ -~é\n]{0,3}|[0-9]{1,12}") {
        let edited = format!("{}{new}{}", &SAMPLE[..at], &SAMPLE[SAMPLE.len().min(at + cut)..]);
        if let Err(error) = load(&edited) {
            prop_assert!(error.to_string().starts_with("mods/mine.toml"), "{error:#}");
        }
    }
}

#[test]
fn pictures_are_found_in_a_zip_and_a_users_on_the_disk() {
    let naming = |sheet| format!("version = 1\nactors.hound.art.sheet = '{sheet}'");
    let xpm = |width| format!(r#""{width} 1 1 1" ". c red" "...""#);
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in [
        ("hall.map", "pack = RULES.toml\n#>.#".to_owned()),
        ("rules.toml", naming(r"art\wolf.xpm")),
        ("Art/Wolf.XPM", xpm(2)),
    ] {
        (zip.start_file(name, zip::write::SimpleFileOptions::default())).unwrap();
        std::io::Write::write_all(&mut zip, text.as_bytes()).unwrap();
    }
    let files = gridcast::Files::zip("keep.zip", zip.finish().unwrap().get_ref());
    let campaign = gridcast::Campaign::open_in(&files.unwrap(), "keep.zip").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let users_pack = folder.path().join("mine.toml");
    std::fs::write(&users_pack, naming("./dog.picture")).unwrap();
    std::fs::write(folder.path().join("Dog.picture"), xpm(3)).unwrap();

    let size_of_sheet = |users_pack| {
        let pack = Pack::for_level(&campaign.level(1, 3).unwrap(), users_pack).unwrap();
        let sheet = &pack.actors[pack.actors.find("hound").unwrap()].art.sheet;
        let sheet = gridcast::Sheet::open_in(&pack.files, sheet.as_ref().unwrap());
        sheet.unwrap().size()
    };
    assert_eq!(size_of_sheet(None), [2, 1]);
    assert_eq!(size_of_sheet(Some(&users_pack)), [3, 1]);
}

#[test]
fn a_users_pack_is_found_in_memory_beside_a_campaign_that_is_there() {
    let text = "version = 1\nactors.hound.points = 7";
    let level = crate::game::testing::campaign_in_memory("#>.#", text).level(1, 3);
    let pack = Pack::for_level(&level.unwrap(), Some(Path::new("pack.toml"))).unwrap();
    assert_eq!(pack.actors[pack.actors.find("hound").unwrap()].points, 7);
}
