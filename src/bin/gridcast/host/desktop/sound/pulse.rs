//! Output through PulseAudio or PipeWire's server for it, which needs no system library.

use std::os::unix::net::UnixStream;

use anyhow::{Context, Result};
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    ChannelMap, PlaybackStreamParams, Prop, Props, SampleFormat, SampleSpec,
};
use pulseaudio::{AsPlaybackSource, Client};

use crate::host::SoundSource;

const FRAME_BYTES: usize = 4;
/// From the mixer to the ear. The server's own choice is two seconds.
const LATENCY_MILLIS: u32 = 50;

/// Plays the frames that `fill` makes, until it returns false or the server goes.
pub fn play(rate: u32, mut fill: SoundSource) -> Result<()> {
    let client = connect()?;
    let mut props = Props::new();
    props.set(Prop::MediaName, c"Game");
    let target_length = rate * LATENCY_MILLIS / 1000 * FRAME_BYTES as u32;
    let params = PlaybackStreamParams {
        sample_spec: SampleSpec {
            format: SampleFormat::S16Le,
            channels: 2,
            sample_rate: rate,
        },
        channel_map: ChannelMap::stereo(),
        buffer_attr: BufferAttr {
            target_length,
            ..BufferAttr::default()
        },
        flags: StreamFlags {
            adjust_latency: true,
            ..StreamFlags::default()
        },
        props,
        ..PlaybackStreamParams::default()
    };
    let mut frames = Vec::new();
    let source = move |bytes: &mut [u8]| {
        frames.resize(bytes.len() / FRAME_BYTES, [0; 2]);
        if !fill(&mut frames) {
            return 0;
        }
        for (bytes, sample) in bytes
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(frames.as_flattened())
        {
            *bytes = sample.to_le_bytes();
        }
        frames.len() * FRAME_BYTES
    };
    pollster::block_on(async {
        let stream = client
            .create_playback_stream(params, source.as_playback_source())
            .await?;
        Ok(stream.source_eof().await?)
    })
}

/// The crate passes over a `PULSE_SERVER` that lacks `unix:`, and would play somewhere else.
fn connect() -> Result<Client> {
    let socket = match std::env::var("PULSE_SERVER")
        .ok()
        .filter(|server| !server.is_empty())
    {
        Some(server) => server.trim_start_matches("unix:").into(),
        None => pulseaudio::socket_path_from_env()
            .context("no PulseAudio or PipeWire server is running")?,
    };
    let stream = UnixStream::connect(&socket).with_context(|| socket.display().to_string())?;
    let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
    Ok(Client::new_unix(c"gridcast", stream, cookie)?)
}
