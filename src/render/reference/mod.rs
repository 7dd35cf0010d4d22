//! The specification: every pixel in plain loops, with no threads and no culling.
//!
//! Each file has a twin of the same name in `shaders/`, and the tuned CPU path gives the same bytes.
//!
//! # From a ray to a colour
//!
//! A [`Job`] holds the scene's tables, and the view as the integers of `setup/params.rs`.
//!
//! 1. For each column, [`rays::cast_column`] walks one ray across the map. Each hit becomes a
//!    [`Wall`](crate::records::Wall): a span of rows, a column of a texture, and its light.
//! 2. For each row, [`rows::row_for`] finds the line of floor or ceiling that it shows, and
//!    [`light_probes`] reads the light at a few points along that line.
//! 3. For each pixel, [`world_pixel`] takes the column's wall if that covers it, and else the row's
//!    floor or ceiling. Either way, a texture coordinate gives a texel, and
//!    [`light::finish_pixel`] lights and fogs it.
//! 4. Sprites go on top, from far to near, and then the overlay.
//!
//! # Reading order
//!
//! | File | Answers |
//! |---|---|
//! | [`screen`] | Where is a pixel, seen from the eye? |
//! | [`rays`] | Which ray belongs to a column, and what does it hit? |
//! | [`walk`] | Which cells does a ray pass through? |
//! | [`walls`] | Which rows does a hit fill, and with which texels? |
//! | [`rows`] | Which line on the map does a row of floor or ceiling show? |
//! | [`planes`], [`sky`] | What is seen above and below the walls? |
//! | [`sprites`] | Where does a sprite show? |
//! | [`sampler`] | How does a texture coordinate become a texel? |
//! | [`light`] | How do light and fog turn a texel into a pixel? |
//! | [`overlay`] | How are fills, pictures and lines laid on top? |
//!
//! [`draw`] and [`draw_line`], below, put these together. [`crate::fixed`] has the number formats,
//! and [`crate::records`] the data that one step hands to the next, with its packing.
//!
//! # Heights
//!
//! That is a *flat* frame, whose world is one storey. In a frame with heights a column shows many
//! walls and planes, and five more files take the place of steps 1 to 3. A sixth puts them together.
//!
//! | File | Answers |
//! |---|---|
//! | [`spans`] | Which floors, ceilings, tops and sides does a ray meet? |
//! | [`windows`] | In which rows does each of them show? |
//! | [`facades`] | Which texels does a wall of any height show? |
//! | [`terraces`] | Which does a plane at any height show? |
//! | [`ladders`] | What is the light at a height? |
//! | [`relief`] | What does a pixel show, and where do sprites? |
//!
//! # Coordinates
//!
//! ```text
//!   the map, from above          the screen               a texture
//!   +----------> x (east)        +-----------> x          +-------> u
//!   |                            |  ceiling               |
//!   |   eye ---> forward         |- - - - - - horizon     |
//!   |    |                       |  floor                 |
//!   v    v right                 v                        v
//!   y (south)                    y                        v
//! ```
//!
//! - **The map** is measured in tiles, Q.20. A cell is one tile square, and a flat frame's wall one tile high.
//!   A ring of empty cells pads the map, so its first cell is at (1, 1).
//! - **Depth** is distance from the eye along `forward`, and not along a ray, which keeps straight
//!   walls straight. Something `s` tiles wide at depth `d` is `focal * s / d` pixels wide.
//! - **The screen** is measured in half pixels from the middle column and from the horizon, so
//!   that each pixel's centre is a whole number.
//! - **A texture** runs from 0 to 1 each way, Q.20, whatever its size. It covers one tile, so a
//!   position on the map is also a coordinate in the floor's texture.
//! - **A footprint** is how much of a texture one pixel covers. It chooses the mip level. On a
//!   slanting surface it is long and thin, and the *anisotropy* is how many times longer than a
//!   texel it may be before a smaller level is taken.

pub mod facades;
pub mod ladders;
pub mod light;
pub mod overlay;
pub mod planes;
pub mod rays;
pub mod relief;
pub mod rows;
pub mod sampler;
pub mod screen;
pub mod sky;
pub mod spans;
pub mod sprites;
pub mod terraces;
pub mod walk;
pub mod walls;
pub mod windows;

use super::job::Job;
use crate::records::{Billboard, NO_DEPTH, Row, span, span_contains};
use rays::Cast;

/// Draws a job's picture, given its sprites from far to near.
pub fn draw(job: &Job<'_>, billboards: &[Billboard], picture: &mut [u32]) {
    let columns = 0..job.params.size[0];
    if job.features.heights {
        let reliefs = Vec::from_iter(columns.map(|x| relief::cast_relief(job, x)));
        compose(job, picture, &|y, line| {
            relief::draw_relief_line(job, &reliefs, billboards, y, line)
        });
    } else {
        let casts = Vec::from_iter(columns.map(|x| rays::cast_column(job, x)));
        compose(job, picture, &|y, line| {
            draw_line(job, &casts, billboards, y, line)
        });
    }
}

/// Draws a row of the world.
type DrawLine<'a> = &'a dyn Fn(u32, &mut [u32]);

/// Makes each row of the picture from the world and the overlay.
fn compose(job: &Job<'_>, picture: &mut [u32], draw_world: DrawLine<'_>) {
    for (y, line) in (0..).zip(picture.chunks_mut(job.view.size[0] as usize)) {
        if job.features.supersampled {
            draw_supersampled_line(draw_world, y, line);
        } else if job.is_enlarged() {
            draw_enlarged_line(job, draw_world, y, line);
        } else {
            draw_world(y, line);
        }
        draw_overlay(job, y, line);
    }
}

/// Draws one row of a flat world, given what each column's ray found.
pub fn draw_line(
    job: &Job<'_>,
    casts: &[Cast],
    billboards: &[Billboard],
    y: u32,
    line: &mut [u32],
) {
    let row = rows::row_for(&job.params, y);
    let probes = light_probes(job, casts, &row, y);
    for ((x, cast), pixel) in (0..).zip(casts).zip(&mut *line) {
        *pixel = world_pixel(job, cast, &row, &probes, [x, y]);
    }
    for sprite in billboards {
        if span_contains(sprite.rows, y) {
            for x in span(sprite.columns) {
                let shown = sprites::sprite_pixel(job, sprite, &row, &casts[x as usize], [x, y]);
                line[x as usize] = shown.unwrap_or(line[x as usize]);
            }
        }
    }
}

/// The light of a row's floor or ceiling at its *probes*, which are evenly spaced columns.
fn light_probes(job: &Job<'_>, casts: &[Cast], row: &Row, y: u32) -> Vec<u32> {
    (0..job.params.probes_across())
        .map(|probe| rows::probe_column(&job.params, probe))
        .map(|x| rows::probe_light(job, row, &casts[x as usize].solid, [x, y]))
        .collect()
}

/// The nearest surface: a see-through wall, else the solid wall, else the floor, ceiling or sky.
fn world_pixel(job: &Job<'_>, cast: &Cast, row: &Row, probes: &[u32], [x, y]: [u32; 2]) -> u32 {
    if let Some((layer, texel)) = walls::layer_before(job, cast, NO_DEPTH, y) {
        walls::shade_wall(job, layer, texel, [x, y])
    } else if span_contains(cast.solid.rows, y) {
        walls::wall_pixel(job, &cast.solid, [x, y])
    } else {
        planes::plane_pixel(job, row, &cast.column, probes, [x, y])
    }
}

/// The world is twice the picture's size each way, and each pixel is the mean of four of its own.
fn draw_supersampled_line(draw_world: DrawLine<'_>, y: u32, line: &mut [u32]) {
    let [upper, lower] = [2 * y, 2 * y + 1].map(|world_y| {
        let mut world_line = vec![0; 2 * line.len()];
        draw_world(world_y, &mut world_line);
        world_line
    });
    for (x, pixel) in line.iter_mut().enumerate() {
        let [left, right] = [2 * x, 2 * x + 1];
        *pixel = sampler::average([upper[left], upper[right], lower[left], lower[right]]);
    }
}

/// The world is smaller than the picture, and each pixel repeats the one under it.
fn draw_enlarged_line(job: &Job<'_>, draw_world: DrawLine<'_>, y: u32, line: &mut [u32]) {
    let under = |pixel: u32| overlay::world_pixel_under(job.params.world_step, pixel);
    let mut world_line = vec![0; job.params.size[0] as usize];
    draw_world(under(y), &mut world_line);
    for (x, pixel) in (0..).zip(line) {
        *pixel = world_line[under(x) as usize];
    }
}

fn draw_overlay(job: &Job<'_>, y: u32, line: &mut [u32]) {
    for item in job.overlay_items {
        if span_contains(item.rows, y) {
            for x in span(item.columns) {
                let under = line[x as usize];
                line[x as usize] = overlay::overlay_pixel(job.tables.texels, item, under, [x, y]);
            }
        }
    }
}
