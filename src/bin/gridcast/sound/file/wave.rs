//! WAV files, read as leniently as players read them. Writers that stream cannot go back to fill in
//! the lengths, and many others get the padding or the header's spare fields wrong.

use anyhow::{Context, Result, bail, ensure};
use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::well_known::{
    CODEC_ID_ADPCM_IMA_WAV, CODEC_ID_ADPCM_MS, CODEC_ID_PCM_ALAW, CODEC_ID_PCM_MULAW,
};
use symphonia::core::codecs::audio::{AudioCodecId, AudioCodecParameters};
use symphonia::core::packet::Packet;
use symphonia::core::units::{Duration, Timestamp};

use super::codec::Codec;
use super::{Pcm, stream};

/// Values of the format tag. An extensible header has the real one further on.
const INTEGER: usize = 0x01;
const MICROSOFT_ADPCM: usize = 0x02;
const FLOAT: usize = 0x03;
const A_LAW: usize = 0x06;
const MU_LAW: usize = 0x07;
const IMA_ADPCM: usize = 0x11;
const MP3: usize = 0x55;
const EXTENSIBLE: usize = 0xFFFE;

const FILE_HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;
/// Writers that stream put at least this much for a length that they do not know, or else 0.
const UNKNOWN_LENGTH: usize = 0x7FFF_0000;
/// How many frames of A-law or mu-law are decoded at once.
const FRAMES_IN_PACKET: usize = 1024;

#[derive(Clone, Copy, PartialEq)]
enum ByteOrder {
    Little,
    Big,
}

impl ByteOrder {
    fn value(self, bytes: &[u8]) -> u64 {
        let append = |sum: u64, &digit: &u8| sum << 8 | u64::from(digit);
        match self {
            Self::Little => bytes.iter().rev().fold(0, append),
            Self::Big => bytes.iter().fold(0, append),
        }
    }

    fn field(self, bytes: &[u8], at: usize, length: usize) -> Result<usize> {
        let field = bytes.get(at..at + length).context("it is cut short")?;
        Ok(self.value(field) as usize)
    }
}

struct Format {
    order: ByteOrder,
    tag: usize,
    channels: usize,
    rate: u32,
    block_bytes: usize,
    /// The bits that a sample takes up, and how many of them count.
    bits: usize,
    valid_bits: usize,
}

pub fn is_wave(bytes: &[u8]) -> bool {
    [b"RIFF", b"RIFX", b"RF64"]
        .iter()
        .any(|it| bytes.starts_with(*it))
        && bytes.get(8..FILE_HEADER_BYTES) == Some(b"WAVE")
}

pub fn decode(bytes: &[u8]) -> Result<Pcm> {
    let order = if bytes.starts_with(b"RIFX") {
        ByteOrder::Big
    } else {
        ByteOrder::Little
    };
    let (format, data) = chunks(bytes, order)?;
    let format = Format::read(format, order)?;
    let mut pcm = Pcm::new(format.channels, format.rate)?;
    let samples = match format.tag {
        INTEGER => format.integers(data)?,
        FLOAT => format.floats(data)?,
        A_LAW => return format.companded(CODEC_ID_PCM_ALAW, data),
        MU_LAW => return format.companded(CODEC_ID_PCM_MULAW, data),
        // A block has a header for each channel, of 7 bytes with two samples or of 4 with one.
        MICROSOFT_ADPCM => return format.adpcm(CODEC_ID_ADPCM_MS, [7, 2], data),
        IMA_ADPCM => return format.adpcm(CODEC_ID_ADPCM_IMA_WAV, [4, 1], data),
        MP3 => return stream::decode(data),
        tag => bail!("its codec, number {tag:#x}, cannot be played; save it as plain PCM"),
    };
    pcm.append(&samples, format.channels)?;
    Ok(pcm)
}

/// The contents of the chunks `fmt ` and `data`.
fn chunks(bytes: &[u8], order: ByteOrder) -> Result<(&[u8], &[u8])> {
    let stated_end = order.field(bytes, 4, 4)?.saturating_add(CHUNK_HEADER_BYTES);
    let (mut at, mut format, mut data, mut long_length) = (FILE_HEADER_BYTES, None, None, None);
    while let Some(rest) = bytes.get(at + CHUNK_HEADER_BYTES..) {
        let (name, mut length) = (&bytes[at..at + 4], order.field(bytes, at + 4, 4)?);
        at += CHUNK_HEADER_BYTES;
        if name == b"data" {
            let is_streamed = length == 0 && !(at + 1..UNKNOWN_LENGTH).contains(&stated_end);
            if is_streamed || length >= UNKNOWN_LENGTH {
                length = long_length.unwrap_or(rest.len());
            }
            let held = rest.len();
            ensure!(
                held >= length / 2,
                "it is cut short, at {held} of {length} bytes"
            );
        }
        let contents = &rest[..length.min(rest.len())];
        match name {
            b"fmt " => format = Some(contents),
            b"data" => data = Some(contents),
            // RF64 keeps its lengths here, and the data's is the second.
            b"ds64" => long_length = order.field(contents, 8, 4).ok().filter(|&it| it > 0),
            _ => {}
        }
        if let Some(both) = format.zip(data) {
            return Ok(both);
        }
        at += contents.len();
        // A chunk of odd length should be padded, but the next one's name may follow at once.
        at += usize::from(length % 2 == 1 && !bytes.get(at).is_some_and(u8::is_ascii_graphic));
    }
    let lacking = if format.is_none() { "format" } else { "data" };
    bail!("it is cut short, or has no {lacking} chunk")
}

impl Format {
    fn read(chunk: &[u8], order: ByteOrder) -> Result<Self> {
        let field = |at, length| order.field(chunk, at, length);
        let (tag, valid_bits) = match field(0, 2)? {
            EXTENSIBLE => (field(24, 4)?, field(18, 2)?),
            tag => (tag, field(14, 2)?),
        };
        Ok(Self {
            order,
            tag,
            channels: field(2, 2)?,
            rate: field(4, 4)? as u32,
            block_bytes: field(12, 2)?,
            bits: field(14, 2)?,
            valid_bits,
        })
    }

    /// The top 16 bits of each sample. Those of one byte are unsigned.
    fn integers(&self, data: &[u8]) -> Result<Vec<i16>> {
        let is_24_in_32 = self.valid_bits == 24 && self.block_bytes == 4 * self.channels;
        let width = if is_24_in_32 {
            4
        } else {
            self.bits.div_ceil(8)
        };
        ensure!(
            (1..=8).contains(&width),
            "it has {} bits to a sample",
            self.bits
        );
        let values = || {
            data.chunks_exact(width)
                .map(|sample| self.order.value(sample))
        };
        if width == 1 {
            return Ok(values().map(|value| (value as i16 - 128) << 8).collect());
        }
        // The 24 bits should be at the top, but ALSA and others put them at the bottom.
        let fits_in_24_bits = |value: u64| matches!(value, 0..=0x00FF_FFFF | 0xFF80_0000..);
        let is_low = is_24_in_32 && values().all(fits_in_24_bits);
        let shift = if is_low { 24 - 16 } else { 8 * width - 16 };
        Ok(values().map(|value| (value >> shift) as i16).collect())
    }

    fn floats(&self, data: &[u8]) -> Result<Vec<i16>> {
        let from_bits: fn(u64) -> f64 = match self.bits {
            32 => |bits| f32::from_bits(bits as u32).into(),
            64 => f64::from_bits,
            bits => bail!("it has floats of {bits} bits"),
        };
        let values = data
            .chunks_exact(self.bits / 8)
            .map(|sample| self.order.value(sample));
        Ok(values
            .map(|bits| (from_bits(bits) * 32768.0) as i16)
            .collect())
    }

    fn companded(&self, codec: AudioCodecId, data: &[u8]) -> Result<Pcm> {
        let packets = data.chunks(FRAMES_IN_PACKET * self.channels);
        self.decoded(codec, FRAMES_IN_PACKET, packets)
    }

    fn adpcm(&self, codec: AudioCodecId, header: [usize; 2], data: &[u8]) -> Result<Pcm> {
        let [header_bytes, header_frames] = header;
        let frames_in = |block_bytes: usize| {
            let nibbles = 2 * block_bytes.checked_sub(header_bytes * self.channels)?;
            Some(header_frames + nibbles / self.channels)
        };
        ensure!(self.bits == 4, "it has ADPCM of {} bits, not 4", self.bits);
        let frames = frames_in(self.block_bytes).context("its blocks are too short")?;
        // The last block may be short, so it is filled out, and what that adds is dropped.
        let filled = |block: &[u8]| [block, &vec![0; self.block_bytes - block.len()]].concat();
        let mut pcm = self.decoded(codec, frames, data.chunks(self.block_bytes).map(filled))?;
        let last_frames = frames_in(data.len() % self.block_bytes).unwrap_or(0);
        let all_frames = data.len() / self.block_bytes * frames + last_frames;
        pcm.samples.truncate(all_frames * pcm.channels);
        Ok(pcm)
    }

    fn decoded(
        &self,
        codec: AudioCodecId,
        frames: usize,
        packets: impl Iterator<Item = impl Into<Box<[u8]>>>,
    ) -> Result<Pcm> {
        let mut parameters = AudioCodecParameters::new();
        parameters
            .for_codec(codec)
            .with_sample_rate(self.rate)
            .with_channels(Channels::Discrete(self.channels as u16))
            .with_max_frames_per_packet(frames as u64)
            .with_frames_per_block(frames as u64);
        let (mut codec, mut sound) = (Codec::new(&parameters)?, None);
        for bytes in packets {
            let packet = Packet::new(0, Timestamp::ZERO, Duration::from(frames as u64), bytes);
            codec.decode(&packet, &mut sound)?;
        }
        sound.context("it is cut short or damaged")
    }
}
