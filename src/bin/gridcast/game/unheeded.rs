//! What a map may say that the free view passes over.

use std::path::Path;

use gridcast::internal::{is_built_in_enemy, suggestion};
use gridcast::{Role, Thing};

use super::pack::{Pack, sequence};
use crate::things::{has_flag, with_role};
use crate::ui::prose::{ENDING, INTRO, SIGN};
use crate::views::Notes;

pub fn note_unheeded(notes: &mut Notes<'_>, user_pack: Option<&Path>) {
    let (campaign, level) = (notes.campaign, notes.level);
    notes.fit("intro", level.property("intro"), INTRO);
    notes.fit("ending", level.property("ending"), ENDING);
    notes.fit("the campaign's ending", campaign.ending(), ENDING);
    for sign in with_role(level, Role::Sign) {
        if sign.property("text").is_some_and(|text| !SIGN.holds(text)) {
            let (rows, columns) = (SIGN.rows, SIGN.columns);
            let news = format!("the sign is cut short, to {rows} lines of {columns} letters");
            notes.about(sign, news);
        }
    }
    // A pack that does not load is an error of its own.
    let Ok(pack) = Pack::for_level(level, user_pack) else {
        return;
    };
    pack.notes().into_iter().for_each(|note| notes.add(note));
    for thing in level.things() {
        match thing.role() {
            Role::Enemy | Role::Pickup | Role::Treasure if pack.is_scenery(thing) => {
                note_unknown(notes, &pack, thing);
            }
            Role::Enemy => note_enemy(notes, &pack, thing),
            Role::Pickup | Role::Treasure => note_pickup(notes, &pack, thing),
            _ => {}
        }
    }
}

fn note_unknown(notes: &mut Notes<'_>, pack: &Pack, thing: &Thing) {
    let (kind, (what, known)) = match thing.role() {
        Role::Enemy => (thing.kind(), ("enemy", pack.actors.names())),
        _ => (thing.kind(), ("pickup", pack.pickups.names())),
    };
    notes.about_kind(thing, || {
        let hint = suggestion(kind, known);
        format!("the pack has no {what} called {kind:?}, so it is mere scenery{hint}")
    });
}

fn note_enemy(notes: &mut Notes<'_>, pack: &Pack, enemy: &Thing) {
    let name = enemy.kind();
    let Some(kind) = pack.actors.find(name).map(|kind| &pack.actors[kind]) else {
        return;
    };
    if enemy.sprite().is_some() && !is_built_in_enemy(name) {
        let news = format!("in play, {name} has its pack's art, and not this picture");
        notes.about(enemy, news);
    }
    if !has_flag(enemy, "patrol") {
        return;
    }
    if kind.states.start_of(sequence::PATROL).is_none() {
        let news = format!("patrol has no effect, as the pack gives {name} no steps.patrol");
        notes.about(enemy, news);
    } else if has_flag(enemy, "ambush") {
        notes.about(enemy, "ambush has no effect on an enemy that patrols");
    }
}

fn note_pickup(notes: &mut Notes<'_>, pack: &Pack, pickup: &Thing) {
    let name = pickup.kind();
    if pack.lends(pickup) && notes.campaign.level_count() > 1 {
        let news = format!(
            "the player loses the {name} in a level that lacks its rules; add pack = \"stormgate\" to the campaign, or base = \"stormgate\" to your own pack"
        );
        notes.about(pickup, news);
    }
    let rules = pack.pickups.find(name).map(|kind| &pack.pickups[kind]);
    if pickup.sprite().is_none() && rules.is_some_and(|rules| rules.art.is_none()) {
        let news = format!("{name} is invisible: neither the map nor the pack gives it a picture");
        notes.about(pickup, news);
    }
}
