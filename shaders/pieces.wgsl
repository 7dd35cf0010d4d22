// Puts the work of `spans.wgsl` in an order that suits a GPU.
//
// Neighbouring rays run in step, so each pays for every branch that any takes. The dear work is
// therefore written once. A ray has one *turn* for each thing in a cell. A turn leaves up to four
// *pieces*, which are spans with no rows yet, and one loop finds their rows and covers the windows.
//
// Mesa ends an invocation's loops after 65,535 rounds in all. A turn takes at most six, and a cell at
// most four turns on average, so a ray can cross the 2048 cells of the largest map's diagonal.
// So loops test at their end, which spares a round. The test may read only what is declared outside
// the loop, as the GLSL that naga writes has it before the body.

// In their order within a cell.
const SLAB_TURN = 1u;
const LID_TURN = 2u;
const INNER_FACE_TURN = 4u;
const HOLLOW_FACE_TURN = 8u;
const CROSSING_TURN = 16u;

// In the order in which they are shown.
const ROOF_PIECE = 0u;
const GROUND_PIECE = 1u;
const WALL_PIECE = 2u;
const LINTEL_PIECE = 3u;

// The height of the frame's bottom edge, as `ENDLESS` is of its top.
const BOTTOMLESS = -ENDLESS;

struct Edge {
    height: i32,
    depth: u32,
}

struct Piece {
    span: Span,
    upper: Edge,
    lower: Edge,
    is_layer: bool,
}

// Only constants index it, so it stays in registers.
var<private> pieces: array<Piece, 4>;
// A bit for each that is still to be shown.
var<private> pieces_left: u32;

fn lowest_bit(bits: u32) -> u32 {
    return bits & (0u - bits);
}

// Moves the ray on for as long as it has nothing to do.
fn pass_alike_cells() {
    var passes = true;
    loop {
        let ahead = advance(tracer.walk);
        let is_free = !tracer.may_be_inside && !tracer.is_ending;
        passes = is_free && are_alike(tracer.here, height_cell_at(ahead.cell));
        if passes {
            tracer.walk = ahead;
            tracer.is_ending = has_left(ahead);
        }
        continuing {
            break if !passes || tracer.is_ending;
        }
    }
}

// The first turn that the ray's cell calls for, and that it has not had.
fn next_turn(next: HeightCell) -> u32 {
    let has_slab = (tracer.here.contents & HAS_SLAB) != 0u;
    let called_for = select(0u, SLAB_TURN, has_slab)
        | select(0u, LID_TURN, has_slab && has_lid_in_sight(tracer.here))
        | select(0u, INNER_FACE_TURN, (tracer.here.contents & HAS_INNER_FACES) != 0u)
        | select(0u, HOLLOW_FACE_TURN, (next.contents & IS_HOLLOW) != 0u)
        | CROSSING_TURN;
    let turn = lowest_bit(called_for & ~tracer.turns_had);
    tracer.turns_had |= turn;
    return turn;
}

fn leave_piece(place: u32, piece: Piece) {
    pieces[place] = piece;
    pieces_left |= 1u << place;
}

fn first_piece_left() -> Piece {
    if (pieces_left & (1u << ROOF_PIECE)) != 0u {
        return pieces[ROOF_PIECE];
    } else if (pieces_left & (1u << GROUND_PIECE)) != 0u {
        return pieces[GROUND_PIECE];
    } else if (pieces_left & (1u << WALL_PIECE)) != 0u {
        return pieces[WALL_PIECE];
    }
    return pieces[LINTEL_PIECE];
}

// Keeps a see-through wall, if it may show and there is room for it.
fn add_layer(rows: u32) -> Part {
    var part = Part(within_hull(rows), true);
    if is_empty(part.rows) || tracer.layers == MAX_LAYERS {
        part.rows = EMPTY_SPAN;
    }
    tracer.layers += u32(!is_empty(part.rows));
    tracer.layer_rows = span_union(tracer.layer_rows, part.rows);
    return part;
}

// Stores the next part of a piece, and says whether that was its last.
fn show_part(x: u32, piece: Piece, is_first_part: bool) -> bool {
    let rows = pack(vec2u(edge_row(piece.upper), edge_row(piece.lower)));
    let slot = select(FIRST_SPAN_SLOT + windows.spans, tracer.layers, piece.is_layer);
    var part: Part;
    if piece.is_layer {
        part = add_layer(rows);
    } else {
        part = cover(rows, is_first_part);
    }
    if !is_empty(part.rows) {
        var span = piece.span;
        span.rows = part.rows;
        store_span(x, slot, span);
    }
    return part.is_last;
}

fn show_pieces(x: u32) {
    var is_first_part = true;
    loop {
        if pieces_left != 0u {
            let is_shown = show_part(x, first_piece_left(), is_first_part);
            pieces_left -= select(0u, lowest_bit(pieces_left), is_shown);
            is_first_part = is_shown;
        }
        continuing {
            break if pieces_left == 0u;
        }
    }
}

// One invocation for each column.
@compute @workgroup_size(STRIPE)
fn cast_spans(@builtin(global_invocation_id) id: vec3u) {
    params = uploaded;
    if id.x < params.size.x {
        cast_relief(id.x);
    }
}

// One invocation for each row.
@compute @workgroup_size(ROWS_IN_WORKGROUP)
fn set_up_unit_rows(@builtin(global_invocation_id) id: vec3u) {
    params = uploaded;
    if id.x < params.size.y {
        store_unit_row(id.x, unit_row_for(id.x));
    }
}
