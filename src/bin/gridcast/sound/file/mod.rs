//! Sound files to 16-bit samples. A file is known by its content.

mod codec;
mod stream;
mod wave;

use anyhow::{Context, Result, bail, ensure};
use gridcast::internal;

const FORMATS: &str = "WAV, Ogg Vorbis, MP3 or FLAC";
/// 25 minutes of stereo at 44,100 Hz.
const MAX_SAMPLES: usize = 1 << 27;
const ID3_HEADER_BYTES: usize = 10;

/// A decoded sound.
#[derive(Debug, PartialEq)]
pub struct Pcm {
    /// Interleaved.
    pub samples: Vec<i16>,
    /// 1 or 2. Of a file with more, they are the front left and right.
    pub channels: usize,
    pub rate: u32,
}

impl Pcm {
    fn new(channels: usize, rate: u32) -> Result<Self> {
        ensure!(channels > 0, "it has no channels");
        ensure!(
            (1000..=384_000).contains(&rate),
            "{rate} Hz is not a rate of sound"
        );
        Ok(Self {
            samples: Vec::new(),
            channels: channels.min(2),
            rate,
        })
    }

    /// Adds whole frames that have `channels` samples each.
    fn append(&mut self, samples: &[i16], channels: usize) -> Result<()> {
        for frame in samples.chunks_exact(channels) {
            let kept = (0..self.channels).map(|channel| frame[channel.min(channels - 1)]);
            self.samples.extend(kept);
        }
        ensure!(
            self.samples.len() <= MAX_SAMPLES,
            "it is past the limit of {MAX_SAMPLES} samples"
        );
        Ok(())
    }
}

/// What comes out is never empty.
pub fn decode(file: &[u8]) -> Result<Pcm> {
    let bytes = without_tags(file);
    let (format, pcm) = match bytes {
        [] if file.is_empty() => bail!("the file is empty"),
        _ if wave::is_wave(bytes) => ("WAV", wave::decode(bytes)),
        [b'O', b'g', b'g', b'S', ..] => ("Ogg Vorbis file", stream::decode(bytes)),
        [b'f', b'L', b'a', b'C', ..] => ("FLAC file", stream::decode(bytes)),
        _ if matches!(bytes, [0xFF, 0xE0..=0xFD, ..]) || file.starts_with(b"ID3") => {
            ("MP3", stream::decode(bytes))
        }
        _ => match internal::file_kind(bytes) {
            Some(kind) => bail!("not a readable {FORMATS} sound: it is {kind}"),
            None => bail!("not a readable {FORMATS} sound"),
        },
    };
    let pcm = pcm.with_context(|| format!("not a readable {format}"))?;
    ensure!(!pcm.samples.is_empty(), "it holds no sound");
    Ok(pcm)
}

/// What follows any ID3 tags and their padding. A tag's cover picture could pass for MP3 frames.
fn without_tags(mut bytes: &[u8]) -> &[u8] {
    while let Some([b'I', b'D', b'3', _, _, _, length @ ..]) =
        bytes.first_chunk::<ID3_HEADER_BYTES>()
    {
        let length = length
            .iter()
            .fold(0, |sum, &digit| sum << 7 | usize::from(digit & 0x7F));
        let rest = bytes.get(ID3_HEADER_BYTES + length..).unwrap_or_default();
        bytes = &rest[rest.iter().take_while(|&&byte| byte == 0).count()..];
    }
    bytes
}
