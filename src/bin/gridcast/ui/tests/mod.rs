mod corrections;

use gridcast::testing::{assert_backends_agree, assert_golden};
use gridcast::wolf3d::Picture;
use gridcast::{Camera, Campaign, Texture};

use super::status_bar::Fit;
use super::testing::hash_of_frames;
use super::*;
use crate::game::testing::{Bot, let_play, test_data};
use crate::game::{Command, Face, Hud, RUN, Start, Tally};

const MAP: &str = "#######\n#..#..#\n#>.D..#\n#.2#..#\n#######\n";

pub(super) fn begin(campaign: Campaign) -> Game {
    Game::new(
        campaign,
        Start {
            level: 1,
            skill: 3,
            seed: 0,
            pack: None,
        },
    )
    .unwrap()
}

fn small_game() -> Game {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("room.map"), MAP).unwrap();
    begin(Campaign::open(folder.path().join("room.map")).unwrap())
}

/// Draws on a canvas over an empty scene.
pub(super) fn painted(size: [u32; 2], paint: impl FnOnce(&mut Scene, &mut Canvas<'_>)) -> Frame {
    let (mut scene, mut overlay) = (Scene::new(3, 3).unwrap(), Overlay::new());
    let kit = Kit::add_to(&mut scene).unwrap();
    paint(&mut scene, &mut Canvas::new(&mut overlay, kit, size));
    let view = View::new(size[0], size[1], Camera::at(1.5, 1.5)).with_overlay(&overlay);
    Renderer::reference().render(&scene, &view).unwrap()
}

fn hurt() -> Hud {
    Hud {
        floor: 7,
        score: 1_234_500,
        health: 18,
        ammo: 42,
        keys: 3,
        weapon: 2,
        weapon_icon: None,
        slots: vec![0, 1, 2, 3],
        weapons_carried: vec![0, 1, 2],
        face: Face::Glance(1),
        ..small_game().hud()
    }
}

/// Runs and fires, and compares the back ends on frames of each kind and shape.
fn assert_frames_agree(mut game: Game) {
    let mut screen = Screen::default();
    let subjects = [
        Subject::Play,
        Subject::Map,
        Subject::Play,
        Subject::Backdrop(3.0),
        Subject::Title,
        Subject::Play,
    ];
    for (index, (subject, size)) in (0..).zip(subjects.into_iter().zip([
        [320, 200],
        [161, 99],
        [90, 151],
        [200, 60],
        [160, 100],
        [1, 1],
    ])) {
        for tick in 0..9 {
            game.tick(Command {
                forward: RUN,
                turn: 300,
                fire: tick > 0,
                ..Command::default()
            })
            .unwrap();
        }
        let style = Style {
            look: Some([Look::Enhanced, Look::Classic][index % 2]),
            ..Style::default()
        };
        let moment = Moment {
            fraction: 0.5,
            pitch: 0.1,
            crouch: 0.3,
            subject,
            ..Moment::default()
        };
        let compare = |scene: &Scene, view: &View<'_>| {
            assert_backends_agree(scene, view);
            Ok(())
        };
        screen
            .compose(&mut game, size, &style, &moment, |_| {}, compare)
            .unwrap();
    }
}

#[test]
fn whole_frames_of_our_game_are_the_same_on_every_back_end() {
    assert_frames_agree(begin(Campaign::built_in()));
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn whole_frames_of_the_original_are_the_same_on_every_back_end() {
    let data = std::path::PathBuf::from(std::env::var_os("GRIDCAST_TEST_DATA").unwrap());
    for edition in ["wolf3d-shareware", "spear-demo"] {
        assert_frames_agree(begin(Campaign::open(data.join(edition)).unwrap()));
    }
}

#[test]
fn the_view_moves_on_every_frame_between_ticks() {
    let (mut game, mut screen) = (small_game(), Screen::default());
    game.tick(Command {
        forward: RUN,
        ..Command::default()
    })
    .unwrap();
    let style = Style {
        hud: false,
        ..Style::default()
    };
    let frames = [0.0, 0.5, 1.0].map(|fraction| {
        screen
            .render(
                &mut Renderer::cpu(),
                &mut game,
                [160, 100],
                &style,
                fraction,
            )
            .unwrap()
    });
    assert!(frames[0] != frames[1] && frames[1] != frames[2]);
}

#[test]
fn the_torch_lights_the_enhanced_look_alone() {
    let mut game = small_game();
    let mut brightness = |look, torch| {
        let style = Style {
            look: Some(look),
            torch,
            ..Style::default()
        };
        let frame = Screen::default()
            .render(&mut Renderer::cpu(), &mut game, [80, 50], &style, 0.0)
            .unwrap();
        frame
            .rgba()
            .iter()
            .map(|&level| u32::from(level))
            .sum::<u32>()
    };
    assert!(brightness(Look::Enhanced, true) > brightness(Look::Enhanced, false));
    assert_eq!(
        brightness(Look::Classic, true),
        brightness(Look::Classic, false)
    );
}

#[test]
fn our_gauges_and_tally_match_their_goldens() {
    let gauges = painted([320, 200], |_, canvas| gauges::draw(canvas, &hurt()));
    assert_golden(&gauges, "tests/golden/hud-gauges.png");
    let tally = Tally {
        floor: 2,
        seconds: 95,
        par: Some(120),
        kills: 100,
        secrets: 0,
        treasures: 64,
        bonus: 22_500,
    };
    let card = painted([267, 200], |_, canvas| {
        cards::tally(canvas, "Floor 2 complete", "", &tally, 31_000, 1.0)
    });
    assert_golden(&card, "tests/golden/hud-tally.png");
}

/// Each picture is one colour, which says what it is.
fn colour_of(picture: Picture) -> [u8; 3] {
    match picture {
        Picture::Digit(digit) => [1, digit, 0],
        Picture::Face(face) => [2, face, 0],
        Picture::Weapon(weapon) => [3, weapon, 0],
        Picture::BlankDigit => [4, 0, 0],
        Picture::GoldKey => [5, 0, 0],
        Picture::SilverKey => [6, 0, 0],
        _ => [7, 0, 0],
    }
}

#[test]
fn each_field_of_the_status_bar_is_in_its_place_at_any_size() {
    use Picture::*;
    let fields = [
        ([20, 24], BlankDigit),
        ([28, 24], Digit(7)),
        ([52, 24], Digit(2)),
        ([76, 24], Digit(5)),
        ([148, 20], Face(16)),
        ([172, 24], BlankDigit),
        ([188, 24], Digit(8)),
        ([220, 24], Digit(4)),
        ([244, 12], GoldKey),
        ([244, 28], SilverKey),
        ([280, 20], Weapon(2)),
        ([4, 4], StatusBar),
    ];
    for (size, [left, top, width, height]) in [
        ([320, 200], [0, 160, 320, 40]),
        ([1001, 603], [98, 482, 804, 121]),
        ([3840, 2160], [480, 1728, 2880, 432]),
    ] {
        let frame = painted(size, |scene, canvas| {
            let bar = status_bar::StatusBar::from_pictures(
                |picture| Ok(Texture::solid(colour_of(picture))),
                24,
                scene,
            );
            bar.unwrap()
                .draw(canvas.overlay, Fit::new(size, 1.2), &hurt());
        });
        for ([x, y], picture) in fields {
            let shown = frame
                .pixel(left + x * width / 320, top + y * height / 40)
                .unwrap();
            assert_eq!(shown[..3], colour_of(picture), "{picture:?} at {size:?}");
        }
    }
}

/// A hash of one subject, in frames that are fitting, tall and tiny.
fn subject_hash(game: &mut Game, subject: Subject) -> u64 {
    let mut screen = Screen::default();
    let style = Style {
        look: Some(Look::Classic),
        ..Style::default()
    };
    let moment = Moment {
        subject,
        ..Moment::default()
    };
    let frames = [[640, 400], [301, 433], [37, 29]].map(|size| {
        let draw = |scene: &Scene, view: &View<'_>| Ok(Renderer::cpu().render(scene, view)?);
        screen
            .compose(game, size, &style, &moment, |_| {}, draw)
            .unwrap()
    });
    hash_of_frames(&frames)
}

/// Hashes of the title, of the HUD and map early and late in a level, and of its tally.
fn hashes_through_a_level(campaign: Campaign) -> Vec<u64> {
    let mut game = begin(campaign.clone());
    let commands = let_play(&mut begin(campaign), Bot::default());
    let mut hashes = vec![subject_hash(&mut game, Subject::Title)];
    for (tick, &command) in commands.iter().enumerate() {
        game.tick(command).unwrap();
        if [70, commands.len() - 20].contains(&tick) {
            hashes.extend([Subject::Play, Subject::Map].map(|it| subject_hash(&mut game, it)));
        }
    }
    hashes.push(subject_hash(&mut game, Subject::Play));
    hashes
}

#[test]
fn our_hud_and_map_keep_their_pixels() {
    assert_eq!(
        hashes_through_a_level(Campaign::built_in()),
        [
            0xb08d4fd4c38923d8,
            0xa916db49ce34758c,
            0x885b9a2a4215e432,
            0x674dc4ad3eb05fea,
            0x660d69dd160049fe,
            0xfa70f106ff7c979c
        ]
    );
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn the_original_hud_and_map_keep_their_pixels() {
    let campaign = Campaign::open(test_data("wolf3d-shareware")).unwrap();
    assert_eq!(
        hashes_through_a_level(campaign),
        [
            0x6b631c7843ee6f89,
            0x281f2dcddea78fba,
            0x2491490ade4c1763,
            0x8fe9262ec90797a3,
            0x113bf3dfba516c2f,
            0x3e40496e470445a8
        ]
    );
}

#[test]
fn each_mark_of_the_map_keeps_its_pixels() {
    let folder = tempfile::tempdir().unwrap();
    let map = "[legend]\nG = door_gold\nS = door_silver\nX = exit floor\n| = bars\n[grid]\n\
               ###########\n####.#.####\n####G#D####\n#>......###\n#....X..S.#\n#.....|.###\n###########\n";
    std::fs::write(folder.path().join("marks.map"), map).unwrap();
    let mut game = begin(Campaign::open(folder.path().join("marks.map")).unwrap());
    game.tick(Command::default()).unwrap();
    assert!(
        [[4, 2], [6, 2], [8, 4], [5, 4]]
            .iter()
            .all(|&[x, y]| game.is_seen(x, y))
    );
    assert_eq!(subject_hash(&mut game, Subject::Map), 0x5874d0116f1f9f8a);
}

/// From the deck of a bridge: a pit, stairs, a lift, a tower, and a low wall that can be stood on.
#[test]
fn the_map_shows_heights_as_they_are_to_the_player() {
    let places = [
        "0,2 to 3,2 = ceiling beams height=0.75 top=1\n0,2 = start on=roof",
        "4,0 to 5,1 = floor height=-1\n4,2 = lift from=1 to=2\n6,4 = wall height=0.5",
        "9,0 to 9,4 = wall height=3",
    ];
    let rows = ".......... .......... .....44488 ....4321.. ..........";
    let map = crate::game::testing::lofty_map(rows, &places);
    let mut game = begin(crate::game::testing::campaign_in_memory(&map, ""));
    game.tick(Command::default()).unwrap();
    let frame = painted([800, 600], |_, canvas| {
        let map = automap::Automap {
            middle: [0, 2],
            in_level: [0.0; 2],
            on_canvas: [7.0; 2],
        };
        map.draw(canvas, &game);
    });
    let corner = frame.rgba().chunks(4 * 800).take(84);
    let corner = Vec::from_iter(corner.flat_map(|row| &row[..4 * 154]).copied());
    let corner = Frame::from_rgba(154, 84, &corner).unwrap();
    assert_golden(&corner, "tests/golden/automap-heights.png");
}

#[test]
fn accents_and_further_letters_match_their_golden() {
    let frame = painted([640, 480], |_, canvas| {
        canvas.wash(theme::NIGHT);
        let letters = Vec::from_iter(('\u{a1}'..='\u{17f}').chain("ȘțƏəƒ€ệỡỬ“”—…".chars()));
        for (row, line) in (0..).zip(letters.chunks(26)) {
            let (line, at) = (
                String::from_iter(line),
                [12.0, 40.0 + 58.0 * f64::from(row)],
            );
            canvas.text(&line, at, 44.0, Align::Left, theme::PARCHMENT);
        }
    });
    assert_golden(&frame, "tests/golden/letters.png");
}

/// All of it is seen, and every tile has as many landmarks as it can be given.
pub(super) struct Crowded(pub fn(i32, i32) -> bool);

impl automap::Survey for Crowded {
    fn ground(&self, [x, y]: [i32; 2]) -> Option<automap::Ground> {
        Some([automap::Ground::Floor, automap::Ground::Block][usize::from(self.0(x, y))])
    }

    fn has_edge(&self, tile: [i32; 2], side: gridcast::Side) -> bool {
        let [x, y] = crate::tile::beside(tile, side);
        self.0(x, y)
    }

    fn outlook(&self) -> Option<Outlook<'_>> {
        None
    }

    fn landmarks(
        &self,
        _: [i32; 2],
        [across, down]: [i32; 2],
    ) -> impl Iterator<Item = ([i32; 2], automap::Landmark<'_>)> {
        let tiles = (-down..=down).flat_map(move |y| (-across..=across).map(move |x| [x, y]));
        tiles.flat_map(|tile| [(tile, automap::Landmark::Exit); 5])
    }
}

/// Nothing here cuts the overlay to its limit, so the renderer would refuse a full one.
#[test]
fn the_busiest_map_and_the_longest_texts_fit_an_overlay() {
    let patterns: [fn(i32, i32) -> bool; 4] = [
        |_, _| false,
        |x, y| (x + y) % 2 == 0,
        |x, y| x % 2 == 0 && y % 2 == 0,
        |x, y| (x + 2 * y) % 5 == 0,
    ];
    let words = "Ữệ ".repeat(100_000);
    for is_block in patterns {
        let (mut scene, mut overlay) = (Scene::new(3, 3).unwrap(), Overlay::new());
        let mut canvas = Canvas::new(&mut overlay, Kit::add_to(&mut scene).unwrap(), [800, 600]);
        let map = automap::Automap {
            middle: [0, 0],
            in_level: [0.5; 2],
            on_canvas: [400.0, 300.0],
        };
        map.draw(&mut canvas, &Crowded(is_block));
        gauges::draw(&mut canvas, &hurt());
        cards::intro(&mut canvas, &words, 1.0);
        canvas.tag(&words, [400.0, 300.0], theme::BRASS);
        let view = View::new(800, 600, Camera::at(1.5, 1.5)).with_overlay(&overlay);
        let frame = Renderer::cpu().render(&scene, &view).unwrap();
        assert_eq!(frame.pixel(400, 580), Some(theme::EMBER), "an exit's disc");
    }
}
