//! Turns a map into a [`Level`].

use super::art::Art;
use super::lighting::{self, Lamp};
use super::maps::{Map, SIDE, tile_index};
use super::objects::{Object, Stance};
use super::structure::{Areas, DoorKind, SWITCH, THROWN_SWITCH, Tile};
use super::{Contents, audio};
use crate::error::Result;
use crate::scene::moved;
use crate::{Camera, Lens, Level, Look, Role, Scene, Side, Thing};

/// How far behind the player the eye is, in tiles.
const SETBACK: f64 = 87.0 / 256.0;
/// 175/256 of the width of a 320 x 200 screen, in heights of that screen.
const FOCAL_LENGTH: f64 = 35.0 / 32.0;
const PIXEL_ASPECT: f64 = 1.2;
const SPRITE_NEAR: f64 = 0.34375;
/// Throwing a switch from this area leads to the secret floor.
const SECRET_ELEVATOR_AREA: u16 = 0;

type Placed = ([i32; 2], u16, Object);

pub fn build(contents: &Contents, number: u32, skill: u32) -> Result<Level> {
    let map = contents.maps.map(number)?;
    let start = centre(map.start.0).facing(map.start.1);
    let object = |(place, code)| Some((place, code, Object::of(code, contents.edition, skill)?));
    let objects: Vec<Placed> = map.objects.tiles().filter_map(object).collect();

    let map_index = number as usize - 1;
    let mut art = Art::new(contents, Scene::new(SIDE as u32, SIDE as u32)?, map_index)?;
    lay_cells(&map, &mut art)?;
    light(&map, &objects, start, &mut art.scene)?;
    let mut things = doors(&map);
    let mut areas = Areas::new(&map.structure);
    for placed in &objects {
        things.push(spawn(placed, &mut areas, &mut art)?);
    }
    let areas = areas.finish();
    things.extend(switches(&map, &areas, &mut art)?);

    let mut notes = contents.notes.clone();
    if !art.missing.is_empty() {
        let (file, missing) = (
            contents.pages.file.path.display(),
            Vec::from_iter(art.missing).join(", "),
        );
        notes.push(format!(
            "{file}: it has no picture for what level {number} uses: {missing}"
        ));
    }
    let lens = Lens::default()
        .with_focal_length(FOCAL_LENGTH)
        .with_pixel_aspect(PIXEL_ASPECT);
    let track = audio::track_of(map_index, contents.edition);
    let name = if map.name.is_empty() {
        format!("Level {number}")
    } else {
        map.name
    };
    Ok(Level {
        lens: lens.with_sprite_near(SPRITE_NEAR),
        setback: SETBACK,
        look: Look::Classic,
        fog: Some(lighting::FOG),
        things,
        areas,
        properties: [
            ("music".to_owned(), track.to_string()),
            ("pack".to_owned(), contents.edition.pack().to_owned()),
        ]
        .into(),
        notes,
        sources: [
            &contents.maps.head,
            &contents.maps.body,
            &contents.pages.file,
        ]
        .map(|file| file.path.clone())
        .into(),
        ..Level::new(name, art.scene, start)
    })
}

fn centre([x, y]: [i32; 2]) -> Camera {
    Camera::at(f64::from(x) + 0.5, f64::from(y) + 0.5)
}

fn new_thing(role: Role, kind: &str, pose: Camera, code: u16) -> Thing {
    Thing {
        properties: [("code".to_owned(), code.to_string())].into(),
        ..Thing::new(role, kind, pose)
    }
}

fn set(thing: &mut Thing, property: &str, value: &str) {
    thing
        .properties
        .insert(property.to_owned(), value.to_owned());
}

fn lay_cells(map: &Map, art: &mut Art) -> Result<()> {
    map.structure.tiles().try_for_each(|([x, y], code)| {
        let cell = match Tile::of(code) {
            Tile::Wall => art.block(code)?,
            Tile::Door { slides, kind } => art.door(slides, kind)?,
            Tile::Floor => art.floor(),
        };
        art.scene.set_cell(x, y, cell)
    })
}

fn light(map: &Map, objects: &[Placed], start: Camera, scene: &mut Scene) -> Result<()> {
    let lamps = objects
        .iter()
        .filter_map(|&(place, _, object)| Some((place, Lamp::of(object.kind)?)))
        .collect();
    let lights = lighting::lights(map, start.position().map(|at| at as i32), lamps);
    lights
        .into_iter()
        .try_for_each(|light| scene.add_light(light))?;
    scene.set_corner_shade(lighting::CORNER_SHADE)
}

fn doors(map: &Map) -> Vec<Thing> {
    let door = |(place, code)| {
        let Tile::Door { kind, .. } = Tile::of(code) else {
            return None;
        };
        let name = if kind == DoorKind::Elevator {
            "elevator_door"
        } else {
            "door"
        };
        let mut door = new_thing(Role::Door, name, centre(place), code);
        if let DoorKind::Locked(key) = kind {
            set(&mut door, "key", key);
        }
        Some(door)
    };
    map.structure.tiles().filter_map(door).collect()
}

fn spawn(&(place, code, object): &Placed, areas: &mut Areas, art: &mut Art) -> Result<Thing> {
    let mut thing = new_thing(
        object.role,
        object.kind,
        centre(place).facing(object.degrees),
        code,
    );
    thing.sprite = art.sprite(&object, thing.position())?;
    thing.blocks = object.blocks;
    match object.stance {
        Some(Stance::Standing) if areas.settle_ambush(place) => set(&mut thing, "ambush", "true"),
        Some(Stance::Boss) => set(&mut thing, "ambush", "true"),
        Some(Stance::Patrolling) => set(&mut thing, "patrol", "true"),
        Some(Stance::Standing) | None => {}
    }
    Ok(thing)
}

fn switches(map: &Map, areas: &[Option<u16>], art: &mut Art) -> Result<Vec<Thing>> {
    let area = |place| areas[tile_index(place)?];
    let switch = |(place, code)| {
        let mut switch = new_thing(Role::Exit, "switch", centre(place), code);
        switch.used_cell = Some(art.block(THROWN_SWITCH)?);
        set(&mut switch, "sides", "east,west");
        if [Side::East, Side::West]
            .iter()
            .any(|&side| area(moved(place, side, 1)) == Some(SECRET_ELEVATOR_AREA))
        {
            set(&mut switch, "secret", "true");
        }
        Ok(switch)
    };
    map.structure
        .tiles()
        .filter(|&(_, code)| code == SWITCH)
        .map(switch)
        .collect()
}
