#[cfg(not(target_family = "wasm"))]
pub mod terminal;

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;

use super::options::{self, LookArgs, MapArgs, RendererName, ViewArgs};
use crate::app::stage::{BuiltIn, Play, Source, Stage};
use crate::app::{App, Opening};
use crate::host::{Backend, Host};
use crate::ui::Style;
use crate::views::ViewName;

const USUAL_SIZE: [u32; 2] = [1280, 720];

/// Plays in a window; with no display, saves the first view as a picture
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridcast play
  gridcast play --episode 2 --level 3 --skill 4
  gridcast play ~/wolf3d --fullscreen
  gridcast play keep.tmx --level 1      Skips the menus; saving the map reloads it
  gridcast play --record run.rec")]
pub struct Args {
    #[command(flatten)]
    pub(super) map: MapArgs,
    #[command(flatten)]
    view: ViewArgs,
    #[command(flatten)]
    pub(super) window: WindowArgs,
    /// Rules for enemies, weapons and pickups [default: the map's]
    #[arg(long, value_name = "FILE")]
    pack: Option<PathBuf>,
    /// Records the game since it was last begun or loaded, for `replay`
    #[arg(long, value_name = "FILE", value_parser = super::output::recording())]
    record: Option<PathBuf>,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct WindowArgs {
    /// The size in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = options::size, allow_hyphen_values = true)]
    size: Option<[u32; 2]>,
    /// Fills the screen
    #[arg(long)]
    fullscreen: bool,
    /// What draws the frames
    #[arg(long, value_enum, default_value_t)]
    pub renderer: RendererName,
    #[command(flatten)]
    look: LookArgs,
    /// Draws at twice the width and height, and averages down
    #[arg(long)]
    supersample: bool,
    /// Shows the world alone, as `render` draws it: no HUD, weapon, torch or head bob
    #[arg(long)]
    no_hud: bool,
    /// Opens no sound device
    #[arg(long)]
    mute: bool,
}

impl WindowArgs {
    pub fn size(&self) -> [u32; 2] {
        self.size.unwrap_or(USUAL_SIZE)
    }

    pub fn style(&self) -> Style {
        Style {
            supersample: self.supersample,
            hud: !self.no_hud,
            ..self.look.style()
        }
    }

    /// `start` is the level and skill of the game that follows an ending.
    pub fn launch(
        &self,
        host: Rc<dyn Host>,
        stage: Box<dyn Stage>,
        skips_menus: bool,
        start: [u32; 2],
    ) -> Result<Launch> {
        self.launch_with(host, stage, self.opening(skips_menus, start))
    }

    fn opening(&self, skips_menus: bool, start: [u32; 2]) -> Opening {
        Opening {
            style: self.style(),
            fullscreen: self.fullscreen,
            mute: self.mute,
            skips_menus,
            start,
            names_game: true,
            names_skill: true,
        }
    }

    fn launch_with(
        &self,
        host: Rc<dyn Host>,
        stage: Box<dyn Stage>,
        opening: Opening,
    ) -> Result<Launch> {
        Ok(Launch {
            app: App::new(host, stage, opening),
            backend: match self.renderer {
                RendererName::Auto => Backend::Auto,
                RendererName::Gpu => Backend::Gpu,
                software => Backend::Software(Box::new(software.open()?)),
            },
            size: self.size,
        })
    }
}

/// A game that is ready for a window, and what the flags ask of that.
pub struct Launch {
    pub app: App,
    pub backend: Backend,
    pub size: Option<[u32; 2]>,
}

impl Args {
    /// Loads the chosen level, and all that it needs.
    pub fn open(&self, host: Rc<dyn Host>) -> Result<Play> {
        let campaign = self.map.campaign_in(&host.files())?;
        let (level, is_crawler) = self.view.load(&self.map, &campaign)?;
        let is_dungeon = is_crawler && self.map.map.is_none();
        let campaign = if is_dungeon {
            gridcast::internal::dungeon_campaign()
        } else {
            campaign
        };
        let source = Source {
            map: self.map.map.clone(),
            view: self.view.chosen(),
            pack: self.pack.clone(),
            pieces: self.view.pieces.clone(),
            record_to: self.record.clone(),
            ..Source::new(host, campaign)
        };
        Play::new(source, level, self.map.number(), self.map.skill())
    }

    pub fn launch(&self, host: Rc<dyn Host>, stage: Play) -> Result<Launch> {
        let start = [self.map.number(), self.map.skill()];
        let opening = Opening {
            names_game: self.names_game(),
            names_skill: self.map.skill.is_some(),
            ..self.window.opening(self.map.level.is_some(), start)
        };
        (self.window).launch_with(host, Box::new(stage), opening)
    }

    /// Loads what a window begins with. Unless the flags name a game, the title stands before the
    /// one that it offers first.
    pub fn open_for_window(&self, host: Rc<dyn Host>) -> Result<Play> {
        if self.names_game() {
            return self.open(host);
        }
        let source = Source {
            view: self.view.chosen(),
            record_to: self.record.clone(),
            ..Source::new(host, BuiltIn::Stormgate.campaign())
        };
        Play::open(source, 1, self.map.skill())
    }

    fn names_game(&self) -> bool {
        let MapArgs {
            map,
            episode,
            level,
            ..
        } = &self.map;
        map.is_some()
            || episode.episode.or(*level).is_some()
            || self.pack.is_some()
            || self.view.chosen() == Some(ViewName::Crawler)
            || self.view.pieces.is_some()
    }
}
