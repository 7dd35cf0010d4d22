// What the passes read and write. Arrays are textures, which lavapipe reads several times faster
// than storage buffers. The four that pixels read most are storage textures, which have no mip level
// to look up. `lookups_sampled.wgsl` has the bindings that are missing here. The compiler drops the
// loads of fields that a shader does not use.

// The `Features` of `src/render/job.rs`, and whether the target encodes sRGB.
override SMOOTH = false;
override SHADED = false;
override LAYERS = false;
override FLAT = false;
override SKY = false;
override SUPERSAMPLED = false;
override DEPTH = false;
override SRGB = false;

// A table's rows are 2 to this power entries long.
const TABLE_SHIFT = 13u;
// A slab, a billboard, an overlay item and a wall each take this many entries of four words.
const RECORD_ENTRIES = 3u;
// A column keeps its solid wall in this slot, and its see-through ones after it, nearest first.
const SOLID_SLOT = 0u;
// Columns that share one quad. A wider one has more overdraw at the walls' ends, and a narrower one
// more blocks of pixels that both of its triangles shade.
const GROUP = 128u;

@group(0) @binding(0) var<uniform> uploaded: Params;
@group(0) @binding(1) var texels: texture_storage_2d<r32uint, read>;
@group(0) @binding(4) var slabs: texture_2d<u32>;
@group(0) @binding(7) var billboards: texture_2d<u32>;
@group(0) @binding(8) var overlay_items: texture_2d<u32>;
// The start of each bin's list of overlay items, the end of the last, and then the lists.
@group(0) @binding(9) var bins: texture_2d<u32>;

// A column's solid wall is in rows 0 to 2, and its see-through walls follow. The solid walls' depths
// are the depth buffer.
@group(1) @binding(0) var walls: texture_storage_2d<rgba32uint, read>;
@group(1) @binding(2) var groups: texture_2d<u32>;
@group(1) @binding(3) var rows: texture_storage_2d<rgba32uint, read>;
@group(1) @binding(4) var probes: texture_storage_2d<r32uint, read>;
@group(1) @binding(5) var world: texture_2d<f32>;
@group(1) @binding(6) var plain_runs: texture_2d<u32>;
@group(1) @binding(8) var walls_out: texture_storage_2d<rgba32uint, write>;
@group(1) @binding(9) var columns_out: texture_storage_2d<rgba32uint, write>;
@group(1) @binding(10) var groups_out: texture_storage_2d<rgba32uint, write>;
@group(1) @binding(11) var rows_out: texture_storage_2d<rgba32uint, write>;
@group(1) @binding(12) var probes_out: texture_storage_2d<r32uint, write>;
@group(1) @binding(14) var plain_runs_out: texture_storage_2d<rgba32uint, write>;

// Each entry point begins by filling this in.
var<private> params: Params;

// The bounds of a group of columns.
struct Group {
    // The rows that any of its solid walls covers, and that all of them do.
    outer: u32,
    inner: u32,
    // The rows that any of its see-through walls covers.
    layers: u32,
    deepest: u32,
    // The most that any of its solid walls takes for a pixel.
    taps: u32,
    // The depth of its nearest wall, solid or see-through.
    nearest: u32,
}

fn entry(index: u32) -> vec2u {
    return vec2u(index & ((1u << TABLE_SHIFT) - 1u), index >> TABLE_SHIFT);
}

fn texel_at(index: u32) -> u32 {
    return textureLoad(texels, entry(index)).x;
}

fn mip_of(texture: u32, log2_size: u32) -> Mip {
    let a = load_mips(entry(texture * MIP_SIZES + log2_size));
    return Mip(a.x, a.y, a.zw);
}

fn patch_entry(index: u32) -> u32 {
    return load_patches(entry(index)).x;
}

// This table alone may outgrow its square, and then has rows twice as long.
fn light_sample(index: u32) -> u32 {
    let shift = TABLE_SHIFT + u32(textureDimensions(light_samples).x > (1u << TABLE_SHIFT));
    return load_light_samples(vec2u(index & ((1u << shift) - 1u), index >> shift)).x;
}

fn cell_at(place: vec2u) -> MapCell {
    let a = load_cells(entry(place.y * params.map_size.x + place.x));
    return MapCell(a.xy, a.z, a.w);
}

fn slab_at(index: u32) -> Slab {
    let a = vec4i(textureLoad(slabs, entry(RECORD_ENTRIES * index), 0));
    let b = textureLoad(slabs, entry(RECORD_ENTRIES * index + 1u), 0);
    let c = textureLoad(slabs, entry(RECORD_ENTRIES * index + 2u), 0);
    return Slab(a.xy, a.zw, b.xy, vec2i(b.zw), c.x, c.y, c.zw);
}

fn billboard_at(index: u32) -> Billboard {
    let a = textureLoad(billboards, entry(RECORD_ENTRIES * index), 0);
    let b = textureLoad(billboards, entry(RECORD_ENTRIES * index + 1u), 0);
    let c = textureLoad(billboards, entry(RECORD_ENTRIES * index + 2u), 0);
    return Billboard(a.x, a.y, a.z, a.w, b.xy, b.zw, c.x, c.y, c.z, c.w);
}

fn overlay_item_at(index: u32) -> OverlayItem {
    let a = textureLoad(overlay_items, entry(RECORD_ENTRIES * index), 0);
    let b = textureLoad(overlay_items, entry(RECORD_ENTRIES * index + 1u), 0);
    let c = textureLoad(overlay_items, entry(RECORD_ENTRIES * index + 2u), 0);
    return OverlayItem(a.x, a.y, a.z, a.w, b.xy, b.zw, c.x, c.y, c.zw);
}

fn wall_in(x: u32, slot: u32) -> Wall {
    let a = textureLoad(walls, vec2u(x, RECORD_ENTRIES * slot));
    let b = textureLoad(walls, vec2u(x, RECORD_ENTRIES * slot + 1u));
    let c = textureLoad(walls, vec2u(x, RECORD_ENTRIES * slot + 2u));
    return Wall(a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w, c.x, c.y, c.z, c.w);
}

fn store_wall(x: u32, slot: u32, wall: Wall) {
    let a = vec4u(wall.rows, wall.half_step, wall.top_texel, wall.mip_size);
    let b = vec4u(wall.depth, wall.u, wall.footprint, wall.mip_offset);
    let c = vec4u(wall.foot_light, wall.middle_light, wall.top_light, wall.transmittance);
    textureStore(walls_out, vec2u(x, RECORD_ENTRIES * slot), a);
    textureStore(walls_out, vec2u(x, RECORD_ENTRIES * slot + 1u), b);
    textureStore(walls_out, vec2u(x, RECORD_ENTRIES * slot + 2u), c);
}

fn store_column(x: u32, column: Column) {
    let a = vec4u(column.layers, column.sky_u, column.sky_step, column.sky_height);
    textureStore(columns_out, vec2u(x, 0u), a);
}

fn store_group(index: u32, group: Group) {
    let a = vec4u(group.outer, group.inner, group.layers, group.deepest);
    textureStore(groups_out, vec2u(index, 0u), a);
    textureStore(groups_out, vec2u(index, 1u), vec4u(group.taps, group.nearest, 0u, 0u));
}

fn store_row(y: u32, row: Row) {
    let b = vec4u(row.sampling, row.depth, row.footprint_ratio, row.transmittance);
    textureStore(rows_out, vec2u(y, 0u), vec4u(vec4i(row.centre, row.step)));
    textureStore(rows_out, vec2u(y, 1u), b);
}

fn probe_at(probe: u32, y: u32) -> u32 {
    return textureLoad(probes, vec2u(probe, y)).x;
}

fn column_at(x: u32) -> Column {
    let a = load_columns(vec2u(x, 0u));
    return Column(a.x, a.y, a.z, a.w);
}

fn group_at(index: u32) -> Group {
    let a = textureLoad(groups, vec2u(index, 0u), 0);
    let b = textureLoad(groups, vec2u(index, 1u), 0);
    return Group(a.x, a.y, a.z, a.w, b.x, b.y);
}

fn row_at(y: u32) -> Row {
    let a = vec4i(textureLoad(rows, vec2u(y, 0u)));
    let b = textureLoad(rows, vec2u(y, 1u));
    return Row(a.xy, a.zw, b.x, b.y, b.z, b.w);
}
