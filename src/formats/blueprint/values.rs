//! Properties, and the ways that their values are spelled.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::Side;
use crate::error::{Result, refuse, within};
use crate::internal::suggestion;

pub const SIDES: [&str; 4] = ["north", "east", "south", "west"];

/// Named values. Reading one takes it out, so what is left was not understood.
#[derive(Debug, Clone, Default)]
pub struct Values(pub BTreeMap<String, String>);

impl Values {
    /// An empty value is one that Tiled offers and the map's maker has not filled in.
    pub fn set(&mut self, name: &str, value: &str) {
        if !value.trim().is_empty() {
            self.0.insert(property_name(name), value.trim().into());
        }
    }

    pub fn set_default(&mut self, name: &str, value: &str) {
        self.0.entry(name.into()).or_insert_with(|| value.into());
    }

    pub fn take<T>(
        &mut self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        self.0
            .remove(name)
            .map(|value| parse(&value).map_err(|error| error.at(name)))
            .transpose()
    }

    pub fn take_number(&mut self, name: &str, range: RangeInclusive<f64>) -> Result<Option<f64>> {
        self.take(name, number)?
            .map(|value| within(name, value, range))
            .transpose()
    }

    pub fn take_flag(&mut self, name: &str) -> Result<bool> {
        Ok(self.take(name, flag)?.unwrap_or(false))
    }
}

/// A name in the one spelling that is compared: `Gold Key` is `gold_key`.
pub fn word(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '-'], "_")
}

/// The one spelling of a property's name: `Eye Color` is `eye_colour`.
pub fn property_name(name: &str) -> String {
    word(name).replace("color", "colour")
}

pub fn is_none(text: &str) -> bool {
    text.eq_ignore_ascii_case("none")
}

pub fn number(text: &str) -> Result<f64> {
    match text.trim().parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ => refuse!("{text:?} is not a number such as 2 or 0.5"),
    }
}

pub fn flag(text: &str) -> Result<bool> {
    match word(text).as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => refuse!("{text:?} is not true or false"),
    }
}

/// `#rgb`, `#rrggbb`, or Tiled's `#aarrggbb`.
pub fn colour(text: &str) -> Result<[u8; 3]> {
    let digits: Option<Vec<u32>> = text
        .trim_start_matches('#')
        .chars()
        .map(|digit| digit.to_digit(16))
        .collect();
    let channels = match digits.as_deref() {
        Some(&[r, g, b]) => [r * 17, g * 17, b * 17],
        Some(&[r, s, g, h, b, c] | &[_, _, r, s, g, h, b, c]) => {
            [r * 16 + s, g * 16 + h, b * 16 + c]
        }
        _ => refuse!("{text:?} is not a colour such as #ff8800"),
    };
    Ok(channels.map(|channel| channel as u8))
}

/// A colour, or `none`.
pub fn optional_colour(text: &str) -> Result<Option<[u8; 3]>> {
    if is_none(text) {
        Ok(None)
    } else {
        colour(text).map(Some)
    }
}

pub fn side(text: &str) -> Result<Side> {
    match word(text).as_str() {
        "north" | "n" => Ok(Side::North),
        "east" | "e" => Ok(Side::East),
        "south" | "s" => Ok(Side::South),
        "west" | "w" => Ok(Side::West),
        _ => refuse!(
            "{text:?} is not north, east, south or west{}",
            suggestion(text, SIDES)
        ),
    }
}

/// The heading of a camera that faces a side.
pub fn degrees_toward(side: Side) -> f64 {
    [90.0, 0.0, 270.0, 180.0][side as usize]
}

/// A side, or degrees.
pub fn heading(text: &str) -> Result<f64> {
    match (side(text), number(text)) {
        (Ok(side), _) => Ok(degrees_toward(side)),
        (_, Ok(degrees)) => Ok(degrees.rem_euclid(360.0)),
        _ => refuse!(
            "{text:?} is not north, east, south, west or a number of degrees{}",
            suggestion(text, SIDES)
        ),
    }
}

/// `3` is that skill and harder ones, and `1-2` is just those.
pub fn skills(text: &str) -> Result<RangeInclusive<u32>> {
    let (low, high) = text.split_once('-').unwrap_or((text, "4"));
    match (low.trim().parse(), high.trim().parse()) {
        (Ok(low @ 1..=4), Ok(high @ 1..=4)) if low <= high => Ok(low..=high),
        _ => refuse!("{text:?} is not a skill from 1 to 4, or a range such as 1-2"),
    }
}
