//! Marks where something may stand in the way of one light's rays. Most of their steps cross
//! nothing, and learn so from one byte.

use super::heights::Terrain;
use super::places_in;
use super::shadows::{sources_of, unpadded};
use crate::Light;
use crate::each::Each;
use crate::fixed::cell_of;
use crate::records::{EAST, SOUTH, opposite_side};
use crate::scene::Place;
use crate::scene::heights::Shape;
use crate::scene::obstacles::Obstacles;

/// What a ray must heed in one cell. The low four bits are its sides, clockwise from north.
#[derive(Clone, Copy)]
pub struct Marks(u8);

impl Marks {
    const SLAB: u8 = 1 << 4;
    const PANELS: u8 = 1 << 5;

    fn within(obstacles: &Obstacles) -> Self {
        let has_panels = obstacles.panels != [false; 4];
        Self((u8::from(obstacles.has_slab) * Self::SLAB) | (u8::from(has_panels) * Self::PANELS))
    }

    /// With no heights, whether a wall closes a side from either hand. With heights, whether a
    /// panel does, or the cell beyond has another shape.
    #[inline]
    pub fn has_edge(self, side: u32) -> bool {
        self.0 >> side & 1 != 0
    }

    #[inline]
    pub fn has_slab(self) -> bool {
        self.0 & Self::SLAB != 0
    }

    #[inline]
    pub fn has_panels(self) -> bool {
        self.0 & Self::PANELS != 0
    }
}

/// A rectangle of cells, which are counted with the padding, as a ray counts them.
#[derive(Default)]
pub struct Vicinity {
    corner: [i32; 2],
    width: i32,
    marks: Vec<Marks>,
    /// It is empty with no heights.
    shapes: Vec<Shape>,
}

impl Vicinity {
    /// Holds every cell that a ray from a light to one of some places can cross.
    pub fn of(terrain: Terrain<'_>, light: &Light, places: &[Place]) -> Self {
        if places.is_empty() {
            return Self::default();
        }
        let home = unpadded(cell_of(sources_of(light)[0]));
        let [columns, rows] = [0, 1].each(|axis| {
            let along = || places.iter().map(|place| place[axis]);
            along().fold(home[axis], i32::min) - 1..=along().fold(home[axis], i32::max) + 1
        });
        let cells = || places_in([columns.clone(), rows.clone()]);
        let obstacles = Vec::from_iter(cells().map(|place| terrain.scene.obstacles(place)));
        let mut vicinity = Self {
            corner: [columns.start() + 1, rows.start() + 1],
            width: columns.end() - columns.start() + 1,
            marks: obstacles.iter().map(Marks::within).collect(),
            shapes: Vec::new(),
        };
        if terrain.has_heights() {
            vicinity.shapes = cells().map(|place| terrain.shape(place)).collect();
        }
        vicinity.mark_edges(&obstacles);
        vicinity
    }

    /// The sides that lead out of the rectangle get marks that mean nothing, as no ray crosses them.
    fn mark_edges(&mut self, obstacles: &[Obstacles]) {
        for (side, stride) in [(EAST, 1), (SOUTH, self.width as usize)] {
            let back = opposite_side(side);
            for (here, beyond) in (0..).zip(stride..obstacles.len()) {
                let (ours, theirs) = (&obstacles[here], &obstacles[beyond]);
                let is_edge = if self.shapes.is_empty() {
                    ours.walls[side as usize] || theirs.walls[back as usize]
                } else {
                    let has_panel = ours.panels[side as usize] || theirs.panels[back as usize];
                    has_panel || self.shapes[here] != self.shapes[beyond]
                };
                self.marks[here].0 |= u8::from(is_edge) << side;
                self.marks[beyond].0 |= u8::from(is_edge) << back;
            }
        }
    }

    #[inline]
    fn index(&self, [x, y]: [i32; 2]) -> usize {
        ((y - self.corner[1]) * self.width + x - self.corner[0]) as usize
    }

    #[inline]
    pub fn marks(&self, cell: [i32; 2]) -> Marks {
        self.marks[self.index(cell)]
    }

    #[inline]
    pub fn shape(&self, cell: [i32; 2]) -> &Shape {
        &self.shapes[self.index(cell)]
    }
}
