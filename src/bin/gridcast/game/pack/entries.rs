//! Turns a pack's tables into its entries, and gathers all that is wrong with them.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, anyhow, ensure};
use gridcast::internal::{Errors, suggestion, with_suggestion};
use serde::de::DeserializeOwned;
use toml::{Table, Value};

use super::{Faults, Named};

/// Each entry is a whole copy of the one that it is like, so their number bounds the memory.
const MOST_ENTRIES: usize = 256;
/// More keys than any entry has a use for.
const MOST_KEYS: usize = 64;

pub struct Reader<'a> {
    whole: &'a Table,
    /// What each message begins with.
    title: &'a str,
    pub errors: Errors,
    /// The entries that are left out for their faults, such as `actors.hound`, and their sections.
    dropped: BTreeSet<String>,
}

impl<'a> Reader<'a> {
    pub fn new(whole: &'a Table, title: &'a str, errors: Errors) -> Self {
        Self {
            whole,
            title,
            errors,
            dropped: BTreeSet::new(),
        }
    }

    /// The value, or else `None` once the error is noted as one of `entry`.
    pub fn keep<T>(&mut self, entry: &str, result: Result<T>) -> Option<T> {
        self.keep_all(entry, result.map_err(|cause| vec![cause]))
    }

    fn keep_all<T>(&mut self, entry: &str, result: Result<T, Faults>) -> Option<T> {
        for cause in result.as_ref().err().into_iter().flatten() {
            (self.errors).add(format_args!("{}: {entry}: {cause:#}", self.title));
        }
        result.ok()
    }

    pub fn has_dropped(&self, entry_or_section: &str) -> bool {
        self.dropped.contains(&entry_or_section.to_lowercase())
    }

    /// A section that is one table of keys.
    pub fn settings<T: DeserializeOwned + Default>(&mut self, name: &str) -> T {
        let section = self.section(name);
        self.keep_all(name, typed(section)).unwrap_or_default()
    }

    /// A section of named entries, without those that have faults. `complete` may add to each
    /// one's keys.
    pub fn entries<T: DeserializeOwned>(
        &mut self,
        name: &str,
        complete: fn(Table) -> Table,
        finish: fn(T) -> Result<T, Faults>,
    ) -> Named<T> {
        let (siblings, templates) = (self.section(name), self.section("templates"));
        let (mut entries, count) = (BTreeMap::new(), siblings.len());
        if count > MOST_ENTRIES {
            let cause = anyhow!("there are {count}, past the limit of {MOST_ENTRIES}");
            self.keep::<()>(name, Err(cause));
        }
        for key in siblings.keys().take(MOST_ENTRIES) {
            let place = format!("{name}.{key}");
            let table = check_name(key).and_then(|()| inherited(key, &siblings, &templates));
            let table = self.keep(&place, table).map(complete);
            match table.and_then(|table| self.keep_all(&place, typed(table).and_then(finish))) {
                Some(entry) => _ = entries.insert(key.clone(), entry),
                None => self.dropped.extend([place.to_lowercase(), name.into()]),
            }
        }
        entries.into()
    }

    fn section(&mut self, name: &str) -> Table {
        let table = |value: &Value| value.as_table().cloned().context("it must be a table");
        let section = self.whole.get(name).map_or(Ok(Table::new()), table);
        self.keep(name, section).unwrap_or_default()
    }
}

/// Maps name their things in lower case.
fn check_name(name: &str) -> Result<()> {
    ensure!(
        !name.contains(|it: char| it.is_uppercase() || " -:".contains(it)),
        "write the name as lower_case"
    );
    Ok(())
}

/// serde stops at a table's first fault, so the others are found by trying each key alone.
fn typed<T: DeserializeOwned>(table: Table) -> Result<T, Faults> {
    let read = |table: Table| -> Result<T, String> {
        (table.try_into()).map_err(|error| error.to_string().trim_end().replace('\n', " "))
    };
    read(table.clone()).map_err(|first| {
        let alone = (table.into_iter().take(MOST_KEYS))
            .filter_map(|pair| read(Table::from_iter([pair])).err())
            .filter(|cause| *cause != first && !cause.starts_with("missing field"));
        let causes = [first.clone()].into_iter().chain(alone);
        causes.map(|it| anyhow!(with_suggestion(&it))).collect()
    })
}

/// Tables are merged key by key. Anything else is replaced whole.
pub fn merge(under: &mut Table, over: Table) {
    for (key, value) in over {
        match (under.get_mut(&key), value) {
            (Some(Value::Table(under)), Value::Table(over)) => merge(under, over),
            (_, value) => drop(under.insert(key, value)),
        }
    }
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
            .with_context(|| {
                let hint = suggestion(name, siblings.keys().chain(templates.keys()));
                format!("there is no {name:?} to be like{hint}")
            })?;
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
