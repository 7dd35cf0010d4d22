//! Projects and sorts sprites. Every back end takes the result, and the `f64` steps are all ones
//! that IEEE 754 fixes to the bit.

use std::cmp::Reverse;
use std::ops::Range;

use crate::Sprite;
use crate::error::Result;
use crate::fixed::{TILE, UNIT, quantise};
use crate::records::{Billboard, DETAILS, pack, unpack};
use crate::render::job::Job;
use crate::render::reference::light::{MIDDLE, clarity_at, light_at};
use crate::render::reference::sampler::detail_for;

/// One, in Q0.32.
pub const WHOLE: f64 = (1u64 << 32) as f64;

/// Says which sprites cannot show, so that they cost little.
pub trait Occluder {
    /// No sprite beyond this depth shows, Q.20.
    fn deepest(&self) -> u32 {
        u32::MAX
    }

    fn hides(&self, _columns: Range<u32>, _depth: u32) -> bool {
        false
    }
}

/// Hides nothing.
impl Occluder for () {}

/// The view's numbers, in tiles and pixels.
struct Projection {
    eye: [f64; 2],
    forward: [f64; 2],
    focal: [f64; 2],
    /// Where the line of sight meets the frame.
    centre: [f64; 2],
}

/// Fills `billboards` with the sprites that are on the screen, from far to near.
pub fn project(
    job: &Job<'_>,
    occluder: &impl Occluder,
    billboards: &mut Vec<Billboard>,
) -> Result<()> {
    let (params, lens) = (&job.params, &job.view.lens);
    let projection = Projection {
        eye: params
            .eye
            .map(|part| f64::from(part) / f64::from(TILE) - 1.0),
        forward: params.forward.map(|part| f64::from(part) / f64::from(UNIT)),
        focal: params.focal.map(|focal| f64::from(focal) / 256.0),
        centre: [
            f64::from(params.size[0]) / 2.0,
            f64::from(params.horizon) / 2.0,
        ],
    };
    let seen = lens.near.max(lens.sprite_near)
        ..lens
            .far
            .min((f64::from(occluder.deepest()) + 1.0) / f64::from(TILE));
    billboards.clear();
    for (index, sprite) in (0..).zip(job.view.sprites) {
        job.scene.atlas.check(sprite.last_texture)?;
        let offset = [0, 1].map(|axis| sprite.position[axis] - projection.eye[axis]);
        let depth = offset[0] * projection.forward[0] + offset[1] * projection.forward[1]
            - f64::from(sprite.depth_bias);
        if seen.contains(&depth) {
            let billboard = billboard_for(job, &projection, sprite, offset, depth, occluder);
            billboards.extend(billboard.map(|billboard| Billboard { index, ..billboard }));
        }
    }
    billboards.sort_unstable_by_key(|billboard| (Reverse(billboard.depth), billboard.index));
    Ok(())
}

/// The pixels of a frame whose centres lie in a span.
fn pixels_in([from, to]: [f64; 2], side: u32) -> Option<Range<u32>> {
    let is_on_screen = from < to && to > 0.0 && from < f64::from(side);
    let pixel = |edge: f64| ((edge - 0.5).ceil() as u32).min(side);
    is_on_screen
        .then(|| pixel(from)..pixel(to))
        .filter(|pixels| !pixels.is_empty())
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
    let (
        params,
        Projection {
            forward,
            focal,
            centre,
            ..
        },
    ) = (&job.params, projection);
    let per_tile = focal.map(|focal| focal / depth);
    let middle = centre[0] + (offset[1] * forward[0] - offset[0] * forward[1]) * per_tile[0];
    let texture = sprite.texture_seen_from(offset.map(|part| -part)).number();
    let [texels_across, texels_down] =
        unpack(job.tables.mip(texture, DETAILS - 1).size).map(f64::from);
    let scale = f64::from(sprite.scale);
    let extent = [
        scale * job.view.lens.sprite_width * texels_across / texels_down * per_tile[0],
        scale * per_tile[1],
    ];
    let top =
        centre[1] + (job.view.lens.eye_height - f64::from(sprite.elevation) - scale) * per_tile[1];
    let corner = [middle - extent[0] / 2.0, top];
    let fixed_depth = quantise(depth) as u32;
    if occluder.hides(
        pixels_in([corner[0], corner[0] + extent[0]], params.size[0])?,
        fixed_depth,
    ) {
        return None;
    }

    let longer = usize::from(texels_down > texels_across);
    let mip = job.tables.mip(
        texture,
        detail_for(params, (f64::from(TILE) / extent[longer]) as u32),
    );
    // Smoothing spreads cover by up to half a texel.
    let margin = if job.features.smooth {
        0.5
    } else {
        1.0 / 256.0
    };
    let covered = |axis: usize| {
        let (texels, [first, end]) = (
            f64::from(unpack(mip.size)[axis]),
            unpack(mip.covered[axis]).map(f64::from),
        );
        let edges = [(first - margin).max(0.0), (end + margin).min(texels)];
        pixels_in(
            edges.map(|edge| corner[axis] + edge / texels * extent[axis]),
            params.size[axis],
        )
    };
    let [columns, rows] = [covered(0)?, covered(1)?];
    let first = [columns.start, rows.start];
    let clarity = clarity_at(params, fixed_depth);
    let point = sprite.position.map(|part| quantise(part + 1.0));
    Some(Billboard {
        columns: pack(columns.start, columns.end),
        rows: pack(rows.start, rows.end),
        mip_offset: mip.offset,
        mip_size: mip.size,
        start: [0, 1].map(|axis| {
            ((f64::from(first[axis]) + 0.5 - corner[axis]) / extent[axis] * WHOLE) as u32
        }),
        step: extent.map(|extent| (WHOLE / extent) as u32),
        depth: fixed_depth,
        light: light_at(params, &job.tables, point, MIDDLE, clarity),
        clarity,
        index: 0,
    })
}
