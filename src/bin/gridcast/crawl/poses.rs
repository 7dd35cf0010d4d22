//! Which picture a monster shows, from a built-in sheet or from a pack's steps.

use gridcast::Sprite;
use gridcast::internal::Placing;

use super::monster::Deed;
use super::rules::wind_up_steps;
use crate::game::pack::{Action, Kind, sequence};

/// The share of a strike that shows the blow itself.
pub const BLOW: f64 = 0.25;

/// Each number is how far the pose has come, from 0 to 1.
#[derive(Clone, Copy)]
pub enum Pose {
    Stand,
    Walk(f64),
    Aim(f64),
    Blow,
    Recover,
    Pain,
    Die(f64),
}

impl Pose {
    pub fn of(deed: Deed, progress: f64, is_flinching: bool) -> Self {
        match deed {
            Deed::Dead => Self::Die(progress),
            Deed::Striking if progress < BLOW => Self::Blow,
            _ if is_flinching => Self::Pain,
            Deed::Striking if progress < 2.0 * BLOW => Self::Recover,
            Deed::Aiming => Self::Aim(progress),
            Deed::Walking => Self::Walk(progress),
            Deed::Held | Deed::Sleeping | Deed::Waiting | Deed::Striking => Self::Stand,
        }
    }

    /// Its row in a built-in enemy's sheet.
    pub fn row(self) -> usize {
        match self {
            Self::Stand => 0,
            Self::Walk(progress) => 1 + (progress * 4.0) as usize % 4,
            Self::Aim(_) => 5,
            Self::Blow => 6,
            Self::Recover => 7,
            Self::Pain => 8,
            Self::Die(progress) => 9 + (progress * 3.0) as usize,
        }
    }
}

/// A pack's actor, with the sprites of its steps sorted by what they show.
pub struct Figure {
    /// How the pack sizes and lifts it.
    pub placing: Placing,
    stand: Option<Sprite>,
    walk: Vec<Sprite>,
    aim: Vec<Sprite>,
    /// The blow, and then the recovery.
    strike: Vec<Sprite>,
    pain: Option<Sprite>,
    die: Vec<Sprite>,
    remains: Option<Sprite>,
}

impl Figure {
    /// `looks` has a sprite for each of the actor's steps.
    pub fn new(kind: &Kind, looks: &[Option<Sprite>]) -> Self {
        let steps_of = |name| &kind.states.steps[kind.states.sequence(name)];
        let sprites_of = |name| {
            let looks = looks[kind.states.sequence(name)].iter();
            Vec::from_iter(looks.flatten().copied())
        };
        let mut aim = sprites_of(sequence::ATTACK);
        let strike = aim.split_off(wind_up_steps(steps_of(sequence::ATTACK)).min(aim.len()));
        let die = sprites_of(sequence::DIE);
        let vanishes =
            (steps_of(sequence::DIE).iter()).any(|it| it.actions.contains(&Action::Vanish));
        let corpse = sprites_of(sequence::DEAD).first().or(die.last()).copied();
        Self {
            placing: Placing {
                scale: kind.art.scale,
                elevation: kind.art.elevation,
            },
            stand: sprites_of(sequence::START).first().copied(),
            walk: sprites_of(sequence::CHASE),
            aim,
            strike,
            pain: sprites_of(sequence::PAIN).first().copied(),
            remains: corpse.filter(|_| !vanishes),
            die,
        }
    }

    /// It stands in for each pose that it lacks.
    pub fn sprite(&self, pose: Pose) -> Option<Sprite> {
        let during = |sprites: &[Sprite], progress: f64| {
            let index = (progress * sprites.len() as f64) as usize;
            sprites.get(index).or(sprites.last()).copied()
        };
        let sprite = match pose {
            Pose::Die(1.0..) => return self.remains,
            Pose::Die(progress) => during(&self.die, progress),
            Pose::Stand => None,
            Pose::Walk(progress) => during(&self.walk, progress),
            Pose::Aim(progress) => during(&self.aim, progress),
            Pose::Blow => self.strike.first().copied(),
            Pose::Recover => self.strike.last().copied(),
            Pose::Pain => self.pain,
        };
        sprite.or(self.stand)
    }
}
