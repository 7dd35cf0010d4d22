//! Draws the billboards that cross a strip.

use fearless_simd::prelude::*;

use super::columns::Columns;
use super::lanes::{Mask, Strip, between, blocks_of, columns_of, load, overlap, put, splat};
use super::light::{Fog, Ramp};
use super::packing::passes_alpha_test;
use super::sampler::{ColumnSampler, MipLanes};
use super::skyline::Skyline;
use crate::fixed::Q32_TO_Q20;
use crate::records::{Billboard, OPAQUE, span};
use crate::render::job::Job;

/// What may hide a strip's sprites, besides the solid walls.
pub struct Cover<'a, 'b> {
    /// As [`draw_layers`](super::walls::draw_layers) left it.
    pub layer_depths: &'a mut Strip<'b>,
    pub skyline: &'a mut Skyline,
}

#[cfg_attr(optimised, inline(always))]
pub fn draw<S: Simd, const SMOOTH: bool>(
    simd: S,
    is_shaded: bool,
    job: &Job<'_>,
    columns: &Columns,
    billboards: &[Billboard],
    strip: &mut Strip<'_>,
    Cover {
        layer_depths,
        skyline,
    }: Cover<'_, '_>,
) {
    let texels: &[u32] = job.tables.texels;
    for sprite in billboards {
        let (across, down) = (span(sprite.columns), span(sprite.rows));
        let rows = overlap(&down, &strip.rows);
        if rows.is_empty() {
            continue;
        }
        let mips = MipLanes::splat(simd, sprite.mip_offset, sprite.mip_size);
        let light = Ramp::new(splat(simd, sprite.light), splat(simd, 0)).at(splat(simd, 0));
        let fog = Fog::new(&job.params, splat(simd, sprite.transmittance));
        let v_at = |y: u32| {
            sprite.start[1].wrapping_add(sprite.step[1].wrapping_mul(y - down.start)) >> Q32_TO_Q20
        };
        for block in blocks_of(&across) {
            let bounds = &columns.bounds[block as usize];
            let is_behind_all = bounds.deepest < sprite.depth;
            let may_rise = job.features.sky && rows.start < bounds.inner.start;
            if is_behind_all && !may_rise {
                continue;
            }
            let is_in_front =
                load(simd, &columns.solid[block as usize].depth).simd_ge(sprite.depth);
            let sky: &[u16] = if may_rise && !is_in_front.all_true() {
                skyline.sky_from(job, columns, block, rows.start)
            } else {
                &[]
            };
            let mut rows = rows.clone();
            if is_behind_all {
                rows.end = rows.end.min(rows.start + sky.len() as u32);
                if rows.is_empty() {
                    continue;
                }
            }
            let x = columns_of(simd, block);
            let is_within = between(x, splat(simd, across.start), splat(simd, across.end));
            let is_shown = is_within & is_in_front;
            let layer_rows = if job.features.layers {
                columns.extras[block as usize].layer_rows.clone()
            } else {
                0..0
            };
            let u = ((x - across.start) * sprite.step[0] + sprite.start[0]) >> Q32_TO_Q20;
            let span = [
                splat(simd, v_at(rows.start)),
                splat(simd, v_at(rows.end - 1)),
            ];
            let mut sampler = ColumnSampler::<S, SMOOTH>::new(texels, &mips, u, false, span);
            for y in rows.clone() {
                let texel = sampler.at(texels, splat(simd, v_at(y)));
                let mut mask = is_shown;
                if let Some(&lanes) = sky.get((y - rows.start) as usize) {
                    mask |= is_within & Mask::from_bitmask(simd, lanes.into());
                }
                mask &= passes_alpha_test(texel);
                if layer_rows.contains(&y) {
                    mask &= load(simd, layer_depths.at(block, y)).simd_ge(sprite.depth);
                }
                if mask.any_true() {
                    put(
                        strip.at(block, y),
                        mask,
                        if is_shaded {
                            fog.shade(texel, light, y)
                        } else {
                            texel | OPAQUE
                        },
                    );
                }
            }
        }
    }
}
