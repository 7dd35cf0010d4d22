//! The data files of Wolfenstein 3D and Spear of Destiny.
//!
//! [`Campaign::open`](crate::Campaign::open) gives their levels. [`Data`] gives what else a game needs.

mod art;
mod audio;
mod bytes;
mod compression;
mod edition;
mod folder;
mod graphics;
mod level;
mod lighting;
mod maps;
mod objects;
mod pages;
mod palette;
mod picture;
mod structure;

use std::path::Path;
use std::sync::Arc;

pub use edition::Edition;
pub use picture::Picture;

use crate::error::{Result, within};
use crate::{Files, Level, Texture};
use audio::Audio;
use folder::Folder;
use graphics::Graphics;
use maps::Maps;
use pages::{PAGE_SIDE, Pages, Pixels};
use palette::Palette;

const GRAPHICS_FILES: [&str; 3] = ["VGAHEAD", "VGADICT", "VGAGRAPH"];
const AUDIO_FILES: [&str; 2] = ["AUDIOHED", "AUDIOT"];
/// Five frames of each of the four weapons end the sprites of every version.
const WEAPON_SPRITES: usize = 20;

/// One edition's files. Clones share them.
///
/// Levels and sprites need only MAPHEAD, GAMEMAPS (or MAPTEMP) and VSWAP. If another file is missing
/// or damaged, what is asked of it is an error, and each level has a note that says so.
///
/// ```no_run
/// use gridcast::wolf3d::{Data, Picture};
/// let data = Data::open("games/wolf3d")?;
/// assert_eq!(data.picture(Picture::StatusBar)?.size(), [320, 40]);
/// # Ok::<(), gridcast::Error>(())
/// ```
#[derive(Clone)]
pub struct Data(Arc<Contents>);

struct Contents {
    edition: Edition,
    palette: Palette,
    maps: Maps,
    pages: Pages,
    graphics: Result<Graphics>,
    audio: Result<Audio>,
    /// Whether the folder has any of the graphics files, and any of the audio files.
    has_extras: [bool; 2],
    notes: Vec<String>,
}

impl Data {
    /// Whether a path is a folder of such files, or one of them.
    pub(crate) fn is_at(files: &Files, path: &Path) -> bool {
        folder::holds_data(files, path)
    }

    /// Reads a folder or a zip, or the edition that one of its files belongs to. Names may be in any letter case.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_in(&Files::disk(), path)
    }

    /// The same as [`open`](Self::open), from any [`Files`].
    ///
    /// ```no_run
    /// # let download: Vec<u8> = Vec::new();
    /// let files = gridcast::Files::zip("wolf3d.zip", &download)?;
    /// let data = gridcast::wolf3d::Data::open_in(&files, "wolf3d.zip")?;
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn open_in(files: &Files, path: impl AsRef<Path>) -> Result<Self> {
        let folder = Folder::find(files, path.as_ref())?;
        let is_carmacked = folder.has("GAMEMAPS") || !folder.has("MAPTEMP");
        let [head, body, swap] = folder.read([
            "MAPHEAD",
            if is_carmacked { "GAMEMAPS" } else { "MAPTEMP" },
            "VSWAP",
        ])?;
        let (maps, pages) = (Maps::new(head, body, is_carmacked)?, Pages::new(swap)?);
        let edition = folder.edition.corrected(pages.sprite_slots(), maps.count());
        let graphics = folder.read(GRAPHICS_FILES).and_then(Graphics::new);
        let audio = folder
            .read(AUDIO_FILES)
            .and_then(|files| Audio::new(files, edition));
        let has_extras = [&GRAPHICS_FILES[..], &AUDIO_FILES]
            .map(|stems| stems.iter().any(|stem| folder.has(stem)));

        let mut notes = Vec::from_iter(folder.choice);
        notes.extend(
            graphics
                .as_ref()
                .err()
                .map(|error| format!("{error}; going without its status bar and demos")),
        );
        notes.extend(
            audio
                .as_ref()
                .err()
                .map(|error| format!("{error}; going without its music and AdLib sounds")),
        );
        let palette = Palette::of(edition);
        Ok(Self(Arc::new(Contents {
            edition,
            palette,
            maps,
            pages,
            graphics,
            audio,
            has_extras,
            notes,
        })))
    }

    pub(crate) fn level_count(&self) -> u32 {
        self.0.maps.count()
    }

    pub(crate) fn level(&self, number: u32, skill: u32) -> Result<Level> {
        level::build(
            &self.0,
            within("the level", number, 1..=self.level_count())?,
            within("the skill", skill, 1..=4)?,
        )
    }

    /// Which game this is.
    pub fn edition(&self) -> Edition {
        self.0.edition
    }

    /// Tells these maps and sprites from any others, wherever the files are kept.
    pub fn hash(&self) -> u64 {
        let files = [&self.0.maps.head, &self.0.maps.body, &self.0.pages.file];
        files.iter().fold(0, |seed, file| {
            xxhash_rust::xxh3::xxh3_64_with_seed(&file.bytes, seed)
        })
    }

    /// A 64 x 64 sprite, as version 1.4 of this game numbers them. The demo editions lack many.
    pub fn sprite(&self, number: u32) -> Option<Texture> {
        self.0
            .palette
            .paint(PAGE_SIDE, &self.0.sprite_pixels(number)?)
            .ok()
    }

    /// A picture, wherever this version keeps it.
    pub fn picture(&self, picture: Picture) -> Result<Texture> {
        self.graphics()?.picture(picture, &self.0.palette)
    }

    /// How many demos there are.
    pub fn demo_count(&self) -> u32 {
        self.graphics()
            .map_or(0, |graphics| graphics.numbering.demos.len() as u32)
    }

    /// A demo with its 4-byte header. `number` counts from 1.
    pub fn demo(&self, number: u32) -> Result<Vec<u8>> {
        self.graphics()?.demo(number)
    }

    /// A sound's recording, if it has one: unsigned 8-bit mono at 7042 Hz.
    pub fn digitised_sound(&self, sound: u32) -> Option<Vec<u8>> {
        self.0
            .pages
            .sample(audio::sample_of(sound, self.0.edition)?)
    }

    /// A sound's AdLib version as it is stored: a header of 23 bytes, then a note for each 1/140 s.
    pub fn adlib_sound(&self, sound: u32) -> Result<&[u8]> {
        self.audio()?.adlib(sound)
    }

    /// A track's IMF events. A level's property `music` is its track. The demo editions leave many empty.
    pub fn music(&self, track: u32) -> Result<&[u8]> {
        self.audio()?.music(track)
    }

    /// Decodes every picture, demo and sound, and gives the first fault. It is no fault to
    /// have none of the graphics files, or none of the audio files.
    pub fn verify(&self) -> Result<()> {
        let [has_graphics, has_audio] = self.0.has_extras;
        if has_graphics {
            self.graphics()?.verify(&self.0.palette)?;
        }
        if has_audio {
            self.audio()?.verify()
        } else {
            Ok(())
        }
    }

    fn graphics(&self) -> Result<&Graphics> {
        self.0.graphics.as_ref().map_err(Clone::clone)
    }

    fn audio(&self) -> Result<&Audio> {
        self.0.audio.as_ref().map_err(Clone::clone)
    }
}

impl Contents {
    /// Early versions have fewer sprites: 1.0 lacks number 1, and it and 1.1 lack some before the weapons.
    fn sprite_pixels(&self, number: u32) -> Option<Pixels> {
        let (number, numbered) = (number as usize, self.edition.sprite_slots());
        let lacking = numbered.saturating_sub(self.pages.sprite_slots());
        let is_version_1_0 = self
            .graphics
            .as_ref()
            .is_ok_and(|graphics| graphics.numbering.pictures == picture::VERSION_1_0_PICTURES);
        let slot = match number {
            _ if number >= numbered - WEAPON_SPRITES => number.checked_sub(lacking)?,
            1 if is_version_1_0 => return None,
            2.. if is_version_1_0 => number - 1,
            _ => number,
        };
        self.pages.sprite(slot)
    }
}

impl std::fmt::Debug for Data {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Data")
            .field("edition", &self.0.edition)
            .finish_non_exhaustive()
    }
}
