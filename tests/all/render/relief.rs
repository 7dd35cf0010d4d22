//! Seeded heights for the cells of a map, from gentle terraces to cliffs at the limits.

use fastrand::Rng;
use gridcast::{Cell, Scene};

use super::random::{between, one_in, pick};

/// The highest that a cell may reach, and the least step between two heights.
pub const HIGHEST: f64 = 32.0;
pub const FINEST: f64 = 1.0 / 1024.0;
/// The highest that the feet may be.
pub const HIGHEST_FEET: f64 = 64.0;

pub fn snapped(height: f64, grain: f64) -> f64 {
    (height / grain).round() * grain
}

#[derive(Clone, Copy)]
pub struct Heights {
    pub floor: f64,
    /// The top, if the cell is a block.
    pub wall: f64,
    pub ceiling: f64,
    pub roof: Option<f64>,
}

impl Heights {
    pub fn of(self, cell: Cell) -> Cell {
        let cell = cell
            .with_floor_height(self.floor)
            .with_ceiling_height(self.ceiling);
        let cell = self.roof.map_or(cell, |top| cell.with_roof_top(top));
        if cell.is_block() {
            cell.with_top(self.wall)
        } else {
            cell
        }
    }
}

/// The lie of one map's land. The same seed gives the same land at any `base`.
#[derive(Clone, Copy)]
pub struct Relief {
    pub base: f64,
    /// How far from the base any height may be.
    reach: f64,
    /// How far from the base a floor may be.
    roughness: f64,
    grain: f64,
    /// Squares of cells this wide are mostly alike, so that floors and roofs run together.
    plateau: i32,
    endless_roofs: f64,
    seed: u64,
}

impl Relief {
    /// It may use every height that there is.
    pub fn new(random: &mut Rng) -> Self {
        Self::within(random, 0.0, HIGHEST)
    }

    pub fn within(random: &mut Rng, base: f64, reach: f64) -> Self {
        Self {
            base,
            reach,
            roughness: pick(random, &[0.0, 0.25, 0.25, 0.5, 1.0, 3.0, 1.2 * reach]),
            grain: pick(random, &[1.0, 0.25, 0.125, FINEST]),
            plateau: pick(random, &[1, 2, 3, 5]),
            endless_roofs: pick(random, &[0.0, 0.0, 0.1, 1.0]),
            seed: random.u64(..),
        }
    }

    fn rise(&self, random: &mut Rng, low: f64, high: f64) -> f64 {
        snapped(between(random, low, high), self.grain)
    }

    fn placed(&self, height: f64) -> f64 {
        self.base + height.clamp(-self.reach, self.reach)
    }

    pub fn heights(&self, random: &mut Rng, [x, y]: [i32; 2]) -> Heights {
        let plateau = (x / self.plateau * 1024 + y / self.plateau) as u64;
        let mut shared = Rng::with_seed(self.seed ^ plateau);
        let random = if one_in(random, 8) {
            random
        } else {
            &mut shared
        };
        let floor = self.rise(random, -self.roughness, self.roughness);
        let ceiling = match random.u8(..16) {
            0 => floor + pick(random, &[0.0, FINEST]),
            1..5 => floor + 1.0,
            5..10 => floor.max(2.0),
            _ => floor + self.rise(random, 0.5, 5.0),
        };
        let (any_wall, any_roof) = (self.rise(random, 0.0, 5.0), self.rise(random, 0.0, 2.0));
        let wall = pick(random, &[ceiling, floor + 0.375, floor + any_wall]);
        let thickness = pick(random, &[0.0, 0.25, 0.25, any_roof, any_roof]);
        Heights {
            floor: self.placed(floor),
            wall: self.placed(wall),
            ceiling: self.placed(ceiling),
            roof: (random.f64() >= self.endless_roofs).then(|| self.placed(ceiling + thickness)),
        }
    }

    /// Somewhere that the lift in an open cell may be, from under its floor up to its ceiling.
    pub fn lift(&self, random: &mut Rng, cell: Cell) -> f64 {
        let travel = snapped(between(random, -1.5, 2.5), FINEST);
        let height =
            self.placed(cell.floor_height() - self.base + pick(random, &[0.0, travel, travel]));
        cell.ceiling_height()
            .map_or(height, |ceiling| height.min(ceiling))
    }

    /// A height for feet at a point: mostly on the ground or a roof, and else in the air, inside
    /// something, or such that an eye half a tile up lies in a floor or a ceiling.
    pub fn footing(&self, random: &mut Rng, scene: &Scene, point: [f64; 2]) -> f64 {
        let [x, y] = point.map(|part| part.floor() as i32);
        let ground = scene.ground_height(x, y).unwrap_or(self.base);
        let ceiling = scene.cell(x, y).and_then(|cell| cell.ceiling_height());
        let roof = scene.cell(x, y).and_then(|cell| cell.roof_top());
        match random.u8(..20) {
            0 if self.reach == HIGHEST => pick(random, &[-HIGHEST_FEET, HIGHEST_FEET]),
            1 => pick(random, &[Some(ground), ceiling, roof]).unwrap_or(ground) - 0.5,
            2..6 => ground + snapped(between(random, -2.0, 8.0), FINEST),
            6..10 => roof.unwrap_or(ground),
            _ => ground,
        }
    }
}
