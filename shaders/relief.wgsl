// Puts together a frame with heights, pixel by pixel. Twin of `src/render/reference/relief.rs`.
// A see-through wall or a sprite shows wherever it is no deeper than the pixel's span.

// Traces a column's ray, and stores all that it finds.
fn cast_relief(x: u32) {
    let walk = start_at(params.eye, ray_for(x));
    trace_spans(x, walk);
    var column = sky_for(walk);
    column.layers = tracer.layers;
    store_column(x, column);
    store_tally(x, Tally(windows.spans, tracer.layer_rows));
}

// The slot of a pixel's span. It counts the spans that start above it in its band.
fn shown_in(pixel: vec2u) -> u32 {
    let band = band_at(pixel.x, pixel.y / BAND_ROWS);
    let down_to_here = (2u << (pixel.y % BAND_ROWS)) - 1u;
    return FIRST_SPAN_SLOT + band.first + countOneBits(band.starts & down_to_here);
}

fn solid_depth(pixel: vec2u) -> u32 {
    let slot = shown_in(pixel);
    let span = terrace_in(pixel.x, slot);
    if span.kind < OPEN_AIR {
        return terrace_depth(unit_row_at(pixel.y), height_from_eye(span.surface));
    }
    return select(facade_in(pixel.x, slot).depth, NO_DEPTH, span.kind == OPEN_AIR);
}

// The nearest see-through wall that is at most `deepest` away and has no hole at a pixel, and its
// texel. Its slot is `FIRST_SPAN_SLOT` if there is none.
fn nearest_layer(deepest: u32, pixel: vec2u) -> Layer {
    const is_layer = true;
    let count = column_at(pixel.x).layers;
    var found = Layer(FIRST_SPAN_SLOT, 0u);
    var slot = 0u;
    loop {
        let layer = facade_in(pixel.x, slot);
        if slot < count && layer.depth <= deepest && span_contains(layer.rows, pixel.y) {
            let texel = facade_texel(layer, is_layer, pixel.y);
            found = Layer(select(FIRST_SPAN_SLOT, slot, passes_alpha_test(texel)), texel);
        }
        slot++;
        if slot >= count || found.slot != FIRST_SPAN_SLOT {
            break;
        }
    }
    return found;
}

fn open_air_pixel(pixel: vec2u) -> u32 {
    return sky_pixel(column_at(pixel.x), u32(abs(below_horizon(pixel.y))));
}

// A pixel in a span of any kind. See-through walls are drawn over it later.
fn relief_pixel(pixel: vec2u) -> u32 {
    let slot = shown_in(pixel);
    let span = terrace_in(pixel.x, slot);
    if span.kind < OPEN_AIR {
        return terrace_pixel(span, pixel);
    } else if span.kind == OPEN_AIR {
        return open_air_pixel(pixel);
    }
    return facade_pixel(slot, pixel);
}

// What a sprite is tested against.
fn world_depth(pixel: vec2u) -> u32 {
    let solid = solid_depth(pixel);
    if LAYERS {
        let layer = nearest_layer(solid, pixel);
        return select(facade_in(pixel.x, layer.slot).depth, solid, layer.slot == FIRST_SPAN_SLOT);
    }
    return solid;
}
