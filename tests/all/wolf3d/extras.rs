//! Sprites, pictures, demos and sounds.

use gridcast::wolf3d::{Data, Picture};

use super::synthetic::{Files, alone, colour, number_on, texels};
use crate::support::test_data;

fn sprite_slot(data: &Data, number: u32) -> Option<u16> {
    data.sprite(number)
        .map(alone)
        .map(|(scene, texture)| number_on(&scene, texture))
}

#[test]
fn a_sprite_is_clear_but_for_its_posts() {
    let data = Data::open(Files::wolf("WL6").save()).unwrap();
    let (scene, texture) = alone(data.sprite(0x123).unwrap());
    let drawn = texels(&scene, texture)
        .into_iter()
        .enumerate()
        .filter(|texel| texel.1 != [255, 0, 255]);
    let expected = [(1, 0, 1), (1, 1, 2), (1, 2, 3), (2, 40, 2), (2, 41, 3)];
    assert_eq!(
        drawn.collect::<Vec<_>>(),
        expected.map(|(x, y, index)| (y * 64 + x, colour(index)))
    );
    assert_eq!(
        [436, u32::MAX].map(|number| sprite_slot(&data, number)),
        [None; 2]
    );
}

#[test]
fn early_versions_are_given_the_numbers_of_the_last() {
    let slots = |sprites, pictures| {
        let data = Data::open(
            Files::wolf("WL1")
                .with_pages(sprites)
                .with_graphics(pictures, 0, &[])
                .save(),
        )
        .unwrap();
        [0, 1, 2, 296, 416, 435].map(|number| sprite_slot(&data, number))
    };
    assert_eq!(slots(436, 144), [0, 1, 2, 296, 416, 435].map(Some));
    assert_eq!(slots(410, 141), [0, 1, 2, 296, 390, 409].map(Some));
    assert_eq!(
        slots(409, 136),
        [Some(0), None, Some(1), Some(295), Some(389), Some(408)]
    );
}

#[test]
fn pictures_and_demos_are_found_in_each_numbering() {
    let wanted = [
        Picture::StatusBar,
        Picture::Weapon(0),
        Picture::BlankDigit,
        Picture::Face(0),
        Picture::Paused,
    ];
    for (files, pictures, chunks, demos) in [
        (Files::wolf("WL1"), 144, [98, 103, 110, 121, 145], 151..=154),
        (Files::wolf("WL6"), 132, [86, 91, 98, 109, 133], 139..=142),
        (Files::wolf("WL6"), 141, [95, 100, 107, 118, 142], 148..=151),
        (Files::wolf("WL1"), 136, [90, 95, 102, 113, 137], 144..=147),
        (Files::spear("SDM"), 125, [76, 79, 86, 97, 126], 132..=132),
        (
            Files::spear("SOD"),
            147,
            [90, 101, 108, 119, 148],
            164..=167,
        ),
    ] {
        let data = Data::open(files.with_graphics(pictures, 7, &[]).save()).unwrap();
        data.verify().unwrap();
        assert_eq!(
            wanted.map(|picture| data.picture(picture).unwrap().size()[1]),
            chunks
        );
        assert_eq!(
            data.picture(Picture::Digit(9)).unwrap().size()[1],
            chunks[2] + 10
        );
        assert!(
            (1..=data.demo_count())
                .map(|number| data.demo(number).unwrap()[0])
                .eq(demos)
        );
        assert!(data.demo(0).is_err() && data.demo(data.demo_count() + 1).is_err());
        assert!(data.picture(Picture::Digit(10)).is_err());
    }
}

#[test]
fn a_pictures_four_planes_interleave() {
    let (scene, texture) = alone(
        Data::open(Files::shareware().save())
            .unwrap()
            .picture(Picture::Title)
            .unwrap(),
    );
    assert_eq!(
        texels(&scene, texture),
        [0, 1, 2, 3, 4, 5, 6, 7].map(colour).repeat(99)
    );
}

#[test]
fn spears_title_is_two_pictures_in_colours_of_its_own() {
    let blues = (0..=255)
        .flat_map(|index| [0, 0, index * u8::from(index < 8) * 9])
        .collect();
    let data = Data::open(
        Files::spear("SDM")
            .with_graphics(125, 0, &[(131, blues)])
            .save(),
    )
    .unwrap();
    let (scene, texture) = alone(data.picture(Picture::Title).unwrap());
    assert_eq!(texels(&scene, texture)[(74 + 75) * 8 - 1], [0, 0, 255]);
}

#[test]
fn sounds_and_tracks_are_cut_to_their_stated_lengths() {
    for (files, sounds, tracks) in [
        (Files::wolf("WL6"), 87, 27),
        (Files::wolf("WL1"), 73, 27),
        (Files::spear("SOD"), 81, 24),
    ] {
        let data = Data::open(files.with_audio(sounds, tracks).save()).unwrap();
        assert_eq!(data.adlib_sound(12).unwrap()[23..], [12]);
        assert_eq!(
            data.music(u32::from(tracks) - 1).unwrap(),
            [0xA1, tracks - 1, 9, 0]
        );
        assert!(data.adlib_sound(sounds.into()).is_err() && data.music(tracks.into()).is_err());
        assert_eq!(
            data.digitised_sound(24).unwrap(),
            [vec![200; 4096], vec![60; 904]].concat()
        );
        // One has a sample that the file leaves out, and one has none.
        assert_eq!(
            [21, 12].map(|sound| data.digitised_sound(sound)),
            [None, None]
        );
    }
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn all_of_the_real_data_decodes() {
    for (folder, sprites, demos) in [("wolf3d-shareware", 226, 4), ("spear-demo", 158, 1)] {
        let data = Data::open(test_data(folder)).unwrap();
        data.verify().unwrap();
        assert_eq!(
            (
                (0..500).filter_map(|number| data.sprite(number)).count(),
                data.demo_count()
            ),
            (sprites, demos)
        );
        let sizes = [
            Picture::Title,
            Picture::StatusBar,
            Picture::Weapon(3),
            Picture::SilverKey,
            Picture::Face(22),
        ]
        .map(|picture| data.picture(picture).unwrap().size());
        assert_eq!(sizes, [[320, 200], [320, 40], [48, 24], [8, 16], [24, 32]]);
    }
}
