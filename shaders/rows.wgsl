// Sets up each screen row of floor or ceiling, and samples its light.
// Twin of `src/render/reference/rows.rs`.

const ROWS_IN_WORKGROUP = 64u;

fn below_horizon(y: u32) -> i32 {
    return i32(2u * y + 1u) - params.horizon;
}

fn row_for(y: u32) -> Row {
    let below = below_horizon(y);
    let half_pixels = max(u32(abs(below)), 1u);
    let height = select(TILE - params.headroom, params.headroom, below < 0);
    let depth = min(mul_div(height, params.focal.y, half_pixels << 7u), params.far);
    let ahead = signed_mul_div(params.forward, depth, UNIT);
    let half_width = mul_div(depth, params.size.x << 7u, params.focal.x);
    let shift = clamp(countLeadingZeros(half_width), 2u, 26u) - 2u;
    let stretch = min((1u << 17u) / half_pixels, 1u << 15u);
    let extent = mul_div(depth, stretch, 1u << 16u);
    let detail = detail_for(max(mul_div(depth, 256u, params.focal.x), extent >> params.anisotropy));
    let step = signed_mul_div(vec2i(-ahead.y, ahead.x), 128u << shift, params.focal.x);
    let sampling = shift | (detail << 8u) | ((min(extent, TILE) >> 5u) << 16u);
    return Row(params.eye + ahead, step, sampling, depth, stretch, clarity_at(depth));
}

fn point_on(row: Row, x: u32) -> vec2i {
    return row.centre + ((row.step * (i32(2u * x + 1u) - i32(params.size.x))) >> vec2u(row.sampling & 31u));
}

fn node_column(node: u32) -> u32 {
    return min(node << params.node_shift, params.size.x - 1u);
}

fn node_light(row: Row, wall: Wall, pixel: vec2u) -> u32 {
    let is_ceiling = below_horizon(pixel.y) < 0;
    let point = point_on(row, pixel.x);
    if params.lit != 0u && row.depth > wall.depth && (row.depth - wall.depth < wall.depth / 4u || patch_at(point) == BLOCK_PATCH) {
        return select(wall.foot_light, wall.top_light, is_ceiling);
    }
    return light_at(point, select(FOOT, TOP, is_ceiling), row.clarity);
}

@compute @workgroup_size(ROWS_IN_WORKGROUP)
fn set_up_rows(@builtin(global_invocation_id) id: vec3u) {
    params = uploaded;
    if id.x < params.size.y {
        let row = row_for(id.x);
        textureStore(rows_out, vec2u(id.x, 0u), vec4u(vec4i(row.centre, row.step)));
        textureStore(rows_out, vec2u(id.x, 1u), vec4u(row.sampling, row.depth, row.stretch, row.clarity));
    }
}

@compute @workgroup_size(1, ROWS_IN_WORKGROUP)
fn light_rows(@builtin(global_invocation_id) id: vec3u) {
    params = uploaded;
    if id.y < params.size.y {
        let x = node_column(id.x);
        textureStore(nodes_out, id.xy, vec4u(node_light(row_at(id.y), wall_in(x, 0u), vec2u(x, id.y))));
    }
}
