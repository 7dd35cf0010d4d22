use std::f64::consts::TAU;
use std::fs;
use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::file::{Pcm, decode};

/// Each holds 0.2 seconds at 22,050 Hz and half of full scale: 440 Hz on the left and 660 on the right.
const SAMPLES: &str = "tests/all/fuzz/sounds";
const RATE: u32 = 22_050;
const FRAMES: usize = 4410;

fn sample(name: &str) -> Vec<u8> {
    fs::read(format!("{SAMPLES}/{name}")).unwrap()
}

fn chunk(name: &[u8; 4], contents: &[u8]) -> Vec<u8> {
    [name, &(contents.len() as u32).to_le_bytes(), contents].concat()
}

/// Of mono. `more` is what an extensible header adds.
fn format(tag: u16, [bits, block_bytes]: [u16; 2], more: &[u8]) -> Vec<u8> {
    let fields = [tag, 1, RATE as u16, 0, 0, 0, block_bytes, bits].map(u16::to_le_bytes);
    chunk(b"fmt ", &[fields.as_flattened(), more].concat())
}

fn extensible(tag: u8, bits: u16, valid_bits: u8) -> Vec<u8> {
    let more = [&[22, 0, valid_bits, 0, 4, 0, 0, 0, tag][..], &[0; 15]].concat();
    format(0xFFFE, [bits, bits / 8], &more)
}

fn wave(chunks: &[&[u8]]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

/// Files that all hold just these samples.
fn kinds_of_wave(samples: &[i16]) -> Vec<Vec<u8>> {
    let data = |bytes_of: &dyn Fn(i16) -> Vec<u8>| {
        chunk(
            b"data",
            &Vec::from_iter(samples.iter().flat_map(|&it| bytes_of(it))),
        )
    };
    let shifted =
        |by: u32, width: usize| data(&|it| (i64::from(it) << by).to_le_bytes()[..width].to_vec());
    let (plain, short) = (format(1, [16, 2], &[]), shifted(0, 2));
    let doubles = data(&|it| (f64::from(it) / 32768.0).to_le_bytes().into());
    let streamed = |length: u32| {
        let length = length.to_le_bytes();
        [
            b"RIFF",
            &length[..],
            b"WAVE",
            &plain,
            b"data",
            &length,
            &short[8..],
        ]
        .concat()
    };
    let tag = chunk(b"iXML", b"<BWFXML/>");
    let long_lengths = [0, 2 * samples.len() as u64, 0].map(u64::to_le_bytes);
    let big_endian = [1, 1, 0, RATE as u16, 0, 0, 2, 16].map(u16::to_be_bytes);
    vec![
        wave(&[&plain, &short, &tag]),
        wave(&[&short, &plain]),
        wave(&[&tag, &[0], &plain, &short]),
        wave(&[&plain, &tag, &short]),
        wave(&[&format(1, [16, 0], &[0; 4]), &short]),
        wave(&[&format(1, [12, 2], &[]), &short]),
        wave(&[&format(1, [24, 4], &[]), &shifted(8, 4)]),
        wave(&[&extensible(1, 32, 24), &shifted(16, 4)]),
        wave(&[&extensible(1, 24, 20), &shifted(8, 3)]),
        wave(&[&format(1, [64, 8], &[]), &shifted(48, 8)]),
        wave(&[&format(3, [64, 8], &[]), &doubles]),
        wave(&[&extensible(3, 64, 64), &doubles]),
        streamed(0),
        streamed(0x7FFF_F000),
        streamed(u32::MAX),
        [b"ID3\x03\0\0\0\0\0\x02hi\0\0", &wave(&[&plain, &short])[..]].concat(),
        [
            &b"RF64\xFF\xFF\xFF\xFFWAVE"[..],
            &chunk(b"ds64", long_lengths.as_flattened()),
            &streamed(u32::MAX)[12..],
            &tag,
        ]
        .concat(),
        [
            &b"RIFX\0\0\0\0WAVEfmt \0\0\0\x10"[..],
            big_endian.as_flattened(),
            b"data\0\0\0\0",
            &data(&|it| it.to_be_bytes().into())[8..],
        ]
        .concat(),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1992),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_kind_of_wave_gives_its_samples(mut samples in prop::collection::vec(any::<i16>(), 0..50)) {
        samples.push(20_000);
        for (kind, file) in kinds_of_wave(&samples).iter().enumerate() {
            let expected = Pcm { samples: samples.clone(), channels: 1, rate: RATE };
            prop_assert_eq!(decode(file).unwrap(), expected, "kind {}", kind);
        }
    }

    /// Version 0.1.0 read WAV files with hound, and kept the top 16 bits.
    #[test]
    fn what_the_release_played_gives_the_same_samples(
        values in prop::collection::vec(any::<i32>(), 6..60),
        channels in 1..=6u16,
        (bits_per_sample, is_float) in prop::sample::select(&[(8, false), (16, false), (24, false), (32, false), (32, true)][..]),
    ) {
        let sample_format = if is_float { SampleFormat::Float } else { SampleFormat::Int };
        let spec = WavSpec { channels, sample_rate: RATE, bits_per_sample, sample_format };
        let (mut file, mut expected) = (Cursor::new(Vec::new()), Vec::new());
        let mut writer = WavWriter::new(&mut file, spec).unwrap();
        for (channel, &value) in values.chunks_exact(channels.into()).flat_map(|frame| frame.iter().enumerate()) {
            let (float, whole) = (value as f32 / 2e9, value >> (32 - bits_per_sample));
            let released = if is_float {
                writer.write_sample(float).unwrap();
                (float * 32768.0) as i16
            } else {
                writer.write_sample(whole).unwrap();
                ((i64::from(whole) << 16) >> bits_per_sample) as i16
            };
            expected.extend((channel < 2).then_some(released));
        }
        writer.finalize().unwrap();
        prop_assert_eq!(decode(file.get_ref()).unwrap().samples, expected);
    }
}

#[test]
fn every_codec_gives_the_tones_in_their_places() {
    let names = Vec::from_iter(
        fs::read_dir(SAMPLES)
            .unwrap()
            .map(|it| it.unwrap().file_name()),
    );
    assert_eq!(names.len(), 7);
    for name in names.iter().map(|name| name.to_str().unwrap()) {
        let pcm = decode(&sample(name)).unwrap();
        assert_eq!((pcm.channels, pcm.rate), (2, RATE), "{name}");
        // ADPCM comes in whole blocks.
        let spare = if name.contains("adpcm") { 256 } else { 0 };
        let frames = pcm.samples.len() / 2;
        assert!(
            (FRAMES..=FRAMES + spare).contains(&frames),
            "{name}: {frames}"
        );
        let error = |(at, &sample): (usize, &i16)| {
            let turns = [440.0, 660.0][at % 2] * (at / 2) as f64 / f64::from(RATE);
            (f64::from(sample) / 32768.0 - 0.5 * (TAU * turns).sin()).abs()
        };
        let total: f64 = pcm
            .samples
            .iter()
            .enumerate()
            .take(2 * FRAMES)
            .map(error)
            .sum();
        let mean = total / (2 * FRAMES) as f64;
        assert!(mean < 0.03, "{name}: {mean}");
    }
}

#[test]
fn a_short_last_block_and_joined_files_are_played_to_their_ends() {
    let (adpcm, ogg) = (sample("ima-adpcm.wav"), sample("tones.ogg"));
    let (whole, cut) = (
        decode(&adpcm).unwrap(),
        decode(&adpcm[..adpcm.len() - 16]).unwrap(),
    );
    assert_eq!(cut.samples, whole.samples[..whole.samples.len() - 32]);
    assert_eq!(decode(&ogg.repeat(2)).unwrap().samples.len(), 4 * FRAMES);
}

#[test]
fn what_cannot_be_played_says_why() {
    let (plain, data) = (format(1, [16, 2], &[]), chunk(b"data", &[1; 100]));
    for (file, words) in [
        (Vec::new(), "the file is empty"),
        (
            b"\x89PNG\r\n\x1a\n\0\0".to_vec(),
            "MP3 or FLAC sound: it is a picture",
        ),
        (wave(&[&plain]), "no data chunk"),
        (
            wave(&[&plain, &data[..20]]),
            "cut short, at 12 of 100 bytes",
        ),
        (
            wave(&[&plain, &chunk(b"data", &[]), &chunk(b"LIST", b"INFO")]),
            "holds no sound",
        ),
        (wave(&[&format(0x31, [0, 65], &[]), &data]), "number 0x31"),
        (sample("tones.ogg")[..200].to_vec(), "not a readable Ogg"),
    ] {
        let message = format!("{:#}", decode(&file).unwrap_err());
        assert!(message.contains(words), "{words}: {message}");
    }
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn one_public_tone_is_alike_in_four_formats() {
    let open = |extension| {
        let path = crate::game::testing::test_data("tones/tone").with_extension(extension);
        decode(&fs::read(path).unwrap()).unwrap()
    };
    let wav = open("wav");
    assert_eq!(open("flac"), wav);
    let loud_swings = |pcm: &Pcm| {
        let peaks = pcm
            .samples
            .iter()
            .filter(|sample| sample.unsigned_abs() > 10_000);
        let signs = Vec::from_iter(peaks.map(|sample| sample.signum()));
        signs.chunk_by(PartialEq::eq).count()
    };
    for pcm in ["wav", "ogg", "mp3"].map(open) {
        // Half a second of 3000 Hz.
        assert!(
            loud_swings(&pcm).abs_diff(3000) < 10,
            "{}",
            loud_swings(&pcm)
        );
    }
}
