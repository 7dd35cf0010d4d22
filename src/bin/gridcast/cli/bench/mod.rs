//! A race of the back ends along a path through a level, a view at a time.

pub mod contender;
pub mod cpu;
pub mod gpu;
#[cfg(not(target_family = "wasm"))]
mod mesh;
#[cfg(not(target_family = "wasm"))]
mod peer;
#[cfg(not(target_family = "wasm"))]
pub mod played;
mod profiler;
pub mod results;
#[cfg(not(target_family = "wasm"))]
pub mod terminal;
mod textbook;
mod tour;

use anyhow::{Context, Result};
use clap::value_parser;
use gridcast::{Camera, Campaign, Level, Sprite};

use super::options::{self, FilterName, LookArgs, MapArgs};
use contender::{Contender, Lap};
use gpu::Rig;
use profiler::Profiler;
use results::Results;

/// The GPU's passes are timed on one view in this many.
const PROFILE_EVERY: usize = 4;

// Which views are timed.
#[derive(clap::Args)]
pub struct Plan {
    #[command(flatten)]
    pub map: MapArgs,
    /// The size in pixels
    #[arg(long, value_name = "WxH", default_value = "3840x2160", value_parser = options::size, allow_hyphen_values = true)]
    pub size: [u32; 2],
    /// How many views along the path are timed
    #[arg(long, value_name = "N", default_value_t = 100, allow_negative_numbers = true, value_parser = value_parser!(u32).range(1..=100_000))]
    pub frames: u32,
    #[command(flatten)]
    look: LookArgs,
    /// How textures are sampled [default: the look's]
    #[arg(long)]
    filter: Option<FilterName>,
}

impl Plan {
    pub fn steps(&self, has_gpu: bool) -> Vec<Step> {
        let views = 0..self.frames as usize;
        let mut steps = vec![Step::WarmUp];
        steps.extend(views.clone().map(Step::Time));
        if has_gpu {
            steps.extend(views.step_by(PROFILE_EVERY).map(Step::Profile));
        }
        steps
    }
}

/// A plan's level, and the eyes along the path.
pub struct Course<'a> {
    plan: &'a Plan,
    pub level: Level,
    sprites: Vec<Sprite>,
    eyes: Vec<Camera>,
}

impl<'a> Course<'a> {
    pub fn load(plan: &'a Plan, campaign: &Campaign) -> Result<Self> {
        let (map, number) = (&plan.map, plan.map.number());
        let (level, sprites) = map.with_sprites(campaign, number, map.load_from(campaign, number)?);
        let eyes = tour::through(&level, plan.frames);
        Ok(Self {
            plan,
            level,
            sprites,
            eyes,
        })
    }

    fn lap(&self, number: usize) -> Lap<'_> {
        let Plan {
            size: [width, height],
            look,
            filter,
            ..
        } = self.plan;
        let (level, eye) = (&self.level, self.eyes[number]);
        let view = level.view(*width, *height, eye, look.look(level));
        let view = view.with_lens(look.lens(level)).with_sprites(&self.sprites);
        Lap {
            scene: level.scene(),
            view: filter.map_or(view, |filter| view.with_filter(filter.into())),
        }
    }
}

/// A number is that of a view along the path.
pub enum Step {
    /// The first frame compiles shaders, bakes light and touches fresh memory.
    WarmUp,
    /// Every contender draws the view in turn, so that a machine's moods fall on all alike.
    Time(usize),
    /// Timestamps cost time, so the passes are timed apart from the race.
    Profile(usize),
}

pub struct Race<'a> {
    course: &'a Course<'a>,
    contenders: Vec<Contender>,
    profiler: Option<Profiler>,
    steps_left: std::vec::IntoIter<Step>,
    random: fastrand::Rng,
    pub results: Results,
}

impl<'a> Race<'a> {
    /// A race on a rig if there is one, and of `others`.
    pub fn new(course: &'a Course<'a>, rig: Option<&Rig>, others: Vec<Contender>) -> Result<Self> {
        let mut contenders = Vec::new();
        if let Some(rig) = rig {
            contenders.extend(rig.contenders()?);
        }
        contenders.extend(others);
        Ok(Self {
            course,
            contenders,
            profiler: rig.map(|rig| Profiler::new(rig, "")).transpose()?,
            steps_left: course.plan.steps(rig.is_some()).into_iter(),
            random: fastrand::Rng::with_seed(1),
            results: Results::new(course.level.name(), course.plan.size),
        })
    }

    /// Does the next step, or returns false if there is none.
    pub async fn step(&mut self) -> Result<bool> {
        match self.steps_left.next() {
            None => return Ok(false),
            Some(Step::WarmUp) => _ = self.time(0).await?,
            Some(Step::Time(view)) => {
                // Whoever runs just before leaves the cache warm or cold.
                self.random.shuffle(&mut self.contenders);
                for (name, milliseconds) in self.time(view).await? {
                    self.results.add(&name, milliseconds);
                }
            }
            Some(Step::Profile(view)) => {
                if let Some(profiler) = &mut self.profiler {
                    profiler
                        .measure(&self.course.lap(view), &mut self.results)
                        .await?;
                    profiler.describe(&mut self.results);
                }
            }
        }
        Ok(true)
    }

    /// Lets go of the contenders and their frames.
    pub fn into_results(self) -> Results {
        self.results
    }

    /// Each contender's name, and its milliseconds for a view.
    async fn time(&mut self, view: usize) -> Result<Vec<(String, f64)>> {
        let (lap, mut times) = (self.course.lap(view), Vec::new());
        for contender in &mut self.contenders {
            let name = contender.name.clone();
            times.push((name.clone(), contender.time(&lap).await.context(name)?));
        }
        Ok(times)
    }
}
