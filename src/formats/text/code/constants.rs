//! The names that a program gives to numbers, such as `_ = False` or `#define MAP_WIDTH 24`.

use std::collections::HashMap;

use super::tokens::{Kind, Token};
use crate::formats::text::numbers;

/// What the name of a map's width ends with.
const WIDTHS: [&str; 7] = ["width", "cols", "columns", "mapx", "map_x", "mapw", "map_w"];
/// A program with more widths than this has the map's among the first.
const MOST_WIDTHS: usize = 8;

pub struct Constants<'a> {
    values: HashMap<&'a str, &'a str>,
    /// The numbers that could be a map's width, in order.
    pub widths: Vec<usize>,
}

impl<'a> Constants<'a> {
    /// Takes the first value that each name is given.
    pub fn of(tokens: &[Token<'a>]) -> Self {
        let (mut values, mut widths) = (HashMap::new(), Vec::new());
        for end in 1..=tokens.len() {
            let Some((name, value)) = definition(&tokens[..end]) else {
                continue;
            };
            values.entry(name).or_insert(value);
            let name = name.to_lowercase();
            let is_width = name == "w" || WIDTHS.iter().any(|it| name.ends_with(it));
            if widths.len() < MOST_WIDTHS && is_width {
                widths.extend(numbers::whole(value).and_then(|it| usize::try_from(it).ok()));
            }
        }
        Self { values, widths }
    }

    /// The symbol that an item of an array stands for.
    pub fn symbol(&self, item: &Token<'a>) -> &'a str {
        let name = item.text.rsplit(['.', ':']).next().unwrap_or_default();
        match item.kind {
            Kind::Word => literal(item)
                .or(self.values.get(name).copied())
                .unwrap_or(item.text),
            _ => item.text.trim(),
        }
    }
}

/// The name and the value, if the tokens end with a definition.
fn definition<'a>(tokens: &[Token<'a>]) -> Option<(&'a str, &'a str)> {
    let is = |token: &Token, mark: &str| token.kind == Kind::Other && token.text == mark;
    let (name, value) = match tokens {
        [.., define, name, value] if define.kind == Kind::Define => (name, value),
        [.., name, colon, _type, equals, value]
            if is(colon, ":") && is(equals, "=") && name.line == value.line =>
        {
            (name, value)
        }
        [.., name, colon, equals, value] if is(colon, ":") && is(equals, "=") => (name, value),
        [.., name, sign, value] if is(sign, "=") || is(sign, ":") => (name, value),
        _ => return None,
    };
    let is_name = matches!(name.kind, Kind::Word | Kind::Text);
    Some((name.text, literal(value).filter(|_| is_name)?))
}

/// A number, a truth value as a number, or one character in quotes.
fn literal<'a>(token: &Token<'a>) -> Option<&'a str> {
    match (token.kind, token.text) {
        (Kind::Word, "true" | "True") => Some("1"),
        (Kind::Word, "false" | "False" | "None" | "null" | "nil") => Some("0"),
        (Kind::Word, text) if numbers::whole(text).is_some() => Some(text),
        (Kind::Text, text) if text.chars().count() == 1 => Some(text.trim()),
        _ => None,
    }
}
