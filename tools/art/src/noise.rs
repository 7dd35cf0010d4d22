//! Seeded noise. Everything two-dimensional repeats over the unit square.

use crate::math::{floor, mix};
use glam::{Vec2, Vec3, vec2};

#[derive(Clone, Copy)]
pub struct Noise(pub u32);

/// The Voronoi cell round a point. Lengths are in cell widths.
pub struct Cell {
    /// Randomness that is the same all over the cell.
    pub dice: Noise,
    /// From the cell's site to the point.
    pub offset: Vec2,
    /// Distance to the border, with the corners rounded.
    pub edge: f32,
}

fn fade(t: f32) -> f32 {
    t * t * (3. - 2. * t)
}

impl Noise {
    /// An independent stream.
    pub fn fork(self, key: i32) -> Self {
        let mut h = self.0 ^ (key as u32).wrapping_mul(0x9e37_79b9);
        h = (h ^ h >> 16).wrapping_mul(0x21f0_aaad);
        h = (h ^ h >> 15).wrapping_mul(0x735a_2d97);
        Self((h ^ h >> 15).wrapping_add(0x6d2b_79f5))
    }

    /// Uniform in 0..1.
    pub fn unit(self, key: i32) -> f32 {
        (self.fork(key).0 >> 8) as f32 / (1 << 24) as f32
    }

    /// Uniform in -1..1.
    pub fn signed(self, key: i32) -> f32 {
        self.unit(key) * 2. - 1.
    }

    /// Uniform in the square -1..1.
    pub fn pair(self, key: i32) -> Vec2 {
        let bits = self.fork(key).0;
        vec2((bits & 0xffff) as f32, (bits >> 16) as f32) / 32768. - 1.
    }

    pub fn pick<T: Copy>(self, key: i32, choices: &[T]) -> T {
        choices[(self.unit(key) * choices.len() as f32) as usize]
    }

    fn gradient(self, p: Vec2, [across, down]: [i32; 2]) -> f32 {
        let p = p * vec2(across as f32, down as f32);
        let (x, y) = (floor(p.x), floor(p.y));
        let f = p - vec2(x as f32, y as f32);
        let (x, y) = (x.rem_euclid(across), y.rem_euclid(down));
        let corner = |i: i32, j: i32| {
            let wrap = |n: i32, period: i32| if n == period { 0 } else { n };
            let key = wrap(x + i, across) + (wrap(y + j, down) << 12);
            self.pair(key).dot(f - vec2(i as f32, j as f32))
        };
        let row = |j| mix(corner(0, j), corner(1, j), fade(f.x));
        mix(row(0), row(1), fade(f.y))
    }

    /// Octaves of gradient noise, mostly within -1..1; `cells` is the first octave's grid.
    pub fn fractal(self, p: Vec2, cells: [i32; 2], octaves: i32) -> f32 {
        let (mut sum, mut weight) = (0., 1.6);
        for octave in 0..octaves {
            let shift = 0.137 * octave as f32;
            sum += weight
                * self
                    .fork(octave)
                    .gradient(p + shift, cells.map(|n| n << octave));
            weight *= 0.55;
        }
        sum
    }

    /// Value noise in -1..1, for solids; it does not repeat.
    pub fn solid(self, p: Vec3) -> f32 {
        let [x, y, z] = p.to_array().map(floor);
        let corner =
            |i: i32, j: i32, k: i32| self.signed(x + i + (y + j) * 509 + (z + k) * 262_139);
        let row = |j, k| mix(corner(0, j, k), corner(1, j, k), fade(p.x - x as f32));
        let layer = |k| mix(row(0, k), row(1, k), fade(p.y - y as f32));
        mix(layer(0), layer(1), fade(p.z - z as f32))
    }

    pub fn cell(self, p: Vec2, [across, down]: [i32; 2]) -> Cell {
        let p = p * vec2(across as f32, down as f32);
        let sites: [(Noise, Vec2); 9] = std::array::from_fn(|i| {
            let (x, y) = (floor(p.x) + i as i32 % 3 - 1, floor(p.y) + i as i32 / 3 - 1);
            let dice = self.fork(x.rem_euclid(across) + (y.rem_euclid(down) << 12));
            (
                dice,
                p - vec2(x as f32, y as f32) - 0.5 - dice.pair(-1) * 0.38,
            )
        });
        let (dice, offset) = sites.into_iter().fold(sites[0], |best, site| {
            if site.1.length_squared() < best.1.length_squared() {
                site
            } else {
                best
            }
        });
        let edge = sites
            .iter()
            .filter(|site| site.1 != offset)
            .fold(9f32, |edge, &(_, other)| {
                let border = (other + offset).dot((other - offset).normalize()) / 2.;
                let blend = (0.12 - (edge - border).abs()).max(0.);
                edge.min(border) - blend * blend / 0.48
            });
        Cell { dice, offset, edge }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_tiles_both_ways() {
        let noise = Noise(7);
        for key in 0..200 {
            let p = noise.pair(key);
            for q in [p + Vec2::X, p - Vec2::Y] {
                assert!((noise.fractal(p, [3, 5], 4) - noise.fractal(q, [3, 5], 4)).abs() < 1e-3);
                assert!((noise.cell(p, [4, 6]).edge - noise.cell(q, [4, 6]).edge).abs() < 1e-3);
            }
        }
    }
}
