use std::time::Duration;

use gridcast::crawler::dungeon;
use gridcast::{Camera, Campaign, Level, Look, Renderer, Role, Side};

use super::monster::Deed;
use super::stance::{Stance, clockwise};
use super::world::{FULL_HEALTH, Memory};
use super::{Crawl, Input, Layout, Options, Quest};
use crate::itinerary::Onward;
use crate::relief::{Spot, Storey};
use crate::tile::{Tile, beside, tile_at};
use crate::ui::testing::hash_of_frames;

fn crawl(legend: &str, grid: &str) -> Crawl {
    Crawl::new(level(legend, grid), None).unwrap()
}

fn level(legend: &str, grid: &str) -> Level {
    Level::from_text(&format!(
        "[legend]\n{legend}\n[grid]\n{}",
        grid.replace(' ', "\n")
    ))
    .unwrap()
}

impl Crawl {
    pub(super) fn wait(&mut self, millis: u32) {
        (0..millis / 20).for_each(|_| self.advance(Duration::from_millis(20)).unwrap());
    }

    /// Taps each input, and waits for as long as a step takes.
    pub(super) fn play(&mut self, inputs: &[Input]) {
        for &input in inputs {
            self.tap(input);
            self.wait(280);
        }
    }

    fn stance(&self) -> Stance {
        self.world.player.motion.to
    }

    fn face(&mut self, side: Side) {
        while self.stance().facing != side && self.world.ending.is_none() {
            let is_left = clockwise(self.stance().facing, 3) == side;
            self.play(&[if is_left {
                Input::TurnLeft
            } else {
                Input::TurnRight
            }]);
        }
    }

    /// Walks to a tile, opening doors and fighting whatever comes beside the player.
    fn travel(&mut self, goal: Tile) {
        let mut unlocked = self.world.maze.clone();
        unlocked.doors.clear();
        let distances = unlocked
            .at(&self.level, self.world.now)
            .distances(Spot::ground(goal), 200);
        for _ in 0..600 {
            let here = self.stance().spot();
            if here.tile == goal || self.world.ending.is_some() {
                return;
            }
            let ways = unlocked.at(&self.level, self.world.now);
            let open = || {
                Side::ALL
                    .into_iter()
                    .filter(|&side| ways.step(here, side).is_some())
            };
            let next = |side| ways.step(here, side).unwrap();
            let foe = open().find(|&side| {
                self.world
                    .monsters
                    .iter()
                    .any(|it| it.stands_on(next(side)))
            });
            let onward = open()
                .min_by_key(|&side| distances.steps_to(next(side)).unwrap())
                .unwrap();
            let retreat = foe
                .map(Side::opposite)
                .filter(|&side| ways.step(here, side).is_some());
            self.face(foe.unwrap_or(onward));
            let target = self
                .world
                .target(&self.level)
                .map(|index| self.world.monsters[index].clone());
            let is_about_to_strike = target.is_some_and(|foe| {
                foe.deed == Deed::Aiming
                    && foe.breed.reach == 1
                    && foe.motion.span.is_over(self.world.now + 320)
            });
            self.play(&[match foe {
                Some(_) if is_about_to_strike && retreat.is_some() => Input::Back,
                Some(_) => Input::Attack,
                None => Input::Forward,
            }]);
        }
        panic!("stuck at {:?} on the way to {goal:?}", self.stance());
    }

    fn tile_of(&self, kind: &str) -> Tile {
        tile_at(
            self.level
                .things()
                .iter()
                .find(|thing| thing.kind() == kind)
                .unwrap()
                .position(),
        )
    }
}

#[test]
fn the_dungeon_can_be_won_at_every_skill() {
    for skill in 1..=4 {
        let mut crawl = Crawl::new(dungeon(skill).unwrap(), None).unwrap();
        for kind in ["chalice", "silver_key", "medkit"] {
            crawl.travel(crawl.tile_of(kind));
        }
        crawl.travel(beside(crawl.tile_of("pushwall"), Side::South));
        crawl.face(Side::North);
        crawl.play(&[Input::Use]);
        crawl.wait(2000);
        for kind in ["chest", "life", "colossus", "crown"] {
            crawl.travel(crawl.tile_of(kind));
        }
        assert!(
            crawl.has_won(),
            "skill {skill}: {:?}",
            crawl.world.player.kit
        );
        assert!(
            crawl
                .world
                .monsters
                .iter()
                .all(|monster| monster.deed == Deed::Dead)
        );
        assert_eq!(crawl.world.maze.secrets(), [1, 1]);
        assert!(crawl.world.player.kit.gold >= 650);

        crawl.play(&[Input::Attack]);
        assert!(
            !crawl.is_finished(),
            "a key still being pressed must not skip the ending"
        );
        crawl.wait(1200);
        crawl.play(&[Input::Attack]);
        assert!(crawl.is_finished());
    }
}

#[test]
fn the_dungeon_loads_with_no_notes() {
    assert_eq!(dungeon(3).unwrap().notes(), [] as [String; 0]);
}

#[test]
fn steps_and_turns_are_whole_and_animated() {
    let mut crawl = crawl("", "##### #...# #.^.# #...# #####");
    crawl.tap(Input::Forward);
    crawl.wait(140);
    let [x, y] = crawl.show().player().position();
    assert!(x == 2.5 && (1.7..2.3).contains(&y), "{x},{y}");
    crawl.wait(140);
    crawl.tap(Input::TurnRight);
    crawl.wait(140);
    assert_eq!(crawl.show().player().degrees(), 45.0);
    crawl.wait(140);
    crawl.play(&[
        Input::StepRight,
        Input::Back,
        Input::StepLeft,
        Input::StepLeft,
        Input::TurnLeft,
    ]);
    assert_eq!(crawl.show().player(), Camera::at(1.5, 1.5).facing(90.0));
}

#[test]
fn a_held_key_repeats_until_it_is_released() {
    let mut crawl = crawl("", "######### #>......# #########");
    crawl.press(Input::Forward);
    crawl.wait(700);
    crawl.release(Input::Forward);
    crawl.wait(1000);
    assert_eq!(crawl.stance().tile, [4, 1]);
}

#[test]
fn an_inner_face_blocks_from_its_own_side_only() {
    let mut crawl = crawl("w = west stone", "##### #>.w# #####");
    crawl.play(&[Input::Forward, Input::Forward]);
    assert_eq!(crawl.stance().tile, [3, 1]);
    crawl.play(&[Input::Back]);
    assert_eq!(crawl.stance().tile, [3, 1]);
}

#[test]
fn a_locked_door_needs_its_key_and_can_be_shut_again() {
    let mut crawl = crawl("G = door_gold\nk = gold_key", "###### #k>G.# ######");
    crawl.play(&[Input::Use, Input::Forward, Input::Forward, Input::Forward]);
    assert_eq!(crawl.stance().tile, [2, 1]);
    assert!(crawl.world.message.0.contains("gold key"));
    crawl.play(&[Input::Back, Input::Forward, Input::Forward, Input::Forward]);
    assert_eq!(crawl.stance().tile, [3, 1]);
    crawl.play(&[Input::Back, Input::Use]);
    assert!(!crawl.world.maze.doors[&[3, 1]].is_open);
}

#[test]
fn a_pushwall_moves_two_tiles_and_is_back_after_a_restart() {
    let mut crawl = crawl("? = secret stone", "######## #>?....# ########");
    let frame = |crawl: &Crawl| {
        let described = crawl.still([56, 34], Look::Classic, Some(Camera::at(1.5, 1.5)));
        Renderer::cpu()
            .render(crawl.level.scene(), &described.view(&crawl.level))
            .unwrap()
    };
    let before = frame(&crawl);
    crawl.play(&[Input::Use, Input::Forward]);
    assert_eq!(crawl.stance().tile, [1, 1]);
    crawl.play(&[Input::Forward; 10]);
    assert_eq!(crawl.stance().tile, [3, 1]);
    assert_ne!(frame(&crawl), before);
    crawl.restart().unwrap();
    assert_eq!(frame(&crawl), before);
}

#[test]
fn a_blow_can_be_dodged_and_food_waits_until_it_is_needed() {
    let mut crawl = crawl("w = warden facing=west\nf = food", "#### #f.# #>w# ####");
    crawl.wait(900);
    assert_eq!(crawl.world.monsters[0].deed, Deed::Aiming);
    crawl.play(&[Input::StepLeft]);
    crawl.wait(200);
    assert_eq!(
        (crawl.world.monsters[0].deed, crawl.world.player.kit.health),
        (Deed::Striking, FULL_HEALTH)
    );
    assert!(crawl.world.taken.is_empty());
    crawl.wait(4000);
    assert_eq!(crawl.world.taken.len(), 1);
}

#[test]
fn monsters_sleep_behind_doors_and_shoot_through_bars() {
    let mut crawl = crawl(
        "s = sentry facing=west\n| = bars",
        "####### #>D|s.# #######",
    );
    crawl.wait(3000);
    assert_eq!(crawl.world.monsters[0].deed, Deed::Sleeping);
    crawl.play(&[Input::Use]);
    crawl.wait(2000);
    assert_eq!(
        (
            crawl.world.monsters[0].motion.to.tile,
            crawl.world.player.kit.health
        ),
        ([4, 1], FULL_HEALTH - 8)
    );
}

#[test]
fn death_begins_the_level_again() {
    let mut crawl = crawl("c = colossus", "###### #>..c# ######");
    crawl.wait(20_000);
    assert!(crawl.world.ending.is_some_and(|ending| !ending.is_won));
    crawl.play(&[Input::Use]);
    assert!(!crawl.is_finished());
    assert_eq!(
        (crawl.world.ending, crawl.world.player.kit.health),
        (None, FULL_HEALTH)
    );
}

#[test]
fn a_switch_ends_the_level_and_gold_goes_on_to_the_next() {
    let mut crawl = crawl("X = exit_off\n$ = coins", "#### #>$X ####");
    crawl.play(&[Input::Forward, Input::Use]);
    assert!(crawl.has_won());
    let hall = || level("", "### #># ###");
    let mut quest = Quest::new(Campaign::built_in(), Options::default(), hall(), 1, 3).unwrap();
    quest.crawl = crawl;
    quest.enter(hall(), 2).unwrap();
    let crawl = quest.crawl;
    assert_eq!(
        (crawl.world.ending, crawl.world.player.kit.gold),
        (None, 10)
    );
}

#[test]
fn an_exit_leads_where_its_level_says() {
    let both = "next = green\nsecret_next = blue.map";
    for (settings, exit, onward) in [
        ("", "floor", Onward::Level(2)),
        ("next = blue.map", "floor", Onward::Level(3)),
        ("next = 1", "switch", Onward::Level(1)),
        ("next = end", "floor", Onward::Ending),
        ("next = blue.map", "floor secret=true", Onward::Level(3)),
        (both, "floor", Onward::Level(2)),
        (both, "floor secret=true", Onward::Level(3)),
        (both, "switch secret=true", Onward::Level(3)),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let write = |name, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
        let room = format!("[legend]\nX = exit {exit}\n[grid]\n####\n#>X#\n####\n");
        write("red.map", &format!("{settings}\n{room}"));
        write("green.map", &room);
        write("blue.map", &room);
        let levels = r#"levels = ["red.map", "green.map", "blue.map"]"#;
        write("campaign.toml", &format!("version = 1\n{levels}"));

        let campaign = Campaign::open(folder.path()).unwrap();
        for (number, onward) in [(1, onward), (3, Onward::Ending)] {
            let mut crawl = Crawl::new(campaign.level(number, 3).unwrap(), None).unwrap();
            crawl.play(&[Input::Forward, Input::Use]);
            assert!(crawl.has_won());
            assert_eq!(
                crawl.onward(&campaign, number),
                onward,
                "{settings}, {exit}"
            );
        }
    }
}

#[test]
fn a_reload_keeps_the_player_unless_a_wall_is_there() {
    let mut crawl = crawl("$ = coins", "##### #>.$# #####");
    crawl.play(&[Input::Forward, Input::Forward, Input::TurnRight]);
    crawl.reload(level("", "###### #>...# ######")).unwrap();
    assert_eq!(
        (crawl.stance(), crawl.world.player.kit.gold),
        (
            Stance {
                tile: [3, 1],
                storey: Storey::Ground,
                facing: Side::South
            },
            10
        )
    );
    crawl.reload(level("", "### #># ###")).unwrap();
    assert_eq!(crawl.stance().tile, [1, 1]);
}

#[test]
fn every_button_can_be_clicked_at_any_size() {
    for size @ [width, height] in [[224, 136], [1280, 720], [300, 900], [2560, 720]] {
        let points = (0..height as i32)
            .step_by(3)
            .flat_map(|y| (0..width as i32).step_by(3).map(move |x| [x, y]));
        let layout = Layout::new(size);
        let buttons: std::collections::HashMap<_, _> = points
            .filter_map(|at| Some((layout.button_at(at)?, at)))
            .collect();
        assert_eq!(buttons.len(), 8);
        let mut crawl = crawl("", "#### #>.# ####");
        crawl.click(buttons[&Input::Forward], size);
        crawl.click(buttons[&Input::TurnLeft], size);
        crawl.wait(600);
        assert_eq!(
            crawl.stance(),
            Stance {
                tile: [2, 1],
                storey: Storey::Ground,
                facing: Side::North
            }
        );
    }
}

/// Taps a random input each third of a second, and calls `each_tap` after it.
fn play_at_random(level: Level, frames_per_tap: u32, mut each_tap: impl FnMut(&Crawl)) -> Memory {
    use Input::*;
    let (mut crawl, mut dice) = (
        Crawl::new(level, None).unwrap(),
        fastrand::Rng::with_seed(7),
    );
    for _ in 0..600 {
        crawl.tap(
            dice.choice([
                Forward, Forward, Forward, Back, StepLeft, StepRight, TurnLeft, Use, Attack,
            ])
            .unwrap(),
        );
        let frame_end = |frame: u32| Duration::from_millis(333) * frame / frames_per_tap;
        (0..frames_per_tap).for_each(|frame| {
            crawl
                .advance(frame_end(frame + 1) - frame_end(frame))
                .unwrap()
        });
        each_tap(&crawl);
    }
    crawl.world.memory(&crawl.level)
}

#[test]
fn the_frame_rate_changes_nothing() {
    let [slow, fast] = [10, 48].map(|frames| play_at_random(dungeon(4).unwrap(), frames, |_| {}));
    assert_eq!(slow, fast);
    assert!(slow.player.seen.len() > 12);
}

#[test]
fn random_play_draws_at_any_size_and_nobody_shares_a_tile() {
    let (mut renderer, mut dice) = (Renderer::cpu(), fastrand::Rng::with_seed(3));
    play_at_random(dungeon(4).unwrap(), 2, |crawl| {
        let living = crawl
            .world
            .monsters
            .iter()
            .filter(|monster| monster.deed != Deed::Dead);
        let tiles: Vec<_> = living
            .map(|monster| monster.motion.to.tile)
            .chain([crawl.stance().tile])
            .collect();
        assert!(
            tiles
                .iter()
                .enumerate()
                .all(|(index, tile)| !tiles[..index].contains(tile))
        );
        assert!(tiles.iter().all(|&[x, y]| !crawl.level.is_solid(x, y)));
        let described = crawl.frame([dice.u32(1..48), dice.u32(1..48)], Look::Enhanced);
        renderer
            .render(crawl.level.scene(), &described.view(&crawl.level))
            .unwrap();
    });
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn wolfenstein_maps_can_be_crawled() {
    let folder = std::path::Path::new(&std::env::var_os("GRIDCAST_TEST_DATA").unwrap())
        .join("wolf3d-shareware");
    let mut crawl = Crawl::new(
        gridcast::Campaign::open(folder)
            .unwrap()
            .level(1, 1)
            .unwrap(),
        None,
    )
    .unwrap();
    let exits = crawl
        .level
        .things()
        .iter()
        .filter(|thing| thing.role() == Role::Exit);
    let switches = exits
        .filter(|thing| thing.property("secret").is_none())
        .map(|thing| tile_at(thing.position()));
    let lift = switches
        .map(|tile| beside(tile, Side::West))
        .find(|&[x, y]| !crawl.level.is_solid(x, y))
        .unwrap();
    crawl.travel(lift);
    crawl.face(Side::North);
    crawl.play(&[Input::Use]);
    assert_eq!(
        crawl.world.ending, None,
        "the lift's side walls are no switch"
    );
    crawl.face(Side::East);
    crawl.play(&[Input::Use]);
    assert!(crawl.has_won());
}

/// A hash of the game with its panel, in frames that are fitting, tall, wide and tiny.
fn panel_hash(crawl: &Crawl) -> u64 {
    let frames = [[320, 180], [401, 333], [500, 131], [37, 29]].map(|size| {
        let described = crawl.frame(size, Look::Classic);
        Renderer::cpu()
            .render(crawl.level.scene(), &described.view(&crawl.level))
            .unwrap()
    });
    hash_of_frames(&frames)
}

#[test]
fn the_panel_and_its_map_keep_their_released_pixels() {
    let legend = "G = door_gold\nS = door_silver\nk = gold_key\nX = exit floor\n| = bars\n\
                  w = west stone\nn = north stone\ne = east stone\ns = south stone";
    let mut rooms = crawl(legend, "######### ##G#S#D## #>k....X# ##|wnes.# #########");
    let mut hashes = vec![panel_hash(&rooms)];
    rooms.play(&[Input::Forward; 4]);
    for _ in Side::ALL {
        rooms.tap(Input::TurnRight);
        rooms.wait(100);
        hashes.push(panel_hash(&rooms));
        rooms.wait(180);
    }
    rooms.play(&[Input::Forward; 3]);
    assert!(rooms.has_won());
    hashes.push(panel_hash(&rooms));
    rooms.wait(1200);
    hashes.push(panel_hash(&rooms));

    let mut duel = crawl("c = colossus facing=west", "#### #>c# ####");
    duel.tap(Input::Attack);
    duel.wait(120);
    hashes.push(panel_hash(&duel));
    while duel.world.player.kit.health == FULL_HEALTH {
        duel.wait(20);
    }
    hashes.push(panel_hash(&duel));
    duel.wait(20_000);
    hashes.push(panel_hash(&duel));

    let mut dungeon = Crawl::new(dungeon(3).unwrap(), None).unwrap();
    dungeon.travel(dungeon.tile_of("silver_key"));
    hashes.push(panel_hash(&dungeon));
    assert_eq!(
        hashes,
        [
            0xad30d8da2c2b3c80,
            0x803ac18e0872a35d,
            0x6c9486d446acd53c,
            0x553829a16fa6c1a6,
            0xc1381f159acc095f,
            0xed496b7e2ac07683,
            0x31898117282f3b65,
            0xea3045785a22763e,
            0x40e945e8e33c2c33,
            0x23bb3aa55adba39b,
            0xc33815a30f967d3f
        ]
    );
}

#[test]
fn an_ambusher_waits_for_longer() {
    for (legend, deed) in [("h = hound", false), ("h = hound ambush", true)] {
        let mut crawl = crawl(legend, "####### #>..h.# #######");
        crawl.wait(100);
        assert_eq!(crawl.world.monsters[0].deed == Deed::Sleeping, deed);
    }
}

#[test]
fn the_third_and_fourth_keys_open_their_doors() {
    let legend = "t = key third\nf = key fourth\nT = door key=third\nF = door key=fourth";
    let mut crawl = crawl(legend, "######## #>tfTF.# ########");
    crawl.play(&[Input::Forward; 9]);
    assert_eq!(
        (crawl.stance().tile, crawl.world.player.kit.gold),
        ([6, 1], 0)
    );
}

#[test]
fn a_tick_and_a_frame_do_no_more_work_on_a_larger_map() {
    let [small, large] = [1, 12].map(|halls| {
        let hall = |row: &str| row.repeat(8 * halls);
        let rows = format!("{} {} ", hall("s.$.D"), hall("X.c.."));
        let grid = format!(">. {}", rows.repeat(10 * halls));
        let legend = "s = sentry\n$ = coins\nX = exit switch\nc = chains";
        let mut crawl = crawl(legend, &grid);
        crawl.wait(20);
        crate::work::steps_of(|| {
            crawl.play(&[Input::Forward, Input::TurnRight, Input::Attack, Input::Use]);
            crawl.frame([320, 200], Look::Classic);
        })
    });
    assert!(small > 1000 && small == large, "{small} and {large}");
}
