//! Which part of a level the full map shows.

/// Units to a tile, at each step of the zoom.
const ZOOMS: [f64; 9] = [3.5, 5.0, 7.0, 10.0, 14.0, 20.0, 28.0, 40.0, 56.0];
const USUAL_ZOOM: usize = 4;

/// Something that the player can do on the map, and with which controls.
#[derive(Debug, Clone, PartialEq)]
pub struct Hint {
    pub deed: &'static str,
    pub controls: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct MapView {
    zoom: usize,
    /// Tiles from the player to the middle of the page.
    offset: [f64; 2],
    pub hints: Vec<Hint>,
}

impl Default for MapView {
    fn default() -> Self {
        Self {
            zoom: USUAL_ZOOM,
            offset: [0.0; 2],
            hints: Vec::new(),
        }
    }
}

impl MapView {
    /// Units to a tile.
    pub fn tile(&self) -> f64 {
        ZOOMS[self.zoom]
    }

    /// The point of the level that is in the middle of the page.
    pub fn centre(&self, player: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| player[axis] + self.offset[axis])
    }

    /// Negative steps zoom out.
    pub fn zoom_by(&mut self, steps: isize) {
        self.zoom = self.zoom.saturating_add_signed(steps).min(ZOOMS.len() - 1);
    }

    /// Looks further east and south, by units of the page.
    pub fn pan(&mut self, units: [f64; 2]) {
        if units.iter().all(|it| it.is_finite()) {
            self.offset = [0, 1].map(|axis| self.offset[axis] + units[axis] / self.tile());
        }
    }

    pub fn return_to_player(&mut self) {
        self.offset = [0.0; 2];
    }

    /// Keeps the middle of the page over a level of `size` tiles, so that nobody pans off into the dark.
    pub fn keep_within(&mut self, size: [u32; 2], player: [f64; 2]) {
        self.offset = [0, 1].map(|axis| {
            let [back, on] = [-player[axis], f64::from(size[axis]) - player[axis]];
            self.offset[axis].clamp(back.min(0.0), on.max(0.0))
        });
    }
}
