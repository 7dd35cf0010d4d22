//! Puts a level of Wolfenstein 3D into the words of a text map.

use std::collections::BTreeMap;

use anyhow::Result;
use gridcast::internal::editing::{Pixels, Transcript, Words, front_of};
use gridcast::{Campaign, Level, Role, Side, TextureId, Thing};

use crate::editor::rect::Rect;
use crate::tile::{centre, side_name, tile_at};

const LOSSES: [&str; 4] = [
    "Wolfenstein 3D's enemies, weapons and pickups become the nearest of gridcast's own, with their rules and pictures.",
    "Its music, sounds, status bar and par times are left out, and its floors follow one another with no secret ones.",
    "Its lens is gridcast's own, and noise fills each room between doors, and not its numbered areas.",
    "Its walls and scenery are copied from your game's data, which may not be yours to share.",
];

/// The built-in kind for each of the game's. Any other enemy is a boss.
const COUNTERPARTS: [(&str, &str); 17] = [
    ("guard", "sentry"),
    ("officer", "sentry"),
    ("ss", "warden"),
    ("mutant", "warden"),
    ("dog", "hound"),
    ("blinky", "hound"),
    ("pinky", "hound"),
    ("clyde", "hound"),
    ("inky", "hound"),
    ("dog_food", "food"),
    ("first_aid", "medkit"),
    ("clip", "ammo"),
    ("machine_gun", "repeater"),
    ("chain_gun", "cannon"),
    ("cross", "coins"),
    ("extra_life", "life"),
    ("spear", "crown"),
];
const SKILLS: std::ops::RangeInclusive<u32> = 1..=4;

/// Gives names to a level's textures.
struct Scribe<'a> {
    level: &'a Level,
    names: BTreeMap<TextureId, String>,
    transcript: Transcript,
}

pub fn transcribe(campaign: &Campaign, number: u32) -> Result<Transcript> {
    let levels = SKILLS
        .map(|skill| campaign.level(number, skill))
        .collect::<Result<Vec<_>, _>>()?;
    // The hardest skill has all that the others do.
    let level = &levels[levels.len() - 1];
    let mut scribe = Scribe {
        level,
        names: BTreeMap::new(),
        transcript: Transcript::default(),
    };
    scribe.settings();
    scribe.cells();
    for thing in level.things() {
        let is_there = |level: &Level| {
            level
                .things()
                .iter()
                .any(|it| (it.position(), it.kind()) == (thing.position(), thing.kind()))
        };
        let least_skill = levels.iter().position(is_there).unwrap_or_default() + 1;
        scribe.thing(thing, least_skill);
    }
    for (_, light) in level.scene().lights() {
        let sizes = [
            ("radius", light.radius()),
            ("strength", light.strength()),
            ("height", light.height()),
        ];
        scribe.say(
            light.position(),
            "light",
            Some(colour(light.colour())),
            &sizes.map(|(name, it)| (name, it.to_string())),
        );
    }
    scribe.say(
        level.start().position(),
        "start",
        None,
        &[facing(level.start().degrees())],
    );
    let (size, losses) = (level.scene().size(), LOSSES.map(String::from).into());
    Ok(Transcript {
        size,
        losses,
        ..scribe.transcript
    })
}

fn colour([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn facing(degrees: f64) -> (&'static str, String) {
    let side = Side::ALL
        .into_iter()
        .find(|&side| crate::tile::degrees_toward(side) == degrees);
    (
        "facing",
        side.map_or(degrees.to_string(), |side| side_name(side).into()),
    )
}

impl Scribe<'_> {
    fn say(
        &mut self,
        position: [f64; 2],
        class: &str,
        kind: Option<String>,
        properties: &[(&str, String)],
    ) {
        let properties = properties
            .iter()
            .map(|(name, value)| (name.to_string(), value.clone()))
            .collect();
        self.transcript.features.push((
            position,
            Words {
                class: class.into(),
                kind,
                properties,
            },
        ));
    }

    fn name(&mut self, stem: &str, texture: TextureId) -> Option<String> {
        if !self.names.contains_key(&texture) {
            let pixels = Pixels::of(self.level.scene(), texture)?;
            let name = match pixels.rgba[..] {
                [[red, green, blue, _]] => colour([red, green, blue]),
                _ => {
                    let name = format!("{stem}_{}", self.transcript.pictures.len() + 1);
                    self.transcript
                        .pictures
                        .push((name.clone(), vec![(pixels, 1.0)]));
                    name
                }
            };
            self.names.insert(texture, name);
        }
        self.names.get(&texture).cloned()
    }

    fn settings(&mut self) {
        let [x, y] = tile_at(self.level.start().position());
        let cell = self.level.scene().cell(x, y);
        let settings = [
            ("version", Some("1".into())),
            ("name", Some(self.level.name().into())),
            ("look", Some("classic".into())),
            (
                "floor",
                cell.and_then(|cell| self.name("floor", cell.floor())),
            ),
            (
                "ceiling",
                cell.and_then(|cell| self.name("ceiling", cell.ceiling()?)),
            ),
        ];
        let said = settings
            .into_iter()
            .filter_map(|(name, value)| Some((name.into(), value?)));
        self.transcript.settings = said.collect();
    }

    /// Doors are left to their things.
    fn cells(&mut self) {
        let scene = self.level.scene();
        for tile @ [x, y] in Rect::of_size(scene.size().map(|side| side as i32)).tiles() {
            let Some(cell) = scene.cell(x, y).filter(|cell| cell.is_block()) else {
                continue;
            };
            let wall = cell.face(Side::North);
            let own_faces = Side::ALL
                .into_iter()
                .filter(|&side| cell.face(side) != wall);
            for (class, face) in [("wall", wall)]
                .into_iter()
                .chain(own_faces.map(|it| (side_name(it), cell.face(it))))
            {
                let picture = face.and_then(|face| self.name("wall", face));
                self.say(centre(tile), class, picture, &[]);
            }
        }
    }

    fn thing(&mut self, thing: &Thing, least_skill: usize) {
        let kept = ["key", "patrol", "ambush", "secret"].into_iter();
        let mut properties =
            Vec::from_iter(kept.filter_map(|name| Some((name, thing.property(name)?.to_owned()))));
        properties.extend((least_skill > 1).then(|| ("skill", least_skill.to_string())));
        properties.extend((thing.degrees() != 0.0).then(|| facing(thing.degrees())));
        let counterpart = COUNTERPARTS
            .iter()
            .find(|it| it.0 == thing.kind())
            .map(|it| it.1);
        let (class, kind) = match thing.role() {
            Role::Door => ("door", self.door(thing, &mut properties)),
            Role::Secret => ("secret", None),
            Role::Waypoint => ("waypoint", None),
            Role::Exit => {
                let used = thing
                    .used_cell()
                    .and_then(|cell| self.name("wall", cell.face(Side::East)?));
                properties.extend(used.map(|used| ("used", used)));
                ("exit", Some(thing.kind().into()))
            }
            Role::Enemy => ("enemy", Some(counterpart.unwrap_or("colossus").into())),
            Role::Pickup | Role::Treasure if thing.kind() != "gibs" => {
                let class = if thing.role() == Role::Pickup && thing.kind() != "spear" {
                    "pickup"
                } else {
                    "treasure"
                };
                (class, Some(counterpart.unwrap_or(thing.kind()).into()))
            }
            _ => {
                let Some(sprite) = thing.sprite() else { return };
                properties.extend(thing.blocks().then(|| ("blocks", "true".into())));
                ("decoration", self.name(thing.kind(), front_of(&sprite)))
            }
        };
        self.say(thing.position(), class, kind, &properties);
    }

    /// Gives its picture.
    fn door(&mut self, door: &Thing, properties: &mut Vec<(&str, String)>) -> Option<String> {
        let [x, y] = tile_at(door.position());
        let cell = self.level.scene().cell(x, y)?;
        let (slides, picture) = cell.door()?;
        properties.push(("slides", side_name(slides).into()));
        properties.extend(
            cell.face(slides)
                .and_then(|jamb| Some(("jamb", self.name("jamb", jamb)?))),
        );
        self.name("door", picture)
    }
}
