//! Finds a sound or a piece of music by its name.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};
use gridcast::wolf3d::Data;

use super::block::Source;
use super::clip::Clip;
use super::{adlib, synth};

/// The numbers of the original's counterparts to our sounds.
#[rustfmt::skip]
const WOLF3D_SOUNDS: [(&str, u32); 7] = [
    ("menu_move", 5), ("menu_choose", 32), ("menu_back", 39),
    ("tally_tick", 42), ("tally_done", 43), ("tally_none", 47), ("tally_perfect", 48),
];
/// The same for music, in Wolfenstein 3D and in Spear of Destiny.
const WOLF3D_TRACKS: [(&str, [u32; 2]); 4] = [
    ("title", [7, 23]),
    ("menu", [14, 14]),
    ("tally", [16, 16]),
    ("victory", [24, 6]),
];

pub enum Sound {
    /// Plays as it is.
    Plain(Box<dyn Source>),
    /// Is given the echo of a hall.
    Synthesised(Box<dyn Source>),
    Adlib(Box<adlib::Effect>),
}

pub struct Catalogue {
    data: Option<Data>,
    /// Each WAV file that was asked for, or what is wrong with it.
    files: HashMap<String, Result<Clip, String>>,
}

pub fn is_file(name: &str) -> bool {
    Path::new(name)
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("wav"))
}

impl Catalogue {
    pub fn new(data: Option<Data>) -> Self {
        Self {
            data,
            files: HashMap::new(),
        }
    }

    pub fn effect(&mut self, name: &str) -> Result<Sound> {
        if is_file(name) {
            return Ok(Sound::Plain(Box::new(self.file(name)?)));
        }
        let counterpart = WOLF3D_SOUNDS
            .iter()
            .find(|sound| sound.0 == name)
            .map(|sound| sound.1);
        if let Some((data, number)) = self.data.as_ref().zip(name.parse().ok().or(counterpart)) {
            return Ok(match data.digitised_sound(number) {
                Some(samples) => Sound::Plain(Box::new(Clip::digitised(&samples))),
                None => Sound::Adlib(Box::new(adlib::Effect::new(data.adlib_sound(number)?))),
            });
        }
        Ok(Sound::Synthesised(Box::new(synth::effect(name)?)))
    }

    /// The name of what plays when `name` is asked for. Names of one piece come out the same.
    pub fn piece(&self, name: &str) -> String {
        match (
            &self.data,
            WOLF3D_TRACKS.iter().find(|track| track.0 == name),
        ) {
            (Some(data), Some((_, tracks))) => {
                tracks[usize::from(data.edition().is_spear())].to_string()
            }
            _ if name == "menu" => "title".to_owned(),
            _ => name.to_owned(),
        }
    }

    pub fn music(&mut self, piece: &str) -> Result<Sound> {
        if is_file(piece) {
            return Ok(Sound::Plain(Box::new(self.file(piece)?.looping())));
        }
        Ok(match self.data.as_ref().zip(piece.parse().ok()) {
            Some((data, track)) => Sound::Plain(Box::new(adlib::Music::new(data.music(track)?))),
            None => Sound::Synthesised(Box::new(synth::music(piece)?)),
        })
    }

    fn file(&mut self, path: &str) -> Result<Clip> {
        let open = || Clip::open(Path::new(path)).map_err(|cause| cause.to_string());
        let clip = self
            .files
            .entry(path.to_owned())
            .or_insert_with(open)
            .clone();
        clip.map_err(anyhow::Error::msg)
            .with_context(|| path.to_owned())
    }
}
