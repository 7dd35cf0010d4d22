//! What light means in a scene with heights.

use fastrand::Rng;
use gridcast::{Camera, Cell, Lens, Light, Scene, Side, Sprite, Texture, TextureId, View};

use super::draw;
use crate::render::agreement::rounds;
use crate::render::random::{between, pick};
use crate::render::relief::{FINEST, snapped};

const ROWS: u32 = 2001;
const FOCAL_LENGTH: f64 = 0.125;

/// A white field under the sky, and what stands in it.
struct Field {
    scene: Scene,
    white: TextureId,
    ambient: [u8; 3],
    lamps: Vec<Light>,
    sprites: Vec<Sprite>,
}

impl Field {
    fn new(ambient: u8) -> Self {
        let mut scene = Scene::new(12, 9).unwrap();
        let white = scene.add_texture(Texture::solid([255; 3])).unwrap();
        let mut field = Self {
            scene,
            white,
            ambient: [ambient; 3],
            lamps: Vec::new(),
            sprites: Vec::new(),
        };
        field.fill([0, 0], [11, 8], field.open());
        field
    }

    fn open(&self) -> Cell {
        Cell::open().with_ceiling(None)
    }

    fn wall(&self, top: f64) -> Cell {
        Cell::block(self.white).with_ceiling(None).with_top(top)
    }

    fn roofed(&self, ceiling: f64, top: f64) -> Cell {
        let cell = Cell::open().with_ceiling(self.white);
        cell.with_ceiling_height(ceiling).with_top(top)
    }

    fn fill(&mut self, first: [i32; 2], last: [i32; 2], cell: Cell) {
        let cell = cell.with_floor(self.white).with_light(self.ambient);
        for x in first[0]..=last[0] {
            for y in first[1]..=last[1] {
                self.scene.set_cell(x, y, cell).unwrap();
            }
        }
    }

    /// Fills whole columns of the map.
    fn band(&mut self, west: i32, east: i32, cell: Cell) {
        self.fill([west, 0], [east, 8], cell);
    }

    /// How bright each point is, as x and height on the line y = 4.5, from an eye to its west.
    #[track_caller]
    fn light_at<const N: usize>(&self, eye: [f64; 2], points: [[f64; 2]; N]) -> [u8; N] {
        let view = View::new(
            1,
            ROWS,
            Camera::at(eye[0], 4.5).with_elevation(eye[1] - 0.5),
        )
        .with_lens(Lens::default().with_focal_length(FOCAL_LENGTH))
        .with_sprites(&self.sprites)
        .with_lighting(true)
        .with_lights(&self.lamps);
        let frame = draw(&self.scene, &view);
        points.map(|[x, height]| {
            let slope = (height - eye[1]) / (x - eye[0]);
            let row = (f64::from(ROWS) * (0.5 - FOCAL_LENGTH * slope)) as u32;
            let found = eye[0] + frame.depth(0, row).unwrap();
            assert!((found - x).abs() < 0.1, "{x},{height} is hidden at {found}");
            frame.pixel(0, row).unwrap()[0]
        })
    }
}

fn lamp(x: f64, elevation: f64) -> Light {
    Light::at(x, 4.5).with_elevation(elevation)
}

#[test]
fn a_lamp_lights_its_own_side_of_a_balcony() {
    for thickness in [0.25, 0.0] {
        let (mut field, top) = (Field::new(0), 1.5 + thickness);
        field.band(3, 8, field.roofed(1.5, top));
        let lights = |field: &Field| {
            let [floor, ceiling] = field.light_at([3.5, 0.75], [[5.5, 0.0], [5.5, 1.5]]);
            [floor, ceiling, field.light_at([3.5, 3.0], [[5.5, top]])[0]]
        };
        field.lamps = vec![lamp(5.5, top)];
        assert!(
            matches!(lights(&field), [0, 0, 200..=255]),
            "{:?}",
            lights(&field)
        );
        field.lamps = vec![lamp(5.5, 0.0)];
        assert!(
            matches!(lights(&field), [200..=255, 150..=255, 0]),
            "{:?}",
            lights(&field)
        );
    }
}

#[test]
fn a_fixed_lamp_and_a_moving_one_give_the_same_light() {
    let mut field = Field::new(0);
    field.band(5, 5, field.roofed(1.0, 1.25));
    field.band(8, 8, field.wall(3.0));
    field.lamps = vec![lamp(3.5, 1.5)];
    let points = [[4.0, 0.0], [6.0, 0.0], [8.0, 0.25], [8.0, 2.75]];
    let moving = field.light_at([2.0, 0.5], points);
    field.scene.add_light(field.lamps.remove(0)).unwrap();
    assert_eq!(field.light_at([2.0, 0.5], points), moving);
    assert!(moving[0] > 0);
}

#[test]
fn a_bridge_casts_its_shadow_where_the_lamp_puts_it() {
    let mut field = Field::new(0);
    field.band(4, 4, field.roofed(1.5, 1.5));
    // From twice the bridge's height, its edges at 4 and 5 fall at 4.5 and 6.5.
    field.lamps = vec![lamp(3.5, 2.5).with_radius(12.0)];
    let floor = field.light_at([2.0, 1.0], [4.2, 4.9, 6.1, 6.9].map(|x| [x, 0.0]));
    assert!(matches!(floor, [100..=255, 0, 0, 80..=255]), "{floor:?}");
}

#[test]
fn a_low_wall_shadows_the_ground_behind_it_and_not_the_tower_beyond() {
    let mut field = Field::new(0);
    field.band(4, 4, field.wall(0.5));
    field.band(7, 7, field.wall(4.0));
    field.lamps = vec![lamp(3.0, 0.25).with_radius(12.0)];
    let points = [[4.5, 0.5], [6.0, 0.0], [7.0, 1.5], [7.0, 3.5]];
    let lights = field.light_at([3.0, 3.0], points);
    assert!(
        matches!(lights, [150..=255, 0, 80..=255, 50..=255]),
        "{lights:?}"
    );
}

#[test]
fn it_is_darker_under_a_bridge_and_down_a_pit() {
    let mut field = Field::new(200);
    field.band(4, 6, field.roofed(2.0, 2.25));
    field.fill([9, 4], [9, 4], field.open().with_floor_height(-2.0));
    let [open, edge, under] = field.light_at([0.5, 1.5], [1.5, 4.0, 5.5].map(|x| [x, 0.0]));
    let [on_top] = field.light_at([3.0, 4.0], [[5.5, 2.25]]);
    let [in_pit] = field.light_at([9.1, -1.0], [[9.5, -2.0]]);
    assert_eq!(
        [open, on_top].map(|light| light.abs_diff(200) <= 1),
        [true; 2]
    );
    assert!(
        under + 20 < edge && edge + 20 < open,
        "{under} {edge} {open}"
    );
    assert!(in_pit + 40 < open, "{in_pit}");
}

#[test]
fn corner_shade_lies_at_the_foot_of_a_step_and_grows_with_its_height() {
    let shade_beside = |height: f64| {
        let mut field = Field::new(255);
        field.band(6, 11, field.open().with_floor_height(height));
        let points = [[5.95, 0.0], [6.1, height], [5.0, 0.0]];
        let plain = field.light_at([4.0, 3.0], points);
        field.scene.set_corner_shade(0.8).unwrap();
        let shaded = field.light_at([4.0, 3.0], points);
        assert_eq!(plain[1..], shaded[1..], "on the step, and far from it");
        plain[0] - shaded[0]
    };
    let shades = [0.125, 0.25, 1.0].map(shade_beside);
    assert!(
        shades[0] > 0 && shades.is_sorted_by(|a, b| a + 20 < *b),
        "{shades:?}"
    );
}

#[test]
fn a_tall_wall_is_brightest_beside_its_lamp_and_shades_with_no_step() {
    for elevation in [0.0, 1.5, 3.0] {
        let mut field = Field::new(0);
        field.band(6, 6, field.wall(4.0));
        field.lamps = vec![lamp(5.25, elevation).with_radius(4.0)];
        let heights: [f64; 199] = std::array::from_fn(|step| (step + 1) as f64 / 50.0);
        let lights = field.light_at([3.0, 2.0], heights.map(|height| [6.0, height]));
        let brightest = (0..199).max_by_key(|&step| lights[step]).unwrap();
        assert!(
            (heights[brightest] - elevation - 0.5).abs() < 0.2,
            "{lights:?}"
        );
        assert!(
            lights[brightest] > 180 && lights[0].min(lights[198]) < 80,
            "{lights:?}"
        );
        assert!(
            lights.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 3),
            "{lights:?}"
        );
    }
}

#[test]
fn a_sprite_takes_the_light_of_where_it_stands() {
    let mut field = Field::new(0);
    field.band(3, 8, field.roofed(1.5, 1.75));
    field.lamps = vec![lamp(6.0, 1.75)];
    field.sprites = Vec::from_iter(
        [0.0, 1.75].map(|foot| Sprite::new(field.white, 5.0, 4.5).with_elevation(foot)),
    );
    let [under] = field.light_at([3.5, 0.5], [[5.0, 0.5]]);
    let [over] = field.light_at([3.5, 2.25], [[5.0, 2.25]]);
    assert!(under == 0 && over > 180, "{under} {over}");
}

#[test]
fn a_lift_that_closes_its_shaft_shuts_out_the_light() {
    let mut field = Field::new(0);
    field.band(0, 11, field.roofed(2.0, 2.5));
    field.lamps = vec![lamp(6.5, 1.0)];
    let lights = [0.0, 2.0].map(|height| {
        (0..9).for_each(|y| field.scene.set_lift(5, y, height).unwrap());
        field.light_at([2.0, 1.0], [[4.0, 0.0], [4.0, 2.0]])
    });
    assert!(
        matches!(lights, [[50..=255, 50..=255], [0, 0]]),
        "{lights:?}"
    );
}

/// A hut over the cells from 4,3 to 6,5, whose walls are blocks, inner faces or a shut door, among
/// uneven ground. Gives the heights of its ceiling and of its top.
fn build_hut(field: &mut Field, random: &mut Rng) -> [f64; 2] {
    let ceiling = snapped(between(random, 1.0, 6.0), FINEST);
    let top = ceiling + pick(random, &[0.0, FINEST, 0.5]);
    let has_thin_walls = random.bool();
    for (x, y) in (0..12).flat_map(|x| (0..9).map(move |y: i32| (x, y))) {
        let from_middle = [x - 5, y - 4];
        let mut cell = match from_middle.map(i32::abs) {
            [0..2, 0..2] => field.roofed(ceiling, top),
            _ if has_thin_walls => field.open(),
            [2, 0] => (field.roofed(ceiling, top)).with_door(Side::South, field.white),
            [2, 0..2] | [0..2, 2] => field.wall(top),
            _ => field.open(),
        };
        for side in Side::ALL {
            let outward = side.step()[0] * from_middle[0] + side.step()[1] * from_middle[1];
            if has_thin_walls && outward == 1 && cell.ceiling().is_some() {
                cell = cell.with_face(side, field.white);
            }
        }
        let floor = snapped(between(random, -1.0, 0.0), 0.125);
        field.fill([x, y], [x, y], cell.with_floor_height(floor));
    }
    [ceiling, top]
}

#[test]
fn no_light_leaks_into_a_shut_hut() {
    for seed in 0..12 * rounds() {
        let (mut random, mut field) = (Rng::with_seed(seed), Field::new(0));
        let [ceiling, top] = build_hut(&mut field, &mut random);
        let lamps = Vec::from_iter((0..10).map(|_| {
            let grid = pick(&mut random, &[1.0, 0.5, FINEST]);
            let [x, y] = [12.0, 9.0].map(|side| snapped(between(&mut random, 0.0, side), grid));
            let is_over_hut = (3.0..8.0).contains(&x) && (2.0..7.0).contains(&y);
            Light::at(x, y)
                .with_elevation(if is_over_hut {
                    top
                } else {
                    between(&mut random, 0.0, 2.0 * top)
                })
                .with_height(pick(&mut random, &[0.0, 0.5, 1.0]))
                .with_radius(10.0)
                .with_strength(4.0)
        }));
        let is_any_lit = |feet: f64, degrees: f64| {
            let camera = Camera::at(5.4, 4.6).facing(degrees).with_elevation(feet);
            let view = View::new(40, 120, camera)
                .with_lens(Lens::default().with_focal_length(0.1))
                .with_lighting(true)
                .with_lights(&lamps);
            let frame = draw(&field.scene, &view);
            frame.rgba().chunks(4).any(|pixel| pixel[0] > 0)
        };
        assert!(is_any_lit(top, 0.0), "seed {seed}, on the roof");
        for degrees in [0.0, 90.0, 180.0, 270.0] {
            assert!(
                !is_any_lit(ceiling / 2.0 - 0.5, degrees),
                "seed {seed}, facing {degrees}"
            );
        }
    }
}

#[test]
fn daylight_does_not_soak_through_the_walls_of_a_dark_cellar() {
    let mut field = Field::new(255);
    field.ambient = [0; 3];
    let cellar = field.roofed(-0.25, 0.0).with_floor_height(-2.0);
    field.fill([4, 3], [6, 5], cellar);
    let points = [[6.9, -2.0], [7.0, -1.9], [7.0, -0.3], [6.9, -0.25]];
    assert_eq!(field.light_at([4.5, -1.0], points), [0; 4]);
}
