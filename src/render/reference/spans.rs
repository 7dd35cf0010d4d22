//! Casts one column's ray across a map with heights. Twin of `shaders/spans.wgsl`.
//!
//! The ray does not stop at a wall, as something higher may stand behind it. It goes on until no
//! [window](super::windows) is left, and all that it meets on the way becomes [`Span`]s.
//!
//! ```text
//!                           +-------+ roof           The ray sees, from the bottom up:
//!                           |#######|                1  the ground so far
//!   eye * - - - - - - - - - 4---5---+ ceiling        2  the side of the ground, where it rises
//!                                                    3  the higher ground
//!                   +-----3-----------+              4  the side of the roof
//!                   2#################|              5  its ceiling, or from above its top
//!   --------1-------+#################+-------
//! ```
//!
//! A *plane* is a floor, a ceiling or a top. It goes on through any number of cells that have one
//! surface, and becomes a span only where it *ends*. So a ray does nothing between cells that are alike.

use super::rays::depth_of;
use super::screen::TO_WHOLE_PIXELS;
use super::walk::{Crossing, MAX_STEPS, Walk};
use super::walls::PAST_ANY_FRAME;
use super::windows::Windows;
use crate::fixed::mul_div;
use crate::records::span_kind::{CEILING, GROUND, OPEN_AIR, ROOF, VOID, WALL_X, WALL_Y};
use crate::records::{
    ENDLESS, HAS_INNER_FACES, HAS_SLAB, HeightCell, IS_HOLLOW, MAX_LAYERS, NO_FACE, NO_SLAB,
    NO_SURFACE, Params, Span, face_on, is_see_through, opposite_side, pack, pack_surface,
    surface_height, surface_texture, texture_of, unpack,
};
use crate::render::job::Job;

/// A Q.10 height times a Q.8 focal length, over a Q.20 depth, is this many bits short of half pixels.
pub const TO_HALF_PIXELS: u32 = 3;

/// The first row whose centre is at or under a height, at a depth. Every span that ends at an edge
/// asks this, so no row falls between two of them.
#[inline]
pub fn edge_row(params: &Params, height: i32, depth: u32) -> u32 {
    if height == ENDLESS {
        return 0;
    }
    // Similar triangles: distance from the horizon / focal length = fall / depth.
    let (fall, depth) = (params.eye_height - height, depth.max(1));
    let size = fall.unsigned_abs() << TO_HALF_PIXELS;
    let whole = mul_div(size, params.focal[1], depth).min(PAST_ANY_FRAME);
    let has_remainder = size.wrapping_mul(params.focal[1]) != whole.wrapping_mul(depth);
    let below = if fall > 0 {
        whole as i32 + i32::from(has_remainder)
    } else {
        -(whole as i32)
    };
    ((params.horizon + below) >> TO_WHOLE_PIXELS).clamp(0, params.size[1] as i32) as u32
}

/// The first row that is not above the horizon.
#[inline]
fn horizon_row(params: &Params) -> u32 {
    (params.horizon >> TO_WHOLE_PIXELS).clamp(0, params.size[1] as i32) as u32
}

/// The first of the textures that a side could show which was given.
#[inline]
fn first_texture([a, b, c, d]: [u32; 4]) -> u32 {
    let either = |first: u32, second: u32| if first == NO_FACE { second } else { first };
    either(either(a, b), either(c, d))
}

/// Where a ray meets something upright.
#[derive(Clone, Copy)]
struct Meeting {
    crossing: Crossing,
    depth: u32,
    slab: u32,
}

/// A ray on its way, and what it has yet to hand over.
struct Tracer<'a, Found> {
    job: &'a Job<'a>,
    walk: Walk,
    windows: Windows,
    /// The cell that the ray is in.
    here: &'a HeightCell,
    /// The cells in which the ground's plane and the roof's began, and the depth of the second.
    ground_cell: u32,
    roof_cell: u32,
    roof_depth: u32,
    /// The ray may be inside something: it began there, or went in nearer than the near limit. Then
    /// it meets the side of any ground or roof, and not only of one that juts out.
    may_be_inside: bool,
    layers: u32,
    found: Found,
}

impl<'a, Found: FnMut(Option<u32>, Span)> Tracer<'a, Found> {
    /// The ray's cell, or the nearest one of the padded map, packed.
    #[inline]
    fn packed_cell(&self) -> u32 {
        let ([x, y], [width, height]) = (self.walk.cell, self.job.params.map_size);
        pack(
            x.clamp(0, width as i32 - 1) as u32,
            y.clamp(0, height as i32 - 1) as u32,
        )
    }

    #[inline]
    fn show(&mut self, span: Span) {
        let found = &mut self.found;
        self.windows.cover(span, &mut |part| found(None, part));
    }

    #[inline]
    fn show_plane(&mut self, kind: u32, surface: u32, first_cell: u32, [first, end]: [u32; 2]) {
        self.show(Span {
            rows: pack(first, end),
            kind,
            surface,
            cell: self.packed_cell(),
            first_cell,
            ..Span::default()
        });
    }

    /// Nothing can be seen under the ground, so it takes every row below its far edge.
    #[inline]
    fn show_ground(&mut self, surface: u32, first_cell: u32, depth: u32) {
        let (params, height) = (&self.job.params, surface_height(surface));
        if height < params.eye_height {
            let rows = [edge_row(params, height, depth), params.size[1]];
            self.show_plane(GROUND, surface, first_cell, rows);
        }
    }

    #[inline]
    fn end_ground(&mut self, depth: u32) {
        self.show_ground(self.here.ground, self.ground_cell, depth);
        self.ground_cell = self.packed_cell();
    }

    #[inline]
    fn is_above_roof(&self) -> bool {
        self.here.roof != NO_SURFACE && surface_height(self.here.roof) < self.job.params.eye_height
    }

    /// The eye sees a roof's ceiling, or its top, or from between the two neither.
    #[inline]
    fn end_roof(&mut self, depth: u32) {
        let (params, here) = (&self.job.params, self.here);
        let [ceiling, top] = [surface_height(here.ceiling), surface_height(here.roof)];
        if self.is_above_roof() {
            let near_edge = edge_row(params, top, self.roof_depth);
            let rows = [edge_row(params, top, depth), near_edge];
            self.show_plane(ROOF, here.roof, self.roof_cell, rows);
        } else if ceiling != ENDLESS && ceiling > params.eye_height {
            let near_edge = match top {
                ENDLESS => 0,
                _ => edge_row(params, ceiling, self.roof_depth),
            };
            let rows = [near_edge, edge_row(params, ceiling, depth)];
            self.show_plane(CEILING, here.ceiling, self.roof_cell, rows);
        }
        (self.roof_cell, self.roof_depth) = (self.packed_cell(), depth);
    }

    /// `surface` is the wall's texture, and the height that this stands on.
    #[inline]
    fn wall_span(&self, meeting: Meeting, surface: u32, [first, end]: [u32; 2]) -> Span {
        Span {
            rows: pack(first, end),
            kind: if meeting.crossing.axis == 0 {
                WALL_X
            } else {
                WALL_Y
            },
            surface,
            cell: self.packed_cell(),
            first_cell: 0,
            depth: meeting.depth,
            distance: meeting.crossing.distance,
            slab: meeting.slab,
        }
    }

    /// A wall that stands on the ground and hides none of it: a door, an inner face, or a face of a
    /// hollow or a sliding block. If it has holes it is a layer, and leaves the windows open.
    #[inline]
    fn meet_face(&mut self, meeting: Meeting, face: u32, anchor: i32, [foot, top]: [i32; 2]) {
        let (params, depth) = (&self.job.params, meeting.depth);
        if face == NO_FACE || depth < params.near {
            return;
        }
        let rows = [edge_row(params, top, depth), edge_row(params, foot, depth)];
        let span = self.wall_span(meeting, pack_surface(anchor, texture_of(face)), rows);
        if !is_see_through(face) {
            self.end_roof(depth);
            self.end_ground(depth);
            self.show(span);
        } else if let Some(rows) = self.windows.within_hull(span.rows)
            && self.layers < MAX_LAYERS as u32
        {
            (self.found)(Some(self.layers), Span { rows, ..span });
            self.layers += 1;
        }
    }

    /// The door or the sliding block in the ray's cell, and then its lid if it has one.
    #[inline]
    fn meet_slab(&mut self) {
        let (params, here) = (&self.job.params, self.here);
        let slab = &self.job.tables.slabs[here.slab as usize - 1];
        let [foot, top] = [surface_height(here.ground), surface_height(here.slab_top)];
        if let Some(crossing) = self.walk.enter(slab) {
            let meeting = Meeting {
                crossing,
                depth: depth_of(&self.walk, crossing),
                slab: here.slab,
            };
            if meeting.depth >= params.far {
                return;
            }
            let side = opposite_side(self.walk.side_ahead(crossing.axis));
            let face = face_on(slab.faces, side);
            self.meet_face(meeting, face, here.slab_foot, [foot, top]);
        }
        if surface_texture(here.slab_top) != NO_FACE
            && (foot..params.eye_height).contains(&top)
            && let Some(crossing) = self.walk.leave(slab)
        {
            let depth = depth_of(&self.walk, crossing).min(params.far);
            self.end_roof(depth);
            self.show_ground(here.slab_top, self.packed_cell(), depth);
        }
    }

    /// The sides of the next cell's ground and roof, where they jut out past this cell's.
    #[inline]
    fn meet_sides(&mut self, meeting: Meeting, next: &HeightCell, block_face: u32) {
        let (params, here, depth) = (&self.job.params, self.here, meeting.depth);
        let ([own, own_roof], [lining, roof_lining]) = (unpack(next.sides), unpack(here.sides));

        let ground = surface_height(next.ground);
        if ground > surface_height(here.ground) || self.may_be_inside {
            let texture = first_texture([block_face, own, lining, surface_texture(next.ground)]);
            let rows = [edge_row(params, ground, depth), params.size[1]];
            self.show(self.wall_span(meeting, pack_surface(next.anchor, texture), rows));
        }

        let [ceiling, top] = [surface_height(next.ceiling), surface_height(next.roof)];
        let juts_out = ceiling < surface_height(here.ceiling) || top > surface_height(here.roof);
        if ceiling != ENDLESS && (juts_out || self.may_be_inside) {
            let beneath = surface_texture(next.ceiling);
            let texture = first_texture([own_roof, block_face, roof_lining, beneath]);
            // A block's pictures go on up its roof. A lift's stay with its ground.
            let anchor = if block_face == NO_FACE {
                0
            } else {
                next.anchor
            };
            let rows = [
                edge_row(params, top, depth),
                edge_row(params, ceiling, depth),
            ];
            self.show(self.wall_span(meeting, pack_surface(anchor, texture), rows));
        }
    }

    /// Takes the ray over the edge to a cell that is not like its own.
    #[inline]
    fn cross_into(&mut self, next: &'a HeightCell, meeting: Meeting) {
        let (here, depth) = (self.here, meeting.depth);
        let side = self.walk.side_ahead(meeting.crossing.axis);
        let outer_face = face_on(next.faces, opposite_side(side));
        if here.contents & HAS_INNER_FACES != 0 {
            let foot = surface_height(here.ground);
            let face = face_on(here.faces, side);
            self.meet_face(meeting, face, foot, [foot, here.wall_top]);
        }
        if next.contents & IS_HOLLOW != 0 {
            let foot = surface_height(next.ground);
            self.meet_face(meeting, outer_face, foot, [foot, next.wall_top]);
        }

        let ground_ends = next.ground != here.ground || self.may_be_inside;
        // A roof's top hides what is under it, and so must be shown before any of that.
        let roof_ends = (next.ceiling, next.roof) != (here.ceiling, here.roof)
            || self.may_be_inside
            || (ground_ends && self.is_above_roof());
        if roof_ends {
            self.end_roof(depth);
        }
        if ground_ends {
            self.end_ground(depth);
        }
        if depth >= self.job.params.near {
            let is_block = next.contents & (HAS_INNER_FACES | IS_HOLLOW) == 0;
            let block_face = if is_block { outer_face } else { NO_FACE };
            self.meet_sides(meeting, next, block_face);
            self.may_be_inside = false;
        }

        self.walk.advance();
        self.here = next;
        if roof_ends {
            self.roof_cell = self.packed_cell();
        }
        if ground_ends {
            self.ground_cell = self.packed_cell();
        }
    }

    /// Whether all that is still open lies above the horizon, and above all that may be further on.
    #[inline]
    fn sees_only_sky(&self, depth: u32) -> bool {
        let (params, lowest) = (&self.job.params, self.windows.hull[1]);
        lowest <= horizon_row(params) && lowest <= edge_row(params, params.highest, depth)
    }

    /// Follows the ray through one cell, and says whether it goes on.
    #[inline]
    fn step_on(&mut self, outside: &'a HeightCell) -> bool {
        let (params, here) = (&self.job.params, self.here);
        if here.contents & HAS_SLAB != 0 {
            self.meet_slab();
        }
        let mut ahead = self.walk;
        ahead.advance();
        let next = height_cell_at(self.job, ahead.cell).unwrap_or(outside);
        if are_alike(here, next) && !self.may_be_inside {
            (self.walk, self.here) = (ahead, next);
            return !ahead.has_left(params.map_size);
        }
        let crossing = self.walk.next_crossing();
        let meeting = Meeting {
            crossing,
            depth: depth_of(&self.walk, crossing),
            slab: NO_SLAB,
        };
        if meeting.depth >= params.far {
            return false;
        }
        self.cross_into(next, meeting);
        !self.windows.are_shut() && !self.sees_only_sky(meeting.depth)
    }

    /// The last cell goes on to the far limit. Past that there is the sky above, and nothing below.
    #[inline]
    fn finish_column(&mut self) {
        let params = &self.job.params;
        self.end_roof(params.far);
        self.end_ground(params.far);
        let is_indoors = self.here.ceiling != NO_SURFACE && self.here.roof == NO_SURFACE;
        let sky_end = if is_indoors { 0 } else { horizon_row(params) };
        for (kind, end) in [(OPEN_AIR, sky_end), (VOID, params.size[1])] {
            self.show(Span {
                rows: pack(0, end),
                kind,
                ..Span::default()
            });
        }
    }
}

/// A cell by its place in the padded map. The padding has none.
#[inline]
fn height_cell_at<'a>(job: &Job<'a>, [x, y]: [i32; 2]) -> Option<&'a HeightCell> {
    let [width, height] = [job.params.map_size[0] - 2, job.params.map_size[1] - 2];
    let [x, y] = [(x - 1) as u32, (y - 1) as u32];
    let cells: &'a [HeightCell] = job.tables.heights;
    (x < width && y < height).then(|| &cells[(y * width + x) as usize])
}

/// Whether a ray has nothing to do between two cells.
#[inline]
fn are_alike(a: &HeightCell, b: &HeightCell) -> bool {
    (a.ground, a.ceiling, a.roof) == (b.ground, b.ceiling, b.roof) && a.contents | b.contents == 0
}

#[inline]
fn is_within_solid(cell: &HeightCell, height: i32) -> bool {
    let roof = surface_height(cell.ceiling)..=surface_height(cell.roof);
    height <= surface_height(cell.ground) || roof.contains(&height)
}

/// Follows a ray from the eye. Calls `found` with each layer's number and span, nearest first, and
/// with `None` and spans that hold each row of the column once, in no order. The tuned CPU path
/// shares this.
#[inline]
pub fn trace_spans(job: &Job<'_>, walk: Walk, found: impl FnMut(Option<u32>, Span)) {
    let (params, outside) = (&job.params, HeightCell::outside(job.params.outside));
    let here = height_cell_at(job, walk.cell).unwrap_or(&outside);
    let mut tracer = Tracer {
        job,
        walk,
        windows: Windows::wide_open(params.size[1]),
        here,
        ground_cell: 0,
        roof_cell: 0,
        roof_depth: 0,
        may_be_inside: params.near != 0 || is_within_solid(here, params.eye_height),
        layers: 0,
        found,
    };
    (tracer.ground_cell, tracer.roof_cell) = (tracer.packed_cell(), tracer.packed_cell());
    for _ in 0..MAX_STEPS {
        if !tracer.step_on(&outside) {
            break;
        }
    }
    if !tracer.windows.are_shut() {
        tracer.finish_column();
    }
}
