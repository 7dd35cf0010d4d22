//! The parts of a level that move, and what they let through.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use gridcast::{Level, Role, Side};
use serde::{Deserialize, Serialize};

use super::stance::{Millis, Span, StoredSide};
use super::world::{TICK, TICKS_PER_SECOND};
use crate::relief::{EYE, Height, Lift, Relief, STEP, Spot, Spread};
use crate::things::PUSH_TILES;
use crate::tile::{Tile, beside, door_slide, tile_at};
use crate::work;

const DOOR_TIME: Millis = 460;
const PUSH_TIME_PER_TILE: Millis = 800;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Door {
    /// `None` once it is unlocked.
    pub key: Option<String>,
    pub is_open: bool,
    slide: Span,
}

impl Door {
    /// Starts it sliding the other way, unless it is on the move.
    fn toggle(&mut self, now: Millis) -> bool {
        let is_still = self.slide.is_over(now);
        if is_still {
            *self = Self {
                key: None,
                is_open: !self.is_open,
                slide: Span {
                    start: now,
                    length: DOOR_TIME,
                },
            };
        }
        is_still
    }

    fn opening(&self, now: Millis) -> f64 {
        if self.is_open {
            self.slide.progress(now)
        } else {
            1.0 - self.slide.progress(now)
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Push {
    #[serde(with = "StoredSide")]
    side: Side,
    /// From the block's home to where it stops.
    path: Vec<Tile>,
    span: Span,
}

impl Push {
    fn distance(&self, now: Millis) -> f64 {
        self.span.progress(now) * (self.path.len() - 1) as f64
    }
}

/// What play has changed in a [`Maze`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MazeMemory {
    /// In the order of their tiles.
    doors: Vec<Door>,
    pushes: Vec<Push>,
    lifts: Vec<Lift>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Maze {
    pub doors: BTreeMap<Tile, Door>,
    /// The doors that the scene may not yet show where they are.
    stirred_doors: BTreeSet<Tile>,
    secrets: BTreeSet<Tile>,
    pushes: Vec<Push>,
    furniture: BTreeSet<Spot>,
    holes: BTreeSet<Spot>,
    pub relief: Relief,
}

impl Maze {
    pub fn new(level: &Level) -> Self {
        let cell = |[x, y]: Tile| level.scene().cell(x, y);
        let mut maze = Self {
            doors: BTreeMap::new(),
            stirred_doors: BTreeSet::new(),
            secrets: BTreeSet::new(),
            pushes: Vec::new(),
            furniture: BTreeSet::new(),
            holes: BTreeSet::new(),
            relief: Relief::ticking(level, TICKS_PER_SECOND),
        };
        for thing in level.things() {
            let tile = tile_at(thing.position());
            match thing.role() {
                Role::Door if door_slide(level, tile).is_some() => {
                    let key = thing.property("key").map(str::to_owned);
                    maze.doors.insert(
                        tile,
                        Door {
                            key,
                            is_open: false,
                            slide: Span::default(),
                        },
                    );
                }
                Role::Secret if cell(tile).is_some_and(|cell| cell.is_block()) => {
                    _ = maze.secrets.insert(tile)
                }
                Role::Decoration if thing.blocks() => {
                    _ = maze.furniture.insert(maze.relief.spot_of(thing))
                }
                Role::Hole => _ = maze.holes.insert(maze.relief.spot_of(thing)),
                _ => {}
            }
        }
        maze.stirred_doors.extend(maze.doors.keys());
        maze
    }

    /// Starts a door sliding the other way, unless it is on the move. Says whether it does.
    pub fn toggle_door(&mut self, tile: Tile, now: Millis) -> bool {
        self.stirred_doors.insert(tile);
        (self.doors.get_mut(&tile)).is_some_and(|door| door.toggle(now))
    }

    /// Opens the door of a tile at once, if it has one.
    pub fn fling_open(&mut self, tile: Tile) {
        if let Some(door) = self.doors.get_mut(&tile) {
            (door.is_open, door.slide) = (true, Span::default());
            self.stirred_doors.insert(tile);
        }
    }

    /// Whether a pushwall is still at home on a tile.
    pub fn is_unpushed(&self, tile: Tile) -> bool {
        self.secrets.contains(&tile)
    }

    pub fn is_hole(&self, spot: Spot) -> bool {
        self.holes.contains(&spot)
    }

    pub fn memory(&self) -> MazeMemory {
        MazeMemory {
            doors: self.doors.values().cloned().collect(),
            pushes: self.pushes.clone(),
            lifts: self.relief.lifts.clone(),
        }
    }

    /// Makes a new maze as it is remembered, and says whether play could have made it so.
    pub fn recall(&mut self, memory: &MazeMemory, now: Millis) -> bool {
        let MazeMemory {
            doors,
            pushes,
            lifts,
        } = memory.clone();
        let is_pushed_from_home = |Push { side, path, span }: &Push| {
            (2..=PUSH_TILES + 1).contains(&path.len())
                && self.secrets.remove(&path[0])
                && path.windows(2).all(|it| beside(it[0], *side) == it[1])
                && span.is_possible_at(now)
        };
        let is_possible = doors.len() == self.doors.len()
            && doors.iter().all(|door| door.slide.is_possible_at(now))
            && pushes.iter().all(is_pushed_from_home)
            && lifts.len() == self.relief.lifts.len()
            && (self.relief.lifts.iter().zip(&lifts)).all(|(new, was)| new.could_become(was));
        if is_possible {
            (self.doors.values_mut().zip(doors)).for_each(|(door, was)| *door = was);
            (self.pushes, self.relief.lifts) = (pushes, lifts);
        }
        is_possible
    }

    /// How many pushwalls were moved, and how many there are.
    pub fn secrets(&self) -> [usize; 2] {
        [self.pushes.len(), self.pushes.len() + self.secrets.len()]
    }

    pub fn at<'a>(&'a self, level: &'a Level, now: Millis) -> Ways<'a> {
        Ways {
            maze: self,
            level,
            now,
        }
    }

    /// Sets a pushwall going, as far as there is room. Says whether it moves.
    pub fn push(
        &mut self,
        level: &Level,
        now: Millis,
        home: Tile,
        side: Side,
        is_taken: impl Fn(Spot) -> bool,
    ) -> bool {
        let ways = self.at(level, now);
        let next = |&tile: &Tile| {
            let next = beside(tile, side);
            let is_free = ways.is_passable(Spot::ground(tile), side, Spot::ground(next))
                && !is_taken(Spot::ground(next));
            (is_free && self.relief.slides(tile, next) && !self.doors.contains_key(&next))
                .then_some(next)
        };
        let path: Vec<Tile> = std::iter::successors(Some(home), next)
            .take(PUSH_TILES + 1)
            .collect();
        let moves = path.len() > 1 && self.secrets.remove(&home);
        if moves {
            let span = Span {
                start: now,
                length: PUSH_TIME_PER_TILE * (path.len() as Millis - 1),
            };
            self.pushes.push(Push { side, path, span });
        }
        moves
    }

    /// Moves the scene's doors, blocks and lifts to where they are now.
    pub fn show(&mut self, level: &mut Level, now: Millis) -> Result<()> {
        self.relief.show_lifts(level, tick_fraction(now))?;
        work::count(self.stirred_doors.len());
        for tile @ &[x, y] in &self.stirred_doors {
            let opening = self.doors[tile].opening(now);
            level.scene_mut().set_door(x, y, opening)?;
        }
        (self.stirred_doors).retain(|tile| !self.doors[tile].slide.is_over(now));
        for push in &self.pushes {
            level.scene_mut().slide_block(
                push.path[0][0],
                push.path[0][1],
                push.side,
                push.distance(now),
            )?;
        }
        Ok(())
    }

    /// Leaves the scene as it was loaded.
    pub fn put_back(&mut self, level: &mut Level) -> Result<()> {
        self.relief = Relief::of(level);
        self.show(level, 0)?;
        Ok(self
            .doors
            .keys()
            .try_for_each(|&[x, y]| level.scene_mut().set_door(x, y, 0.0))?)
    }
}

/// How far a moment is from the latest tick to the next. Lifts are drawn that far behind.
fn tick_fraction(now: Millis) -> f64 {
    (now % TICK) as f64 / TICK as f64
}

/// A spot along a line of sight.
#[derive(Clone, Copy)]
pub struct Glimpse {
    pub spot: Spot,
    /// The height of the eye that follows the line. It keeps to stairs, and passes over pits.
    eye: Height,
    /// Whether one who stands there is in the line, and not below it.
    pub is_in_line: bool,
}

/// A maze and its level at one moment.
#[derive(Clone, Copy)]
pub struct Ways<'a> {
    maze: &'a Maze,
    level: &'a Level,
    now: Millis,
}

impl<'a> Ways<'a> {
    pub fn relief(&self) -> &'a Relief {
        &self.maze.relief
    }

    /// Where a spot's floor is drawn, in tiles.
    pub fn floor(&self, spot: Spot) -> f64 {
        self.relief().floor_between(spot, tick_fraction(self.now))
    }

    /// Whether a pushwall fills a tile or is about to, or `None` if none has been there.
    fn is_pushed_onto(&self, tile: Tile) -> Option<bool> {
        let covers = |push: &Push| {
            Some(push.path.iter().position(|&at| at == tile)? >= push.distance(self.now) as usize)
        };
        self.maze.pushes.iter().filter_map(covers).max()
    }

    pub fn is_block(&self, tile @ [x, y]: Tile) -> bool {
        self.is_pushed_onto(tile).unwrap_or_else(|| {
            self.level
                .scene()
                .cell(x, y)
                .is_none_or(|cell| cell.is_block())
        })
    }

    pub fn is_solid(&self, tile @ [x, y]: Tile) -> bool {
        self.is_pushed_onto(tile)
            .unwrap_or_else(|| self.level.is_solid(x, y))
    }

    pub fn has_inner_face(&self, [x, y]: Tile, side: Side) -> bool {
        self.level.has_inner_face(x, y, side)
    }

    fn is_shut(&self, tile: Tile) -> bool {
        self.maze
            .doors
            .get(&tile)
            .is_some_and(|door| !door.is_open || door.opening(self.now) < 0.5)
    }

    /// Whether one can see and shoot out of a tile into the next: over water, furniture and fences too.
    fn is_clear_at(&self, tile: Tile, side: Side, height: Height) -> bool {
        let next = beside(tile, side);
        let is_under_wall = |tile| height < self.relief().column(tile).wall_top;
        !(self.has_inner_face(tile, side) && is_under_wall(tile)
            || (self.is_block(next) || self.is_shut(next)) && is_under_wall(next))
    }

    /// Whether nothing but its height could keep one from a spot beside one's own.
    fn is_passable(&self, from: Spot, side: Side, to: Spot) -> bool {
        let is_fenced = from.is_ground() && self.has_inner_face(from.tile, side);
        !(is_fenced || self.is_closed(to) || self.maze.furniture.contains(&to))
    }

    /// Whether a wall, a fence or a shut door fills a spot.
    pub fn is_closed(&self, spot: Spot) -> bool {
        spot.is_ground() && self.is_shut(spot.tile) || self.is_barred(spot)
    }

    pub fn is_barred(&self, spot: Spot) -> bool {
        spot.is_ground()
            && (self.is_pushed_onto(spot.tile))
                .unwrap_or_else(|| self.relief().is_barred(self.level, spot.tile))
    }

    /// Where a step ends, if it can be taken now and nobody is there.
    pub fn step(&self, from: Spot, side: Side) -> Option<Spot> {
        let to = self.relief().step(from, beside(from.tile, side));
        to.filter(|&to| self.is_passable(from, side, to))
    }

    /// How long a step takes that would take `time` on the level. A drop takes twice as long.
    pub fn time_of_step(&self, from: Spot, to: Spot, time: Millis) -> Millis {
        let is_drop = self.relief().is_drop(from, to);
        if is_drop { 2 * time } else { time }
    }

    /// Whether a monster can take a step, now or once a lift has come or gone.
    pub fn leads(&self, from: Spot, side: Side, to: Spot) -> bool {
        self.relief().leads_safely(from, to)
            && self.is_passable(from, side, to)
            && !self.maze.is_hole(to)
    }

    /// What is in sight along a straight line, nearest first.
    pub fn line(self, from: Spot, side: Side) -> impl Iterator<Item = Glimpse> + use<'a> {
        let start = Glimpse {
            spot: from,
            eye: self.relief().floor(from) + EYE,
            is_in_line: true,
        };
        let onward = move |&Glimpse { spot, eye, .. }: &Glimpse| {
            let next = (self.relief()).spot_under(beside(spot.tile, side), eye - STEP);
            let gap = self.relief().gap(next);
            let is_in_line = eye - gap.floor <= 2 * EYE;
            (gap.holds(eye) && self.is_clear_at(spot.tile, side, eye)).then_some(Glimpse {
                spot: next,
                eye: if is_in_line { gap.floor + EYE } else { eye },
                is_in_line,
            })
        };
        std::iter::successors(Some(start), onward).skip(1)
    }

    /// How many steps a monster takes to `goal`, from each spot that is at most `limit` steps from it.
    pub fn distances(&self, goal: Spot, limit: u32) -> Spread {
        Spread::new(goal, limit, |to, side, from| {
            self.leads(from, side.opposite(), to) && !self.is_barred(from)
        })
    }
}
