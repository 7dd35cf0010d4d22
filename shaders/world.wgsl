// The world pass draws the columns that the rays wrote. Each group of columns gets quads no taller
// than it needs, so a pixel seldom runs a shader that is not its own.
//
//     0        +--------------+  -.
//              |              |   | planes
//     outer.x  +--._ - - - - -+   |        -.
//              |     ' - . _  |   |         | edges, over the planes
//     inner.x  + - - - - - - '+  -'        -'
//              |    walls     |
//     inner.y  + - - - - - - .+     and the same again below
//
// In a smooth frame, the quads of `plain.wgsl` take over most of the planes and walls.

struct WorldVertex {
    @builtin(position) position: vec4f,
    // The parameters that most pixels need. lavapipe reads a uniform anew for each pixel.
    // `begin_pixel` says which is which.
    @location(0) @interpolate(flat, either) framing: vec4u,
    @location(1) @interpolate(flat, either) colours: vec3u,
    @location(2) @interpolate(flat, either) map: vec4u,
    // The sky's mip level, or that of a plain run.
    @location(3) @interpolate(flat, either) mip: vec2u,
}

fn group_columns(group: u32) -> vec2u {
    return vec2u(group * GROUP, min((group + 1u) * GROUP, params.size.x));
}

fn group_corner(vertex: u32, group: u32, extent: vec2u) -> WorldVertex {
    params = uploaded;
    let across = group_columns(group);
    return WorldVertex(
        quad_corner(vertex, vec2u(across.x, extent.x), vec2u(across.y, extent.y)),
        vec4u(u32(params.horizon), params.eye_to_ceiling, params.size.x, params.probe_shift),
        vec3u(params.flat_colours, params.fog_colour),
        vec4u(params.map_size, vec2u(params.eye)),
        params.sky_mip,
    );
}

// Takes up the parameters, and says which pixel this is.
fn begin_pixel(in: WorldVertex) -> vec2u {
    params = uploaded;
    params.horizon = i32(in.framing.x);
    params.eye_to_ceiling = in.framing.y;
    params.size.x = in.framing.z;
    params.probe_shift = in.framing.w;
    params.flat_colours = in.colours.xy;
    params.fog_colour = in.colours.z;
    params.map_size = in.map.xy;
    params.eye = vec2i(in.map.zw);
    params.sky_mip = in.mip;
    return vec2u(vec2i(in.position.xy));
}

// Planes and edges have two instances for each group: above its walls, then below.
fn group_of(instance: u32) -> u32 {
    return instance >> 1u;
}

fn is_below(instance: u32) -> bool {
    return (instance & 1u) != 0u;
}

@vertex
fn place_planes(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> WorldVertex {
    let inner = unpack(group_at(group_of(instance)).inner);
    let taken = select(0u, plain_run_at(instance).rows, has_plain_quads() && !FLAT);
    let extent = select(vec2u(taken, inner.x), vec2u(inner.y, uploaded.size.y - taken), is_below(instance));
    return group_corner(vertex, group_of(instance), extent);
}

@fragment
fn draw_planes(in: WorldVertex) -> @location(0) vec4f {
    return to_target(plane_pixel(begin_pixel(in)));
}

// The rows in which all of a group's columns are wall.
@vertex
fn place_walls(@builtin(vertex_index) vertex: u32, @builtin(instance_index) group: u32) -> WorldVertex {
    let bounds = group_at(group);
    let is_taken = has_plain_quads() && bounds.taps == 1u;
    return group_corner(vertex, group, unpack(select(bounds.inner, EMPTY_SPAN, is_taken)));
}

@fragment
fn draw_walls(in: WorldVertex) -> @location(0) vec4f {
    let pixel = begin_pixel(in);
    let wall = wall_in(pixel.x, SOLID_SLOT);
    return to_target(wall_pixel(wall, pixel));
}

// The rows above and below in which only some are.
@vertex
fn place_edges(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> WorldVertex {
    let group = group_at(group_of(instance));
    let outer = unpack(group.outer);
    let inner = unpack(group.inner);
    let extent = select(vec2u(outer.x, inner.x), vec2u(inner.y, outer.y), is_below(instance));
    return group_corner(vertex, group_of(instance), extent);
}

@fragment
fn draw_edges(in: WorldVertex) -> @location(0) vec4f {
    let pixel = begin_pixel(in);
    let wall = wall_in(pixel.x, SOLID_SLOT);
    if !span_contains(wall.rows, pixel.y) {
        discard;
    }
    return to_target(wall_pixel(wall, pixel));
}

@vertex
fn place_layers(@builtin(vertex_index) vertex: u32, @builtin(instance_index) group: u32) -> WorldVertex {
    return group_corner(vertex, group, unpack(group_at(group).layers));
}

@fragment
fn draw_layers(in: WorldVertex) -> @location(0) vec4f {
    let pixel = begin_pixel(in);
    let layer = layer_before(NO_DEPTH, pixel);
    if layer.slot == SOLID_SLOT {
        discard;
    }
    return to_target(shade_wall(wall_in(pixel.x, layer.slot), layer.texel, pixel));
}
