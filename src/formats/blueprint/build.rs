//! Turns a blueprint into a level.

use std::collections::HashSet;

use super::feature::Spawn;
use super::picture::{Loader, PictureId};
use super::{Blueprint, Plot, centre, rooms};
use crate::error::{Errors, Result, refuse};
use crate::scene::{Place, moved};
use crate::{Camera, Cell, Level, Light, Role, Scene, Side, Sprite, TextureId, Thing};

impl Blueprint {
    pub fn build(mut self, skill: u32) -> Result<Level> {
        self.spawns
            .retain(|(_, spawn)| spawn.skills.contains(&skill));
        self.raise_blocks();
        self.hang_panels();
        let scene = Scene::new(self.size[0], self.size[1])?;
        let mut builder = Builder {
            errors: std::mem::take(&mut self.errors),
            unloadable: HashSet::new(),
            blueprint: &self,
            loader: Loader::new(&self.pictures),
            scene,
        };
        let filled = builder.fill_scene();
        builder.errors.keep(filled);
        let things = self
            .spawns
            .iter()
            .map(|(at, spawn)| builder.thing(*at, spawn))
            .collect();
        builder.errors.finish()?;

        let name = self.settings.name.clone().unwrap_or_default();
        let mut level = Level::new(name, builder.scene, Camera::at(0.5, 0.5));
        level.things = things;
        // Saves know a thing by its place in the list, so those that play come first.
        level.things.append(&mut self.markers);
        level.solid = self.plots.iter().map(Plot::is_solid).collect();
        level.areas = rooms::areas(&level);
        level.start = self.start.map_or_else(|| self.guess_start(&level), Ok)?;
        level.fog = self
            .settings
            .fog
            .map(|colour| (colour, self.settings.fog_distance));
        (level.look, level.lens) = (self.settings.look, self.settings.lens);
        (level.properties, level.notes, level.origin) =
            (self.settings.properties, self.notes, self.origin);
        let mut seen = HashSet::new();
        level.sources = self
            .pictures
            .sources
            .into_iter()
            .filter(|file| seen.insert(file.clone()))
            .collect();
        Ok(level)
    }

    /// Gives a block to each pushwall and switch that has none.
    fn raise_blocks(&mut self) {
        for (position, spawn) in &self.spawns {
            let index = self.index(*position);
            self.plots[index].wall = self.plots[index].wall.or(spawn.wall);
        }
    }

    /// Doors and fences take the place of walls, and run between the walls beside them.
    fn hang_panels(&mut self) {
        for plot in &mut self.plots {
            if let Some(panel) = &mut plot.panel
                && let Some(wall) = plot.wall.take().filter(|_| panel.prefers_wall)
            {
                (panel.picture, panel.jamb) = (wall, None);
            }
        }
        for index in 0..self.plots.len() {
            let Some(mut panel) = self.plots[index].panel else {
                continue;
            };
            let beside = |side| self.plot(moved(self.place_of(index), side, 1));
            let hold = |side: Side| match beside(side) {
                _ if self.plots[index].faces[side as usize].is_some() => 3,
                Some(Plot { wall: Some(_), .. }) => 3,
                Some(Plot { panel: Some(_), .. }) | None => 2,
                Some(_) => 0,
            };
            let is_north_south =
                hold(Side::North) + hold(Side::South) > hold(Side::East) + hold(Side::West);
            let slides = *panel.slides.get_or_insert(if is_north_south {
                Side::South
            } else {
                Side::East
            });
            let mut plot = Plot {
                panel: Some(panel),
                ..self.plots[index]
            };
            for side in [slides, slides.opposite()] {
                if beside(side).is_some_and(|plot| plot.wall.is_some()) {
                    plot.faces[side as usize] = plot.faces[side as usize].or(panel.jamb);
                }
            }
            self.plots[index] = plot;
        }
    }

    fn guess_start(&mut self, level: &Level) -> Result<Camera> {
        let has_floor = |place| self.plot(place).is_some_and(|plot| plot.floor.is_some());
        let Some(start) = rooms::likely_start(level, has_floor) else {
            refuse!("{}: the map has no open cell to start in", self.origin.file);
        };
        let ([x, y], file) = (start.position(), self.origin.file.clone());
        self.note(
            file,
            format_args!(
                "there is no start, so it is guessed to be {x},{y},{}",
                start.degrees()
            ),
        );
        Ok(start)
    }
}

impl Plot {
    fn is_solid(&self) -> bool {
        self.solid
            .unwrap_or(self.wall.is_some() || self.panel.is_some_and(|panel| !panel.opens))
    }
}

struct Builder<'a> {
    blueprint: &'a Blueprint,
    loader: Loader<'a>,
    scene: Scene,
    errors: Errors,
    unloadable: HashSet<PictureId>,
}

impl Builder<'_> {
    /// A picture that cannot be loaded is an error, and has a stand-in while the others are tried.
    fn texture(&mut self, picture: PictureId) -> TextureId {
        if !self.errors.is_full() && !self.unloadable.contains(&picture) {
            let loaded = self.loader.texture(&mut self.scene, picture);
            if let Some(texture) = self.errors.keep(loaded) {
                return texture;
            }
            self.unloadable.insert(picture);
        }
        TextureId::FLOOR
    }

    fn fill_scene(&mut self) -> Result<()> {
        let Blueprint {
            plots,
            settings,
            spawns,
            lights,
            origin,
            ..
        } = self.blueprint;
        let mut shows_sky = false;
        for (index, plot) in plots.iter().enumerate() {
            let ([x, y], cell) = (self.blueprint.place_of(index), self.cell(plot));
            shows_sky |= cell.ceiling().is_none();
            self.scene.set_cell(x, y, cell)?;
        }
        if let Some(sky) = settings.sky.filter(|_| shows_sky) {
            let sky = self.texture(sky);
            self.scene.set_sky(sky, settings.sky_repeats)?;
        }
        let carried = spawns.iter().filter_map(|&(position, ref spawn)| {
            Some(Light {
                position,
                ..spawn.light?
            })
        });
        for light in lights.iter().copied().chain(carried) {
            self.scene
                .add_light(light)
                .map_err(|error| error.at(&origin.file))?;
        }
        self.scene.set_corner_shade(settings.corner_shade)
    }

    fn cell(&mut self, plot: &Plot) -> Cell {
        let settings = &self.blueprint.settings;
        let mut cell = match plot.wall {
            Some(wall) => Cell::block(self.texture(wall)),
            None => Cell::open(),
        };
        for side in Side::ALL {
            if let Some(face) = plot.faces[side as usize] {
                cell = cell.with_face(side, self.texture(face));
            }
        }
        if let Some(panel) = plot.panel {
            cell = cell.with_door(
                panel.slides.unwrap_or(Side::East),
                self.texture(panel.picture),
            );
        }
        let floor = self.texture(plot.floor.unwrap_or(settings.floor));
        let ceiling = plot
            .ceiling
            .unwrap_or(settings.ceiling)
            .map(|ceiling| self.texture(ceiling));
        cell.with_floor(floor)
            .with_ceiling(ceiling)
            .with_light(plot.ambient.unwrap_or(settings.ambient))
    }

    fn thing(&mut self, position: [f64; 2], spawn: &Spawn) -> Thing {
        let mut thing = spawn.thing.clone();
        let place: Place = position.map(|at| at as i32);

        let [x, y] = if spawn.fills_cell() {
            centre(place)
        } else {
            position
        };
        thing.pose = Camera::at(x, y).facing(thing.degrees());
        (thing.placing.scale, thing.placing.elevation) = (spawn.scale, spawn.elevation);
        if let Some(pictures) = spawn.rotations {
            let mut textures = [TextureId::FLOOR; 8];
            for (texture, picture) in textures.iter_mut().zip(pictures) {
                *texture = self.texture(picture);
            }
            let sprite = Sprite::rotating(textures, x, y).facing(thing.degrees());
            thing.sprite = Some(
                sprite
                    .with_scale(spawn.scale)
                    .with_elevation(spawn.elevation),
            );
        }
        if thing.role == Role::Exit {
            let plot = self.blueprint.plots[self.blueprint.index(position)];
            let is_switch = plot.wall.is_some() && thing.kind != "floor";
            thing.kind = if is_switch { "switch" } else { "floor" }.into();
            if is_switch {
                thing.used_cell = Some(self.cell(&Plot {
                    wall: spawn.used.or(plot.wall),
                    ..plot
                }));
            }
        }
        thing
    }
}
