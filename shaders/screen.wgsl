// Where a pixel is, seen from the eye. Twin of `src/render/reference/screen.rs`.
// `src/render/reference/mod.rs` gives the coordinate systems and the order to read these files in.

// Lengths on the screen, in the format of a focal length.
const PIXEL_Q8 = Q8_ONE;
const HALF_PIXEL_Q8 = Q8_HALF;
const TO_WHOLE_PIXELS = 1u;

// In half pixels, from the frame's middle to a column's centre.
fn right_of_middle(x: u32) -> i32 {
    return i32(2u * x + 1u) - i32(params.size.x);
}

// In half pixels, from the horizon to a row's centre.
fn below_horizon(y: u32) -> i32 {
    return i32(2u * y + 1u) - params.horizon;
}

fn turned_right(vector: vec2i) -> vec2i {
    return vec2i(-vector.y, vector.x);
}

// Similar triangles: width / depth = one pixel / focal length.
fn pixel_width_at(depth: u32) -> u32 {
    return mul_div(depth, PIXEL_Q8, params.focal.x);
}
