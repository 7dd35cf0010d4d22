// What the passes of a frame with heights read and write, besides the tables and the columns.
//
//   cast_spans    -> spans, as the ray found them, and columns
//   sort_spans    -> the sorted spans, from the top down, with their rungs and bands
//   find_runs     -> runs, which are the quads of the world pass

// A column keeps its see-through walls in its first slots, nearest first, and then its spans.
const FIRST_SPAN_SLOT = MAX_LAYERS;
const SPAN_ENTRIES = 2u;
const MAX_RUNGS = MAX_STOREYS * STEPS_IN_STOREY + 1u;

@group(1) @binding(16) var spans: texture_2d<u32>;
// A `Facade`, or a plane's or the sky's `Span`. Both begin with their rows and their kind.
@group(1) @binding(17) var sorted: texture_storage_2d<rgba32uint, read>;
@group(1) @binding(19) var bands: texture_storage_2d<r32uint, read>;
@group(1) @binding(20) var unit_rows: texture_storage_2d<rgba32uint, read>;
@group(1) @binding(21) var runs: texture_2d<u32>;
@group(1) @binding(24) var spans_out: texture_storage_2d<rgba32uint, write>;
@group(1) @binding(25) var sorted_out: texture_storage_2d<rgba32uint, write>;
@group(1) @binding(26) var rungs_out: texture_storage_2d<r32uint, write>;
@group(1) @binding(27) var bands_out: texture_storage_2d<r32uint, write>;
@group(1) @binding(28) var unit_rows_out: texture_storage_2d<rgba32uint, write>;
@group(1) @binding(29) var runs_out: texture_storage_2d<rgba32uint, write>;

// What a column has besides its `Column`.
struct Tally {
    spans: u32,
    // The rows that any of its see-through walls covers.
    layer_rows: u32,
}

fn stored_height_cell(index: u32) -> HeightCell {
    let a = load_cells(entry(RECORD_ENTRIES * index));
    let b = load_cells(entry(RECORD_ENTRIES * index + 1u));
    let c = load_cells(entry(RECORD_ENTRIES * index + 2u));
    return HeightCell(a.x, a.y, a.z, a.w, b.xy, b.z, i32(b.w), i32(c.x), c.y, i32(c.z), c.w);
}

fn store_tally(x: u32, tally: Tally) {
    textureStore(columns_out, vec2u(x, 1u), vec4u(tally.spans, tally.layer_rows, 0u, 0u));
}

fn tally_at(x: u32) -> Tally {
    let a = load_columns(vec2u(x, 1u));
    return Tally(a.x, a.y);
}

fn store_span(x: u32, slot: u32, span: Span) {
    let a = vec4u(span.rows, span.kind, span.surface, span.cell);
    let b = vec4u(span.first_cell, span.depth, span.distance, span.slab);
    textureStore(spans_out, vec2u(x, SPAN_ENTRIES * slot), a);
    textureStore(spans_out, vec2u(x, SPAN_ENTRIES * slot + 1u), b);
}

fn span_in(x: u32, slot: u32) -> Span {
    let a = textureLoad(spans, vec2u(x, SPAN_ENTRIES * slot), 0);
    let b = textureLoad(spans, vec2u(x, SPAN_ENTRIES * slot + 1u), 0);
    return Span(a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w);
}

// The facade counts only if the span is a wall's.
fn store_sorted(x: u32, slot: u32, span: Span, facade: Facade) {
    let shading = pack(vec2u(facade.transmittance, facade.top_rung));
    var a = vec4u(span.rows, span.kind, facade.depth, shading);
    var b = vec4u(facade.half_step, facade.horizon_v, facade.u, facade.footprint);
    let c = vec4u(facade.mip_offset, facade.mip_size, u32(facade.horizon_climb), facade.half_descent);
    if span.kind < VOID {
        a = vec4u(span.rows, span.kind, span.surface, span.cell);
        b.x = span.first_cell;
    }
    textureStore(sorted_out, vec2u(x, RECORD_ENTRIES * slot), a);
    textureStore(sorted_out, vec2u(x, RECORD_ENTRIES * slot + 1u), b);
    textureStore(sorted_out, vec2u(x, RECORD_ENTRIES * slot + 2u), c);
}

// Only the rows and the kind hold for a span that is no plane's.
fn terrace_in(x: u32, slot: u32) -> Span {
    let a = textureLoad(sorted, vec2u(x, RECORD_ENTRIES * slot));
    let b = textureLoad(sorted, vec2u(x, RECORD_ENTRIES * slot + 1u));
    return Span(a.x, a.y, a.z, a.w, b.x, 0u, 0u, NO_SLAB);
}

// Its rungs are lit already, so it needs no storeys and no point.
fn facade_in(x: u32, slot: u32) -> Facade {
    let a = textureLoad(sorted, vec2u(x, RECORD_ENTRIES * slot));
    let b = textureLoad(sorted, vec2u(x, RECORD_ENTRIES * slot + 1u));
    let c = textureLoad(sorted, vec2u(x, RECORD_ENTRIES * slot + 2u));
    let shading = unpack(a.w);
    return Facade(a.x, b.x, b.y, c.y, a.z, b.z, b.w, c.x, shading.x, 0u, shading.y, i32(c.z), c.w, vec2i());
}

fn store_rung(x: u32, slot: u32, rung: u32, light: u32) {
    textureStore(rungs_out, vec2u(x, MAX_RUNGS * slot + rung), vec4u(light));
}

fn rung_in(x: u32, slot: u32, rung: u32) -> u32 {
    return load_rungs(vec2u(x, MAX_RUNGS * slot + rung)).x;
}

fn store_band(x: u32, number: u32, band: Band) {
    textureStore(bands_out, vec2u(x, number), vec4u(pack_band(band)));
}

fn band_at(x: u32, number: u32) -> Band {
    return unpack_band(textureLoad(bands, vec2u(x, number)).x);
}

fn store_unit_row(y: u32, unit: UnitRow) {
    let b = vec4u(unit.depth, unit.sampling, unit.longer_side, unit.halvings);
    textureStore(unit_rows_out, vec2u(y, 0u), vec4u(vec4i(unit.ahead, unit.step)));
    textureStore(unit_rows_out, vec2u(y, 1u), b);
}

fn unit_row_at(y: u32) -> UnitRow {
    let a = vec4i(textureLoad(unit_rows, vec2u(y, 0u)));
    let b = textureLoad(unit_rows, vec2u(y, 1u));
    return UnitRow(a.xy, a.zw, b.x, b.y, b.z, b.w);
}

fn store_run(stripe: u32, slot: u32, run: Run) {
    textureStore(runs_out, vec2u(stripe, slot), vec4u(run.rows, run.content.kinds, run.content.reach, 0u));
}

fn run_at(stripe: u32, slot: u32) -> Run {
    let a = textureLoad(runs, vec2u(stripe, slot), 0);
    return Run(a.x, Content(a.y, a.z));
}
