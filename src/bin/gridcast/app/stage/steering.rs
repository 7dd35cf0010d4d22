//! Turns what is pressed into commands, and into where the player is looking.

use gridcast::{Level, Look};

use crate::app::input::{Action, Input};
use crate::app::settings::{FreeLook, Settings};
use crate::game::{Command, DEGREE, Gaze, Hud, RUN, WALK};
use crate::ui::{STEEPEST_PITCH, Style};

/// Degrees a second when walking, as in the original. Running doubles it.
const TURN_RATE: f64 = 122.5;
/// Degrees for each count of the mouse at a speed of 1.
const COUNT_DEGREES: f64 = 0.02;
/// Frame heights that the horizon moves for a degree, at the usual focal length.
const PITCH_PER_DEGREE: f64 = 0.0175;
const PITCH_RATE: f64 = 1.1;
/// In a level with no heights, where there is little to look up at.
const MOST_PITCH: f64 = 0.4;
/// Crouches in a second.
const CROUCH_RATE: f64 = 6.0;
/// A weapon cannot change during an attack, so a choice waits this many ticks for its turn.
const WEAPON_PATIENCE: u32 = 50;
const WEAPON_KEYS: [Action; 9] = [
    Action::Weapon1,
    Action::Weapon2,
    Action::Weapon3,
    Action::Weapon4,
    Action::Weapon5,
    Action::Weapon6,
    Action::Weapon7,
    Action::Weapon8,
    Action::Weapon9,
];

#[derive(Default)]
pub struct Steering {
    /// Degrees to the left that no tick has taken yet.
    turn: f64,
    /// Mouse counts since the last frame.
    counts: [f64; 2],
    pub pitch: f64,
    pub crouch: f64,
    /// The two, as a level with heights takes them.
    gaze: Gaze,
    /// What was pressed since the last tick, so that a tap shorter than a tick still counts.
    tapped: Vec<Action>,
    wanted_weapon: Option<(u8, u32)>,
}

impl Steering {
    pub fn tap(&mut self, action: Action) {
        self.tapped.push(action);
    }

    pub fn aim(&mut self, [x, y]: [f64; 2]) {
        self.counts = [self.counts[0] + x, self.counts[1] + y];
    }

    pub fn has_news(&self) -> bool {
        !self.tapped.is_empty() || self.counts != [0.0; 2]
    }

    /// Drops all that no tick has taken. Returns whether Fire or Use was among it.
    pub fn discard(&mut self) -> bool {
        let is_confirmed = self
            .tapped
            .iter()
            .any(|action| matches!(action, Action::Fire | Action::Use));
        *self = Self {
            pitch: self.pitch,
            crouch: self.crouch,
            gaze: self.gaze,
            ..Self::default()
        };
        is_confirmed
    }

    pub fn pending_turn(&self) -> i32 {
        (self.turn * f64::from(DEGREE)).round() as i32
    }

    /// Turns and looks for one frame, so that it shows at once and not at the next tick.
    pub fn look(
        &mut self,
        elapsed: f64,
        input: &Input,
        settings: &Settings,
        style: &Style,
        level: &Level,
    ) {
        let strength = |action| input.strength(action, &settings.controls);
        let is_down = |action| input.is_down(action, &settings.controls);
        let [right, down] = std::mem::take(&mut self.counts)
            .map(|counts| counts * COUNT_DEGREES * settings.mouse_speed.get());
        // Squaring leaves a key as it is, and gives a stick a fine touch near its centre.
        let axis = |more, less| strength(more).powi(2) - strength(less).powi(2);
        let keys = if is_down(Action::Sidestep) {
            0.0
        } else {
            axis(Action::TurnLeft, Action::TurnRight)
        };
        let haste = if is_running(input, settings) {
            2.0
        } else {
            1.0
        };
        // A stalled frame must not spin the player, nor a wild mouse overflow a command.
        let elapsed = elapsed.min(0.25);
        self.turn = (self.turn + keys * TURN_RATE * haste * elapsed - right) % 360.0;

        let is_free = settings.free_look == FreeLook::On
            || (settings.free_look == FreeLook::Auto && style.look(level) == Look::Enhanced);
        let most_pitch = if level.has_heights() {
            STEEPEST_PITCH
        } else {
            MOST_PITCH
        };
        let up =
            axis(Action::LookUp, Action::LookDown) * PITCH_RATE * elapsed - down * PITCH_PER_DEGREE;
        self.pitch = (self.pitch + if settings.invert_look { -up } else { up })
            .clamp(-most_pitch, most_pitch);
        if !is_free || is_down(Action::LookAhead) || self.tapped.contains(&Action::LookAhead) {
            self.pitch = 0.0;
        }
        let way = if is_down(Action::Crouch) { 1.0 } else { -1.0 };
        self.crouch = (self.crouch + way * CROUCH_RATE * elapsed).clamp(0.0, 1.0);
        // The crosshair is where the horizon would be with no pitch.
        let slope = is_free.then(|| self.pitch / style.lens(level).focal_length());
        self.gaze = if level.has_heights() {
            Gaze::new(slope, self.crouch)
        } else {
            Gaze::HELPED
        };
    }

    /// The command for one tick.
    pub fn command(&mut self, input: &Input, settings: &Settings, hud: &Hud) -> Command {
        let tapped = std::mem::take(&mut self.tapped);
        let is_down =
            |action| tapped.contains(&action) || input.is_down(action, &settings.controls);
        let strength = |action| match input.strength(action, &settings.controls) {
            0.0 => f64::from(tapped.contains(&action)),
            held => held,
        };
        let speed = f64::from(if is_running(input, settings) {
            RUN
        } else {
            WALK
        }) * (1.0 - 0.4 * self.crouch);
        let turning = if is_down(Action::Sidestep) {
            strength(Action::TurnRight) - strength(Action::TurnLeft)
        } else {
            0.0
        };
        let sideways =
            (strength(Action::StepRight) - strength(Action::StepLeft) + turning).clamp(-1.0, 1.0);

        let turn = self.pending_turn();
        self.turn -= f64::from(turn) / f64::from(DEGREE);
        tapped
            .iter()
            .for_each(|&action| self.choose_weapon(action, hud));
        self.wanted_weapon = (self.wanted_weapon)
            .and_then(|(slot, patience)| Some((slot, patience.checked_sub(1)?)))
            .filter(|&(slot, _)| slot != hud.weapon);
        Command {
            turn,
            forward: (speed * (strength(Action::Forward) - strength(Action::Back))).round() as i16,
            sideways: (speed * sideways).round() as i16,
            fire: is_down(Action::Fire),
            operate: is_down(Action::Use),
            weapon: self.wanted_weapon.map(|(slot, _)| slot),
            gaze: self.gaze,
        }
    }

    fn choose_weapon(&mut self, action: Action, hud: &Hud) {
        let now = self.wanted_weapon.map_or(hud.weapon, |(slot, _)| slot);
        let slot = slot_for(action, now, &hud.weapons_carried);
        self.wanted_weapon = slot
            .map(|slot| (slot, WEAPON_PATIENCE))
            .or(self.wanted_weapon);
    }
}

fn is_running(input: &Input, settings: &Settings) -> bool {
    input.is_down(Action::Run, &settings.controls) != settings.always_run
}

/// The weapon that an action asks for, if the player carries it. The wheel passes over the others.
fn slot_for(action: Action, now: u8, carried: &[u8]) -> Option<u8> {
    let mut carried = carried.iter().copied();
    match action {
        Action::NextWeapon => (carried.clone().find(|&it| it > now)).or(carried.next()),
        Action::PreviousWeapon => (carried.clone().rfind(|&it| it < now)).or(carried.next_back()),
        _ => carried.find(|&it| WEAPON_KEYS[usize::from(it)] == action),
    }
}

#[cfg(test)]
mod weapon_tests {
    use super::*;

    #[test]
    fn the_keys_and_the_wheel_reach_each_weapon_that_is_carried_and_no_other() {
        let carried = [0, 1, 4, 8];
        let wheel = |action| carried.map(|now| slot_for(action, now, &carried).unwrap());
        assert_eq!(wheel(Action::NextWeapon), [1, 4, 8, 0]);
        assert_eq!(wheel(Action::PreviousWeapon), [8, 0, 1, 4]);
        let by_key = WEAPON_KEYS.map(|key| slot_for(key, 0, &carried));
        assert_eq!(Vec::from_iter(by_key.into_iter().flatten()), carried);
        assert_eq!(by_key[8], Some(8));
    }
}
