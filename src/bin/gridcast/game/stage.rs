//! A level, loaded with all that playing it takes.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;
use gridcast::{Campaign, Level};

use super::identity::Fingerprint;
use super::pack::Pack;
use super::present::Pictures;
use super::world::{Setup, World};
use crate::profile::Profile;
use crate::things::TileIndex;

/// The level that is being played.
pub struct Stage {
    pub level: Level,
    pub things: TileIndex,
    pub fingerprint: Fingerprint,
    pub serial: u64,
    /// `None` until a frame needs them.
    pub pictures: Option<Pictures>,
    /// The level and its pictures before play, if they come from files, which may break.
    spare: Option<(Level, Option<Pictures>)>,
}

impl Stage {
    pub fn load(
        campaign: &Campaign,
        number: u32,
        user_pack: Option<&Path>,
        setup: Setup,
    ) -> Result<(Self, World)> {
        let level = campaign.level(number, setup.skill)?;
        let pack = Pack::for_level(&level, user_pack)?;
        let world = begin(&level, number, Arc::new(pack), setup)?;
        let mut stage = Self {
            things: TileIndex::of_things(&level),
            level,
            fingerprint: Fingerprint::Play(world.play_fingerprint()),
            serial: next_serial(),
            pictures: None,
            spare: None,
        };
        // A user's picture may be broken, which must be known before the level takes another's place.
        if world.pack.has_own_art() {
            stage.load_pictures(&world, &Profile::of(campaign))?;
        }
        if !stage.level.sources().is_empty() {
            stage.spare = Some((stage.level.clone(), stage.pictures.clone()));
        }
        Ok((stage, world))
    }

    /// The same level from its beginning, with no file read again.
    pub fn again(&self, number: u32, pack: Arc<Pack>, setup: Setup) -> Option<(Self, World)> {
        let (level, pictures) = self.spare.clone()?;
        let world = begin(&level, number, pack, setup).ok()?;
        let stage = Self {
            level,
            things: self.things.clone(),
            fingerprint: self.fingerprint,
            serial: next_serial(),
            pictures,
            spare: self.spare.clone(),
        };
        Some((stage, world))
    }

    /// Does nothing if they are loaded already.
    pub fn load_pictures(&mut self, world: &World, profile: &Profile) -> Result<()> {
        if self.pictures.is_none() {
            let sprite_bank = profile.sprite_bank.as_ref();
            self.pictures = Some(Pictures::load(&mut self.level, world, sprite_bank)?);
        }
        Ok(())
    }
}

fn begin(level: &Level, number: u32, pack: Arc<Pack>, setup: Setup) -> Result<World> {
    let setup = Setup {
        is_secret_level: pack.floors.is_secret(number),
        ..setup
    };
    World::new(level, pack, setup)
}

fn next_serial() -> u64 {
    static LOADS: AtomicU64 = AtomicU64::new(1);
    LOADS.fetch_add(1, Ordering::Relaxed)
}
