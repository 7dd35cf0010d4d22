//! The work that every back end shares, done on the CPU before it starts.

mod heights;
mod light;
mod margins;
mod overlay;
mod params;
pub mod projection;
pub mod sprites;

use super::job::{Job, Tables};
use crate::error::Result;
use crate::journal::{Table, Version};
use crate::records::{MIP_SIZES, Mip, OverlayItem, Params};
use crate::{Scene, View};
use heights::HeightTable;
use light::{Lightmap, Terrain};

/// What a renderer keeps of the last scene that it drew.
#[derive(Default)]
pub struct Setup {
    /// The scene's mipmaps, with each animation at its current frame.
    mips: Table<Mip>,
    mips_seen: Version,
    heights: HeightTable,
    lightmap: Lightmap,
    overlay_items: Vec<OverlayItem>,
}

impl Setup {
    /// Checks a view, and catches up with it and its scene.
    pub fn prepare(&mut self, scene: &Scene, view: &View<'_>) -> Result<()> {
        params::check(view)?;
        self.follow_textures(scene, view.seconds);
        if params::has_heights(scene, view) {
            self.heights.update(scene);
        } else if !self.heights.cells.is_empty() {
            self.heights = HeightTable::default();
        }
        if view.lighting {
            let heights = &self.heights.cells;
            self.lightmap
                .update(Terrain { scene, heights }, view.lights);
        }
        overlay::clip_all(
            scene,
            view,
            &tables(scene, &self.mips, &self.heights, &self.lightmap),
            &mut self.overlay_items,
        )
    }

    /// Checks a view, and takes up only its textures. It serves to ask what a pixel shows.
    pub fn for_queries(scene: &Scene, view: &View<'_>) -> Result<Self> {
        params::check(view)?;
        let mut setup = Self::default();
        setup.follow_textures(scene, view.seconds);
        Ok(setup)
    }

    /// The job of drawing the colours or the depths of the view that was prepared.
    pub fn job<'a>(&'a self, scene: &'a Scene, view: &'a View<'a>, depth: bool) -> Job<'a> {
        let tables = tables(scene, &self.mips, &self.heights, &self.lightmap);
        let features = params::features(scene, view, depth);
        let overlay_items = if depth { &[] } else { &self.overlay_items[..] };
        Job {
            scene,
            view,
            params: Params {
                highest: self.heights.highest(),
                ..params::params(scene, view, &tables, features)
            },
            features,
            tables,
            overlay_items,
        }
    }

    /// Catches up with the textures that were edited, and with those that are animated.
    fn follow_textures(&mut self, scene: &Scene, seconds: f64) {
        let atlas = &scene.atlas;
        let millis = (seconds * 1000.0).round() as u64;
        let mips_of = |number: u32| atlas.frame_at(number, millis).copied().unwrap_or_default();
        match atlas.edits.since(self.mips_seen) {
            Some(edited) => {
                for &number in edited.iter().chain(&atlas.animated) {
                    self.mips
                        .write((number * MIP_SIZES) as usize, &mips_of(number));
                }
            }
            None => self.mips = Vec::from_iter(atlas.numbers().flat_map(mips_of)).into(),
        }
        self.mips_seen = atlas.edits.version();
    }
}

fn tables<'a>(
    scene: &'a Scene,
    mips: &'a Table<Mip>,
    heights: &'a HeightTable,
    lightmap: &'a Lightmap,
) -> Tables<'a> {
    Tables {
        texels: &scene.atlas.texels,
        mips,
        cells: &scene.ray_map.cells,
        heights: &heights.cells,
        slabs: &scene.ray_map.slabs,
        patches: lightmap.patch_table(),
        light_samples: &lightmap.patches.samples,
    }
}
