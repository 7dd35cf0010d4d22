//! What an edit costs, against a lit frame at 1080p: `cargo bench --bench edits`.
//!
//! The map is 256 x 256 cells, with 400 lights. An edit's time runs to the end of a tiny frame, so
//! it holds all the baking and uploading. Edits and frames take turns, at places all over the map.

use std::time::Instant;

use gridcast::{
    Camera, Cell, Error, Frame, Light, LightId, Renderer, Scene, Sheet, Side, Texture, TextureId,
    View,
};

const MAP_SIDE: i32 = 256;
/// A room's side, with one of its walls. Each has a light.
const ROOM: i32 = 12;
const ROOMS_ACROSS: i32 = 20;
const FULL_HD: [u32; 2] = [1920, 1080];
const TINY: [u32; 2] = [16, 16];
const MINIMAP_SIDE: u32 = 256;
/// So many rooms are edited, and the quickest of a few tries in each counts.
const PLACES: usize = 8;
const TRIES: usize = 7;

struct Dungeon {
    scene: Scene,
    lights: Vec<(LightId, Light)>,
    brick: TextureId,
    minimap: TextureId,
}

/// Rooms with doorways and pillars. With heights, they have terraces, and every other one has no roof.
fn cell_at([x, y]: [i32; 2], brick: TextureId, ground: TextureId, has_heights: bool) -> Cell {
    let [across, down] = [x % ROOM, y % ROOM];
    let is_wall = (across == 0 || down == 0) && across != ROOM / 2 && down != ROOM / 2;
    let is_pillar = across % 6 == 3 && down % 6 == 3;
    let cell = if is_wall || is_pillar {
        Cell::block(brick)
    } else if across == 0 {
        Cell::open().with_door(Side::North, brick)
    } else {
        Cell::open()
    };
    let cell = cell.with_floor(ground).with_light([50; 3]);
    if !has_heights {
        return cell.with_ceiling(ground);
    }
    let roof = ((x / ROOM + y / ROOM) % 2 == 0).then_some(ground);
    let cell = cell.with_ceiling(roof).with_ceiling_height(3.0);
    match (is_wall, is_pillar) {
        (true, _) => cell.with_top(3.0),
        (_, true) => cell.with_top(1.5),
        _ => cell.with_floor_height(f64::from(down / 4) / 4.0),
    }
}

impl Dungeon {
    fn new(has_heights: bool, radius: f64) -> Result<Self, Error> {
        let mut scene = Scene::new(MAP_SIDE as u32, MAP_SIDE as u32)?;
        let mut art = |name| scene.add_texture(Sheet::built_in(name)?.texture()?);
        let (brick, ground) = (art("walls/brick")?, art("floors/grass")?);
        let minimap = scene.add_texture(Texture::solid([0; 3]))?;
        for at in 0..MAP_SIDE * MAP_SIDE {
            let [x, y] = [at % MAP_SIDE, at / MAP_SIDE];
            scene.set_cell(x, y, cell_at([x, y], brick, ground, has_heights))?;
        }
        for room in 0..ROOMS_ACROSS * ROOMS_ACROSS {
            let middle = |room: i32| f64::from(room * ROOM + ROOM / 2) + 0.4;
            let light = Light::at(middle(room % ROOMS_ACROSS), middle(room / ROOMS_ACROSS));
            let elevation = if has_heights { 0.5 } else { 0.0 };
            scene.add_light(light.with_radius(radius).with_elevation(elevation))?;
        }
        scene.set_corner_shade(0.5)?;
        Ok(Self {
            lights: scene.lights().collect(),
            scene,
            brick,
            minimap,
        })
    }

    /// The cell two tiles east of a room's light.
    fn beside_light(&self, room: usize) -> [i32; 2] {
        let [x, y] = self.lights[room].1.position();
        [x as i32 + 2, y as i32]
    }

    fn change_light(&mut self, room: usize, change: impl Fn(Light) -> Light) -> Result<(), Error> {
        let (id, light) = self.lights[room];
        self.scene.set_light(id, change(light))
    }

    fn redraw_minimap(&mut self, room: usize, alpha: u8) -> Result<(), Error> {
        let rgba = [room as u8, alpha, 0, alpha].repeat(MINIMAP_SIDE.pow(2) as usize);
        let picture = Texture::from_rgba(MINIMAP_SIDE, MINIMAP_SIDE, &rgba)?;
        self.scene.replace_texture(self.minimap, picture)
    }
}

/// Changes something in a room.
type Edit = fn(&mut Dungeon, usize) -> Result<(), Error>;

/// Together, they leave a room as it was.
const EDITS: [(&str, Edit); 9] = [
    ("dim a light", |dungeon, room| {
        dungeon.change_light(room, |light| light.with_strength(0.5))
    }),
    ("move a light", |dungeon, room| {
        let [x, y] = dungeon.lights[room].1.position();
        dungeon.change_light(room, |light| light.with_position(x + 0.3, y - 0.7))
    }),
    ("remove a light", |dungeon, room| {
        dungeon.scene.remove_light(dungeon.lights[room].0)
    }),
    ("add a light", |dungeon, room| {
        let (id, light) = &mut dungeon.lights[room];
        *id = dungeon.scene.insert_light(*light)?;
        Ok(())
    }),
    ("build a wall", |dungeon, room| {
        let [x, y] = dungeon.beside_light(room);
        dungeon.scene.set_cell(x, y, Cell::block(dungeon.brick))
    }),
    ("take it away", |dungeon, room| {
        let [x, y] = dungeon.beside_light(room);
        let open = dungeon.scene.cell(x - 1, y).expect("it is on the map");
        dungeon.scene.set_cell(x, y, open)
    }),
    ("new 256 x 256 texture", |dungeon, room| {
        dungeon.redraw_minimap(room, 255)
    }),
    ("the same, translucent", |dungeon, room| {
        dungeon.redraw_minimap(room, 200)
    }),
    ("nothing", |_, _| Ok(())),
];

/// Prints the mean time of a frame and of each edit, and their ratios.
fn race(renderer: &mut Renderer, mut dungeon: Dungeon) -> Result<(), Error> {
    let mut frames = [Frame::default(), Frame::default()];
    let mut draw = |dungeon: &Dungeon, room: usize, [width, height]: [u32; 2]| {
        let light = dungeon.lights[room].1;
        let [x, y] = light.position();
        let eye = Camera::at(x - 4.0, y).facing(room as f64);
        let view = View::new(width, height, eye.with_elevation(light.elevation()));
        let frame = &mut frames[usize::from(width == TINY[0])];
        renderer.render_into(&dungeon.scene, &view.with_lighting(true), frame)
    };
    let mut quickest = [[f64::INFINITY; PLACES]; 1 + EDITS.len()];
    for place in (0..PLACES).cycle().take(PLACES * TRIES) {
        let room = (place + 1) * dungeon.lights.len() / (PLACES + 1) + 1;
        let mut note = |row: usize, start: Instant| {
            let best = &mut quickest[row][place];
            *best = best.min(start.elapsed().as_secs_f64() * 1e3);
        };
        // The first frame of a size makes its buffers, and is not counted.
        draw(&dungeon, room, FULL_HD)?;
        let start = Instant::now();
        draw(&dungeon, room, FULL_HD)?;
        note(0, start);
        draw(&dungeon, room, TINY)?;
        for (row, (_, edit)) in (1..).zip(EDITS) {
            let start = Instant::now();
            edit(&mut dungeon, room)?;
            draw(&dungeon, room, TINY)?;
            note(row, start);
        }
    }
    let means = quickest.map(|times| times.iter().sum::<f64>() / PLACES as f64);
    let names = std::iter::once("a frame at 1080p").chain(EDITS.map(|(name, _)| name));
    for (name, mean) in names.zip(means) {
        println!("  {name:<24}{mean:>9.3} ms{:>8.2}x", mean / means[0]);
    }
    Ok(())
}

/// `cargo bench --bench edits -- gpu` times the GPU in place of the CPU, with its frames read back.
fn main() -> Result<(), Error> {
    let mut renderer = if std::env::args().any(|word| word == "gpu") {
        Renderer::gpu()?
    } else {
        Renderer::cpu()
    };
    for (name, has_heights) in [("flat", false), ("with heights", true)] {
        // The usual radius, and the greatest.
        for radius in [6.0, 16.0] {
            println!("{}, {name}, lights of radius {radius}", renderer.name());
            race(&mut renderer, Dungeon::new(has_heights, radius)?)?;
        }
    }
    Ok(())
}
