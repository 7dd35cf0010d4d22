// Draws billboards from far to near, with a depth test and alpha discard.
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
    );
}

// Trims the groups of columns at each end in which walls hide the whole sprite, and the rows that
// they hide in every group.
@vertex
fn place_sprites(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> SpriteVertex {
    params = uploaded;
    let sprite = billboard_at(index);
    let across = unpack(sprite.columns);
    let down = unpack(sprite.rows);
    var shown = vec2u(across.y, 0u);
    var end_row = down.x;
    for (var group = across.x / GROUP; group * GROUP < across.y; group++) {
        let bounds = group_at(group);
        // Behind all of a group's walls, a sprite can show only above the lowest of their tops.
        let skyline = select(0u, unpack(bounds.inner).x, SKY);
        let hidden_from = select(skyline, down.y, bounds.deepest >= sprite.depth);
        if hidden_from > down.x {
            shown = vec2u(min(shown.x, group * GROUP), (group + 1u) * GROUP);
            end_row = max(end_row, hidden_from);
        }
    }
    return sprite_corner(vertex, sprite, vec2u(shown.x, down.x), vec2u(shown.y, end_row));
}

@fragment
fn draw_sprites(sprite: SpriteVertex) -> @location(0) vec4f {
    params = uploaded;
    let pixel = vec2u(sprite.position.xy);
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
