//! Ways to damage a file.

use std::ops::Range;

use fastrand::Rng;

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "0", "1", "2", "3", "7", "-1", "-2", "63", "64", "255", "256", "1023", "1024", "1025", "4096", "32767", "-32768",
    "65535", "65536", "1000000", "268435455", "2147483647", "-2147483648", "2147483649", "3758096385", "4294967295",
    "4294967296", "9223372036854775807", "18446744073709551615", "0.5", "-0.0", "1e-30", "1e30", "1e308", "nan", "inf",
];
const MARKS: &[&str] = &[
    "\"", "=", "+", ",", ";", "#", "[", "]", "{", "}", "<", ">", "&", " ", "\t", "\n", "\r", "\0",
    "é", "İ", "€", "🧱", "\u{feff}", "null", "true", "[]", "\"\"",
];
const WORDS: &[u32] = &[
    0,
    1,
    64,
    0x7F,
    0xFF,
    0xA700,
    0xA8FF,
    0xABCD,
    0x7FFF,
    0x8000,
    0xFFFF,
    0x7FFF_FFFF,
    u32::MAX,
];

/// A copy with a few changes, of the kinds that suit text or binary data.
pub fn mutated(clean: &[u8], dice: &mut Rng) -> Vec<u8> {
    let (mut bytes, is_text) = (clean.to_vec(), str::from_utf8(clean).is_ok());
    for _ in 0..dice.choice([1, 1, 1, 2, 2, 3, 6]).unwrap() {
        if !bytes.is_empty() {
            let (range, replacement) = if is_text {
                text_change(&bytes, dice)
            } else {
                binary_change(&bytes, dice)
            };
            bytes.splice(range, replacement);
        }
    }
    bytes
}

fn text_change(text: &[u8], dice: &mut Rng) -> (Range<usize>, Vec<u8>) {
    let number = |dice: &mut Rng| run(text, dice, |byte| byte.is_ascii_digit());
    let word = |dice: &mut Rng| {
        run(text, dice, |byte| {
            byte.is_ascii_alphabetic() || byte == b'_'
        })
    };
    let line = |dice: &mut Rng| run(text, dice, |byte| byte != b'\n');
    let at = dice.usize(..text.len());
    let repeats = |dice: &mut Rng, length: usize| {
        dice.choice([1, 1, 2, 40, 3000])
            .unwrap()
            .min((1 << 19) / (length + 1))
    };
    match dice.u32(..16) {
        0..=4 => (
            number(dice),
            dice.choice(NUMBERS).unwrap().as_bytes().into(),
        ),
        5 => (number(dice), dice.u32(..100).to_string().into()),
        6 | 7 => (word(dice), text[word(dice)].into()),
        8 => (line(dice), Vec::new()),
        9 => (line(dice), text[line(dice)].into()),
        10 | 11 => {
            let (from, before) = (line(dice), line(dice).start);
            let before = if dice.bool() { from.start } else { before };
            (
                before..before,
                [&text[from.clone()], b"\n"]
                    .concat()
                    .repeat(repeats(dice, from.len())),
            )
        }
        12 => {
            let piece = &text[at..text.len().min(at + dice.usize(1..30))];
            (at..at, piece.repeat(repeats(dice, piece.len())))
        }
        13 | 14 => (
            at..at + dice.usize(..2),
            dice.choice(MARKS).unwrap().as_bytes().into(),
        ),
        _ => binary_change(text, dice),
    }
}

fn binary_change(bytes: &[u8], dice: &mut Rng) -> (Range<usize>, Vec<u8>) {
    // Counts and offsets gather at the front.
    let front = bytes
        .len()
        .min(dice.choice([16, 256, 4096, usize::MAX]).unwrap());
    let at = dice.usize(..front);
    let overwrite = |at: usize, with: &[u8]| (at..bytes.len().min(at + with.len()), with.to_vec());
    match dice.u32(..10) {
        0 | 1 => overwrite(at, &[bytes[at] ^ 1 << dice.u32(..8)]),
        2 | 3 => overwrite(at, &[dice.u8(..)]),
        4..=6 => overwrite(
            at & !1,
            &dice.choice(WORDS).unwrap().to_le_bytes()[..dice.choice([2, 4]).unwrap()],
        ),
        7 => overwrite(
            at,
            &bytes[dice.usize(..bytes.len())..]
                .iter()
                .copied()
                .take(32)
                .collect::<Vec<_>>(),
        ),
        8 => (at..bytes.len().min(at + dice.usize(1..20)), Vec::new()),
        _ => (at..bytes.len(), Vec::new()),
    }
}

/// One of the runs of bytes that `belongs` takes, or nothing at the start.
fn run(text: &[u8], dice: &mut Rng, belongs: impl Fn(u8) -> bool) -> Range<usize> {
    let starts: Vec<_> = (0..text.len())
        .filter(|&at| belongs(text[at]) && (at == 0 || !belongs(text[at - 1])))
        .collect();
    let start = dice.choice(starts).unwrap_or(0);
    start
        ..start
            + text[start..]
                .iter()
                .take_while(|&&byte| belongs(byte))
                .count()
}
