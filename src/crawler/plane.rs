//! The table's perspective: cross-sections of the view, and the walls that run between them.

use serde::Deserialize;

/// A grid line across the view, as the table gives it.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plane {
    pub x: Vec<f64>,
    pub top: f64,
    pub bottom: f64,
    pub light: f64,
}

/// A line from floor to ceiling, in pixels of the view.
#[derive(Debug, Clone, Copy)]
pub struct Upright {
    pub x: f64,
    pub top: f64,
    pub bottom: f64,
    pub light: f64,
}

impl Plane {
    /// The upright that stands `across` tiles from the left of column 0.
    pub fn upright(&self, across: f64) -> Upright {
        let column = (across as usize).min(self.x.len() - 2);
        let x = mix(self.x[column], self.x[column + 1], across - column as f64);
        Upright {
            x,
            top: self.top,
            bottom: self.bottom,
            light: self.light,
        }
    }

    /// The inverse of [`Plane::upright`].
    pub fn across(&self, x: f64) -> f64 {
        let column = self
            .x
            .partition_point(|&corner| corner <= x)
            .clamp(1, self.x.len() - 1)
            - 1;
        column as f64 + (x - self.x[column]) / (self.x[column + 1] - self.x[column])
    }

    /// The plane that appears `share` of the way to `other`.
    pub fn toward(&self, other: &Plane, share: f64) -> Plane {
        Plane {
            x: self
                .x
                .iter()
                .zip(&other.x)
                .map(|(&from, &to)| mix(from, to, share))
                .collect(),
            top: mix(self.top, other.top, share),
            bottom: mix(self.bottom, other.bottom, share),
            light: mix(self.light, other.light, share),
        }
    }

    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }
}

impl Upright {
    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }

    /// Where the wall from here to `end` crosses `x`, and how far along the wall that is, from 0 to 1.
    pub fn crossing(&self, end: &Upright, x: f64) -> Option<(Upright, f64)> {
        let share = (x - self.x) / (end.x - self.x);
        (0.0..1.0).contains(&share).then(|| {
            let [top, bottom] = [
                mix(self.top, end.top, share),
                mix(self.bottom, end.bottom, share),
            ];
            let upright = Upright {
                x,
                top,
                bottom,
                light: mix(self.light, end.light, share),
            };
            (upright, true_share(share, [self.height(), end.height()]))
        })
    }
}

/// Turns a share of the way across the picture, between two walls of these heights, into the share
/// of the distance. Swapping the heights turns it back.
pub fn true_share(share: f64, [from, to]: [f64; 2]) -> f64 {
    share * to / mix(from, to, share)
}

fn mix(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}
