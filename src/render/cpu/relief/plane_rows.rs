//! The rows of the planes in a strip. Each is worked out once, for all the blocks that show it.

use std::ops::Range;

use super::texel_windows::RowLanes;
use crate::records::{Row, UnitRow, footprint_of, log2_size_of, surface_texture, unpack};
use crate::render::job::Job;
use crate::render::reference::sampler::taps_for;
use crate::render::reference::terraces::{height_from_eye, scaled_row, unit_row_for};

/// The planes that are kept at once. One more takes the place of the oldest.
const KEPT: usize = 32;

/// One row of one plane, and the mip level that it reads.
pub struct PlaneRow {
    pub row: Row,
    pub mip_offset: u32,
    pub mip_size: u32,
    pub taps: u32,
}

/// One plane in each row of a strip.
#[derive(Default)]
pub struct Plane {
    pub rows: Vec<PlaneRow>,
    pub lanes: RowLanes,
}

#[derive(Default)]
pub struct PlaneRows {
    /// For each row of the strip.
    pub units: Vec<UnitRow>,
    /// The surfaces that have been asked for, of which the last [`KEPT`] are in `planes`.
    surfaces: Vec<u32>,
    planes: [Plane; KEPT],
}

impl PlaneRows {
    pub fn start_strip(&mut self, job: &Job<'_>, rows: &Range<u32>) {
        self.surfaces.clear();
        self.units.clear();
        self.units
            .extend(rows.clone().map(|y| unit_row_for(&job.params, y)));
    }

    /// It stays out of line, so that it is compiled only once.
    #[inline(never)]
    pub fn of(&mut self, job: &Job<'_>, surface: u32) -> &Plane {
        let mut kept = self.surfaces.iter().enumerate().rev().take(KEPT);
        if let Some((turn, _)) = kept.find(|&(_, &other)| other == surface) {
            return &self.planes[turn % KEPT];
        }
        let (params, plane) = (&job.params, &mut self.planes[self.surfaces.len() % KEPT]);
        self.surfaces.push(surface);
        plane.rows.clear();
        plane.rows.extend(self.units.iter().map(|unit| {
            let row = scaled_row(params, unit, height_from_eye(params, surface));
            let mip = (job.tables).mip(surface_texture(surface), log2_size_of(row.sampling));
            PlaneRow {
                row,
                mip_offset: mip.offset,
                mip_size: mip.size,
                taps: taps_for(footprint_of(row.sampling) * unpack(mip.size)[0]),
            }
        }));
        plane.lanes.set(&plane.rows);
        plane
    }
}
