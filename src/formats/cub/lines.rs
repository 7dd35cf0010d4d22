//! Sorts the lines of a `.cub` file into its elements, such as `NO ./north.xpm`, and its rows.

use crate::formats::text::{Line, has_word, numbered};

/// The keys of the four walls' pictures, by the way that the player looks to see them.
pub const WALL_KEYS: [&str; 4] = ["NO", "EA", "SO", "WE"];
/// The other keys of the exercise itself: floor, ceiling, sprite and resolution.
const OTHER_KEYS: [&str; 4] = ["F", "C", "S", "R"];

pub struct Element<'a> {
    pub line: u32,
    /// As it was written, since a key of one letter may be a symbol of the grid.
    pub key: &'a str,
    pub value: &'a str,
}

#[derive(Default)]
pub struct Lines<'a> {
    pub elements: Vec<Element<'a>>,
    pub rows: Vec<Line<'a>>,
    /// What is neither an element, nor a comment, nor a row of the first grid.
    pub strays: Vec<Line<'a>>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        let (mut lines, mut is_past_grid) = (Self::default(), false);
        for line in numbered(text) {
            let is_in_grid = !lines.rows.is_empty() && !is_past_grid;
            if let Some(element) = element(line) {
                lines.elements.push(element);
                is_past_grid |= is_in_grid;
            } else if is_comment(line.text) || line.is_fence() {
                continue;
            } else if !is_past_grid && is_row(line.text, is_in_grid) {
                lines.rows.push(line);
            } else {
                lines.strays.push(line);
            }
        }
        lines
    }

    /// The first element with one of these keys, in any letter case. Earlier keys are preferred.
    pub fn find(&self, keys: &[&str]) -> Option<&Element<'a>> {
        let with_key = |key: &&str| {
            self.elements
                .iter()
                .find(|it| it.key.eq_ignore_ascii_case(key))
        };
        keys.iter().find_map(with_key)
    }
}

/// A key, a blank, and then a path or numbers.
pub fn element(line: Line<'_>) -> Option<Element<'_>> {
    let text = line.text.trim();
    let (key, value) =
        text.split_at(text.find(|it: char| !it.is_ascii_alphanumeric() && it != '_')?);
    let is_apart = value.starts_with(char::is_whitespace);
    let value = value.trim_start_matches(|it: char| it.is_whitespace() || ":=".contains(it));
    let is_among = |keys: [&str; 4]| keys.iter().any(|it| it.eq_ignore_ascii_case(key));
    let has_extension = [".xpm", ".png", ".bmp", ".jpg"]
        .iter()
        .any(|it| value.contains(it));
    let is_path = has_extension || (value.contains(['/', '\\', '.']) && has_word(value));
    let is_element = (is_apart && is_path) || is_among(WALL_KEYS) || is_among(OTHER_KEYS);
    let is_key = key.starts_with(char::is_alphabetic) && !key.contains("00") || key.len() == 1;
    (is_element && is_key && !value.is_empty()).then_some(Element {
        line: line.number,
        key,
        value: value.split(" # ").next().unwrap_or(value).trim_end(),
    })
}

fn is_comment(text: &str) -> bool {
    text.trim_start().starts_with('#')
        && !text.trim_end().ends_with("##")
        && (has_word(text) || text.contains(','))
}

/// The first row is mostly walls and floor. Later ones may hold whatever an author has added.
fn is_row(text: &str, is_in_grid: bool) -> bool {
    let marks = text.chars().filter(|mark| !mark.is_whitespace()).count();
    let plain = text.matches(['0', '1']).count();
    let is_name = |word: &str| word.chars().all(char::is_alphabetic);
    if !is_in_grid
        && text
            .trim()
            .split_once([' ', '\t'])
            .is_some_and(|(key, _)| is_name(key))
    {
        return false;
    }
    let is_like_grid = !text.contains([',', '/']) && (plain * 2 >= marks || !has_word(text));
    is_like_grid || (is_in_grid && plain * 3 >= marks)
}
