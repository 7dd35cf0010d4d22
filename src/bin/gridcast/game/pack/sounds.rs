use std::collections::BTreeSet;

use super::{Action, Pack, Sounds};

/// The built-in packs are frozen and name no sounds of heights or wires, so those have defaults.
impl Default for Sounds {
    fn default() -> Self {
        Self {
            door_open: None,
            door_close: None,
            locked: None,
            pushwall: None,
            switch: None,
            nothing: None,
            player_hurt: None,
            player_death: None,
            extra_life: None,
            rare_cry: None,
            lift: Some("lift".into()),
            lift_stop: Some("lift_stop".into()),
            landing: Some("landing".into()),
            plate: Some("plate".into()),
            teleport: Some("teleport".into()),
        }
    }
}

impl Pack {
    /// Every sound that it names.
    pub fn sound_names(&self) -> BTreeSet<&str> {
        let Sounds {
            door_open,
            door_close,
            locked,
            pushwall,
            switch,
            nothing,
            player_hurt,
            player_death,
            extra_life,
            rare_cry,
            lift,
            lift_stop,
            landing,
            plate,
            teleport,
        } = &self.sounds;
        let of_fixtures = [door_open, door_close, locked, pushwall, switch, nothing];
        let of_others = [player_hurt, player_death, extra_life, rare_cry];
        let of_heights = [lift, lift_stop, landing];
        let calls = self.actors.iter().map(|kind| &kind.sounds);
        let of_actors =
            (calls.clone()).flat_map(|it| [&it.start, &it.alert, &it.attack, &it.pain, &it.burst]);
        let steps = self.actors.iter().flat_map(|kind| &kind.states.steps);
        let of_steps = (steps.flat_map(|step| &step.actions)).filter_map(|action| match action {
            Action::Sound(name) => Some(name),
            _ => None,
        });
        (of_fixtures.into_iter().chain(of_others).chain(of_heights))
            .chain([plate, teleport])
            .chain(of_actors)
            .chain(self.weapons.iter().map(|weapon| &weapon.sound))
            .chain(self.pickups.iter().map(|pickup| &pickup.sound))
            .flatten()
            .chain(calls.flat_map(|it| &it.death))
            .chain(of_steps)
            .map(String::as_str)
            .collect()
    }
}
