//! Recorded sounds: Wolfenstein 3D's samples and users' files.

use std::sync::Arc;

use anyhow::{Context, Result};
use gridcast::Files;

use super::block::{Block, RATE, Source};
use super::file;

const DIGITISED_RATE: u32 = 7042;
/// The samples reach full scale, and several play at once.
const DIGITISED_SCALE: i16 = 160;
const MAX_FILE_BYTES: u64 = 64 << 20;

/// Clones share the recording and play on their own.
#[derive(Clone)]
pub struct Clip {
    /// Interleaved, and never empty.
    samples: Arc<[i16]>,
    channels: usize,
    rate: u32,
    loops: bool,
    /// In frames of the recording, times [`RATE`].
    position: u64,
}

impl Clip {
    pub fn digitised(unsigned: &[u8]) -> Self {
        let samples = unsigned
            .iter()
            .map(|&sample| (i16::from(sample) - 128) * DIGITISED_SCALE)
            .collect();
        Self {
            samples,
            channels: 1,
            rate: DIGITISED_RATE,
            loops: false,
            position: 0,
        }
    }

    /// An error names the file.
    pub fn open(files: &Files, path: &str) -> Result<Self> {
        let bytes = files.read(path, MAX_FILE_BYTES)?;
        let pcm = file::decode(&bytes).with_context(|| path.to_owned())?;
        Ok(Self {
            samples: pcm.samples.into(),
            channels: pcm.channels,
            rate: pcm.rate,
            loops: false,
            position: 0,
        })
    }

    pub fn looping(self) -> Self {
        Self {
            loops: true,
            ..self
        }
    }

    fn frames(&self) -> i64 {
        (self.samples.len() / self.channels) as i64
    }

    fn sample(&self, frame: i64, channel: usize) -> f32 {
        let frame = if self.loops {
            frame.rem_euclid(self.frames())
        } else {
            frame
        };
        if !(0..self.frames()).contains(&frame) {
            return 0.0;
        }
        f32::from(self.samples[frame as usize * self.channels + channel.min(self.channels - 1)])
            / 32768.0
    }
}

impl Source for Clip {
    fn add_to(&mut self, block: &mut Block) -> bool {
        let rate = u64::from(RATE);
        for frame in block {
            let (whole, t) = (
                (self.position / rate) as i64,
                (self.position % rate) as f32 / RATE as f32,
            );
            for (channel, sum) in frame.iter_mut().enumerate() {
                // A Catmull-Rom curve: straight lines would add a harsh edge at such low rates.
                let [a, b, c, d] = [-1, 0, 1, 2].map(|offset| self.sample(whole + offset, channel));
                *sum += b + 0.5
                    * t
                    * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)));
            }
            self.position += u64::from(self.rate);
        }
        self.loops || ((self.position / rate) as i64) <= self.frames()
    }
}
