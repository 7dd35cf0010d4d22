//! Plays a patch once.

use std::f32::consts::{PI, TAU};

use super::patch::{Layer, Pass, Wave};
use crate::sound::block::{BLOCK_FRAMES, BLOCKS_PER_SECOND, Block, RATE, Source, panned};

const BLOCK_SECONDS: f32 = 1.0 / BLOCKS_PER_SECOND as f32;
/// As a share of the rate. Nothing is tuned higher.
const HIGHEST: f32 = 0.45;
/// In turns. Adding it keeps a bent phase positive.
const DEEPEST_BEND: f32 = 4.0;

/// How a patch is played.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub hertz: f32,
    pub seconds: f32,
    pub gain: f32,
    pub pan: f32,
}

impl Stroke {
    pub const UNPITCHED: Self = Self {
        hertz: 1.0,
        seconds: 0.0,
        gain: 1.0,
        pan: 0.0,
    };
}

pub struct Note(Vec<Strike>);

impl Note {
    /// `seed` chooses the noise.
    pub fn new(layers: &'static [Layer], stroke: &Stroke, seed: u64) -> Self {
        let mut seeds = fastrand::Rng::with_seed(seed);
        let mut strikes = Vec::new();
        for layer in layers {
            for (index, ratio) in layer.strikes.iter().enumerate() {
                let held_for = if layer.held { stroke.seconds } else { 0.0 };
                strikes.push(Strike {
                    layer,
                    hertz: stroke.hertz * ratio,
                    gains: panned((stroke.pan + layer.pan).clamp(-1.0, 1.0))
                        .map(|gain| gain * stroke.gain * layer.gain),
                    release_at: held_for.max(layer.attack + layer.hold),
                    age: -((layer.start + layer.every * index as f32) / BLOCK_SECONDS).round()
                        as i32,
                    phases: [0.0; 2],
                    filter_state: [0.0; 2],
                    noise: seeds.fork(),
                });
            }
        }
        Self(strikes)
    }
}

impl Source for Note {
    fn add_to(&mut self, block: &mut Block) -> bool {
        self.0.retain_mut(|strike| strike.add_to(block));
        !self.0.is_empty()
    }
}

/// One sounding of one layer.
struct Strike {
    layer: &'static Layer,
    hertz: f32,
    gains: [f32; 2],
    release_at: f32,
    /// In blocks. It is negative before the start.
    age: i32,
    /// Of the wave and of the sine that bends it, in turns.
    phases: [f32; 2],
    filter_state: [f32; 2],
    noise: fastrand::Rng,
}

impl Strike {
    fn add_to(&mut self, block: &mut Block) -> bool {
        let seconds = self.age as f32 * BLOCK_SECONDS;
        self.age += 1;
        if seconds < 0.0 {
            return true;
        }
        let mut samples = self.oscillate(seconds);
        if self.layer.drive > 0.0 {
            let drive = self.layer.drive;
            samples = samples.map(|sample| sample * (1.0 + drive) / (1.0 + drive * sample.abs()));
        }
        if let Some((pass, cutoff, resonance)) = self.layer.filter {
            self.filter(&mut samples, pass, cutoff.at(seconds), resonance);
        }
        let mut level = self.level(seconds);
        let slope = (self.level(seconds + BLOCK_SECONDS) - level) / BLOCK_FRAMES as f32;
        for (frame, sample) in block.iter_mut().zip(samples) {
            frame[0] += sample * level * self.gains[0];
            frame[1] += sample * level * self.gains[1];
            level += slope;
        }
        seconds < self.release_at + self.layer.decay
    }

    fn level(&self, seconds: f32) -> f32 {
        let fallen = (seconds - self.release_at).max(0.0) / self.layer.decay;
        (seconds / self.layer.attack).min(1.0) * 0.001f32.powf(fallen)
    }

    fn oscillate(&mut self, seconds: f32) -> [f32; BLOCK_FRAMES] {
        let Layer {
            wave,
            pitch,
            vibrato: [vibrato_rate, vibrato_depth],
            fm,
            ..
        } = *self.layer;
        let hertz = self.hertz
            * pitch.at(seconds)
            * (1.0 + vibrato_depth * sine(wrapped(seconds * vibrato_rate)));
        let step = (hertz / RATE as f32).min(HIGHEST);
        let (bend_step, bend) = fm.map_or((0.0, 0.0), |(ratio, depth)| {
            (step * ratio, depth.at(seconds) / TAU)
        });
        let mut samples = [0.0; BLOCK_FRAMES];
        for sample in &mut samples {
            let [phase, bend_phase] = self.phases;
            self.phases = [wrapped(phase + step), wrapped(bend_phase + bend_step)];
            let phase = if bend > 0.0 {
                wrapped(phase + DEEPEST_BEND + bend * sine(bend_phase))
            } else {
                phase
            };
            *sample = match wave {
                Wave::Sine => sine(phase),
                Wave::Triangle => 1.0 - 4.0 * (phase - 0.5).abs(),
                Wave::Saw => saw(phase, step),
                Wave::Square => saw(phase, step) - saw(wrapped(phase + 0.5), step),
                Wave::Noise => 2.0 * self.noise.f32() - 1.0,
            };
        }
        samples
    }

    /// A state-variable filter with trapezoidal integrators, which stays stable as its frequency slides.
    fn filter(
        &mut self,
        samples: &mut [f32; BLOCK_FRAMES],
        pass: Pass,
        hertz: f32,
        resonance: f32,
    ) {
        let (tuning, damping) = (
            (PI * (hertz / RATE as f32).min(HIGHEST)).tan(),
            1.0 / resonance,
        );
        let scale = 1.0 / (1.0 + tuning * (tuning + damping));
        for sample in samples {
            let [band_state, low_state] = self.filter_state;
            let band = scale * (band_state + tuning * (*sample - low_state));
            let low = low_state + tuning * band;
            self.filter_state = [2.0 * band - band_state, 2.0 * low - low_state];
            *sample = match pass {
                Pass::Low => low,
                Pass::Band => band * damping,
                Pass::High => *sample - band * damping - low,
            };
        }
    }
}

/// The fraction of a number that is not negative.
fn wrapped(turns: f32) -> f32 {
    turns - turns as i32 as f32
}

/// Two parabolas, corrected to within a thousandth.
fn sine(turns: f32) -> f32 {
    let centred = 1.0 - 2.0 * turns;
    let parabola = 4.0 * centred * (1.0 - centred.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}

/// Its jump is rounded over a frame to each side, which would otherwise alias.
fn saw(turns: f32, step: f32) -> f32 {
    let rounding = |distance: f32| {
        if distance < step {
            (1.0 - distance / step) * (1.0 - distance / step)
        } else {
            0.0
        }
    };
    2.0 * turns - 1.0 + rounding(turns) - rounding(1.0 - turns)
}
