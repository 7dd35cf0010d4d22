//! Finds what a `target` names.

use std::collections::BTreeMap;

use gridcast::internal::suggestion;
use gridcast::{Camera, Level, Object, Role};

use crate::tile::{centre, door_slide, ground_height, tile_at};

/// A level's objects by their ids, in small letters. An object's name serves as an id too.
pub struct Names<'a> {
    level: &'a Level,
    objects: BTreeMap<String, Vec<&'a Object>>,
}

impl<'a> Names<'a> {
    pub fn of(level: &'a Level) -> Self {
        let mut objects = BTreeMap::<String, Vec<&Object>>::new();
        for object in level.objects() {
            let names = [object.property("id").unwrap_or_default(), object.name()];
            let mut names = Vec::from(names.map(folded));
            names.dedup();
            for name in names.into_iter().filter(|name| !name.is_empty()) {
                objects.entry(name).or_default().push(object);
            }
        }
        Self { level, objects }
    }

    /// The names in a list. One from Tiled may have blanks or commas of its own.
    pub fn split<'t>(&self, list: &'t str) -> Vec<&'t str> {
        let split_unknown = |text: &'t str, separators: &[char]| match self.knows(text) {
            true => vec![text],
            false => Vec::from_iter(text.split(separators).map(str::trim)),
        };
        let items = split_unknown(list, &[',', ';']).into_iter();
        let items = items.flat_map(|item| match split_unknown(item, &[' ']) {
            words if words.iter().all(|word| self.knows(word)) => words,
            _ => vec![item],
        });
        // Tiled saves a reference that is not set as 0.
        Vec::from_iter(items.filter(|&name| !name.is_empty() && (name != "0" || self.knows(name))))
    }

    /// All that has an id, or else the Tiled object of that number.
    pub fn find(&self, name: &str) -> Result<Vec<&'a Object>, String> {
        self.lookup(name).ok_or_else(|| {
            let meant = suggestion(&folded(name), self.objects.keys());
            format!("nothing has the id {name:?}{meant}")
        })
    }

    /// Where a player who is sent to a name stands: in the middle of its cell, facing as it does.
    pub fn arrival(&self, name: &str) -> Result<Camera, String> {
        let objects = self.find(name.trim())?;
        let tile = tile_at(objects[0].position());
        if objects.iter().any(|it| tile_at(it.position()) != tile) {
            return Err(format!("more than one place has the id {name:?}"));
        }
        let things = objects.iter().flat_map(|object| object.things());
        let things = things.map(|&index| &self.level.things()[index]);
        let thing = things.min_by_key(|thing| thing.role() != Role::Marker);
        let start = self.level.start();
        let (tile, degrees, elevation) = match thing {
            Some(thing) => (
                tile_at(thing.position()),
                thing.degrees(),
                thing.elevation(),
            ),
            None if tile == tile_at(start.position()) => (tile, start.degrees(), start.elevation()),
            None => (tile, 0.0, ground_height(self.level, tile)),
        };
        let is_on_top = elevation > ground_height(self.level, tile);
        if self.level.is_barred(tile[0], tile[1]) && !is_on_top {
            return Err(format!("{name:?} is inside a wall"));
        }
        if door_slide(self.level, tile).is_some() && !is_on_top {
            return Err(format!("{name:?} is inside a door"));
        }
        let [x, y] = centre(tile);
        Ok(Camera::at(x, y).facing(degrees).with_elevation(elevation))
    }

    fn knows(&self, name: &str) -> bool {
        self.objects.contains_key(&folded(name))
    }

    fn lookup(&self, name: &str) -> Option<Vec<&'a Object>> {
        let by_number = || Some(vec![self.level.object(name.parse().ok()?)?]);
        self.objects.get(&folded(name)).cloned().or_else(by_number)
    }
}

pub fn folded(name: &str) -> String {
    name.trim().to_lowercase()
}
