// Draws the columns that the rays wrote. Each group of columns gets quads no taller than it needs,
// so a pixel seldom runs a shader that is not its own.

struct WorldVertex {
    @builtin(position) position: vec4f,
    // The parameters that most pixels need. lavapipe reads a uniform anew for each pixel.
    @location(0) @interpolate(flat, either) framing: vec4u,
    @location(1) @interpolate(flat, either) colours: vec3u,
    @location(2) @interpolate(flat, either) map: vec4u,
}

fn group_corner(vertex: u32, group: u32, extent: vec2u) -> WorldVertex {
    params = uploaded;
    return WorldVertex(
        quad_corner(vertex, vec2u(group * GROUP, extent.x), vec2u(min((group + 1u) * GROUP, params.size.x), extent.y)),
        vec4u(u32(params.horizon), params.headroom, params.size.x, params.node_shift),
        vec3u(params.flat_colours, params.fog_colour),
        vec4u(params.map_size, vec2u(params.eye)),
    );
}

// Takes up the parameters, and says which pixel this is.
fn begin_pixel(in: WorldVertex) -> vec2u {
    params = uploaded;
    params.horizon = i32(in.framing.x);
    params.headroom = in.framing.y;
    params.size.x = in.framing.z;
    params.node_shift = in.framing.w;
    params.flat_colours = in.colours.xy;
    params.fog_colour = in.colours.z;
    params.map_size = in.map.xy;
    params.eye = vec2i(in.map.zw);
    return vec2u(vec2i(in.position.xy));
}

// Two instances for each group: above its walls, and below.
@vertex
fn place_planes(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> WorldVertex {
    let inner = unpack(group_at(instance >> 1u).inner);
    return group_corner(vertex, instance >> 1u, select(vec2u(0u, inner.x), vec2u(inner.y, uploaded.size.y), (instance & 1u) != 0u));
}

@fragment
fn draw_planes(in: WorldVertex) -> @location(0) vec4f {
    return to_target(plane_pixel(begin_pixel(in)));
}

// The rows in which all of a group's columns are wall.
@vertex
fn place_walls(@builtin(vertex_index) vertex: u32, @builtin(instance_index) group: u32) -> WorldVertex {
    return group_corner(vertex, group, unpack(group_at(group).inner));
}

@fragment
fn draw_walls(in: WorldVertex) -> @location(0) vec4f {
    let pixel = begin_pixel(in);
    let wall = wall_in(pixel.x, 0u);
    return to_target(finish_wall(wall, wall_texel(wall, pixel.y), pixel));
}

// Two instances for each group: the rows above and below in which only some are.
@vertex
fn place_edges(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> WorldVertex {
    let group = group_at(instance >> 1u);
    let outer = unpack(group.outer);
    let inner = unpack(group.inner);
    return group_corner(vertex, instance >> 1u, select(vec2u(outer.x, inner.x), vec2u(inner.y, outer.y), (instance & 1u) != 0u));
}

@fragment
fn draw_edges(in: WorldVertex) -> @location(0) vec4f {
    let pixel = begin_pixel(in);
    let wall = wall_in(pixel.x, 0u);
    if !spans(wall.rows, pixel.y) {
        discard;
    }
    return to_target(finish_wall(wall, wall_texel(wall, pixel.y), pixel));
}

@vertex
fn place_layers(@builtin(vertex_index) vertex: u32, @builtin(instance_index) group: u32) -> WorldVertex {
    return group_corner(vertex, group, unpack(group_at(group).layers));
}

@fragment
fn draw_layers(in: WorldVertex) -> @location(0) vec4f {
    let pixel = begin_pixel(in);
    let layer = layer_before(NO_DEPTH, pixel);
    if layer.slot == 0u {
        discard;
    }
    return to_target(finish_wall(wall_in(pixel.x, layer.slot), layer.texel, pixel));
}
