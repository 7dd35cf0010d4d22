//! The hash that ties a save or a recording to its level. Stored files hold it, so it may not change.

use gridcast::{Level, Role, Side, Thing};

use crate::crawl::stance::Stance;
use crate::crawl::world::World;
use crate::game::hash_of;
use crate::relief::height_of;
use crate::tile::{Tile, tile_at};

/// The properties of things that bear on play, apart from those of wires.
const PROPERTIES: [&str; 5] = ["key", "ambush", "sides", "secret", "held"];

/// A hash of all that bears on play in a level and its rules. It is meant for a new world.
pub fn fingerprint(level: &Level, world: &World) -> u64 {
    let [width, height] = level.scene().size().map(|side| side as i32);
    let tiles = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
    let plan = Vec::from_iter(tiles.clone().map(|tile| obstacles_in(level, tile)));
    let things = level.things().iter().filter(|it| bears_on_play(it));
    let things = things.map(|thing| {
        let breed = (thing.role() == Role::Enemy).then(|| &**world.rules.breed(thing.kind()));
        let stance = Stance::nearest(thing.position(), thing.degrees());
        (
            (thing.role() != Role::Decoration).then_some((thing.kind(), stance.facing as u8)),
            (tile_at(thing.position()), height_of(thing.elevation())),
            PROPERTIES.map(|name| thing.property(name)),
            (breed, world.rules.gift_in(thing)),
        )
    });
    let relief = &world.maze.relief;
    let heights = (!relief.is_flat()).then(|| {
        let columns = tiles.map(|tile| relief.column(tile));
        let lifts = level.lifts().iter().map(|it| (it.ends(), it.seconds()));
        (
            Vec::from_iter(columns.map(|it| [it.ground, it.ceiling, it.top, it.wall_top])),
            Vec::from_iter(lifts),
        )
    });
    hash_of(&(
        (width, xxhash_rust::xxh3::xxh3_64(&plan), heights),
        Vec::from_iter(things),
        world.wiring.fingerprint(),
        Stance::at(level.start(), relief),
    ))
}

/// A bit for each thing about a cell that can stop a step or a look.
fn obstacles_in(level: &Level, [x, y]: Tile) -> u8 {
    let is_block = level.scene().cell(x, y).is_some_and(|cell| cell.is_block());
    let faces = Side::ALL.map(|side| level.has_inner_face(x, y, side));
    let bits = [is_block, level.is_solid(x, y), level.is_barred(x, y)];
    (bits.into_iter().chain(faces)).fold(0, |all, bit| all << 1 | u8::from(bit))
}

fn bears_on_play(thing: &Thing) -> bool {
    match thing.role() {
        Role::Decoration => thing.blocks(),
        Role::Pickup | Role::Treasure | Role::Enemy => true,
        Role::Door | Role::Secret | Role::Exit => true,
        // The wiring has the rest.
        _ => false,
    }
}
