//! A level as triangles, in chunks that are culled and sorted for each view, and its sprites.

use std::collections::BTreeMap;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::light_map::{LightMap, light_at_point};
use super::quads::{self, Kind, Quad};
use crate::Sprite;
use crate::fixed::Q8_ONE;
use crate::records::{FULL_SIZE, unpack, unpack_light};
use crate::render::job::Job;
use crate::scene::Place;

/// Cells along the side of a chunk.
const CHUNK: i32 = 4;
/// A quad's corners, as two triangles.
const TRIANGLES: [usize; 6] = [0, 1, 2, 0, 2, 3];
const UNIT_SQUARE: [[usize; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];
/// The share of a cell's width at which its far edge takes its light.
const FAR_EDGE: f64 = 0.9999;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Vertex {
    point: [f32; 3],
    uv: [f32; 2],
    light: [f32; 3],
}

/// One draw call.
pub struct Batch {
    pub kind: Kind,
    pub texture: u32,
    pub vertices: Range<u32>,
}

pub struct Model {
    pub vertices: Vec<Vertex>,
    pub light_map: LightMap,
    /// By the middle of each. The plain around the map has none.
    chunks: Vec<(Option<[f64; 2]>, Vec<Batch>)>,
}

impl Model {
    pub fn new(job: &Job<'_>) -> Self {
        let mut light_map = LightMap::default();
        let mut sorted = BTreeMap::<Option<Place>, BTreeMap<(Kind, u32), Vec<Vertex>>>::new();
        let mut add = |chunk: Option<Place>, cell: Place, quad: Quad| {
            let batch = sorted
                .entry(chunk)
                .or_default()
                .entry((quad.kind, quad.texture));
            (batch.or_default()).extend(lit_triangles(job, cell, &quad, &mut light_map));
        };
        let [width, height] = job.scene.size().map(|side| side as i32);
        for cell in (-1..=height).flat_map(|y| (-1..=width).map(move |x| [x, y])) {
            for quad in quads::seen_in(job, cell) {
                add(Some(cell.map(|part| part.div_euclid(CHUNK))), cell, quad);
            }
        }
        for quad in quads::plain_around(job) {
            add(None, [-1, -1], quad);
        }

        let (mut vertices, mut chunks) = (Vec::<Vertex>::new(), Vec::new());
        for (chunk, batches) in sorted {
            let middle =
                |place: Place| place.map(|part| (f64::from(part) + 0.5) * f64::from(CHUNK));
            let batches = batches.into_iter().map(|((kind, texture), triangles)| {
                append(&mut vertices, kind, texture, &triangles)
            });
            chunks.push((chunk.map(middle), batches.collect()));
        }
        let [across, down] = light_map.size().map(|side| side as f32);
        for Vertex { light, .. } in &mut vertices {
            *light = [light[0] / across, light[1] / down, 0.0];
        }
        Self {
            vertices,
            light_map,
            chunks,
        }
    }

    /// The batches that may be in sight, nearest first, so that the depth test spares the most.
    pub fn batches_in_sight(&self, job: &Job<'_>) -> Vec<&Batch> {
        let radius = f64::from(CHUNK) * std::f64::consts::FRAC_1_SQRT_2;
        let distance = |middle| middle_distance(job, middle, radius);
        let mut seen = Vec::from_iter(self.chunks.iter().filter_map(|(middle, batches)| {
            Some((middle.map_or(Some(f64::INFINITY), distance)?, batches))
        }));
        seen.sort_by(|one, other| one.0.total_cmp(&other.0));
        seen.into_iter().flat_map(|(_, batches)| batches).collect()
    }
}

fn append(vertices: &mut Vec<Vertex>, kind: Kind, texture: u32, triangles: &[Vertex]) -> Batch {
    let first = vertices.len() as u32;
    vertices.extend(triangles);
    Batch {
        kind,
        texture,
        vertices: first..vertices.len() as u32,
    }
}

/// How far the middle of a circle is from the eye, unless all of it is outside the view's wedge.
fn middle_distance(job: &Job<'_>, [x, y]: [f64; 2], radius: f64) -> Option<f64> {
    let ([eye_x, eye_y], [east, south]) = (job.view.camera.position(), job.view.camera.forward());
    let ahead = (x - eye_x) * east + (y - eye_y) * south;
    let aside = (y - eye_y) * east - (x - eye_x) * south;
    let focal = f64::from(job.params.focal[0]) / f64::from(Q8_ONE);
    let slope = f64::from(job.params.size[0]) / 2.0 / focal;
    (aside.abs() - slope * ahead <= radius * slope.hypot(1.0)).then(|| ahead.hypot(aside))
}

/// A quad's vertices, whose light is in texels of the light map. It is read within `cell`.
fn lit_triangles(job: &Job<'_>, cell: Place, quad: &Quad, light_map: &mut LightMap) -> [Vertex; 6] {
    let [first, right, _, below] = quad.corners;
    let tile = light_map.add(|[across, down]| {
        let mut point = [0, 1, 2].map(|axis| {
            first[axis] + across * (right[axis] - first[axis]) + down * (below[axis] - first[axis])
        });
        for axis in 0..2 {
            let low = f64::from(cell[axis]);
            point[axis] = (point[axis] + quad.light_offset[axis]).clamp(low, low + FAR_EDGE);
        }
        light_at_point(job, point)
    });
    TRIANGLES.map(|corner| {
        let [across, down] = UNIT_SQUARE[corner];
        Vertex {
            point: quad.corners[corner].map(|part| part as f32),
            uv: quad.uvs[corner].map(|part| part as f32),
            light: [tile[across][0], tile[down][1], 0.0],
        }
    })
}

/// The sprites in the view's wedge, as quads that face the eye, with a batch for each texture.
pub fn sprites_in_sight(job: &Job<'_>) -> (Vec<Vertex>, Vec<Batch>) {
    let (mut sorted, mut vertices) = (BTreeMap::<u32, Vec<Vertex>>::new(), Vec::new());
    let eye = job.view.camera.position();
    for sprite in job.view.sprites {
        let to_eye = [0, 1].map(|axis| eye[axis] - sprite.position[axis]);
        let texture = sprite.texture_seen_from(to_eye).number();
        let [across, down] = unpack(job.tables.mip(texture, FULL_SIZE).size).map(f64::from);
        let width = f64::from(sprite.scale) * job.view.lens.sprite_width * across / down;
        if middle_distance(job, sprite.position, width).is_some() {
            (sorted.entry(texture).or_default()).extend(billboard(job, sprite, width));
        }
    }
    let batches = (sorted.into_iter())
        .map(|(texture, triangles)| append(&mut vertices, Kind::Cutout, texture, &triangles))
        .collect();
    (vertices, batches)
}

fn billboard(job: &Job<'_>, sprite: &Sprite, width: f64) -> [Vertex; 6] {
    let ([x, y], [east, south]) = (sprite.position, job.view.camera.forward());
    let [foot, height, bias] = [sprite.elevation, sprite.scale, sprite.depth_bias].map(f64::from);
    let light = unpack_light(light_at_point(job, [x, y, foot + height.min(1.0) / 2.0]));
    TRIANGLES.map(|corner| {
        let [u, v] = UNIT_SQUARE[corner].map(|part| part as f64);
        let aside = (u - 0.5) * width;
        let point = [
            x - bias * east - aside * south,
            y - bias * south + aside * east,
            foot + (1.0 - v) * height,
        ];
        Vertex {
            point: point.map(|part| part as f32),
            uv: [u as f32, v as f32],
            light: light.map(|channel| channel as f32 / Q8_ONE as f32),
        }
    })
}
