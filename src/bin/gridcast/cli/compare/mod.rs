//! Random views, drawn by a renderer and by the reference, a view at a time.

pub mod findings;
#[cfg(not(target_family = "wasm"))]
mod page;
mod pose;
pub mod sample;
#[cfg(not(target_family = "wasm"))]
mod survey;
#[cfg(not(target_family = "wasm"))]
pub mod terminal;

use std::ops::RangeInclusive;

use anyhow::Result;
use clap::value_parser;
use gridcast::{Campaign, Level, Renderer, Sprite, testing};

use super::framing::{Framing, name_of};
use super::options::{self, LookArgs, MapArgs, RendererName};
use findings::{Failure, Findings};
use pose::Effects;

// Which views are compared.
#[derive(clap::Args)]
pub struct Plan {
    #[command(flatten)]
    pub map: MapArgs,
    /// How many views, shared among the levels unless --level picks one
    #[arg(long, value_name = "N", default_value_t = 100, allow_negative_numbers = true, value_parser = value_parser!(u32).range(1..))]
    pub poses: u32,
    /// The same seed gives the same views
    #[arg(
        long,
        value_name = "S",
        default_value_t = 1,
        allow_negative_numbers = true
    )]
    seed: u64,
    /// The size of every view [default: random, up to 1280x800]
    #[arg(long, value_name = "WxH", value_parser = options::size, allow_hyphen_values = true)]
    size: Option<[u32; 2]>,
    /// Which effects the views have
    #[arg(long, value_enum, default_value_t = Effects::Mixed)]
    pub effects: Effects,
    #[command(flatten)]
    look: LookArgs,
    /// What is compared with the reference
    #[arg(long, value_enum, default_value_t = RendererName::Gpu)]
    renderer: RendererName,
}

impl Plan {
    /// The command that draws a view again.
    fn command(&self, level: u32, framing: &Framing) -> Result<String> {
        let mut words = vec!["gridcast".into(), "render".into()];
        words.extend(self.map.map.iter().map(|path| path.display().to_string()));
        // `level` is its number in the whole campaign, so only a built-in episode is named.
        let episode = self.map.episode.episode.filter(|_| self.map.map.is_none());
        words.extend(
            episode
                .into_iter()
                .flat_map(|it| ["--episode".into(), it.to_string()]),
        );
        let start = shlex::try_join(words.iter().map(String::as_str))?;
        let (skill, renderer) = (self.map.skill(), name_of(self.renderer).unwrap_or_default());
        let flags = framing.flags().join(" ");
        Ok(format!(
            "{start} --level={level} --skill={skill} --view=free {flags} --renderer={renderer} -o view.png"
        ))
    }
}

/// A plan under way. Take each level in turn, and each of its views.
pub struct Comparison<'a> {
    plan: &'a Plan,
    campaign: Campaign,
    levels_left: RangeInclusive<u32>,
    visit: Option<Visit>,
    random: fastrand::Rng,
    reference: Renderer,
    tested: &'a mut Renderer,
    pub findings: Findings,
}

/// The level whose views are being drawn.
struct Visit {
    number: u32,
    level: Level,
    sprites: Vec<Sprite>,
    views_left: u32,
}

impl<'a> Comparison<'a> {
    pub fn new(plan: &'a Plan, campaign: Campaign, tested: &'a mut Renderer) -> Self {
        Self {
            findings: Findings {
                campaign: campaign.name().into(),
                adapter: tested.name().into(),
                seed: plan.seed,
                ..Findings::default()
            },
            levels_left: plan.map.numbers(&campaign),
            visit: None,
            random: fastrand::Rng::with_seed(plan.seed),
            reference: Renderer::reference(),
            plan,
            campaign,
            tested,
        }
    }

    /// Loads the next level and gives it its share of the views, or returns false after the last.
    pub fn next_level(&mut self) -> Result<bool> {
        self.visit = None;
        let Some(number) = self.levels_left.next() else {
            return Ok(false);
        };
        let map = &self.plan.map;
        let level = map.load_from(&self.campaign, number)?;
        let (level, sprites) = map.with_sprites(&self.campaign, number, level);
        let sharers = 1 + self.levels_left.clone().count() as u32;
        let views_left = (self.plan.poses - self.findings.views).div_ceil(sharers);
        self.findings.levels.push((level.name().into(), views_left));
        self.visit = Some(Visit {
            number,
            level,
            sprites,
            views_left,
        });
        Ok(true)
    }

    /// Compares one more view of this level, or returns false if it has had its share.
    pub async fn next_view(&mut self) -> Result<bool> {
        let Some(visit) = self.visit.as_mut().filter(|visit| visit.views_left > 0) else {
            return Ok(false);
        };
        visit.views_left -= 1;
        let (plan, level) = (self.plan, &mut visit.level);
        let framing = pose::random(&mut self.random, level, plan.size, plan.effects, &plan.look);
        framing.arrange(level.scene_mut())?;
        let (tested, view) = (
            std::slice::from_mut(self.tested),
            framing.free_view(level, &visit.sprites),
        );
        let outcome =
            testing::compare_async(&mut self.reference, tested, level.scene(), &view).await;
        framing.put_back(level.scene_mut())?;
        self.findings.views += 1;
        if let Some(difference) =
            outcome.map_err(|error| options::blame_size(error, framing.size))?
        {
            self.findings.add(Failure {
                view: self.findings.views,
                level: level.name().into(),
                command: Some(plan.command(visit.number, &framing)?),
                difference,
            });
        }
        Ok(true)
    }
}
