use std::collections::{BTreeMap, BTreeSet};
use std::num::{NonZeroU8, NonZeroU16};

use anyhow::anyhow;
use gridcast::internal::suggestion;
use serde::{Deserialize, Serialize};

use super::script::{Action, Behaviour, States, sequence, split_goto};
use super::{Art, Faults, Glow, SoundName};

/// No more than this many are told of one actor.
const MOST_SLIPS: usize = 4;

/// A kind of actor: an enemy, a projectile or a puff of smoke.
#[derive(Debug, Serialize, Deserialize)]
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
    #[serde(skip_serializing)]
    pub poison: bool,
    pub opens_doors: bool,
    pub ambush: bool,
    pub all_round_sight: bool,
    /// It sees the player no further off than this many tiles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sight: Option<u8>,
    pub airborne: bool,
    #[serde(skip_serializing)]
    pub rare_cry: bool,
    #[serde(skip_serializing)]
    pub sounds: Calls,
    #[serde(skip_serializing)]
    pub art: Art,
    #[serde(skip_serializing)]
    pub light: Option<Glow>,
    #[serde(skip_serializing)]
    pub flash: Option<Glow>,
    #[serde(skip_serializing)]
    poses: BTreeMap<String, Vec<u16>>,
    #[serde(skip_serializing)]
    rotating: Vec<String>,
    #[serde(skip_serializing)]
    steps: BTreeMap<String, Vec<String>>,
    #[serde(skip_deserializing)]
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
            sight: None,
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
    pub(super) fn compile(mut self) -> Result<Self, Faults> {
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
                Behaviour::Chase
                | Behaviour::Bombard
                | Behaviour::Weave
                | Behaviour::Hunt
                | Behaviour::Soar => Some((sequence::ATTACK, "an actor that chases")),
                Behaviour::Run => Some((sequence::LEAP, "an actor that runs")),
                Behaviour::Haunt | Behaviour::Fly | Behaviour::Leap => None,
                Behaviour::Climb | Behaviour::Hover | Behaviour::Swoop => None,
            }));
            needs.extend(step.actions.iter().filter_map(|action| match action {
                Action::Tire => Some((sequence::REST, "an actor that tires")),
                Action::Replay => Some((sequence::ENCORE, "an actor whose death is replayed")),
                _ => None,
            }));
        }
        let lacking = (BTreeMap::from_iter(needs).into_iter())
            .filter(|(name, _)| self.states.start_of(name).is_none());
        let mut faults = Faults::from_iter(
            lacking.map(|(name, who)| anyhow!("steps.{name} is missing, and {who} needs it")),
        );
        if self.airborne && self.health.is_some() {
            faults.push(anyhow!("an airborne actor cannot have health"));
        }
        let pictures = (self.states.steps.iter()).flat_map(|step| step.picture.numbers());
        let last_picture = pictures.max().unwrap_or(0);
        faults.extend(self.art.check(last_picture).err());
        if self.art.is_one_picture() && last_picture > 0 {
            self.states.mime_poses();
        }
        let glows = self.light.iter().chain(&self.flash);
        faults.extend(glows.filter_map(|glow| glow.check().err()));
        if faults.is_empty() {
            Ok(self)
        } else {
            Err(faults)
        }
    }

    pub fn has_wings(&self) -> bool {
        let mut behaviours = self.states.steps.iter().filter_map(|step| step.behaviour);
        behaviours.any(Behaviour::needs_wings)
    }

    /// What it says to no effect, which is likely misspelt.
    pub(super) fn slips(&self) -> Vec<String> {
        let targets = self.steps.values().filter_map(|lines| split_goto(lines).1);
        let started = BTreeSet::from_iter(targets.chain(sequence::ALL));
        let idle = (self.steps.iter())
            .filter(|(name, lines)| !lines.is_empty() && !started.contains(name.as_str()))
            .map(|(name, _)| {
                let hint = suggestion(name, sequence::ALL);
                format!("nothing starts steps.{name}{hint}")
            });
        let unknown = (self.rotating.iter())
            .filter(|&pose| !self.poses.contains_key(pose))
            .map(|pose| {
                let hint = suggestion(pose, self.poses.keys());
                format!("rotating names {pose:?}, which is no pose{hint}")
            });
        idle.chain(unknown).take(MOST_SLIPS).collect()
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

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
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
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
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
