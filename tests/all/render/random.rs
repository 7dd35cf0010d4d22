//! Seeded scenes and views that lean toward the awkward cases.

use fastrand::Rng;
use gridcast::{
    Camera, Cell, Filter, Lens, Light, Overlay, Scene, Side, Sprite, Texture, TextureId, View,
};

use super::relief::{FINEST, Relief, snapped};

pub fn between(random: &mut Rng, low: f64, high: f64) -> f64 {
    low + random.f64() * (high - low)
}

pub fn one_in(random: &mut Rng, chances: u32) -> bool {
    random.u32(..chances) == 0
}

pub fn pick<T: Copy>(random: &mut Rng, items: &[T]) -> T {
    items[random.usize(..items.len())]
}

fn colour<const N: usize>(random: &mut Rng) -> [u8; N] {
    std::array::from_fn(|_| random.u8(..))
}

pub fn noise(random: &mut Rng, [width, height]: [u32; 2], has_holes: bool) -> Texture {
    let texels = (0..width * height).flat_map(|_| {
        let [red, green, blue, alpha] = colour(random);
        [
            red,
            green,
            blue,
            if has_holes {
                pick(random, &[0, 0, 255, alpha])
            } else {
                255
            },
        ]
    });
    Texture::from_rgba(width, height, &texels.collect::<Vec<_>>()).unwrap()
}

fn texture(random: &mut Rng, has_holes: bool) -> Texture {
    let size = match random.u8(..40) {
        0 => pick(random, &[[1024, 3], [2, 1024], [256, 256]]),
        1..20 => [1 << random.u32(..7); 2],
        _ => [random.u32(1..70), random.u32(1..70)],
    };
    let mut texture = noise(random, size, has_holes);
    if one_in(random, 6) {
        texture =
            Texture::animated([(texture, 0.25), (noise(random, size, has_holes), 0.5)]).unwrap();
    }
    if one_in(random, 4) {
        texture = texture
            .with_glow(&Vec::from_iter(
                (0..size[0] * size[1]).map(|_| random.u8(..)),
            ))
            .unwrap();
    }
    texture
}

pub struct World {
    pub scene: Scene,
    solid: Vec<TextureId>,
    holed: Vec<TextureId>,
    walls: Vec<TextureId>,
    planes: Vec<TextureId>,
    has_sky: bool,
    /// A flat world has none, and draws no random numbers for heights.
    relief: Option<Relief>,
}

impl World {
    pub fn new(random: &mut Rng) -> Self {
        Self::on(random, None)
    }

    pub fn with_heights(random: &mut Rng, relief: Relief) -> Self {
        Self::on(random, Some(relief))
    }

    fn on(random: &mut Rng, relief: Option<Relief>) -> Self {
        let [width, height] = match random.u8(..30) {
            0 => pick(random, &[[1024, 2], [3, 1024], [1, 1]]),
            _ => [random.u32(2..24), random.u32(2..24)],
        };
        let mut scene = Scene::new(width, height).unwrap();
        let [solid, holed] = [false, true].map(|holes| {
            Vec::from_iter((0..4).map(|_| scene.add_texture(texture(random, holes)).unwrap()))
        });
        let walls = if random.bool() {
            solid.clone()
        } else {
            [&solid[..], &holed].concat()
        };
        let planes = if one_in(random, 3) {
            vec![scene.add_texture(Texture::solid(colour(random))).unwrap()]
        } else {
            walls.clone()
        };
        let has_sky = one_in(random, 3) || relief.is_some() && random.bool();
        if has_sky && !one_in(random, 5) {
            scene.set_sky(solid[0], random.u32(1..=16)).unwrap();
        }
        let mut world = Self {
            scene,
            solid,
            holed,
            walls,
            planes,
            has_sky,
            relief,
        };
        let (is_sealed, crowding) = (random.bool(), random.u32(3..30));
        for (x, y) in (0..height as i32).flat_map(|y| (0..width as i32).map(move |x| (x, y))) {
            let is_edge = x == 0 || y == 0 || x == width as i32 - 1 || y == height as i32 - 1;
            let cell = if is_sealed && is_edge {
                Cell::block(pick(random, &world.solid))
            } else {
                world.cell(random, crowding)
            };
            let ceiling = Some(pick(random, &world.planes)).filter(|_| !has_sky || random.bool());
            let cell = cell
                .with_floor(pick(random, &world.planes))
                .with_ceiling(ceiling)
                .with_light(colour(random));
            let cell = world.shaped(random, cell, [x, y]);
            world.scene.set_cell(x, y, cell).unwrap();
        }
        for _ in 0..random.u8(..4) {
            let light = world.light(random);
            world.scene.add_light(light).unwrap();
        }
        world.scene.set_corner_shade(random.f64()).unwrap();
        world
    }

    fn cell(&self, random: &mut Rng, crowding: u32) -> Cell {
        let (side, texture) = (pick(random, &Side::ALL), pick(random, &self.walls));
        match random.u32(..3 * crowding) {
            0 | 1 => Cell::block(pick(random, &self.walls)).with_face(side, texture),
            2 => Cell::open().with_face(side, texture),
            3 => Cell::open().with_door(side, texture),
            _ => Cell::open(),
        }
    }

    /// Gives a cell heights, and perhaps textures for the surfaces that they bring into sight.
    fn shaped(&self, random: &mut Rng, mut cell: Cell, place: [i32; 2]) -> Cell {
        let Some(relief) = &self.relief else {
            return cell;
        };
        for with_texture in [Cell::with_sides, Cell::with_roof, Cell::with_roof_sides] {
            if random.bool() {
                cell = with_texture(cell, pick(random, &self.walls));
            }
        }
        relief.heights(random, place).of(cell)
    }

    fn footing(&self, random: &mut Rng, point: [f64; 2]) -> f64 {
        (self.relief).map_or(0.0, |relief| relief.footing(random, &self.scene, point))
    }

    /// Moves doors, blocks and lifts, and replaces a cell or two.
    pub fn stir(&mut self, random: &mut Rng) {
        let [width, height] = self.scene.size().map(|side| side as i32);
        for _ in 0..40 {
            let (x, y) = (
                random.i32(..width).rem_euclid(width),
                random.i32(..height).rem_euclid(height),
            );
            let (cell, any) = (self.scene.cell(x, y).unwrap(), random.f64());
            let share = pick(random, &[0.0, 0.5, 1.0, any, any]);
            if let Some(relief) = self.relief
                && !cell.is_block()
                && one_in(random, 12)
            {
                self.scene
                    .set_lift(x, y, relief.lift(random, cell))
                    .unwrap();
            } else if cell.door().is_some() {
                self.scene.set_door(x, y, share).unwrap();
            } else if cell.is_block() && one_in(random, 4) {
                let side = pick(random, &Side::ALL);
                let room = [y, width - 1 - x, height - 1 - y, x][side as usize];
                self.scene
                    .slide_block(x, y, side, share * f64::from(room.min(2)))
                    .unwrap();
            } else if one_in(random, 30) {
                let ceiling = Some(self.planes[0]).filter(|_| !self.has_sky);
                let cell = self.cell(random, 2).with_floor(self.planes[0]);
                let cell = self.shaped(random, cell.with_ceiling(ceiling), [x, y]);
                self.scene.set_cell(x, y, cell).unwrap();
            }
        }
    }

    /// Adds, changes or removes a light.
    pub fn relight(&mut self, random: &mut Rng) {
        let (lights, new) = (Vec::from_iter(self.scene.lights()), self.light(random));
        let Some((id, light)) = random.choice(lights).filter(|_| !one_in(random, 4)) else {
            return self.scene.add_light(new).unwrap();
        };
        let [x, y] = light.position().map(|at| at + between(random, -0.5, 0.5));
        let changed = match random.u8(..7) {
            0 => return self.scene.remove_light(id).unwrap(),
            1 => light.with_position(x, y),
            2 => light.with_strength(pick(random, &[0.0, -0.1, new.strength()])),
            3 => light.with_radius(pick(random, &[0.0, -0.1, 1e-20, 0.1, new.radius()])),
            4 => light.with_colour(new.colour()),
            5 => light.with_height(new.height()),
            _ => new,
        };
        self.scene.set_light(id, changed).unwrap();
    }

    /// Replaces a texture with any other, or trades one for a new one if no cell has it.
    pub fn repaint(&mut self, random: &mut Rng) {
        let old = pick(
            random,
            &[&self.solid[..], &self.holed, &self.planes].concat(),
        );
        let picture = match random.u8(..5) {
            0 => Texture::solid(colour(random)),
            kind => texture(random, kind > 2),
        };
        if random.bool() || self.scene.remove_texture(old).is_err() {
            return self.scene.replace_texture(old, picture).unwrap();
        }
        let new = self.scene.add_texture(picture).unwrap();
        for list in [
            &mut self.solid,
            &mut self.holed,
            &mut self.walls,
            &mut self.planes,
        ] {
            for texture in list.iter_mut().filter(|texture| **texture == old) {
                *texture = new;
            }
        }
    }

    fn point(&self, random: &mut Rng) -> [f64; 2] {
        let margin = pick(random, &[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 3.0, 250.0]);
        let grid = pick(random, &[1.0, 2.0, 1e9, 1e9, 1e9]);
        self.scene
            .size()
            .map(|side| (between(random, -margin, f64::from(side) + margin) * grid).round() / grid)
    }

    fn light(&self, random: &mut Rng) -> Light {
        let [x, y] = self.point(random);
        Light::at(x, y)
            .with_colour(colour(random))
            .with_radius(between(random, 0.25, 7.0))
            .with_strength(between(random, 0.0, 4.0))
            .with_height(random.f64())
            .with_elevation(self.footing(random, [x, y]))
    }

    pub fn sprite(&self, random: &mut Rng) -> Sprite {
        let [x, y] = self.point(random);
        let sprite = Sprite::rotating(std::array::from_fn(|_| pick(random, &self.holed)), x, y)
            .facing(between(random, 0.0, 360.0));
        let footing = self.footing(random, [x, y]);
        let sprite = sprite.with_elevation(footing);
        // A sprite keeps its height as an `f32`, which holds steps of this size at any height.
        let lifted = |rise| {
            self.relief
                .map_or(rise, |_| footing + snapped(rise, FINEST))
        };
        let sprite = match random.u8(..8) {
            0 | 1 => sprite.with_tint(colour(random)),
            2 => sprite.with_light(colour(random)),
            3 => sprite.with_light(colour(random)).with_tint(colour(random)),
            _ => sprite,
        };
        match random.u8(..20) {
            0 => sprite.with_scale(pick(
                random,
                &[0.0, -1.0, 1e-9, 40.0, 1e30, f64::NAN, f64::INFINITY],
            )),
            1 => sprite
                .with_depth_bias(pick(random, &[0.25, -3.0, f64::NAN]))
                .at(pick(random, &[x, 1e300, f64::NAN]), y),
            2..10 => sprite
                .with_scale(between(random, 0.1, 2.0))
                .with_elevation(lifted(between(random, -0.5, 1.0))),
            _ => sprite,
        }
    }

    fn overlay(&self, random: &mut Rng, size: [u32; 2]) -> Overlay {
        let mut overlay = Overlay::new();
        for _ in 0..random.u8(1..12) {
            let reach = if one_in(random, 10) {
                1 << 20
            } else {
                size[0].max(size[1]) as i32
            };
            let area: [i32; 4] = std::array::from_fn(|_| random.i32(-reach / 4..=reach));
            let (texture, colour) = (pick(random, &self.holed), colour(random));
            let [width, height] = self.scene.texture_size(texture).unwrap();
            overlay.set_smooth(random.bool());
            match random.u8(..5) {
                0 => overlay.fill(area, colour),
                1 => overlay.blit(texture, area),
                2 => overlay.blit_part(
                    texture,
                    [width / 2, 0, width.div_ceil(2), height],
                    area,
                    colour,
                ),
                3 => overlay.text(texture, "A é\n~", [area[0] / 2, area[1] / 2, 9, 14], colour),
                _ => overlay.line(
                    [area[0], area[1]],
                    [area[2], area[3]],
                    random.u32(..6),
                    colour,
                ),
            };
        }
        overlay
    }

    /// Calls `draw` with a view. With `every_effect` it has them all, and otherwise any mix.
    pub fn view(
        &self,
        random: &mut Rng,
        size: [u32; 2],
        every_effect: bool,
        draw: impl FnOnce(&View<'_>),
    ) {
        let [x, y] = self.point(random);
        let degrees = if one_in(random, 3) {
            f64::from(random.u8(..8)) * 45.0
        } else {
            between(random, -720.0, 720.0)
        };
        let sprites = Vec::from_iter((0..random.u8(..30)).map(|_| self.sprite(random)));
        let lights = Vec::from_iter((0..random.u8(..3)).map(|_| self.light(random)));
        let overlay = self.overlay(random, size);
        let feet = self.footing(random, [x, y]);
        let camera = Camera::at(x, y).facing(degrees).with_elevation(feet);
        let mut view = View::new(size[0], size[1], camera).with_lens(lens(random));
        view = view
            .with_sprites(&sprites)
            .with_lights(&lights)
            .with_time(between(random, 0.0, 9.0));
        view = view.with_filter(if every_effect {
            Filter::Smooth
        } else {
            pick(random, &[Filter::Nearest, Filter::Mipmap, Filter::Smooth])
        });
        view = view.with_lighting(every_effect || one_in(random, 3));
        view = view.with_supersampling(
            (every_effect || one_in(random, 6)) && size[0].max(size[1]) <= 2048,
        );
        if !every_effect && one_in(random, 6) {
            view = view.with_render_scale(between(random, 1.0 / 32.0, 1.0));
        }
        if every_effect || one_in(random, 4) {
            view = view.with_fog(colour(random), between(random, 0.0625, 20.0));
        }
        draw(&if every_effect || one_in(random, 4) {
            view.with_overlay(&overlay)
        } else {
            view
        });
    }
}

fn lens(random: &mut Rng) -> Lens {
    let lens = Lens::default();
    match random.u8(..8) {
        0..3 => lens,
        3 => lens
            .with_focal_length(pick(random, &[0.08, 16.0]))
            .with_pixel_aspect(pick(random, &[0.25, 4.0]))
            .with_horizon(pick(random, &[-1.0, 0.5, 2.0]))
            .with_eye_height(pick(random, &[1.0 / 64.0, 63.0 / 64.0]))
            .with_sprite_near(1.0 / 256.0),
        4 => lens.with_range(between(random, 0.0, 3.0), between(random, 3.0, 9.0)),
        _ => lens
            .with_field_of_view(between(random, 20.0, 130.0))
            .with_pixel_aspect(between(random, 0.7, 1.4))
            .with_horizon(random.f64())
            .with_eye_height(between(random, 0.1, 0.9)),
    }
}

pub fn size(random: &mut Rng) -> [u32; 2] {
    match random.u8(..12) {
        0 => [random.u32(1..4), random.u32(1..4)],
        1 => pick(random, &[[1, 700], [2100, 2], [8192, 3], [3, 8192]]),
        2 => [random.u32(400..1100), random.u32(200..500)],
        _ => [random.u32(4..260), random.u32(4..160)],
    }
}
