//! The level as it is shown. After an edit, only an excerpt round it is loaded, and copied in.

mod excerpt;
mod patch;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use gridcast::internal::editing::{Shelf, Sketch, number_of, sketch};
use gridcast::{Camera, Cell, Error, Level, LightId, Side, Sprite, TextureId};

use super::document::{Dirty, Document};
use super::rect::Rect;
use crate::tile::{Tile, tile_at};

/// What is shown until a map has loaded.
const EMPTY_MAP: &str = "floor = #333\nceiling = #222\n[grid]\n>";

pub struct Live {
    /// Its scene follows the edits. Its things, its start and its rooms are as they were loaded.
    level: Level,
    shelf: Shelf,
    /// The scene's texture for each number on the shelf.
    textures: HashMap<usize, TextureId>,
    /// The settings and pictures that the scene has, or `None` if it is not to be patched.
    head: Option<String>,
    /// For each cell, by rows.
    facts: Vec<Facts>,
    census: Census,
    /// By the rows of their cells.
    sprites: Vec<Sprite>,
    /// The cell of each sprite, as `[y, x]`.
    sprite_cells: Vec<[i32; 2]>,
    lights: BTreeMap<Tile, Vec<LightId>>,
    start: Camera,
    /// `None` if the start is a guess.
    start_cell: Option<Tile>,
    pub skill: u32,
}

/// What a level knows of a cell, and its scene does not.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Facts {
    pub is_solid: bool,
    pub stairs: Option<Side>,
    pub is_lift: bool,
}

/// Counts of the two sorts of cell whose presence anywhere changes how all others are built.
#[derive(Clone, Copy, Default)]
struct Census {
    /// Cells that would not be flat whatever else the map said.
    uneven: isize,
    under_sky: isize,
}

/// What has changed on the plan.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Redraw {
    Nothing,
    Cells(Rect),
    Everything,
}

impl Census {
    fn count(&mut self, cell: &Cell, facts: Facts, times: isize) {
        let is_storey = match cell.is_block() {
            true => cell.ground_height() == 1.0,
            false => cell.ceiling_height().is_none_or(|height| height == 1.0),
        };
        let is_uneven = !is_storey || cell.floor_height() != 0.0 || facts.is_lift;
        self.uneven += times * isize::from(is_uneven);
        self.under_sky += times * isize::from(!cell.is_block() && cell.ceiling().is_none());
    }
}

/// For each cell of a level, by rows.
fn facts_of(level: &Level) -> Vec<Facts> {
    let bounds = bounds_of(level);
    let facts = bounds.tiles().map(|[x, y]| Facts {
        is_solid: level.is_solid(x, y),
        stairs: level.stairs(x, y),
        is_lift: false,
    });
    let mut facts = Vec::from_iter(facts);
    for &tile in level.lifts().iter().flat_map(|lift| lift.cells()) {
        facts[bounds.index(tile)].is_lift = true;
    }
    facts
}

fn bounds_of(level: &Level) -> Rect {
    Rect::of_size(level.scene().size().map(|side| side as i32))
}

/// A level's sprites by the rows of their cells, each with its cell as `[y, x]`.
fn sprites_of(level: &Level) -> Vec<([i32; 2], Sprite)> {
    let mut sprites = Vec::from_iter(level.things().iter().filter_map(|thing| {
        let [x, y] = tile_at(thing.position());
        Some(([y, x], thing.sprite()?))
    }));
    sprites.sort_by_key(|&(cell, _)| cell);
    sprites
}

impl Live {
    pub fn new(skill: u32) -> Self {
        let level = Level::from_text(EMPTY_MAP).expect("a map of one cell and two colours loads");
        Self {
            shelf: Shelf::default(),
            textures: HashMap::new(),
            head: None,
            facts: facts_of(&level),
            census: Census::default(),
            sprites: Vec::new(),
            sprite_cells: Vec::new(),
            lights: BTreeMap::new(),
            start: level.start(),
            start_cell: None,
            level,
            skill,
        }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn sprites(&self) -> &[Sprite] {
        &self.sprites
    }

    pub fn start(&self) -> Camera {
        self.start
    }

    pub fn bounds(&self) -> Rect {
        bounds_of(&self.level)
    }

    pub fn cell(&self, tile @ [x, y]: Tile) -> Option<(Cell, Facts)> {
        let cell = self.level.scene().cell(x, y)?;
        Some((cell, self.facts[self.bounds().index(tile)]))
    }

    /// The cell of the thing that a sprite shows.
    pub fn cell_of_sprite(&self, sprite: usize) -> Option<Tile> {
        self.sprite_cells.get(sprite).map(|&[y, x]| [x, y])
    }

    pub fn texture_numbered(&self, number: u32) -> Option<TextureId> {
        self.textures
            .values()
            .copied()
            .find(|&it| number_of(it) == number)
    }

    /// Has the next update load the whole map.
    pub fn distrust(&mut self) {
        self.head = None;
    }

    /// For when a file's name may stand for another picture than it did.
    pub fn forget_pictures(&mut self) {
        self.shelf = Shelf::default();
        self.distrust();
    }

    /// Catches up with a document. If that does not load, all stays as it was, unless it is distrusted.
    pub fn update(&mut self, document: &Document, dirty: Dirty) -> Result<Redraw, Error> {
        let is_same_map = document.is_understood()
            && document.bounds() == self.bounds()
            && self.head.as_ref() == Some(&document.head());
        let redraw = match dirty {
            Dirty::Nothing if is_same_map => Some(Redraw::Nothing),
            Dirty::Cells(rect) if is_same_map => self.patch(document, rect).map(Redraw::Cells),
            _ => None,
        };
        redraw.map_or_else(|| self.load(document).map(|()| Redraw::Everything), Ok)
    }

    /// Reads a map as if it were the document, and decodes only the pictures that are new.
    pub fn sketch(&mut self, document: &Document, text: &str) -> Result<Sketch, Error> {
        sketch(
            text,
            &document.files,
            Path::new(&document.name),
            self.skill,
            &mut self.shelf,
        )
    }

    pub fn shelf(&self) -> &Shelf {
        &self.shelf
    }

    fn load(&mut self, document: &Document) -> Result<(), Error> {
        let Sketch {
            mut level,
            stand_ins,
        } = self.sketch(document, &document.saved_text()?)?;
        for (&texture, &number) in &stand_ins {
            level
                .scene_mut()
                .replace_texture(texture, self.shelf.texture(number).clone())?;
        }
        self.textures = stand_ins
            .into_iter()
            .map(|(texture, number)| (number, texture))
            .collect();
        (self.sprite_cells, self.sprites) = sprites_of(&level).into_iter().unzip();
        self.lights.clear();
        for (id, light) in level.scene().lights() {
            self.lights
                .entry(tile_at(light.position()))
                .or_default()
                .push(id);
        }
        (self.facts, self.census) = (facts_of(&level), Census::default());
        let cells = bounds_of(&level)
            .tiles()
            .filter_map(|[x, y]| level.scene().cell(x, y));
        cells
            .zip(&self.facts)
            .for_each(|(cell, &facts)| self.census.count(&cell, facts, 1));
        (self.start, self.start_cell) = (level.start(), document.start());
        (self.level, self.head) = (level, Some(document.head()));
        Ok(())
    }
}
