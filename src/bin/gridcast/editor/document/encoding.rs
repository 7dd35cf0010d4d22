//! How a file's text was stored, so that it is stored in the same way again.

use std::rc::Rc;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use gridcast::internal::decode_text;

const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, PartialEq)]
pub enum Encoding {
    Utf8 {
        has_mark: bool,
    },
    Utf16 {
        is_big_endian: bool,
    },
    /// Bytes that gridcast cannot read, and a guess at their text. Once edited, that is UTF-8.
    Unreadable(Rc<(Vec<u8>, String)>),
}

impl Encoding {
    pub fn decode(bytes: &[u8]) -> (Self, String) {
        let Ok(text) = decode_text(bytes, "") else {
            let guess = WINDOWS_1252.decode(bytes).0.into_owned();
            return (
                Self::Unreadable(Rc::new((bytes.into(), guess.clone()))),
                guess,
            );
        };
        let encoding = match encoding_rs::Encoding::for_bom(bytes) {
            Some((it, _)) if it == UTF_16BE || it == UTF_16LE => Self::Utf16 {
                is_big_endian: it == UTF_16BE,
            },
            mark => Self::Utf8 {
                has_mark: mark.is_some(),
            },
        };
        (encoding, text)
    }

    pub fn encode(&self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 { has_mark: true } => [BYTE_ORDER_MARK, text].concat().into(),
            Self::Utf16 { is_big_endian } => {
                let units = BYTE_ORDER_MARK.encode_utf16().chain(text.encode_utf16());
                let bytes = if *is_big_endian {
                    u16::to_be_bytes
                } else {
                    u16::to_le_bytes
                };
                units.flat_map(bytes).collect()
            }
            Self::Unreadable(original) if original.1 == text => original.0.clone(),
            Self::Utf8 { .. } | Self::Unreadable(_) => text.into(),
        }
    }
}
