//! Scalar helpers that shaders have built in.

/// Eases from 0 at `from` to 1 at `to`; `from` may be the larger.
pub fn ramp(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0., 1.);
    t * t * (3. - 2. * t)
}

pub fn mix(a: f32, b: f32, t: f32) -> f32 {
    a + (b - a) * t
}

/// `f32::floor` is a library call on baseline x86-64, and noise does little else.
pub fn floor(x: f32) -> i32 {
    let whole = x as i32;
    whole - i32::from(x < whole as f32)
}

/// Signed offset of `x` from the nearest multiple of `period`.
pub fn repeat(x: f32, period: f32) -> f32 {
    x - period * floor(x / period + 0.5) as f32
}
