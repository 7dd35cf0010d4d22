//! One image with all of a set's tiles.

use std::path::Path;

use super::element::Element;
use crate::Files;
use crate::error::{Result, refuse, within};
use crate::formats::art::Sheet;
use crate::formats::blueprint::Blueprint;
use crate::formats::blueprint::picture::Image;

#[derive(Clone)]
pub struct Atlas {
    pub image: Image,
    tile_size: [u32; 2],
    margin: u32,
    spacing: u32,
    columns: u32,
    count: u32,
}

impl Atlas {
    /// Like Tiled, this counts the tiles from the image as it now is.
    pub fn read(
        tileset: &Element,
        files: &Files,
        path: &Path,
        blueprint: &mut Blueprint,
    ) -> Result<Self> {
        let image = blueprint.pictures.file(files, path)?;
        let size = Sheet::size_of(files, path)?;
        let side = |name| within(name, tileset.required(name)?, 1..=Sheet::MAX_SIDE);
        let gap = |name| within(name, tileset.whole(name)?.unwrap_or(0), 0..=Sheet::MAX_SIDE);
        let tile_size = [side("tilewidth")?, side("tileheight")?];
        let (margin, spacing) = (gap("margin")?, gap("spacing")?);
        let [columns, rows] = [0, 1].map(|axis| {
            (size[axis] + spacing).saturating_sub(margin) / (tile_size[axis] + spacing)
        });
        if let Ok(Some(saved @ 1..)) = tileset.whole::<u32>("columns")
            && saved != columns
        {
            blueprint.note(
                path.display(),
                format_args!(
                    "the picture is {columns} tiles wide, but the tileset {:?} was saved with {saved}; open it in Tiled to adjust the tiles",
                    tileset.name()
                ),
            );
        }
        Ok(Self {
            image,
            tile_size,
            margin,
            spacing,
            columns,
            count: columns * rows,
        })
    }

    /// A tile's left, top, width and height.
    pub fn crop(&self, id: u32) -> Result<[u32; 4]> {
        if id >= self.count {
            refuse!(
                "tile {id} is past the end of the tileset, which has {} tiles",
                self.count
            );
        }
        let [width, height] = self.tile_size;
        let along = |index: u32, side: u32| self.margin + index * (side + self.spacing);
        Ok([
            along(id % self.columns, width),
            along(id / self.columns, height),
            width,
            height,
        ])
    }
}
