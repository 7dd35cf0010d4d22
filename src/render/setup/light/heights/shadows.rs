//! Which of a cell's samples a point light sees, at every height at once.
//!
//! The rays from a source to the samples that stand over one point all cross the same cells. So
//! one walk serves them all. Something solid that is a share `t` of the way along casts a shadow
//! `1 / t` times its own size, which is its *stretch*.
//!
//! ```text
//!                              . +  The shadows fall on *ticks*, which are
//!                      . ' ####  +  four times as close as the layers. A layer
//!              . '  ###### ####  +  counts the lit ticks around it, so that the
//!   source * ------ #roof# -------  edge of a shadow slants smoothly across
//!                                +  a wall.
//!   #############################+
//! ```

use super::air::Air;
use super::{HEIGHT_ONE, Terrain, height_of};
use crate::Light;
use crate::each::Each;
use crate::fixed::{cell_of, quantise_height};
use crate::records::{ENDLESS, PATCH_LAYER, PATCH_SIDE, Slab, face_on, is_solid, opposite_side};
use crate::render::reference::walk::Walk;
use crate::render::setup::light::shadows::{
    SOURCE_COUNT, exits_of, sources_of, steps_to, target_of, unpadded,
};
use crate::render::setup::light::vicinity::Vicinity;
use crate::scene::Place;
use crate::scene::heights::Shape;
use crate::scene::obstacles::Area;

const SAMPLES: usize = PATCH_LAYER as usize;
/// How far each of a light's sources is above it, in 64ths of a tile.
const SOURCE_RISES: [i32; SOURCE_COUNT] = [-2, 6, 2, -6];
const TICKS_PER_LAYER: u32 = 4;
/// The ticks that a layer counts: its own, and those up to half way to the next layers.
pub const COUNTED_TICKS: u8 = TICKS_PER_LAYER as u8 + 1;
/// The first and last ticks lie this far inside their gap, so that its floor and ceiling do not
/// shadow themselves. Q.10.
const TICK_INSET: f32 = 0.25;
/// Further up or down than any light is.
const BEYOND_LIGHTS: i32 = 2 * ENDLESS;
/// The corners, edges and middle of a layer are this many samples apart. They are traced first.
const SPOT_SPACING: u32 = PATCH_SIDE / 2;
const SPOTS_ACROSS: u32 = 3;

/// A bit for each tick over one point of a cell, from the bottom up.
type Ticks = u64;
/// For each sample of a layer, its lit ticks, summed over a light's sources.
pub type LitTicks = [u8; SAMPLES];
pub const ALL_LIT: LitTicks = [COUNTED_TICKS * SOURCE_COUNT as u8; SAMPLES];
pub const NONE_LIT: LitTicks = [0; SAMPLES];

/// The ticks of one gap.
#[derive(Clone, Copy, Default)]
struct Scale {
    /// How far the lowest is above the source, Q.10.
    foot: f32,
    ticks_per_unit: f32,
    count: u32,
    first: u32,
}

impl Scale {
    #[inline]
    fn all(&self) -> Ticks {
        ((1 << self.count) - 1) << self.first
    }

    /// The ticks that are at most this far above the source. Mostly that is none of them, or all.
    #[inline]
    fn ticks_up_to(&self, rise: f32) -> Ticks {
        let count = (rise - self.foot) * self.ticks_per_unit + 1.0;
        if count >= self.count as f32 {
            self.all()
        } else if count >= 1.0 {
            ((1 << count as u32) - 1) << self.first
        } else {
            0
        }
    }
}

/// The ticks that one source sees over a cell.
enum Seen<'a> {
    /// The same over every sample.
    Even(Ticks),
    Uneven(&'a [Ticks; SAMPLES]),
}

/// The rays from one source to one cell.
struct Fan<'a> {
    terrain: Terrain<'a>,
    vicinity: &'a Vicinity,
    source: [i32; 2],
    /// Half a step of Q.10 off any floor or ceiling, so that no rise from it is zero.
    height: f32,
    /// The source's own cell, as its rays find it.
    home: Shape,
    is_in_block: bool,
    /// The second has no ticks if the cell has one gap.
    scales: [Scale; 2],
}

/// A light may be higher than the greatest height, which stands for no end.
fn beyond_lights(height: i32) -> i32 {
    if height == ENDLESS {
        BEYOND_LIGHTS
    } else {
        height
    }
}

/// The heights that a light's sources keep to: the air in which its foot stands, else the air in
/// which it is. `None` if it is buried.
fn air_around(light: &Light, shape: Shape) -> Option<[i32; 2]> {
    let [ceiling, top] = [shape.ceiling, shape.top].each(beyond_lights);
    let gaps = [[shape.ground, ceiling], [top, BEYOND_LIGHTS]];
    let heights = [quantise_height(light.elevation), height_of(light)];
    heights.into_iter().find_map(|height| {
        gaps.into_iter()
            .find(|&[low, high]| (low..high).contains(&height))
    })
}

/// The cell that a light is in. One inside a block shines out of it, as a furnace would.
fn home_of(terrain: Terrain<'_>, light: &Light, place: Place) -> Shape {
    let shape = terrain.shape(place);
    if terrain.scene.obstacles(place).is_block && height_of(light) < shape.ground {
        Shape {
            ground: -BEYOND_LIGHTS,
            ..shape
        }
    } else {
        shape
    }
}

fn scales_of(air: &Air, source_height: f32) -> [Scale; 2] {
    let (mut scales, mut first) = ([Scale::default(); 2], 0);
    for (scale, gap) in scales.iter_mut().zip(air.gaps()) {
        let steps = (gap.layers() - 1) * TICKS_PER_LAYER;
        *scale = Scale {
            foot: gap.low as f32 - source_height + TICK_INSET,
            ticks_per_unit: steps as f32 / ((gap.high - gap.low) as f32 - 2.0 * TICK_INSET),
            count: steps + 1,
            first,
        };
        first += scale.count;
    }
    scales
}

/// The stretch a share of the way along a ray.
fn stretch_at(share: f64) -> f32 {
    if share > 0.0 {
        (1.0 / share.min(1.0)) as f32
    } else {
        f32::INFINITY
    }
}

impl Fan<'_> {
    /// The ticks that are at most this far above the source.
    #[inline]
    fn ticks_up_to(&self, rise: f32) -> Ticks {
        self.scales[0].ticks_up_to(rise) | self.scales[1].ticks_up_to(rise)
    }

    /// The shadow of all that is under a height, between two stretches.
    #[inline]
    fn shadow_under(&self, height: i32, [near, far]: [f32; 2]) -> Ticks {
        let rise = height as f32 - self.height;
        self.ticks_up_to((rise * near).max(rise * far))
    }

    /// The shadow of a cell's ground and roof, between two stretches.
    #[inline]
    fn shadow_of(&self, shape: &Shape, stretches @ [near, far]: [f32; 2]) -> Ticks {
        let of_ground = self.shadow_under(shape.ground, stretches);
        if shape.ceiling == ENDLESS {
            return of_ground;
        }
        let rise = shape.ceiling as f32 - self.height;
        let under_roof = self.ticks_up_to((rise * near).min(rise * far));
        of_ground | self.shadow_under(beyond_lights(shape.top), stretches) & !under_roof
    }

    /// The shadow of a door or a sliding block that ends at `top`.
    fn shadow_of_slab(&self, walk: &Walk, slab: &Slab, top: i32) -> Ticks {
        let [[near_x, far_x], [near_y, far_y]] = [0, 1].each(|axis| {
            let run = f64::from(walk.ray[axis]) * f64::from(walk.sign[axis]);
            let [low, high] = [slab.low[axis], slab.high[axis]]
                .each(|edge| f64::from(edge - self.source[axis]) / run);
            [low.min(high), low.max(high)]
        });
        let (enters, leaves) = (near_x.max(near_y), far_x.min(far_y));
        let side = opposite_side(walk.side_ahead(usize::from(near_y > near_x)));
        let is_crossed = enters.max(0.0) <= leaves.min(1.0);
        let holds_source = enters < 0.0 && self.height < top as f32;
        if is_crossed && !holds_source && is_solid(face_on(slab.faces, side)) {
            self.shadow_under(top, [stretch_at(enters), stretch_at(leaves)])
        } else {
            0
        }
    }

    /// The shadow of the panels on both hands of a side, through which a ray leaves a cell.
    fn shadow_of_panels(&self, [from, to]: [[i32; 2]; 2], exit: u32, stretch: f32) -> Ticks {
        let shadow_in = |cell: [i32; 2], side: u32| {
            let obstacles = self.terrain.scene.obstacles(unpadded(cell));
            let is_own_block = obstacles.is_block && cell == cell_of(self.source);
            if obstacles.panels[side as usize] && !is_own_block {
                self.shadow_under(self.vicinity.shape(cell).wall_top, [stretch; 2])
            } else {
                0
            }
        };
        shadow_in(from, exit) | shadow_in(to, opposite_side(exit))
    }

    /// The ticks that the source sees over a point, which is in padded Q.20.
    fn cast(&self, target: [i32; 2]) -> Ticks {
        let (vicinity, source) = (self.vicinity, self.source);
        let mut walk = Walk::start_at(source, [target[0] - source[0], target[1] - source[1]]);
        let (steps, exits) = (steps_to(&walk, target), exits_of(&walk));
        let mut lit = self.scales[0].all() | self.scales[1].all();
        // Cells of one shape cast their shadow together, from the stretch at which they begin.
        let (mut shape, mut near) = (&self.home, f32::INFINITY);
        let mut step = 0;
        loop {
            let (cell, marks) = (walk.cell, vicinity.marks(walk.cell));
            if marks.has_slab()
                && let Some(slab) = self.terrain.scene.ray_map.slab_in(unpadded(cell))
            {
                lit &= !self.shadow_of_slab(&walk, slab, shape.slab_top);
            }
            if lit == 0 {
                return 0;
            }
            if step == steps {
                return lit & !self.shadow_of(shape, [near, 1.0]);
            }
            let crossing = walk.next_crossing();
            let exit = exits[crossing.axis];
            walk.advance();
            if marks.has_edge(exit) || step == 0 && self.is_in_block {
                let stretch = walk.ray[crossing.axis] as f32 / crossing.distance as f32;
                if marks.has_panels() || vicinity.marks(walk.cell).has_panels() {
                    lit &= !self.shadow_of_panels([cell, walk.cell], exit, stretch);
                }
                let next_shape = vicinity.shape(walk.cell);
                if next_shape != shape {
                    lit &= !self.shadow_of(shape, [near, stretch]);
                    (shape, near) = (next_shape, stretch);
                }
            }
            step += 1;
        }
    }

    /// The ticks that the source sees over the samples of a cell.
    ///
    /// Nine spots are traced, and then the samples at which their differences could show. Away from
    /// a cell's edges, only the floor, the ceiling and a slab show them. The other samples light
    /// sprites alone, and take the nearest spot's ticks.
    fn seen<'s>(&self, place: Place, seen: &'s mut [Ticks; SAMPLES]) -> Seen<'s> {
        let (cell, mut differing) = (Area::of_cell(place), 0);
        for row in 0..SPOTS_ACROSS {
            for column in 0..SPOTS_ACROSS {
                let spot = (row * PATCH_SIDE + column) * SPOT_SPACING;
                seen[spot as usize] = self.cast(target_of(cell, spot));
                differing |= seen[spot as usize] ^ seen[0];
            }
        }

        // A door may shadow part of its own cell and miss every spot.
        let has_slab = self.terrain.scene.obstacles(place).has_slab;
        if differing == 0 && !has_slab {
            return Seen::Even(seen[0]);
        }
        let traces_all = has_slab || differing & self.planes() != 0;
        let snapped = |step: u32| (step + SPOT_SPACING / 2) / SPOT_SPACING * SPOT_SPACING;
        let is_outermost = |step: u32| step == 0 || step == PATCH_SIDE - 1;
        for y in 0..PATCH_SIDE {
            for x in 0..PATCH_SIDE {
                let (sample, spot) = (y * PATCH_SIDE + x, snapped(y) * PATCH_SIDE + snapped(x));
                let is_traced = traces_all || is_outermost(x) || is_outermost(y);
                seen[sample as usize] = if is_traced && sample != spot {
                    self.cast(target_of(cell, sample))
                } else {
                    seen[spot as usize]
                };
            }
        }
        Seen::Uneven(seen)
    }

    /// The ticks that may lie on a floor, a ceiling or the top of a roof.
    fn planes(&self) -> Ticks {
        let [lower, upper] = self.scales;
        1 | 1 << (lower.count - 1) | 1 << upper.first
    }

    /// Adds what the source sees to each layer's count. The ends of a gap count their own tick
    /// alone, so that the shadows on a floor or a ceiling are just those that fall there.
    fn count(&self, seen: &Seen<'_>, layers: &mut [LitTicks]) {
        let ticks = self.scales.iter().flat_map(|scale| {
            let own = (0..scale.count).step_by(TICKS_PER_LAYER as usize);
            own.map(|tick| (scale.first + tick, tick == 0 || tick == scale.count - 1))
        });
        for ((tick, is_end), layer) in ticks.zip(layers) {
            let lit_ticks = |lit: Ticks| {
                if is_end {
                    (lit >> tick & 1) as u8 * COUNTED_TICKS
                } else {
                    let around = lit >> (tick - TICKS_PER_LAYER / 2);
                    (around as u8 & ((1 << COUNTED_TICKS) - 1)).count_ones() as u8
                }
            };
            // No sum passes `ALL_LIT`. An addition that is not checked can use SIMD in any build.
            match *seen {
                Seen::Even(lit) => {
                    let count = lit_ticks(lit);
                    for sum in layer {
                        *sum = sum.wrapping_add(count);
                    }
                }
                Seen::Uneven(lit) => {
                    for sample in 0..SAMPLES {
                        layer[sample] = layer[sample].wrapping_add(lit_ticks(lit[sample]));
                    }
                }
            }
        }
    }
}

/// What a light sees of each layer of a cell, from the bottom up. It is empty if the cell has no
/// air, or the light is buried.
pub fn lit_layers(
    terrain: Terrain<'_>,
    light: &Light,
    vicinity: &Vicinity,
    place: Place,
) -> Vec<LitTicks> {
    let (air, sources) = (Air::of(terrain, place), sources_of(light));
    let home_place = unpadded(cell_of(sources[0]));
    let home = home_of(terrain, light, home_place);
    let Some([low, high]) = air_around(light, home).filter(|_| !air.gaps().is_empty()) else {
        return Vec::new();
    };
    let count: u32 = air.gaps().iter().map(|gap| gap.layers()).sum();
    let (mut layers, mut ticks) = (vec![NONE_LIT; count as usize], [0; SAMPLES]);
    for (source, rise) in sources.into_iter().zip(SOURCE_RISES) {
        let height = (height_of(light) + rise * HEIGHT_ONE / 64).clamp(low, high - 1) as f32 + 0.5;
        let fan = Fan {
            terrain,
            vicinity,
            source,
            height,
            home,
            is_in_block: terrain.scene.obstacles(home_place).is_block,
            scales: scales_of(&air, height),
        };
        match fan.seen(place, &mut ticks) {
            Seen::Even(0) => {}
            seen => fan.count(&seen, &mut layers),
        }
    }
    layers
}
