//! Wolfenstein 3D's AdLib effects and IMF music, on an emulated OPL2 chip.

use oplon::Opl2;

use super::block::{BLOCKS_PER_SECOND, Block, RATE, Source};

/// Brings the chip's output level with the digitised sounds.
const CHIP_SCALE: f32 = 1.0 / 16384.0;
const INSTRUMENT_REGISTERS: [u8; 10] = [0x20, 0x23, 0x40, 0x43, 0x60, 0x63, 0x80, 0x83, 0xE0, 0xE3];
const FREQUENCY_REGISTER: u8 = 0xA0;
const KEY_REGISTER: u8 = 0xB0;
const KEY_ON: u8 = 0x20;
const BLOCKS_PER_NOTE: usize = 5;
/// How long the last note may ring.
const RELEASE_BLOCKS: usize = BLOCKS_PER_SECOND as usize;

fn new_chip() -> Box<Opl2> {
    let mut chip = Box::new(Opl2::new(RATE));
    // Allows waveforms other than the sine.
    chip.write_reg(0x01, 0x20);
    chip
}

fn run(chip: &mut Opl2, block: &mut Block) {
    for frame in block {
        let sample = chip.render_frame().0 as f32 * CHIP_SCALE;
        *frame = frame.map(|channel| channel + sample);
    }
}

pub struct Effect {
    chip: Box<Opl2>,
    priority: u16,
    octave: u8,
    notes: Vec<u8>,
    blocks_played: usize,
}

impl Effect {
    /// `stored` is what `Data::adlib_sound` gives: a header of 23 bytes and the notes.
    pub fn new(stored: &[u8]) -> Self {
        let mut chip = new_chip();
        for (register, &value) in INSTRUMENT_REGISTERS.into_iter().zip(&stored[6..]) {
            chip.write_reg(register, value);
        }
        let priority = u16::from_le_bytes([stored[4], stored[5]]);
        Self { chip, priority, octave: stored[22] & 7, notes: stored[23..].to_vec(), blocks_played: 0 }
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
                None | Some(0) => self.chip.write_reg(KEY_REGISTER, 0),
                Some(&note) => {
                    self.chip.write_reg(FREQUENCY_REGISTER, note);
                    self.chip.write_reg(KEY_REGISTER, KEY_ON | self.octave << 2);
                }
            }
        }
        run(&mut self.chip, block);
        self.blocks_played += 1;
        self.blocks_played < self.notes.len() * BLOCKS_PER_NOTE + RELEASE_BLOCKS
    }
}

/// Loops for ever.
pub struct Music {
    chip: Box<Opl2>,
    /// A register, its value, and the blocks to wait afterwards.
    events: Vec<[u8; 4]>,
    next: usize,
    wait: u16,
}

impl Music {
    pub fn new(events: &[u8]) -> Self {
        Self { chip: new_chip(), events: events.as_chunks().0.to_vec(), next: 0, wait: 0 }
    }
}

impl Source for Music {
    fn add_to(&mut self, block: &mut Block) -> bool {
        for _ in 0..self.events.len() {
            if self.wait > 0 {
                break;
            }
            let [register, value, low, high] = self.events[self.next];
            self.chip.write_reg(register, value);
            (self.next, self.wait) = ((self.next + 1) % self.events.len(), u16::from_le_bytes([low, high]));
        }
        // A track that is empty, or that never waits, has nothing to play.
        let Some(wait) = self.wait.checked_sub(1) else { return false };
        self.wait = wait;
        run(&mut self.chip, block);
        true
    }
}
