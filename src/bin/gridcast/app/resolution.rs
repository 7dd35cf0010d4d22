//! Draws fewer pixels on a machine that cannot hold the frame rate, and more again once it can.

/// With fewer, the world cannot be made out, nor a page's menus read.
const FEWEST_PIXELS: f64 = 400.0 * 250.0;
/// The library's limit, which only a vast window reaches.
const LEAST_SCALE: f64 = 1.0 / 32.0;
/// A verdict needs this many frames, and this many seconds of them.
const REVIEW_FRAMES: usize = 4;
const REVIEW_SECONDS: f64 = 0.5;
/// The slowest frame in this many is not counted. It may have loaded a level.
const FRAMES_PER_HITCH: usize = 10;
/// Frames may take this much longer than is wanted before they count as slow.
const TOLERANCE: f64 = 1.08;
/// The share of a frame's time that our own work may fill. The rest is the system's.
const WORK_SHARE: f64 = 0.8;
/// The bounds on what one step multiplies the pixels by.
const SHRINKING: [f64; 2] = [0.2, 0.85];
const GROWING: [f64; 2] = [1.15, 1.5];
/// The bounds on the seconds of good frames before more pixels are tried.
const PATIENCE: [f64; 2] = [1.0, 32.0];

/// In seconds.
#[derive(Debug, Clone, Copy)]
pub struct FrameTime {
    /// Since the frame before.
    pub interval: f64,
    /// Spent in our own code. A GPU's time shows only in the interval.
    pub work: f64,
}

pub struct Resolution {
    most_pixels: f64,
    /// The frames since the last verdict.
    frames: Vec<FrameTime>,
    /// What `most_pixels` was, if its last change was a rise.
    grown_from: Option<f64>,
    good_seconds: f64,
    patience: f64,
    /// An interval that even the fewest pixels did not shorten, as on a screen that saves power.
    unavoidable: f64,
}

impl Default for Resolution {
    fn default() -> Self {
        Self {
            most_pixels: f64::INFINITY,
            frames: Vec::new(),
            grown_from: None,
            good_seconds: 0.0,
            patience: PATIENCE[0],
            unavoidable: 0.0,
        }
    }
}

impl Resolution {
    /// The share of the window's width and height to draw.
    pub fn scale_in(&self, window: [u32; 2]) -> f64 {
        (self.most_pixels / pixels_in(window))
            .sqrt()
            .clamp(LEAST_SCALE, 1.0)
    }

    /// Takes a frame that was shown, of which `rate` are wanted in a second.
    pub fn note(&mut self, frame: FrameTime, window: [u32; 2], rate: f64) {
        self.frames.push(frame);
        let seconds: f64 = self.frames.iter().map(|frame| frame.interval).sum();
        if self.frames.len() < REVIEW_FRAMES || seconds < REVIEW_SECONDS {
            return;
        }
        let usual = usual_of(std::mem::take(&mut self.frames));
        if usual.interval < self.unavoidable * SHRINKING[1] {
            self.unavoidable = 0.0;
        }
        let wanted = rate.recip().max(self.unavoidable);
        let pixels = self.most_pixels.min(pixels_in(window));
        if usual.interval > wanted * TOLERANCE {
            self.shrink(pixels, usual, wanted);
        } else if pixels < pixels_in(window) {
            self.good_seconds += seconds;
            self.grow(pixels, usual, wanted);
        }
    }

    fn shrink(&mut self, pixels: f64, usual: FrameTime, wanted: f64) {
        self.good_seconds = 0.0;
        if let Some(before) = self.grown_from.take() {
            self.most_pixels = before;
            self.patience = (2.0 * self.patience).min(PATIENCE[1]);
        } else if pixels > FEWEST_PIXELS {
            let step = (wanted / usual.interval).clamp(SHRINKING[0], SHRINKING[1]);
            self.most_pixels = (pixels * step).max(FEWEST_PIXELS);
        } else {
            self.unavoidable = usual.interval;
        }
    }

    fn grow(&mut self, pixels: f64, usual: FrameTime, wanted: f64) {
        let room = WORK_SHARE * wanted / usual.work;
        if self.good_seconds < self.patience || room < GROWING[0] {
            return;
        }
        let has_last_rise_held = self.grown_from.replace(pixels).is_some();
        if has_last_rise_held {
            self.patience = PATIENCE[0];
        }
        self.most_pixels = pixels * room.min(GROWING[1]);
        self.good_seconds = 0.0;
    }
}

pub fn scaled(window: [u32; 2], scale: f64) -> [u32; 2] {
    window.map(|side| (f64::from(side) * scale).ceil() as u32)
}

fn pixels_in([width, height]: [u32; 2]) -> f64 {
    f64::from(width) * f64::from(height)
}

/// The mean of some frames, less the hitches among them.
fn usual_of(mut frames: Vec<FrameTime>) -> FrameTime {
    frames.sort_by(|one, other| one.interval.total_cmp(&other.interval));
    frames.truncate(frames.len() - frames.len().div_ceil(FRAMES_PER_HITCH));
    let mean = |of: fn(&FrameTime) -> f64| frames.iter().map(of).sum::<f64>() / frames.len() as f64;
    FrameTime {
        interval: mean(|frame| frame.interval),
        work: mean(|frame| frame.work),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WINDOW: [u32; 2] = [1920, 1080];

    impl Resolution {
        fn size_in(&self, window: [u32; 2]) -> [u32; 2] {
            scaled(window, self.scale_in(window))
        }
    }

    #[derive(Clone, Copy)]
    struct Machine {
        cpu_nanos_per_pixel: f64,
        gpu_nanos_per_pixel: f64,
        screen_rate: f64,
        wanted_rate: f64,
    }

    const FAST: Machine = Machine {
        cpu_nanos_per_pixel: 1.0,
        gpu_nanos_per_pixel: 0.0,
        screen_rate: 60.0,
        wanted_rate: 60.0,
    };
    /// It draws 416,667 pixels in a sixtieth of a second.
    const SLOW_CPU: Machine = Machine {
        cpu_nanos_per_pixel: 40.0,
        ..FAST
    };

    /// The frames a second, and how often the size changed.
    fn run(resolution: &mut Resolution, machine: Machine, seconds: f64) -> (f64, u32) {
        let (mut now, mut frames, mut changes) = (0.0, 0.0, 0);
        while now < seconds {
            let size = resolution.size_in(WINDOW);
            let work = pixels_in(size) * machine.cpu_nanos_per_pixel * 1e-9;
            let interval = (work.max(pixels_in(size) * machine.gpu_nanos_per_pixel * 1e-9))
                .max(machine.wanted_rate.min(machine.screen_rate).recip());
            resolution.note(FrameTime { interval, work }, WINDOW, machine.wanted_rate);
            changes += u32::from(resolution.size_in(WINDOW) != size);
            (now, frames) = (now + interval, frames + 1.0);
        }
        (frames / now, changes)
    }

    #[test]
    fn a_slow_cpu_settles_at_what_it_can_draw_and_recovers() {
        let mut resolution = Resolution::default();
        run(&mut resolution, SLOW_CPU, 2.0);
        let (rate, changes) = run(&mut resolution, SLOW_CPU, 60.0);
        assert!(rate > 59.0 && changes == 0, "{rate} fps, {changes} changes");
        assert_eq!(resolution.size_in(WINDOW), [861, 485]);
        run(&mut resolution, FAST, 8.0);
        assert_eq!(resolution.size_in(WINDOW), WINDOW);
    }

    #[test]
    fn a_quick_screen_has_its_own_rate_held() {
        let machine = Machine {
            cpu_nanos_per_pixel: 6.0,
            screen_rate: 144.0,
            wanted_rate: 144.0,
            ..FAST
        };
        let mut resolution = Resolution::default();
        run(&mut resolution, machine, 2.0);
        let (rate, changes) = run(&mut resolution, machine, 30.0);
        assert!(
            rate > 142.0 && changes == 0,
            "{rate} fps, {changes} changes"
        );
    }

    #[test]
    fn a_slow_gpu_is_tried_again_ever_more_rarely() {
        let slow_gpu = Machine {
            gpu_nanos_per_pixel: 20.0,
            ..FAST
        };
        let mut resolution = Resolution::default();
        run(&mut resolution, slow_gpu, 40.0);
        let (rate, changes) = run(&mut resolution, slow_gpu, 60.0);
        assert!(rate > 59.0 && changes <= 4, "{rate} fps, {changes} changes");
    }

    #[test]
    fn a_hitch_or_a_cap_costs_no_pixels() {
        let mut resolution = Resolution::default();
        let loading = FrameTime {
            interval: 2.0,
            work: 2.0,
        };
        resolution.note(loading, WINDOW, 60.0);
        assert_eq!(run(&mut resolution, FAST, 5.0).1, 0);
        let capped = Machine {
            wanted_rate: 30.0,
            ..FAST
        };
        assert_eq!(run(&mut resolution, capped, 5.0).1, 0);
    }

    #[test]
    fn a_slow_screen_gets_its_pixels_back() {
        let saving_power = Machine {
            screen_rate: 30.0,
            ..FAST
        };
        let mut resolution = Resolution::default();
        run(&mut resolution, saving_power, 15.0);
        assert_eq!(resolution.size_in(WINDOW), WINDOW);
        assert_eq!(run(&mut resolution, saving_power, 30.0).1, 0);
    }

    #[test]
    fn a_hopeless_machine_keeps_a_readable_frame() {
        let hopeless = Machine {
            cpu_nanos_per_pixel: 1000.0,
            ..FAST
        };
        let mut resolution = Resolution::default();
        run(&mut resolution, hopeless, 60.0);
        assert_eq!(resolution.size_in(WINDOW), [422, 238]);
    }
}
