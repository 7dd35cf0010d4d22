//! How a frame's time grows with the sprites, the map, open ground, the pixels and heights:
//! `cargo bench`, or `cargo bench -- open` for one of the five.
//! The cases of each comparison take turns.

use std::time::Instant;

use gridcast::embed::{GpuRenderer, choose_adapter, wgpu};
use gridcast::internal::create_target;
use gridcast::{
    Camera, Campaign, Cell, Error, Filter, Frame, Level, Look, Renderer, Scene, Sheet, Sprite,
    TextureId, View,
};

const ROUNDS: usize = 300;
const FOUR_K: [u32; 2] = [3840, 2160];
const SIZES: [(&str, [u32; 2]); 3] = [
    ("1080p", [1920, 1080]),
    ("4K", FOUR_K),
    ("8K", [7680, 4320]),
];
/// The room's side, walls included. It is in the map's corner.
const ROOM: i32 = 16;
/// An open map has a pillar in one cell of this many.
const CELLS_PER_PILLAR: u32 = 2000;
/// One with heights is a patchwork of terraces of this side, and of so many steps.
const TERRACE: i32 = 4;
const STEPS: u32 = 4;
const STEP_HEIGHT: f64 = 0.125;
/// A whole level is seen from this many places, and the quickest of a few tries at each counts.
const POSES: usize = 32;
const TRIES: usize = 3;

struct Case {
    name: &'static str,
    size: [u32; 2],
    scene: Scene,
    sprites: Vec<Sprite>,
    /// It turns once round in a race.
    eye: Camera,
    /// Whether it has light, fog and the smooth filter.
    is_enhanced: bool,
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
        eye: Camera::at(8.1, 7.9),
        is_enhanced: false,
    })
}

/// A walled field under the sky, seen from its middle. Its pillars are so few that most rays cross
/// half of the map. 100 sprites stand around the eye.
fn open_case(name: &'static str, map_side: u32, has_heights: bool) -> Result<Case, Error> {
    let mut scene = Scene::new(map_side, map_side)?;
    let mut art = |name: &str| scene.add_texture(Sheet::built_in(name)?.texture()?);
    let (wall, ground) = (art("walls/brick")?, art("floors/grass")?);
    let (barrel, sky) = (art("decorations/barrel")?, art("sky/dusk")?);
    scene.set_sky(sky, 2)?;
    let (mut random, side) = (fastrand::Rng::with_seed(1), map_side as i32);
    let floor_at = |x: i32, y: i32| {
        let terrace = (x / TERRACE * side + y / TERRACE) as u64;
        let steps = fastrand::Rng::with_seed(terrace).u32(..STEPS);
        f64::from(steps * u32::from(has_heights)) * STEP_HEIGHT
    };
    for (x, y) in (0..side * side).map(|at| (at % side, at / side)) {
        let is_edge = x.min(y) == 0 || x.max(y) == side - 1;
        let is_pillar = random.u32(..CELLS_PER_PILLAR) == 0 && [x, y] != [side / 2; 2];
        let cell = match (is_edge || is_pillar, has_heights) {
            (true, true) => Cell::block(wall).with_top(3.0),
            (true, false) => Cell::block(wall),
            (false, _) => Cell::open().with_floor_height(floor_at(x, y)),
        };
        scene.set_cell(x, y, cell.with_floor(ground).with_ceiling(None))?;
    }
    let middle = f64::from(side / 2) + 0.5;
    let sprites = (0..100).map(|_| {
        let [x, y] = [(); 2].map(|()| middle + (random.f64() - 0.5) * f64::from(ROOM));
        (Sprite::new(barrel, x, y).with_scale(0.5)).with_elevation(floor_at(x as i32, y as i32))
    });
    Ok(Case {
        name,
        size: FOUR_K,
        scene,
        sprites: sprites.collect(),
        eye: Camera::at(middle, middle).with_elevation(floor_at(side / 2, side / 2)),
        is_enhanced: false,
    })
}

impl Case {
    fn view(&self, degrees: f64) -> View<'_> {
        let view = View::new(self.size[0], self.size[1], self.eye.facing(degrees));
        let view = view.with_sprites(&self.sprites);
        if !self.is_enhanced {
            return view;
        }
        (view.with_filter(Filter::Smooth).with_lighting(true)).with_fog([20, 24, 40], 40.0)
    }
}

/// Open ground, small against large and flat against terraced, in each look.
fn race_open_maps() -> Result<(), Error> {
    let mut cases = [
        open_case("64 x 64, open", 64, false)?,
        open_case("1024 x 1024, open", 1024, false)?,
        open_case("64 x 64, heights", 64, true)?,
        open_case("1024 x 1024, heights", 1024, true)?,
    ];
    for look in [Look::Classic, Look::Enhanced] {
        for case in &mut cases {
            case.is_enhanced = look == Look::Enhanced;
        }
        println!("Open maps at 4K, {look:?}");
        race(|| Ok(Renderer::cpu()), ROUNDS / 5, &cases)?;
        race(Renderer::gpu, ROUNDS / 20, &cases)?;
    }
    Ok(())
}

/// Prints the median of each case, and its ratio to the first.
fn race(open: fn() -> Result<Renderer, Error>, rounds: usize, cases: &[Case]) -> Result<(), Error> {
    let runner = |case| Ok((case, open()?, Frame::default(), Vec::new()));
    let mut runners: Vec<(&Case, Renderer, Frame, Vec<f64>)> =
        cases.iter().map(runner).collect::<Result<_, Error>>()?;
    for round in 0..rounds {
        for (case, renderer, frame, times) in &mut runners {
            let view = case.view(360.0 * round as f64 / rounds as f64);
            let start = Instant::now();
            renderer.render_into(&case.scene, &view, frame)?;
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    println!("{}", runners[0].1.name());
    let mut first = None;
    for (case, _, _, times) in &mut runners {
        let median = *times.select_nth_unstable_by(rounds / 2, f64::total_cmp).1;
        println!(
            "  {:<24}{median:>9.3} ms{:>8.2}x",
            case.name,
            median / *first.get_or_insert(median)
        );
    }
    Ok(())
}

fn race_on_both(cases: &[Case]) -> Result<(), Error> {
    race(|| Ok(Renderer::cpu()), ROUNDS, cases)?;
    race(Renderer::gpu, ROUNDS / 10, cases)
}

/// Draws a frame, and returns when it is done.
type Draw = Box<dyn FnMut(&Scene, &View<'_>) -> Result<(), Error>>;

fn draw_on_cpu() -> Draw {
    let (mut renderer, mut frame) = (Renderer::cpu(), Frame::default());
    Box::new(move |scene, view| renderer.render_into(scene, view, &mut frame))
}

/// It reads nothing back, as that would add the same time to both sides of a ratio.
fn draw_on_gpu(device: &wgpu::Device, queue: &wgpu::Queue, size: [u32; 2]) -> Draw {
    let target = create_target(device, size);
    let (mut renderer, device) = (GpuRenderer::new(device, queue), device.clone());
    Box::new(move |scene, view| {
        renderer.draw(scene, view, &target)?;
        let waiting = device.poll(wgpu::PollType::wait_indefinitely());
        waiting.expect("the device finishes its frame");
        Ok(())
    })
}

/// Eyes on the ground all over a level, facing any way.
fn poses_in(level: &Level) -> Vec<Camera> {
    let (mut random, [width, height]) = (fastrand::Rng::with_seed(3), level.scene().size());
    let attempt = || {
        let [x, y] = [width, height].map(|side| random.i32(0..side as i32));
        let cell = level.scene().cell(x, y)?;
        let is_free = !level.is_solid(x, y) && cell.door().is_none() && level.area(x, y).is_some();
        let eye = Camera::at(f64::from(x) + 0.47, f64::from(y) + 0.52);
        let eye = eye.facing(random.f64() * 360.0);
        is_free.then(|| eye.with_elevation(cell.ground_height()))
    };
    Vec::from_iter(std::iter::repeat_with(attempt).flatten().take(POSES))
}

/// Prints the mean of each level over its poses, and its ratio to the first.
fn race_levels(
    open: &dyn Fn() -> Draw,
    [width, height]: [u32; 2],
    look: Look,
    levels: &[(&str, Level)],
) -> Result<(), Error> {
    let mut runners = Vec::from_iter(levels.iter().map(|(_, level)| {
        let quickest = [f64::INFINITY; POSES];
        (level, level.sprites(), poses_in(level), open(), quickest)
    }));
    for pose in (0..POSES).cycle().take(POSES * TRIES) {
        for (level, sprites, poses, draw, quickest) in &mut runners {
            let view = level.view(width, height, poses[pose], look);
            let start = Instant::now();
            draw(level.scene(), &view.with_sprites(sprites))?;
            quickest[pose] = quickest[pose].min(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    let mut first = None;
    for ((name, _), (.., quickest)) in levels.iter().zip(runners) {
        let mean = quickest.iter().sum::<f64>() / POSES as f64;
        let ratio = mean / *first.get_or_insert(mean);
        println!("  {name:<24}{mean:>9.3} ms{ratio:>8.2}x");
    }
    Ok(())
}

/// A flat level, against the keep and against itself when it is drawn as a level with heights is.
fn race_heights() -> Result<(), Error> {
    let flat = || Campaign::built_in().level(1, 3);
    let mut with_lift = flat()?;
    let [x, y] = with_lift.start().position().map(|part| part as i32);
    with_lift.scene_mut().set_lift(x, y, 0.0)?;
    let keep = Campaign::built_in_named("highkeep").expect("the keep is built in");
    let levels = [
        ("The Gatehouse", flat()?),
        ("The same with a lift", with_lift),
        ("Highkeep", keep.level(1, 3)?),
    ];

    let backends = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
    let adapter = choose_adapter(&wgpu::Instance::new(backends), None)?;
    let opening = pollster::block_on(adapter.request_device(&Default::default()));
    let (device, queue) = opening.expect("the adapter gives a device");
    for look in [Look::Classic, Look::Enhanced] {
        for (name, size) in SIZES {
            println!("{}, {name}, {look:?}", Renderer::cpu().name());
            race_levels(&draw_on_cpu, size, look, &levels)?;
        }
        println!("{}, 4K, {look:?}", adapter.get_info().name);
        race_levels(
            &|| draw_on_gpu(&device, &queue, FOUR_K),
            FOUR_K,
            look,
            &levels,
        )?;
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    // Cargo adds `--bench`.
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let is_wanted = |name: &str| filter.as_ref().is_none_or(|filter| name.contains(filter));
    if is_wanted("sprites") {
        race_on_both(&[
            case("100 sprites", FOUR_K, 64, 100)?,
            case("10,000 sprites", FOUR_K, 64, 10_000)?,
        ])?;
    }
    if is_wanted("map") {
        race_on_both(&[
            case("64 x 64, a room", FOUR_K, 64, 100)?,
            case("1024 x 1024, a room", FOUR_K, 1024, 100)?,
        ])?;
    }
    if is_wanted("open") {
        race_open_maps()?;
    }
    if is_wanted("pixels") {
        let cases = SIZES
            .into_iter()
            .map(|(name, size)| case(name, size, 64, 100));
        race_on_both(&cases.collect::<Result<Vec<_>, _>>()?)?;
    }
    if is_wanted("heights") {
        race_heights()?;
    }
    Ok(())
}
