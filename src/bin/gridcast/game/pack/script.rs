//! An actor's sequences of steps, such as `"20 attack2 shoot"`: tics, a pose, then what it does.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};

use super::SoundName;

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
}

/// What an actor does in every tick of a step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
}

const BEHAVIOURS: [(&str, Behaviour); 10] = [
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
];

/// What an actor does as a step ends.
#[derive(Debug, Clone, PartialEq, Eq)]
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
            _ => bail!(
                "{word:?} is neither a behaviour ({}) nor an action (shoot, bite, crush, throw:ACTOR, leave:ACTOR, \
                 become:ACTOR, lurch, cry, tire, revive, replay, win, vanish, sound:NAME)",
                BEHAVIOURS.map(|(name, _)| name).join(", ")
            ),
        })
    }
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

#[derive(Debug)]
pub struct Step {
    /// 0 lasts for ever.
    pub tics: u16,
    pub picture: PictureIndex,
    pub behaviour: Option<Behaviour>,
    pub actions: Vec<Action>,
    pub next: usize,
}

/// All the steps of one kind of actor.
#[derive(Debug, Default)]
pub struct States {
    pub steps: Vec<Step>,
    starts: BTreeMap<String, usize>,
}

type Poses = BTreeMap<String, Vec<u16>>;

impl States {
    pub fn start_of(&self, sequence: &str) -> Option<usize> {
        self.starts.get(sequence).copied()
    }

    /// A sequence loops, unless its last line is `goto` and another's name. An empty one is left out.
    pub(super) fn parse(
        sequences: &BTreeMap<String, Vec<String>>,
        poses: &Poses,
        rotating: &[String],
    ) -> Result<Self> {
        let (mut states, mut jumps) = (Self::default(), Vec::new());
        for (name, lines) in sequences {
            let Some((last, others)) = lines.split_last() else {
                continue;
            };
            let (lines, target) = match Vec::from_iter(last.split_whitespace())[..] {
                ["goto", target] => (others, target),
                _ => (&lines[..], name.as_str()),
            };
            ensure!(
                !lines.is_empty(),
                "steps.{name} has no step before its goto"
            );
            states.starts.insert(name.clone(), states.steps.len());
            for line in lines {
                let step = parse_step(line, states.steps.len() + 1, poses, rotating);
                states
                    .steps
                    .push(step.with_context(|| format!("steps.{name}: {line:?}"))?);
            }
            jumps.push((states.steps.len() - 1, name, target));
        }
        for (last, name, target) in jumps {
            let start = states.start_of(target);
            states.steps[last].next =
                start.with_context(|| format!("steps.{name}: there is no {target:?} to go to"))?;
        }
        Ok(states)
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
    let pictures = poses
        .get(name)
        .with_context(|| format!("poses.{name} is missing"))?;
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
