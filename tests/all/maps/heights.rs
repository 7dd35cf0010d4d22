//! The words of heights, in text maps and in Tiled's.

use fastrand::Rng;
use gridcast::{Cell, Role, Side};

use super::*;

/// A yard under the sky, whose open cells run from 1,1 to 6,4.
const YARD: &str = "version = 2\nceiling = sky\n[grid]\n########\n#>.....#\n#......#\n#......#\n#......#\n########\n[places]\n";

fn level(map: &str) -> Level {
    Level::from_text(map).unwrap_or_else(|error| panic!("{error} in\n{map}"))
}

fn yard(places: &str) -> Level {
    level(&format!("{YARD}{places}"))
}

fn cell(level: &Level, x: i32, y: i32) -> Cell {
    level.scene().cell(x, y).unwrap()
}

/// The ground, the ceiling and the roof's top.
fn shape(level: &Level, x: i32, y: i32) -> (f64, Option<f64>, Option<f64>) {
    let cell = cell(level, x, y);
    (cell.ground_height(), cell.ceiling_height(), cell.roof_top())
}

fn shapes(level: &Level) -> Vec<(f64, Option<f64>, Option<f64>)> {
    let [width, height] = level.scene().size().map(|side| side as i32);
    Vec::from_iter((0..width * height).map(|at| shape(level, at % width, at / width)))
}

#[test]
fn the_stored_samples_have_the_heights_that_they_say() {
    let [text, tiled] =
        ["map-2.map", "tiled-2.tmx"].map(|it| open(&Path::new("tests/formats").join(it)));
    for level in [&text, &tiled] {
        assert_eq!((level.notes(), level.version()), (&[][..], 2));
        assert_eq!(shape(level, 0, 0), (4.0, None, None));
        assert_eq!(shape(level, 3, 0), (2.0, None, None));
        assert_eq!(shape(level, 4, 1), (0.0, Some(0.875), Some(1.0)));
        assert_eq!(shape(level, 4, 6), (0.0, Some(1.0), Some(2.0)));
        assert_eq!(shape(level, 2, 7), (0.0, Some(1.5), Some(1.5)));
        assert_eq!([3, 4, 5].map(|x| shape(level, x, 4).0), [-0.5, -0.25, 0.0]);
        assert_eq!(
            [5, 4, 3, 2].map(|y| shape(level, 1, y).0),
            [0.25, 0.5, 0.75, 1.0]
        );
        assert_eq!(
            [level.stairs(1, 2), level.stairs(1, 1)],
            [Some(Side::North), None]
        );
        let [lift] = level.lifts() else { panic!() };
        assert_eq!(
            (lift.cells(), lift.ends(), lift.seconds()),
            (&[[6, 2]][..], [0.0, 1.0], 1.5)
        );
        let key = level.things().iter().find(|it| it.role() == Role::Pickup);
        assert_eq!(key.unwrap().elevation(), 1.0);
    }
    assert!(frames(&text) == frames(&tiled));
}

#[test]
fn what_is_left_out_follows_the_settings_and_the_cells_around() {
    let rooms = "version = 2\nceiling_height = 3\n[grid]\n#######\n#>.D..#\n#######\n[places]\n";
    let lofty = level(&format!(
        "{rooms}4,1 to 5,1 = ceiling height=2\n2,1 = wall height=0.5"
    ));
    assert_eq!([0, 3, 6].map(|x| shape(&lofty, x, 0).0), [3.0, 2.0, 2.0]);
    assert_eq!(shape(&lofty, 1, 1), (0.0, Some(3.0), None));
    assert_eq!(shape(&lofty, 2, 1), (0.5, Some(3.0), None));
    assert_eq!(shape(&lofty, 3, 1), (0.0, Some(1.0), None));
    assert_eq!(
        cell(&lofty, 3, 1).roof_sides(),
        cell(&lofty, 0, 0).face(Side::East)
    );

    let upstairs = level(&format!(
        "{rooms}1,1 to 2,1 = floor height=2\n4,1 to 5,1 = floor height=2"
    ));
    assert_eq!(shape(&upstairs, 3, 1), (2.0, Some(3.0), None));
    assert_eq!(upstairs.start().elevation(), 2.0);

    for gate in ["door height=2.5", "door + ceiling height=2.5"] {
        assert_eq!(
            shape(&level(&format!("{rooms}3,1 = {gate}")), 3, 1).1,
            Some(2.5)
        );
    }
}

#[test]
fn a_bridge_along_a_wall_leaves_the_wall_as_high_as_its_neighbours() {
    let roofed = |cells: &str| {
        yard(&format!(
            "{cells} = ceiling beams height=0.875 top=1\n[settings]\nwall_height = 3"
        ))
    };
    let along = roofed("2,1 to 5,1");
    assert_eq!(
        [1, 3, 4].map(|x| shape(&along, x, 0)),
        [(3.0, None, None); 3]
    );

    // A wall that the roof is laid over holds it up, and does not pierce it.
    let over = roofed("2,0 to 5,1");
    assert_eq!(shape(&over, 3, 0), (0.875, Some(0.875), Some(1.0)));
}

#[test]
fn a_switch_in_a_tall_wall_is_one_tile_high_before_and_after_it_is_thrown() {
    let level =
        level("version = 2\nceiling_height = 3\n####\n#>.#\n####\n[places]\n3,1 = exit switch");
    assert_eq!(shape(&level, 3, 1), (1.0, Some(1.0), Some(3.0)));
    assert_eq!(level.things()[0].used_cell().unwrap().roof_top(), Some(3.0));
    assert!(level.is_barred(3, 1) && !level.is_barred(3, 0));
}

#[test]
fn heights_without_a_picture_keep_the_cells_pictures() {
    let pictured = "2,2 = floor dirt + ceiling rock\n3,2 = wall wood\n";
    let before = yard(pictured);
    let after = yard(&format!(
        "{pictured}2,2 = floor height=1 + ceiling height=2\n3,2 = wall height=3"
    ));
    let pictures = |level| {
        let (open, wall) = (cell(level, 2, 2), cell(level, 3, 2));
        (open.floor(), open.ceiling(), wall.face(Side::West))
    };
    assert_eq!(pictures(&after), pictures(&before));
    assert_eq!((shape(&after, 2, 2).0, shape(&after, 3, 2).0), (1.0, 3.0));
    assert!(cell(&yard("2,2 = wall height=3"), 2, 2).is_block());
    assert_eq!(shape(&yard("2,2 = ceiling height=3"), 2, 2).1, Some(3.0));
}

#[test]
fn stairs_and_lifts_in_the_legend_join_their_neighbours() {
    let legend = "[legend]\ns = stairs east from=1 to=0\nL = lift to=-2\nM = lift to=2";
    let level = level(&format!(
        "version = 2\nceiling = sky\n{legend}\n[grid]\n>ssss.LLM\n.ss...L.M"
    ));
    assert_eq!(
        [1, 2, 3, 4].map(|x| shape(&level, x, 0).0),
        [0.75, 0.5, 0.25, 0.0]
    );
    assert_eq!([1, 2].map(|x| shape(&level, x, 1).0), [0.5, 0.0]);
    assert_eq!(level.stairs(1, 0), Some(Side::West));
    let lifts = Vec::from_iter(level.lifts().iter().map(|it| (it.cells().len(), it.ends())));
    assert_eq!(lifts, [(3, [0.0, -2.0]), (2, [0.0, 2.0])]);
}

#[test]
fn things_stand_on_the_ground_or_on_the_roof() {
    let bridge = "2,2 = floor height=-1 + ceiling height=1 top=1.5\n3,2 = wall height=4\n";
    let level = yard(&format!(
        "{bridge}2,2 = urn + coins on=roof elevation=0.25\n3,2 = statue"
    ));
    let elevations = Vec::from_iter(level.things().iter().map(|it| it.elevation()));
    assert_eq!(elevations, [-1.0, 1.5, 4.0]);
    let coins = level.things()[1].sprite().unwrap();
    assert_eq!(coins, coins.with_elevation(1.75));
}

#[test]
fn the_grid_of_heights_reads_the_same_however_it_is_written() {
    let floors = |section: &str| {
        let level = level(&format!(
            "version = 2\nceiling = sky\n>...\n....\n{section}"
        ));
        assert_eq!(level.notes(), [""; 0], "{section}");
        Vec::from_iter(shapes(&level).into_iter().map(|shape| shape.0))
    };
    for section in [
        "[heights]\n.12a\n00c4",
        "[Heights]\r\n  .12A\r\n\r\n  00C4\r\n",
        "[heights]\n. 1 2 a\n0 0 c 4",
        "[heights]\n0  1  2 10\n0  0 12  4",
        "[heights]\n,1,2,10\n0,0,12,4",
        "[heights]\nstep = 1\n0\t0.25\t0.5\t2.5\n0\t0\t3\t1",
        "[heights]\nStep=1\n0 0.25 0.5 2.5\n0 0 3 1",
        "[heights]\nbase = 1\n-4 -3 -2 6\n-4 -4 8 0",
    ] {
        assert_eq!(
            floors(section),
            [0.0, 0.25, 0.5, 2.5, 0.0, 0.0, 3.0, 1.0],
            "{section}"
        );
    }
}

#[test]
fn a_wrong_height_is_told_with_its_place() {
    for (places, message) in [
        (
            "2,2 = wall height=33",
            "map:11: height is 33, but must be from -32 to 32",
        ),
        (
            "2,2 = floor height=high",
            "map:11: height: \"high\" is not a number",
        ),
        ("2,2 = light height=40", "map:11: a light's height is 40"),
        (
            "2,2 to 4,3 = floor height=2 + ceiling beams",
            "map:11: in cell 2,2, the ceiling at 1 is under its floor at 2; give",
        ),
        (
            "2,2 = floor height=2\n2,2 = ceiling height=1.5",
            "map:12: in cell 2,2, the ceiling at 1.5 is under its floor at 2",
        ),
        (
            "2,2 = floor height=2 + ceiling beams\n4,2 = ceiling beams top=2\n4,2 = urn on=roof",
            "map:11: in cell 2,2, the ceiling at 1 is under its floor at 2",
        ),
        (
            "2,2 = ceiling height=2 top=1",
            "map:11: in cell 2,2, the roof's top at 1 is under its ceiling at 2",
        ),
        (
            "2,2 = ceiling beams + lift to=2",
            "map:11: in cell 2,2, the lift travels to 2, over its ceiling at 1",
        ),
        (
            "0,2 = lift to=2",
            "map:11: in cell 0,2, a lift cannot share",
        ),
        (
            "2,2 = door height=-1",
            "map:11: in cell 2,2, the door or fence ends at -1",
        ),
        ("2,2 = lift", "map:11: a lift needs the height"),
        ("2,2 = lift to=1 seconds=0", "map:11: seconds is 0"),
        ("2,2 = stairs to=1", "map:11: stairs need the side"),
        ("2,2 = stairs nrth to=1", "did you mean \"north\"?"),
        ("2,2 = stairs north", "map:11: stairs need the height"),
        ("2,2 = stiars north", "did you mean \"stairs\"?"),
        ("2,2 = urn on=rof", "did you mean \"roof\"?"),
        (
            "2,2 = urn on=roof",
            "map:11: on=roof needs a ceiling with a top, and cell 2,2 has none",
        ),
        ("[heights]\n..\n.?", "map:13:2: \"?\" is not a height"),
        ("[heights]\nstep = 1\n..\n.z", "map:14:2: the height is 35"),
        (
            "[heights]\nsteps = 1",
            "map:12: \"steps\" is not step or base; did you mean",
        ),
        ("[heights]\n111111111", "map:12: 8,0 is outside the 8x6 map"),
        ("[settings]\nwall_height = 99", "map:12: wall_height is 99"),
    ] {
        let error = Level::from_text(&format!("{YARD}{places}"))
            .unwrap_err()
            .to_string();
        assert!(
            error.contains(message) && !error.contains("more error"),
            "{places}: {error}"
        );
    }
}

#[test]
fn in_version_1_the_words_only_earn_a_note() {
    let old = |lines: &str| {
        level(&format!(
            "ambient = #333\n#####\n#>..#\n#####\n[places]\n{lines}"
        ))
    };
    for (plain, worded) in [
        ("3,1 = wall brick", "3,1 = wall brick height=4"),
        ("2,1 = floor", "2,1 = floor height=-0.5 side=nothing.png"),
        (
            "2,1 = ceiling",
            "2,1 = ceiling height=high top=99 above=planks",
        ),
        ("2,1 = urn", "2,1 = urn on=roof"),
        ("", "2,1 = stairs north from=0 to=1"),
        ("", "2,1 = lift to=2.5 seconds=2"),
        ("", "[settings]\nceiling_height = 3"),
        ("", "[settings]\nwall_height = tall"),
        ("", "[heights]\n12345"),
    ] {
        let level = old(worded);
        assert!(
            !level.has_heights() && frames(&level) == frames(&old(plain)),
            "{worded}"
        );
        let is_told =
            |note: &String| note.starts_with("map:") && note.ends_with("need version = 2");
        assert!(
            !level.notes().is_empty() && level.notes().iter().all(is_told),
            "{:?}",
            level.notes()
        );
    }
    assert_eq!(
        old("2,1 = urn on=roof").things()[0].property("on"),
        Some("roof")
    );
    assert_eq!(
        old("[settings]\nwall_height = 2").property("wall_height"),
        Some("2")
    );
    assert!(frames(&old("2,1 = light height=0.1")) != frames(&old("2,1 = light")));
}

#[test]
fn a_flat_map_is_the_same_in_both_versions() {
    let old = std::fs::read_to_string("assets/maps/starter/level.map").unwrap();
    let new = old.replace("version = 1", "version = 2") + "0,0 to 3,3 = floor height=0";
    let [old, new] = [old, new].map(|map| level(&map));
    assert!(!new.has_heights() && new.is_barred(0, 0) && frames(&new) == frames(&old));
}

#[test]
fn the_version_holds_wherever_it_is_said() {
    let level = level("[legend]\nT = wall height=3\n[grid]\nT>#\n[settings]\nversion = 2");
    assert_eq!((shape(&level, 0, 0).0, level.notes()), (3.0, &[][..]));
}

fn tiled(version: u32, layers: &str) -> Level {
    let version =
        format!(r#"<properties><property name="version" value="{version}"/></properties>"#);
    let start = r#"<objectgroup><object type="start" x="96" y="96"/></objectgroup>"#;
    open(&Folder::new().write("a.tmx", tmx(&format!("{version}{layers}{start}"))))
}

#[test]
fn a_tiled_layer_gives_its_height_to_its_tiles() {
    let layer = walls(r#"encoding="csv""#, "1,1,1,1,1,0,0,1,1,1,1,1");
    let height = r#"<properties><property name="Height" value="2.5"/></properties><data"#;
    let tall = layer.replace("<data", height);
    assert_eq!(shape(&tiled(2, &tall), 0, 0).0, 2.5);
    assert_eq!(tiled(2, &tall).notes(), [""; 0]);
    let old = tiled(1, &tall);
    assert!(
        old.notes()[0].ends_with("need version = 2") && frames(&old) == frames(&tiled(1, &layer))
    );
}

#[test]
fn in_a_tiled_map_of_version_1_a_lift_is_its_makers_own_class() {
    let lift = r#"<objectgroup><object type="lift" x="128" y="64" width="64" height="64"><properties><property name="to" value="2"/></properties></object></objectgroup>"#;
    let old = tiled(1, lift);
    let marker = &old.things()[0];
    assert_eq!(
        (marker.role(), marker.property("to")),
        (Role::Marker, Some("2"))
    );
    assert!(!old.has_heights() && old.notes()[0].ends_with("need version = 2"));
    assert_eq!(tiled(2, lift).lifts()[0].cells(), [[2, 1]]);
}

#[test]
fn the_keep_opens_by_its_name_with_no_note() {
    for skill in 1..=4 {
        let keep = Campaign::open("Highkeep").unwrap().level(1, skill).unwrap();
        assert_eq!((keep.name(), keep.notes()), ("Highkeep", &[][..]));
    }
    let files = gridcast::Files::memory([("highkeep", "#>..#".as_bytes())]).unwrap();
    let own = Campaign::open_in(&files, "highkeep").unwrap();
    assert!(!own.level(1, 3).unwrap().has_heights());
}

/// A map of features that are each well formed, but need not fit together.
fn random_map(dice: &mut Rng) -> String {
    const FEATURES: [&str; 16] = [
        "wall #a00",
        "wall #a00 height=H",
        "floor height=H side=#0a0",
        "ceiling sky",
        "ceiling height=H",
        "ceiling #00a height=H top=H",
        "ceiling top=H side=#0aa",
        "stairs west from=H to=H",
        "lift to=H",
        "door #aa0 jamb=none",
        "fence #a0a",
        "secret #aaa",
        "exit #555",
        "passable",
        "light height=H",
        "decoration #fff elevation=H light=#fff",
    ];
    let ceiling = dice.choice(["sky", "#333"]).unwrap();
    let mut map = format!(
        "version = 2\nsky = #123\nfloor = #666\nceiling = {ceiling}\nceiling_height = {}\nwall_height = H\n",
        dice.u8(1..9)
    );
    map += "[legend]\n# = wall #777\n[grid]\n######\n#....#\n#.>..#\n#....#\n######\n[places]\n";
    for _ in 0..dice.u8(1..8) {
        let [x, y] = [dice.u8(..5), dice.u8(..4)];
        let (right, bottom) = (x + dice.u8(..2), y + dice.u8(..2));
        map += &format!(
            "{x},{y} to {right},{bottom} = {}\n",
            dice.choice(FEATURES).unwrap()
        );
    }
    while map.contains('H') {
        let height = dice
            .choice([-32.0, -1.0, 0.0, 0.3, 1.0, 1.0, 2.0, 2.5, 4.0, 32.0])
            .unwrap();
        map = map.replacen('H', &f64::to_string(&height), 1);
    }
    map
}

#[test]
fn any_mix_of_heights_is_drawn_or_is_refused_at_a_line() {
    let (mut dice, mut drawn) = (Rng::with_seed(13), 0);
    for _ in 0..300 {
        let map = random_map(&mut dice);
        match Level::from_text(&map) {
            Ok(level) => {
                let sprites = level.sprites();
                let view = level.view(8, 6, level.start(), level.look());
                let frame = Renderer::cpu().render(level.scene(), &view.with_sprites(&sprites));
                assert!(frame.is_ok(), "{frame:?} in\n{map}");
                for (ground, ceiling, top) in shapes(&level) {
                    let is_in_order =
                        ceiling.is_none_or(|it| it >= ground && top.is_none_or(|top| top >= it));
                    assert!(is_in_order, "{map}");
                }
                drawn += 1;
            }
            Err(error) => {
                let error = error.to_string();
                let line = error.split(':').nth(1).unwrap();
                assert!(line.parse::<u32>().is_ok(), "{error} in\n{map}");
            }
        }
    }
    assert!((100..300).contains(&drawn), "{drawn}");
}
