//! Puts the pictures that a level can come to need into its scene.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use gridcast::internal::{Errors, Placing, placing_of};
use gridcast::{Level, Role, Scene, Sprite, Texture, TextureId, Thing, wolf3d};

use crate::game::pack::{Art, Cut, Kind, MOST_WEAPONS, Pack, Pickup, Weapon};
use crate::game::world::World;
use crate::things::with_role;

/// A pack's sprites are kept at the origin. One that the data lacks, as the demo editions do, is `None`.
#[derive(Clone, Default)]
pub struct Pictures {
    /// For each kind that can appear, the look of each of its steps.
    pub actors: BTreeMap<usize, Vec<Option<Sprite>>>,
    /// The kind of each actor that the map places, in the world's order, and how it is sized there.
    pub placed_actors: Vec<(usize, Placing)>,
    pub pickups: BTreeMap<usize, Option<Sprite>>,
    /// For each slot: ready, then the steps of an attack.
    pub weapons: [Vec<Option<TextureId>>; MOST_WEAPONS as usize],
    pub weapon_icons: [Option<TextureId>; MOST_WEAPONS as usize],
    pub caption: Option<TextureId>,
    /// All that only stands there, each in its place.
    pub scenery: Vec<Sprite>,
    /// The places among the level's things of the scenery that rides on lifts instead.
    pub riders: Vec<usize>,
}

impl Pictures {
    /// Fails with all that cannot be loaded. `data` has the sprites of art that names no sheet.
    pub fn load(level: &mut Level, world: &World, data: Option<&wolf3d::Data>) -> Result<Self> {
        let (pack, relief) = (&*world.pack, &world.grid.relief);
        let things = level.things().iter();
        let placed_actors = Vec::from_iter(
            (things.clone())
                .filter(|thing| matches!(thing.role(), Role::Enemy | Role::Corpse))
                .filter_map(|thing| Some((pack.actors.find(thing.kind())?, placing_of(thing)))),
        );
        let runner = (pack.rules.runner.iter()).filter_map(|name| pack.actors.find(name));
        let kinds = pack.with_offspring(placed_actors.iter().map(|it| it.0).chain(runner));
        let pickups = pickups_to_draw(level, pack, &kinds);
        let scenery = things.enumerate().filter(|(_, it)| pack.is_scenery(it));
        let (riders, fixed): (Vec<_>, Vec<_>) =
            scenery.partition(|(_, thing)| relief.lift_at(relief.spot_of(thing)).is_some());
        let mut pictures = Self {
            placed_actors,
            scenery: fixed.iter().filter_map(|(_, it)| it.sprite()).collect(),
            riders: riders.iter().map(|&(index, _)| index).collect(),
            ..Self::default()
        };

        let mut loader = Loader::new(level.scene_mut(), pack, data);
        loader.cast(kinds, pickups, &mut pictures);
        for (name, weapon) in pack.weapons.with_names() {
            let (entry, slot) = (format!("weapons.{name}"), usize::from(weapon.slot()));
            pictures.weapons[slot] = loader.attempt(&entry, |it| it.weapon(weapon));
            if let Some(icon) = &weapon.icon {
                pictures.weapon_icons[slot] = loader.attempt(&entry, |it| it.texture(icon, 0));
            }
        }
        if let Some(art) = &pack.rules.replay_caption {
            pictures.caption = loader.attempt("rules.replay_caption", |it| it.texture(art, 0));
        }
        loader.errors.finish()?;
        Ok(pictures)
    }

    /// Only some kinds of actor and of pickup, whose art has sheets.
    pub fn of_cast(
        scene: &mut Scene,
        pack: &Pack,
        actors: BTreeSet<usize>,
        pickups: BTreeSet<usize>,
    ) -> Result<Self> {
        let (mut pictures, mut loader) = (Self::default(), Loader::new(scene, pack, None));
        loader.cast(actors, pickups, &mut pictures);
        loader.errors.finish()?;
        Ok(pictures)
    }
}

/// The pickups that these actors drop, and those that the map places with no picture.
fn pickups_to_draw(level: &Level, pack: &Pack, actors: &BTreeSet<usize>) -> BTreeSet<usize> {
    let drops = actors.iter().flat_map(|&kind| &pack.actors[kind].drops);
    let placed = with_role(level, Role::Pickup).chain(with_role(level, Role::Treasure));
    let plain = placed.filter(|it| it.sprite().is_none()).map(Thing::kind);
    (drops.map(String::as_str).chain(plain))
        .filter_map(|name| pack.pickups.find(name))
        .collect()
}

struct Loader<'a> {
    scene: &'a mut Scene,
    pack: &'a Pack,
    data: Option<&'a wolf3d::Data>,
    sheets: BTreeMap<Cut, Vec<Texture>>,
    loaded: BTreeMap<(Option<Cut>, u32), TextureId>,
    errors: Errors,
}

impl<'a> Loader<'a> {
    fn new(scene: &'a mut Scene, pack: &'a Pack, data: Option<&'a wolf3d::Data>) -> Self {
        Self {
            scene,
            pack,
            data,
            sheets: BTreeMap::new(),
            loaded: BTreeMap::new(),
            errors: Errors::default(),
        }
    }

    /// Loads some kinds of actor and of pickup.
    fn cast(&mut self, kinds: BTreeSet<usize>, pickups: BTreeSet<usize>, pictures: &mut Pictures) {
        let pack = self.pack;
        for kind in kinds {
            let entry = format!("actors.{}", pack.actors.names()[kind]);
            let looks = self.attempt(&entry, |it| it.actor(&pack.actors[kind]));
            pictures.actors.insert(kind, looks);
        }
        for kind in pickups {
            let entry = format!("pickups.{}", pack.pickups.names()[kind]);
            let look = self.attempt(&entry, |it| it.pickup(&pack.pickups[kind]));
            pictures.pickups.insert(kind, look);
        }
    }

    /// Loads the pictures of one of the pack's entries, or else notes why it cannot.
    fn attempt<T: Default>(&mut self, entry: &str, load: impl FnOnce(&mut Self) -> Result<T>) -> T {
        load(self).unwrap_or_else(|cause| {
            self.errors.add(self.pack.locate(entry, &cause));
            T::default()
        })
    }

    fn actor(&mut self, kind: &Kind) -> Result<Vec<Option<Sprite>>> {
        let sprites = kind
            .states
            .steps
            .iter()
            .map(|step| {
                let art = kind.art.squashed(step.mime.squash);
                let sprite = self.sprite(&art, step.picture.numbers())?;
                Ok(sprite.map(|sprite| sprite.with_tint(step.mime.tint)))
            })
            .collect();
        // Cut sheets are large, and seldom shared.
        self.sheets.clear();
        sprites
    }

    fn pickup(&mut self, pickup: &Pickup) -> Result<Option<Sprite>> {
        pickup
            .art
            .as_ref()
            .map_or(Ok(None), |art| self.sprite(art, [0; 8]))
    }

    fn weapon(&mut self, weapon: &Weapon) -> Result<Vec<Option<TextureId>>> {
        weapon
            .pictures
            .iter()
            .map(|&number| self.texture(&weapon.art, number.into()))
            .collect()
    }

    fn sprite(&mut self, art: &Art, numbers: [u32; 8]) -> Result<Option<Sprite>> {
        let sides: Option<Vec<_>> = numbers
            .iter()
            .map(|&number| self.texture(art, number))
            .collect::<Result<_>>()?;
        let sprite =
            sides.and_then(|sides| Some(Sprite::rotating(sides.try_into().ok()?, 0.0, 0.0)));
        Ok(sprite.map(|sprite| {
            sprite
                .with_scale(art.scale)
                .with_elevation(art.elevation)
                .with_depth_bias(art.depth_bias)
        }))
    }

    fn texture(&mut self, art: &Art, number: u32) -> Result<Option<TextureId>> {
        let number = art.place_of(number);
        let key = (art.cut(), number);
        if let Some(&id) = self.loaded.get(&key) {
            return Ok(Some(id));
        }
        let texture = match &key.0 {
            Some(cut) => self.frames(cut)?.get(number as usize).cloned(),
            None => self
                .data
                .context("a pack's art needs a sheet, except in Wolfenstein 3D; give it art.sheet or art.picture")?
                .sprite(number),
        };
        let id = texture
            .map(|texture| self.scene.add_texture(texture))
            .transpose()?;
        self.loaded.extend(id.map(|id| (key, id)));
        Ok(id)
    }

    fn frames(&mut self, cut: &Cut) -> Result<&[Texture]> {
        Ok(match self.sheets.entry(cut.clone()) {
            Entry::Occupied(frames) => frames.into_mut(),
            Entry::Vacant(place) => place.insert(self.pack.frames(cut)?),
        })
    }
}
