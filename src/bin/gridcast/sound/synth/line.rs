//! The notation of one part's notes, and of chords. Pitches are MIDI numbers: c4 is 60.

use anyhow::{Context, Result, bail, ensure};

/// What sounds at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Pitch(i32),
    /// Counts the chord's tones upward from its root, which is 0.
    OfChord(usize),
    WholeChord,
    /// Unpitched, with its loudness.
    Beat(f32),
}

/// Times are in steps, which are sixteenth notes.
#[derive(Debug, PartialEq)]
pub struct Line {
    /// Each tone's start and length.
    pub tones: Vec<(u32, u32, Tone)>,
    pub steps: u32,
}

impl Line {
    pub fn parse(text: &str, bar_steps: u32) -> Result<Self> {
        let (mut line, mut length) = (
            Self {
                tones: Vec::new(),
                steps: 0,
            },
            1,
        );
        for word in text.split_whitespace() {
            if word == "|" {
                ensure!(
                    line.steps.is_multiple_of(bar_steps),
                    "a bar line falls at step {}",
                    line.steps
                );
                continue;
            }
            let (name, stated_length) = word
                .split_once(':')
                .map_or((word, None), |(name, steps)| (name, Some(steps)));
            length = stated_length
                .map_or(Ok(length), str::parse)
                .with_context(|| format!("the length of {word:?}"))?;
            let tone = match name {
                "-" => None,
                "*" => Some(Tone::WholeChord),
                "x" => Some(Tone::Beat(1.0)),
                "o" => Some(Tone::Beat(0.45)),
                _ => Some(
                    match ["1", "3", "5", "8", "10", "12", "15"]
                        .iter()
                        .position(|degree| *degree == name)
                    {
                        Some(index) => Tone::OfChord(index),
                        None => Tone::Pitch(pitch(name)?),
                    },
                ),
            };
            line.tones
                .extend(tone.map(|tone| (line.steps, length, tone)));
            line.steps += length;
        }
        ensure!(line.steps > 0, "it is empty");
        Ok(line)
    }
}

/// Reads a letter and any `#` or `b` as semitones above C, and gives the rest.
fn pitch_class(name: &str) -> Option<(i32, &str)> {
    let letter = "c.d.ef.g.a.b".find(
        name.chars()
            .next()
            .filter(char::is_ascii_alphabetic)?
            .to_ascii_lowercase(),
    )? as i32;
    let rest = &name[1..];
    let sharp = rest.strip_prefix('#').map(|rest| (letter + 1, rest));
    sharp
        .or(rest.strip_prefix('b').map(|rest| (letter - 1, rest)))
        .or(Some((letter, rest)))
}

pub fn pitch(name: &str) -> Result<i32> {
    let pitch = pitch_class(name)
        .and_then(|(class, octave)| Some(class + 12 * (i32::from(octave.parse::<u8>().ok()?) + 1)));
    pitch.with_context(|| format!("{name:?} is not a note"))
}

/// A triad.
#[derive(Clone, Copy)]
pub struct Chord {
    root: i32,
    /// Semitones above the root.
    intervals: [i32; 3],
}

impl Chord {
    pub fn parse(name: &str) -> Result<Self> {
        let (root, intervals) = match pitch_class(name) {
            Some((root, "")) => (root, [0, 4, 7]),
            Some((root, "m")) => (root, [0, 3, 7]),
            Some((root, "dim")) => (root, [0, 3, 6]),
            Some((root, "sus")) => (root, [0, 5, 7]),
            _ => bail!("{name:?} is not a chord"),
        };
        Ok(Self { root, intervals })
    }

    /// The root lies in the octave from `lowest` up.
    pub fn tone(self, index: usize, lowest: i32) -> i32 {
        folded(self.root, lowest) + 12 * (index / 3) as i32 + self.intervals[index % 3]
    }

    /// Every tone lies in the octave from `lowest` up, so voices move little from chord to chord.
    pub fn close_voicing(self, lowest: i32) -> [i32; 3] {
        self.intervals
            .map(|interval| folded(self.root + interval, lowest))
    }
}

fn folded(pitch: i32, lowest: i32) -> i32 {
    lowest + (pitch - lowest).rem_euclid(12)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_lasts_until_another_is_given() {
        let line = Line::parse("c4:2 - | bb3:1 f#5 10 x |", 4).unwrap();
        let tones = [
            Tone::Pitch(60),
            Tone::Pitch(58),
            Tone::Pitch(78),
            Tone::OfChord(4),
            Tone::Beat(1.0),
        ];
        assert_eq!(
            line.tones,
            [(0, 2), (4, 1), (5, 1), (6, 1), (7, 1)]
                .iter()
                .zip(tones)
                .map(|(at, tone)| (at.0, at.1, tone))
                .collect::<Vec<_>>()
        );
        assert_eq!(line.steps, 8);
    }

    #[test]
    fn slips_of_the_pen_are_refused() {
        for (text, cause) in [
            ("c4:3 |", "step 3"),
            ("h4", "not a note"),
            ("c4:long", "length"),
            ("", "empty"),
        ] {
            assert!(
                Line::parse(text, 4)
                    .unwrap_err()
                    .to_string()
                    .contains(cause),
                "{text}"
            );
        }
    }

    #[test]
    fn chords_fold_into_a_parts_range() {
        let b_flat = Chord::parse("Bb").unwrap();
        assert_eq!(
            [0, 1, 2, 3].map(|index| b_flat.tone(index, 40)),
            [46, 50, 53, 58]
        );
        assert_eq!(Chord::parse("Dm").unwrap().close_voicing(57), [62, 65, 57]);
    }
}
