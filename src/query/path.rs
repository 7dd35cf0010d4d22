//! Finds a way from cell to cell. Each step of it is tried with the body itself, so a path has no
//! rules of its own.

use std::collections::HashMap;

use super::bounds::{Bounds, cells_in};
use super::mover::Mover;
use super::terrain::Terrain;
use super::{Body, SKY_HIGH, UP, checked_point, in_tiles};
use crate::error::Result;
use crate::fixed::{TILE, cell_of, corner_of};
use crate::internal::Flood;
use crate::scene::{Place, moved};
use crate::{Level, Scene, Side};

/// A body that starts off the middle of its cell may slide along a corner, and must then aim again.
const AIMS: u32 = 3;

impl Level {
    /// A shortest way for a body to walk to the cell that holds `goal`, or `None` if it has none.
    ///
    /// The path goes from each cell to one of the four beside it. It is the middle of each cell, at
    /// the height of the feet, from the next one to the goal's. So it is empty for a body that is
    /// there. The goal's height chooses between a bridge and the ground under it.
    ///
    /// The body climbs and drops as in [`move_body`](Self::move_body), with lifts where they are
    /// now. It goes round `others`, but for one that it is in and one that is at the goal. `opens`
    /// says whether it can open the door of a cell. Any other door is taken as it stands.
    ///
    /// ```
    /// use gridcast::{Body, Level};
    /// let level = Level::from_text("#>D.#")?;
    /// let (guard, player) = (Body::at(3.5, 0.5), Body::at(1.5, 0.5));
    /// assert_eq!(level.find_path(guard, player.eye(), &[], |_door| false)?, None);
    /// let path = level.find_path(guard, player.eye(), &[], |_door| true)?;
    /// assert_eq!(path, Some(vec![[2.5, 0.5, 0.0], [1.5, 0.5, 0.0]]));
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn find_path(
        &self,
        body: Body,
        goal: [f64; 3],
        others: &[Body],
        opens: impl Fn([i32; 2]) -> bool,
    ) -> Result<Option<Vec<[f64; 3]>>> {
        let (opens, terrain) = (&opens, Terrain::of_level(self));
        find_path(Terrain { opens, ..terrain }, body, goal, others)
    }
}

impl Scene {
    /// [`Level::find_path`] for a scene of your own, where what is drawn is what is solid.
    ///
    /// ```
    /// use gridcast::{Body, Scene};
    /// let scene = Scene::from_text(">#.\n...")?;
    /// let path = scene.find_path(Body::at(0.5, 0.5), [2.5, 0.5, 0.0], &[], |_| true)?;
    /// assert_eq!(path.map(|path| path.len()), Some(4));
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn find_path(
        &self,
        body: Body,
        goal: [f64; 3],
        others: &[Body],
        opens: impl Fn([i32; 2]) -> bool,
    ) -> Result<Option<Vec<[f64; 3]>>> {
        let (opens, terrain) = (&opens, Terrain::of_scene(self));
        find_path(Terrain { opens, ..terrain }, body, goal, others)
    }
}

fn find_path(
    terrain: Terrain<'_>,
    body: Body,
    goal: [f64; 3],
    others: &[Body],
) -> Result<Option<Vec<[f64; 3]>>> {
    let goal = checked_point(goal, "the goal's")?;
    let mut mover = Mover::new(terrain, &body)?;
    let start = mover.bounds;
    let mut crowd = Crowd::default();
    for (index, other) in others.iter().enumerate() {
        crowd.add(other.bounds_in_list(index)?, &start, goal);
    }

    let spot_at = |cell: Place, height: i32| Spot::new(cell, height >= terrain.roof_top(cell));
    let spot_of = |bounds: &Bounds| spot_at(cell_of(bounds.centre()), bounds.low[UP]);
    let end = spot_at(cell_of([goal[0], goal[1]]), goal[UP]);
    let [width, height] = terrain.scene.size();
    let mut flood = Flood::new([2 * width, height], spot_of(&start).0);
    // How the body stands on each spot that the flood has reached, in the flood's order.
    let mut stances = vec![start];
    let mut visits = 0;
    while !flood.contains(end.0) {
        let Some(visit) = flood.visit() else {
            return Ok(None);
        };
        let (cell, stance) = (Spot(visit.place).cell(), stances[visits]);
        visits += 1;
        for side in Side::ALL {
            let next = moved(cell, side, 1);
            let is_new = |on_roof: bool| !flood.contains(Spot::new(next, on_roof).0);
            if !(is_new(false) || terrain.roof_top(next) != SKY_HIGH && is_new(true)) {
                continue;
            }
            mover.bounds = stance;
            crowd.find_near([cell, next], &mut mover.others);
            if walks_to(&mut mover, side, next) && flood.spread_to(spot_of(&mover.bounds).0) {
                stances.push(mover.bounds);
            }
        }
    }
    let waypoint = |number: usize| {
        let [x, y] = stances[number].centre();
        [x, y, stances[number].low[UP]].map(in_tiles)
    };
    let way = flood.numbers_to(end.0).into_iter().skip(1);
    Ok(Some(way.map(waypoint).collect()))
}

/// Whether the body gets to the middle of the cell that lies to one side of its own.
fn walks_to(mover: &mut Mover<'_>, side: Side, cell: Place) -> bool {
    let middle = corner_of(cell).map(|edge| edge + TILE as i32 / 2);
    let offset = |mover: &Mover<'_>| [0, 1].map(|axis| middle[axis] - mover.bounds.centre()[axis]);
    let is_straight = offset(mover) == corner_of(side.step());
    let axis = usize::from(side.step()[0] == 0);
    if is_straight && mover.crosses_level_floor(axis, side.step()[axis]) {
        return true;
    }
    mover.walk([0, 0, -SKY_HIGH]);
    (0..if is_straight { 1 } else { AIMS }).any(|_| {
        let [east, south] = offset(mover);
        mover.walk([east, south, -SKY_HIGH]);
        offset(mover) == [0, 0]
    })
}

/// The ground or the roof of a cell, as a place in a map twice as wide.
#[derive(Clone, Copy)]
struct Spot(Place);

impl Spot {
    fn new([x, y]: Place, on_roof: bool) -> Self {
        Self([2 * x + i32::from(on_roof), y])
    }

    fn cell(self) -> Place {
        [self.0[0] >> 1, self.0[1]]
    }
}

/// The bodies to go round, by the cells in which the walker could touch them.
#[derive(Default)]
struct Crowd(HashMap<Place, Vec<Bounds>>);

impl Crowd {
    fn add(&mut self, other: Bounds, walker: &Bounds, goal: [i32; 3]) {
        if !other.overlaps(walker) && !other.holds(goal) {
            let radius = (walker.high[0] - walker.low[0]) / 2;
            for cell in cells_in(other.cells_within(radius)) {
                self.0.entry(cell).or_default().push(other);
            }
        }
    }

    fn find_near(&self, cells: [Place; 2], near: &mut Vec<Bounds>) {
        near.clear();
        near.extend(cells.iter().filter_map(|cell| self.0.get(cell)).flatten());
    }
}
