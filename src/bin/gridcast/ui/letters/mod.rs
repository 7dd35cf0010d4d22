//! Spells text with the font's ASCII, and a second sheet of accents and further letters.

mod glyphs;
mod pen;

use std::collections::BTreeSet;

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use glyphs::{GLYPHS, Seat};
pub use pen::sheet;

/// How far accents are raised, in the pen's units: over a small letter, further over a tall one,
/// and further over another accent.
const OVER_SMALL: f64 = 2.7;
const OVER_TALL: f64 = 3.0;
const OVER_ACCENT: f64 = 3.0;
/// Vietnamese has two accents on a letter. Any more are left off.
const MOST_ACCENTS: usize = 2;
/// So many are named in a message.
const MOST_UNSHOWABLE: usize = 12;

const CARON: char = '\u{30c}';
const SIDE_CARON: char = '\u{315}';
const CEDILLA: char = '\u{327}';
const TURNED_COMMA: char = '\u{312}';

/// What is drawn in one column of a line.
#[derive(Debug, PartialEq)]
pub struct Letter {
    /// Its glyph in the font, if it has one.
    pub ascii: Option<char>,
    pub pieces: Vec<Piece>,
}

/// A glyph of the second sheet.
#[derive(Debug, PartialEq)]
pub struct Piece {
    pub texels: [u32; 4],
    /// How far it is lifted, as a share of a line's height.
    pub rise: f64,
}

/// A character that has no glyph is spelt `?`, and an accent that has none is left off.
pub fn spell(text: &str) -> impl Iterator<Item = Letter> {
    let mut parts = text.chars().flat_map(parts_of).peekable();
    std::iter::from_fn(move || {
        let base = parts.next()?;
        let mut accents = Vec::from_iter(std::iter::from_fn(|| {
            parts.next_if(|&part| is_combining_mark(part))
        }));
        accents.truncate(MOST_ACCENTS);
        Some(compose(base, &accents))
    })
}

/// The characters of a text that cannot be shown, if there are any.
pub fn unshowable(text: &str) -> Option<String> {
    let is_shown = |part: char| part == ' ' || part.is_ascii_graphic() || find(part).is_some();
    let lacking = (text.chars()).filter(|&it| !it.is_whitespace() && !parts_of(it).all(is_shown));
    let lacking = BTreeSet::from_iter(lacking);
    (!lacking.is_empty()).then(|| lacking.into_iter().take(MOST_UNSHOWABLE).collect())
}

/// A character as letters and accents, or as the plain sign that is most like it.
fn parts_of(character: char) -> std::vec::IntoIter<char> {
    let mut parts = Vec::new();
    if character.is_ascii() || find(character).is_some() {
        parts.push(character);
    } else {
        decompose_compatible(character, |part| parts.extend(plain(part)));
    }
    parts.into_iter()
}

fn plain(character: char) -> Option<char> {
    Some(match character {
        '‘' | '’' | '‚' | 'ʻ' | 'ʼ' | '′' => '\'',
        '“' | '”' | '„' => '"',
        '‐' | '‒' | '–' | '—' | '−' => '-',
        '‹' => '<',
        '›' => '>',
        '⁄' => '/',
        '•' => '·',
        'Đ' => 'Ð',
        'ẞ' => 'ß',
        // A soft hyphen shows only where a line breaks.
        '\u{ad}' => return None,
        other => other,
    })
}

fn compose(base: char, accents: &[char]) -> Letter {
    let in_use = |&accent: &char| match (base, accent) {
        ('d' | 'l' | 't' | 'L', CARON) => find(SIDE_CARON),
        ('g', CEDILLA) => find(TURNED_COMMA),
        _ => find(accent),
    };
    let accents = Vec::from_iter(accents.iter().filter_map(in_use));
    let base = match (base, accents.iter().any(|&it| GLYPHS[it].1 == Seat::Over)) {
        ('i', true) => 'ı',
        ('j', true) => 'ȷ',
        _ => base,
    };
    let piece = |glyph: usize, units: f64| Piece {
        texels: pen::cell(glyph),
        rise: units * pen::UNIT_HEIGHT,
    };
    let mut pieces = Vec::from_iter(find(base).map(|glyph| piece(glyph, 0.0)));
    let ascii = pieces.is_empty().then_some(base);

    let is_tall = base.is_uppercase() || "bdfhklt".contains(base);
    let shoulder = if is_tall { OVER_TALL } else { 0.0 };
    let mut top = shoulder + OVER_SMALL;
    for glyph in accents {
        let rise = match GLYPHS[glyph].1 {
            Seat::Level => 0.0,
            Seat::Shoulder => shoulder,
            Seat::Over => top,
        };
        if GLYPHS[glyph].1 == Seat::Over {
            top += OVER_ACCENT;
        }
        pieces.push(piece(glyph, rise));
    }
    Letter { ascii, pieces }
}

/// A character's place on the second sheet.
fn find(character: char) -> Option<usize> {
    GLYPHS.iter().position(|glyph| glyph.0 == character)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelt(text: &str) -> Vec<Letter> {
        spell(text).collect()
    }

    #[test]
    fn all_of_latin_1_and_latin_extended_a_can_be_shown() {
        assert_eq!(unshowable(&String::from_iter('\u{a0}'..='\u{17f}')), None);
        assert_eq!(unshowable("Ștefan’s “Đường hầm” — ǎǖ…\n"), None);
        assert_eq!(unshowable("Höhle 城の城"), Some("の城".into()));
    }

    #[test]
    fn a_letter_is_one_column_however_it_is_encoded() {
        assert_eq!(spelt("Hö ệ"), spelt("Ho\u{308} e\u{323}\u{302}"));
        assert_eq!(spelt("Hö ệ").len(), 4);
        let piled = spelt(&format!("a{}", "\u{301}".repeat(999)));
        assert_eq!((piled.len(), piled[0].pieces.len()), (1, MOST_ACCENTS));
    }

    #[test]
    fn no_two_accented_letters_look_alike() {
        let letters = ('\u{c0}'..='\u{17e}').filter(|&letter| letter != 'Đ');
        let looks = Vec::from_iter(letters.map(|it| format!("{:?}", spelt(&it.to_string()))));
        assert_eq!(BTreeSet::from_iter(&looks).len(), looks.len());
    }
}
