// Light, fog and dithering. Twin of `src/render/reference/light.rs`.
//
//   pixel = texel * max(light, glow) * transmittance + fog colour * (1 - transmittance)

// The heights within a patch of the lightmap.
const FOOT = 0u;
const MIDDLE = 1u;
const TOP = 2u;
// Turns a Q.20 position within a cell into Q.8 steps of its patch.
const TO_PATCH_STEPS_Q8 = Q20_TO_Q8 - PATCH_STEP_BITS;
const MAX_HALVINGS = 10u;
// From 0 to 1, 2^-x is about 1 - x (A - B x). These are A and B, Q.16.
const HALVING_A = 44014u;
const HALVING_B = 11246u;
const GLOW_TO_Q8 = 2u;
const DITHER_STEP = Q16_ONE / 16u;

// Both the exponent and the result are Q.8.
fn half_to_the(exponent: u32) -> u32 {
    let halvings = min(exponent, MAX_HALVINGS * Q8_ONE);
    // Whole halvings are a shift, and a parabola does the fraction.
    let whole = halvings >> Q8_BITS;
    let fraction = halvings & Q8_FRACTION;
    let slope = HALVING_A - ((fraction * HALVING_B) >> Q24_TO_Q16);
    let left = Q16_ONE - ((fraction * slope) >> Q24_TO_Q16);
    return ((left >> whole) + Q8_HALF) >> Q16_TO_Q8;
}

// The share of a surface that shows through the fog, Q.8.
fn transmittance_at(depth: u32) -> u32 {
    if !SHADED || params.fog_depth == 0u {
        return Q8_ONE;
    }
    return half_to_the(mul_div(depth, Q8_ONE, params.fog_depth));
}

fn patch_at(point: vec2i) -> u32 {
    let cell = vec2u(clamp(cell_of(point), vec2i(0), vec2i(params.map_size) - 1));
    return patch_entry(cell.y * params.map_size.x + cell.x);
}

// From one packed light to another by a Q.8 weight. The result is Q.16.
fn blend_lights(first: u32, second: u32, weight: u32) -> vec3u {
    return unpack_light(first) * (Q8_ONE - weight) + unpack_light(second) * weight;
}

// A bilinear blend of the four samples around a point, times the transmittance.
fn light_in_patch(patch_number: u32, point: vec2i, height: u32, transmittance: u32) -> u32 {
    let steps = (vec2u(point) & vec2u(FRACTION)) >> vec2u(TO_PATCH_STEPS_Q8);
    let whole = steps >> vec2u(Q8_BITS);
    let weight = steps & vec2u(Q8_FRACTION);
    let layer = patch_number * PATCH_SAMPLES + height * PATCH_LAYER;
    let first = layer + whole.y * PATCH_SIDE + whole.x;

    let upper = blend_lights(light_sample(first), light_sample(first + 1u), weight.x);
    let lower = blend_lights(light_sample(first + PATCH_SIDE), light_sample(first + PATCH_SIDE + 1u), weight.x);
    // Both products are Q.24. The last shift leaves Q.8.
    let light = (upper * (Q8_ONE - weight.y) + lower * weight.y) >> vec3u(Q24_TO_Q16);
    return pack_light((light * transmittance + Q16_HALF) >> vec3u(Q16_BITS));
}

// The same in the patch of the point's own cell, or white in a frame that is not lit.
fn light_at(point: vec2i, height: u32, transmittance: u32) -> u32 {
    if !SHADED || params.lit == 0u {
        return grey_light(transmittance);
    }
    return light_in_patch(patch_at(point), point, height, transmittance);
}

// A 4 x 4 ordered dither, Q.16, always under 1.
fn dither(pixel: vec2u) -> u32 {
    // Bayer's matrix: the low two bits of x ^ y and of y, interleaved and reversed.
    let crossed = pixel.x ^ pixel.y;
    let level = ((crossed & 1u) << 3u) | ((pixel.y & 1u) << 2u) | (crossed & 2u) | ((pixel.y & 2u) >> 1u);
    return (level * DITHER_STEP) | (DITHER_STEP / 2u);
}

// `light` is Q.16, and already holds the transmittance.
fn shade(texel: u32, light: vec3u, transmittance: u32, pixel: vec2u) -> u32 {
    let glow = glow_of(texel) * GLOW_TO_Q8 * transmittance;
    let lit = unpack_bytes(texel).rgb * max(light, vec3u(glow));
    let inscatter = unpack_bytes(params.fog_colour).rgb * ((Q8_ONE - transmittance) << Q8_BITS);
    let colour = (lit + inscatter + dither(pixel)) >> vec3u(Q16_BITS);
    return pack_bytes(vec4u(min(colour, vec3u(BYTE_MAX)), BYTE_MAX));
}

// The last step for every surface.
fn finish_pixel(texel: u32, depth: u32, light: vec3u, transmittance: u32, pixel: vec2u) -> u32 {
    if DEPTH {
        return depth;
    } else if SHADED {
        return shade(texel, light, transmittance, pixel);
    }
    return texel | OPAQUE;
}
