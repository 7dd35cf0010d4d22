//! The text format: a grid of symbols, and perhaps settings, pictures, legends and places.
//!
//! | Module | Job |
//! |---|---|
//! | `lines`, `phrases` | The sections, and the definitions in them |
//! | `bare`, `figures`, `table`, `code` | Finding a grid among titles, sizes, rules or a program's source |
//! | `unheaded` | Reading a grid so found, and telling what was left out |
//! | `grid`, `drawing` | Splitting it into symbols |
//! | `symbols`, `numbers`, `guess` | What the symbols mean |
//! | `written` | The objects and tiles that programs read |
//! | `heights` | The grid of floors' heights |
//! | `outline` | What each line is, for an editor |
//! | `shape` | Whether something looks like a grid at all |

mod bare;
mod code;
mod drawing;
mod figures;
mod grid;
mod guess;
mod heights;
mod lines;
mod numbers;
pub mod outline;
mod phrases;
mod shape;
mod symbols;
mod table;
mod unheaded;
mod written;

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;

use bare::Head;
use grid::Grid;
use lines::{HEADINGS, Section};
pub use lines::{Line, has_section, numbered};
pub use shape::has_word;
use symbols::Guessing;

use super::blueprint::feature::Feature;
use super::blueprint::folder::Folder;
use super::blueprint::{Blueprint, centre};
use crate::error::{Error, Result, refuse};
use crate::internal::suggestion;
use crate::level::Property;

const NO_GRID: &str = "the map has no grid; expected rows of symbols, or an array of them in code";

/// The symbols that every map knows.
const USUAL_LEGEND: &str = "\
    # = stone \n 1 = stone \n 2 = brick \n 3 = wood \n 4 = stone_moss \n 5 = marble \n 6 = bookshelf \n 7 = cave \n\
    8 = brass_panel \n 9 = stone_banner \n . = \n 0 = \n D = door \n\
    ^ = start north \n > = start east \n v = start south \n < = start west";

type Legend = HashMap<String, Rc<[Feature]>>;

/// With its line and column.
type GridCell = (Rc<[Feature]>, [u32; 2]);

/// What is put in the map once its size is known.
enum Step {
    Grid(Vec<Vec<GridCell>>),
    Heights(Vec<heights::Row>),
    Places {
        place: String,
        corners: [[f64; 2]; 2],
        features: Vec<Feature>,
    },
}

/// Messages call the map `file`, and the files that it names are in `folder`.
pub fn read(text: &str, file: &Path, folder: Option<Folder>) -> Result<Blueprint> {
    let mut reader = Reader::new(file, folder)?;
    match reader.read(text, file).and_then(|()| reader.place_all()) {
        Ok(()) => Ok(reader.blueprint),
        Err(error) => Err(reader.blueprint.errors.ending_with(error)),
    }
}

/// Whether a text is code or JSON with a grid in it, even one that has errors.
pub fn holds_array(text: &str) -> bool {
    !matches!(code::find(text, &Legend::new()), Ok(None))
}

struct Reader {
    blueprint: Blueprint,
    legend: Legend,
    steps: Vec<Step>,
    /// In all the grids so far.
    cells: usize,
    outline: Option<outline::Outline>,
}

impl Reader {
    fn new(file: &Path, folder: Option<Folder>) -> Result<Self> {
        let mut reader = Self {
            blueprint: Blueprint::new(file, folder)?,
            legend: Legend::new(),
            steps: Vec::new(),
            cells: 0,
            outline: None,
        };
        for line in lines::numbered(USUAL_LEGEND) {
            reader.define_symbol(line)?;
        }
        Ok(reader)
    }

    fn place(&self, line: Line) -> String {
        format!("{}:{}", self.blueprint.origin.file, line.number)
    }

    /// For an error that begins with its line.
    fn in_file(&self, error: Error) -> Error {
        Error::new(format_args!("{}:{error}", self.blueprint.origin.file))
    }

    fn read(&mut self, text: &str, file: &Path) -> Result<()> {
        if !has_section(text)
            && !bare::is_plain_map(text, &self.legend)
            && let Some(found) = code::find(text, &self.legend).map_err(|it| self.in_file(it))?
        {
            self.outline_as_foreign();
            return self.read_array(&found);
        }
        let sections = lines::sections(text, file)?;
        let lines_of = |wanted: Section<'static>| {
            let sections = sections
                .iter()
                .filter(move |(section, _)| *section == wanted);
            sections.flat_map(|(_, lines)| lines.iter().copied())
        };
        let own_symbols = lines_of(Section::Legend).filter_map(|line| Some(line.definition()?.0));
        let own_symbols = HashSet::from_iter(own_symbols);
        let head = if sections
            .iter()
            .any(|(section, _)| *section == Section::Grid)
        {
            Head::without_grid(&sections[0].1)
        } else {
            Head::with_grid(&sections[0].1, &self.legend, &own_symbols)
        };

        // A newer version is refused before anything else in it can be, and any line may use a picture.
        let settings = head.settings.iter().copied();
        let mut versions = settings.clone().chain(lines_of(Section::Settings));
        versions.try_for_each(|line| self.set_version(line))?;
        self.read_title(&head);
        self.read_each(lines_of(Section::Pictures), Self::define_picture);
        self.read_each(settings, Self::set);
        let mut rest = &sections[1..];
        if !head.rows.is_empty() {
            // A legend may follow a bare grid.
            if let [(Section::Legend, legend), later @ ..] = rest {
                self.read_legend(legend);
                rest = later;
            }
            self.read_bare_grid(&head, !own_symbols.is_empty())?;
        }
        rest.iter()
            .try_for_each(|(section, lines)| self.read_section(*section, lines))
    }

    fn read_section(&mut self, section: Section, lines: &[Line]) -> Result<()> {
        match section {
            Section::Head | Section::Pictures => {}
            Section::Settings => self.read_each(lines.iter().copied(), Self::set),
            Section::Legend => self.read_legend(lines),
            Section::Places => self.read_each(lines.iter().copied(), Self::read_places),
            Section::Heights(heading) => self.read_heights(heading, lines)?,
            Section::Grid => {
                let grid = self.split(figures::without_size(lines, &self.legend))?;
                self.add_grid(&grid, &Guessing::Only(HashSet::new()))?;
            }
            // Whatever the section was meant to define would be reported missing, so this is the end.
            Section::Unknown(line) => {
                let heading = line.text.trim();
                refuse!(
                    "{}: {heading} is not [settings], [pictures], [legend], [grid], [heights] or [places]{}",
                    self.place(line),
                    suggestion(heading, HEADINGS.into_iter().chain(["[heights]"]))
                )
            }
        }
        Ok(())
    }

    /// Goes on past a line that is wrong, so that all such lines are reported together.
    fn read_each<'a>(
        &mut self,
        lines: impl IntoIterator<Item = Line<'a>>,
        read: fn(&mut Self, Line) -> Result<()>,
    ) {
        for line in lines {
            if !self.blueprint.errors.is_full() {
                let outcome = read(self, line);
                self.blueprint.errors.keep(outcome);
            }
        }
    }

    fn split<'a>(&self, lines: &[Line<'a>]) -> Result<Grid<'a>> {
        Grid::split(lines, &self.legend).map_err(|error| self.in_file(error))
    }

    fn set_version(&mut self, line: Line) -> Result<()> {
        match line.is_setting("version") {
            true => self.take_setting(line),
            false => Ok(()),
        }
    }

    /// Takes any setting but the version, which holds for the lines above it too.
    fn set(&mut self, line: Line) -> Result<()> {
        match line.is_setting("version") {
            true => Ok(()),
            false => self.take_setting(line),
        }
    }

    fn take_setting(&mut self, line: Line) -> Result<()> {
        let place = self.place(line);
        let Some((name, value)) = line.setting() else {
            refuse!("{place}: expected NAME = VALUE")
        };
        let value = lines::unquoted(value);
        self.blueprint
            .register
            .settings
            .push(Property::plain(name, value));
        self.blueprint.set(name, value, &place)
    }

    fn define_picture(&mut self, line: Line) -> Result<()> {
        let place = self.place(line);
        let Some((name, phrase)) = line.setting() else {
            refuse!("{place}: expected NAME = PICTURE")
        };
        let pictures = &mut self.blueprint.pictures;
        let defined =
            phrases::picture(phrase, pictures).and_then(|picture| pictures.define(name, picture));
        if defined.is_err() {
            // A stand-in, so that each use of the name is not an error too.
            let stand_in = pictures.named("#000")?;
            pictures
                .define(name, stand_in)
                .map_err(|error| error.at(&place))?;
        }
        defined.map_err(|error| error.at(place))
    }

    fn read_legend(&mut self, lines: &[Line]) {
        self.read_each(lines.iter().copied(), Self::define_symbol);
        let mut first_lines = HashMap::new();
        for &line in lines {
            if let Some(first) =
                first_lines.insert(line.definition().map(|(symbol, _)| symbol), line.number)
            {
                self.blueprint.note(
                    self.place(line),
                    format_args!("this replaces the symbol's meaning from line {first}"),
                );
            }
        }
    }

    fn define_symbol(&mut self, line: Line) -> Result<()> {
        let place = self.place(line);
        let Some((symbol, phrase)) = line
            .definition()
            .filter(|(symbol, _)| !symbol.contains(char::is_whitespace))
        else {
            refuse!("{place}: expected SYMBOL = FEATURE, or a comment after //");
        };
        // A symbol whose meaning is wrong is still defined, so that its cells are not errors too.
        let features = self.features(phrase, &place);
        self.legend
            .insert(symbol.into(), features.clone().unwrap_or_default().into());
        features.map(drop)
    }

    fn read_places(&mut self, line: Line) -> Result<()> {
        let place = self.place(line);
        let Some((cells, phrase)) = line.definition() else {
            refuse!("{place}: expected X,Y = FEATURE")
        };
        let corners = phrases::corners(cells).map_err(|error| error.at(&place))?;
        let features = self.features(phrase, &place)?;
        self.steps.push(Step::Places {
            place,
            corners,
            features,
        });
        Ok(())
    }

    fn features(&mut self, phrase: &str, place: &str) -> Result<Vec<Feature>> {
        let mut features = Vec::new();
        let clauses = phrases::clauses(phrase, self.blueprint.settings.version);
        for (clause, properties) in clauses.map_err(|error| error.at(place))? {
            features.extend(written::features(
                clause,
                properties,
                &mut self.blueprint,
                place,
            )?);
        }
        Ok(features)
    }

    /// Makes the map as large as its grids, and takes each step in turn.
    fn place_all(&mut self) -> Result<()> {
        let Self {
            blueprint, steps, ..
        } = self;
        let file = blueprint.origin.file.clone();
        let grids = Vec::from_iter(steps.iter().filter_map(|step| match step {
            Step::Grid(rows) => Some(rows),
            Step::Heights(_) | Step::Places { .. } => None,
        }));
        let Some(width) = grids.iter().copied().flatten().map(Vec::len).max() else {
            refuse!("{file}: {NO_GRID}")
        };
        let height = grids.iter().map(|rows| rows.len()).max().unwrap_or(0);
        blueprint
            .lay_out([width as u64, height as u64])
            .map_err(|error| error.at(&file))?;
        let places = |row: &Vec<GridCell>| row.iter().map(|cell| cell.1).collect();
        blueprint.origin.rows = grids[0].iter().map(places).collect();
        for step in steps.iter() {
            let outcome = step.take(blueprint, &file);
            blueprint.errors.keep(outcome);
        }
        Ok(())
    }
}

impl Step {
    fn take(&self, blueprint: &mut Blueprint, file: &str) -> Result<()> {
        match self {
            Step::Grid(rows) => {
                for (y, row) in (0..).zip(rows) {
                    for (x, (features, [line, column])) in (0..).zip(row) {
                        let at = |error: Error| error.at(format_args!("{file}:{line}:{column}"));
                        blueprint.place(features, centre([x, y])).map_err(at)?;
                    }
                }
                Ok(())
            }
            Step::Heights(rows) => heights::place(rows, blueprint, file),
            Step::Places {
                place,
                corners,
                features,
            } => blueprint
                .fill(features, *corners)
                .map_err(|error| error.at(place)),
        }
    }
}
