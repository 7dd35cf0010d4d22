//! Finds the first record that the GPU wrote which is not the reference's.

use bytemuck::{Pod, cast_slice};

use super::stores::{FIRST_SPAN_SLOT, Store};
use crate::records::{Record, Span};
use crate::render::job::Job;
use crate::render::reference::rays::{cast_column, ray_for};
use crate::render::reference::rows::row_for;
use crate::render::reference::sky::sky_for;
use crate::render::reference::spans::trace_spans;
use crate::render::reference::terraces::unit_row_for;
use crate::render::reference::walk::Walk;

/// Those with what the rays hit, with the columns, and with the rows.
pub fn stores(job: &Job<'_>) -> [Store; 3] {
    if job.features.heights {
        [Store::Spans, Store::Columns, Store::UnitRows]
    } else {
        [Store::Walls, Store::Columns, Store::Rows]
    }
}

/// Takes the words of each column of each of the [`stores`].
pub fn first_wrong_record(
    job: &Job<'_>,
    [hits, columns, rows]: &[Vec<Vec<u32>>; 3],
) -> Option<String> {
    let (params, has_heights) = (&job.params, job.features.heights);
    let in_rays = (0..)
        .zip(hits)
        .zip(columns)
        .find_map(|((x, hits), column)| {
            let field = if has_heights {
                in_spans(job, x, hits, column)?
            } else {
                in_walls(job, x, hits, column)?
            };
            Some(format!(
                "the rays pass first differs in column {x}, where {field}"
            ))
        });
    in_rays.or_else(|| {
        (0..).zip(rows).find_map(|(y, row)| {
            let field = if has_heights {
                first_wrong(&[unit_row_for(params, y)], row)?
            } else {
                first_wrong(&[row_for(params, y)], row)?
            };
            Some(format!(
                "the rows pass first differs in row {y}, where {field}"
            ))
        })
    })
}

fn first_wrong<R: Record + Pod>(wanted: &[R], found: &[u32]) -> Option<String> {
    let bytes: &[u8] = cast_slice(found);
    let mut pairs = wanted.iter().zip(cast_slice(&bytes[..size_of_val(wanted)]));
    pairs.find_map(|(wanted, found)| wanted.first_wrong_field(found))
}

fn in_walls(job: &Job<'_>, x: u32, walls: &[u32], column: &[u32]) -> Option<String> {
    let cast = cast_column(job, x);
    let wanted = [&[cast.solid], &cast.layers[..cast.column.layers as usize]].concat();
    first_wrong(&[cast.column], column).or_else(|| first_wrong(&wanted, walls))
}

fn in_spans(job: &Job<'_>, x: u32, slots: &[u32], column: &[u32]) -> Option<String> {
    let walk = Walk::start_at(job.params.eye, ray_for(&job.params, x));
    let (mut layers, mut spans) = (Vec::new(), Vec::new());
    trace_spans(job, walk, |layer, span| match layer {
        Some(_) => layers.push(span),
        None => spans.push(span),
    });
    let mut wanted_column = sky_for(&job.params, &walk);
    wanted_column.layers = layers.len() as u32;
    let past_layers = &cast_slice::<_, Span>(slots)[FIRST_SPAN_SLOT as usize..];
    first_wrong(&[wanted_column], column)
        .or_else(|| first_wrong(&layers, slots))
        .or_else(|| first_wrong(&spans, cast_slice(past_layers)))
}
