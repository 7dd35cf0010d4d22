//! What the grids and places put in each cell.

use std::collections::HashMap;
use std::rc::Rc;

use super::Document;
use super::index::{Grid, Key, Step};
use super::line::{Body, Phrase};
use crate::editor::contents::{Contents, Item, MIDDLE, Offset};
use crate::editor::feature::Feature;
use crate::editor::rect::Rect;
use crate::tile::Tile;

/// What one line puts in one cell.
#[derive(Clone)]
pub(super) struct Layer {
    pub line: usize,
    pub phrase: Rc<Phrase>,
    pub offset: Offset,
}

/// The layers of each cell of a rectangle, in the order that they are laid.
pub struct Layers {
    pub rect: Rect,
    pub(super) cells: Vec<Vec<Layer>>,
}

impl Layers {
    pub(super) fn at(&self, tile: Tile) -> &[Layer] {
        match self.rect.contains(tile) {
            true => &self.cells[self.rect.index(tile)],
            false => &[],
        }
    }

    /// In the order of [`Self::contents`], each with its offset.
    pub fn placed(&self, tile: Tile) -> impl Iterator<Item = (&Feature, Offset)> {
        let layers = self.at(tile).iter();
        layers.flat_map(|layer| layer.phrase.features.iter().map(|it| (it, layer.offset)))
    }

    pub fn has(&self, tile: Tile, is_wanted: impl Fn(&Feature) -> bool) -> bool {
        self.placed(tile).any(|(feature, _)| is_wanted(feature))
    }

    pub fn contents(&self, tile: Tile) -> Contents {
        let items = self.at(tile).iter().flat_map(|layer| {
            layer.phrase.features.iter().map(|feature| Item {
                feature: feature.clone(),
                offset: layer.offset,
                line: Some(layer.line),
                is_shared: false,
            })
        });
        Contents(items.collect())
    }

    /// Gives a cell just these features.
    pub fn overwrite(&mut self, tile: Tile, phrase: &str) {
        let (phrase, offset) = (Phrase::of(phrase), MIDDLE);
        self.cells[self.rect.index(tile)] = vec![Layer {
            line: 0,
            phrase,
            offset,
        }];
    }
}

impl Document {
    pub fn layers(&self, rect: Rect) -> Layers {
        let mut layers = Layers {
            rect,
            cells: vec![Vec::new(); rect.area()],
        };
        for step in &self.index.steps {
            match *step {
                Step::Grid(number) => self.lay_grid(&self.index.grids[number], &mut layers),
                Step::Place(line) => {
                    let Body::Place(place) = &self.lines[line].body else {
                        continue;
                    };
                    let Some(overlap) = place.rect.overlap(rect) else {
                        continue;
                    };
                    for tile in overlap.tiles() {
                        let (phrase, offset) = (place.phrase.clone(), place.offset);
                        layers.cells[rect.index(tile)].push(Layer {
                            line,
                            phrase,
                            offset,
                        });
                    }
                }
            }
        }
        layers
    }

    fn lay_grid(&self, grid: &Grid, layers: &mut Layers) {
        let Some(rect) = layers.rect.overlap(self.bounds()) else {
            return;
        };
        let mut meanings = HashMap::new();
        for tile @ [x, y] in rect.tiles() {
            let Some(&line) = grid.rows.get(y as usize) else {
                break;
            };
            let symbol = self.symbol_at(line, x as usize);
            let meaning = meanings
                .entry(symbol)
                .or_insert_with(|| grid.key.meaning(symbol));
            if let Some(phrase) = meaning.clone().filter(|phrase| !phrase.text.is_empty()) {
                let layer = Layer {
                    line,
                    phrase,
                    offset: MIDDLE,
                };
                layers.cells[layers.rect.index(tile)].push(layer);
            }
        }
    }

    pub(super) fn symbol_at(&self, line: usize, x: usize) -> &str {
        match &self.lines[line].body {
            Body::Row(row) => row.symbol(&self.lines[line].text, x),
            _ => "",
        }
    }

    pub fn contents(&self, tile: Tile) -> Contents {
        self.layers(Rect::of(tile)).contents(tile)
    }

    /// Every feature that the legend and the places name.
    pub fn features(&self) -> impl Iterator<Item = &Feature> {
        self.lines
            .iter()
            .filter_map(|line| line.phrase())
            .flat_map(|it| &it.features)
    }

    /// The cell that has the start, unless the map leaves it to be guessed.
    pub fn start(&self) -> Option<Tile> {
        let is_start = |phrase: &Phrase| phrase.features.iter().any(|it| it.class == "start");
        self.index.steps.iter().find_map(|step| match *step {
            Step::Place(line) => match &self.lines[line].body {
                Body::Place(place) if is_start(&place.phrase) => Some(place.rect.first),
                _ => None,
            },
            Step::Grid(number) => {
                let grid = &self.index.grids[number];
                let Key::Legend(legend) = &grid.key else {
                    return None;
                };
                let mut starts = legend.iter().filter(|(_, phrase)| is_start(phrase));
                starts.find_map(|(symbol, _)| self.find_symbol(grid, symbol))
            }
        })
    }

    /// The first cell of a grid that has a symbol.
    pub(super) fn find_symbol(&self, grid: &Grid, symbol: &str) -> Option<Tile> {
        (0..).zip(&grid.rows).find_map(|(y, &number)| {
            let line = &self.lines[number];
            match &line.body {
                Body::Row(row) if line.text.contains(symbol) => Some([
                    row.symbols(&line.text).position(|it| it == symbol)? as i32,
                    y,
                ]),
                _ => None,
            }
        })
    }
}
