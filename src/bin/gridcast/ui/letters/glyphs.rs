//! The shapes of the accents, and of the letters and signs that are not ASCII with an accent.

use Seat::{Level, Over, Shoulder};

/// Where a glyph goes on its letter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seat {
    /// As it is drawn.
    Level,
    /// Above the letter and its earlier accents.
    Over,
    /// At the letter's top right.
    Shoulder,
}

/// Strokes are written as the art generator writes the font's. A blank lifts the pen. A point is x
/// and then y in base 36, with capitals from 1 to d and small letters from 4 to d. `~` before a
/// point makes it the control point of a curve.
#[rustfmt::skip]
pub const GLYPHS: &[(char, Seat, &str)] = &[
    ('\u{300}', Over, "3254"), // grave
    ('\u{301}', Over, "5234"), // acute
    ('\u{302}', Over, "244264"), // circumflex
    ('\u{303}', Over, "14~2143~6572"), // tilde
    ('\u{304}', Over, "2363"), // macron
    ('\u{306}', Over, "22~4662"), // breve
    ('\u{307}', Over, "4343"), // dot
    ('\u{308}', Over, "2323 6363"), // diaeresis
    ('\u{309}', Over, "31~8144"), // hook
    ('\u{30a}', Over, "40~2022~2444~6462~6040"), // ring
    ('\u{30b}', Over, "4224 7254"), // double acute
    ('\u{30c}', Over, "224462"), // caron
    ('\u{30f}', Over, "1234 4264"), // double grave
    ('\u{311}', Over, "24~4064"), // inverted breve
    ('\u{312}', Over, "514344"), // turned comma
    ('\u{31b}', Shoulder, "75~9592"), // horn
    ('\u{315}', Level, "9082"), // caron beside a tall letter
    ('\u{323}', Level, "4g4g"), // dot below
    ('\u{324}', Level, "2g2g 6g6g"), // diaeresis below
    ('\u{326}', Level, "4g3h"), // comma below
    ('\u{327}', Level, "4d4f~7g3h"), // cedilla
    ('\u{328}', Level, "7d~3g7h"), // ogonek
    ('\u{32d}', Level, "2h4f6h"), // circumflex below
    ('\u{32e}', Level, "2f~4j6f"), // breve below
    ('\u{330}', Level, "1h~2e4g~6i7f"), // tilde below
    ('\u{331}', Level, "2g6g"), // macron below
    ('¡', Level, "4444 484h"),
    ('¢', Level, "75~6444~1418~1c4c~6c7b 424e"),
    ('£', Level, "73~6151~3134~3b1d8d 1868"),
    ('¤', Level, "45~2527~2949~6967~6545 0325 8365 0b29 8b69"),
    ('¥', Level, "014781 474d 1777 1a7a"),
    ('¦', Level, "4046 4a4g"),
    ('§', Level, "62~5141~2123~2546~7779~7a5b 35~1617~1949~6a6c~6e4e~3e2d"),
    ('©', Level, "42~0207~0c4c~8c87~8242 55~3537~3959"),
    ('«', Level, "45184b 85588b"),
    ('¬', Level, "17777a"),
    ('®', Level, "42~0207~0c4c~8c87~8242 3935~7637 4759"),
    ('°', Level, "41~2123~2545~6563~6141"),
    ('±', Level, "4349 1676 1c7c"),
    ('µ', Level, "141h 1a~1d3d~5d7a 747d"),
    ('¶', Level, "5d51 8d8141~0104~0757"),
    ('·', Level, "4848"),
    ('»', Level, "05380b 45784b"),
    ('¿', Level, "4444 4849~4a3b~1c1e~1h4h~7h7f"),
    ('Æ', Level, "0d4181 414d8d 4777 2949"),
    ('Ð', Level, "212d4d~8d87~814121 0757"),
    ('×', Level, "157b 751b"),
    ('Ø', Level, "41~0107~0d4d~8d87~8141 800e"),
    ('Þ', Level, "111d 1444~8487~8a4a1a"),
    ('ß', Level, "1d14~1141~7173~7546~878a~8d5d4d"),
    ('æ', Level, "1424~44474a~4d6d~7d8c 48~080b~0d2d~4d4a 4888~8464~4447"),
    ('ð', Level, "46~060a~0d4d~8d89~8331 89~7646 2471"),
    ('÷', Level, "0888 4444 4c4c"),
    ('ø', Level, "44~0408~0d4d~8d88~8444 830e"),
    ('þ', Level, "101h 17~2444~8488~8d4d~2d1b"),
    ('đ', Level, "707d 77~6444~0408~0d4d~6d7b 4292"),
    ('Ħ', Level, "111d 717d 1878 0484"),
    ('ħ', Level, "101d 17~3454~74777d 0242"),
    ('ı', Level, "14444d 1d7d"),
    ('ĸ', Level, "141d 741a 387d"),
    ('Ł', Level, "212d8d 0955"),
    ('ł', Level, "10404a~4d6d7d 1874"),
    ('Ŋ', Level, "0d018d 818e~8h5h"),
    ('ŋ', Level, "141d 17~3454~74777e~7h4h"),
    ('Œ', Level, "8141~0107~0d4d8d 414d 4777"),
    ('œ', Level, "24~0408~0d2d~4d48~4424 4888~8464~4448~4d6d~7d8c"),
    ('Ŧ', Level, "0181 414d 2767"),
    ('ŧ', Level, "313a~3d6d7d 0474 1868"),
    ('Ə', Level, "8707~0d4d~8d87~8141~2113"),
    ('ƒ', Level, "81~50544e~4h1g 2676"),
    ('ȷ', Level, "24646d~6h3h~2h1g"),
    ('ə', Level, "8808~0d4d~8d88~8444~2415"),
    ('€', Level, "83~7151~1117~1d5d~7d8b 0656 0959"),
];
