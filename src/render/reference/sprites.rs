//! The pixels of sprites. Twin of `shaders/sprites.wgsl`.
//!
//! A sprite faces the eye, so on the screen it is a rectangle at one depth: a [`Billboard`].
//! `setup/sprites.rs` projects and sorts them for every back end.

use super::light::finish_pixel;
use super::rays::Cast;
use super::sampler::{MipView, isotropic, rectangle_uv};
use super::walls::layer_before;
use crate::fixed::Q16_TO_Q8;
use crate::records::{Billboard, first_pixel, passes_alpha_test, unpack_light};
use crate::render::job::Job;

fn sprite_texel(job: &Job<'_>, sprite: &Billboard, [x, y]: [u32; 2]) -> u32 {
    let [left, top] = first_pixel(sprite.columns, sprite.rows);
    let uv = rectangle_uv(sprite.start, sprite.step, [x - left, y - top]);
    let mip = MipView::new(sprite.mip_offset, sprite.mip_size);
    let wraps = [false; 2];
    isotropic(job.tables.texels, mip, uv, wraps, job.features.smooth)
}

/// The depth test. A nearer solid wall hides its whole column, and a see-through one only the
/// pixels that it covers.
fn is_behind_wall(job: &Job<'_>, cast: &Cast, depth: u32, y: u32) -> bool {
    cast.solid.depth < depth || layer_before(job, cast, depth, y).is_some()
}

/// A sprite has one light all over, which needs only to be widened from Q.8 to Q.16.
fn shade_sprite(job: &Job<'_>, sprite: &Billboard, texel: u32, pixel: [u32; 2]) -> u32 {
    let light = unpack_light(sprite.light).map(|channel| channel << Q16_TO_Q8);
    finish_pixel(job, texel, sprite.depth, light, sprite.transmittance, pixel)
}

/// A pixel within a sprite's rectangle, if the sprite shows there.
pub fn sprite_pixel(
    job: &Job<'_>,
    sprite: &Billboard,
    cast: &Cast,
    pixel: [u32; 2],
) -> Option<u32> {
    if is_behind_wall(job, cast, sprite.depth, pixel[1]) {
        return None;
    }
    let texel = sprite_texel(job, sprite, pixel);
    passes_alpha_test(texel).then(|| shade_sprite(job, sprite, texel, pixel))
}
