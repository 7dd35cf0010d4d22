//! The flags that say which frame of a level is drawn. `render` reads them, and `compare` writes them.

use anyhow::Result;
use clap::ValueEnum;
use gridcast::{Level, Scene, Sprite, View};

use super::options::{self, FilterName, LookArgs};
use super::placement::{Door, Eye, Lift, Push, within};

#[derive(clap::Args)]
pub struct Framing {
    /// The eye, in tiles and degrees; 0 is east and 90 north. It stands on the ground, or at the height FEET [default: the start]
    #[arg(long, value_name = "X,Y,DEG[,FEET]", value_parser = Eye::parse, allow_hyphen_values = true)]
    pub at: Option<Eye>,
    /// The size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = options::size, allow_hyphen_values = true)]
    pub size: [u32; 2],
    /// Opens a cell's door, from 0 (shut) to 1; may be repeated
    #[arg(long, value_name = "X,Y,OPEN", value_parser = Door::parse, allow_hyphen_values = true)]
    pub door: Vec<Door>,
    /// Slides a cell's block, as a pushwall; may be repeated
    #[arg(long, value_name = "X,Y,N|E|S|W,TILES", value_parser = Push::parse, allow_hyphen_values = true)]
    pub push: Vec<Push>,
    /// Moves a cell's floor to a height, as a lift; may be repeated
    #[arg(long, value_name = "X,Y,HEIGHT", value_parser = Lift::parse, allow_hyphen_values = true)]
    pub lift: Vec<Lift>,
    #[command(flatten)]
    pub look: LookArgs,
    /// The vertical field of view [default: the level's]
    #[arg(long, value_name = "DEG", value_parser = within(4.0..=160.0), allow_negative_numbers = true)]
    pub fov: Option<f64>,
    /// The horizon's share of the way down the frame; more than 0.5 looks up
    #[arg(long, value_name = "SHARE", value_parser = within(-1.0..=2.0), allow_negative_numbers = true)]
    pub horizon: Option<f64>,
    /// The eye's height over the feet, as a share of a tile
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
        self.lift.iter().try_for_each(|lift| lift.apply(scene))?;
        self.push.iter().try_for_each(|push| push.apply(scene))
    }

    /// Undoes [`arrange`](Self::arrange).
    pub fn put_back(&self, scene: &mut Scene) -> Result<()> {
        self.door
            .iter()
            .try_for_each(|&door| Door { open: 0.0, ..door }.apply(scene))?;
        self.lift.iter().try_for_each(|lift| lift.put_back(scene))?;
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
        let eye = self
            .at
            .map_or_else(|| level.eye(level.start()), |at| at.in_level(level));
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
        let number = |number: f64| number.to_string();
        let single = [
            ("at", self.at.map(|eye| eye.to_string())),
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
        .chain(self.lift.iter().map(|lift| format!("--lift={lift}")))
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
