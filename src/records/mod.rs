//! The plain data that every back end reads. `shaders/records.wgsl` declares the same structs, and
//! a test holds the two to one layout.
//!
//! Positions are in *padded* map coordinates: the map has a ring of empty cells around it, so that
//! its outer faces can be seen from outside, and its first cell is at (1, 1).

mod heights;
mod packing;
mod storeys;

use bytemuck::{Pod, Zeroable};
pub use heights::*;
pub use packing::*;
pub use storeys::*;

/// The see-through walls that a column keeps, nearest first. Further ones are not drawn.
pub const MAX_LAYERS: usize = 4;
/// The depth of the sky, and of a ray that hit nothing.
pub const NO_DEPTH: u32 = u32::MAX;
/// The texture of a ceiling that is not there.
pub const OPEN_SKY: u32 = 0;
pub const NO_SLAB: u32 = 0;

/// Entries for each texture in the table of mip levels. Entry n is the level that is about 2^n
/// texels across, or the whole texture if that is smaller, so `log2_size` names a level.
pub const MIP_SIZES: u32 = 11;
/// The entry that is always the whole texture.
pub const FULL_SIZE: u32 = MIP_SIZES - 1;

/// A *patch* is one cell's part of the lightmap. Its samples are 1 / 2^this of a tile apart.
pub const PATCH_STEP_BITS: u32 = 3;
/// Samples along one side of a patch, both edges included.
pub const PATCH_SIDE: u32 = (1 << PATCH_STEP_BITS) + 1;
/// Samples at one height.
pub const PATCH_LAYER: u32 = PATCH_SIDE * PATCH_SIDE;
/// Samples in a patch: at the floor, half way up and at the ceiling, in that order.
pub const PATCH_SAMPLES: u32 = 3 * PATCH_LAYER;
/// The patch that every solid block shares.
pub const BLOCK_PATCH: u32 = 0;

/// The values of [`Slab::door`].
pub const NOT_A_DOOR: u32 = 0;
pub const DOOR_TO_EAST_OR_SOUTH: u32 = 1;
pub const DOOR_TO_WEST_OR_NORTH: u32 = 2;

#[cfg(feature = "gpu")]
pub trait Record {
    fn first_wrong_field(&self, found: &Self) -> Option<String>;
}

/// Declares GPU-shared structs, and lists their fields for the layout test and failure reports.
macro_rules! records {
    ($($(#[$doc:meta])* struct $name:ident { $($(#[$note:meta])* $field:ident: $type:ty,)* })*) => {
        $(
            $(#[$doc])*
            #[repr(C)]
            #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
            pub struct $name { $($(#[$note])* pub $field: $type,)* }

            #[cfg(feature = "gpu")]
            impl Record for $name {
                fn first_wrong_field(&self, found: &Self) -> Option<String> {
                    $(if self.$field != found.$field {
                        let field = concat!(stringify!($name), ".", stringify!($field));
                        return Some(format!("{field} is {:?}, not {:?}", found.$field, self.$field));
                    })*
                    None
                }
            }
        )*

        #[cfg(test)]
        pub const LAYOUTS: &[(&str, usize, &[(&str, usize, &str)])] = &[$((
            stringify!($name),
            size_of::<$name>(),
            &[$((stringify!($field), std::mem::offset_of!($name, $field), stringify!($type))),*],
        )),*];
    };
}

records! {
    /// What is the same for a whole frame.
    struct Params {
        /// Of the world in pixels, after supersampling or the render scale.
        size: [u32; 2],
        /// In cells, with the padding.
        map_size: [u32; 2],
        /// Q.20.
        eye: [i32; 2],
        /// A unit vector in Q.28. The eye's right is this turned a quarter clockwise.
        forward: [i32; 2],
        /// Across and down, in pixels, Q.8. The first is at least a fourteenth of the width.
        focal: [u32; 2],
        /// The colours of ceiling and floor, if the whole map has one of each. They spare the fast
        /// back ends a look at the map, and the reference does without them.
        flat_colours: [u32; 2],
        /// The offset and size of the sky's mipmap.
        sky_mip: [u32; 2],
        /// In half pixels from the top.
        horizon: i32,
        /// From the eye up to the ceiling, Q.20, from 1/64 to 63/64.
        eye_to_ceiling: u32,
        /// Walls are seen at depths from `near` up to but not including `far`, Q.20.
        near: u32,
        far: u32,
        /// The smallest mip level that may be used.
        min_log2_size: u32,
        /// Footprints along a surface's long axis shrink by 2 to this power when choosing a mipmap.
        log2_anisotropy: u32,
        /// The depth at which fog hides half, Q.20, or 0 for no fog.
        fog_depth: u32,
        fog_colour: u32,
        /// How many times the sky's texture goes round the horizon.
        sky_repeats: u32,
        /// The sky's heights for each unit of slope above the horizon, Q.16.
        sky_scale: u32,
        /// A row's light probes are 2 to this power pixels apart, at most 256.
        probe_shift: u32,
        /// Overlay bins are 2 to this power pixels on a side.
        bin_shift: u32,
        bins_across: u32,
        /// Whether the tables of light are to be read.
        lit: u32,
        /// These three are only for a frame with heights. The eye's height, Q.10.
        eye_height: i32,
        /// The surface of the plain around the map.
        outside: u32,
        /// The height that nothing reaches above, Q.10, or `ENDLESS`.
        highest: i32,
        /// The pixels of the world for each of the frame's, before supersampling. Q.16, at most 1.
        world_step: u32,
    }

    /// One cell, as rays see it.
    struct MapCell {
        /// The faces that stop a ray leaving the cell: north and east, then south and west.
        faces: [u32; 2],
        /// The floor's texture in the low half, the ceiling's (or `OPEN_SKY`) in the high half.
        planes: u32,
        /// One more than the index of the cell's slab, or `NO_SLAB`.
        slab: u32,
    }

    /// One cell of a map with heights, as rays see it. A ray that finds the first four words as
    /// they were in the last cell, and no contents, reads no more.
    struct HeightCell {
        /// The surface of the floor, or of a block's top.
        ground: u32,
        /// The surfaces under and over the roof, or `NO_SURFACE`.
        ceiling: u32,
        roof: u32,
        /// Flags for the thin walls that it has, such as `HAS_SLAB`.
        contents: u32,
        /// A block's faces or inner faces, packed as in a `MapCell`, or none.
        faces: [u32; 2],
        /// The textures that were given for the ground's sides, in the low half, and for the roof's.
        sides: u32,
        /// The height that the pictures on the ground's sides stand on, Q.10.
        anchor: i32,
        /// Where inner or hollow faces end, Q.10.
        wall_top: i32,
        /// As a `MapCell`'s.
        slab: u32,
        /// The height that the slab's pictures stand on, Q.10.
        slab_foot: i32,
        /// The surface of the slab's lid. A door and a see-through block have no texture there.
        slab_top: u32,
    }

    /// An axis-aligned box in one cell: a door, part of a sliding block, or a block that stands
    /// behind a see-through face.
    struct Slab {
        /// Corners, Q.20.
        low: [i32; 2],
        high: [i32; 2],
        /// The outer faces, packed as in a cell. Rays pass a side that has none.
        faces: [u32; 2],
        /// The corner that textures are measured from, Q.20.
        origin: [i32; 2],
        /// Whether it is a door, and which way that slides.
        door: u32,
        /// How far in front of a face its light is read, Q.20.
        light_offset: u32,
        padding: [u32; 2],
    }

    /// One mip level of one texture.
    struct Mip {
        /// Where its rows begin in the table of texels.
        offset: u32,
        /// Width in the low half, height in the high half.
        size: u32,
        /// The columns and the rows that have any coverage, as spans.
        covered: [u32; 2],
    }

    /// One wall in one screen column.
    struct Wall {
        /// The first row in the low half, the row after the last in the high half.
        rows: u32,
        /// How far down the wall half a pixel goes, Q0.32, at least 1.
        half_step: u32,
        /// The index of the top texel of the texture's column.
        top_texel: u32,
        /// This and `mip_offset` are those of the [`Mip`] that it shows.
        mip_size: u32,
        /// Q.20, or `NO_DEPTH`.
        depth: u32,
        /// Across the texture, Q.20.
        u: u32,
        /// How much of `u` the pixel spans, Q.20, at most a tile.
        footprint: u32,
        mip_offset: u32,
        /// Light at the foot, middle and top, times the transmittance.
        foot_light: u32,
        middle_light: u32,
        top_light: u32,
        /// The share that shows through the fog, Q.8, from 0 to 1.
        transmittance: u32,
    }

    /// What a screen column holds besides its walls.
    struct Column {
        /// See-through walls in front of the solid one.
        layers: u32,
        /// Across the sky's texture, Q.20.
        sky_u: u32,
        /// How far up the sky half a pixel goes, Q.28.
        sky_step: u32,
        /// The half pixels from the horizon to the sky's top.
        sky_height: u32,
    }

    /// One screen row of floor or ceiling.
    struct Row {
        /// The point under the middle of the row, Q.20, wrapping.
        centre: [i32; 2],
        /// The move for half a pixel to the right, in Q.(20 + n), where n is the row's *step bits*.
        step: [i32; 2],
        /// The step bits, the mip level and the footprint. See [`pack_sampling`].
        sampling: u32,
        /// Q.20.
        depth: u32,
        /// The footprint as a share of the depth, Q.16, at most a half.
        footprint_ratio: u32,
        /// As a wall's.
        transmittance: u32,
    }

    /// A run of rows in one screen column of a frame with heights, all on one surface.
    struct Span {
        /// Packed as a wall's. Never empty.
        rows: u32,
        /// One of [`span_kind`].
        kind: u32,
        /// A plane's surface. For a wall, its texture and the height that this stands on.
        surface: u32,
        /// The cell in which a plane ends, or from which a wall is seen: x in the low half.
        cell: u32,
        /// The cell in which a plane begins.
        first_cell: u32,
        /// A wall's depth, and its distance from the eye along its axis, Q.20.
        depth: u32,
        distance: u32,
        /// The slab that a wall belongs to, as in a `MapCell`.
        slab: u32,
    }

    /// One screen row of a plane that lies a unit of height from the eye. The `Row` of a plane at
    /// any other height is in proportion.
    struct UnitRow {
        /// From the eye to the point under the middle of the row, Q.20.
        ahead: [i32; 2],
        /// As a row's.
        step: [i32; 2],
        depth: u32,
        /// The step bits in the low half, and a row's footprint ratio in the high half.
        sampling: u32,
        /// The side of a pixel's footprint that chooses the mip level, Q.20.
        longer_side: u32,
        /// How many times the fog halves what shows at this depth, Q.16.
        halvings: u32,
    }

    /// A sprite on the screen.
    struct Billboard {
        /// Its pixels: the first in the low half, the end in the high half. Never empty.
        columns: u32,
        rows: u32,
        mip_offset: u32,
        mip_size: u32,
        /// Texture coordinates at its first pixel, and their change for each pixel, Q0.32.
        start: [u32; 2],
        step: [u32; 2],
        /// Q.20.
        depth: u32,
        /// Its light times the transmittance, as a wall's.
        light: u32,
        /// The RGBA that is laid over it, as the fog leaves that colour.
        tint: u32,
        /// Its place in the view's list, which breaks ties in depth.
        index: u32,
    }

    /// One fill, blit or line of the overlay.
    struct OverlayItem {
        /// Its pixels, packed as a billboard's.
        columns: u32,
        rows: u32,
        /// RGBA, red lowest. It multiplies a blit's texels.
        colour: u32,
        kind: u32,
        /// A blit's texture coordinates, as a billboard's. For a line, see [`pack_line`].
        start: [u32; 2],
        step: [u32; 2],
        mip_offset: u32,
        mip_size: u32,
        padding: [u32; 2],
    }
}

/// The values of [`OverlayItem::kind`].
pub mod overlay_kind {
    pub const FILL: u32 = 0;
    pub const BLIT: u32 = 1;
    pub const SMOOTH_BLIT: u32 = 2;
    pub const SHALLOW_LINE: u32 = 3;
    pub const STEEP_LINE: u32 = 4;
}

/// The values of [`Span::kind`]. The three planes come first, in the order of their light.
pub mod span_kind {
    pub const GROUND: u32 = super::FLOOR_PLANE;
    pub const CEILING: u32 = super::CEILING_PLANE;
    pub const ROOF: u32 = super::ROOF_PLANE;
    pub const OPEN_AIR: u32 = 3;
    /// What lies past the far limit. From here on, a span is drawn as a wall.
    pub const VOID: u32 = 4;
    /// A wall on a line of constant x, and of constant y.
    pub const WALL_X: u32 = 5;
    pub const WALL_Y: u32 = 6;
}

impl HeightCell {
    /// Any place off the map, given [`Params::outside`].
    #[inline]
    pub fn outside(ground: u32) -> Self {
        Self {
            ground,
            ceiling: NO_SURFACE,
            roof: NO_SURFACE,
            ..Self::default()
        }
    }
}

impl Params {
    /// How many probes a row has: one at or before each pixel, and one after the last.
    #[inline]
    pub fn probes_across(&self) -> u32 {
        ((self.size[0] - 1) >> self.probe_shift) + 2
    }
}
