//! Says where in a TOML file a fault is.

use std::fmt;

use serde::de::DeserializeOwned;

/// A place in a text, shown as `line:column`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TextPlace {
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
}

impl TextPlace {
    /// The place of the byte at `offset`, or else of the text's end.
    pub fn of(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let in_line = before.chars().rev().take_while(|&it| it != '\n');
        Self {
            line: before.matches('\n').count() + 1,
            column: in_line.count() + 1,
        }
    }
}

impl fmt::Display for TextPlace {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.line, self.column)
    }
}

/// Why a text is not the TOML that was wanted, shown as `line:column: message`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {message}")]
pub struct TomlFault {
    /// The text's start, if the fault has no place of its own.
    pub place: TextPlace,
    /// The cause alone.
    pub message: String,
}

/// Reads a TOML text as a `T`.
pub fn parse_toml<T: DeserializeOwned>(text: &str) -> Result<T, TomlFault> {
    toml::from_str(text).map_err(|error| {
        let offset = error.span().unwrap_or_default().start;
        // Text that is copied from a page may have these, and an editor shows them as blanks.
        let message = match text.get(offset..).and_then(|rest| rest.chars().next()) {
            Some('\u{a0}') => "this is a non-breaking space; type a plain one".into(),
            _ => with_suggestion(error.message().trim_end()),
        };
        let place = TextPlace::of(text, offset);
        TomlFault { place, message }
    })
}

/// serde puts an unknown word in backticks, and then each of the words that it expected.
pub fn with_suggestion(message: &str) -> String {
    let mut words = message.split('`').skip(1).step_by(2);
    match words.next().filter(|_| message.starts_with("unknown ")) {
        Some(unknown) => format!("{message}{}", super::suggestion(unknown, words)),
        None => message.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_and_any_offset_has_a_place() {
        let place = |offset| TextPlace::of("a\r\néé", offset).to_string();
        assert_eq!(
            [0, 3, 4, 5, 7, 99].map(place),
            ["1:1", "2:1", "2:1", "2:2", "2:3", "2:3"]
        );
    }

    #[test]
    fn a_fault_begins_with_its_place() {
        let fault = parse_toml::<toml::Table>("a = 1\nb = ?").unwrap_err();
        assert!(fault.to_string().starts_with("2:5: "), "{fault}");
    }
}
