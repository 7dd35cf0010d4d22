//! The map of what the player has seen, north up, for both views.

use std::collections::BTreeMap;

use gridcast::{Camera, Level, Side};

use super::canvas::Canvas;
use super::outlook::Outlook;
use super::scale::Area;
use super::theme::{Colour, EdgeShape, LandmarkShape, MapTheme};
use crate::tile::{Tile, door_slide};

/// The thickness of a door's bar, in units.
const DOOR_BAR: f64 = 4.0;
/// The units between an exit's disc and its tile's border.
const EXIT_INSET: f64 = 3.0;
/// The corners of the player's arrow: degrees from the way ahead, and tiles from the player.
const ARROW: [(f64, f64); 4] = [(0.0, 0.6), (140.0, 0.5), (180.0, 0.15), (220.0, 0.5)];
const ARROW_THICKNESS: f64 = 2.5;
/// A map with more landmarks draws one to a tile, each as a single item of the overlay. With its
/// edges merged, it then takes no more than about three items for each tile in reach.
const MOST_FINE_LANDMARKS: usize = 1024;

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

#[derive(Clone, Copy)]
pub enum Landmark<'a> {
    Door {
        key: Option<&'a str>,
        /// The side that it slides toward.
        slides: Option<Side>,
    },
    Exit,
}

impl<'a> Landmark<'a> {
    /// The door on a tile, which takes `key`.
    pub fn door(level: &Level, tile: Tile, key: Option<&'a str>) -> Self {
        let slides = door_slide(level, tile);
        Self::Door { key, slides }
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
    pub fn draw(&self, canvas: &mut Canvas<'_>, survey: &impl Survey) {
        let theme = &canvas.theme().map;
        let [columns, rows] = [0, 1].map(|axis| {
            self.middle[axis] - theme.reach[axis]..=self.middle[axis] + theme.reach[axis]
        });
        let tiles = (rows.clone()).flat_map(|y| columns.clone().map(move |x| [x, y]));
        let grounds: Vec<(Tile, Colour)> = tiles
            .filter_map(|tile| Some((tile, ground_colour(theme, survey, tile)?)))
            .collect();
        let mut landmarks = Vec::from_iter(survey.landmarks(self.middle, theme.reach));
        landmarks.retain(|&(tile, _)| survey.ground(tile).is_some());
        let is_crowded = landmarks.len() > MOST_FINE_LANDMARKS;
        if is_crowded {
            landmarks = BTreeMap::from_iter(landmarks).into_iter().collect();
        }

        for &(tile, colour) in &grounds {
            canvas.fill(self.square(theme, tile), colour);
        }
        // A whole tile would hide its own edges, so it goes under them. A symbol goes over them.
        match theme.landmark_shape {
            LandmarkShape::WholeTile => {
                for (tile, landmark) in landmarks {
                    canvas.fill(self.square(theme, tile), landmark_colour(theme, landmark));
                }
                self.draw_edges(canvas, survey, &grounds);
            }
            LandmarkShape::Symbol => {
                self.draw_edges(canvas, survey, &grounds);
                for (tile, landmark) in landmarks {
                    self.draw_symbol(canvas, tile, landmark, is_crowded);
                }
            }
        }
    }

    /// Draws the player as an arrow that may point any way.
    pub fn draw_player(&self, canvas: &mut Canvas<'_>, player: Camera) {
        let theme = canvas.theme();
        let corners = ARROW.map(|(turn, tiles)| {
            let corner = player.facing(player.degrees() + turn).advanced(tiles);
            self.place(&theme.map, corner.position())
        });
        for (index, &corner) in corners.iter().enumerate() {
            let next = corners[(index + 1) % corners.len()];
            canvas.line(corner, next, ARROW_THICKNESS, theme.palette.ink);
        }
    }

    fn draw_edges(
        &self,
        canvas: &mut Canvas<'_>,
        survey: &impl Survey,
        grounds: &[(Tile, Colour)],
    ) {
        let theme = &canvas.theme().map;
        let mut draw = |colour, is_drawn: &dyn Fn(Tile, Side) -> bool| {
            let along_each_axis = [[Side::North, Side::South], [Side::West, Side::East]];
            for (axis, sides) in along_each_axis.into_iter().enumerate() {
                let edges = (grounds
                    .iter()
                    .flat_map(|&(tile, _)| sides.map(|it| (tile, it))))
                .filter(|&(tile, side)| is_drawn(tile, side))
                .map(|(tile, side)| self.edge(theme, tile, side));
                canvas.fill_runs(edges, axis, colour);
            }
        };
        if let Some(outlook) = survey.outlook() {
            draw(theme.ledge, &|tile, side| {
                matches!(survey.ground(tile), Some(Ground::Floor))
                    && outlook.is_ledge(tile, side)
                    && !survey.has_edge(tile, side)
            });
        }
        draw(theme.edge, &|tile, side| survey.has_edge(tile, side));
    }

    fn draw_symbol(
        &self,
        canvas: &mut Canvas<'_>,
        tile: Tile,
        landmark: Landmark<'_>,
        is_crowded: bool,
    ) {
        let theme = &canvas.theme().map;
        let [left, top, side, _] = self.square(theme, tile);
        let colour = landmark_colour(theme, landmark);
        let centred = |start: f64| start + side / 2.0 - DOOR_BAR / 2.0;
        match landmark {
            Landmark::Door {
                slides: Some(Side::North | Side::South),
                ..
            } => canvas.fill([centred(left), top, DOOR_BAR, side], colour),
            Landmark::Door { .. } => canvas.fill([left, centred(top), side, DOOR_BAR], colour),
            Landmark::Exit => {
                let width = side - 2.0 * EXIT_INSET;
                let disc = [left + EXIT_INSET, top + EXIT_INSET, width, width];
                if is_crowded {
                    canvas.disc(disc, colour);
                } else {
                    canvas.panel(disc, side, colour);
                }
            }
        }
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

fn landmark_colour(theme: &MapTheme, landmark: Landmark<'_>) -> Colour {
    match landmark {
        Landmark::Exit => theme.exit,
        Landmark::Door { key, .. } => match key {
            None => theme.door,
            Some("gold") => theme.gold_door,
            Some("silver") => theme.silver_door,
            Some(_) => theme.locked_door,
        },
    }
}
