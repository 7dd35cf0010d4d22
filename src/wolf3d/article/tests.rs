use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::error::refuse;

const FRAME: usize = 3;
/// A picture of 40 x 25, in this colour.
const BLOCK: u8 = 9;

/// Each small letter is a solid block of 10 x 8, and no other code has a glyph.
fn font_bytes() -> Vec<u8> {
    let widths = (0..=255u8).map(|code| 10 * u8::from(code.is_ascii_lowercase()));
    let offsets = 770u16.to_le_bytes().repeat(256);
    [vec![8, 0], offsets, widths.collect(), vec![1; 80]].concat()
}

fn set_in(font: &[u8], text: &[u8]) -> Result<Vec<Pixels>> {
    let picture = |chunk| match chunk {
        FRAME..7 => Ok((4, vec![None; 4])),
        7 => Ok((40, vec![Some(BLOCK); 40 * 25])),
        _ => refuse!("no picture"),
    };
    let typesetter = Typesetter {
        font: &Font::read(font)?,
        frame: FRAME,
        picture: &picture,
    };
    typesetter.set(text)
}

/// The left, top, right and bottom of what has a colour on a text's one page.
fn extent(text: &str, colour: u8) -> Option<[usize; 4]> {
    let pages = set_in(&font_bytes(), format!("^P\r\n{text}\r\n^E").as_bytes()).unwrap();
    let places = (0..).zip(&pages[0]).filter(|(_, it)| **it == Some(colour));
    let (xs, ys): (Vec<_>, Vec<_>) = places.map(|(at, _)| (at % 320, at / 320)).unzip();
    let [left, top] = [xs.iter().min()?, ys.iter().min()?];
    Some([*left, *top, xs.iter().max()? + 1, ys.iter().max()? + 1])
}

#[test]
fn each_command_puts_the_next_word_in_its_place() {
    let long = "a".repeat(27);
    for (before, corner) in [
        ("", [16, 16]),
        ("ab  ", [50, 16]),
        ("  ", [16, 16]),
        ("a\t", [32, 16]),
        ("a\r\n\r\n", [16, 36]),
        (&format!("{long} "), [16, 26]),
        ("^>", [160, 16]),
        ("^l59, 100\r\n", [100, 56]),
        ("^; a ^G remark\r\n", [16, 16]),
        ("^G16,20,7\r\n", [68, 16]),
        ("^G16,20,7\n\n\n", [68, 36]),
        ("^G16,20,7\n\n\n\n", [16, 46]),
        ("^G16,200,7\n^>aa ", [16, 26]),
        ("^T16,20,7,70\n", [16, 16]),
    ] {
        let [x, y] = corner;
        let found = extent(&format!("{before}^c7Eab"), 0x7E);
        assert_eq!(found, Some([x, y, x + 20, y + 8]), "{before:?}");
    }
}

#[test]
fn pictures_keep_to_columns_and_to_the_screen_and_can_be_wiped() {
    assert_eq!(extent("^G30,21,7", BLOCK), Some([16, 30, 56, 55]));
    assert_eq!(extent("^G190,300,7", BLOCK), Some([296, 190, 320, 200]));
    assert_eq!(
        extent("^G30,16,7\n^B0,26,999,999", BLOCK),
        Some([16, 30, 26, 55])
    );
}

#[test]
fn words_past_the_last_line_are_lost_and_the_next_page_is_whole() {
    assert_eq!(extent(&"a\n".repeat(20), INK), Some([16, 16, 26, 164]));
    assert_eq!(extent(&"a".repeat(29), INK), None);
    let text = format!("\n^P\n^C05{}^p\na^e and more", "a\n".repeat(20));
    let pages = set_in(&font_bytes(), text.as_bytes()).unwrap();
    let first_letters = Vec::from_iter(pages.iter().map(|page| page[16 * 320 + 16]));
    assert_eq!(first_letters, [Some(5), Some(INK)]);
}

#[test]
fn a_damaged_text_is_refused_with_its_page_and_cause() {
    for (text, cause) in [
        ("words", "does not begin with ^P"),
        ("^P\nwords", "page 1: damaged: the text has no ^E"),
        ("^P\n^P\n^Cxy^E", "page 2: damaged: ^C needs two"),
        ("^P\n^G1,2\n^E", "^G needs 3 numbers"),
        ("^P\n^L1,99999999999999999999\n^E", "^L needs 2 numbers"),
        ("^P\n^Z\n^E", "no command ^Z"),
        ("^P\n^G1,2,99\n^E", "no picture"),
        (&"^P\n".repeat(40), "more than 32 pages"),
        (
            &format!("^P\n{}^E", "^G0,0,7\n".repeat(65)),
            "more than 64 pictures",
        ),
    ] {
        let error = set_in(&font_bytes(), text.as_bytes()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

fn any_piece() -> impl Strategy<Value = Vec<u8>> {
    let number = || prop_oneof![4 => 0..340u32, 1 => 65_530..65_537u32];
    let placed = ("[GTBL]", number(), number(), number())
        .prop_map(|(letter, y, x, last)| format!("^{letter}{y},{x},7,{last}\n"));
    prop_oneof![
        8 => "[a-z \t\n]{0,40}|\\^C[0-9a-f]{2}|\\^[P>;]".prop_map(String::into_bytes),
        4 => placed.prop_map(String::into_bytes),
        1 => prop::collection::vec(prop_oneof![Just(b'^'), any::<u8>()], 0..4),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(16),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_in_any_font_gives_whole_pages_or_a_refusal(
        pieces in prop::collection::vec(any_piece(), 0..24),
        damage in prop::collection::vec((0..850usize, any::<u8>()), 0..2),
    ) {
        let mut font = font_bytes();
        damage.into_iter().for_each(|(at, byte)| font[at] = byte);
        match set_in(&font, &[b"^P\n", &pieces.concat()[..], b"\n^E"].concat()) {
            Ok(pages) => {
                let is_whole = |page: &Pixels| page.iter().flatten().count() == 320 * 200;
                prop_assert!(!pages.is_empty() && pages.iter().all(is_whole));
            }
            Err(error) => {
                let error = error.to_string();
                prop_assert!(error.contains("damaged") || error.contains("no picture"), "{error}");
            }
        }
    }
}
