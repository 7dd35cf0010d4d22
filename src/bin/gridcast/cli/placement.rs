//! The values of the flags that place the eye, doors, pushwalls and lifts.

use std::fmt;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, anyhow, bail};
use gridcast::internal::MAX_HEIGHT;
use gridcast::{Camera, Level, Scene, Side};

use crate::tile::{ground_height, tile_at};

/// The largest map, and the margin around it that an eye may stand in.
const EYE_RANGE: RangeInclusive<f64> = -256.0..=1280.0;
const FEET_RANGE: RangeInclusive<f64> = -2.0 * MAX_HEIGHT..=2.0 * MAX_HEIGHT;

#[derive(Clone, Copy)]
pub struct Door {
    pub cell: [i32; 2],
    pub open: f64,
}

impl Door {
    /// Parses `X,Y,OPEN`.
    pub fn parse(text: &str) -> Result<Self> {
        let [x, y, open] = fields(text, "X,Y,OPEN")?;
        Ok(Self {
            cell: cell(x, y)?,
            open: named("OPEN", open, 0.0..=1.0)?,
        })
    }

    pub fn apply(self, scene: &mut Scene) -> Result<()> {
        scene
            .set_door(self.cell[0], self.cell[1], self.open)
            .context("--door")
    }
}

impl fmt::Display for Door {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{},{},{}", self.cell[0], self.cell[1], self.open)
    }
}

#[derive(Clone, Copy)]
pub struct Push {
    pub cell: [i32; 2],
    pub toward: Side,
    pub tiles: f64,
}

impl Push {
    /// Parses `X,Y,N|E|S|W,TILES`.
    pub fn parse(text: &str) -> Result<Self> {
        let [x, y, toward, tiles] = fields(text, "X,Y,N|E|S|W,TILES")?;
        let toward = match toward.to_lowercase().as_str() {
            "n" | "north" => Side::North,
            "e" | "east" => Side::East,
            "s" | "south" => Side::South,
            "w" | "west" => Side::West,
            _ => bail!("the direction is {toward:?}, but must be N, E, S or W"),
        };
        Ok(Self {
            cell: cell(x, y)?,
            toward,
            tiles: named("TILES", tiles, 0.0..=1024.0)?,
        })
    }

    pub fn apply(self, scene: &mut Scene) -> Result<()> {
        scene
            .slide_block(self.cell[0], self.cell[1], self.toward, self.tiles)
            .context("--push")
    }
}

impl fmt::Display for Push {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{},{},{:?},{}",
            self.cell[0], self.cell[1], self.toward, self.tiles
        )
    }
}

#[derive(Clone, Copy)]
pub struct Lift {
    pub cell: [i32; 2],
    pub height: f64,
}

impl Lift {
    /// Parses `X,Y,HEIGHT`.
    pub fn parse(text: &str) -> Result<Self> {
        let [x, y, height] = fields(text, "X,Y,HEIGHT")?;
        Ok(Self {
            cell: cell(x, y)?,
            height: named("HEIGHT", height, -MAX_HEIGHT..=MAX_HEIGHT)?,
        })
    }

    pub fn apply(self, scene: &mut Scene) -> Result<()> {
        scene
            .set_lift(self.cell[0], self.cell[1], self.height)
            .context("--lift")
    }

    pub fn put_back(self, scene: &mut Scene) -> Result<()> {
        let cell = scene.cell(self.cell[0], self.cell[1]);
        let height = cell.map_or(self.height, |cell| cell.floor_height());
        Self { height, ..self }.apply(scene)
    }
}

impl fmt::Display for Lift {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = self.cell;
        write!(formatter, "{x},{y},{}", self.height)
    }
}

#[derive(Clone, Copy)]
pub struct Eye {
    pub camera: Camera,
    /// The height of the feet, if they are not on the ground.
    pub feet: Option<f64>,
}

impl Eye {
    /// Parses `X,Y,DEG` or `X,Y,DEG,FEET`.
    pub fn parse(text: &str) -> Result<Self> {
        const FORM: &str = "X,Y,DEG or X,Y,DEG,FEET";
        let ([x, y, degrees], feet) = match fields(text, FORM) {
            Ok([x, y, degrees, feet]) => ([x, y, degrees], Some(feet)),
            Err(_) => (fields(text, FORM)?, None),
        };
        let camera = Camera::at(named("X", x, EYE_RANGE)?, named("Y", y, EYE_RANGE)?);
        Ok(Self {
            camera: camera.facing(named("DEG", degrees, -1e9..=1e9)?),
            feet: feet.map(|it| named("FEET", it, FEET_RANGE)).transpose()?,
        })
    }

    pub fn in_level(self, level: &Level) -> Camera {
        let ground = || ground_height(level, tile_at(self.camera.position()));
        self.camera.with_elevation(self.feet.unwrap_or_else(ground))
    }
}

impl fmt::Display for Eye {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = self.camera.position();
        write!(formatter, "{x},{y},{}", self.camera.degrees())?;
        self.feet
            .map_or(Ok(()), |feet| write!(formatter, ",{feet}"))
    }
}

/// A parser of one number within `range`.
pub fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64> + Clone {
    move |text| named("it", text.trim(), range.clone())
}

fn named(name: &str, text: &str, range: RangeInclusive<f64>) -> Result<f64> {
    let value = text.parse().ok().filter(|value| range.contains(value));
    value.with_context(|| {
        format!(
            "{name} must be a number from {} to {}",
            range.start(),
            range.end()
        )
    })
}

fn cell(x: &str, y: &str) -> Result<[i32; 2]> {
    let whole = |name, text: &str| {
        text.parse()
            .with_context(|| format!("{name} must be a whole number of cells"))
    };
    Ok([whole("X", x)?, whole("Y", y)?])
}

fn fields<'a, const COUNT: usize>(text: &'a str, form: &str) -> Result<[&'a str; COUNT]> {
    text.split(',')
        .map(str::trim)
        .collect::<Vec<_>>()
        .try_into()
        .map_err(|_| anyhow!("expected {form}"))
}
