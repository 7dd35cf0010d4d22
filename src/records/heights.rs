//! Heights, and the words that hold them. Twin of `shaders/heights.wgsl`.
//!
//! A height is signed Q.10. A *surface* is one word: a height, above the number of a texture. Two
//! floors look alike exactly if their surfaces are equal.

pub const HEIGHT_BITS: u32 = 10;
pub const SURFACE_TEXTURE_BITS: u32 = 15;
pub const SURFACE_TEXTURE_MASK: u32 = (1 << SURFACE_TEXTURE_BITS) - 1;
/// The greatest height that a surface holds. It stands for one that is out of sight.
pub const ENDLESS: i32 = (1 << (31 - SURFACE_TEXTURE_BITS)) - 1;
/// The ceiling of a cell that has no roof, and the top of a roof that has no end.
pub const NO_SURFACE: u32 = (ENDLESS as u32) << SURFACE_TEXTURE_BITS;

/// The flags of [`HeightCell::contents`](super::HeightCell::contents).
pub const HAS_SLAB: u32 = 1;
/// The cell is open, and its faces look inward.
pub const HAS_INNER_FACES: u32 = 2;
/// The cell is a see-through block. Its faces look outward, and have nothing behind them.
pub const IS_HOLLOW: u32 = 4;

#[inline]
pub fn pack_surface(height: i32, texture: u32) -> u32 {
    (height as u32) << SURFACE_TEXTURE_BITS | texture
}

#[inline]
pub fn surface_height(surface: u32) -> i32 {
    surface as i32 >> SURFACE_TEXTURE_BITS
}

#[inline]
pub fn surface_texture(surface: u32) -> u32 {
    surface & SURFACE_TEXTURE_MASK
}
