//! Draws the billboards that cross a strip.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::column_sampler::ColumnSampler;
use super::columns::Columns;
use super::lanes::{Lanes, Mask, Strip, between, blocks_of, columns_of, load, overlap, put, splat};
use super::light::{Fog, Ramp};
use super::packing::passes_alpha_test;
use super::relief::depths::Crowd;
use super::sampler::MipLanes;
use super::skyline::Skyline;
use super::split_texels::laid_over;
use crate::fixed::Q32_TO_Q20;
use crate::records::{Billboard, OPAQUE, alpha_of, span};
use crate::render::job::Job;
use crate::render::reference::light::transmittance_at;

/// What may hide a strip's sprites.
pub enum Cover<'a> {
    /// The depths are those that [`draw_layers`](super::walls::draw_layers) left.
    Flat {
        columns: &'a Columns,
        skyline: &'a mut Skyline,
    },
    /// The depths are those of every pixel, in the blocks whose crowd needs them.
    Relief { crowds: &'a [Crowd] },
}

/// Where a sprite may show in a block.
struct Opening<'a, S: Simd> {
    rows: Range<u32>,
    is_in_front: Mask<S>,
    /// For each of the first rows, a bit for each further lane that is open because it is sky.
    sky: &'a [u16],
    /// The rows in which each pixel's depth has a say too.
    tested_rows: Range<u32>,
}

impl Cover<'_> {
    #[cfg_attr(optimised, inline(always))]
    fn opening<S: Simd>(
        &mut self,
        simd: S,
        job: &Job<'_>,
        block: u32,
        mut rows: Range<u32>,
        depth: u32,
    ) -> Option<Opening<'_, S>> {
        let (columns, skyline) = match self {
            Self::Flat { columns, skyline } => (*columns, skyline),
            Self::Relief { crowds } => {
                let world = crowds[block as usize].world;
                return (depth <= world.deepest).then_some(Opening {
                    tested_rows: if depth > world.nearest {
                        rows.clone()
                    } else {
                        0..0
                    },
                    rows,
                    is_in_front: Mask::splat(simd, true),
                    sky: &[],
                });
            }
        };
        let bounds = &columns.bounds[block as usize];
        let is_behind_all = bounds.deepest < depth;
        let may_rise = job.features.sky && rows.start < bounds.inner.start;
        if is_behind_all && !may_rise {
            return None;
        }
        let is_in_front = load(simd, &columns.solid[block as usize].depth).simd_ge(depth);
        let sky: &[u16] = if may_rise && !is_in_front.all_true() {
            skyline.sky_from(job, columns, block, rows.start)
        } else {
            &[]
        };
        if is_behind_all {
            rows.end = rows.end.min(rows.start + sky.len() as u32);
        }
        let tested_rows = if job.features.layers {
            columns.extras[block as usize].layer_rows.clone()
        } else {
            0..0
        };
        (!rows.is_empty()).then_some(Opening {
            rows,
            is_in_front,
            sky,
            tested_rows,
        })
    }
}

#[cfg_attr(optimised, inline(always))]
fn with_tint<S: Simd>(colour: Lanes<S>, tint: u32) -> Lanes<S> {
    if alpha_of(tint) == 0 {
        return colour;
    }
    laid_over(colour, splat(colour.simd, tint))
}

#[cfg_attr(optimised, inline(always))]
pub fn draw<S: Simd, const SMOOTH: bool>(
    simd: S,
    is_shaded: bool,
    job: &Job<'_>,
    billboards: &[Billboard],
    mut cover: Cover<'_>,
    strip: &mut Strip<'_>,
    depths: &mut Strip<'_>,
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
        let transmittance = transmittance_at(&job.params, sprite.depth);
        let fog = Fog::new(&job.params, splat(simd, transmittance));
        let v_at = |y: u32| {
            sprite.start[1].wrapping_add(sprite.step[1].wrapping_mul(y - down.start)) >> Q32_TO_Q20
        };
        for block in blocks_of(&across) {
            let Some(Opening {
                rows,
                is_in_front,
                sky,
                tested_rows,
            }) = cover.opening(simd, job, block, rows.clone(), sprite.depth)
            else {
                continue;
            };
            let x = columns_of(simd, block);
            let is_within = between(x, splat(simd, across.start), splat(simd, across.end));
            let is_shown = is_within & is_in_front;
            let u = ((x - across.start) * sprite.step[0] + sprite.start[0]) >> Q32_TO_Q20;
            let span = [
                splat(simd, v_at(rows.start)),
                splat(simd, v_at(rows.end - 1)),
            ];
            let mut sampler = ColumnSampler::<S, SMOOTH>::new(texels, &mips, u, [false; 2], span);
            for y in rows.clone() {
                let texel = sampler.at(texels, splat(simd, v_at(y)), [false; 2]);
                let mut mask = is_shown;
                if let Some(&lanes) = sky.get((y - rows.start) as usize) {
                    mask |= is_within & Mask::from_bitmask(simd, lanes.into());
                }
                mask &= passes_alpha_test(texel);
                if tested_rows.contains(&y) {
                    mask &= load(simd, depths.at(block, y)).simd_ge(sprite.depth);
                }
                if mask.any_true() {
                    let colour = if is_shaded {
                        fog.shade(texel, light, y)
                    } else {
                        texel | OPAQUE
                    };
                    put(strip.at(block, y), mask, with_tint(colour, sprite.tint));
                }
            }
        }
    }
}
