// Draws the columns that the rays wrote. Each group of columns gets quads no taller than it needs,
// so a pixel seldom runs a shader that is not its own.

fn group_corner(vertex: u32, group: u32, extent: vec2u) -> vec4f {
    return quad_corner(vertex, vec2u(group * GROUP, extent.x), vec2u(min((group + 1u) * GROUP, params.size.x), extent.y));
}

// Two instances for each group: above its walls, and below.
@vertex
fn place_planes(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> @builtin(position) vec4f {
    let inner = unpack(group_at(instance >> 1u).inner);
    return group_corner(vertex, instance >> 1u, select(vec2u(0u, inner.x), vec2u(inner.y, params.size.y), (instance & 1u) != 0u));
}

@fragment
fn draw_planes(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return to_target(plane_pixel(vec2u(position.xy)));
}

@vertex
fn place_walls(@builtin(vertex_index) vertex: u32, @builtin(instance_index) group: u32) -> @builtin(position) vec4f {
    return group_corner(vertex, group, unpack(group_at(group).outer));
}

@fragment
fn draw_walls(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2u(position.xy);
    let wall = wall_in(pixel.x, 0u);
    if !spans(wall.rows, pixel.y) {
        discard;
    }
    return to_target(finish_wall(wall, wall_texel(wall, pixel.y), pixel));
}

@vertex
fn place_layers(@builtin(vertex_index) vertex: u32, @builtin(instance_index) group: u32) -> @builtin(position) vec4f {
    return group_corner(vertex, group, unpack(group_at(group).layers));
}

@fragment
fn draw_layers(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2u(position.xy);
    let layer = layer_before(NO_DEPTH, pixel);
    if layer.slot == 0u {
        discard;
    }
    return to_target(finish_wall(wall_in(pixel.x, layer.slot), layer.texel, pixel));
}
