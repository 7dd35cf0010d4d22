//! A tracer of boxes in `f64`. It knows nothing of gridcast: no cells, spans or fixed point.

pub type Colour = [u8; 3];

/// Further than anything that is drawn.
pub const FAR_AWAY: f64 = 1e6;
const FAR_LIMIT: f64 = 2000.0;
/// Rays sink by this much, so that a level one passes under an edge at the eye's own height.
const SAG: f64 = 1e-12;

/// A face's colours in the lower and the upper half of each tile of height. `None` is a hole.
pub type Paint = [Option<Colour>; 2];

/// A box that is seen only from outside.
#[derive(Clone, Copy)]
pub struct Solid {
    pub low: [f64; 3],
    pub high: [f64; 3],
    /// For x, y and z, the face at the low end and the one at the high end.
    pub faces: [[Paint; 2]; 3],
    /// The height from which tiles of height are counted.
    pub anchor: f64,
}

/// An upright square that faces the eye.
#[derive(Clone, Copy)]
pub struct Card {
    pub foot: [f64; 3],
    pub side: f64,
    pub colour: Colour,
}

#[derive(Clone, Copy, Debug)]
pub struct Eye {
    pub position: [f64; 3],
    pub degrees: f64,
    pub size: [u32; 2],
    /// In pixels, across and down.
    pub focal: [f64; 2],
    /// In pixels from the top of the frame.
    pub horizon: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub colour: Colour,
    pub depth: f64,
}

/// The depths between which a ray is within a box on some axes, and the axis that it enters by.
#[derive(Clone, Copy)]
struct Passage {
    enters: f64,
    leaves: f64,
    axis: usize,
}

impl Passage {
    const ENDLESS: Self = Self {
        enters: f64::NEG_INFINITY,
        leaves: f64::INFINITY,
        axis: 0,
    };

    fn narrowed(self, solid: &Solid, axis: usize, origin: f64, step: f64) -> Option<Self> {
        let at_low = (solid.low[axis] - origin) / step;
        let at_high = (solid.high[axis] - origin) / step;
        let enters = at_low.min(at_high);
        let narrowed = Self {
            enters: self.enters.max(enters),
            leaves: self.leaves.min(at_low.max(at_high)),
            axis: if enters > self.enters {
                axis
            } else {
                self.axis
            },
        };
        (narrowed.enters <= narrowed.leaves && narrowed.leaves > 0.0).then_some(narrowed)
    }
}

/// What each pixel of a column shows, from the top down.
pub fn trace_column(solids: &[Solid], cards: &[Card], eye: &Eye, column: u32) -> Vec<Option<Hit>> {
    let [x, y, z] = eye.position;
    let (sin, cos) = eye.degrees.to_radians().sin_cos();
    let right = (f64::from(column) + 0.5 - f64::from(eye.size[0]) / 2.0) / eye.focal[0];
    let [east, south] = [cos + sin * right, cos * right - sin];
    let crossed = Vec::from_iter(solids.iter().filter_map(|solid| {
        let passage = Passage::ENDLESS.narrowed(solid, 0, x, east)?;
        Some((solid, passage.narrowed(solid, 1, y, south)?))
    }));

    let on_solid = |solid: &Solid, passage: Passage, up: f64| {
        let Passage { enters, axis, .. } = passage.narrowed(solid, 2, z, up)?;
        let paint = solid.faces[axis][usize::from([east, south, up][axis] < 0.0)];
        let is_upper_half = (z + up * enters - solid.anchor).rem_euclid(1.0) >= 0.5;
        Some(Hit {
            colour: paint[usize::from(is_upper_half)]?,
            depth: enters,
        })
    };
    let on_card = |card: &Card, up: f64| {
        let [dx, dy] = [card.foot[0] - x, card.foot[1] - y];
        let depth = dx * cos - dy * sin;
        let from_middle = right * depth - (dx * sin + dy * cos);
        let from_foot = z + up * depth - card.foot[2];
        let is_hit = from_middle.abs() < card.side / 2.0 && (0.0..card.side).contains(&from_foot);
        is_hit.then_some(Hit {
            colour: card.colour,
            depth,
        })
    };
    Vec::from_iter((0..eye.size[1]).map(|row| {
        let up = (eye.horizon - f64::from(row) - 0.5) / eye.focal[1] - SAG;
        let solids = (crossed.iter()).filter_map(|&(solid, passage)| on_solid(solid, passage, up));
        solids
            .chain(cards.iter().filter_map(|card| on_card(card, up)))
            .filter(|hit| hit.depth > 0.0 && hit.depth < FAR_LIMIT)
            .min_by(|a, b| a.depth.total_cmp(&b.depth))
    }))
}
