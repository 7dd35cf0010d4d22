//! What each page of the menu holds.

use super::dials::DIALS;
use crate::app::input::Action;
use crate::app::settings::Settings;
use crate::app::stage::{BuiltIn, Kind, SKILL_NAMES, Stage};
use crate::profile::Profile;
use crate::stored::saves::{NUMBERED_SLOTS, Slot};

const SKILLS: [(&str, &str); 4] = [
    (SKILL_NAMES[0], "Few enemies, and their blows barely hurt"),
    (SKILL_NAMES[1], "Few enemies, at full strength"),
    (SKILL_NAMES[2], "More enemies"),
    (SKILL_NAMES[3], "Every enemy there is"),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Page {
    /// Before play has begun.
    Title,
    Pause,
    Campaigns,
    Episodes,
    Skills {
        level: u32,
    },
    Save,
    Overwrite(Slot),
    Load,
    Options,
    Controls,
}

/// What the menu asks of the rest of the program.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Order {
    Play,
    Begin { level: u32, skill: u32 },
    ChangeTo(BuiltIn),
    Save(Slot),
    Load(Slot),
    KeepSettings,
    Quit,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Choice {
    Order(Order),
    Open(Page),
    Back,
    /// An index into [`DIALS`].
    Turn(usize),
    Bind(Action),
    RestoreOptions,
    RestoreControls,
    Nothing,
}

pub struct Row {
    pub label: String,
    pub value: String,
    pub hint: &'static str,
    pub choice: Choice,
}

fn row(label: impl Into<String>, choice: Choice) -> Row {
    Row {
        label: label.into(),
        value: String::new(),
        hint: "",
        choice,
    }
}

impl Page {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Title | Self::Pause => "gridcast",
            Self::Campaigns => "Campaign",
            Self::Episodes => "Episode",
            Self::Skills { .. } => "Skill",
            Self::Save => "Save game",
            Self::Overwrite(_) => "Replace this save?",
            Self::Load => "Load game",
            Self::Options => "Options",
            Self::Controls => "Controls",
        }
    }

    /// Whether its rows have values beside them.
    pub fn is_table(self) -> bool {
        matches!(
            self,
            Self::Save | Self::Load | Self::Options | Self::Controls
        )
    }

    pub fn rows(self, stage: &dyn Stage, settings: &Settings) -> Vec<Row> {
        let numbered =
            (1..=NUMBERED_SLOTS).map(|number| (format!("Slot {number}"), Slot::Numbered(number)));
        let slot_row = |(label, slot), [if_empty, if_full]: [Choice; 2]| match stage.describe(slot)
        {
            Some(value) => Row {
                value,
                ..row(label, if_full)
            },
            None => Row {
                value: "empty".into(),
                ..row(label, if_empty)
            },
        };
        match self {
            Self::Title | Self::Pause => self.main_rows(stage),
            Self::Campaigns => campaign_rows(stage),
            Self::Episodes => (1..)
                .zip(episodes(stage))
                .map(|(number, level)| (number, Page::Skills { level }))
                .map(|(number, page)| row(format!("Episode {number}"), Choice::Open(page)))
                .collect(),
            Self::Skills { level } => (1..)
                .zip(SKILLS)
                .map(|(skill, (name, hint))| Row {
                    hint,
                    ..row(name, Choice::Order(Order::Begin { level, skill }))
                })
                .collect(),
            Self::Save => numbered
                .map(|(label, slot)| {
                    slot_row(
                        (label, slot),
                        [
                            Choice::Order(Order::Save(slot)),
                            Choice::Open(Self::Overwrite(slot)),
                        ],
                    )
                })
                .collect(),
            Self::Overwrite(slot) => {
                vec![
                    row("Replace it", Choice::Order(Order::Save(slot))),
                    row("Keep it", Choice::Back),
                ]
            }
            Self::Load => [
                ("Quick save".into(), Slot::Quick),
                ("Level start".into(), Slot::LevelStart),
            ]
            .into_iter()
            .chain(numbered)
            .map(|(label, slot)| {
                slot_row(
                    (label, slot),
                    [Choice::Nothing, Choice::Order(Order::Load(slot))],
                )
            })
            .collect(),
            Self::Options => (DIALS.iter().enumerate())
                .map(|(index, dial)| Row {
                    value: (dial.show)(settings),
                    hint: dial.hint,
                    ..row(dial.label, Choice::Turn(index))
                })
                .chain([row("Restore defaults", Choice::RestoreOptions)])
                .collect(),
            Self::Controls => (Action::ALL.iter())
                .map(|&action| {
                    let names: Vec<String> = settings
                        .controls
                        .controls(action)
                        .iter()
                        .map(ToString::to_string)
                        .collect();
                    let hint = "Enter adds a control; Delete clears them";
                    Row {
                        value: names.join(", "),
                        hint,
                        ..row(action.label(), Choice::Bind(action))
                    }
                })
                .chain([row("Restore defaults", Choice::RestoreControls)])
                .collect(),
        }
    }

    fn main_rows(self, stage: &dyn Stage) -> Vec<Row> {
        let (is_title, kind) = (self == Self::Title, stage.kind());
        let new_game = if episodes(stage).len() > 1 {
            Self::Episodes
        } else {
            Self::Skills { level: 1 }
        };
        let start = match (is_title, new_game) {
            (false, _) => "New game",
            (true, Self::Episodes) => "Choose episode",
            (true, _) => "Choose skill",
        };
        let hint = match kind {
            Kind::Shooter => "WASD moves, the mouse aims and fires, E opens, Tab shows the map",
            Kind::Crawler => "WASD steps, Q and E turn, Space opens, F or a click strikes",
            Kind::Replay => "",
        };
        let rows = [
            (
                true,
                Row {
                    hint,
                    ..row(
                        if is_title { "Play" } else { "Resume" },
                        Choice::Order(Order::Play),
                    )
                },
            ),
            (
                kind != Kind::Replay && !is_title,
                row("Save game", Choice::Open(Self::Save)),
            ),
            (stage.can_load(), row("Load game", Choice::Open(Self::Load))),
            (kind != Kind::Replay, row(start, Choice::Open(new_game))),
            (
                stage.built_in().is_some(),
                row("Choose campaign", Choice::Open(Self::Campaigns)),
            ),
            (true, row("Options", Choice::Open(Self::Options))),
            (true, row("Controls", Choice::Open(Self::Controls))),
            (true, row("Quit", Choice::Order(Order::Quit))),
        ];
        rows.into_iter()
            .filter_map(|(is_offered, row)| is_offered.then_some(row))
            .collect()
    }
}

fn campaign_rows(stage: &dyn Stage) -> Vec<Row> {
    let played = stage.built_in();
    Vec::from(BuiltIn::ALL.map(|it| {
        let choice = if played == Some(it) {
            Choice::Back
        } else {
            Choice::Order(Order::ChangeTo(it))
        };
        Row {
            hint: it.summary(),
            ..row(it.campaign().name(), choice)
        }
    }))
}

/// The first level of each episode.
fn episodes(stage: &dyn Stage) -> Vec<u32> {
    Profile::of(stage.campaign()).episodes
}
