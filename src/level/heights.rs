//! What a level knows of its heights, beyond the shapes of its cells.

use std::collections::BTreeMap;

use super::Level;
use crate::Side;
use crate::scene::Place;

/// A floor that travels between two heights. [`Scene::set_lift`](crate::Scene::set_lift) moves its cells.
///
/// ```
/// let map = "version = 2 \n ceiling = sky \n #>.# \n [places] \n 2,0 = lift to=2.5 seconds=3";
/// let level = gridcast::Level::from_text(map)?;
/// let lift: &gridcast::Lift = &level.lifts()[0];
/// assert_eq!((lift.cells(), lift.ends(), lift.seconds()), (&[[2, 0]][..], [0.0, 2.5], 3.0));
/// # Ok::<(), gridcast::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Lift {
    pub(crate) cells: Vec<Place>,
    pub(crate) ends: [f64; 2],
    pub(crate) seconds: f64,
}

impl Lift {
    /// The cells that move together, by rows.
    pub fn cells(&self) -> &[[i32; 2]] {
        &self.cells
    }

    /// The height that it rests at, and then the one that it travels to, which may be the lower.
    pub fn ends(&self) -> [f64; 2] {
        self.ends
    }

    /// How long it takes from one end to the other.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }
}

/// All of it is empty in a flat level.
#[derive(Debug, Clone, Default)]
pub(crate) struct Heights {
    pub lifts: Vec<Lift>,
    /// The way up, for each cell of stairs.
    pub stairs: BTreeMap<Place, Side>,
    /// For each cell by rows, whether it is a wall that is only high ground.
    pub high_ground: Vec<bool>,
}

impl Level {
    /// Whether any floor, ceiling or wall is at another height than in a flat level, or can move to one.
    pub fn has_heights(&self) -> bool {
        self.scene.has_heights()
    }

    /// The lifts, in the order of their first cells.
    pub fn lifts(&self) -> &[Lift] {
        &self.heights.lifts
    }

    /// The way up, if a cell is a step of stairs.
    pub fn stairs(&self, x: i32, y: i32) -> Option<Side> {
        self.heights.stairs.get(&[x, y]).copied()
    }
}
