//! Fits a map's own texts into the room that there is for them.

use unicode_normalization::UnicodeNormalization;

/// In the free view, under a level's name.
pub const INTRO: Passage = Passage {
    columns: 60,
    rows: 8,
};
/// The room that a briefing has for an intro, however long its goal is.
pub const BRIEFED_INTRO: Passage = Passage { rows: 5, ..INTRO };
/// In the free view, on a tally.
pub const ENDING: Passage = Passage {
    columns: 66,
    rows: 8,
};

/// In the free view, on a sign.
pub const SIGN: Passage = Passage {
    columns: 48,
    rows: 8,
};

/// Blanks and accents take no column, so a text may have this many characters for each that does.
const CHARACTERS_PER_COLUMN: usize = 8;

/// The room for some lines of text.
#[derive(Clone, Copy)]
pub struct Passage {
    pub columns: usize,
    pub rows: usize,
}

impl Passage {
    /// The lines that there is room for. The work is the same however long the text is.
    pub fn lines(self, text: &str) -> Vec<String> {
        let mut lines = wrap(self.start_of(text), self.columns);
        lines.truncate(self.rows);
        lines
    }

    pub fn holds(self, text: &str) -> bool {
        self.start_of(text) == text && wrap(text, self.columns).len() <= self.rows
    }

    fn start_of(self, text: &str) -> &str {
        let most = self.columns * self.rows * CHARACTERS_PER_COLUMN;
        let end = text.char_indices().nth(most);
        end.map_or(text, |(end, _)| &text[..end])
    }
}

/// The texts that there are, each beginning a line.
pub fn paragraphs(texts: [Option<&str>; 2]) -> String {
    Vec::from_iter(texts.into_iter().flatten()).join("\n")
}

/// Breaks text into lines of at most `columns` characters, at blanks where it can.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split_whitespace() {
            for piece in word.nfc().collect::<Vec<_>>().chunks(columns) {
                match line.chars().count() {
                    0 => {}
                    used if used + 1 + piece.len() > columns => {
                        lines.push(std::mem::take(&mut line))
                    }
                    _ => line.push(' '),
                }
                line.extend(piece);
            }
        }
        lines.push(line);
    }
    lines
}

/// Shortens text to `columns` characters.
pub fn clip(text: &str, columns: usize) -> String {
    if text.nfc().nth(columns).is_some() {
        let start = text.nfc().take(columns.saturating_sub(2));
        start.chain("..".chars()).collect()
    } else {
        text.nfc().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_fitted_to_its_columns() {
        assert_eq!(
            wrap("a door  has\n\n/a/very/long/päth no", 8),
            ["a door", "has", "", "/a/very/", "long/pät", "h no"]
        );
        assert_eq!(
            [clip("Gatehouse", 9), clip("Gatehouse", 6)],
            ["Gatehouse", "Gate.."]
        );
    }
}
