//! The map of what the player has seen, north up, for both views.

mod landmark;
pub(super) mod symbols;

use std::collections::BTreeMap;

use gridcast::{Camera, Side};

pub use landmark::Landmark;

use super::canvas::{Canvas, Stroke};
use super::outlook::Outlook;
use super::scale::Area;
use super::theme::{Colour, EdgeShape, LandmarkShape, MapTheme};
use crate::tile::{Tile, beside};

/// The corners of the player's arrow: degrees from the way ahead, and tiles from the player.
const ARROW: [(f64, f64); 4] = [(0.0, 0.6), (140.0, 0.5), (180.0, 0.15), (220.0, 0.5)];
const ARROW_THICKNESS: f64 = 2.5;
/// The arrow is drawn as if a tile had at least and at most this many units.
const ARROW_TILE: [f64; 2] = [14.0, 28.0];
/// A map with more landmarks draws one to a tile, each as a single item of the overlay.
const MOST_FINE_LANDMARKS: usize = 512;
/// A map that would take more of an overlay's 16,384 items reaches less far.
const MOST_ITEMS: usize = 12_000;
/// The most tiles across and down from the middle, whatever the shape of the window.
const FURTHEST_REACH: i32 = 256;

/// What a game knows of its level, as far as a map shows it.
pub trait Survey {
    /// `None` for a tile that the player has not seen.
    fn ground(&self, tile: Tile) -> Option<Ground>;
    /// Whether a wall is to be drawn along one side of a tile.
    fn has_edge(&self, tile: Tile, side: Side) -> bool;
    /// `None` in a level with no heights.
    fn outlook(&self) -> Option<Outlook<'_>>;
    /// Those at most `reach` tiles across and down from `middle`, seen or not. Later ones cover
    /// earlier ones.
    fn landmarks(
        &self,
        middle: Tile,
        reach: [i32; 2],
    ) -> impl Iterator<Item = (Tile, Landmark<'_>)>;
}

#[derive(Clone, Copy)]
pub enum Ground {
    Floor,
    Block,
    /// It can be seen over but not walked on.
    Barrier,
}

/// All that a map is about to draw.
struct Draft<'a> {
    grounds: Vec<Stroke>,
    edges: Vec<Stroke>,
    landmarks: Vec<(Tile, Landmark<'a>)>,
    is_crowded: bool,
}

impl Draft<'_> {
    fn items(&self) -> usize {
        let each = if self.is_crowded {
            1
        } else {
            symbols::MOST_ITEMS
        };
        self.grounds.len() + self.edges.len() + each * self.landmarks.len()
    }
}

/// Where a map lies on a canvas.
pub struct Automap {
    /// The tile that the map reaches out from.
    pub middle: Tile,
    /// A point of the level, in tiles, which is drawn at `on_canvas`.
    pub in_level: [f64; 2],
    pub on_canvas: [f64; 2],
}

impl Automap {
    /// Draws in the canvas's own theme.
    pub fn draw(&self, canvas: &mut Canvas<'_>, survey: &impl Survey) {
        self.draw_in(canvas, &canvas.theme().map, survey);
    }

    /// Returns the landmarks that it drew.
    pub(super) fn draw_in<'a>(
        &self,
        canvas: &mut Canvas<'_>,
        theme: &MapTheme,
        survey: &'a impl Survey,
    ) -> Vec<Landmark<'a>> {
        let mut reach = theme.reach.map(|tiles| tiles.min(FURTHEST_REACH));
        let draft = loop {
            let draft = self.draft(canvas, theme, survey, reach);
            if draft.items() <= MOST_ITEMS {
                break draft;
            }
            let share = 0.9 * (MOST_ITEMS as f64 / draft.items() as f64).sqrt();
            reach = reach.map(|tiles| (f64::from(tiles) * share) as i32);
        };

        canvas.paint(&draft.grounds);
        // A whole tile would hide its own edges, so it goes under them. A symbol goes over them.
        match theme.landmark_shape {
            LandmarkShape::WholeTile => {
                for &(tile, landmark) in &draft.landmarks {
                    canvas.fill(self.square(theme, tile), landmark.colour(theme));
                }
                canvas.paint(&draft.edges);
            }
            LandmarkShape::Symbol => {
                canvas.paint(&draft.edges);
                for &(tile, landmark) in &draft.landmarks {
                    if draft.is_crowded {
                        symbols::draw_plainly(canvas, landmark, self.square(theme, tile));
                    } else {
                        symbols::draw(canvas, landmark, self.square(theme, tile));
                    }
                }
            }
        }
        draft.landmarks.into_iter().map(|(_, it)| it).collect()
    }

    /// Draws the player as an arrow that may point any way.
    pub(super) fn draw_player(&self, canvas: &mut Canvas<'_>, theme: &MapTheme, player: Camera) {
        let size = theme.tile.clamp(ARROW_TILE[0], ARROW_TILE[1]) / theme.tile;
        let corners = ARROW.map(|(turn, tiles)| {
            let corner = player
                .facing(player.degrees() + turn)
                .advanced(size * tiles);
            self.place(theme, corner.position())
        });
        let shown = canvas.size();
        // A line far off the frame is past an overlay's reach.
        let is_near = |at: &[f64; 2]| {
            (0..2).all(|axis| (-theme.tile..shown[axis] + theme.tile).contains(&at[axis]))
        };
        if !corners.iter().any(is_near) {
            return;
        }
        for (index, &corner) in corners.iter().enumerate() {
            let next = corners[(index + 1) % corners.len()];
            canvas.line(corner, next, ARROW_THICKNESS, canvas.palette().ink);
        }
    }

    fn draft<'a>(
        &self,
        canvas: &Canvas<'_>,
        theme: &MapTheme,
        survey: &'a impl Survey,
        reach: [i32; 2],
    ) -> Draft<'a> {
        let [columns, rows] =
            [0, 1].map(|axis| self.middle[axis] - reach[axis]..=self.middle[axis] + reach[axis]);
        let tiles = rows.flat_map(|y| columns.clone().map(move |x| [x, y]));
        let grounds: Vec<(Tile, Colour)> = tiles
            .filter_map(|tile| Some((tile, ground_colour(theme, survey, tile)?)))
            .collect();

        // A key that filled its tile would pass for its door.
        let has_keys = theme.landmark_shape == LandmarkShape::Symbol;
        let mut landmarks = Vec::from_iter(survey.landmarks(self.middle, reach));
        landmarks.retain(|&(tile, landmark)| {
            survey.ground(tile).is_some() && (has_keys || !matches!(landmark, Landmark::Key(_)))
        });
        let is_crowded = landmarks.len() > MOST_FINE_LANDMARKS;
        if is_crowded {
            landmarks = BTreeMap::from_iter(landmarks).into_iter().collect();
        }

        let squares = (grounds.iter()).map(|&(tile, colour)| (self.square(theme, tile), colour));
        Draft {
            grounds: canvas.strokes(squares, 0),
            edges: self.edges(canvas, theme, survey, &grounds),
            landmarks,
            is_crowded,
        }
    }

    fn edges(
        &self,
        canvas: &Canvas<'_>,
        theme: &MapTheme,
        survey: &impl Survey,
        grounds: &[(Tile, Colour)],
    ) -> Vec<Stroke> {
        let mut strokes = Vec::new();
        let mut add = |colour, is_drawn: &dyn Fn(Tile, Side) -> bool| {
            let along_each_axis = [[Side::North, Side::South], [Side::West, Side::East]];
            for (axis, sides) in along_each_axis.into_iter().enumerate() {
                let edges = (grounds
                    .iter()
                    .flat_map(|&(tile, _)| sides.map(|it| (tile, it))))
                .filter(|&(tile, side)| is_drawn(tile, side))
                .map(|(tile, side)| (self.edge(theme, tile, side), colour));
                strokes.extend(canvas.strokes(edges, axis));
            }
        };
        let is_walled = |tile, side| {
            let is_outlined = || matches!(survey.ground(beside(tile, side)), Some(Ground::Block));
            survey.has_edge(tile, side) || theme.block.is_none() && is_outlined()
        };
        if let Some(outlook) = survey.outlook() {
            add(theme.ledge, &|tile, side| {
                matches!(survey.ground(tile), Some(Ground::Floor))
                    && outlook.is_ledge(tile, side)
                    && !is_walled(tile, side)
            });
        }
        add(theme.edge, &is_walled);
        strokes
    }

    fn edge(&self, theme: &MapTheme, tile: Tile, side: Side) -> Area {
        let step = side.step();
        // The edge's first corner, `inset` tiles inside a far side of the tile.
        let start = |inset: f64| {
            let beyond = |axis: usize| if step[axis] > 0 { 1.0 - inset } else { 0.0 };
            self.place(
                theme,
                [0, 1].map(|axis| f64::from(tile[axis]) + beyond(axis)),
            )
        };
        // Its width and height, given its length and its thickness.
        let size = |length, thickness| step.map(|it| if it == 0 { length } else { thickness });
        let ([left, top], [width, height]) = match theme.edge_shape {
            EdgeShape::Line { units } => (
                start(0.0).map(|at| at - units / 2.0),
                size(theme.tile + units, units),
            ),
            EdgeShape::Strip { tiles } => (start(tiles), size(theme.tile, tiles * theme.tile)),
        };
        [left, top, width, height]
    }

    fn square(&self, theme: &MapTheme, tile: Tile) -> Area {
        let [left, top] = self.place(theme, tile.map(f64::from));
        [left, top, theme.tile, theme.tile]
    }

    /// Where a point of the level is on the canvas.
    fn place(&self, theme: &MapTheme, point: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.on_canvas[axis] + (point[axis] - self.in_level[axis]) * theme.tile)
    }
}

fn ground_colour(theme: &MapTheme, survey: &impl Survey, tile: Tile) -> Option<Colour> {
    let by_height = |outlook: Outlook<'_>| outlook.floor_colour(theme, tile);
    match survey.ground(tile)? {
        Ground::Floor => Some(survey.outlook().map_or(theme.floor, by_height)),
        Ground::Block => theme.block,
        Ground::Barrier => theme.barrier,
    }
}
