//! Random views of a level, which lean toward the awkward cases.

use fastrand::Rng;
use gridcast::{Camera, Level, Role, Side};

use crate::cli::framing::Framing;
use crate::cli::options::{FilterName, LookArgs, LookName};
use crate::cli::placement::{Door, Eye, Lift, Push};
use crate::tile::{centre, ground_height, tile_at};

/// Doors, pushwalls and lifts further than this from the eye stay put, which keeps a view's flags few.
const MOVING_REACH: f64 = 8.0;
/// An eye in the air is at most this far under the ground, and this far over it.
const FLIGHT: [f64; 2] = [-1.0, 8.0];
/// Twice this is the widest frame that every adapter draws.
const WIDEST_SUPERSAMPLED: u32 = 4096;

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
pub enum Effects {
    /// Those of the level's look
    Look,
    /// Any mix
    Mixed,
    /// Light, fog, smooth filtering and supersampling, through a random lens
    All,
}

pub fn random(
    random: &mut Rng,
    level: &Level,
    size: Option<[u32; 2]>,
    effects: Effects,
    look: &LookArgs,
) -> Framing {
    let (eye, size) = (eye(random, level), size.unwrap_or_else(|| any_size(random)));
    let mut maybe = |low: f64, high: f64| {
        let is_on = effects == Effects::All || effects == Effects::Mixed && random.u8(..3) == 0;
        is_on.then(|| between(random, low, high))
    };
    let [fov, horizon, eye_height, time] = [
        maybe(20.0, 120.0),
        maybe(0.0, 1.0),
        maybe(0.1, 0.9),
        maybe(0.0, 10.0),
    ];
    let (any_look, filter, supersample) = match effects {
        Effects::Look => (None, None, false),
        Effects::Mixed => (
            random.choice([LookName::Classic, LookName::Enhanced]),
            random.choice([FilterName::Nearest, FilterName::Mipmap, FilterName::Smooth]),
            random.u8(..6) == 0,
        ),
        Effects::All => (Some(LookName::Enhanced), None, true),
    };
    let (door, push) = moving_parts(random, level, eye);
    Framing {
        at: Some(Eye {
            camera: eye,
            feet: feet(random, level, eye),
        }),
        size,
        door,
        push,
        lift: lifts(random, level, eye),
        look: LookArgs {
            look: look.look.or(any_look),
            ..*look
        },
        fov,
        horizon,
        eye_height,
        filter,
        supersample: supersample && size[0].max(size[1]) <= WIDEST_SUPERSAMPLED,
        time: time.unwrap_or(0.0),
    }
}

/// To five places, so that the flags stay readable.
fn between(random: &mut Rng, low: f64, high: f64) -> f64 {
    ((low + random.f64() * (high - low)) * 1e5).round() / 1e5
}

fn any_size(random: &mut Rng) -> [u32; 2] {
    match random.u8(..10) {
        0 => [random.u32(1..=4), random.u32(1..=4)],
        1 | 2 => [random.u32(640..=1280), random.u32(400..=800)],
        _ => [random.u32(5..640), random.u32(5..400)],
    }
}

/// Mostly in the open, but also inside walls and off the map.
fn eye(random: &mut Rng, level: &Level) -> Camera {
    let (kind, size) = (random.u8(..20), level.scene().size().map(f64::from));
    let (margin, tries) = [(40.0, 1), (0.0, 1), (0.0, 200)][usize::from(kind.min(2))];
    let mut position = [0.0; 2];
    for _ in 0..tries {
        position = size.map(|side| between(random, -margin, side + margin));
        if !level.is_solid(position[0] as i32, position[1] as i32) {
            break;
        }
    }
    if random.u8(..3) == 0 {
        position = position.map(|part| (part * 2.0).round() / 2.0);
    }
    let degrees = if random.u8(..3) == 0 {
        f64::from(random.u8(..8)) * 45.0
    } else {
        between(random, 0.0, 360.0)
    };
    Camera::at(position[0], position[1]).facing(degrees)
}

/// Mostly on the ground, but also on roofs and in the air.
fn feet(random: &mut Rng, level: &Level, eye: Camera) -> Option<f64> {
    if !level.has_heights() {
        return None;
    }
    let tile @ [x, y] = tile_at(eye.position());
    match random.u8(..6) {
        0 => {
            let ground = ground_height(level, tile);
            Some(between(random, ground + FLIGHT[0], ground + FLIGHT[1]))
        }
        1 | 2 => level.scene().cell(x, y)?.roof_top(),
        _ => None,
    }
}

fn lifts(random: &mut Rng, level: &Level, eye: Camera) -> Vec<Lift> {
    let mut moved = Vec::new();
    for lift in level.lifts() {
        let [rest, far] = lift.ends();
        let height = between(random, rest, far).clamp(rest.min(far), rest.max(far));
        let cells = lift.cells().iter().copied();
        let near = cells.filter(|&cell| is_near(centre(cell), eye));
        moved.extend(near.map(|cell| Lift { cell, height }));
    }
    moved
}

fn is_near(position: [f64; 2], eye: Camera) -> bool {
    (0..2).all(|axis| (position[axis] - eye.position()[axis]).abs() < MOVING_REACH)
}

fn moving_parts(random: &mut Rng, level: &Level, eye: Camera) -> (Vec<Door>, Vec<Push>) {
    let (mut doors, mut pushes, scene) = (Vec::new(), Vec::new(), level.scene());
    for thing in level.things() {
        let cell @ [x, y] = thing.position().map(|part| part as i32);
        let Some(contents) = scene.cell(x, y).filter(|_| is_near(thing.position(), eye)) else {
            continue;
        };
        let (share, toward) = (
            between(random, -0.2, 1.2).clamp(0.0, 1.0),
            Side::ALL[random.usize(..4)],
        );
        let has_room = scene
            .cell(x + 2 * toward.step()[0], y + 2 * toward.step()[1])
            .is_some();
        match thing.role() {
            Role::Door if contents.door().is_some() => doors.push(Door { cell, open: share }),
            Role::Secret if contents.is_block() && has_room => pushes.push(Push {
                cell,
                toward,
                tiles: 2.0 * share,
            }),
            _ => {}
        }
    }
    (doors, pushes)
}

#[cfg(test)]
mod tests {
    use clap::{Args, Command, FromArgMatches};
    use gridcast::{Campaign, Renderer};

    use super::*;

    #[test]
    fn the_flags_of_a_view_draw_it_again() {
        let moved = draw_views_twice(Campaign::built_in(), 60);
        assert!(moved[0] > 0 && moved[1] > 0);
    }

    #[test]
    fn the_flags_of_a_view_with_heights_draw_it_again() {
        let moved = draw_views_twice(Campaign::built_in_named("highkeep").unwrap(), 20);
        assert!(moved[0] > 0 && moved[2] > 0);
    }

    /// Counts the doors, pushwalls and lifts that were moved.
    fn draw_views_twice(campaign: Campaign, rounds: u32) -> [usize; 3] {
        let (mut level, mut rng) = (campaign.level(1, 3).unwrap(), Rng::with_seed(1));
        let (sprites, mut renderer) = (level.sprites(), Renderer::cpu());
        let mut moved = [0; 3];
        for round in 0..rounds {
            let look = LookArgs {
                look: None,
                square_pixels: round % 2 == 0,
            };
            let first = random(&mut rng, &level, Some([64, 40]), Effects::Mixed, &look);
            let command = Framing::augment_args(Command::new("render").no_binary_name(true));
            let second =
                Framing::from_arg_matches(&command.get_matches_from(first.flags())).unwrap();
            let counts = [first.door.len(), first.push.len(), first.lift.len()];
            moved = [0, 1, 2].map(|kind| moved[kind] + counts[kind]);
            let [first, second] = [first, second].map(|framing| {
                framing.arrange(level.scene_mut()).unwrap();
                let frame = renderer
                    .render(level.scene(), &framing.free_view(&level, &sprites))
                    .unwrap();
                framing.put_back(level.scene_mut()).unwrap();
                frame
            });
            assert!(first == second, "round {round}");
        }
        moved
    }
}
