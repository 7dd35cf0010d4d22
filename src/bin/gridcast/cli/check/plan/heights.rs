//! The cells of a level with heights: tints, ledges, bridges, stairs and lifts.

use gridcast::Side;
use gridcast::internal::Flood;

use super::{BARRIER, Canvas, Colour, FLOOR, FLOOR_OUT_OF_REACH, WALL, figures};
use crate::check::reach::Reach;
use crate::relief::{Height, ONE_TILE, Spot, in_tiles};
use crate::tile::{Tile, beside, centre};
use crate::ui::tinted;

/// The lowest and the highest floor in reach. Height 0 has the colour of a flat level's floor.
const LOWEST: Colour = [140, 180, 214];
const HIGHEST: Colour = [206, 122, 58];
const LIFT: Colour = [226, 120, 190];
const INK: Colour = [52, 40, 36];
/// How many stripes of a bridge cross a cell.
const STRIPES: f64 = 3.0;
/// In tiles.
const LEDGE_WIDTH: f64 = 0.08;

pub struct Contours<'a> {
    reach: &'a Reach<'a>,
    /// How far the floors in reach go below 0, and above it.
    range: [Height; 2],
}

impl<'a> Contours<'a> {
    pub fn of(reach: &'a Reach<'a>) -> Self {
        let floors = reach.spots().map(|spot| reach.ways.relief.floor(spot));
        let range = floors.fold([ONE_TILE; 2], |[below, above], floor| {
            [below.max(-floor), above.max(floor)]
        });
        Self { reach, range }
    }

    pub fn draw_cell(&self, canvas: &mut Canvas, cell: Tile) {
        let ([ground, _], shown) = (Spot::both(cell), self.shown(cell));
        let is_bridge = shown != ground && self.reach.contains(ground);
        canvas.fill_cell(cell, self.colour(shown));
        if is_bridge {
            canvas.paint(centre(cell), 0.5, self.colour(ground), |x, y| {
                ((x + y) * STRIPES).rem_euclid(1.0) < 0.35
            });
        }
        for side in Side::ALL.into_iter().filter(|&it| self.is_ledge(shown, it)) {
            canvas.line_side(cell, side, LEDGE_WIDTH, INK);
        }
        if let Some(up) = self.reach.ways.level.stairs(cell[0], cell[1]) {
            let [dx, dy] = up.step().map(f64::from);
            canvas.paint(centre(cell), 0.25, INK, |x, y| {
                let (ahead, aside) = (x * dx + y * dy, x * dy - y * dx);
                (0.06..0.16).contains(&(ahead + aside.abs()))
            });
        }
    }

    /// Writes its height on each level stretch of floor in reach, in the first cell that is bare.
    pub fn write_heights(&self, canvas: &mut Canvas, cells: impl Iterator<Item = Tile>) {
        let ways = &self.reach.ways;
        let floor = |cell @ [x, y]: Tile| {
            let spot = self.shown(cell);
            let is_plain = ways.level.stairs(x, y).is_none() && ways.relief.lift_at(spot).is_none();
            (is_plain && self.reach.contains(spot)).then(|| ways.relief.floor(spot))
        };
        let is_taken = |spot| spot == ways.start() || ways.things_on(spot).next().is_some();
        let mut written = Flood::dry(ways.level.scene().size());
        for cell in cells.filter(|&cell| !Spot::both(cell).into_iter().any(is_taken)) {
            if let Some(height) = floor(cell).filter(|_| written.start_at(cell)) {
                written.fill(|cell, side| floor(beside(cell, side)) == Some(height));
                figures::write(canvas, centre(cell), in_tiles(height), INK);
            }
        }
    }

    /// A cell's roof if that is in reach, and else its ground.
    fn shown(&self, cell: Tile) -> Spot {
        let [ground, roof] = Spot::both(cell);
        if self.reach.contains(roof) {
            roof
        } else {
            ground
        }
    }

    fn colour(&self, spot: Spot) -> Colour {
        let (ways, [x, y]) = (&self.reach.ways, spot.tile);
        let is_block = ways
            .level
            .scene()
            .cell(x, y)
            .is_some_and(|it| it.is_block());
        let is_walked = self.reach.contains(spot) && !ways.is_pushwall(spot);
        match ways.relief.floor(spot) {
            _ if ways.relief.lift_at(spot).is_some() => LIFT,
            floor @ ..0 if is_walked => tinted(FLOOR, LOWEST, -floor, self.range[0]),
            floor if is_walked => tinted(FLOOR, HIGHEST, floor, self.range[1]),
            _ if is_block => WALL,
            _ if ways.level.is_solid(x, y) => BARRIER,
            _ => FLOOR_OUT_OF_REACH,
        }
    }

    /// Whether the floor beyond one side of a spot is too far down to climb back from.
    fn is_ledge(&self, spot: Spot, side: Side) -> bool {
        let (relief, next) = (&self.reach.ways.relief, self.shown(beside(spot.tile, side)));
        self.reach.contains(spot) && relief.is_drop(spot, next)
    }
}
