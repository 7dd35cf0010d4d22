//! Times the frames of a recording as the game makes them, each beside the bare view from its eye.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use gridcast::internal::{block_on, render_for_window};
use gridcast::{Overlay, Renderer, Scene, View};

use super::contender::{Contender, Lap};
use super::gpu::Rig;
use super::profiler::Profiler;
use super::results::{PLAYED, Results};
use super::{Plan, cpu};
use crate::app::stage::{Flow, Replay};
use crate::app::unattended::Unattended;
use crate::stored::recording::Playback;

/// The recording is played as for a screen of this many frames a second.
const FRAME_RATE: f64 = 60.0;
/// Frames are timed in stretches of this many, spread over the whole recording.
const STRETCH: u64 = 5;

/// What a contender is given of a frame.
#[derive(Clone, Copy, PartialEq)]
enum Share {
    /// All of it. The game's own time counts too.
    Played,
    /// The world and its sprites, with no moving light and no overlay.
    Bare,
}

/// Which frames of a recording are timed.
struct Schedule {
    /// From the start of one stretch to that of the next.
    period: u64,
}

impl Schedule {
    fn new(frames: u64, wanted: u64) -> Self {
        let period = (frames / wanted.div_ceil(STRETCH)).max(STRETCH);
        Self { period }
    }

    /// The first frame compiles shaders and bakes light, so the stretches begin after it.
    fn is_timed(&self, frame: u64) -> bool {
        frame > 0 && (frame - 1) % self.period < STRETCH
    }

    /// The frame before a stretch is drawn too, so that no timed frame catches up on more than one.
    fn is_drawn(&self, frame: u64) -> bool {
        self.is_timed(frame) || self.is_timed(frame + 1)
    }
}

pub struct PlayedRace<'a> {
    plan: &'a Plan,
    game: Unattended,
    schedule: Schedule,
    contenders: Vec<(Share, Contender)>,
    profiler: Option<Profiler>,
    random: fastrand::Rng,
}

impl<'a> PlayedRace<'a> {
    pub fn new(
        plan: &'a Plan,
        playback: Playback,
        rig: Option<&Rig>,
        has_cpu: bool,
    ) -> Result<Self> {
        let seconds = playback.ticks_left() as f64 * playback.game.tick_seconds();
        let mut contenders = Vec::new();
        if let Some(rig) = rig {
            contenders.push((Share::Played, rig.whole_frame("gpu_played")?));
            contenders.push((Share::Bare, rig.whole_frame("gpu_bare")?));
        }
        if has_cpu {
            contenders.push((Share::Played, into_window("cpu_played", plan.size)));
            contenders.push((Share::Bare, cpu::whole_frame("cpu_bare", Renderer::cpu())));
        }
        Ok(Self {
            plan,
            game: Unattended::new(Box::new(Replay::new(playback)), plan.look.style()),
            schedule: Schedule::new((seconds * FRAME_RATE) as u64, plan.frames.into()),
            contenders,
            profiler: rig.map(|rig| Profiler::new(rig, PLAYED)).transpose()?,
            random: fastrand::Rng::with_seed(1),
        })
    }

    /// Plays until the plan's frames are timed or the recording ends. `on_timed` follows each.
    pub fn run(&mut self, results: &mut Results, on_timed: impl Fn()) -> Result<()> {
        let mut timed = 0;
        for frame in 0.. {
            let start = Instant::now();
            if timed == self.plan.frames || self.game.advance(FRAME_RATE.recip())? == Flow::Over {
                break;
            }
            self.finish_frame(frame, start, results)?;
            if self.schedule.is_timed(frame) {
                timed += 1;
                on_timed();
            }
        }
        ensure!(timed > 0, "the recording is too short to time");
        Ok(())
    }

    /// Describes the frame that began at `start`, and has it drawn and timed if the schedule says so.
    fn finish_frame(&mut self, frame: u64, start: Instant, results: &mut Results) -> Result<()> {
        let (schedule, no_overlay) = (&self.schedule, Overlay::new());
        self.game
            .draw(self.plan.size, &mut |scene: &Scene, view: &View<'_>| {
                let game = start.elapsed().as_secs_f64() * 1e3;
                if !schedule.is_drawn(frame) {
                    return Ok(());
                }
                let played =
                    (self.plan.filter).map_or(*view, |filter| view.with_filter(filter.into()));
                let mut times = vec![("game".to_owned(), game)];
                self.random.shuffle(&mut self.contenders);
                for (share, contender) in &mut self.contenders {
                    let (view, before) = match share {
                        Share::Played => (played, game),
                        Share::Bare => (played.with_lights(&[]).with_overlay(&no_overlay), 0.0),
                    };
                    let time = block_on(contender.time(&Lap { scene, view }));
                    let name = contender.name.clone();
                    times.push((name.clone(), before + time.context(name)?));
                }
                if schedule.is_timed(frame) {
                    times
                        .iter()
                        .for_each(|(name, time)| results.add(name, *time));
                } else if let Some(profiler) = &mut self.profiler {
                    // Timestamps cost time, so they are taken on the frames that are not in the race.
                    block_on(profiler.measure(
                        &Lap {
                            scene,
                            view: played,
                        },
                        results,
                    ))?;
                }
                Ok(())
            })
    }
}

/// What the software display does, up to the call that tells the window system of the new pixels.
fn into_window(name: &str, [width, height]: [u32; 2]) -> Contender {
    /// A window's memory begins on a page, and so on a cache line of this many bytes.
    const ALIGNMENT: usize = 64;
    let (area, mut renderer) = ((width * height) as usize, Renderer::cpu());
    let mut memory = vec![0_u32; area + ALIGNMENT];
    let first = memory.as_ptr().align_offset(ALIGNMENT);
    Contender::on_cpu(name, move |lap| {
        let pixels = &mut memory[first..][..area];
        Ok(render_for_window(
            &mut renderer,
            lap.scene,
            &lap.view,
            pixels,
        )?)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stretches_span_the_recording_and_follow_a_frame_that_was_drawn() {
        let schedule = Schedule::new(40, 10);
        let frames = |test: fn(&Schedule, u64) -> bool| {
            Vec::from_iter((0..40).filter(|&frame| test(&schedule, frame)))
        };
        assert_eq!(
            frames(Schedule::is_timed),
            [1, 2, 3, 4, 5, 21, 22, 23, 24, 25]
        );
        assert_eq!(frames(Schedule::is_drawn)[5..8], [5, 20, 21]);
        assert!(schedule.is_drawn(0));
        assert!((1..40).all(|frame| Schedule::new(40, 1000).is_timed(frame)));
    }
}
