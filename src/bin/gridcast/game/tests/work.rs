//! The work of a tick, of a frame's overlay and of writing a recording, counted in steps.

use super::*;
use crate::stored::recording::Recorder;
use crate::ui::{Moment, Screen, Style, Subject};
use crate::work::steps_of;

/// A square map whose cells are given by their places, with the player near its top left corner.
fn game_of(side: usize, cell: impl Fn(usize, usize) -> char) -> Game {
    let cell = |x, y| if [x, y] == [2, 1] { '>' } else { cell(x, y) };
    let row = |y| String::from_iter((0..side).map(|x| cell(x, y)));
    let grid = Vec::from_iter((0..side).map(row)).join("\n");
    start(
        campaign_in_memory(&format!("{LEGEND}\n[grid]\n{grid}"), ""),
        1,
        3,
    )
}

#[test]
fn enemies_far_across_an_open_map_cost_about_as_much_as_near_ones() {
    for is_hidden in [true, false] {
        let [near, far] = [40, 400].map(|side| {
            let mut game = game_of(side, |x, y| match (x, y) {
                (0..4, 2) | (3, 0..2) if is_hidden => '#',
                _ if x >= side - 20 && y >= side - 20 => 's',
                _ => '.',
            });
            // The player looks at the map's edge, so that the view itself costs little.
            game.state.world.player.angle = 180 * DEGREE;
            steps_of(|| play(&mut game, [IDLE]))
        });
        assert!(2 * far < 3 * near, "{near} and {far}");
    }
}

#[test]
fn doors_pickups_and_cells_out_of_sight_cost_nothing() {
    let [small, large] = [60, 240].map(|side| {
        let mut game = game_of(side, |x, y| match (x % 4, y % 4) {
            (3, 1) => 'D',
            (3, _) | (_, 3) => '#',
            (0, 2) => '$',
            _ => '.',
        });
        let mut screen = Screen::default();
        let mut describe = |game: &mut Game, subject| {
            let (style, moment) = (
                Style::default(),
                Moment {
                    subject,
                    ..Moment::default()
                },
            );
            (screen.compose(game, [320, 200], &style, &moment, |_| {}, |_, _| Ok(()))).unwrap();
        };
        describe(&mut game, Subject::Play);
        play(&mut game, [IDLE]);
        let recorder = Recorder::new(&game).unwrap();
        steps_of(|| {
            play(&mut game, [OPERATE, FORWARD, FORWARD]);
            describe(&mut game, Subject::Play);
            describe(&mut game, Subject::Map);
            recorder.to_bytes(&game).unwrap();
        })
    });
    assert!(small > 1000 && small == large, "{small} and {large}");
}
