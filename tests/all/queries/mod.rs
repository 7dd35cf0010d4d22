//! Rays, bodies, paths and pixels, through the public API.

mod bad_input;
mod bodies;
mod model;
mod paths;
mod picture;
mod rays;

use gridcast::Level;

fn level(map: &str) -> Level {
    Level::from_text(map).unwrap()
}

/// A yard under the sky. A terrace in the west, one tile up, has stairs from the south and a bridge
/// to a ledge in the east.
const YARD: &str = "version = 2
ceiling = sky
wall_height = 4
[grid]
#######
#.....#
#.....#
#.....#
#.....#
#.....#
#..^..#
#######
[places]
1,1 = floor height=1
1,2 to 1,5 = stairs north from=0 to=1
2,1 to 4,1 = ceiling beams height=0.875 top=1
5,1 = floor height=1";
