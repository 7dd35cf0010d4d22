//! Whole games in levels with heights: what their frames show, and a soak of the keep.

use gridcast::Renderer;

use super::*;
use crate::game::world::World;
use crate::game::world::maths::{centre_of, tile_of, tiles_under};
use crate::relief::{Spot, Spread, TALL};
use crate::ui::{Screen, Style};

fn lofty(rows: &str, places: &[&str]) -> Game {
    start(campaign_in_memory(&lofty_map(rows, places), ""), 1, 4)
}

#[test]
fn the_eye_and_the_floor_of_a_lift_move_together_between_ticks() {
    let mut game = lofty(">..", &["0,0 = lift to=2 seconds=1"]);
    hold(&mut game, IDLE, 60);
    let mut presenter = Presenter::default();
    let heights = [0.0, 0.5, 1.0].map(|fraction| {
        let feet = presenter
            .show(&mut game, fraction, 0)
            .unwrap()
            .eye
            .elevation();
        let floor = game.level().scene().ground_height(0, 0).unwrap();
        assert!((feet - floor).abs() <= 0.5 / 1024.0, "{feet} on {floor}");
        feet
    });
    assert!(heights[0] > 0.5 && heights[0] < heights[1] && heights[1] < heights[2]);
}

#[test]
fn things_on_a_lift_are_drawn_as_they_would_be_on_a_floor_of_its_height() {
    let things = "1,0 to 4,0 = floor grate\n2,0 = coins\n3.5,0.3 = urn\n4,0 = sentry facing=east";
    let sprites = |floor: &str| {
        let mut game = lofty(">....", &["0,0 = floor height=2", things, floor]);
        hold(&mut game, IDLE, 100);
        Presenter::default()
            .show(&mut game, 1.0, 0)
            .unwrap()
            .sprites
    };
    let lifted = sprites("1,0 to 4,0 = lift to=2 seconds=1");
    assert_eq!(lifted.len(), 3);
    assert_eq!(lifted, sprites("1,0 to 4,0 = floor height=2"));
}

/// The sentry is drawn as a plain red square, so that the pixel under the crosshair tells.
#[test]
fn a_shot_hits_what_is_drawn_under_the_crosshair() {
    const SIZE: [u32; 2] = [9, 401];
    /// A shot may pass a sixteenth of a tile over a picture, which is this much at six tiles.
    const GRAZE_ROWS: u32 = 4;
    let red = gridcast::Frame::from_rgba(8, 13, &[255, 0, 0, 255].repeat(8 * 13)).unwrap();
    let places = [
        "3,0 = wall stone height=0.6",
        "4,0 = ceiling beams height=1.3 top=1.5",
        "6,0 = sentry scale=2.5",
    ];
    let map = format!(
        "look = classic\npack = pack.toml\n{}",
        lofty_map(">.....1", &places)
    );
    let files = gridcast::Files::memory([
        ("a.map", map.into_bytes()),
        (
            "pack.toml",
            "version = 1\nactors.sentry.art.sheet = 'red.png'".into(),
        ),
        ("red.png", red.to_png().unwrap()),
    ]);
    let campaign = Campaign::open_in(&files.unwrap(), "a.map").unwrap();
    let (mut renderer, mut verdicts) = (Renderer::cpu(), String::new());
    for (view_width, crouch) in [(1.0, 0.0), (1.5, 1.0)] {
        let style = Style {
            hud: false,
            view_width,
            ..Style::default()
        };
        for hundredths in (-11..50).step_by(4) {
            let mut game = start(campaign.clone(), 1, 4);
            game.is_watched = true;
            let gaze = Gaze::new(Some(f64::from(hundredths) / 100.0), crouch);
            hold(&mut game, Command { gaze, ..IDLE }, 1);
            let frame = Screen::default().render(&mut renderer, &mut game, SIZE, &style, 1.0);
            let (frame, middle) = (frame.unwrap(), SIZE[1] / 2);
            let is_drawn = |row: u32| {
                let [red, green, ..] = frame.pixel(SIZE[0] / 2, row).unwrap();
                red > 150 && green == 0
            };
            let is_grazed = (middle - GRAZE_ROWS..=middle + GRAZE_ROWS).any(is_drawn);
            hold(&mut game, Command { gaze, ..FIRE }, 10);
            let is_hit = game.state.world.actors[0].health < 30;
            assert!(
                if is_hit { is_grazed } else { !is_drawn(middle) },
                "hit is {is_hit} at a slope of {hundredths}%, crouched {crouch}"
            );
            verdicts.push(if is_hit { 'x' } else { '.' });
        }
    }
    // It shows between the wall and the bridge, and again over the bridge.
    assert_eq!(
        verdicts.split('.').filter(|it| !it.is_empty()).count(),
        4,
        "{verdicts}"
    );
}

pub fn assert_nobody_is_in_a_solid(world: &World) {
    let (grid, player) = (&world.grid, &world.player);
    let living = world.actors.iter().filter(|actor| actor.is_shootable());
    let bodies = (living.map(|it| (tile_of(it.position), it.altitude.feet)))
        .chain(tiles_under(player.position, 22528).map(|tile| (tile, player.altitude.feet)));
    for (tile, feet) in bodies {
        let spot = grid.relief.spot_under(tile, feet);
        let gap = grid.relief.gap(spot);
        assert!(
            gap.holds(feet) && gap.holds(feet + TALL) && !grid.is_blocked_on(spot),
            "at tic {}, feet at {feet} in {spot:?}, with the player at {:?}",
            world.clock,
            player.position
        );
    }
}

/// A player who is stuck would stay within one tile, whichever way they went.
fn assert_player_can_leave(world: &World) {
    let can_leave = |&(forward, sideways): &(i16, i16)| {
        let mut trial = world.clone();
        (0..trial.actors.len()).for_each(|actor| trial.actors[actor].body = world::Body::Gone);
        (0..400).any(|_| {
            trial.tick(Command {
                forward,
                sideways,
                ..IDLE
            });
            trial.player.tile != world.player.tile
        })
    };
    let ways = [(RUN, 0), (-RUN, 0), (0, RUN), (0, -RUN)];
    assert!(ways.iter().any(can_leave), "stuck at {:?}", world.player);
}

#[test]
fn random_input_in_the_keep_leaves_nobody_in_a_solid_or_stuck() {
    let mut game = start(keep(), 1, 4);
    let fresh = game.state.world.clone();
    let (relief, start) = (&fresh.grid.relief, game.level().start());
    let start = relief.spot_at(crate::tile::tile_at(start.position()), start.elevation());
    let reached = Spread::new(start, 200, |from, _, to| {
        relief.leads(from, to) && !game.level().is_barred(to.tile[0], to.tile[1])
    });
    let [width, height] = fresh.grid.shapes.size();
    let tiles = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
    let spots =
        Vec::from_iter((tiles.flat_map(Spot::both)).filter(|&it| reached.steps_to(it).is_some()));
    let lifts = Vec::from_iter(
        spots
            .iter()
            .copied()
            .filter(|&it| relief.lift_at(it).is_some()),
    );
    assert!(spots.iter().any(|it| !it.is_ground()) && !lifts.is_empty());

    let (mut random, mut presenter) = (fastrand::Rng::with_seed(13), Presenter::default());
    let mut commands = random_commands(13);
    for round in 0..(super::soak::minutes() * 160.0) as usize {
        let world = &mut game.state.world;
        if round % 10 == 0 {
            *world = fresh.clone();
        }
        let choices = if round % 4 == 0 { &lifts } else { &spots };
        let (spot, mut player) = (*random.choice(choices).unwrap(), world.player);
        (player.position, player.altitude.feet) = (centre_of(spot.tile), relief.floor(spot));
        world.carry_over(&player);
        (world.kit.ammo, world.kit.keys, world.kit.best_weapon) = (60, 3, 3);
        let gaze = Gaze::new(random.bool().then(|| random.f64() - 0.5), random.f64());
        for command in commands.by_ref().take(250) {
            (world.kit.health, world.outcome) = (100, None);
            world.tick(Command { gaze, ..command });
            assert_nobody_is_in_a_solid(world);
        }
        assert!(world.is_consistent());
        assert_player_can_leave(world);
        presenter.show(&mut game, random.f64(), 0).unwrap();
    }
}
