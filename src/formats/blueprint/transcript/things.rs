//! The words for things, lights and the start.

use std::collections::HashMap;
use std::rc::Rc;

use super::ids::Ids;
use super::names::Names;
use super::{cells, colour, unless};
use crate::error::Result;
use crate::formats::art::catalogue;
use crate::formats::blueprint::Blueprint;
use crate::formats::blueprint::clause::Clause;
use crate::formats::blueprint::feature::{Feature, Mount, Spawn};
use crate::formats::blueprint::relief::Stand;
use crate::formats::blueprint::values::{self, SIDES};
use crate::formats::editing::Words;
use crate::{Light, Role, Side, Thing};

/// What each built-in sprite is when a map says only its name.
type PlainSpawns = HashMap<String, Rc<Spawn>>;

impl Blueprint {
    pub(super) fn plain_spawns(&mut self) -> PlainSpawns {
        let mut plain = PlainSpawns::new();
        for (_, spawn, _) in self.spawns.clone() {
            let kind = &spawn.thing.kind;
            if plain.contains_key(kind) || catalogue::find_in(kind, self.settings.version).is_none()
            {
                continue;
            }
            let clause = Clause {
                class: kind.clone(),
                ..Clause::default()
            };
            if let Ok([Feature::Thing(usual)]) = self.features(clause, "").as_deref() {
                plain.insert(kind.clone(), Rc::clone(usual));
            }
        }
        plain
    }

    pub(super) fn transcribe_things(
        &self,
        plain: &PlainSpawns,
        names: &mut Names,
        features: &mut Vec<([f64; 2], Words)>,
    ) -> Result<()> {
        let ids = Ids::of(self);
        if let Some(start) = self.start {
            let mut words = Words::of("start", None);
            words.say("facing", Some(heading(start.degrees())));
            say_stand(&mut words, &self.start_stand);
            features.push((start.position(), words));
        }
        for (light, stand, owner) in &self.lights {
            let mut words = Words::of("light", colour(light.colour));
            say_light(&mut words, *light, Light::at(0.0, 0.0));
            say_stand(&mut words, stand);
            let object = owner.map(|owner| &self.register.data.objects[owner]);
            words.say("id", ids.of_owner(*owner));
            words.say("off", object.and_then(|object| object.property("off")));
            features.push((light.position, words));
        }
        for (position, spawn, owner) in &self.spawns {
            let mut words = self.spawn_words(*position, spawn, plain, names)?;
            let thing = &spawn.thing;
            if !matches!(spawn.mount, Some(Mount::Wall(..))) {
                words.say("facing", unless(thing.degrees(), 0.0).map(heading));
            }
            let (least, most) = (*spawn.skills.start(), *spawn.skills.end());
            words.say(
                "skill",
                unless((least, most), (1, 4)).map(|_| format!("{least}-{most}")),
            );
            say_stand(&mut words, &spawn.stand);
            say_properties(&mut words, thing, ids.of_owner(*owner), &ids);
            features.push((*position, words));
        }
        for marker in self
            .markers
            .iter()
            .filter(|it| self.contains(it.position()))
        {
            let mut words = Words::of("marker", marker.kind.clone());
            words.say("facing", unless(marker.degrees(), 0.0).map(heading));
            say_properties(&mut words, marker, ids.of_owner(marker.object.0), &ids);
            features.push((marker.position(), words));
        }
        Ok(())
    }

    fn spawn_words(
        &self,
        position: [f64; 2],
        spawn: &Spawn,
        plain: &PlainSpawns,
        names: &mut Names,
    ) -> Result<Words> {
        let (index, thing) = (self.index(position), &spawn.thing);
        let used = names.of_any(spawn.used)?;
        let mut words = match (thing.role, spawn.mount, self.plots[index].panel) {
            (_, Some(Mount::Wall(picture, _) | Mount::Floor(picture)), _) => {
                Words::of(&thing.kind, names.of(picture)?)
            }
            (Role::Door, _, Some(panel)) if panel.opens => {
                let mut door = cells::panel(panel, self.relief_at(index), names)?;
                let entry = door.kind.as_deref().and_then(catalogue::find);
                let implies_key = entry.is_some_and(|it| it.defaults().any(|it| it.0 == "key"));
                door.say(
                    "key",
                    (implies_key && thing.property("key").is_none()).then_some("none"),
                );
                door
            }
            (Role::Secret, ..) => Words::of("secret", None),
            (Role::Exit, ..) => Words::of("exit", unless(thing.kind.clone(), String::new())),
            (Role::Enemy | Role::Pickup | Role::Treasure | Role::Decoration, ..) => {
                sprite(spawn, plain.get(&thing.kind).map(Rc::as_ref), names)?
            }
            (Role::Door, ..) => Words::of("marker", "door".to_owned()),
            _ => Words::of(&thing.kind, None),
        };
        if let Some(Mount::Wall(_, face)) = spawn.mount {
            words.say("facing", face.map(|side| SIDES[side as usize]));
        }
        if thing.kind == "switch" && spawn.rotations.is_none() {
            words.say("used", used.or(Some("none".into())));
        }
        Ok(words)
    }
}

fn sprite(spawn: &Spawn, plain: Option<&Spawn>, names: &mut Names) -> Result<Words> {
    let class = match spawn.thing.role {
        Role::Enemy => "enemy",
        Role::Pickup => "pickup",
        Role::Treasure => "treasure",
        _ => "decoration",
    };
    let mut words = Words::of(class, unless(spawn.thing.kind.clone(), String::new()));
    if let Some(sides) = spawn
        .rotations
        .filter(|&it| Some(it) != plain.and_then(|it| it.rotations))
    {
        let has_sides = sides[0] != sides[1];
        words.say(
            "picture",
            Some(names.of_sides(if has_sides { &sides } else { &sides[..1] })?),
        );
        words.say("rotations", has_sides.then_some(sides.len()));
    }
    words.say(
        "scale",
        unless(spawn.scale, plain.map_or(1.0, |it| it.scale)),
    );
    words.say(
        "elevation",
        unless(spawn.elevation, plain.map_or(0.0, |it| it.elevation)),
    );
    words.say(
        "blocks",
        unless(spawn.thing.blocks, plain.is_some_and(|it| it.thing.blocks)),
    );
    match (spawn.light, plain.and_then(|it| it.light)) {
        (Some(light), usual) => {
            words.say(
                "light",
                unless(Some(light.colour), usual.map(|it| it.colour))
                    .flatten()
                    .map(colour),
            );
            say_light(&mut words, light, usual.unwrap_or(Light::at(0.0, 0.0)));
        }
        (None, usual) => words.say("light", usual.map(|_| "none")),
    }
    Ok(words)
}

fn say_light(words: &mut Words, light: Light, usual: Light) {
    words.say("radius", unless(light.radius, usual.radius));
    words.say("strength", unless(light.strength, usual.strength));
    words.say(
        "height",
        unless(light.height + light.elevation, usual.height),
    );
}

fn say_properties(words: &mut Words, thing: &Thing, id: Option<String>, ids: &Ids) {
    for (name, value) in &thing.properties {
        let targets = (name == "target").then(|| ids.renamed(value));
        words.say(name, Some(targets.as_ref().unwrap_or(value)));
    }
    words.say("id", id.filter(|_| thing.property("id").is_none()));
}

fn say_stand(words: &mut Words, stand: &Stand) {
    words.say("on", matches!(stand, Stand::Roof(_)).then_some("roof"));
}

/// A side, if it is one.
fn heading(degrees: f64) -> String {
    let side = Side::ALL
        .into_iter()
        .find(|&side| values::degrees_toward(side) == degrees);
    side.map_or(degrees.to_string(), |side| SIDES[side as usize].into())
}
