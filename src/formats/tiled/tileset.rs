//! From a tile's number to its picture and properties.
//!
//! A tileset or a picture that cannot be read is an error only for the tiles that are to be seen.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::atlas::Atlas;
use super::element::Element;
use super::project::Project;
use super::properties::Properties;
use super::written;
use crate::Error;
use crate::error::{Result, refuse};
use crate::formats::art::{Flip, Sheet};
use crate::formats::blueprint::Blueprint;
use crate::formats::blueprint::folder::Folder;
use crate::formats::blueprint::picture::{Animation, Cut, Image};
use crate::formats::blueprint::values;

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
    pub picture: Result<Animation>,
    /// In pixels.
    pub size: [u32; 2],
    pub class: Option<String>,
    pub properties: Properties,
    pub has_collision_shapes: bool,
    pub layout: Layout,
}

/// How a set's tiles are laid on a map.
#[derive(Clone, Copy)]
pub struct Layout {
    /// The point that a tile object's x and y give, as shares of its width and height.
    anchor: [f64; 2],
    /// How far from its place a tile is drawn, in its own pixels.
    pub offset: [f64; 2],
    /// Whether a tile in a tile layer is drawn at the size of a cell, and not at its own.
    pub fills_cell: bool,
    /// Whether a tile that is drawn at another size is fitted into it, and not stretched.
    pub keeps_shape: bool,
}

struct Tileset {
    element: Element,
    /// Begins its messages.
    place: String,
    folder: Folder,
    layout: Layout,
    /// Where each tile that has an element of its own is among the tileset's children.
    described: HashMap<u32, usize>,
    /// The same tiles as programs see them, but for their layers and their classes' defaults.
    written: OnceCell<HashMap<u32, crate::Tile>>,
    /// `None` in a collection of images.
    atlas: Option<Result<Atlas>>,
}

/// The tilesets that have been read from files of their own.
#[derive(Default)]
pub struct Library(HashMap<PathBuf, Rc<Result<Tileset>>>);

/// The tilesets of a map or a template, each with the number of its first tile.
pub struct Palette(Vec<(u32, Rc<Result<Tileset>>)>);

impl Tile {
    /// A tile of which nothing is known.
    fn lost(cause: Error) -> Self {
        Self {
            picture: Err(cause),
            size: [1; 2],
            class: None,
            properties: Properties::default(),
            has_collision_shapes: false,
            layout: Layout::of(&Element::default()),
        }
    }

    /// How many times its own width and height it is drawn at, in a box of so many pixels.
    pub fn scales_in(&self, size: [f64; 2]) -> [f64; 2] {
        let [across, down] = [0, 1].map(|axis| size[axis] / f64::from(self.size[axis]));
        if self.layout.keeps_shape {
            [across.min(down); 2]
        } else {
            [across, down]
        }
    }

    /// How tall it is drawn in a box, in pixels.
    pub fn height_in(&self, size: [f64; 2]) -> f64 {
        if self.layout.keeps_shape {
            self.scales_in(size)[1] * f64::from(self.size[1])
        } else {
            size[1]
        }
    }

    /// The size of an object that shows it, and how far that object's middle is from its x and y.
    /// A side that is not given is the tile's own.
    pub fn extent_as_object(&self, given: [f64; 2]) -> ([f64; 2], [f64; 2]) {
        let size = [0, 1].map(|axis| match given[axis] {
            0.0 => self.size[axis].into(),
            side => side,
        });
        let (Layout { anchor, offset, .. }, scales) = (self.layout, self.scales_in(size));
        let middle = |axis: usize| (0.5 - anchor[axis]) * size[axis] + offset[axis] * scales[axis];
        (size, [0, 1].map(middle))
    }
}

impl Layout {
    fn of(tileset: &Element) -> Self {
        let alignment = tileset
            .text("objectalignment")
            .filter(|&name| name != "unspecified")
            .unwrap_or("bottomleft");
        let share = |low, high| {
            0.5 + 0.5 * (f64::from(alignment.contains(high)) - f64::from(alignment.contains(low)))
        };
        let offset = tileset.all("tileoffset").next();
        Self {
            anchor: [share("left", "right"), share("top", "bottom")],
            offset: offset
                .and_then(|offset| offset.pair(["x", "y"]).ok())
                .unwrap_or_default(),
            fills_cell: tileset.text("tilerendersize") == Some("grid"),
            keeps_shape: tileset.text("fillmode") == Some("preserve-aspect-fit"),
        }
    }
}

impl Palette {
    pub fn read(
        owner: &Element,
        folder: &Folder,
        library: &mut Library,
        blueprint: &mut Blueprint,
    ) -> Result<Self> {
        let mut sets = Vec::new();
        for element in owner.all("tileset") {
            let set = match element.text("source").map(|source| folder.path(source)) {
                None => Rc::new(Tileset::read(element.clone(), "", folder, blueprint)),
                Some(path) => Rc::clone(library.0.entry(path).or_insert_with_key(|path| {
                    let element = Element::open(&folder.files, path, "tileset");
                    Rc::new(
                        element
                            .map_err(|error| error.at("tileset"))
                            .and_then(|element| {
                                blueprint.pictures.sources.push(path.clone());
                                let (file, folder) =
                                    (path.display(), Folder::around(&folder.files, path));
                                Tileset::read(element, &format!("{file}: "), &folder, blueprint)
                            }),
                    )
                })),
            };
            if let Err(cause) = &*set {
                pass_over(cause, blueprint);
            }
            sets.push((element.whole("firstgid")?.unwrap_or(1), set));
        }
        sets.sort_by_key(|set| set.0);
        Ok(Self(sets))
    }

    /// The tile, not yet flipped.
    pub fn tile(&self, number: u32, project: &Project) -> Result<Tile> {
        let number = number & NUMBER_BITS;
        let Some((first, set)) = self.set_of(number) else {
            let cause = Error::new(format_args!("tile {number} is in no tileset"));
            return Ok(Tile::lost(cause));
        };
        match &**set {
            Ok(set) => set.tile(number - first, project),
            Err(cause) => Ok(Tile::lost(cause.clone())),
        }
    }

    /// What the maker wrote of a tile, if it has a class or properties.
    pub fn written(&self, number: u32, project: &Project) -> Option<&crate::Tile> {
        let number = number & NUMBER_BITS;
        let (first, set) = self.set_of(number)?;
        let set = set.as_ref().as_ref().ok()?;
        let tiles = set.written.get_or_init(|| set.written_tiles(project));
        tiles.get(&(number - first))
    }

    fn set_of(&self, number: u32) -> Option<&(u32, Rc<Result<Tileset>>)> {
        self.0[..self.0.partition_point(|set| set.0 <= number)].last()
    }
}

impl Tileset {
    /// `file` begins its messages, if it has a file of its own.
    fn read(
        element: Element,
        file: &str,
        folder: &Folder,
        blueprint: &mut Blueprint,
    ) -> Result<Self> {
        let place = format!("{file}tileset {:?}", element.name());
        let (mut described, mut first_lost) = (HashMap::new(), None);
        let children = element.children.iter().enumerate();
        for (index, tile) in children.filter(|(_, child)| child.tag == "tile") {
            described.insert(
                tile.required("id").map_err(|error| error.at(&place))?,
                index,
            );
            if let Some(image) = tile.text("image") {
                let found = blueprint.pictures.file(&folder.files, &folder.path(image));
                first_lost = first_lost.or(found.err());
            }
        }
        let atlas = element
            .text("image")
            .map(|image| Atlas::read(&element, &folder.files, &folder.path(image), blueprint));
        if let Some(cause) = first_lost.or(atlas.clone().and_then(Result::err)) {
            pass_over(&cause.at(&place), blueprint);
        }
        Ok(Self {
            layout: Layout::of(&element),
            element,
            place,
            folder: folder.clone(),
            described,
            written: OnceCell::new(),
            atlas,
        })
    }

    fn description(&self, id: u32) -> Option<&Element> {
        self.described
            .get(&id)
            .map(|&index| &self.element.children[index])
    }

    fn written_tiles(&self, project: &Project) -> HashMap<u32, crate::Tile> {
        let written = |(&id, &index): (&u32, &usize)| {
            let element = &self.element.children[index];
            let tile = crate::Tile {
                class: Arc::from(element.class().unwrap_or_default()),
                layer: None,
                properties: written::properties(element, &self.folder, project),
            };
            (!tile.class.is_empty() || !tile.properties.is_empty()).then_some((id, tile))
        };
        self.described.iter().filter_map(written).collect()
    }

    fn tile(&self, id: u32, project: &Project) -> Result<Tile> {
        let at_place = |error: Error| error.at(&self.place);
        let description = self.description(id);
        let properties = description.map(|it| Properties::of(it, &self.folder, project));
        let still = self.frame(id);
        let crop = still.as_ref().ok().and_then(|still| still.crop);
        Ok(Tile {
            size: crop.map_or([1; 2], |[_, _, width, height]| {
                [width.max(1), height.max(1)]
            }),
            picture: still
                .and_then(|still| self.animation(id, still))
                .map_err(at_place),
            class: description.and_then(Element::class).map(str::to_owned),
            properties: properties
                .transpose()
                .map_err(at_place)?
                .unwrap_or_default(),
            has_collision_shapes: description
                .into_iter()
                .flat_map(|tile| tile.all("objectgroup"))
                .any(|shapes| shapes.all("object").next().is_some()),
            layout: self.layout,
        })
    }

    fn animation(&self, id: u32, still: Cut) -> Result<Animation> {
        let mut frames = Animation::new();
        for frame in self
            .description(id)
            .into_iter()
            .flat_map(|it| it.all("frame"))
        {
            frames.push(Cut {
                millis: frame.required("duration")?,
                ..self.frame(frame.required("tileid")?)?
            });
        }
        Ok(if frames.is_empty() {
            vec![still]
        } else {
            frames
        })
    }

    fn frame(&self, id: u32) -> Result<Cut> {
        let (holder, image, crop) = match (&self.atlas, self.description(id)) {
            (Some(Ok(atlas)), _) => (&self.element, atlas.image.clone(), atlas.crop(id)?),
            (Some(Err(cause)), _) => return Err(cause.clone()),
            (None, Some(tile)) if let Some(image) = tile.text("image") => {
                let path = self.folder.path(image);
                let [width, height] = Sheet::size_of(&self.folder.files, &path)?;
                let part = |name, whole| Ok::<_, Error>(tile.whole(name)?.unwrap_or(whole));
                let crop = [
                    part("x", 0)?,
                    part("y", 0)?,
                    part("width", width)?,
                    part("height", height)?,
                ];
                (tile, Image::File(path), crop)
            }
            (None, _) => refuse!(
                "tile {id} is past the end of the tileset, or has no image file; an embedded image must be saved as a file"
            ),
        };
        let transparent = holder.text("transparentcolor").map(values::colour);
        Ok(Cut {
            crop: Some(crop),
            transparent: transparent.transpose()?,
            ..Cut::whole(image)
        })
    }
}

/// The note is seen only if the map opens, and then no cell shows what is missing.
fn pass_over(cause: &Error, blueprint: &mut Blueprint) {
    blueprint.note(
        blueprint.origin.file.clone(),
        format_args!("no cell shows this, so it is passed over: {cause}"),
    );
}
