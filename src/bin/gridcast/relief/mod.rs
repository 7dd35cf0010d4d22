//! Where a body can go in a level with heights. Both views and `check` share these rules.
//!
//! It is all integers, and knows of heights alone: doors, fences and furniture are its callers' to
//! heed. In a level with no heights it stops nothing.

mod column;
mod lift;
mod spread;

use std::collections::BTreeSet;

use anyhow::Result;
use gridcast::{Level, Role, Side, Thing};
use serde::{Deserialize, Serialize};

pub use column::*;
pub use lift::{Lift, LiftSound, Load, Presence};
pub use spread::Spread;

use crate::plane::Plane;
use crate::things::with_role;
use crate::tile::{Tile, beside, tile_at};

/// An enemy jumps down no further than this.
const LONGEST_LEAP: Height = ONE_TILE;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Relief {
    /// `None` in a level with no heights.
    columns: Option<Plane<Column>>,
    /// In the level's order.
    pub lifts: Vec<Lift>,
}

impl Relief {
    /// For a caller whose lifts never move.
    pub fn of(level: &Level) -> Self {
        Self::ticking(level, 1)
    }

    pub fn ticking(level: &Level, ticks_per_second: u32) -> Self {
        if !level.has_heights() {
            return Self::default();
        }
        let pushwalls = with_role(level, Role::Secret).map(|it| tile_at(it.position()));
        let pushwalls = BTreeSet::from_iter(pushwalls);
        let column_in = |tile| Column::of(level, tile, pushwalls.contains(&tile));
        let mut columns = Plane::new(level.scene().size().map(|side| side as i32), column_in);
        for (plan, lift) in level.lifts().iter().zip((0..).map(Some)) {
            for &tile in plan.cells() {
                let column = column_in(tile);
                columns.set(tile, Column { lift, ..column });
            }
        }
        let lifts = level.lifts().iter();
        Self {
            columns: Some(columns),
            lifts: Vec::from_iter(lifts.map(|plan| Lift::new(plan, ticks_per_second))),
        }
    }

    pub fn is_flat(&self) -> bool {
        self.columns.is_none()
    }

    /// Whether a stored relief has all the lifts that it names, in working order.
    pub fn is_consistent(&self) -> bool {
        let columns = self.columns.iter().flat_map(Plane::values);
        (columns.filter_map(|column| column.lift)).all(|lift| (lift as usize) < self.lifts.len())
            && self.lifts.iter().all(Lift::is_consistent)
    }

    /// A cell as it is now.
    #[inline]
    pub fn column(&self, tile: Tile) -> Column {
        let Some(columns) = &self.columns else {
            return Column::FLAT;
        };
        let mut column = columns.get(tile).unwrap_or(Column::OFF_THE_MAP);
        if let Some(lift) = column.lift {
            column.ground = self.lifts[lift as usize].height;
        }
        column
    }

    /// Whether a level keeps bodies off a cell's ground at any height, as with a fence or a pushwall.
    pub fn is_barred(&self, level: &Level, tile @ [x, y]: Tile) -> bool {
        let column = self.column(tile);
        level.is_barred(x, y) || level.is_solid(x, y) && column.ground < column.wall_top
    }

    pub fn gap(&self, spot: Spot) -> Gap {
        self.column(spot.tile).gap(spot.storey)
    }

    pub fn floor(&self, spot: Spot) -> Height {
        self.gap(spot).floor
    }

    /// Whether one floor is too far below another to climb back from, as things are now.
    pub fn is_drop(&self, from: Spot, to: Spot) -> bool {
        self.floor(from) - self.floor(to) > STEP
    }

    pub fn has_room(&self, spot: Spot) -> bool {
        self.gap(spot).size() >= TALL
    }

    /// The storey of a cell that feet at some height stand on, or would step or drop onto.
    pub fn spot_under(&self, tile: Tile, feet: Height) -> Spot {
        let storey = self.column(tile).storey_at(feet + STEP);
        Spot { tile, storey }
    }

    /// Where something stands that a level places at an elevation.
    pub fn spot_at(&self, tile: Tile, elevation: f64) -> Spot {
        let storey = self.column(tile).storey_at(height_of(elevation));
        Spot { tile, storey }
    }

    pub fn spot_of(&self, thing: &Thing) -> Spot {
        self.spot_at(tile_at(thing.position()), thing.elevation())
    }

    /// The place in the list of the lift that a spot is on.
    pub fn lift_at(&self, spot: Spot) -> Option<usize> {
        let lift = self.column(spot.tile).lift.filter(|_| spot.is_ground());
        lift.map(|lift| lift as usize)
    }

    /// Where a step into the next cell ends, as things are now. None is taken on or off a moving lift.
    pub fn step(&self, from: Spot, tile: Tile) -> Option<Spot> {
        let here = self.gap(from);
        let to = self.spot_under(tile, here.floor);
        let lifts = [from, to].map(|spot| self.lift_at(spot));
        let is_steady =
            lifts[0] == lifts[1] || (lifts.iter().flatten()).all(|&it| !self.lifts[it].is_moving());
        (is_steady && here.leads_to(self.gap(to))).then_some(to)
    }

    /// Whether a step between neighbours can be taken, now or once a lift has come or gone.
    pub fn leads(&self, from: Spot, to: Spot) -> bool {
        self.passage(from, to).is_some()
    }

    /// The same for an enemy, which is wary of long drops.
    pub fn leads_safely(&self, from: Spot, to: Spot) -> bool {
        (self.drop_between(from, to)).is_some_and(|drop| drop <= LONGEST_LEAP)
    }

    /// How far down such a step goes, with lifts at the ends that make that the least.
    pub fn drop_between(&self, from: Spot, to: Spot) -> Option<Height> {
        self.passage(from, to).map(|[here, there]| here - there)
    }

    /// The lift that has to go to its other end, or to finish its journey, before a step is taken.
    pub fn awaited_lift(&self, from: Spot, to: Spot) -> Option<usize> {
        let floors = self.passage(from, to)?;
        let lifts = [from, to].map(|spot| self.lift_at(spot));
        let is_away = |(lift, floor): (Option<usize>, Height)| {
            lift.filter(|&it| self.lifts[it].height != floor || self.lifts[it].is_moving())
        };
        let awaited = lifts.into_iter().zip(floors).find_map(is_away);
        awaited.filter(|_| lifts[0] != lifts[1])
    }

    /// Begins a tick in which the lifts may not move, so that they are drawn still.
    pub fn halt_lifts(&mut self) {
        for lift in &mut self.lifts {
            lift.previous_height = lift.height;
        }
    }

    /// An enemy's call for a lift that it awaits.
    pub fn call(&mut self, lift: usize) {
        self.lifts[lift].call();
    }

    /// The floors on either side of a step, with lifts at the ends that make it the least.
    fn passage(&self, from: Spot, to: Spot) -> Option<[Height; 2]> {
        let [heres, theres] = [from, to].map(|spot| self.stops(spot));
        let pairs = heres.into_iter().flat_map(|here| {
            let theres = theres
                .into_iter()
                .filter(move |&there| here.leads_to(there));
            theres.map(move |there| [here.floor, there.floor])
        });
        pairs.min_by_key(|&[here, there]| ((here - there).abs(), there))
    }

    /// A spot's gap at each end of its lift, or twice over if it has none.
    fn stops(&self, spot: Spot) -> [Gap; 2] {
        let gap = self.gap(spot);
        match self.lift_at(spot) {
            Some(lift) => self.lifts[lift].stops().map(|floor| Gap { floor, ..gap }),
            None => [gap; 2],
        }
    }

    /// Where a player who stands in a cell is, to a lift.
    pub fn presence(&self, lift: usize, tile: Tile, feet: Height) -> Presence {
        let here = self.spot_under(tile, feet);
        if self.lift_at(here) == Some(lift) && feet - self.lifts[lift].height <= STEP {
            return Presence::Aboard;
        }
        let body = Gap {
            floor: feet,
            ..self.gap(here)
        };
        let near = Side::ALL.map(|side| beside(tile, side)).into_iter();
        let cells = near.chain([tile]).map(Spot::ground);
        let stops =
            (cells.filter(|&it| self.lift_at(it) == Some(lift))).flat_map(|it| self.stops(it));
        let landing = (stops.filter(|&stop| body.leads_to(stop)))
            .min_by_key(|stop| ((stop.floor - feet).abs(), stop.floor));
        landing.map_or(Presence::Away, |stop| Presence::Beside(stop.floor))
    }

    /// Whether the door, switch or pushwall of the next cell is within reach, from either end of a lift.
    pub fn touches(&self, from: Spot, tile: Tile) -> bool {
        (self.stops(from).iter()).any(|stop| self.touches_from(stop.floor, tile))
    }

    pub fn touches_from(&self, feet: Height, tile: Tile) -> bool {
        let Column {
            ground, wall_top, ..
        } = self.column(tile);
        // A solid block's faces go down for ever.
        feet < wall_top && (ground == wall_top || ground < feet + TALL)
    }

    /// The same for a wire's switch, a sign or an alcove, which takes up only its block's top tile.
    pub fn reaches_fixture(&self, feet: Height, tile: Tile) -> bool {
        self.touches_from(feet, tile) && self.column(tile).wall_top - ONE_TILE < feet + TALL
    }

    /// The same from either end of a lift.
    pub fn reaches_fixture_from(&self, from: Spot, tile: Tile) -> bool {
        (self.stops(from).iter()).any(|stop| self.reaches_fixture(stop.floor, tile))
    }

    /// Whether a pushwall can slide from one cell to the next.
    pub fn slides(&self, from: Tile, to: Tile) -> bool {
        let [from, to] = [from, to].map(|tile| self.column(tile));
        from.ground == to.ground && to.lift.is_none()
    }

    /// Takes note that a wall now stands in a cell, up to some height.
    pub fn set_wall_top(&mut self, tile: Tile, wall_top: Height) {
        let column = self.column(tile);
        if let Some(columns) = &mut self.columns {
            columns.set(tile, Column { wall_top, ..column });
        }
    }

    /// The height of a lift, `fraction` of the way from the tick before to the latest, in tiles.
    pub fn lift_between(&self, lift: usize, fraction: f64) -> f64 {
        let lift = &self.lifts[lift];
        let [from, to] = [lift.previous_height, lift.height].map(in_tiles);
        from + (to - from) * fraction
    }

    /// The same for the floor of any spot.
    pub fn floor_between(&self, spot: Spot, fraction: f64) -> f64 {
        match self.lift_at(spot) {
            Some(lift) => self.lift_between(lift, fraction),
            None => in_tiles(self.floor(spot)),
        }
    }

    /// Moves the floors of a level's scene to where its lifts are.
    pub fn show_lifts(&self, level: &mut Level, fraction: f64) -> Result<()> {
        for (index, lift) in self.lifts.iter().enumerate() {
            let ([x, y], height) = (lift.tile, self.lift_between(index, fraction));
            if level.scene().ground_height(x, y) != Some(height) {
                for [x, y] in level.lifts()[index].cells().to_vec() {
                    level.scene_mut().set_lift(x, y, height)?;
                }
            }
        }
        Ok(())
    }
}
