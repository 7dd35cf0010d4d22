// Scales a supersampled world down, and lays the overlay over it. Blending hardware rounds as it
// pleases, so each pixel runs through the stamps of its bin. Twin of `src/render/reference/compose.rs`.

fn tinted(texel: u32, tint: u32) -> u32 {
    let cover = min(texel >> 24u, SOLID);
    return pack_bytes((vec4u(bytes_of(texel).xyz, 2u * cover + (cover >> 6u)) * bytes_of(tint) + 255u) >> vec4u(8u));
}

fn line_edge(item: Stamp, along: u32) -> i32 {
    return (i32(item.start.x) + ((i32(item.step.x) * i32(along)) >> 4u)) >> 12u;
}

fn stamp_colour(item: Stamp, pixel: vec2u) -> u32 {
    let from_corner = pixel - vec2u(unpack(item.columns).x, unpack(item.rows).x);
    if item.kind == FILL {
        return item.colour;
    }
    if item.kind == BLIT || item.kind == SMOOTH_BLIT {
        let at = (item.start + item.step * from_corner) >> vec2u(12u);
        return tinted(facing_sample(Picture(item.mip_offset, item.mip_size), at, vec2(false), item.kind == SMOOTH_BLIT), item.colour);
    }
    let is_steep = item.kind == STEEP_LINE;
    let across = i32(select(pixel.y, pixel.x, is_steep)) - line_edge(item, select(from_corner.x, from_corner.y, is_steep));
    return select(0u, item.colour, u32(across) < item.start.y);
}

fn stamp_pixel(item: Stamp, under: u32, pixel: vec2u) -> u32 {
    let colour = stamp_colour(item, pixel);
    return mix_texels(under, colour, (colour >> 24u) + (colour >> 31u)) | OPAQUE;
}

fn world_at(pixel: vec2u) -> u32 {
    return from_target(textureLoad(world, pixel, 0));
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
        let upper = halves_of(world_at(2u * pixel)) + halves_of(world_at(2u * pixel + vec2u(1u, 0u)));
        colour = average(upper + halves_of(world_at(2u * pixel + vec2u(0u, 1u))) + halves_of(world_at(2u * pixel + 1u)));
    } else {
        colour = world_at(pixel);
    }
    let bin = (pixel.y >> params.bin_shift) * params.bins_across + (pixel.x >> params.bin_shift);
    let end = bin_entry(bin + 1u);
    for (var at = bin_entry(bin); at < end; at++) {
        let item = stamp_at(bin_entry(at));
        if spans(item.columns, pixel.x) && spans(item.rows, pixel.y) {
            colour = stamp_pixel(item, colour, pixel);
        }
    }
    return to_target(colour);
}
