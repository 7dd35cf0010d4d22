// The pixels of floors and ceilings. Twin of `src/render/reference/planes.rs`.

// For its footprint, a point counts as at most this far from the eye on each axis.
const FOOTPRINT_REACH_Q8 = 128u * Q8_ONE;

// Off the map it is that of the nearest cell. The first and last cells on each axis are padding.
fn plane_texture(point: vec2i, is_ceiling: bool) -> u32 {
    let cell = clamp(cell_of(point), vec2i(1), vec2i(params.map_size) - 2);
    return plane_of(cell_at(vec2u(cell)).planes, is_ceiling);
}

// The long axis of a pixel's footprint lies along the ray. Q.20, at most a tile each way.
fn plane_footprint(row: Row, point: vec2i) -> vec2i {
    const reach = vec2i(i32(FOOTPRINT_REACH_Q8));
    const tile = vec2i(i32(TILE));
    let from_eye = clamp((point - params.eye) >> vec2u(Q20_TO_Q8), -reach, reach);
    // Q.8 times Q.16. Each factor is at most 2^15, so the product fits.
    return clamp((from_eye * i32(row.footprint_ratio)) >> vec2u(Q24_TO_Q20), -tile, tile);
}

// The texture repeats in each cell, so the point is its own texture coordinate.
fn plane_sample(row: Row, texture: u32, point: vec2i) -> Sample {
    let level = mip_of(texture, log2_size_of(row.sampling));
    let taps = taps_for(footprint_of(row.sampling) * unpack(level.size).x);
    return Sample(MipView(level.offset, level.size), vec2u(point), vec2(true), plane_footprint(row, point), taps);
}

fn plane_texel(row: Row, texture: u32, point: vec2i) -> u32 {
    return filtered(plane_sample(row, texture, point));
}

// Blended from the probes on either side of the pixel, Q.16.
fn plane_light(pixel: vec2u) -> vec3u {
    let before = pixel.x >> params.probe_shift;
    let weight = (pixel.x << (Q8_BITS - params.probe_shift)) & Q8_FRACTION;
    return blend_lights(probe_at(before, pixel.y), probe_at(before + 1u, pixel.y), weight);
}

fn plane_pixel(pixel: vec2u) -> u32 {
    let row = row_at(pixel.y);
    let below = below_horizon(pixel.y);
    var texel = select(params.flat_colours.y, params.flat_colours.x, below < 0);
    if !FLAT {
        let point = point_on(row, pixel.x);
        let texture = plane_texture(point, below < 0);
        let is_sky = SKY && texture == OPEN_SKY;
        var sample = plane_sample(row, texture, point);
        if is_sky {
            sample = sky_sample(column_at(pixel.x), u32(abs(below)));
        }
        texel = filtered(sample);
        if is_sky {
            return finish_sky(texel);
        }
    }
    return finish_pixel(texel, row.depth, plane_light(pixel), row.transmittance, pixel);
}
