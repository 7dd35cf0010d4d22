//! The unit that all sound is made in.

/// Frames a second.
pub const RATE: u32 = 44_100;
/// The clock of IMF music. An AdLib note lasts 5 blocks and a tic of the game 10.
pub const BLOCKS_PER_SECOND: u32 = 700;
pub const BLOCK_FRAMES: usize = (RATE / BLOCKS_PER_SECOND) as usize;

/// Left and right, where 1 is full scale.
pub type Block = [[f32; 2]; BLOCK_FRAMES];
pub const SILENCE: Block = [[0.0; 2]; BLOCK_FRAMES];

pub trait Source: Send {
    /// Adds the next block to `block`, and says whether more follows.
    fn add_to(&mut self, block: &mut Block) -> bool;
}

/// Cuts a dying value to zero, since sums with the smallest floats are slow.
pub fn audible(sample: f32) -> f32 {
    if sample.abs() < 1e-9 { 0.0 } else { sample }
}

/// The gains of left and right, for a place from -1 (left) to 1. The middle leaves both as they are.
pub fn panned(pan: f32) -> [f32; 2] {
    [(1.0 - pan).sqrt(), (1.0 + pan).sqrt()]
}

/// Adds `block` to `sum` with a gain that slides from one value to another, so that a change does not click.
pub fn add_scaled(sum: &mut Block, block: &Block, from: [f32; 2], to: [f32; 2]) {
    for (at, (sum, frame)) in sum.iter_mut().zip(block).enumerate() {
        let along = at as f32 / BLOCK_FRAMES as f32;
        sum[0] += frame[0] * (from[0] + (to[0] - from[0]) * along);
        sum[1] += frame[1] * (from[1] + (to[1] - from[1]) * along);
    }
}
