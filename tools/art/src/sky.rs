//! The sky over the mountains: at dusk, in the morning, and in a storm by night.

use crate::material::{gradient, rgb};
use crate::math::{mix, ramp};
use crate::noise::Noise;
use crate::picture::{Picture, Pixel};
use glam::{Vec2, Vec3, vec2};

const WIDTH: usize = 1024;
const HEIGHT: usize = 512;
const ZENITH: u32 = 0x141a3a;

// In this file `p` is x round the picture and y up from the horizon, both 0..1.

fn dusk_air(y: f32) -> Vec3 {
    let stops = [
        0xffd890, 0xffc878, 0xffbc6c, 0xf89458, 0xd0665c, 0x8c4c70, 0x503c6c, 0x2c2c58, 0x1a2044,
        ZENITH, ZENITH,
    ];
    smooth_gradient(&stops, y)
}

fn smooth_gradient(stops: &[u32], y: f32) -> Vec3 {
    // Averaging along the gradient rounds the corners at its stops.
    (-2..=2)
        .map(|i| gradient(stops, y + i as f32 * 0.02))
        .sum::<Vec3>()
        / 5.
}

fn stars(p: Vec2, noise: Noise) -> f32 {
    let star = noise.cell(p, [96, 48]);
    let magnitude = star.dice.unit(0).powi(7);
    ramp(0.075 + magnitude * 0.06, 0., star.offset.length())
        * magnitude
        * 1.3
        * ramp(0.5, 0.8, p.y)
        * ramp(0.97, 0.88, p.y)
}

fn cloud(p: Vec2, noise: Noise, octaves: i32) -> f32 {
    // Clouds flatten with distance, towards the horizon.
    let q = vec2(p.x, (p.y + 0.05).ln() * 0.62);
    let curl = vec2(
        noise.fork(1).fractal(q, [8, 10], 3) * 0.014,
        noise.fork(2).fractal(q, [5, 6], 2) * 0.02,
    );
    noise.fractal(q + curl, [4, 9], octaves) + 0.22
        - ramp(0.58, 0.97, p.y) * 0.9
        - ramp(0.45, 0.25, p.y) * 0.2
}

fn dusk_heavens(p: Vec2, noise: Noise) -> Vec3 {
    let clear = dusk_air(p.y) + rgb(0xe8f0ff) * stars(p, noise.fork(3));
    let density = cloud(p, noise, 7);
    // The sun has set, so the undersides are the lit ones.
    let near = density - cloud(p + vec2(-0.002, -0.008), noise, 6);
    let far = density - cloud(p + vec2(-0.006, -0.03), noise, 3);
    let light = 0.36 + near * 0.6 + far * 0.42 - density * 0.3 + (0.55 - p.y) * 0.95;
    let colour = gradient(
        &[0x282648, 0x4a345c, 0x8c4464, 0xdc645c, 0xff9c5c, 0xffdc9c],
        light,
    );
    clear.lerp(
        colour,
        ramp(-0.08, 0.3, density) * ramp(0.95, 0.82, p.y) * 0.96,
    )
}

/// Sharp crests with gullies between, about 0..1.
fn ridges(p: Vec2, noise: Noise, cells: [i32; 2], octaves: i32) -> f32 {
    let crest = |octave: i32| {
        1. - noise
            .fork(octave)
            .fractal(p + 0.31, cells.map(|n| n << octave), 1)
            .abs()
            * 1.5
    };
    (0..octaves)
        .map(|octave| crest(octave) * 0.48f32.powi(octave + 1))
        .sum()
}

/// The colours of the mountains at one time of day.
struct Daylight {
    shadow: u32,
    /// The lit rock of each range, from far to near.
    rock: [u32; 4],
    /// In shadow, and lit.
    snow: [u32; 2],
    haze: u32,
}

fn mountains(mut colour: Vec3, p: Vec2, noise: Noise, light: &Daylight) -> Vec3 {
    // From far to near: foot, height, peaks, haze, snow line.
    let ranges = [
        (0.17, 0.3, 5, 0.36, 0.31),
        (0.13, 0.22, 4, 0.13, 0.31),
        (0.09, 0.17, 5, 0.06, 1.),
        (0.04, 0.13, 3, 0., 1.),
    ];
    for (index, (foot, height, peaks, haze, snow_line)) in (0..).zip(ranges) {
        let noise = noise.fork(20 + index);
        let profile = |x: f32, octaves| ridges(vec2(x, 0.), noise, [peaks, 1], octaves);
        let pines = if index == 3 {
            ridges(vec2(p.x, 0.), noise, [150, 1], 1) * 0.03
        } else {
            0.
        };
        let depth = foot + height * profile(p.x, 7) + pines - p.y;
        if depth < 0. {
            continue;
        }
        let spur = p.x + noise.fractal(p, [9, 14], 5) * depth.min(0.06) * 0.16;
        let crags = |dx: f32| ridges(vec2(p.x + dx, p.y), noise.fork(9), [20, 9], 5);
        let facing =
            (profile(spur + 0.002, 3) - profile(spur - 0.002, 3)) * 24. * ramp(0.16, 0.02, depth)
                + (crags(0.001) - crags(-0.001)) * 6.;
        let lit = ramp(-0.25, 0.5, facing);
        let snow = ramp(-0.012, 0.012, p.y - snow_line + (0.6 - crags(0.)) * 0.16);
        let rock = rgb(light.shadow).lerp(rgb(light.rock[index as usize]), lit);
        let slope = rock.lerp(rgb(light.snow[0]).lerp(rgb(light.snow[1]), lit), snow);
        let mist = ramp(
            foot + height * 0.7,
            foot - 0.04,
            p.y + noise.fractal(p, [6, 16], 3) * 0.025,
        );
        colour = slope.lerp(rgb(light.haze), mix(haze, (haze * 2. + 0.1).min(0.9), mist));
    }
    colour
}

fn panorama(noise: Noise, heavens: fn(Vec2, Noise) -> Vec3, light: &Daylight) -> Picture {
    let sample = |texel: Vec2| {
        let p = vec2(texel.x / WIDTH as f32, 1. - texel.y / HEIGHT as f32);
        Pixel::opaque(mountains(heavens(p, noise), p, noise, light), 0.)
    };
    Picture::sampled(WIDTH, HEIGHT, sample).resolve()
}

pub fn dusk(noise: Noise) -> Picture {
    let light = Daylight {
        shadow: 0x1e2340,
        rock: [0x6c4c64, 0x5c4460, 0x343050, 0x242844],
        snow: [0x62689c, 0xffbca8],
        haze: 0x9c6480,
    };
    panorama(noise, dusk_heavens, &light)
}

/// How much light from above reaches a cloud: about -1 to 1.
fn lit_from_above(p: Vec2, noise: Noise, density: f32) -> f32 {
    let near = density - cloud(p + vec2(-0.002, 0.008), noise, 5);
    let far = density - cloud(p + vec2(-0.006, 0.03), noise, 3);
    near * 0.55 + far * 0.45
}

fn morning_heavens(p: Vec2, noise: Noise) -> Vec3 {
    let air = [
        0xfff0d0, 0xfff0d0, 0xfcecd0, 0xdce8e8, 0xacd4f0, 0x84bcec, 0x68a4e4, 0x5490dc, 0x4884d4,
        0x4480d0, 0x4480d0,
    ];
    let density = cloud(p, noise, 6);
    let light = 0.72 + lit_from_above(p, noise, density) * 0.8 - density * 0.25;
    let colour = gradient(&[0x8ca0c8, 0xb8c4dc, 0xf0e8e4, 0xfffcf0], light);
    let cover = ramp(0.1, 0.42, density) * ramp(0.95, 0.82, p.y);
    smooth_gradient(&air, p.y).lerp(colour, cover)
}

pub fn morning(noise: Noise) -> Picture {
    let light = Daylight {
        shadow: 0x2c4864,
        rock: [0x9c98a0, 0x8c8c84, 0x5c8060, 0x3c6844],
        snow: [0x94b0dc, 0xfff8e8],
        haze: 0xa8c4dc,
    };
    panorama(noise.fork(31), morning_heavens, &light)
}

/// The moon itself is out of sight, since a sky repeats round the horizon.
fn storm_heavens(p: Vec2, noise: Noise) -> Vec3 {
    let air = [
        0x6c90b0, 0x6c90b0, 0x587ca0, 0x38547c, 0x223458, 0x141e38, 0x0e1426, 0x0e1426,
    ];
    let clear = smooth_gradient(&air, p.y) + rgb(0xe8f0ff) * stars(p, noise.fork(3));
    let density = cloud(p, noise, 6);
    let light = 0.44 + lit_from_above(p, noise, density) * 0.75 - density * 0.3;
    let colour = gradient(&[0x101422, 0x222c44, 0x485c7c, 0x90a8c4, 0xe0ecf8], light);
    let cover = ramp(-0.2, 0.15, density) * ramp(0.95, 0.82, p.y);
    clear.lerp(colour, cover * 0.97)
}

pub fn storm(noise: Noise) -> Picture {
    let light = Daylight {
        shadow: 0x0e1424,
        rock: [0x38486c, 0x2c3c58, 0x1c2840, 0x141e30],
        snow: [0x34446c, 0xb0c8e8],
        haze: 0x3c5070,
    };
    panorama(noise.fork(32), storm_heavens, &light)
}
