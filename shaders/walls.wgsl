// Turns a ray's hit into a wall, once for each column, and a wall into pixels.
// Twin of `src/render/reference/walls.rs`, which has the diagram.

// More half pixels than lie between any horizon and the far edge of any frame.
const PAST_ANY_FRAME = 1u << 17u;
// Turns half a pixel's step in Q0.32 into a whole pixel's in Q.20.
const HALF_STEP_TO_FOOTPRINT = Q32_TO_Q20 - 1u;
const MID_WALL_Q12 = 1u << 11u;

// `v` on the horizon, Q0.32.
fn horizon_v() -> u32 {
    return params.eye_to_ceiling << Q20_TO_Q32;
}

// Rows are counted in steps of `v` from the horizon, so that no rounding can take `v` off the wall.
fn wall_rows(half_step: u32) -> u32 {
    let room = vec2u(horizon_v(), ~horizon_v());
    let steps = vec2i(min(room / half_step, vec2u(PAST_ANY_FRAME)));
    let edges = vec2i(params.horizon - steps.x, params.horizon + steps.y + 1) >> vec2u(TO_WHOLE_PIXELS);
    return pack(vec2u(clamp(edges, vec2i(0), vec2i(i32(params.size.y)))));
}

// Similar triangles: step / depth = half a pixel / focal length.
fn half_step_at(depth: u32) -> u32 {
    return max(mul_div(depth, HALF_PIXEL_Q8 << Q20_TO_Q32, params.focal.y), 1u);
}

// A wall at a depth, with no texture or light yet.
fn project_wall(depth: u32) -> Wall {
    var wall = Wall();
    wall.half_step = half_step_at(depth);
    wall.rows = wall_rows(wall.half_step);
    wall.depth = depth;
    wall.mip_size = pack(vec2u(1u));
    return wall;
}

// What a ray that hits nothing shows: black, or fog.
fn far_wall() -> Wall {
    var wall = project_wall(params.far);
    wall.depth = NO_DEPTH;
    return wall;
}

// Where on the map a ray meets a face, Q.20, kept within the hit's cell.
fn hit_point(walk: Walk, hit: Hit) -> vec2i {
    let in_y = vec2(hit.crossing.in_y);
    // Toward the face, then along it.
    let ray = select(walk.ray, walk.ray.yx, in_y);
    let travel = vec2i(vec2u(hit.crossing.distance, mul_div(hit.crossing.distance, ray.y, ray.x)));
    let point = walk.origin + select(travel, travel.yx, in_y) * walk.sign;
    let corner = corner_of(hit.cell);
    return clamp(point, corner, corner + i32(FRACTION));
}

// A wall's picture runs to the viewer's right. A door's runs the way that it slides.
fn wall_u(walk: Walk, hit: Hit, point: vec2i) -> u32 {
    let within = point - hit.texture_origin;
    let u = u32(clamp(select(within.y, within.x, hit.crossing.in_y), 0, i32(FRACTION)));
    let faces_south_or_west = side_ahead(walk, hit.crossing.in_y) >= SOUTH;
    let is_reversed = select(hit.door == DOOR_TO_WEST_OR_NORTH, faces_south_or_west, hit.door == NOT_A_DOOR);
    return select(u, FRACTION - u, is_reversed);
}

// The less of the ray that points into the face, the more of `u` a pixel spans.
fn wall_footprint(walk: Walk, crossing: Crossing, depth: u32) -> u32 {
    if params.log2_anisotropy == 0u {
        return 0u;
    }
    let into_face = select(walk.ray.x, walk.ray.y, crossing.in_y);
    return min(mul_div(pixel_width_at(depth), UNIT, into_face), TILE);
}

// The mip level follows the footprint's longer side, less what anisotropy allows across.
fn wall_mip(texture: u32, half_step: u32, footprint: u32) -> Mip {
    let down = half_step >> HALF_STEP_TO_FOOTPRINT;
    let across = footprint >> params.log2_anisotropy;
    return mip_of(texture, log2_size_for(max(down, across)));
}

// Where a face's light is read.
fn point_in_front(walk: Walk, hit: Hit, point: vec2i) -> vec2i {
    let offset = i32(hit.light_offset);
    return point - select(vec2i(offset, 0), vec2i(0, offset), vec2(hit.crossing.in_y)) * walk.sign;
}

fn wall_for(walk: Walk, hit: Hit) -> Wall {
    var wall = project_wall(hit.depth);
    var point = hit_point(walk, hit);
    wall.u = wall_u(walk, hit, point);

    wall.footprint = wall_footprint(walk, hit.crossing, hit.depth);
    let mip = wall_mip(texture_of(hit.face), wall.half_step, wall.footprint);
    wall.mip_offset = mip.offset;
    wall.mip_size = mip.size;
    wall.top_texel = mip.offset + texel_along(wall.u, unpack(mip.size).x);

    point = point_in_front(walk, hit, point);
    wall.transmittance = transmittance_at(hit.depth);
    wall.foot_light = light_at(point, FOOT, wall.transmittance);
    wall.middle_light = light_at(point, MIDDLE, wall.transmittance);
    wall.top_light = light_at(point, TOP, wall.transmittance);
    return wall;
}

// How far down a wall a row is, Q0.32. Above the horizon the product is negative, and wraps.
fn wall_v(wall: Wall, y: u32) -> u32 {
    return horizon_v() + wall.half_step * u32(below_horizon(y));
}

fn wall_taps(wall: Wall) -> u32 {
    return taps_for(wall.footprint * unpack(wall.mip_size).x);
}

fn wall_texel(wall: Wall, y: u32) -> u32 {
    let v = wall_v(wall, y) >> Q32_TO_Q20;
    let size = unpack(wall.mip_size);
    if SMOOTH {
        let mip = MipView(wall.mip_offset, wall.mip_size);
        let footprint = vec2i(i32(wall.footprint), 0);
        return anisotropic(mip, vec2u(wall.u, v), vec2(true, false), footprint, wall_taps(wall));
    }
    return texel_at(wall.top_texel + texel_along(v, size.y) * size.x);
}

// Light bends from the middle toward each end as a parabola.
fn shade_wall(wall: Wall, texel: u32, pixel: vec2u) -> u32 {
    // From -1 at the top to 1 at the foot, Q.11, so its square is Q.22.
    let from_middle = i32(wall_v(wall, pixel.y) >> Q32_TO_Q12) - i32(MID_WALL_Q12);
    let weight = u32(from_middle * from_middle) >> Q22_TO_Q8;
    let end_light = select(wall.foot_light, wall.top_light, from_middle < 0);
    let light = blend_lights(wall.middle_light, end_light, weight);
    return finish_pixel(texel, wall.depth, light, wall.transmittance, pixel);
}

fn wall_pixel(wall: Wall, pixel: vec2u) -> u32 {
    return shade_wall(wall, wall_texel(wall, pixel.y), pixel);
}

struct Layer {
    // `SOLID_SLOT` if there is none.
    slot: u32,
    texel: u32,
}

// The nearest see-through wall in front of `depth` that has no hole at a pixel, and its texel.
fn layer_before(depth: u32, pixel: vec2u) -> Layer {
    let count = column_at(pixel.x).layers;
    var found = Layer(SOLID_SLOT, 0u);
    var slot = 1u;
    loop {
        let wall = wall_in(pixel.x, slot);
        if slot <= count && wall.depth < depth && span_contains(wall.rows, pixel.y) {
            let texel = wall_texel(wall, pixel.y);
            found = Layer(select(SOLID_SLOT, slot, passes_alpha_test(texel)), texel);
        }
        slot++;
        if slot > count || found.slot != SOLID_SLOT {
            break;
        }
    }
    return found;
}
