//! What the author of a `.cub` map would want to hear, although it opens.

use std::collections::HashMap;

use super::Reader;
use super::lines::WALL_KEYS;
use super::pictures::{CEILING_KEYS, FLOOR_KEYS};
use super::plan::{FLOOR, OUTSIDE, Plan};
use super::symbols::{DOOR_KEYS, SPRITE_KEYS};
use crate::formats::blueprint::feature::Feature;
use crate::internal::{Flood, suggestion};
use crate::scene::moved;

/// The size of the window, which is the player's to choose.
const RESOLUTION_KEY: &str = "R";

impl Reader<'_> {
    /// The exercise requires walls all round, so its student will want to hear of a gap.
    pub(super) fn note_leak(&mut self, plan: &Plan, legend: &HashMap<char, Vec<Feature>>) {
        let Some(start) = self.blueprint.start else {
            return;
        };
        let is_open = |place| {
            let symbol = plan.at(place);
            symbol != OUTSIDE && !matches!(legend[&symbol][..], [Feature::Wall(_), ..])
        };
        let mut flood = Flood::new(self.blueprint.size, start.position().map(|at| at as i32));
        flood.fill(|place, side| is_open(moved(place, side, 1)));
        let mut reached = flood.reached().iter().map(|visit| visit.place);
        if let Some(leak) = reached.find(|&it| plan.at(it) == FLOOR && plan.touches(it, OUTSIDE)) {
            let news = "no wall closes this cell, so what is outside the map counts as one";
            self.blueprint.note(self.locate(leak), news);
        }
    }

    pub(super) fn note_left_out(&mut self) {
        let lines = self.lines;
        let known = [
            &WALL_KEYS[..],
            &FLOOR_KEYS,
            &CEILING_KEYS,
            &DOOR_KEYS,
            &SPRITE_KEYS,
        ]
        .concat();
        for element in lines
            .elements
            .iter()
            .filter(|it| !self.used_lines.contains(&it.line))
        {
            let (key, place) = (element.key.to_uppercase(), self.place_of(element));
            let is_repeat = lines
                .find(&[&key])
                .is_some_and(|first| first.line != element.line);
            if !known.contains(&key.as_str()) && key != RESOLUTION_KEY {
                let meant = suggestion(&key, &known);
                self.blueprint.note(
                    place,
                    format_args!("nothing in the grid uses {key}, so it is left out{meant}"),
                );
            } else if is_repeat {
                self.blueprint.note(
                    place,
                    format_args!("{key} is given more than once, and the first is used"),
                );
            }
        }
        if let Some(stray) = lines.strays.first() {
            let news = "this line is not a picture, a colour or a row of the grid, so it and any like it are left out";
            self.blueprint
                .note(format_args!("{}:{}", self.file, stray.number), news);
        }
    }
}
