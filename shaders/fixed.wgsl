// Number formats, and arithmetic wider than 32 bits. Twin of `src/fixed.rs`.
//
// No shader divides by zero, takes a signed remainder, takes `abs` of a u32 or shifts by 32:
// drivers disagree on all four. `docs/architecture.md` has the rules for loops.

// Positions, depths and texture coordinates are Q.20, and directions Q.28.
const TILE_BITS = 20u;
const TILE = 1u << TILE_BITS;
const FRACTION = TILE - 1u;
const UNIT = 1u << 28u;

const Q8_BITS = 8u;
const Q8_ONE = 1u << Q8_BITS;
const Q8_HALF = Q8_ONE / 2u;
const Q8_FRACTION = Q8_ONE - 1u;

const Q16_BITS = 16u;
const Q16_ONE = 1u << Q16_BITS;
const Q16_HALF = Q16_ONE / 2u;

// Shifts from one format to another: to the left for more fraction bits, to the right for fewer.
const Q16_TO_Q8 = 16u - 8u;
const Q16_TO_Q12 = 16u - 12u;
const Q16_TO_Q28 = 28u - 16u;
const Q20_TO_Q8 = 20u - 8u;
const Q20_TO_Q15 = 20u - 15u;
const Q20_TO_Q32 = 32u - 20u;
const Q22_TO_Q8 = 22u - 8u;
const Q24_TO_Q16 = 24u - 16u;
const Q24_TO_Q20 = 24u - 20u;
const Q28_TO_Q13 = 28u - 13u;
const Q28_TO_Q20 = 28u - 20u;
const Q32_TO_Q12 = 32u - 12u;
const Q32_TO_Q20 = 32u - 20u;

// WGSL has no 64-bit integers, so wide numbers are worked as by hand, with digits of 16 bits.
const WORD_BITS = 32u;
const WORD_MAX = 0xFFFFFFFFu;
const DIGIT_BITS = 16u;
const DIGIT_MAX = 0xFFFFu;

struct Wide {
    high: u32,
    low: u32,
}

fn cell_of(point: vec2i) -> vec2i {
    return point >> vec2u(TILE_BITS);
}

fn corner_of(cell: vec2i) -> vec2i {
    return cell * i32(TILE);
}

fn high_digit(word: u32) -> u32 {
    return word >> DIGIT_BITS;
}

fn low_digit(word: u32) -> u32 {
    return word & DIGIT_MAX;
}

fn wide_product(a: u32, b: u32) -> Wide {
    // The two middle products, each with the carry of what went before.
    let first = high_digit(a) * low_digit(b) + high_digit(low_digit(a) * low_digit(b));
    let second = low_digit(a) * high_digit(b) + low_digit(first);
    return Wide(high_digit(a) * high_digit(b) + high_digit(first) + high_digit(second), a * b);
}

fn wide_difference(a: Wide, b: Wide) -> Wide {
    return Wide(a.high - b.high - u32(a.low < b.low), a.low - b.low);
}

// Read as unsigned, a negative `a` is 2^32 too large, so the high word is `b` too large.
fn signed_product(a: i32, b: u32) -> Wide {
    let product = wide_product(u32(a), b);
    return Wide(product.high - select(0u, b, a < 0), product.low);
}

// The low word of a wide number shifted right by 1 to 31 bits.
fn wide_shift(wide: Wide, bits: u32) -> u32 {
    return (wide.high << (WORD_BITS - bits)) | (wide.low >> bits);
}

// One digit of a long division, and what remains. The divisor's top bit is set and `rest` is
// below it, so a guess from its top half is at most 2 too large.
fn divide_digit(rest: u32, next: u32, divisor: u32) -> vec2u {
    var digit = min(rest / high_digit(divisor), DIGIT_MAX);
    let dividend = Wide(high_digit(rest), (rest << DIGIT_BITS) | next);
    var left = wide_difference(dividend, wide_product(digit, divisor));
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
    // Scale both until the divisor's top bit is set. Two shifts stand for one that could be of 32.
    let shift = countLeadingZeros(nonzero);
    let high = (product.high << shift) | ((product.low >> 1u) >> (WORD_BITS - 1u - shift));
    let low = product.low << shift;
    let upper = divide_digit(high, high_digit(low), nonzero << shift);
    let lower = divide_digit(upper.y, low_digit(low), nonzero << shift);
    return select((upper.x << DIGIT_BITS) | lower.x, WORD_MAX, product.high >= nonzero);
}

fn signed_mul_div(a: vec2i, b: u32, divisor: u32) -> vec2i {
    let size = vec2u(abs(a));
    return vec2i(vec2u(mul_div(size.x, b, divisor), mul_div(size.y, b, divisor))) * sign(a);
}

fn reaches_x_first(x: i32, y: i32, ray: vec2u) -> bool {
    return i32(wide_difference(signed_product(x, ray.y), signed_product(y, ray.x)).high) < 0;
}

// Rounded down. It tries each bit of the root, highest first.
fn square_root(square: u32) -> u32 {
    var root = 0u;
    for (var bit = 0u; bit < DIGIT_BITS; bit++) {
        let guess = root | ((1u << (DIGIT_BITS - 1u)) >> bit);
        root = select(root, guess, guess * guess <= square);
    }
    return root;
}
