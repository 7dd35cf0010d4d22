//! The pixels of floors, ceilings, the sky, walls and sprites. Twin of `shaders/surfaces.wgsl`.
//! Each returns a depth in place of a colour when the job asks for depths.

use super::light::{blend_lights, shade};
use super::rays::Cast;
use super::rows::{below_horizon, point_on};
use super::sampler::{Picture, nearest, sample, smooth, taps_for};
use crate::fixed::{FRACTION, TILE};
use crate::records::{Billboard, COVERED, Column, NO_DEPTH, OPAQUE, Row, Wall, span, unpack};
use crate::render::job::Job;

#[inline]
fn finish(
    job: &Job<'_>,
    texel: u32,
    depth: u32,
    light: [u32; 3],
    clarity: u32,
    pixel: [u32; 2],
) -> u32 {
    match (job.features.depth, job.features.shaded) {
        (true, _) => depth,
        (_, true) => shade(&job.params, texel, light, clarity, pixel),
        _ => texel | OPAQUE,
    }
}

/// The floor or ceiling at a point. Off the map it is that of the nearest cell.
#[inline]
pub fn plane_texture(job: &Job<'_>, point: [i32; 2], is_ceiling: bool) -> u32 {
    let size = job.params.map_size;
    let [x, y] = [0, 1].map(|axis| (point[axis] >> 20).clamp(1, size[axis] as i32 - 2) as u32);
    unpack(job.tables.cells[(y * size[0] + x) as usize].planes)[usize::from(is_ceiling)]
}

fn sky_pixel(job: &Job<'_>, column: &Column, above_horizon: u32) -> u32 {
    if job.features.depth {
        return NO_DEPTH;
    }
    let [offset, size] = job.params.sky_mip;
    let v = FRACTION - ((above_horizon.min(column.sky_height) * column.sky_step) >> 8);
    sample(
        job.tables.texels,
        Picture { offset, size },
        [column.sky_u, v],
        [true, false],
        job.features.smooth,
    ) | OPAQUE
}

/// `nodes` is the row's light, at every [`node_column`](super::rows::node_column).
pub fn plane_pixel(
    job: &Job<'_>,
    row: &Row,
    column: &Column,
    nodes: &[u32],
    [x, y]: [u32; 2],
) -> u32 {
    let params = &job.params;
    let below = below_horizon(params, y);
    let point = point_on(params, row, x);
    let texture = plane_texture(job, point, below < 0);
    if texture == 0 {
        return sky_pixel(job, column, below.unsigned_abs());
    }
    let mip = job.tables.mip(texture, row.sampling >> 8 & 255);
    let (picture, at) = (
        Picture {
            offset: mip.offset,
            size: mip.size,
        },
        point.map(|part| part as u32),
    );
    let texel = if job.features.smooth {
        // The footprint lies along the ray. Two factors of 2^15 fit.
        let extent = [0, 1].map(|axis| {
            let from_eye =
                (point[axis].wrapping_sub(params.eye[axis]) >> 12).clamp(-1 << 15, 1 << 15);
            ((from_eye * row.stretch as i32) >> 4).clamp(-(TILE as i32), TILE as i32)
        });
        let taps = taps_for((row.sampling >> 16 << 5) * unpack(mip.size)[0]);
        smooth(job.tables.texels, picture, at, [true; 2], extent, taps)
    } else {
        nearest(job.tables.texels, picture, at)
    };
    let node = (x >> params.node_shift) as usize;
    let light = blend_lights(
        nodes[node],
        nodes[node + 1],
        (x << (8 - params.node_shift)) & 255,
    );
    finish(job, texel, row.depth, light, row.clarity, [x, y])
}

/// How far down a wall a row is, Q0.32.
#[inline]
fn wall_v(job: &Job<'_>, wall: &Wall, y: u32) -> u32 {
    (job.params.headroom << 12).wrapping_add(
        wall.half_step
            .wrapping_mul(below_horizon(&job.params, y) as u32),
    )
}

fn wall_texel(job: &Job<'_>, wall: &Wall, y: u32) -> u32 {
    let (v, [width, height]) = (wall_v(job, wall, y) >> 12, unpack(wall.mip_size));
    if job.features.smooth {
        let picture = Picture {
            offset: wall.mip_offset,
            size: wall.mip_size,
        };
        smooth(
            job.tables.texels,
            picture,
            [wall.u, v],
            [true, false],
            [wall.spread as i32, 0],
            taps_for(wall.spread * width),
        )
    } else {
        job.tables.texels[(wall.texel + ((v * height) >> 20) * width) as usize]
    }
}

/// Light bends from the middle toward each end as a parabola, which keeps corner shade in the corner.
fn finish_wall(job: &Job<'_>, wall: &Wall, texel: u32, [x, y]: [u32; 2]) -> u32 {
    let from_middle = (wall_v(job, wall, y) >> 20) as i32 - 2048;
    let end = if from_middle < 0 {
        wall.top_light
    } else {
        wall.foot_light
    };
    let light = blend_lights(
        wall.middle_light,
        end,
        (from_middle * from_middle) as u32 >> 14,
    );
    finish(job, texel, wall.depth, light, wall.clarity, [x, y])
}

pub fn wall_pixel(job: &Job<'_>, wall: &Wall, pixel: [u32; 2]) -> u32 {
    finish_wall(job, wall, wall_texel(job, wall, pixel[1]), pixel)
}

/// The texel of a see-through wall, if it covers the row.
fn layer_texel(job: &Job<'_>, wall: &Wall, y: u32) -> Option<u32> {
    span(wall.rows)
        .contains(&y)
        .then(|| wall_texel(job, wall, y))
        .filter(|texel| texel >> 24 >= COVERED)
}

/// The nearest see-through wall that covers a pixel.
pub fn layer_pixel(job: &Job<'_>, cast: &Cast, pixel: [u32; 2]) -> Option<u32> {
    let layers = &cast.layers[..cast.column.layers as usize];
    layers.iter().find_map(|wall| {
        Some(finish_wall(
            job,
            wall,
            layer_texel(job, wall, pixel[1])?,
            pixel,
        ))
    })
}

pub fn sprite_pixel(
    job: &Job<'_>,
    sprite: &Billboard,
    cast: &Cast,
    [x, y]: [u32; 2],
) -> Option<u32> {
    if cast.solid.depth < sprite.depth {
        return None;
    }
    let from_corner = [x - unpack(sprite.columns)[0], y - unpack(sprite.rows)[0]];
    let at = [0, 1].map(|axis| {
        sprite.start[axis].wrapping_add(sprite.step[axis].wrapping_mul(from_corner[axis])) >> 12
    });
    let picture = Picture {
        offset: sprite.mip_offset,
        size: sprite.mip_size,
    };
    let texel = sample(
        job.tables.texels,
        picture,
        at,
        [false; 2],
        job.features.smooth,
    );
    let hides = |wall: &Wall| wall.depth < sprite.depth && layer_texel(job, wall, y).is_some();
    if texel >> 24 < COVERED || cast.layers[..cast.column.layers as usize].iter().any(hides) {
        return None;
    }
    Some(finish(
        job,
        texel,
        sprite.depth,
        blend_lights(sprite.light, 0, 0),
        sprite.clarity,
        [x, y],
    ))
}
