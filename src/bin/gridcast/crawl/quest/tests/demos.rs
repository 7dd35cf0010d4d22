//! The recordings of the built-in dungeons, and the routes that they are made from.

use std::path::Path;

use gridcast::Side::{East, North, South, West};
use gridcast::internal::dungeon_campaign;

use super::pilot::Errand::{self, Go, Read, Step, Use, Wait};
use super::*;
use crate::crawl::TICKS_PER_SECOND;
use crate::host::memory::MemoryStorage;
use crate::stored::recording::{AnyPlayback, CrawlPlayback, Venue};

const HARDEST_SKILL: u32 = 4;
const FRAME_SIZE: [u32; 2] = [96, 60];

#[rustfmt::skip]
const UNDERCROFT: &[Errand] = &[
    // The hall: the lever in the library opens the stair.
    Wait(2000), Go([7, 15]), Read(West), Go([8, 12]), Go([7, 6]), Read(West),
    Go([2, 6]), Use(West), Go([3, 8]), Use(South), Go([13, 9]), Step(South), Wait(1500),
    // The cistern: the sluice, the three plates, and the island with the silver key.
    Go([8, 5]), Go([6, 5]), Read(West), Go([10, 5]), Use(East), Go([9, 11]), Read(East),
    Go([9, 13]), Go([7, 13]), Go([7, 12]), Go([7, 13]), Go([7, 17]), Read(North),
    Go([6, 18]), Step(West), Go([5, 20]), Use(West), Go([8, 20]), Use(South), Go([9, 20]), Step(East),
    Go([12, 15]), Use(East), Go([7, 13]), Go([7, 11]), Use(West), Go([8, 2]), Step(North),
    // The hall again, and the hole in its chapel.
    Go([7, 15]), Use(North), Go([9, 15]), Use(East), Go([9, 2]), Read(East), Go([8, 2]), Step(North), Wait(1500),
    // The forge: both bellows, the back stair, the keeper and the hoist.
    Go([6, 17]), Read(West), Go([4, 18]), Go([2, 18]), Go([2, 15]), Use(North), Go([2, 16]), Use(West),
    Go([2, 18]), Go([4, 18]), Go([12, 16]), Use(East), Go([10, 15]), Use(North),
    Go([8, 18]), Use(East), Go([7, 20]), Step(South), Step(East),
    Go([10, 18]), Use(South), Go([7, 9]), Go([7, 6]), Read(East), Go([7, 5]), Use(West), Wait(3400),
    Go([7, 1]), Wait(3000),
];

#[rustfmt::skip]
const DUNGEON: &[Errand] = &[
    Wait(2000), Go([3, 15]), Go([3, 8]), Go([16, 14]), Go([15, 11]), Use(North), Wait(2000),
    Go([14, 9]), Go([16, 9]), Go([9, 4]), Go([9, 1]), Wait(3000),
];

/// Each campaign with the folder of its demo and its route.
fn dungeons() -> [(Campaign, &'static str, &'static [Errand]); 2] {
    let undercroft = Campaign::built_in_named("undercroft").unwrap();
    [
        (undercroft, "undercroft", UNDERCROFT),
        (dungeon_campaign(), "dungeon", DUNGEON),
    ]
}

fn win(campaign: Campaign, route: &[Errand], skill: u32) -> Pilot {
    let mut pilot = begin(campaign, Options::default(), skill);
    pilot.run(route);
    assert!(pilot.quest.is_won(), "skill {skill}: {:?}", pilot.place());
    pilot
}

fn demo_of(campaign: Campaign) -> Box<CrawlPlayback> {
    let venue = Venue {
        campaign,
        is_campaign_named: true,
        view: None,
        options: Options::default(),
    };
    match AnyPlayback::named(&MemoryStorage::default(), Path::new("1"), venue).unwrap() {
        AnyPlayback::Crawler(playback) => playback,
        AnyPlayback::Free(..) => panic!("the demo is of the free view"),
    }
}

/// A released demo is frozen, so this is for a dungeon that is not released yet.
#[test]
#[ignore = "writes to assets/demos when GRIDCAST_UPDATE_DEMOS is set"]
fn record_the_dungeons() {
    for (campaign, folder, route) in dungeons() {
        let mut pilot = win(campaign, route, HARDEST_SKILL);
        let (file, folder) = (
            pilot.recording.file(&pilot.quest).unwrap(),
            Path::new("assets/demos").join(folder),
        );
        if std::env::var_os("GRIDCAST_UPDATE_DEMOS").is_some() {
            std::fs::create_dir_all(&folder).unwrap();
            std::fs::write(folder.join("1.rec"), &file).unwrap();
        }
        assert!(std::fs::read(folder.join("1.rec")).unwrap() == file);
    }
}

#[test]
fn the_undercroft_can_be_won_at_the_gentlest_skill_too() {
    let [(campaign, _, route), _] = dungeons();
    let pilot = win(campaign, route, 1);
    let figures = pilot.quest.crawl.show().figures();
    assert!(figures.contains("Secrets 1/1   Gold 650"), "{figures}");
}

#[test]
fn each_demo_wins_with_the_same_pixels_on_every_back_end() {
    let mut renderers = [
        Renderer::reference(),
        Renderer::cpu(),
        Renderer::gpu().unwrap(),
    ];
    for (campaign, name, _) in dungeons() {
        let (mut demo, mut ticks) = (demo_of(campaign), 0_u32);
        assert_eq!(demo.quest.skill(), HARDEST_SKILL);
        while demo.step().unwrap() {
            if ticks.is_multiple_of(TICKS_PER_SECOND) {
                let crawl = &mut demo.quest.crawl;
                let draw = |renderer| {
                    crawl
                        .render(renderer, FRAME_SIZE, &Style::default())
                        .unwrap()
                };
                let [reference, cpu, gpu] = renderers.each_mut().map(draw);
                assert!(cpu.rgba() == reference.rgba(), "{name}, CPU, tick {ticks}");
                assert!(gpu.rgba() == reference.rgba(), "{name}, GPU, tick {ticks}");
            }
            ticks += 1;
        }
        assert!(demo.quest.is_won(), "{name}");
    }
}

/// The last step checks the hash of the end, which the demo got with no save on its way.
#[test]
fn a_save_in_a_wires_delay_or_a_lifts_ride_goes_on_to_the_same_end() {
    let [(campaign, ..), _] = dungeons();
    let (mut demo, mut saves) = (demo_of(campaign), [0; 2]);
    while demo.step().unwrap() {
        let world = &demo.quest.crawl.world;
        // The sluice is up, and its timer runs, as the player first passes under it.
        let is_delayed = demo.quest.number() == 2 && world.player.motion.to.tile == [8, 9];
        let is_riding = world
            .maze
            .relief
            .lifts
            .iter()
            .any(|it| it.is_moving() && it.height > 20_000);
        for (count, is_due) in saves.iter_mut().zip([is_delayed, is_riding]) {
            *count += u32::from(is_due);
            if is_due && *count == 1 {
                let before = frame(&mut demo.quest, false);
                demo.quest = through_a_save(&demo.quest);
                assert!(frame(&mut demo.quest, false) == before);
            }
        }
    }
    assert!(saves.iter().all(|&count| count > 0) && demo.quest.is_won());
}
