//! The choice of an episode and of a skill.

use super::{Facts, Page};
use crate::app::menu::sheet::{Emblem, Order, Row, Shape, Sheet};
use crate::app::stage::{BuiltIn, Kind, SKILL_NAMES};
use crate::profile::Profile;
use crate::ui::original;

const SKILL_MEANINGS: [&str; 4] = [
    "Few enemies, and their blows barely hurt",
    "Few enemies, at full strength",
    "More enemies, at full strength",
    "Every enemy there is",
];

/// There, a monster is as strong at every skill.
const CRAWLER_MEANINGS: [&str; 4] = [
    "The fewest monsters",
    "Few monsters",
    "More monsters",
    "Every monster there is",
];

/// Where a new game of the open campaign begins.
pub fn first_page(facts: Facts<'_>) -> Page {
    match Profile::of(facts.stage.campaign()).episodes.len() {
        ..=1 => skills_at(1),
        _ => Page::Episodes,
    }
}

fn skills_at(level: u32) -> Page {
    Page::Skills { game: None, level }
}

pub fn episodes(facts: Facts<'_>) -> Sheet {
    let first_levels = Profile::of(facts.stage.campaign()).episodes;
    let rows = (1..).zip(&first_levels);
    let rows = rows.map(|(number, &level)| Row::new(format!("Episode {number}"), skills_at(level)));
    let asked_for = (first_levels.iter()).rposition(|&level| level <= facts.lobby.first_level);
    Sheet {
        usual_row: asked_for.unwrap_or(0),
        ..Sheet::new(Shape::List, "Which episode?", rows.collect()).under(facts.stage.title())
    }
}

pub fn skills(facts: Facts<'_>, game: Option<BuiltIn>, level: u32) -> Sheet {
    let is_original = game.is_none() && Profile::of(facts.stage.campaign()).status_bar.is_some();
    let names = if is_original {
        original::SKILL_NAMES
    } else {
        SKILL_NAMES
    };
    let is_crawler = game.map_or(facts.stage.kind() == Kind::Crawler, BuiltIn::is_dungeon);
    let meanings = if is_crawler {
        CRAWLER_MEANINGS
    } else {
        SKILL_MEANINGS
    };
    let rows = (1..)
        .zip(names)
        .zip(meanings)
        .map(|((skill, name), meaning)| {
            let row = Row::new(name, Order::Begin { game, level, skill }).with_note(meaning);
            if is_original {
                row.with_emblem(Emblem::Face(skill))
            } else {
                row
            }
        });
    let title = game.map_or(facts.stage.title(), |game| game.label());
    // A lone map's intro is all that tells the player what they are choosing a skill for.
    let is_lone_map = game.is_none() && facts.stage.campaign().level_count() == 1;
    let intro = facts.stage.level().property("intro");
    Sheet {
        story: intro.filter(|_| is_lone_map).unwrap_or_default().into(),
        usual_row: facts.lobby.skill as usize - 1,
        ..Sheet::new(Shape::Wide, "How hard?", rows.collect()).under(title)
    }
}
