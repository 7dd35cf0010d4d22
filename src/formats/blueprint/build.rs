//! Turns a blueprint into a level.

use std::collections::HashSet;
use std::sync::Arc;

use super::feature::{Mount, Spawn};
use super::picture::{Loader, PictureId};
use super::relief::Stand;
use super::shelf::Shelf;
use super::terrain::Terrain;
use super::{Blueprint, Plot, centre, fixtures, rooms, values};
use crate::error::{Errors, Result, refuse};
use crate::level::Source;
use crate::scene::{Place, moved};
use crate::{
    Camera, Cell, Level, Light, LightId, Role, Scene, Side, Sprite, TextureId, Thing, limits,
};

impl Blueprint {
    pub fn build(self, skill: u32) -> Result<Level> {
        self.build_from(skill, None)
    }

    /// With a shelf, the level's textures are stand-ins.
    pub(super) fn build_from(mut self, skill: u32, shelf: Option<&mut Shelf>) -> Result<Level> {
        self.spawns
            .retain(|(_, spawn, _)| spawn.skills.contains(&skill));
        self.raise_fixtures();
        self.raise_blocks();
        self.hang_panels();
        self.mount_fixtures();
        let scene = Scene::new(self.size[0], self.size[1])?;
        let mut builder = Builder {
            errors: std::mem::take(&mut self.errors),
            unloadable: HashSet::new(),
            blueprint: &self,
            loader: Loader::new(&self.pictures).with_shelf(shelf),
            terrain: Terrain::flat(&self),
            scene,
            owned_lights: Vec::new(),
        };
        let filled = builder.fill_scene();
        builder.errors.keep(filled);
        let things = self
            .spawns
            .iter()
            .map(|(at, spawn, owner)| Thing {
                object: Source(*owner),
                ..builder.thing(*at, spawn)
            })
            .collect();
        let start = self.start.map(|start| {
            start.with_elevation(builder.elevation(start.position(), &self.start_stand))
        });
        builder.errors.finish()?;
        let heights = builder.terrain.heights(&builder.scene);
        let roofs = Vec::from_iter(self.markers.iter().map(|marker| builder.roof_under(marker)));
        let owned_lights = builder.owned_lights;

        let name = self.settings.name.clone().unwrap_or_default();
        let mut level = Level::new(name, builder.scene, Camera::at(0.5, 0.5));
        (level.version, level.heights) = (self.settings.version as u32, heights);
        level.things = things;
        fixtures::shelve(&mut level.things);
        for (marker, roof) in self.markers.iter_mut().zip(roofs) {
            let pose = on_ground(&level, marker.pose);
            marker.pose = roof.map_or(pose, |top| pose.with_elevation(top));
        }
        // Saves know a thing by its place in the list, so those that play come first.
        level.things.append(&mut self.markers);
        level.solid = self.plots.iter().map(Plot::is_solid).collect();
        let has_fence = |&index: &usize| self.plots[index].panel.is_some_and(|it| !it.opens);
        let fenced = (0..self.plots.len()).filter(has_fence);
        level.fences = fenced.map(|index| self.place_of(index)).collect();
        let harmful = self.plots.iter().enumerate().filter(|it| it.1.damage > 0);
        level.damage = harmful
            .map(|(index, plot)| (self.place_of(index), plot.damage))
            .collect();
        level.areas = rooms::areas(&level);
        level.start = start.map_or_else(|| self.guess_start(&level), Ok)?;
        level.fog = self
            .settings
            .fog
            .map(|colour| (colour, self.settings.fog_distance));
        (level.look, level.lens) = (self.settings.look, self.settings.lens);
        (level.properties, level.notes, level.origin) =
            (self.settings.properties, self.notes, self.origin);
        for (owner, light) in owned_lights {
            self.register.data.objects[owner].lights.push(light);
        }
        level.data = Arc::new(self.register.finish(&level.things));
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
    pub(super) fn raise_blocks(&mut self) {
        for (position, spawn, _) in &self.spawns {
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
        Ok(on_ground(level, start))
    }
}

fn on_ground(level: &Level, pose: Camera) -> Camera {
    let [x, y] = pose.position().map(|at| at as i32);
    let cell = level.scene.cell(x, y).filter(|_| level.has_heights());
    pose.with_elevation(cell.map_or(0.0, |cell| cell.ground_height()))
}

/// Keeps a sprite or a light that is lifted far over high ground where it can still be drawn.
fn within_reach(elevation: f64) -> f64 {
    elevation.clamp(-2.0 * limits::HEIGHT, 2.0 * limits::HEIGHT)
}

impl Plot {
    pub(super) fn is_solid(&self) -> bool {
        self.solid
            .unwrap_or(self.wall.is_some() || self.panel.is_some_and(|panel| !panel.opens))
    }
}

struct Builder<'a> {
    blueprint: &'a Blueprint,
    loader: Loader<'a>,
    terrain: Terrain<'a>,
    scene: Scene,
    errors: Errors,
    unloadable: HashSet<PictureId>,
    /// Each with where its object is in the register.
    owned_lights: Vec<(usize, LightId)>,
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
            plots, settings, ..
        } = self.blueprint;
        let mut shows_sky = false;
        for (index, plot) in plots.iter().enumerate() {
            let ([x, y], cell) = (self.blueprint.place_of(index), self.cell(plot));
            shows_sky |= cell.ceiling().is_none();
            self.scene.set_cell(x, y, cell)?;
        }
        self.raise_terrain()?;
        if let Some(sky) = settings
            .sky
            .filter(|_| shows_sky || self.terrain.has_roof_top())
        {
            let sky = self.texture(sky);
            self.scene.set_sky(sky, settings.sky_repeats)?;
        }
        self.add_lights()?;
        self.scene.set_corner_shade(settings.corner_shade)
    }

    /// Gives the cells their heights, which depend on whether their pictures have holes.
    fn raise_terrain(&mut self) -> Result<()> {
        let blueprint = self.blueprint;
        self.terrain = Terrain::of(blueprint, &self.scene, &mut self.errors);
        for place @ [x, y] in self.terrain.places() {
            let cell = self.cell(self.terrain.plot(place));
            let cell = self.shaped(cell, place);
            let in_file = |error: crate::Error| error.at(&blueprint.origin.file);
            self.scene.set_cell(x, y, cell).map_err(in_file)?;
            if self.terrain.is_lift(place) {
                let rest = cell.floor_height();
                self.scene.set_lift(x, y, rest).map_err(in_file)?;
            }
        }
        Ok(())
    }

    fn add_lights(&mut self) -> Result<()> {
        let blueprint = self.blueprint;
        let is_flat = !self.scene.has_heights();
        let carried = blueprint
            .spawns
            .iter()
            .filter_map(|(position, spawn, owner)| {
                let light = spawn.light?;
                // A lamp that hangs high in a hall takes its light with it.
                let hoisted = if is_flat { 0.0 } else { spawn.elevation };
                let light = Light {
                    position: *position,
                    elevation: light.elevation + hoisted,
                    ..light
                };
                Some((light, &spawn.stand, *owner))
            });
        let fixed = blueprint
            .lights
            .iter()
            .map(|(light, stand, owner)| (*light, stand, *owner));
        for (light, stand, owner) in fixed.chain(carried) {
            let elevation = light.elevation + self.elevation(light.position, stand);
            let id = self
                .scene
                .insert_light(light.with_elevation(within_reach(elevation)))
                .map_err(|error| error.at(&blueprint.origin.file))?;
            self.owned_lights.extend(owner.map(|owner| (owner, id)));
        }
        Ok(())
    }

    fn elevation(&mut self, position: [f64; 2], stand: &Stand) -> f64 {
        let elevation = self.terrain.elevation(position, stand);
        self.errors.keep(elevation).unwrap_or(0.0)
    }

    /// The top of the roof that a marker says it is on. Its `on` may be the maker's own word, so
    /// no value of it is an error.
    fn roof_under(&self, marker: &Thing) -> Option<f64> {
        marker
            .property("on")
            .filter(|on| values::word(on) == "roof")?;
        let stand = Stand::Roof(marker.kind().into());
        self.terrain.elevation(marker.position(), &stand).ok()
    }

    fn shaped(&mut self, mut cell: Cell, place: Place) -> Cell {
        let Some(&shape) = self.terrain.shape(place) else {
            return cell;
        };
        // A ceiling that is no higher than a block's top is no roof.
        let ground = shape.wall.unwrap_or(shape.floor);
        cell = cell
            .with_floor_height(shape.floor)
            .with_ceiling_height(shape.roof.map_or(ground, |roof| roof.ceiling));
        if let Some(top) = shape.wall {
            cell = cell.with_top(top);
        }
        let roof = shape.roof.unwrap_or_default();
        if let Some(top) = roof.top {
            cell = cell.with_roof_top(top);
        }
        let mut dress = |picture: Option<PictureId>, with: fn(Cell, TextureId) -> Cell| {
            cell = picture.map_or(cell, |picture| with(cell, self.texture(picture)));
        };
        dress(shape.sides, Cell::with_sides);
        dress(shape.above, Cell::with_roof);
        dress(roof.sides, Cell::with_roof_sides);
        dress(roof.underside, Cell::with_ceiling);
        cell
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
        let ground = self.elevation(position, &spawn.stand);
        thing.pose = Camera::at(x, y)
            .facing(thing.degrees())
            .with_elevation(ground);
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
                    .with_elevation(within_reach(ground + spawn.elevation)),
            );
        }
        let plot = self.blueprint.plots[self.blueprint.index(position)];
        if let Some(Mount::Wall(_, face)) = spawn.mount {
            if let Some(face) = face {
                fixtures::name_face(&mut thing, face);
            }
            if let Some(used) = spawn.used {
                let used = self.cell(&plot.with_faces(face, used));
                thing.used_cell = Some(self.shaped(used, place));
            }
        }
        if thing.role == Role::Exit {
            let is_switch = plot.wall.is_some() && thing.kind != "floor";
            thing.kind = if is_switch { "switch" } else { "floor" }.into();
            if is_switch {
                let used = self.cell(&Plot {
                    wall: spawn.used.or(plot.wall),
                    ..plot
                });
                thing.used_cell = Some(self.shaped(used, place));
            }
        }
        thing
    }
}
