//! Bakes light into a surface seen from the front. Textures and models share it, so they match.

use crate::material::{Material, SOOT};
use crate::math::{mix, ramp};
use crate::picture::{Grid, OVERSAMPLE, Picture, Pixel};
use glam::{Vec2, Vec3, vec3};

/// Towards the key light: x right, y up, z out of the picture.
const LIGHT: Vec3 = vec3(-0.48, 0.6, 0.64);
const PHASES: usize = OVERSAMPLE * OVERSAMPLE;
const TAPS: usize = 10;
/// How far occlusion and shadows reach, in texels.
const REACH: f32 = 13.;

#[derive(Clone, Copy)]
pub struct Fragment {
    /// Towards the viewer, in texels.
    pub height: f32,
    pub normal: Vec3,
    pub material: Material,
}

impl Fragment {
    pub const EMPTY: Self = Self {
        height: -1e4,
        normal: Vec3::Z,
        material: SOOT,
    };

    pub fn is_empty(&self) -> bool {
        self.height <= Self::EMPTY.height
    }
}

/// Which ways a picture repeats.
#[derive(Clone, Copy, PartialEq)]
pub enum Tiling {
    None,
    Across,
    Both,
}

impl Tiling {
    /// The cell `offset` away from (x, y), wrapped or clamped.
    pub fn look<T: Copy>(self, grid: &Grid<T>, x: usize, y: usize, offset: [i32; 2]) -> T {
        let step = |at: usize, by: i32, size: usize, wraps: bool| match at as i32 + by {
            to if (to as usize) < size => to as usize,
            to if wraps => to.rem_euclid(size as i32) as usize,
            to => to.clamp(0, size as i32 - 1) as usize,
        };
        let x = step(x, offset[0], grid.width, self != Self::None);
        grid.cells[step(y, offset[1], grid.height, self == Self::Both) * grid.width + x]
    }
}

/// A neighbour to look at: its offset in samples (y down) and in texels (y up).
type Tap = ([i32; 2], Vec2);

/// Each sample of a texel gets other taps, so resolving also smooths the shadows.
fn taps(direction: impl Fn(usize) -> Vec2) -> [[Tap; TAPS]; PHASES] {
    std::array::from_fn(|phase| {
        std::array::from_fn(|tap| {
            let index = tap * PHASES + phase;
            let reach = 0.7 + REACH * (index as f32 / (TAPS * PHASES) as f32).powf(1.6);
            let samples = (direction(index) * reach * OVERSAMPLE as f32).round();
            (
                [samples.x as i32, -samples.y as i32],
                samples / OVERSAMPLE as f32,
            )
        })
    })
}

struct Exposure {
    ambient: f32,
    direct: f32,
    /// Edges are rubbed bright.
    convexity: f32,
}

fn exposure(
    normal: Vec3,
    around: &[Tap],
    sunward: &[Tap],
    rise: impl Fn([i32; 2]) -> f32,
) -> Exposure {
    let (mut occlusion, mut convexity, mut shadow) = (0., 0., 0f32);
    for (index, &(offset, across)) in around.iter().enumerate() {
        let to = across.extend(rise(offset));
        let length = to.length();
        let elevation = normal.dot(to) / length;
        occlusion += (elevation - 0.06).max(0.) * ramp(60., 14., length);
        if index < 3 && length < 8. {
            convexity += (-elevation - 0.08).max(0.);
        }
    }
    for &(offset, across) in sunward {
        let run = across.length();
        let above = rise(offset) - run * LIGHT.z / LIGHT.truncate().length();
        shadow = shadow.max(
            ramp(-0.35, 0.6, above / run)
                * ramp(50., 22., above)
                * ramp(REACH * 1.3, REACH * 0.5, run),
        );
    }
    Exposure {
        ambient: (1. - occlusion * 2. / TAPS as f32).max(0.12),
        direct: 1. - 0.85 * shadow,
        convexity,
    }
}

/// What polished metal mirrors: a warm window, a cold rim light and firelit ground.
fn surroundings(ray: Vec3, direct: f32) -> Vec3 {
    vec3(0.15, 0.135, 0.15) * (1. + 2.2 * ramp(-0.15, 0.15, ray.y))
        + vec3(1.75, 1.6, 1.45) * ramp(0.3, 1., ray.dot(LIGHT)) * direct
        + vec3(0.55, 0.8, 1.1) * ramp(0.55, 0.95, ray.dot(vec3(0.88, 0.2, -0.43)))
        + vec3(0.42, 0.24, 0.12) * ramp(-0.5, -0.95, ray.y)
}

fn reflect(normal: Vec3, material: Material, exposure: &Exposure) -> Vec3 {
    let sky = vec3(0.34, 0.3, 0.3).lerp(vec3(0.46, 0.53, 0.66), normal.y * 0.5 + 0.5);
    let key = normal.dot(LIGHT).max(0.) * exposure.direct * mix(0.5, 1., exposure.ambient);
    let diffuse = sky * exposure.ambient + vec3(1.06, 1., 0.9) * key;
    let mirror = surroundings(2. * normal.z * normal - Vec3::Z, exposure.direct) * exposure.ambient;
    let facing = normal.dot((LIGHT + Vec3::Z).normalize()).max(0.);
    let glint =
        facing.powi(mix(14., 70., material.gloss) as i32) * material.gloss * exposure.direct;
    let colour = material.colour * (1. + 0.55 * exposure.convexity);
    colour * diffuse.lerp(mirror, material.metal) + (colour * 0.9 + 0.4) * glint
}

/// Rolls highlights off instead of clipping them.
fn shoulder(level: f32) -> f32 {
    if level < 0.7 {
        level
    } else {
        1. - 0.09 / (level - 0.4)
    }
}

/// The light that glowing parts throw on their neighbours, a texel a cell.
fn spill(surface: &Grid<Fragment>, tiling: Tiling) -> Grid<Vec3> {
    let (width, height) = (surface.width / OVERSAMPLE, surface.height / OVERSAMPLE);
    let mut light = Grid::from_fn(width, height, |x, y| {
        let material = surface.at(x * OVERSAMPLE, y * OVERSAMPLE).material;
        material.colour * material.glow
    });
    if light.cells.iter().any(|&cell| cell != Vec3::ZERO) {
        for [dx, dy] in [[1, 0], [0, 1], [3, 0], [0, 3]] {
            light = Grid::from_fn(width, height, |x, y| {
                let tent =
                    |i: i32| tiling.look(&light, x, y, [i * dx, i * dy]) * (4 - i.abs()) as f32;
                (-3..=3).map(tent).sum::<Vec3>() / 16.
            });
        }
    }
    light
}

pub fn bake(surface: &Grid<Fragment>, tiling: Tiling) -> Picture {
    let around = taps(|index| Vec2::from_angle(index as f32 * 2.399_963));
    let sunward = taps(|_| LIGHT.truncate().normalize());
    let heights = Grid::from_fn(surface.width, surface.height, |x, y| {
        surface.at(x, y).height
    });
    let spill = spill(surface, tiling);
    let lit = Grid::from_fn(surface.width, surface.height, |x, y| {
        let fragment @ Fragment {
            height,
            normal,
            material,
        } = surface.at(x, y);
        if fragment.is_empty() {
            return Pixel::default();
        }
        let phase = x % OVERSAMPLE + y % OVERSAMPLE * OVERSAMPLE;
        let rise = |offset| tiling.look(&heights, x, y, offset) - height;
        let exposure = exposure(normal, &around[phase], &sunward[phase], rise);
        let spill = spill.at(x / OVERSAMPLE, y / OVERSAMPLE);
        // A dark rim keeps a sprite's outline clear against any wall.
        let beside_nothing = |offset| rise(offset) + height < Fragment::EMPTY.height / 2.;
        let rim = if [[-1, 0], [1, 0], [0, -1], [0, 1]]
            .into_iter()
            .any(beside_nothing)
        {
            0.4
        } else {
            1.
        };
        let colour =
            reflect(normal, material, &exposure) * rim + spill * (material.colour * 1.8 + 0.16);
        let glow = material
            .glow
            .max(ramp(0.02, 0.6, spill.max_element()) * 0.6);
        Pixel::opaque(
            colour
                .map(shoulder)
                .lerp(material.colour, material.glow)
                .min(Vec3::ONE),
            glow,
        )
    });
    lit.resolve()
}
