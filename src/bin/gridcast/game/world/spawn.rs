//! Turns a level's things into doors, items and actors.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Context, Result};
use gridcast::internal::{Errors, Placing, placing_of};
use gridcast::{Level, Role, Thing};

use super::actor::{Actor, Body};
use super::altitude::Altitude;
use super::doors::{Door, Motion};
use super::grid::{Feature, Grid, Mark, Shape};
use super::items::Item;
use super::lookups::Lookups;
use super::maths::{Heading, TILE, Tile, add, centre_of, from_degrees, from_tiles, tile_of};
use super::obstacles::Obstacles;
use super::sightline::Setting;
use super::signs::Signs;
use super::{Count, Kit, Mode, Random, World};
use crate::game::pack::{Key, Pack, sequence};
use crate::itinerary::is_secret_exit;
use crate::relief::{Height, Spot, height_of};
use crate::things::{file_of, has_flag};
use crate::tile::door_slide;
use crate::wires::{Part, Wiring};

/// Room for projectiles and whatever else actors spawn.
const SPARE_ACTORS: usize = 4096;

/// What a level is entered with.
#[derive(Debug, Clone, Copy)]
pub struct Setup {
    pub mode: Mode,
    pub skill: u32,
    pub seed: u8,
    pub kit: Kit,
    pub is_secret_level: bool,
}

impl World {
    pub fn new(level: &Level, pack: Arc<Pack>, setup: Setup) -> Result<Self> {
        let mut world = Self {
            mode: setup.mode,
            skill: setup.skill,
            is_secret_level: setup.is_secret_level,
            clock: 0,
            random: Random(setup.seed),
            grid: Grid::new(level),
            areas: Default::default(),
            doors: Vec::new(),
            pushwalls: Vec::new(),
            thrown_switch: None,
            items: Vec::new(),
            decorations: 0,
            actors: Vec::new(),
            most_actors: 0,
            player: Default::default(),
            kit: setup.kit.fitted_to(&pack),
            signs: Signs::CALM,
            kills: Count::default(),
            secrets: Count::default(),
            treasures: Count::default(),
            killed_from: [0; 2],
            victory: None,
            outcome: None,
            wired: Default::default(),
            pack,
            sounds: Vec::new(),
            is_noisy: false,
            visible: Default::default(),
            lookups: Lookups::default(),
            trails: Default::default(),
            setting: Setting::of(level),
            connections: Default::default(),
            corpses_block: level.version() < 2,
            is_unhurt: false,
        };
        // Doors come first, as a patroller's mark may replace theirs.
        let (doors, others) = level
            .things()
            .iter()
            .enumerate()
            .partition::<Vec<_>, _>(|(_, t)| t.role() == Role::Door);
        let (mut errors, mut causes) = (Errors::default(), BTreeSet::new());
        let (wiring, mut enemies) = (Wiring::of(level), Vec::new());
        for (index, thing) in doors.into_iter().chain(others) {
            if thing.role() == Role::Enemy && !world.pack.is_scenery(thing) {
                enemies.push((index, world.actors.len()));
            }
            let tile @ [x, y] = tile_of(from_tiles(thing.position()));
            // One slip in a legend may be in any number of cells.
            if let Err(cause) = world.spawn(level, &wiring, index, tile)
                && causes.insert(cause.to_string())
            {
                errors.add(format_args!("{}: cell {x},{y}: {cause}", file_of(level)));
            }
        }
        errors.finish()?;
        world.lookups = Lookups::of(&world, Arc::new(Obstacles::of(&world.grid)));
        world.connect(level, wiring, &enemies);
        world.stock_alcoves();
        world.most_actors = world.actors.len() + SPARE_ACTORS;

        let mut start = from_tiles(level.start().position());
        let feet = height_of(level.start().elevation());
        if world.footing_at(start, feet, |spot| world.grid.is_blocked_on(spot)) != Some(feet) {
            start = centre_of(tile_of(start));
        }
        world.player.altitude = Altitude::standing_at(feet);
        world.place_player(start, from_degrees(level.start().degrees()));
        world.note_arrival();
        Ok(world)
    }

    fn spawn(&mut self, level: &Level, wiring: &Wiring, index: usize, tile: Tile) -> Result<()> {
        let thing = &level.things()[index];
        let (secret, spot) = (is_secret_exit(thing), self.grid.relief.spot_of(thing));
        match thing.role() {
            _ if self.pack.is_scenery(thing) => self.spawn_scenery(thing, spot),
            Role::Door => {
                let key = thing.property("key");
                self.spawn_door(
                    level,
                    tile,
                    key.filter(|_| !wiring.drives(Part::Door(tile))),
                )?;
            }
            Role::Enemy | Role::Corpse => self.spawn_enemy(thing, spot)?,
            Role::Pickup | Role::Treasure => {
                let kind = self.pack.pickups.require("pickup", thing.kind())?;
                let is_treasure = thing.role() == Role::Treasure;
                self.treasures.total += u32::from(is_treasure);
                self.items.push(Some(Item {
                    kind,
                    tile,
                    thing: Some(index),
                    is_treasure,
                    storey: spot.storey,
                    alcove: None,
                }));
            }
            Role::Secret => {
                self.secrets.total += 1;
                self.grid.features.set(tile, Feature::Pushwall);
            }
            Role::Exit if self.grid.feature(tile) == Feature::Pushwall => {}
            Role::Exit if thing.kind() == "floor" => {
                self.grid.set_feature(spot, Feature::Exit { secret })
            }
            Role::Exit => {
                let east_west_only = thing.property("sides") == Some("east,west");
                self.grid.features.set(
                    tile,
                    Feature::Switch {
                        secret,
                        east_west_only,
                    },
                );
            }
            Role::Waypoint => self
                .grid
                .set_feature(spot, Feature::Arrow(Heading::nearest(thing.degrees()))),
            _ => {}
        }
        Ok(())
    }

    fn spawn_scenery(&mut self, thing: &Thing, spot: Spot) {
        self.decorations += 1;
        if thing.blocks() {
            self.grid.set_mark(spot, Mark::Solid);
        }
    }

    fn spawn_door(&mut self, level: &Level, tile: Tile, key: Option<&str>) -> Result<()> {
        let slides = door_slide(level, tile).context("no door here")?;
        let lock = key.map(Key::named);
        if lock == Some(None) {
            // No key opens it.
            self.grid.shapes.set(tile, Shape::Wall);
            self.grid.marks.set(tile, Mark::Solid);
            return Ok(());
        }
        let (axis, index) = (usize::from(slides.step()[0] != 0), self.doors.len() as u32);
        self.doors.push(Door {
            tile,
            axis,
            lock: lock.flatten(),
            motion: Motion::Closed,
            opening: 0,
            previous_opening: 0,
            wire: None,
        });
        self.grid.shapes.set(tile, Shape::Door(index));
        self.grid.marks.set(tile, Mark::Door(index));
        Ok(())
    }

    fn spawn_enemy(&mut self, thing: &Thing, spot: Spot) -> Result<()> {
        let pack = self.pack.clone();
        let kind_index = pack.actors.require("enemy", thing.kind())?;
        let kind = &pack.actors[kind_index];
        if thing.role() == Role::Corpse {
            let mut corpse = self.new_actor(kind_index, sequence::DEAD, spot);
            corpse.body = if self.mode == Mode::Demo {
                Body::Harmless
            } else {
                Body::Corpse
            };
            self.add_actor(corpse);
            return Ok(());
        }
        let patrols = has_flag(thing, "patrol") && kind.states.start_of(sequence::PATROL).is_some();
        let mut actor = self.new_actor(
            kind_index,
            if patrols {
                sequence::PATROL
            } else {
                sequence::START
            },
            spot,
        );
        actor.stature.extent = self.extent_of(kind_index, placing_of(thing));
        let heading = Heading::nearest(thing.degrees());
        actor.heading = (patrols || !kind.all_round_sight).then_some(heading);
        actor.angle = from_degrees(thing.degrees());
        actor.is_ambusher = !patrols && (kind.ambush || has_flag(thing, "ambush"));
        if let Some(goal) = self.first_step(spot, heading).filter(|_| patrols) {
            self.grid.set_mark(spot, Mark::Empty);
            (actor.goal, actor.stature.storey, actor.left_to_go) = (goal.tile, goal.storey, TILE);
        } else {
            actor.position = from_tiles(thing.position());
            actor.previous_position = actor.position;
        }
        actor.is_activated = patrols;
        self.kills.total += 1;
        self.kills.found += u32::from(!actor.is_shootable());
        self.add_actor(actor);
        Ok(())
    }

    /// A patroller sent into a wall leaves it passable. Some of the original's maps rely on that.
    fn first_step(&self, from: Spot, heading: Heading) -> Option<Spot> {
        let (relief, step) = (&self.grid.relief, heading.step());
        let goal = relief.step(from, add(from.tile, step))?;
        let is_clear = self.pack.rules.hollow_walls
            || !self.grid.is_blocked_on(goal) && !self.grid.is_fenced_on(from, step);
        (is_clear && !relief.is_drop(from, goal)).then_some(goal)
    }

    /// Where the picture of a kind of actor begins and ends, if that bears on play.
    pub(super) fn extent_of(&self, kind: usize, placing: Placing) -> [Height; 2] {
        if self.grid.relief.is_flat() {
            return [0; 2];
        }
        let art = &self.pack.actors[kind].art;
        let foot = art.elevation + placing.elevation;
        [foot, foot + art.scale * placing.scale].map(height_of)
    }

    pub(super) fn spawn_runner(&mut self, kind: usize) {
        let mut runner = self.new_actor(
            kind,
            sequence::START,
            self.spot_under_player(add(self.player.tile, Heading::South.step())),
        );
        runner.altitude = self.player.altitude;
        (runner.position, runner.previous_position) = (self.player.position, self.player.position);
        runner.heading = Some(Heading::North);
        self.add_actor(runner);
    }

    /// An actor on the centre of a tile, a random way into the first step of a sequence.
    pub(super) fn new_actor(&mut self, kind: usize, sequence: &str, spot: Spot) -> Actor {
        let mut actor = Actor::new(&self.pack, kind, sequence, self.skill, centre_of(spot.tile));
        actor.area = self.grid.area(spot.tile);
        actor.altitude = Altitude::standing_at(self.grid.relief.floor(spot));
        actor.stature.storey = spot.storey;
        actor.stature.extent = self.extent_of(kind, Placing::default());
        if actor.timer > 0 {
            // A timer of 0 never runs out, so in a demo one patroller in twenty glides.
            actor.timer = self.random.draw() % actor.timer + i32::from(self.mode == Mode::Live);
        }
        actor
    }

    pub(super) fn add_actor(&mut self, actor: Actor) {
        if actor.takes_room() && (actor.body != Body::Corpse || self.corpses_block) {
            let mark = Mark::Actor(self.actors.len() as u32);
            self.grid.set_mark(actor.spot(), mark);
        }
        self.actors.push(actor);
    }
}
