use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::options::{self, LookArgs, MapArgs, RendererName, ViewArgs};
use crate::app::stage::{self, CrawlSource, Crawler, Replay, Request, Shooter, Stage};
use crate::app::{self, Backend, Desktop, screenshot};
use crate::console;
use crate::game::Start;
use crate::stored::recording::Playback;
use crate::stored::saves::Saves;
use crate::ui::Style;

const USUAL_SIZE: [u32; 2] = [1280, 720];

/// Plays in a window; with no display, saves the first view as a picture
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridcast play
  gridcast play ~/wolf3d --fullscreen
  gridcast play keep.tmx --level 1      Skips the menus; saving the map reloads it
  gridcast play --record run.rec")]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    #[command(flatten)]
    view: ViewArgs,
    #[command(flatten)]
    window: WindowArgs,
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

    /// Shows a recording in a window.
    pub fn watch(&self, desktop: Desktop, playback: Playback) -> Result<()> {
        let start = [playback.game.level_number(), playback.game.skill()];
        desktop.show(Box::new(Replay::new(playback)), self.options(true, start)?)
    }

    fn options(&self, skips_menus: bool, start: [u32; 2]) -> Result<app::Options> {
        let backend = match self.renderer {
            RendererName::Auto => Backend::Auto,
            RendererName::Gpu => Backend::Gpu,
            software => Backend::Software(Box::new(software.open()?)),
        };
        let (size, fullscreen, mute) = (self.size, self.fullscreen, self.mute);
        Ok(app::Options {
            backend,
            size,
            fullscreen,
            mute,
            style: self.style(),
            skips_menus,
            start,
        })
    }

    fn save_first_view(&self, stage: &mut dyn Stage, cause: &anyhow::Error) -> Result<()> {
        let mut renderer = self.renderer.open()?;
        stage.draw(Request {
            size: self.size(),
            style: &Style {
                hud: false,
                ..self.style()
            },
            instead: None,
            on_top: &|_| {},
            draw: &mut |scene, view| {
                let path = screenshot::save(
                    &renderer.render(scene, view).context("--size")?,
                    Path::new(""),
                )?;
                console::tell(format_args!(
                    "{cause}, so the first view is saved as {} (drawn on {})",
                    path.display(),
                    renderer.name()
                ));
                Ok(())
            },
        })
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let campaign = args.map.campaign()?;
    let (level, is_crawler) = args.view.load(&args.map, &campaign)?;
    let (map, number, skill) = (args.map.map.clone(), args.map.number(), args.map.skill);
    let mut stage: Box<dyn Stage> = if is_crawler {
        anyhow::ensure!(
            args.record.is_none() && args.pack.is_none(),
            "--record and --pack need --view free"
        );
        Box::new(Crawler::new(
            CrawlSource {
                campaign,
                map,
                pieces: args.view.pieces,
            },
            level,
            number,
            skill,
        )?)
    } else {
        let (saves, start) = (
            Saves::for_campaign(&campaign, map.as_deref())?,
            Start {
                level: number,
                skill,
                seed: stage::seed(),
                pack: args.pack,
            },
        );
        Box::new(Shooter::new(campaign, map, start, saves, args.record)?)
    };
    match Desktop::connect() {
        Ok(desktop) => desktop.show(
            stage,
            args.window
                .options(args.map.level.is_some(), [number, skill])?,
        )?,
        Err(cause) => args.window.save_first_view(&mut *stage, &cause)?,
    }
    Ok(ExitCode::SUCCESS)
}
