// Reads light at any height. Twin of `src/render/reference/ladders.rs`, which has the diagram.

// The spaces between rungs in one storey.
const STEPS_IN_STOREY = 2u;

// One gap of air in one cell.
struct Ladder {
    // Where the patch of its lowest storey is in the table of patches. The others follow.
    storeys: u32,
    top_rung: u32,
    // The height of its foot, and from there to its top, Q.10.
    low: i32,
    length: u32,
}

// The ladder that is nearest to a height, in the cell that holds a point or in the nearest cell.
fn ladder_at(point: vec2i, height: i32) -> Ladder {
    let size = params.map_size;
    let cell = vec2u(clamp(cell_of(point), vec2i(0), vec2i(size) - 1));
    let first = LIT_PLANES * size.x * size.y + (cell.y * size.x + cell.x) * STOREY_WORDS;
    let is_upper = height >= i32(patch_entry(first + UPPER_GAP));
    // A gap's words are its low end, its high end and its number of storeys.
    let gap = first + select(LOWER_GAP, UPPER_GAP, is_upper);
    let low = patch_entry(gap);
    let storeys_below = select(0u, patch_entry(first + LOWER_GAP + 2u), is_upper);
    let top_rung = patch_entry(gap + 2u) * STEPS_IN_STOREY;
    return Ladder(first + storeys_below, top_rung, i32(low), patch_entry(gap + 1u) - low);
}

// The climb to a height, Q.20. It goes on past the ladder's ends.
fn climb_to(ladder: Ladder, height: i32) -> i32 {
    return signed_mul_div(vec2i(height - ladder.low), ladder.top_rung << TILE_BITS, ladder.length).x;
}

// The packed light on one rung, times the transmittance. `storeys` is a ladder's.
fn rung_light(storeys: u32, rung: u32, point: vec2i, transmittance: u32) -> u32 {
    let storey = (max(rung, 1u) - 1u) / STEPS_IN_STOREY;
    let height = rung - storey * STEPS_IN_STOREY;
    return light_in_patch(patch_entry(storeys + storey), point, height, transmittance);
}

// The rung under a climb, and the Q.8 weight of the one above.
fn rung_under(top_rung: u32, climb: i32) -> vec2u {
    let on_ladder = u32(min(max(climb, 0), i32(top_rung << TILE_BITS) - 1));
    return vec2u(on_ladder >> TILE_BITS, (on_ladder >> Q20_TO_Q8) & Q8_FRACTION);
}
