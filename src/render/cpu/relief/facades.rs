//! Draws bands of walls of any height, through the sampling of a flat frame's walls.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::columns::ReliefColumns;
use super::roster::{BANDS_AHEAD, Listing};
use crate::fixed::{Q8_FRACTION, Q20_TO_Q8, TILE_BITS};
use crate::records::{MAX_STOREYS, OPAQUE, PATCH_LAYER, grey_light};
use crate::render::cpu::columns::Walls;
use crate::render::cpu::lanes::{
    Block, LANES, Lanes, Strip, ask_for, gather, load, overlap, put, splat,
};
use crate::render::cpu::light::{Fog, Ramp, Square, first_sample};
use crate::render::cpu::packing::{pack_light, passes_alpha_test, rows_holding};
use crate::render::cpu::wall_filter::WallFilter;
use crate::render::cpu::walls::{Pinning, Sink, paint};
use crate::render::job::Job;
use crate::render::reference::facades::Facade;
use crate::render::reference::ladders::STEPS_IN_STOREY;
use crate::render::reference::screen::below_horizon;

const MAX_RUNGS: usize = (MAX_STOREYS * STEPS_IN_STOREY + 1) as usize;

/// The [`Facade`]s of a band.
#[repr(C, align(64))]
pub struct Facades {
    /// The fields that a wall has too. Its three lights are not used.
    pub walls: Walls,
    horizon_v: Block,
    horizon_climb: Block,
    half_descent: Block,
    top_rung: Block,
    storeys: Block,
    point: [Block; 2],
    /// The light on each rung, once [`light_rungs`] has read it.
    rungs: [Block; MAX_RUNGS],
}

impl Facades {
    /// A band with no rows. Lanes that stay so read the texels that `facade` does, which is quickest.
    pub fn like(facade: &Facade) -> Self {
        let all = |value: u32| [value; LANES as usize];
        Self {
            walls: Walls {
                half_step: all(facade.half_step),
                mip_size: all(facade.mip_size),
                depth: all(facade.depth),
                u: all(facade.u),
                mip_offset: all(facade.mip_offset),
                ..Walls::default()
            },
            horizon_v: all(facade.horizon_v),
            horizon_climb: all(facade.horizon_climb as u32),
            half_descent: all(0),
            top_rung: all(facade.top_rung),
            storeys: all(facade.storeys),
            point: [all(0); 2],
            rungs: [all(0); MAX_RUNGS],
        }
    }

    #[inline]
    pub fn set(&mut self, lane: usize, facade: &Facade) {
        macro_rules! copy {
            ($to:expr; $($field:ident)*) => { $($to.$field[lane] = facade.$field;)* };
        }
        copy!(self.walls; half_step mip_size rows depth u footprint mip_offset transmittance);
        copy!(self; horizon_v half_descent top_rung storeys);
        self.horizon_climb[lane] = facade.horizon_climb as u32;
        self.point[0][lane] = facade.point[0] as u32;
        self.point[1][lane] = facade.point[1] as u32;
    }
}

/// Asks the cache for what every look reads of a band.
#[cfg_attr(optimised, inline(always))]
fn ask_for_band<S: Simd>(simd: S, columns: &ReliefColumns, listing: &Listing) {
    let bands = columns.blocks[usize::from(listing.block)].walls(listing.is_layer);
    let band = &bands.bands[usize::from(listing.band)];
    ask_for(simd, &bands.bounds[usize::from(listing.band)]);
    ask_for(simd, &band.horizon_v);
    ask_for(simd, &band.walls.half_step);
    ask_for(simd, &band.walls.mip_size);
    ask_for(simd, &band.walls.u);
    ask_for(simd, &band.walls.mip_offset);
}

/// The reference's `rung_light`, for every rung of a band.
#[cfg_attr(optimised, inline(always))]
pub fn light_rungs<S: Simd>(simd: S, job: &Job<'_>, band: &mut Facades) {
    let transmittance = load(simd, &band.walls.transmittance);
    if job.params.lit == 0 {
        let grey = (transmittance * grey_light(1)).to_array();
        (band.top_rung, band.rungs[0], band.rungs[1]) = ([1; LANES as usize], grey, grey);
        return;
    }
    let point = [load(simd, &band.point[0]), load(simd, &band.point[1])];
    let top_rung = load(simd, &band.top_rung);
    for rung in 0..=top_rung.reduce_max() {
        // A lane whose ladder is shorter reads its top again.
        let own_rung = top_rung.min(rung);
        let storey = (own_rung.max(1) - 1) >> STEPS_IN_STOREY.ilog2();
        let patch = gather(job.tables.patches, load(simd, &band.storeys) + storey);
        let height = own_rung - storey * STEPS_IN_STOREY;
        let first = first_sample(patch, point) + height * PATCH_LAYER;
        let square = Square::gather(job.tables.light_samples, first);
        pack_light(square.light_at(point, transmittance))
            .store_array(&mut band.rungs[rung as usize]);
    }
}

/// Lights a band from row to row. It holds the two rungs that each lane is between.
struct Climber<'a, S: Simd> {
    rungs: &'a [Block; MAX_RUNGS],
    climb: Lanes<S>,
    descent: Lanes<S>,
    highest_climb: Lanes<S>,
    rung: Lanes<S>,
    ramp: Ramp<S>,
    fog: Fog<S>,
}

impl<'a, S: Simd> Climber<'a, S> {
    #[cfg_attr(optimised, inline(always))]
    fn from_row(simd: S, job: &Job<'_>, band: &'a Facades, y: u32) -> Self {
        let half_descent = load(simd, &band.half_descent);
        let below = below_horizon(&job.params, y) as u32;
        Self {
            rungs: &band.rungs,
            climb: load(simd, &band.horizon_climb) - half_descent * below,
            descent: half_descent + half_descent,
            highest_climb: (load(simd, &band.top_rung) << TILE_BITS) - 1,
            rung: splat(simd, u32::MAX),
            ramp: Ramp::new(splat(simd, 0), splat(simd, 0)),
            fog: Fog::new(&job.params, load(simd, &band.walls.transmittance)),
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn take_hold(&mut self, rung: Lanes<S>) {
        let simd = rung.simd;
        let (mut under, mut over) = (splat(simd, 0), splat(simd, 0));
        for number in rung.reduce_min()..rung.reduce_max() + 1 {
            let is_here = rung.simd_eq(number);
            under = is_here.select(load(simd, &self.rungs[number as usize]), under);
            over = is_here.select(load(simd, &self.rungs[number as usize + 1]), over);
        }
        (self.rung, self.ramp) = (rung, Ramp::new(under, over));
    }

    /// Shades one row, and goes down to the next.
    #[cfg_attr(optimised, inline(always))]
    fn shade(&mut self, texel: Lanes<S>, y: u32) -> Lanes<S> {
        let climb = self.climb.cast_signed().max(0).cast_unsigned();
        let climb = climb.min(self.highest_climb);
        self.climb -= self.descent;
        if !(climb >> TILE_BITS).simd_eq(self.rung).all_true() {
            self.take_hold(climb >> TILE_BITS);
        }
        let light = self.ramp.at(climb >> Q20_TO_Q8 & Q8_FRACTION);
        self.fog.shade(texel, light, y)
    }
}

/// Where a band's pixels go. One type serves nearly all bands, so that the sampling is seldom compiled.
struct Target<'a, 'b, 'c, S: Simd> {
    is_shaded: bool,
    climber: Climber<'a, S>,
    walls: &'a Walls,
    /// The rows in which no lane needs a mask.
    whole: Range<u32>,
    strip: &'a mut Strip<'b>,
    /// For a see-through wall.
    depths: Option<&'a mut Strip<'c>>,
    block: u32,
}

impl<S: Simd> Sink<S> for Target<'_, '_, '_, S> {
    #[cfg_attr(optimised, inline(always))]
    fn take(&mut self, y: u32, _: Lanes<S>, texel: Lanes<S>) {
        let pixel = if self.is_shaded {
            self.climber.shade(texel, y)
        } else {
            texel | OPAQUE
        };
        if self.whole.contains(&y) {
            return self.strip.write(self.block, y, pixel);
        }
        let simd = texel.simd;
        let mut mask = rows_holding(load(simd, &self.walls.rows), y);
        if let Some(depths) = &mut self.depths {
            let (depth, place) = (load(simd, &self.walls.depth), depths.at(self.block, y));
            mask &= passes_alpha_test(texel) & depth.simd_le(load(simd, place));
            put(place, mask, depth);
        }
        put(self.strip.at(self.block, y), mask, pixel);
    }
}

/// A band whose texels are its pixels, in rows that it fills.
struct Bare<'a, 'b> {
    strip: &'a mut Strip<'b>,
    block: u32,
}

impl<S: Simd> Sink<S> for Bare<'_, '_> {
    #[cfg_attr(optimised, inline(always))]
    fn take(&mut self, y: u32, _: Lanes<S>, texel: Lanes<S>) {
        self.strip.write(self.block, y, texel | OPAQUE);
    }
}

/// Draws the listed bands. See-through walls are tested against `depths`, and leave their own there.
#[cfg_attr(optimised, inline(always))]
pub fn draw<S: Simd, const SMOOTH: bool>(
    simd: S,
    is_shaded: bool,
    job: &Job<'_>,
    columns: &ReliefColumns,
    listings: &[Listing],
    strip: &mut Strip<'_>,
    depths: &mut Strip<'_>,
) {
    let filter = &mut WallFilter::new(simd);
    for (turn, listing) in listings.iter().enumerate() {
        if let Some(later) = listings.get(turn + BANDS_AHEAD) {
            ask_for_band(simd, columns, later);
        }
        let (block, is_layer) = (u32::from(listing.block), listing.is_layer);
        let bands = columns.blocks[block as usize].walls(is_layer);
        let index = usize::from(listing.band);
        let (band, bounds) = (&bands.bands[index], &bands.bounds[index]);
        let rows = overlap(&listing.rows(), &strip.rows);
        let whole = if is_layer { 0..0 } else { bounds.inner.clone() };
        let pinning = Pinning {
            horizon_v: load(simd, &band.horizon_v),
            wraps_down: !is_layer,
        };
        if !SMOOTH && !is_shaded && overlap(&whole, &rows) == rows {
            paint::<S, SMOOTH>(
                job,
                filter,
                (&band.walls, bounds),
                pinning,
                rows,
                Bare { strip, block },
            );
            continue;
        }
        let target = Target {
            is_shaded,
            climber: Climber::from_row(simd, job, band, rows.start),
            walls: &band.walls,
            whole,
            strip,
            depths: is_layer.then_some(depths),
            block,
        };
        paint::<S, SMOOTH>(job, filter, (&band.walls, bounds), pinning, rows, target);
    }
}
