//! Output through PulseAudio or PipeWire's server for it, which needs no system library.

use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use anyhow::{Context, Result};
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    ChannelMap, PlaybackStreamParams, Prop, Props, SampleFormat, SampleSpec,
};
use pulseaudio::{AsPlaybackSource, Client};

use crate::host::SoundSource;

/// The names by which `PULSE_SERVER` may pick out this machine.
const MACHINE_NAME_FILES: [&str; 2] = ["/etc/machine-id", "/proc/sys/kernel/hostname"];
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
        let ending = stream.source_eof().await;
        ending.ok().context("the sound server has gone")
    })
}

/// The crate takes `PULSE_SERVER` for one address that begins with `unix:`, and passes over any other.
fn connect() -> Result<Client> {
    let servers = std::env::var("PULSE_SERVER").unwrap_or_default();
    let open = |socket: PathBuf| UnixStream::connect(socket).ok();
    let stream = if servers.trim().is_empty() {
        pulseaudio::socket_path_from_env()
            .and_then(open)
            .context("no PulseAudio or PipeWire server is running")?
    } else {
        let names =
            MACHINE_NAME_FILES.map(|file| std::fs::read_to_string(file).unwrap_or_default());
        let sockets = local_sockets(&servers, &names.each_ref().map(|name| name.trim()));
        (sockets.into_iter().find_map(open))
            .with_context(|| format!("no local socket of PULSE_SERVER={servers:?} answers"))?
    };
    let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
    Ok(Client::new_unix(c"gridcast", stream, cookie)?)
}

/// The sockets in a list of addresses, in order. `{NAME}` before an address keeps it to one machine.
fn local_sockets(servers: &str, machine_names: &[&str]) -> Vec<PathBuf> {
    let socket = |address: &str| {
        let address = match address.strip_prefix('{') {
            Some(rest) => {
                let (machine, address) = rest.split_once('}')?;
                machine_names.contains(&machine).then_some(address)?
            }
            None => address,
        };
        let bare_path = address.starts_with('/').then_some(address);
        Some(PathBuf::from(address.strip_prefix("unix:").or(bare_path)?))
    };
    servers.split_whitespace().filter_map(socket).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_of_servers_gives_the_sockets_that_are_on_this_machine() {
        let servers = "{attic}unix:/a {study}unix:/b  tcp:attic:4713 attic /c unix:/d {0f3c}/e {";
        assert_eq!(
            local_sockets(servers, &["0f3c", "study"]),
            ["/b", "/c", "/d", "/e"].map(PathBuf::from)
        );
    }
}
