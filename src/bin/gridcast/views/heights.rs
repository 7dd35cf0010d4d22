//! Notes on stairs and lifts that no body can use, in either view.

use super::Notes;
use crate::relief::{Relief, STEP, Spot, TALL, height_of, in_tiles};
use crate::tile::{Tile, beside};

pub fn note_unusable(notes: &mut Notes<'_>) {
    let level = notes.level;
    if !level.has_heights() {
        return;
    }
    let relief = Relief::of(level);
    let [width, height] = level.scene().size().map(|side| side as i32);
    for tile in (0..height).flat_map(|y| (0..width).map(move |x| [x, y])) {
        note_step(notes, &relief, tile);
    }
    for lift in level.lifts() {
        let highest = height_of(lift.ends()[0].max(lift.ends()[1]));
        let is_low = |&&tile: &&Tile| relief.column(tile).ceiling - highest < TALL;
        if let Some(&tile) = lift.cells().iter().find(is_low) {
            notes.about_tile(tile, cramped("the top of the lift"));
        }
    }
}

fn note_step(notes: &mut Notes<'_>, relief: &Relief, tile @ [x, y]: Tile) {
    let Some(up) = notes.level.stairs(x, y) else {
        return;
    };
    let [step, below] = [tile, beside(tile, up.opposite())].map(Spot::ground);
    let rise = relief.floor(step) - relief.floor(below);
    let is_in_flight = notes.level.stairs(below.tile[0], below.tile[1]) == Some(up);
    if is_in_flight && rise > STEP {
        let [rise, most] = [rise, STEP].map(in_tiles);
        let news = format!(
            "the stairs rise {rise:.2} a step, and a body climbs {most}; make the flight longer"
        );
        notes.about_tile(tile, news);
    } else if !relief.has_room(step) {
        notes.about_tile(tile, cramped("a step of the stairs"));
    }
}

fn cramped(what: &str) -> String {
    let tall = in_tiles(TALL);
    format!("{what} is under a ceiling that leaves less than the {tall} that a body needs")
}
