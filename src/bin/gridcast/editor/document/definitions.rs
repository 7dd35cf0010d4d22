//! The settings of a map, and its pictures: lines of the form `NAME = VALUE`.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use gridcast::internal::editing::{Part, property_name};

use super::Document;
use super::line::Body;
use crate::editor::feature::one_line;

/// A name in the one spelling that the reader compares.
fn spelling(part: Part, name: &str) -> String {
    match part {
        Part::Settings => property_name(name),
        _ => name.trim().to_lowercase(),
    }
}

fn unquoted(value: &str) -> &str {
    value
        .strip_prefix('"')
        .and_then(|it| it.strip_suffix('"'))
        .unwrap_or(value)
}

impl Document {
    /// Each with its line.
    fn named_lines(&self, part: Part) -> impl Iterator<Item = (usize, [&str; 2])> {
        let lines = self.lines.iter().enumerate();
        let named =
            lines.filter(move |(_, line)| matches!(line.body, Body::Named(own) if own == part));
        named.filter_map(|(number, line)| Some((number, line.sides()?)))
    }

    pub fn definitions(&self, part: Part) -> BTreeMap<String, String> {
        let entry = |(_, [name, value]): (usize, [&str; 2])| {
            let value = if part == Part::Settings {
                unquoted(value)
            } else {
                value
            };
            (spelling(part, name), value.to_owned())
        };
        self.named_lines(part)
            .map(entry)
            .filter(|(_, value)| !value.is_empty())
            .collect()
    }

    pub fn setting(&self, name: &str) -> Option<String> {
        self.definitions(Part::Settings).remove(name)
    }

    /// The line of text over a grid, which names the level if no setting does.
    pub fn title(&self) -> Option<&str> {
        let mut head = self
            .lines
            .iter()
            .take_while(|it| !matches!(it.body, Body::Heading(_) | Body::Row(_)));
        let title = head.find(|line| line.body == Body::Prose)?;
        Some(title.text.trim()).filter(|text| text.contains(char::is_alphabetic))
    }

    pub fn is_version_2(&self) -> bool {
        self.setting("version")
            .is_some_and(|version| version.parse() == Ok(2.0))
    }

    pub fn raise_version(&mut self) -> Result<()> {
        match self.is_version_2() {
            true => Ok(()),
            false => self.define(Part::Settings, "version", Some("2")),
        }
    }

    /// Sets a setting or a picture. `None` takes it out, as does an empty value.
    pub fn define(&mut self, part: Part, name: &str, value: Option<&str>) -> Result<()> {
        ensure!(
            self.is_understood(),
            "the map has errors, so mend its text first"
        );
        let name = spelling(part, name);
        let is_name = name
            .chars()
            .all(|mark| mark.is_alphanumeric() || "_-".contains(mark));
        ensure!(
            is_name && name.starts_with(char::is_alphabetic),
            "{name:?} cannot be a name: begin with a letter, and use only letters, digits and _"
        );
        let value = value.map(one_line).filter(|value| !value.is_empty());
        if self.definitions(part).get(&name) == value.as_ref() {
            return Ok(());
        }
        let is_it = |(_, [left, _]): &(usize, [&str; 2])| spelling(part, left) == name;
        let lines = Vec::from_iter(
            self.named_lines(part)
                .filter(is_it)
                .map(|(number, _)| number),
        );
        match (value.map(|value| protected(part, value)), lines.last()) {
            (None, _) => lines
                .iter()
                .rev()
                .for_each(|&number| self.replace(number, self.remains_of(number))),
            (Some(value), Some(&number)) => {
                let line = &self.lines[number];
                let left = line.sides().map_or(&*name, |[left, _]| left);
                self.replace(number, vec![line.with_sides(part, [left, &value]).into()]);
            }
            (Some(value), None) => self.add_definition(part, &name, &value),
        }
        self.reindex();
        self.keep_readable()?;
        // Only version 2 has a grid of heights.
        if name == "version"
            && self
                .lines
                .iter()
                .any(|it| it.body == Body::Heading(Part::Heights))
        {
            self.set_text(&self.text());
        }
        Ok(())
    }

    fn add_definition(&mut self, part: Part, name: &str, value: &str) {
        let mut lines = vec![self.new_definition(part, name, value)];
        let first_said = self
            .lines
            .iter()
            .position(|line| line.body != Body::Blank)
            .unwrap_or(0);
        let last_alike = self.named_lines(part).last().filter(|_| name != "version");
        let at = match (last_alike, part) {
            (Some((number, _)), _) => number + 1,
            (None, Part::Settings) => match self.lines.get(first_said).map(|line| &line.body) {
                Some(Body::Heading(_)) => {
                    lines.push(self.blank_line());
                    self.above_comments(first_said)
                }
                _ => first_said,
            },
            // A legend that follows a bare grid must follow it directly.
            (None, _) => {
                let is_bare = self
                    .index
                    .grids
                    .first()
                    .is_some_and(|grid| grid.heading.is_none());
                lines.insert(0, self.heading(part));
                match self.first_heading().filter(|_| !is_bare) {
                    Some(heading) => {
                        lines.push(self.blank_line());
                        self.above_comments(heading)
                    }
                    None => {
                        lines.insert(0, self.blank_line());
                        self.lines.len()
                    }
                }
            }
        };
        self.insert(at, lines);
    }
}

/// The reader takes one pair of quotes off a setting, so one that has its own gets another.
fn protected(part: Part, value: String) -> String {
    match part == Part::Settings && unquoted(&value) != value {
        true => format!("\"{value}\""),
        false => value,
    }
}
