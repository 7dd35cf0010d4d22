// Twin of `src/render/reference/sampler.rs`.

const EVEN_BYTES = 0x00FF00FFu;

struct Picture {
    offset: u32,
    size: u32,
}

fn detail_for(footprint: u32) -> u32 {
    let capped = min(footprint, TILE);
    return clamp(countLeadingZeros(capped - (capped >> 2u)) - 12u, params.least_detail, DETAILS - 1u);
}

fn taps_for(length: u32) -> u32 {
    return select(select(4u, 2u, length < TILE * 3u), 1u, length < TILE * 3u / 2u);
}

fn nearest(picture: Picture, at: vec2u) -> u32 {
    let size = unpack(picture.size);
    let place = ((at & vec2u(FRACTION)) * size) >> vec2u(20u);
    return texel_at(picture.offset + place.y * size.x + place.x);
}

fn halves_of(texel: u32) -> vec2u {
    return vec2u(texel, texel >> 8u) & vec2u(EVEN_BYTES);
}

fn mix_texels(a: u32, b: u32, weight: u32) -> u32 {
    let sums = halves_of(a) * (256u - weight) + halves_of(b) * weight + 0x00800080u;
    return ((sums.x >> 8u) & EVEN_BYTES) | (sums.y & ~EVEN_BYTES);
}

// Takes the sum of four texels' halves.
fn average(sums: vec2u) -> u32 {
    let rounded = sums + 0x00020002u;
    return ((rounded.x >> 2u) & EVEN_BYTES) | ((rounded.y << 6u) & ~EVEN_BYTES);
}

fn neighbours(coordinate: u32, side: u32, wraps: bool) -> vec3u {
    let position = (((coordinate & FRACTION) * side) >> 12u) + 128u;
    let after = position >> 8u;
    let first = select(after - 1u, select(0u, side - 1u, wraps), after == 0u);
    return vec3u(first, select(after, select(side - 1u, 0u, wraps), after == side), position & 255u);
}

fn bilinear(picture: Picture, at: vec2u, wraps: vec2<bool>) -> u32 {
    let size = unpack(picture.size);
    let across = neighbours(at.x, size.x, wraps.x);
    let down = neighbours(at.y, size.y, wraps.y);
    let lines = picture.offset + down.xy * size.x;
    let upper = mix_texels(texel_at(lines.x + across.x), texel_at(lines.x + across.y), across.z);
    let lower = mix_texels(texel_at(lines.y + across.x), texel_at(lines.y + across.y), across.z);
    return mix_texels(upper, lower, down.z);
}

// Fewer taps each count for more, which rounds as the reference's mean of 1 or 2 does.
fn smooth_sample(picture: Picture, at: vec2u, wraps: vec2<bool>, extent: vec2i, taps: u32) -> u32 {
    let share = 2u - (taps >> 1u);
    var sums = vec2u(0u);
    for (var tap = 0u; tap < taps; tap++) {
        let eighths = (i32(2u * tap + 1u) - i32(taps)) * i32(1u << share);
        sums += halves_of(bilinear(picture, at + vec2u((extent >> vec2u(3u)) * eighths), wraps));
    }
    return average(sums << vec2u(share));
}

fn facing_sample(picture: Picture, at: vec2u, wraps: vec2<bool>, is_smooth: bool) -> u32 {
    if is_smooth {
        return bilinear(picture, at, wraps);
    }
    return nearest(picture, at);
}
