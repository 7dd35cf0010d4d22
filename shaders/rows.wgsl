// Sets up one screen row of floor or ceiling: a line on the map, at one depth, with a centre and
// a step. Twin of `src/render/reference/rows.rs`, which has the diagram.

// The top bits that an offset along a row leaves free: one for its sign, and one to spare.
const GUARD_BITS = 2u;
// With more, `HALF_PIXEL_Q8` shifted up by them would not fit a word.
const MAX_STEP_BITS = 24u;
// A probe is just behind a wall if it is deeper by under 1 / this of the wall's depth.
const JUST_BEHIND = 4u;

fn row_depth(is_ceiling: bool, half_pixels: u32) -> u32 {
    let height = select(TILE - params.eye_to_ceiling, params.eye_to_ceiling, is_ceiling);
    // Similar triangles: depth / height = focal length / distance from the horizon.
    return min(mul_div(height, params.focal.y, half_pixels * HALF_PIXEL_Q8), params.far);
}

// Far rows span many tiles. The step keeps as many fraction bits as the row's ends leave room for.
fn step_bits_for(depth: u32) -> u32 {
    let half_row = mul_div(depth, params.size.x * HALF_PIXEL_Q8, params.focal.x);
    return clamp(countLeadingZeros(half_row), GUARD_BITS, GUARD_BITS + MAX_STEP_BITS) - GUARD_BITS;
}

// One pixel changes a row's depth by 2 / half_pixels of itself. Q.16, at most a half.
fn footprint_ratio_for(half_pixels: u32) -> u32 {
    return min(2u * Q16_ONE / half_pixels, Q16_HALF);
}

fn row_for(y: u32) -> Row {
    let below = below_horizon(y);
    // A row right on the horizon is always wall, so any divisor but zero will do.
    let half_pixels = max(u32(abs(below)), 1u);
    let depth = row_depth(below < 0, half_pixels);

    // The row's centre lies straight ahead, at that depth.
    let ahead = signed_mul_div(params.forward, depth, UNIT);
    let centre = params.eye + ahead;

    // It runs to the right, and by similar triangles: step / depth = half a pixel / focal length.
    let step_bits = step_bits_for(depth);
    let step = signed_mul_div(turned_right(ahead), HALF_PIXEL_Q8 << step_bits, params.focal.x);

    // The mip level follows the footprint's longer side, less what anisotropy allows in depth.
    let footprint_ratio = footprint_ratio_for(half_pixels);
    let footprint = mul_div(depth, footprint_ratio, Q16_ONE);
    let longer_side = max(pixel_width_at(depth), footprint >> params.log2_anisotropy);

    let sampling = pack_sampling(step_bits, log2_size_for(longer_side), footprint);
    return Row(centre, step, sampling, depth, footprint_ratio, transmittance_at(depth));
}

// The point of the map under a pixel, Q.20.
fn point_on(row: Row, x: u32) -> vec2i {
    return row.centre + ((row.step * right_of_middle(x)) >> vec2u(step_bits_of(row.sampling)));
}

// A row reads the lightmap only at its probes, and its pixels blend between them.
fn probe_column(probe: u32) -> u32 {
    return min(probe << params.probe_shift, params.size.x - 1u);
}

fn is_probe_in_wall(row: Row, wall: Wall, point: vec2i) -> bool {
    return row.depth > wall.depth
        && (row.depth - wall.depth < wall.depth / JUST_BEHIND || patch_at(point) == BLOCK_PATCH);
}

fn probe_light(row: Row, wall: Wall, pixel: vec2u) -> u32 {
    let is_ceiling = below_horizon(pixel.y) < 0;
    let point = point_on(row, pixel.x);
    // The light behind a wall must not leak onto the floor in front of it.
    if params.lit != 0u && is_probe_in_wall(row, wall, point) {
        return select(wall.foot_light, wall.top_light, is_ceiling);
    }
    return light_at(point, select(FOOT, TOP, is_ceiling), row.transmittance);
}
