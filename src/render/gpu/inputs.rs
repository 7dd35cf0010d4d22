//! Keeps the GPU's copy of a job's tables and parameters up to date.

use wgpu::{BindGroup, BindGroupLayout, Buffer, Device, Queue};

use super::bins::Bins;
use super::mirror::Mirror;
use super::pipelines::TABLES;
use super::slices::slices_of;
use super::textures::{bind, bytes_in};
use super::tiles::Tiles;
use crate::error::Result;
use crate::journal::Table;
use crate::records::{Billboard, OverlayItem, Params};
use crate::render::job::Job;
use crate::render::setup::sprites;

/// What a shader may read in bind group 0.
pub struct Inputs {
    params: Params,
    uniform: Buffer,
    mirrors: [Mirror; TABLES],
    group: Option<BindGroup>,
    projected: Vec<Billboard>,
    slices: Vec<Billboard>,
    /// Those of a flat frame are cut into slices.
    billboards: Table<Billboard>,
    overlay_items: Table<OverlayItem>,
    /// The frame's size when the overlay items were binned.
    binned_for: [u32; 2],
    bins: Bins,
    pub tiles: Tiles,
    bin_entries: Table<u32>,
}

impl Inputs {
    pub fn new(device: &Device) -> Self {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let size = size_of::<Params>() as u64;
        Self {
            params: Params::default(),
            uniform: device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("params"),
                size,
                usage,
                mapped_at_creation: false,
            }),
            mirrors: Default::default(),
            group: None,
            projected: Vec::new(),
            slices: Vec::new(),
            billboards: Table::default(),
            overlay_items: Table::default(),
            binned_for: [0; 2],
            bins: Bins::default(),
            tiles: Tiles::default(),
            bin_entries: Table::default(),
        }
    }

    /// Uploads what has changed, and returns the bind group and the number of billboards or slices.
    pub fn update(
        &mut self,
        device: &Device,
        queue: &Queue,
        layout: &BindGroupLayout,
        job: &Job<'_>,
    ) -> Result<(BindGroup, u32)> {
        sprites::project(job, &(), &mut self.projected)?;
        if job.features.heights {
            self.billboards.replace(&self.projected);
        } else {
            self.slices.clear();
            self.slices
                .extend(self.projected.iter().flat_map(slices_of));
            self.billboards.replace(&self.slices);
        }
        if job.is_composed()
            && (*self.overlay_items != *job.overlay_items || self.binned_for != job.view.size)
        {
            self.binned_for = job.view.size;
            self.bins.fill(job.overlay_items, job.view.size);
            self.tiles = Tiles::of(&self.bins, job.view.size);
            self.overlay_items.replace(job.overlay_items);
            self.bin_entries.replace(&self.bins.entries);
        }
        let params = Params {
            bin_shift: self.bins.shift,
            bins_across: self.bins.across,
            ..job.params
        };
        if std::mem::replace(&mut self.params, params) != params {
            queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&params));
        }

        let [
            texels,
            mips,
            cells,
            slabs,
            patches,
            light_samples,
            billboards,
            overlay_items,
            bins,
        ] = &mut self.mirrors;
        let moved = [
            texels.follow(device, queue, job.tables.texels),
            mips.follow(device, queue, job.tables.mips),
            if job.features.heights {
                cells.follow(device, queue, job.tables.heights)
            } else {
                cells.follow(device, queue, job.tables.cells)
            },
            slabs.follow(device, queue, job.tables.slabs),
            patches.follow(device, queue, job.tables.patches),
            light_samples.follow(device, queue, job.tables.light_samples),
            billboards.follow(device, queue, &self.billboards),
            overlay_items.follow(device, queue, &self.overlay_items),
            bins.follow(device, queue, &self.bin_entries),
        ];
        self.group.take_if(|_| moved.contains(&true));
        let group = self.group.get_or_insert_with(|| {
            let textures: Vec<_> = (1..)
                .zip(self.mirrors.iter().filter_map(Mirror::texture))
                .collect();
            bind(device, layout, Some(&self.uniform), &textures)
        });
        Ok((group.clone(), self.billboards.len() as u32))
    }

    /// The bind group of the last update.
    pub fn group(&self) -> Option<&BindGroup> {
        self.group.as_ref()
    }

    pub fn bytes(&self) -> u64 {
        self.mirrors
            .iter()
            .filter_map(Mirror::texture)
            .map(bytes_in)
            .sum::<u64>()
            + self.uniform.size()
    }
}
