//! Moves a body, one axis at a time.
//!
//! A move along an axis is a *sweep*: the body goes exactly as far as the first solid in its way,
//! so it can pass through nothing. What one axis loses, the others keep, which is sliding. A long
//! step is cut into short *strides*, so that the body keeps to its line.

use super::bounds::{Bounds, cells_in};
use super::terrain::{BEDROCK, Kind, Solid, Terrain};
use super::{Body, UP, rounded};
use crate::error::{Result, refuse};
use crate::fixed::{TILE, cell_of};
use crate::scene::Place;
use crate::{Level, Scene, limits};

/// The longest stride on each axis of the map, Q.20.
const STRIDE: i32 = TILE as i32 / 8;
/// The ways across the map, each as an axis and a sign.
const WAYS: [(usize, i32); 4] = [(0, -1), (0, 1), (1, -1), (1, 1)];

impl Level {
    /// Moves a body by a step in x, y and height, as far as it can go, and gives it back.
    ///
    /// - It slides along walls, doors, the map's edge and `others`, among which it may be itself.
    /// - If it is [grounded](Body::is_grounded), it walks up and down steps, and rides lifts.
    /// - It falls or jumps only by the step's third part. Pass 0 in a flat level.
    /// - A door, a block or a floor that has moved into it pushes it out, if there is room.
    ///
    /// The level's unseen walls stop it, and its `passable` ones do not.
    ///
    /// ```
    /// use gridcast::{Body, Level};
    /// let level = Level::from_text("#####\n#>..#\n#####")?;
    /// let player = level.move_body(Body::at(1.5, 1.5), [1.0, -1.0, 0.0], &[])?;
    /// assert_eq!(player.position(), [2.5, 1.25]);
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn move_body(&self, body: Body, step: [f64; 3], others: &[Body]) -> Result<Body> {
        move_body(Terrain::of_level(self), body, step, others)
    }
}

impl Scene {
    /// [`Level::move_body`] for a scene of your own, where what is drawn is what is solid.
    ///
    /// ```
    /// use gridcast::{Body, Cell, Scene};
    /// let mut scene = Scene::new(4, 1)?;
    /// scene.set_cell(1, 0, Cell::open().with_floor_height(0.25))?;
    /// let climbed = scene.move_body(Body::at(0.5, 0.5), [1.0, 0.0, 0.0], &[])?;
    /// assert_eq!((climbed.position(), climbed.elevation()), ([1.5, 0.5], 0.25));
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn move_body(&self, body: Body, step: [f64; 3], others: &[Body]) -> Result<Body> {
        move_body(Terrain::of_scene(self), body, step, others)
    }
}

fn move_body(terrain: Terrain<'_>, body: Body, step: [f64; 3], others: &[Body]) -> Result<Body> {
    let (start, step) = (body.bounds()?, checked_step(step)?);
    let mut mover = Mover::new(terrain, &body)?;
    for (index, other) in others.iter().enumerate() {
        let other = other.bounds_in_list(index)?;
        let is_in_reach = |axis: usize| {
            let [below, above] = [-1, 1].map(|sign| mover.bounds.gap_to(&other, axis, sign));
            below.max(above) <= step[axis].abs()
        };
        if other != start && is_in_reach(0) && is_in_reach(1) {
            mover.others.push(other);
        }
    }
    mover.walk(step);
    Ok(body.moved_to(&mover.bounds, mover.is_grounded))
}

/// A step in Q.20. One that is longer than any map keeps its heading, and is cut short.
fn checked_step(step: [f64; 3]) -> Result<[i32; 3]> {
    if !step.iter().all(|part| part.is_finite()) {
        refuse!("a body's step is {step:?}, but must be of finite numbers");
    }
    let excess = (step[0].abs().max(step[1].abs()) / limits::FAR).max(1.0);
    Ok(step.map(|part| rounded((part / excess).clamp(-limits::FAR, limits::FAR))))
}

/// A body on its way.
pub struct Mover<'a> {
    terrain: Terrain<'a>,
    pub bounds: Bounds,
    pub is_grounded: bool,
    step_height: i32,
    /// The bodies that it may meet.
    pub others: Vec<Bounds>,
    /// What is solid in the rectangle of cells `surveyed`.
    solids: Vec<Solid>,
    surveyed: Option<[Place; 2]>,
}

impl<'a> Mover<'a> {
    /// It begins by getting out of whatever part of the world it is in.
    pub fn new(terrain: Terrain<'a>, body: &Body) -> Result<Self> {
        let mut mover = Self {
            terrain,
            bounds: body.bounds()?,
            is_grounded: body.is_grounded(),
            step_height: body.checked_step_height()?,
            others: Vec::new(),
            solids: Vec::new(),
            surveyed: None,
        };
        mover.get_free();
        Ok(mover)
    }

    /// Takes a step, Q.20.
    pub fn walk(&mut self, step: [i32; 3]) {
        let longest = step[0].unsigned_abs().max(step[1].unsigned_abs());
        let strides = i64::from(longest.div_ceil(STRIDE as u32).max(1));
        for stride in 0..strides {
            let share = |part: i32, done: i64| (i64::from(part) * done / strides) as i32;
            let parts @ [east, south, up] =
                step.map(|it| share(it, stride + 1) - share(it, stride));
            let before = (self.bounds, self.is_grounded);
            let highest_step = self.bounds.low[UP] + self.step_height;
            self.survey(STRIDE);
            self.advance(0, east, highest_step);
            self.advance(1, south, highest_step);
            if step[UP] > 0 {
                self.rise(up);
            } else {
                self.sink(-up);
            }
            let has_tried_all = (0..=UP).all(|axis| (parts[axis] == 0) == (step[axis] == 0));
            if has_tried_all && (self.bounds, self.is_grounded) == before {
                return;
            }
        }
    }

    /// Crosses to the next cell in one sweep, if nothing is in the way and the floor goes on.
    pub fn crosses_level_floor(&mut self, axis: usize, sign: i32) -> bool {
        let (start, tile) = (self.bounds, TILE as i32);
        let mut swept = start;
        swept.low[axis] += tile * sign.min(0);
        swept.high[axis] += tile * sign.max(0);
        self.survey_cells(swept.cells_within(0));
        let mut end = start;
        end.shift(axis, sign * tile);
        let is_on_floor = |bounds: &Bounds| {
            self.terrain.open_floor(cell_of(bounds.centre())) == Some(bounds.low[UP])
        };
        let is_crossed =
            is_on_floor(&start) && is_on_floor(&end) && self.sweep(axis, sign, tile).0 == tile;
        if is_crossed {
            self.bounds = end;
        }
        is_crossed
    }

    /// Makes sure of knowing the solids within a margin of the body.
    fn survey(&mut self, margin: i32) {
        self.survey_cells(self.bounds.cells_within(margin));
    }

    fn survey_cells(&mut self, cells: [Place; 2]) {
        if self.surveyed.replace(cells) != Some(cells) {
            self.solids.clear();
            for place in cells_in(cells) {
                self.terrain.add_solids(place, &mut self.solids);
            }
        }
    }

    /// How far the body can go up or down an axis, at most `wanted`, and what stops it there.
    fn sweep(&self, axis: usize, sign: i32, wanted: i32) -> (i32, Option<Solid>) {
        let kind = Kind::Body;
        let bodies = self.others.iter().map(|&bounds| Solid { bounds, kind });
        let mut nearest = (wanted, None);
        for solid in self.solids.iter().copied().chain(bodies) {
            if let Some(room) = room_before(&self.bounds, &solid, axis, sign)
                && room < nearest.0
            {
                nearest = (room, Some(solid));
            }
        }
        nearest
    }

    /// Goes the whole of a distance, or else stays.
    fn tries(&mut self, axis: usize, sign: i32, distance: i32) -> bool {
        let is_clear = self.sweep(axis, sign, distance).1.is_none();
        if is_clear {
            self.bounds.shift(axis, sign * distance);
        }
        is_clear
    }

    /// Goes along x or y, and up onto what is in the way if its top is no higher than `highest_step`.
    fn advance(&mut self, axis: usize, distance: i32, highest_step: i32) {
        let (sign, mut left) = (distance.signum(), distance.abs());
        while left > 0 {
            let (room, stop) = self.sweep(axis, sign, left);
            self.bounds.shift(axis, sign * room);
            left -= room;
            let step = stop.filter(|solid| self.is_grounded && solid.kind != Kind::Body);
            if !step.is_some_and(|step| self.climbs(&step.bounds, highest_step)) {
                return;
            }
        }
    }

    fn climbs(&mut self, step: &Bounds, highest_step: i32) -> bool {
        let top = step.high[UP];
        top <= highest_step.min(highest_feet()) && self.tries(UP, 1, top - self.bounds.low[UP])
    }

    fn rise(&mut self, distance: i32) {
        let wanted = distance.min(highest_feet() - self.bounds.low[UP]);
        self.bounds.shift(UP, self.sweep(UP, 1, wanted).0);
        self.is_grounded = false;
    }

    /// A body that was standing follows the floor down a step, however slowly it falls.
    fn sink(&mut self, distance: i32) {
        let reach = distance.max(if self.is_grounded {
            self.step_height
        } else {
            0
        });
        // One more finds a floor that is exactly so far down.
        let (room, floor) = self.sweep(UP, -1, reach + 1);
        self.is_grounded = floor.is_some();
        let fall = if self.is_grounded { room } else { distance };
        self.bounds.shift(UP, -fall);
    }

    /// Gets out of what has moved into the body, or what it was put into.
    fn get_free(&mut self) {
        if let Some(floor) = self.terrain.open_floor(cell_of(self.bounds.centre())) {
            self.bounds.shift(UP, (floor - self.bounds.low[UP]).max(0));
        }
        self.survey(STRIDE);
        let is_in =
            |solid: &&Solid| solid.kind == Kind::World && solid.bounds.overlaps(&self.bounds);
        let traps = Vec::from_iter(self.solids.iter().filter(is_in).map(|solid| solid.bounds));
        for trap in traps {
            let highest_step = self.bounds.low[UP] + self.step_height;
            if trap.overlaps(&self.bounds) && !self.climbs(&trap, highest_step) {
                self.get_out_of(&trap);
            }
        }
    }

    /// Takes the shortest way out that is clear. None leads through the middle of a block.
    fn get_out_of(&mut self, trap: &Bounds) {
        let width = self.bounds.high[0] - self.bounds.low[0];
        let longest = (width + TILE as i32) / 2;
        self.survey(longest);
        let mut ways = ways_out(&self.bounds, trap);
        ways.sort_unstable();
        for (distance, axis, sign) in ways {
            if distance > longest || self.tries(axis, sign, distance) {
                return;
            }
        }
    }
}

fn highest_feet() -> i32 {
    rounded(limits::ELEVATION)
}

/// How far a body must go each way across the map to be out of a box.
fn ways_out(body: &Bounds, trap: &Bounds) -> [(i32, usize, i32); 4] {
    WAYS.map(|(axis, sign)| (-body.gap_to(trap, axis, -sign), axis, sign))
}

/// How far a body can go up or down an axis until it meets a solid, if that is in its way.
#[inline]
fn room_before(body: &Bounds, solid: &Solid, axis: usize, sign: i32) -> Option<i32> {
    let is_in_line = (0..=UP).all(|other| other == axis || body.overlaps_on(other, &solid.bounds));
    if !is_in_line || is_behind_inner_face(body, solid) {
        return None;
    }
    match body.gap_to(&solid.bounds, axis, sign) {
        room @ 0.. => Some(room),
        _ if body.overlaps_on(axis, &solid.bounds) && goes_deeper(body, solid, axis, sign) => {
            Some(0)
        }
        _ => None,
    }
}

/// An inner face is not there for a body whose middle is on its other side.
fn is_behind_inner_face(body: &Bounds, solid: &Solid) -> bool {
    match solid.kind {
        Kind::InnerFace { axis, sign } => {
            (body.centre()[axis] >= solid.bounds.low[axis]) == (sign > 0)
        }
        _ => false,
    }
}

/// A body that is in a solid may move in any way but further in.
fn goes_deeper(body: &Bounds, solid: &Solid, axis: usize, sign: i32) -> bool {
    match solid.kind {
        Kind::InnerFace { .. } => solid.kind == Kind::InnerFace { axis, sign },
        Kind::Body if axis == UP => false,
        Kind::World if axis == UP && sign > 0 => solid.bounds.low[UP] > body.low[UP],
        Kind::World if axis == UP => solid.bounds.low[UP] == BEDROCK,
        Kind::World | Kind::Body => {
            let ways = ways_out(body, &solid.bounds);
            let length_of = |sign: i32| ways[2 * axis + usize::from(sign > 0)].0;
            let is_shortest = ways.iter().all(|way| length_of(-sign) <= way.0);
            is_shortest && length_of(-sign) < length_of(sign)
        }
    }
}
