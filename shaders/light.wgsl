// Twin of `src/render/reference/light.rs`.

const FOOT = 0u;
const MIDDLE = 1u;
const TOP = 2u;

fn channels(light: u32) -> vec3u {
    return (vec3u(light) >> vec3u(0u, 10u, 20u)) & vec3u(1023u);
}

fn bytes_of(colour: u32) -> vec4u {
    return (vec4u(colour) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
}

fn pack_bytes(bytes: vec4u) -> u32 {
    return bytes.x | (bytes.y << 8u) | (bytes.z << 16u) | (bytes.w << 24u);
}

fn clarity_at(depth: u32) -> u32 {
    if !SHADED || params.fog_depth == 0u {
        return 256u;
    }
    let halvings = min(mul_div(depth, 256u, params.fog_depth), 10u << 8u);
    let part = halvings & 255u;
    let power = 65536u - ((part * (44014u - ((part * 11246u) >> 8u))) >> 8u);
    return ((power >> (halvings >> 8u)) + 128u) >> 8u;
}

fn patch_at(point: vec2i) -> u32 {
    let place = vec2u(clamp(point >> vec2u(20u), vec2i(0), vec2i(params.map_size) - 1));
    return textureLoad(patches, entry(place.y * params.map_size.x + place.x), 0).x;
}

fn light_sample(index: u32) -> vec3u {
    return channels(textureLoad(light_samples, entry(index), 0).x);
}

fn light_at(point: vec2i, height: u32, clarity: u32) -> u32 {
    if !SHADED || params.lit == 0u {
        return WHITE_LIGHT / 256u * clarity;
    }
    let within = (vec2u(point) & vec2u(FRACTION)) >> vec2u(9u);
    let first = patch_at(point) * PATCH + height * PATCH_LAYER + (within.y >> 8u) * PATCH_SIDE + (within.x >> 8u);
    let part = within & vec2u(255u);
    let upper = light_sample(first) * (256u - part.x) + light_sample(first + 1u) * part.x;
    let lower = light_sample(first + PATCH_SIDE) * (256u - part.x) + light_sample(first + PATCH_SIDE + 1u) * part.x;
    let light = (((upper * (256u - part.y) + lower * part.y) >> vec3u(8u)) * clarity + 0x8000u) >> vec3u(16u);
    return light.x | (light.y << 10u) | (light.z << 20u);
}

fn blend_lights(first: u32, second: u32, weight: u32) -> vec3u {
    return channels(first) * (256u - weight) + channels(second) * weight;
}

fn dither(pixel: vec2u) -> u32 {
    let crossed = pixel.x ^ pixel.y;
    return ((((crossed & 1u) << 3u) | ((pixel.y & 1u) << 2u) | (crossed & 2u) | ((pixel.y & 2u) >> 1u)) << 12u) | 0x800u;
}

fn shade(texel: u32, light: vec3u, clarity: u32, pixel: vec2u) -> u32 {
    let glow = (max(texel >> 24u, SOLID) - SOLID) * 2u * clarity;
    let haze = bytes_of(params.fog_colour).xyz * ((256u - clarity) << 8u);
    let colour = (bytes_of(texel).xyz * max(light, vec3u(glow)) + haze + dither(pixel)) >> vec3u(16u);
    return pack_bytes(vec4u(min(colour, vec3u(255u)), 255u));
}
