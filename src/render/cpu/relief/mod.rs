//! The tuned CPU path for a frame with heights.
//!
//! The spans of sixteen columns are sorted into *bands*: one span for each lane, side by side on the
//! screen. A band is drawn down a strip with its records in registers, as a flat frame's walls are.
//! No two spans overlap, so the order is free, and only a band's ragged ends need a mask.
//!
//! | File | Holds |
//! |---|---|
//! | [`columns`] | The rays, and the bands of each block |
//! | [`bands`] | The choice of a band for a span |
//! | [`roster`] | The bands that cross a strip |
//! | [`facades`] | Walls of any height, solid and see-through |
//! | [`terraces`] | Floors, ceilings, tops and the sky |
//! | [`plane_rows`] | The rows of each plane in a strip |
//! | [`texel_windows`] | The squares of texels under a band of a plane |
//! | [`plane_light`] | The light on a plane |
//! | [`depths`] | Each pixel's depth, where a sprite or a see-through wall needs it |

mod bands;
pub mod columns;
pub mod depths;
pub mod facades;
mod plane_light;
pub mod plane_rows;
pub mod roster;
pub mod terraces;
mod texel_windows;
