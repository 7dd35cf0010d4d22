//! Turns bytes into text, for every text format.

use std::fmt::Display;

use encoding_rs::{DecoderResult, UTF_8};

use super::signature;
use crate::error::{Result, refuse};

/// Reads UTF-8, or the UTF-16 that a byte-order mark announces. An error begins with `name`.
pub fn decode_text(bytes: &[u8], name: impl Display) -> Result<String> {
    let mut decoder = UTF_8.new_decoder();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.unwrap_or_default());
    let (outcome, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    if outcome == DecoderResult::InputEmpty {
        return Ok(text);
    }
    if let Some(kind) = signature::file_kind(bytes) {
        refuse!("{name}: this is {kind}, not text");
    }
    let line_ends = text.matches(['\r', '\n']).count() - text.matches("\r\n").count();
    refuse!(
        "{name}:{}: this line is not {} text; save the file as UTF-8",
        line_ends + 1,
        decoder.encoding().name()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_order_mark_chooses_the_encoding_and_is_no_part_of_the_text() {
        for bytes in [
            &b"\xc3\xa9"[..],
            b"\xef\xbb\xbf\xc3\xa9",
            b"\xff\xfe\xe9\0",
            b"\xfe\xff\0\xe9",
        ] {
            assert_eq!(decode_text(bytes, "a.map").unwrap(), "é");
        }
    }

    #[test]
    fn a_bad_byte_is_reported_by_its_line() {
        let said = |bytes: &[u8]| decode_text(bytes, "a.map").unwrap_err().to_string();
        assert_eq!(
            said(b"a\r\nb\rc\nCh\xe2teau\n"),
            "a.map:4: this line is not UTF-8 text; save the file as UTF-8"
        );
        assert!(said(b"\xff\xfea\0\n\0b").starts_with("a.map:2: this line is not UTF-16LE"));
        assert_eq!(
            said(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
            "a.map: this is a picture (PNG), not text"
        );
    }
}
