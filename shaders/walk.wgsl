// One ray's exact walk across the grid (DDA). Twin of `src/render/reference/walk.rs`, which has
// the diagram.

const MAX_STEPS = 4096u;

// A ray crossing a line of constant x or y.
struct Crossing {
    exists: bool,
    // The line is one of constant y.
    in_y: bool,
    // From the origin to the line, along the axis, Q.20.
    distance: u32,
}

struct Walk {
    origin: vec2i,
    // The sizes of the ray's components, and their signs.
    ray: vec2u,
    sign: vec2i,
    cell: vec2i,
    // From the origin to the cell's far edges, Q.20.
    to_edge: vec2u,
    // Negative if the far edge in x comes first. It is exact, so no ray slips through a corner.
    error: i32,
}

fn start_at(origin: vec2i, direction: vec2i) -> Walk {
    let ray = max(vec2u(abs(direction)), vec2u(1u));
    let is_backward = direction < vec2i(0);
    let signs = select(vec2i(1), vec2i(-1), is_backward);
    let within = vec2u(origin) & vec2u(FRACTION);
    let to_edge = select(TILE - within, within, is_backward);
    let difference = wide_difference(wide_product(to_edge.x, ray.y), wide_product(to_edge.y, ray.x));
    return Walk(origin, ray, signs, cell_of(origin), to_edge, i32(wide_shift(difference, TILE_BITS)));
}

fn is_on_map(walk: Walk) -> bool {
    return all(vec2u(walk.cell) < params.map_size);
}

// The ray is on the map.
fn contents(walk: Walk) -> MapCell {
    return cell_at(vec2u(walk.cell));
}

// Whether the ray is off the map and cannot come back.
fn has_left(walk: Walk) -> bool {
    let cells_past = select(walk.cell + 1 - vec2i(params.map_size), -walk.cell, walk.sign < vec2i(0));
    return any(cells_past > vec2i(0));
}

// East and west are numbered on either side of south; north and south, of east.
fn side_ahead(walk: Walk, in_y: bool) -> u32 {
    return u32(select(i32(SOUTH) - walk.sign.x, i32(EAST) + walk.sign.y, in_y));
}

// Where the ray leaves its cell. At a corner it leaves in y.
fn next_crossing(walk: Walk) -> Crossing {
    let in_y = walk.error >= 0;
    return Crossing(true, in_y, select(walk.to_edge.x, walk.to_edge.y, in_y));
}

fn advance(walk: Walk) -> Walk {
    let in_x = walk.error < 0;
    let step = select(vec2i(0, 1), vec2i(1, 0), in_x);
    let cell = walk.cell + step * walk.sign;
    let to_edge = walk.to_edge + vec2u(step) * TILE;
    let error = walk.error + select(-i32(walk.ray.x), i32(walk.ray.y), in_x);
    return Walk(walk.origin, walk.ray, walk.sign, cell, to_edge, error);
}

// From the origin to a slab's edges, on each axis.
struct Edges {
    near: vec2i,
    far: vec2i,
}

fn edges_of(walk: Walk, slab: Slab) -> Edges {
    let low = (slab.low - walk.origin) * walk.sign;
    let high = (slab.high - walk.origin) * walk.sign;
    return Edges(min(low, high), max(low, high));
}

// A ray enters a box at the later of its two near edges, unless that lies behind the origin or the
// ray has already passed the other axis's far edge.
fn enter(walk: Walk, slab: Slab) -> Crossing {
    let edges = edges_of(walk, slab);
    let near = edges.near;
    let far = edges.far;
    if reaches_x_first(near.x, near.y, walk.ray) {
        return Crossing(near.y >= 0 && !reaches_x_first(far.x, near.y, walk.ray), true, u32(near.y));
    }
    return Crossing(near.x >= 0 && reaches_x_first(near.x, far.y, walk.ray), false, u32(near.x));
}

// It leaves a box that it has entered, or began in, at the earlier of the far edges.
fn leave(walk: Walk, slab: Slab) -> Crossing {
    let edges = edges_of(walk, slab);
    let near = edges.near;
    let far = edges.far;
    if reaches_x_first(far.x, far.y, walk.ray) {
        return Crossing(far.x >= 0 && !reaches_x_first(far.x, near.y, walk.ray), false, u32(far.x));
    }
    return Crossing(far.y >= 0 && reaches_x_first(near.x, far.y, walk.ray), true, u32(far.y));
}
