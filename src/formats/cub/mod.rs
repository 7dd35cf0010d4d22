//! The `.cub` maps of cub3D, the raycasting exercise of the 42 schools.
//!
//! Every student writes a reader of their own, so there are as many dialects as authors. The part
//! that the exercise fixes is read exactly. What an author has added is read where its use shows
//! what it is, and is otherwise left out with a note.

mod lines;
mod notes;
mod pictures;
mod plan;
mod symbols;
mod values;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use lines::{Element, Lines, WALL_KEYS};
use plan::{OUTSIDE, Plan};
use symbols::{Meaning, Symbol};

use super::blueprint::feature::Feature;
use super::blueprint::folder::Folder;
use super::blueprint::relief::Stand;
use super::blueprint::{Blueprint, centre};
use super::text;
use crate::error::{Error, Result, refuse};
use crate::scene::Place;

const MAX_ELEMENTS: usize = 4096;
const MAX_SYMBOLS: usize = 256;

/// Whether a text is a `.cub` map. One that is not called so must name most of its walls.
pub fn is_cub(source: &str, path: &Path) -> bool {
    let elements = text::numbered(source).filter_map(lines::element);
    let wall = |element: Element| {
        WALL_KEYS
            .iter()
            .position(|it| it.eq_ignore_ascii_case(element.key))
    };
    let walls: HashSet<usize> = elements.filter_map(wall).collect();
    let is_called_cub = path
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("cub"));
    walls.len() >= if is_called_cub { 1 } else { 3 } && !text::has_section(source)
}

/// Messages call the map `file`, which is in `folder`.
pub fn read(source: &str, file: &Path, folder: Folder) -> Result<Blueprint> {
    let lines = Lines::of(source);
    let mut reader = Reader {
        blueprint: Blueprint::new(file, Some(folder.clone()))?,
        file: file.display().to_string(),
        folder,
        lines: &lines,
        used_lines: HashSet::new(),
    };
    match reader.read() {
        Ok(()) => Ok(reader.blueprint),
        Err(error) => Err(reader.blueprint.errors.ending_with(error)),
    }
}

struct Reader<'a> {
    blueprint: Blueprint,
    file: String,
    folder: Folder,
    lines: &'a Lines<'a>,
    /// The lines of the elements that have been read.
    used_lines: HashSet<u32>,
}

impl Reader<'_> {
    fn read(&mut self) -> Result<()> {
        let (lines, file) = (self.lines, self.file.clone());
        if let Some(element) = lines.elements.get(MAX_ELEMENTS) {
            refuse!(
                "{file}:{}: past the limit of {MAX_ELEMENTS} lines before the grid",
                element.line
            );
        }
        self.read_floor_and_ceiling()?;
        let walls = self.walls()?;
        if lines.rows.is_empty() {
            refuse!(
                "{file}: the map has no grid; expected rows of 1 and 0 below its pictures and colours"
            );
        }
        let plan =
            Plan::of(&lines.rows).map_err(|error| Error::new(format_args!("{file}:{error}")))?;
        self.blueprint
            .lay_out(plan.size())
            .map_err(|error| error.at(&file))?;
        let places = |row: &Vec<(char, [u32; 2])>| row.iter().map(|cell| cell.1).collect();
        self.blueprint.origin.rows = plan.rows.iter().map(places).collect();
        if plan
            .cells()
            .map(|(_, symbol)| symbol)
            .collect::<HashSet<_>>()
            .len()
            > MAX_SYMBOLS
        {
            refuse!("{file}: the grid is past the limit of {MAX_SYMBOLS} different symbols");
        }

        let mut legend = HashMap::from([(OUTSIDE, walls.clone())]);
        for symbol in symbols::symbols(&plan, lines) {
            legend.insert(symbol.symbol, self.features(&symbol, &walls)?);
        }
        let [width, height] = self.blueprint.size.map(|side| side as i32);
        for place in (0..height).flat_map(|y| (0..width).map(move |x| [x, y])) {
            let placed = self
                .blueprint
                .place(&legend[&plan.at(place)], centre(place));
            placed.map_err(|error| error.at(self.locate(place)))?;
        }
        self.note_leak(&plan, &legend);
        self.note_left_out();
        Ok(())
    }

    fn locate(&self, [x, y]: Place) -> String {
        self.blueprint.origin.locate(x, y)
    }

    fn place_of(&self, element: &Element) -> String {
        format!("{}:{}", self.file, element.line)
    }

    fn features(&mut self, symbol: &Symbol, walls: &[Feature]) -> Result<Vec<Feature>> {
        let place = self.locate(symbol.first);
        let (features, meaning) = match symbol.meaning {
            Meaning::Floor => (Vec::new(), "floor"),
            Meaning::Start(degrees) => (vec![Feature::Start(degrees, Stand::Ground)], "the start"),
            Meaning::Wall(element) => {
                let own = element
                    .map(|it| self.opaque_picture(it))
                    .transpose()?
                    .flatten();
                (
                    own.map_or_else(|| walls.into(), |it| vec![Feature::Wall(it)]),
                    "a wall",
                )
            }
            Meaning::Door(element) => (self.thing("door", None, element, &place)?, "a door"),
            Meaning::Sprite(element) => (
                self.thing("decoration", Some("sprite"), element, &place)?,
                "a sprite",
            ),
        };
        if symbol.is_guess {
            let symbol = symbol.symbol;
            let news = format_args!(
                "the file does not say what {symbol:?} is, so it is taken to be {meaning}"
            );
            self.blueprint.note(place, news);
        }
        Ok(features)
    }
}
