//! The data files of Wolfenstein 3D and Spear of Destiny.
//!
//! [`Campaign::open`](crate::Campaign::open) gives their levels. [`Data`] gives what else a game needs.

mod art;
mod article;
mod audio;
mod bytes;
mod compression;
mod edition;
mod folder;
mod font;
mod graphics;
mod level;
mod lighting;
mod maps;
mod objects;
mod pages;
mod palette;
mod picture;
mod shelf;
mod sprite_order;
mod structure;

use std::path::Path;
use std::sync::Arc;

pub use edition::Edition;
pub use picture::Picture;

use crate::error::{Error, Errors, Result, within};
use crate::{Files, Level, Texture};
use audio::Audio;
use folder::Folder;
use graphics::Graphics;
use maps::Maps;
use pages::{Pages, Square};
use palette::Palette;
use shelf::{AUDIO_FILES, GRAPHICS_FILES};
use sprite_order::SpriteOrder;

/// How many faults have a note each.
const MOST_NOTED: usize = 5;

/// One edition's files. Clones share them.
///
/// Levels and sprites need only MAPHEAD, GAMEMAPS (or MAPTEMP) and VSWAP. If another file is missing
/// or damaged, what is asked of it is an error, and each level has a note that says so. A fault in one
/// level, wall, sprite, picture or sound costs only that, and has a note too.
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
    sprite_order: SpriteOrder,
    /// All that is damaged, or missing from a group of files. A level tells of its own fault.
    faults: Vec<Error>,
    notes: Vec<String>,
}

impl Data {
    /// Whether a path is a folder of such files, or one of them.
    pub(crate) fn is_at(files: &Files, path: &Path) -> bool {
        folder::holds_data(files, path)
    }

    /// Reads a folder or a zip, or the edition that one of its files belongs to. Names may be in any
    /// letter case, and the files may be up to two folders further down, as stores install them.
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
        let contents = Contents::read(Folder::find(files, path.as_ref())?)?;
        Ok(Self(Arc::new(contents)))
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

    /// Whether a level is there and undamaged. A mod may leave gaps among its levels.
    pub fn has_level(&self, number: u32) -> bool {
        self.0.maps.playable.contains(&number)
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

    /// A sprite, as version 1.4 of this game numbers them. It is 64 x 64, or in some mods 128 x 128.
    /// The demo editions lack many.
    pub fn sprite(&self, number: u32) -> Option<Texture> {
        let sprite = self.0.sprite(number)?;
        self.0.palette.paint(sprite.side, &sprite.pixels).ok()
    }

    /// A picture, wherever this version keeps it.
    pub fn picture(&self, picture: Picture) -> Result<Texture> {
        self.graphics()?.picture(picture, &self.0.palette)
    }

    /// The pages that follow an episode's victory, each 320 x 200. `episode` counts from 1.
    ///
    /// Wolfenstein 3D's are its text, set with its own font and pictures. Spear of Destiny's are
    /// pictures, and its demo has none.
    ///
    /// ```no_run
    /// let pages = gridcast::wolf3d::Data::open("games/wolf3d")?.ending_pages(1)?;
    /// assert_eq!(pages[0].size(), [320, 200]);
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn ending_pages(&self, episode: u32) -> Result<Vec<Texture>> {
        self.graphics()?.ending_pages(episode, &self.0.palette)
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

    /// Fails for a fault in any wall, sprite, picture, demo or sound. It is no fault to
    /// have none of the graphics files, or none of the audio files.
    pub fn verify(&self) -> Result<()> {
        let mut errors = Errors::default();
        for fault in &self.0.faults {
            errors.keep::<()>(Err(fault.clone()));
        }
        errors.finish()
    }

    fn graphics(&self) -> Result<&Graphics> {
        self.0.graphics.as_ref().map_err(Clone::clone)
    }

    fn audio(&self) -> Result<&Audio> {
        self.0.audio.as_ref().map_err(Clone::clone)
    }
}

impl Contents {
    fn read(folder: Folder) -> Result<Self> {
        let (maps, pages) = read_levels(&folder)?;
        let slots = pages.sprite_slots();
        let Some(edition) = Edition::of(folder.edition(), slots, maps.count()) else {
            return Err(pages.file.error(format_args!(
                "it has {slots} sprites, so it is of another game, or of a mod with a program of its own"
            )));
        };
        let palette = Palette::of(edition);
        let graphics = folder.read(GRAPHICS_FILES).and_then(Graphics::new);
        let audio = folder
            .read(AUDIO_FILES)
            .and_then(|files| Audio::new(files, edition));

        let mut faults = pages.faults.clone();
        faults.extend(graphics.iter().flat_map(|it| it.faults(&palette)));
        faults.extend(audio.iter().flat_map(Audio::faults));
        let mut notes = [
            folder.notes.clone(),
            notes_on(&maps.faults),
            notes_on(&faults),
        ]
        .concat();
        for (error, stems, loss) in [
            (
                graphics.as_ref().err(),
                &GRAPHICS_FILES[..],
                "status bar and demos",
            ),
            (audio.as_ref().err(), &AUDIO_FILES, "music and AdLib sounds"),
        ] {
            notes.extend(error.map(|error| format!("{error}; going without its {loss}")));
            faults.extend(error.filter(|_| folder.has_any(stems)).cloned());
        }

        let has_early_graphics = graphics
            .as_ref()
            .is_ok_and(|graphics| graphics.numbering.pictures == picture::VERSION_1_0_PICTURES);
        Ok(Self {
            edition,
            palette,
            maps,
            pages,
            graphics,
            audio,
            sprite_order: SpriteOrder::of(edition, slots, has_early_graphics),
            faults,
            notes,
        })
    }

    fn sprite(&self, number: u32) -> Option<Square> {
        self.pages.sprite(self.sprite_order.slot(number as usize)?)
    }
}

/// Editors may leave both GAMEMAPS and MAPTEMP. The right one is that which MAPHEAD fits better.
fn read_levels(folder: &Folder) -> Result<(Maps, Pages)> {
    let [has_packed, has_plain] = ["GAMEMAPS", "MAPTEMP"].map(|stem| folder.has_any(&[stem]));
    let body = if has_plain && !has_packed {
        "MAPTEMP"
    } else {
        "GAMEMAPS"
    };
    let [head, body, swap] = folder.read(["MAPHEAD", body, "VSWAP"])?;
    let mut maps = Maps::new([head, body])?;
    if has_packed
        && let Ok(other) = folder.read(["MAPHEAD", "MAPTEMP"]).and_then(Maps::new)
        && other.playable.len() > maps.playable.len()
    {
        maps = other;
    }
    Ok((maps, Pages::new(swap)?))
}

fn notes_on(faults: &[Error]) -> Vec<String> {
    let noted = faults.iter().take(MOST_NOTED);
    let mut notes = Vec::from_iter(noted.map(|fault| format!("{fault}; going on without it")));
    if let (Some(last), more @ 1..) = (notes.last_mut(), faults.len().saturating_sub(MOST_NOTED)) {
        *last += &format!(", and without {more} more");
    }
    notes
}

impl std::fmt::Debug for Data {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Data")
            .field("edition", &self.0.edition)
            .finish_non_exhaustive()
    }
}
