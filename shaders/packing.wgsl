// Words that hold several fields. Twin of `src/records/packing.rs`, which gives each field's range.

// Two halves: a width and a height, a floor and a ceiling, or a span's first pixel and its end.

const HALF_BITS = 16u;
const HALF_MASK = (1u << HALF_BITS) - 1u;

fn pack(halves: vec2u) -> u32 {
    return halves.x | (halves.y << HALF_BITS);
}

fn unpack(word: u32) -> vec2u {
    return vec2u(word & HALF_MASK, word >> HALF_BITS);
}

fn span_contains(word: u32, pixel: u32) -> bool {
    let span = unpack(word);
    return pixel >= span.x && pixel < span.y;
}

fn first_pixel(column_span: u32, row_span: u32) -> vec2u {
    return vec2u(unpack(column_span).x, unpack(row_span).x);
}

fn plane_of(planes: u32, is_ceiling: bool) -> u32 {
    let both = unpack(planes);
    return select(both.x, both.y, is_ceiling);
}

// A face is half a word: its texture's number, and a flag. A cell's four faces fill two words.

const SEE_THROUGH = 0x8000u;
const NO_FACE = 0u;

// Sides are numbered clockwise from north, which is 0.
const EAST = 1u;
const SOUTH = 2u;

fn opposite_side(side: u32) -> u32 {
    return side ^ SOUTH;
}

fn face_on(faces: vec2u, side: u32) -> u32 {
    let word = select(faces.x, faces.y, side >= SOUTH);
    return (word >> ((side & 1u) * HALF_BITS)) & HALF_MASK;
}

fn texture_of(face: u32) -> u32 {
    return face & ~SEE_THROUGH;
}

fn is_see_through(face: u32) -> bool {
    return (face & SEE_THROUGH) != 0u;
}

// Four bytes: red lowest, then green, blue and alpha. A texel's alpha holds coverage, then glow.

const BYTE_BITS = 8u;
const BYTE_MAX = 255u;
const ALPHA_SHIFT = 3u * BYTE_BITS;
const OPAQUE = BYTE_MAX << ALPHA_SHIFT;
const FULL_COVERAGE = 127u;
const ALPHA_CUTOFF = 64u;

fn pack_bytes(bytes: vec4u) -> u32 {
    return bytes.r | (bytes.g << BYTE_BITS) | (bytes.b << (2u * BYTE_BITS)) | (bytes.a << ALPHA_SHIFT);
}

fn unpack_bytes(colour: u32) -> vec4u {
    return (vec4u(colour) >> vec4u(0u, BYTE_BITS, 2u * BYTE_BITS, ALPHA_SHIFT)) & vec4u(BYTE_MAX);
}

fn alpha_of(colour: u32) -> u32 {
    return colour >> ALPHA_SHIFT;
}

fn coverage_of(texel: u32) -> u32 {
    return min(alpha_of(texel), FULL_COVERAGE);
}

fn glow_of(texel: u32) -> u32 {
    return max(alpha_of(texel), FULL_COVERAGE) - FULL_COVERAGE;
}

fn passes_alpha_test(texel: u32) -> bool {
    return alpha_of(texel) >= ALPHA_CUTOFF;
}

// A light: three channels in Q.8, red lowest.

const LIGHT_BITS = 10u;
const LIGHT_MAX = (1u << LIGHT_BITS) - 1u;

fn pack_light(light: vec3u) -> u32 {
    return light.r | (light.g << LIGHT_BITS) | (light.b << (2u * LIGHT_BITS));
}

fn unpack_light(light: u32) -> vec3u {
    return (vec3u(light) >> vec3u(0u, LIGHT_BITS, 2u * LIGHT_BITS)) & vec3u(LIGHT_MAX);
}

fn grey_light(level: u32) -> u32 {
    return pack_light(vec3u(1u)) * level;
}

// A row's `sampling`: a byte of step bits, a byte of mip size, and half a word of footprint.

const STEP_BITS_MASK = 31u;

fn pack_sampling(step_bits: u32, log2_size: u32, footprint: u32) -> u32 {
    return pack(vec2u(step_bits | (log2_size << BYTE_BITS), min(footprint, TILE) >> Q20_TO_Q15));
}

fn step_bits_of(sampling: u32) -> u32 {
    return sampling & STEP_BITS_MASK;
}

fn log2_size_of(sampling: u32) -> u32 {
    return (sampling >> BYTE_BITS) & BYTE_MAX;
}

fn footprint_of(sampling: u32) -> u32 {
    return (sampling >> HALF_BITS) << Q20_TO_Q15;
}

// An overlay's line has no texture, and keeps its shape in `start` and `step`.

const LINE_EDGE_BITS = 12u;

fn edge_of(item: OverlayItem) -> i32 {
    return i32(item.start.x);
}

fn slope_of(item: OverlayItem) -> i32 {
    return i32(item.step.x);
}

fn thickness_of(item: OverlayItem) -> u32 {
    return item.start.y;
}
