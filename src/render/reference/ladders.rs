//! Reads light at any height. Twin of `shaders/ladders.wgsl`.
//!
//! A patch has light at the foot, middle and top of one storey. So the storeys of a gap of air make a
//! *ladder* of evenly spaced *rungs*, and light between two rungs is a blend of them.
//!
//! ```text
//!   ==ceiling==   rung 4 -.
//!                 rung 3  | storey 1        A *climb* is a place on the ladder:
//!                 rung 2 -:                 2.5 is half way from rung 2 to rung 3.
//!                 rung 1  | storey 0
//!   ---floor---   rung 0 -'
//! ```

use super::light::{blend_lights, light_in_patch};
use crate::each::Each;
use crate::fixed::{Q8_FRACTION, Q16_TO_Q8, Q20_TO_Q8, TILE_BITS, cell_of, signed_mul_div};
use crate::records::{LIT_PLANES, LOWER_GAP, STOREY_WORDS, UPPER_GAP, grey_light, pack_light};
use crate::render::job::Job;

/// The spaces between rungs in one storey.
pub const STEPS_IN_STOREY: u32 = 2;

/// One gap of air in one cell.
#[derive(Clone, Copy)]
pub struct Ladder {
    /// Where the patch of its lowest storey is in the table of patches. The others follow.
    pub storeys: u32,
    /// The number of its top rung.
    pub top_rung: u32,
    /// The height of its foot, and from there to its top, Q.10.
    pub low: i32,
    pub length: u32,
}

/// The ladder that is nearest to a height, in the cell that holds a point or in the nearest cell.
#[inline]
pub fn ladder_at(job: &Job<'_>, point: [i32; 2], height: i32) -> Ladder {
    let ([x, y], [across, down]) = (cell_of(point), job.params.map_size);
    let cell = y.clamp(0, down as i32 - 1) as u32 * across + x.clamp(0, across as i32 - 1) as u32;
    let first = LIT_PLANES * across * down + cell * STOREY_WORDS;
    let words = &job.tables.patches[first as usize..][..STOREY_WORDS as usize];
    let gap_at = |at: u32| [0, 1, 2].each(|word| words[(at + word) as usize]);
    let (lower, upper) = (gap_at(LOWER_GAP), gap_at(UPPER_GAP));
    let ([low, high, storeys], storeys_below) = if height >= upper[0] as i32 {
        (upper, lower[2])
    } else {
        (lower, 0)
    };
    Ladder {
        storeys: first + storeys_below,
        top_rung: storeys * STEPS_IN_STOREY,
        low: low as i32,
        length: high.wrapping_sub(low),
    }
}

/// The climb to a height, Q.20. It goes on past the ladder's ends.
#[inline]
pub fn climb_to(ladder: &Ladder, height: i32) -> i32 {
    let rungs = ladder.top_rung << TILE_BITS;
    signed_mul_div(height - ladder.low, rungs, ladder.length)
}

/// The packed light on one rung, times the transmittance. `storeys` is a ladder's.
#[inline]
pub fn rung_light(
    job: &Job<'_>,
    storeys: u32,
    rung: u32,
    point: [i32; 2],
    transmittance: u32,
) -> u32 {
    let storey = (rung.max(1) - 1) / STEPS_IN_STOREY;
    let patch_number = job.tables.patches[(storeys + storey) as usize];
    let height = rung - storey * STEPS_IN_STOREY;
    light_in_patch(&job.tables, patch_number, point, height, transmittance)
}

/// The rung under a climb, and the Q.8 weight of the one above. Past its ends a ladder's light stays
/// as it is there.
#[inline]
pub fn rung_under(top_rung: u32, climb: i32) -> [u32; 2] {
    let climb = climb.clamp(0, (top_rung << TILE_BITS) as i32 - 1) as u32;
    [climb >> TILE_BITS, climb >> Q20_TO_Q8 & Q8_FRACTION]
}

/// The packed light at a point and a height, times the transmittance.
#[inline]
pub fn light_in_air(job: &Job<'_>, point: [i32; 2], height: i32, transmittance: u32) -> u32 {
    if job.params.lit == 0 {
        return grey_light(transmittance);
    }
    let ladder = ladder_at(job, point, height);
    let [rung, weight] = rung_under(ladder.top_rung, climb_to(&ladder, height));
    let light_on = |rung: u32| rung_light(job, ladder.storeys, rung, point, transmittance);
    let light = blend_lights(light_on(rung), light_on(rung + 1), weight);
    pack_light(light.each(|channel| channel >> Q16_TO_Q8))
}
