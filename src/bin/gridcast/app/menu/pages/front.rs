//! The title and the pause menu, the list of games, and the question before leaving one.

use super::{Facts, Page, briefing, files, new_game, saves};
use crate::app::lobby::{Lobby, has_saves};
use crate::app::menu::sheet::{Choice, Errand, Order, Row, Shape, Sheet};
use crate::app::stage::{BuiltIn, Kind, Source};

const HEADING: &str = "gridcast";

/// A game that has a row of its own shares the title with the others. Any other has it to itself.
pub fn title(facts: Facts<'_>) -> Sheet {
    let (lobby, source) = (facts.lobby, facts.stage.source());
    let shared_by = source
        .and_then(Source::built_in)
        .filter(|it| it.is_on_title());
    let save = source.and_then(|source| lobby.save_to_continue(source));
    let mut rows = Vec::from_iter(save.map(saves::continue_row));
    let mut usual_row = 0;
    if let (Some(open), Some(source)) = (shared_by, source) {
        let games = Vec::from_iter(BuiltIn::ALL.into_iter().filter(|it| it.is_on_title()));
        if rows.is_empty() {
            usual_row = games.iter().position(|&it| it == open).unwrap_or(0);
        }
        rows.extend(games.iter().map(|&it| game_row(it).with_hint(it.summary())));
        rows.push(Row::new("More games", Page::Games).with_hint("Highkeep, and the old dungeon"));
        rows.push(own_files_row(lobby).with_hint(files::summary(lobby)));
        if lobby.all_games(source).iter().any(has_saves) {
            rows.push(load_row(true).minor());
        }
    } else {
        rows.extend(source.is_some_and(has_saves).then(|| load_row(false)));
        rows.extend(new_game_rows(facts));
    }
    rows.push(scores_row(shared_by.is_some()));
    let editor = Row::new("Editor", Order::Send(Errand::OpenEditor));
    let editor = editor.with_hint("Make a level of your own").minor();
    rows.extend(lobby.host.is_page().then_some(editor));
    rows.extend(last_rows());
    let subheading = shared_by.map_or(facts.stage.title(), |_| "");
    Sheet {
        usual_row,
        ..Sheet::new(Shape::Front, HEADING, rows).under(subheading)
    }
}

pub fn pause(facts: Facts<'_>) -> Sheet {
    let mut rows = vec![Row::new("Resume", Order::Play).with_hint(briefing::reminder(facts))];
    if facts.stage.kind() != Kind::Replay {
        rows.extend([Row::new("Save game", Page::Save), load_row(false)]);
        rows.extend(new_game_rows(facts));
        rows.push(scores_row(false));
    }
    rows.extend(last_rows());
    Sheet::new(Shape::Front, HEADING, rows).under(facts.stage.level().name())
}

pub fn games(facts: Facts<'_>) -> Sheet {
    let games = BuiltIn::ALL.map(|game| game_row(game).with_note(game.summary()));
    let own = own_files_row(facts.lobby).with_note(files::INVITATION);
    Sheet::new(
        Shape::Wide,
        "Games",
        games.into_iter().chain([own]).collect(),
    )
}

pub fn leaving(order: &Order) -> Sheet {
    let (heading, [with_saving, without]) = match order {
        Order::Quit => ("Quit?", ["Save and quit", "Quit without saving"]),
        _ => (
            "Leave this game?",
            ["Save and leave", "Leave without saving"],
        ),
    };
    let leave = |saves_first| Order::Leave {
        saves_first,
        then: order.clone().into(),
    };
    let rows = vec![
        Row::new(with_saving, leave(true)).with_hint("This replaces the quick save"),
        Row::new(without, leave(false)),
        Row::new("Keep playing", Order::Play),
    ];
    Sheet {
        story: "What you have played since the last save would be lost.".into(),
        ..Sheet::new(Shape::List, heading, rows)
    }
}

fn game_row(game: BuiltIn) -> Row {
    let skills = Page::Skills {
        game: Some(game),
        level: 1,
    };
    Row::new(game.label(), skills)
}

fn own_files_row(lobby: &Lobby) -> Row {
    let choice = if lobby.host.is_page() {
        Choice::Order(Order::Send(Errand::ShowFiles))
    } else {
        Choice::Open(Page::Files)
    };
    Row::new("Your files", choice)
}

fn load_row(of_all_games: bool) -> Row {
    Row::new("Load game", Page::Load { of_all_games })
}

fn scores_row(of_all_games: bool) -> Row {
    Row::new(
        "High scores",
        Page::Scores {
            of_all_games,
            index: 0,
        },
    )
    .minor()
}

fn new_game_rows(facts: Facts<'_>) -> [Row; 2] {
    [
        Row::new("New game", new_game::first_page(facts)),
        Row::new("Other games", Page::Games).with_hint("The episodes, the dungeon and your files"),
    ]
}

fn last_rows() -> [Row; 3] {
    let rows = [
        Row::new("Options", Page::Options),
        Row::new("Controls", Page::Controls),
        Row::new("Quit", Order::Quit),
    ];
    rows.map(Row::minor)
}
