//! Puts together a frame with heights, pixel by pixel. Twin of `shaders/relief.wgsl`.
//!
//! Each pixel lies in one span of its column, and so has one depth. A see-through wall or a sprite
//! shows wherever it is no deeper than that. So a parapet hides a guard's legs, and not his head.

use super::facades::{Facade, facade_for, facade_texel, shade_facade};
use super::rays::ray_for;
use super::screen::below_horizon;
use super::sky::{sky_for, sky_pixel};
use super::spans::trace_spans;
use super::sprites::{shade_sprite, sprite_texel};
use super::terraces::{height_from_eye, terrace_depth, terrace_pixel, unit_row_for};
use super::walk::Walk;
use crate::records::span_kind::{OPEN_AIR, VOID};
use crate::records::{
    Billboard, Column, NO_DEPTH, Span, UnitRow, passes_alpha_test, span, span_contains,
};
use crate::render::job::Job;

/// What a span shows.
enum Shown {
    Terrace(Span),
    Sky,
    Facade(Facade),
}

/// Everything that a ray finds in a map with heights.
pub struct Relief {
    /// Each span's rows and what it shows, from the top down.
    spans: Vec<(u32, Shown)>,
    /// Nearest first.
    layers: Vec<Facade>,
    sky: Column,
}

/// Traces a column's ray, and keeps all that it finds.
pub fn cast_relief(job: &Job<'_>, x: u32) -> Relief {
    let walk = Walk::start_at(job.params.eye, ray_for(&job.params, x));
    let (mut spans, mut layers) = (Vec::new(), Vec::new());
    trace_spans(job, walk, |layer, found| match (layer, found.kind) {
        (Some(_), _) => layers.push(facade_for(job, &walk, &found)),
        (None, ..OPEN_AIR) => spans.push((found.rows, Shown::Terrace(found))),
        (None, OPEN_AIR) => spans.push((found.rows, Shown::Sky)),
        (None, VOID..) => spans.push((found.rows, Shown::Facade(facade_for(job, &walk, &found)))),
    });
    spans.sort_by_key(|&(rows, _)| span(rows).start);
    Relief {
        spans,
        layers,
        sky: sky_for(&job.params, &walk),
    }
}

impl Relief {
    fn shown_in(&self, y: u32) -> &Shown {
        let above = self.spans.partition_point(|&(rows, _)| span(rows).end <= y);
        &self.spans[above].1
    }

    /// The depth of the span in a row.
    fn solid_depth(&self, job: &Job<'_>, unit: &UnitRow, y: u32) -> u32 {
        let params = &job.params;
        match self.shown_in(y) {
            Shown::Terrace(span) => {
                terrace_depth(params, unit, height_from_eye(params, span.surface))
            }
            Shown::Sky => NO_DEPTH,
            Shown::Facade(facade) => facade.depth,
        }
    }

    /// The nearest see-through wall that shows in a row, and its texel.
    fn nearest_layer(&self, job: &Job<'_>, unit: &UnitRow, y: u32) -> Option<(&Facade, u32)> {
        let is_layer = true;
        self.layers
            .iter()
            .filter(|layer| span_contains(layer.rows, y))
            .filter(|layer| layer.depth <= self.solid_depth(job, unit, y))
            .map(|layer| (layer, facade_texel(job, layer, is_layer, y)))
            .find(|&(_, texel)| passes_alpha_test(texel))
    }

    fn relief_pixel(&self, job: &Job<'_>, unit: &UnitRow, [x, y]: [u32; 2]) -> u32 {
        if let Some((layer, texel)) = self.nearest_layer(job, unit, y) {
            return shade_facade(job, layer, texel, [x, y]);
        }
        match self.shown_in(y) {
            Shown::Terrace(span) => terrace_pixel(job, unit, span, [x, y]),
            Shown::Sky => sky_pixel(job, &self.sky, below_horizon(&job.params, y).unsigned_abs()),
            Shown::Facade(facade) => {
                let is_layer = false;
                shade_facade(job, facade, facade_texel(job, facade, is_layer, y), [x, y])
            }
        }
    }

    /// What a sprite is tested against.
    fn world_depth(&self, job: &Job<'_>, unit: &UnitRow, y: u32) -> u32 {
        match self.nearest_layer(job, unit, y) {
            Some((layer, _)) => layer.depth,
            None => self.solid_depth(job, unit, y),
        }
    }
}

/// Draws one row of a world with heights, given what each column's ray found.
pub fn draw_relief_line(
    job: &Job<'_>,
    reliefs: &[Relief],
    billboards: &[Billboard],
    y: u32,
    line: &mut [u32],
) {
    let unit = unit_row_for(&job.params, y);
    for ((x, relief), pixel) in (0..).zip(reliefs).zip(&mut *line) {
        *pixel = relief.relief_pixel(job, &unit, [x, y]);
    }
    for sprite in billboards {
        if span_contains(sprite.rows, y) {
            for x in span(sprite.columns) {
                let texel = sprite_texel(job, sprite, [x, y]);
                let is_in_front = sprite.depth <= reliefs[x as usize].world_depth(job, &unit, y);
                if is_in_front && passes_alpha_test(texel) {
                    line[x as usize] = shade_sprite(job, sprite, texel, [x, y]);
                }
            }
        }
    }
}
