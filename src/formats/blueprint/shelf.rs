//! Keeps decoded pictures from one reading of a map to the next.

use std::collections::{BTreeMap, HashMap};

use super::Blueprint;
use super::picture::Animation;
use crate::error::Result;
use crate::records::passes_alpha_test;
use crate::{Level, Scene, Texture, TextureId};

/// Textures by number. It knows a file by its path, so it is good only while the files stay the same.
#[derive(Default)]
pub struct Shelf {
    numbers: HashMap<Animation, usize>,
    /// Each with whether it has holes.
    textures: Vec<(Texture, bool)>,
    lent: BTreeMap<TextureId, usize>,
}

/// A level whose textures are stand-ins of one texel. Each has a hole if the real one has any.
pub struct Sketch {
    /// The level, which is otherwise whole.
    pub level: Level,
    /// The number on the shelf of what each stand-in stands for.
    pub stand_ins: BTreeMap<TextureId, usize>,
}

impl Shelf {
    /// A texture that a sketch has named.
    pub fn texture(&self, number: usize) -> &Texture {
        &self.textures[number].0
    }

    /// Adds a picture's stand-in to a scene. `decode` is called only if the picture is new.
    pub(super) fn lend(
        &mut self,
        picture: &Animation,
        scene: &mut Scene,
        decode: impl FnOnce() -> Result<Texture>,
    ) -> Result<TextureId> {
        if !self.numbers.contains_key(picture) {
            let texture = decode()?;
            let has_holes = (texture.frames.iter().flatten()).any(|&it| !passes_alpha_test(it));
            self.numbers.insert(picture.clone(), self.textures.len());
            self.textures.push((texture, has_holes));
        }
        let number = self.numbers[picture];
        let alpha = if self.textures[number].1 { 0 } else { u8::MAX };
        let stand_in = scene.add_texture(Texture::from_rgba(1, 1, &[0, 0, 0, alpha])?)?;
        self.lent.insert(stand_in, number);
        Ok(stand_in)
    }
}

impl Blueprint {
    pub fn sketch(self, skill: u32, shelf: &mut Shelf) -> Result<Sketch> {
        let level = self.build_from(skill, Some(shelf));
        let stand_ins = std::mem::take(&mut shelf.lent);
        level.map(|level| Sketch { level, stand_ins })
    }
}
