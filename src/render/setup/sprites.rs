//! Projects and sorts sprites. Every back end takes the result, and the `f64` steps are all ones
//! that IEEE 754 fixes to the bit.

use std::cmp::Reverse;
use std::ops::Range;

use super::projection::Projection;
use crate::each::Each;
use crate::error::Result;
use crate::fixed::{Q32_ONE, TILE, quantise, quantise_height};
use crate::records::{BYTE_MAX, Billboard, FULL_SIZE, Mip, pack, pack_light, unpack, with_alpha};
use crate::render::job::Job;
use crate::render::reference::ladders::light_in_air;
use crate::render::reference::light::{MIDDLE, light_at, transmittance_at};
use crate::render::reference::sampler::{log2_size_for, mix_texels};
use crate::{Lens, Sprite, limits};

/// More than the share of its height by which rounding can lower a wall's top.
const ROUNDING_SLACK: f64 = 1.0 / 4096.0;

/// Says which sprites cannot show, so that they cost little.
pub trait Occluder {
    /// The depth of the farthest solid wall, Q.20.
    fn deepest(&self) -> u32 {
        u32::MAX
    }

    /// Whether walls hide a sprite in these columns. Its top row is given if the scene has a sky.
    fn hides(&self, _columns: Range<u32>, _top_row: Option<u32>, _depth: u32) -> bool {
        false
    }
}

/// Hides nothing.
impl Occluder for () {}

/// Fills `billboards` with the sprites that are on the screen, from far to near.
pub fn project(
    job: &Job<'_>,
    occluder: &impl Occluder,
    billboards: &mut Vec<Billboard>,
) -> Result<()> {
    let (projection, lens) = (Projection::of(job), &job.view.lens);
    let seen = lens.near.max(lens.sprite_near)..lens.far;
    let deepest = (f64::from(occluder.deepest()) + 1.0) / f64::from(TILE);
    billboards.clear();
    for (index, sprite) in (0..).zip(job.view.sprites) {
        for &texture in sprite.textures() {
            job.scene.atlas.check(texture)?;
        }
        let offset = [0, 1].each(|axis| sprite.position[axis] - projection.eye[axis]);
        let depth = offset[0] * projection.forward[0] + offset[1] * projection.forward[1]
            - f64::from(sprite.depth_bias);
        if seen.contains(&depth) && (depth < deepest || may_rise_above(job, sprite, depth, deepest))
        {
            let billboard = billboard_for(job, &projection, sprite, offset, depth, occluder);
            billboards.extend(billboard.map(|billboard| Billboard { index, ..billboard }));
        }
    }
    billboards.sort_unstable_by_key(|billboard| (Reverse(billboard.depth), billboard.index));
    Ok(())
}

/// Whether a sprite's top may show against the sky, above a nearer wall. Depths are in tiles.
#[inline]
fn may_rise_above(job: &Job<'_>, sprite: &Sprite, depth: f64, wall_depth: f64) -> bool {
    let above_eye = |height: f64| height - job.view.eye_level();
    let top = f64::from(sprite.elevation) + f64::from(sprite.scale);
    // The slopes from the eye to the two tops, cross-multiplied.
    let is_steeper =
        || above_eye(top) * wall_depth > above_eye(1.0) * depth * (1.0 - ROUNDING_SLACK);
    job.features.sky && (job.features.heights || is_steeper())
}

/// The first pixel whose centre lies at or past an edge, or 0.
#[inline]
fn pixel_from(edge: f64) -> u32 {
    (edge - 0.5).ceil() as u32
}

/// The pixels of a frame whose centres lie in a span.
#[inline]
fn pixels_in([from, to]: [f64; 2], side: u32) -> Option<Range<u32>> {
    let is_on_screen = from < to && to > 0.0 && from < f64::from(side);
    let pixel = |edge: f64| pixel_from(edge).min(side);
    is_on_screen
        .then(|| pixel(from)..pixel(to))
        .filter(|pixels| !pixels.is_empty())
}

/// Where a sprite's whole texture lies on the screen, in pixels.
struct Rectangle {
    corner: [f64; 2],
    extent: [f64; 2],
}

impl Projection {
    /// Something a tile long at a depth is `focal / depth` pixels long. `offset` is from the eye.
    #[inline]
    fn rectangle(
        &self,
        lens: &Lens,
        sprite: &Sprite,
        texels: [f64; 2],
        offset: [f64; 2],
        depth: f64,
    ) -> Rectangle {
        let per_tile = self.focal.each(|focal| focal / depth);
        let scale = f64::from(sprite.scale);
        let extent = [
            scale * lens.sprite_width * texels[0] / texels[1] * per_tile[0],
            scale * per_tile[1],
        ];
        let to_the_right = offset[1] * self.forward[0] - offset[0] * self.forward[1];
        let top_below_eye = self.eye_height - f64::from(sprite.elevation) - scale;
        let middle = self.centre[0] + to_the_right * per_tile[0];
        let top = self.centre[1] + top_below_eye * per_tile[1];
        Rectangle {
            corner: [middle - extent[0] / 2.0, top],
            extent,
        }
    }
}

/// The pixels on one axis in which a sprite has any coverage, which spares its clear margins.
#[inline]
fn covered_pixels(
    job: &Job<'_>,
    rectangle: &Rectangle,
    mip: &Mip,
    axis: usize,
) -> Option<Range<u32>> {
    // Smoothing spreads coverage by up to half a texel. Without it, only rounding does.
    let margin = if job.features.smooth {
        0.5
    } else {
        1.0 / 256.0
    };
    let texels = f64::from(unpack(mip.size)[axis]);
    let [first, end] = unpack(mip.covered[axis]).each(f64::from);
    let edges = [(first - margin).max(0.0), (end + margin).min(texels)];
    pixels_in(
        edges.each(|edge| rectangle.corner[axis] + edge / texels * rectangle.extent[axis]),
        job.params.size[axis],
    )
}

/// A sprite takes the light at its middle, or half a tile above its foot if it is taller than one.
#[inline]
fn light_of(job: &Job<'_>, sprite: &Sprite, transmittance: u32) -> u32 {
    if let Some(own) = sprite.light.filter(|_| job.view.lighting) {
        let dimmed = |channel: u8| (u32::from(channel) * transmittance + BYTE_MAX / 2) / BYTE_MAX;
        return pack_light(own.each(dimmed));
    }
    let point = sprite.position.each(|part| quantise(part + 1.0));
    if !job.features.heights {
        return light_at(&job.params, &job.tables, point, MIDDLE, transmittance);
    }
    let middle = f64::from(sprite.elevation) + f64::from(sprite.scale.min(1.0)) / 2.0;
    let height = quantise_height(middle.clamp(-limits::ELEVATION, limits::ELEVATION));
    light_in_air(job, point, height, transmittance)
}

/// Fog lies in front of a tint, as it does in front of the sprite.
#[inline]
fn tint_of(job: &Job<'_>, sprite: &Sprite, transmittance: u32) -> u32 {
    let tint = u32::from_le_bytes(sprite.tint);
    let in_fog = mix_texels(job.params.fog_colour, tint, transmittance);
    with_alpha(in_fog, sprite.tint[3].into())
}

#[inline]
fn billboard_for(
    job: &Job<'_>,
    projection: &Projection,
    sprite: &Sprite,
    offset: [f64; 2],
    depth: f64,
    occluder: &impl Occluder,
) -> Option<Billboard> {
    let params = &job.params;
    let texture = sprite.texture_seen_from(offset.each(|part| -part)).number();
    let texels = unpack(job.tables.mip(texture, FULL_SIZE).size).each(f64::from);
    let rectangle = projection.rectangle(&job.view.lens, sprite, texels, offset, depth);
    let Rectangle { corner, extent } = rectangle;
    let fixed_depth = quantise(depth) as u32;
    let all_columns = pixels_in([corner[0], corner[0] + extent[0]], params.size[0])?;
    let top_row = job.features.sky.then(|| pixel_from(corner[1]));
    if occluder.hides(all_columns, top_row, fixed_depth) {
        return None;
    }

    let longer = usize::from(texels[1] > texels[0]);
    let footprint = (f64::from(TILE) / extent[longer]) as u32;
    let mip = job.tables.mip(texture, log2_size_for(params, footprint));
    let columns = covered_pixels(job, &rectangle, &mip, 0)?;
    let rows = covered_pixels(job, &rectangle, &mip, 1)?;
    let first = [columns.start, rows.start];
    let transmittance = transmittance_at(params, fixed_depth);
    Some(Billboard {
        columns: pack(columns.start, columns.end),
        rows: pack(rows.start, rows.end),
        mip_offset: mip.offset,
        mip_size: mip.size,
        start: [0, 1].each(|axis| {
            ((f64::from(first[axis]) + 0.5 - corner[axis]) / extent[axis] * Q32_ONE) as u32
        }),
        step: extent.each(|extent| (Q32_ONE / extent) as u32),
        depth: fixed_depth,
        light: light_of(job, sprite, transmittance),
        tint: tint_of(job, sprite, transmittance),
        index: 0,
    })
}
