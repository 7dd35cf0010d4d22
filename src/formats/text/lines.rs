//! Splits a text map into sections and lines.

use std::path::Path;

use crate::error::{Result, refuse};
use crate::formats::version::Version;
use crate::internal::nearest;

pub const HEADINGS: [&str; 5] = ["[settings]", "[pictures]", "[legend]", "[grid]", "[places]"];
const MAX_LINES: u32 = 1 << 17;
pub const MAX_LINE_BYTES: usize = 1 << 15;

/// A line that is not blank, without its comment and trailing blanks.
#[derive(Clone, Copy, PartialEq)]
pub struct Line<'a> {
    pub number: u32,
    /// The columns of the file's line that come before the text.
    pub skipped: u32,
    pub text: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Section<'a> {
    /// What comes before any heading.
    Head,
    Settings,
    Pictures,
    Legend,
    Grid,
    Places,
    Heights(Line<'a>),
    Unknown(Line<'a>),
}

impl<'a> Line<'a> {
    /// The two sides of `LEFT = RIGHT`. The left may itself be `=`.
    pub fn definition(self) -> Option<(&'a str, &'a str)> {
        let text = self.text.trim_start();
        let (at, _) = text
            .char_indices()
            .skip(1)
            .find(|&(_, symbol)| symbol == '=')?;
        Some((text[..at].trim_end(), text[at + 1..].trim_start()))
    }

    /// A definition whose left side is a name.
    pub fn setting(self) -> Option<(&'a str, &'a str)> {
        let is_name = |name: &str| {
            name.chars()
                .all(|letter| letter.is_alphanumeric() || "_- ".contains(letter))
        };
        self.definition()
            .filter(|(name, _)| name.starts_with(char::is_alphabetic) && is_name(name))
    }

    pub fn is_setting(self, wanted: &str) -> bool {
        self.setting()
            .is_some_and(|(name, _)| name.eq_ignore_ascii_case(wanted))
    }

    /// Whether it is one of the lines that Markdown puts round a block of code.
    pub fn is_fence(self) -> bool {
        self.text.starts_with("```")
    }

    pub fn is_heading(self) -> bool {
        self.heading().is_some()
    }

    fn heading(self) -> Option<Section<'a>> {
        let name = self
            .text
            .trim_start()
            .strip_prefix('[')?
            .strip_suffix(']')?
            .trim()
            .to_lowercase();
        match name.as_str() {
            "settings" => Some(Section::Settings),
            "pictures" => Some(Section::Pictures),
            "legend" => Some(Section::Legend),
            "grid" => Some(Section::Grid),
            "places" => Some(Section::Places),
            "heights" => Some(Section::Heights(self)),
            _ => (name.len() > 2 && name.chars().all(char::is_alphabetic))
                .then_some(Section::Unknown(self)),
        }
    }
}

pub fn numbered(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text
        .trim_start_matches('\u{feff}')
        .lines()
        .flat_map(|line| line.split('\r'));
    let lines = (1..).zip(lines).map(|(number, text)| Line {
        number,
        skipped: 0,
        text: without_comment(text).trim_end(),
    });
    lines.filter(|line| !line.text.is_empty())
}

/// Whether a text has any of the headings that only gridcast's own maps have.
pub fn has_section(text: &str) -> bool {
    let mut version = Version::default();
    numbered(text).any(|line| match line.heading() {
        // Another program's grid may have such a heading too.
        Some(Section::Heights(_)) => version.has_heights(),
        Some(section) => !matches!(section, Section::Unknown(_)),
        None => {
            if let Some((_, said)) = line.setting().filter(|_| line.is_setting("version")) {
                version = Version::parse(unquoted(said)).unwrap_or_default();
            }
            false
        }
    })
}

/// The head, and then each section with its lines.
pub fn sections<'a>(text: &'a str, file: &Path) -> Result<Vec<(Section<'a>, Vec<Line<'a>>)>> {
    let (mut sections, mut current) = (Vec::new(), (Section::Head, Vec::new()));
    // Other programs have headings too, which are only prose to us. Ours may all be misspelt.
    let mut headings = numbered(text).filter(|line| line.is_heading());
    let is_ours =
        has_section(text) || headings.all(|line| nearest(line.text.trim(), HEADINGS).is_some());
    for line in numbered(text) {
        if line.number > MAX_LINES || line.text.len() > MAX_LINE_BYTES {
            let place = format!("{}:{}", file.display(), line.number);
            refuse!("{place}: past the limit of {MAX_LINES} lines, each of {MAX_LINE_BYTES} bytes");
        }
        match line.heading().filter(|_| is_ours) {
            Some(section) => sections.push(std::mem::replace(&mut current, (section, Vec::new()))),
            None => current.1.push(line),
        }
    }
    sections.push(current);
    Ok(sections)
}

pub fn unquoted(text: &str) -> &str {
    text.strip_prefix('"')
        .and_then(|text| text.strip_suffix('"'))
        .unwrap_or(text)
}

/// `#` is a wall, so comments begin with `//`, at the start of a line or after a blank.
fn without_comment(line: &str) -> &str {
    let starts_comment = |&at: &usize| {
        line[..at]
            .chars()
            .next_back()
            .is_none_or(char::is_whitespace)
    };
    &line[..line
        .match_indices("//")
        .map(|(at, _)| at)
        .find(starts_comment)
        .unwrap_or(line.len())]
}
