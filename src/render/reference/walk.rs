//! One ray's exact walk across the grid. Twin of `shaders/walk.wgsl`.

use crate::fixed::{FRACTION, TILE, reaches_x_first};
use crate::records::{MapCell, Slab};

/// More cells than lie between any eye and the far corner of any map.
pub const MAX_STEPS: u32 = 4096;

/// A ray crossing a line of constant x (axis 0) or y (axis 1).
#[derive(Clone, Copy)]
pub struct Crossing {
    pub axis: usize,
    /// From the origin to the line, along the axis, Q.20.
    pub distance: u32,
}

#[derive(Clone, Copy)]
pub struct Walk {
    /// Q.20.
    pub origin: [i32; 2],
    /// The sizes of the ray's components, each at least 1.
    pub ray: [u32; 2],
    /// Their signs. Zero counts as positive.
    pub sign: [i32; 2],
    pub cell: [i32; 2],
    /// From the origin to the cell's far edges, Q.20.
    to_edge: [u32; 2],
    /// Negative if the far edge in x comes first. It is exact, so no ray slips through a corner.
    error: i32,
}

impl Walk {
    #[inline]
    pub fn start(origin: [i32; 2], direction: [i32; 2]) -> Self {
        let ray = direction.map(|part| part.unsigned_abs().max(1));
        let sign = direction.map(|part| if part < 0 { -1 } else { 1 });
        let within = origin.map(|part| part as u32 & FRACTION);
        let to_edge = [0, 1].map(|axis| {
            if sign[axis] < 0 {
                within[axis]
            } else {
                TILE - within[axis]
            }
        });
        let error = (i64::from(to_edge[0]) * i64::from(ray[1])
            - i64::from(to_edge[1]) * i64::from(ray[0]))
            >> 20;
        Self {
            origin,
            ray,
            sign,
            cell: origin.map(|part| part >> 20),
            to_edge,
            error: error as i32,
        }
    }

    /// The cell that the ray is in. Off the map there is nothing.
    #[inline]
    pub fn contents(&self, cells: &[MapCell], [width, height]: [u32; 2]) -> Option<MapCell> {
        let [x, y] = self.cell.map(|part| part as u32);
        (x < width && y < height).then(|| cells[(y * width + x) as usize])
    }

    /// Whether the ray is off the map and cannot come back.
    #[inline]
    pub fn has_left(&self, map_size: [u32; 2]) -> bool {
        (0..2).any(|axis| {
            if self.sign[axis] < 0 {
                self.cell[axis] < 0
            } else {
                self.cell[axis] >= map_size[axis] as i32
            }
        })
    }

    /// The side that the ray is heading toward on an axis, numbered clockwise from north.
    #[inline]
    pub fn heading(&self, axis: usize) -> u32 {
        match axis {
            0 => (2 - self.sign[0]) as u32,
            _ => (1 + self.sign[1]) as u32,
        }
    }

    /// Where the ray leaves its cell. At a corner it leaves in y.
    #[inline]
    pub fn exit(&self) -> Crossing {
        if self.error < 0 {
            Crossing {
                axis: 0,
                distance: self.to_edge[0],
            }
        } else {
            Crossing {
                axis: 1,
                distance: self.to_edge[1],
            }
        }
    }

    #[inline]
    pub fn advance(&mut self) {
        if self.error < 0 {
            self.error += self.ray[1] as i32;
            self.to_edge[0] += TILE;
            self.cell[0] += self.sign[0];
        } else {
            self.error -= self.ray[0] as i32;
            self.to_edge[1] += TILE;
            self.cell[1] += self.sign[1];
        }
    }

    /// Where the ray enters a slab, with ties broken as at a cell's corner.
    #[inline]
    pub fn enter(&self, slab: &Slab) -> Option<Crossing> {
        let [[x0, x1], [y0, y1]] = [0, 1].map(|axis| {
            let [low, high] = [
                slab.low[axis] - self.origin[axis],
                slab.high[axis] - self.origin[axis],
            ];
            if self.sign[axis] < 0 {
                [-high, -low]
            } else {
                [low, high]
            }
        });
        if reaches_x_first(x0, y0, self.ray) {
            (y0 >= 0 && !reaches_x_first(x1, y0, self.ray)).then_some(Crossing {
                axis: 1,
                distance: y0 as u32,
            })
        } else {
            (x0 >= 0 && reaches_x_first(x0, y1, self.ray)).then_some(Crossing {
                axis: 0,
                distance: x0 as u32,
            })
        }
    }
}
