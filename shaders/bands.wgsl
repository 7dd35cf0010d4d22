// Sorts each column's spans from the top down, and indexes them, so that no pixel has to search.
//
// A *band* is 16 rows of one column. Its one word says which span its first row is in, and has a bit
// for each later row in which another starts. A pixel's span is then a count of bits away.
//
//     row      0 1 2 3 4 5 6 7 8 9 ...
//     starts   0 0 0 1 0 0 0 0 1 0         with 5 as the first,
//     span     5 5 5 6 6 6 6 6 7 7         row 9 is in span 5 + 2

const BAND_ROWS = 16u;

// The kinds of span that need shaders of their own.
const TERRACES = 1u;
const OPEN_AIRS = 2u;
const FACADES = 4u;

// The fields of a band's word, from the lowest: starts, first, kinds and reach.
const FIRST_BITS = 7u;
const KINDS_BITS = 3u;
const REACH_BITS = 6u;
// The reach of the sky, and of all else that is too deep for the field.
const ANY_REACH = (1u << REACH_BITS) - 1u;

// What some part of the screen shows.
struct Content {
    kinds: u32,
    // No pixel of it is deeper than this, in whole tiles.
    reach: u32,
}

struct Band {
    starts: u32,
    first: u32,
    content: Content,
}

// For each of a column's spans, from the top down: its slot and its first row, packed. Once the span
// is stored in its place, its end row and its content take over.
var<private> order: array<u32, MAX_SPANS>;

fn pack_content(content: Content) -> u32 {
    return content.kinds | (content.reach << KINDS_BITS);
}

fn unpack_content(bits: u32) -> Content {
    return Content(bits & ((1u << KINDS_BITS) - 1u), bits >> KINDS_BITS);
}

fn merge_contents(a: Content, b: Content) -> Content {
    return Content(a.kinds | b.kinds, max(a.reach, b.reach));
}

fn pack_band(band: Band) -> u32 {
    return pack(vec2u(band.starts, band.first | (pack_content(band.content) << FIRST_BITS)));
}

fn unpack_band(word: u32) -> Band {
    let halves = unpack(word);
    return Band(halves.x, halves.y & ((1u << FIRST_BITS) - 1u), unpack_content(halves.y >> FIRST_BITS));
}

fn band_count() -> u32 {
    return (params.size.y + BAND_ROWS - 1u) / BAND_ROWS;
}

// The first row of a band, or for the one after the last the frame's height.
fn band_top(number: u32) -> u32 {
    return min(number * BAND_ROWS, params.size.y);
}

fn reach_of(depth: u32) -> u32 {
    return min((depth >> TILE_BITS) + 1u, ANY_REACH);
}

// A plane is deepest in its row nearest to the horizon.
fn terrace_reach(span: Span) -> u32 {
    let rows = unpack(span.rows);
    let unit = unit_row_at(clamp(horizon_row(), rows.x, rows.y - 1u));
    // Unlike `terrace_depth`, this must not wrap.
    let depth = wide_product(unit.depth, height_from_eye(span.surface));
    let fits = depth.high < (1u << UNIT_HEIGHT_BITS);
    return select(ANY_REACH, reach_of(wide_shift(depth, UNIT_HEIGHT_BITS)), fits);
}

fn content_of(span: Span) -> Content {
    if span.kind < OPEN_AIR {
        return Content(TERRACES, terrace_reach(span));
    } else if span.kind == OPEN_AIR {
        return Content(OPEN_AIRS, ANY_REACH);
    }
    return Content(FACADES, select(reach_of(span.depth), ANY_REACH, span.kind == VOID));
}

// An insertion sort, as a column seldom has more than a dozen.
fn put_in_order(x: u32, count: u32) {
    for (var taken = 0u; taken < count; taken++) {
        let slot = FIRST_SPAN_SLOT + taken;
        var key = pack(vec2u(slot, unpack(span_in(x, slot).rows).x));
        for (var place = 0u; place < taken; place++) {
            let other = order[place];
            order[place] = min(key, other);
            key = max(key, other);
        }
        order[taken] = key;
    }
}

// Stores the layers and then the spans, each with all that its pixels need.
fn store_in_order(x: u32, layers: u32, count: u32) {
    let walk = start_at(params.eye, ray_for(x));
    for (var done = 0u; done < layers + count; done++) {
        let is_layer = done < layers;
        let rank = max(done, layers) - layers;
        let slot = select(FIRST_SPAN_SLOT + rank, done, is_layer);
        let span = span_in(x, select(unpack(order[rank]).x, done, is_layer));
        var facade = Facade();
        if span.kind >= VOID {
            facade = facade_for(walk, span);
            if SHADED {
                light_rungs(x, slot, facade);
            }
        }
        store_sorted(x, slot, span, facade);
        if !is_layer {
            order[rank] = pack(vec2u(unpack(span.rows).y, pack_content(content_of(span))));
        }
    }
}

// Each round goes to the end of a span or of a band, whichever comes first.
fn store_bands(x: u32, count: u32) {
    var band = Band();
    var number = 0u;
    var rank = 0u;
    for (var done = 0u; done < count + band_count() && rank < count; done++) {
        let end_and_content = unpack(order[rank]);
        let span_end = end_and_content.x;
        let band_end = band_top(number + 1u);
        band.content = merge_contents(band.content, unpack_content(end_and_content.y));
        rank += u32(span_end <= band_end);
        if span_end < band_end {
            band.starts |= 1u << (span_end % BAND_ROWS);
        } else {
            store_band(x, number, band);
            band = Band(0u, rank, Content());
            number += 1u;
        }
    }
}

// One invocation for each column.
@compute @workgroup_size(STRIPE)
fn sort_spans(@builtin(global_invocation_id) id: vec3u) {
    params = uploaded;
    if id.x < params.size.x {
        let count = tally_at(id.x).spans;
        put_in_order(id.x, count);
        store_in_order(id.x, column_at(id.x).layers, count);
        store_bands(id.x, count);
    }
}
