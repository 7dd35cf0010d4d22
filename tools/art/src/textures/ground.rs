//! What was there before the keep: rock, soil and liquids.

use super::relief::{Relief, Spot};
use super::substance::*;
use crate::material::*;
use crate::math::{floor, ramp, repeat};
use crate::outline::*;
use glam::{Vec2, vec2};
use std::f32::consts::TAU;

/// Rock broken into tilted slabs, `cells` across and down, and those into facets.
pub fn crags(s: Spot, cells: [i32; 2]) -> Relief {
    let bent = s.warped(4, 8.);
    let (slab, facet) = (bent.cell(1, cells), bent.cell(2, cells.map(|n| n * 3)));
    let tone = matte(0x8c8884)
        .blend(matte(0x948470), slab.dice.unit(0))
        .blend(STONE, ramp(-0.4, 0.9, s.clouds(3, 3, 2)) * 0.6)
        .shade(-0.3 * ramp(0.22, 0., slab.edge));
    let mut rock = hewn(s, tone, 1.);
    let open = ramp(-0.5, 0.3, s.clouds(4, 5, 1));
    rock.height += slab.edge.min(0.24) * 50. * (0.3 + open * 0.7)
        + slab.offset.dot(slab.dice.pair(1)) * 9. * ramp(0., 0.12, slab.edge)
        + facet.offset.dot(facet.dice.pair(1)) * 5.5 * ramp(-0.02, 0.3, facet.edge);
    let strata = bent.streaks(5, [2, 26], 2);
    rock.height += strata * 0.5;
    rock.shade(
        strata * 0.12 + facet.dice.signed(2) * 0.08 - 0.65 * ramp(0.04, 0., slab.edge) * open
            + 0.08,
    );
    rock
}

pub fn cave(s: Spot) -> Relief {
    let mut wall = crags(s, [3, 5]);
    weather(&mut wall, s);
    wall
}

pub fn rock(s: Spot) -> Relief {
    let mut roof = crags(s.with(s.noise.fork(6)), [4, 4]);
    roof.shade(-0.2);
    roof
}

pub fn cave_crystal(s: Spot) -> Relief {
    let mut wall = cave(s);
    for (cluster, (root, size)) in (0..).zip([
        ([84., 186.], 84.),
        ([190., 92.], 52.),
        ([200., 226.], 32.),
        ([48., 58.], 28.),
    ]) {
        let from_root = s.p - Vec2::from(root);
        wall.shade(
            -0.6 * ramp(
                size * 0.8,
                size * 0.2,
                (from_root + vec2(0., size * 0.2)).length(),
            ),
        );
        for (i, lean) in (0..).zip([-1.25, 1.2, -0.8, 0.75, 0.36, -0.4, 0.]) {
            let dice = s.noise.fork(cluster * 9 + i);
            let q =
                Vec2::from_angle(lean + dice.signed(0) * 0.12).rotate(from_root) * vec2(1., -1.);
            let length = size * (1. - f32::abs(lean) * 0.36) * (0.85 + dice.unit(1) * 0.2);
            let half = (length * 0.1 + 1.2) * (0.55 + 0.45 * (q.y / length).clamp(0., 1.)) * 1.3;
            let tip = (q.y - length + q.x.abs() * 1.4) * 0.6;
            let ridge = q.x.abs() - half * 0.36;
            let face = if tip > -half * 0.7 { 0.2 } else { 0. }
                - if ridge > 0. { q.x.signum() * 0.2 } else { 0. };
            let heat = 0.2
                + 0.42 * q.y / length
                + face
                + ramp(0.9, 0., ridge.abs()) * 0.2
                + s.clouds(7, 20, 2) * 0.07;
            wall.lay(
                (q.x.abs() - half).max(tip).max(-q.y),
                16. + i as f32,
                2.,
                arcane(heat),
            );
        }
        let rubble =
            rect(from_root, [0., 2.], [size * 0.12, 0.]) - size * 0.1 + s.clouds(8, 22, 2) * 3.;
        wall.lay(rubble, 24., 5., hewn(s, STONE.shade(-0.45), 2.));
    }
    wall
}

pub fn dirt(s: Spot) -> Relief {
    let (lumps, grit) = (s.clouds(10, 6, 4), s.clouds(11, 48, 2));
    let mut soil = Relief::new(
        lumps * 2.2 + grit * 0.4,
        matte(0x927658).shade(lumps * 0.18 + grit * 0.1 + s.clouds(12, 3, 2) * 0.14),
    );
    let crack = ramp(0.035, 0., s.warped(10, 4.).cell(13, [6, 6]).edge)
        * ramp(-0.1, 0.5, s.clouds(14, 3, 2));
    soil.height -= crack * 1.3;
    soil.shade(-0.35 * crack);
    for count in [26, 10] {
        let pebble = s.warped(16, 1.8).cell(count, [count; 2]);
        let radius = (pebble.dice.unit(0) - 0.55) * 0.62;
        let texels = 256. / count as f32;
        if radius > 0.1 {
            let tone = STONE
                .blend(matte(0xa89478), 0.4 + pebble.dice.unit(1) * 0.6)
                .shade(grit * 0.15);
            soil.emboss(
                (pebble.offset.length() - radius) * texels,
                radius * texels * 0.6,
                tone,
            );
        }
    }
    soil
}

pub fn grass(s: Spot) -> Relief {
    let patch = s.clouds(15, 4, 3);
    let mut turf = Relief::new(-1., matte(0x4c6232));
    for (layer, neighbour) in (0..3).flat_map(|layer| (0..9).map(move |i| (layer, i))) {
        let (x, y) = (
            floor(s.p.x / 8.) + neighbour % 3 - 1,
            floor(s.p.y / 8.) + neighbour / 3 - 1,
        );
        let dice = s
            .noise
            .fork(layer)
            .fork(x.rem_euclid(32) + y.rem_euclid(32) * 32);
        let middle = (vec2(x as f32, y as f32) + 0.5 + dice.pair(0) * 0.5) * 8.;
        let q = dice.pair(1).normalize_or(Vec2::X).rotate(s.p - middle);
        let height = dice.unit(2) * 1.5 + q.y * 0.12 + 1.;
        if height > turf.height {
            let green = gradient(
                &[0x4c7c3c, 0x6c9844, 0x8cac50, 0xb0b464],
                0.4 + patch * 0.35 + dice.signed(3) * 0.22,
            );
            let blade = Material {
                colour: green,
                ..MOSS
            }
            .shade(q.y * 0.035);
            turf.lay(
                leaf(q + vec2(q.y * q.y * 0.025, 0.), 1.5, 7.5),
                height,
                0.8,
                blade,
            );
        }
    }
    let flower = s.cell(16, [7, 7]);
    if flower.dice.unit(0) < 0.2 {
        let q = flower.offset * 36.6;
        turf.lay(
            circle(radial(q, 5), [2.2, 0.], 1.5),
            4.5,
            0.8,
            matte(flower.dice.pick(1, &[0xe4e0d0, 0xb8a8dc])),
        );
        turf.paint(q.length() - 1.2, matte(0xe8b030));
    }
    turf
}

/// Noise that changes through the loop and ends where it began.
pub fn churn(s: Spot, key: i32, cells: i32, octaves: i32) -> f32 {
    Vec2::from_angle(s.phase * TAU).dot(vec2(
        s.clouds(key, cells, octaves),
        s.clouds(key + 1, cells, octaves),
    ))
}

pub fn lava(s: Spot) -> Relief {
    let bent = s.warped(5, 8.);
    let (raft, crazing) = (bent.cell(20, [4, 4]), bent.cell(21, [13, 13]));
    let shore = 5. + s.clouds(22, 4, 2) * 6. - raft.edge * 64.;
    let swirl = repeat(shore * 0.2 + churn(bent, 23, 8, 2) * 0.6, 1.).abs();
    let heat = 0.36 + 0.36 * ramp(-1., 8., shore) + churn(bent, 25, 5, 2) * 0.13 + swirl * 0.2;
    let mut flow = Relief::from(fire(heat));
    let mut crust = hewn(s, matte(0x54403e), 1.2);
    crust.height += crazing.edge.min(0.2) * 7.;
    crust.stain(ramp(-7., 0., shore), fire(0.2));
    crust.stain(
        ramp(0.07, 0., crazing.edge) * ramp(-26., -2., shore),
        fire(heat + 0.05),
    );
    flow.lay(shore, 3., 3., crust);
    flow
}

pub fn water(s: Spot) -> Relief {
    let swell = churn(s, 30, 5, 2);
    let bent = s
        .warped(4, 9.)
        .shifted(vec2(swell, churn(s, 32, 5, 2)) * 3.);
    let caustic = |key, cells| ramp(0.2, -0.05, bent.cell(key, [cells; 2]).edge).powi(3);
    let depth = gradient(
        &[0x245c7c, 0x327e94, 0x4ca0a8],
        0.5 + s.clouds(34, 3, 2) * 0.4 + swell * 0.12,
    );
    let mut pool = Relief::new(
        swell * 1.8,
        Material {
            colour: depth,
            ..glossy(0)
        },
    );
    pool.stain(
        caustic(35, 5) * (0.35 + 0.3 * s.clouds(37, 4, 1)) + caustic(36, 9) * 0.12,
        matte(0xb4ece8),
    );
    pool
}
