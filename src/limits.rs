//! The sizes past which input is refused. The fixed-point maths relies on those of scenes and views.

/// Cells along one side of a map.
pub const MAP_SIDE: u32 = 1024;
/// Texels along one side of a texture.
pub const TEXTURE_SIDE: u32 = 1024;
/// Textures in a scene. A face keeps its texture's number in 15 bits.
pub const TEXTURES: usize = 32_767;
/// Texels in a scene, mipmaps included: what one 8192 x 8192 GPU texture holds.
pub const TEXELS: usize = 1 << 26;
/// Sprites in a view.
pub const SPRITES: usize = 65_536;
/// Pixels along one side of a frame, after supersampling, or of a picture file.
pub const FRAME_SIDE: u32 = 16_384;
/// How far outside the largest map an eye may stand, in tiles. Keeps distances within Q.20.
pub const EYE_MARGIN: f64 = 256.0;
/// How far above or below 0 a floor, a ceiling or a top may be, in tiles.
pub const HEIGHT: f64 = 32.0;
/// The same for the feet of an eye, and for a light. With it, no height is 128 tiles from an eye.
pub const ELEVATION: f64 = 64.0;
/// The same for a point that a ray or a path starts or ends at.
pub const POINT_HEIGHT: f64 = 128.0;
/// From a body's middle to its sides, in tiles. It bounds the cells that a stride looks at.
pub const BODY_RADIUS: f64 = 4.0;
/// The farthest far limit, in tiles.
pub const FAR: f64 = 2000.0;
/// Point lights in a scene.
pub const FIXED_LIGHTS: usize = 4096;
/// Point lights in a view.
pub const MOVING_LIGHTS: usize = 64;
/// The reach of a point light, in tiles.
pub const LIGHT_RADIUS: f64 = 16.0;
/// Fills, blits, lines and glyphs in an overlay.
pub const OVERLAY_ITEMS: usize = 16_384;
/// How far an overlay's coordinates may lie from the frame's corner, in pixels.
pub const OVERLAY_REACH: i32 = 1 << 20;
/// Bytes in one input file.
pub const FILE_BYTES: u64 = 64 << 20;
/// Bytes in a zip, and in all of its files together once they are unpacked.
pub const ZIP_BYTES: u64 = 256 << 20;
/// Files and folders in a zip.
pub const ZIP_ENTRIES: usize = 10_000;
/// Bytes in the name of a file in a zip or in memory, with its folders.
pub const NAME_BYTES: usize = 1024;
