//! The pictures that a map names. None is decoded until a level shows it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use super::folder::Folder;
use super::shelf::Shelf;
use super::values;
use crate::error::{Result, refuse};
use crate::formats::art::{Flip, Sheet, catalogue};
use crate::{Files, Scene, Texture, TextureId, limits};

/// Pixels that one level may decode, and as many again that it may cut. This bounds its time and memory.
const MAX_PIXELS: u64 = 1 << 27;
/// Smaller pictures are enlarged, so that smooth filtering keeps their pixels square.
const CRISP_SIDE: u32 = 64;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Image {
    Colour([u8; 3]),
    BuiltIn(String),
    File(PathBuf),
}

/// One frame, as the steps that make it from an image.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Cut {
    pub image: Image,
    /// Left, top, width and height.
    pub crop: Option<[u32; 4]>,
    /// After cropping: a column of the top row, and how many columns and rows there are.
    pub part: [u32; 3],
    pub transparent: Option<[u8; 3]>,
    /// The colour that it is multiplied by.
    pub tint: Option<[u8; 3]>,
    /// Whether transparent texels are drawn all the same.
    pub is_opaque: bool,
    pub flip: Flip,
    pub millis: u32,
}

impl Cut {
    pub fn whole(image: Image) -> Self {
        Self {
            image,
            crop: None,
            part: [0, 1, 1],
            transparent: None,
            tint: None,
            is_opaque: false,
            flip: Flip::default(),
            millis: 150,
        }
    }

    /// Splits the frame into `count` that lie side by side.
    pub fn split(&self, count: u32) -> impl Iterator<Item = Self> {
        let [column, columns, rows] = self.part;
        let part = move |index| {
            [
                column.saturating_mul(count).saturating_add(index),
                columns.saturating_mul(count),
                rows,
            ]
        };
        (0..count).map(move |index| Self {
            part: part(index),
            ..self.clone()
        })
    }
}

/// The frames of an animation, or just one.
pub type Animation = Vec<Cut>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct PictureId(u32);

#[derive(Default)]
pub struct Pictures {
    /// Where the map's files are. A map that came as a string has none.
    folder: Option<Folder>,
    aliases: HashMap<String, Animation>,
    ids: HashMap<Animation, PictureId>,
    /// Each picture, and the place in the map that first named it.
    list: Vec<(Animation, String)>,
    frame_count: usize,
    /// The pictures, tilesets and templates that the map was found to need.
    pub sources: Vec<PathBuf>,
}

impl Pictures {
    pub fn new(folder: Option<Folder>) -> Self {
        Self {
            folder,
            ..Self::default()
        }
    }

    pub fn define(&mut self, name: &str, picture: Animation) -> Result<()> {
        self.count(&picture)?;
        self.aliases.insert(name.to_lowercase(), picture);
        Ok(())
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.aliases.contains_key(&name.to_lowercase())
    }

    /// A picture that the map has defined, a built-in one, a colour or a file.
    pub fn named(&mut self, name: &str) -> Result<Animation> {
        if let Some(picture) = self.aliases.get(&name.to_lowercase()) {
            return Ok(picture.clone());
        }
        if let Some(entry) = catalogue::find(name) {
            return Ok(Self::built_in(entry));
        }
        let image = if name.starts_with('#') {
            Image::Colour(values::colour(name)?)
        } else if name.contains('.') {
            let folder = self.folder_for(name)?.clone();
            self.file(&folder.files, &folder.path(name))?
        } else {
            let built_in = catalogue::all().map(|entry| entry.name);
            let names = built_in.chain(self.aliases.keys().map(String::as_str));
            refuse!(
                "there is no picture called {name:?}: use a built-in name, a #colour or a picture file{}",
                crate::internal::suggestion(name, names)
            );
        };
        Ok(vec![Cut::whole(image)])
    }

    pub fn built_in(entry: &catalogue::Entry) -> Animation {
        let [frames, millis] = entry.animation.unwrap_or([1, 1]);
        let rows = if entry.class == "enemy" {
            catalogue::ENEMY_ROWS
        } else {
            1
        };
        let sheet = Cut {
            part: [0, 1, rows],
            millis,
            ..Cut::whole(Image::BuiltIn(entry.path()))
        };
        sheet.split(frames).collect()
    }

    pub fn animation(&self, PictureId(index): PictureId) -> &Animation {
        &self.list[index as usize].0
    }

    /// The folder in which to look for a file that the map names.
    pub fn folder_for(&self, name: &str) -> Result<&Folder> {
        match &self.folder {
            Some(folder) => Ok(folder),
            None => refuse!("only a map that is read from a file can name the file {name:?}"),
        }
    }

    /// Checks that an image is there, and remembers it as one of the level's sources.
    pub fn file(&mut self, files: &Files, path: &Path) -> Result<Image> {
        files.kind(path)?;
        self.sources.extend(
            [Some(path.to_path_buf()), Sheet::glow_file(files, path)]
                .into_iter()
                .flatten(),
        );
        Ok(Image::File(path.into()))
    }

    pub fn add(&mut self, picture: Animation, place: &str) -> Result<PictureId> {
        if let Some(&id) = self.ids.get(&picture) {
            return Ok(id);
        }
        self.count(&picture)?;
        let id = PictureId(self.list.len() as u32);
        self.ids.insert(picture.clone(), id);
        self.list.push((picture, place.into()));
        Ok(id)
    }

    pub fn add_named(&mut self, name: &str, place: &str) -> Result<PictureId> {
        let picture = self.named(name)?;
        self.add(picture, place)
    }

    fn open(&self, path: &Path) -> Result<Sheet> {
        let folder = self.folder_for(&path.to_string_lossy())?;
        Sheet::open_in(&folder.files, path)
    }

    fn count(&mut self, picture: &Animation) -> Result<()> {
        self.frame_count += picture.len();
        if self.frame_count > limits::TEXTURES {
            refuse!("a map has at most {} pictures and frames", limits::TEXTURES);
        }
        Ok(())
    }
}

/// Turns pictures into a scene's textures, each once.
pub struct Loader<'a> {
    pictures: &'a Pictures,
    textures: Vec<Option<TextureId>>,
    sheets: HashMap<&'a Image, Sheet>,
    decoded: Budget,
    cut: Budget,
    shelf: Option<&'a mut Shelf>,
}

impl<'a> Loader<'a> {
    pub fn new(pictures: &'a Pictures) -> Self {
        Self {
            pictures,
            textures: vec![None; pictures.list.len()],
            sheets: HashMap::new(),
            decoded: Budget::of("the map's images"),
            cut: Budget::of("the pictures cut from the map's images"),
            shelf: None,
        }
    }

    pub fn with_shelf(self, shelf: Option<&'a mut Shelf>) -> Self {
        Self { shelf, ..self }
    }

    pub fn texture(&mut self, scene: &mut Scene, PictureId(index): PictureId) -> Result<TextureId> {
        if let Some(id) = self.textures[index as usize] {
            return Ok(id);
        }
        let (picture, place) = &self.pictures.list[index as usize];
        let mut shelf = self.shelf.take();
        let added = match &mut shelf {
            Some(shelf) => shelf.lend(picture, scene, || self.animate(picture)),
            None => self.animate(picture).and_then(|it| scene.add_texture(it)),
        };
        self.shelf = shelf;
        let id = added.map_err(|error| error.at(place))?;
        self.textures[index as usize] = Some(id);
        Ok(id)
    }

    /// Frames of other sizes are stretched to the first one's.
    pub fn animate(&mut self, picture: &'a Animation) -> Result<Texture> {
        let (mut frames, mut shared_size) = (Vec::new(), None);
        for cut in picture {
            let frame = self.frame(cut).map_err(|error| match &cut.image {
                Image::File(path) if self.sheets.contains_key(&cut.image) => {
                    error.at(path.display())
                }
                _ => error,
            })?;
            let size = *shared_size.get_or_insert_with(|| crisp(frame.size()));
            // A frame that is enlarged costs what it becomes.
            self.cut
                .spend(area(size).saturating_sub(area(frame.size())))?;
            frames.push((
                frame.resized(size).texture()?,
                f64::from(cut.millis.clamp(1, 3_600_000)) / 1000.0,
            ));
        }
        Texture::animated(frames)
    }

    fn frame(&mut self, cut: &'a Cut) -> Result<Sheet> {
        if let Entry::Vacant(slot) = self.sheets.entry(&cut.image) {
            let sheet = match &cut.image {
                Image::Colour(colour) => Sheet::solid(*colour),
                Image::BuiltIn(name) => Sheet::built_in(name)?,
                Image::File(path) => self.pictures.open(path)?,
            };
            let size = slot.insert(sheet).size();
            self.decoded.spend(area(size))?;
        }
        let sheet = &self.sheets[&cut.image];
        let cropped = cut.crop.map(|crop| sheet.crop(crop)).transpose()?;
        let (sheet, [column, columns, rows]) = (cropped.as_ref().unwrap_or(sheet), cut.part);
        let [width, height] = sheet.frame_size(columns, rows)?;
        let mut frame = sheet.crop([column * width, 0, width, height])?;
        if let Some(colour) = cut.transparent {
            frame.clear(colour);
        }
        if let Some(tint) = cut.tint {
            frame.tint(tint);
        }
        if cut.is_opaque {
            frame.make_opaque();
        }
        self.cut
            .spend(area(cropped.as_ref().unwrap_or(&frame).size()))?;
        Ok(frame.flipped(cut.flip))
    }
}

/// How many of [`MAX_PIXELS`] are spent, and on what.
struct Budget {
    what: &'static str,
    spent: u64,
}

impl Budget {
    fn of(what: &'static str) -> Self {
        Self { what, spent: 0 }
    }

    fn spend(&mut self, pixels: u64) -> Result<()> {
        self.spent += pixels;
        if self.spent > MAX_PIXELS {
            refuse!("{} are past the limit of {MAX_PIXELS} pixels", self.what);
        }
        Ok(())
    }
}

fn area([width, height]: [u32; 2]) -> u64 {
    u64::from(width) * u64::from(height)
}

fn crisp(size: [u32; 2]) -> [u32; 2] {
    match size[0].max(size[1]) {
        longest @ 2..CRISP_SIDE => size.map(|side| side * (CRISP_SIDE / longest)),
        _ => size,
    }
}
