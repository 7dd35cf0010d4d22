use gridcast::testing::assert_golden;
use gridcast::{Role, Side};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const GRID: [&str; 4] = ["##2###", "#>.D.3", "#..#.#", "######"];

fn separated(rows: &[impl AsRef<str>], between_cells: &str, between_rows: &str) -> String {
    let row = |row: &str| Vec::from_iter(row.chars().map(String::from)).join(between_cells);
    Vec::from_iter(rows.iter().map(|text| row(text.as_ref()))).join(between_rows)
}

#[test]
fn a_grid_gives_one_frame_however_it_was_saved() {
    let (folder, clean) = (Folder::new(), GRID.join("\n"));
    let expected = frames(&open(&folder.write("clean.map", &clean)));
    for text in [
        GRID.join("\r\n") + "\r\n",
        format!("\u{feff}{clean}"),
        format!("\n\n{}\n\n", GRID.join("\n\n")),
        GRID.join("  \t\n"),
        format!("My first level\n{clean}"),
        format!("version = 1\n[GRID]\n{clean}"),
        clean.replace('.', " "),
        clean.replace('.', "0").replace('#', "1"),
        separated(&GRID, " ", "\n"),
        separated(&GRID, ",", "\r\n"),
        separated(&GRID, ", ", ",\n"),
        separated(&GRID, ";", "\n"),
        format!("My report\n\"\"\n{}\n\"\"", separated(&GRID, ",", "\n")),
        separated(&GRID, "\t", "\n"),
    ] {
        assert!(
            frames(&open(&folder.write("saved.map", &text))) == expected,
            "{text:?}"
        );
    }
}

#[test]
fn a_map_and_its_campaign_may_be_utf_16() {
    let folder = Folder::new();
    let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(bytes))
    };
    folder.write("a.map", wide("name = Château\r\n#>#", u16::to_be_bytes));
    let campaign = wide("version = 1\nlevels = ['a.map']", u16::to_le_bytes);
    assert_eq!(open(&folder.write("all.toml", campaign)).name(), "Château");
}

#[test]
fn a_new_project_and_a_folder_of_one_map_open_by_their_folders() {
    let folder = Folder::new();
    folder.write("hall.map", "#>#");
    assert_eq!(open(folder.0.path()).name(), "hall");
    folder.write("yard.map", "#>#");
    let error = Campaign::open(folder.0.path()).unwrap_err().to_string();
    assert!(
        error.contains("holds 2 maps") && error.ends_with("yard.map"),
        "{error}"
    );
    let keep = folder.0.path().join("keep");
    Level::write_starter(&keep).unwrap();
    assert_eq!(open(&keep).sources()[0], keep.join("level.map"));
}

#[test]
fn a_legend_and_places_say_what_stands_where() {
    let level = Level::from_text(
        "name = Vault\n[legend]\nG = door key=gold\nk = gold_key\ns = sentry facing=north patrol skill=3\n\
         h = hound skill=4\n[grid]\n#######\n#>kGsh#\n#######\n[places]\n1,1 to 2,1 = ceiling sky + north brick",
    )
    .unwrap();
    let things = Vec::from_iter(
        level
            .things()
            .iter()
            .map(|thing| (thing.role(), thing.kind(), thing.position()[0])),
    );
    assert_eq!(
        things,
        [
            (Role::Pickup, "gold_key", 2.5),
            (Role::Door, "door", 3.5),
            (Role::Enemy, "sentry", 4.5)
        ]
    );
    let [_, door, sentry] = level.things() else {
        unreachable!()
    };
    assert_eq!(
        (
            door.property("key"),
            sentry.degrees(),
            sentry.property("patrol")
        ),
        (Some("gold"), 90.0, Some("true"))
    );
    let cells = [2, 3].map(|x| level.scene().cell(x, 1).unwrap());
    assert_eq!(cells.map(|cell| cell.ceiling().is_some()), [false, true]);
    assert!(
        level.name() == "Vault" && cells[0].face(Side::North).is_some() && level.notes().is_empty()
    );
}

#[test]
fn the_stored_samples_of_version_1_open_whole() {
    let campaign = Campaign::open("tests/formats/campaign-1.toml").unwrap();
    assert_eq!(
        (campaign.name(), campaign.ending(), campaign.level_count()),
        ("Samples", Some("The end."), 2)
    );
    for (number, name) in [(1, "map-1"), (2, "tiled-1")] {
        let level = campaign.level(number, 4).unwrap();
        assert_eq!(
            (level.notes(), level.things().len(), level.property("music")),
            (&[][..], 7, Some("forge"))
        );
        assert_golden(&frames(&level)[0], format!("tests/golden/{name}.png"));
    }
}

#[test]
fn likely_slips_are_told() {
    let level = Level::from_text("[legend]\nG = door kye=gold\nG = door\n[grid]\n#>G#").unwrap();
    let expected = [
        "map:2: gridcast itself has no property called \"kye\"; did you mean \"key\"?",
        "map:3: this replaces the symbol's meaning from line 2",
    ];
    assert_eq!(level.notes(), expected);
}

#[test]
fn a_slip_in_a_campaigns_view_is_told() {
    let folder = Folder::new();
    folder.write("a.map", "#>#");
    let level = open(&folder.write(
        "all.toml",
        "version = 1\nview = 'crawl'\nlevels = ['a.map']",
    ));
    assert!(level.notes()[0].ends_with("is left out; did you mean \"crawler\"?"));
}

#[test]
fn an_exit_leads_to_a_level_by_its_name_or_number() {
    let folder = Folder::new();
    let campaign =
        Campaign::open(folder.write("all.toml", "version = 1\nlevels = ['a.map', 'deep/b.map']"))
            .unwrap();
    let next = |next: &str| {
        folder.write("a.map", format!("secret_next = {next}\n#>#"));
        campaign
            .level(1, 3)
            .map(|level| level.property("secret_next").unwrap().to_owned())
    };
    assert_eq!(
        ["2", "B", "b.map", "deep/b.map", "end"].map(|name| next(name).unwrap()),
        ["2", "2", "2", "2", "end"]
    );
    assert!(["3", "c.map"].iter().all(|name| {
        next(name)
            .unwrap_err()
            .to_string()
            .contains("a.map: secret_next is")
    }));
}

#[test]
fn render_draws_the_enemy_that_a_pack_defines() {
    let folder = Folder::new();
    folder.write("pack.toml", "version = 1\nactors.firebrand.like = 'Sentry'");
    let [ours, built_in] = ["enemy firebrand", "sentry"].map(|enemy| {
        let map = folder.write(
            "a.map",
            format!("pack = pack.toml\n[legend]\nf = {enemy} facing=west\n[grid]\n#>.f#"),
        );
        let output = crate::support::gridcast(&[
            &"render",
            &map,
            &"--size=64x40",
            &"-o",
            &map.with_extension("png"),
        ]);
        assert_eq!(
            String::from_utf8(output.stderr).unwrap().lines().count(),
            1,
            "only that it drew"
        );
        Frame::open(map.with_extension("png")).unwrap()
    });
    assert!(ours == built_in);
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_grid_has_its_walls_where_it_says(
        inside in prop::collection::vec("[#.0]{5}", 1..6),
        between_cells in prop::sample::select(&["", " ", ",", ";", "\t"][..]),
        between_rows in prop::sample::select(&["\n", "\r\n", " \n\n"][..]),
    ) {
        let rows = [vec!["#^####".to_owned()], inside.iter().map(|row| format!("#{row}")).collect()].concat();
        let level = Level::from_text(&separated(&rows, between_cells, between_rows)).unwrap();
        prop_assert_eq!(level.scene().size(), [6, rows.len() as u32]);
        for (y, row) in (0..).zip(&rows) {
            prop_assert!((0..).zip(row.chars()).all(|(x, symbol)| level.is_solid(x, y) == (symbol == '#')));
        }
    }
}
