//! What a game tells the HUD, the automap and the mixer.

use gridcast::{Camera, Thing};

use super::world::maths::{in_degrees, in_tiles};
use super::world::{Count, Outcome, Shape, TICS_PER_SECOND};
use super::{Blow, Face, Game, Hint, Phase};
use crate::relief;
use crate::tile::Tile;

#[derive(Debug, Clone, PartialEq)]
pub struct Hud {
    pub floor: u32,
    pub score: u32,
    pub lives: u32,
    pub health: u32,
    pub ammo: u32,
    /// 1 is gold and 2 silver.
    pub keys: u8,
    /// The slot, from 0, of the weapon in hand.
    pub weapon: u8,
    pub weapon_icon: Option<gridcast::TextureId>,
    /// The slots that the pack fills, and those of them that the player can choose.
    pub slots: Vec<u8>,
    pub weapons_carried: Vec<u8>,
    pub face: Face,
    /// The colour that tints the screen, and its strength from 0 to 1.
    pub flash: Option<([u8; 3], f64)>,
    /// Found, and total.
    pub kills: [u32; 2],
    pub secrets: [u32; 2],
    pub treasures: [u32; 2],
    pub seconds: u32,
    /// The key that a door has just asked for.
    pub locked: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sound<'a> {
    pub name: &'a str,
    /// `None` for the player's own.
    pub at: Option<[f64; 2]>,
}

impl Game {
    pub fn hud(&self) -> Hud {
        let world = &self.state.world;
        let (kit, pair) = (world.kit, |count: Count| [count.found, count.total]);
        Hud {
            floor: world.pack.floors.shown(self.level_number()),
            score: kit.score,
            lives: kit.lives,
            health: kit.health,
            ammo: kit.ammo,
            keys: kit.keys,
            weapon: kit.weapon,
            weapon_icon: (self.stage.pictures.as_ref())
                .and_then(|pictures| pictures.weapon_icons[usize::from(kit.weapon)]),
            slots: world.pack.slots().collect(),
            weapons_carried: world.weapons_carried().collect(),
            face: world.signs.face,
            flash: world.signs.flash(),
            kills: pair(world.kills),
            secrets: pair(world.secrets),
            treasures: pair(world.treasures),
            seconds: world.clock / TICS_PER_SECOND,
            locked: world.signs.missing_key().map(|key| key.name().into()),
        }
    }

    /// Why the player's latest Use did nothing.
    pub fn hint(&self) -> Option<Hint> {
        self.state.world.signs.hint()
    }

    /// The text of the sign that the player stands before.
    pub fn sign(&self) -> Option<&str> {
        self.state.world.sign_ahead()
    }

    pub fn blows(&self) -> impl Iterator<Item = &Blow> {
        self.state.world.signs.blows()
    }

    /// What was heard in the latest tick.
    pub fn sounds(&self) -> impl Iterator<Item = Sound<'_>> {
        self.state.world.sounds.iter().map(|(name, at)| Sound {
            name,
            at: at.map(in_tiles),
        })
    }

    /// The music that takes the place of the level's.
    pub fn music(&self) -> Option<&'static str> {
        match self.phase() {
            Phase::Tally(_) => Some("tally"),
            Phase::Victory(_) => Some("victory"),
            _ => None,
        }
    }

    /// The endings that the card which is showing tells: a level's, and then the campaign's.
    pub fn endings(&self) -> [Option<&str>; 2] {
        let (own, last) = (self.level().property("ending"), self.campaign().ending());
        match (self.phase(), self.state.world.outcome) {
            (Phase::Tally(_), _) => [own, None],
            // The tally before it has told the level's.
            (Phase::Victory(_), Some(Outcome::Exit { .. })) => [None, last],
            (Phase::Victory(_), _) => [own, last],
            _ => [None; 2],
        }
    }

    /// The level's things that are at most `reach` tiles across and down from `middle`.
    pub fn things_around(&self, middle: Tile, reach: [i32; 2]) -> impl Iterator<Item = &Thing> {
        let places = self.stage.things.around(middle, reach).into_iter();
        places.map(|place| &self.level().things()[place])
    }

    pub fn player(&self) -> Camera {
        let player = &self.state.world.player;
        let [x, y] = in_tiles(player.position);
        (Camera::at(x, y).facing(in_degrees(player.angle)))
            .with_elevation(relief::in_tiles(player.altitude.feet))
    }

    pub fn skill(&self) -> u32 {
        self.state.world.skill
    }

    /// Whether a level has been entered and not yet ticked.
    pub fn is_at_level_start(&self) -> bool {
        self.phase() == Phase::Playing && self.state.world.clock == 0
    }

    /// Whether the player has laid eyes on a cell, be it floor or wall.
    pub fn is_seen(&self, x: i32, y: i32) -> bool {
        self.state.world.grid.seen.get([x, y]) == Some(true)
    }

    /// Whether a wall, bars or the like fill a cell now, with pushwalls where they have got to.
    pub fn is_wall(&self, x: i32, y: i32) -> bool {
        !matches!(
            self.state.world.grid.shape([x, y]),
            Shape::Empty | Shape::Door(_)
        )
    }
}
