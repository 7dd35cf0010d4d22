// Turns the span of a wall of any height into a facade, once for each column, and a facade into
// pixels. Twin of `src/render/reference/facades.rs`, which explains the fields.

// From a height to `v`.
const Q10_TO_Q32 = 32u - HEIGHT_BITS;
// A Q0.32 step over a Q.10 length has this many bits more than a climb.
const Q22_TO_Q20 = Q10_TO_Q32 - TILE_BITS;

struct Facade {
    rows: u32,
    half_step: u32,
    horizon_v: u32,
    mip_size: u32,
    depth: u32,
    u: u32,
    footprint: u32,
    mip_offset: u32,
    transmittance: u32,
    storeys: u32,
    top_rung: u32,
    horizon_climb: i32,
    half_descent: u32,
    point: vec2i,
}

// What lies past the far limit. Texel 0 is black, and with no transmittance only fog is seen.
fn void_facade(rows: u32) -> Facade {
    var facade = Facade();
    facade.rows = rows;
    facade.depth = NO_DEPTH;
    facade.mip_size = pack(vec2u(1u));
    facade.top_rung = 1u;
    return facade;
}

// The hit that a wall's span stands for.
fn hit_of(span: Span) -> Hit {
    let cell = vec2i(unpack(span.cell));
    let crossing = Crossing(true, span.kind != WALL_X, span.distance);
    var hit = Hit(surface_texture(span.surface), crossing, corner_of(cell), NOT_A_DOOR, 0u, cell, span.depth);
    if span.slab != NO_SLAB {
        let slab = slab_at(span.slab - 1u);
        hit.texture_origin = slab.origin;
        hit.door = slab.door;
        hit.light_offset = slab.light_offset;
    }
    return hit;
}

fn horizon_v_for(span: Span) -> u32 {
    let to_anchor = u32(surface_height(span.surface) - params.eye_height) << Q10_TO_Q32;
    // A step is rounded down, so `v` lags by up to one for each half pixel below the horizon.
    let lag = max(below_horizon(unpack(span.rows).x), 0);
    return to_anchor + u32(lag);
}

// The height of a facade's middle row, Q.10.
fn middle_height(facade: Facade) -> i32 {
    let rows = unpack(facade.rows);
    let below = i32(rows.x + rows.y) - params.horizon;
    let fall = wide_shift(wide_product(u32(abs(below)), facade.half_step), Q10_TO_Q32);
    return params.eye_height - i32(fall) * sign(below);
}

// All that a column needs to draw a span of a wall, or of the void. `walk` is the column's ray.
fn facade_for(walk: Walk, span: Span) -> Facade {
    var facade = void_facade(span.rows);
    if span.kind == VOID {
        return facade;
    }
    let hit = hit_of(span);
    let point = hit_point(walk, hit);
    facade.half_step = half_step_at(span.depth);
    facade.horizon_v = horizon_v_for(span);
    facade.depth = span.depth;
    facade.u = wall_u(walk, hit, point);
    facade.footprint = wall_footprint(walk, hit.crossing, span.depth);
    let mip = wall_mip(hit.face, facade.half_step, facade.footprint);
    facade.mip_offset = mip.offset;
    facade.mip_size = mip.size;
    facade.transmittance = transmittance_at(span.depth);
    if SHADED && params.lit != 0u {
        facade.point = point_in_front(walk, hit, point);
        let ladder = ladder_at(facade.point, middle_height(facade));
        facade.storeys = ladder.storeys;
        facade.top_rung = ladder.top_rung;
        facade.horizon_climb = climb_to(ladder, params.eye_height);
        facade.half_descent = mul_div(facade.half_step, ladder.top_rung, ladder.length << Q22_TO_Q20);
    }
    return facade;
}

// A solid facade's picture blends into the next tile's above and below, and a layer's does not.
fn facade_texel(facade: Facade, is_layer: bool, y: u32) -> u32 {
    let v = (facade.horizon_v + facade.half_step * u32(below_horizon(y))) >> Q32_TO_Q20;
    let mip = MipView(facade.mip_offset, facade.mip_size);
    if SMOOTH {
        let footprint = vec2i(i32(facade.footprint), 0);
        let taps = taps_for(facade.footprint * unpack(mip.size).x);
        return anisotropic(mip, vec2u(facade.u, v), vec2(true, !is_layer), footprint, taps);
    }
    return nearest(mip, vec2u(facade.u, v));
}

// The climb to a row of a facade, Q.20.
fn climb_in_row(facade: Facade, y: u32) -> i32 {
    return facade.horizon_climb - i32(facade.half_descent) * below_horizon(y);
}

// Reads the light on each rung once, for all of a facade's pixels. With no light it is grey.
fn light_rungs(x: u32, slot: u32, facade: Facade) {
    for (var rung = 0u; rung <= facade.top_rung; rung++) {
        var light = grey_light(facade.transmittance);
        if params.lit != 0u {
            light = rung_light(facade.storeys, rung, facade.point, facade.transmittance);
        }
        store_rung(x, slot, rung, light);
    }
}

// Q.16.
fn facade_light(facade: Facade, slot: u32, pixel: vec2u) -> vec3u {
    let under = rung_under(facade.top_rung, climb_in_row(facade, pixel.y));
    return blend_lights(rung_in(pixel.x, slot, under.x), rung_in(pixel.x, slot, under.x + 1u), under.y);
}

fn shade_facade(facade: Facade, slot: u32, texel: u32, pixel: vec2u) -> u32 {
    return finish_pixel(texel, facade.depth, facade_light(facade, slot, pixel), facade.transmittance, pixel);
}

fn facade_pixel(slot: u32, pixel: vec2u) -> u32 {
    const is_layer = false;
    let facade = facade_in(pixel.x, slot);
    return shade_facade(facade, slot, facade_texel(facade, is_layer, pixel.y), pixel);
}
