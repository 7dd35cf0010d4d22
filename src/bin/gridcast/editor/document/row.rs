//! Where the symbols are in a row of a grid.

use std::ops::Range;

use gridcast::internal::editing::GridRow;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Row {
    /// The bytes of the line that each cell's symbol is. A blank has none.
    spans: Vec<Range<u32>>,
    pub has_blanks: bool,
    /// Whether any symbol is longer than one character.
    pub has_words: bool,
}

impl Row {
    /// From the columns that the reader gives, which may point at a quote or a blank before a symbol.
    pub fn find(text: &str, cells: &GridRow) -> Self {
        let starts = Vec::from_iter(text.char_indices().map(|(start, _)| start));
        let mut row = Self::default();
        for (column, symbol) in cells {
            let field = starts
                .get(*column as usize - 1)
                .copied()
                .unwrap_or(text.len());
            row.push(field + text[field..].find(&**symbol).unwrap_or(0), symbol);
        }
        row
    }

    /// A new row, and its text.
    pub fn written<'a>(
        [prefix, separator, suffix]: [&str; 3],
        symbols: impl IntoIterator<Item = &'a str>,
    ) -> (String, Self) {
        let (mut text, mut row) = (prefix.to_owned(), Self::default());
        for (x, symbol) in symbols.into_iter().enumerate() {
            text.push_str(if x == 0 { "" } else { separator });
            row.push(text.len(), symbol);
            text.push_str(symbol);
        }
        (text + suffix, row)
    }

    fn push(&mut self, start: usize, symbol: &str) {
        self.spans.push(start as u32..(start + symbol.len()) as u32);
        self.has_blanks |= symbol.is_empty();
        self.has_words |= symbol.chars().nth(1).is_some();
    }

    fn span(&self, x: usize) -> Option<Range<usize>> {
        self.spans
            .get(x)
            .map(|span| span.start as usize..span.end as usize)
    }

    pub fn width(&self) -> usize {
        self.spans.len()
    }

    /// Empty for a blank, and past the row's end.
    pub fn symbol<'a>(&self, text: &'a str, x: usize) -> &'a str {
        self.span(x)
            .and_then(|span| text.get(span))
            .unwrap_or_default()
    }

    pub fn symbols<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        (0..self.width()).map(move |x| self.symbol(text, x))
    }

    /// The byte at which its first cell starts.
    pub fn start(&self) -> usize {
        self.span(0).map_or(0, |span| span.start)
    }

    pub fn end(&self) -> usize {
        self.spans.last().map_or(0, |span| span.end as usize)
    }

    /// What stands between two symbols, if any two are neighbours.
    pub fn separator<'a>(&self, text: &'a str) -> Option<&'a str> {
        let mut pairs = self.spans.windows(2);
        let pair = pairs.find(|pair| pair.iter().all(|span| !span.is_empty()))?;
        text.get(pair[0].end as usize..pair[1].start as usize)
    }

    /// `column` counts characters from 1.
    pub fn cell_in_column(&self, text: &str, column: usize) -> usize {
        let byte = text
            .chars()
            .take(column.saturating_sub(1))
            .map(char::len_utf8)
            .sum::<usize>();
        self.spans
            .partition_point(|span| (span.start as usize) < byte)
    }

    /// The row with other symbols in some cells, and all else as it was. `changes` go from west to
    /// east, and `filler` is for the cells between its end and one of them.
    pub fn changed(
        &self,
        text: &str,
        changes: &[(usize, String)],
        [separator, filler]: [&str; 2],
    ) -> (String, Self) {
        let width = changes.last().map_or(0, |(x, _)| x + 1).max(self.width());
        let mut changes = changes.iter().peekable();
        let (mut written, mut row, mut copied) = (String::new(), Self::default(), 0);
        for x in 0..width {
            let new = changes
                .next_if(|change| change.0 == x)
                .map(|change| &*change.1);
            let old = match self.span(x) {
                Some(span) => {
                    written.push_str(text.get(copied..span.start).unwrap_or_default());
                    // Where no delimiter marks it off, a blank takes a column of its own.
                    let is_column = span.is_empty() && matches!(separator, "" | " ");
                    let blank = text[span.start..]
                        .chars()
                        .next()
                        .filter(|_| is_column && new.is_some());
                    copied = span.end + blank.map_or(0, char::len_utf8);
                    self.symbol(text, x)
                }
                None => {
                    written.push_str(if x == 0 { "" } else { separator });
                    filler
                }
            };
            row.push(written.len(), new.unwrap_or(old));
            written.push_str(new.unwrap_or(old));
        }
        (written + &text[copied..], row)
    }
}
