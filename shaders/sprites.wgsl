// Draws billboards from far to near, with a depth test and alpha discard.
// Twin of `sprite_pixel` in `src/render/reference/surfaces.rs`.

struct SpriteVertex {
    @builtin(position) position: vec4f,
    // The first pixel, and the mipmap's offset and size.
    @location(0) @interpolate(flat, either) picture: vec4u,
    // Texture coordinates there, and their steps.
    @location(1) @interpolate(flat, either) mapping: vec4u,
    // Depth, light and clarity.
    @location(2) @interpolate(flat, either) shading: vec3u,
}

// Trims the groups of columns at each end in which walls hide the whole sprite.
@vertex
fn place_sprites(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> SpriteVertex {
    params = uploaded;
    let sprite = billboard_at(index);
    let across = unpack(sprite.columns);
    let down = unpack(sprite.rows);
    var shown = vec2u(across.y, 0u);
    for (var group = across.x / GROUP; group * GROUP < across.y; group++) {
        if group_at(group).deepest >= sprite.depth {
            shown = vec2u(min(shown.x, group * GROUP), (group + 1u) * GROUP);
        }
    }
    return SpriteVertex(
        quad_corner(vertex, vec2u(max(across.x, shown.x), down.x), vec2u(min(across.y, shown.y), down.y)),
        vec4u(across.x, down.x, sprite.mip_offset, sprite.mip_size),
        vec4u(sprite.start, sprite.step),
        vec3u(sprite.depth, sprite.light, sprite.clarity),
    );
}

@fragment
fn draw_sprites(sprite: SpriteVertex) -> @location(0) vec4f {
    params = uploaded;
    let pixel = vec2u(sprite.position.xy);
    let depth = sprite.shading.x;
    let at = (sprite.mapping.xy + sprite.mapping.zw * (pixel - sprite.picture.xy)) >> vec2u(12u);
    let texel = facing_sample(Picture(sprite.picture.z, sprite.picture.w), at, vec2(false), SMOOTH);
    if (texel >> 24u) < COVERED {
        discard;
    }
    if wall_in(pixel.x, 0u).depth < depth || (LAYERS && layer_before(depth, pixel).slot != 0u) {
        discard;
    }
    return to_target(finish(texel, depth, blend_lights(sprite.shading.y, 0u, 0u), sprite.shading.z, pixel));
}
