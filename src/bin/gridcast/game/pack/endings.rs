//! The things that end a level without an exit.

use gridcast::{Role, Thing};

use super::{Action, Kind, Pack};

impl Pack {
    /// Whether a thing is an enemy that wins the game, by its own steps or its offspring's.
    pub fn wins_game(&self, thing: &Thing) -> bool {
        let steps = self.kinds_from(thing).flat_map(|kind| &kind.states.steps);
        let mut actions = steps.flat_map(|step| &step.actions);
        actions.any(|action| matches!(action, Action::Win | Action::Replay))
    }

    /// Whether a thing is a pickup that leads to the last level, or an enemy that may drop one.
    pub fn leads_to_finale(&self, thing: &Thing) -> bool {
        let is_finale = |name: &str| {
            self.pickups
                .find(name)
                .is_some_and(|it| self.pickups[it].finale)
        };
        let mut drops = self.kinds_from(thing).flat_map(|kind| &kind.drops);
        matches!(thing.role(), Role::Pickup | Role::Treasure) && is_finale(thing.kind())
            || drops.any(|name| is_finale(name))
    }

    /// An enemy's kind, and all that it can bring into a level.
    fn kinds_from(&self, thing: &Thing) -> impl Iterator<Item = &Kind> {
        let own = self.actors.find(thing.kind());
        let kinds = self.with_offspring(own.filter(|_| thing.role() == Role::Enemy));
        kinds.into_iter().map(|kind| &self.actors[kind])
    }
}
