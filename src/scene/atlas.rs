//! All of a scene's textures and their mipmaps, in one run of texels.

use std::num::NonZeroU16;

use super::{Texture, TextureId, mipmap};
use crate::error::{Result, refuse};
use crate::journal::Table;
use crate::limits;
use crate::records::{FULL_SIZE, MIP_SIZES, Mip, SEE_THROUGH, pack, passes_alpha_test, unpack};

type Mips = [Mip; MIP_SIZES as usize];

/// The frames of one animated texture.
#[derive(Clone)]
pub struct Animation {
    pub texture: TextureId,
    /// Each frame, with the millisecond of the loop at which it ends.
    frames: Vec<(u64, Mips)>,
}

impl Animation {
    pub fn frame_at(&self, millis: u64) -> &Mips {
        let moment = millis % self.frames[self.frames.len() - 1].0;
        &self.frames[self.frames.partition_point(|frame| frame.0 <= moment)].1
    }
}

#[derive(Clone)]
pub struct Atlas {
    pub texels: Table<u32>,
    /// [`MIP_SIZES`] entries for each texture. An animated one has its first frame here.
    pub mips: Table<Mip>,
    pub animations: Vec<Animation>,
    has_holes: Vec<bool>,
}

impl Atlas {
    /// Starts with black as number 0, then [`TextureId::FLOOR`] and [`TextureId::CEILING`].
    pub fn new() -> Self {
        let mut atlas = Self {
            texels: Table::default(),
            mips: Table::default(),
            animations: Vec::new(),
            has_holes: Vec::new(),
        };
        for grey in [0, 112, 56] {
            let mips = atlas.store([1, 1], Texture::solid([grey; 3]).frames.remove(0));
            atlas.mips.write(atlas.mips.len(), &mips);
            atlas.has_holes.push(false);
        }
        atlas
    }

    pub fn add(&mut self, texture: Texture) -> Result<TextureId> {
        let number = Some(self.has_holes.len()).filter(|&number| number <= limits::TEXTURES);
        let Some(id) = number
            .and_then(|number| NonZeroU16::new(number as u16))
            .map(TextureId)
        else {
            refuse!("a scene holds at most {} textures", limits::TEXTURES);
        };
        let [width, height] = texture.size;
        let with_mipmaps: u32 = (0..=width.max(height).ilog2())
            .map(|level| (width >> level).max(1) * (height >> level).max(1))
            .sum();
        if self.texels.len() + with_mipmaps as usize * texture.frames.len() > limits::TEXELS {
            refuse!(
                "a scene's textures and their mipmaps hold at most {} texels",
                limits::TEXELS
            );
        }
        self.has_holes.push(
            texture
                .frames
                .iter()
                .flatten()
                .any(|&texel| !passes_alpha_test(texel)),
        );
        let (mut frames, mut end) = (Vec::new(), 0);
        for (texels, millis) in texture.frames.into_iter().zip(texture.frame_millis) {
            end += u64::from(millis);
            frames.push((end, self.store(texture.size, texels)));
        }
        self.mips.write(self.mips.len(), &frames[0].1);
        if frames.len() > 1 {
            self.animations.push(Animation {
                texture: id,
                frames,
            });
        }
        Ok(id)
    }

    fn store(&mut self, size: [u32; 2], texels: Vec<u32>) -> Mips {
        let mut mips = Mips::default();
        for level in mipmap::chain(size, texels).iter().rev() {
            let [width, height] = level.size;
            let mip = Mip {
                offset: self.texels.len() as u32,
                size: pack(width, height),
                covered: level.covered(),
            };
            self.texels.write(self.texels.len(), &level.texels);
            // Each entry ends up with the largest size that is under one and a half times its own.
            for (log2_size, entry) in mips.iter_mut().enumerate() {
                if 2 * width.max(height) < 3 << log2_size {
                    *entry = mip;
                }
            }
        }
        mips
    }

    fn full_size(&self, number: u32) -> Option<&Mip> {
        self.mips.get((number * MIP_SIZES + FULL_SIZE) as usize)
    }

    pub fn size(&self, id: TextureId) -> Option<[u32; 2]> {
        self.full_size(id.number()).map(|mip| unpack(mip.size))
    }

    #[inline]
    pub fn check(&self, id: TextureId) -> Result<()> {
        if id.number() as usize >= self.has_holes.len() {
            refuse!("texture {} belongs to another scene", id.0);
        }
        Ok(())
    }

    /// The texture as a 16-bit face.
    pub fn face(&self, id: TextureId) -> u32 {
        id.number()
            | if self.has_holes[id.number() as usize] {
                SEE_THROUGH
            } else {
                0
            }
    }

    /// The texel of a texture that is one unchanging colour.
    pub fn flat_colour(&self, number: u32) -> Option<u32> {
        let is_still = self
            .animations
            .iter()
            .all(|animation| animation.texture.number() != number);
        self.full_size(number)
            .filter(|mip| mip.size == pack(1, 1) && is_still)
            .map(|mip| self.texels[mip.offset as usize])
    }
}
