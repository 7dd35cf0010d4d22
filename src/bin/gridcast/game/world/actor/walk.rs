//! Walking from tile to tile, and choosing the next.

use super::Acting;
use super::climb::Daring;
use crate::game::pack::sequence;
use crate::game::world::grid::{Feature, Mark};
use crate::game::world::maths::{Heading, TILE, add, centre_of, on_axis, subtract};

/// A way to choose a direction.
#[derive(Clone, Copy)]
pub enum Course {
    Patrol,
    Direct,
    Dodge,
    /// The same, unless heights lie between it and the player.
    Stalk,
    Flee,
}

#[derive(Clone, Copy)]
pub struct Gait {
    /// The distance covered in a tic.
    pub speed: u16,
    /// How it sets out, and how it goes on from each tile's centre.
    pub first: Course,
    pub onward: Course,
    /// Whether it attacks once this tick's walk could bring it up to the player.
    pub pounces: bool,
    /// Whether it heads past a doorway as soon as the door is open.
    pub storms_doors: bool,
}

impl Gait {
    pub fn new(speed: u16, course: Course) -> Self {
        Self {
            speed,
            first: course,
            onward: course,
            pounces: false,
            storms_doors: false,
        }
    }
}

impl Acting<'_> {
    pub(super) fn walk(&mut self, gait: Gait) {
        self.alight();
        if self.me.heading.is_none() && !self.choose(gait.first) {
            return;
        }
        let mut allowance = i32::from(gait.speed) * self.world.tics();
        while allowance > 0 {
            if !self.pass_door(gait.storms_doors) {
                return;
            }
            if gait.pounces && self.gap() <= TILE + allowance {
                self.enter(sequence::ATTACK);
                return;
            }
            if !self.reach_goal(&mut allowance) || !self.choose(gait.onward) {
                return;
            }
        }
    }

    /// Returns false while it has to wait for a door.
    fn pass_door(&mut self, storms: bool) -> bool {
        let Some(index) = self.me.awaited_door else {
            return true;
        };
        self.world.open_door(index as usize);
        if !self.world.doors[index as usize].is_open() {
            return false;
        }
        (self.me.awaited_door, self.me.left_to_go) = (None, TILE);
        if storms {
            self.step_any([self.me.heading]);
        }
        self.me.awaited_door.is_none()
    }

    /// Spends the allowance on the way to the goal's centre. Returns whether it got there.
    pub(super) fn reach_goal(&mut self, allowance: &mut i32) -> bool {
        if *allowance < self.me.left_to_go {
            self.advance(*allowance);
            return false;
        }
        self.me.position = centre_of(self.me.goal);
        *allowance -= self.me.left_to_go;
        true
    }

    /// Moves along its heading, unless that would bring it too near the player.
    pub(super) fn advance(&mut self, length: i32) {
        let Some(heading) = self.me.heading else {
            return;
        };
        let position = add(self.me.position, heading.step().map(|sign| sign * length));
        if self.is_awake() && !self.me.is_hidden && self.gap_from(position) <= TILE {
            if self.kind.touch_damage > 0 {
                self.hurt_player(i32::from(self.kind.touch_damage) * self.world.tics());
            }
        } else {
            (self.me.position, self.me.left_to_go) = (position, self.me.left_to_go - length);
        }
    }

    /// Sets out for a neighbouring tile. Finding none, it is left with no heading.
    pub(super) fn choose(&mut self, course: Course) -> bool {
        let offset = subtract(self.world.player.tile, self.me.goal);
        let has_stepped = match course {
            Course::Patrol => self.follow_arrows(),
            Course::Direct => self.follow_trail().unwrap_or_else(|| self.approach(offset)),
            Course::Stalk if self.must_go_round() => {
                self.follow_trail().unwrap_or_else(|| self.dodge(offset))
            }
            Course::Dodge | Course::Stalk => self.dodge(offset),
            Course::Flee => {
                let away = offset.map(|part| if part < 0 { 1 } else { -1 });
                self.step_any(by_axes(away, offset)) || self.search(None)
            }
        };
        if !has_stepped {
            self.me.heading = None;
        }
        has_stepped
    }

    fn follow_arrows(&mut self) -> bool {
        self.me.left_to_go = TILE;
        match self.world.grid.feature_on(self.me.spot()) {
            Feature::Arrow(heading) => self.step(heading, Daring::Stairs),
            _ => self.step_any([self.me.heading]),
        }
    }

    fn approach(&mut self, offset: [i32; 2]) -> bool {
        let reverse = self.me.heading.map(Heading::opposite);
        self.step_any(
            by_axes(offset, offset)
                .into_iter()
                .filter(|&heading| heading != reverse),
        ) || self.step_any([self.me.heading])
            || self.search(reverse)
            || self.step_any([reverse])
    }

    fn dodge(&mut self, offset: [i32; 2]) -> bool {
        let may_turn_back = std::mem::take(&mut self.me.may_turn_back);
        let reverse = self
            .me
            .heading
            .map(Heading::opposite)
            .filter(|_| !may_turn_back);
        let toward = offset.map(|part| if part > 0 { 1 } else { -1 });
        let [longer, shorter] = by_axes(toward, offset);
        // Unlike the other courses, this one takes a tie for y being the longer.
        let is_tie = offset[0].abs() == offset[1].abs();
        let [first, second] = if (self.world.random.draw() < 128) != is_tie {
            [longer, shorter]
        } else {
            [shorter, longer]
        };
        let choices = [
            Heading::toward(toward),
            first,
            second,
            first.map(Heading::opposite),
            second.map(Heading::opposite),
        ];
        self.step_any(choices.into_iter().filter(|&heading| heading != reverse))
            || self.step_any([reverse])
    }

    /// The last resort, which looks in three directions only.
    fn search(&mut self, reverse: Option<Heading>) -> bool {
        let mut choices = [Heading::West, Heading::NorthWest, Heading::North].map(Some);
        if self.world.random.draw() > 128 {
            choices.reverse();
        }
        self.step_any(choices.into_iter().filter(|&heading| heading != reverse))
    }

    fn step_any(&mut self, choices: impl IntoIterator<Item = Option<Heading>>) -> bool {
        choices
            .into_iter()
            .flatten()
            .any(|heading| self.step(heading, Daring::Stairs))
    }

    pub(super) fn step(&mut self, heading: Heading, daring: Daring) -> bool {
        let (from, grid) = (self.me.spot(), &self.world.grid);
        let Some(passed @ [goal, ..]) = self.footing(heading.step(), daring) else {
            return false;
        };
        let is_free = |spot| {
            !grid.is_blocked_on(spot)
                && !self
                    .world
                    .actor_marking(spot)
                    .is_some_and(|a| a.is_shootable())
        };
        let door = match (heading.axis(), grid.mark_on(goal)) {
            _ if grid.is_fenced_on(from, heading.step()) => return false,
            _ if self.world.is_wired_shut(goal) => return false,
            (Some(_), Mark::Door(door)) if self.kind.opens_doors => Some(door),
            _ if passed.into_iter().all(is_free) => None,
            _ => return false,
        };
        match door {
            Some(door) => self.world.open_door(door as usize),
            None => self.me.area = grid.area(goal.tile).or(self.me.area),
        }
        (self.me.heading, self.me.angle) = (Some(heading), heading.angle());
        (self.me.goal, self.me.stature.storey) = (goal.tile, goal.storey);
        (self.me.left_to_go, self.me.awaited_door) = (TILE, door);
        true
    }
}

/// The headings with the signs of `signs` along x and along y: y first if `offset` is longer in y.
fn by_axes(signs: [i32; 2], offset: [i32; 2]) -> [Option<Heading>; 2] {
    let axes = if offset[1].abs() > offset[0].abs() {
        [1, 0]
    } else {
        [0, 1]
    };
    axes.map(|axis| Heading::toward(on_axis(axis, signs[axis], 0)))
}
