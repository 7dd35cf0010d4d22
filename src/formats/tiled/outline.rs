//! Where an object is, and which cells it covers.

use std::ops::Range;

use super::element::Element;
use super::grid::Grid;
use super::tileset::Tile;
use crate::error::{Result, refuse};
use crate::fixed::direction;
use crate::formats::blueprint::values;
use crate::level::Figure;

/// The corners of the polygon that stands for an ellipse or a capsule.
const CURVE_CORNERS: u32 = 128;
/// Corners, and the rows that sides cross, in all the shapes of a map. It bounds time and memory.
const MAX_STEPS: usize = 1 << 23;

type Point = [f64; 2];

/// Cells side by side.
pub struct Run {
    pub row: i32,
    pub columns: Range<i32>,
}

/// Points are in pixels from the object's anchor, before it is turned.
enum Shape {
    Rectangle,
    /// A rectangle whose corners have these radii: an ellipse or a capsule.
    Rounded([f64; 2]),
    Polygon(Vec<Point>),
    Polyline(Vec<Point>),
}

pub struct Outline {
    shape: Shape,
    drawn_as: crate::Shape,
    grid: Grid,
    /// The pixel that it turns about: the top left of a shape, and as a rule the bottom left of a tile.
    anchor: Point,
    /// In pixels from the anchor, before it is turned.
    centre: Point,
    /// In pixels.
    pub size: [f64; 2],
    /// In degrees, anticlockwise.
    pub turn: f64,
}

/// The work that a map's shapes have taken so far.
#[derive(Default)]
pub struct Steps(usize);

impl Outline {
    /// `offset` is that of its layer, in pixels.
    pub fn of(object: &Element, tile: Option<&Tile>, offset: Point, grid: Grid) -> Result<Self> {
        let mut size = object.pair(["width", "height"])?;
        let mut centre = size.map(|side| side / 2.0);
        let mut shape = Shape::Rectangle;
        match (tile, object.text("shape")) {
            (Some(tile), _) => (size, centre) = tile.extent_as_object(size),
            (_, Some("point")) => (size, centre) = ([0.0; 2], [0.0; 2]),
            (_, Some("ellipse")) => shape = Shape::Rounded(centre),
            (_, Some("capsule")) => shape = Shape::Rounded([centre[0].min(centre[1]); 2]),
            (_, Some("polygon")) => {
                let corners = points_of(object)?;
                (centre, _) = bounds(&corners);
                shape = Shape::Polygon(corners);
            }
            (_, Some("polyline")) => {
                let points = points_of(object)?;
                centre = points[0];
                shape = Shape::Polyline(points);
            }
            _ => {}
        }
        let [x, y] = object.pair(["x", "y"])?;
        Ok(Self {
            shape,
            drawn_as: drawn_as(object, tile),
            grid,
            anchor: [x + offset[0], y + offset[1]],
            centre,
            size,
            turn: 0.0 - object.number("rotation")?,
        })
    }

    /// Its middle, or the first point of a polyline, in tiles.
    pub fn position(&self) -> Point {
        self.in_tiles(self.centre)
    }

    /// What programs are told of it.
    pub fn figure(&self) -> Figure {
        let (size, corners) = match &self.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => {
                (bounds(points).1.map(|reach| 2.0 * reach), points.clone())
            }
            _ if self.drawn_as == crate::Shape::Point => (self.size, vec![self.centre]),
            _ => {
                let corner = |side: Point| {
                    [0, 1].map(|axis| self.centre[axis] + side[axis] * self.size[axis])
                };
                let sides = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
                (self.size, sides.map(corner).into())
            }
        };
        Figure {
            shape: self.drawn_as,
            position: self.position(),
            size: [0, 1].map(|axis| size[axis] / self.grid.cell_size[axis]),
            degrees: self.turn.rem_euclid(360.0),
            points: corners.into_iter().map(|it| self.in_tiles(it)).collect(),
            rounding: match self.shape {
                Shape::Rounded(radii) => [0, 1].map(|axis| radii[axis] / size[axis]),
                _ => [0.0; 2],
            },
        }
    }

    pub fn is_polyline(&self) -> bool {
        matches!(self.shape, Shape::Polyline(_))
    }

    /// The map's cells whose middles it covers, or that a polyline runs through, by rows. A shape
    /// that is too slight to cover any has those that it lies in.
    pub fn cells(&self, steps: &mut Steps) -> Result<Vec<Run>> {
        let corners = match &self.shape {
            Shape::Rectangle if self.turn % 90.0 == 0.0 => {
                let extent = self.turned(self.size);
                let reach = [0, 1].map(|axis| extent[axis].abs() / self.grid.cell_size[axis] / 2.0);
                return Ok(self.upright(self.position(), reach));
            }
            Shape::Rectangle => self.rounded([0.0; 2], 4),
            Shape::Rounded(radii) => self.rounded(*radii, CURVE_CORNERS),
            Shape::Polygon(points) | Shape::Polyline(points) => points.clone(),
        };
        steps.take(corners.len())?;
        let corners = Vec::from_iter(corners.into_iter().map(|corner| self.in_tiles(corner)));
        if self.is_polyline() {
            return self.along(&corners, steps);
        }
        let runs = self.inside(&corners, steps)?;
        if !runs.is_empty() {
            return Ok(runs);
        }
        let (middle, reach) = bounds(&corners);
        let is_thin = |axis: usize| {
            covered(middle[axis] - reach[axis], middle[axis] + reach[axis]).is_empty()
        };
        Ok(self.upright(middle, if (0..2).any(is_thin) { reach } else { [0.0; 2] }))
    }

    /// The cells of an upright box.
    fn upright(&self, middle: Point, reach: [f64; 2]) -> Vec<Run> {
        let [columns, rows] = [0, 1].map(|axis| {
            let cells = covered(middle[axis] - reach[axis], middle[axis] + reach[axis]);
            let own_cell = touched(middle[axis], middle[axis]);
            self.on_map(if cells.is_empty() { own_cell } else { cells }, axis)
        });
        if columns.is_empty() {
            return Vec::new();
        }
        let run = |row| Run {
            row,
            columns: columns.clone(),
        };
        rows.map(run).collect()
    }

    /// The cells inside a polygon, by the even-odd rule that Tiled fills it with.
    fn inside(&self, corners: &[Point], steps: &mut Steps) -> Result<Vec<Run>> {
        let mut crossings = Vec::new();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let rows = self.on_map(covered(from[1].min(to[1]), from[1].max(to[1])), 1);
            steps.take(rows.len())?;
            crossings.extend(rows.map(|row| (row, x_at([from, to], f64::from(row) + 0.5))));
        }
        crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let rows = crossings.chunk_by(|a, b| a.0 == b.0);
        let runs = rows
            .flat_map(|row| row.as_chunks().0)
            .map(|&[(row, left), (_, right)]| Run {
                row,
                columns: self.on_map(covered(left, right), 0),
            });
        Ok(runs.filter(|run| !run.columns.is_empty()).collect())
    }

    /// The cells that a polyline runs through, each once.
    fn along(&self, points: &[Point], steps: &mut Steps) -> Result<Vec<Run>> {
        let mut cells = Vec::new();
        // A line of one point is a stretch from it to itself.
        let ends = &points[usize::from(points.len() > 1)..];
        for (&from, &to) in points.iter().zip(ends) {
            let (top, bottom) = (from[1].min(to[1]), from[1].max(to[1]));
            for row in self.on_map(touched(top, bottom), 1) {
                let [one_x, other_x] = if top == bottom {
                    [from[0], to[0]]
                } else {
                    [top.max(row.into()), bottom.min((row + 1).into())].map(|y| x_at([from, to], y))
                };
                let columns = self.on_map(touched(one_x.min(other_x), one_x.max(other_x)), 0);
                steps.take(1 + columns.len())?;
                cells.extend(columns.map(|column| (row, column)));
            }
        }
        cells.sort_unstable();
        cells.dedup();
        let run = |(row, column)| Run {
            row,
            columns: column..column + 1,
        };
        Ok(cells.into_iter().map(run).collect())
    }

    /// Corners at equal angles around its rectangle, a quarter of them on each rounded corner.
    fn rounded(&self, radii: [f64; 2], count: u32) -> Vec<Point> {
        let corner = |index: u32| {
            let outward = direction((f64::from(index) + 0.5) * 360.0 / f64::from(count));
            [0, 1].map(|axis| {
                let straight = self.size[axis] / 2.0 - radii[axis];
                self.centre[axis] + outward[axis].signum() * straight + outward[axis] * radii[axis]
            })
        };
        (0..count).map(corner).collect()
    }

    fn turned(&self, [across, down]: Point) -> Point {
        let [cos, sin] = direction(self.turn);
        [across * cos - down * sin, across * sin + down * cos]
    }

    fn in_tiles(&self, from_anchor: Point) -> Point {
        let [x, y] = self.turned(from_anchor);
        self.grid
            .position_of([self.anchor[0] + x, self.anchor[1] + y])
    }

    fn on_map(&self, cells: Range<i32>, axis: usize) -> Range<i32> {
        cells.start.max(0)..cells.end.min(self.grid.size[axis] as i32)
    }
}

impl Steps {
    fn take(&mut self, count: usize) -> Result<()> {
        self.0 += count;
        if self.0 > MAX_STEPS {
            refuse!("the map's shapes are past the limit of {MAX_STEPS} corners and rows crossed");
        }
        Ok(())
    }
}

fn drawn_as(object: &Element, tile: Option<&Tile>) -> crate::Shape {
    match object.text("shape") {
        _ if tile.is_some() => crate::Shape::Tile,
        Some("point") => crate::Shape::Point,
        Some("ellipse") => crate::Shape::Ellipse,
        Some("capsule") => crate::Shape::Capsule,
        Some("polygon") => crate::Shape::Polygon,
        Some("polyline") => crate::Shape::Polyline,
        Some("text") => crate::Shape::Text,
        _ => crate::Shape::Rectangle,
    }
}

/// At least one.
fn points_of(object: &Element) -> Result<Vec<Point>> {
    let point = |text: &str| match text.split_once(',') {
        Some((x, y)) => Ok([values::number(x)?, values::number(y)?]),
        None => refuse!("{text:?} is not a point such as 32,64"),
    };
    let texts = object.text("points").unwrap_or_default().split_whitespace();
    let points: Result<Vec<Point>> = texts.map(point).collect();
    let points = points.map_err(|error| error.at("points"))?;
    Ok(if points.is_empty() {
        vec![[0.0; 2]]
    } else {
        points
    })
}

/// The middle of the upright box around some points, and how far it reaches from there.
fn bounds(points: &[Point]) -> (Point, [f64; 2]) {
    let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
        let along = || points.iter().map(|point| point[axis]);
        [
            along().fold(f64::MAX, f64::min),
            along().fold(f64::MIN, f64::max),
        ]
    });
    (
        [left.midpoint(right), top.midpoint(bottom)],
        [(right - left) / 2.0, (bottom - top) / 2.0],
    )
}

/// The cells whose middles are at `from` or past it, and short of `to`.
fn covered(from: f64, to: f64) -> Range<i32> {
    (from - 0.5).ceil() as i32..(to - 0.5).ceil() as i32
}

/// The cells that a stretch has some length in, or else the one that holds it.
fn touched(from: f64, to: f64) -> Range<i32> {
    let first = from.floor() as i32;
    first..(to.ceil() as i32).max(first.saturating_add(1))
}

fn x_at([from, to]: [Point; 2], y: f64) -> f64 {
    from[0] + (y - from[1]) * (to[0] - from[0]) / (to[1] - from[1])
}
