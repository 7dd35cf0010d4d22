use gridcast::{Campaign, Files, Frame, Renderer, View};
use serde_json::json;

use super::testing::ended;
use super::*;
use crate::game::Tally;
use crate::game::testing::{start, test_data};
use crate::ui::tests::painted;
use crate::ui::{Moment, Screen, Style};

const TALLY: Tally = Tally {
    floor: 3,
    seconds: 83,
    par: Some(120),
    kills: 100,
    secrets: 7,
    treasures: 64,
    bonus: 28_500,
};

/// Draws in letters that are each one colour, and reads the rows of a frame of 320 x 200 back.
fn read_back(rows: &[i32], draw: impl FnOnce(&mut Placard<'_>, &Lettering)) -> Vec<String> {
    let frame = painted([320, 200], |scene, canvas| {
        let lettering = Lettering::from_pictures(|picture| match picture {
            Picture::TallyLetter(it) => scene.add_texture(Texture::solid([it as u8, 1, 1])).ok(),
            _ => None,
        });
        draw(
            &mut blank(canvas, Fit::new([320, 200], 1.0)),
            &lettering.unwrap(),
        );
    });
    let letter = |column: u32, row: i32| match frame.pixel(8 * column, 8 * row as u32) {
        Some([letter, 1, 1, _]) => char::from(letter),
        _ => ' ',
    };
    let line = |&row| String::from_iter((0..40).map(|column| letter(column, row)));
    rows.iter().map(line).collect()
}

/// A wide letter fills two columns.
#[test]
fn a_floors_figures_are_in_the_originals_columns() {
    let rows = read_back(&[2, 7, 10, 12, 14, 18], |placard, letters| {
        tally::draw_floor(placard, letters, &TALLY, tally::Floor::Usual);
    });
    let expected = [
        "              fflloooorr  33            ",
        "              bboonnuuss  2288550000    ",
        "                ttiimmee  0011:2233     ",
        "                  ppaarr  0022:0000     ",
        "         kkiillll  rraattiioo  110000%% ",
        " ttrreeaassuurree  rraattiioo    6644%% ",
    ];
    assert_eq!(rows, expected);
}

#[test]
fn a_tally_half_counted_shows_half_of_each_figure() {
    let rows = read_back(&[16], |placard, letters| {
        let half = tally::counted(&TALLY, 0.5);
        tally::draw_floor(placard, letters, &half, tally::Floor::Secret);
    });
    assert_eq!(rows, ["          1144225500  bboonnuuss!       "]);
}

fn frame_of(game: &mut Game, moment: Moment) -> Frame {
    let draw = |scene: &Scene, view: &View<'_>| Ok(Renderer::cpu().render(scene, view)?);
    let style = Style::default();
    (Screen::default().compose(game, [200, 120], &style, &moment, |_| {}, draw)).unwrap()
}

/// Which of the skills, the loading card, the tally and the victory are the data's own, and how
/// many pages follow.
fn own_cards(campaign: &Campaign) -> ([bool; 4], usize) {
    let is_own = |game: &mut Game, subject| {
        let moment = Moment {
            subject,
            ..Moment::default()
        };
        frame_of(game, moment).pixel(0, 0) == Some(SURROUND)
    };
    let mut fresh = start(campaign.clone(), 1, 3);
    let mut left = ended(campaign.clone(), 1, json!({"Exit": {"secret": false}}));
    let mut won = ended(campaign.clone(), 1, "Won".into());
    let cards = [
        Cards::add_to(&mut fresh).skill_faces.is_some(),
        is_own(&mut fresh, Subject::Loading(0.5)),
        is_own(&mut left, Subject::Play),
        is_own(&mut won, Subject::Play),
    ];
    (cards, Screen::default().add_ending_pages(&mut won))
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn each_edition_shows_the_cards_that_its_files_have() {
    for (folder, expected) in [
        ("wolf3d-shareware", ([true; 4], 2)),
        ("spear-demo", ([true; 4], 0)),
        ("wolf3d-shareware-1.0", ([false; 4], 0)),
    ] {
        let campaign = Campaign::open(test_data(folder)).unwrap();
        assert_eq!(own_cards(&campaign), expected, "{folder}");
    }
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn a_damaged_chunk_costs_only_the_cards_that_need_it() {
    let read = |name| {
        (
            name,
            std::fs::read(test_data("wolf3d-shareware").join(name)).unwrap(),
        )
    };
    for (chunk, expected) in [
        (33, ([false, true, true, true], 2)),
        (146, ([true, false, true, true], 2)),
        (96, ([true, true, false, true], 2)),
        (97, ([true, true, true, false], 2)),
        (70, ([true, true, false, false], 2)),
        (11, ([true; 4], 0)),
        (1, ([true; 4], 0)),
    ] {
        let names = [
            "VGAHEAD.WL1",
            "VGAGRAPH.WL1",
            "VGADICT.WL1",
            "MAPHEAD.WL1",
            "GAMEMAPS.WL1",
            "VSWAP.WL1",
        ];
        let mut files = names.map(read);
        let entry = &files[0].1[3 * chunk..];
        let start = u32::from_le_bytes([entry[0], entry[1], entry[2], 0]) as usize;
        // The chunk's unpacked size.
        files[1].1[start..][..4].fill(0xFF);
        let campaign = Campaign::open_in(&Files::memory(files).unwrap(), "VSWAP.WL1").unwrap();
        assert_eq!(own_cards(&campaign), expected, "chunk {chunk}");
    }
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn the_hero_breathes_once_a_second() {
    let campaign = Campaign::open(test_data("wolf3d-shareware")).unwrap();
    let mut game = ended(campaign, 1, json!({"Exit": {"secret": false}}));
    let [out, inward, out_again] = [0.2, 0.7, 1.2].map(|card_seconds| {
        frame_of(
            &mut game,
            Moment {
                card_seconds,
                ..Moment::default()
            },
        )
    });
    assert!(out != inward && out == out_again);
}
