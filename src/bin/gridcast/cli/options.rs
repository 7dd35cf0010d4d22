//! The flags that several commands share.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{ValueEnum, value_parser};
use gridcast::{Campaign, Files, Filter, Lens, Level, Look, Renderer, Role, Sprite, Thing};

use super::episode::EpisodeArg;
use crate::console;
use crate::game::{Game, Presenter, Start};
use crate::profile::Profile;
use crate::things::USUAL_SKILL;
use crate::ui::{MAX_FRAME_SIDE, Style};
use crate::views::{ViewName, tell_once};
use crate::wires::Wiring;

#[derive(clap::Args, Clone, Default)]
pub struct MapArgs {
    /// A map file, a campaign file, a folder of Wolfenstein 3D data, or highkeep, stormgate or undercroft [default: the built-in campaign]
    pub map: Option<PathBuf>,
    #[command(flatten)]
    pub episode: EpisodeArg,
    /// The level, from 1. With --episode, it counts within that
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub level: Option<u32>,
    /// The skill, from 1 to 4 [default: 3]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u32).range(1..=4))]
    pub skill: Option<u32>,
}

impl MapArgs {
    pub fn campaign(&self) -> Result<Campaign> {
        self.campaign_in(&Files::disk())
    }

    pub fn campaign_in(&self, files: &Files) -> Result<Campaign> {
        let campaign = self.episode.campaign(files, self.map.as_deref())?;
        let count = self.episode_of_map().levels_in(&campaign).count() as u32;
        let level = self.level.unwrap_or(1);
        ensure!(
            (1..=count).contains(&level),
            "--level is {level}, but must be from 1 to {count}"
        );
        Ok(campaign)
    }

    /// A built-in episode is a whole campaign, so only a MAP's is a part of one.
    fn episode_of_map(&self) -> EpisodeArg {
        (self.map.as_ref()).map_or_else(EpisodeArg::default, |_| self.episode)
    }

    /// The chosen level or the first, by its number in the campaign.
    pub fn number(&self) -> u32 {
        self.episode_of_map().levels_before() + self.level.unwrap_or(1)
    }

    /// The chosen level, or else all of the episode or the campaign.
    pub fn numbers(&self, campaign: &Campaign) -> RangeInclusive<u32> {
        match self.level {
            Some(_) => self.number()..=self.number(),
            None => self.episode_of_map().levels_in(campaign),
        }
    }

    /// The same flags, with one of their [`numbers`](Self::numbers) chosen.
    pub fn at(&self, number: u32) -> Self {
        Self {
            level: Some(number - self.episode_of_map().levels_before()),
            ..self.clone()
        }
    }

    pub fn skill(&self) -> u32 {
        self.skill.unwrap_or(USUAL_SKILL)
    }

    /// Loads a level, and tells the user what the loader guessed.
    pub fn load_from(&self, campaign: &Campaign, number: u32) -> Result<Level> {
        let level = campaign.level(number, self.skill())?;
        // What is missing from a folder of data is news only once.
        tell_once(level.notes());
        Ok(level)
    }

    /// Begins a game on a level, which reads its pack. Gives the level with the pack's pictures, and its sprites.
    pub fn spawn(&self, campaign: &Campaign, number: u32) -> Result<(Level, Vec<Sprite>)> {
        let mut game = Game::new(
            campaign.clone(),
            Start {
                level: number,
                skill: self.skill(),
                seed: 0,
                pack: None,
            },
        )?;
        let sprites = Presenter::default().show(&mut game, 0.0, 0)?.sprites;
        Ok((game.level().clone(), sprites))
    }

    /// A level and its sprites. Those that a pack defines are left out, with a message, if it cannot give them.
    pub fn with_sprites(
        &self,
        campaign: &Campaign,
        number: u32,
        level: Level,
    ) -> (Level, Vec<Sprite>) {
        let is_unseen = |thing: &Thing| {
            matches!(thing.role(), Role::Enemy | Role::Pickup | Role::Treasure)
                && thing.sprite().is_none()
        };
        // Play begins with some doors open, lights off and enemies held.
        let is_wired = !Wiring::of(&level).senders().is_empty();
        if Profile::of(campaign).has_own_packs
            && (is_wired
                || level.property("pack").is_some()
                || level.things().iter().any(is_unseen))
        {
            match self.spawn(campaign, number) {
                Ok(spawned) => return spawned,
                Err(cause) => console::tell(format_args!("{cause:#}; drawing without the pack")),
            }
        }
        let sprites = level.sprites();
        (level, sprites)
    }
}

#[derive(ValueEnum, Clone, Copy, PartialEq, Eq)]
pub enum LookName {
    /// Unlit and unfiltered
    Classic,
    /// Light, fog and smooth filtering
    Enhanced,
}

#[derive(clap::Args, Clone)]
pub struct LookArgs {
    /// [default: classic for Wolfenstein 3D data, else enhanced]
    #[arg(long)]
    pub look: Option<LookName>,
    /// Draws Wolfenstein 3D without the original's tall pixels
    #[arg(long)]
    pub square_pixels: bool,
}

impl LookArgs {
    pub fn style(&self) -> Style {
        let look = self.look.map(|name| match name {
            LookName::Classic => Look::Classic,
            LookName::Enhanced => Look::Enhanced,
        });
        Style {
            look,
            square_pixels: self.square_pixels,
            ..Style::default()
        }
    }

    pub fn look(&self, level: &Level) -> Look {
        self.style().look(level)
    }

    pub fn lens(&self, level: &Level) -> Lens {
        self.style().lens(level)
    }
}

#[derive(ValueEnum, Clone, Copy)]
pub enum FilterName {
    /// Crisp nearby, shimmering far away
    Nearest,
    /// Crisp nearby, calm far away
    Mipmap,
    /// Blended
    Smooth,
}

impl From<FilterName> for Filter {
    fn from(name: FilterName) -> Self {
        match name {
            FilterName::Nearest => Self::Nearest,
            FilterName::Mipmap => Self::Mipmap,
            FilterName::Smooth => Self::Smooth,
        }
    }
}

#[derive(clap::Args, Clone)]
pub struct ViewArgs {
    /// How the player moves and sees [default: the map's, else free]
    #[arg(long)]
    view: Option<ViewName>,
    /// Paints the crawler view from a folder of Wall<c><r>_<s>.png files
    #[arg(long, value_name = "DIR")]
    pub pieces: Option<PathBuf>,
}

impl ViewArgs {
    /// The view that the flags ask for, in place of each level's own.
    pub fn chosen(&self) -> Option<ViewName> {
        self.view
            .or(self.pieces.as_ref().map(|_| ViewName::Crawler))
    }

    /// Loads the chosen level, and says whether it is to be seen in the crawler view.
    pub fn load(&self, map: &MapArgs, campaign: &Campaign) -> Result<(Level, bool)> {
        ensure!(
            self.pieces.is_none() || self.view != Some(ViewName::Free),
            "--pieces needs --view crawler"
        );
        let is_asked = self.pieces.is_some() || self.view == Some(ViewName::Crawler);
        let number = map.number();
        if is_asked && map.map.is_none() {
            ensure!(
                map.episode.episode.is_none(),
                "--episode is given, but the crawler view's dungeon has no episodes"
            );
            ensure!(
                number == 1,
                "--level is {number}, but the built-in dungeon has one level"
            );
            return Ok((gridcast::crawler::dungeon(map.skill())?, true));
        }
        let level = map.load_from(campaign, number)?;
        let is_crawler = is_asked || (self.view.is_none() && is_for_crawler(&level));
        Ok((level, is_crawler))
    }
}

pub fn is_for_crawler(level: &Level) -> bool {
    ViewName::of(level) == ViewName::Crawler
}

#[derive(ValueEnum, Clone, Copy, PartialEq, Eq, Default)]
pub enum RendererName {
    /// A hardware GPU, else the CPU
    #[default]
    Auto,
    /// Any adapter, software ones included
    Gpu,
    /// Threads and SIMD
    Cpu,
    /// Plain loops
    Reference,
}

impl RendererName {
    pub fn open(self) -> Result<Renderer> {
        Ok(match self {
            Self::Auto => gridcast::internal::auto_renderer(|cause| {
                console::tell(format_args!("{cause}; going on without it"));
            }),
            Self::Gpu => Renderer::gpu().context("--renderer gpu")?,
            Self::Cpu => Renderer::cpu(),
            Self::Reference => Renderer::reference(),
        })
    }
}

/// Parses `WxH`.
pub fn size(text: &str) -> Result<[u32; 2]> {
    let side = |side: &str| {
        side.trim()
            .parse()
            .ok()
            .filter(|side| (1..=MAX_FRAME_SIDE).contains(side))
    };
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.with_context(|| format!("expected WIDTHxHEIGHT, each from 1 to {MAX_FRAME_SIDE}"))
}

/// Names `--size` in a failure to draw, unless the frame is too small to be the cause.
pub fn blame_size(error: impl Into<anyhow::Error>, [width, height]: [u32; 2]) -> anyhow::Error {
    /// Every renderer draws a frame of this side, even supersampled.
    const SAFE_SIDE: u32 = 4096;
    if width.max(height) > SAFE_SIDE {
        error.into().context(format!("--size {width}x{height}"))
    } else {
        error.into()
    }
}
