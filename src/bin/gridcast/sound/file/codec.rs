//! Runs one of symphonia's decoders.

use anyhow::{Context, Result};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::packet::Packet;

use super::Pcm;

pub struct Codec {
    decoder: Box<dyn AudioDecoder>,
    samples: Vec<i16>,
}

impl Codec {
    pub fn new(parameters: &AudioCodecParameters) -> Result<Self> {
        let codecs = symphonia::default::get_codecs();
        codecs
            .get_audio_decoder(parameters.codec)
            .context("its codec cannot be played; Opus is one such, so save it as Vorbis")?;
        Ok(Self {
            decoder: codecs.make_audio_decoder(parameters, &AudioDecoderOptions::default())?,
            samples: Vec::new(),
        })
    }

    /// Adds a packet's samples to a sound, which the first one begins. As in a player, a damaged
    /// packet is passed over.
    pub fn decode(&mut self, packet: &Packet, sound: &mut Option<Pcm>) -> Result<()> {
        let Ok(buffer) = self.decoder.decode(packet) else {
            return Ok(());
        };
        let (channels, rate) = (buffer.spec().channels().count(), buffer.spec().rate());
        let first = Pcm::new(channels, rate)?;
        buffer.copy_to_vec_interleaved(&mut self.samples);
        sound.get_or_insert(first).append(&self.samples, channels)
    }
}
