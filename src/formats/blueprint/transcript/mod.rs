//! Puts a blueprint back into words, so that a map of any format can be written as a text map.

mod cells;
mod ids;
mod names;
mod things;

use super::Blueprint;
use super::settings::Settings;
use crate::error::Result;
use crate::formats::editing::{Pixels, Words};
use crate::{Lens, Look};
use names::Names;

/// Degrees are written to so many parts of one.
const DEGREE_PARTS: f64 = 1e6;

/// All that a map says, in the words of a text map.
#[derive(Default)]
pub struct Transcript {
    /// Width and height.
    pub size: [u32; 2],
    /// Those that are not as usual. The path of a `pack` is absolute.
    pub settings: Vec<(String, String)>,
    /// The pictures that are not built in: each name, with its frames and their seconds.
    pub pictures: Vec<(String, Vec<(Pixels, f64)>)>,
    /// Each feature, with its position.
    pub features: Vec<([f64; 2], Words)>,
    /// What a text map cannot say, as sentences.
    pub losses: Vec<String>,
}

impl Words {
    fn of(class: &str, kind: impl Into<Option<String>>) -> Self {
        Self {
            class: class.into(),
            kind: kind.into(),
            properties: Vec::new(),
        }
    }

    /// Adds a property, if there is a value for it.
    fn say(&mut self, name: &str, value: Option<impl ToString>) {
        let property = value.map(|value| (name.into(), value.to_string()));
        self.properties.extend(property);
    }
}

fn colour([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A value, unless it goes without saying.
fn unless<T: PartialEq>(value: T, usual: T) -> Option<T> {
    (value != usual).then_some(value)
}

impl Blueprint {
    pub fn transcribe(mut self) -> Result<Transcript> {
        self.errors.finish()?;
        self.raise_fixtures();
        self.raise_blocks();
        let usual = Settings::usual(&mut self.pictures, &self.origin.file)?;
        let plain_spawns = self.plain_spawns();
        let mut names = Names::new(&self.pictures);
        let mut transcript = Transcript {
            size: self.size,
            losses: self.notes.clone(),
            ..Transcript::default()
        };
        transcript.settings = self.said_settings(&usual, &mut names)?;
        self.transcribe_cells(&mut names, &mut transcript.features)?;
        self.transcribe_things(&plain_spawns, &mut names, &mut transcript.features)?;
        transcript.pictures = names.into_pictures();
        transcript.losses.extend(self.losses());
        Ok(transcript)
    }

    fn said_settings(&self, usual: &Settings, names: &mut Names) -> Result<Vec<(String, String)>> {
        let own = &self.settings;
        let mut said = Words::default();
        said.say("version", Some(own.version as u32));
        said.say("name", own.name.as_ref());
        said.say("floor", names.of_any(unless(own.floor, usual.floor))?);
        for (name, picture, usual, otherwise) in [
            ("ceiling", own.ceiling, usual.ceiling, "sky"),
            ("sky", own.sky, usual.sky, "none"),
        ] {
            if picture != usual {
                said.say(name, names.of_any(picture)?.or(Some(otherwise.into())));
            }
        }
        said.say("sky_repeats", unless(own.sky_repeats, usual.sky_repeats));
        said.say("ambient", unless(own.ambient, usual.ambient).map(colour));
        let fog = unless(own.fog, usual.fog);
        said.say("fog", fog.map(|fog| fog.map_or("none".into(), colour)));
        for (name, number, usual) in [
            ("fog_distance", own.fog_distance, usual.fog_distance),
            ("corner_shade", own.corner_shade, usual.corner_shade),
            ("ceiling_height", own.ceiling_height, usual.ceiling_height),
            ("wall_height", own.wall_height, usual.wall_height),
        ] {
            said.say(name, unless(number, usual));
        }
        said.say("look", (own.look == Look::Classic).then_some("classic"));
        said.say(
            "field_of_view",
            unless(own.lens, usual.lens).map(field_of_view),
        );
        said.properties.extend(own.properties.clone());
        Ok(said.properties)
    }

    fn losses(&self) -> Vec<String> {
        let data = &self.register.data;
        let has_own_data = |tile: &std::sync::Arc<crate::Tile>| {
            let mut names = tile
                .properties
                .iter()
                .map(|(name, _)| super::values::property_name(name));
            names.any(|name| !super::vocabulary::is_property(&name))
        };
        let is_off_the_map = |marker: &crate::Thing| !self.contains(marker.position());
        let losses = [
            (
                !data.layers.is_empty(),
                "the layers are merged, and each shape becomes the cells that it covers",
            ),
            (
                data.tiles.iter().flatten().any(has_own_data),
                "the properties of your own on tiles are left out",
            ),
            (
                !data.layers.is_empty() && !self.markers.is_empty(),
                "the objects of your own classes keep their places and properties, but not their shapes",
            ),
            (
                self.markers.iter().any(is_off_the_map),
                "the objects that lie off the map are left out",
            ),
        ];
        let lost = losses.into_iter().filter(|(is_lost, _)| *is_lost);
        lost.map(|(_, loss)| format!("{}: {loss}", self.origin.file))
            .collect()
    }
}

fn field_of_view(lens: Lens) -> f64 {
    let degrees = 2.0 * (0.5 / lens.focal_length).atan().to_degrees();
    (degrees * DEGREE_PARTS).round() / DEGREE_PARTS
}
