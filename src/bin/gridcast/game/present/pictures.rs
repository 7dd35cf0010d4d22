//! Puts the pictures that a level can come to need into its scene.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use gridcast::{Files, Scene, Sheet, Sprite, Texture, TextureId, wolf3d};

use crate::game::Game;
use crate::game::pack::{Art, Kind, Pickup, Weapon};
use crate::game::world::World;

/// Sprites are kept at the origin. One that the data lacks, as the demo editions do, is `None`.
#[derive(Default)]
pub struct Pictures {
    /// For each kind that can appear, the look of each of its steps.
    pub actors: BTreeMap<usize, Vec<Option<Sprite>>>,
    pub pickups: BTreeMap<usize, Option<Sprite>>,
    /// For each slot: ready, then the steps of an attack.
    pub weapons: Vec<Vec<Option<TextureId>>>,
    pub caption: Option<TextureId>,
}

impl Pictures {
    pub fn load(game: &mut Game) -> Result<Self> {
        let (data, world) = (game.profile().sprite_bank.clone(), &game.state.world);
        let (pack, kinds, level) = (
            &world.pack,
            kinds_that_can_appear(world),
            &mut game.stage.level,
        );
        let drops = kinds
            .iter()
            .flat_map(|&kind| &pack.actors[kind].drops)
            .filter_map(|name| pack.pickups.find(name));
        let has_sprite = |thing: usize| {
            level
                .things()
                .get(thing)
                .is_some_and(|thing| thing.sprite().is_some())
        };
        let plain = world
            .items
            .iter()
            .flatten()
            .filter(|item| !item.thing.is_some_and(has_sprite));
        let pickups = BTreeSet::from_iter(drops.chain(plain.map(|item| item.kind)));

        let mut loader = Loader {
            scene: level.scene_mut(),
            files: &pack.files,
            data,
            sheets: BTreeMap::new(),
            loaded: BTreeMap::new(),
        };
        let mut pictures = Self::default();
        for kind in kinds {
            pictures
                .actors
                .insert(kind, loader.actor(&pack.actors[kind])?);
        }
        for kind in pickups {
            pictures
                .pickups
                .insert(kind, loader.pickup(&pack.pickups[kind])?);
        }
        pictures.weapons = (0..4)
            .map(|slot| loader.weapon(pack.weapon(slot)))
            .collect::<Result<_>>()?;
        if let Some(art) = &pack.rules.replay_caption {
            pictures.caption = loader.texture(art, 0)?;
        }
        Ok(pictures)
    }
}

fn kinds_that_can_appear(world: &World) -> BTreeSet<usize> {
    let runner = world
        .pack
        .rules
        .runner
        .iter()
        .filter_map(|name| world.pack.actors.find(name));
    world
        .pack
        .with_offspring(world.actors.iter().map(|actor| actor.kind).chain(runner))
}

/// A sheet's name, columns and rows.
type Cut = (String, u16, u16);

struct Loader<'a> {
    scene: &'a mut Scene,
    files: &'a Files,
    data: Option<wolf3d::Data>,
    sheets: BTreeMap<Cut, Vec<Texture>>,
    loaded: BTreeMap<(Option<Cut>, u32), TextureId>,
}

impl Loader<'_> {
    fn actor(&mut self, kind: &Kind) -> Result<Vec<Option<Sprite>>> {
        let sprites = kind
            .states
            .steps
            .iter()
            .map(|step| self.sprite(&kind.art, step.picture.numbers()))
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
        let number = u32::from(art.first) + number;
        let key = (
            art.sheet.clone().map(|name| (name, art.columns, art.rows)),
            number,
        );
        if let Some(&id) = self.loaded.get(&key) {
            return Ok(Some(id));
        }
        let texture = match &key.0 {
            Some(cut) => self.frames(cut)?.get(number as usize).cloned(),
            None => self
                .data
                .as_ref()
                .context("a pack's art needs a sheet, except in Wolfenstein 3D")?
                .sprite(number),
        };
        let id = texture
            .map(|texture| self.scene.add_texture(texture))
            .transpose()?;
        self.loaded.extend(id.map(|id| (key, id)));
        Ok(id)
    }

    fn frames(&mut self, cut @ (name, columns, rows): &Cut) -> Result<&[Texture]> {
        Ok(match self.sheets.entry(cut.clone()) {
            Entry::Occupied(frames) => frames.into_mut(),
            Entry::Vacant(place) => {
                let sheet = if Art::is_file(name) {
                    Sheet::open_in(self.files, name)
                } else {
                    Sheet::built_in(name)
                }?;
                place.insert(
                    sheet
                        .cut((*columns).into(), (*rows).into())
                        .with_context(|| name.clone())?,
                )
            }
        })
    }
}
