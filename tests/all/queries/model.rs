//! A random scene, and the same as a list of boxes in `f64`. The list is made from what the
//! documentation says of cells, and knows nothing of grid walks or fixed point.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use gridcast::{Body, Cell, Scene, Side, Surface};

use crate::render::random::{World, between, one_in, pick};
use crate::render::relief::Relief;

const ENDLESS: f64 = 1e6;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    /// Ground, a roof or a block, which is solid all through.
    Mass,
    Door,
    /// A see-through block: four faces that look outward.
    Cage,
    InnerFace(Side),
}

#[derive(Debug, Clone, Copy)]
pub struct Solid {
    pub kind: Kind,
    pub cell: [i32; 2],
    pub low: [f64; 3],
    pub high: [f64; 3],
    /// For each side, clockwise from north.
    has_holes: [bool; 4],
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Touch {
    pub distance: f64,
    pub surface: Surface,
    pub cell: [i32; 2],
    pub side: Option<Side>,
    pub has_holes: bool,
}

pub struct Model {
    pub scene: Scene,
    pub solids: Vec<Solid>,
}

/// How far each door and block has slid, and toward which side.
type Slides = HashMap<[i32; 2], (Side, f64)>;

fn places(scene: &Scene) -> Vec<[i32; 2]> {
    let [width, height] = scene.size().map(|side| side as i32);
    Vec::from_iter((0..height).flat_map(|y| (0..width).map(move |x| [x, y])))
}

fn holes_of(scene: &Scene, cell: Cell) -> [bool; 4] {
    Side::ALL.map(|side| cell.face(side).is_some_and(|it| scene.is_see_through(it)))
}

pub fn axis_of(side: Side) -> usize {
    usize::from(side.step()[0] == 0)
}

impl Model {
    /// Two seeds in three have heights.
    pub fn new(random: &mut Rng) -> Self {
        let relief = (!one_in(random, 3)).then(|| Relief::within(random, 0.0, 6.0));
        let mut scene = match relief {
            Some(relief) => World::with_heights(random, relief).scene,
            None => World::new(random).scene,
        };
        // What is edited after this must reach the table that it makes.
        scene.line_of_sight([0.0; 3], [1.0; 3]).unwrap();
        let slides = stir(random, &mut scene, relief);
        let solids = places(&scene).into_iter();
        let solids = solids.flat_map(|place| solids_in(&scene, place, slides.get(&place).copied()));
        let solids = solids.collect();
        Self { scene, solids }
    }

    /// A point on the map, near the ground or a roof.
    pub fn point(&self, random: &mut Rng) -> [f64; 3] {
        let [x, y] = self
            .scene
            .size()
            .map(|side| between(random, 0.0, side.into()));
        let ground = self.scene.ground_height(x as i32, y as i32).unwrap();
        let roof = self.scene.cell(x as i32, y as i32).unwrap().roof_top();
        let feet = roof.filter(|_| one_in(random, 3)).unwrap_or(ground);
        [x, y, feet + between(random, 0.0, 1.0)]
    }

    pub fn is_in_mass(&self, point: [f64; 3]) -> bool {
        let holds =
            |it: &Solid| (0..3).all(|axis| (it.low[axis]..it.high[axis]).contains(&point[axis]));
        self.solids
            .iter()
            .any(|it| it.kind == Kind::Mass && holds(it))
    }

    /// Every face that a ray meets from its front, nearest first. The direction is a unit vector.
    pub fn touches(&self, origin: [f64; 3], direction: [f64; 3]) -> Vec<Touch> {
        let touches = self
            .solids
            .iter()
            .filter_map(|it| it.touch(origin, direction));
        let mut touches = Vec::from_iter(touches);
        touches.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        touches
    }

    /// The solid that a body is in, or else one that stands for the map's edge. Inner faces, which
    /// can be come through from behind, do not count.
    pub fn trap_of(&self, body: &Body) -> Option<String> {
        let [low, high] = box_of(body);
        let size = self.scene.size().map(f64::from);
        if (0..2).any(|axis| low[axis] < -SLACK || high[axis] > size[axis] + SLACK) {
            return Some("the map's edge".into());
        }
        let mut solids = self.solids.iter();
        let trap = solids.find(|it| {
            !matches!(it.kind, Kind::InnerFace(_)) && overlap([low, high], [it.low, it.high])
        });
        trap.map(|solid| format!("{solid:?}"))
    }

    /// A body that is in nothing, and stands on something.
    pub fn body(&self, random: &mut Rng) -> Option<Body> {
        let mut bodies = (0..30).map(|_| {
            let [x, y, height] = self.point(random);
            Body::at(x, y)
                .with_elevation(height - height.rem_euclid(pick(random, &[1.0, 1.0 / 64.0])))
                .with_radius(pick(
                    random,
                    &[1.0 / 256.0, 0.1, 0.25, 0.25, 0.375, 0.5, 0.8],
                ))
                .with_height(pick(random, &[0.125, 0.75, 0.75, 1.0]))
                .with_step_height(pick(random, &[0.0, 0.25, 0.25, 1.0]))
        });
        let body = bodies.find(|body| self.trap_of(body).is_none())?;
        Some(self.scene.move_body(body, [0.0, 0.0, -100.0], &[]).unwrap())
    }
}

/// More than rounding to 2^-20 of a tile adds.
const SLACK: f64 = 1e-5;

pub fn box_of(body: &Body) -> [[f64; 3]; 2] {
    let ([x, y], feet, radius) = (body.position(), body.elevation(), body.radius());
    [
        [x - radius, y - radius, feet],
        [x + radius, y + radius, feet + body.height()],
    ]
}

pub fn overlap([a_low, a_high]: [[f64; 3]; 2], [b_low, b_high]: [[f64; 3]; 2]) -> bool {
    (0..3).all(|axis| a_low[axis] + SLACK < b_high[axis] && b_low[axis] + SLACK < a_high[axis])
}

/// Opens doors, moves lifts, and slides blocks over cells that have nothing else in them.
fn stir(random: &mut Rng, scene: &mut Scene, relief: Option<Relief>) -> Slides {
    let (mut slides, mut taken) = (Slides::new(), HashSet::new());
    for place @ [x, y] in places(scene) {
        let (cell, any) = (scene.cell(x, y).unwrap(), random.f64());
        let share = pick(random, &[0.0, 0.5, 1.0, any, any]);
        if let Some((side, _)) = cell.door() {
            scene.set_door(x, y, share).unwrap();
            slides.insert(place, (side, share));
        } else if cell.is_block() && holes_of(scene, cell) == [false; 4] && share > 0.0 {
            let side = pick(random, &Side::ALL);
            let way =
                [1, 2].map(|steps| [0, 1].map(|axis| place[axis] + steps * side.step()[axis]));
            let is_free = |&[x, y]: &[i32; 2]| {
                let cell = scene.cell(x, y).filter(|_| !taken.contains(&[x, y]));
                cell.is_some_and(|cell| !cell.is_block() && cell.door().is_none())
            };
            if way.iter().all(is_free) && random.bool() {
                scene.slide_block(x, y, side, 2.0 * share).unwrap();
                slides.insert(place, (side, 2.0 * share));
                taken.extend(way);
            }
        } else if let Some(relief) = relief.filter(|_| !cell.is_block() && one_in(random, 12)) {
            scene.set_lift(x, y, relief.lift(random, cell)).unwrap();
        }
    }
    slides
}

fn solids_in(scene: &Scene, place @ [x, y]: [i32; 2], slide: Option<(Side, f64)>) -> Vec<Solid> {
    let cell = scene.cell(x, y).unwrap();
    let has_holes = holes_of(scene, cell);
    let column = |kind: Kind, foot: f64, top: f64| Solid {
        kind,
        cell: place,
        low: [x.into(), y.into(), foot],
        high: [f64::from(x) + 1.0, f64::from(y) + 1.0, top],
        has_holes: if kind == Kind::Mass {
            [false; 4]
        } else {
            has_holes
        },
    };
    let is_cage = cell.is_block() && has_holes.contains(&true);
    // Where a block is not the ground, its cell is as it would be without it.
    let (room, ground) = if cell.is_block() && (is_cage || slide.is_some()) {
        (cell.with_top(-ENDLESS), cell.floor_height())
    } else {
        (cell, scene.ground_height(x, y).unwrap())
    };
    let mut solids = vec![column(Kind::Mass, -ENDLESS, ground)];
    if let Some(ceiling) = room.ceiling_height() {
        solids.push(column(
            Kind::Mass,
            ceiling,
            room.roof_top().unwrap_or(ENDLESS),
        ));
    }
    let wall_top = room.ceiling_height().unwrap_or(ground + 1.0);
    let (side, tiles) = slide.unwrap_or((Side::North, 0.0));
    let (along, shift) = (axis_of(side), tiles * f64::from(side.step()[axis_of(side)]));
    if is_cage {
        let top = cell
            .ground_height()
            .min(room.ceiling_height().unwrap_or(ENDLESS));
        solids.push(column(Kind::Cage, ground, top));
    } else if cell.is_block() && slide.is_some() {
        let mut block = column(Kind::Mass, -ENDLESS, cell.ground_height());
        block.low[along] += shift;
        block.high[along] += shift;
        solids.push(block);
    } else if let Some((_, texture)) = cell.door().filter(|_| tiles < 1.0) {
        let mut door = column(Kind::Door, ground, wall_top);
        door.has_holes = [scene.is_see_through(texture); 4];
        door.low[along] += shift.max(0.0);
        door.high[along] += shift.min(0.0);
        door.low[1 - along] += 0.5;
        door.high[1 - along] -= 0.5;
        solids.push(door);
    }
    for side in Side::ALL {
        if !cell.is_block() && cell.face(side).is_some() {
            let (mut face, axis) = (
                column(Kind::InnerFace(side), ground, wall_top),
                axis_of(side),
            );
            face.low[axis] += f64::from(side.step()[axis].max(0));
            face.high[axis] = face.low[axis];
            solids.push(face);
        }
    }
    solids.retain(|it| it.kind == Kind::Mass || it.low[2] < it.high[2]);
    solids
}

impl Solid {
    fn touch(&self, origin: [f64; 3], direction: [f64; 3]) -> Option<Touch> {
        let (distance, axis) = entry([self.low, self.high], origin, direction)?;
        let goes_up = direction[axis] > 0.0;
        let facing = [[Side::East, Side::West], [Side::South, Side::North]].get(axis);
        let (surface, side) = match (self.kind, facing.map(|sides| sides[usize::from(goes_up)])) {
            (Kind::Mass, None) if goes_up => (Surface::Ceiling, None),
            (Kind::Mass, None) => (Surface::Floor, None),
            (Kind::Mass | Kind::Cage, Some(side)) => (Surface::Wall, Some(side)),
            (Kind::Door, Some(side)) => (Surface::Door, Some(side)),
            (Kind::InnerFace(own), Some(side)) if own == side.opposite() => {
                (Surface::Wall, Some(own))
            }
            _ => return None,
        };
        Some(Touch {
            distance,
            surface,
            cell: self.cell,
            side,
            has_holes: side.is_some_and(|side| self.has_holes[side as usize]),
        })
    }
}

/// How far along a ray, and across which axis, it enters a box from outside.
pub fn entry(
    [low, high]: [[f64; 3]; 2],
    origin: [f64; 3],
    direction: [f64; 3],
) -> Option<(f64, usize)> {
    let (mut enters, mut leaves) = ((f64::NEG_INFINITY, 0), f64::INFINITY);
    for axis in 0..3 {
        let [a, b] = [low, high].map(|corner| (corner[axis] - origin[axis]) / direction[axis]);
        if a.min(b) > enters.0 {
            enters = (a.min(b), axis);
        }
        leaves = leaves.min(a.max(b));
    }
    (0.0 <= enters.0 && enters.0 <= leaves).then_some(enters)
}
