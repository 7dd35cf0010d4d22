// Heights, and the words that hold them. Twin of `src/records/heights.rs`.
// A height is signed Q.10. A surface is one word: a height, above the number of a texture.

const HEIGHT_BITS = 10u;
const SURFACE_TEXTURE_BITS = 15u;
const SURFACE_TEXTURE_MASK = (1u << SURFACE_TEXTURE_BITS) - 1u;
const ENDLESS = (1i << (31u - SURFACE_TEXTURE_BITS)) - 1i;
const NO_SURFACE = u32(ENDLESS) << SURFACE_TEXTURE_BITS;

const HAS_SLAB = 1u;
const HAS_INNER_FACES = 2u;
const IS_HOLLOW = 4u;

fn pack_surface(height: i32, texture: u32) -> u32 {
    return (u32(height) << SURFACE_TEXTURE_BITS) | texture;
}

fn surface_height(surface: u32) -> i32 {
    return i32(surface) >> SURFACE_TEXTURE_BITS;
}

fn surface_texture(surface: u32) -> u32 {
    return surface & SURFACE_TEXTURE_MASK;
}
