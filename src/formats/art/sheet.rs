use std::path::{Path, PathBuf};

use super::built_in;
use crate::error::{Result, refuse};
use crate::picture_file::Raster;
use crate::{Files, Texture, limits, picture_file};

/// Red, green, blue, alpha and glow.
type Texel = [u8; 5];

/// Tiled's three mirrorings. The diagonal one comes first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Flip {
    pub diagonal: bool,
    pub horizontal: bool,
    pub vertical: bool,
}

/// The product of two colours, to the nearest value.
pub fn tinted(colour: [u8; 3], tint: [u8; 3]) -> [u8; 3] {
    [0, 1, 2].map(|at| ((u32::from(colour[at]) * u32::from(tint[at]) + 127) / 255) as u8)
}

/// A picture of up to 8192 pixels on a side, with its glow mask, to cut [`Texture`]s from.
///
/// ```
/// let frames = gridcast::Sheet::built_in("decorations/brazier")?.cut(4, 1)?;
/// assert_eq!(frames[3].size(), [256, 256]);
/// # Ok::<(), gridcast::Error>(())
/// ```
#[derive(Clone)]
pub struct Sheet {
    size: [u32; 2],
    texels: Vec<Texel>,
}

impl Sheet {
    pub(crate) const MAX_SIDE: u32 = 8192;

    /// A picture that comes with the library, such as `font`, `walls/stone` or `enemies/sentry`.
    pub fn built_in(name: &str) -> Result<Self> {
        let Some(picture) = built_in::png(name)? else {
            refuse!("there is no built-in picture called {name:?}")
        };
        let sheet = Self::decode(&picture)?;
        match built_in::png(&format!("{name}.glow"))? {
            Some(mask) => sheet.with_glow(&Self::decode(&mask)?),
            None => Ok(sheet),
        }
    }

    /// Reads `NAME.png`, and the greyscale mask `NAME.glow.png` if it lies beside it.
    ///
    /// With the feature `pictures`, the picture may also be a JPEG, BMP, GIF, TGA or XPM. Its content
    /// says which.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_in(&Files::disk(), path)
    }

    /// The same as [`open`](Self::open), from any [`Files`].
    ///
    /// ```
    /// let png = gridcast::Frame::from_rgba(1, 1, &[200, 60, 20, 255])?.to_png()?;
    /// let files = gridcast::Files::memory([("ember.png", png)])?;
    /// assert_eq!(gridcast::Sheet::open_in(&files, "ember.png")?.size(), [1, 1]);
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn open_in(files: &Files, path: impl AsRef<Path>) -> Result<Self> {
        let read = |path: &Path| {
            Self::decode(&files.read(path, limits::FILE_BYTES)?)
                .map_err(|error| error.at(path.display()))
        };
        let sheet = read(path.as_ref())?;
        match Self::glow_file(files, path.as_ref()) {
            Some(mask) => sheet
                .with_glow(&read(&mask)?)
                .map_err(|error| error.at(mask.display())),
            None => Ok(sheet),
        }
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Cuts the picture into equal frames, by rows. Frames past 1024 pixels are scaled down.
    pub fn cut(&self, columns: u32, rows: u32) -> Result<Vec<Texture>> {
        let [width, height] = self.frame_size(columns, rows)?;
        let frame = |at: u32| {
            self.crop([at % columns * width, at / columns * height, width, height])?
                .texture()
        };
        (0..columns * rows).map(frame).collect()
    }

    /// The size of a picture file, without decoding it.
    pub(crate) fn size_of(files: &Files, path: &Path) -> Result<[u32; 2]> {
        picture_file::size_of(files, path, Self::MAX_SIDE)
    }

    /// Where a picture's glow mask would be.
    pub(crate) fn glow_path(picture: &Path) -> PathBuf {
        picture.with_extension("glow.png")
    }

    pub(crate) fn glow_file(files: &Files, picture: &Path) -> Option<PathBuf> {
        let mask = Self::glow_path(picture);
        let mask = files.locate(mask.parent()?, &mask.file_name()?.to_string_lossy());
        files.exists(&mask).then_some(mask)
    }

    pub(crate) fn solid([red, green, blue]: [u8; 3]) -> Self {
        Self {
            size: [1, 1],
            texels: vec![[red, green, blue, 255, 0]],
        }
    }

    pub(crate) fn frame_size(&self, columns: u32, rows: u32) -> Result<[u32; 2]> {
        let [width, height] = self.size;
        if !width.is_multiple_of(columns) || !height.is_multiple_of(rows) {
            refuse!(
                "a picture of {width}x{height} does not divide into {columns}x{rows} equal frames"
            );
        }
        if (columns * rows) as usize > limits::TEXTURES {
            refuse!(
                "{columns}x{rows} frames are past the limit of {}",
                limits::TEXTURES
            );
        }
        Ok([width / columns, height / rows])
    }

    pub(crate) fn crop(&self, [left, top, width, height]: [u32; 4]) -> Result<Self> {
        let fits =
            |from: u32, length: u32, side: u32| length > 0 && from.saturating_add(length) <= side;
        let [whole_width, whole_height] = self.size;
        if !fits(left, width, whole_width) || !fits(top, height, whole_height) {
            refuse!(
                "{width}x{height} pixels at {left},{top} are not within a picture of {whole_width}x{whole_height}"
            );
        }
        let row = |y: u32| &self.texels[(y * whole_width + left) as usize..][..width as usize];
        Ok(Self {
            size: [width, height],
            texels: (top..top + height).map(row).collect::<Vec<_>>().concat(),
        })
    }

    /// Makes one colour transparent.
    pub(crate) fn clear(&mut self, colour: [u8; 3]) {
        self.texels
            .iter_mut()
            .filter(|texel| texel[..3] == colour)
            .for_each(|texel| *texel = [0; 5]);
    }

    pub(crate) fn tint(&mut self, tint: [u8; 3]) {
        for [red, green, blue, ..] in &mut self.texels {
            [*red, *green, *blue] = tinted([*red, *green, *blue], tint);
        }
    }

    pub(crate) fn make_opaque(&mut self) {
        self.texels.iter_mut().for_each(|texel| texel[3] = u8::MAX);
    }

    pub(crate) fn flipped(self, flip: Flip) -> Self {
        if flip == Flip::default() {
            return self;
        }
        let [width, height] = if flip.diagonal {
            [self.size[1], self.size[0]]
        } else {
            self.size
        };
        Self::drawn([width, height], |x, y| {
            let x = if flip.horizontal { width - 1 - x } else { x };
            let y = if flip.vertical { height - 1 - y } else { y };
            if flip.diagonal {
                self.texel(y, x)
            } else {
                self.texel(x, y)
            }
        })
    }

    /// Averages texels to shrink, and repeats them to grow.
    pub(crate) fn resized(self, size: [u32; 2]) -> Self {
        if size == self.size {
            return self;
        }
        let span = |at: u32, axis: usize| {
            let [from, to] = [at, at + 1].map(|at| at * self.size[axis] / size[axis]);
            from..to.max(from + 1)
        };
        Self::drawn(size, |x, y| {
            let (mut sums, mut alpha, mut count) = ([0; 5], 0, 0);
            for texel in span(y, 1)
                .flat_map(|y| span(x, 0).map(move |x| (x, y)))
                .map(|(x, y)| self.texel(x, y))
            {
                let weight = u64::from(texel[3]);
                sums = std::array::from_fn(|channel| {
                    sums[channel] + u64::from(texel[channel]) * weight
                });
                (alpha, count) = (alpha + weight, count + 1);
            }
            let mut mean = sums.map(|sum| (sum / alpha.max(1)) as u8);
            mean[3] = (alpha / count) as u8;
            mean
        })
    }

    /// The picture pressed down by `percent` of its height, in a frame of the same size.
    pub(crate) fn squashed(self, percent: u8) -> Self {
        let size @ [width, height] = self.size;
        let lost = (height * u32::from(percent) / 100).min(height - 1);
        let low = self.resized([width, height - lost]);
        Self::drawn(size, |x, y| {
            y.checked_sub(lost).map_or([0; 5], |y| low.texel(x, y))
        })
    }

    /// The whole picture as one texture. Past 1024 pixels, it is scaled down.
    pub fn texture(self) -> Result<Texture> {
        let longest = self.size[0].max(self.size[1]).max(limits::TEXTURE_SIDE);
        let size = self
            .size
            .map(|side| (side * limits::TEXTURE_SIDE / longest).max(1));
        let (rgba, glow) = self.resized(size).planes();
        Texture::from_rgba(size[0], size[1], &rgba)?.with_glow(&glow)
    }

    /// The RGBA bytes and the glow mask.
    pub(crate) fn planes(&self) -> (Vec<u8>, Vec<u8>) {
        let (rgba, glow): (Vec<_>, _) = self
            .texels
            .iter()
            .map(|&[r, g, b, a, glow]| ([r, g, b, a], glow))
            .unzip();
        (rgba.into_flattened(), glow)
    }

    fn decode(bytes: &[u8]) -> Result<Self> {
        let Raster { size, rgba } = picture_file::decode(bytes, Self::MAX_SIDE)?;
        Ok(Self {
            size,
            texels: rgba
                .as_chunks()
                .0
                .iter()
                .map(|&[r, g, b, a]| [r, g, b, a, 0])
                .collect(),
        })
    }

    fn with_glow(mut self, mask: &Self) -> Result<Self> {
        if mask.size != self.size {
            let ([width, height], [mask_width, mask_height]) = (self.size, mask.size);
            refuse!(
                "the glow mask is {mask_width}x{mask_height}, but its picture is {width}x{height}"
            );
        }
        for (texel, mask) in self.texels.iter_mut().zip(&mask.texels) {
            texel[4] = mask[0].min(mask[3]);
        }
        Ok(self)
    }

    fn drawn([width, height]: [u32; 2], texel: impl Fn(u32, u32) -> Texel) -> Self {
        Self {
            size: [width, height],
            texels: (0..width * height)
                .map(|at| texel(at % width, at / width))
                .collect(),
        }
    }

    fn texel(&self, x: u32, y: u32) -> Texel {
        self.texels[(y * self.size[0] + x) as usize]
    }
}

impl std::fmt::Debug for Sheet {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Sheet")
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}
