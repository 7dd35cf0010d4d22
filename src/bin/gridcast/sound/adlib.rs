//! Wolfenstein 3D's AdLib effects and IMF music, on an emulated OPL2 chip.

use oplon::Opl2;

use super::block::{BLOCKS_PER_SECOND, Block, RATE, Source, audible};

/// What the chip's output is multiplied by, to sit well with the digitised sounds.
const EFFECT_SCALE: f32 = 1.0 / 16384.0;
const MUSIC_SCALE: f32 = 1.0 / 10240.0;
/// The chip's lopsided waves have an offset, which the card's capacitor removed. This does so below 14 Hz.
const OFFSET_RATE: f32 = 0.002;
const INSTRUMENT_REGISTERS: [u8; 10] = [0x20, 0x23, 0x40, 0x43, 0x60, 0x63, 0x80, 0x83, 0xE0, 0xE3];
const CHANNELS: u8 = 9;
/// These two are channel 0's, and the other channels' follow each.
const FREQUENCY_REGISTER: u8 = 0xA0;
const KEY_REGISTER: u8 = 0xB0;
const KEY_ON: u8 = 0x20;
const BLOCKS_PER_NOTE: usize = 5;
/// How long the last note may ring.
const RELEASE_BLOCKS: usize = BLOCKS_PER_SECOND as usize;

struct Chip {
    opl: Box<Opl2>,
    registers: [u8; 256],
    offset: f32,
}

impl Chip {
    fn new() -> Self {
        let mut opl = Box::new(Opl2::new(RATE));
        // Allows waveforms other than the sine.
        opl.write_reg(0x01, 0x20);
        Self {
            opl,
            registers: [0; 256],
            offset: 0.0,
        }
    }

    fn write(&mut self, register: u8, value: u8) {
        let before = std::mem::replace(&mut self.registers[usize::from(register)], value);
        let (group, channel) = (register & 0xF0, register & 0x0F);
        if channel >= CHANNELS || !matches!(group, FREQUENCY_REGISTER | KEY_REGISTER) {
            return self.opl.write_reg(register, value);
        }
        // A held key only changes pitch. The emulator would strike it again, which buzzes at 140 Hz in effects.
        if group == KEY_REGISTER && (before ^ value) & KEY_ON != 0 {
            self.opl.write_reg(register, value);
        }
        let [low, high] = [FREQUENCY_REGISTER, KEY_REGISTER]
            .map(|first| self.registers[usize::from(first + channel)]);
        self.opl.set_frequency(
            channel.into(),
            u16::from_le_bytes([low, high & 3]),
            high >> 2 & 7,
        );
    }

    fn add_to(&mut self, block: &mut Block, scale: f32) {
        for frame in block {
            let sample = self.opl.render_frame().0 as f32 - self.offset;
            self.offset = audible(self.offset + sample * OFFSET_RATE);
            *frame = frame.map(|channel| channel + sample * scale);
        }
    }
}

pub struct Effect {
    chip: Chip,
    priority: u16,
    octave: u8,
    notes: Vec<u8>,
    blocks_played: usize,
}

impl Effect {
    /// `stored` is what `Data::adlib_sound` gives: a header of 23 bytes and the notes.
    pub fn new(stored: &[u8]) -> Self {
        let mut chip = Chip::new();
        for (register, &value) in INSTRUMENT_REGISTERS.into_iter().zip(&stored[6..]) {
            chip.write(register, value);
        }
        let priority = u16::from_le_bytes([stored[4], stored[5]]);
        Self {
            chip,
            priority,
            octave: stored[22] & 7,
            notes: stored[23..].to_vec(),
            blocks_played: 0,
        }
    }

    /// One plays at a time, and keeps out those of lower priority until its notes end.
    pub fn gives_way_to(&self, other: &Self) -> bool {
        other.priority >= self.priority || self.blocks_played >= self.notes.len() * BLOCKS_PER_NOTE
    }
}

impl Source for Effect {
    fn add_to(&mut self, block: &mut Block) -> bool {
        if self.blocks_played.is_multiple_of(BLOCKS_PER_NOTE) {
            match self.notes.get(self.blocks_played / BLOCKS_PER_NOTE) {
                None | Some(0) => self.chip.write(KEY_REGISTER, 0),
                Some(&note) => {
                    self.chip.write(FREQUENCY_REGISTER, note);
                    self.chip.write(KEY_REGISTER, KEY_ON | self.octave << 2);
                }
            }
        }
        self.chip.add_to(block, EFFECT_SCALE);
        self.blocks_played += 1;
        self.blocks_played < self.notes.len() * BLOCKS_PER_NOTE + RELEASE_BLOCKS
    }
}

/// Loops for ever.
pub struct Music {
    chip: Chip,
    /// A register, its value, and the blocks to wait afterwards.
    events: Vec<[u8; 4]>,
    next: usize,
    wait: u16,
}

impl Music {
    pub fn new(events: &[u8]) -> Self {
        Self {
            chip: Chip::new(),
            events: events.as_chunks().0.to_vec(),
            next: 0,
            wait: 0,
        }
    }
}

impl Source for Music {
    fn add_to(&mut self, block: &mut Block) -> bool {
        for _ in 0..self.events.len() {
            if self.wait > 0 {
                break;
            }
            let [register, value, low, high] = self.events[self.next];
            self.chip.write(register, value);
            (self.next, self.wait) = (
                (self.next + 1) % self.events.len(),
                u16::from_le_bytes([low, high]),
            );
        }
        // A track that is empty, or that never waits, has nothing to play.
        let Some(wait) = self.wait.checked_sub(1) else {
            return false;
        };
        self.wait = wait;
        self.chip.add_to(block, MUSIC_SCALE);
        true
    }
}
