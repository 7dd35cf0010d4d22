//! The original game's demos.

use anyhow::{Result, bail, ensure};

use crate::game::{Command, DEGREE, Gaze};

const HEADER_BYTES: usize = 4;
const TICS_PER_FRAME: i32 = 4;
const INPUT_PER_DEGREE: i32 = 20;

const FIRE: u8 = 1;
const STRAFE: u8 = 2;
const USE: u8 = 8;

/// The level, from 1, and a command for each frame.
pub fn parse(bytes: &[u8]) -> Result<(u32, Vec<Command>)> {
    let &[map, low, high, _, ..] = bytes else {
        bail!("it is too short to be a recording")
    };
    let length = usize::from(u16::from_le_bytes([low, high]));
    ensure!(
        (HEADER_BYTES..=bytes.len()).contains(&length),
        "it is not a recording, or it is cut short: as a demo it should have {length} bytes, but it has {}",
        bytes.len()
    );
    // The original turns by whole degrees, and keeps what is left over.
    let mut remainder = 0;
    let commands =
        bytes[HEADER_BYTES..length]
            .as_chunks()
            .0
            .iter()
            .map(|&[buttons, right, backward]| {
                let [right, backward] = [right, backward].map(|input| i16::from(input as i8));
                let is_strafing = buttons & STRAFE != 0;
                remainder += if is_strafing {
                    0
                } else {
                    i32::from(right) * TICS_PER_FRAME
                };
                let degrees = remainder / INPUT_PER_DEGREE;
                remainder %= INPUT_PER_DEGREE;
                Command {
                    turn: -degrees * DEGREE,
                    forward: -backward,
                    sideways: if is_strafing { right } else { 0 },
                    fire: buttons & FIRE != 0,
                    operate: buttons & USE != 0,
                    weapon: (0..4).find(|slot| buttons >> (4 + slot) & 1 != 0),
                    gaze: Gaze::HELPED,
                }
            });
    Ok((u32::from(map) + 1, commands.collect()))
}
