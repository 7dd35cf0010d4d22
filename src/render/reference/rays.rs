//! Casts one screen column's ray, and finds what it hits. Twin of `shaders/rays.wgsl`.
//!
//! A ray stops at the first solid wall. The see-through walls that it passes are its *layers*.
//!
//! It can hit two kinds of thing. A *face* is a wall along one side of a cell. A *slab* is a box
//! within a cell: a door, which has no thickness, or part of a sliding block. A side of a cell has
//! room for one face, so a block behind a see-through face is a slab too.

use super::screen::{HALF_PIXEL_Q8, right_of_middle, turned_right};
use super::sky::sky_for;
use super::walk::{Crossing, MAX_STEPS, Walk};
use super::walls::{far_wall, wall_for};
use crate::each::Each;
use crate::fixed::{UNIT, corner_of, mul_div, signed_mul_div};
use crate::records::{
    Column, MAX_LAYERS, MapCell, NO_FACE, NO_SLAB, NOT_A_DOOR, Params, Wall, face_on,
    is_see_through, opposite_side,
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

/// A face of a cell or of a slab that a ray has reached.
#[derive(Clone, Copy)]
pub struct Hit {
    pub face: u32,
    pub crossing: Crossing,
    /// The corner that the texture is measured from, Q.20.
    pub texture_origin: [i32; 2],
    /// [`NOT_A_DOOR`], or the way that the door slides, which its picture follows.
    pub door: u32,
    /// How far in front of the face its light is read, Q.20.
    pub light_offset: u32,
}

/// What becomes of a ray at a hit.
#[derive(PartialEq)]
enum Outcome {
    Passes,
    Stops,
    TooFar,
}

/// The ray through the centre of a column.
///
/// ```text
///      screen  ----+------*----     ray = forward + right * offset / focal length
///                  |     /
///          forward |    / ray       Every ray goes exactly 1 along `forward`, so the
///                  |   /            eye + t * ray is at depth t.
///                  eye
/// ```
///
/// Q.28, which holds up to 8. A frame is at most 14 focal lengths wide, so a ray is under 7.1 long.
#[inline]
pub fn ray_for(params: &Params, x: u32) -> [i32; 2] {
    let half_pixels = right_of_middle(params, x);
    let offset = half_pixels.unsigned_abs() * HALF_PIXEL_Q8;
    let sideways =
        turned_right(params.forward).each(|part| signed_mul_div(part, offset, params.focal[0]));
    [0, 1].each(|axis| params.forward[axis] + sideways[axis] * half_pixels.signum())
}

/// The depth of a crossing is the number of rays that reach it, Q.20. It needs no square root.
#[inline]
pub fn depth_of(walk: &Walk, crossing: Crossing) -> u32 {
    mul_div(crossing.distance, UNIT, walk.ray[crossing.axis])
}

/// Hands a hit's wall to `found`, if it is in range and there is room for it.
#[inline]
fn record_hit(
    job: &Job<'_>,
    walk: &Walk,
    hit: Hit,
    column: &mut Column,
    found: &mut impl FnMut(Option<u32>, Wall),
) -> Outcome {
    let depth = depth_of(walk, hit.crossing);
    if depth >= job.params.far {
        return Outcome::TooFar;
    }
    if depth < job.params.near {
        return Outcome::Passes;
    }
    if !is_see_through(hit.face) {
        found(None, wall_for(job, walk, hit, depth));
        return Outcome::Stops;
    }
    if column.layers < MAX_LAYERS as u32 {
        found(Some(column.layers), wall_for(job, walk, hit, depth));
        column.layers += 1;
    }
    Outcome::Passes
}

/// A ray may hit two things in a cell: the door or sliding block inside it, and then the face on
/// the side that it leaves by. A block's faces belong to the cells that look at it.
#[inline]
fn visit_cell(
    job: &Job<'_>,
    walk: &Walk,
    cell: MapCell,
    column: &mut Column,
    found: &mut impl FnMut(Option<u32>, Wall),
) -> Outcome {
    let mut outcome = Outcome::Passes;
    if cell.slab != NO_SLAB {
        let slab = &job.tables.slabs[cell.slab as usize - 1];
        if let Some(crossing) = walk.enter(slab) {
            let hit = Hit {
                // A ray that heads east meets a box's west face.
                face: face_on(slab.faces, opposite_side(walk.side_ahead(crossing.axis))),
                crossing,
                texture_origin: slab.origin,
                door: slab.door,
                light_offset: slab.light_offset,
            };
            if hit.face != NO_FACE {
                outcome = record_hit(job, walk, hit, column, found);
            }
        }
    }
    if cell.faces != [NO_FACE; 2] && outcome == Outcome::Passes {
        let crossing = walk.next_crossing();
        let face = face_on(cell.faces, walk.side_ahead(crossing.axis));
        if face != NO_FACE {
            let hit = Hit {
                face,
                crossing,
                texture_origin: corner_of(walk.cell),
                door: NOT_A_DOOR,
                light_offset: 0,
            };
            outcome = record_hit(job, walk, hit, column, found);
        }
    }
    outcome
}

/// Follows a column's ray from cell to cell. Calls `found` with each layer's number and wall, then
/// with `None` and the solid wall. The tuned CPU path shares this, and stores the walls its own way.
#[inline]
pub fn trace(job: &Job<'_>, x: u32, mut found: impl FnMut(Option<u32>, Wall)) -> Column {
    let (params, cells) = (&job.params, &**job.tables.cells);
    let mut walk = Walk::start_at(params.eye, ray_for(params, x));
    let mut column = if job.features.sky {
        sky_for(params, &walk)
    } else {
        Column::default()
    };
    let mut outcome = Outcome::Passes;
    for _ in 0..MAX_STEPS {
        if let Some(cell) = walk.contents(cells, params.map_size) {
            outcome = visit_cell(job, &walk, cell, &mut column, &mut found);
            if outcome != Outcome::Passes {
                break;
            }
        } else if walk.has_left(params.map_size) {
            break;
        }
        walk.advance();
    }
    if outcome != Outcome::Stops {
        found(None, far_wall(params));
    }
    column
}

/// Traces a column's ray, and keeps all that it finds.
pub fn cast_column(job: &Job<'_>, x: u32) -> Cast {
    let mut cast = Cast::default();
    cast.column = trace(job, x, |layer, wall| match layer {
        Some(layer) => cast.layers[layer as usize] = wall,
        None => cast.solid = wall,
    });
    cast
}
