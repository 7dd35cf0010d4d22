//! Pictures in memory: premultiplied linear colour, coverage and glow.

use glam::{Vec2, Vec3, Vec4, vec2};
use rayon::prelude::*;

/// Samples a texel, along each axis.
pub const OVERSAMPLE: usize = 2;

#[derive(Clone, Copy, Default)]
pub struct Pixel {
    pub rgba: Vec4,
    pub glow: f32,
}

impl Pixel {
    pub fn opaque(colour: Vec3, glow: f32) -> Self {
        Self {
            rgba: colour.extend(1.),
            glow,
        }
    }
}

pub struct Grid<T> {
    pub width: usize,
    pub height: usize,
    pub cells: Vec<T>,
}

pub type Picture = Grid<Pixel>;

impl<T: Copy + Send + Sync> Grid<T> {
    pub fn from_fn(width: usize, height: usize, cell: impl Fn(usize, usize) -> T + Sync) -> Self {
        let indices = (0..width * height).into_par_iter().with_min_len(1024);
        Self {
            width,
            height,
            cells: indices.map(|i| cell(i % width, i / width)).collect(),
        }
    }

    /// An oversampled grid; `sample` gets each position in texels.
    pub fn sampled(width: usize, height: usize, sample: impl Fn(Vec2) -> T + Sync) -> Self {
        Self::from_fn(width * OVERSAMPLE, height * OVERSAMPLE, |x, y| {
            sample(sample_centre(x, y))
        })
    }

    pub fn at(&self, x: usize, y: usize) -> T {
        self.cells[y * self.width + x]
    }
}

pub fn sample_centre(x: usize, y: usize) -> Vec2 {
    (vec2(x as f32, y as f32) + 0.5) / OVERSAMPLE as f32
}

impl Picture {
    /// Averages an oversampled picture down to texels.
    pub fn resolve(&self) -> Self {
        let count = OVERSAMPLE * OVERSAMPLE;
        Self::from_fn(self.width / OVERSAMPLE, self.height / OVERSAMPLE, |x, y| {
            (0..count).fold(Pixel::default(), |sum, i| {
                let sample = self.at(
                    x * OVERSAMPLE + i % OVERSAMPLE,
                    y * OVERSAMPLE + i / OVERSAMPLE,
                );
                Pixel {
                    rgba: sum.rgba + sample.rgba / count as f32,
                    glow: sum.glow + sample.glow / count as f32,
                }
            })
        })
    }

    /// Lays out equally sized frames, drawn by column and row.
    pub fn sheet(columns: usize, rows: usize, frame: impl Fn(usize, usize) -> Self + Sync) -> Self {
        let frames: Vec<_> = (0..columns * rows)
            .into_par_iter()
            .map(|i| frame(i % columns, i / columns))
            .collect();
        let (width, height) = (frames[0].width, frames[0].height);
        Self::from_fn(width * columns, height * rows, |x, y| {
            frames[y / height * columns + x / width].at(x % width, y % height)
        })
    }

    /// One loop of an animation; `frame` gets the phase, 0..1.
    pub fn animation(frames: usize, frame: impl Fn(f32) -> Self + Sync) -> Self {
        Self::sheet(frames, 1, |column, _| frame(column as f32 / frames as f32))
    }
}
