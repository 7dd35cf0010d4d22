// Texture filtering. Coordinates are Q.20, and only their fraction counts.
// Twin of `src/render/reference/sampler.rs`.

// Red and blue, each with an empty byte above it to grow into.
const EVEN_BYTES = 0x00FF00FFu;
const BOTH_HALVES = 0x00010001u;
// The footprints, in Q.20 texels, from which two taps and four taps are taken.
const TWO_TAPS_FROM = TILE * 3u / 2u;
const FOUR_TAPS_FROM = TILE * 3u;
const TO_EIGHTHS = 3u;
const TO_QUARTERS = 2u;

// Where one mip level lies in the table of texels.
struct MipView {
    offset: u32,
    size: u32,
}

// A pixel that covers 1 / 2^n of a texture wants a level 2^n texels across.
fn log2_size_for(footprint: u32) -> u32 {
    let capped = min(footprint, TILE);
    // Taking off a quarter makes a pixel span from 2/3 to 4/3 of a texel, and not from 1/2 to 1.
    let biased = capped - (capped >> TO_QUARTERS);
    const whole_bits = WORD_BITS - TILE_BITS;
    return clamp(countLeadingZeros(biased) - whole_bits, params.min_log2_size, FULL_SIZE);
}

fn taps_for(length: u32) -> u32 {
    return select(select(4u, 2u, length < FOUR_TAPS_FROM), 1u, length < TWO_TAPS_FROM);
}

// The coordinates of a pixel in a sprite or a blit, whose `start` and `step` are Q0.32.
fn rectangle_uv(start: vec2u, step: vec2u, from_corner: vec2u) -> vec2u {
    return (start + step * from_corner) >> vec2u(Q32_TO_Q20);
}

// The coordinate is under 1.
fn texel_along(coordinate: u32, side: u32) -> u32 {
    return (coordinate * side) >> TILE_BITS;
}

fn nearest(mip: MipView, uv: vec2u) -> u32 {
    let size = unpack(mip.size);
    let x = texel_along(uv.x & FRACTION, size.x);
    let y = texel_along(uv.y & FRACTION, size.y);
    return texel_at(mip.offset + y * size.x + x);
}

// A texel's even bytes and its odd ones, spaced out so that one multiplication serves two.
fn split_bytes(texel: u32) -> vec2u {
    return vec2u(texel, texel >> BYTE_BITS) & vec2u(EVEN_BYTES);
}

// Divides split bytes by 2^bits, to the nearest, and joins them into a texel.
fn join_bytes(sums: vec2u, bits: u32) -> u32 {
    let rounded = sums + (1u << (bits - 1u)) * BOTH_HALVES;
    return ((rounded.x >> bits) & EVEN_BYTES) | ((rounded.y << (BYTE_BITS - bits)) & ~EVEN_BYTES);
}

fn mix_texels(a: u32, b: u32, weight: u32) -> u32 {
    return join_bytes(split_bytes(a) * (Q8_ONE - weight) + split_bytes(b) * weight, Q8_BITS);
}

// Takes the sum of four texels' split bytes.
fn average(sums: vec2u) -> u32 {
    return join_bytes(sums, TO_QUARTERS);
}

// The two texels whose centres lie either side of a coordinate, and the Q.8 weight of the second.
fn neighbours(coordinate: u32, side: u32, wraps: bool) -> vec3u {
    let position = (((coordinate & FRACTION) * side) >> Q20_TO_Q8) + Q8_HALF;
    let after = position >> Q8_BITS;
    let first = select(after - 1u, select(0u, side - 1u, wraps), after == 0u);
    let second = select(after, select(side - 1u, 0u, wraps), after == side);
    return vec3u(first, second, position & Q8_FRACTION);
}

fn bilinear(mip: MipView, uv: vec2u, wraps: vec2<bool>) -> u32 {
    let size = unpack(mip.size);
    let across = neighbours(uv.x, size.x, wraps.x);
    let down = neighbours(uv.y, size.y, wraps.y);
    let lines = mip.offset + down.xy * size.x;
    let upper = mix_texels(texel_at(lines.x + across.x), texel_at(lines.x + across.y), across.z);
    let lower = mix_texels(texel_at(lines.y + across.x), texel_at(lines.y + across.y), across.z);
    return mix_texels(upper, lower, down.z);
}

// The mean of 1, 2 or 4 taps along the footprint's long axis.
fn anisotropic(mip: MipView, uv: vec2u, wraps: vec2<bool>, footprint: vec2i, taps: u32) -> u32 {
    // Each tap counts 4 / taps times in a mean of four, which rounds as a mean of 1 or 2 does.
    let log2_taps = taps >> 1u;
    let log2_share = TO_QUARTERS - log2_taps;
    let eighth = footprint >> vec2u(TO_EIGHTHS);
    var sums = vec2u(0u);
    var tap = 0u;
    // The test comes last, as lavapipe runs the rest of a round even when every lane has left.
    loop {
        let eighths = (i32(2u * tap + 1u) - i32(taps)) * i32(1u << log2_share);
        sums += split_bytes(bilinear(mip, uv + vec2u(eighth * eighths), wraps));
        tap++;
        if tap >= taps {
            break;
        }
    }
    return average(sums << vec2u(log2_share));
}

// For a surface that faces the eye: one sample.
fn isotropic(mip: MipView, uv: vec2u, wraps: vec2<bool>, is_smooth: bool) -> u32 {
    if is_smooth {
        return bilinear(mip, uv, wraps);
    }
    return nearest(mip, uv);
}

// All that says which texel a pixel shows. Two kinds of surface can choose between their samples
// and then filter once, which matters where both sides of a branch are run.
struct Sample {
    mip: MipView,
    uv: vec2u,
    wraps: vec2<bool>,
    footprint: vec2i,
    taps: u32,
}

fn filtered(sample: Sample) -> u32 {
    if SMOOTH {
        return anisotropic(sample.mip, sample.uv, sample.wraps, sample.footprint, sample.taps);
    }
    return nearest(sample.mip, sample.uv);
}
