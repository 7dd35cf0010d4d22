// The structs and constants of `src/records.rs`, which explains each. A test holds the two together.

const SEE_THROUGH = 0x8000u;
const MAX_LAYERS = 4u;
const NO_DEPTH = 0xFFFFFFFFu;
const DETAILS = 11u;
const SOLID = 127u;
const COVERED = 64u;
const PATCH_SIDE = 9u;
const PATCH_LAYER = PATCH_SIDE * PATCH_SIDE;
const PATCH = 3u * PATCH_LAYER;
const BLOCK_PATCH = 0u;
const OPAQUE = 0xFF000000u;
const WHITE_LIGHT = 256u | (256u << 10u) | (256u << 20u);

const FILL = 0u;
const BLIT = 1u;
const SMOOTH_BLIT = 2u;
const STEEP_LINE = 4u;

struct Params {
    size: vec2u,
    map_size: vec2u,
    eye: vec2i,
    forward: vec2i,
    focal: vec2u,
    flat_colours: vec2u,
    sky_mip: vec2u,
    horizon: i32,
    headroom: u32,
    near: u32,
    far: u32,
    least_detail: u32,
    anisotropy: u32,
    fog_depth: u32,
    fog_colour: u32,
    sky_repeats: u32,
    sky_scale: u32,
    node_shift: u32,
    bin_shift: u32,
    bins_across: u32,
    lit: u32,
}

struct MapCell {
    faces: vec2u,
    planes: u32,
    slab: u32,
}

struct Slab {
    low: vec2i,
    high: vec2i,
    faces: vec2u,
    origin: vec2i,
    door: u32,
    padding: u32,
    more_padding: vec2u,
}

struct Mip {
    offset: u32,
    size: u32,
    covered: vec2u,
}

struct Wall {
    rows: u32,
    half_step: u32,
    texel: u32,
    mip_size: u32,
    depth: u32,
    u: u32,
    spread: u32,
    mip_offset: u32,
    foot_light: u32,
    middle_light: u32,
    top_light: u32,
    clarity: u32,
}

struct Column {
    layers: u32,
    sky_u: u32,
    sky_step: u32,
    sky_height: u32,
}

struct Row {
    centre: vec2i,
    step: vec2i,
    sampling: u32,
    depth: u32,
    stretch: u32,
    clarity: u32,
}

struct Billboard {
    columns: u32,
    rows: u32,
    mip_offset: u32,
    mip_size: u32,
    start: vec2u,
    step: vec2u,
    depth: u32,
    light: u32,
    clarity: u32,
    index: u32,
}

struct Stamp {
    columns: u32,
    rows: u32,
    colour: u32,
    kind: u32,
    start: vec2u,
    step: vec2u,
    mip_offset: u32,
    mip_size: u32,
    padding: vec2u,
}

fn pack(halves: vec2u) -> u32 {
    return halves.x | (halves.y << 16u);
}

fn unpack(word: u32) -> vec2u {
    return vec2u(word & 0xFFFFu, word >> 16u);
}

fn spans(word: u32, at: u32) -> bool {
    return at >= (word & 0xFFFFu) && at < (word >> 16u);
}

fn face_on(faces: vec2u, side: u32) -> u32 {
    return (select(faces.x, faces.y, side >= 2u) >> ((side & 1u) * 16u)) & 0xFFFFu;
}
