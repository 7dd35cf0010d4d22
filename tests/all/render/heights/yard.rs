//! A map that is built twice, as a scene and as boxes, with a colour for each surface.

use fastrand::Rng;
use gridcast::{Camera, Cell, Lens, Scene, Side, Sprite, Texture, TextureId, View};

use super::tracer::{Card, Colour, Eye, FAR_AWAY, Paint, Solid};
use crate::render::random::{between, one_in, pick};
use crate::render::relief::{FINEST, Heights, Relief, snapped};

/// Settles which of two faces in one plane is in front.
const HAIR: f64 = 1e-7;
const UNPAINTED: Paint = [None; 2];
/// The plain around the map. It is drawn in the colour of one of the floors.
pub const PLAIN: Colour = [255, 255, Part::Floor.blue()];

#[derive(Clone, Copy)]
enum Part {
    Floor,
    Ceiling,
    Top,
    Step,
    RoofSide,
    /// A door or an inner face.
    Panel,
    North,
    East,
    South,
    West,
    Card,
}

impl Part {
    const fn blue(self) -> u8 {
        20 + 20 * self as u8
    }
}

#[derive(Clone, Copy)]
pub enum Kind {
    Open,
    Block,
    /// A block that has slid east by part of a tile.
    Pushed(f64),
    Lift(f64),
    Door {
        slides: Side,
        open: f64,
    },
    InnerFace(Side),
}

#[derive(Clone, Copy)]
pub struct Plot {
    pub kind: Kind,
    pub heights: Heights,
    pub has_roof: bool,
    /// The lower half of each tile of its door or inner face is a hole.
    pub has_holes: bool,
}

pub struct Yard {
    pub scene: Scene,
    pub solids: Vec<Solid>,
    /// Upright faces have two colours in each tile of height.
    is_striped: bool,
}

/// The axis across a side, and whether the side is at its high end.
fn axis_of(side: Side) -> (usize, usize) {
    [(1, 0), (0, 1), (1, 1), (0, 0)][side as usize]
}

impl Yard {
    /// `plots` are row by row.
    pub fn new(width: u32, plots: &[Plot], is_striped: bool) -> Self {
        let size = [width, plots.len() as u32 / width];
        let mut yard = Self {
            scene: Scene::new(size[0], size[1]).unwrap(),
            solids: Vec::new(),
            is_striped,
        };
        let mut lowest_edge = f64::INFINITY;
        for (number, plot) in (0..).zip(plots) {
            let place = [number % width, number / width];
            yard.build(place.map(|at| at as i32), plot);
            if (0..2).any(|axis| place[axis] == 0 || place[axis] == size[axis] - 1) {
                lowest_edge = lowest_edge.min(plot.heights.floor);
            }
        }
        for (axis, is_high) in Side::ALL.map(axis_of) {
            let mut plain = Solid {
                low: [-FAR_AWAY; 3],
                high: [FAR_AWAY, FAR_AWAY, lowest_edge],
                faces: [[[Some(PLAIN); 2]; 2]; 3],
                anchor: 0.0,
            };
            match is_high {
                0 => plain.high[axis] = 0.0,
                _ => plain.low[axis] = size[axis].into(),
            }
            yard.solids.push(plain);
        }
        yard
    }

    pub fn random(random: &mut Rng, relief: &Relief, is_striped: bool) -> Self {
        let [width, height] = [(); 2].map(|()| random.i32(4..13));
        let roofed = pick(random, &[0.1, 0.3, 1.0]);
        let mut plots: Vec<Plot> = Vec::new();
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let (heights, has_roof) = (relief.heights(random, [x, y]), random.f64() < roofed);
            let is_inner = (1..width - 1).contains(&x) && (1..height - 1).contains(&y);
            let is_pushed_into =
                (plots.last()).is_some_and(|west| matches!(west.kind, Kind::Pushed(_)));
            let (side, share) = (pick(random, &Side::ALL), between(random, 0.1, 0.9));
            let kind = match random.u8(..32) {
                _ if is_pushed_into => Kind::Open,
                0..4 => Kind::Block,
                4 if is_inner => Kind::Pushed(share),
                5 if is_inner => Kind::Lift(relief.lift(random, heights.of(Cell::open()))),
                6 => Kind::Door {
                    slides: side,
                    open: pick(random, &[0.0, share]),
                },
                7 => Kind::InnerFace(side),
                _ => Kind::Open,
            };
            let is_room_for_roof = !matches!(kind, Kind::Block) || heights.ceiling > heights.wall;
            plots.push(Plot {
                kind,
                heights,
                has_roof: has_roof && is_room_for_roof,
                has_holes: one_in(random, 3),
            });
        }
        Self::new(width as u32, &plots, is_striped)
    }

    fn paint(&mut self, [x, y]: [i32; 2], part: Part, has_holes: bool) -> (TextureId, Paint) {
        let number = y * self.scene.size()[0] as i32 + x;
        let is_level = matches!(part, Part::Floor | Part::Ceiling | Part::Top);
        let stripe = u8::from(self.is_striped && !is_level);
        let [lower, upper] =
            [0, stripe].map(|stripe| [number as u8, (number >> 8) as u8, part.blue() + stripe]);
        let alpha = if has_holes { 0 } else { 255 };
        let texels = [&upper[..], &[255], &lower, &[alpha]].concat();
        let texture = Texture::from_rgba(1, 2, &texels).unwrap();
        let paint = [Some(lower).filter(|_| !has_holes), Some(upper)];
        (self.scene.add_texture(texture).unwrap(), paint)
    }

    fn build(&mut self, place @ [x, y]: [i32; 2], plot: &Plot) {
        let heights = plot.heights;
        let [floor, ceiling, top, step, roof_side] = [
            Part::Floor,
            Part::Ceiling,
            Part::Top,
            Part::Step,
            Part::RoofSide,
        ]
        .map(|part| self.paint(place, part, false));
        let pillar = |from: f64, to: f64, sides: Paint, ends: [Paint; 2]| Solid {
            low: [x.into(), y.into(), from],
            high: [f64::from(x + 1), f64::from(y + 1), to],
            faces: [[sides; 2], [sides; 2], ends],
            anchor: 0.0,
        };
        let mut ground = pillar(-FAR_AWAY, heights.floor, step.1, [floor.1; 2]);
        let panel_top = if plot.has_roof {
            heights.ceiling
        } else {
            heights.floor + 1.0
        };
        let mut panel = pillar(heights.floor, panel_top, UNPAINTED, [UNPAINTED; 2]);
        panel.anchor = heights.floor;

        let mut cell = Cell::open();
        match plot.kind {
            Kind::Open => {}
            Kind::Lift(height) => {
                (ground.high[2], ground.anchor) = (height, height - heights.floor)
            }
            Kind::Block | Kind::Pushed(_) => {
                let mut block = pillar(-FAR_AWAY, heights.wall, UNPAINTED, [top.1; 2]);
                block.anchor = heights.floor;
                cell = Cell::block(top.0);
                let parts = [Part::North, Part::East, Part::South, Part::West];
                for (side, part) in Side::ALL.into_iter().zip(parts) {
                    let ((texture, paint), (axis, end)) =
                        (self.paint(place, part, false), axis_of(side));
                    (cell, block.faces[axis][end]) = (cell.with_face(side, texture), paint);
                }
                if let Kind::Pushed(tiles) = plot.kind {
                    block.low = [block.low[0] + tiles, block.low[1] + HAIR, -FAR_AWAY];
                    // Its top covers a floor that it is level with.
                    block.high = [
                        block.high[0] + tiles,
                        block.high[1] - HAIR,
                        heights.wall + HAIR / 2.0,
                    ];
                    self.solids.push(block);
                } else {
                    ground = block;
                }
            }
            Kind::Door { slides, open } => {
                let (texture, paint) = self.paint(place, Part::Panel, plot.has_holes);
                let (along, end) = axis_of(slides);
                match end {
                    0 => panel.high[along] -= open,
                    _ => panel.low[along] += open,
                }
                panel.low[1 - along] += 0.5;
                panel.high[1 - along] -= 0.5;
                panel.faces[1 - along] = [paint; 2];
                self.solids.push(panel);
                cell = cell.with_door(slides, texture);
            }
            Kind::InnerFace(side) => {
                let (texture, paint) = self.paint(place, Part::Panel, plot.has_holes);
                let (axis, end) = axis_of(side);
                let plane = [panel.low[axis] + HAIR, panel.high[axis] - HAIR][end];
                (panel.low[axis], panel.high[axis]) = (plane, plane);
                panel.faces[axis][1 - end] = paint;
                self.solids.push(panel);
                cell = cell.with_face(side, texture);
            }
        }
        self.solids.push(ground);
        if plot.has_roof {
            let roof_top = heights.roof.unwrap_or(FAR_AWAY);
            let mut roof = pillar(heights.ceiling, roof_top, roof_side.1, [ceiling.1, top.1]);
            // A roof of no thickness that lies on the ground covers it.
            if roof_top == ground.high[2] {
                roof.high[2] += HAIR;
            }
            if matches!(plot.kind, Kind::Block) {
                roof.anchor = heights.floor;
            }
            self.solids.push(roof);
        }

        let cell = (heights.of(cell).with_floor(floor.0))
            .with_ceiling(plot.has_roof.then_some(ceiling.0))
            .with_roof(top.0)
            .with_sides(step.0)
            .with_roof_sides(roof_side.0);
        self.scene.set_cell(x, y, cell).unwrap();
        match plot.kind {
            Kind::Pushed(tiles) => self.scene.slide_block(x, y, Side::East, tiles).unwrap(),
            Kind::Lift(height) => self.scene.set_lift(x, y, height).unwrap(),
            Kind::Door { open, .. } => self.scene.set_door(x, y, open).unwrap(),
            _ => {}
        }
    }

    /// A point a little over something to stand on, on the map or just off it.
    pub fn point_in_the_air(&self, random: &mut Rng, relief: &Relief) -> Option<[f64; 3]> {
        (0..100).find_map(|_| {
            let [x, y] =
                (self.scene.size()).map(|side| between(random, -1.0, f64::from(side) + 1.0));
            let rise = snapped(between(random, 0.1, 0.9), 2.0 * FINEST) + FINEST;
            let point = [x, y, relief.footing(random, &self.scene, [x, y]) + rise];
            let holds = |solid: &Solid| {
                (0..3).all(|axis| (solid.low[axis]..=solid.high[axis]).contains(&point[axis]))
            };
            (point[2].abs() < 64.0 && !self.solids.iter().any(holds)).then_some(point)
        })
    }

    /// An eye in the air that looks roughly toward the middle of the map, up or down.
    pub fn eye(&self, random: &mut Rng, relief: &Relief, size: [u32; 2]) -> Option<Eye> {
        let position @ [x, y, _] = self.point_in_the_air(random, relief)?;
        let [middle_x, middle_y] = self.scene.size().map(|side| f64::from(side) / 2.0);
        let down = f64::from(size[1]) * between(random, 0.4, 1.2);
        Some(Eye {
            position,
            degrees: (y - middle_y).atan2(middle_x - x).to_degrees() + between(random, -50.0, 50.0),
            size,
            focal: [down / pick(random, &[1.0, 1.2]), down].map(held_exactly),
            horizon: f64::from(random.u32(0..=2 * size[1])) / 2.0,
        })
    }

    pub fn card(&mut self, number: u8, foot: [f64; 3], side: f64) -> (Card, Sprite) {
        let colour = [number, 0, Part::Card.blue()];
        let square = self.scene.add_texture(Texture::solid(colour)).unwrap();
        let sprite = Sprite::new(square, foot[0], foot[1]);
        (
            Card { foot, side, colour },
            sprite.with_elevation(foot[2]).with_scale(side),
        )
    }
}

/// The renderer rounds a focal length up to 1/256 of a pixel. With any other, its rays and the tracer's
/// would now and then pass on the two sides of a corner.
fn held_exactly(focal: f64) -> f64 {
    (focal * 256.0).ceil() / 256.0 - 1e-9
}

/// The view that a tracer's eye has.
pub fn view_of<'a>(eye: &Eye) -> View<'a> {
    let ([x, y, z], [width, height]) = (eye.position, eye.size);
    let camera = Camera::at(x, y).facing(eye.degrees).with_elevation(z - 0.5);
    let lens = Lens::default()
        .with_focal_length(eye.focal[1] / f64::from(height))
        .with_pixel_aspect(eye.focal[1] / eye.focal[0])
        .with_horizon(eye.horizon / f64::from(height))
        .with_sprite_near(1.0 / 256.0);
    View::new(width, height, camera).with_lens(lens)
}
