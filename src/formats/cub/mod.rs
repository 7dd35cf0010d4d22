//! The `.cub` maps of cub3D, the raycasting exercise of the 42 schools.
//!
//! Every student writes a reader of their own, so there are as many dialects as authors. The part
//! that the exercise fixes is read exactly. What an author has added is read where its use shows
//! what it is, and is otherwise left out with a note.

mod lines;
mod plan;
mod symbols;
mod values;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use lines::{Element, Lines, WALL_KEYS};
use plan::{FLOOR, OUTSIDE, Plan};
use symbols::{DOOR_KEYS, Meaning, SPRITE_KEYS, Symbol};

use super::art::Sheet;
use super::blueprint::clause::Clause;
use super::blueprint::feature::Feature;
use super::blueprint::folder::Folder;
use super::blueprint::picture::{Animation, Cut, Image, PictureId};
use super::blueprint::{Blueprint, centre};
use super::text;
use crate::Side;
use crate::error::{Error, Result, refuse};
use crate::internal::{Flood, suggestion};
use crate::scene::{Place, moved};

/// A picture is preferred to the plain colour that the exercise requires beside it.
const FLOOR_KEYS: [&str; 6] = ["FT", "FL", "TF", "FLOOR", "FI", "F"];
const CEILING_KEYS: [&str; 8] = ["CT", "CE", "CL", "TC", "CEILING", "CEIL", "CI", "C"];
/// The size of the window, which is the player's to choose.
const RESOLUTION_KEY: &str = "R";
/// What stands in for a sprite that has no picture.
const USUAL_SPRITE: &str = "barrel";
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

    fn read_floor_and_ceiling(&mut self) -> Result<()> {
        if let Some(floor) = self.surface(&FLOOR_KEYS)? {
            self.blueprint.settings.floor = floor;
        }
        if let Some(ceiling) = self.surface(&CEILING_KEYS)? {
            self.blueprint.settings.ceiling = Some(ceiling);
        }
        // cub3D shows its colours as they are written.
        (
            self.blueprint.settings.fog,
            self.blueprint.settings.corner_shade,
        ) = (None, 0.0);
        Ok(())
    }

    /// The picture or colour of the first of these keys that gives one.
    fn surface(&mut self, keys: &[&str]) -> Result<Option<PictureId>> {
        let lines = self.lines;
        let elements = Vec::from_iter(keys.iter().filter_map(|key| lines.find(&[key])));
        self.used_lines
            .extend(elements.iter().map(|element| element.line));
        for element in elements {
            if let Some(picture) = self.opaque_picture(element)? {
                return Ok(Some(picture));
            }
        }
        Ok(None)
    }

    /// A block whose sides have the four walls' pictures. `NO` is what a player who looks north sees.
    fn walls(&mut self) -> Result<Vec<Feature>> {
        let mut faces = Vec::new();
        for (key, looking) in WALL_KEYS.into_iter().zip(Side::ALL) {
            if self.lines.find(&[key]).is_none() {
                let news =
                    format_args!("there is no {key} line, so another picture stands in for it");
                self.blueprint.note(&self.file, news);
            }
            faces.extend(
                self.surface(&[key])?
                    .map(|picture| (looking.opposite(), picture)),
            );
        }
        let block = match faces.first() {
            Some(&(_, picture)) => picture,
            None => self.blueprint.pictures.add_named("stone", &self.file)?,
        };
        let faces = faces
            .into_iter()
            .map(|(side, picture)| Feature::Face(side, picture));
        Ok([Feature::Wall(block)].into_iter().chain(faces).collect())
    }

    fn features(&mut self, symbol: &Symbol, walls: &[Feature]) -> Result<Vec<Feature>> {
        let place = self.locate(symbol.first);
        let (features, meaning) = match symbol.meaning {
            Meaning::Floor => (Vec::new(), "floor"),
            Meaning::Start(degrees) => (vec![Feature::Start(degrees)], "the start"),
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

    /// A door, or a sprite of some `kind`.
    fn thing(
        &mut self,
        class: &str,
        kind: Option<&str>,
        element: Option<&Element>,
        place: &str,
    ) -> Result<Vec<Feature>> {
        let is_sprite = kind.is_some();
        let mut picture: Option<Animation> =
            element.and_then(|it| self.picture(it)).map(|mut cut| {
                cut.transparent = self.backdrop(&cut.image).filter(|_| is_sprite);
                vec![cut]
            });
        if is_sprite && picture.is_none() {
            picture = Some(self.blueprint.pictures.named(USUAL_SPRITE)?);
        }
        let clause = Clause {
            class: class.into(),
            kind: kind.map(String::from),
            picture,
            ..Clause::default()
        };
        let place = element.map_or_else(|| place.into(), |it| self.place_of(it));
        self.blueprint.features(clause, &place)
    }

    /// cub3D draws every texel of a wall, a floor or a ceiling, even a transparent one.
    fn opaque_picture(&mut self, element: &Element) -> Result<Option<PictureId>> {
        let Some(mut cut) = self.picture(element) else {
            return Ok(None);
        };
        cut.is_opaque = true;
        let place = self.place_of(element);
        self.blueprint.pictures.add(vec![cut], &place).map(Some)
    }

    /// An element's colour or picture. Where it gives none, it has earned an error or a note.
    fn picture(&mut self, element: &Element) -> Option<Cut> {
        self.used_lines.insert(element.line);
        let (place, Element { key, value, .. }) = (self.place_of(element), element);
        let colour = values::colour(value).map_err(|error| error.at(key).at(&place));
        if let Some(colour) = self.blueprint.errors.keep(colour)? {
            return Some(Cut::whole(Image::Colour(colour)));
        }
        let Some(path) = values::picture(value, &self.folder) else {
            let news = format_args!(
                "{key}: there is no file {value:?} in the map's folder or one above it, so another picture stands in"
            );
            self.blueprint.note(place, news);
            return None;
        };
        let image = self.blueprint.pictures.file(&self.folder.files, &path);
        let image = self
            .blueprint
            .errors
            .keep(image.map_err(|error| error.at(place)));
        image.map(Cut::whole)
    }

    /// A sprite with no transparent texels has a colour that its author's program skips: the one in
    /// its top corners.
    fn backdrop(&self, image: &Image) -> Option<[u8; 3]> {
        let Image::File(path) = image else {
            return None;
        };
        let sheet = Sheet::open_in(&self.folder.files, path).ok()?;
        let (rgba, _) = sheet.planes();
        let texels: &[[u8; 4]] = rgba.as_chunks().0;
        let [corner @ [red, green, blue, _], other] =
            [0, sheet.size()[0] as usize - 1].map(|x| texels[x]);
        let is_opaque = texels.iter().all(|texel| texel[3] == u8::MAX);
        let is_plain = texels.iter().all(|texel| *texel == corner);
        (is_opaque && !is_plain && corner == other).then_some([red, green, blue])
    }

    /// The exercise requires walls all round, so its student will want to hear of a gap.
    fn note_leak(&mut self, plan: &Plan, legend: &HashMap<char, Vec<Feature>>) {
        let Some(start) = self.blueprint.start else {
            return;
        };
        let is_open = |place| {
            let symbol = plan.at(place);
            symbol != OUTSIDE && !matches!(legend[&symbol][..], [Feature::Wall(_), ..])
        };
        let mut flood = Flood::new(self.blueprint.size, start.position().map(|at| at as i32));
        flood.fill(|place, side| is_open(moved(place, side, 1)));
        let mut reached = flood.reached().iter().map(|visit| visit.place);
        if let Some(leak) = reached.find(|&it| plan.at(it) == FLOOR && plan.touches(it, OUTSIDE)) {
            let news = "no wall closes this cell, so what is outside the map counts as one";
            self.blueprint.note(self.locate(leak), news);
        }
    }

    fn note_left_out(&mut self) {
        let lines = self.lines;
        let known = [
            &WALL_KEYS[..],
            &FLOOR_KEYS,
            &CEILING_KEYS,
            &DOOR_KEYS,
            &SPRITE_KEYS,
        ]
        .concat();
        for element in lines
            .elements
            .iter()
            .filter(|it| !self.used_lines.contains(&it.line))
        {
            let (key, place) = (element.key.to_uppercase(), self.place_of(element));
            let is_repeat = lines
                .find(&[&key])
                .is_some_and(|first| first.line != element.line);
            if !known.contains(&key.as_str()) && key != RESOLUTION_KEY {
                let meant = suggestion(&key, &known);
                self.blueprint.note(
                    place,
                    format_args!("nothing in the grid uses {key}, so it is left out{meant}"),
                );
            } else if is_repeat {
                self.blueprint.note(
                    place,
                    format_args!("{key} is given more than once, and the first is used"),
                );
            }
        }
        if let Some(stray) = lines.strays.first() {
            let news = "this line is not a picture, a colour or a row of the grid, so it and any like it are left out";
            self.blueprint
                .note(format_args!("{}:{}", self.file, stray.number), news);
        }
    }
}
