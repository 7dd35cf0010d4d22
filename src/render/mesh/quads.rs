//! Finds the faces of a cell that can be seen from within it, by the rules of `reference/spans.rs`.

use crate::Side;
use crate::fixed::{TILE, height_in_tiles};
use crate::records::{
    DOOR_TO_WEST_OR_NORTH, HAS_INNER_FACES, HAS_SLAB, HeightCell, IS_HOLLOW, NO_FACE, NO_SURFACE,
    NOT_A_DOOR, face_on, is_see_through, surface_height, surface_texture, texture_of, unpack,
};
use crate::render::job::Job;
use crate::scene::Place;

/// A wall is cut into pieces of at most this height, Q.10, so that its light keeps its detail.
const TALLEST_PIECE: usize = 4 << crate::records::HEIGHT_BITS;
/// An inner face stands this far in front of whatever is behind it, in tiles.
const DECAL_GAP: f64 = 1.0 / 1024.0;
/// How far the plain around the map reaches, in tiles.
const PLAIN_REACH: f64 = crate::limits::FAR;

/// In the order of drawing, as walls hide the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Wall,
    Plane,
    /// It has holes.
    Cutout,
}

pub struct Quad {
    pub kind: Kind,
    pub texture: u32,
    /// Clockwise from the top left, as they are seen. Each is x, y and height, in tiles.
    pub corners: [[f64; 3]; 4],
    pub uvs: [[f64; 2]; 4],
    /// From the quad to where its light is read.
    pub light_offset: [f64; 2],
}

/// An upright rectangle, as one sees it who looks toward `ahead`.
#[derive(Clone, Copy)]
struct Wall {
    ahead: Side,
    /// The ends of its foot: the left, and then the right.
    ends: [[f64; 2]; 2],
    /// The `u` at each.
    us: [f64; 2],
    light_gap: f64,
}

impl Wall {
    /// The side of a box that one within it sees.
    fn within([low, high]: [[f64; 2]; 2], ahead: Side) -> Self {
        let clockwise = [low, [high[0], low[1]], high, [low[0], high[1]], low];
        Self {
            ahead,
            ends: [clockwise[ahead as usize], clockwise[ahead as usize + 1]],
            us: [0.0, 1.0],
            light_gap: 0.0,
        }
    }

    fn brought_nearer(self, gap: f64) -> Self {
        let step = self.ahead.step().map(f64::from);
        let ends = (self.ends).map(|[x, y]| [x - gap * step[0], y - gap * step[1]]);
        Self { ends, ..self }
    }

    /// Heights are Q.10. The picture stands on `anchor`.
    fn build(&self, face: u32, anchor: i32, [foot, top]: [i32; 2], quads: &mut Vec<Quad>) {
        if face == NO_FACE {
            return;
        }
        for low in (foot..top).step_by(TALLEST_PIECE) {
            let high = top.min(low + TALLEST_PIECE as i32);
            let corners = [(0, high), (1, high), (1, low), (0, low)];
            quads.push(Quad {
                kind: if is_see_through(face) {
                    Kind::Cutout
                } else {
                    Kind::Wall
                },
                texture: texture_of(face),
                corners: corners
                    .map(|(end, z)| [self.ends[end][0], self.ends[end][1], height_in_tiles(z)]),
                uvs: corners.map(|(end, z)| [self.us[end], height_in_tiles(anchor - z)]),
                light_offset: self
                    .ahead
                    .step()
                    .map(|part| -self.light_gap * f64::from(part)),
            });
        }
    }
}

fn plane([low, high]: [[f64; 2]; 2], surface: u32, faces_up: bool) -> Quad {
    let mut uvs = [low, [high[0], low[1]], high, [low[0], high[1]]];
    if !faces_up {
        uvs.reverse();
    }
    Quad {
        kind: Kind::Plane,
        texture: surface_texture(surface),
        corners: uvs.map(|[x, y]| [x, y, height_in_tiles(surface_height(surface))]),
        uvs,
        light_offset: [0.0; 2],
    }
}

fn first_given(textures: [u32; 4]) -> u32 {
    let given = textures.into_iter().find(|&texture| texture != NO_FACE);
    given.unwrap_or(NO_FACE)
}

/// The ground beyond the map and its ring of padding.
pub fn plain_around(job: &Job<'_>) -> [Quad; 4] {
    let [east, south] = job.scene.size().map(|side| f64::from(side) + 1.0);
    let (low, high) = (-PLAIN_REACH, PLAIN_REACH);
    [
        [[low, low], [high, -1.0]],
        [[low, south], [high, high]],
        [[low, -1.0], [-1.0, south]],
        [[east, -1.0], [high, south]],
    ]
    .map(|area| plane(area, job.params.outside, true))
}

/// Those of a cell of the map or its padding.
pub fn seen_in(job: &Job<'_>, place: Place) -> Vec<Quad> {
    let (here, mut quads) = (job.scene.height_cell(place), Vec::new());
    let square = [0, 1].map(|far| place.map(|part| f64::from(part + far)));
    let ground = surface_height(here.ground);
    // From within a flat scene, the top of a block is never seen.
    if !job.features.heights && ground > 0 {
        return quads;
    }
    if ground < surface_height(here.ceiling) {
        quads.push(plane(square, here.ground, true));
        quads.extend((here.ceiling != NO_SURFACE).then(|| plane(square, here.ceiling, false)));
    }
    quads.extend((here.roof != NO_SURFACE).then(|| plane(square, here.roof, true)));
    for side in Side::ALL {
        let [x, y] = side.step();
        let next = job.scene.height_cell([place[0] + x, place[1] + y]);
        add_edge(job, Wall::within(square, side), [&here, &next], &mut quads);
    }
    if here.contents & HAS_SLAB != 0 {
        add_slab(job, &here, &mut quads);
    }
    quads
}

/// The thin faces between two cells, and the sides of the next one's ground and roof.
fn add_edge(job: &Job<'_>, wall: Wall, [here, next]: [&HeightCell; 2], quads: &mut Vec<Quad>) {
    let heights = |cell: &HeightCell| [cell.ground, cell.ceiling, cell.roof].map(surface_height);
    let ([floor, own_ceiling, own_top], [ground, ceiling, top]) = (heights(here), heights(next));
    let outer_face = face_on(next.faces, wall.ahead.opposite() as u32);
    if here.contents & HAS_INNER_FACES != 0 {
        let face = face_on(here.faces, wall.ahead as u32);
        (wall.brought_nearer(DECAL_GAP)).build(face, floor, [floor, here.wall_top], quads);
    }
    if next.contents & IS_HOLLOW != 0 {
        wall.build(outer_face, ground, [ground, next.wall_top], quads);
    }

    let is_block = next.contents & (HAS_INNER_FACES | IS_HOLLOW) == 0;
    let block_face = if is_block { outer_face } else { NO_FACE };
    let ([sides, roof_sides], [lining, roof_lining]) = (unpack(next.sides), unpack(here.sides));
    // Nothing is seen above a ceiling whose roof has no top.
    let seen = |height: i32| match here.roof {
        NO_SURFACE => height.min(own_ceiling),
        _ => height,
    };
    let texture = first_given([block_face, sides, lining, surface_texture(next.ground)]);
    wall.build(texture, next.anchor, [floor, seen(ground)], quads);

    let juts_out = ceiling < own_ceiling || top > own_top;
    if job.features.heights && juts_out {
        let texture = first_given([
            roof_sides,
            block_face,
            roof_lining,
            surface_texture(next.ceiling),
        ]);
        let anchor = if block_face == NO_FACE {
            0
        } else {
            next.anchor
        };
        wall.build(texture, anchor, [ceiling.max(floor), seen(top)], quads);
    }
}

/// A door, or the part of a sliding block that is in a cell.
fn add_slab(job: &Job<'_>, here: &HeightCell, quads: &mut Vec<Quad>) {
    let slab = &job.tables.slabs[here.slab as usize - 1];
    let in_tiles = |point: [i32; 2]| point.map(|part| f64::from(part) / f64::from(TILE) - 1.0);
    let (area, origin) = ([slab.low, slab.high].map(in_tiles), in_tiles(slab.origin));
    for side in Side::ALL {
        let ([right, left], ahead) = (Wall::within(area, side).ends, side.opposite());
        let along = usize::from(side.step()[0] != 0);
        let is_reversed = match slab.door {
            NOT_A_DOOR => right[along] < left[along],
            door => door == DOOR_TO_WEST_OR_NORTH,
        };
        let sign = if is_reversed { -1.0 } else { 1.0 };
        let wall = Wall {
            ahead,
            ends: [left, right],
            us: [left, right].map(|end| sign * (end[along] - origin[along])),
            light_gap: f64::from(slab.light_offset) / f64::from(TILE),
        };
        if left != right {
            let heights = [here.ground, here.slab_top].map(surface_height);
            wall.build(
                face_on(slab.faces, side as u32),
                here.slab_foot,
                heights,
                quads,
            );
        }
    }
    if surface_texture(here.slab_top) != NO_FACE {
        quads.push(plane(area, here.slab_top, true));
    }
}
