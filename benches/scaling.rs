//! How a frame's time grows with the sprites, the map and the pixels: `cargo bench`.
//! The cases of each comparison take turns, and their medians are printed with their ratios.

use std::time::Instant;

use gridcast::{Camera, Cell, Error, Frame, Renderer, Scene, Sheet, Sprite, TextureId, View};

const ROUNDS: usize = 300;
const FOUR_K: [u32; 2] = [3840, 2160];
/// The room's side, walls included. It is in the map's corner.
const ROOM: i32 = 16;

struct Case {
    name: &'static str,
    size: [u32; 2],
    scene: Scene,
    sprites: Vec<Sprite>,
}

/// A room with 100 sprites in it. The rest are scattered over the map, out of sight.
fn case(
    name: &'static str,
    size: [u32; 2],
    map_side: u32,
    sprite_count: usize,
) -> Result<Case, Error> {
    let mut scene = Scene::new(map_side, map_side)?;
    let mut art = |name: &str| -> Result<TextureId, Error> {
        scene.add_texture(Sheet::built_in(name)?.texture()?)
    };
    let (wall, barrel) = (art("walls/brick")?, art("decorations/barrel")?);
    for along in 0..ROOM {
        for (x, y) in [(along, 0), (along, ROOM - 1), (0, along), (ROOM - 1, along)] {
            scene.set_cell(x, y, Cell::block(wall))?;
        }
    }
    let (mut random, room) = (fastrand::Rng::with_seed(1), f64::from(ROOM));
    let mut place = |low: f64, high: f64| [(); 2].map(|()| low + random.f64() * (high - low));
    let inside = Vec::from_iter((0..100).map(|_| place(1.5, room - 1.5)));
    let outside = std::iter::repeat_with(|| place(0.0, map_side.into()))
        .filter(|[x, y]| x.max(*y) > room + 0.5);
    let sprites = inside
        .into_iter()
        .chain(outside)
        .map(|[x, y]| Sprite::new(barrel, x, y).with_scale(0.5));
    Ok(Case {
        name,
        size,
        scene,
        sprites: sprites.take(sprite_count).collect(),
    })
}

fn race(open: fn() -> Result<Renderer, Error>, rounds: usize, cases: &[Case]) -> Result<(), Error> {
    let runner = |case| Ok((case, open()?, Frame::default(), Vec::new()));
    let mut runners: Vec<(&Case, Renderer, Frame, Vec<f64>)> =
        cases.iter().map(runner).collect::<Result<_, Error>>()?;
    for round in 0..rounds {
        for (case, renderer, frame, times) in &mut runners {
            let camera = Camera::at(8.1, 7.9).facing(360.0 * round as f64 / rounds as f64);
            let start = Instant::now();
            renderer.render_into(
                &case.scene,
                &View::new(case.size[0], case.size[1], camera).with_sprites(&case.sprites),
                frame,
            )?;
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    println!("{}", runners[0].1.name());
    let mut first = None;
    for (case, _, _, times) in &mut runners {
        let median = *times.select_nth_unstable_by(rounds / 2, f64::total_cmp).1;
        println!(
            "  {:<16}{median:>9.3} ms{:>8.2}x",
            case.name,
            median / *first.get_or_insert(median)
        );
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    let comparisons = [
        vec![
            case("100 sprites", FOUR_K, 64, 100)?,
            case("10,000 sprites", FOUR_K, 64, 10_000)?,
        ],
        vec![
            case("64 x 64 map", FOUR_K, 64, 100)?,
            case("1024 x 1024 map", FOUR_K, 1024, 100)?,
        ],
        vec![
            case("1080p", [1920, 1080], 64, 100)?,
            case("4K", FOUR_K, 64, 100)?,
            case("8K", [7680, 4320], 64, 100)?,
        ],
    ];
    for cases in &comparisons {
        race(|| Ok(Renderer::cpu()), ROUNDS, cases)?;
        race(Renderer::gpu, ROUNDS / 10, cases)?;
    }
    Ok(())
}
