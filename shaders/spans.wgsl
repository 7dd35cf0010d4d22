// Casts one column's ray across a map with heights. Twin of `src/render/reference/spans.rs`, which
// has the diagram. Where that shows a span at once, this leaves a piece for `pieces.wgsl` to show.

// A Q.10 height times a Q.8 focal length, over a Q.20 depth, is this many bits short of half pixels.
const TO_HALF_PIXELS = 3u;

// Where a ray meets something upright.
struct Meeting {
    crossing: Crossing,
    depth: u32,
    slab: u32,
}

struct Tracer {
    walk: Walk,
    here: HeightCell,
    // The cells in which the ground's plane and the roof's began, and the depth of the second.
    ground_cell: u32,
    roof_cell: u32,
    roof_depth: u32,
    // The ray began inside something, or may have gone in nearer than the near limit.
    may_be_inside: bool,
    layers: u32,
    layer_rows: u32,
    // The turns that it has had in this cell.
    turns_had: u32,
    // Nothing is left for it but to finish the column.
    is_ending: bool,
}

var<private> tracer: Tracer;

// The first row whose centre is at or under a height, at a depth.
fn edge_row(edge: Edge) -> u32 {
    // Similar triangles: distance from the horizon / focal length = fall / depth.
    let fall = params.eye_height - edge.height;
    let depth = max(edge.depth, 1u);
    let size = u32(abs(fall)) << TO_HALF_PIXELS;
    let whole = min(mul_div(size, params.focal.y, depth), PAST_ANY_FRAME);
    let has_remainder = size * params.focal.y != whole * depth;
    let below = select(-i32(whole), i32(whole) + i32(has_remainder), fall > 0);
    let row = u32(clamp((params.horizon + below) >> TO_WHOLE_PIXELS, 0, i32(params.size.y)));
    return select(select(row, params.size.y, edge.height == BOTTOMLESS), 0u, edge.height == ENDLESS);
}

// The first row that is not above the horizon.
fn horizon_row() -> u32 {
    return u32(clamp(params.horizon >> TO_WHOLE_PIXELS, 0, i32(params.size.y)));
}

// The first of the textures that a side could show which was given.
fn first_texture(choices: vec4u) -> u32 {
    let of_pairs = select(choices.yw, choices.xz, choices.xz != vec2u(NO_FACE));
    return select(of_pairs.y, of_pairs.x, of_pairs.x != NO_FACE);
}

// The ray's cell, or the nearest one of the padded map, packed.
fn packed_cell() -> u32 {
    return pack(vec2u(clamp(tracer.walk.cell, vec2i(0), vec2i(params.map_size) - 1)));
}

fn show(place: u32, span: Span, upper: Edge, lower: Edge) {
    leave_piece(place, Piece(span, upper, lower, false));
}

fn show_plane(kind: u32, surface: u32, first_cell: u32, upper: Edge, lower: Edge) {
    let span = Span(0u, kind, surface, packed_cell(), first_cell, 0u, 0u, NO_SLAB);
    show(select(ROOF_PIECE, GROUND_PIECE, kind == GROUND), span, upper, lower);
}

// Nothing can be seen under the ground, so it takes every row below its far edge.
fn show_ground(surface: u32, first_cell: u32, depth: u32) {
    let height = surface_height(surface);
    if height < params.eye_height {
        show_plane(GROUND, surface, first_cell, Edge(height, depth), Edge(BOTTOMLESS, 0u));
    }
}

fn end_ground(depth: u32) {
    show_ground(tracer.here.ground, tracer.ground_cell, depth);
    tracer.ground_cell = packed_cell();
}

fn is_above_roof() -> bool {
    return tracer.here.roof != NO_SURFACE && surface_height(tracer.here.roof) < params.eye_height;
}

// The eye sees a roof's ceiling, or its top, or from between the two neither.
fn end_roof(depth: u32) {
    let ceiling = surface_height(tracer.here.ceiling);
    let top = surface_height(tracer.here.roof);
    if is_above_roof() {
        show_plane(ROOF, tracer.here.roof, tracer.roof_cell, Edge(top, depth), Edge(top, tracer.roof_depth));
    } else if ceiling != ENDLESS && ceiling > params.eye_height {
        let near_edge = Edge(select(ceiling, ENDLESS, top == ENDLESS), tracer.roof_depth);
        show_plane(CEILING, tracer.here.ceiling, tracer.roof_cell, near_edge, Edge(ceiling, depth));
    }
    tracer.roof_cell = packed_cell();
    tracer.roof_depth = depth;
}

// `surface` is the wall's texture, and the height that this stands on.
fn wall_span(meeting: Meeting, surface: u32) -> Span {
    let kind = select(WALL_X, WALL_Y, meeting.crossing.in_y);
    return Span(0u, kind, surface, packed_cell(), 0u, meeting.depth, meeting.crossing.distance, meeting.slab);
}

// A wall that stands on the ground and hides none of it: a door, an inner face, or a face of a
// hollow or a sliding block. If it has holes it is a layer, and leaves the windows open.
fn meet_face(meeting: Meeting, face: u32, anchor: i32, foot: i32, top: i32) {
    let depth = meeting.depth;
    if face != NO_FACE && depth >= params.near {
        if !is_see_through(face) {
            end_roof(depth);
            end_ground(depth);
        }
        let span = wall_span(meeting, pack_surface(anchor, texture_of(face)));
        leave_piece(WALL_PIECE, Piece(span, Edge(top, depth), Edge(foot, depth), is_see_through(face)));
    }
}

// The door or the sliding block in the ray's cell.
fn meet_slab(meeting: Meeting, slab: Slab) {
    let here = tracer.here;
    if meeting.depth < params.far {
        let face = face_on(slab.faces, opposite_side(side_ahead(tracer.walk, meeting.crossing.in_y)));
        meet_face(meeting, face, here.slab_foot, surface_height(here.ground), surface_height(here.slab_top));
    } else {
        tracer.turns_had |= LID_TURN;
    }
}

fn has_lid_in_sight(cell: HeightCell) -> bool {
    let top = surface_height(cell.slab_top);
    return surface_texture(cell.slab_top) != NO_FACE && surface_height(cell.ground) <= top && top < params.eye_height;
}

// The meeting is where the ray leaves the slab.
fn meet_lid(meeting: Meeting) {
    let depth = min(meeting.depth, params.far);
    end_roof(depth);
    show_ground(tracer.here.slab_top, packed_cell(), depth);
}

// The face of this cell that looks inward, or of the next that has nothing behind it.
fn meet_thin_wall(meeting: Meeting, cell: HeightCell, side: u32) {
    let foot = surface_height(cell.ground);
    meet_face(meeting, face_on(cell.faces, side), foot, foot, cell.wall_top);
}

// The sides of the next cell's ground and roof, where they jut out past this cell's.
fn meet_sides(meeting: Meeting, next: HeightCell, block_face: u32) {
    let here = tracer.here;
    let depth = meeting.depth;
    // Of the ground's sides, then of the roof's.
    let own = unpack(next.sides);
    let lining = unpack(here.sides);

    let ground = surface_height(next.ground);
    if ground > surface_height(here.ground) || tracer.may_be_inside {
        let texture = first_texture(vec4u(block_face, own.x, lining.x, surface_texture(next.ground)));
        let span = wall_span(meeting, pack_surface(next.anchor, texture));
        show(WALL_PIECE, span, Edge(ground, depth), Edge(BOTTOMLESS, 0u));
    }

    let ceiling = surface_height(next.ceiling);
    let top = surface_height(next.roof);
    let juts_out = ceiling < surface_height(here.ceiling) || top > surface_height(here.roof);
    if ceiling != ENDLESS && (juts_out || tracer.may_be_inside) {
        let texture = first_texture(vec4u(own.y, block_face, lining.y, surface_texture(next.ceiling)));
        // A block's pictures go on up its roof. A lift's stay with its ground.
        let anchor = select(next.anchor, 0, block_face == NO_FACE);
        let span = wall_span(meeting, pack_surface(anchor, texture));
        show(LINTEL_PIECE, span, Edge(top, depth), Edge(ceiling, depth));
    }
}

// Takes the ray over the edge to a cell that is not like its own.
fn cross_into(next: HeightCell, meeting: Meeting) {
    let here = tracer.here;
    let ground_ends = next.ground != here.ground || tracer.may_be_inside;
    // A roof's top hides what is under it, and so must be shown before any of that.
    let roof_ends = next.ceiling != here.ceiling
        || next.roof != here.roof
        || tracer.may_be_inside
        || (ground_ends && is_above_roof());
    if roof_ends {
        end_roof(meeting.depth);
    }
    if ground_ends {
        end_ground(meeting.depth);
    }
    if meeting.depth >= params.near {
        let is_block = (next.contents & (HAS_INNER_FACES | IS_HOLLOW)) == 0u;
        let outer_face = face_on(next.faces, opposite_side(side_ahead(tracer.walk, meeting.crossing.in_y)));
        meet_sides(meeting, next, select(NO_FACE, outer_face, is_block));
        tracer.may_be_inside = false;
    }

    tracer.walk = advance(tracer.walk);
    tracer.here = next;
    tracer.turns_had = 0u;
    if roof_ends {
        tracer.roof_cell = packed_cell();
    }
    if ground_ends {
        tracer.ground_cell = packed_cell();
    }
}

// Whether all that is still open lies above the horizon, and above all that may be further on.
fn sees_only_sky(depth: u32) -> bool {
    return windows.hull.y <= min(horizon_row(), edge_row(Edge(params.highest, depth)));
}

// Takes the ray to the next thing that it meets, and says whether it goes on.
fn step_on(x: u32) -> bool {
    pass_alike_cells();
    let walk = tracer.walk;
    tracer.here = height_cell_at(walk.cell);
    let next = height_cell_at(advance(walk).cell);
    let slab = slab_at(max(tracer.here.slab, 1u) - 1u);
    let turn = next_turn(next);

    var crossing = next_crossing(walk);
    if turn == SLAB_TURN {
        crossing = enter(walk, slab);
    } else if turn == LID_TURN {
        crossing = leave(walk, slab);
    }
    let meeting = Meeting(crossing, depth_of(walk, crossing), select(NO_SLAB, tracer.here.slab, turn == SLAB_TURN));
    let side = side_ahead(walk, crossing.in_y);

    let is_last = tracer.is_ending || (turn > LID_TURN && meeting.depth >= params.far);
    if is_last {
        finish_column();
    } else if turn == SLAB_TURN && crossing.exists {
        meet_slab(meeting, slab);
    } else if turn == LID_TURN && crossing.exists {
        meet_lid(meeting);
    } else if turn == INNER_FACE_TURN {
        meet_thin_wall(meeting, tracer.here, side);
    } else if turn == HOLLOW_FACE_TURN {
        meet_thin_wall(meeting, next, opposite_side(side));
    } else if turn == CROSSING_TURN {
        cross_into(next, meeting);
    }
    show_pieces(x);
    tracer.is_ending = turn == CROSSING_TURN && sees_only_sky(meeting.depth);
    return !is_last && !are_shut();
}

// The last cell goes on to the far limit. Past that there is the sky above, and nothing below.
fn finish_column() {
    end_roof(params.far);
    end_ground(params.far);
    let is_indoors = tracer.here.ceiling != NO_SURFACE && tracer.here.roof == NO_SURFACE;
    var span = Span();
    if !is_indoors {
        span.kind = OPEN_AIR;
        show(WALL_PIECE, span, Edge(ENDLESS, 0u), Edge(params.eye_height, 0u));
    }
    span.kind = VOID;
    show(LINTEL_PIECE, span, Edge(ENDLESS, 0u), Edge(BOTTOMLESS, 0u));
}

// A cell by its place in the padded map. The table has no padding.
fn height_cell_at(place: vec2i) -> HeightCell {
    let size = params.map_size - 2u;
    let within = vec2u(place - 1);
    if all(within < size) {
        return stored_height_cell(within.y * size.x + within.x);
    }
    var outside = HeightCell();
    outside.ground = params.outside;
    outside.ceiling = NO_SURFACE;
    outside.roof = NO_SURFACE;
    return outside;
}

// Whether a ray has nothing to do between two cells.
fn are_alike(a: HeightCell, b: HeightCell) -> bool {
    return all(vec3u(a.ground, a.ceiling, a.roof) == vec3u(b.ground, b.ceiling, b.roof))
        && (a.contents | b.contents) == 0u;
}

fn is_within_solid(cell: HeightCell, height: i32) -> bool {
    let is_in_roof = surface_height(cell.ceiling) <= height && height <= surface_height(cell.roof);
    return height <= surface_height(cell.ground) || is_in_roof;
}

// Follows a ray from the eye, and stores the layers and the spans of column `x`.
fn trace_spans(x: u32, walk: Walk) {
    wide_open(params.size.y);
    tracer.walk = walk;
    tracer.here = height_cell_at(walk.cell);
    tracer.ground_cell = packed_cell();
    tracer.roof_cell = packed_cell();
    tracer.may_be_inside = params.near != 0u || is_within_solid(tracer.here, params.eye_height);
    tracer.layer_rows = EMPTY_SPAN;
    var goes_on = true;
    loop {
        goes_on = step_on(x);
        continuing {
            break if !goes_on;
        }
    }
}
