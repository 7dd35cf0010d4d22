//! The specification: every pixel in plain loops, with no threads and no culling.

pub mod compose;
pub mod light;
pub mod rays;
pub mod rows;
pub mod sampler;
pub mod surfaces;
pub mod walk;

use super::job::Job;
use crate::records::{Billboard, span};
use rays::Cast;

/// Draws a job's picture, given its sprites from far to near.
pub fn draw(job: &Job<'_>, billboards: &[Billboard], picture: &mut [u32]) {
    let casts: Vec<Cast> = (0..job.params.size[0])
        .map(|x| rays::cast(job, x))
        .collect();
    let mut pair = [vec![0; casts.len()], vec![0; casts.len()]];
    for (y, line) in (0..).zip(picture.chunks_mut(job.view.size[0] as usize)) {
        if job.features.supersampled {
            let [upper, lower] = &mut pair;
            draw_line(job, &casts, billboards, 2 * y, upper);
            draw_line(job, &casts, billboards, 2 * y + 1, lower);
            for (x, pixel) in line.iter_mut().enumerate() {
                *pixel = sampler::average([
                    upper[2 * x],
                    upper[2 * x + 1],
                    lower[2 * x],
                    lower[2 * x + 1],
                ]);
            }
        } else {
            draw_line(job, &casts, billboards, y, line);
        }
        for stamp in job
            .stamps
            .iter()
            .filter(|stamp| span(stamp.rows).contains(&y))
        {
            for x in span(stamp.columns) {
                line[x as usize] =
                    compose::stamp_pixel(job.tables.texels, stamp, line[x as usize], [x, y]);
            }
        }
    }
}

/// Draws one row of the world.
pub fn draw_line(
    job: &Job<'_>,
    casts: &[Cast],
    billboards: &[Billboard],
    y: u32,
    line: &mut [u32],
) {
    let params = &job.params;
    let row = rows::row_for(params, y);
    let node_columns = (0..params.nodes_across()).map(|node| rows::node_column(params, node));
    let nodes: Vec<u32> = node_columns
        .map(|x| rows::node_light(job, &row, &casts[x as usize].solid, [x, y]))
        .collect();
    for ((x, cast), pixel) in (0..).zip(casts).zip(&mut *line) {
        *pixel = match surfaces::layer_pixel(job, cast, [x, y]) {
            Some(layer) => layer,
            None if span(cast.solid.rows).contains(&y) => {
                surfaces::wall_pixel(job, &cast.solid, [x, y])
            }
            None => surfaces::plane_pixel(job, &row, &cast.column, &nodes, [x, y]),
        };
    }
    for sprite in billboards
        .iter()
        .filter(|sprite| span(sprite.rows).contains(&y))
    {
        for x in span(sprite.columns) {
            if let Some(pixel) = surfaces::sprite_pixel(job, sprite, &casts[x as usize], [x, y]) {
                line[x as usize] = pixel;
            }
        }
    }
}
