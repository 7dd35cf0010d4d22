// Casts one screen column's ray, and finds what it hits. Twin of `src/render/reference/rays.rs`.
// A face is a wall along one side of a cell, and a slab is a door or a block within it.

// A face that a ray has reached.
struct Hit {
    face: u32,
    crossing: Crossing,
    texture_origin: vec2i,
    door: u32,
    light_offset: u32,
    // Kept because the walk has moved on by the time that the wall is made.
    cell: vec2i,
    depth: u32,
}

// By slot. Walls are made after the walk, so that the walk is a short loop and a workgroup's
// invocations make their walls together.
var<private> hits: array<Hit, 1u + MAX_LAYERS>;
var<private> layer_count: u32;
var<private> is_stopped: bool;

// ray = forward + right * offset / focal length, Q.28. It goes exactly 1 along `forward`.
fn ray_for(x: u32) -> vec2i {
    let half_pixels = right_of_middle(x);
    let offset = u32(abs(half_pixels)) * HALF_PIXEL_Q8;
    let sideways = signed_mul_div(turned_right(params.forward), offset, params.focal.x);
    return params.forward + sideways * sign(half_pixels);
}

// The depth of a crossing is the number of rays that reach it, Q.20.
fn depth_of(walk: Walk, crossing: Crossing) -> u32 {
    return mul_div(crossing.distance, UNIT, select(walk.ray.x, walk.ray.y, crossing.in_y));
}

// Keeps a hit, if it is in range and there is room for it.
fn record_hit(hit: Hit) {
    if hit.depth >= params.far {
        is_stopped = true;
    } else if hit.depth >= params.near {
        if !is_see_through(hit.face) {
            hits[SOLID_SLOT] = hit;
            is_stopped = true;
        } else if LAYERS && layer_count < MAX_LAYERS {
            layer_count += 1u;
            hits[layer_count] = hit;
        }
    }
}

// First the door or sliding block inside the cell, then the face on the side that the ray leaves by.
fn visit_cell(walk: Walk, cell: MapCell) {
    if cell.slab != NO_SLAB {
        let slab = slab_at(cell.slab - 1u);
        let crossing = enter(walk, slab);
        let face = face_on(slab.faces, opposite_side(side_ahead(walk, crossing.in_y)));
        if crossing.exists && face != NO_FACE {
            let depth = depth_of(walk, crossing);
            record_hit(Hit(face, crossing, slab.origin, slab.door, slab.light_offset, walk.cell, depth));
        }
    }
    let crossing = next_crossing(walk);
    let face = face_on(cell.faces, side_ahead(walk, crossing.in_y));
    if face != NO_FACE && !is_stopped {
        let depth = depth_of(walk, crossing);
        record_hit(Hit(face, crossing, corner_of(walk.cell), NOT_A_DOOR, 0u, walk.cell, depth));
    }
}

// Follows a column's ray from cell to cell, and fills `hits`.
fn trace(x: u32) -> Walk {
    var walk = start_at(params.eye, ray_for(x));
    for (var step = 0u; step < MAX_STEPS && !is_stopped; step++) {
        if is_on_map(walk) {
            visit_cell(walk, contents(walk));
        } else {
            is_stopped = has_left(walk);
        }
        walk = advance(walk);
    }
    return walk;
}

// Traces a column's ray, stores all that it finds, and gives its bounds as a group of one.
fn cast_column(x: u32) -> Group {
    let walk = trace(x);

    var solid = far_wall();
    if hits[SOLID_SLOT].crossing.exists {
        solid = wall_for(walk, hits[SOLID_SLOT]);
    }
    store_wall(x, SOLID_SLOT, solid);
    store_plain_wall(x, solid);

    var layer_rows = EMPTY_SPAN;
    var least_depth = solid.depth;
    if LAYERS {
        for (var slot = 1u; slot <= layer_count; slot++) {
            let wall = wall_for(walk, hits[slot]);
            store_wall(x, slot, wall);
            layer_rows = span_union(layer_rows, wall.rows);
            least_depth = min(least_depth, wall.depth);
        }
    }

    var column = Column();
    if SKY {
        column = sky_for(walk);
    }
    column.layers = layer_count;
    store_column(x, column);
    return Group(solid.rows, solid.rows, layer_rows, solid.depth, wall_taps(solid), least_depth);
}
