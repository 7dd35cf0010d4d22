//! Casts one screen column's ray into its walls. Twin of `shaders/rays.wgsl`.

use super::light::{FOOT, MIDDLE, TOP, clarity_at, light_at};
use super::sampler::detail_for;
use super::walk::{Crossing, MAX_STEPS, Walk};
use crate::fixed::{FRACTION, TILE, UNIT, mul_div, signed_mul_div};
use crate::records::{
    Column, MAX_LAYERS, NO_DEPTH, Params, SEE_THROUGH, Wall, face_on, pack, unpack,
};
use crate::render::job::Job;

/// Everything that a ray finds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Cast {
    pub solid: Wall,
    pub column: Column,
    /// Nearest first.
    pub layers: [Wall; MAX_LAYERS],
}

/// A face that a ray has reached.
#[derive(Clone, Copy)]
struct Hit {
    face: u32,
    crossing: Crossing,
    /// The corner that the texture is measured from, Q.20.
    origin: [i32; 2],
    /// As in a slab.
    door: u32,
    /// How far in front of the face its light is read, Q.20. A slab's own plane has none.
    standoff: i32,
}

/// Q.28. It is at most 7.1 long, because of the least focal length.
#[inline]
fn ray_for(params: &Params, x: u32) -> [i32; 2] {
    let half_pixels = (2 * x + 1) as i32 - params.size[0] as i32;
    let right = [-params.forward[1], params.forward[0]];
    let offset =
        right.map(|part| signed_mul_div(part, half_pixels.unsigned_abs() << 7, params.focal[0]));
    [0, 1].map(|axis| params.forward[axis] + offset[axis] * half_pixels.signum())
}

/// A bare wall at a depth. Its extent comes from its step, so that the step never runs off it.
#[inline]
fn wall_at(params: &Params, depth: u32) -> Wall {
    let half_step = mul_div(depth, 1 << 19, params.focal[1]).max(1);
    let level = params.headroom << 12;
    let [up, down] = [level, !level].map(|room| (room / half_step).min(1 << 17) as i32);
    let [top, end] = [params.horizon - up, params.horizon + down + 1]
        .map(|edge| (edge >> 1).clamp(0, params.size[1] as i32));
    Wall {
        rows: pack(top as u32, end as u32),
        half_step,
        depth,
        mip_size: pack(1, 1),
        ..Wall::default()
    }
}

#[inline]
fn wall_for(job: &Job<'_>, walk: &Walk, hit: Hit, depth: u32) -> Wall {
    let (params, tables) = (&job.params, &job.tables);
    let Crossing { axis, distance } = hit.crossing;
    let along = 1 - axis;
    let sideways = mul_div(distance, walk.ray[along], walk.ray[axis]) as i32;
    let mut point = [0; 2];
    point[along] = walk.origin[along] + sideways * walk.sign[along];
    point[axis] = walk.origin[axis] + distance as i32 * walk.sign[axis];
    point = [0, 1].map(|axis| {
        point[axis].clamp(
            walk.cell[axis] << 20,
            (walk.cell[axis] << 20) + FRACTION as i32,
        )
    });

    let mut wall = wall_at(params, depth);
    let is_reversed = if hit.door == 0 {
        walk.heading(axis) >= 2
    } else {
        hit.door == 2
    };
    let u = (point[along] - hit.origin[along]).clamp(0, FRACTION as i32) as u32;
    wall.u = if is_reversed { FRACTION - u } else { u };
    if params.anisotropy != 0 {
        wall.spread = mul_div(mul_div(depth, 256, params.focal[0]), UNIT, walk.ray[axis]).min(TILE);
    }
    let detail = detail_for(
        params,
        (wall.half_step >> 11).max(wall.spread >> params.anisotropy),
    );
    let mip = tables.mip(hit.face & !SEE_THROUGH, detail);
    (wall.mip_offset, wall.mip_size) = (mip.offset, mip.size);
    wall.texel = mip.offset + ((wall.u * unpack(mip.size)[0]) >> 20);

    point[axis] -= hit.standoff * walk.sign[axis];
    wall.clarity = clarity_at(params, depth);
    wall.foot_light = light_at(params, tables, point, FOOT, wall.clarity);
    wall.middle_light = light_at(params, tables, point, MIDDLE, wall.clarity);
    wall.top_light = light_at(params, tables, point, TOP, wall.clarity);
    wall
}

/// A heading, clockwise from east, in turns, Q.20.
fn turns_of(walk: &Walk) -> u32 {
    let [x, y] = walk.ray;
    let ratio = mul_div(x.min(y), 1 << 16, x.max(y));
    // A cubic that is within 0.1 degrees of the arc tangent.
    let mut turns =
        2 * ratio + ((((ratio * (65536 - ratio)) >> 16) * (2552 + ((692 * ratio) >> 16))) >> 12);
    if y > x {
        turns = TILE / 4 - turns;
    }
    if walk.sign[0] < 0 {
        turns = TILE / 2 - turns;
    }
    if walk.sign[1] < 0 {
        TILE - turns
    } else {
        turns
    }
}

/// The sky is a cylinder, so it sinks toward the frame's sides as a far wall would.
fn sky_for(params: &Params, walk: &Walk) -> Column {
    // Q.13, so that the squares of a ray 7.1 long fit.
    let [x, y] = walk.ray.map(|part| part >> 15);
    let length = (x * x + y * y).isqrt();
    let sky_step = mul_div(
        mul_div(params.sky_scale, 1 << 19, params.focal[1]),
        1 << 13,
        length,
    )
    .clamp(1, UNIT);
    Column {
        layers: 0,
        sky_u: (turns_of(walk) * params.sky_repeats) & FRACTION,
        sky_step,
        sky_height: (UNIT - 1) / sky_step,
    }
}

/// Takes in a hit, and says whether the ray goes on.
#[inline]
fn take(
    job: &Job<'_>,
    walk: &Walk,
    hit: Hit,
    column: &mut Column,
    found: &mut impl FnMut(Option<u32>, Wall),
) -> Outcome {
    let depth = mul_div(hit.crossing.distance, UNIT, walk.ray[hit.crossing.axis]);
    if depth >= job.params.far {
        return Outcome::TooFar;
    }
    if depth < job.params.near {
        return Outcome::Passes;
    }
    if hit.face & SEE_THROUGH == 0 {
        found(None, wall_for(job, walk, hit, depth));
        return Outcome::Stops;
    }
    if column.layers < MAX_LAYERS as u32 {
        found(Some(column.layers), wall_for(job, walk, hit, depth));
        column.layers += 1;
    }
    Outcome::Passes
}

#[derive(PartialEq)]
enum Outcome {
    Passes,
    Stops,
    TooFar,
}

/// Calls `found` with each see-through layer's number and wall, then with `None` and the solid wall.
#[inline]
pub fn cast_with(job: &Job<'_>, x: u32, mut found: impl FnMut(Option<u32>, Wall)) -> Column {
    let (params, cells) = (&job.params, &**job.tables.cells);
    let mut walk = Walk::start(params.eye, ray_for(params, x));
    let mut column = if job.features.sky {
        sky_for(params, &walk)
    } else {
        Column::default()
    };
    let mut outcome = Outcome::Passes;
    for _ in 0..MAX_STEPS {
        if let Some(cell) = walk.contents(cells, params.map_size) {
            if cell.slab != 0 {
                let slab = &job.tables.slabs[cell.slab as usize - 1];
                if let Some(crossing) = walk.enter(slab) {
                    let face = face_on(slab.faces, walk.heading(crossing.axis) ^ 2);
                    let hit = Hit {
                        face,
                        crossing,
                        origin: slab.origin,
                        door: slab.door,
                        standoff: TILE as i32 / 8,
                    };
                    outcome = take(job, &walk, hit, &mut column, &mut found);
                }
            }
            if cell.faces != [0; 2] && outcome == Outcome::Passes {
                let crossing = walk.exit();
                let face = face_on(cell.faces, walk.heading(crossing.axis));
                if face != 0 {
                    let hit = Hit {
                        face,
                        crossing,
                        origin: walk.cell.map(|part| part << 20),
                        door: 0,
                        standoff: 0,
                    };
                    outcome = take(job, &walk, hit, &mut column, &mut found);
                }
            }
            if outcome != Outcome::Passes {
                break;
            }
        } else if walk.has_left(params.map_size) {
            break;
        }
        walk.advance();
    }
    if outcome != Outcome::Stops {
        // Texel 0 is black, and with no clarity only the fog shows.
        found(
            None,
            Wall {
                depth: NO_DEPTH,
                ..wall_at(params, params.far)
            },
        );
    }
    column
}

pub fn cast(job: &Job<'_>, x: u32) -> Cast {
    let mut cast = Cast::default();
    cast.column = cast_with(job, x, |layer, wall| match layer {
        Some(layer) => cast.layers[layer as usize] = wall,
        None => cast.solid = wall,
    });
    cast
}
