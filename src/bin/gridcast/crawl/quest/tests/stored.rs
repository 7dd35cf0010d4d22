//! Saves and recordings that are whole, damaged, or meant for something else.

use std::path::Path;

use serde_json::{Value, json};

use super::*;
use crate::crawl::Input::{self, *};
use crate::host::memory::MemoryStorage;
use crate::stored::recording::{AnyPlayback, Playback, Venue};
use crate::views::ViewName;

const LEGEND: &str = "V = passage level=b.map\n_ = plate target=a delay=1\nG = door id=a\n\
                      h = enemy ghoul picture=bones\n? = secret stone\n$ = coins\n% = lava damage=45\nL = lift to=0.2";
const ROOMS: &str = "######## #.$_G.h# #>?..L%# #%V..$.# ########";

fn rooms(first: &str) -> Campaign {
    let second = map(&LEGEND.replace("b.map", "a.map"), ROOMS);
    campaign_of(&[("a.map", &map(LEGEND, first)), ("b.map", &second)])
}

fn random_inputs(seed: u64, count: usize) -> Vec<Input> {
    let mut dice = fastrand::Rng::with_seed(seed);
    let inputs = [
        Forward, Forward, Back, StepLeft, StepRight, TurnLeft, Use, Attack,
    ];
    Vec::from_iter((0..count).map(|_| dice.choice(inputs).unwrap()))
}

fn open(file: &[u8], campaign: Campaign, view: Option<ViewName>) -> anyhow::Result<AnyPlayback> {
    let storage = MemoryStorage::default();
    storage.put("run.rec", file);
    let venue = Venue {
        campaign,
        is_campaign_named: true,
        view,
        options: Options::default(),
    };
    AnyPlayback::named(&storage, Path::new("run.rec"), venue)
}

fn refusal(file: &[u8], campaign: Campaign, view: Option<ViewName>) -> String {
    let played = open(file, campaign, view).and_then(|mut playback| {
        while playback.step()? {}
        Ok(())
    });
    format!("{:#}", played.unwrap_err())
}

#[test]
fn random_play_with_deaths_and_passages_replays_to_the_same_end() {
    let mut pilot = begin(rooms(ROOMS), Options::default(), 3);
    let (mut deaths, mut levels) = (0, std::collections::BTreeSet::new());
    for input in random_inputs(1, 150) {
        pilot.play(&[input]);
        deaths += u32::from(pilot.quest.crawl.health() == 0);
        levels.insert(pilot.quest.number());
    }
    assert!(deaths > 0 && levels.len() == 2);
    let file = pilot.recording.file(&pilot.quest).unwrap();
    assert!(file.starts_with(b"gridcast recording 4\n"));
    let mut playback = open(&file, rooms(ROOMS), None).unwrap();
    while playback.step().unwrap() {}
    let AnyPlayback::Crawler(playback) = playback else {
        panic!("it plays in the free view");
    };
    assert_eq!(playback.quest.state_hash(), pilot.quest.state_hash());
}

#[test]
fn a_recording_that_does_not_fit_is_refused_with_the_cause() {
    let mut pilot = begin(rooms(ROOMS), Options::default(), 3);
    pilot.play(&[StepLeft, Forward]);
    let file = pilot.recording.file(&pilot.quest).unwrap();
    pilot.quest.crawl.set_health(5);
    let unfaithful = pilot.recording.file(&pilot.quest).unwrap();
    let free_demo = std::fs::read("assets/demos/1.rec").unwrap();
    let (free, crawler) = (Some(ViewName::Free), Some(ViewName::Crawler));
    for (message, cause) in [
        (
            refusal(&file[..file.len() - 1], rooms(ROOMS), None),
            "it is damaged",
        ),
        (
            refusal(&unfaithful, rooms(ROOMS), None),
            "the game ended otherwise",
        ),
        (
            refusal(&file, rooms(&ROOMS.replace('h', ".")), None),
            "it belongs to other data: level 1",
        ),
        (
            refusal(&file, rooms(ROOMS), free),
            "it was recorded in the crawler view",
        ),
        (
            refusal(&free_demo, Campaign::built_in(), crawler),
            "it was recorded in the free view",
        ),
    ] {
        assert!(
            message.starts_with(&format!("run.rec: {cause}")),
            "{message}"
        );
    }
    let undercroft = Campaign::built_in_named("undercroft").unwrap();
    let cause = Playback::demo(undercroft, 1, None).err().unwrap();
    assert!(format!("{cause:#}").contains("recorded in the crawler view"));
}

#[test]
fn a_save_outlasts_new_pictures_texts_and_decorations() {
    let plain = map(
        "$ = coins\n, = passable\nS = sign text=a",
        "###### #,>$$S ######",
    );
    let adorned = map(
        "$ = coins\n, = bones\nS = sign text=b",
        "222222 2,>$$S 222222",
    );
    let mut pilot = play_files(&[("a.map", &plain)]);
    pilot.play(&[Forward]);
    let edited = campaign_of(&[("a.map", &adorned)]);
    let mut pilot =
        Pilot::new(Quest::resume(edited, Options::default(), pilot.quest.state()).unwrap());
    pilot.wait(100);
    assert_eq!(pilot.quest.crawl.kit().gold, 10);
    pilot.play(&[Forward]);
    assert_eq!(pilot.quest.crawl.kit().gold, 20);
}

/// The JSON pointer of every number in a value, apart from the many of what was seen.
fn numbers_in(value: &Value, at: String, found: &mut Vec<String>) {
    match value {
        Value::Number(_) => found.push(at),
        Value::Array(items) if !at.ends_with("seen") => (items.iter().enumerate())
            .for_each(|(index, it)| numbers_in(it, format!("{at}/{index}"), found)),
        Value::Object(fields) => {
            (fields.iter()).for_each(|(name, it)| numbers_in(it, format!("{at}/{name}"), found))
        }
        _ => {}
    }
}

#[test]
fn a_save_with_a_wild_number_is_refused_or_plays_on() {
    let mut pilot = begin(rooms(ROOMS), Options::default(), 3);
    pilot.play(&[Use, StepLeft, Forward, Forward]);
    let (whole, mut numbers) = (json!(pilot.quest.visit().memory), Vec::new());
    numbers_in(&whole, String::new(), &mut numbers);
    let wild = [
        json!(0),
        json!(i32::MAX),
        json!(i32::MIN),
        json!(u32::MAX),
        json!(u64::MAX),
    ];
    let mut outcomes = [0; 2];
    for (pointer, number) in numbers
        .iter()
        .flat_map(|at| wild.iter().map(move |it| (at, it)))
    {
        let mut json = whole.clone();
        *json.pointer_mut(pointer).unwrap() = number.clone();
        let Ok(memory) = serde_json::from_value(json) else {
            continue;
        };
        let is_taken = pilot.quest.crawl.recall(&memory).is_ok();
        outcomes[usize::from(is_taken)] += 1;
        if is_taken {
            pilot.play(&[Attack]);
            pilot.quest.crawl.frame([32, 20], gridcast::Look::Classic);
        }
    }
    assert!(outcomes.iter().all(|&count| count > 20), "{outcomes:?}");
}
