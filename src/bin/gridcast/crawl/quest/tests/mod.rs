//! Whole games: wires, passages, packs, saves and recordings.

mod demos;
mod packs;
mod passages;
mod pilot;
mod stored;
mod wires;

use gridcast::{Campaign, Files, Frame, Renderer};

use super::{Quest, State};
use crate::crawl::Options;
use crate::ui::Style;
use pilot::Pilot;

/// A map of version 2, from the lines of its legend and the rows of its grid.
fn map(legend: &str, grid: &str) -> String {
    let grid = grid.replace(' ', "\n");
    format!("version = 2\n[legend]\n{legend}\n[grid]\n{grid}")
}

/// The campaign that the first of some files stands for.
fn campaign_of(files: &[(&str, &str)]) -> Campaign {
    let store = Files::memory(
        files
            .iter()
            .map(|&(name, text)| (name, text.as_bytes().to_vec())),
    )
    .unwrap();
    Campaign::open_in(&store, files[0].0).unwrap()
}

fn begin(campaign: Campaign, options: Options, skill: u32) -> Pilot {
    let level = campaign.level(1, skill).unwrap();
    Pilot::new(Quest::new(campaign, options, level, 1, skill).unwrap())
}

fn play_files(files: &[(&str, &str)]) -> Pilot {
    begin(campaign_of(files), Options::default(), 3)
}

fn play_map(legend: &str, grid: &str) -> Pilot {
    play_files(&[("a.map", &map(legend, grid))])
}

/// The same quest, after a save and a load.
fn through_a_save(quest: &Quest) -> Quest {
    let state: State = serde_json::from_value(serde_json::json!(quest.state())).unwrap();
    Quest::resume(quest.campaign.clone(), quest.crawl.options.clone(), state).unwrap()
}

fn frame(quest: &mut Quest, hud: bool) -> Frame {
    let style = Style {
        hud,
        ..Style::default()
    };
    (quest.crawl.render(&mut Renderer::cpu(), [224, 136], &style)).unwrap()
}
