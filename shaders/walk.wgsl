// Twin of `src/render/reference/walk.rs`.

const MAX_STEPS = 4096u;

struct Crossing {
    exists: bool,
    // The line is one of constant y.
    in_y: bool,
    distance: u32,
}

struct Walk {
    origin: vec2i,
    ray: vec2u,
    sign: vec2i,
    cell: vec2i,
    to_edge: vec2u,
    error: i32,
}

fn start_walk(origin: vec2i, direction: vec2i) -> Walk {
    let ray = max(vec2u(abs(direction)), vec2u(1u));
    let is_backward = direction < vec2i(0);
    let within = vec2u(origin) & vec2u(FRACTION);
    let to_edge = select(TILE - within, within, is_backward);
    let error = wide_difference(wide_product(to_edge.x, ray.y), wide_product(to_edge.y, ray.x));
    let signs = select(vec2i(1), vec2i(-1), is_backward);
    return Walk(origin, ray, signs, origin >> vec2u(20u), to_edge, i32((error.high << 12u) | (error.low >> 20u)));
}

fn is_on_map(walk: Walk) -> bool {
    return all(vec2u(walk.cell) < params.map_size);
}

fn has_left(walk: Walk) -> bool {
    return any(select(walk.cell + 1 - vec2i(params.map_size), -walk.cell, walk.sign < vec2i(0)) > vec2i(0));
}

fn heading(walk: Walk, in_y: bool) -> u32 {
    return u32(select(2 - walk.sign.x, 1 + walk.sign.y, in_y));
}

fn exit_of(walk: Walk) -> Crossing {
    return Crossing(true, walk.error >= 0, select(walk.to_edge.x, walk.to_edge.y, walk.error >= 0));
}

fn advance(walk: Walk) -> Walk {
    let step = select(vec2i(0, 1), vec2i(1, 0), walk.error < 0);
    let error = walk.error + select(-i32(walk.ray.x), i32(walk.ray.y), walk.error < 0);
    return Walk(walk.origin, walk.ray, walk.sign, walk.cell + step * walk.sign, walk.to_edge + vec2u(step) * TILE, error);
}

fn enter(walk: Walk, slab: Slab) -> Crossing {
    let low = (slab.low - walk.origin) * walk.sign;
    let high = (slab.high - walk.origin) * walk.sign;
    let near = min(low, high);
    let far = max(low, high);
    if reaches_x_first(near.x, near.y, walk.ray) {
        return Crossing(near.y >= 0 && !reaches_x_first(far.x, near.y, walk.ray), true, u32(near.y));
    }
    return Crossing(near.x >= 0 && reaches_x_first(near.x, far.y, walk.ray), false, u32(near.x));
}
