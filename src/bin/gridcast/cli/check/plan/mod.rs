//! A level seen from above.

mod figures;
mod heights;
mod wires;

use anyhow::Result;
use gridcast::{Frame, Level, Role, Side, Thing};

use crate::check::faults::Fault;
use crate::check::reach::Reach;
use crate::check::rules::{Rules, lock_of};
use crate::relief::Spot;
use crate::tile::{Tile, centre, door_slide, tile_at};
use heights::Contours;

type Colour = [u8; 3];

const WALL: Colour = [62, 66, 84];
const FLOOR: Colour = [232, 228, 216];
const FLOOR_OUT_OF_REACH: Colour = [150, 148, 150];
const BARRIER: Colour = [112, 140, 160];
const DOOR: Colour = [150, 92, 44];
const FAULT: Colour = [255, 0, 0];
const START: Colour = [20, 90, 230];
/// In tiles.
const INNER_FACE_WIDTH: f64 = 0.14;

pub fn draw(rules: &Rules, reach: &Reach<'_>, faults: &[Fault]) -> Result<Frame> {
    let level = reach.ways.level;
    let [columns, rows] = level.scene().size();
    let zoom = (1280 / columns.max(rows)).clamp(4, 32);
    let size = [columns * zoom, rows * zoom];
    let mut canvas = Canvas {
        size,
        zoom: zoom.into(),
        pixels: vec![[0; 4]; (size[0] * size[1]) as usize],
    };
    let cells = (0..rows as i32).flat_map(|y| (0..columns as i32).map(move |x| [x, y]));
    let contours = level.has_heights().then(|| Contours::of(reach));
    for cell @ [x, y] in cells.clone() {
        match &contours {
            Some(contours) => contours.draw_cell(&mut canvas, cell),
            None => canvas.fill_cell(cell, flat_colour(reach, cell)),
        }
        let sides = Side::ALL.into_iter();
        for side in sides.filter(|&side| level.has_inner_face(x, y, side)) {
            canvas.line_side(cell, side, INNER_FACE_WIDTH, WALL);
        }
    }
    if let Some(contours) = contours {
        contours.write_heights(&mut canvas, cells);
    }
    level
        .things()
        .iter()
        .for_each(|thing| draw_thing(&mut canvas, level, rules, thing));

    wires::draw(&mut canvas, &reach.ways);

    let [dx, dy] = level.start().forward();
    canvas.paint(level.start().position(), 0.7, START, |x, y| {
        let (ahead, aside) = (x * dx + y * dy, x * dy - y * dx);
        ahead > -0.35 && aside.abs() < (0.45 - ahead) * 0.45
    });
    // Rings stay easy to find on the largest maps.
    let radius = (16.0 / canvas.zoom).max(0.85);
    for fault in faults {
        canvas.paint(centre(fault.cell), radius, FAULT, |x, y| {
            (0.78 * radius..radius).contains(&x.hypot(y))
        });
    }
    Ok(Frame::from_rgba(
        size[0],
        size[1],
        canvas.pixels.as_flattened(),
    )?)
}

fn flat_colour(reach: &Reach<'_>, cell @ [x, y]: Tile) -> Colour {
    let level = reach.ways.level;
    match level.scene().cell(x, y) {
        Some(shape) if shape.is_block() => WALL,
        _ if level.is_solid(x, y) => BARRIER,
        _ if reach.contains(Spot::ground(cell)) => FLOOR,
        _ => FLOOR_OUT_OF_REACH,
    }
}

fn draw_thing(canvas: &mut Canvas, level: &Level, rules: &Rules, thing: &Thing) {
    let position = thing.position();
    let key_colour = |key| {
        if key == "gold" {
            [240, 180, 0]
        } else {
            [110, 190, 255]
        }
    };
    let (colour, radius) = match (thing.role(), rules.keys_in(thing).pop()) {
        (Role::Door, _) => {
            let slides = door_slide(level, tile_at(position));
            let across = usize::from(!matches!(slides, Some(Side::North | Side::South)));
            let colour = lock_of(thing).map_or(DOOR, key_colour);
            return canvas.paint(position, 0.5, colour, |x, y| [x, y][across].abs() < 0.18);
        }
        (Role::Marker, _) => return,
        _ if wires::draw_fixture(canvas, thing) => return,
        (Role::Secret, _) => return canvas.paint(position, 0.36, [160, 90, 210], |_, _| true),
        (Role::Exit, _) => return canvas.paint(position, 0.36, [30, 180, 90], |_, _| true),
        (Role::Pickup, Some(key)) => {
            return canvas.paint(position, 0.45, key_colour(key), |x, y| {
                x.abs() + y.abs() < 0.45
            });
        }
        (Role::Enemy, _) => ([170, 30, 70], 0.3),
        (Role::Pickup, _) => ([0, 150, 150], 0.2),
        (Role::Treasure, _) => ([220, 150, 0], 0.2),
        _ => ([110, 110, 110], if thing.blocks() { 0.3 } else { 0.13 }),
    };
    canvas.paint(position, radius, colour, |x, y| x.hypot(y) < radius);
}

struct Canvas {
    size: [u32; 2],
    /// Pixels along a cell.
    zoom: f64,
    pixels: Vec<[u8; 4]>,
}

impl Canvas {
    /// Every other cell is a little darker, so that cells can be counted.
    fn fill_cell(&mut self, cell @ [x, y]: Tile, colour: Colour) {
        let colour = colour.map(|channel| channel - 6 * ((x + y) % 2) as u8);
        self.paint(centre(cell), 0.5, colour, |_, _| true);
    }

    /// Draws a line of some width along the inside of a cell's side.
    fn line_side(&mut self, cell: Tile, side: Side, width: f64, colour: Colour) {
        let [dx, dy] = side.step().map(f64::from);
        self.paint(centre(cell), 0.5, colour, |x, y| {
            x * dx + y * dy > 0.5 - width
        });
    }

    /// Colours the pixels within `reach` tiles of `centre` whose offset from it is inside a shape.
    fn paint(
        &mut self,
        centre: [f64; 2],
        reach: f64,
        [r, g, b]: Colour,
        is_inside: impl Fn(f64, f64) -> bool,
    ) {
        let pixel =
            |tiles: f64, axis: usize| ((tiles * self.zoom).round() as u32).min(self.size[axis]);
        let [columns, rows] =
            [0, 1].map(|axis| pixel(centre[axis] - reach, axis)..pixel(centre[axis] + reach, axis));
        let offset = |pixel: u32, axis: usize| (f64::from(pixel) + 0.5) / self.zoom - centre[axis];
        for row in rows {
            for column in columns
                .clone()
                .filter(|&column| is_inside(offset(column, 0), offset(row, 1)))
            {
                self.pixels[(row * self.size[0] + column) as usize] = [r, g, b, 255];
            }
        }
    }
}
