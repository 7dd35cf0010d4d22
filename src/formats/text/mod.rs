//! The text format: a grid of symbols, and perhaps settings, pictures, legends and places.

mod grid;
mod lines;
mod phrases;

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use lines::{Line, Section};

use super::blueprint::feature::Feature;
use super::blueprint::folder::Folder;
use super::blueprint::{Blueprint, centre};
use crate::error::{Result, refuse};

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
    Places {
        place: String,
        corners: [[f64; 2]; 2],
        features: Vec<Feature>,
    },
}

/// Messages call the map `file`, and the files that it names are in `folder`.
pub fn read(text: &str, file: &Path, folder: Option<Folder>) -> Result<Blueprint> {
    let mut reader = Reader {
        blueprint: Blueprint::new(file, folder)?,
        legend: Legend::new(),
        steps: Vec::new(),
        cells: 0,
    };
    for line in lines::numbered(USUAL_LEGEND) {
        reader.define_symbol(line)?;
    }
    let mut sections = lines::sections(text, file)?;
    let settings = reader.read_head(&mut sections)?;
    // A newer version is refused before anything else in it can be, and any line may use a picture.
    let (version, settings): (Vec<_>, _) = settings
        .into_iter()
        .partition(|line| line.is_setting("version"));
    version.into_iter().try_for_each(|line| reader.set(line))?;
    for (_, lines) in sections
        .iter()
        .filter(|(section, _)| *section == Section::Pictures)
    {
        lines
            .iter()
            .try_for_each(|&line| reader.define_picture(line))?;
    }
    settings.into_iter().try_for_each(|line| reader.set(line))?;
    for (section, lines) in sections {
        match section {
            Section::Head | Section::Pictures => {}
            Section::Settings => lines.into_iter().try_for_each(|line| reader.set(line))?,
            Section::Legend => reader.read_legend(&lines)?,
            Section::Places => lines
                .into_iter()
                .try_for_each(|line| reader.read_places(line))?,
            Section::Grid => reader.read_grid(&lines)?,
            Section::Unknown(heading) => refuse!(
                "{}: {} is not [settings], [pictures], [legend], [grid] or [places]",
                reader.place(heading),
                heading.text.trim()
            ),
        }
    }
    reader.finish()
}

struct Reader {
    blueprint: Blueprint,
    legend: Legend,
    steps: Vec<Step>,
    /// In all the grids so far.
    cells: usize,
}

impl Reader {
    fn place(&self, line: Line) -> String {
        format!("{}:{}", self.blueprint.origin.file, line.number)
    }

    /// Before any heading come a title and settings, and then perhaps a bare grid. Returns the
    /// settings, and leaves the grid as the first section.
    fn read_head<'a>(
        &mut self,
        sections: &mut [(Section<'a>, Vec<Line<'a>>)],
    ) -> Result<Vec<Line<'a>>> {
        let has_grid = sections
            .iter()
            .any(|(section, _)| *section == Section::Grid);
        let head = &mut sections[0];
        let is_grid = |line: &Line| {
            !has_grid && line.setting().is_none() && !grid::is_title(line.text, &self.legend)
        };
        let rows = head
            .1
            .split_off(head.1.iter().position(is_grid).unwrap_or(head.1.len()));
        let (settings, titles): (Vec<Line>, Vec<Line>) =
            head.1.iter().partition(|line| line.setting().is_some());
        if let Some(title) = titles.first() {
            let is_trim = |symbol: char| symbol.is_whitespace() || "#,;=-\"".contains(symbol);
            let title = title.text.trim_matches(is_trim);
            self.blueprint.settings.name = Some(title.into()).filter(|_| !title.is_empty());
        }
        if let Some(&stray) = titles.get(1).filter(|_| has_grid) {
            let place = self.place(stray);
            self.blueprint.note(
                place,
                format_args!(
                    "{:?} is not NAME = VALUE, and is left out",
                    stray.text.trim()
                ),
            );
        }
        if !rows.is_empty() {
            *head = (Section::Grid, rows);
            // A legend may follow a bare grid.
            if sections
                .get(1)
                .is_some_and(|(section, _)| *section == Section::Legend)
            {
                sections.swap(0, 1);
            }
        }
        Ok(settings)
    }

    fn set(&mut self, line: Line) -> Result<()> {
        let place = self.place(line);
        let Some((name, value)) = line.setting() else {
            refuse!("{place}: expected NAME = VALUE")
        };
        self.blueprint.set(name, lines::unquoted(value), &place)
    }

    fn define_picture(&mut self, line: Line) -> Result<()> {
        let place = self.place(line);
        let Some((name, phrase)) = line.setting() else {
            refuse!("{place}: expected NAME = PICTURE")
        };
        let pictures = &mut self.blueprint.pictures;
        phrases::picture(phrase, pictures)
            .and_then(|picture| pictures.define(name, picture))
            .map_err(|error| error.at(place))
    }

    fn read_legend(&mut self, lines: &[Line]) -> Result<()> {
        let mut first_lines = HashMap::new();
        for &line in lines {
            self.define_symbol(line)?;
            if let Some(first) =
                first_lines.insert(line.definition().map(|(symbol, _)| symbol), line.number)
            {
                self.blueprint.note(
                    self.place(line),
                    format_args!("this replaces the symbol's meaning from line {first}"),
                );
            }
        }
        Ok(())
    }

    fn define_symbol(&mut self, line: Line) -> Result<()> {
        let place = self.place(line);
        let Some((symbol, phrase)) = line
            .definition()
            .filter(|(symbol, _)| !symbol.contains(char::is_whitespace))
        else {
            refuse!("{place}: expected SYMBOL = FEATURE, or a comment after //");
        };
        let features = self.features(phrase, &place)?;
        self.legend.insert(symbol.into(), features.into());
        Ok(())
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
        for clause in phrases::clauses(phrase).map_err(|error| error.at(place))? {
            features.extend(self.blueprint.features(clause, place)?);
        }
        Ok(features)
    }

    fn read_grid(&mut self, lines: &[Line]) -> Result<()> {
        const MAX_CELLS: usize = 1 << 23;
        let (file, floor) = (&self.blueprint.origin.file, Rc::from([]));
        let mut rows = Vec::new();
        for (number, symbols) in grid::split(lines, &self.legend, file)? {
            self.cells += symbols.len();
            if self.cells > MAX_CELLS {
                refuse!("{file}:{number}: a map's grids hold at most {MAX_CELLS} cells in all");
            }
            let cell = |(column, symbol): grid::Symbol| match self.legend.get(symbol) {
                Some(features) => Ok((Rc::clone(features), [number, column])),
                None if symbol.is_empty() => Ok((Rc::clone(&floor), [number, column])),
                None => refuse!("{file}:{number}:{column}: {symbol:?} is not in the legend"),
            };
            rows.push(symbols.into_iter().map(cell).collect::<Result<_>>()?);
        }
        self.steps.push(Step::Grid(rows));
        Ok(())
    }

    fn finish(self) -> Result<Blueprint> {
        let Self {
            mut blueprint,
            steps,
            ..
        } = self;
        let file = blueprint.origin.file.clone();
        let grids = || {
            steps.iter().filter_map(|step| {
                if let Step::Grid(rows) = step {
                    Some(rows)
                } else {
                    None
                }
            })
        };
        let Some(width) = grids().flatten().map(Vec::len).max() else {
            refuse!("{file}: the map has no grid")
        };
        let height = grids().map(Vec::len).max().unwrap_or(0);
        blueprint
            .lay_out([width as u64, height as u64])
            .map_err(|error| error.at(&file))?;
        let first = grids().next().into_iter().flatten();
        blueprint.origin.rows = first
            .map(|row| row.iter().map(|cell| cell.1).collect())
            .collect();
        for step in &steps {
            match step {
                Step::Grid(rows) => {
                    for (y, row) in (0..).zip(rows) {
                        for (x, (features, [line, column])) in (0..).zip(row) {
                            let at = |error: crate::Error| {
                                error.at(format_args!("{file}:{line}:{column}"))
                            };
                            blueprint.place(features, centre([x, y])).map_err(at)?;
                        }
                    }
                }
                Step::Places {
                    place,
                    corners,
                    features,
                } => {
                    blueprint
                        .fill(features, *corners)
                        .map_err(|error| error.at(place))?;
                }
            }
        }
        Ok(blueprint)
    }
}
