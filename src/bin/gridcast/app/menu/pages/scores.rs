//! The high scores, of one game at a time.

use super::{Facts, Page};
use crate::app::menu::sheet::{Choice, Row, Shape, Sheet};
use crate::app::notices::plainly;
use crate::stored::scores::Table;

/// `index` counts among the games that have scores.
pub fn sheet(facts: Facts<'_>, of_all_games: bool, index: usize) -> Sheet {
    let games = facts.games(of_all_games);
    let tables = games
        .iter()
        .map(|game| (game.title(), game.saves().and_then(|it| it.scores().read())));
    let mut tables = Vec::from_iter(
        tables.filter(|(_, table)| !table.as_ref().is_ok_and(|it| it.rows.is_empty())),
    );
    if tables.is_empty() {
        let title = if of_all_games {
            ""
        } else {
            facts.stage.title()
        };
        tables.push((title, Ok(Table::default())));
    }
    let next = Page::Scores {
        of_all_games,
        index: index + 1,
    };
    let next = (tables.len() > 1).then(|| Row::new("Next game", Choice::Replace(next)));
    let rows = next
        .into_iter()
        .chain([Row::new("Back", Choice::Back)])
        .collect();
    match tables.swap_remove(index % tables.len()) {
        (title, Ok(table)) => Sheet {
            scores: Some(table),
            ..Sheet::new(Shape::Card, title, rows)
        },
        (title, Err(cause)) => Sheet {
            story: plainly(&cause),
            ..Sheet::new(Shape::Wide, "High scores", rows).under(title)
        },
    }
}
