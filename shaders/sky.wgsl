// The sky: a cylinder round the eye, with its bottom edge on the horizon.
// Twin of `src/render/reference/sky.rs`.

// Angles are in turns, Q.20.
const TURN = TILE;
// In turns, atan(r) is about r / 8 + r (1 - r) (A + B r). These are A and B, Q.16.
const ARC_TANGENT_A = 2552u;
const ARC_TANGENT_B = 692u;

// The angle of a Q.16 slope from 0 to 1.
fn arc_tangent(slope: u32) -> u32 {
    let straight = slope * (TURN / 8u / Q16_ONE);
    let arch = (slope * (Q16_ONE - slope)) >> Q16_BITS;
    let correction = arch * (ARC_TANGENT_A + ((ARC_TANGENT_B * slope) >> Q16_BITS));
    return straight + (correction >> Q32_TO_Q20);
}

// A ray's angle, clockwise from east: found within the first eighth of a turn, then mirrored.
fn bearing_of(walk: Walk) -> u32 {
    let ray = walk.ray;
    var angle = arc_tangent(mul_div(min(ray.x, ray.y), Q16_ONE, max(ray.x, ray.y)));
    angle = select(angle, TURN / 4u - angle, ray.y > ray.x);
    angle = select(angle, TURN / 2u - angle, walk.sign.x < 0);
    return select(angle, TURN - angle, walk.sign.y < 0);
}

fn sky_for(walk: Walk) -> Column {
    // Straight ahead, half a pixel raises a ray's slope by half a pixel / focal length.
    let step_ahead = mul_div(params.sky_scale, HALF_PIXEL_Q8 << Q16_TO_Q28, params.focal.y);
    // Toward the frame's sides the ray is longer, and the same rise is less of a slope.
    let ray = walk.ray >> vec2u(Q28_TO_Q13);
    let length = square_root(ray.x * ray.x + ray.y * ray.y);
    let sky_step = clamp(mul_div(step_ahead, UNIT >> Q28_TO_Q13, length), 1u, UNIT);
    let sky_u = (bearing_of(walk) * params.sky_repeats) & FRACTION;
    return Column(0u, sky_u, sky_step, (UNIT - 1u) / sky_step);
}

fn sky_sample(column: Column, above_horizon: u32) -> Sample {
    let rise = min(above_horizon, column.sky_height) * column.sky_step;
    let uv = vec2u(column.sky_u, FRACTION - (rise >> Q28_TO_Q20));
    return Sample(MipView(params.sky_mip.x, params.sky_mip.y), uv, vec2(true, false), vec2i(), 1u);
}

// The sky has no light, no fog and no depth.
fn finish_sky(texel: u32) -> u32 {
    return select(texel | OPAQUE, NO_DEPTH, DEPTH);
}

fn sky_pixel(column: Column, above_horizon: u32) -> u32 {
    let sample = sky_sample(column, above_horizon);
    return finish_sky(isotropic(sample.mip, sample.uv, sample.wraps, SMOOTH));
}
