//! From a tile's number to its picture and properties.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::element::Element;
use crate::Files;
use crate::error::{Result, refuse, within};
use crate::formats::art::{Flip, Sheet};
use crate::formats::blueprint::folder::Folder;
use crate::formats::blueprint::picture::{Animation, Cut, Image, Pictures};
use crate::formats::blueprint::values::{self, Values};

/// The rest of a tile's number is three flips, and a bit that only hexagonal maps use.
pub const NUMBER_BITS: u32 = 0x0FFF_FFFF;

pub fn flip_of(number: u32) -> Flip {
    Flip {
        horizontal: number >> 31 != 0,
        vertical: number >> 30 & 1 != 0,
        diagonal: number >> 29 & 1 != 0,
    }
}

pub struct Tile {
    pub picture: Animation,
    /// In pixels.
    pub size: [u32; 2],
    pub class: Option<String>,
    pub values: Values,
    /// The point that a tile object's x and y give, as shares of its width and height.
    pub anchor: [f64; 2],
}

struct Tileset {
    element: Element,
    folder: Folder,
    /// Where each tile that has an element of its own is among the tileset's children.
    described: HashMap<u32, usize>,
    atlas: Option<Atlas>,
}

/// One image with all of a set's tiles.
struct Atlas {
    image: Image,
    tile_size: [u32; 2],
    margin: u32,
    spacing: u32,
    columns: u32,
    count: u32,
}

/// The tilesets that have been read from files of their own.
#[derive(Default)]
pub struct Library(HashMap<PathBuf, Rc<Tileset>>);

/// The tilesets of a map or a template, each with the number of its first tile.
pub struct Palette(Vec<(u32, Rc<Tileset>)>);

impl Palette {
    pub fn read(
        owner: &Element,
        folder: &Folder,
        library: &mut Library,
        pictures: &mut Pictures,
    ) -> Result<Self> {
        let mut sets = Vec::new();
        for element in owner.all("tileset") {
            let set = match element.text("source").map(|source| folder.path(source)) {
                None => Rc::new(Tileset::read(element.clone(), folder, pictures)?),
                Some(path) if library.0.contains_key(&path) => Rc::clone(&library.0[&path]),
                Some(path) => {
                    let element = Element::open(&folder.files, &path, "tileset")
                        .map_err(|error| error.at("tileset"))?;
                    let set =
                        Tileset::read(element, &Folder::around(&folder.files, &path), pictures);
                    let set = Rc::new(set.map_err(|error| error.at(path.display()))?);
                    pictures.sources.push(path.clone());
                    library.0.insert(path, Rc::clone(&set));
                    set
                }
            };
            sets.push((element.whole("firstgid")?.unwrap_or(1), set));
        }
        sets.sort_by_key(|set| set.0);
        Ok(Self(sets))
    }

    /// The tile, not yet flipped.
    pub fn tile(&self, number: u32, pictures: &mut Pictures) -> Result<Tile> {
        let number = number & NUMBER_BITS;
        let Some((first, set)) = self.0[..self.0.partition_point(|set| set.0 <= number)].last()
        else {
            refuse!("tile {number} is in no tileset");
        };
        set.tile(number - first, pictures)
            .map_err(|error| error.at(format_args!("tile {number}")))
    }
}

impl Tileset {
    fn read(element: Element, folder: &Folder, pictures: &mut Pictures) -> Result<Self> {
        let place = format!("tileset {:?}", element.text("name").unwrap_or_default());
        let mut survey = || -> Result<_> {
            let mut described = HashMap::new();
            for (index, tile) in element
                .children
                .iter()
                .enumerate()
                .filter(|(_, child)| child.tag == "tile")
            {
                described.insert(tile.required("id")?, index);
                tile.text("image")
                    .map(|image| pictures.file(&folder.files, &folder.path(image)))
                    .transpose()?;
            }
            let path = element.text("image").map(|image| folder.path(image));
            Ok((
                described,
                path.map(|path| Atlas::read(&element, &folder.files, &path, pictures))
                    .transpose()?,
            ))
        };
        let (described, atlas) = survey().map_err(|error| error.at(place))?;
        Ok(Self {
            element,
            folder: folder.clone(),
            described,
            atlas,
        })
    }

    fn description(&self, id: u32) -> Option<&Element> {
        self.described
            .get(&id)
            .map(|&index| &self.element.children[index])
    }

    fn tile(&self, id: u32, pictures: &mut Pictures) -> Result<Tile> {
        let (still, size) = self.frame(id, pictures)?;
        let (mut picture, mut values) = (Animation::new(), Values::default());
        if let Some(description) = self.description(id) {
            description.add_properties(&self.folder, &mut values)?;
            for frame in description.all("frame") {
                let (cut, _) = self.frame(frame.required("tileid")?, pictures)?;
                picture.push(Cut {
                    millis: frame.required("duration")?,
                    ..cut
                });
            }
        }
        if picture.is_empty() {
            picture.push(still);
        }
        let alignment = self
            .element
            .text("objectalignment")
            .filter(|&name| name != "unspecified")
            .unwrap_or("bottomleft");
        let share = |low, high| {
            0.5 + 0.5 * (f64::from(alignment.contains(high)) - f64::from(alignment.contains(low)))
        };
        let class = self
            .description(id)
            .and_then(Element::class)
            .map(str::to_owned);
        Ok(Tile {
            picture,
            size,
            class,
            values,
            anchor: [share("left", "right"), share("top", "bottom")],
        })
    }

    fn frame(&self, id: u32, pictures: &mut Pictures) -> Result<(Cut, [u32; 2])> {
        let name = self.element.text("name").unwrap_or_default();
        let (holder, image, crop) = match (&self.atlas, self.description(id)) {
            (Some(atlas), _) if id < atlas.count => {
                (&self.element, atlas.image.clone(), atlas.crop(id))
            }
            (Some(atlas), _) => refuse!(
                "it is past the end of the tileset {name:?}, which has {} tiles",
                atlas.count
            ),
            (None, Some(tile)) if let Some(image) = tile.text("image") => {
                let (files, path) = (&self.folder.files, self.folder.path(image));
                let [width, height] = Sheet::size_of(files, &path)?;
                let part = |name, whole| Ok::<_, crate::Error>(tile.whole(name)?.unwrap_or(whole));
                let crop = [
                    part("x", 0)?,
                    part("y", 0)?,
                    part("width", width)?,
                    part("height", height)?,
                ];
                (tile, pictures.file(files, &path)?, crop)
            }
            (None, _) => {
                refuse!("it is past the end of the tileset {name:?}, or has no image file there")
            }
        };
        let transparent = holder
            .text("transparentcolor")
            .map(values::colour)
            .transpose()?;
        Ok((
            Cut {
                crop: Some(crop),
                transparent,
                ..Cut::whole(image)
            },
            [crop[2], crop[3]],
        ))
    }
}

impl Atlas {
    /// Like Tiled, this counts the tiles from the image as it now is.
    fn read(
        element: &Element,
        files: &Files,
        path: &Path,
        pictures: &mut Pictures,
    ) -> Result<Self> {
        let (image, size) = (pictures.file(files, path)?, Sheet::size_of(files, path)?);
        let side = |name| within(name, element.required(name)?, 1..=Sheet::MAX_SIDE);
        let gap = |name| within(name, element.whole(name)?.unwrap_or(0), 0..=Sheet::MAX_SIDE);
        let (tile_size, margin, spacing) = (
            [side("tilewidth")?, side("tileheight")?],
            gap("margin")?,
            gap("spacing")?,
        );
        let [columns, rows] = [0, 1].map(|axis| {
            (size[axis] + spacing).saturating_sub(margin) / (tile_size[axis] + spacing)
        });
        Ok(Self {
            image,
            tile_size,
            margin,
            spacing,
            columns,
            count: columns * rows,
        })
    }

    fn crop(&self, id: u32) -> [u32; 4] {
        let [width, height] = self.tile_size;
        let along = |index: u32, side: u32| self.margin + index * (side + self.spacing);
        [
            along(id % self.columns, width),
            along(id / self.columns, height),
            width,
            height,
        ]
    }
}
