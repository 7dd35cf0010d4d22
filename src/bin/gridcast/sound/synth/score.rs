//! Turns a score's sections and parts into timed notes.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use gridcast::internal::parse_toml;
use serde::Deserialize;

use super::Patches;
use super::line::{Chord, Line, Tone, pitch};
use super::note::Stroke;
use super::song::{Event, Song};
use crate::sound::block::BLOCKS_PER_SECOND;

/// A note ends this much of the way to the next, so that repeated ones are heard apart.
const LEGATO: f32 = 0.92;
/// Keeps music below the effects.
const LEVEL: f32 = 0.6;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Score {
    /// Quarter notes a minute.
    tempo: f32,
    /// Sixteenth notes in a bar.
    bar: u32,
    /// Passages in turn, each the names of sections that sound together.
    order: Vec<String>,
    parts: BTreeMap<String, Part>,
    /// Each section's lines by part, and perhaps its `chords`.
    sections: BTreeMap<String, BTreeMap<String, String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    instrument: String,
    gain: f32,
    #[serde(default)]
    pan: f32,
    /// Where the octave that its chords are folded into begins.
    lowest: Option<String>,
}

pub fn parse(text: &str, instruments: &'static Patches) -> Result<Song> {
    let score: Score = parse_toml(text)?;
    let (mut events, mut start) = (Vec::new(), 0);
    for passage in &score.order {
        start += score
            .add_passage(passage, start, instruments, &mut events)
            .with_context(|| passage.clone())?;
    }
    Ok(Song::new(events, score.block_of(start)))
}

impl Score {
    fn step_seconds(&self) -> f32 {
        15.0 / self.tempo
    }

    fn block_of(&self, step: u32) -> u32 {
        (step as f32 * self.step_seconds() * BLOCKS_PER_SECOND as f32).round() as u32
    }

    /// Returns its length in steps. A line shorter than the chords repeats.
    fn add_passage(
        &self,
        passage: &str,
        start: u32,
        instruments: &'static Patches,
        events: &mut Vec<Event>,
    ) -> Result<u32> {
        let mut lines = BTreeMap::new();
        for name in passage.split_whitespace() {
            let section = self
                .sections
                .get(name)
                .with_context(|| format!("there is no section {name:?}"))?;
            lines.extend(section.iter().map(|(part, line)| (part.as_str(), line)));
        }
        let chords =
            self.chord_at_each_step(lines.remove("chords").context("it has no chords")?)?;
        let steps = chords.len() as u32;
        for (name, text) in lines {
            let part = self
                .parts
                .get(name)
                .with_context(|| format!("there is no part {name:?}"))?;
            let layers = instruments
                .get(&part.instrument)
                .with_context(|| format!("{name} has no instrument"))?;
            let lowest = pitch(part.lowest.as_deref().unwrap_or("c3"))?;
            let line = Line::parse(text, self.bar).with_context(|| name.to_owned())?;
            ensure!(
                steps.is_multiple_of(line.steps),
                "the {} steps of {name} do not fill {steps}",
                line.steps
            );
            for repeat in (0..steps).step_by(line.steps as usize) {
                for &(offset, length, tone) in &line.tones {
                    let (step, seconds) = (
                        repeat + offset,
                        length as f32 * self.step_seconds() * LEGATO,
                    );
                    events.extend(voice(tone, chords[step as usize], lowest).into_iter().map(
                        |(hertz, gain)| Event {
                            block: self.block_of(start + step),
                            layers,
                            stroke: Stroke {
                                hertz,
                                seconds,
                                gain: gain * part.gain * LEVEL,
                                pan: part.pan,
                            },
                        },
                    ));
                }
            }
        }
        Ok(steps)
    }

    /// A word is a bar, which commas split evenly.
    fn chord_at_each_step(&self, text: &str) -> Result<Vec<Chord>> {
        let mut steps = Vec::new();
        for bar in text.split_whitespace() {
            let chords: Vec<_> = bar.split(',').map(Chord::parse).collect::<Result<_>>()?;
            steps.extend(
                (0..self.bar as usize).map(|step| chords[step * chords.len() / self.bar as usize]),
            );
        }
        Ok(steps)
    }
}

/// The frequency and loudness of each note of a tone.
fn voice(tone: Tone, chord: Chord, lowest: i32) -> Vec<(f32, f32)> {
    let pitches = match tone {
        Tone::Beat(loudness) => return vec![(Stroke::UNPITCHED.hertz, loudness)],
        Tone::Pitch(pitch) => vec![pitch],
        Tone::OfChord(index) => vec![chord.tone(index, lowest)],
        Tone::WholeChord => chord.close_voicing(lowest).to_vec(),
    };
    pitches
        .into_iter()
        .map(|pitch| (440.0 * ((pitch - 69) as f32 / 12.0).exp2(), 1.0))
        .collect()
}
