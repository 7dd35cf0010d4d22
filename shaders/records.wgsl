// The structs and constants of `src/records/mod.rs`, which explains each. Tests hold the two together.

const MAX_LAYERS = 4u;
const NO_DEPTH = 0xFFFFFFFFu;
const OPEN_SKY = 0u;
const NO_SLAB = 0u;

const MIP_SIZES = 11u;
const FULL_SIZE = MIP_SIZES - 1u;

const PATCH_STEP_BITS = 3u;
const PATCH_SIDE = (1u << PATCH_STEP_BITS) + 1u;
const PATCH_LAYER = PATCH_SIDE * PATCH_SIDE;
const PATCH_SAMPLES = 3u * PATCH_LAYER;
const BLOCK_PATCH = 0u;

const NOT_A_DOOR = 0u;
const DOOR_TO_WEST_OR_NORTH = 2u;

const FILL = 0u;
const BLIT = 1u;
const SMOOTH_BLIT = 2u;
const STEEP_LINE = 4u;

const GROUND = 0u;
const CEILING = 1u;
const ROOF = 2u;
const OPEN_AIR = 3u;
const VOID = 4u;
const WALL_X = 5u;
const WALL_Y = 6u;

struct Params {
    size: vec2u,
    map_size: vec2u,
    eye: vec2i,
    forward: vec2i,
    focal: vec2u,
    flat_colours: vec2u,
    sky_mip: vec2u,
    horizon: i32,
    eye_to_ceiling: u32,
    near: u32,
    far: u32,
    min_log2_size: u32,
    log2_anisotropy: u32,
    fog_depth: u32,
    fog_colour: u32,
    sky_repeats: u32,
    sky_scale: u32,
    probe_shift: u32,
    bin_shift: u32,
    bins_across: u32,
    lit: u32,
    eye_height: i32,
    outside: u32,
    highest: i32,
    world_step: u32,
}

struct MapCell {
    faces: vec2u,
    planes: u32,
    slab: u32,
}

struct HeightCell {
    ground: u32,
    ceiling: u32,
    roof: u32,
    contents: u32,
    faces: vec2u,
    sides: u32,
    anchor: i32,
    wall_top: i32,
    slab: u32,
    slab_foot: i32,
    slab_top: u32,
}

struct Slab {
    low: vec2i,
    high: vec2i,
    faces: vec2u,
    origin: vec2i,
    door: u32,
    light_offset: u32,
    padding: vec2u,
}

struct Mip {
    offset: u32,
    size: u32,
    covered: vec2u,
}

struct Wall {
    rows: u32,
    half_step: u32,
    top_texel: u32,
    mip_size: u32,
    depth: u32,
    u: u32,
    footprint: u32,
    mip_offset: u32,
    foot_light: u32,
    middle_light: u32,
    top_light: u32,
    transmittance: u32,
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
    footprint_ratio: u32,
    transmittance: u32,
}

struct Span {
    rows: u32,
    kind: u32,
    surface: u32,
    cell: u32,
    first_cell: u32,
    depth: u32,
    distance: u32,
    slab: u32,
}

struct UnitRow {
    ahead: vec2i,
    step: vec2i,
    depth: u32,
    sampling: u32,
    longer_side: u32,
    halvings: u32,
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
    tint: u32,
    index: u32,
}

struct OverlayItem {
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
