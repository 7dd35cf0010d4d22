//! The marks of wires, and of what they join.

use gridcast::internal::side_named;
use gridcast::{Role, Thing};

use super::{Canvas, Colour};
use crate::check::ways::Ways;
use crate::tile::{Tile, centre};
use crate::wires::Part;

const WIRE: Colour = [240, 110, 0];
const JUMP: Colour = [210, 40, 200];
const SIGN: Colour = [255, 255, 255];
const ALCOVE: Colour = [190, 170, 130];
const HARM: Colour = [220, 70, 50];
/// In tiles.
const LINE_WIDTH: f64 = 0.08;
const DASH: f64 = 0.3;
/// How many pixels of line are drawn, which is enough to hide any plan.
const MOST_DOTS: usize = 1 << 22;

/// Says whether a thing is one of those that wires brought.
pub fn draw_fixture(canvas: &mut Canvas, thing: &Thing) -> bool {
    let position = thing.position();
    let is_frame = |x: f64, y: f64| x.abs().max(y.abs()) > 0.24;
    match thing.role() {
        Role::Switch => draw_on_wall(canvas, thing, WIRE),
        Role::Sign => draw_on_wall(canvas, thing, SIGN),
        Role::Alcove => draw_on_wall(canvas, thing, ALCOVE),
        Role::Plate => canvas.paint(position, 0.32, WIRE, |_, _| true),
        Role::Trigger => canvas.paint(position, 0.32, WIRE, is_frame),
        Role::Teleporter => canvas.paint(position, 0.4, JUMP, |x, y| {
            (0.24..0.4).contains(&x.hypot(y))
        }),
        Role::Passage => canvas.paint(position, 0.38, JUMP, is_frame),
        Role::Hole => canvas.paint(position, 0.38, JUMP, |_, _| true),
        _ => return false,
    }
    true
}

/// A bar on the one side that it faces, or else a small square.
fn draw_on_wall(canvas: &mut Canvas, thing: &Thing, colour: Colour) {
    let face = thing.property("facing").and_then(side_named);
    canvas.paint(thing.position(), 0.5, colour, |x, y| match face {
        Some(face) => {
            let [dx, dy] = face.step().map(f64::from);
            x * dx + y * dy > 0.2 && (x * dy - y * dx).abs() < 0.3
        }
        None => x.abs().max(y.abs()) < 0.26,
    });
}

/// Hatches the floors that do harm, and draws a line for each wire and each teleporter.
pub fn draw(canvas: &mut Canvas, ways: &Ways<'_>) {
    let (level, wiring) = (ways.level, &ways.wiring);
    for (tile, _) in gridcast::internal::harmful_floors(level) {
        canvas.paint(centre(tile), 0.5, HARM, |x, y| {
            (x + y).rem_euclid(0.5) < 0.08
        });
    }
    let position_of = |part: Part| match part {
        Part::Door(tile) | Part::Pushwall(tile) => Some(centre(tile)),
        Part::Lift(lift) => Some(middle(level.lifts()[lift].cells())),
        Part::Light(light) => level.scene().light(light).map(|it| it.position()),
        Part::Enemy(enemy) => Some(level.things()[enemy].position()),
    };
    let mut pen = Pen {
        canvas,
        dots_left: MOST_DOTS,
    };
    for sender in wiring.senders() {
        let relays = sender.relays.iter();
        let relays = relays.map(|&id| middle(&wiring.senders()[id].tiles));
        let parts = sender.parts.iter().filter_map(|&part| position_of(part));
        for end in parts.chain(relays) {
            pen.line([middle(&sender.tiles), end], WIRE, sender.delay > 0.0);
        }
    }
    for teleporter in wiring.teleporters() {
        let ends = [centre(teleporter.tile), teleporter.arrival.position()];
        pen.line(ends, JUMP, false);
    }
}

fn middle(tiles: &[Tile]) -> [f64; 2] {
    centre(tiles[tiles.len() / 2])
}

struct Pen<'a> {
    canvas: &'a mut Canvas,
    dots_left: usize,
}

impl Pen<'_> {
    /// It ends in a dot, which shows the way that it leads.
    fn line(&mut self, [from, to]: [[f64; 2]; 2], colour: Colour, is_dashed: bool) {
        let zoom = self.canvas.zoom;
        let length = (to[0] - from[0]).hypot(to[1] - from[1]);
        let dots = ((length * zoom) as usize).min(self.dots_left);
        self.dots_left -= dots;
        let radius = LINE_WIDTH.max(1.0 / zoom) / 2.0;
        for tiles in (0..dots).map(|dot| dot as f64 / zoom) {
            let point = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * tiles / length);
            if !is_dashed || tiles % (2.0 * DASH) < DASH {
                self.canvas.paint(point, radius, colour, |_, _| true);
            }
        }
        let end = 2.0 * LINE_WIDTH;
        self.canvas.paint(to, end, colour, |x, y| x.hypot(y) < end);
    }
}
