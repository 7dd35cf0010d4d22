//! Ogg, MP3 and FLAC, which symphonia both splits into packets and decodes.

use std::io::Cursor;

use anyhow::{Context, Result};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

use super::Pcm;
use super::codec::Codec;

pub fn decode(bytes: &[u8]) -> Result<Pcm> {
    let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let mut reader = symphonia::default::get_probe().probe(
        &Hint::new(),
        source,
        Default::default(),
        Default::default(),
    )?;
    let (mut track, mut codec) = open_track(&*reader)?;
    let mut sound = None;
    loop {
        match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == track => codec.decode(&packet, &mut sound)?,
            Ok(Some(_)) => {}
            // Ogg files may be joined end to end.
            Err(Error::ResetRequired) => (track, codec) = open_track(&*reader)?,
            // A file that is cut short plays as far as it goes.
            Ok(None) | Err(_) => return sound.context("it is cut short or damaged"),
        }
    }
}

fn open_track(reader: &dyn FormatReader) -> Result<(u32, Codec)> {
    let track = reader.default_track(TrackType::Audio);
    let (id, parameters) = track
        .and_then(|track| Some((track.id, track.codec_params.as_ref()?.audio()?)))
        .context("it has no track of sound")?;
    Ok((id, Codec::new(parameters)?))
}
