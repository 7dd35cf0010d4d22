//! One ray's exact walk across the grid. Twin of `shaders/walk.wgsl`.
//!
//! This is the usual grid traversal (DDA): at each step, cross whichever of the cell's two far
//! edges the ray reaches first.
//!
//! ```text
//!    origin *-------------->|  to_edge[0]
//!           | ' .           |
//!           |     ' .  ray  |      The edge in x comes first if
//!           |         ' .   |          to_edge[0] / ray[0] < to_edge[1] / ray[1],
//!           |             ' X      which is to say that
//!           v               |          to_edge[0] * ray[1] - to_edge[1] * ray[0] < 0.
//!    -----------------------+
//!       to_edge[1]
//! ```
//!
//! That difference is the *error term*, as in Bresenham's line. A step changes it by one addition
//! and rounds nothing, so no ray slips through the corner between two walls.

use crate::each::Each;
use crate::fixed::{FRACTION, TILE, TILE_BITS, cell_of, reaches_x_first};
use crate::records::{EAST, MapCell, SOUTH, Slab};

/// More cells than lie between any eye and the far corner of any map.
pub const MAX_STEPS: u32 = 4096;

/// A ray crossing a line of constant x (axis 0) or y (axis 1).
#[derive(Clone, Copy)]
pub struct Crossing {
    pub axis: usize,
    /// From the origin to the line, along the axis, Q.20.
    pub distance: u32,
}

/// A ray part way across the grid. Lengths are kept apart from their signs, so that one set of
/// rules serves all four quadrants.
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
    /// The error term, in the ray's format. It stays between `-ray[0]` and `ray[1]`, so it fits as they do.
    error: i32,
}

impl Walk {
    #[inline]
    pub fn start_at(origin: [i32; 2], direction: [i32; 2]) -> Self {
        let ray = direction.each(|part| part.unsigned_abs().max(1));
        let sign = direction.each(|part| if part < 0 { -1 } else { 1 });
        let within = origin.each(|part| part as u32 & FRACTION);
        let to_edge = [0, 1].each(|axis| {
            if sign[axis] < 0 {
                within[axis]
            } else {
                TILE - within[axis]
            }
        });
        // The error term of the diagram above.
        let difference =
            i64::from(to_edge[0]) * i64::from(ray[1]) - i64::from(to_edge[1]) * i64::from(ray[0]);
        Self {
            origin,
            ray,
            sign,
            cell: cell_of(origin),
            to_edge,
            // Steps add whole tiles, so the bits that this drops could never change the sign.
            error: (difference >> TILE_BITS) as i32,
        }
    }

    #[inline]
    fn is_on_map(&self, [width, height]: [u32; 2]) -> bool {
        (self.cell[0] as u32) < width && (self.cell[1] as u32) < height
    }

    /// The cell that the ray is in. Off the map there is nothing.
    #[inline]
    pub fn contents(&self, cells: &[MapCell], map_size: [u32; 2]) -> Option<MapCell> {
        let [x, y] = self.cell.each(|part| part as u32);
        self.is_on_map(map_size)
            .then(|| cells[(y * map_size[0] + x) as usize])
    }

    /// Whether the ray is off the map and cannot come back.
    #[inline]
    pub fn has_left(&self, map_size: [u32; 2]) -> bool {
        let is_past = |axis: usize| {
            if self.sign[axis] < 0 {
                self.cell[axis] < 0
            } else {
                self.cell[axis] >= map_size[axis] as i32
            }
        };
        is_past(0) || is_past(1)
    }

    /// The side of a cell that the ray is heading toward on an axis.
    #[inline]
    pub fn side_ahead(&self, axis: usize) -> u32 {
        // East and west are numbered on either side of south; north and south, of east.
        match axis {
            0 => (SOUTH as i32 - self.sign[0]) as u32,
            _ => (EAST as i32 + self.sign[1]) as u32,
        }
    }

    /// Where the ray leaves its cell. At a corner it leaves in y.
    #[inline]
    pub fn next_crossing(&self) -> Crossing {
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

    /// Moves into the next cell. The edge that was crossed gives way to one a tile further on.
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

    /// The distances from the origin to a slab's near and far edges, on each axis.
    #[inline]
    fn edges_of(&self, slab: &Slab) -> [[i32; 2]; 2] {
        [0, 1].each(|axis| {
            let low = slab.low[axis] - self.origin[axis];
            let high = slab.high[axis] - self.origin[axis];
            if self.sign[axis] < 0 {
                [-high, -low]
            } else {
                [low, high]
            }
        })
    }

    /// Where the ray enters a slab, with ties broken as at a cell's corner.
    ///
    /// A ray enters a box at the later of its two near edges, unless that lies behind the origin or
    /// the ray has already passed the other axis's far edge.
    #[inline]
    pub fn enter(&self, slab: &Slab) -> Option<Crossing> {
        let [[near_x, far_x], [near_y, far_y]] = self.edges_of(slab);
        if reaches_x_first(near_x, near_y, self.ray) {
            (near_y >= 0 && !reaches_x_first(far_x, near_y, self.ray)).then_some(Crossing {
                axis: 1,
                distance: near_y as u32,
            })
        } else {
            (near_x >= 0 && reaches_x_first(near_x, far_y, self.ray)).then_some(Crossing {
                axis: 0,
                distance: near_x as u32,
            })
        }
    }

    /// Where the ray leaves a slab that it has entered or began in: at the earlier of its far edges.
    #[inline]
    pub fn leave(&self, slab: &Slab) -> Option<Crossing> {
        let [[near_x, far_x], [near_y, far_y]] = self.edges_of(slab);
        if reaches_x_first(far_x, far_y, self.ray) {
            (far_x >= 0 && !reaches_x_first(far_x, near_y, self.ray)).then_some(Crossing {
                axis: 0,
                distance: far_x as u32,
            })
        } else {
            (far_y >= 0 && reaches_x_first(near_x, far_y, self.ray)).then_some(Crossing {
                axis: 1,
                distance: far_y as u32,
            })
        }
    }
}
