//! Finding and telling apart the editions in a folder.

use gridcast::Campaign;
use gridcast::wolf3d::{Data, Edition};

use super::synthetic::{Files, Map, SPEAR_SPRITES};
use crate::maps::zipping::{entries_of, entry, zip_of};
use crate::support::gridcast;

#[test]
fn the_extension_names_the_edition_and_its_rules() {
    for (files, edition, pack) in [
        (Files::wolf("WL1"), Edition::Shareware, "wolf3d-shareware"),
        (Files::wolf("WL3"), Edition::ThreeEpisodes, "wolf3d"),
        (Files::wolf("WL6"), Edition::SixEpisodes, "wolf3d"),
        (Files::spear("SDM"), Edition::SpearDemo, "spear"),
        (Files::spear("SOD"), Edition::Spear, "spear"),
        (Files::spear("SD2"), Edition::Spear, "spear"),
        (
            Files::wolf("WL6").with_pages(SPEAR_SPRITES),
            Edition::SpearDemo,
            "spear",
        ),
        (Files::wolf("SOD"), Edition::Shareware, "wolf3d-shareware"),
    ] {
        let campaign = Campaign::open(files.save()).unwrap();
        assert_eq!(campaign.wolf3d().unwrap().edition(), edition);
        assert_eq!(campaign.level(1, 1).unwrap().property("pack"), Some(pack));
    }
}

#[test]
fn a_zip_of_the_data_opens_as_its_folder_does() {
    let folder = tempfile::tempdir().unwrap();
    Files::shareware().save_in(folder.path(), str::to_lowercase);
    let (expected, path) = (Data::open(&folder).unwrap(), folder.path().join("wolf.zip"));
    let mut entries = entries_of(folder.path(), "Games\\Wolf3D\\");
    entries.extend([entry("order.txt", "#>.#"), entry("__MACOSX/VSWAP.WL6", [0])]);
    std::fs::write(&path, zip_of(&entries)).unwrap();

    let campaign = Campaign::open(&path).unwrap();
    assert_eq!(campaign.wolf3d().unwrap().hash(), expected.hash());
    assert_eq!(
        campaign.level(1, 3).unwrap().property("pack"),
        Some("wolf3d-shareware")
    );
    assert_eq!(Data::open(&path).unwrap().hash(), expected.hash());
}

#[test]
fn names_may_be_in_any_letter_case() {
    let spellings: [fn(&str) -> String; 3] = [str::to_owned, str::to_lowercase, |name| {
        name[..1].to_owned() + &name[1..].to_lowercase()
    }];
    let hashes = spellings.map(|spell| {
        let folder = tempfile::tempdir().unwrap();
        Files::shareware().save_in(folder.path(), spell);
        assert_eq!(
            Campaign::open(&folder)
                .unwrap()
                .level(1, 1)
                .unwrap()
                .notes(),
            [""; 0]
        );
        Data::open(&folder).unwrap().hash()
    });
    assert_eq!(hashes, [hashes[0]; 3]);
    let other_maps = Files::shareware().with_maps(&[Map::room().tile(5, 5, 2)], true);
    assert_ne!(Data::open(other_maps.save()).unwrap().hash(), hashes[0]);
}

#[test]
fn each_map_is_a_level_with_its_own_name_and_music() {
    let campaign = Campaign::open(
        Files::wolf("WL6")
            .with_maps(&vec![Map::room(); 60], false)
            .save(),
    )
    .unwrap();
    assert_eq!(campaign.level_count(), 60);
    for (number, track) in [
        (1, "3"),
        (9, "2"),
        (20, "1"),
        (30, "26"),
        (31, "3"),
        (60, "15"),
    ] {
        let level = campaign.level(number, 1).unwrap();
        assert_eq!(
            (level.name(), level.property("music")),
            (&*format!("Room {number}"), Some(track))
        );
    }
    for (number, skill, word) in [
        (0, 1, "level"),
        (61, 1, "60"),
        (1, 0, "skill"),
        (1, 5, "skill"),
    ] {
        assert!(
            campaign
                .level(number, skill)
                .unwrap_err()
                .to_string()
                .contains(word)
        );
    }
}

#[test]
fn naming_a_file_chooses_among_editions_and_the_choice_is_printed() {
    let folder = Files::shareware().save();
    Files::wolf("WL6").save_in(folder.path(), str::to_owned);
    Files::spear("SOD")
        .with_graphics(147, 0, &[])
        .with_audio(81, 24)
        .save_in(folder.path(), str::to_owned);
    Files::spear("SD3")
        .with_maps(&vec![Map::room(); 3], true)
        .save_in(folder.path(), str::to_lowercase);
    for (name, extension, levels) in [
        ("", "WL6", 1),
        ("AUDIOT.WL1", "WL1", 1),
        ("VSWAP.SOD", "SOD", 1),
        ("vswap.sd3", "SD3", 3),
    ] {
        let path = folder.path().join(name);
        assert_eq!(Campaign::open(&path).unwrap().level_count(), levels);
        let output = gridcast(&[
            &"render",
            &path,
            &"--size=8x5",
            &"--renderer=cpu",
            &"-o",
            &folder.path().join("a.png"),
        ]);
        let messages = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.success() && messages.contains(&format!("using the {extension} files")),
            "{messages}"
        );
    }
    let mission_pack = Data::open(folder.path().join("vswap.sd3")).unwrap();
    assert_eq!(
        (
            mission_pack.demo_count(),
            mission_pack.music(23).unwrap()[1]
        ),
        (4, 23)
    );
}

#[test]
fn a_whole_edition_is_preferred_to_strays_of_a_larger_one() {
    let folder = Files::wolf("WL1").save();
    Files::wolf("WL6")
        .without(&["VSWAP"])
        .save_in(folder.path(), str::to_owned);
    assert_eq!(Data::open(&folder).unwrap().edition(), Edition::Shareware);
}
