// The world pass of a frame with heights. The screen is cut into upright *stripes*, and each stripe
// into *runs* of bands that show the same kinds of span. A run is one quad, and gets the shader of
// its kind. Only where kinds meet does a pixel run the shader that knows them all.
//
//     +--------------+
//     |   open air   |
//     +--._ - - - - -+
//     |     ' - . _  |   mixed
//     + - - - - - - '+
//     |   facades    |

// Columns in a stripe.
const STRIPE = 64u;
// A stripe's last run takes in all that is left.
const MAX_RUNS = 16u;
// After its runs, a stripe keeps the rows that any of its see-through walls covers.
const LAYERS_SLOT = MAX_RUNS;
// Those of the tallest frame.
const MAX_BANDS = 1024u;

struct Run {
    rows: u32,
    content: Content,
}

var<workgroup> band_contents: array<u32, MAX_BANDS>;
var<workgroup> lanes_layer_rows: array<u32, STRIPE>;

fn stripe_columns(stripe: u32) -> vec2u {
    return vec2u(stripe * STRIPE, min((stripe + 1u) * STRIPE, params.size.x));
}

fn content_across(across: vec2u, number: u32) -> Content {
    var content = Content();
    for (var x = across.x; x < across.y; x++) {
        content = merge_contents(content, band_at(x, number).content);
    }
    return content;
}

fn is_mixed(kinds: u32) -> bool {
    return kinds != lowest_bit(kinds);
}

fn share_a_shader(a: Content, b: Content) -> bool {
    return a.kinds == b.kinds || (is_mixed(a.kinds) && is_mixed(b.kinds));
}

// Joins bands into runs. The slots that are left over get runs with no rows.
fn store_runs(stripe: u32) {
    var slot = 0u;
    var top = 0u;
    var content = unpack_content(band_contents[0]);
    for (var number = 1u; number < band_count(); number++) {
        let next = unpack_content(band_contents[number]);
        if !share_a_shader(content, next) && slot < MAX_RUNS - 1u {
            store_run(stripe, slot, Run(pack(vec2u(top, band_top(number))), content));
            slot += 1u;
            top = band_top(number);
            content = Content();
        }
        content = merge_contents(content, next);
    }
    for (var rest = slot; rest < MAX_RUNS; rest++) {
        store_run(stripe, rest, Run(pack(vec2u(top, params.size.y)), content));
        top = params.size.y;
    }
}

fn store_layer_rows(stripe: u32) {
    var rows = EMPTY_SPAN;
    for (var lane = 0u; lane < STRIPE; lane++) {
        rows = span_union(rows, lanes_layer_rows[lane]);
    }
    store_run(stripe, LAYERS_SLOT, Run(rows, Content()));
}

// One workgroup for each stripe. Its invocations share out the bands, and the first joins them.
@compute @workgroup_size(STRIPE)
fn find_runs(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    params = uploaded;
    let across = stripe_columns(group.x);
    for (var number = lane; number < band_count(); number += STRIPE) {
        band_contents[number] = pack_content(content_across(across, number));
    }
    lanes_layer_rows[lane] = tally_at(min(across.x + lane, across.y - 1u)).layer_rows;
    workgroupBarrier();
    if lane == 0u {
        store_runs(group.x);
        store_layer_rows(group.x);
    }
}

// As `WorldVertex` does, it carries the parameters that most pixels need.
struct RunVertex {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) framing: vec4u,
    @location(1) @interpolate(flat, either) look: vec3u,
    @location(2) @interpolate(flat, either) map: vec4u,
}

fn stripe_corner(corner: u32, stripe: u32, extent: u32) -> RunVertex {
    params = uploaded;
    let across = stripe_columns(stripe);
    let down = unpack(extent);
    return RunVertex(
        quad_corner(corner, vec2u(across.x, down.x), vec2u(across.y, down.y)),
        vec4u(u32(params.horizon), u32(params.eye_height), params.size.x, params.far),
        vec3u(params.min_log2_size, params.lit, params.fog_colour),
        vec4u(params.map_size, vec2u(params.eye)),
    );
}

// Takes up the parameters, and says which pixel this is.
fn begin_run_pixel(in: RunVertex) -> vec2u {
    params = uploaded;
    params.horizon = i32(in.framing.x);
    params.eye_height = i32(in.framing.y);
    params.size.x = in.framing.z;
    params.far = in.framing.w;
    params.min_log2_size = in.look.x;
    params.lit = in.look.y;
    params.fog_colour = in.look.z;
    params.map_size = in.map.xy;
    params.eye = vec2i(in.map.zw);
    return vec2u(vec2i(in.position.xy));
}

// Every shader is offered every run. The quads of those that are not its own have no area.
fn run_corner(vertex: u32, kinds: u32) -> RunVertex {
    let quad = vertex / QUAD_VERTICES;
    let run = run_at(quad / MAX_RUNS, quad % MAX_RUNS);
    let is_own = share_a_shader(run.content, Content(kinds, 0u));
    return stripe_corner(listed_corner(vertex), quad / MAX_RUNS, select(0u, run.rows, is_own));
}

@vertex
fn place_terraces(@builtin(vertex_index) vertex: u32) -> RunVertex {
    return run_corner(vertex, TERRACES);
}

@fragment
fn draw_terraces(in: RunVertex) -> @location(0) vec4f {
    let pixel = begin_run_pixel(in);
    return to_target(terrace_pixel(terrace_in(pixel.x, shown_in(pixel)), pixel));
}

@vertex
fn place_open_air(@builtin(vertex_index) vertex: u32) -> RunVertex {
    return run_corner(vertex, OPEN_AIRS);
}

@fragment
fn draw_open_air(in: RunVertex) -> @location(0) vec4f {
    return to_target(open_air_pixel(begin_run_pixel(in)));
}

@vertex
fn place_facades(@builtin(vertex_index) vertex: u32) -> RunVertex {
    return run_corner(vertex, FACADES);
}

@fragment
fn draw_facades(in: RunVertex) -> @location(0) vec4f {
    let pixel = begin_run_pixel(in);
    return to_target(facade_pixel(shown_in(pixel), pixel));
}

@vertex
fn place_mixed(@builtin(vertex_index) vertex: u32) -> RunVertex {
    return run_corner(vertex, TERRACES | OPEN_AIRS | FACADES);
}

@fragment
fn draw_mixed(in: RunVertex) -> @location(0) vec4f {
    return to_target(relief_pixel(begin_run_pixel(in)));
}

@vertex
fn place_relief_layers(@builtin(vertex_index) vertex: u32, @builtin(instance_index) stripe: u32) -> RunVertex {
    return stripe_corner(vertex, stripe, run_at(stripe, LAYERS_SLOT).rows);
}

@fragment
fn draw_relief_layers(in: RunVertex) -> @location(0) vec4f {
    let pixel = begin_run_pixel(in);
    let layer = nearest_layer(solid_depth(pixel), pixel);
    if layer.slot == FIRST_SPAN_SLOT {
        discard;
    }
    return to_target(shade_facade(facade_in(pixel.x, layer.slot), layer.slot, layer.texel, pixel));
}

// Trims a sprite to the runs that reach as deep as it stands.
@vertex
fn place_relief_sprites(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> SpriteVertex {
    params = uploaded;
    let sprite = billboard_at(index);
    let across = unpack(sprite.columns);
    var shown_columns = EMPTY_SPAN;
    var shown_rows = EMPTY_SPAN;
    for (var stripe = across.x / STRIPE; stripe * STRIPE < across.y; stripe++) {
        var end_row = 0u;
        for (var slot = 0u; slot < MAX_RUNS && end_row < unpack(sprite.rows).y; slot++) {
            let run = run_at(stripe, slot);
            if run.content.reach >= reach_of(sprite.depth) && !is_empty(span_intersection(run.rows, sprite.rows)) {
                shown_columns = span_union(shown_columns, pack(stripe_columns(stripe)));
                shown_rows = span_union(shown_rows, run.rows);
            }
            end_row = unpack(run.rows).y;
        }
    }
    let end = vec2u(unpack(shown_columns).y, unpack(shown_rows).y);
    return sprite_corner(vertex, sprite, first_pixel(shown_columns, shown_rows), end);
}

@fragment
fn draw_relief_sprites(sprite: SpriteVertex) -> @location(0) vec4f {
    let pixel = begin_sprite_pixel(sprite);
    let depth = sprite.shading.x;
    let texel = sprite_texel(sprite, pixel);
    if !passes_alpha_test(texel) {
        discard;
    }
    if world_depth(pixel) < depth {
        discard;
    }
    return to_target(shade_sprite(sprite, texel, pixel));
}
