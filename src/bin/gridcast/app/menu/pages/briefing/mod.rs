//! What a player is told before a new game: the goal, and the few controls that it takes.

mod controls;
mod goal;

use super::Facts;
use crate::app::menu::sheet::{Order, Row, Shape, Sheet};
use crate::app::stage::Kind;

pub fn sheet(facts: Facts<'_>) -> Sheet {
    let (stage, rows) = (facts.stage, vec![Row::new("Begin", Order::Play)]);
    let level = stage.level();
    let title = Some(stage.title()).filter(|&title| title != level.name());
    Sheet {
        story: level.property("intro").unwrap_or_default().into(),
        point: goal::of(level),
        controls: controls::needed(stage.kind(), facts.lobby.device(), &facts.settings.controls),
        ..Sheet::new(Shape::Wide, level.name(), rows).under(title.unwrap_or_default())
    }
}

/// The goal alone, for a player who has paused.
pub fn reminder(facts: Facts<'_>) -> String {
    match facts.stage.kind() {
        Kind::Replay => String::new(),
        _ => goal::of(facts.stage.level()),
    }
}
