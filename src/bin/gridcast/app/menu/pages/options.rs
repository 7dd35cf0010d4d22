//! The pages of settings.

use crate::app::input::Action;
use crate::app::menu::dials::DIALS;
use crate::app::menu::sheet::{Choice, Row, Shape, Sheet};
use crate::app::settings::Settings;

pub fn options(settings: &Settings) -> Sheet {
    let dials = DIALS.iter().enumerate().map(|(index, dial)| Row {
        value: (dial.show)(settings),
        ..Row::new(dial.label, Choice::Turn(index)).with_hint(dial.hint)
    });
    let rows = dials.chain([Row::new("Restore defaults", Choice::RestoreOptions)]);
    Sheet::new(Shape::Table { has_dials: true }, "Options", rows.collect())
}

pub fn controls(settings: &Settings) -> Sheet {
    let actions = Action::ALL.iter().map(|&action| {
        let names = settings.controls.controls(action).iter();
        Row {
            value: Vec::from_iter(names.map(ToString::to_string)).join(", "),
            hint: "Enter adds a control; Delete clears them".into(),
            ..Row::new(action.label(), Choice::Bind(action))
        }
    });
    let rows = actions.chain([Row::new("Restore defaults", Choice::RestoreControls)]);
    Sheet::new(
        Shape::Table { has_dials: false },
        "Controls",
        rows.collect(),
    )
}
