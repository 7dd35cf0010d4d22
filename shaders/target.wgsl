// Whole-pixel quads in, exact bytes out. Floats appear only here, where they cannot round wrongly.

// Where quads are many they are one list of triangles, as lavapipe is slow to begin each instance.
const QUAD_VERTICES = 6u;

// Such a quad's triangles are those of a strip: corners 0, 1, 2 and 1, 2, 3.
fn listed_corner(vertex: u32) -> u32 {
    let in_quad = vertex % QUAD_VERTICES;
    return select(in_quad, in_quad - 2u, in_quad > 2u);
}

// A corner of the rectangle from `first` up to `end`, for a strip of 4 vertices.
fn quad_corner(vertex: u32, first: vec2u, end: vec2u) -> vec4f {
    let corner = select(first, max(first, end), vec2((vertex & 1u) != 0u, (vertex & 2u) != 0u));
    let share = vec2f(corner) / vec2f(params.size);
    return vec4f(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y, 0.0, 1.0);
}

fn to_target(pixel: u32) -> vec4f {
    let colour = vec4f(vec4i(unpack_bytes(pixel))) * (1.0 / 255.0);
    if SRGB {
        // The sRGB standard's decoding curve undoes the encoding that the target is about to apply.
        let curved = pow((colour.rgb + 0.055) / 1.055, vec3f(2.4));
        return vec4f(select(curved, colour.rgb / 12.92, colour.rgb <= vec3f(0.04045)), colour.a);
    }
    return colour;
}

fn from_target(colour: vec4f) -> u32 {
    return pack_bytes(vec4u(vec4i(colour * 255.0 + 0.5)));
}
