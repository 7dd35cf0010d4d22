//! Lays packs over one another, and checks the result.

use std::convert::identity;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use gridcast::internal::{
    Errors, locate, outside_zip, parse_toml, read_text, suggestion, with_paths_outside_zip,
};
use gridcast::{Files, Level, Role, Thing};
use toml::{Table, Value};

use super::entries::{Reader, merge};
use super::figure::{spell_out_pictures, with_usual_rules};
use super::{Art, Kind, Pack};
use crate::game::hash::hash_of;
use crate::sound;

const VERSION: i64 = 1;
const MOST_BYTES: u64 = 1 << 20;
const SECTIONS: [&str; 9] = [
    "version",
    "base",
    "rules",
    "sounds",
    "floors",
    "weapons",
    "pickups",
    "templates",
    "actors",
];

/// The base of every map that asks for no other, and the one that adds to it.
const USUAL_BASE: &str = "emberkeep";
const LATER_BASE: &str = "stormgate";

macro_rules! built_in {
    ($name:literal) => {
        include_str!(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/assets/packs/",
            $name,
            ".toml"
        ))
    };
}

const EMBERKEEP: &str = built_in!("emberkeep");
const SOLDIERS: &str = built_in!("wolf3d-common");
const WOLF3D: &str = built_in!("wolf3d");

fn built_in_layers(name: &str) -> Option<&'static [&'static str]> {
    Some(match name {
        "emberkeep" => &[EMBERKEEP],
        "stormgate" => &[EMBERKEEP, built_in!("stormgate")],
        "wolf3d" => &[SOLDIERS, WOLF3D],
        "wolf3d-shareware" => &[SOLDIERS, WOLF3D, built_in!("wolf3d-shareware")],
        "spear" => &[SOLDIERS, built_in!("spear")],
        _ => return None,
    })
}

/// One of a user's files.
struct Layer {
    path: PathBuf,
    text: String,
    /// Whether it comes from `--pack`, and not with the level.
    is_users: bool,
}

impl Pack {
    /// The built-in pack that suits a level, under the level's own pack and then the user's.
    pub fn for_level(level: &Level, user_pack: Option<&Path>) -> Result<Self> {
        let property = level.property("pack").unwrap_or(USUAL_BASE);
        let (base, own) = if built_in_layers(property).is_some() {
            (property, None)
        } else {
            (USUAL_BASE, Some(Path::new(property)))
        };
        let read = |files: &Files, path: &Path, is_users| {
            let (path, text) = (path.to_owned(), read_text(files, path, MOST_BYTES)?);
            Ok(Layer {
                path,
                text,
                is_users,
            })
        };
        let own = own.map(|path| read(level.files(), path, false));
        let users = user_pack.map(|path| read(&outside_zip(level.files()), path, true));
        let layers = own.into_iter().chain(users).collect::<Result<Vec<_>>>()?;
        let pack = Self::assemble(base, &layers, level.files());
        // A map that places what only the later pack has need not name that pack as well.
        let mut later = level.things().iter().filter(|it| is_of_later_base(it));
        let lacks = |thing: &Thing| !pack.as_ref().is_ok_and(|pack| pack.has_rules_for(thing));
        if base == USUAL_BASE && level.version() >= 2 && later.any(lacks) {
            let pack = Self::assemble(LATER_BASE, &layers, level.files())?;
            return Ok(Self {
                is_base_implied: true,
                ..pack
            });
        }
        pack
    }

    /// Whether it has a weapon which the campaign's other levels may lack, as nothing names its pack.
    pub fn lends(&self, thing: &Thing) -> bool {
        self.is_base_implied && is_of_later_base(thing) && thing.role() == Role::Pickup
    }

    /// A built-in pack under the texts of further ones.
    pub fn layered(base: &str, files: &[(PathBuf, String)]) -> Result<Self> {
        let layers = files.iter().cloned().map(|(path, text)| Layer {
            path,
            text,
            is_users: true,
        });
        Self::assemble(base, &Vec::from_iter(layers), &Files::default())
    }

    /// Fails with all that is wrong, its pictures included.
    fn assemble(base: &str, layers: &[Layer], files: &Files) -> Result<Self> {
        let mut errors = Errors::default();
        let tables = (layers.iter()).map(|layer| parse(&layer.text, &layer.path, &mut errors));
        let tables = tables.collect::<Result<Vec<_>>>()?;
        let mut base = base;
        for (layer, table) in layers.iter().zip(&tables) {
            base = base_under(table, base).with_context(|| layer.path.display().to_string())?;
        }
        let built_in = built_in_layers(base)
            .with_context(|| format!("there is no built-in pack called {base:?}"))?;
        let (mut whole, mut text_hash) = (Table::new(), 0);
        for text in built_in {
            let table = parse(text, Path::new(base), &mut errors)?;
            text_hash = hash_of(&(text_hash, &table));
            merge(&mut whole, table);
        }
        let mut sources = Vec::from_iter(layers.iter().map(|layer| layer.path.clone()));
        let names = sources.iter().map(|path| path.display().to_string());
        let title = if layers.is_empty() {
            base.into()
        } else {
            Vec::from_iter(names).join(" with ")
        };
        let (users_store, mut users_files) = (outside_zip(files), Vec::new());
        for (layer, mut table) in layers.iter().zip(tables) {
            text_hash = hash_of(&(text_hash, &table));
            spell_out_pictures(&mut table);
            let folder = layer.path.parent().unwrap_or(&layer.path);
            let (store, named) = if layer.is_users {
                (&users_store, &mut users_files)
            } else {
                (files, &mut sources)
            };
            for (key, value) in &mut table {
                locate_files(key, value, &mut |name| {
                    let path = locate(store, folder, name);
                    named.push(path.clone());
                    path
                });
            }
            merge(&mut whole, table);
        }

        let mut reader = Reader::new(&whole, &title, errors);
        let pack = Self {
            actors: reader.entries("actors", with_usual_rules, Kind::compile),
            pickups: reader.entries("pickups", identity, Ok),
            weapons: reader.entries("weapons", identity, Ok),
            rules: reader.settings("rules"),
            sounds: reader.settings("sounds"),
            floors: reader.settings("floors"),
            text_hash,
            files: with_paths_outside_zip(files, &users_files),
            sources: [sources, users_files].concat(),
            base: base.into(),
            is_base_implied: false,
            title: title.clone(),
        };
        pack.check_references(&mut reader);
        let mut errors = reader.errors;
        // A sound pack is not refused for a picture that no level may use.
        if !errors.is_empty() && !layers.is_empty() {
            for cause in pack.broken_sheets() {
                errors.add(format_args!("{title}: {cause}"));
            }
        }
        errors.finish()?;
        Ok(pack)
    }
}

fn is_of_later_base(thing: &Thing) -> bool {
    matches!(
        (thing.role(), thing.kind()),
        (Role::Enemy | Role::Corpse, "harpy") | (Role::Pickup, "crossbow")
    )
}

/// The built-in pack that one of a user's files is laid over, given the one that its level has.
fn base_under<'a>(table: &Table, base: &'a str) -> Result<&'a str> {
    let Some(wanted) = table.get("base") else {
        return Ok(base);
    };
    match (wanted.as_str(), base) {
        (Some(USUAL_BASE), USUAL_BASE | LATER_BASE) => Ok(base),
        (Some(LATER_BASE), USUAL_BASE | LATER_BASE) => Ok(LATER_BASE),
        (Some(USUAL_BASE | LATER_BASE), _) => {
            bail!("this level's rules are {base:?}, which no other base can replace; remove `base`")
        }
        _ => bail!("base is {wanted}, but must be {USUAL_BASE:?} or {LATER_BASE:?}"),
    }
}

/// Fails if the rest of the text cannot be judged, and otherwise adds to `errors`.
fn parse(text: &str, path: &Path, errors: &mut Errors) -> Result<Table> {
    let place = path.display();
    let table: Table = match parse_toml(text) {
        Ok(table) => table,
        Err(fault) => bail!("{place}:{fault}"),
    };
    match table.get("version").and_then(Value::as_integer) {
        Some(VERSION) => {}
        Some(newer @ VERSION..) => {
            bail!("{place}: pack version {newer} is newer than this program's {VERSION}")
        }
        None if table.get("version").is_some_and(Value::is_str) => {
            bail!("{place}: write `version = {VERSION}` with no quotes")
        }
        _ => bail!("{place}: a pack starts with `version = {VERSION}`"),
    }
    for unknown in table.keys().filter(|key| !SECTIONS.contains(&key.as_str())) {
        errors.add(format_args!(
            "{place}: unknown section {unknown:?}, expected one of {}{}",
            SECTIONS.join(", "),
            suggestion(unknown, SECTIONS)
        ));
    }
    Ok(table)
}

/// Replaces each name of a picture or sound file with its path.
fn locate_files(key: &str, value: &mut Value, locate: &mut impl FnMut(&str) -> PathBuf) {
    match value {
        Value::String(name) if sound::is_file(name) || key == "sheet" && Art::is_file(name) => {
            // A step may end in `sound:NAME`.
            let start = name.rfind("sound:").map_or(0, |at| at + "sound:".len());
            let path = locate(&name[start..]);
            name.replace_range(start.., &path.to_string_lossy());
        }
        Value::Array(values) => values
            .iter_mut()
            .for_each(|value| locate_files(key, value, locate)),
        Value::Table(table) => table
            .iter_mut()
            .for_each(|(key, value)| locate_files(key, value, locate)),
        _ => {}
    }
}
