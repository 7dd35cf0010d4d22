//! Knows whether leaving would lose play, and asks first if it would.

use super::{Mode, Session};
use crate::app::input::Action;
use crate::app::menu::{Facts, Order, Page};
use crate::app::stage::Kind;
use crate::stored::saves::Slot;

/// The actions that go on changing the game for as long as they are held.
const HELD_ACTIONS: [Action; 7] = [
    Action::Forward,
    Action::Back,
    Action::StepLeft,
    Action::StepRight,
    Action::TurnLeft,
    Action::TurnRight,
    Action::Fire,
];

impl Session {
    /// Whether the player has done anything since the game was last begun, loaded or saved.
    pub fn would_lose_play(&self) -> bool {
        let (Some(acted), Some(source)) = (self.last_unsaved_act, self.stage.source()) else {
            return false;
        };
        // The stage saves each level's start by itself.
        let level_start = source
            .saves()
            .and_then(|saves| saves.label(Slot::LevelStart));
        let saved = level_start.ok().and_then(|label| label.date);
        let is_saved = saved.is_some_and(|saved| (acted..=self.host.date()).contains(&saved));
        !is_saved && !self.stage.is_decided()
    }

    /// Notes that the player has pressed something in play. A look at the map changes nothing.
    pub(super) fn note_actions(&mut self, actions: &[Action]) {
        if self.stage.kind() != Kind::Replay && actions.iter().any(|&it| it != Action::Map) {
            self.last_unsaved_act = Some(self.host.date());
        }
    }

    pub(super) fn note_held_actions(&mut self) {
        let is_held =
            |&it: &Action| self.input.strength(it, &self.preferences.settings.controls) > 0.0;
        let held = HELD_ACTIONS.into_iter().find(is_held);
        self.note_actions(held.as_slice());
    }

    /// The window's close button. Nobody need be there to answer, so a second request is a yes.
    pub fn ask_to_close(&mut self) {
        match &self.mode {
            Mode::Menu(menu) if *menu.page() == Page::Leaving(Order::Quit) => {
                self.mode = Mode::Quit
            }
            Mode::Quit => {}
            _ => self.obey(Order::Quit),
        }
    }

    pub(super) fn ask_before(&mut self, order: Order) {
        self.interrupt();
        if let Mode::Menu(menu) = &mut self.mode {
            let facts = Facts {
                stage: &*self.stage,
                lobby: &self.lobby,
                settings: &self.preferences.settings,
            };
            menu.turn_to(Page::Leaving(order), facts);
        }
    }
}
