//! What a patch says. An effect or an instrument is a list of layers that sound together.

use serde::Deserialize;

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "lowercase")]
pub enum Wave {
    Sine,
    Triangle,
    Saw,
    Square,
    Noise,
}

/// Which frequencies pass.
#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "lowercase")]
pub enum Pass {
    Low,
    Band,
    High,
}

/// A value, or `[from, to, seconds]`: a slide by even ratios that then stays.
#[derive(Deserialize, Clone, Copy)]
#[serde(untagged)]
pub enum Curve {
    Level(f32),
    Slide([f32; 3]),
}

impl Curve {
    pub fn at(self, seconds: f32) -> f32 {
        match self {
            Self::Level(level) => level,
            Self::Slide([_, to, length]) if seconds >= length => to,
            Self::Slide([from, to, length]) => from * (to / from).powf(seconds / length),
        }
    }
}

/// An oscillator, a filter and an envelope. Times are in seconds.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Layer {
    pub wave: Wave,
    /// A multiple of the note's frequency. Effects and drums play at 1 Hz, so theirs is in Hz.
    pub pitch: Curve,
    /// A rate in Hz, and a depth as a share of the pitch.
    pub vibrato: [f32; 2],
    /// Bends the wave by a sine of this multiple of its pitch, as deeply as this in radians.
    pub fm: Option<(f32, Curve)>,
    /// Its kind, its frequency in Hz and its resonance.
    pub filter: Option<(Pass, Curve, f32)>,
    /// Overdrives the wave ahead of the filter.
    pub drive: f32,
    pub gain: f32,
    /// From -1 (left) to 1.
    pub pan: f32,
    pub start: f32,
    pub attack: f32,
    /// How long it stays at full level after the attack.
    pub hold: f32,
    /// Whether it also stays for as long as its note.
    pub held: bool,
    /// How long it then takes to fall by 60 dB.
    pub decay: f32,
    /// It sounds once for each of these multiples of its pitch, `every` so often.
    pub strikes: Vec<f32>,
    pub every: f32,
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            wave: Wave::Sine,
            pitch: Curve::Level(1.0),
            vibrato: [0.0; 2],
            fm: None,
            filter: None,
            drive: 0.0,
            gain: 1.0,
            pan: 0.0,
            start: 0.0,
            attack: 0.001,
            hold: 0.0,
            held: false,
            decay: 0.2,
            strikes: vec![1.0],
            every: 0.0,
        }
    }
}
