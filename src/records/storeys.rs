//! How a frame with heights finds its patches of light.
//!
//! A cell has up to two *gaps* of air: one over its ground, and one over a roof that has a top. Each
//! is cut into equal *storeys*, and each storey has a patch. With N cells in the padded map, the table
//! of patches holds N for each of the three planes, and then [`STOREY_WORDS`] for each cell.

/// The patches whose foot lights the ground, whose top lights the ceiling, and whose foot lights the
/// roof's top.
pub const FLOOR_PLANE: u32 = 0;
pub const CEILING_PLANE: u32 = 1;
pub const ROOF_PLANE: u32 = 2;
pub const LIT_PLANES: u32 = 3;

/// A cell's words begin with the patches of this many storeys, from the bottom up.
pub const MAX_STOREYS: u32 = 4;
/// Each gap then has its low end and its high end, Q.10, and its number of storeys. With no upper
/// gap, that one's low end is `i32::MAX`.
pub const GAP_WORDS: u32 = 3;
pub const LOWER_GAP: u32 = MAX_STOREYS;
pub const UPPER_GAP: u32 = LOWER_GAP + GAP_WORDS;
pub const STOREY_WORDS: u32 = UPPER_GAP + GAP_WORDS;
