//! The values of the flags that place the eye, doors and pushwalls.

use std::fmt;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, anyhow, bail};
use gridcast::{Camera, Scene, Side};

/// The largest map, and the margin around it that an eye may stand in.
const EYE_RANGE: RangeInclusive<f64> = -256.0..=1280.0;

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

/// Parses `X,Y,DEG`.
pub fn eye(text: &str) -> Result<Camera> {
    let [x, y, degrees] = fields(text, "X,Y,DEG")?;
    Ok(
        Camera::at(named("X", x, EYE_RANGE)?, named("Y", y, EYE_RANGE)?).facing(named(
            "DEG",
            degrees,
            -1e9..=1e9,
        )?),
    )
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
