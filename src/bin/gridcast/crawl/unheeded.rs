//! What a map may say that the crawler passes over.

use std::path::Path;

use gridcast::internal::{has_own_fog, suggestion};
use gridcast::{Lens, Level, Role, Thing};

use super::art::{likeness, pickup_of};
use super::panel::{MESSAGE, STORY};
use super::rules::Rules;
use crate::things::{file_of, has_flag};
use crate::ui::prose::paragraphs;
use crate::views::Notes;

const NO_EFFECT: &str = "no effect in the crawler view";

pub fn note_unheeded(notes: &mut Notes<'_>, user_pack: Option<&Path>) {
    let level = notes.level;
    for (is_set, subject, reason) in [
        (
            has_own_fog(level),
            "fog and fog_distance have",
            "which has darkness instead",
        ),
        (
            level.lens() != Lens::default(),
            "field_of_view has",
            "which has its own lens",
        ),
        (
            level.property("par").is_some(),
            "par has",
            "which gives no bonus",
        ),
    ] {
        if is_set {
            notes.about_level(format_args!("{subject} {NO_EFFECT}, {reason}"));
        }
    }
    notes.fit("intro", level.property("intro"), MESSAGE);
    note_endings(notes);
    // A pack that does not load is an error of its own.
    let Ok(rules) = Rules::for_level(level, user_pack) else {
        return;
    };
    let slips = rules.pack().into_iter().flat_map(|pack| pack.notes());
    slips.for_each(|note| notes.add(note));
    for thing in level.things() {
        match thing.role() {
            Role::Enemy => note_monster(notes, &rules, thing),
            Role::Pickup | Role::Treasure => note_pickup(notes, &rules, thing),
            Role::Sign if thing.property("text").is_some_and(|it| !MESSAGE.holds(it)) => {
                let (columns, rows) = (MESSAGE.columns, MESSAGE.rows);
                let news = format!(
                    "the sign is cut short: there is room for {rows} lines of {columns} letters"
                );
                notes.about(thing, news);
            }
            Role::Waypoint => notes.about(thing, format_args!("a waypoint has {NO_EFFECT}")),
            _ => {}
        }
    }
}

/// For a level with heights that is painted from pieces.
pub fn note_on_pieces(level: &Level) -> String {
    format!(
        "{}: pieces cannot show heights: steps, pits, lifts and bridges look like level floor, \
         and every wall is one tile high",
        file_of(level)
    )
}

/// The campaign's ending shares the room of the last level's.
fn note_endings(notes: &mut Notes<'_>) {
    let (campaign, own) = (notes.campaign, notes.level.property("ending"));
    notes.fit("ending", own, STORY);
    notes.fit("the campaign's ending", campaign.ending(), STORY);
    let are_whole = [own, campaign.ending()].map(|it| it.is_some_and(|it| STORY.holds(it)));
    if are_whole == [true; 2] {
        let both = paragraphs([own, campaign.ending()]);
        let what = "if this level is the last, its ending with the campaign's";
        notes.fit(what, Some(&both), STORY);
    }
}

fn note_monster(notes: &mut Notes<'_>, rules: &Rules, monster: &Thing) {
    let kind = monster.kind();
    if has_flag(monster, "patrol") {
        let news = format!("patrol has {NO_EFFECT}, where monsters wait in their places");
        notes.about(monster, news);
    }
    let stand_in = likeness(monster, rules).filter(|&likeness| likeness != kind);
    if !rules.monster_kinds().any(|known| known == kind) {
        notes.about_kind(monster, || {
            let hint = suggestion(kind, rules.monster_kinds());
            let looks = stand_in.map_or(String::new(), |it| format!(" and looks like a {it}"));
            format!(
                "the crawler knows no enemy called {kind:?}, so it fights as a guard{looks}{hint}"
            )
        });
    } else if let Some(stand_in) = stand_in {
        let news = format!("{kind} has no picture, so it looks like a {stand_in}");
        notes.about(monster, news);
    }
}

fn note_pickup(notes: &mut Notes<'_>, rules: &Rules, pickup: &Thing) {
    let kind = pickup.kind();
    if !rules.pickup_kinds().any(|known| known == kind) {
        notes.about_kind(pickup, || {
            let hint = suggestion(kind, rules.pickup_kinds());
            format!("the crawler knows no pickup called {kind:?}, so it counts as coins{hint}")
        });
    } else if pickup.sprite().is_none()
        && rules.pack().and_then(|it| pickup_of(pickup, it)).is_none()
    {
        notes.about(
            pickup,
            format!("{kind} has no picture, so it has a stand-in"),
        );
    }
}
