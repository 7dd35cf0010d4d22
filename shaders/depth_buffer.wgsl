// Fills a host's depth attachment from a picture of depths, which is bound as `world`.
// `src/render/gpu/projection.rs` makes the matrix that gives the host's triangles the same depths.

// The near plane is no nearer than this, Q.20, as a depth buffer's precision falls with it.
const LEAST_NEAR = TILE / 64u;

// From 0 on the near plane to 1 on the far one.
fn buffer_depth(depth: u32) -> f32 {
    let near = max(params.near, min(LEAST_NEAR, params.far / 2u));
    let far = max(params.far, near + 1u);
    let in_range = clamp(depth, near, far);
    // Written with the distance that is left, it loses no digits where the buffer has the fewest.
    let left = (f32(far - in_range) / f32(far - near)) * (f32(near) / f32(in_range));
    return saturate(1.0 - left);
}

// The attachment has the view's size, whatever the size of the world behind the colours.
fn attachment_corner(vertex: u32, first: vec2u, end: vec2u) -> vec4f {
    params.size = textureDimensions(world);
    return quad_corner(vertex, first, end);
}

@vertex
fn place_depths(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return attachment_corner(vertex, vec2u(0u), textureDimensions(world));
}

@fragment
fn draw_depths(@builtin(position) position: vec4f) -> @builtin(frag_depth) f32 {
    params = uploaded;
    return buffer_depth(world_at(vec2u(position.xy)));
}

struct CoverVertex {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) item: u32,
}

// The overlay's opaque pixels lie on the near plane, so that no triangle hides the HUD.
@vertex
fn place_covers(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> CoverVertex {
    let item = overlay_item_at(index);
    let end = vec2u(unpack(item.columns).y, unpack(item.rows).y);
    return CoverVertex(attachment_corner(vertex, first_pixel(item.columns, item.rows), end), index);
}

@fragment
fn draw_covers(in: CoverVertex) {
    if alpha_of(overlay_colour(overlay_item_at(in.item), vec2u(in.position.xy))) != BYTE_MAX {
        discard;
    }
}
