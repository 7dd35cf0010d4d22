//! Lays packs over one another, and checks the result.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use gridcast::{Files, Level, internal};
use serde::de::DeserializeOwned;
use toml::{Table, Value};

use super::{Art, Glow, Kind, Named, Pack};
use crate::game::hash::hash_of;
use crate::sound;

const VERSION: i64 = 1;
const MOST_BYTES: u64 = 1 << 20;
/// Each entry is a whole copy of the one that it is like, so their number bounds the memory.
const MOST_ENTRIES: usize = 256;
const SECTIONS: [&str; 8] = [
    "version",
    "rules",
    "sounds",
    "floors",
    "weapons",
    "pickups",
    "templates",
    "actors",
];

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
        "wolf3d" => &[SOLDIERS, WOLF3D],
        "wolf3d-shareware" => &[SOLDIERS, WOLF3D, built_in!("wolf3d-shareware")],
        "spear" => &[SOLDIERS, built_in!("spear")],
        _ => return None,
    })
}

impl Pack {
    /// The built-in pack that suits a level, under the level's own pack and then the user's.
    pub fn for_level(level: &Level, user_pack: Option<&Path>) -> Result<Self> {
        let property = level.property("pack").unwrap_or("emberkeep");
        let (base, own) = if built_in_layers(property).is_some() {
            (property, None)
        } else {
            ("emberkeep", Some(property))
        };
        let read = |files: &Files, path: &Path| {
            anyhow::Ok((
                path.to_owned(),
                internal::read_text(files, path, MOST_BYTES)?,
            ))
        };
        let own = own.map(|path| read(level.files(), Path::new(path)));
        let users = user_pack.map(|path| read(&Files::disk(), path));
        let texts = own.into_iter().chain(users).collect::<Result<Vec<_>>>()?;
        Self::layered_in(level.files(), user_pack, base, &texts)
    }

    #[cfg(test)]
    pub fn layered(base: &str, files: &[(PathBuf, String)]) -> Result<Self> {
        Self::layered_in(&Files::disk(), None, base, files)
    }

    /// A built-in pack under the texts of users' files. What they name is in `store`, but what
    /// `user_pack` names is on the disk.
    fn layered_in(
        store: &Files,
        user_pack: Option<&Path>,
        base: &str,
        files: &[(PathBuf, String)],
    ) -> Result<Self> {
        let (disk, mut on_disk) = (Files::disk(), Vec::new());
        let built_in = built_in_layers(base)
            .with_context(|| format!("there is no built-in pack called {base:?}"))?;
        let built_in = built_in.iter().map(|&text| (Path::new(base), text));
        let (mut whole, mut hash, mut sources) = (
            Table::new(),
            0,
            Vec::from_iter(files.iter().map(|file| file.0.clone())),
        );
        for (path, text) in built_in.chain(
            files
                .iter()
                .map(|(path, text)| (path.as_path(), text.as_str())),
        ) {
            let mut layer = parse(text, path)?;
            hash = hash_of(&(hash, &layer));
            let (files, found) = match Some(path) == user_pack {
                true => (&disk, &mut on_disk),
                false => (store, &mut sources),
            };
            for (key, value) in &mut layer {
                locate_files(key, value, &mut |name| {
                    let located = internal::locate(files, path.parent().unwrap_or(path), name);
                    found.push(located.clone());
                    located
                });
            }
            merge(&mut whole, layer);
        }
        let names = Vec::from_iter(files.iter().map(|(path, _)| path.display().to_string()));
        Ok(Self {
            hash,
            files: internal::with_paths_on_disk(store, &on_disk),
            sources: [sources, on_disk].concat(),
            ..Self::from_table(&whole).with_context(|| names.join(" with "))?
        })
    }

    fn from_table(whole: &Table) -> Result<Self> {
        let pack = Self {
            actors: entries(whole, "actors", Kind::compile)?,
            pickups: entries(whole, "pickups", Ok)?,
            weapons: entries(whole, "weapons", Ok)?,
            rules: typed(section(whole, "rules")?).context("rules")?,
            sounds: typed(section(whole, "sounds")?).context("sounds")?,
            floors: typed(section(whole, "floors")?).context("floors")?,
            ..Self::default()
        };
        pack.check_references()?;
        Ok(pack)
    }

    fn check_references(&self) -> Result<()> {
        let mut slots = Vec::from_iter(self.weapons.iter().map(|weapon| weapon.slot.get()));
        slots.sort();
        ensure!(
            slots == [1, 2, 3, 4],
            "weapons: there must be one in each slot from 1 to 4, but they are in {slots:?}"
        );
        for (name, weapon) in self.weapons.with_names() {
            let art = weapon
                .art
                .check(weapon.pictures.into_iter().max().unwrap_or(0).into());
            art.and(weapon.flash.iter().try_for_each(Glow::check))
                .with_context(|| format!("weapons.{name}"))?;
        }
        for (name, pickup) in self.pickups.with_names() {
            let weapon = pickup
                .weapon
                .iter()
                .try_for_each(|weapon| self.weapons.require("weapon", weapon).map(drop));
            weapon
                .and(pickup.art.iter().try_for_each(|art| art.check(0)))
                .with_context(|| format!("pickups.{name}"))?;
        }
        for (name, kind) in self.actors.with_names() {
            let offspring = kind
                .offspring()
                .try_for_each(|actor| self.actors.require("actor", actor).map(drop));
            let drops = kind.drops.iter().try_for_each(|name| {
                let pickup = &self.pickups[self.pickups.require("pickup", name)?];
                pickup
                    .art
                    .as_ref()
                    .map(drop)
                    .with_context(|| format!("it drops {name}, which has no art"))
            });
            offspring
                .and(drops)
                .with_context(|| format!("actors.{name}"))?;
        }
        let runner = self
            .rules
            .runner
            .iter()
            .try_for_each(|actor| self.actors.require("actor", actor).map(drop));
        runner
            .and(
                self.rules
                    .replay_caption
                    .iter()
                    .try_for_each(|art| art.check(0)),
            )
            .context("rules")
    }
}

fn parse(text: &str, path: &Path) -> Result<Table> {
    let place = path.display();
    let table: Table = toml::from_str(text).map_err(|error| {
        let before = text
            .get(..error.span().unwrap_or_default().start)
            .unwrap_or(text);
        let (line, column) = (
            before.split('\n').count(),
            before.chars().rev().take_while(|&it| it != '\n').count() + 1,
        );
        anyhow!("{place}:{line}:{column}: {}", error.message())
    })?;
    match table.get("version").and_then(Value::as_integer) {
        Some(VERSION) => {}
        Some(newer @ VERSION..) => {
            bail!("{place}: pack version {newer} is newer than this program's {VERSION}")
        }
        _ => bail!("{place}: a pack starts with `version = {VERSION}`"),
    }
    if let Some(unknown) = table.keys().find(|key| !SECTIONS.contains(&key.as_str())) {
        bail!(
            "{place}: unknown section {unknown:?}, expected one of {}",
            SECTIONS.join(", ")
        );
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

/// Tables are merged key by key. Anything else is replaced whole.
fn merge(under: &mut Table, over: Table) {
    for (key, value) in over {
        match (under.get_mut(&key), value) {
            (Some(Value::Table(under)), Value::Table(over)) => merge(under, over),
            (_, value) => drop(under.insert(key, value)),
        }
    }
}

fn section(whole: &Table, name: &str) -> Result<Table> {
    match whole.get(name) {
        Some(value) => value
            .as_table()
            .cloned()
            .with_context(|| format!("{name} must be a table")),
        None => Ok(Table::new()),
    }
}

fn typed<T: DeserializeOwned>(table: Table) -> Result<T> {
    table
        .try_into()
        .map_err(|error| anyhow!("{}", error.to_string().trim_end().replace('\n', " ")))
}

fn entries<T: DeserializeOwned>(
    whole: &Table,
    name: &str,
    finish: fn(T) -> Result<T>,
) -> Result<Named<T>> {
    let (siblings, templates) = (section(whole, name)?, section(whole, "templates")?);
    ensure!(
        siblings.len() <= MOST_ENTRIES,
        "{name}: there are {}, past the limit of {MOST_ENTRIES}",
        siblings.len()
    );
    let entry = |key: &String| {
        // Maps name their things in lower case.
        ensure!(
            !key.contains(|it: char| it.is_uppercase() || " -:".contains(it)),
            "write the name as lower_case"
        );
        finish(typed(inherited(key, &siblings, &templates)?)?)
    };
    let entries = siblings.keys().map(|key| {
        Ok((
            key.clone(),
            entry(key).with_context(|| format!("{name}.{key}"))?,
        ))
    });
    Ok(entries.collect::<Result<BTreeMap<_, _>>>()?.into())
}

/// An entry, laid over the one that it is `like`, and so on.
fn inherited(name: &str, siblings: &Table, templates: &Table) -> Result<Table> {
    let mut line: Vec<(&str, &Table)> = Vec::new();
    let mut next = Some(name);
    while let Some(name) = next {
        ensure!(
            line.iter().all(|(earlier, _)| *earlier != name),
            "`like` goes round in a circle through {name}"
        );
        let entry = siblings
            .iter()
            .chain(templates)
            .find(|(key, _)| key.eq_ignore_ascii_case(name))
            .map(|(_, entry)| entry)
            .with_context(|| format!("there is no {name:?} to be like"))?;
        let entry = entry
            .as_table()
            .with_context(|| format!("{name} must be a table"))?;
        line.push((name, entry));
        next = entry
            .get("like")
            .map(|like| like.as_str().context("`like` must be a name in quotes"))
            .transpose()?;
    }
    let mut whole = Table::new();
    line.into_iter()
        .rev()
        .for_each(|(_, entry)| merge(&mut whole, entry.clone()));
    whole.remove("like");
    Ok(whole)
}
