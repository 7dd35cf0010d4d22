//! A campaign's high scores.
//!
//! The file is text: a line such as `gridcast scores 1`, and then a line of JSON for each score. So
//! damage costs only the lines that it touches.

#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::host::Storage;

const VERSION: u32 = 1;
const MARK: &str = "gridcast scores ";
const MOST_BYTES: u64 = 1 << 20;
pub const ROWS: usize = 10;
/// A level's name may be of any length, and the file may not.
const MOST_NAME_LETTERS: usize = 64;

/// How one game ended.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub points: u32,
    /// The level that was reached.
    pub level: u32,
    pub level_name: String,
    pub skill: u32,
    pub skill_name: String,
    pub is_victory: bool,
    /// As RFC 3339 writes it.
    pub date: String,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Table {
    /// From the highest. Of two that are equal, the older comes first.
    pub rows: Vec<Score>,
    /// The row that has just been entered. One that is too low to be kept comes after all that are.
    pub newest: Option<usize>,
}

pub struct Scores {
    storage: Rc<dyn Storage>,
    path: PathBuf,
}

impl Scores {
    pub fn in_folder(storage: Rc<dyn Storage>, folder: &Path) -> Self {
        let path = folder.join("high-scores.txt");
        Self { storage, path }
    }

    /// It is empty if no game has ended yet.
    pub fn read(&self) -> Result<Table> {
        let (rows, _) = self.parse(&self.bytes()?)?;
        Ok(Table { rows, newest: None })
    }

    /// Adds a score to the table as it is now, since another program may have added its own.
    pub fn enter(&self, mut score: Score) -> Result<Table> {
        let _lock = self.storage.lock(&self.path);
        let bytes = self.bytes()?;
        let (mut rows, is_damaged) = self.parse(&bytes)?;
        let place = rows.partition_point(|row| row.points >= score.points);
        score.level_name = score.level_name.chars().take(MOST_NAME_LETTERS).collect();
        rows.insert(place, score);
        if place < ROWS {
            rows.truncate(ROWS);
            if is_damaged {
                (self.storage).replace(&self.path.with_extension("damaged"), &bytes)?;
            }
            self.storage.replace(&self.path, &to_bytes(&rows)?)?;
        }
        let newest = Some(place);
        Ok(Table { rows, newest })
    }

    fn bytes(&self) -> Result<Vec<u8>> {
        if self.storage.exists(&self.path) {
            self.storage.read(&self.path, MOST_BYTES)
        } else {
            Ok(Vec::new())
        }
    }

    /// The rows that can be read, and whether any line cannot.
    fn parse(&self, bytes: &[u8]) -> Result<(Vec<Score>, bool)> {
        let (mut rows, mut is_damaged) = (Vec::<Score>::new(), false);
        let text = gridcast::internal::decode_text(bytes, self.path.display())
            .unwrap_or_else(|_| String::from_utf8_lossy(bytes).into_owned());
        for line in text.lines().map(str::trim).filter(|it| !it.is_empty()) {
            if let Some(Ok(version)) = line.strip_prefix(MARK).map(str::parse::<u32>) {
                ensure!(
                    version <= VERSION,
                    "{}: version {version} is from a newer gridcast; this one reads version {VERSION}",
                    self.path.display()
                );
            } else if let Ok(row) = serde_json::from_str(line) {
                rows.push(row);
            } else {
                is_damaged = true;
            }
        }
        rows.sort_by_key(|row| Reverse(row.points));
        rows.truncate(ROWS);
        Ok((rows, is_damaged))
    }
}

fn to_bytes(rows: &[Score]) -> Result<Vec<u8>> {
    let mut text = format!("{MARK}{VERSION}\n");
    for row in rows {
        text += &(serde_json::to_string(row)? + "\n");
    }
    Ok(text.into())
}

#[cfg(test)]
impl Score {
    pub fn of(points: u32) -> Self {
        Self {
            points,
            level: 2,
            level_name: "The Cellars".into(),
            skill: 3,
            skill_name: "Hard".into(),
            is_victory: false,
            date: "2026-05-05T21:30:00+02:00".into(),
        }
    }
}
