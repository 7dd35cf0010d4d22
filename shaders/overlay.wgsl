// Lays the overlay's fills, blits and lines over the world.
// Twin of `src/render/reference/overlay.rs`.

const TRANSPARENT = 0u;
// The top bit of a coverage, and of an alpha. Adding it in stretches a range by one at its top.
const COVERAGE_TOP_BIT = 6u;
const ALPHA_TOP_BIT = 7u;

// The pixel of a smaller world that lies under the centre of one of the frame's.
fn world_pixel_under(world_step: u32, pixel: vec2u) -> vec2u {
    return (pixel * world_step + (world_step >> 1u)) >> vec2u(Q16_BITS);
}

// A texel times a colour, with its coverage as an alpha. White changes nothing.
fn tinted(texel: u32, tint: u32) -> u32 {
    let coverage = coverage_of(texel);
    // From 0..=127 to 0..=255.
    let alpha = 2u * coverage + (coverage >> COVERAGE_TOP_BIT);
    let colour = vec4u(unpack_bytes(texel).rgb, alpha);
    return pack_bytes((colour * unpack_bytes(tint) + BYTE_MAX) >> vec4u(BYTE_BITS));
}

fn blit_colour(item: OverlayItem, from_corner: vec2u) -> u32 {
    let uv = rectangle_uv(item.start, item.step, from_corner);
    let mip = MipView(item.mip_offset, item.mip_size);
    return tinted(isotropic(mip, uv, vec2(false), item.kind == SMOOTH_BLIT), item.colour);
}

// A line's first pixel on its short axis, `along` pixels down its long one.
fn line_edge(item: OverlayItem, along: u32) -> i32 {
    let rise = (slope_of(item) * i32(along)) >> Q16_TO_Q12;
    return (edge_of(item) + rise) >> LINE_EDGE_BITS;
}

fn line_colour(item: OverlayItem, pixel: vec2u, from_corner: vec2u) -> u32 {
    let is_steep = item.kind == STEEP_LINE;
    let edge = line_edge(item, select(from_corner.x, from_corner.y, is_steep));
    let past_edge = i32(select(pixel.y, pixel.x, is_steep)) - edge;
    // A pixel before the edge wraps round to a large number.
    return select(TRANSPARENT, item.colour, u32(past_edge) < thickness_of(item));
}

fn overlay_colour(item: OverlayItem, pixel: vec2u) -> u32 {
    let from_corner = pixel - first_pixel(item.columns, item.rows);
    if item.kind == FILL {
        return item.colour;
    }
    if item.kind == BLIT || item.kind == SMOOTH_BLIT {
        return blit_colour(item, from_corner);
    }
    return line_colour(item, pixel, from_corner);
}

fn overlay_pixel(item: OverlayItem, under: u32, pixel: vec2u) -> u32 {
    let colour = overlay_colour(item, pixel);
    // From 0..=255 to a weight of 0..=256.
    let alpha = alpha_of(colour);
    return mix_texels(under, colour, alpha + (alpha >> ALPHA_TOP_BIT)) | OPAQUE;
}
