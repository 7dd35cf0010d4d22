//! Levels that are joined to each other.

use super::pilot::Errand::Go;
use super::*;
use crate::crawl::Input::{Back, Forward, Use};
use crate::crawl::monster::Deed;

fn cellar(way_back: &str) -> String {
    let legend = format!(
        "U = passage level={way_back} target=top id=foot facing=east\nk = gold_key\n% = lava damage=1000"
    );
    map(&legend, "####### #Uk%.># #######")
}

#[test]
fn a_level_that_is_left_keeps_its_state_in_a_save_too() {
    let legend = "V = passage level=Below\\CELLAR.map target=foot id=top facing=west\nh = hound\nG = door_gold";
    let hall = map(legend, "######### #.G>Dh.V# #########");
    let campaign = "version = 1\nlevels = ['hall.map', 'below/cellar.map']";
    let files = [
        ("campaign.toml", campaign),
        ("hall.map", &hall),
        ("below/cellar.map", &cellar("../hall.map")),
    ];
    // With its campaign file, and with none.
    for files in [&files[..], &files[1..]] {
        let mut pilot = play_files(files);
        assert_eq!(pilot.quest.campaign().level_count(), 2);
        pilot.run(&[Go([6, 1])]);
        let (health, seen) = (
            pilot.quest.crawl.health(),
            pilot.world().player.seen.clone(),
        );
        pilot.play(&[Forward]);
        pilot.wait(1000);
        assert_eq!(pilot.place(), (2, [1, 1]));
        pilot.play(&[Forward]);
        pilot.quest = through_a_save(&pilot.quest);
        pilot.play(&[Back]);

        assert_eq!(
            (pilot.place(), pilot.quest.crawl.health()),
            ((1, [7, 1]), health)
        );
        let world = pilot.world();
        assert!(world.monsters[0].deed == Deed::Dead && world.maze.doors[&[4, 1]].is_open);
        assert!(world.player.seen.is_superset(&seen));
        pilot.run(&[Go([1, 1])]);
    }
}

#[test]
fn a_player_who_falls_begins_again_where_they_came_in() {
    let hall = map(
        "O = hole level=cellar.map target=foot\n$ = coins",
        "##### #>$O# #####",
    );
    let mut pilot = play_files(&[("hall.map", &hall), ("cellar.map", &cellar("hall.map"))]);
    pilot.play(&[Forward; 3]);
    pilot.quest = through_a_save(&pilot.quest);
    pilot.play(&[Forward]);
    pilot.wait(1300);
    assert_eq!(pilot.quest.crawl.health(), 0);
    pilot.play(&[Use]);
    let kit = pilot.quest.crawl.kit();
    assert_eq!(
        (pilot.place(), kit.health, kit.gold, kit.keys),
        ((2, [1, 1]), 100, 10, 0)
    );
    assert!(pilot.world().taken.is_empty());
}

#[test]
fn the_exit_of_maps_with_no_campaign_file_is_the_end() {
    let hall = map(
        "V = passage level=cellar.map\nX = exit floor",
        "##### #V>X# #####",
    );
    let mut pilot = play_files(&[("hall.map", &hall), ("cellar.map", &cellar("hall.map"))]);
    pilot.play(&[Forward]);
    assert!(pilot.quest.is_won());
}

#[test]
fn a_passage_that_leads_nowhere_names_its_place_and_play_goes_on() {
    let campaign = "version = 1\nlevels = ['hall.map', 'cellar.map', 'broken.map']";
    for (words, cause) in [
        ("level=celar.map", "did you mean \"cellar.map\"?"),
        (
            "level=cellar.map target=fot",
            "in cellar.map, nothing has the id \"fot\"; did you mean \"foot\"?",
        ),
        (
            "level=attic.map",
            "is not among the levels of campaign.toml",
        ),
        ("level=broken.map", "broken.map:"),
    ] {
        let mut pilot = play_files(&[
            ("campaign.toml", campaign),
            (
                "hall.map",
                &map(&format!("V = passage {words}"), "##### #>V.# #####"),
            ),
            ("cellar.map", &cellar("hall.map")),
            ("attic.map", "#>#"),
            ("broken.map", "[legend]\n? = what\n[grid]\n#>?#"),
        ]);
        pilot.play(&[Forward]);
        let message = format!("{:#}", pilot.quest.take_mishap().unwrap());
        assert!(
            message.starts_with("hall.map:6:3: passage leads nowhere: "),
            "{message}"
        );
        assert!(message.contains(cause), "{message}");
        pilot.play(&[Forward]);
        assert!(pilot.place() == (1, [3, 1]) && pilot.quest.take_mishap().is_none());
    }
}

#[test]
fn a_hole_within_a_level_is_taken_by_the_player_and_shunned_by_monsters() {
    let legend = "O = hole target=pit\np = marker spot id=pit\nh = hound facing=west";
    let mut pilot = play_map(legend, "######## #>O.h#p# ########");
    pilot.wait(3000);
    assert!(pilot.world().monsters[0].motion.to.tile[0] > 2);
    pilot.play(&[Forward]);
    assert_eq!(pilot.place(), (1, [6, 1]));
}
