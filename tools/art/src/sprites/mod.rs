//! Everything that is modelled in the round and drawn as a sprite.

mod colossus;
mod effects;
mod furniture;
mod guns;
mod harpy;
mod hound;
mod lights;
mod outdoors;
mod pickups;
mod rig;
mod sentry;
mod warden;
mod weapons;
mod wilds;

use crate::catalogue::Asset;
use crate::encode::Colours;
use crate::picture::Picture;
use crate::solid::{Camera, Model, turn};
use rig::{ACTS, Act};

type Builder = fn(&mut Model);

/// Name, frames, degrees seen from above, builder. Level ones are drawn where they are built.
const DECORATIONS: &[(&str, usize, f32, Builder)] = &[
    ("barrel", 1, 9., furniture::barrel),
    ("crate", 1, 9., furniture::wooden_crate),
    ("pillar", 1, 0., furniture::pillar),
    ("statue", 1, 3., warden::statue),
    ("armour", 1, 4., warden::armour),
    ("table", 1, 11., furniture::table),
    ("urn", 1, 8., furniture::urn),
    ("plant", 1, 8., wilds::plant),
    ("tree", 1, 2., wilds::tree),
    ("bones", 1, 20., wilds::bones),
    ("chains", 1, 0., furniture::chains),
    ("crystal", 1, 7., wilds::crystal),
    ("lamp", 1, 0., lights::lamp),
    ("chandelier", 1, 0., lights::chandelier),
    ("brazier", 4, 8., lights::brazier),
    ("candelabra", 4, 4., lights::candelabra),
    ("mine_cart", 1, 10., outdoors::mine_cart),
    ("hanging_banner", 1, 0., outdoors::hanging_banner),
    ("pine", 1, 0., outdoors::pine),
    ("lantern_post", 1, 0., outdoors::lantern_post),
];

const PICKUPS: &[(&str, Builder)] = &[
    ("food", pickups::food),
    ("medkit", pickups::medkit),
    ("ammo", pickups::ammo),
    ("ammo_box", pickups::ammo_box),
    ("gold_key", pickups::gold_key),
    ("silver_key", pickups::silver_key),
    ("coins", pickups::coins),
    ("chalice", pickups::chalice),
    ("chest", pickups::chest),
    ("crown", pickups::crown),
    ("life", pickups::life),
    ("repeater", |m| {
        m.within(turn(0., 0., 24.) * turn(0., -80., 0.), guns::repeater)
    }),
    ("cannon", |m| {
        m.within(turn(0., 0., 20.) * turn(0., -115., 0.), guns::cannon)
    }),
    ("crossbow", |m| {
        m.within(turn(0., 0., -52.) * turn(62., 0., 0.), |m| {
            guns::crossbow(m, 1., true)
        })
    }),
];

type Poser<T> = fn(&mut Model, T);

/// The builder gets the frame's number.
const WEAPONS: &[(&str, Poser<usize>)] = &[
    ("blade", weapons::blade),
    ("pistol", weapons::pistol),
    ("repeater", weapons::repeater),
    ("cannon", weapons::cannon),
    ("crossbow", weapons::crossbow),
];

struct Enemy {
    name: &'static str,
    /// The side of a frame.
    size: usize,
    colours: usize,
    build: Poser<Act>,
    is_aloft: fn(Act) -> bool,
}

const fn walker(name: &'static str, size: usize, build: Poser<Act>) -> Enemy {
    Enemy {
        name,
        size,
        colours: 176,
        build,
        is_aloft: |_| false,
    }
}

const ENEMIES: &[Enemy] = &[
    walker("sentry", 160, sentry::build),
    walker("hound", 160, hound::build),
    walker("warden", 160, warden::build),
    walker("colossus", 224, colossus::build),
    Enemy {
        name: "harpy",
        size: 160,
        colours: 96,
        build: harpy::build,
        is_aloft: harpy::is_aloft,
    },
];

const EFFECTS: &[(&str, Builder)] = &[("fireball", effects::fireball), ("burst", effects::burst)];

pub fn assets() -> impl Iterator<Item = Asset> {
    let rich = Colours::Indexed(224);
    let decorations = DECORATIONS.iter().map(move |&(name, frames, tilt, build)| {
        let draw = if tilt == 0. {
            Camera::draw
        } else {
            Camera::draw_standing
        };
        Asset::new(format!("decorations/{name}"), rich, move |noise| {
            Picture::animation(frames, |phase| {
                draw(
                    Camera::tile(256, turn(tilt, 0., 0.)),
                    &Model::build(noise, phase, build),
                )
            })
        })
    });
    let pickups = PICKUPS.iter().map(move |&(name, build)| {
        Asset::new(format!("pickups/{name}"), rich, move |noise| {
            Camera::tile(128, turn(17., 0., 0.)).draw_filling(&Model::build(noise, 0., build))
        })
    });
    let weapons = WEAPONS.iter().map(move |&(name, build)| {
        Asset::new(format!("weapons/{name}"), rich, move |noise| {
            Picture::sheet(5, 1, |frame, _| {
                Camera::perspective(320, weapons::EYE).draw(&Model::build(
                    noise,
                    frame as f32 / 4.,
                    |m| build(m, frame),
                ))
            })
        })
    });
    let enemies = ENEMIES.iter().map(|enemy| {
        let name = format!("enemies/{}", enemy.name);
        Asset::new(name, Colours::Indexed(enemy.colours), move |noise| {
            Picture::sheet(8, ACTS.len(), |column, row| {
                let act = ACTS[row];
                // The fallen are seen from higher up, or they would be slivers.
                let tilt = if act == Act::Dead { 18. } else { 6. };
                let view = turn(tilt, 0., 0.) * turn(0., column as f32 * -45., 0.);
                let camera = Camera::tile(enemy.size, view);
                let model = Model::build(noise, row as f32 / 4., |m| (enemy.build)(m, act));
                if (enemy.is_aloft)(act) {
                    camera.draw(&model)
                } else {
                    camera.draw_standing(&model)
                }
            })
        })
    });
    let effects = EFFECTS.iter().map(move |&(name, build)| {
        Asset::new(format!("effects/{name}"), rich, move |noise| {
            Picture::animation(4, |phase| {
                Camera::perspective(128, f32::INFINITY).draw(&Model::build(noise, phase, build))
            })
        })
    });
    decorations
        .chain(pickups)
        .chain(weapons)
        .chain(enemies)
        .chain(effects)
}
