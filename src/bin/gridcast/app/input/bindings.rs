use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Action, Control};
use crate::host::RESERVED_KEYS;

type Table = BTreeMap<Action, Vec<Control>>;

/// The controls of each action.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "Table")]
pub struct Bindings(Table);

impl Default for Bindings {
    fn default() -> Self {
        let controls = |action: Action| {
            action
                .default_controls()
                .split(' ')
                .map(|name| name.parse().expect("a default control is valid"))
                .filter(|&control| {
                    !RESERVED_KEYS
                        .iter()
                        .any(|&key| control == Control::Key(key))
                })
                .collect()
        };
        Self(
            Action::ALL
                .iter()
                .map(|&action| (action, controls(action)))
                .collect(),
        )
    }
}

/// An action that is left out keeps those of its defaults that are not taken.
impl From<Table> for Bindings {
    fn from(chosen: Table) -> Self {
        let mut bindings = Self::default();
        for (&action, controls) in &chosen {
            controls
                .iter()
                .for_each(|&control| bindings.bind(action, control));
        }
        bindings.0.extend(chosen);
        bindings
    }
}

impl Bindings {
    pub fn controls(&self, action: Action) -> &[Control] {
        &self.0[&action]
    }

    /// The map's come first, so that the last is one for play.
    pub fn actions(&self, control: Control) -> Vec<Action> {
        if let Control::Touch(action) = control {
            return vec![action];
        }
        let bound = self.0.iter().filter(|(_, its)| its.contains(&control));
        let mut actions = Vec::from_iter(bound.map(|(&action, _)| action));
        actions.sort_by_key(|action| !action.is_maps());
        actions
    }

    /// Adds a control to an action, and takes it from any other.
    pub fn bind(&mut self, action: Action, control: Control) {
        for (other, controls) in &mut self.0 {
            controls.retain(|&bound| bound != control || other.may_share_with(action));
        }
        self.0.entry(action).or_default().push(control);
    }

    pub fn unbind(&mut self, action: Action) {
        self.0.insert(action, Vec::new());
    }
}
