//! What a report says of a card besides the random views: what it is, which effects it draws
//! exactly, and how long each pass takes.

use anyhow::Result;
use gridcast::internal::block_on;
use gridcast::{Filter, Overlay, Renderer, View, testing};

use super::findings::{Failure, Findings};
use super::sample::{self, Sample, Stage, Style};
use crate::cli::bench::gpu::Rig;
use crate::cli::bench::played::PlayedRace;
use crate::cli::bench::results::Results;
use crate::cli::bench::{Course, Plan, Race};
use crate::cli::options::{MapArgs, RendererName};
use crate::stored::recording::Playback;

pub const SAMPLES: [&Sample; 3] = [&sample::FLAT[0], &sample::FLAT[1], &sample::RAISED[0]];
/// Every report times the same views, so that two cards can be set side by side.
const TIMED_MAPS: [Option<&str>; 2] = [None, Some("highkeep")];
const USUAL_SIZE: [u32; 2] = [1920, 1080];
const TIMED_VIEWS: u32 = 15;
const TIMED_SKILL: u32 = 3;

/// A number of differing pixels, or `None` if the view could not be drawn.
pub type Agreement = Option<u64>;

#[derive(Default)]
pub struct Survey {
    /// Headings and values.
    pub facts: Vec<(&'static str, String)>,
    /// Each effect's name, and how it fared in each of [`SAMPLES`].
    pub effects: Vec<(&'static str, Vec<Agreement>)>,
    /// Those of the samples' views.
    pub findings: Findings,
    pub timings: Vec<Results>,
    /// What could not be done, and why.
    pub faults: Vec<String>,
}

/// Each effect alone, and then the mixes that the page's check draws.
fn views_of(stage: &Stage) -> [(&'static str, View<'_>); 15] {
    static NO_OVERLAY: Overlay = Overlay::new();
    let [classic, calmed, enhanced] = Style::ALL.map(|style| stage.view(style));
    let (unadorned, lit) = (classic.with_overlay(&NO_OVERLAY), &stage.lights);
    let plain = unadorned.with_sprites(&[]).with_time(0.0);
    [
        ("Walls, doors and bars", plain),
        ("Sprites", unadorned.with_time(0.0)),
        ("Animation", unadorned),
        ("Mipmaps", unadorned.with_filter(Filter::Mipmap)),
        ("Smooth filtering", unadorned.with_filter(Filter::Smooth)),
        ("Light", unadorned.with_lighting(true)),
        (
            "Moving lights",
            unadorned.with_lighting(true).with_lights(lit),
        ),
        ("Fog", unadorned.with_fog([44, 32, 72], 4.0)),
        (
            "Looking up, and crouching",
            unadorned.with_lens(stage.tilted_lens()),
        ),
        ("Overlay", classic),
        ("Supersampling", unadorned.with_supersampling(true)),
        ("Render scale", classic.with_render_scale(0.6)),
        ("Mipmaps, supersampling and overlay", calmed),
        ("The enhanced look", enhanced),
        (
            "The enhanced look, supersampled",
            enhanced.with_supersampling(true),
        ),
    ]
}

impl Survey {
    /// A card's failure is what a report is for, so it is noted and ends nothing.
    pub fn of(tested: &mut Renderer, plan: &super::Plan) -> Result<Self> {
        let mut survey = Self::default();
        survey.findings.adapter = tested.name().into();
        survey.facts.push(("Renderer", tested.name().into()));
        survey.try_effects(tested)?;
        let size = plan.size.unwrap_or(USUAL_SIZE);
        if plan.renderer != RendererName::Cpu
            && let Err(cause) = survey.try_adapter(tested.name(), size)
        {
            survey
                .faults
                .push(format!("the passes are not timed: {cause:#}"));
        }
        let system = format!("{} on {}", std::env::consts::OS, std::env::consts::ARCH);
        survey.facts.push(("System", system));
        survey
            .facts
            .push(("Processor", Renderer::cpu().name().into()));
        Ok(survey)
    }

    /// Whether every sample was drawn, and drawn exactly.
    pub fn is_exact(&self) -> bool {
        let mut agreements = self.effects.iter().flat_map(|(_, row)| row);
        agreements.all(|agreement| *agreement == Some(0))
    }

    fn try_effects(&mut self, tested: &mut Renderer) -> Result<()> {
        let mut reference = Renderer::reference();
        for sample in SAMPLES {
            let stage = sample.stage()?;
            for (row, (effect, view)) in views_of(&stage).into_iter().enumerate() {
                let tested = std::slice::from_mut(tested);
                let outcome = testing::compare(&mut reference, tested, stage.scene(), &view);
                let level = format!("the sample with {} ({effect})", sample.name);
                let agreement = self.note(level, outcome);
                if row == self.effects.len() {
                    self.effects.push((effect, Vec::new()));
                }
                self.effects[row].1.push(agreement);
            }
        }
        Ok(())
    }

    fn note(
        &mut self,
        level: String,
        outcome: Result<Option<testing::Difference>, gridcast::Error>,
    ) -> Agreement {
        let outcome = outcome.inspect_err(|cause| self.faults.push(format!("{level}: {cause}")));
        let difference = outcome.ok()?;
        self.findings.views += 1;
        let Some(difference) = difference else {
            return Some(0);
        };
        let count = difference.count();
        self.findings.add(Failure {
            view: self.findings.views,
            level,
            command: None,
            difference,
        });
        Some(count)
    }

    fn try_adapter(&mut self, tested: &str, size: [u32; 2]) -> Result<()> {
        let rig = block_on(Rig::open(size))?;
        let name = &rig.gpu.name;
        anyhow::ensure!(name == tested, "{tested} drew the views, and not {name}");
        let (info, limits) = (rig.gpu.device.adapter_info(), rig.gpu.device.limits());
        self.facts.extend([
            ("Adapter", info.name),
            ("Kind", format!("{:?}", info.device_type)),
            ("Interface", format!("{:?}", info.backend)),
            ("Driver", format!("{} {}", info.driver, info.driver_info)),
            (
                "Vendor and device",
                format!("{:04x}:{:04x}", info.vendor, info.device),
            ),
            (
                "Subgroup size",
                format!("{} to {}", info.subgroup_min_size, info.subgroup_max_size),
            ),
            (
                "Longest side of a texture",
                limits.max_texture_dimension_2d.to_string(),
            ),
        ]);
        for map in TIMED_MAPS {
            let map = MapArgs {
                map: map.map(Into::into),
                skill: Some(TIMED_SKILL),
                ..MapArgs::default()
            };
            let plan = Plan::new(map, size, TIMED_VIEWS);
            let campaign = plan.map.campaign()?;
            let course = Course::load(&plan, &campaign)?;
            let mut race = Race::new(&course, Some(&rig), Vec::new())?;
            while block_on(race.step())? {}
            let (mut results, demo) = (race.into_results(), Playback::demo(campaign, 1, None)?);
            PlayedRace::new(&plan, demo, Some(&rig), false)?.run(&mut results, || {})?;
            self.timings.push(results);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_effects_draw_the_same_picture() {
        for sample in SAMPLES {
            let (stage, mut renderer) = (sample.stage().unwrap(), Renderer::cpu());
            let mut seen = Vec::new();
            for (effect, view) in views_of(&stage) {
                let frame = renderer.render(stage.scene(), &view).unwrap();
                assert!(!seen.contains(&frame), "{effect}, {}", sample.name);
                seen.push(frame);
            }
        }
    }
}
