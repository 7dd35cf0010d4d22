//! Numbers as cells, however a program printed them.

/// The pictures of the walls that are numbered from 1. Higher numbers go round them again.
const WALLS: [&str; 14] = [
    "stone",
    "brick",
    "wood",
    "stone_moss",
    "marble",
    "bookshelf",
    "cave",
    "brass_panel",
    "stone_banner",
    "stone_runes",
    "brick_arch",
    "marble_relief",
    "pipes",
    "cave_crystal",
];

/// What languages write after a number to give its type.
const TYPE_SUFFIXES: [&str; 13] = [
    "usize", "u8", "u16", "u32", "i8", "i16", "i32", "f32", "f64", "f", "u", "U", "L",
];

/// The value of `12`, `012`, `12.`, `1.2e+01`, `0x0c` or `12u8`.
pub fn whole(symbol: &str) -> Option<i64> {
    if !symbol
        .trim_start_matches('-')
        .starts_with(|mark: char| mark.is_ascii_digit())
    {
        return None;
    }
    if let Some(digits) = symbol.strip_prefix("0x").or(symbol.strip_prefix("0X")) {
        return u32::from_str_radix(digits, 16).ok().map(i64::from);
    }
    let mut untyped = TYPE_SUFFIXES
        .iter()
        .filter_map(|it| symbol.strip_suffix(it));
    let value: f64 = untyped.next().unwrap_or(symbol).parse().ok()?;
    (value.fract() == 0.0 && value.abs() <= u32::MAX.into()).then_some(value as i64)
}

/// The picture of the wall with a number, from 1.
pub fn wall(number: u64) -> &'static str {
    WALLS[((number - 1) % WALLS.len() as u64) as usize]
}
