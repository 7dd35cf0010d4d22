//! A game from its first level to its end.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use gridcast::{Campaign, Level, Scene};
use serde::{Deserialize, Serialize};

use super::hash::hash_of;
use super::identity::{Fingerprint, Identity};
use super::stage::Stage;
use super::world::{Kit, Mode, Outcome, Setup, TICS_PER_SECOND, World};
use super::{Command, Tally};
use crate::itinerary::{Itinerary, Onward};
use crate::profile::Profile;

const DYING_TICS: f64 = 140.0;

/// How a new game begins.
#[derive(Debug, Clone)]
pub struct Start {
    pub level: u32,
    pub skill: u32,
    pub seed: u8,
    /// A user's pack, to lay over the level's.
    pub pack: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    Playing,
    /// From 0 to 1, and then the level starts again.
    Dying {
        progress: f64,
    },
    /// A fresh press of fire or operate goes on to the next level.
    Tally(Tally),
    GameOver,
    Victory(Tally),
}

/// All of a game that changes in play.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct State {
    level: u32,
    phase: Phase,
    /// The score that a death goes back to.
    opening_score: u32,
    tallies: BTreeMap<u32, Tally>,
    pub world: World,
}

impl State {
    pub fn has_heights(&self) -> bool {
        !self.world.grid.relief.is_flat()
    }
}

pub struct Game {
    campaign: Campaign,
    pub(super) profile: Profile,
    user_pack: Option<PathBuf>,
    pub(super) stage: Stage,
    pub(super) state: State,
    /// How the game began, until something has happened in it.
    untouched_seed: Option<u8>,
    /// Whether a recording plays it, and not a person.
    pub is_watched: bool,
}

impl Game {
    pub fn new(campaign: Campaign, start: Start) -> Result<Self> {
        Self::in_mode(campaign, start, Mode::Live)
    }

    pub fn in_mode(
        campaign: Campaign,
        Start {
            level,
            skill,
            seed,
            pack,
        }: Start,
        mode: Mode,
    ) -> Result<Self> {
        let setup = Setup {
            mode,
            skill,
            seed,
            kit: Kit::default(),
            is_secret_level: false,
        };
        let (stage, world) = Stage::load(&campaign, level, pack.as_deref(), setup)?;
        let state = State {
            level,
            phase: Phase::Playing,
            opening_score: 0,
            tallies: BTreeMap::new(),
            world,
        };
        Ok(Self {
            profile: Profile::of(&campaign),
            campaign,
            user_pack: pack,
            stage,
            state,
            untouched_seed: Some(seed),
            is_watched: false,
        })
    }

    /// A new game on the level that `identity` names, if this campaign and pack have that very level.
    pub fn matching(campaign: Campaign, identity: &Identity, start: Start) -> Result<Self> {
        let Identity {
            campaign: name,
            level,
            level_name,
            fingerprint,
        } = identity;
        let mismatch =
            format!("it belongs to other data: level {level} ({level_name:?}) of {name:?}");
        ensure!((1..=campaign.level_count()).contains(level), mismatch);
        let game = Self::new(campaign, start)?;
        ensure!(
            fingerprint.fits(&game.state.world),
            "{mismatch}, as its map and pack were then"
        );
        Ok(game)
    }

    pub fn resume(
        campaign: Campaign,
        pack: Option<PathBuf>,
        identity: &Identity,
        mut state: State,
    ) -> Result<Self> {
        let game = Self::matching(
            campaign,
            identity,
            Start {
                level: identity.level,
                skill: state.world.skill,
                seed: 0,
                pack,
            },
        )?;
        state.world.restore(&game.state.world);
        ensure!(
            state.level == identity.level
                && state.world.is_consistent()
                && state.world.grid.relief.lifts.len() == game.level().lifts().len(),
            "it is damaged: its parts do not agree"
        );
        Ok(Self {
            state,
            untouched_seed: None,
            ..game
        })
    }

    /// On an error, which is a level that would not load, nothing has changed.
    pub fn tick(&mut self, command: Command) -> Result<()> {
        self.untouched_seed = None;
        let world = &mut self.state.world;
        if world.outcome.is_none() {
            world.tick(command);
            return Ok(());
        }
        let is_pressed = world.wait(command);
        match (self.state.phase, world.outcome) {
            (Phase::Playing, Some(outcome)) => self.conclude(outcome)?,
            (Phase::Dying { progress: ..1.0 }, _) => self.go_on_dying(),
            (Phase::Dying { .. }, _) => self.lose_a_life()?,
            (Phase::Tally(tally), Some(Outcome::Exit { secret })) if is_pressed => {
                match self.onward(secret) {
                    Onward::Level(next) => self.go_to(next)?,
                    Onward::Ending => self.win(tally),
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes up a level's files again, and keeps the player's place and kit. On an error nothing changes.
    pub fn reload(&mut self, campaign: Campaign) -> Result<()> {
        let (number, old) = (
            self.state.level.min(campaign.level_count()),
            &self.state.world,
        );
        let kit = if old.kit.health == 0 {
            Kit::default()
        } else {
            old.kit
        };
        let (mut stage, mut world) = Stage::load(
            &campaign,
            number,
            self.user_pack.as_deref(),
            self.setup(kit),
        )?;
        let profile = Profile::of(&campaign);
        stage.load_pictures(&world, &profile)?;
        world.carry_over(&old.player);
        // A clock of 0 would pass for the level's start.
        world.clock = old.clock;
        self.profile = profile;
        (self.campaign, self.untouched_seed) = (campaign, None);
        self.install(number, stage, world);
        Ok(())
    }

    /// Begins a level with all that the player carries but the keys. On an error nothing changes.
    pub fn go_to(&mut self, number: u32) -> Result<()> {
        let kit = Kit {
            keys: 0,
            ..self.state.world.kit
        };
        self.enter(number, kit)
    }

    /// For a player who comes from a level in the other view.
    pub fn set_health(&mut self, health: u32) {
        (self.state.world.kit.health, self.untouched_seed) = (health, None);
    }

    /// For a level's maker, until the level is left.
    pub fn favour(&mut self, is_unhurt: bool, has_all_keys: bool) {
        let world = &mut self.state.world;
        world.is_unhurt = is_unhurt;
        if has_all_keys {
            world.kit.keys = super::pack::Key::ALL_BITS;
        }
    }

    /// The level that the tally which is showing leads to, if there is one.
    pub fn next_level(&self) -> Option<u32> {
        match (self.state.phase, self.state.world.outcome) {
            (Phase::Tally(_), Some(Outcome::Exit { secret })) => self.onward(secret).level(),
            _ => None,
        }
    }

    fn conclude(&mut self, outcome: Outcome) -> Result<()> {
        let State {
            level,
            world,
            tallies,
            ..
        } = &mut self.state;
        let own_par = self
            .stage
            .level
            .property("par")
            .and_then(|par| par.parse().ok());
        let tally = Tally::of(world, *level, own_par.or(world.pack.floors.par(*level)));
        let finale = world
            .pack
            .floors
            .finale
            .filter(|finale| finale.level <= self.campaign.level_count());
        match (outcome, finale) {
            (Outcome::Died, _) => self.state.phase = Phase::Dying { progress: 0.0 },
            (Outcome::Exit { .. }, _) => {
                world.award(tally.bonus);
                if !world.pack.floors.has_flat_bonus(*level) {
                    tallies.insert(*level, tally);
                }
                self.state.phase = Phase::Tally(tally);
            }
            (Outcome::Finale, Some(finale)) => {
                let (player, kit) = (world.player, world.kit);
                self.enter(finale.level, kit)?;
                self.state.world.carry_over(&player);
            }
            (Outcome::Won | Outcome::Finale, _) => self.win(tally),
        }
        Ok(())
    }

    fn go_on_dying(&mut self) {
        self.state.world.turn_to_killer();
        if let Phase::Dying { progress } = &mut self.state.phase {
            *progress = (*progress + f64::from(self.state.world.tics()) / DYING_TICS).min(1.0);
        }
    }

    fn lose_a_life(&mut self) -> Result<()> {
        let State {
            level,
            opening_score,
            ref world,
            ..
        } = self.state;
        let Some(mut kit) = world.kit.after_death(opening_score) else {
            self.state.phase = Phase::GameOver;
            return Ok(());
        };
        kit.keys = world
            .pack
            .floors
            .finale
            .filter(|finale| finale.level == level)
            .map_or(0, |finale| finale.key.bit());
        self.enter(level, kit)
    }

    fn win(&mut self, last: Tally) {
        self.state.phase =
            Phase::Victory(last.summing_up(&Vec::from_iter(self.state.tallies.values().copied())));
    }

    fn onward(&self, by_secret_exit: bool) -> Onward {
        let floors = &self.state.world.pack.floors;
        let usual_next = floors.after(self.state.level, by_secret_exit);
        let itinerary = Itinerary {
            campaign: &self.campaign,
            level: &self.stage.level,
            usual_next: self.profile().first_playable(&self.campaign, usual_next),
        };
        itinerary.onward(by_secret_exit)
    }

    fn enter(&mut self, number: u32, kit: Kit) -> Result<()> {
        let (setup, pack) = (self.setup(kit), self.state.world.pack.clone());
        let (stage, mut world) =
            match Stage::load(&self.campaign, number, self.user_pack.as_deref(), setup) {
                // A player who dies while the map is being edited gets the last good level.
                Err(cause) if number == self.state.level => {
                    self.stage.again(number, pack, setup).ok_or(cause)?
                }
                loaded => loaded?,
            };
        // The press that left the tally must not fire the first shot.
        world.player.held = self.state.world.player.held;
        self.state.opening_score = kit.score;
        self.install(number, stage, world);
        Ok(())
    }

    fn setup(&self, kit: Kit) -> Setup {
        let world = &self.state.world;
        Setup {
            mode: world.mode,
            skill: world.skill,
            seed: world.random.0,
            kit,
            is_secret_level: false,
        }
    }

    fn install(&mut self, number: u32, stage: Stage, world: World) {
        (
            self.stage,
            self.state.level,
            self.state.phase,
            self.state.world,
        ) = (stage, number, Phase::Playing, world);
    }

    pub fn phase(&self) -> Phase {
        self.state.phase
    }

    pub fn tick_seconds(&self) -> f64 {
        f64::from(self.state.world.tics()) / f64::from(TICS_PER_SECOND)
    }

    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    pub fn level(&self) -> &Level {
        &self.stage.level
    }

    /// Where the sounds that the rules name are read from.
    pub fn pack_files(&self) -> &gridcast::Files {
        &self.state.world.pack.files
    }

    pub fn scene_mut(&mut self) -> &mut Scene {
        self.stage.level.scene_mut()
    }

    pub fn level_number(&self) -> u32 {
        self.state.level
    }

    /// Differs for each scene that any game has loaded. Textures added to an earlier one are gone.
    pub fn serial(&self) -> u64 {
        self.stage.serial
    }

    /// The files of the level and its packs.
    pub fn sources(&self) -> Vec<PathBuf> {
        [self.level().sources(), &self.state.world.pack.sources].concat()
    }

    pub fn identity(&self) -> Identity {
        Identity {
            campaign: self.campaign.name().into(),
            level: self.state.level,
            level_name: self.level().name().into(),
            fingerprint: self.stage.fingerprint,
        }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn state_hash(&self) -> u64 {
        hash_of(&self.state)
    }

    /// The hash that ends a recording which began on the level that `identity` names.
    pub fn end_hash(&self, identity: &Identity) -> u64 {
        let State {
            level,
            phase,
            opening_score,
            tallies,
            world,
        } = &self.state;
        match identity.fingerprint {
            Fingerprint::Strict(_) => self.state_hash(),
            Fingerprint::Play(_) => {
                hash_of(&(level, phase, opening_score, tallies, world.play_hash()))
            }
        }
    }

    /// The seed that it began with, if nothing has happened since.
    pub fn untouched_seed(&self) -> Option<u8> {
        self.untouched_seed
    }
}
