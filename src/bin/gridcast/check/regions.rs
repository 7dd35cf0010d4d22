//! What is in reach, divided into *regions*: within one, a player gets from any spot to any other.

use std::collections::{HashMap, VecDeque};

use gridcast::Side;

use super::reach::Reach;
use crate::relief::Spot;

/// The spots that a step is from and to.
pub type Step = [Spot; 2];

/// They are numbered nearest first, so the start is in region 0.
pub struct Regions {
    numbers: HashMap<Spot, usize>,
    /// For each region, the steps that cannot be taken back, or that lead to or from a spot apart.
    pub ways_out: Vec<Vec<Step>>,
}

impl Regions {
    /// A spot that `is_apart` is a region by itself.
    pub fn of(reach: &Reach<'_>, is_apart: impl Fn(Spot) -> bool) -> Self {
        let mut regions = Self {
            numbers: HashMap::new(),
            ways_out: Vec::new(),
        };
        let mut entrances = VecDeque::from_iter(reach.ways.entrances());
        while let Some(entrance) = entrances.pop_front() {
            if regions.number(entrance).is_none() {
                let ways_out = regions.explore(reach, entrance, &is_apart);
                entrances.extend(ways_out.iter().map(|&[_, to]| to));
                regions.ways_out.push(ways_out);
            }
        }
        regions
    }

    pub fn number(&self, spot: Spot) -> Option<usize> {
        self.numbers.get(&spot).copied()
    }

    /// Each spot with the number of its region, in no order.
    pub fn spots(&self) -> impl Iterator<Item = (Spot, usize)> {
        self.numbers.iter().map(|(&spot, &number)| (spot, number))
    }

    /// Gives the next number to the region around a spot, and returns its ways out.
    fn explore(
        &mut self,
        reach: &Reach<'_>,
        entrance: Spot,
        is_apart: impl Fn(Spot) -> bool,
    ) -> Vec<Step> {
        let (ways, number) = (&reach.ways, self.ways_out.len());
        let (mut pending, mut ways_out) = (VecDeque::from([entrance]), Vec::new());
        self.numbers.insert(entrance, number);
        while let Some(spot) = pending.pop_front() {
            let jumps = ways.jumps(spot).into_iter();
            ways_out.extend(
                jumps
                    .filter(|&it| reach.contains(it))
                    .map(|next| [spot, next]),
            );
            for side in Side::ALL {
                for next in ways.onward(spot, side).filter(|&it| reach.contains(it)) {
                    if self.number(next) == Some(number) {
                        continue;
                    }
                    let leads_back = ways.onward(next, side.opposite()).any(|it| it == spot);
                    if leads_back && !is_apart(spot) && !is_apart(next) {
                        self.numbers.insert(next, number);
                        pending.push_back(next);
                    } else {
                        ways_out.push([spot, next]);
                    }
                }
            }
        }
        ways_out
    }
}
