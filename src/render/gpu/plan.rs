//! Which shaders draw a world, and how much work each is given.

use super::shaders::{Drawing, Kernel, LIGHT_WORKGROUP_SIDE, ROWS_IN_WORKGROUP};
use super::stores::{GROUP, MAX_RUNS, STRIPE, Stage};
use crate::render::job::{Features, Job};

/// The most rows that one invocation lights a probe in. It skips those that walls hide.
const ROWS_PER_LIGHT_INVOCATION: u32 = 16;

/// A kernel, and its workgroups across and down.
pub type Dispatch = (Kernel, [u32; 2]);
/// A drawing, and its number of quads.
pub type Draw = (Drawing, u32);

pub struct Plan {
    pub rays: Vec<Dispatch>,
    pub light: Vec<Dispatch>,
    pub world: Vec<Draw>,
    /// Each has a quad for every billboard.
    pub sprites: &'static [Drawing],
    /// That of the world and the sprites.
    pub stage: Stage,
}

impl Plan {
    pub fn of(job: &Job<'_>) -> Self {
        if job.features.heights {
            Self::with_heights(job)
        } else {
            Self::flat(job)
        }
    }

    fn flat(job: &Job<'_>) -> Self {
        let ([width, height], features) = (job.params.size, job.features);
        let (groups, row_groups) = (width.div_ceil(GROUP), height.div_ceil(ROWS_IN_WORKGROUP));
        let mut plan = Self {
            rays: vec![(Kernel::Rays, [groups, 1])],
            light: Vec::new(),
            world: vec![
                (Drawing::Planes, 2 * groups),
                (Drawing::Walls, groups),
                (Drawing::Edges, 2 * groups),
            ],
            sprites: &[Drawing::Sprites, Drawing::OpenSprites],
            stage: Stage::World,
        };
        // Floors and ceilings of one colour read no rows, but for their light or their depth.
        if !features.flat || features.shaded || features.depth {
            plan.rays.push((Kernel::Rows, [row_groups, 1]));
        }
        if features.shaded {
            let probes = [
                job.params.probes_across(),
                height.div_ceil(ROWS_PER_LIGHT_INVOCATION),
            ];
            let workgroups = probes.map(|side| side.div_ceil(LIGHT_WORKGROUP_SIDE));
            plan.light.push((Kernel::Light, workgroups));
        }
        if features.smooth && !features.depth {
            plan.add_plain_quads(features, groups);
        }
        if features.layers {
            plan.world.push((Drawing::Layers, groups));
        }
        plan
    }

    /// They go first, as the walls' edges are drawn over planes.
    fn add_plain_quads(&mut self, features: Features, groups: u32) {
        self.world.insert(0, (Drawing::PlainWalls, groups));
        if !features.flat {
            self.light.push((Kernel::PlainRuns, [2 * groups, 1]));
            self.world.insert(0, (Drawing::PlainPlanes, 2 * groups));
        }
        if features.sky {
            self.world.insert(0, (Drawing::PlainSky, 2 * groups));
        }
    }

    fn with_heights(job: &Job<'_>) -> Self {
        let [width, height] = job.params.size;
        let stripes = width.div_ceil(STRIPE);
        let runs = stripes * MAX_RUNS;
        let mut plan = Self {
            rays: vec![
                (Kernel::Spans, [stripes, 1]),
                (Kernel::UnitRows, [height.div_ceil(ROWS_IN_WORKGROUP), 1]),
            ],
            light: vec![
                (Kernel::Sorting, [stripes, 1]),
                (Kernel::Runs, [stripes, 1]),
            ],
            world: vec![
                (Drawing::Terraces, runs),
                (Drawing::OpenAir, runs),
                (Drawing::Facades, runs),
                (Drawing::Mixed, runs),
            ],
            sprites: &[Drawing::ReliefSprites],
            stage: Stage::Relief,
        };
        if job.features.layers {
            plan.world.push((Drawing::ReliefLayers, stripes));
        }
        plan
    }
}
