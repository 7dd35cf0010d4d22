//! An actor's sequences of steps, such as `"20 attack2 shoot"`: tics, a pose, then what it does.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail, ensure};
use gridcast::internal::suggestion;
use serde::{Serialize, Serializer};

use super::figure::Mime;
use super::{Faults, SoundName};

/// An actor's steps are read no further once so many are wrong.
const MOST_FAULTS: usize = 16;

/// The sequences that the simulation enters by name.
pub mod sequence {
    pub const START: &str = "start";
    pub const PATROL: &str = "patrol";
    pub const CHASE: &str = "chase";
    pub const ATTACK: &str = "attack";
    pub const PAIN: &str = "pain";
    pub const PAIN_EVEN: &str = "pain_even";
    pub const DIE: &str = "die";
    pub const DEAD: &str = "dead";
    pub const REST: &str = "rest";
    pub const ENCORE: &str = "encore";
    pub const BURST: &str = "burst";
    pub const LEAP: &str = "leap";

    pub const ALL: [&str; 12] = [
        START, PATROL, CHASE, ATTACK, PAIN, PAIN_EVEN, DIE, DEAD, REST, ENCORE, BURST, LEAP,
    ];
}

/// What an actor does in every tick of a step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Behaviour {
    Look,
    Patrol,
    Chase,
    Bombard,
    Weave,
    Hunt,
    Haunt,
    Fly,
    Run,
    Leap,
    Soar,
    Climb,
    Hover,
    Swoop,
}

impl Behaviour {
    pub fn needs_wings(self) -> bool {
        matches!(self, Self::Soar | Self::Climb | Self::Hover | Self::Swoop)
    }
}

const BEHAVIOURS: [(&str, Behaviour); 14] = [
    ("look", Behaviour::Look),
    ("patrol", Behaviour::Patrol),
    ("chase", Behaviour::Chase),
    ("bombard", Behaviour::Bombard),
    ("weave", Behaviour::Weave),
    ("hunt", Behaviour::Hunt),
    ("haunt", Behaviour::Haunt),
    ("fly", Behaviour::Fly),
    ("run", Behaviour::Run),
    ("leap", Behaviour::Leap),
    ("soar", Behaviour::Soar),
    ("climb", Behaviour::Climb),
    ("hover", Behaviour::Hover),
    ("swoop", Behaviour::Swoop),
];

#[rustfmt::skip]
const ACTIONS: [&str; 14] = [
    "shoot", "bite", "crush", "throw:ACTOR", "leave:ACTOR", "become:ACTOR", "lurch", "cry", "tire",
    "revive", "replay", "win", "vanish", "sound:NAME",
];

/// What an actor does as a step ends.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub enum Action {
    Shoot,
    Bite,
    Crush,
    Throw { kind: String, degrees: i16 },
    Leave(String),
    Become(String),
    Lurch,
    Cry,
    Sound(SoundName),
    Tire,
    Revive,
    Replay,
    Win,
    Vanish,
}

impl Action {
    fn parse(word: &str) -> Result<Self> {
        Ok(match Vec::from_iter(word.split(':'))[..] {
            ["shoot"] => Self::Shoot,
            ["bite"] => Self::Bite,
            ["crush"] => Self::Crush,
            ["throw", kind] => Self::Throw {
                kind: kind.into(),
                degrees: 0,
            },
            ["throw", kind, degrees] => {
                let degrees = degrees
                    .parse()
                    .ok()
                    .with_context(|| format!("{degrees:?} is not a whole angle"))?;
                Self::Throw {
                    kind: kind.into(),
                    degrees,
                }
            }
            ["leave", kind] => Self::Leave(kind.into()),
            ["become", kind] => Self::Become(kind.into()),
            ["lurch"] => Self::Lurch,
            ["cry"] => Self::Cry,
            ["tire"] => Self::Tire,
            ["revive"] => Self::Revive,
            ["replay"] => Self::Replay,
            ["win"] => Self::Win,
            ["vanish"] => Self::Vanish,
            _ => {
                let (behaviours, verb) = (BEHAVIOURS.map(|(name, _)| name), verb_of(word));
                bail!(
                    "{word:?} is neither a behaviour ({}) nor an action ({}){}",
                    behaviours.join(", "),
                    ACTIONS.join(", "),
                    suggestion(verb, behaviours.into_iter().chain(ACTIONS.map(verb_of)))
                )
            }
        })
    }
}

/// An action without what it acts on.
fn verb_of(action: &str) -> &str {
    action.split_once(':').map_or(action, |(verb, _)| verb)
}

/// Which of an actor's pictures a step shows. One that rotates is the first of 8.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PictureIndex {
    first: u16,
    rotates: bool,
}

impl PictureIndex {
    /// The picture's number from each of 8 sides.
    pub fn numbers(self) -> [u32; 8] {
        std::array::from_fn(|side| {
            u32::from(self.first) + if self.rotates { side as u32 } else { 0 }
        })
    }
}

#[derive(Debug, Serialize)]
pub struct Step {
    /// 0 lasts for ever.
    pub tics: u16,
    #[serde(skip_serializing)]
    pub picture: PictureIndex,
    /// It changes nothing, unless the actor is one picture.
    #[serde(skip_serializing)]
    pub mime: Mime,
    pub behaviour: Option<Behaviour>,
    #[serde(serialize_with = "without_sounds")]
    pub actions: Vec<Action>,
    pub next: usize,
}

impl Step {
    pub fn strikes(&self) -> bool {
        use Action::{Bite, Crush, Shoot, Throw};
        self.behaviour == Some(Behaviour::Swoop)
            || (self.actions.iter()).any(|it| matches!(it, Shoot | Bite | Crush | Throw { .. }))
    }
}

fn without_sounds<S: Serializer>(actions: &[Action], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(actions.iter().filter(|it| !matches!(it, Action::Sound(_))))
}

/// All the steps of one kind of actor.
#[derive(Debug, Default, Serialize)]
pub struct States {
    pub steps: Vec<Step>,
    starts: BTreeMap<String, usize>,
}

type Poses = BTreeMap<String, Vec<u16>>;

impl States {
    pub fn start_of(&self, sequence: &str) -> Option<usize> {
        self.starts.get(sequence).copied()
    }

    /// Has one picture stand for the pose of each step.
    pub(super) fn mime_poses(&mut self) {
        // The sequences lie in the order of their names.
        let ends = (self.starts.values().copied().skip(1)).chain([self.steps.len()]);
        for ((name, &start), end) in self.starts.iter().zip(ends) {
            let steps = &mut self.steps[start..end];
            let strikes = Vec::from_iter(steps.iter().map(Step::strikes));
            for (index, step) in steps.iter_mut().enumerate() {
                step.mime = Mime::of(name, index, &strikes);
            }
        }
    }

    /// The places of a sequence's steps. There are none if the actor lacks it.
    pub fn sequence(&self, name: &str) -> std::ops::Range<usize> {
        let start = self.start_of(name).unwrap_or(self.steps.len());
        let later = self.starts.values().copied().filter(|&it| it > start);
        start..later.min().unwrap_or(self.steps.len())
    }

    /// A sequence loops, unless its last line is `goto` and another's name. An empty one is left out.
    pub(super) fn parse(
        sequences: &BTreeMap<String, Vec<String>>,
        poses: &Poses,
        rotating: &[String],
    ) -> Result<Self, Faults> {
        let (mut states, mut jumps, mut faults) = (Self::default(), Vec::new(), Faults::new());
        for (name, lines) in sequences.iter().filter(|(_, lines)| !lines.is_empty()) {
            let (lines, target) = split_goto(lines);
            if lines.is_empty() {
                faults.push(anyhow!("steps.{name} has no step before its goto"));
            }
            states.starts.insert(name.clone(), states.steps.len());
            for line in lines {
                match parse_step(line, states.steps.len() + 1, poses, rotating) {
                    Ok(step) => states.steps.push(step),
                    Err(cause) => faults.push(cause.context(format!("steps.{name}: {line:?}"))),
                }
                if faults.len() >= MOST_FAULTS {
                    return Err(faults);
                }
            }
            jumps.push((states.steps.len(), name, target.unwrap_or(name)));
        }
        for (end, name, target) in jumps {
            match states.start_of(target) {
                Some(start) if faults.is_empty() => states.steps[end - 1].next = start,
                None if faults.len() < MOST_FAULTS => faults.push(anyhow!(
                    "steps.{name}: there is no {target:?} to go to{}",
                    suggestion(target, states.starts.keys())
                )),
                _ => {}
            }
        }
        if faults.is_empty() {
            Ok(states)
        } else {
            Err(faults)
        }
    }
}

/// A sequence's steps, and the name after the `goto` that it may end with.
pub(super) fn split_goto(lines: &[String]) -> (&[String], Option<&str>) {
    let last = lines.last().map_or("", String::as_str);
    match Vec::from_iter(last.split_whitespace())[..] {
        ["goto", target] => (&lines[..lines.len() - 1], Some(target)),
        _ => (lines, None),
    }
}

fn parse_step(line: &str, next: usize, poses: &Poses, rotating: &[String]) -> Result<Step> {
    // A sound comes last, as its name may be a path with blanks in it.
    let (line, sound) = line
        .split_once(" sound:")
        .map_or((line, None), |(line, sound)| (line, Some(sound.trim())));
    let mut words = line.split_whitespace();
    let tics = words
        .next()
        .and_then(|tics| tics.parse().ok())
        .context("a step starts with its tics, up to 65535")?;
    let pose = words.next().context("a pose must follow the tics")?;
    let name = pose.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let pictures = (poses.get(name))
        .with_context(|| format!("poses.{name} is missing{}", suggestion(name, poses.keys())))?;
    let number = if name == pose {
        Some(1)
    } else {
        pose[name.len()..].parse::<usize>().ok()
    };
    let first = number.and_then(|number| pictures.get(number.checked_sub(1)?));
    let first = *first.with_context(|| {
        format!(
            "the pictures of poses.{name} count from 1 to {}",
            pictures.len()
        )
    })?;
    let picture = PictureIndex {
        first,
        rotates: rotating.iter().any(|pose| pose == name),
    };

    let mut step = Step {
        tics,
        picture,
        mime: Mime::default(),
        behaviour: None,
        actions: Vec::new(),
        next,
    };
    for word in words {
        match BEHAVIOURS.iter().find(|(name, _)| *name == word) {
            Some(&(_, behaviour)) => ensure!(
                step.behaviour.replace(behaviour).is_none(),
                "a step has one behaviour"
            ),
            None => step.actions.push(Action::parse(word)?),
        }
    }
    step.actions
        .extend(sound.map(|name| Action::Sound(name.into())));
    ensure!(
        tics > 0 || step.actions.is_empty(),
        "a step of 0 tics never ends, so its action would never happen"
    );
    Ok(step)
}
