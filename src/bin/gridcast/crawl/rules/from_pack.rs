//! A pack's actors and pickups in the crawler's terms. `docs/crawler.md` gives the same sums.
//!
//! What a pack adds is converted. What it changes is changed by as much from the crawler's own
//! figure, so a pack that gives the sentry a new picture leaves its strength alone.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Breed, Calls, Gift, Rules, USUAL_MONSTER};
use crate::crawl::stance::Millis;
use crate::game::pack::{Action, Behaviour, Kind, Pack, Pickup, Sounds, Step, sequence};

/// The packs that the crawler's own rules stand for. The first is for every map.
const BASES: [&str; 4] = ["emberkeep", "wolf3d", "wolf3d-shareware", "spear"];
/// The skill whose health counts, as a monster is as strong at every skill.
const SKILL: u32 = 3;
/// The middle of a roll, which is from 0 to 255.
const AVERAGE_DRAW: i32 = 128;
/// The damage of a shot from a few tiles away, at a power of 100.
const SHOT_DAMAGE: u32 = 16;
/// For how many tics a touch counts as one blow.
const TOUCH_TICS: u32 = 8;
const SHOT_REACH: usize = 3;
const TICS_PER_SECOND: Millis = 70;
/// A pack's speeds are in these parts of a tile for each tic.
const TILE: Millis = 1 << 16;
/// Whole steps leave no way to slip past a monster, so each takes this much longer.
const STEP_PAUSE: Millis = 100;
/// The shortest and the longest that a step or a wind-up takes.
const QUICKEST: Millis = 300;
const SLOWEST: Millis = 3000;
const POINTS_PER_GOLD: u32 = 10;
const AMMO_PER_GOLD: u32 = 5;
const WEAPON_MIGHT: u32 = 2;

/// The built-in pack against which the changes of a level's pack are measured.
pub fn base_of(named: Option<&str>) -> &'static str {
    let base = BASES.into_iter().find(|&base| Some(base) == named);
    base.unwrap_or(BASES[0])
}

impl Rules {
    pub(super) fn changed_by(&self, pack: Pack, base: &Pack) -> Self {
        let mut rules = self.clone();
        for (name, kind) in pack.actors.with_names() {
            let converted = Breed {
                voice: self.breed(USUAL_MONSTER).voice.clone(),
                ..Breed::of(kind, &pack)
            };
            let breed = match (self.breeds.get(name), base.actors.find(name)) {
                (Some(own), Some(usual)) => {
                    own.changed(Breed::of(&base.actors[usual], base), converted)
                }
                _ => converted,
            };
            rules.breeds.insert(name.clone(), Arc::new(breed));
        }
        for (name, pickup) in pack.pickups.with_names() {
            let gift = match (self.gifts.get(name), base.pickups.find(name)) {
                (Some(own), Some(usual)) => {
                    own.changed(Gift::of(&base.pickups[usual]), Gift::of(pickup))
                }
                _ => Gift::of(pickup),
            };
            rules.gifts.insert(name.clone(), gift);
        }
        rules.sounds = changed_sounds(&base.sounds, &pack.sounds);
        rules.pack = Some(Arc::new(pack));
        rules
    }
}

impl Breed {
    fn of(kind: &Kind, pack: &Pack) -> Self {
        let attack = &kind.states.steps[kind.states.sequence(sequence::ATTACK)];
        let actions = || attack.iter().flat_map(|step| &step.actions);
        let swoops = attack
            .iter()
            .filter(|it| it.behaviour == Some(Behaviour::Swoop));
        let blows = actions().chain(swoops.map(|_| &Action::Bite));
        let damage = (blows.map(|action| damage_of(action, kind, pack))).fold(
            u32::from(kind.touch_damage) * TOUCH_TICS,
            u32::saturating_add,
        );
        let is_ranged = actions().any(|it| matches!(it, Action::Shoot | Action::Throw { .. }));
        let wind_up = attack.iter().take(wind_up_steps(attack));
        let wind_up_tics: Millis = wind_up.map(|step| Millis::from(step.tics)).sum();
        let walk = (1000 * TILE / TICS_PER_SECOND).checked_div(kind.speed.into());
        let mut all_actions = kind.states.steps.iter().flat_map(|step| &step.actions);
        Self {
            // A blade takes far longer than a gun, so great health counts for less.
            health: (kind.health).map_or(u32::MAX, |it| (16 * it.at(SKILL).unsigned_abs()).isqrt()),
            // Every blow that is not dodged hits.
            damage: damage.saturating_mul(2).div_ceil(3),
            reach: if is_ranged { SHOT_REACH } else { 1 },
            step: (walk.unwrap_or(QUICKEST) + STEP_PAUSE).clamp(QUICKEST, SLOWEST),
            // There must be time for a whole step aside.
            aim: (wind_up_tics * 1500 / TICS_PER_SECOND).clamp(QUICKEST + STEP_PAUSE, SLOWEST),
            drops: most_precious(&kind.drops, pack),
            ends: all_actions.any(|it| matches!(it, Action::Win | Action::Replay)),
            is_rooted: walk.is_none(),
            is_ambusher: kind.ambush,
            calls: Calls {
                alert: kind.sounds.alert.clone(),
                attack: kind.sounds.attack.clone(),
                pain: kind.sounds.pain.clone(),
                death: kind.sounds.death.first().cloned(),
            },
            ..Self::default()
        }
    }

    fn changed(&self, usual: Self, new: Self) -> Self {
        let time =
            |own: Millis, usual: Millis, new: Millis| (own * new / usual).clamp(QUICKEST, SLOWEST);
        let (calls, usual_calls) = (&self.calls, usual.calls);
        Self {
            health: scaled(self.health, usual.health, new.health).max(1),
            damage: scaled(self.damage, usual.damage, new.damage),
            reach: replaced(&self.reach, usual.reach, new.reach),
            step: time(self.step, usual.step, new.step),
            aim: time(self.aim, usual.aim, new.aim),
            drops: replaced(&self.drops, usual.drops, new.drops),
            ends: replaced(&self.ends, usual.ends, new.ends),
            is_rooted: replaced(&self.is_rooted, usual.is_rooted, new.is_rooted),
            is_ambusher: replaced(&self.is_ambusher, usual.is_ambusher, new.is_ambusher),
            calls: Calls {
                alert: replaced(&calls.alert, usual_calls.alert, new.calls.alert),
                attack: replaced(&calls.attack, usual_calls.attack, new.calls.attack),
                pain: replaced(&calls.pain, usual_calls.pain, new.calls.pain),
                death: replaced(&calls.death, usual_calls.death, new.calls.death),
            },
            ..self.clone()
        }
    }
}

impl Gift {
    fn of(pickup: &Pickup) -> Self {
        Self {
            heals: pickup.health.into(),
            gold: pickup.points.div_ceil(POINTS_PER_GOLD) + u32::from(pickup.ammo) / AMMO_PER_GOLD,
            might: pickup.weapon.as_ref().map_or(0, |_| WEAPON_MIGHT),
            key: pickup.key,
            ends: pickup.finale,
            sound: pickup.sound.clone(),
        }
    }

    fn changed(&self, usual: Self, new: Self) -> Self {
        Self {
            heals: scaled(self.heals, usual.heals, new.heals),
            gold: scaled(self.gold, usual.gold, new.gold),
            might: scaled(self.might, usual.might, new.might),
            key: replaced(&self.key, usual.key, new.key),
            ends: replaced(&self.ends, usual.ends, new.ends),
            sound: replaced(&self.sound, usual.sound, new.sound),
        }
    }
}

/// How many steps of an attack come before its first blow lands.
pub fn wind_up_steps(attack: &[Step]) -> usize {
    let Some(first) = attack.iter().position(Step::strikes) else {
        return attack.len();
    };
    // An action comes at the end of its step, but a swoop is a blow from its start.
    first + usize::from(attack[first].behaviour != Some(Behaviour::Swoop))
}

fn damage_of(action: &Action, kind: &Kind, pack: &Pack) -> u32 {
    let average = |kind: &Kind| kind.damage.roll(|| AVERAGE_DRAW).unsigned_abs();
    match action {
        Action::Shoot => (SHOT_DAMAGE * u32::from(kind.power)).div_ceil(100),
        Action::Bite | Action::Crush => average(kind),
        // Of a fan of missiles, only the middle one flies along the row.
        Action::Throw { kind, degrees: 0 } => {
            (pack.actors.find(kind)).map_or(0, |it| average(&pack.actors[it]))
        }
        _ => 0,
    }
}

/// A slayer gets one thing: a key if there is one, and else the first.
fn most_precious(drops: &[String], pack: &Pack) -> Option<String> {
    let pickups = drops.iter().filter_map(|name| pack.pickups.find(name));
    let best = pickups.min_by_key(|&it| pack.pickups[it].key.is_none())?;
    Some(pack.pickups.names()[best].clone())
}

/// The crawler's own figure, changed in the proportion that the pack changes the usual one.
fn scaled(own: u32, usual: u32, new: u32) -> u32 {
    if new == usual {
        own
    } else if own == 0 || usual == 0 {
        new
    } else {
        let figure = (u64::from(own) * u64::from(new)).div_ceil(usual.into());
        figure.try_into().unwrap_or(u32::MAX)
    }
}

/// The crawler's own choice, unless the pack departs from the usual one.
fn replaced<T: Clone + PartialEq>(own: &T, usual: T, new: T) -> T {
    if new == usual { own.clone() } else { new }
}

/// By the names that the crawler calls them.
fn changed_sounds(usual: &Sounds, new: &Sounds) -> BTreeMap<&'static str, String> {
    let named = |sounds: &Sounds| {
        [
            ("door_open", &sounds.door_open),
            ("door_close", &sounds.door_close),
            ("door_locked", &sounds.locked),
            ("pushwall", &sounds.pushwall),
            ("switch", &sounds.switch),
            ("nothing", &sounds.nothing),
            ("player_hurt", &sounds.player_hurt),
            ("player_death", &sounds.player_death),
            ("lift", &sounds.lift),
            ("lift_stop", &sounds.lift_stop),
            ("landing", &sounds.landing),
            ("plate", &sounds.plate),
            ("teleport", &sounds.teleport),
        ]
        .map(|(name, sound)| (name, sound.clone()))
    };
    let pairs = named(new).into_iter().zip(named(usual));
    let changed = pairs.filter(|(new, usual)| new != usual);
    (changed.filter_map(|((name, sound), _)| Some((name, sound?)))).collect()
}
