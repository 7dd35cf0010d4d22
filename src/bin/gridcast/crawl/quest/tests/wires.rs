//! Each word of wires, in the crawler view.

use gridcast::Side;

use super::*;
use crate::crawl::Input::{Back, Forward, TurnLeft, TurnRight, Use};
use crate::crawl::monster::Deed;
use crate::game::Key;

#[test]
fn a_driven_door_answers_only_its_switch_and_never_shuts_on_the_player() {
    let legend = "1 = switch target=gate,timer action=open\nG = door id=gate\n\
                  t = trigger id=timer target=gate action=shut delay=2";
    let mut pilot = play_map(legend, "#1###t #>G..# ######");
    let is_open = |pilot: &Pilot| pilot.world().maze.doors[&[2, 1]].is_open;
    pilot.play(&[Use, Forward, Forward]);
    assert!(!is_open(&pilot) && pilot.world().message.0.contains("no handle"));
    pilot.play(&[TurnLeft]);
    pilot.quest.crawl.click([160, 60], [320, 200]);
    pilot.play(&[TurnRight, Forward, Forward]);
    pilot.play(&[Back; 2]);
    pilot.play(&[Forward]);
    pilot.wait(3000);
    assert_eq!((pilot.stance().tile, is_open(&pilot)), ([2, 1], true));
    pilot.play(&[Forward]);
    assert!(!is_open(&pilot));
}

#[test]
fn a_save_keeps_what_is_left_of_a_delay() {
    let legend = "_ = plate target=gate delay=2\nG = door id=gate open";
    let mut pilot = play_map(legend, "###### #>_G.# ######");
    pilot.play(&[Forward]);
    pilot.wait(1000);
    pilot.quest = through_a_save(&pilot.quest);
    let open_after = [900, 200].map(|millis| {
        pilot.wait(millis);
        pilot.world().maze.doors[&[3, 1]].is_open
    });
    assert_eq!(open_after, [true, false]);
}

#[test]
fn a_plate_that_is_crossed_at_a_run_still_fires_each_kind_of_part() {
    let legend = "_ = plate target=a\n? = secret id=a facing=east\nh = hound id=a held\n\
                  s = sentry id=a\nL = lift id=a to=0.25 seconds=1";
    let mut pilot = play_map(legend, "######### #>_..?..# ######### #h#s#L### #########");
    let deeds = |pilot: &Pilot| [0, 1].map(|it| pilot.world().monsters[it].deed);
    assert_eq!(deeds(&pilot), [Deed::Held, Deed::Sleeping]);
    pilot.quest.crawl.press(Forward);
    pilot.wait(4000);
    assert_eq!(
        (deeds(&pilot), pilot.stance().tile),
        ([Deed::Waiting; 2], [6, 1])
    );
    assert_eq!(
        pilot
            .world()
            .maze
            .relief
            .floor(crate::relief::Spot::ground([5, 3])),
        crate::relief::STEP
    );
}

#[test]
fn a_held_monster_is_neither_seen_nor_in_the_way_and_a_driven_wall_is_not_pushed() {
    let legend = "1 = switch target=a\nh = hound id=a held\n? = secret id=a";
    let [mut held, mut empty] =
        ["#>h?..#", "#>.?..#"].map(|row| play_map(legend, &format!("#1##### {row} #######")));
    assert!(frame(&mut held.quest, false) == frame(&mut empty.quest, false));
    held.play(&[Forward, Use, Forward, Forward, Forward]);
    assert_eq!(
        (held.stance().tile, held.quest.crawl.tally().secrets),
        ([2, 1], [0, 1])
    );
}

#[test]
fn a_light_follows_its_wire_and_is_as_it_was_after_a_death() {
    let legend = "_ = trigger target=sun\nl = light #fff id=sun off + floor damage=1000";
    let mut pilot = play_map(legend, "##### #>_l# #####");
    let strength = |pilot: &Pilot| {
        let mut lights = pilot.quest.crawl.level().scene().lights();
        lights.next().unwrap().1.strength()
    };
    pilot.play(&[Forward, Forward]);
    assert_eq!((strength(&pilot), pilot.quest.crawl.health()), (1.0, 0));
    pilot.wait(1300);
    pilot.play(&[Use]);
    assert_eq!((strength(&pilot), pilot.quest.crawl.health()), (0.0, 100));
}

#[test]
fn a_floor_harms_at_once_and_then_each_second() {
    let mut pilot = play_map("% = lava damage=7", "###### #>%%.# ######");
    pilot.play(&[Forward, Forward]);
    assert_eq!(pilot.quest.crawl.health(), 93);
    pilot.wait(2000);
    pilot.play(&[Forward]);
    pilot.wait(2000);
    assert_eq!(pilot.quest.crawl.health(), 79);
    pilot.play(&[Back, Forward, Back]);
    assert_eq!(pilot.quest.crawl.health(), 72);
}

#[test]
fn a_teleporter_does_not_lead_into_a_shut_door() {
    let mut pilot = play_map(
        "a = teleporter target=b\nb = door id=b",
        "###### #>a.b# ######",
    );
    pilot.play(&[Forward]);
    assert_eq!(pilot.stance().tile, [2, 1]);
}

#[test]
fn a_blow_from_the_side_reddens_that_edge() {
    let [north, south] = ["#h# #># #.#", "#.# #># #h#"].map(|rows| {
        let mut pilot = play_map("h = hound", &format!("### {rows} ###"));
        while pilot.quest.crawl.health() == 100 {
            pilot.wait(20);
        }
        let frame = frame(&mut pilot.quest, true);
        // A lit wall has as much red as the mark, so the green tells them apart.
        [2, 221].map(|x| u32::from(frame.rgba()[(70 * 224 + x) * 4 + 1]))
    });
    assert!(
        north[0] + 40 < south[0] && south[1] + 40 < north[1],
        "{north:?} {south:?}"
    );
}

#[test]
fn a_teleporter_waits_until_it_is_left_and_makes_room() {
    let legend =
        "a = teleporter id=a target=b\nb = teleporter id=b target=a facing=east + hound ambush";
    let mut pilot = play_map(legend, "######## #>a#b..# ########");
    pilot.play(&[Forward]);
    assert_eq!(
        (pilot.stance().tile, pilot.stance().facing),
        ([4, 1], Side::East)
    );
    assert_eq!(pilot.world().monsters[0].motion.to.tile, [5, 1]);
    pilot.run(&[super::pilot::Errand::Go([5, 1])]);
    pilot.play(&[Back]);
    assert_eq!(pilot.stance().tile, [2, 1]);
}

#[test]
fn an_alcove_gives_what_is_of_use_and_a_sign_is_read_from_its_own_side() {
    let legend = "A = alcove facing=west + gold_key + food\nS = sign facing=south text=Hello";
    let mut pilot = play_map(legend, "#S# #>A ###");
    let before = frame(&mut pilot.quest, false);
    pilot.play(&[Use]);
    assert!(pilot.quest.crawl.kit().has(Key::Gold) && pilot.world().taken.len() == 1);
    pilot.quest = through_a_save(&pilot.quest);
    pilot.play(&[Use]);
    assert!(pilot.world().message.0.contains("until you are hurt"));
    assert!(frame(&mut pilot.quest, false) != before);
    let read = [TurnLeft, TurnLeft].map(|turn| {
        pilot.play(&[turn]);
        pilot
            .world()
            .sign(pilot.quest.crawl.level())
            .map(str::to_owned)
    });
    assert_eq!(read, [Some("Hello".into()), None]);
}

#[test]
fn every_fixture_shows_among_pieces() {
    let folder = tempfile::tempdir().unwrap();
    let wall = Frame::from_rgba(1, 1, &[120, 110, 100, 255]).unwrap();
    for (path, piece) in gridcast::crawler::cut_pieces(folder.path(), &wall, None).unwrap() {
        piece.save(path).unwrap();
    }
    let options = Options {
        pieces: Some(folder.path().into()),
        pack: None,
    };
    let painted = |feature: &str, grid: &str| {
        let map = map(
            &format!("? = {feature}\nx = lamp id=x"),
            &format!("{grid} x####"),
        );
        begin(campaign_of(&[("a.map", &map)]), options.clone(), 3)
    };
    let walls = [
        "stone",
        "switch target=x",
        "sign text=a",
        "alcove",
        "alcove coins",
    ];
    let floors = [
        "grass",
        "plate target=x",
        "teleporter target=x",
        "hole target=x",
        "lava damage=1",
    ];
    for (features, grid) in [
        (walls, "##### #>.?# #####"),
        (walls, "##?## #>..# #####"),
        (floors, "##### #>?.# #####"),
    ] {
        let frames = features.map(|it| frame(&mut painted(it, grid).quest, false));
        for (index, feature) in features.iter().enumerate() {
            assert!(
                !frames[..index].contains(&frames[index]),
                "{feature} in {grid}"
            );
        }
    }
    let mut pilot = painted("switch target=x", "##### #>?## #####");
    let before = frame(&mut pilot.quest, false);
    pilot.play(&[Use]);
    assert!(
        frame(&mut pilot.quest, false) != before,
        "the lever is thrown"
    );
}
