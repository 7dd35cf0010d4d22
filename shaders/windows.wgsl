// The rows of a column that are still open. Twin of `src/render/reference/windows.rs`, which has the
// diagram. Windows are searched four at a time and with no loop, to spare Mesa's rounds.

const MAX_WINDOWS = 16u;
const MAX_SPANS = 128u;
const MAX_COVERS = 2048u;

struct Windows {
    count: u32,
    // The first open row, and the row after the last.
    hull: vec2u,
    spans: u32,
    covers: u32,
}

// What a span shows in one window.
struct Part {
    // Empty if it shows in none.
    rows: u32,
    is_last: bool,
}

var<private> windows: Windows;
// Each one's rows, packed, in no order. Those from `windows.count` on are 0.
var<private> window_rows: array<u32, MAX_WINDOWS>;

fn wide_open(height: u32) {
    window_rows[0] = pack(vec2u(0u, height));
    windows = Windows(1u, vec2u(0u, height), 0u, 0u);
}

fn are_shut() -> bool {
    return windows.count == 0u;
}

// Those of some rows that lie within the hull. There may be none.
fn within_hull(rows: u32) -> u32 {
    return span_intersection(rows, pack(windows.hull));
}

fn four_windows(first: u32) -> vec4u {
    return vec4u(window_rows[first], window_rows[first + 1u], window_rows[first + 2u], window_rows[first + 3u]);
}

fn widen_hull(four: vec4u) {
    let tops = select(four & vec4u(HALF_MASK), vec4u(HALF_MASK), four == vec4u(0u));
    let top = min(min(tops.x, tops.y), min(tops.z, tops.w));
    let bottom = max(max(four.x, four.y), max(four.z, four.w)) >> HALF_BITS;
    windows.hull = vec2u(min(windows.hull.x, top), max(windows.hull.y, bottom));
}

fn measure_hull() {
    windows.hull = vec2u(HALF_MASK, 0u);
    widen_hull(four_windows(0u));
    widen_hull(four_windows(4u));
    widen_hull(four_windows(8u));
    widen_hull(four_windows(12u));
}

// A bit for each of four windows that shares any of some rows.
fn four_overlaps(first: u32, rows: vec2u) -> u32 {
    let four = four_windows(first);
    let overlap = max(four & vec4u(HALF_MASK), vec4u(rows.x)) < min(four >> vec4u(HALF_BITS), vec4u(rows.y));
    let bits = select(vec4u(0u), vec4u(1u, 2u, 4u, 8u) << vec4u(first), overlap);
    return bits.x | bits.y | bits.z | bits.w;
}

fn overlaps(rows: vec2u) -> u32 {
    return four_overlaps(0u, rows) | four_overlaps(4u, rows) | four_overlaps(8u, rows) | four_overlaps(12u, rows);
}

fn add_window(rows: vec2u) {
    if rows.x < rows.y {
        window_rows[windows.count] = pack(rows);
        windows.count += 1u;
    }
}

// Takes out of a window those of some rows that it holds, and says which it really took.
fn take_rows(index: u32, rows: u32) -> u32 {
    let window = window_rows[index];
    let taken = span_intersection(window, rows);
    let above = vec2u(unpack(window).x, unpack(taken).x);
    let below = vec2u(unpack(taken).y, unpack(window).y);
    windows.count -= 1u;
    window_rows[index] = window_rows[windows.count];
    window_rows[windows.count] = 0u;
    windows.spans += 1u;
    // Each window that is left will need a span of its own.
    let left = windows.count + u32(above.x < above.y) + u32(below.x < below.y);
    if left > MAX_WINDOWS || windows.spans + left > MAX_SPANS {
        return window;
    }
    add_window(above);
    add_window(below);
    return taken;
}

// Shuts a span's rows in the last window that has any. It is called again until the part is the last.
fn cover(span_rows: u32, is_first_part: bool) -> Part {
    var rows = within_hull(span_rows);
    windows.covers += u32(is_first_part && !is_empty(rows));
    if windows.covers >= MAX_COVERS {
        rows = pack(vec2u(0u, HALF_MASK));
    }
    let overlapped = overlaps(unpack(rows));
    var part = Part(0u, (overlapped & (overlapped - 1u)) == 0u);
    if overlapped != 0u {
        part.rows = take_rows(firstLeadingBit(overlapped), rows);
    }
    measure_hull();
    return part;
}
