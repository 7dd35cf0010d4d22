use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use gridcast::{Campaign, Frame, Level, Scene, View};

use super::depth_file;
use super::framing::Framing;
use super::options::{MapArgs, RendererName, ViewArgs, blame_size};
use crate::console;
use crate::crawl::{Crawl, Options};
use crate::views::{ViewName, tell_once, unheeded};

/// Draws one frame of a level as it spawns, with no window or HUD
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridcast render -o start.png
  gridcast render keep.map --at 4.5,7.5,90 --size 3840x2160 -o hall.png
  gridcast render ~/wolf3d --level 1 --door 32,57,0.5 --depth depth.pfm -o door.png
  gridcast render --view crawler --size 896x544 -o dungeon.png")]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// The picture to write
    #[arg(short, long, value_name = "FILE.png", value_parser = super::output::picture())]
    output: PathBuf,
    #[command(flatten)]
    framing: Framing,
    /// Also writes each pixel's depth: 16-bit grey in 1/256 tiles for .png, else tiles as a Portable Float Map
    #[arg(long, value_name = "FILE", value_parser = super::output::depths())]
    depth: Option<PathBuf>,
    /// What draws the frame
    #[arg(long, value_enum, default_value_t)]
    renderer: RendererName,
    #[command(flatten)]
    view: ViewArgs,
}

impl Args {
    fn draw(&self, scene: &Scene, view: View<'_>) -> Result<(Frame, String)> {
        let mut renderer = self.renderer.open()?;
        let frame = renderer.render(scene, &view.with_depth(self.depth.is_some()));
        Ok((
            frame.map_err(|error| blame_size(error, view.size()))?,
            renderer.name().into(),
        ))
    }

    fn draw_free(&self, campaign: &Campaign, level: Level) -> Result<(Frame, String)> {
        let (mut level, sprites) = self.map.with_sprites(campaign, self.map.number(), level);
        self.framing.arrange(level.scene_mut())?;
        self.draw(level.scene(), self.framing.free_view(&level, &sprites))
    }

    fn draw_crawler(&self, mut level: Level) -> Result<(Frame, String)> {
        let framing = &self.framing;
        let is_bent = framing
            .fov
            .or(framing.horizon)
            .or(framing.eye_height)
            .is_some();
        ensure!(
            !is_bent,
            "--fov, --horizon and --eye-height need --view free: the crawler view has its own lens"
        );
        framing.arrange(level.scene_mut())?;
        let pieces = self.view.pieces.clone();
        let crawl = Crawl::open(level, Options { pieces, pack: None })?;
        let at = framing.at.map(|eye| eye.in_level(crawl.level()));
        let picture = crawl.still(framing.size, framing.look.look(crawl.level()), at);
        self.draw(
            crawl.level().scene(),
            framing.with_effects(picture.view(crawl.level())),
        )
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    ensure!(
        args.depth.as_ref() != Some(&args.output),
        "--depth and --output name the same file"
    );
    let campaign = args.map.campaign()?;
    let (level, is_crawler) = args.view.load(&args.map, &campaign)?;
    if args.map.map.is_some() {
        let view = args.view.chosen().unwrap_or(ViewName::of(&level));
        tell_once(unheeded(&campaign, &level, view, None));
    }
    let (frame, renderer) = if is_crawler {
        args.draw_crawler(level)
    } else {
        args.draw_free(&campaign, level)
    }?;
    frame.save(&args.output)?;
    if let Some(path) = &args.depth {
        depth_file::save(&frame, path)?;
    }
    console::tell(format_args!("drew {} on {renderer}", args.output.display()));
    Ok(ExitCode::SUCCESS)
}
