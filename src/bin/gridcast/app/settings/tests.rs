use proptest::prelude::*;

use super::*;
use crate::app::input::Action;
use crate::host::memory::MemoryStorage;

const SAMPLE: &str = include_str!("../../../../../tests/formats/settings-1.toml");

fn names(settings: &Settings, action: Action) -> Vec<String> {
    settings
        .controls
        .controls(action)
        .iter()
        .map(ToString::to_string)
        .collect()
}

#[test]
fn the_stored_sample_opens() {
    let settings = Settings::parse(SAMPLE).unwrap();
    assert_eq!(
        (settings.look, settings.mouse_speed.get(), settings.vsync),
        (LookChoice::Enhanced, 8.0, false)
    );
    assert_eq!(
        names(&settings, Action::Fire),
        ["WheelDown", "RightTrigger"]
    );
    assert_eq!(
        names(&settings, Action::Forward),
        ["W", "Up", "LeftStickUp"],
        "left out, so the default"
    );
    assert_eq!(
        names(&settings, Action::PreviousWeapon),
        ["LeftBumper"],
        "the wheel was taken"
    );
}

#[test]
fn a_render_scale_is_auto_or_per_cent_and_a_file_without_one_draws_every_pixel() {
    let read = |value: &str| Settings::parse(&format!("\nrender_scale = {value}"));
    assert_eq!(
        Settings::parse(SAMPLE).unwrap().render_scale,
        RenderScale::PerCent(100)
    );
    for (value, expected) in [
        ("'Auto'", RenderScale::Auto),
        ("60", RenderScale::PerCent(60)),
        ("'60 %'", RenderScale::PerCent(60)),
    ] {
        let settings = read(value).unwrap();
        assert_eq!(settings.render_scale, expected);
        assert_eq!(
            Settings::parse(&toml::to_string(&settings).unwrap()),
            Ok(settings)
        );
    }
    for value in [
        "0.5", "1", "24", "101", "-50", "306", "nan", "true", "'fast'",
    ] {
        let fault = read(value).unwrap_err();
        assert!(
            fault.starts_with("2: expected \"auto\", or a whole number of per cent from 25 to 100"),
            "{fault}"
        );
    }
}

#[test]
fn a_key_that_has_gained_a_default_keeps_what_a_file_gives_it() {
    let settings = Settings::parse("[controls]\ntorch = ['F']").unwrap();
    assert_eq!(
        settings.controls.actions("F".parse().unwrap()),
        [Action::Torch]
    );
}

#[test]
fn the_file_reads_the_same_however_it_was_saved() {
    let clean = Settings::parse(SAMPLE).unwrap();
    for text in [
        SAMPLE.replace('\n', "\r\n"),
        format!("\u{feff}{SAMPLE}"),
        SAMPLE.to_uppercase(),
        SAMPLE.replace('\n', " \n\n"),
    ] {
        assert_eq!(Settings::parse(&text).as_ref(), Ok(&clean), "{text}");
    }
}

#[test]
fn faults_name_their_line_and_cause() {
    for (text, expected) in [
        (
            "version = 1\nmouse_speed = 900",
            "2: the value is 900, but must be from 1 to 50",
        ),
        ("\n\nmouse_sped = 5", "3: unknown field `mouse_sped`"),
        (
            "[controls]\nfire = [\"Banana\"]",
            "2: no control is named \"banana\"",
        ),
        (
            "version = 2\nteleport = true",
            "1: version 2 is from a newer gridcast",
        ),
        (
            "[controls]\nfire = []\nmouse_speed = 8",
            "3: \"mouse_speed = 8\" is a setting, so it belongs above [controls]",
        ),
        (
            "mouse_speed = '8'",
            "1: invalid type: string \"8\", expected a whole number, with no quotes",
        ),
        (
            "[controls]\nfire = 'X'",
            "2: invalid type: string \"x\", expected a list in square brackets",
        ),
        ("vsync = true\nlook = ", "2: "),
    ] {
        let fault = Settings::parse(text).unwrap_err();
        assert!(fault.starts_with(expected), "{fault}");
    }
}

#[test]
fn a_character_that_cannot_be_seen_is_spelt_out_and_a_slip_gets_the_nearest_name() {
    let fault = |text| Settings::parse(text).unwrap_err();
    assert!(fault("vsync\u{a0}= true").contains(r"vsync\u{a0}= true"));
    assert!(fault("[controls]\nfire = ['Spcae']").contains("did you mean \"Space\"?"));
}

#[test]
fn every_kind_of_control_survives_a_save() {
    let storage = MemoryStorage::default();
    let mut settings = Settings::read(&storage).unwrap();
    for name in ["WheelLeft", "MouseBack", "Mouse9", "Numpad5", "LeftStickUp"] {
        settings.controls.bind(Action::Use, name.parse().unwrap());
    }
    settings.controls.unbind(Action::Crouch);
    settings.write(&storage).unwrap();
    assert_eq!(Settings::read(&storage).unwrap(), settings);
}

#[test]
fn a_bad_file_is_not_overwritten() {
    let storage = MemoryStorage::default();
    let path = Settings::path(&storage).unwrap();
    storage.put(&path, "vsync = maybe");
    assert!(
        format!("{:#}", Settings::default().write(&storage).unwrap_err())
            .contains("settings.toml:1: ")
    );
    assert_eq!(storage.get(&path).unwrap(), b"vsync = maybe");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_file_is_refused_by_line_or_read_whole(at in 0..SAMPLE.len(), cut in 0..12usize, put in "\\PC{0,6}") {
        let text = format!("{}{put}{}", &SAMPLE[..at], &SAMPLE[SAMPLE.len().min(at + cut)..]);
        match Settings::parse(&text) {
            Ok(settings) => prop_assert_eq!(Settings::parse(&toml::to_string(&settings).unwrap()), Ok(settings)),
            Err(fault) => prop_assert!(fault.starts_with(|first: char| first.is_ascii_digit())),
        }
    }
}
