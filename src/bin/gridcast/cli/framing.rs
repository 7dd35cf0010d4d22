//! The flags that say which frame of a level is drawn. `render` reads them, and `compare` writes them.

use anyhow::Result;
use clap::ValueEnum;
use gridcast::{Camera, Level, Scene, Sprite, View};

use super::options::{self, FilterName, LookArgs};
use super::placement::{self, Door, Push, within};

#[derive(clap::Args)]
pub struct Framing {
    /// The eye, in tiles and degrees; 0 is east and 90 north [default: the start]
    #[arg(long, value_name = "X,Y,DEG", value_parser = placement::eye, allow_hyphen_values = true)]
    pub at: Option<Camera>,
    /// The size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = options::size, allow_hyphen_values = true)]
    pub size: [u32; 2],
    /// Opens a cell's door, from 0 (shut) to 1; may be repeated
    #[arg(long, value_name = "X,Y,OPEN", value_parser = Door::parse, allow_hyphen_values = true)]
    pub door: Vec<Door>,
    /// Slides a cell's block, as a pushwall; may be repeated
    #[arg(long, value_name = "X,Y,N|E|S|W,TILES", value_parser = Push::parse, allow_hyphen_values = true)]
    pub push: Vec<Push>,
    #[command(flatten)]
    pub look: LookArgs,
    /// The vertical field of view [default: the level's]
    #[arg(long, value_name = "DEG", value_parser = within(4.0..=160.0), allow_negative_numbers = true)]
    pub fov: Option<f64>,
    /// The horizon's share of the way down the frame; more than 0.5 looks up
    #[arg(long, value_name = "SHARE", value_parser = within(-1.0..=2.0), allow_negative_numbers = true)]
    pub horizon: Option<f64>,
    /// The eye's height as a share of a wall's
    #[arg(long, value_name = "SHARE", value_parser = within(1.0 / 64.0..=63.0 / 64.0), allow_negative_numbers = true)]
    pub eye_height: Option<f64>,
    /// How textures are sampled [default: the look's]
    #[arg(long)]
    pub filter: Option<FilterName>,
    /// Draws at twice the width and height, and averages down
    #[arg(long)]
    pub supersample: bool,
    /// The clock that animated textures follow
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, value_parser = within(0.0..=1e6), allow_negative_numbers = true)]
    pub time: f64,
}

impl Framing {
    pub fn arrange(&self, scene: &mut Scene) -> Result<()> {
        self.door.iter().try_for_each(|door| door.apply(scene))?;
        self.push.iter().try_for_each(|push| push.apply(scene))
    }

    /// Undoes [`arrange`](Self::arrange).
    pub fn put_back(&self, scene: &mut Scene) -> Result<()> {
        self.door
            .iter()
            .try_for_each(|&door| Door { open: 0.0, ..door }.apply(scene))?;
        self.push
            .iter()
            .try_for_each(|&push| Push { tiles: 0.0, ..push }.apply(scene))
    }

    pub fn free_view<'a>(&self, level: &Level, sprites: &'a [Sprite]) -> View<'a> {
        let lens = self.look.lens(level);
        let lens = (self
            .fov
            .map_or(lens, |degrees| lens.with_field_of_view(degrees)))
        .with_horizon(self.horizon.unwrap_or(lens.horizon()))
        .with_eye_height(self.eye_height.unwrap_or(lens.eye_height()));
        let eye = self.at.unwrap_or_else(|| level.eye(level.start()));
        let view = level.view(self.size[0], self.size[1], eye, self.look.look(level));
        self.with_effects(view.with_lens(lens).with_sprites(sprites))
    }

    pub fn with_effects<'a>(&self, view: View<'a>) -> View<'a> {
        let view = view
            .with_supersampling(self.supersample)
            .with_time(self.time);
        self.filter
            .map_or(view, |filter| view.with_filter(filter.into()))
    }

    /// The flags that parse back to this. Rust prints a float so that it reads back the same.
    pub fn flags(&self) -> Vec<String> {
        let eye = |eye: Camera| {
            format!(
                "{},{},{}",
                eye.position()[0],
                eye.position()[1],
                eye.degrees()
            )
        };
        let number = |number: f64| number.to_string();
        let single = [
            ("at", self.at.map(eye)),
            ("size", Some(format!("{}x{}", self.size[0], self.size[1]))),
            ("look", self.look.look.and_then(name_of)),
            ("filter", self.filter.and_then(name_of)),
            ("fov", self.fov.map(number)),
            ("horizon", self.horizon.map(number)),
            ("eye-height", self.eye_height.map(number)),
            ("time", (self.time != 0.0).then(|| number(self.time))),
        ];
        let switches = [
            ("--square-pixels", self.look.square_pixels),
            ("--supersample", self.supersample),
        ];
        (single
            .into_iter()
            .filter_map(|(name, value)| Some(format!("--{name}={}", value?))))
        .chain(self.door.iter().map(|door| format!("--door={door}")))
        .chain(self.push.iter().map(|push| format!("--push={push}")))
        .chain(
            switches
                .into_iter()
                .filter(|&(_, is_on)| is_on)
                .map(|(name, _)| name.into()),
        )
        .collect()
    }
}

pub fn name_of(value: impl ValueEnum) -> Option<String> {
    Some(value.to_possible_value()?.get_name().into())
}
