//! Enters a game that has ended among its campaign's high scores, in either view.

#[cfg(test)]
mod tests;

use anyhow::Context;
use gridcast::Campaign;

use super::SKILL_NAMES;
use crate::app::notices::Notices;
use crate::host::Host;
use crate::profile::Profile;
use crate::stored::saves::Saves;
use crate::stored::scores::{Score, Table};
use crate::ui::original;

pub struct Outcome<'a> {
    pub campaign: &'a Campaign,
    pub score: u32,
    pub level: u32,
    pub level_name: &'a str,
    pub skill: u32,
    pub is_victory: bool,
}

/// Gives the table with the new row marked. A game with no points has no place in it.
pub fn enter(
    host: &dyn Host,
    saves: &Saves,
    outcome: &Outcome<'_>,
    notices: &mut Notices,
) -> Option<Table> {
    if outcome.score == 0 {
        return None;
    }
    let is_original = Profile::of(outcome.campaign).status_bar.is_some();
    let names = if is_original {
        original::SKILL_NAMES
    } else {
        SKILL_NAMES
    };
    let skill_name = (1..).zip(names).find(|&(skill, _)| skill == outcome.skill);
    let entered = saves.scores().enter(Score {
        points: outcome.score,
        level: outcome.level,
        level_name: outcome.level_name.into(),
        skill: outcome.skill,
        skill_name: skill_name.map_or(outcome.skill.to_string(), |(_, name)| name.into()),
        is_victory: outcome.is_victory,
        date: host.date().to_rfc3339(),
    });
    notices.check(entered.context("the score was not kept"))
}
