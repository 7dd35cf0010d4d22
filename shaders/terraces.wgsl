// The pixels of a plane at any height. Its row is a unit row times its height from the eye.
// Twin of `src/render/reference/terraces.rs`, which has the diagram.

// The unit is 2 to this power in Q.10, or an eighth of a tile.
const UNIT_HEIGHT_BITS = 7u;
const UNIT_HEIGHT_MASK = (1u << UNIT_HEIGHT_BITS) - 1u;
const DEEPEST_UNIT = 2000u * TILE;

fn unit_row_for(y: u32) -> UnitRow {
    let half_pixels = max(u32(abs(below_horizon(y))), 1u);
    const unit = 1u << (UNIT_HEIGHT_BITS + TILE_BITS - HEIGHT_BITS);
    let depth = min(mul_div(unit, params.focal.y, half_pixels * HALF_PIXEL_Q8), DEEPEST_UNIT);
    let ahead = signed_mul_div(params.forward, depth, UNIT);
    let step_bits = step_bits_for(depth);
    let step = signed_mul_div(turned_right(ahead), HALF_PIXEL_Q8 << step_bits, params.focal.x);
    let footprint_ratio = footprint_ratio_for(half_pixels);
    let footprint = mul_div(depth, footprint_ratio, Q16_ONE);
    let longer_side = max(pixel_width_at(depth), footprint >> params.log2_anisotropy);
    let halvings = select(mul_div(depth, Q16_ONE, params.fog_depth), 0u, params.fog_depth == 0u);
    return UnitRow(ahead, step, depth, pack(vec2u(step_bits, footprint_ratio)), longer_side, halvings);
}

// A length in a unit row, for a plane `height` from the eye, Q.10. It is multiplied in two parts,
// so that only a result that is itself too long wraps.
fn times_height(length: i32, height: u32) -> i32 {
    let low_part = ((u32(length) & UNIT_HEIGHT_MASK) * height) >> UNIT_HEIGHT_BITS;
    return i32(u32(length >> UNIT_HEIGHT_BITS) * height + low_part);
}

// A length times a Q.16 `share` under 1, rounded down.
fn times_share(length: i32, share: u32) -> i32 {
    let low_part = ((u32(length) & HALF_MASK) * share) >> Q16_BITS;
    return (length >> HALF_BITS) * i32(share) + i32(low_part);
}

// Q.10. No plane that can be seen is level with the eye.
fn height_from_eye(surface: u32) -> u32 {
    return u32(abs(params.eye_height - surface_height(surface)));
}

// The depth at which a row meets a plane, Q.20, at most the far limit.
fn terrace_depth(unit: UnitRow, height: u32) -> u32 {
    return min(u32(times_height(i32(unit.depth), height)), params.far);
}

fn scaled_row(unit: UnitRow, height: u32) -> Row {
    let unit_step_bits = unpack(unit.sampling).x;
    let footprint_ratio = unpack(unit.sampling).y;
    let depth = terrace_depth(unit, height);

    // A step has no bits to spare. So it is multiplied only by the height's leading digits, as a
    // share from a half to 1, and the height's power of two comes off its fraction bits.
    let zeros = countLeadingZeros(height);
    let share = (height << zeros) >> HALF_BITS;
    let height_bits = WORD_BITS - zeros;
    let bits_to_spend = unit_step_bits + UNIT_HEIGHT_BITS;
    let bits_spent = min(height_bits, bits_to_spend);
    let step_share = vec2i(times_share(unit.step.x, share), times_share(unit.step.y, share));
    let step = step_share << vec2u(height_bits - bits_spent);

    let centre = params.eye + vec2i(times_height(unit.ahead.x, height), times_height(unit.ahead.y, height));
    let log2_size = log2_size_for(u32(times_height(i32(unit.longer_side), height)));
    let footprint = u32(times_share(i32(depth), footprint_ratio));
    let sampling = pack_sampling(bits_to_spend - bits_spent, log2_size, footprint);
    let halvings = u32(times_height(i32(unit.halvings), height));
    return Row(centre, step, sampling, depth, footprint_ratio, half_to_the(halvings >> Q16_TO_Q8));
}

// The low corner and the high one of the rectangle of cells that a plane's span crosses, Q.20.
fn cells_crossed(span: Span) -> array<vec2i, 2> {
    let first = vec2i(unpack(span.first_cell));
    let last = vec2i(unpack(span.cell));
    return array(corner_of(min(first, last)), corner_of(max(first, last)) + i32(FRACTION));
}

// Q.16.
fn terrace_light(span: Span, point: vec2i, transmittance: u32) -> vec3u {
    if params.lit == 0u {
        return vec3u(transmittance << Q8_BITS);
    }
    // Rounding may take a point just over the plane's edge, where the light is another plane's.
    let corners = cells_crossed(span);
    let on_plane = clamp(point, corners[0], corners[1]);
    let cell = vec2u(cell_of(on_plane));
    let patch_number = patch_entry((span.kind * params.map_size.y + cell.y) * params.map_size.x + cell.x);
    let light = light_in_patch(patch_number, on_plane, select(FOOT, TOP, span.kind == CEILING), transmittance);
    return unpack_light(light) << vec3u(Q16_TO_Q8);
}

// A pixel in the span of a floor, a ceiling or a top.
fn terrace_pixel(span: Span, pixel: vec2u) -> u32 {
    let row = scaled_row(unit_row_at(pixel.y), height_from_eye(span.surface));
    let point = point_on(row, pixel.x);
    let texel = plane_texel(row, surface_texture(span.surface), point);
    return finish_pixel(texel, row.depth, terrace_light(span, point, row.transmittance), row.transmittance, pixel);
}
