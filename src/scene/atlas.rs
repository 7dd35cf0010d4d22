//! All of a scene's textures and their mipmaps, in one run of texels.

use std::collections::BTreeSet;
use std::ops::Range;

use super::gaps::Gaps;
use super::slots::Slots;
use super::{Texture, TextureId, mipmap};
use crate::error::{Error, Result, refuse};
use crate::journal::{Journal, Table};
use crate::limits;
use crate::records::{FULL_SIZE, MIP_SIZES, Mip, SEE_THROUGH, pack, passes_alpha_test, unpack};

/// The texels may outnumber twice those in use by this many, before the gaps are squeezed out.
const SPARE_TEXELS: usize = 1 << 20;
/// The greys of texture 0, [`TextureId::FLOOR`] and [`TextureId::CEILING`].
const BUILT_IN_GREYS: [u8; 3] = [0, 112, 56];

pub type Mips = [Mip; MIP_SIZES as usize];

/// A texture, less its texels.
#[derive(Clone)]
struct Stored {
    /// Where the texels of all its frames and sizes are.
    run: Range<usize>,
    /// Each frame, with the millisecond of the loop at which it ends.
    frames: Vec<(u64, Mips)>,
    has_holes: bool,
}

impl Stored {
    /// Makes a texture's mipmaps, as a run of texels that starts at 0.
    fn of(texture: Texture) -> (Self, Vec<u32>) {
        let mut texels = Vec::with_capacity(texels_for(&texture));
        let has_holes = (texture.frames.iter().flatten()).any(|&texel| !passes_alpha_test(texel));
        let (mut frames, mut end) = (Vec::new(), 0);
        for (frame, millis) in texture.frames.into_iter().zip(texture.frame_millis) {
            end += u64::from(millis);
            frames.push((end, append_mipmaps(&mut texels, texture.size, frame)));
        }
        let stored = Self {
            run: 0..texels.len(),
            frames,
            has_holes,
        };
        (stored, texels)
    }

    fn move_to(&mut self, run: Range<usize>) {
        for mip in self.frames.iter_mut().flat_map(|(_, mips)| mips) {
            mip.offset = mip.offset - self.run.start as u32 + run.start as u32;
        }
        self.run = run;
    }

    fn full_size(&self) -> &Mip {
        &self.frames[0].1[FULL_SIZE as usize]
    }
}

/// How many texels a texture takes with its mipmaps.
fn texels_for(texture: &Texture) -> usize {
    let [width, height] = texture.size;
    let in_a_frame: u32 = (0..=width.max(height).ilog2())
        .map(|level| (width >> level).max(1) * (height >> level).max(1))
        .sum();
    in_a_frame as usize * texture.frames.len()
}

fn append_mipmaps(texels: &mut Vec<u32>, size: [u32; 2], frame: Vec<u32>) -> Mips {
    let mut mips = Mips::default();
    for level in mipmap::chain(size, frame).iter().rev() {
        let [width, height] = level.size;
        let mip = Mip {
            offset: texels.len() as u32,
            size: pack(width, height),
            covered: level.covered(),
        };
        texels.extend_from_slice(&level.texels);
        // Each entry ends up with the largest size that is under one and a half times its own.
        for (log2_size, entry) in mips.iter_mut().enumerate() {
            if 2 * width.max(height) < 3 << log2_size {
                *entry = mip;
            }
        }
    }
    mips
}

#[derive(Clone)]
pub struct Atlas {
    pub texels: Table<u32>,
    gaps: Gaps,
    textures: Slots<Stored>,
    /// The numbers of the textures that have several frames.
    pub animated: BTreeSet<u32>,
    /// The numbers of the textures whose [`Mips`] may have changed.
    pub edits: Journal<u32>,
}

impl Atlas {
    pub fn new() -> Self {
        let (mut texels, mut gaps) = (Vec::new(), Gaps::default());
        let built_in = BUILT_IN_GREYS.map(|grey| {
            let (mut stored, own_texels) = Stored::of(Texture::solid([grey; 3]));
            stored.move_to(gaps.take(own_texels.len()));
            texels.extend(own_texels);
            stored
        });
        Self {
            texels: texels.into(),
            gaps,
            textures: Slots::with_built_in(built_in),
            animated: BTreeSet::new(),
            edits: Journal::default(),
        }
    }

    pub fn add(&mut self, texture: Texture) -> Result<TextureId> {
        if self.textures.count() > limits::TEXTURES {
            refuse!("a scene holds at most {} textures", limits::TEXTURES);
        }
        self.check_room(&texture, 0)?;
        let stored = self.store(texture);
        let id = TextureId(self.textures.insert(stored));
        self.note_edit(id);
        Ok(id)
    }

    pub fn replace(&mut self, id: TextureId, texture: Texture) -> Result<()> {
        self.check_room(&texture, self.stored(id)?.run.len())?;
        // The old one gives up its texels first, so that the new one can have them.
        let old = self.stored_mut(id)?;
        old.frames.clear();
        let old_run = std::mem::take(&mut old.run);
        self.gaps.give_back(old_run);
        *self.stored_mut(id)? = self.store(texture);
        self.note_edit(id);
        Ok(())
    }

    pub fn remove(&mut self, id: TextureId) -> Result<()> {
        let stored = self.textures.remove(id.0).ok_or_else(|| unknown(id))?;
        self.gaps.give_back(stored.run);
        self.note_edit(id);
        Ok(())
    }

    fn check_room(&self, texture: &Texture, freed: usize) -> Result<()> {
        if self.gaps.taken() - freed + texels_for(texture) > limits::TEXELS {
            refuse!(
                "a scene's textures and their mipmaps hold at most {} texels",
                limits::TEXELS
            );
        }
        Ok(())
    }

    fn store(&mut self, texture: Texture) -> Stored {
        let (mut stored, texels) = Stored::of(texture);
        let length = (self.gaps.start_for(texels.len()) + texels.len()).max(self.texels.len());
        let in_use = self.gaps.taken() + texels.len();
        if length > limits::TEXELS.min(2 * in_use + SPARE_TEXELS) {
            self.squeeze();
        }
        stored.move_to(self.gaps.take(texels.len()));
        self.texels.write(stored.run.start, &texels);
        stored
    }

    /// Moves all textures together. Short of the limit, more texels have been freed than it moves.
    fn squeeze(&mut self) {
        let mut texels = Vec::with_capacity(self.gaps.taken());
        self.gaps = Gaps::default();
        for stored in self.textures.items_mut() {
            texels.extend_from_slice(&self.texels[stored.run.clone()]);
            stored.move_to(self.gaps.take(stored.run.len()));
        }
        self.texels = texels.into();
        self.edits = Journal::default();
    }

    fn note_edit(&mut self, id: TextureId) {
        if self.stored(id).is_ok_and(|stored| stored.frames.len() > 1) {
            self.animated.insert(id.number());
        } else {
            self.animated.remove(&id.number());
        }
        self.edits.record(id.number());
    }

    #[inline]
    fn stored(&self, id: TextureId) -> Result<&Stored> {
        self.textures.get(id.0).ok_or_else(|| unknown(id))
    }

    fn stored_mut(&mut self, id: TextureId) -> Result<&mut Stored> {
        self.textures.get_mut(id.0).ok_or_else(|| unknown(id))
    }

    #[inline]
    pub fn check(&self, id: TextureId) -> Result<()> {
        self.stored(id).map(|_| ())
    }

    pub fn size(&self, id: TextureId) -> Option<[u32; 2]> {
        Some(unpack(self.textures.get(id.0)?.full_size().size))
    }

    /// Every number that a texture has, or has had.
    pub fn numbers(&self) -> Range<u32> {
        0..self.textures.by_number().len() as u32
    }

    /// The frame that a texture shows at a time, if one has that number.
    pub fn frame_at(&self, number: u32, millis: u64) -> Option<&Mips> {
        let frames = &self.textures.numbered(number)?.frames;
        let moment = millis % frames.last()?.0;
        Some(&frames[frames.partition_point(|frame| frame.0 <= moment)].1)
    }

    #[inline]
    pub fn has_holes(&self, id: TextureId) -> bool {
        (self.textures.get(id.0)).is_some_and(|stored| stored.has_holes)
    }

    /// The texture as a 16-bit face.
    pub fn face(&self, id: TextureId) -> u32 {
        id.number() | if self.has_holes(id) { SEE_THROUGH } else { 0 }
    }

    /// The texel of a texture that is one unchanging colour.
    pub fn flat_colour(&self, number: u32) -> Option<u32> {
        let stored = self.textures.numbered(number)?;
        (stored.run.len() == 1).then(|| self.texels[stored.run.start])
    }
}

#[cold]
fn unknown(id: TextureId) -> Error {
    Error::new(format_args!(
        "texture {} belongs to another scene, or has been removed",
        id.number()
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled([width, height]: [u32; 2], grey: u8) -> Texture {
        let rgba = [grey, grey, grey, 255].repeat((width * height) as usize);
        Texture::from_rgba(width, height, &rgba).unwrap()
    }

    /// Whether every size of a texture is where its mips say, and of one grey.
    fn is_filled(atlas: &Atlas, id: TextureId, grey: u8) -> bool {
        let mips = atlas.frame_at(id.number(), 0).unwrap();
        mips.iter().all(|mip| {
            let [width, height] = unpack(mip.size);
            let texels = &atlas.texels[mip.offset as usize..][..(width * height) as usize];
            texels.iter().all(|&texel| texel as u8 == grey)
        })
    }

    #[test]
    fn textures_that_come_and_go_for_ever_take_bounded_room() {
        let (mut random, mut atlas) = (fastrand::Rng::with_seed(1), Atlas::new());
        let mut maps = [(); 3].map(|()| (atlas.add(filled([8, 8], 0)).unwrap(), 0));
        // More rounds than there are numbers for textures.
        for round in 0..2 * limits::TEXTURES {
            let (id, grey) = &mut maps[random.usize(..3)];
            *grey = round as u8;
            let texture = filled([random.u32(1..=8), random.u32(1..=8)], *grey);
            if round % 4 == 0 {
                atlas.replace(*id, texture).unwrap();
            } else {
                let new = atlas.add(texture).unwrap();
                atlas.remove(std::mem::replace(id, new)).unwrap();
            }
            assert!(maps.iter().all(|&(id, grey)| is_filled(&atlas, id, grey)));
        }
        assert_eq!(atlas.numbers(), 0..7);
        assert!(atlas.texels.len() < 8 * texels_for(&filled([8, 8], 0)));
    }

    #[test]
    fn a_replacement_writes_only_its_own_texels() {
        let mut atlas = Atlas::new();
        let [_, map, _] = [(); 3].map(|()| atlas.add(filled([16, 16], 1)).unwrap());
        let (run, seen) = (
            atlas.stored(map).unwrap().run.clone(),
            atlas.texels.journal().version(),
        );
        atlas.replace(map, filled([16, 16], 2)).unwrap();
        assert_eq!(atlas.texels.journal().since(seen), Some(&[run][..]));
    }

    #[test]
    fn wide_gaps_are_squeezed_out() {
        let mut atlas = Atlas::new();
        let [large, small] = [1024, 4].map(|side| atlas.add(filled([side; 2], 7)).unwrap());
        let seen = atlas.edits.version();
        atlas.replace(large, filled([2, 2], 9)).unwrap();
        assert_eq!(
            (atlas.texels.len(), atlas.edits.since(seen)),
            (3 + 21 + 5, None)
        );
        assert!(is_filled(&atlas, small, 7) && is_filled(&atlas, large, 9));
        assert!(is_filled(&atlas, TextureId::FLOOR, BUILT_IN_GREYS[1]));
    }
}
