// Shortcuts through a smooth frame. A quad is *plain* if each of its pixels takes one tap of a mip
// level that is known already. Its shader gives the same pixels as the full one, with no loop and
// with fewer loads. Near surfaces are plain, and they fill most of a frame.
//
//     0        +--------------+
//              |  plain run   |   one texture at one size, or the sky
//              + - - - - - - -+
//              |    planes    |
//     inner.x  + - - - - - - -+
//              | plain walls  |   if none of the group's walls slants enough for two taps
//     inner.y  + - - - - - - -+   and the same again below

// All that a plain quad needs of a row is in this entry, and of a wall in this one and its lights'.
const PLAIN_ROW_ENTRY = 2u;
const PLAIN_WALL_ENTRY = RECORD_ENTRIES * (1u + MAX_LAYERS);
// These stand for a mip level's size.
const SKY_SIZE = 0u;
const NOT_PLAIN = WORD_MAX;

// The rows of a group, from the frame's top or its bottom, that show one mip level.
struct PlainRun {
    rows: u32,
    mip: MipView,
}

var<workgroup> plain_rows: atomic<u32>;

fn has_plain_quads() -> bool {
    return SMOOTH && !DEPTH;
}

// A texture repeats in each cell, so the centre's whole tiles make room for two more fields.
fn store_plain_row(y: u32, row: Row) {
    let fields = vec2u(step_bits_of(row.sampling), row.transmittance);
    let centre = (vec2u(row.centre) & vec2u(FRACTION)) | (fields << vec2u(TILE_BITS));
    textureStore(rows_out, vec2u(y, PLAIN_ROW_ENTRY), vec4u(centre, vec2u(row.step)));
}

// Only the fraction of its centre holds, and of its sampling only the step bits.
fn plain_row_at(y: u32) -> Row {
    let a = textureLoad(rows, vec2u(y, PLAIN_ROW_ENTRY));
    return Row(vec2i(a.xy), vec2i(a.zw), a.x >> TILE_BITS, 0u, 0u, a.y >> TILE_BITS);
}

fn store_plain_wall(x: u32, wall: Wall) {
    let a = vec4u(wall.half_step, wall.u, wall.mip_offset, wall.mip_size);
    textureStore(walls_out, vec2u(x, PLAIN_WALL_ENTRY), a);
}

fn plain_wall_in(x: u32) -> Wall {
    let a = textureLoad(walls, vec2u(x, PLAIN_WALL_ENTRY));
    var wall = wall_in(x, SOLID_SLOT);
    wall.half_step = a.x;
    wall.u = a.y;
    wall.mip_offset = a.z;
    wall.mip_size = a.w;
    return wall;
}

// Runs are numbered as the instances of planes are.
fn store_plain_run(instance: u32, run: PlainRun) {
    textureStore(plain_runs_out, vec2u(instance, 0u), vec4u(run.rows, run.mip.offset, run.mip.size, 0u));
}

fn plain_run_at(instance: u32) -> PlainRun {
    let a = textureLoad(plain_runs, vec2u(instance, 0u), 0);
    return PlainRun(a.x, MipView(a.y, a.z));
}

// The mip level of which a group's pixels all take one tap, so many rows from the frame's edge.
fn plain_mip(instance: u32, from_edge: u32) -> MipView {
    let y = select(from_edge, params.size.y - 1u - from_edge, is_below(instance));
    let row = row_at(y);
    let is_ceiling = below_horizon(y) < 0;
    let across = group_columns(group_of(instance));
    let left = point_on(row, across.x);
    let right = point_on(row, across.y - 1u);

    // A line that is under a tile long lies within the cells at the corners of its bounding box.
    let half_pixel = vec2u(abs(row.step)) >> vec2u(step_bits_of(row.sampling));
    let is_short = all(half_pixel < vec2u(TILE / (2u * GROUP)));
    let texture = plane_texture(left, is_ceiling);
    let others = vec3u(
        plane_texture(right, is_ceiling),
        plane_texture(vec2i(left.x, right.y), is_ceiling),
        plane_texture(vec2i(right.x, left.y), is_ceiling),
    );

    let sample = plane_sample(row, texture, left);
    let size = select(select(NOT_PLAIN, sample.mip.size, sample.taps == 1u), SKY_SIZE, texture == OPEN_SKY);
    return MipView(sample.mip.offset, select(NOT_PLAIN, size, is_short && all(others == vec3u(texture))));
}

// One workgroup for each run. Its invocations share out the rows, and the first unlike row ends it.
@compute @workgroup_size(ROWS_IN_WORKGROUP)
fn find_plain_runs(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    params = uploaded;
    let inner = unpack(group_at(group_of(id.x)).inner);
    let room = select(inner.x, params.size.y - inner.y, is_below(id.x));
    if lane == 0u {
        atomicStore(&plain_rows, room);
    }
    workgroupBarrier();
    let first = plain_mip(id.x, 0u);
    var unlike = room;
    for (var from_edge = lane; from_edge < unlike; from_edge += ROWS_IN_WORKGROUP) {
        let mip = plain_mip(id.x, from_edge);
        let is_alike = mip.offset == first.offset && mip.size == first.size && mip.size != NOT_PLAIN;
        unlike = select(from_edge, unlike, is_alike);
    }
    atomicMin(&plain_rows, unlike);
    workgroupBarrier();
    if lane == 0u {
        store_plain_run(id.x, PlainRun(atomicLoad(&plain_rows), first));
    }
}

fn plain_run_corner(vertex: u32, instance: u32, tall: u32) -> WorldVertex {
    let height = uploaded.size.y;
    let extent = select(vec2u(0u, tall), vec2u(height - tall, height), is_below(instance));
    return group_corner(vertex, group_of(instance), extent);
}

@vertex
fn place_plain_planes(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> WorldVertex {
    let run = plain_run_at(instance);
    var corner = plain_run_corner(vertex, instance, select(run.rows, 0u, run.mip.size == SKY_SIZE));
    corner.mip = vec2u(run.mip.offset, run.mip.size);
    return corner;
}

@fragment
fn draw_plain_planes(in: WorldVertex) -> @location(0) vec4f {
    let pixel = begin_pixel(in);
    let row = plain_row_at(pixel.y);
    let texel = bilinear(MipView(in.mip.x, in.mip.y), vec2u(point_on(row, pixel.x)), vec2(true));
    return to_target(finish_pixel(texel, row.depth, plane_light(pixel), row.transmittance, pixel));
}

@vertex
fn place_plain_sky(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> WorldVertex {
    let run = plain_run_at(instance);
    return plain_run_corner(vertex, instance, select(0u, run.rows, run.mip.size == SKY_SIZE));
}

@fragment
fn draw_plain_sky(in: WorldVertex) -> @location(0) vec4f {
    let pixel = begin_pixel(in);
    return to_target(sky_pixel(column_at(pixel.x), u32(abs(below_horizon(pixel.y)))));
}

@vertex
fn place_plain_walls(@builtin(vertex_index) vertex: u32, @builtin(instance_index) group: u32) -> WorldVertex {
    let bounds = group_at(group);
    return group_corner(vertex, group, unpack(select(EMPTY_SPAN, bounds.inner, bounds.taps == 1u)));
}

@fragment
fn draw_plain_walls(in: WorldVertex) -> @location(0) vec4f {
    let pixel = begin_pixel(in);
    let wall = plain_wall_in(pixel.x);
    let uv = vec2u(wall.u, wall_v(wall, pixel.y) >> Q32_TO_Q20);
    let texel = bilinear(MipView(wall.mip_offset, wall.mip_size), uv, vec2(true, false));
    return to_target(shade_wall(wall, texel, pixel));
}
