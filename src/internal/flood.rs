//! A breadth-first flood fill over the cells of a grid.

use crate::Side;
use crate::scene::{Place, moved};

/// A cell that a flood has reached.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Visit {
    /// The cell's x and y.
    pub place: Place,
    /// From the start that it was reached from.
    pub steps: u32,
    /// The number of the visit that it was reached from. A start has none.
    from: Option<u32>,
}

/// Visits cells nearest first, and equally near ones in the order that they were spread to.
///
/// The caller says where it may go: all at once with [`fill`](Self::fill), or a cell at a time with
/// [`visit`](Self::visit) and [`spread_to`](Self::spread_to).
#[derive(Debug, Clone)]
pub struct Flood {
    /// The rectangle that the flood keeps to.
    corner: Place,
    size: [u32; 2],
    most_steps: u32,
    /// For each cell of the rectangle by rows, its number in `reached`.
    numbers: Vec<Option<u32>>,
    /// Those past the first `visited` are the queue.
    reached: Vec<Visit>,
    visited: usize,
}

impl Flood {
    /// A flood from one cell of a map.
    pub fn new(map_size: [u32; 2], start: Place) -> Self {
        let mut flood = Self::dry(map_size);
        flood.start_at(start);
        flood
    }

    /// A flood that goes at most `most_steps` from its start. Its cost does not depend on the map's size.
    pub fn near(start: Place, most_steps: u32) -> Self {
        let mut flood = Self {
            corner: start.map(|at| at.saturating_sub_unsigned(most_steps)),
            most_steps,
            ..Self::dry([2 * most_steps + 1; 2])
        };
        flood.start_at(start);
        flood
    }

    /// A flood over a map that has not started anywhere yet.
    pub fn dry(size @ [width, height]: [u32; 2]) -> Self {
        Self {
            corner: [0, 0],
            size,
            most_steps: u32::MAX,
            numbers: vec![None; width as usize * height as usize],
            reached: Vec::new(),
            visited: 0,
        }
    }

    /// Adds a start, unless it has been reached or is off the map. Says whether it did.
    pub fn start_at(&mut self, place: Place) -> bool {
        self.add(Visit {
            place,
            steps: 0,
            from: None,
        })
    }

    /// Moves on to the next cell, if any is left.
    pub fn visit(&mut self) -> Option<Visit> {
        let visit = *self.reached.get(self.visited)?;
        self.visited += 1;
        Some(visit)
    }

    /// Queues a cell as one step from that being visited, unless it has been reached or is too far.
    /// Says whether it did.
    pub fn spread_to(&mut self, place: Place) -> bool {
        let Some(here) = self.visited.checked_sub(1) else {
            return false;
        };
        let steps = self.reached[here].steps + 1;
        let from = Some(here as u32);
        steps <= self.most_steps && self.add(Visit { place, steps, from })
    }

    /// Spreads as far as it can, in the order of [`Side::ALL`]. `is_open` says whether one can leave a
    /// cell by a side, and is asked only about ways into cells that are yet to be reached.
    pub fn fill(&mut self, mut is_open: impl FnMut(Place, Side) -> bool) {
        while let Some(Visit { place, .. }) = self.visit() {
            for side in Side::ALL {
                let next = moved(place, side, 1);
                if !self.contains(next) && is_open(place, side) {
                    self.spread_to(next);
                }
            }
        }
    }

    /// Every cell that has been visited or queued, in that order.
    pub fn reached(&self) -> &[Visit] {
        &self.reached
    }

    /// Whether a cell has been visited or queued.
    pub fn contains(&self, place: Place) -> bool {
        self.number(place).is_some()
    }

    /// How far a cell is from its start, if it has been reached.
    pub fn steps_to(&self, place: Place) -> Option<u32> {
        Some(self.reached[self.number(place)? as usize].steps)
    }

    /// The cells from a start to `place`, with both ends. It is empty if `place` has not been reached.
    pub fn way_to(&self, place: Place) -> Vec<Place> {
        let numbers = self.numbers_to(place).into_iter();
        numbers.map(|number| self.reached[number].place).collect()
    }

    /// The same, with each cell given by its index in [`reached`](Self::reached).
    pub(crate) fn numbers_to(&self, place: Place) -> Vec<usize> {
        let before = |&number: &u32| self.reached[number as usize].from;
        let back = std::iter::successors(self.number(place), before);
        let mut way = Vec::from_iter(back.map(|number| number as usize));
        way.reverse();
        way
    }

    fn add(&mut self, visit: Visit) -> bool {
        let index = self.index(visit.place);
        let Some(index) = index.filter(|&index| self.numbers[index].is_none()) else {
            return false;
        };
        self.numbers[index] = Some(self.reached.len() as u32);
        self.reached.push(visit);
        true
    }

    fn number(&self, place: Place) -> Option<u32> {
        self.numbers[self.index(place)?]
    }

    fn index(&self, place: Place) -> Option<usize> {
        let along = |axis: usize| {
            let offset = u32::try_from(place[axis].checked_sub(self.corner[axis])?).ok()?;
            (offset < self.size[axis]).then_some(offset as usize)
        };
        Some(along(1)? * self.size[0] as usize + along(0)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn places(flood: &Flood) -> Vec<Place> {
        flood.reached().iter().map(|visit| visit.place).collect()
    }

    #[test]
    fn it_goes_round_a_wall_nearest_first_and_stays_on_the_map() {
        let mut flood = Flood::new([3, 2], [0, 0]);
        flood.fill(|from, side| moved(from, side, 1) != [1, 0]);
        let way = [[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]];
        assert_eq!(places(&flood), way);
        assert_eq!(flood.way_to([2, 0]), way);
        assert_eq!(
            [[2, 0], [1, 0]].map(|it| flood.steps_to(it)),
            [Some(4), None]
        );
        assert!(flood.way_to([1, 0]).is_empty());
    }

    #[test]
    fn a_near_flood_stops_at_its_limit() {
        let mut flood = Flood::near([-5, 900], 2);
        flood.fill(|_, _| true);
        assert_eq!(flood.reached().len(), 1 + 4 + 8);
        assert!(flood.contains([-7, 900]) && !flood.contains([-7, 901]));
    }

    #[test]
    fn ties_go_to_the_cell_that_was_spread_to_first() {
        let mut flood = Flood::new([2, 2], [0, 0]);
        while let Some(Visit { place: [x, y], .. }) = flood.visit() {
            flood.spread_to([x, y + 1]);
            flood.spread_to([x + 1, y]);
        }
        assert_eq!(flood.way_to([1, 1]), [[0, 0], [0, 1], [1, 1]]);
        assert!(!flood.start_at([1, 0]));
    }
}
