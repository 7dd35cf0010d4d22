use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use gridcast::{Camera, Filter, Frame, Lens, Level, Scene, View};

use super::depth_file;
use super::options::{self, LookArgs, MapArgs, RendererName, ViewArgs};
use super::placement::{self, Door, Push, within};
use crate::console;
use crate::crawl::Crawl;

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
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// The eye, in tiles and degrees; 0 is east and 90 north [default: the start]
    #[arg(long, value_name = "X,Y,DEG", value_parser = placement::eye, allow_hyphen_values = true)]
    at: Option<Camera>,
    /// The size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = options::size, allow_hyphen_values = true)]
    size: [u32; 2],
    /// Opens a cell's door, from 0 (shut) to 1; may be repeated
    #[arg(long, value_name = "X,Y,OPEN", value_parser = Door::parse, allow_hyphen_values = true)]
    door: Vec<Door>,
    /// Slides a cell's block, as a pushwall; may be repeated
    #[arg(long, value_name = "X,Y,N|E|S|W,TILES", value_parser = Push::parse, allow_hyphen_values = true)]
    push: Vec<Push>,
    /// Also writes each pixel's depth: 16-bit grey in 1/256 tiles for .png, else tiles as a Portable Float Map
    #[arg(long, value_name = "FILE")]
    depth: Option<PathBuf>,
    /// What draws the frame
    #[arg(long, value_enum, default_value_t)]
    renderer: RendererName,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    view: ViewArgs,
    /// The vertical field of view [default: the level's]
    #[arg(long, value_name = "DEG", value_parser = within(4.0..=160.0), allow_negative_numbers = true)]
    fov: Option<f64>,
    /// The horizon's share of the way down the frame; more than 0.5 looks up
    #[arg(long, value_name = "SHARE", value_parser = within(-1.0..=2.0), allow_negative_numbers = true)]
    horizon: Option<f64>,
    /// The eye's height as a share of a wall's
    #[arg(long, value_name = "SHARE", value_parser = within(1.0 / 64.0..=63.0 / 64.0), allow_negative_numbers = true)]
    eye_height: Option<f64>,
    /// How textures are sampled [default: the look's]
    #[arg(long)]
    filter: Option<FilterName>,
    /// Draws at twice the width and height, and averages down
    #[arg(long)]
    supersample: bool,
    /// The clock that animated textures follow
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, value_parser = within(0.0..=1e6), allow_negative_numbers = true)]
    time: f64,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum FilterName {
    Nearest,
    Mipmap,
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

impl Args {
    fn lens(&self, level: &Level) -> Lens {
        let lens = self.look.lens(level);
        let lens = self.fov.map_or(lens, |degrees| lens.with_field_of_view(degrees));
        lens.with_horizon(self.horizon.unwrap_or(lens.horizon()))
            .with_eye_height(self.eye_height.unwrap_or(lens.eye_height()))
    }

    fn arrange(&self, scene: &mut Scene) -> Result<()> {
        self.door.iter().try_for_each(|door| door.apply(scene))?;
        self.push.iter().try_for_each(|push| push.apply(scene))
    }

    fn draw(&self, scene: &Scene, view: View<'_>) -> Result<(Frame, String)> {
        let view = view.with_supersampling(self.supersample).with_time(self.time).with_depth(self.depth.is_some());
        let view = self.filter.map_or(view, |filter| view.with_filter(filter.into()));
        let mut renderer = self.renderer.open()?;
        let frame =
            renderer.render(scene, &view).with_context(|| format!("--size {}x{}", self.size[0], self.size[1]))?;
        Ok((frame, renderer.name().into()))
    }

    fn draw_free(&self, level: Level) -> Result<(Frame, String)> {
        let (eye, sprites) = (self.at.unwrap_or_else(|| level.eye(level.start())), level.sprites());
        let view = level.view(self.size[0], self.size[1], eye, self.look.look(&level));
        self.draw(level.scene(), view.with_lens(self.lens(&level)).with_sprites(&sprites))
    }

    fn draw_crawler(&self, level: Level) -> Result<(Frame, String)> {
        let is_bent = self.fov.or(self.horizon).or(self.eye_height).is_some();
        ensure!(!is_bent, "--fov, --horizon and --eye-height need --view free: the crawler view has its own lens");
        let crawl = Crawl::new(level, self.view.pieces.as_deref())?;
        let picture = crawl.still(self.size, self.look.look(crawl.level()), self.at);
        self.draw(crawl.level().scene(), picture.view(crawl.level()))
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (mut level, is_crawler) = args.view.load(&args.map, &args.map.campaign()?)?;
    args.arrange(level.scene_mut())?;
    let (frame, renderer) = if is_crawler { args.draw_crawler(level) } else { args.draw_free(level) }?;
    frame.save(&args.output)?;
    if let Some(path) = &args.depth {
        depth_file::save(&frame, path)?;
    }
    console::tell(format_args!("drew {} on {renderer}", args.output.display()));
    Ok(ExitCode::SUCCESS)
}
