//! Splits source code into tokens, by the rules that most languages share.

/// Twice the cells of the largest map.
pub const MAX_TOKENS: usize = 1 << 21;
/// What may stand against a string's opening quote.
const STRING_PREFIXES: [&str; 7] = ["b", "r", "br", "L", "u", "u8", "R"];
const DEFINE: &str = "#define";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Open,
    Close,
    /// A number, or a name with its dots.
    Word,
    /// What is within quotes.
    Text,
    Define,
    Other,
}

/// Commas, semicolons and comments make no token.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub line: u32,
    pub column: u32,
    pub follows_comma: bool,
}

/// The tokens, as far as [`MAX_TOKENS`].
pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut rest) = (Vec::new(), source);
    let (mut line, mut column, mut follows_comma) = (1, 1, false);
    let mut previous = '\n';
    while let Some(first) = rest.chars().next().filter(|_| tokens.len() < MAX_TOKENS) {
        let (kind, quote, length) = scan(rest, first, previous);
        let (text, after) = rest.split_at(length);
        follows_comma |= first == ',';
        if let Some(kind) = kind {
            tokens.push(Token {
                kind,
                text: &text[quote..length - quote],
                line,
                column: column + quote as u32,
                follows_comma: std::mem::take(&mut follows_comma),
            });
        }
        for mark in text.chars() {
            match (previous, mark) {
                ('\r', '\n') => {}
                (_, '\r' | '\n') => (line, column) = (line + 1, 1),
                _ => column += 1,
            }
            previous = mark;
        }
        rest = after;
    }
    tokens
}

/// What `rest` begins with: its kind if it is a token, the length of its quotes, and its whole length.
fn scan(rest: &str, first: char, previous: char) -> (Option<Kind>, usize, usize) {
    let (token, skip) = (
        |kind, length| (Some(kind), 0, length),
        |length| (None, 0, length),
    );
    let line_length = || rest.find(['\r', '\n']).unwrap_or(rest.len());
    let after = &rest[first.len_utf8()..];
    let starts_number = after.starts_with(|mark: char| mark.is_ascii_digit());
    match first {
        '(' | '[' | '{' => token(Kind::Open, 1),
        ')' | ']' | '}' => token(Kind::Close, 1),
        ',' | ';' => skip(1),
        '/' if after.starts_with('/') => skip(line_length()),
        '/' if after.starts_with('*') => skip(rest[2..].find("*/").map_or(rest.len(), |at| at + 4)),
        '-' if after.starts_with("-[[") => skip(rest.find("]]").map_or(rest.len(), |at| at + 2)),
        '-' if after.starts_with('-') && !previous.is_alphanumeric() => skip(line_length()),
        '#' if rest.starts_with(DEFINE) => token(Kind::Define, DEFINE.len()),
        // A wall with no quotes, and the start of one of Rust's raw strings.
        '#' if after.starts_with([',', ']', '}']) => token(Kind::Word, 1),
        '#' if after.starts_with('"') => skip(1),
        '#' => skip(line_length()),
        '`' if rest.starts_with("```") => skip(line_length()),
        '"' | '\'' | '`' => match quoted(rest) {
            Ok((quote, length)) => (Some(Kind::Text), quote, length),
            Err(searched) => skip(searched),
        },
        _ if first.is_whitespace() => skip(first.len_utf8()),
        _ if is_in_word(first) || (first == '-' && starts_number) => {
            let (word, after) = rest.split_at(word_length(rest));
            if STRING_PREFIXES.contains(&word) && after.starts_with(['"', '\'', '#']) {
                skip(word.len())
            } else {
                token(Kind::Word, word.len())
            }
        }
        _ => token(Kind::Other, first.len_utf8()),
    }
}

/// The length of a string's quote, and of the whole string. If it is not closed, how far it ran.
fn quoted(rest: &str) -> Result<(usize, usize), usize> {
    let long_quote = ["\"\"\"", "'''", "`"]
        .into_iter()
        .find(|it| rest.starts_with(it));
    let quote = long_quote.unwrap_or(&rest[..1]);
    // An apostrophe in a comment of a kind that we do not know must not swallow the file.
    let spans_lines =
        long_quote.is_some() || (quote == "\"" && rest[1..].starts_with(['\r', '\n']));
    let (bytes, mut at) = (rest.as_bytes(), quote.len());
    while at < bytes.len() {
        match bytes[at] {
            b'\\' if bytes[at + 1..].starts_with(b"\r\n") => at += 3,
            b'\\' => at += 2,
            b'\r' | b'\n' if !spans_lines => return Err(at),
            _ if bytes[at..].starts_with(quote.as_bytes()) => {
                return Ok((quote.len(), at + quote.len()));
            }
            _ => at += 1,
        }
    }
    Err(rest.len())
}

fn is_in_word(mark: char) -> bool {
    mark.is_alphanumeric() || mark == '_'
}

/// A word takes in the points of `1.0` and `Tile.Wall`, the colons of `Tile::Wall` and the sign of `1e+00`.
fn word_length(rest: &str) -> usize {
    let is_number = rest.starts_with(|mark: char| mark.is_ascii_digit() || mark == '-');
    let goes_on = |&(at, mark): &(usize, char)| match mark {
        '.' => true,
        ':' => rest[at..].starts_with("::") || rest[..at].ends_with(':'),
        '+' | '-' => at == 0 || (is_number && rest[..at].ends_with(['e', 'E'])),
        _ => is_in_word(mark),
    };
    rest.char_indices()
        .find(|it| !goes_on(it))
        .map_or(rest.len(), |(at, _)| at)
}
