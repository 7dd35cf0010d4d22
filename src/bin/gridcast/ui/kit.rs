//! The pictures that every overlay of ours is made from.

use anyhow::Result;
use gridcast::{Scene, Sheet, Texture, TextureId};

use super::letters;

pub const DISC_SIDE: u32 = 64;
pub const SHADE_SIDE: u32 = 256;

/// The font, white shapes to be tinted, and icons. They belong to one scene.
#[derive(Clone, Copy)]
pub struct Kit {
    pub(super) font: TextureId,
    /// Accents, and the letters and signs that are not ASCII.
    pub(super) more_glyphs: TextureId,
    pub(super) disc: TextureId,
    /// Opaque at the left and clear at the right.
    pub(super) fade: TextureId,
    /// Clear in the middle and opaque in the corners.
    pub(super) vignette: TextureId,
    pub icons: Icons,
    /// From the easiest, if the campaign's data has them.
    pub(super) skill_faces: Option<[TextureId; 4]>,
}

/// What stands beside the figures of a HUD.
#[derive(Clone, Copy)]
pub struct Icons {
    pub heart: TextureId,
    pub ammo: TextureId,
    pub coins: TextureId,
    pub gold_key: TextureId,
    pub silver_key: TextureId,
}

impl Kit {
    pub fn add_to(scene: &mut Scene) -> Result<Self> {
        let from_centre = |[x, y]: [f64; 2]| ((x - 0.5) * (x - 0.5) + (y - 0.5) * (y - 0.5)).sqrt();
        let disc = shape([DISC_SIDE; 2], |at| {
            (0.5 - from_centre(at)) * f64::from(DISC_SIDE) + 0.5
        })?;
        let fade = shape([SHADE_SIDE, 1], |[x, _]| eased((1.0 - x) * 1.6))?;
        let vignette = shape([SHADE_SIDE; 2], |at| eased((from_centre(at) - 0.2) * 2.0))?;
        Ok(Self {
            font: add_built_in(scene, "font")?,
            more_glyphs: scene.add_texture(letters::sheet()?)?,
            disc: scene.add_texture(disc)?,
            fade: scene.add_texture(fade)?,
            vignette: scene.add_texture(vignette)?,
            skill_faces: None,
            icons: Icons {
                heart: add_built_in(scene, "pickups/life")?,
                ammo: add_built_in(scene, "pickups/ammo")?,
                coins: add_built_in(scene, "pickups/coins")?,
                gold_key: add_built_in(scene, "pickups/gold_key")?,
                silver_key: add_built_in(scene, "pickups/silver_key")?,
            },
        })
    }
}

/// Adds a whole picture of the built-in art.
fn add_built_in(scene: &mut Scene, name: &str) -> Result<TextureId> {
    Ok(scene.add_texture(Sheet::built_in(name)?.texture()?)?)
}

/// Rises from 0 to 1, gently at both ends.
pub fn eased(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// A white texture whose cover is given for each point of the unit square.
fn shape([width, height]: [u32; 2], cover: impl Fn([f64; 2]) -> f64) -> Result<Texture> {
    let middle = |texel: u32, side: u32| (f64::from(texel) + 0.5) / f64::from(side);
    let points = (0..width * height)
        .map(|index| [middle(index % width, width), middle(index / width, height)]);
    let rgba: Vec<u8> = points
        .flat_map(|point| [255, 255, 255, (cover(point) * 255.0) as u8])
        .collect();
    Ok(Texture::from_rgba(width, height, &rgba)?)
}
