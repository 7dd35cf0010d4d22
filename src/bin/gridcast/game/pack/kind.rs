use std::collections::BTreeMap;
use std::num::{NonZeroU8, NonZeroU16};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::script::{Action, Behaviour, States, sequence};
use super::{Art, Glow, SoundName};

/// A kind of actor: an enemy, a projectile or a puff of smoke.
#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Kind {
    /// Without any, it cannot be shot.
    pub health: Option<Health>,
    pub points: u32,
    pub drops: Vec<String>,
    /// In 1/65536 of a tile for each tic.
    pub speed: u16,
    pub patrol_speed: u16,
    /// Tics from noticing the player to becoming alert.
    pub reaction: Dice,
    /// Its chance in 256 to attack, for each tic.
    pub aggression: u8,
    /// Of a bite, a crush or a projectile's hit.
    pub damage: Dice,
    /// Percent of a shot's usual damage.
    pub power: u16,
    /// For each tic that it presses against the player.
    pub touch_damage: u8,
    /// Its shots count the range as a third less.
    pub marksman: bool,
    pub poison: bool,
    pub opens_doors: bool,
    pub ambush: bool,
    pub all_round_sight: bool,
    pub airborne: bool,
    pub rare_cry: bool,
    pub sounds: Calls,
    pub art: Art,
    pub light: Option<Glow>,
    pub flash: Option<Glow>,
    poses: BTreeMap<String, Vec<u16>>,
    rotating: Vec<String>,
    steps: BTreeMap<String, Vec<String>>,
    #[serde(skip)]
    pub states: States,
}

impl Default for Kind {
    fn default() -> Self {
        Self {
            health: None,
            points: 0,
            drops: Vec::new(),
            speed: 1536,
            patrol_speed: 512,
            reaction: Dice {
                base: 1,
                divisor: None,
            },
            aggression: 16,
            damage: Dice {
                base: 0,
                divisor: NonZeroU8::new(16),
            },
            power: 100,
            touch_damage: 0,
            marksman: false,
            poison: false,
            opens_doors: true,
            ambush: false,
            all_round_sight: false,
            airborne: false,
            rare_cry: false,
            sounds: Calls::default(),
            art: Art::default(),
            light: None,
            flash: None,
            poses: BTreeMap::new(),
            rotating: Vec::new(),
            steps: BTreeMap::new(),
            states: States::default(),
        }
    }
}

impl Kind {
    /// Turns its steps from text into `states`, and checks that it has each sequence that it can reach.
    pub(super) fn compile(mut self) -> Result<Self> {
        self.states = States::parse(&self.steps, &self.poses, &self.rotating)?;
        let mut needs = vec![(sequence::START, "every actor")];
        if self.health.is_some() {
            needs.extend(
                [sequence::CHASE, sequence::DIE].map(|name| (name, "an actor with health")),
            );
        }
        for step in &self.states.steps {
            needs.extend(step.behaviour.and_then(|behaviour| match behaviour {
                Behaviour::Look | Behaviour::Patrol => {
                    Some((sequence::CHASE, "an actor that looks or patrols"))
                }
                Behaviour::Chase | Behaviour::Bombard | Behaviour::Weave | Behaviour::Hunt => {
                    Some((sequence::ATTACK, "an actor that chases"))
                }
                Behaviour::Run => Some((sequence::LEAP, "an actor that runs")),
                Behaviour::Haunt | Behaviour::Fly | Behaviour::Leap => None,
            }));
            needs.extend(step.actions.iter().filter_map(|action| match action {
                Action::Tire => Some((sequence::REST, "an actor that tires")),
                Action::Replay => Some((sequence::ENCORE, "an actor whose death is replayed")),
                _ => None,
            }));
        }
        for (name, who) in needs {
            self.states
                .start_of(name)
                .with_context(|| format!("steps.{name} is missing, and {who} needs it"))?;
        }
        ensure!(
            !self.airborne || self.health.is_none(),
            "an airborne actor cannot have health"
        );
        self.art.check(
            self.states
                .steps
                .iter()
                .flat_map(|step| step.picture.numbers())
                .max()
                .unwrap_or(0),
        )?;
        self.light
            .iter()
            .chain(&self.flash)
            .try_for_each(Glow::check)?;
        Ok(self)
    }

    /// The names of the actors that it can bring into a level.
    pub fn offspring(&self) -> impl Iterator<Item = &String> {
        self.states
            .steps
            .iter()
            .flat_map(|step| &step.actions)
            .filter_map(|action| match action {
                Action::Throw { kind, .. } | Action::Leave(kind) | Action::Become(kind) => {
                    Some(kind)
                }
                _ => None,
            })
    }
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a number from 1 to 65535, or a list of one for each of the 4 skills"
)]
pub enum Health {
    Always(NonZeroU16),
    BySkill([NonZeroU16; 4]),
}

impl Health {
    pub fn at(self, skill: u32) -> i32 {
        match self {
            Self::Always(health) => health.get().into(),
            Self::BySkill(healths) => healths[skill as usize - 1].get().into(),
        }
    }
}

/// `base`, plus a random number up to 255 over `divisor` if there is one.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Dice {
    base: u8,
    divisor: Option<NonZeroU8>,
}

impl Dice {
    pub fn roll(self, draw: impl FnOnce() -> i32) -> i32 {
        i32::from(self.base)
            + self
                .divisor
                .map_or(0, |divisor| draw() / i32::from(divisor.get()))
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Calls {
    /// As it is thrown.
    pub start: Option<SoundName>,
    pub alert: Option<SoundName>,
    pub attack: Option<SoundName>,
    pub pain: Option<SoundName>,
    /// One is picked at random.
    pub death: Vec<SoundName>,
    /// As it flies into a wall.
    pub burst: Option<SoundName>,
}
