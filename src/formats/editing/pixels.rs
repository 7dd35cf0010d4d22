//! Textures, back as the pictures that they were made from.

use crate::error::Result;
use crate::records::{FULL_COVERAGE, FULL_SIZE, glow_of, unpack};
use crate::{Scene, TextureId, picture_file};

/// One frame of a texture. As a PNG and its glow mask, it loads as the same texels.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Pixels {
    /// Width and height.
    pub size: [u32; 2],
    /// By rows.
    pub rgba: Vec<[u8; 4]>,
    /// For each pixel, how much it glows.
    pub glow: Vec<u8>,
}

impl Pixels {
    /// The first frame of a texture of a scene.
    pub fn of(scene: &Scene, texture: TextureId) -> Option<Self> {
        let mip = scene.atlas.frame_at(texture.number(), 0)?[FULL_SIZE as usize];
        let size @ [width, height] = unpack(mip.size);
        let texels = &scene.atlas.texels[mip.offset as usize..][..(width * height) as usize];
        Some(Self::from_texels(size, texels))
    }

    pub(crate) fn from_texels(size: [u32; 2], texels: &[u32]) -> Self {
        let rgba = |texel: &u32| {
            let [red, green, blue, coverage] = texel.to_le_bytes();
            let is_full = u32::from(coverage) >= FULL_COVERAGE;
            [
                red,
                green,
                blue,
                if is_full { u8::MAX } else { coverage * 2 },
            ]
        };
        let glow = |&texel: &u32| u8::try_from(glow_of(texel) * 2).unwrap_or(u8::MAX);
        Self {
            size,
            rgba: texels.iter().map(rgba).collect(),
            glow: texels.iter().map(glow).collect(),
        }
    }

    /// Pictures of one size, side by side.
    pub(crate) fn strip(parts: &[&Self]) -> Self {
        fn join<T: Copy>(planes: &[&[T]], width: usize) -> Vec<T> {
            let rows = (0..planes[0].len()).step_by(width);
            let pieces = rows.flat_map(|at| planes.iter().map(move |it| &it[at..at + width]));
            pieces.flatten().copied().collect()
        }
        let [width, height] = parts[0].size;
        let rgba = Vec::from_iter(parts.iter().map(|part| &part.rgba[..]));
        let glow = Vec::from_iter(parts.iter().map(|part| &part.glow[..]));
        Self {
            size: [width * parts.len() as u32, height],
            rgba: join(&rgba, width as usize),
            glow: join(&glow, width as usize),
        }
    }

    /// The picture as a file.
    pub fn png(&self) -> Result<Vec<u8>> {
        picture_file::png::encode(self.size, self.rgba.as_flattened())
    }

    /// Its glow mask as a file, if any of it glows.
    pub fn glow_png(&self) -> Result<Option<Vec<u8>>> {
        if self.glow.iter().all(|&glow| glow == 0) {
            return Ok(None);
        }
        let greys = self.glow.iter().flat_map(|&it| [it, it, it, u8::MAX]);
        picture_file::png::encode(self.size, &Vec::from_iter(greys)).map(Some)
    }
}
