//! What a map may say of wires that cannot work, or cannot in one view.

use gridcast::Role;

use super::{Notes, ViewName};
use crate::ui::unshowable;

pub fn note_unusable(notes: &mut Notes<'_>, view: ViewName) {
    for thing in notes.level.things() {
        match thing.role() {
            Role::Passage | Role::Hole if view == ViewName::Free => {
                let kind = thing.kind();
                notes.about(thing, format!("a {kind} has no effect in the free view"));
            }
            Role::Sign => {
                if let Some(letters) = thing.property("text").and_then(unshowable) {
                    notes.about(
                        thing,
                        format!("the game's font lacks {letters:?}, in a sign"),
                    );
                }
            }
            _ => {}
        }
    }
}
