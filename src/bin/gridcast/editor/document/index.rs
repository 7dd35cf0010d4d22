//! Which lines make up the grids, and in what order the map lays its grids and places.

use std::collections::BTreeMap;
use std::rc::Rc;

use gridcast::internal::editing::{Part, cell_number, numbered_wall, usual_legend, word};

use super::line::{Body, Line, Phrase};
use crate::editor::feature::rounded;

/// The digits, and then the letters.
const HEIGHT_SYMBOLS: u32 = 36;

pub type Legend = BTreeMap<Rc<str>, Rc<Phrase>>;

thread_local! {
    static USUAL_LEGEND: Legend =
        usual_legend().map(|(symbol, phrase)| (symbol.into(), Phrase::of(phrase))).collect();
}

#[derive(Clone, Default)]
pub struct Index {
    pub size: [i32; 2],
    pub grids: Vec<Grid>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    /// With its number among the grids.
    Grid(usize),
    /// With its line.
    Place(usize),
}

#[derive(Clone)]
pub struct Grid {
    /// `None` for a bare grid.
    pub heading: Option<usize>,
    /// The line of each row.
    pub rows: Vec<usize>,
    pub key: Key,
}

/// What a grid's symbols mean.
#[derive(Clone)]
pub enum Key {
    Legend(Legend),
    Heights { step: f64, base: f64 },
}

impl Index {
    pub fn of(lines: &[Rc<Line>]) -> Self {
        let (mut index, mut legend) = (Self::default(), USUAL_LEGEND.with(Legend::clone));
        let (mut headings, mut heading) = (0, None);
        for (number, line) in lines.iter().enumerate() {
            match &line.body {
                Body::Heading(_) => (headings, heading) = (headings + 1, Some(number)),
                Body::Symbol(symbol, phrase) => {
                    legend.insert(symbol.clone(), phrase.clone());
                    // A legend may follow a bare grid.
                    let bare = index
                        .grids
                        .first_mut()
                        .filter(|it| it.heading.is_none() && headings == 1);
                    if let Some(Grid {
                        key: Key::Legend(own),
                        ..
                    }) = bare
                    {
                        own.insert(symbol.clone(), phrase.clone());
                    }
                }
                Body::Place(_) => index.steps.push(Step::Place(number)),
                Body::Row(row) => {
                    if index
                        .grids
                        .last()
                        .is_none_or(|grid| grid.heading != heading)
                    {
                        let scale = heading.and_then(|heading| Key::of_heights(&lines[heading..]));
                        let key = scale.unwrap_or_else(|| Key::Legend(legend.clone()));
                        index.steps.push(Step::Grid(index.grids.len()));
                        index.grids.push(Grid {
                            heading,
                            rows: Vec::new(),
                            key,
                        });
                    }
                    index.add_row(number, row.width());
                }
                Body::Blank | Body::Prose | Body::Named(_) => {}
            }
        }
        index
    }

    fn add_row(&mut self, line: usize, width: usize) {
        let Some(grid) = self.grids.last_mut() else {
            return;
        };
        grid.rows.push(line);
        if !grid.is_heights() {
            self.size = [
                self.size[0].max(width as i32),
                self.size[1].max(grid.rows.len() as i32),
            ];
        }
    }

    /// The one that takes new walls and things.
    pub fn main_grid(&self) -> Option<&Grid> {
        self.grids.iter().find(|grid| !grid.is_heights())
    }
}

impl Grid {
    pub fn is_heights(&self) -> bool {
        matches!(self.key, Key::Heights { .. })
    }

    /// What stands between its symbols.
    pub fn separator<'a>(&self, lines: &'a [Rc<Line>]) -> &'a str {
        let separator = |&number: &usize| match &lines[number].body {
            Body::Row(row) => row.separator(&lines[number].text),
            _ => None,
        };
        self.rows.iter().find_map(separator).unwrap_or_default()
    }
}

impl Key {
    /// That of the section that begins these lines, if it is `[heights]`.
    fn of_heights(lines: &[Rc<Line>]) -> Option<Self> {
        let (heading, rest) = lines.split_first()?;
        let section = rest
            .iter()
            .take_while(|line| !matches!(line.body, Body::Heading(_)));
        let number = |name: &str| {
            let named = section
                .clone()
                .filter(|line| line.body == Body::Named(Part::Heights));
            let sides = named.filter_map(|line| line.sides());
            sides.filter(|[left, _]| word(left) == name).last()?[1]
                .parse()
                .ok()
        };
        (heading.body == Body::Heading(Part::Heights)).then(|| Self::Heights {
            step: number("step").unwrap_or(0.25),
            base: number("base").unwrap_or(0.0),
        })
    }

    pub fn meaning(&self, symbol: &str) -> Option<Rc<Phrase>> {
        match self {
            Self::Legend(legend) => legend.get(symbol).cloned().or_else(|| {
                let number = cell_number(symbol)?;
                let wall = || Phrase::of(&format!("wall {}", numbered_wall(number)));
                Some(
                    legend
                        .get(&*number.to_string())
                        .cloned()
                        .unwrap_or_else(wall),
                )
            }),
            Self::Heights { step, base } => {
                let digit = symbol
                    .parse()
                    .ok()
                    .and_then(|it: char| it.to_digit(HEIGHT_SYMBOLS));
                let steps = digit.map(f64::from).or(symbol.parse().ok())?;
                Some(Phrase::of(&format!(
                    "floor height={}",
                    rounded(base + steps * step)
                )))
            }
        }
    }

    /// The one character that stands for a height, if this is a grid of heights and any does.
    pub fn symbol_for_height(&self, height: f64) -> Option<char> {
        let Self::Heights { step, base } = self else {
            return None;
        };
        let is_it = |&steps: &u32| rounded(base + f64::from(steps) * step) == height;
        char::from_digit((0..HEIGHT_SYMBOLS).find(is_it)?, HEIGHT_SYMBOLS)
    }
}
