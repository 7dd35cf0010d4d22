//! Finds a sound or a piece of music by its name.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use gridcast::wolf3d::Data;
use gridcast::{Campaign, Files, Level, internal};

use super::block::Source;
use super::clip::Clip;
use super::{adlib, synth};
use crate::profile::Profile;

/// For a level that names none.
const DEFAULT_MUSIC: &str = "march";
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

/// What sound files are called. Some of these cannot be played, and reading one says so.
const EXTENSIONS: [&str; 12] = [
    "wav", "wave", "ogg", "oga", "mp3", "flac", "opus", "m4a", "aif", "aiff", "mid", "wma",
];

pub struct Catalogue {
    data: Option<Data>,
    /// Where files are read from.
    pub files: Files,
    /// Each file that was asked for, or what is wrong with it.
    pub clips: HashMap<String, Result<Clip, String>>,
}

pub fn is_file(name: &str) -> bool {
    internal::has_extension(Path::new(name), &EXTENSIONS)
}

/// The piece that a level's property `music` names, with a file's name turned into its path.
pub fn music_of(level: &Level) -> String {
    let name = level.property("music").unwrap_or(DEFAULT_MUSIC);
    // The name is the map's own, or else its campaign file's. They are its first and last sources.
    let namers = [level.sources().first(), level.sources().last()];
    let folders = namers
        .into_iter()
        .flatten()
        .filter_map(|file| file.parent());
    let paths = folders
        .filter(|_| is_file(name))
        .map(|folder| internal::locate(level.files(), folder, name));
    let path = paths.min_by_key(|path| !internal::exists(level.files(), path));
    path.map_or(name.into(), |path| path.to_string_lossy().into())
}

impl Catalogue {
    pub fn new(campaign: &Campaign) -> Self {
        Self {
            data: Profile::of(campaign).sound_bank,
            files: campaign.files().clone(),
            clips: HashMap::new(),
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
        let open = || Clip::open(&self.files, path).map_err(|cause| format!("{cause:#}"));
        let clip = self.clips.entry(path.to_owned()).or_insert_with(open);
        clip.clone().map_err(anyhow::Error::msg)
    }
}
