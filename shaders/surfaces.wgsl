// Twin of `src/render/reference/surfaces.rs`.

fn finish(texel: u32, depth: u32, light: vec3u, clarity: u32, pixel: vec2u) -> u32 {
    if DEPTH {
        return depth;
    } else if SHADED {
        return shade(texel, light, clarity, pixel);
    }
    return texel | OPAQUE;
}

fn plane_texture(point: vec2i, is_ceiling: bool) -> u32 {
    let planes = unpack(cell_at(vec2u(clamp(point >> vec2u(20u), vec2i(1), vec2i(params.map_size) - 2))).planes);
    return select(planes.x, planes.y, is_ceiling);
}

fn sky_pixel(column: Column, above_horizon: u32) -> u32 {
    if DEPTH {
        return NO_DEPTH;
    }
    let v = FRACTION - ((min(above_horizon, column.sky_height) * column.sky_step) >> 8u);
    return facing_sample(Picture(params.sky_mip.x, params.sky_mip.y), vec2u(column.sky_u, v), vec2(true, false), SMOOTH) | OPAQUE;
}

fn plane_texel(row: Row, texture: u32, point: vec2i) -> u32 {
    let mip = mip_of(texture, (row.sampling >> 8u) & 255u);
    let picture = Picture(mip.offset, mip.size);
    if SMOOTH {
        let from_eye = clamp((point - params.eye) >> vec2u(12u), vec2i(-32768), vec2i(32768));
        let extent = clamp((from_eye * i32(row.stretch)) >> vec2u(4u), vec2i(-i32(TILE)), vec2i(i32(TILE)));
        let taps = taps_for(((row.sampling >> 16u) << 5u) * unpack(mip.size).x);
        return smooth_sample(picture, vec2u(point), vec2(true), extent, taps);
    }
    return nearest(picture, vec2u(point));
}

fn plane_pixel(pixel: vec2u) -> u32 {
    let row = row_at(pixel.y);
    let below = below_horizon(pixel.y);
    var texel = select(params.flat_colours.y, params.flat_colours.x, below < 0);
    if !FLAT {
        let point = point_on(row, pixel.x);
        let texture = plane_texture(point, below < 0);
        if SKY && texture == 0u {
            return sky_pixel(column_at(pixel.x), u32(abs(below)));
        }
        texel = plane_texel(row, texture, point);
    }
    let node = vec2u(pixel.x >> params.node_shift, pixel.y);
    let weight = (pixel.x << (8u - params.node_shift)) & 255u;
    let light = blend_lights(textureLoad(nodes, node).x, textureLoad(nodes, node + vec2u(1u, 0u)).x, weight);
    return finish(texel, row.depth, light, row.clarity, pixel);
}

fn wall_v(wall: Wall, y: u32) -> u32 {
    return (params.headroom << 12u) + wall.half_step * u32(below_horizon(y));
}

fn wall_texel(wall: Wall, y: u32) -> u32 {
    let v = wall_v(wall, y) >> 12u;
    let size = unpack(wall.mip_size);
    if SMOOTH {
        let picture = Picture(wall.mip_offset, wall.mip_size);
        return smooth_sample(picture, vec2u(wall.u, v), vec2(true, false), vec2i(i32(wall.spread), 0), taps_for(wall.spread * size.x));
    }
    return texel_at(wall.texel + ((v * size.y) >> 20u) * size.x);
}

fn finish_wall(wall: Wall, texel: u32, pixel: vec2u) -> u32 {
    let from_middle = i32(wall_v(wall, pixel.y) >> 20u) - 2048;
    let end = select(wall.foot_light, wall.top_light, from_middle < 0);
    let light = blend_lights(wall.middle_light, end, u32(from_middle * from_middle) >> 14u);
    return finish(texel, wall.depth, light, wall.clarity, pixel);
}

struct Layer {
    // 0 if there is none.
    slot: u32,
    texel: u32,
}

// The nearest see-through wall that covers a pixel and is nearer than `depth`.
fn layer_before(depth: u32, pixel: vec2u) -> Layer {
    let count = column_at(pixel.x).layers;
    var found = Layer();
    for (var slot = 1u; slot <= count && found.slot == 0u; slot++) {
        let wall = wall_in(pixel.x, slot);
        if wall.depth < depth && spans(wall.rows, pixel.y) {
            let texel = wall_texel(wall, pixel.y);
            found = Layer(select(0u, slot, (texel >> 24u) >= COVERED), texel);
        }
    }
    return found;
}
