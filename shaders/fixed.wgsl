// Arithmetic wider than 32 bits. Twin of `src/fixed.rs`.
//
// No shader divides by zero, takes a signed remainder, takes `abs` of a u32 or shifts by 32:
// drivers disagree on all four. Loops are counted, which llvmpipe's GL needs.

const TILE = 1u << 20u;
const FRACTION = TILE - 1u;
const UNIT = 1u << 28u;
const MOST = 0xFFFFFFFFu;

struct Wide {
    high: u32,
    low: u32,
}

fn wide_product(a: u32, b: u32) -> Wide {
    let first = (a >> 16u) * (b & 0xFFFFu) + (((a & 0xFFFFu) * (b & 0xFFFFu)) >> 16u);
    let second = (a & 0xFFFFu) * (b >> 16u) + (first & 0xFFFFu);
    return Wide((a >> 16u) * (b >> 16u) + (first >> 16u) + (second >> 16u), a * b);
}

fn wide_difference(a: Wide, b: Wide) -> Wide {
    return Wide(a.high - b.high - u32(a.low < b.low), a.low - b.low);
}

fn signed_product(a: i32, b: u32) -> Wide {
    let product = wide_product(u32(a), b);
    return Wide(product.high - select(0u, b, a < 0), product.low);
}

// One 16-bit digit of a long division, and what remains. The divisor's top bit is set and `rest` is
// below it, so a guess from its top half is at most 2 too large.
fn divide_digit(rest: u32, next: u32, divisor: u32) -> vec2u {
    var digit = min(rest / (divisor >> 16u), 0xFFFFu);
    var left = wide_difference(Wide(rest >> 16u, (rest << 16u) | next), wide_product(digit, divisor));
    for (var fix = 0u; fix < 2u; fix++) {
        let is_over = i32(left.high) < 0;
        let low = left.low + select(0u, divisor, is_over);
        left = Wide(left.high + u32(low < left.low), low);
        digit -= u32(is_over);
    }
    return vec2u(digit, left.low);
}

// a * b / divisor, rounded down and saturating. The divisor is at least 1.
fn mul_div(a: u32, b: u32, divisor: u32) -> u32 {
    let product = wide_product(a, b);
    // Lanes that took another branch may run this too, on any numbers.
    let nonzero = max(divisor, 1u);
    let shift = countLeadingZeros(nonzero);
    let high = (product.high << shift) | ((product.low >> 1u) >> (31u - shift));
    let low = product.low << shift;
    let upper = divide_digit(high, low >> 16u, nonzero << shift);
    let lower = divide_digit(upper.y, low & 0xFFFFu, nonzero << shift);
    return select((upper.x << 16u) | lower.x, MOST, product.high >= nonzero);
}

fn signed_mul_div(a: vec2i, b: u32, divisor: u32) -> vec2i {
    let size = vec2u(abs(a));
    return vec2i(vec2u(mul_div(size.x, b, divisor), mul_div(size.y, b, divisor))) * sign(a);
}

fn reaches_x_first(x: i32, y: i32, ray: vec2u) -> bool {
    return i32(wide_difference(signed_product(x, ray.y), signed_product(y, ray.x)).high) < 0;
}

fn square_root(square: u32) -> u32 {
    var root = 0u;
    for (var bit = 0u; bit < 16u; bit++) {
        let guess = root | (0x8000u >> bit);
        root = select(root, guess, guess * guess <= square);
    }
    return root;
}
