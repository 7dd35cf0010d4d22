//! An XPM's colours: `None`, hexadecimal digits, or a name of X11's.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::internal;
use crate::picture_file::channels::Rgba;

/// What may come before a colour, best first: for a screen in colour, in grey, in four greys and in
/// black and white. The last key gives a symbol, which is no colour.
const KEYS: [&str; 5] = ["c", "g", "g4", "m", "s"];

/// Names are in lower case, without blanks, and with "gray" for "grey".
static NAMES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let lines = include_str!("colour-names.txt").lines();
    lines.filter_map(|line| line.split_once(' ')).collect()
});

/// The best colour in what follows a pixel's characters, such as `s sky m white c light blue`.
pub fn name(entry: &[u8]) -> Option<String> {
    let entry = String::from_utf8_lossy(entry);
    let is_key = |word: &str| KEYS.iter().any(|key| key.eq_ignore_ascii_case(word));
    let after = |key: &&str| {
        let words = entry.split_whitespace();
        let words = words.skip_while(|word| !word.eq_ignore_ascii_case(key));
        let name = Vec::from_iter(words.skip(1).take_while(|word| !is_key(word))).join(" ");
        (!name.is_empty()).then_some(name)
    };
    KEYS.iter().find_map(after)
}

pub fn parse(name: &str) -> Option<Rgba> {
    let name = name.to_ascii_lowercase();
    if let Some(digits) = name.strip_prefix('#').or_else(|| name.strip_prefix("0x")) {
        return from_digits(digits.split(' ').next()?);
    }
    match &name.replace(' ', "").replace("grey", "gray")[..] {
        "none" | "transparent" => Some([0; 4]),
        name => from_digits(NAMES.get(name)?),
    }
}

pub fn suggestion(name: &str) -> String {
    let mut names = Vec::from_iter(NAMES.keys().copied());
    names.sort_unstable();
    internal::suggestion(name, names)
}

/// Red, green and blue of 1 to 4 digits each, or those and alpha of 2 or 4.
fn from_digits(digits: &str) -> Option<Rgba> {
    let each = match digits.len() {
        3 | 6 | 9 | 12 => digits.len() / 3,
        8 | 16 => digits.len() / 4,
        _ => return None,
    };
    let digits = digits.chars().map(|digit| digit.to_digit(16));
    let digits: Vec<u32> = digits.collect::<Option<_>>()?;
    let mut colour = [255; 4];
    for (channel, digits) in colour.iter_mut().zip(digits.chunks(each)) {
        *channel = (digits[0] << 4 | digits.get(1).unwrap_or(&digits[0])) as u8;
    }
    Some(colour)
}
