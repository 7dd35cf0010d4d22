//! What the mixer plays, heard through its samples.

use std::f32::consts::TAU;
use std::path::{Path, PathBuf};

use gridcast::{Camera, Campaign};
use hound::{SampleFormat, WavReader, WavSpec, WavWriter};

use super::block::{BLOCK_FRAMES, RATE, SILENCE, Source};
use super::{Mixer, WavFile, adlib, synth};

type Frames = Vec<[i16; 2]>;

fn mixer() -> Mixer {
    Mixer::new(&Campaign::built_in())
}

fn shareware() -> Mixer {
    let data = PathBuf::from(
        std::env::var_os("GRIDCAST_TEST_DATA").expect("GRIDCAST_TEST_DATA is not set"),
    );
    Mixer::new(&Campaign::open(data.join("wolf3d-shareware")).unwrap())
}

fn listen(mixer: &mut Mixer, seconds: f64) -> Frames {
    (0..(seconds * f64::from(RATE)).round() as u32)
        .map(|_| mixer.next_frame())
        .collect()
}

fn heard(mut mixer: Mixer, seconds: f64, start: impl FnOnce(&mut Mixer)) -> Frames {
    start(&mut mixer);
    listen(&mut mixer, seconds)
}

/// Of left and right, where 1 is full scale.
fn peaks(frames: &[[i16; 2]]) -> [f32; 2] {
    [0, 1].map(|side| {
        frames
            .iter()
            .map(|frame| (f32::from(frame[side]) / 32768.0).abs())
            .fold(0.0, f32::max)
    })
}

fn rising_crossings<T: PartialOrd + Default + Copy>(frames: &[[T; 2]]) -> usize {
    frames
        .windows(2)
        .filter(|pair| pair[0][0] < T::default() && pair[1][0] >= T::default())
        .count()
}

/// A second of 440 Hz at half of full scale.
fn tone_file(folder: &Path, name: &str, (sample_rate, channels, bits): (u32, u16, u16)) -> String {
    let sample_format = if bits == 32 {
        SampleFormat::Float
    } else {
        SampleFormat::Int
    };
    let spec = WavSpec {
        channels,
        sample_rate,
        bits_per_sample: bits,
        sample_format,
    };
    let mut writer = WavWriter::create(folder.join(name), spec).unwrap();
    for at in 0..sample_rate * u32::from(channels) {
        let value =
            0.5 * (TAU * 440.0 * (at / u32::from(channels)) as f32 / sample_rate as f32).sin();
        let whole = (value * 2f32.powi(i32::from(bits) - 1)) as i32;
        if bits == 32 {
            writer.write_sample(value)
        } else {
            writer.write_sample(whole)
        }
        .unwrap();
    }
    writer.finalize().unwrap();
    folder.join(name).display().to_string()
}

const PLAIN: (u32, u16, u16) = (RATE, 1, 16);

#[test]
fn every_effect_is_heard_without_the_limiter_and_ends() {
    for name in synth::EFFECTS.keys() {
        let frames = heard(mixer(), 8.0, |mixer| mixer.play(name, None));
        let (start, whole) = (peaks(&frames[..RATE as usize / 4])[0], peaks(&frames)[0]);
        assert!(
            start > 0.08 && whole < 0.94,
            "{name} starts at {start} and reaches {whole}"
        );
        assert_eq!(peaks(&frames[frames.len() - 999..]), [0.0; 2], "{name}");
    }
}

#[test]
fn every_piece_plays_through_its_loop_with_room_for_effects() {
    for (name, _) in synth::SCORES {
        let mut song = synth::music(name).unwrap();
        let mut peak_of_a_second = || {
            let samples = (0..RATE as usize / BLOCK_FRAMES).flat_map(|_| {
                let mut block = SILENCE;
                assert!(song.add_to(&mut block));
                block.map(|frame| frame[0].abs().max(frame[1].abs()))
            });
            samples.fold(0.0, f32::max)
        };
        // The longest lasts 118 seconds.
        let peaks: Vec<f32> = (0..120).map(|_| peak_of_a_second()).collect();
        assert!(
            peaks.iter().all(|peak| (0.01..0.45).contains(peak)),
            "{name}: {peaks:?}"
        );
    }
}

#[test]
fn a_sound_comes_from_its_side_and_fades_with_distance() {
    let folder = tempfile::tempdir().unwrap();
    let tone = tone_file(folder.path(), "tone.wav", PLAIN);
    let from = |at| {
        peaks(&heard(mixer(), 0.1, |mixer| {
            mixer.listen_from(Camera::at(10.0, 10.0).facing(90.0));
            mixer.play(&tone, at);
        }))
    };
    let ([west_left, west_right], east) = (from(Some([7.0, 10.0])), from(Some([13.0, 10.0])));
    assert!(west_left > 3.0 * west_right && west_right > 0.0);
    assert_eq!(east, [west_right, west_left]);
    assert_eq!(from(Some([10.0, 10.0])), from(None));
    assert!(
        from(Some([10.0, 1.5]))
            .iter()
            .all(|peak| (peak - 0.25).abs() < 0.001)
    );
}

#[test]
fn a_playing_sound_follows_a_turn_of_the_head() {
    let mut mixer = mixer();
    mixer.play("pushwall", Some([0.0, 4.0]));
    let [left, right] = peaks(&listen(&mut mixer, 0.5));
    mixer.listen_from(Camera::at(0.0, 0.0).facing(180.0));
    let [left_after, right_after] = peaks(&listen(&mut mixer, 0.5)[BLOCK_FRAMES..]);
    assert!(right > 1.5 * left && left_after > 1.5 * right_after);
}

#[test]
fn a_crowd_of_sounds_never_clips() {
    let frames = heard(mixer(), 0.5, |mixer| {
        (0..500).for_each(|at| mixer.play("cannon", Some([f64::from(at) / 500.0; 2])))
    });
    assert!((0.9..=0.95).contains(&peaks(&frames).into_iter().fold(0.0, f32::max)));
}

#[test]
fn each_volume_silences_its_own_kind() {
    let with = |volumes: [f64; 2], effect: bool, music: bool| {
        heard(mixer(), 0.3, |mixer| {
            mixer.set_volumes(volumes[0], volumes[1]);
            effect.then(|| mixer.play("pistol", None));
            music.then(|| mixer.play_music("forge"));
        })
    };
    assert_eq!(with([0.0, 1.0], true, true), with([1.0; 2], false, true));
    assert_eq!(
        with([7.0, f64::NAN], true, true),
        with([1.0; 2], true, false)
    );
    let [half, full] = [0.5, 1.0].map(|volume| peaks(&with([volume; 2], true, true))[0]);
    assert!((half / full - 0.25).abs() < 0.001);
}

#[test]
fn music_that_is_asked_for_again_plays_on() {
    let mut asked_twice = mixer();
    asked_twice.play_music("title");
    let mut frames = listen(&mut asked_twice, 0.5);
    asked_twice.play_music("menu");
    frames.extend(listen(&mut asked_twice, 0.5));
    assert_eq!(
        frames,
        heard(mixer(), 1.0, |mixer| mixer.play_music("title"))
    );
}

#[test]
fn wav_files_of_any_kind_keep_their_pitch_level_and_length() {
    let folder = tempfile::tempdir().unwrap();
    for kind in [
        PLAIN,
        (7042, 1, 8),
        (22_050, 2, 16),
        (48_000, 2, 24),
        (96_000, 6, 32),
    ] {
        let tone = tone_file(folder.path(), "Tone.WAV", kind);
        let frames = heard(mixer(), 1.5, |mixer| mixer.play(&tone, None));
        assert!(rising_crossings(&frames).abs_diff(440) <= 1, "{kind:?}");
        assert!(
            peaks(&frames).iter().all(|peak| (peak - 0.5).abs() < 0.02),
            "{kind:?}"
        );
    }
}

#[test]
fn a_map_loops_a_wav_file_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    tone_file(folder.path(), "theme.wav", PLAIN);
    std::fs::write(
        folder.path().join("hall.map"),
        "version = 1\nmusic = theme.wav\n[grid]\n###\n#>#\n###\n",
    )
    .unwrap();
    let level = Campaign::open(folder.path().join("hall.map"))
        .unwrap()
        .level(1, 1)
        .unwrap();
    assert!(
        rising_crossings(&heard(mixer(), 3.0, |mixer| mixer.keep_playing(None, &level)))
            .abs_diff(1320)
            <= 1
    );
}

#[test]
fn a_campaigns_music_is_found_beside_it_in_memory() {
    let folder = tempfile::tempdir().unwrap();
    let tone = std::fs::read(tone_file(folder.path(), "tone.wav", PLAIN)).unwrap();
    let list = "version = 1\nmusic = 'tunes\\theme.wav'\nlevels = ['maps/a.map', 'maps/b.map']";
    let files = gridcast::Files::memory([
        ("campaign.toml", list.into()),
        ("maps/a.map", "#>.#".into()),
        ("maps/b.map", "music = ../tunes/thme.wav\n#>.#".into()),
        ("Tunes/Theme.WAV", tone),
    ]);
    let campaign = Campaign::open_in(&files.unwrap(), "campaign.toml").unwrap();
    let [first, second] = [1, 2].map(|number| campaign.level(number, 1).unwrap());
    let frames = heard(Mixer::new(&campaign), 1.0, |mixer| {
        mixer.keep_playing(None, &first)
    });
    assert!(rising_crossings(&frames).abs_diff(440) <= 1);

    assert_eq!(super::music_fault(&campaign, &first), None);
    let fault = super::music_fault(&campaign, &second).unwrap();
    assert!(
        fault.contains("thme.wav") && fault.contains("Theme.WAV"),
        "{fault}"
    );
    let names = ["pistol", "kazoo", "tunes/theme.wav", "maps/a.ogg"];
    let faults = super::effect_faults(&campaign, campaign.files(), names);
    assert!(
        matches!(&faults[..], [a, b] if a.contains("kazoo") && b.contains("a.ogg")),
        "{faults:?}"
    );
}

#[test]
fn what_cannot_be_played_is_named_once() {
    let folder = tempfile::tempdir().unwrap();
    let cut_short = tone_file(folder.path(), "short.wav", PLAIN);
    std::fs::File::options()
        .write(true)
        .open(&cut_short)
        .unwrap()
        .set_len(100)
        .unwrap();
    let mut mixer = mixer();
    for name in ["kazoo", "24", "absent.wav", &cut_short] {
        let before = mixer.warnings.len();
        mixer.play(name, None);
        mixer.play(name, None);
        assert_eq!(mixer.warnings.len(), before + 1);
        assert!(mixer.warnings.iter().any(|warning| warning.contains(name)));
    }
    mixer.play_music("polka");
    assert!(
        mixer
            .warnings
            .iter()
            .any(|warning| warning.contains("polka") && warning.contains("march"))
    );
    assert_eq!(peaks(&listen(&mut mixer, 0.1)), [0.0; 2]);
}

#[test]
fn a_wav_file_holds_what_a_speaker_would_play() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut recorded) = (folder.path().join("out.wav"), mixer());
    let mut wav = WavFile::create(&path).unwrap();
    wav.record(&mut recorded, 7).unwrap();
    recorded.play("pistol", None);
    [1, 4, 30]
        .into_iter()
        .for_each(|tics| wav.record(&mut recorded, tics).unwrap());
    wav.finish().unwrap();
    let expected = [
        vec![[0; 2]; 4410],
        heard(mixer(), 0.5, |mixer| mixer.play("pistol", None)),
    ]
    .concat();
    assert!(
        WavReader::open(path)
            .unwrap()
            .samples::<i16>()
            .map(Result::unwrap)
            .eq(expected.into_iter().flatten())
    );
}

fn drained(source: &mut dyn Source, blocks: usize) -> Vec<[f32; 2]> {
    let mut blocks = vec![SILENCE; blocks];
    blocks.iter_mut().for_each(|block| _ = source.add_to(block));
    blocks.concat()
}

/// A plain sine in octave 4, where a note of n is n x 49716 / 65536 Hz.
fn adlib_effect(priority: u8, notes: &[u8]) -> adlib::Effect {
    let instrument = [0x21, 0x21, 0x3F, 0, 0, 0xF0, 0x0F, 0x0F, 0, 0];
    adlib::Effect::new(
        &[
            &[0, 0, 0, 0, priority, 0][..],
            &instrument,
            &[0; 6],
            &[4],
            notes,
        ]
        .concat(),
    )
}

#[test]
fn an_adlib_effect_plays_140_notes_a_second() {
    let frames = drained(&mut adlib_effect(0, &[[200; 70], [100; 70]].concat()), 1400);
    for (half, hertz) in frames.chunks(22_050).zip([151.7, 75.9]) {
        assert!((rising_crossings(half) as f64 - hertz / 2.0).abs() < 1.0);
    }
    assert!(frames[55_000..].iter().all(|frame| frame[0].abs() < 0.001));
}

#[test]
fn an_adlib_effect_keeps_out_lower_priorities_while_it_plays() {
    let mut playing = adlib_effect(50, &[200; 10]);
    drained(&mut playing, 49);
    assert_eq!(
        [49, 50, 51].map(|priority| playing.gives_way_to(&adlib_effect(priority, &[]))),
        [false, true, true]
    );
    drained(&mut playing, 1);
    assert!(playing.gives_way_to(&adlib_effect(0, &[])));
}

#[test]
fn imf_music_waits_in_700ths_of_a_second_and_loops() {
    let setup = [[0x24, 0x21], [0x64, 0xF0], [0x84, 0x0F], [0xA1, 200]]
        .map(|[register, value]| [register, value, 0, 0]);
    let events = [
        setup.as_flattened(),
        &[0xB1, 0x30, 70, 0, 0xB1, 0x10, 0x18, 1],
    ]
    .concat();
    let frames = drained(&mut adlib::Music::new(&events), 700);
    let is_loud = |tenth: &[[f32; 2]]| tenth[2000..].iter().any(|frame| frame[0] > 0.1);
    let loud_tenths: Vec<_> = frames
        .chunks(4410)
        .enumerate()
        .filter(|tenth| is_loud(tenth.1))
        .map(|tenth| tenth.0)
        .collect();
    assert_eq!(loud_tenths, [0, 5]);
    for never_waits in [&[][..], setup.as_flattened()] {
        assert!(!adlib::Music::new(never_waits).add_to(&mut SILENCE.clone()));
    }
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn the_shareware_sounds_keep_their_priorities_and_fall_back_on_adlib() {
    let playing = |names: &[&str]| {
        heard(shareware(), 0.3, |mixer| {
            names.iter().for_each(|name| mixer.play(name, None))
        })
    };
    // Walking into a wall gives way to taking a key, in either order. A shot is a sample, and mixes with both.
    assert_eq!(
        [playing(&["12", "0"]), playing(&["0", "12"])],
        [playing(&["12"]), playing(&["12"])]
    );
    assert!(
        playing(&["24", "12"]) != playing(&["24"]) && playing(&["24", "12"]) != playing(&["12"])
    );
    assert_eq!(playing(&["menu_choose"]), playing(&["32"]));
    // This edition lacks the sample of the elevator's switch.
    assert!(peaks(&playing(&["40"]))[0] > 0.05);
    for name in ["title", "menu", "tally", "victory", "3"] {
        assert!(
            peaks(&heard(shareware(), 3.0, |mixer| mixer.play_music(name)))[0] > 0.03,
            "{name}"
        );
    }
}
