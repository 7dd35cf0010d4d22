//! The shaders' source and entry points.

use super::lookups::Lookups;
use super::stores::Stage;
use crate::render::job::Features;

macro_rules! sources {
    ($($stem:literal)*) => {
        concat!($(include_str!(concat!("../../../shaders/", $stem, ".wgsl"))),*)
    };
}

const FLAT_SOURCE: &str = sources!(
    "fixed" "records" "packing" "bindings" "screen" "rays" "walk" "walls" "rows" "planes" "sky"
    "sprites" "sampler" "light" "overlay" "target" "compute" "world" "plain" "compose"
    "depth_buffer"
);

const HEIGHTS_SOURCE: &str = sources!(
    "heights" "storeys" "span_bindings" "spans" "windows" "pieces" "facades" "terraces" "ladders"
    "relief" "bands" "runs"
);

/// All that a flat frame needs.
pub fn flat_source(lookups: Lookups) -> String {
    [FLAT_SOURCE, lookups.source()].concat()
}

/// A frame with heights has a module of its own, so that a flat one never waits for it.
pub fn whole_source(lookups: Lookups) -> String {
    flat_source(lookups) + HEIGHTS_SOURCE
}

pub const ROWS_IN_WORKGROUP: u32 = 64;
pub const LIGHT_WORKGROUP_SIDE: u32 = 8;
/// Those of a quad that is drawn as a list of triangles.
pub const QUAD_VERTICES: u32 = 6;

/// A compute shader.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kernel {
    Rays,
    Rows,
    Light,
    PlainRuns,
    Spans,
    UnitRows,
    Sorting,
    Runs,
}

/// A vertex shader `place_NAME`, and a fragment shader `draw_NAME`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Drawing {
    PlainPlanes,
    PlainSky,
    PlainWalls,
    Planes,
    Walls,
    Edges,
    Layers,
    Sprites,
    OpenSprites,
    Terraces,
    OpenAir,
    Facades,
    Mixed,
    ReliefLayers,
    ReliefSprites,
    /// The overlay pass, where no item lies, where one of some kind does, and where any may.
    BareTile,
    FillTile,
    BlitTile,
    SmoothBlitTile,
    Frame,
    Depths,
    Covers,
}

pub struct EntryPoint {
    pub name: &'static str,
    pub stage: Stage,
    /// Those of a frame's features that it reads. Others must not make it compile again.
    pub features: Features,
}

impl Kernel {
    pub fn entry_point(self, frame: Features) -> EntryPoint {
        let (name, stage) = match self {
            Self::Rays => ("cast_rays", Stage::Rays),
            Self::Rows => ("set_up_rows", Stage::Rays),
            Self::Light => ("light_rows", Stage::Light),
            Self::PlainRuns => ("find_plain_runs", Stage::Light),
            Self::Spans => ("cast_spans", Stage::Spans),
            Self::UnitRows => ("set_up_unit_rows", Stage::Spans),
            Self::Sorting => ("sort_spans", Stage::Sorting),
            Self::Runs => ("find_runs", Stage::Runs),
        };
        let features = Features {
            shaded: frame.shaded
                && matches!(self, Self::Rays | Self::Rows | Self::Light | Self::Sorting),
            layers: frame.layers && self == Self::Rays,
            sky: frame.sky && self == Self::Rays,
            heights: frame.heights,
            ..Features::default()
        };
        EntryPoint {
            name,
            stage,
            features,
        }
    }
}

impl Drawing {
    pub fn entry_point(self, frame: Features) -> EntryPoint {
        let (name, stage) = match self {
            Self::PlainPlanes => ("plain_planes", Stage::World),
            Self::PlainSky => ("plain_sky", Stage::World),
            Self::PlainWalls => ("plain_walls", Stage::World),
            Self::Planes => ("planes", Stage::World),
            Self::Walls => ("walls", Stage::World),
            Self::Edges => ("edges", Stage::World),
            Self::Layers => ("layers", Stage::World),
            Self::Sprites => ("sprites", Stage::World),
            Self::OpenSprites => ("open_sprites", Stage::World),
            Self::Terraces => ("terraces", Stage::Relief),
            Self::OpenAir => ("open_air", Stage::Relief),
            Self::Facades => ("facades", Stage::Relief),
            Self::Mixed => ("mixed", Stage::Relief),
            Self::ReliefLayers => ("relief_layers", Stage::Relief),
            Self::ReliefSprites => ("relief_sprites", Stage::Relief),
            Self::BareTile => ("bare_tile", Stage::Compose),
            Self::FillTile => ("fill_tile", Stage::Compose),
            Self::BlitTile => ("blit_tile", Stage::Compose),
            Self::SmoothBlitTile => ("smooth_blit_tile", Stage::Compose),
            Self::Frame => ("frame", Stage::Compose),
            Self::Depths => ("depths", Stage::Compose),
            Self::Covers => ("covers", Stage::Compose),
        };
        let is_surface = stage != Stage::Compose;
        let features = Features {
            smooth: frame.smooth && is_surface,
            shaded: frame.shaded && is_surface && !matches!(self, Self::PlainSky | Self::OpenAir),
            depth: frame.depth && is_surface,
            heights: frame.heights && is_surface,
            layers: frame.layers && matches!(self, Self::Sprites | Self::ReliefSprites),
            flat: frame.flat && self == Self::Planes,
            sky: frame.sky && matches!(self, Self::Planes | Self::Sprites),
            supersampled: frame.supersampled && !is_surface,
        };
        EntryPoint {
            name,
            stage,
            features,
        }
    }

    /// Whether its quads are one list of triangles. Otherwise each is an instance of a strip.
    pub fn is_listed(self) -> bool {
        matches!(
            self,
            Self::Sprites
                | Self::OpenSprites
                | Self::Terraces
                | Self::OpenAir
                | Self::Facades
                | Self::Mixed
        )
    }
}
