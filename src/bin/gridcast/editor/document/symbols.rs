//! Finds the symbol that means some features, and adds one to the legend if none does.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use gridcast::internal::editing::{Part, usual_legend};

use super::Document;
use super::index::{Grid, Key};
use super::line::Body;
use super::rewrite::bare_height;
use crate::editor::feature::{Feature, phrase_of};
use crate::editor::sort::Sort;

/// Signs that no reader takes for a delimiter, a stroke of a drawing or a comment.
const SIGNS: &str = "!$%&*?@~";
/// Where symbols come from, in order. After ASCII's there are some 21,000 letters more.
const ALPHABETS: [(char, char); 7] = [
    ('a', 'z'),
    ('A', 'Z'),
    ('À', 'ſ'),
    ('α', 'ω'),
    ('А', 'я'),
    ('ぁ', 'ゖ'),
    ('一', '龥'),
];
/// Between two digits, this reads as the size of a grid.
const TIMES: char = 'x';

/// The symbols that one edit has chosen.
#[derive(Default)]
pub struct Symbols {
    /// By the first row of their grid, and their phrase.
    chosen: BTreeMap<(Option<usize>, String), String>,
    /// For each phrase that the legend lacks, the symbol that it is to get.
    added: Vec<(String, String)>,
    taken: BTreeSet<String>,
}

impl Symbols {
    pub fn choose(
        &mut self,
        document: &Document,
        grid: &Grid,
        features: &[Feature],
    ) -> Result<String> {
        let key = (grid.rows.first().copied(), phrase_of(features));
        if let Some(symbol) = self.chosen.get(&key) {
            return Ok(symbol.clone());
        }
        let symbol = if grid.is_heights() {
            let height = features.first().and_then(bare_height);
            height
                .and_then(|it| grid.key.symbol_for_height(it))
                .unwrap_or('.')
                .into()
        } else if let Some(symbol) = document.symbol_meaning(grid, features) {
            symbol.into()
        } else {
            self.add(document, features)?
        };
        self.chosen.insert(key, symbol.clone());
        Ok(symbol)
    }

    fn add(&mut self, document: &Document, features: &[Feature]) -> Result<String> {
        let phrase = phrase_of(features);
        if let Some((_, symbol)) = self.added.iter().find(|added| added.0 == phrase) {
            return Ok(symbol.clone());
        }
        if self.taken.is_empty() {
            let own = document.lines.iter().filter_map(|line| match &line.body {
                Body::Symbol(symbol, _) => Some(&**symbol),
                _ => None,
            });
            self.taken
                .extend(usual_legend().map(|(symbol, _)| symbol.to_owned()));
            self.taken.extend(own.map(String::from));
        }
        let alphabets = ALPHABETS.into_iter().flat_map(|(first, last)| first..=last);
        let (ascii, others) = (
            alphabets.clone().take_while(char::is_ascii),
            alphabets.filter(|it| it.is_alphabetic()),
        );
        let candidates = telling(features)
            .into_iter()
            .chain(ascii)
            .chain(SIGNS.chars())
            .chain(others);
        let mut symbols = candidates.filter(|&mark| mark != TIMES).map(String::from);
        let symbol = symbols.find(|symbol| !self.taken.contains(symbol));
        let symbol = symbol.context("the legend has no symbol left for another kind of cell")?;
        self.taken.insert(symbol.clone());
        self.added.push((phrase, symbol.clone()));
        Ok(symbol)
    }
}

/// The letters of the most notable feature's name: capitals for what is built, and small ones for things.
fn telling(features: &[Feature]) -> Vec<char> {
    let notable = features
        .iter()
        .rev()
        .find(|it| !it.sort().is_surface())
        .or(features.first());
    let Some(feature) = notable else {
        return Vec::new();
    };
    let sort = feature.sort();
    let sign = match &*feature.class {
        "exit" => "X",
        "secret" => "?",
        "start" => "@",
        _ => "",
    };
    let name = feature
        .kind
        .as_deref()
        .filter(|kind| !kind.starts_with('#') && sort != Sort::Fixture);
    let name = name.unwrap_or(&feature.class);
    // The last word tells most, as in `stone_moss` and `gold_key`.
    let initials = name.rsplit('_').filter_map(|word| word.chars().next());
    let letters = String::from_iter(
        initials
            .chain(name.chars())
            .filter(char::is_ascii_alphabetic),
    );
    let (small, capital) = (letters.to_lowercase(), letters.to_uppercase());
    let cases = if sort.is_block() || sort == Sort::Panel {
        [capital, small]
    } else {
        [small, capital]
    };
    sign.chars().chain(cases.concat().chars()).collect()
}

impl Document {
    /// Of the symbols that mean just these features, one that the grid has already.
    pub(super) fn symbol_meaning<'a>(
        &self,
        grid: &'a Grid,
        features: &[Feature],
    ) -> Option<&'a str> {
        let Key::Legend(legend) = &grid.key else {
            return None;
        };
        let is_separated = !grid.separator(&self.lines).is_empty();
        let fits = |symbol: &&str| is_separated || symbol.chars().nth(1).is_none();
        let alike = legend
            .iter()
            .filter(|(_, phrase)| phrase.features == features);
        let alike = Vec::from_iter(alike.map(|(symbol, _)| &**symbol).filter(fits));
        let is_used = |symbol: &&&str| alike.len() == 1 || self.find_symbol(grid, symbol).is_some();
        alike.iter().find(is_used).or(alike.first()).copied()
    }

    /// Defines the new symbols, and forgets those of the editor's that the grids no longer have.
    pub(super) fn update_legend(&mut self, symbols: Symbols, dropped: &BTreeSet<String>) {
        let is_spent = |symbol: &str| {
            let mut grids = self.index.grids.iter().filter(|grid| !grid.is_heights());
            dropped.contains(symbol) && grids.all(|grid| self.find_symbol(grid, symbol).is_none())
        };
        let spent = Vec::from_iter((0..self.lines.len()).filter(|&number| {
            let line = &self.lines[number];
            line.is_ours && matches!(&line.body, Body::Symbol(symbol, _) if is_spent(symbol))
        }));
        for &number in spent.iter().rev() {
            self.replace(number, Vec::new());
        }
        if !spent.is_empty() {
            self.reindex();
        }
        if !symbols.added.is_empty() {
            self.define_symbols(&symbols.added);
            self.reindex();
        }
    }

    fn define_symbols(&mut self, added: &[(String, String)]) {
        let define =
            |(phrase, symbol): &(String, String)| self.new_definition(Part::Legend, symbol, phrase);
        let lines = Vec::from_iter(added.iter().map(define));
        let is_legend = |&number: &usize| self.lines[number].body == Body::Heading(Part::Legend);
        let (heading, blank) = (vec![self.heading(Part::Legend)], vec![self.blank_line()]);
        let (at, lines) = match self.index.main_grid().and_then(|grid| grid.heading) {
            Some(grid) => match (0..grid).rfind(is_legend) {
                Some(legend) => (self.end_of_section(legend), lines),
                None => (self.above_comments(grid), [heading, lines, blank].concat()),
            },
            None => match self.first_heading().filter(is_legend) {
                Some(legend) => (self.end_of_section(legend), lines),
                None => (self.end_of_section(0), [blank, heading, lines].concat()),
            },
        };
        self.insert(at, lines);
    }

    pub(super) fn first_heading(&self) -> Option<usize> {
        self.lines
            .iter()
            .position(|line| matches!(line.body, Body::Heading(_)))
    }
}
