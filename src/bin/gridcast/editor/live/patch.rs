//! Copies what has changed from an excerpt into the scene.

use std::collections::BTreeMap;

use gridcast::internal::editing::{Sketch, THINGS, retextured, sky_of};
use gridcast::{Camera, Cell, Error, Light, Side, TextureId};

use super::excerpt::Excerpt;
use super::{Facts, Live, bounds_of, facts_of, sprites_of};
use crate::editor::document::Document;
use crate::editor::feature::rounded;
use crate::editor::rect::{Rect, sum};
use crate::tile::{Tile, tile_at};

/// The scene's texture for each of an excerpt's.
type Textures = BTreeMap<TextureId, TextureId>;

impl Live {
    /// Gives the cells that changed, or `None` if the whole map must be loaded. That also tells
    /// whether an error in the excerpt is one in the map.
    pub(super) fn patch(&mut self, document: &Document, edited: Rect) -> Option<Rect> {
        let excerpt = self.excerpt(document, edited);
        let sketch = self.sketch(document, &excerpt.text).ok()?;
        let textures = self.adopt_textures(&sketch).ok()?;
        let cells = self.changed_cells(&excerpt, &sketch, &textures);

        let (mut census, bounds) = (self.census, self.bounds());
        for &(tile, cell, facts) in &cells {
            let (old_cell, old_facts) = self.cell(tile)?;
            // The plain around a map has one of its edge's floors, chosen by their order of loading.
            let floor = |cell: Cell| (cell.floor(), cell.floor_height());
            if self.level.has_heights()
                && bounds.is_on_outline(tile)
                && floor(cell) != floor(old_cell)
            {
                return None;
            }
            census.count(&old_cell, old_facts, -1);
            census.count(&cell, facts, 1);
        }
        let is_built_alike = match self.level.has_heights() {
            true => census.uneven > 0 && (census.under_sky > 0) == (self.census.under_sky > 0),
            false => !sketch.level.has_heights(),
        };
        let is_elsewhere = |cell: Tile| !excerpt.rect.contains(cell);
        let has_two_starts = excerpt.start.is_some() && self.start_cell.is_some_and(is_elsewhere);
        if !is_built_alike
            || has_two_starts
            || self.sprites.len() + sketch.level.things().len() > THINGS / 2
        {
            return None;
        }

        let head = self.head.take();
        self.census = census;
        self.copy_cells(&cells).ok()?;
        self.copy_lights(&excerpt, &sketch).ok()?;
        self.copy_sprites(&excerpt, &sketch, &textures);
        self.copy_start(&excerpt, &sketch);
        if let (Some((sky, repeats)), None) =
            (sky_of(sketch.level.scene()), sky_of(self.level.scene()))
        {
            self.level
                .scene_mut()
                .set_sky(textures[&sky], repeats)
                .ok()?;
        }
        self.head = head;
        Some(
            cells
                .iter()
                .map(|&(tile, ..)| Rect::of(tile))
                .fold(edited, Rect::union),
        )
    }

    fn adopt_textures(&mut self, sketch: &Sketch) -> Result<Textures, Error> {
        let mut textures = Textures::new();
        for (&stand_in, &number) in &sketch.stand_ins {
            if !self.textures.contains_key(&number) {
                let texture = self.shelf.texture(number).clone();
                self.textures
                    .insert(number, self.level.scene_mut().add_texture(texture)?);
            }
            textures.insert(stand_in, self.textures[&number]);
        }
        Ok(textures)
    }

    fn changed_cells(
        &self,
        excerpt: &Excerpt,
        sketch: &Sketch,
        textures: &Textures,
    ) -> Vec<(Tile, Cell, Facts)> {
        let (facts, bounds) = (facts_of(&sketch.level), bounds_of(&sketch.level));
        let changed = |tile: Tile| {
            let within @ [x, y] = sum(tile, excerpt.rect.first.map(|at| -at));
            let cell = with_textures(sketch.level.scene().cell(x, y)?, textures);
            let facts = facts[bounds.index(within)];
            (self.cell(tile) != Some((cell, facts))).then_some((tile, cell, facts))
        };
        excerpt.wanted.tiles().filter_map(changed).collect()
    }

    fn copy_cells(&mut self, cells: &[(Tile, Cell, Facts)]) -> Result<(), Error> {
        let (bounds, scene) = (self.bounds(), self.level.scene_mut());
        for &(tile @ [x, y], cell, facts) in cells {
            scene.set_cell(x, y, cell)?;
            if facts.is_lift {
                scene.set_lift(x, y, cell.floor_height())?;
            }
            self.facts[bounds.index(tile)] = facts;
        }
        Ok(())
    }

    /// Leaves alone the lights that are as they were, so that they are not worked out again.
    fn copy_lights(&mut self, excerpt: &Excerpt, sketch: &Sketch) -> Result<(), Error> {
        let mut new = BTreeMap::<Tile, Vec<Light>>::new();
        for (_, light) in sketch.level.scene().lights() {
            let [x, y] = excerpt.on_map(light.position());
            new.entry(tile_at([x, y]))
                .or_default()
                .push(light.with_position(x, y));
        }
        let scene = self.level.scene_mut();
        for tile in excerpt.wanted.tiles() {
            let mut old = self.lights.remove(&tile).unwrap_or_default().into_iter();
            let mut ids = Vec::new();
            for light in new.remove(&tile).unwrap_or_default() {
                ids.push(match old.next() {
                    Some(id) => scene.set_light(id, light).map(|()| id)?,
                    None => scene.insert_light(light)?,
                });
            }
            old.try_for_each(|id| scene.remove_light(id))?;
            self.lights.extend((!ids.is_empty()).then_some((tile, ids)));
        }
        Ok(())
    }

    fn copy_sprites(&mut self, excerpt: &Excerpt, sketch: &Sketch, textures: &Textures) {
        let [left, top] = excerpt.rect.first;
        let sprites =
            Vec::from_iter(sprites_of(&sketch.level).into_iter().map(|(cell, sprite)| {
                let [x, y] = excerpt.on_map(sprite.position());
                (
                    sum(cell, [top, left]),
                    retextured(sprite.at(x, y), |it| textures[&it]),
                )
            }));
        for Rect {
            first: [west, y],
            last: [east, _],
        } in excerpt.wanted.rows()
        {
            let start = self.sprite_cells.partition_point(|&cell| cell < [y, west]);
            let end = self.sprite_cells.partition_point(|&cell| cell <= [y, east]);
            let row = sprites
                .iter()
                .filter(|(cell, _)| ([y, west]..=[y, east]).contains(cell));
            self.sprite_cells
                .splice(start..end, row.clone().map(|&(cell, _)| cell));
            self.sprites
                .splice(start..end, row.map(|&(_, sprite)| sprite));
        }
    }

    fn copy_start(&mut self, excerpt: &Excerpt, sketch: &Sketch) {
        let is_wanted = |cell: &Tile| excerpt.wanted.contains(*cell);
        if let Some(cell) = excerpt.start.filter(is_wanted) {
            let start = sketch.level.start();
            let [x, y] = excerpt.on_map(start.position());
            self.start = Camera::at(x, y)
                .facing(start.degrees())
                .with_elevation(start.elevation());
            self.start_cell = Some(cell);
        } else {
            self.start_cell.take_if(|cell| is_wanted(cell));
        }
    }
}

impl Excerpt {
    fn on_map(&self, position: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| rounded(position[axis] + f64::from(self.rect.first[axis])))
    }
}

fn with_textures(cell: Cell, textures: &Textures) -> Cell {
    let real = |stand_in: TextureId| textures[&stand_in];
    let mut copy = cell
        .with_floor(real(cell.floor()))
        .with_ceiling(cell.ceiling().map(real));
    for side in Side::ALL {
        copy = cell
            .face(side)
            .map_or(copy, |face| copy.with_face(side, real(face)));
    }
    copy = cell
        .door()
        .map_or(copy, |(slides, door)| copy.with_door(slides, real(door)));
    copy = cell.roof().map_or(copy, |roof| copy.with_roof(real(roof)));
    copy = cell
        .sides()
        .map_or(copy, |sides| copy.with_sides(real(sides)));
    cell.roof_sides()
        .map_or(copy, |sides| copy.with_roof_sides(real(sides)))
}
