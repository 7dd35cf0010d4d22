//! Which of a cell's samples a point light sees, found by casting rays from it.

use super::vicinity::Vicinity;
use crate::each::Each;
use crate::fixed::{TILE, cell_of, quantise};
use crate::records::{PATCH_LAYER, PATCH_SIDE, face_on, is_solid, opposite_side};
use crate::render::reference::walk::Walk;
use crate::scene::Place;
use crate::scene::obstacles::Area;
use crate::{Light, Scene};

/// A light shines from these points around it, in 64ths of a tile, which softens its shadows.
const SOURCES: [[i32; 2]; SOURCE_COUNT] = [[7, 3], [-3, 7], [-7, -3], [3, -7]];
pub const SOURCE_COUNT: usize = 4;
/// Rays end this far inside their cell, so that its own walls do not shadow it. Q.20.
const INSET: i32 = TILE as i32 / 64;
/// A ray that passes this near a change counts as touching it, which outweighs any rounding. Q.20.
const MARGIN: i32 = 16;

/// A bit for each sample at one height of a patch.
type Samples = u128;
const ALL_SAMPLES: Samples = (1 << PATCH_LAYER) - 1;
/// The corners, edges and middle of a patch. If they agree, the other samples are not traced.
const SPOT_CHECKS: Samples = {
    let half = PATCH_SIDE / 2;
    let row = 1 | 1 << half | 1 << (2 * half);
    row | row << (half * PATCH_SIDE) | row << (2 * half * PATCH_SIDE)
};

/// The samples that each of a light's sources sees.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Visibility([Samples; SOURCE_COUNT]);

impl Visibility {
    pub const NONE: Self = Self([0; SOURCE_COUNT]);
    pub const FULL: Self = Self([ALL_SAMPLES; SOURCE_COUNT]);

    /// For each sample, how many sources see it.
    pub fn counts(&self) -> [f32; PATCH_LAYER as usize] {
        let mut counts = [SOURCE_COUNT as f32; PATCH_LAYER as usize];
        for seen in self.0 {
            each(ALL_SAMPLES & !seen).for_each(|sample| counts[sample as usize] -= 1.0);
        }
        counts
    }
}

/// What was seen before some edits, and the areas that they touched. None lies in the cell itself.
#[derive(Clone, Copy)]
pub struct Earlier<'a> {
    pub seen: &'a Visibility,
    pub changes: &'a [Area],
}

fn each(mut samples: Samples) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (samples != 0).then(|| samples.trailing_zeros())?;
        samples &= samples - 1;
        Some(lowest)
    })
}

/// Keeps a point within a cell, and off its walls.
#[inline]
fn inside(point: [i32; 2], cell: Area) -> [i32; 2] {
    [0, 1].each(|axis| point[axis].clamp(cell.low[axis] + INSET, cell.high[axis] - INSET))
}

/// The map's own place for a cell that is counted with the padding.
#[inline]
pub fn unpadded(cell: [i32; 2]) -> Place {
    cell.each(|part| part - 1)
}

/// The points that a light shines from, in padded Q.20.
pub fn sources_of(light: &Light) -> [[i32; 2]; SOURCE_COUNT] {
    let centre = light.position.each(|part| quantise(part + 1.0));
    let cell = Area::of_cell(unpadded(cell_of(centre)));
    SOURCES.each(|offset| {
        inside(
            [0, 1].each(|axis| centre[axis] + offset[axis] * INSET),
            cell,
        )
    })
}

/// Holds all of a light's sources.
pub fn source_area(light: &Light) -> Area {
    let sources = sources_of(light).each(Area::point);
    sources.into_iter().fold(sources[0], Area::union)
}

/// Where the ray to a sample ends.
#[inline]
pub fn target_of(cell: Area, sample: u32) -> [i32; 2] {
    let steps = [sample % PATCH_SIDE, sample / PATCH_SIDE];
    let point = [0, 1].each(|axis| cell.low[axis] + (steps[axis] * TILE / (PATCH_SIDE - 1)) as i32);
    inside(point, cell)
}

/// Whether any line from a point of `from` to a point of `to` touches one of `changes`.
///
/// A share `t` of the way along, all those lines lie in a rectangle whose edges have moved that share
/// from `from`'s to `to`'s. Each edge is on the right side of a change for one range of `t`.
pub fn may_cross(from: Area, to: Area, changes: &[Area]) -> bool {
    changes.iter().any(|change| {
        let [mut first, mut last] = [0.0_f64, 1.0];
        for axis in 0..2 {
            // How far the low edge is past the change, and the high one short of it, at each end.
            let past = [from, to].each(|end| end.low[axis] - change.high[axis] - MARGIN);
            let short = [from, to].each(|end| change.low[axis] - end.high[axis] - MARGIN);
            for [start, end] in [past, short] {
                let meets = || f64::from(start) / f64::from(start - end);
                match (start > 0, end > 0) {
                    (true, true) => return false,
                    (true, false) => first = first.max(meets()),
                    (false, true) => last = last.min(meets()),
                    (false, false) => {}
                }
            }
        }
        first <= last
    })
}

/// Whether a ray meets a solid face of the slab in its cell, before it has come all its way.
fn meets_slab(scene: &Scene, walk: &Walk, offset: [i32; 2]) -> bool {
    let Some(slab) = scene.ray_map.slab_in(unpadded(walk.cell)) else {
        return false;
    };
    walk.enter(slab).is_some_and(|crossing| {
        let side = opposite_side(walk.side_ahead(crossing.axis));
        crossing.distance < offset[crossing.axis].unsigned_abs()
            && is_solid(face_on(slab.faces, side))
    })
}

/// Whether nothing solid stands between two points, given in padded Q.20.
#[inline]
fn is_clear(scene: &Scene, vicinity: &Vicinity, from: [i32; 2], to: [i32; 2]) -> bool {
    let offset = [0, 1].each(|axis| to[axis] - from[axis]);
    let mut walk = Walk::start_at(from, offset);
    let (steps, exits) = (steps_to(&walk, to), exits_of(&walk));
    // A light inside a block shines out of it, as a furnace would.
    let leaves_own_block = |cell: [i32; 2], exit: u32| {
        let obstacles = scene.obstacles(unpadded(cell));
        obstacles.is_block && !obstacles.walls[exit as usize]
    };
    for step in 0..steps {
        let (marks, exit) = (vicinity.marks(walk.cell), exits[walk.next_crossing().axis]);
        if marks.has_edge(exit) && !(step == 0 && leaves_own_block(walk.cell, exit))
            || marks.has_slab() && meets_slab(scene, &walk, offset)
        {
            return false;
        }
        walk.advance();
    }
    !(vicinity.marks(walk.cell).has_slab() && meets_slab(scene, &walk, offset))
}

/// How many edges of cells a ray crosses on its way to a point.
#[inline]
pub fn steps_to(walk: &Walk, point: [i32; 2]) -> u32 {
    let [x, y] = cell_of(point);
    x.abs_diff(walk.cell[0]) + y.abs_diff(walk.cell[1])
}

/// The side by which a ray leaves any cell, for each axis.
#[inline]
pub fn exits_of(walk: &Walk) -> [u32; 2] {
    [0, 1].each(|axis| walk.side_ahead(axis))
}

/// The rays from one source to the samples of one cell.
struct Fan<'a> {
    scene: &'a Scene,
    vicinity: &'a Vicinity,
    source: [i32; 2],
    place: Place,
}

impl Fan<'_> {
    /// Whether the spot checks speak for the whole cell.
    fn is_even(&self, seen: Samples) -> bool {
        // A door may shadow part of its own cell and miss every spot check.
        !self.scene.obstacles(self.place).has_slab
            && [0, SPOT_CHECKS].contains(&(seen & SPOT_CHECKS))
    }

    /// Which of some samples are seen. A ray that touches no change keeps its earlier answer.
    fn cast(&self, samples: Samples, earlier: Option<(Samples, &[Area])>) -> Samples {
        let (source, cell) = (self.source, Area::of_cell(self.place));
        each(samples).fold(0, |seen, sample| {
            let target = target_of(cell, sample);
            seen | match earlier {
                Some((before, changes))
                    if !may_cross(Area::point(source), Area::point(target), changes) =>
                {
                    before & 1 << sample
                }
                _ => Samples::from(is_clear(self.scene, self.vicinity, source, target)) << sample,
            }
        })
    }

    fn seen(&self, earlier: Option<(Samples, &[Area])>) -> Samples {
        if let Some((before, changes)) = earlier
            && !may_cross(Area::point(self.source), Area::of_cell(self.place), changes)
        {
            return before;
        }
        let spots = self.cast(SPOT_CHECKS, earlier);
        if self.is_even(spots) {
            return if spots == 0 { 0 } else { ALL_SAMPLES };
        }
        // Where the spot checks agreed before, the other samples were only assumed.
        let traced = earlier.filter(|&(before, _)| !self.is_even(before));
        spots | self.cast(ALL_SAMPLES & !SPOT_CHECKS, traced)
    }
}

/// What a light sees of a cell. The answer is the same without `earlier`, which only saves rays.
pub fn visibility(
    scene: &Scene,
    light: &Light,
    vicinity: &Vicinity,
    place: Place,
    earlier: Option<Earlier<'_>>,
) -> Visibility {
    if scene.obstacles(place).is_opaque {
        return Visibility::NONE;
    }
    let sources = sources_of(light);
    Visibility(std::array::from_fn(|index| {
        let fan = Fan {
            scene,
            vicinity,
            source: sources[index],
            place,
        };
        fan.seen(earlier.map(|earlier| (earlier.seen.0[index], earlier.changes)))
    }))
}
