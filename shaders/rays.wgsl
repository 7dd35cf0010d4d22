// Casts one ray for each screen column, and writes its walls and their depths.
// Twin of `src/render/reference/rays.rs`.

struct Hit {
    face: u32,
    crossing: Crossing,
    origin: vec2i,
    door: u32,
    standoff: i32,
    cell: vec2i,
    depth: u32,
}

// The solid hit, then the see-through ones. Walls are made after the walk, so that the walk is a
// short loop and a workgroup's invocations make their walls together.
var<private> hits: array<Hit, 1u + MAX_LAYERS>;
var<private> layer_count: u32;
var<private> is_stopped: bool;

var<workgroup> bounds: array<Group, GROUP>;

fn ray_for(x: u32) -> vec2i {
    let half_pixels = i32(2u * x + 1u) - i32(params.size.x);
    let right = vec2i(-params.forward.y, params.forward.x);
    return params.forward + signed_mul_div(right, u32(abs(half_pixels)) << 7u, params.focal.x) * sign(half_pixels);
}

fn wall_at(depth: u32) -> Wall {
    var wall = Wall();
    wall.half_step = max(mul_div(depth, 1u << 19u, params.focal.y), 1u);
    let level = params.headroom << 12u;
    let room = vec2i(min(vec2u(level, ~level) / wall.half_step, vec2u(1u << 17u)));
    let edges = vec2i(params.horizon - room.x, params.horizon + room.y + 1) >> vec2u(1u);
    wall.rows = pack(vec2u(clamp(edges, vec2i(0), vec2i(i32(params.size.y)))));
    wall.depth = depth;
    wall.mip_size = pack(vec2u(1u));
    return wall;
}

fn wall_for(walk: Walk, hit: Hit) -> Wall {
    let in_y = hit.crossing.in_y;
    // Across the face, then along it.
    let ray = select(walk.ray, walk.ray.yx, vec2(in_y));
    let travel = vec2i(vec2u(hit.crossing.distance, mul_div(hit.crossing.distance, ray.y, ray.x)));
    let corner = hit.cell * i32(TILE);
    var point = clamp(walk.origin + select(travel, travel.yx, vec2(in_y)) * walk.sign, corner, corner + i32(FRACTION));

    var wall = wall_at(hit.depth);
    let is_reversed = select(hit.door == 2u, heading(walk, in_y) >= 2u, hit.door == 0u);
    let within = point - hit.origin;
    let u = u32(clamp(select(within.y, within.x, in_y), 0, i32(FRACTION)));
    wall.u = select(u, FRACTION - u, is_reversed);
    if params.anisotropy != 0u {
        wall.spread = min(mul_div(mul_div(hit.depth, 256u, params.focal.x), UNIT, ray.x), TILE);
    }
    let mip = mip_of(hit.face & ~SEE_THROUGH, detail_for(max(wall.half_step >> 11u, wall.spread >> params.anisotropy)));
    wall.mip_offset = mip.offset;
    wall.mip_size = mip.size;
    wall.texel = mip.offset + ((wall.u * unpack(mip.size).x) >> 20u);

    point -= select(vec2i(hit.standoff, 0), vec2i(0, hit.standoff), vec2(in_y)) * walk.sign;
    wall.clarity = clarity_at(hit.depth);
    wall.foot_light = light_at(point, FOOT, wall.clarity);
    wall.middle_light = light_at(point, MIDDLE, wall.clarity);
    wall.top_light = light_at(point, TOP, wall.clarity);
    return wall;
}

fn turns_of(walk: Walk) -> u32 {
    let ratio = mul_div(min(walk.ray.x, walk.ray.y), 1u << 16u, max(walk.ray.x, walk.ray.y));
    var turns = 2u * ratio + ((((ratio * (65536u - ratio)) >> 16u) * (2552u + ((692u * ratio) >> 16u))) >> 12u);
    turns = select(turns, TILE / 4u - turns, walk.ray.y > walk.ray.x);
    turns = select(turns, TILE / 2u - turns, walk.sign.x < 0);
    return select(turns, TILE - turns, walk.sign.y < 0);
}

fn sky_for(walk: Walk) -> Column {
    let ray = walk.ray >> vec2u(15u);
    let length = square_root(ray.x * ray.x + ray.y * ray.y);
    let sky_step = clamp(mul_div(mul_div(params.sky_scale, 1u << 19u, params.focal.y), 1u << 13u, length), 1u, UNIT);
    return Column(0u, (turns_of(walk) * params.sky_repeats) & FRACTION, sky_step, (UNIT - 1u) / sky_step);
}

fn take(walk: Walk, face: u32, crossing: Crossing, origin: vec2i, door: u32, standoff: i32) {
    let depth = mul_div(crossing.distance, UNIT, select(walk.ray.x, walk.ray.y, crossing.in_y));
    let hit = Hit(face, crossing, origin, door, standoff, walk.cell, depth);
    if depth >= params.far {
        is_stopped = true;
    } else if depth >= params.near {
        if (face & SEE_THROUGH) == 0u {
            hits[0] = hit;
            is_stopped = true;
        } else if LAYERS && layer_count < MAX_LAYERS {
            layer_count += 1u;
            hits[layer_count] = hit;
        }
    }
}

fn visit(walk: Walk) {
    let cell = cell_at(vec2u(walk.cell));
    if cell.slab != 0u {
        let slab = slab_at(cell.slab - 1u);
        let crossing = enter(walk, slab);
        if crossing.exists {
            take(walk, face_on(slab.faces, heading(walk, crossing.in_y) ^ 2u), crossing, slab.origin, slab.door, i32(TILE / 8u));
        }
    }
    let exit = exit_of(walk);
    let face = face_on(cell.faces, heading(walk, exit.in_y));
    if face != 0u && !is_stopped {
        take(walk, face, exit, walk.cell * i32(TILE), 0u, 0);
    }
}

// The span that holds two spans, and the span that both hold.
fn either(a: u32, b: u32) -> u32 {
    return pack(vec2u(min(unpack(a).x, unpack(b).x), max(unpack(a).y, unpack(b).y)));
}

fn both(a: u32, b: u32) -> u32 {
    return pack(vec2u(max(unpack(a).x, unpack(b).x), min(unpack(a).y, unpack(b).y)));
}

fn cast_column(x: u32) -> Group {
    var walk = start_walk(params.eye, ray_for(x));
    for (var step = 0u; step < MAX_STEPS && !is_stopped; step++) {
        if is_on_map(walk) {
            visit(walk);
        } else {
            is_stopped = has_left(walk);
        }
        walk = advance(walk);
    }

    var solid = wall_at(params.far);
    solid.depth = NO_DEPTH;
    if hits[0].crossing.exists {
        solid = wall_for(walk, hits[0]);
    }
    store_wall(x, 0u, solid);
    // An empty span, until a layer widens it.
    var layer_rows = 0xFFFFu;
    if LAYERS {
        for (var slot = 1u; slot <= layer_count; slot++) {
            let wall = wall_for(walk, hits[slot]);
            store_wall(x, slot, wall);
            layer_rows = either(layer_rows, wall.rows);
        }
    }
    var column = Column();
    if SKY {
        column = sky_for(walk);
    }
    textureStore(columns_out, vec2u(x, 0u), vec4u(layer_count, column.sky_u, column.sky_step, column.sky_height));
    return Group(solid.rows, solid.rows, layer_rows, solid.depth);
}

@compute @workgroup_size(GROUP)
fn cast_rays(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    params = uploaded;
    // Invocations past the frame's edge repeat its last column.
    bounds[lane] = cast_column(min(group.x * GROUP + lane, params.size.x - 1u));
    workgroupBarrier();
    if lane == 0u {
        var whole = bounds[0];
        for (var other = 1u; other < GROUP; other++) {
            let next = bounds[other];
            let layers = either(whole.layers, next.layers);
            whole = Group(either(whole.outer, next.outer), both(whole.inner, next.inner), layers, max(whole.deepest, next.deepest));
        }
        textureStore(groups_out, vec2u(group.x, 0u), vec4u(whole.outer, whole.inner, whole.layers, whole.deepest));
    }
}
