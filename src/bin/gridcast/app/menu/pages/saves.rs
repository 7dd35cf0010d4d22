//! The lists of saves, each with its picture, level, skill and date.

use std::rc::Rc;

use gridcast::Texture;

use super::{Facts, Page};
use crate::app::lobby::{SavedGame, saves_of};
use crate::app::menu::sheet::{Choice, Emblem, Order, Row, Shape, Sheet};
use crate::app::stage::SKILL_NAMES;
use crate::stored::saves::{Label, Slot};

pub fn to_save(facts: Facts<'_>) -> Sheet {
    let rows = Slot::numbered().map(|slot| {
        let name = slot_name(slot);
        match saved_in(facts, slot) {
            Some(save) => save_row(name, &save, Page::Overwrite(slot).into()),
            None => Row::new(name, Order::Save(slot))
                .with_emblem(Emblem::Picture(None))
                .with_note("Empty"),
        }
    });
    Sheet::new(Shape::Wide, "Save game", rows.collect()).under(facts.stage.title())
}

pub fn overwrite(facts: Facts<'_>, slot: Slot) -> Sheet {
    let rows = vec![
        Row::new("Replace it", Order::Save(slot)),
        Row::new("Keep it", Choice::Back),
    ];
    let label = saved_in(facts, slot).and_then(|save| save.label);
    let story = label.map(|label| format!("{}\n{}", label.summary, skill_and_date(&label)));
    Sheet {
        story: story.unwrap_or_default(),
        ..Sheet::new(Shape::List, "Replace this save?", rows).under(slot_name(slot))
    }
}

pub fn to_load(facts: Facts<'_>, of_all_games: bool) -> Sheet {
    let games = facts.games(of_all_games);
    let mut rows = Vec::from_iter(saves_of(&games).iter().map(|save| {
        let name = if of_all_games {
            format!("{}: {}", save.title, slot_name(save.slot))
        } else {
            slot_name(save.slot)
        };
        save_row(name, save, load(save))
    }));
    if rows.is_empty() {
        rows.push(Row::new("There are no saves yet", Choice::Back));
    }
    let subheading = if of_all_games {
        ""
    } else {
        facts.stage.title()
    };
    Sheet::new(Shape::Wide, "Load game", rows).under(subheading)
}

pub fn continue_row(save: SavedGame) -> Row {
    let row = save_row("Continue".into(), &save, load(&save));
    Row {
        hint: row.notes.join("\n"),
        notes: vec![format!("{}: {}", save.title, slot_name(save.slot))],
        ..row
    }
}

fn load(save: &SavedGame) -> Choice {
    Order::Load(save.game.clone(), save.slot).into()
}

fn saved_in(facts: Facts<'_>, slot: Slot) -> Option<SavedGame> {
    SavedGame::in_slot(facts.stage.source()?, slot)
}

/// One that cannot be read can still be chosen, and then says why.
fn save_row(name: String, save: &SavedGame, choice: Choice) -> Row {
    let row = Row::new(name, choice);
    let Some(label) = &save.label else {
        return row
            .with_emblem(Emblem::Picture(None))
            .with_note("This file cannot be read");
    };
    let picture = label.picture.as_ref().and_then(|frame| {
        let [width, height] = frame.size();
        Texture::from_rgba(width, height, frame.rgba()).ok()
    });
    row.with_emblem(Emblem::Picture(picture.map(Rc::new)))
        .with_note(&label.summary)
        .with_note(skill_and_date(label))
}

fn slot_name(slot: Slot) -> String {
    match slot {
        Slot::Quick => "Quick save".into(),
        Slot::LevelStart => "Level start".into(),
        Slot::Numbered(number) => format!("Slot {number}"),
    }
}

fn skill_and_date(label: &Label) -> String {
    let skill = (1..)
        .zip(SKILL_NAMES)
        .find(|&(skill, _)| label.skill == Some(skill));
    let date = label
        .date
        .map(|date| date.format("%-d %b %Y, %H:%M").to_string());
    Vec::from_iter(
        skill
            .map(|(_, name)| name.to_owned())
            .into_iter()
            .chain(date),
    )
    .join(" · ")
}
