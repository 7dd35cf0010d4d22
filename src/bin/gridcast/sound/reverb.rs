//! The echo of a stone hall, for synthesised sounds.

use super::block::{Block, audible};

/// In frames. They share no factor, so their echoes do not pile up.
const DELAYS: [usize; 8] = [1021, 1361, 1777, 2129, 2579, 2963, 3457, 3911];
const DIFFUSERS: [usize; 2] = [149, 397];
/// What each frame of delay keeps: the echo falls by 60 dB in about 2 seconds.
const KEPT_PER_FRAME: f32 = 0.999_92;
/// How much of its treble each echo keeps.
const BRIGHTNESS: f32 = 0.55;

struct Delay {
    samples: Vec<f32>,
    at: usize,
}

impl Delay {
    fn new(frames: usize) -> Self {
        Self {
            samples: vec![0.0; frames],
            at: 0,
        }
    }

    fn oldest(&self) -> f32 {
        self.samples[self.at]
    }

    fn push(&mut self, sample: f32) {
        self.samples[self.at] = audible(sample);
        self.at = if self.at + 1 == self.samples.len() {
            0
        } else {
            self.at + 1
        };
    }
}

/// Delay lines that each feed all the others.
pub struct Reverb {
    diffusers: [Delay; 2],
    lines: [Delay; 8],
    kept: [f32; 8],
    dulled: [f32; 8],
}

impl Reverb {
    pub fn new() -> Self {
        let kept = DELAYS.map(|frames| (0..frames).fold(1.0, |kept, _| kept * KEPT_PER_FRAME));
        Self {
            diffusers: DIFFUSERS.map(Delay::new),
            lines: DELAYS.map(Delay::new),
            kept,
            dulled: [0.0; 8],
        }
    }

    /// Adds the echo of `input` to `output`.
    pub fn add_echo(&mut self, input: &Block, output: &mut Block) {
        for ([left, right], output) in input.iter().zip(output) {
            let mut sample = (left + right) / 2.0;
            for diffuser in &mut self.diffusers {
                let (delayed, fed) = (diffuser.oldest(), sample + 0.6 * diffuser.oldest());
                diffuser.push(fed);
                sample = delayed - 0.6 * fed;
            }
            let mut sum = 0.0;
            for line in 0..8 {
                let dulled = self.dulled[line]
                    + BRIGHTNESS * (self.lines[line].oldest() - self.dulled[line]);
                self.dulled[line] = audible(dulled);
                sum += self.dulled[line];
                output[line % 2] += self.dulled[line] * if line % 4 < 2 { 0.35 } else { -0.35 };
            }
            // A reflection of the eight as a vector, which keeps their energy.
            for line in 0..8 {
                self.lines[line].push(sample + (self.dulled[line] - sum / 4.0) * self.kept[line]);
            }
        }
    }
}
