//! Follows a ray through the world, by the renderer's own walk and table of heights.
//!
//! What is solid holds its lowest height, and not its highest. So a level ray glides along a floor,
//! and is stopped by the walls that stand on it.
//!
//! All of it is inlined into one function, which keeps the walk and the answer in registers.

use super::bounds::Bounds;
use super::hit::{Face, normal_against, side_toward};
use super::ray::Line;
use super::{Body, Hit, Ray, SKY_HIGH, Surface, UP, in_tiles, widened};
use crate::each::Each;
use crate::error::Result;
use crate::fixed::{TILE, UNIT, cell_of, mul_div};
use crate::records::{
    HAS_INNER_FACES, HAS_SLAB, HeightCell, IS_HOLLOW, NO_FACE, SURFACE_TEXTURE_BITS, face_on,
    is_see_through, opposite_side, surface_height, surface_texture,
};
use crate::render::reference::rays::depth_of;
use crate::render::reference::walk::{Crossing, Walk};
use crate::scene::Place;
use crate::{Scene, Side};

/// A line of sight ends this far short, in tiles, so that a point on a wall can be seen.
const SIGHT_SLACK: f64 = 1.0 / 4096.0;
/// The distance of what is never met.
const NEVER: u32 = u32::MAX;

impl Scene {
    /// The first thing that a ray hits: the world as it is now, or one of `bodies`.
    ///
    /// It passes a body that it starts in, so the one who shoots may be in the list. If it starts
    /// in a block, the ground or a roof, it hits a wall at once.
    ///
    /// ```
    /// use gridcast::{Body, Camera, Ray, Scene, Surface};
    /// let scene = Scene::from_text("#>....#")?;
    /// let guards = [Body::at(4.5, 0.5)];
    /// let hit = scene.cast_ray(Ray::ahead(Camera::at(1.5, 0.5)), &guards)?.unwrap();
    /// assert_eq!((hit.surface(), hit.distance()), (Surface::Body(0), 2.75));
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn cast_ray(&self, ray: Ray, bodies: &[Body]) -> Result<Option<Hit>> {
        let mut line = ray.line_from(ray.checked_origin()?);
        let mut body_hit = None;
        for (index, body) in bodies.iter().enumerate() {
            if let Some(meeting) = meet_body(&line, index, &body.bounds_in_list(index)?) {
                (line.range, body_hit) = (meeting.distance, Some(meeting.into_hit(&line)));
            }
        }
        match Caster::new(self, &line).cast() {
            Some(meeting) => Ok(Some(meeting.into_hit(&line))),
            None => Ok(body_hit),
        }
    }

    /// Whether an eye at one point can see another. Walls and doors whose textures have holes hide
    /// nothing, and an inner face hides only from its own side.
    ///
    /// ```
    /// let mut scene = gridcast::Scene::from_text("#>.D.#")?;
    /// let (player, guard) = ([1.5, 0.5, 0.5], [4.5, 0.5, 0.5]);
    /// assert!(!scene.line_of_sight(guard, player)?);
    /// scene.set_door(3, 0, 1.0)?;
    /// assert!(scene.line_of_sight(guard, player)?);
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn line_of_sight(&self, from: [f64; 3], to: [f64; 3]) -> Result<bool> {
        let ray = Ray::between(from, to).shortened(SIGHT_SLACK);
        Ok(self.cast_ray(ray.with_see_through(true), &[])?.is_none())
    }
}

/// Where a ray meets a face.
#[derive(Clone, Copy)]
struct Meeting {
    face: Face,
    distance: u32,
    /// The face lies across this axis, at the coordinate `level`.
    axis: usize,
    level: i32,
}

impl Meeting {
    #[inline(always)]
    fn into_hit(self, line: &Line) -> Hit {
        let coordinate = |axis: usize| {
            if axis == self.axis {
                in_tiles(self.level)
            } else {
                in_tiles(line.at(axis, self.distance))
            }
        };
        Hit {
            face: self.face,
            point: [0, 1, UP].each(coordinate),
            normal: normal_against(self.axis, sign_along(line, self.axis)),
            distance: in_tiles(self.distance),
            depth: in_tiles(self.distance),
        }
    }
}

/// Zero counts as positive, as in a [`Walk`].
#[inline(always)]
fn sign_along(line: &Line, axis: usize) -> i32 {
    if line.direction[axis] < 0 { -1 } else { 1 }
}

/// A ray enters a box at the last of its three near faces, unless it has passed a far one by then.
#[inline(always)]
fn meet_body(line: &Line, index: usize, body: &Bounds) -> Option<Meeting> {
    let (mut entry, mut exit) = ((i64::MIN, 0, 0), i64::from(line.range));
    for axis in [0, 1, UP] {
        let (low, high) = (body.low[axis], body.high[axis]);
        let [near, far] = match line.direction[axis] {
            0 if (low..high).contains(&line.origin[axis]) => continue,
            0 => return None,
            ..0 => [high, low],
            1.. => [low, high],
        };
        entry = entry.max((line.distance_to(axis, near), axis, near));
        exit = exit.min(line.distance_to(axis, far));
    }
    let (distance, axis, level) = entry;
    (0..exit).contains(&distance).then(|| Meeting {
        face: Face {
            surface: Surface::Body(index),
            cell: cell_of(body.centre()),
            side: (axis != UP).then(|| side_toward(axis, -sign_along(line, axis))),
        },
        distance: distance as u32,
        axis,
        level,
    })
}

#[inline(always)]
fn height_of(surface: u32) -> i32 {
    widened(surface_height(surface))
}

/// Whether a ray has nothing to do between two cells, whatever their textures.
#[inline(always)]
fn are_alike(a: &HeightCell, b: &HeightCell) -> bool {
    let changes = (a.ground ^ b.ground) | (a.ceiling ^ b.ceiling) | (a.roof ^ b.roof);
    (changes >> SURFACE_TEXTURE_BITS) | a.contents | b.contents == 0
}

/// Whether a height is in a cell's ground or its roof.
#[inline(always)]
fn is_solid_at(cell: &HeightCell, height: i64) -> bool {
    let [ground, ceiling, top] = [cell.ground, cell.ceiling, cell.roof].each(height_of);
    let is_under_top = top == SKY_HIGH || height < top.into();
    height < ground.into() || ceiling != SKY_HIGH && height >= ceiling.into() && is_under_top
}

/// The floor or ceiling that a ray meets if the cells go on as they are.
#[derive(Clone, Copy)]
struct Plane {
    distance: u32,
    height: i32,
}

impl Plane {
    const NONE: Self = Self {
        distance: NEVER,
        height: 0,
    };
}

/// A ray on its way.
struct Caster<'a> {
    scene: &'a Scene,
    cells: &'a [HeightCell],
    size: [u32; 2],
    line: &'a Line,
    /// It is in the padded map, as slabs are.
    walk: Walk,
}

impl<'a> Caster<'a> {
    #[inline(always)]
    fn new(scene: &'a Scene, line: &'a Line) -> Self {
        let origin = [0, 1].each(|axis| line.origin[axis] + TILE as i32);
        Self {
            scene,
            cells: scene.height_table(),
            size: scene.size(),
            line,
            walk: Walk::start_at(origin, [line.direction[0], line.direction[1]]),
        }
    }

    #[inline(always)]
    fn place(&self) -> Place {
        self.walk.cell.each(|part| part - 1)
    }

    #[inline(always)]
    fn cell_under(&self, walk: &Walk) -> Option<&'a HeightCell> {
        let [x, y] = walk.cell.each(|part| part.wrapping_sub(1) as u32);
        let [width, height] = self.size;
        (x < width && y < height).then(|| &self.cells[y as usize * width as usize + x as usize])
    }

    #[inline(always)]
    fn cast(mut self) -> Option<Meeting> {
        let outside = HeightCell::outside(self.scene.outside());
        let mut here = self.cell_under(&self.walk).unwrap_or(&outside);
        // A ray that starts on a ceiling and goes down is under it.
        let height = i64::from(self.line.origin[UP]);
        let is_buried = |cell: &HeightCell, is_falling: bool| {
            is_solid_at(cell, height)
                && !(is_falling && height == i64::from(height_of(cell.ceiling)))
        };
        while is_buried(here, self.line.direction[UP] < 0) {
            // So does one that starts on a wall, and goes away from it.
            if self.walk.next_crossing().distance > 0 {
                return self.meet_at_once(Face::wall(self.place(), self.side_behind()));
            }
            self.walk.advance();
            here = self.cell_under(&self.walk).unwrap_or(&outside);
        }

        let mut entered = 0;
        loop {
            let plane = self.plane_ahead(here, entered);
            let end = plane.distance.min(self.line.range);
            let Some(next) = self.skip_alike(&mut here, &outside, end) else {
                return self.meet_plane_off_the_map(plane);
            };
            if here.contents & HAS_SLAB != 0
                && let Some(meeting) = self.meet_slab(here).filter(|it| it.distance < end)
            {
                return Some(meeting);
            }
            let crossing = self.walk.next_crossing();
            entered = depth_of(&self.walk, crossing);
            if end <= entered {
                return self.meet_plane(plane, self.place());
            }
            if let Some(face) = self.face_between(here, next, crossing, entered) {
                return Some(self.meeting_at(face, crossing, entered));
            }
            self.walk.advance();
            here = next;
        }
    }

    /// Walks on while nothing changes, and no further than the distance `end`. Gives the next
    /// cell, or `None` once the ray has left the map for good.
    #[inline(always)]
    fn skip_alike<'b>(
        &mut self,
        here: &mut &'b HeightCell,
        outside: &'b HeightCell,
        end: u32,
    ) -> Option<&'b HeightCell>
    where
        'a: 'b,
    {
        let reach = self.walk.ray.each(|part| mul_div(end, part, UNIT));
        loop {
            let (crossing, mut ahead) = (self.walk.next_crossing(), self.walk);
            ahead.advance();
            let next = match self.cell_under(&ahead) {
                Some(next) => next,
                None if self.walk.has_left(self.scene.ray_map.size) => return None,
                None => outside,
            };
            if !are_alike(here, next) || crossing.distance >= reach[crossing.axis] {
                return Some(next);
            }
            (self.walk, *here) = (ahead, next);
        }
    }

    /// `entered` is the distance at which the ray came into the cell.
    #[inline(always)]
    fn plane_ahead(&self, here: &HeightCell, entered: u32) -> Plane {
        let rise = self.line.direction[UP];
        if rise == 0 {
            return Plane::NONE;
        }
        let [ground, ceiling, top] = [here.ground, here.ceiling, here.roof].each(height_of);
        let is_over_roof = top != SKY_HIGH && self.line.at(UP, entered) >= top.into();
        let height = match (rise < 0, is_over_roof) {
            (true, true) => top,
            (true, false) => ground,
            (false, false) if ceiling != SKY_HIGH => ceiling,
            (false, _) => return Plane::NONE,
        };
        let distance = self.line.distance_to(UP, height);
        Plane {
            distance: distance.clamp(entered.into(), NEVER.into()) as u32,
            height,
        }
    }

    #[inline(always)]
    fn meet_plane(&self, plane: Plane, cell: Place) -> Option<Meeting> {
        let surface = if self.line.direction[UP] < 0 {
            Surface::Floor
        } else {
            Surface::Ceiling
        };
        (plane.distance < self.line.range).then_some(Meeting {
            face: Face::plane(surface, cell),
            distance: plane.distance,
            axis: UP,
            level: plane.height,
        })
    }

    #[inline(always)]
    fn meet_plane_off_the_map(&self, plane: Plane) -> Option<Meeting> {
        let cell_along = |axis| self.line.at(axis, plane.distance).div_euclid(TILE.into());
        self.meet_plane(plane, [0, 1].each(|axis| cell_along(axis) as i32))
    }

    /// Whether a face that stands between two heights, Q.10, stops the ray at a distance.
    #[inline(always)]
    fn is_stopped_by(&self, face: u32, [foot, top]: [i32; 2], distance: u32) -> bool {
        let heights = i64::from(widened(foot))..widened(top).into();
        face != NO_FACE
            && !(self.line.passes_see_through && is_see_through(face))
            && heights.contains(&self.line.at(UP, distance))
    }

    /// What stops the ray on the edge between two cells.
    #[inline(always)]
    fn face_between(
        &self,
        here: &HeightCell,
        next: &HeightCell,
        crossing: Crossing,
        distance: u32,
    ) -> Option<Face> {
        let side = self.walk.side_ahead(crossing.axis);
        let is_stopped_in = |cell: &HeightCell, side: u32| {
            let heights = [surface_height(cell.ground), cell.wall_top];
            self.is_stopped_by(face_on(cell.faces, side), heights, distance)
        };
        let ahead = side_toward(crossing.axis, self.walk.sign[crossing.axis]);
        if here.contents & HAS_INNER_FACES != 0 && is_stopped_in(here, side) {
            return Some(Face::wall(self.place(), ahead));
        }
        let is_stopped = is_solid_at(next, self.line.at(UP, distance))
            || next.contents & IS_HOLLOW != 0 && is_stopped_in(next, opposite_side(side));
        is_stopped.then(|| Face::wall_beyond(self.place(), ahead))
    }

    /// The side of the door or the sliding block in the ray's cell, or else the block's lid.
    #[inline(always)]
    fn meet_slab(&self, here: &HeightCell) -> Option<Meeting> {
        let slab = &self.scene.ray_map.slabs[here.slab as usize - 1];
        let (entry, exit) = (self.walk.enter(slab), self.walk.leave(slab)?);
        let heights @ [_, top] = [here.ground, here.slab_top].each(surface_height);
        if let Some(crossing) = entry {
            let side = side_toward(crossing.axis, -self.walk.sign[crossing.axis]);
            let distance = depth_of(&self.walk, crossing);
            if self.is_stopped_by(face_on(slab.faces, side as u32), heights, distance) {
                let face = Face::of_slab(self.scene, self.place(), side);
                return Some(self.meeting_at(face, crossing, distance));
            }
        }

        // A door and a see-through block have no lid, and nothing inside.
        let lid = surface_texture(here.slab_top);
        if lid == NO_FACE || exit.distance == 0 {
            return None;
        }
        if entry.is_none() && self.is_stopped_by(lid, heights, 0) {
            return self.meet_at_once(Face::of_slab(self.scene, self.place(), self.side_behind()));
        }
        if self.line.direction[UP] >= 0 {
            return None;
        }
        let [first, last] = [entry, Some(exit)]
            .each(|crossing| crossing.map_or(0, |it| i64::from(depth_of(&self.walk, it))));
        let distance = self.line.distance_to(UP, widened(top));
        (first..=last).contains(&distance).then(|| Meeting {
            face: Face::of_lid(self.scene, self.place()),
            distance: distance as u32,
            axis: UP,
            level: widened(top),
        })
    }

    #[inline(always)]
    fn meeting_at(&self, face: Face, crossing: Crossing, distance: u32) -> Meeting {
        let axis = crossing.axis;
        Meeting {
            face,
            distance,
            axis,
            level: self.line.origin[axis] + crossing.distance as i32 * self.walk.sign[axis],
        }
    }

    /// The axis that the ray mostly goes along.
    #[inline(always)]
    fn main_axis(&self) -> usize {
        usize::from(self.walk.ray[1] > self.walk.ray[0])
    }

    /// The side by which a ray that starts inside something would have come in.
    #[inline(always)]
    fn side_behind(&self) -> Side {
        side_toward(self.main_axis(), -self.walk.sign[self.main_axis()])
    }

    #[inline(always)]
    fn meet_at_once(&self, face: Face) -> Option<Meeting> {
        let (axis, distance) = (self.main_axis(), 0);
        (self.line.range > 0).then_some(self.meeting_at(
            face,
            Crossing { axis, distance },
            distance,
        ))
    }
}
