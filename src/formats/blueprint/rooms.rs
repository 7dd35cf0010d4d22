//! What follows from a level's shape: its rooms, and a good place to start.

use std::collections::HashSet;

use super::centre;
use crate::internal::Flood;
use crate::scene::{Place, moved};
use crate::{Camera, Level, Role, Side, Thing};

/// Numbers the rooms between doors. Noise passes fences and pushwalls, so they divide nothing.
pub fn areas(level: &Level) -> Vec<Option<u16>> {
    let doors = cells_of(level, |thing| thing.role == Role::Door);
    let secrets = cells_of(level, |thing| thing.role == Role::Secret);
    let cell = |[x, y]: Place| level.scene.cell(x, y);
    let is_wall = |place @ [x, y]: Place| {
        cell(place).is_none_or(|cell| cell.is_block() && level.is_solid(x, y))
    };
    let is_room = |place| (!is_wall(place) || secrets.contains(&place)) && !doors.contains(&place);
    let has_inner_face = |[x, y]: Place, side| level.has_inner_face(x, y, side);

    let is_open = |place, side: Side| {
        let next = moved(place, side, 1);
        is_room(next) && !(has_inner_face(place, side) && has_inner_face(next, side.opposite()))
    };

    let width = level.scene.size()[0] as usize;
    let mut areas = vec![None; level.solid.len()];
    let mut flood = Flood::dry(level.scene.size());
    let mut area = 0_u16;
    for seed in places(level) {
        if flood.contains(seed) || !is_room(seed) {
            continue;
        }
        let earlier_rooms = flood.reached().len();
        flood.start_at(seed);
        flood.fill(is_open);
        for visit in &flood.reached()[earlier_rooms..] {
            let [x, y] = visit.place;
            areas[y as usize * width + x as usize] = Some(area);
        }
        area = area.saturating_add(1);
    }
    areas
}

/// A free cell near the middle of the largest room, facing the longest view. Cells whose floor
/// was drawn come first, and then rooms that do not run off the map.
pub fn likely_start(level: &Level, has_floor: impl Fn(Place) -> bool) -> Option<Camera> {
    let [width, height] = level.scene.size().map(|side| side as i32);
    let mut rooms = vec![(true, 0_u32); 1 << 16];
    for [x, y] in places(level) {
        if let Some(area) = level.area(x, y) {
            let (is_sealed, cells) = &mut rooms[usize::from(area)];
            *is_sealed &= x > 0 && y > 0 && x < width - 1 && y < height - 1;
            *cells += 1;
        }
    }
    let taken = cells_of(level, |thing| thing.sprite.is_some());
    let merit = |&[x, y]: &Place| {
        let place = [x, y];
        let room = level.area(x, y).map(|area| rooms[usize::from(area)]);
        (
            !taken.contains(&place),
            has_floor(place),
            room,
            -(2 * x + 1 - width).abs() - (2 * y + 1 - height).abs(),
        )
    };
    let place = places(level)
        .filter(|&[x, y]| !level.is_solid(x, y))
        .max_by_key(merit)?;
    let reach = |side| {
        (0..)
            .map(|steps| moved(place, side, steps))
            .position(|[x, y]| level.is_walled(x, y, side))
    };
    let headings = [
        (Side::South, 270.0),
        (Side::West, 180.0),
        (Side::North, 90.0),
        (Side::East, 0.0),
    ];
    let (_, degrees) = headings.into_iter().max_by_key(|&(side, _)| reach(side))?;
    let [x, y] = centre(place);
    Some(Camera::at(x, y).facing(degrees))
}

fn places(level: &Level) -> impl Iterator<Item = Place> {
    let [width, height] = level.scene.size().map(|side| side as i32);
    (0..width * height).map(move |at| [at % width, at / width])
}

fn cells_of(level: &Level, is_wanted: impl Fn(&Thing) -> bool) -> HashSet<Place> {
    level
        .things
        .iter()
        .filter(|thing| is_wanted(thing))
        .map(|thing| thing.position().map(|at| at as i32))
        .collect()
}
