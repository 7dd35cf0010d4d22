//! What holds for a whole map.

use super::Blueprint;
use super::picture::{PictureId, Pictures};
use super::relief::HEIGHTS;
use super::terrain::STOREY;
use super::values::{self, Values};
use crate::error::{Result, refuse};
use crate::formats::version::{NEEDS_HEIGHTS, Version};
use crate::internal::suggestion;
use crate::{Lens, Look, level};

/// The settings that the library reads.
const LIBRARY_SETTINGS: [&str; 13] = [
    "version",
    "name",
    "floor",
    "ceiling",
    "sky",
    "sky_repeats",
    "ambient",
    "fog",
    "fog_distance",
    "corner_shade",
    "look",
    "field_of_view",
    "pack",
];

const HEIGHT_SETTINGS: [&str; 2] = ["ceiling_height", "wall_height"];

/// The settings that are for the program, not the library. Others like them earn a note.
const GAME_SETTINGS: [&str; 7] = [
    "music",
    "view",
    "par",
    "next",
    "secret_next",
    "intro",
    "ending",
];

/// The colour and distance of the fog in a map that names none.
pub const USUAL_FOG: ([u8; 3], f64) = ([18, 14, 26], 12.0);

pub struct Settings {
    pub version: Version,
    pub name: Option<String>,
    pub floor: PictureId,
    pub ceiling: Option<PictureId>,
    pub ceiling_height: f64,
    /// Of walls under the sky.
    pub wall_height: f64,
    pub sky: Option<PictureId>,
    pub sky_repeats: u32,
    pub ambient: [u8; 3],
    pub fog: Option<[u8; 3]>,
    pub fog_distance: f64,
    pub corner_shade: f64,
    pub look: Look,
    pub lens: Lens,
    pub properties: level::Values,
}

impl Settings {
    pub fn usual(pictures: &mut Pictures, place: &str) -> Result<Self> {
        Ok(Self {
            version: Version::default(),
            name: None,
            floor: pictures.add_named("flagstone", place)?,
            ceiling: Some(pictures.add_named("beams", place)?),
            ceiling_height: STOREY,
            wall_height: STOREY,
            sky: Some(pictures.add_named("dusk", place)?),
            sky_repeats: 5,
            ambient: [255; 3],
            fog: Some(USUAL_FOG.0),
            fog_distance: USUAL_FOG.1,
            corner_shade: 0.6,
            look: Look::Enhanced,
            lens: Lens::default(),
            properties: level::Values::new(),
        })
    }
}

impl Blueprint {
    /// Takes one setting. Errors and notes name `place`.
    pub fn set(&mut self, name: &str, value: &str, place: &str) -> Result<()> {
        let mut values = Values::default();
        values.set(name, value);
        self.take_settings(&mut values, place)
            .map_err(|error| error.at(place))?;
        check_game_settings(values.clone()).map_err(|error| error.at(place))?;
        for (name, value) in values.0 {
            if !GAME_SETTINGS.contains(&name.as_str()) {
                let known = LIBRARY_SETTINGS.iter().chain(&GAME_SETTINGS);
                let meant = match HEIGHT_SETTINGS.contains(&name.as_str()) {
                    true => NEEDS_HEIGHTS.into(),
                    false => suggestion(&name, known.chain(&HEIGHT_SETTINGS)),
                };
                self.note(
                    place,
                    format_args!("gridcast itself has no setting called {name:?}{meant}"),
                );
            }
            self.settings.properties.insert(name, value);
        }
        Ok(())
    }

    fn take_settings(&mut self, values: &mut Values, place: &str) -> Result<()> {
        fn update<T>(setting: &mut T, value: Option<T>) {
            if let Some(value) = value {
                *setting = value;
            }
        }
        let (settings, pictures) = (&mut self.settings, &mut self.pictures);
        update(
            &mut settings.version,
            values.take("version", Version::parse)?,
        );
        if settings.version.has_heights() {
            let mut height = |name| values.take_number(name, HEIGHTS);
            update(&mut settings.ceiling_height, height("ceiling_height")?);
            update(&mut settings.wall_height, height("wall_height")?);
        }
        update(&mut settings.name, values.0.remove("name").map(Some));
        update(
            &mut settings.floor,
            values.take("floor", |name| pictures.add_named(name, place))?,
        );
        let mut picture_or_none = |name: &str| match values::word(name).as_str() {
            "none" | "sky" => Ok(None),
            _ => pictures.add_named(name, place).map(Some),
        };
        update(
            &mut settings.ceiling,
            values.take("ceiling", &mut picture_or_none)?,
        );
        update(&mut settings.sky, values.take("sky", &mut picture_or_none)?);
        update(
            &mut settings.sky_repeats,
            values
                .take_number("sky_repeats", 1.0..=16.0)?
                .map(|count| count as u32),
        );
        update(
            &mut settings.ambient,
            values.take("ambient", values::colour)?,
        );
        update(
            &mut settings.fog,
            values.take("fog", values::optional_colour)?,
        );
        update(
            &mut settings.fog_distance,
            values.take_number("fog_distance", 0.25..=1000.0)?,
        );
        update(
            &mut settings.corner_shade,
            values.take_number("corner_shade", 0.0..=1.0)?,
        );
        update(&mut settings.look, values.take("look", look)?);
        let field_of_view = values.take_number("field_of_view", 10.0..=150.0)?;
        update(
            &mut settings.lens,
            field_of_view.map(|degrees| Lens::default().with_field_of_view(degrees)),
        );
        let pack_named = |name: &str| match pictures.folder_for(name) {
            Ok(folder) => folder.pack(name),
            Err(no_folder) => super::folder::built_in_pack(name).ok_or(no_folder),
        };
        if let Some(pack) = values.take("pack", pack_named)? {
            settings.properties.insert("pack".into(), pack);
        }
        Ok(())
    }
}

/// They stay text for the program, which should not meet a slip only at the level's end.
fn check_game_settings(mut values: Values) -> Result<()> {
    values.take("par", |text| {
        text.parse::<u32>()
            .or_else(|_| refuse!("{text:?} is not a whole number of seconds"))
    })?;
    values.take("view", |text| match values::word(text).as_str() {
        "free" | "crawler" => Ok(()),
        _ => refuse!(
            "{text:?} is not free or crawler{}",
            suggestion(text, ["free", "crawler"])
        ),
    })?;
    Ok(())
}

fn look(text: &str) -> Result<Look> {
    match values::word(text).as_str() {
        "classic" => Ok(Look::Classic),
        "enhanced" => Ok(Look::Enhanced),
        _ => refuse!(
            "{text:?} is not classic or enhanced{}",
            suggestion(text, ["classic", "enhanced"])
        ),
    }
}
