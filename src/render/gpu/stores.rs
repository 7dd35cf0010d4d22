//! The textures that carry one pass's results to the next: their sizes, and who binds them where.

use wgpu::TextureFormat;

use super::lookups::Lookups;
use crate::records::{MAX_LAYERS, MAX_STOREYS, Params};
use crate::render::reference::ladders::STEPS_IN_STOREY;
use crate::render::reference::windows::MAX_SPANS;

/// Columns in a workgroup of rays, and under one quad of a flat frame.
pub const GROUP: u32 = 128;
/// The same for a frame with heights.
pub const STRIPE: u32 = 64;
/// The quads of one stripe.
pub const MAX_RUNS: u32 = 16;
/// Rows that share a word in a column's index of spans.
pub const BAND_ROWS: u32 = 16;
/// A wall or a sorted span takes this many entries of four words, and a span as it is found fewer.
pub const RECORD_ENTRIES: u32 = 3;
pub const SPAN_ENTRIES: u32 = 2;
/// What a plain quad needs of a row, or of a column's walls, comes after the rest.
pub const PLAIN_ROW_ENTRY: u32 = 2;
pub const PLAIN_WALL_ENTRY: u32 = RECORD_ENTRIES * (1 + MAX_LAYERS as u32);
/// A column's see-through walls come before its spans.
pub const FIRST_SPAN_SLOT: u32 = MAX_LAYERS as u32;
pub const MAX_RUNGS: u32 = MAX_STOREYS * STEPS_IN_STOREY + 1;

/// A texture is written at this many bindings more than where it is read.
const TO_WRITTEN: u32 = 8;

/// A texture of bind group 1. Its number is where the shaders read it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Store {
    Walls = 0,
    Columns,
    Groups,
    Rows,
    Probes,
    World,
    PlainRuns,
    Spans = 16,
    Sorted,
    Rungs,
    Bands,
    UnitRows,
    Runs,
}

impl Store {
    pub fn format(self) -> TextureFormat {
        match self {
            Self::World => TextureFormat::Rgba8Unorm,
            Self::Probes | Self::Rungs | Self::Bands => TextureFormat::R32Uint,
            _ => TextureFormat::Rgba32Uint,
        }
    }

    /// A shader can count on only four storage textures, and the texels are one of them.
    pub fn is_read_as_storage(self, lookups: Lookups) -> bool {
        use Store::{Bands, Columns, Probes, Rows, Rungs, Sorted, UnitRows, Walls};
        matches!(self, Walls | Rows | Probes | Sorted | Bands | UnitRows)
            || matches!((self, lookups), (Columns | Rungs, Lookups::Stored))
    }

    pub fn size(self, params: &Params) -> [u32; 2] {
        let ([width, height], slots) = (params.size, FIRST_SPAN_SLOT + MAX_SPANS);
        match self {
            Self::Walls => [width, PLAIN_WALL_ENTRY + 1],
            // The second entry is the tally of a frame with heights.
            Self::Columns => [width, 2],
            Self::Groups => [width.div_ceil(GROUP), 2],
            Self::PlainRuns => [2 * width.div_ceil(GROUP), 1],
            Self::Rows => [height, PLAIN_ROW_ENTRY + 1],
            Self::UnitRows => [height, 2],
            Self::Probes => [params.probes_across(), height],
            Self::World => params.size,
            Self::Spans => [width, SPAN_ENTRIES * slots],
            Self::Sorted => [width, RECORD_ENTRIES * slots],
            Self::Rungs => [width, MAX_RUNGS * slots],
            Self::Bands => [width, height.div_ceil(BAND_ROWS)],
            // The last entry is for the see-through walls.
            Self::Runs => [width.div_ceil(STRIPE), MAX_RUNS + 1],
        }
    }
}

/// How a stage binds a store.
#[derive(Clone, Copy)]
pub struct Binding {
    pub store: Store,
    pub is_written: bool,
}

impl Binding {
    pub fn number(self) -> u32 {
        self.store as u32 + if self.is_written { TO_WRITTEN } else { 0 }
    }
}

/// Passes that bind the same things in group 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Rays,
    Light,
    World,
    Spans,
    Sorting,
    Runs,
    Relief,
    Compose,
}

impl Stage {
    pub const COUNT: usize = Self::Compose as usize + 1;

    /// Those that draw a world, flat or with heights.
    pub fn of_world(has_heights: bool) -> &'static [Self] {
        if has_heights {
            &[Self::Spans, Self::Sorting, Self::Runs, Self::Relief]
        } else {
            &[Self::Rays, Self::Light, Self::World]
        }
    }

    pub fn is_drawn(self) -> bool {
        matches!(self, Self::World | Self::Relief | Self::Compose)
    }

    pub fn bindings(self) -> Vec<Binding> {
        use Store::*;
        let (read, written): (&[Store], &[Store]) = match self {
            Self::Rays => (&[], &[Walls, Columns, Groups, Rows]),
            Self::Light => (&[Walls, Groups, Rows], &[Probes, PlainRuns]),
            Self::World => (&[Walls, Columns, Groups, Rows, Probes, PlainRuns], &[]),
            Self::Spans => (&[], &[Spans, Columns, UnitRows]),
            Self::Sorting => (&[Spans, Columns, UnitRows], &[Sorted, Rungs, Bands]),
            Self::Runs => (&[Columns, Bands], &[Runs]),
            Self::Relief => (&[Columns, Sorted, Rungs, Bands, UnitRows, Runs], &[]),
            Self::Compose => (&[World], &[]),
        };
        let bound = |is_written: bool| move |&store: &Store| Binding { store, is_written };
        let written = written.iter().map(bound(true));
        read.iter().map(bound(false)).chain(written).collect()
    }
}
