// The overlay pass: brings the world to the frame's size, and lays the overlay over it. Blending
// hardware rounds as it pleases, so each pixel runs through the items of its bin.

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

@vertex
fn place_frame(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    params = uploaded;
    return quad_corner(vertex, vec2u(0u), params.size);
}

@fragment
fn draw_frame(@builtin(position) position: vec4f) -> @location(0) vec4f {
    params = uploaded;
    let pixel = vec2u(position.xy);
    var colour: u32;
    if SUPERSAMPLED {
        colour = scaled_down(pixel);
    } else {
        colour = world_at(world_pixel_under(params.world_step, pixel));
    }
    let bin = (pixel.y >> params.bin_shift) * params.bins_across + (pixel.x >> params.bin_shift);
    let end = bin_entry(bin + 1u);
    for (var at = bin_entry(bin); at < end; at++) {
        let item = overlay_item_at(bin_entry(at));
        if span_contains(item.columns, pixel.x) && span_contains(item.rows, pixel.y) {
            colour = overlay_pixel(item, colour, pixel);
        }
    }
    return to_target(colour);
}
