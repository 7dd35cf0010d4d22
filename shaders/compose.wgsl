// The overlay pass: brings the world to the frame's size, and lays the overlay over it. Blending
// hardware rounds as it pleases, so each pixel runs through the items of its bin.
// `src/render/gpu/tiles.rs` gives the parts of the frame with no item or one to simpler shaders.

fn world_at(pixel: vec2u) -> u32 {
    return from_target(textureLoad(world, pixel, 0));
}

fn scaled_down(pixel: vec2u) -> u32 {
    let corner = 2u * pixel;
    let upper = split_bytes(world_at(corner)) + split_bytes(world_at(corner + vec2u(1u, 0u)));
    let lower = split_bytes(world_at(corner + vec2u(0u, 1u))) + split_bytes(world_at(corner + 1u));
    return average(upper + lower);
}

fn bin_entry(index: u32) -> u32 {
    return textureLoad(bins, entry(index), 0).x;
}

fn under_overlay(pixel: vec2u) -> u32 {
    if SUPERSAMPLED {
        return scaled_down(pixel);
    }
    return world_at(world_pixel_under(params.world_step, pixel));
}

fn is_within(item: OverlayItem, pixel: vec2u) -> bool {
    return span_contains(item.columns, pixel.x) && span_contains(item.rows, pixel.y);
}

// The compiler knows its kind, and so drops what the other kinds need.
fn fill_of(colour: u32) -> OverlayItem {
    var fill: OverlayItem;
    fill.kind = FILL;
    fill.colour = colour;
    return fill;
}

fn frame_corner(vertex: u32) -> vec4f {
    params = uploaded;
    return quad_corner(vertex, vec2u(0u), params.size);
}

// It carries the parameters that a pixel needs, as lavapipe reads a uniform anew for each.
struct TileVertex {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) framing: vec3u,
}

fn tile_corner(vertex: u32) -> TileVertex {
    return TileVertex(frame_corner(vertex), vec3u(uploaded.world_step, uploaded.bin_shift, uploaded.bins_across));
}

// Takes up the parameters, and says which pixel this is.
fn begin_tile_pixel(in: TileVertex) -> vec2u {
    params.world_step = in.framing.x;
    params.bin_shift = in.framing.y;
    params.bins_across = in.framing.z;
    return vec2u(vec2i(in.position.xy));
}

@vertex
fn place_bare_tile(@builtin(vertex_index) vertex: u32) -> TileVertex {
    return tile_corner(vertex);
}

@fragment
fn draw_bare_tile(in: TileVertex) -> @location(0) vec4f {
    return to_target(under_overlay(begin_tile_pixel(in)));
}

// It carries an `OverlayItem` and the world's step, so that no pixel has to load those.
struct ItemVertex {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) head: vec4u,
    @location(1) @interpolate(flat, either) walk: vec4u,
    @location(2) @interpolate(flat, either) mip: vec2u,
}

fn item_corner(vertex: u32, index: u32) -> ItemVertex {
    let item = overlay_item_at(index);
    let head = vec4u(item.columns, item.rows, item.colour, uploaded.world_step);
    return ItemVertex(frame_corner(vertex), head, vec4u(item.start, item.step), vec2u(item.mip_offset, item.mip_size));
}

// Each kind has its own shader, from which the compiler drops what the other kinds need.
fn item_pixel(in: ItemVertex, kind: u32) -> vec4f {
    params.world_step = in.head.w;
    let pixel = vec2u(vec2i(in.position.xy));
    let item = OverlayItem(in.head.x, in.head.y, in.head.z, kind, in.walk.xy, in.walk.zw, in.mip.x, in.mip.y, vec2u(0u));
    var colour = under_overlay(pixel);
    if is_within(item, pixel) {
        colour = overlay_pixel(item, colour, pixel);
    }
    return to_target(colour);
}

@vertex
fn place_fill_tile(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> ItemVertex {
    return item_corner(vertex, index);
}

@fragment
fn draw_fill_tile(in: ItemVertex) -> @location(0) vec4f {
    return item_pixel(in, FILL);
}

@vertex
fn place_blit_tile(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> ItemVertex {
    return item_corner(vertex, index);
}

@fragment
fn draw_blit_tile(in: ItemVertex) -> @location(0) vec4f {
    return item_pixel(in, BLIT);
}

@vertex
fn place_smooth_blit_tile(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> ItemVertex {
    return item_corner(vertex, index);
}

@fragment
fn draw_smooth_blit_tile(in: ItemVertex) -> @location(0) vec4f {
    return item_pixel(in, SMOOTH_BLIT);
}

@vertex
fn place_frame(@builtin(vertex_index) vertex: u32) -> TileVertex {
    return tile_corner(vertex);
}

@fragment
fn draw_frame(in: TileVertex) -> @location(0) vec4f {
    let pixel = begin_tile_pixel(in);
    var colour = under_overlay(pixel);
    let bin = (pixel.y >> params.bin_shift) * params.bins_across + (pixel.x >> params.bin_shift);
    let end = bin_entry(bin + 1u);
    var at = bin_entry(bin);
    var number = 0u;
    var is_blit_or_line = false;
    // lavapipe pays for a blit in every round, and for one more round than a test at the top allows.
    // So an inner loop takes the fills and the items that miss the pixel, and both test at their ends.
    loop {
        loop {
            is_blit_or_line = false;
            if at < end {
                number = bin_entry(at);
                let item = overlay_item_at(number);
                is_blit_or_line = item.kind != FILL && is_within(item, pixel);
                if item.kind == FILL && is_within(item, pixel) {
                    colour = overlay_pixel(fill_of(item.colour), colour, pixel);
                }
            }
            at++;
            if is_blit_or_line || at >= end {
                break;
            }
        }
        if is_blit_or_line {
            colour = overlay_pixel(overlay_item_at(number), colour, pixel);
        }
        if at >= end {
            break;
        }
    }
    return to_target(colour);
}
