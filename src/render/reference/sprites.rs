//! The pixels of sprites. Twin of `shaders/sprites.wgsl`.
//!
//! A sprite faces the eye, so on the screen it is a rectangle at one depth: a [`Billboard`].
//! `setup/sprites.rs` projects and sorts them for every back end.
//!
//! ```text
//!                             . ' |  shows
//!                       . '       |
//!   ==ceiling==   . ' +- - - - - -|- - - one tile up
//!           . '       |           |  hidden
//!   eye *             | wall      | sprite
//!   ----floor---------+-----------+----
//! ```
//!
//! Walls and ceilings all end one tile up. A line of sight that clears a wall has therefore passed
//! that height in front of it, and met either a ceiling or nothing at all. So a sprite behind a wall
//! shows exactly where the sky would. Below the wall's foot, the floor is always in the way.
//!
//! A sprite in front of the wall is drawn whole, even where it reaches through floor or ceiling.

use super::light::{finish_pixel, transmittance_at};
use super::overlay::ALPHA_TOP_BIT;
use super::planes::plane_texture;
use super::rays::Cast;
use super::rows::point_on;
use super::sampler::{MipView, isotropic, mix_texels, rectangle_uv};
use super::walls::layer_before;
use crate::each::Each;
use crate::fixed::Q16_TO_Q8;
use crate::records::{
    Billboard, OPAQUE, OPEN_SKY, Row, Wall, alpha_of, first_pixel, passes_alpha_test, span,
    unpack_light,
};
use crate::render::job::Job;

pub fn sprite_texel(job: &Job<'_>, sprite: &Billboard, [x, y]: [u32; 2]) -> u32 {
    let [left, top] = first_pixel(sprite.columns, sprite.rows);
    let uv = rectangle_uv(sprite.start, sprite.step, [x - left, y - top]);
    let mip = MipView::new(sprite.mip_offset, sprite.mip_size);
    let wraps = [false; 2];
    isotropic(job.tables.texels, mip, uv, wraps, job.features.smooth)
}

/// Whether a pixel lies above its column's solid wall, with no ceiling in the way.
fn is_sky_above(job: &Job<'_>, row: &Row, wall: &Wall, [x, y]: [u32; 2]) -> bool {
    let is_ceiling = true;
    y < span(wall.rows).start
        && plane_texture(job, point_on(&job.params, row, x), is_ceiling) == OPEN_SKY
}

/// The depth test. A nearer solid wall hides all of its column but the sky, and a see-through one
/// only the pixels that it covers.
fn is_behind_wall(job: &Job<'_>, row: &Row, cast: &Cast, depth: u32, [x, y]: [u32; 2]) -> bool {
    (cast.solid.depth < depth && !is_sky_above(job, row, &cast.solid, [x, y]))
        || layer_before(job, cast, depth, y).is_some()
}

/// Lays a tint over a finished pixel.
fn with_tint(job: &Job<'_>, colour: u32, tint: u32) -> u32 {
    let alpha = alpha_of(tint);
    if job.features.depth || alpha == 0 {
        return colour;
    }
    mix_texels(colour, tint, alpha + (alpha >> ALPHA_TOP_BIT)) | OPAQUE
}

/// A sprite has one light all over, which needs only to be widened from Q.8 to Q.16.
pub fn shade_sprite(job: &Job<'_>, sprite: &Billboard, texel: u32, pixel: [u32; 2]) -> u32 {
    let light = unpack_light(sprite.light).each(|channel| channel << Q16_TO_Q8);
    let transmittance = transmittance_at(&job.params, sprite.depth);
    let colour = finish_pixel(job, texel, sprite.depth, light, transmittance, pixel);
    with_tint(job, colour, sprite.tint)
}

/// A pixel within a sprite's rectangle, if the sprite shows there.
pub fn sprite_pixel(
    job: &Job<'_>,
    sprite: &Billboard,
    row: &Row,
    cast: &Cast,
    pixel: [u32; 2],
) -> Option<u32> {
    if is_behind_wall(job, row, cast, sprite.depth, pixel) {
        return None;
    }
    let texel = sprite_texel(job, sprite, pixel);
    passes_alpha_test(texel).then(|| shade_sprite(job, sprite, texel, pixel))
}
