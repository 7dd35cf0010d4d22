//! Finds an XPM's strings, among C's comments and punctuation.

use std::fmt::Display;

use crate::Error;

/// The first line of the older form, which has a bare string on each line.
const XPM2_MARK: &[u8] = b"! XPM2";

/// A string without its quotes. A backslash is a character like any other, as it is in libXpm.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a [u8],
    number: usize,
}

impl Line<'_> {
    pub fn fault(&self, cause: impl Display) -> Error {
        Error::new(format_args!("line {}: {cause}", self.number))
    }
}

pub struct Strings<'a> {
    rest: &'a [u8],
    line_number: usize,
    has_quotes: bool,
}

impl<'a> Strings<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let mut strings = Self {
            rest: bytes,
            line_number: 1,
            has_quotes: !bytes.starts_with(XPM2_MARK),
        };
        if !strings.has_quotes {
            strings.next();
        }
        strings
    }

    fn advance(&mut self, length: usize) -> &'a [u8] {
        let (passed, rest) = self.rest.split_at(length.min(self.rest.len()));
        // A line may end in LF, CR LF or CR.
        let ends_line = |&at: &usize| match self.rest[at..] {
            [b'\r', b'\n', ..] => false,
            [byte, ..] => is_line_end(byte),
            [] => false,
        };
        self.line_number += (0..passed.len()).filter(ends_line).count();
        self.rest = rest;
        passed
    }

    fn take_until(&mut self, is_end: impl Fn(u8) -> bool) -> Line<'a> {
        let (number, length) = (
            self.line_number,
            self.rest.iter().position(|&it| is_end(it)),
        );
        let text = self.advance(length.unwrap_or(self.rest.len()));
        self.advance(1);
        Line { text, number }
    }

    fn next_quoted(&mut self) -> Option<Line<'a>> {
        loop {
            match self.rest {
                [] => return None,
                [b'"', ..] => {
                    self.advance(1);
                    return Some(self.take_until(|byte| byte == b'"' || is_line_end(byte)));
                }
                [b'/', b'*', comment @ ..] => {
                    let length = comment.windows(2).position(|pair| pair == b"*/")?;
                    self.advance(length + "/**/".len());
                }
                [b'/', b'/', ..] => _ = self.take_until(is_line_end),
                _ => _ = self.advance(1),
            }
        }
    }

    fn next_bare(&mut self) -> Option<Line<'a>> {
        while is_line_end(*self.rest.first()?) {
            self.advance(1);
        }
        Some(self.take_until(is_line_end))
    }
}

impl<'a> Iterator for Strings<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        match self.has_quotes {
            true => self.next_quoted(),
            false => self.next_bare(),
        }
    }
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
