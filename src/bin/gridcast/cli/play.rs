use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;

use anyhow::Result;

use super::options::{self, LookArgs, MapArgs, RendererName, ViewArgs};
use crate::app::stage::{Play, Replay, Request, Source, Stage};
use crate::app::{App, Opening, screenshot};
use crate::console;
use crate::host::{self, Backend, EventLoop, Host};
use crate::stored::recording::Playback;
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
    pub fn watch(&self, events: EventLoop, host: Rc<dyn Host>, playback: Playback) -> Result<()> {
        let opening = self.opening(true, [playback.game.level_number(), playback.game.skill()]);
        self.show(
            events,
            App::new(host, Box::new(Replay::new(playback)), opening),
        )
    }

    fn opening(&self, skips_menus: bool, start: [u32; 2]) -> Opening {
        Opening {
            style: self.style(),
            fullscreen: self.fullscreen,
            mute: self.mute,
            skips_menus,
            start,
        }
    }

    /// Runs until the player quits.
    fn show(&self, events: EventLoop, app: App) -> Result<()> {
        let backend = match self.renderer {
            RendererName::Auto => Backend::Auto,
            RendererName::Gpu => Backend::Gpu,
            software => Backend::Software(Box::new(software.open()?)),
        };
        events.run(Box::new(app), backend, self.size)
    }

    fn save_first_view(
        &self,
        host: &dyn Host,
        stage: &mut dyn Stage,
        cause: &anyhow::Error,
    ) -> Result<()> {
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
                    &*host.storage(),
                    &renderer
                        .render(scene, view)
                        .map_err(|error| options::blame_size(error, view.size()))?,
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
    let host = host::open();
    let campaign = args.map.campaign()?;
    let (level, is_crawler) = args.view.load(&args.map, &campaign)?;
    anyhow::ensure!(
        !is_crawler || args.record.is_none() && args.pack.is_none(),
        "--record and --pack need --view free"
    );
    let (number, skill) = (args.map.number(), args.map.skill);
    let source = Source {
        host: host.clone(),
        campaign,
        map: args.map.map.clone(),
        view: args.view.chosen(),
        pack: args.pack,
        pieces: args.view.pieces,
        record_to: args.record,
    };
    let mut stage = Box::new(Play::new(source, level, number, skill)?);
    let window = args.window;
    match EventLoop::connect() {
        Ok(events) => {
            let opening = window.opening(args.map.level.is_some(), [number, skill]);
            window.show(events, App::new(host, stage, opening))?;
        }
        Err(cause) => window.save_first_view(&*host, &mut *stage, &cause)?,
    }
    Ok(ExitCode::SUCCESS)
}
