//! Output through cpal, on systems other than Linux.

use std::sync::mpsc;

use anyhow::{Context, Result};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, OutputCallbackInfo};

use crate::host::SoundSource;

/// Frames that are asked for at a time.
const BLOCK_FRAMES: usize = 64;

/// Plays the frames that `fill` makes, until it returns false or the device goes.
pub fn play(rate: u32, mut fill: SoundSource) -> Result<()> {
    let device = cpal::default_host()
        .default_output_device()
        .context("the system lists none")?;
    let config = device.default_output_config()?.config();
    let (channels, device_rate) = (
        usize::from(config.channels).max(1),
        config.sample_rate.max(1),
    );
    let (end, ended) = mpsc::channel();
    let fail = end.clone();

    let (mut block, mut taken) = ([[0; 2]; BLOCK_FRAMES], BLOCK_FRAMES);
    let mut next_frame = move || {
        if taken == BLOCK_FRAMES {
            taken = 0;
            if !fill(&mut block) {
                block = [[0; 2]; BLOCK_FRAMES];
                end.send(Ok(())).ok();
            }
        }
        taken += 1;
        block[taken - 1].map(|sample| f32::from(sample) / 32768.0)
    };
    // The device keeps its own rate, so each of its frames falls between two of ours.
    let (mut before, mut after, mut phase) = ([0.0f32; 2], [0.0f32; 2], 0);
    let write = move |samples: &mut [f32], _: &OutputCallbackInfo| {
        for frame in samples.chunks_mut(channels) {
            phase += rate;
            while phase >= device_rate {
                (before, after, phase) = (after, next_frame(), phase - device_rate);
            }
            let along = phase as f32 / device_rate as f32;
            let [left, right] =
                [0, 1].map(|side| before[side] + (after[side] - before[side]) * along);
            frame.fill(0.0);
            match frame {
                [first, second, ..] => (*first, *second) = (left, right),
                mono => mono.fill((left + right) / 2.0),
            }
        }
    };
    let on_error = move |error: cpal::Error| {
        if !matches!(
            error.kind(),
            ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied
        ) {
            fail.send(Err(error)).ok();
        }
    };
    let stream = device.build_output_stream(config, write, on_error, None)?;
    stream.play()?;
    Ok(ended.recv()??)
}
