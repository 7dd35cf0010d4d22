//! What a back end is given to draw one picture.

use crate::fixed::Q16_ONE;
use crate::journal::Table;
use crate::records::{HeightCell, MIP_SIZES, MapCell, Mip, OverlayItem, Params, Slab};
use crate::{Scene, View};

/// The arrays that last from frame to frame.
#[derive(Clone, Copy)]
pub struct Tables<'a> {
    pub texels: &'a Table<u32>,
    pub mips: &'a Table<Mip>,
    pub cells: &'a Table<MapCell>,
    /// For each cell of the map without its padding. It is empty unless the frame has heights.
    pub heights: &'a Table<HeightCell>,
    pub slabs: &'a Table<Slab>,
    /// For each cell, its patch of light.
    pub patches: &'a Table<u32>,
    pub light_samples: &'a Table<u32>,
}

impl Tables<'_> {
    /// A texture's mip level that is about 2^`log2_size` texels across.
    #[inline]
    pub fn mip(&self, texture: u32, log2_size: u32) -> Mip {
        self.mips[(texture * MIP_SIZES + log2_size) as usize]
    }
}

/// Which of the rules a picture needs. The fast back ends leave the others out of their loops.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Features {
    pub smooth: bool,
    /// Light or fog.
    pub shaded: bool,
    /// Some wall is see-through.
    pub layers: bool,
    /// Floor and ceiling are [`Params::flat_colours`].
    pub flat: bool,
    pub sky: bool,
    /// The world is twice the picture's width and height.
    pub supersampled: bool,
    /// The picture holds depths in place of colours.
    pub depth: bool,
    /// The picture is drawn by spans.
    pub heights: bool,
}

/// One picture, of colours or of depths.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub scene: &'a Scene,
    pub view: &'a View<'a>,
    pub params: Params,
    pub features: Features,
    pub tables: Tables<'a>,
    pub overlay_items: &'a [OverlayItem],
}

impl Job<'_> {
    /// Whether the world is drawn at a render scale under 1.
    pub fn is_enlarged(&self) -> bool {
        self.params.world_step < Q16_ONE
    }

    /// Whether the picture is more than the world as it is drawn.
    #[cfg(feature = "gpu")]
    pub fn is_composed(&self) -> bool {
        self.features.supersampled || self.is_enlarged() || !self.overlay_items.is_empty()
    }
}
