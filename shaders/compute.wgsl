// The two compute passes. They write the walls, rows and probes that the world pass draws from.

const ROWS_IN_WORKGROUP = 64u;
// lavapipe fills its SIMD lanes only along a workgroup's x.
const LIGHT_WORKGROUP_SIDE = 8u;

var<workgroup> bounds: array<Group, GROUP>;

// An empty span, which any other takes over in a union.
const EMPTY_SPAN = HALF_MASK;

fn is_empty(span: u32) -> bool {
    return unpack(span).x >= unpack(span).y;
}

// The least span that holds two spans.
fn span_union(a: u32, b: u32) -> u32 {
    return pack(vec2u(min(unpack(a).x, unpack(b).x), max(unpack(a).y, unpack(b).y)));
}

fn span_intersection(a: u32, b: u32) -> u32 {
    return pack(vec2u(max(unpack(a).x, unpack(b).x), min(unpack(a).y, unpack(b).y)));
}

fn merge_groups(a: Group, b: Group) -> Group {
    return Group(
        span_union(a.outer, b.outer),
        span_intersection(a.inner, b.inner),
        span_union(a.layers, b.layers),
        max(a.deepest, b.deepest),
        max(a.taps, b.taps),
        min(a.nearest, b.nearest),
    );
}

// One invocation for each column. The first of each workgroup then sums up its group's bounds.
@compute @workgroup_size(GROUP)
fn cast_rays(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    params = uploaded;
    // Invocations past the frame's edge repeat its last column.
    bounds[lane] = cast_column(min(group.x * GROUP + lane, params.size.x - 1u));
    workgroupBarrier();
    if lane == 0u {
        var whole = bounds[0];
        for (var other = 1u; other < GROUP; other++) {
            whole = merge_groups(whole, bounds[other]);
        }
        store_group(group.x, whole);
    }
}

// One invocation for each row.
@compute @workgroup_size(ROWS_IN_WORKGROUP)
fn set_up_rows(@builtin(global_invocation_id) id: vec3u) {
    params = uploaded;
    if id.x < params.size.y {
        let row = row_for(id.x);
        store_row(id.x, row);
        store_plain_row(id.x, row);
    }
}

// The rows that are wall in all of the pixels on both sides of a probe. No plane is drawn there.
fn rows_without_planes(probe: u32) -> vec2u {
    let first = probe_column(max(probe, 1u) - 1u);
    let last = min(((probe + 1u) << params.probe_shift), params.size.x) - 1u;
    var inner = pack(vec2u(0u, params.size.y));
    for (var group = first / GROUP; group <= last / GROUP; group++) {
        inner = span_intersection(inner, group_at(group).inner);
    }
    return unpack(select(inner, 0u, is_empty(inner)));
}

// A column of invocations for each probe. They share out the rows in which a plane may show.
@compute @workgroup_size(LIGHT_WORKGROUP_SIDE, LIGHT_WORKGROUP_SIDE)
fn light_rows(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) workgroups: vec3u) {
    params = uploaded;
    let x = probe_column(id.x);
    let wall = wall_in(x, SOLID_SLOT);
    let hidden = rows_without_planes(id.x);
    let skipped = hidden.y - hidden.x;
    let count = select(0u, params.size.y - skipped, id.x < textureDimensions(probes_out).x);
    var turn = id.y;
    loop {
        if turn < count {
            let y = select(turn + skipped, turn, turn < hidden.x);
            textureStore(probes_out, vec2u(id.x, y), vec4u(probe_light(row_at(y), wall, vec2u(x, y))));
        }
        turn += workgroups.y * LIGHT_WORKGROUP_SIDE;
        if turn >= count {
            break;
        }
    }
}
