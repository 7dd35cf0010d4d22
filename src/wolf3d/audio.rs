//! AUDIOHED and AUDIOT, and which sounds and maps have which samples and music.

use super::Edition;
use super::bytes::{File, slice, u16_at, u32_at};
use crate::error::{Error, Result, refuse, within};

/// The bytes of an AdLib sound before its notes: a count, a priority, an instrument and an octave.
const ADLIB_HEADER_BYTES: usize = 23;
/// Far more than any mod has.
const MAX_CHUNKS: usize = 4096;
/// Fewer than any version has, so that a few empty chunks are not taken for the unused ones.
const FEWEST_SOUNDS: usize = 32;

/// Each sound that has a digitised sample, and that sample's number.
#[rustfmt::skip]
const WOLF_SAMPLES: &[(u8, u8)] = &[
    (10, 16), (11, 6), (16, 14), (18, 3), (19, 2), (21, 0), (22, 13), (24, 5), (25, 13), (26, 4), (29, 12), (40, 30),
    (41, 1), (46, 15), (50, 9), (51, 7), (52, 17), (53, 18), (54, 19), (55, 8), (56, 20), (57, 33), (58, 21), (59, 10),
    (60, 11), (61, 22), (62, 23), (63, 24), (64, 25), (65, 26), (66, 27), (67, 28), (68, 29), (70, 31), (72, 32),
    (73, 34), (74, 35), (75, 39), (76, 40), (77, 41), (78, 42), (79, 36), (80, 37), (81, 38), (82, 43), (83, 44),
    (84, 45),
];
#[rustfmt::skip]
const SPEAR_SAMPLES: &[(u8, u8)] = &[
    (10, 14), (11, 6), (16, 12), (18, 3), (19, 2), (21, 0), (22, 11), (24, 5), (25, 23), (26, 4), (29, 10), (38, 38),
    (40, 22), (41, 1), (46, 13), (50, 23), (51, 7), (52, 15), (53, 24), (54, 26), (55, 27), (56, 16), (57, 25),
    (58, 17), (59, 8), (60, 9), (61, 18), (63, 28), (65, 36), (66, 19), (67, 20), (68, 21), (70, 29), (71, 30),
    (72, 31), (73, 32), (74, 33), (75, 34), (76, 35), (77, 37), (79, 39),
];

/// Each map's track.
#[rustfmt::skip]
const WOLF_MUSIC: &[u8] = &[
    3, 11, 9, 12, 3, 11, 9, 12, 2, 0,
    8, 18, 17, 4, 8, 18, 4, 17, 2, 1,
    6, 20, 22, 21, 6, 20, 22, 21, 19, 26,
    3, 11, 9, 12, 3, 11, 9, 12, 2, 0,
    8, 18, 17, 4, 8, 18, 4, 17, 2, 1,
    6, 20, 22, 21, 6, 20, 22, 21, 19, 15,
];
const SPEAR_MUSIC: &[u8] = &[
    4, 0, 2, 22, 15, 1, 5, 9, 10, 15, 8, 3, 12, 11, 13, 15, 21, 15, 18, 0, 17,
];

pub fn sample_of(sound: u32, edition: Edition) -> Option<usize> {
    let samples = if edition.is_spear() {
        SPEAR_SAMPLES
    } else {
        WOLF_SAMPLES
    };
    samples
        .iter()
        .find(|pair| u32::from(pair.0) == sound)
        .map(|pair| pair.1.into())
}

/// `map` counts from 0.
pub fn track_of(map: usize, edition: Edition) -> u8 {
    let tracks = if edition.is_spear() {
        SPEAR_MUSIC
    } else {
        WOLF_MUSIC
    };
    tracks[map % tracks.len()]
}

pub struct Audio {
    head: File,
    body: File,
    sounds: u32,
    tracks: u32,
}

impl Audio {
    pub fn new([head, body]: [File; 2], edition: Edition) -> Result<Self> {
        let Some((sounds, tracks)) = counts(&head.bytes, body.bytes.len(), edition) else {
            let length = head.bytes.len();
            return Err(head.error(format_args!(
                "cut short or of an unsupported version: it has {length} bytes"
            )));
        };
        Ok(Self {
            sounds: sounds as u32,
            tracks: tracks as u32,
            head,
            body,
        })
    }

    pub fn adlib(&self, sound: u32) -> Result<&[u8]> {
        within("the sound's number", sound, 0..=self.sounds - 1)?;
        self.parse(self.sounds + sound, &format!("sound {sound}"), |chunk| {
            slice(
                chunk,
                0,
                u32_at(chunk, 0)?.saturating_add(ADLIB_HEADER_BYTES),
            )
        })
    }

    pub fn music(&self, track: u32) -> Result<&[u8]> {
        within("the track's number", track, 0..=self.tracks - 1)?;
        self.parse(
            3 * self.sounds + track,
            &format!("track {track}"),
            |chunk| slice(chunk, 2, u16_at(chunk, 0)?),
        )
    }

    /// What is wrong with single sounds and tracks.
    pub fn faults(&self) -> Vec<Error> {
        let sounds = (0..self.sounds).map(|sound| self.adlib(sound));
        let tracks = (0..self.tracks).map(|track| self.music(track));
        sounds.chain(tracks).filter_map(Result::err).collect()
    }

    fn parse(&self, chunk: u32, record: &str, parse: fn(&[u8]) -> Result<&[u8]>) -> Result<&[u8]> {
        let (start, end) = self.head.parse(record, |bytes| {
            let (start, end) = (
                u32_at(bytes, 4 * chunk as usize)?,
                u32_at(bytes, 4 * chunk as usize + 4)?,
            );
            if end < start {
                refuse!("damaged: it starts at byte {start} and ends at {end}");
            }
            Ok((start, end))
        })?;
        self.body
            .parse(record, |bytes| parse(slice(bytes, start, end - start)?))
    }
}

/// How many sounds and tracks there are. The index has three chunks for each sound, then the tracks,
/// and then the end. Early versions have fewer sounds, and mods may have more of either.
fn counts(index: &[u8], body_length: usize, edition: Edition) -> Option<(usize, usize)> {
    let (sounds, tracks) = if edition.is_spear() {
        (81, 24)
    } else {
        (87, 27)
    };
    let (offsets, []) = index.as_chunks() else {
        return None;
    };
    let offsets = Vec::from_iter(offsets.iter().map(|&offset| u32::from_le_bytes(offset)));
    let chunks = offsets.len().checked_sub(1)?;
    if chunks == 3 * sounds + tracks {
        return Some((sounds, tracks));
    }
    if offsets[chunks] as usize != body_length || chunks > MAX_CHUNKS {
        return None;
    }
    // The third chunk of every sound is empty, but for a tag at the end of the last.
    let ends_in_empty_chunks = |&sounds: &usize| {
        let third = 2 * sounds;
        offsets[third - 1] < offsets[third] && offsets[third] == offsets[third + sounds - 1]
    };
    let with_usual_tracks = || {
        let sound_chunks = chunks.checked_sub(tracks).filter(|&count| count > 0)?;
        sound_chunks.is_multiple_of(3).then_some(sound_chunks / 3)
    };
    let sounds = (FEWEST_SOUNDS..chunks.div_ceil(3)).find(ends_in_empty_chunks);
    let sounds = sounds.or_else(with_usual_tracks)?;
    Some((sounds, chunks - 3 * sounds))
}
