// Draws billboards from far to near, with alpha discard, and a depth test where a wall may hide them.
// Twin of `src/render/reference/sprites.rs`.

// A billboard on its way from the vertex shader to the fragment shader.
struct SpriteVertex {
    @builtin(position) position: vec4f,
    // The first pixel, and the mip level's offset and size.
    @location(0) @interpolate(flat, either) corner_and_mip: vec4u,
    // Texture coordinates there, and their steps.
    @location(1) @interpolate(flat, either) start_and_step: vec4u,
    // Depth, light, transmittance and tint.
    @location(2) @interpolate(flat, either) shading: vec4u,
    // lavapipe would read the uniform anew for each pixel.
    @location(3) @interpolate(flat, either) fog_colour: u32,
}

// Takes up the parameters, and says which pixel this is.
fn begin_sprite_pixel(sprite: SpriteVertex) -> vec2u {
    params = uploaded;
    params.fog_colour = sprite.fog_colour;
    return vec2u(vec2i(sprite.position.xy));
}

fn sprite_texel(sprite: SpriteVertex, pixel: vec2u) -> u32 {
    let from_corner = pixel - sprite.corner_and_mip.xy;
    let uv = rectangle_uv(sprite.start_and_step.xy, sprite.start_and_step.zw, from_corner);
    let mip = MipView(sprite.corner_and_mip.z, sprite.corner_and_mip.w);
    return isotropic(mip, uv, vec2(false), SMOOTH);
}

// Whether a pixel lies above its column's solid wall, with no ceiling in the way.
fn is_sky_above(wall: Wall, pixel: vec2u) -> bool {
    const is_ceiling = true;
    return SKY
        && pixel.y < unpack(wall.rows).x
        && plane_texture(point_on(row_at(pixel.y), pixel.x), is_ceiling) == OPEN_SKY;
}

// A nearer solid wall hides all of its column but the sky, and a see-through one only the pixels
// that it covers.
fn is_behind_wall(depth: u32, pixel: vec2u) -> bool {
    let solid = wall_in(pixel.x, SOLID_SLOT);
    return (solid.depth < depth && !is_sky_above(solid, pixel))
        || (LAYERS && layer_before(depth, pixel).slot != SOLID_SLOT);
}

// Lays a tint over a finished pixel.
fn with_tint(colour: u32, tint: u32) -> u32 {
    let alpha = alpha_of(tint);
    if DEPTH || alpha == 0u {
        return colour;
    }
    return mix_texels(colour, tint, alpha + (alpha >> ALPHA_TOP_BIT)) | OPAQUE;
}

fn shade_sprite(sprite: SpriteVertex, texel: u32, pixel: vec2u) -> u32 {
    let depth = sprite.shading.x;
    let light = unpack_light(sprite.shading.y) << vec3u(Q16_TO_Q8);
    let transmittance = sprite.shading.z;
    return with_tint(finish_pixel(texel, depth, light, transmittance, pixel), sprite.shading.w);
}

// A corner of the part of a sprite that lies from `first` up to `end`.
fn sprite_corner(vertex: u32, sprite: Billboard, first: vec2u, end: vec2u) -> SpriteVertex {
    let own_first = first_pixel(sprite.columns, sprite.rows);
    let own_end = vec2u(unpack(sprite.columns).y, unpack(sprite.rows).y);
    return SpriteVertex(
        quad_corner(vertex, max(first, own_first), min(end, own_end)),
        vec4u(own_first, sprite.mip_offset, sprite.mip_size),
        vec4u(sprite.start, sprite.step),
        vec4u(sprite.depth, sprite.light, transmittance_at(sprite.depth), sprite.tint),
        params.fog_colour,
    );
}

// In a flat frame a billboard is a slice, which lies within one group of columns. Those behind any of
// the group's walls are drawn first. The rest are nearer than those, and are *open*: nothing hides them.
@vertex
fn place_sprites(@builtin(vertex_index) vertex: u32) -> SpriteVertex {
    params = uploaded;
    let sprite = billboard_at(vertex / QUAD_VERTICES);
    let bounds = group_at(unpack(sprite.columns).x / GROUP);
    // Behind all of a group's walls, a sprite can show only above the lowest of their tops.
    let skyline = select(0u, unpack(bounds.inner).x, SKY);
    let hidden_from = select(skyline, params.size.y, sprite.depth <= bounds.deepest);
    let end_row = select(hidden_from, 0u, sprite.depth <= bounds.nearest);
    return sprite_corner(listed_corner(vertex), sprite, vec2u(0u), vec2u(params.size.x, end_row));
}

@fragment
fn draw_sprites(sprite: SpriteVertex) -> @location(0) vec4f {
    let pixel = begin_sprite_pixel(sprite);
    let depth = sprite.shading.x;
    let texel = sprite_texel(sprite, pixel);
    if !passes_alpha_test(texel) {
        discard;
    }
    if is_behind_wall(depth, pixel) {
        discard;
    }
    return to_target(shade_sprite(sprite, texel, pixel));
}

@vertex
fn place_open_sprites(@builtin(vertex_index) vertex: u32) -> SpriteVertex {
    params = uploaded;
    let sprite = billboard_at(vertex / QUAD_VERTICES);
    let is_open = sprite.depth <= group_at(unpack(sprite.columns).x / GROUP).nearest;
    return sprite_corner(listed_corner(vertex), sprite, vec2u(0u), select(vec2u(0u), params.size, is_open));
}

@fragment
fn draw_open_sprites(sprite: SpriteVertex) -> @location(0) vec4f {
    let pixel = begin_sprite_pixel(sprite);
    let texel = sprite_texel(sprite, pixel);
    if !passes_alpha_test(texel) {
        discard;
    }
    return to_target(shade_sprite(sprite, texel, pixel));
}
