//! Writes the mixer's output to a file, tic by tic.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};

use super::Mixer;
use super::block::RATE;

const FRAMES_PER_TIC: u32 = RATE / 70;
/// A WAV file counts its bytes in 32 bits.
const MAX_HOURS: u32 = 6;

pub struct WavFile {
    writer: WavWriter<BufWriter<File>>,
    path: PathBuf,
}

impl WavFile {
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref().to_owned();
        let spec = WavSpec {
            channels: 2,
            sample_rate: RATE,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        Ok(Self {
            writer: WavWriter::create(&path, spec).with_context(|| path.display().to_string())?,
            path,
        })
    }

    /// Adds what the mixer plays in some tics of 1/70 s.
    pub fn record(&mut self, mixer: &mut Mixer, tics: u32) -> Result<()> {
        let name = || self.path.display().to_string();
        for _ in 0..tics {
            ensure!(
                self.writer.duration() < MAX_HOURS * 3600 * RATE,
                "{}: past the limit of {MAX_HOURS} hours",
                name()
            );
            let mut samples = self.writer.get_i16_writer(2 * FRAMES_PER_TIC);
            (0..FRAMES_PER_TIC)
                .flat_map(|_| mixer.next_frame())
                .for_each(|sample| samples.write_sample(sample));
            samples.flush().with_context(name)?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        self.writer
            .finalize()
            .with_context(|| self.path.display().to_string())
    }
}
