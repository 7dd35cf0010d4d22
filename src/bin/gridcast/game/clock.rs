/// The longest gap that is caught up on. After a longer stall the game goes on from where it was.
const LONGEST_GAP_SECONDS: f64 = 0.25;

/// Turns the times between frames into whole ticks, so that the frame rate never reaches the game.
#[derive(Debug, Default)]
pub struct Clock {
    fraction: f64,
}

impl Clock {
    /// How many ticks are due after `elapsed_seconds` more.
    pub fn advance(&mut self, elapsed_seconds: f64, tick_seconds: f64) -> u32 {
        let ticks = self.fraction + elapsed_seconds.clamp(0.0, LONGEST_GAP_SECONDS) / tick_seconds;
        self.fraction = ticks.fract();
        ticks as u32
    }

    /// How far the present lies into the next tick, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.fraction
    }
}
