//! A folder of pieces, whose files are known by name in any letter case.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::table::Table;
use crate::Files;
use crate::error::{Result, refuse};
use crate::formats::read_text;
use crate::picture_file::{EXTENSIONS, has_picture_extension};

pub const BACKDROP: &str = "Backdrop.png";
pub const TABLE: &str = "table.toml";

/// Whether a file is called as pieces are: `Wall`, a column and a row, and then a side.
pub fn is_piece(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.to_ascii_lowercase();
    stem.starts_with("wall")
        && ["_f", "_l", "_r"].iter().any(|end| stem.ends_with(end))
        && has_picture_extension(path)
}

pub struct Folder<'a> {
    files: &'a Files,
    path: &'a Path,
    names: Vec<OsString>,
}

impl<'a> Folder<'a> {
    pub fn open(files: &'a Files, path: &'a Path) -> Result<Self> {
        let names = files.list(path)?;
        Ok(Self { files, path, names })
    }

    pub fn find(&self, name: &str) -> Result<Option<PathBuf>> {
        let mut found = self
            .names
            .iter()
            .filter(|other| other.eq_ignore_ascii_case(name));
        let first = found.next();
        if let Some((first, second)) = first.zip(found.next()) {
            refuse!(
                "{}: there is both {} and {}; keep one",
                self.path.display(),
                first.display(),
                second.display()
            );
        }
        Ok(first.map(|name| self.path.join(name)))
    }

    /// A picture by its name as a PNG, or else with another picture's extension.
    pub fn find_picture(&self, name: &str) -> Result<Option<PathBuf>> {
        let names = EXTENSIONS.map(|extension| Path::new(name).with_extension(extension));
        let mut found = names.iter().map(|name| self.find(&name.to_string_lossy()));
        found.find_map(Result::transpose).transpose()
    }

    /// Where a file is, or where it would be made.
    pub fn path_of(&self, name: &str) -> Result<PathBuf> {
        Ok(self.find(name)?.unwrap_or_else(|| self.path.join(name)))
    }

    /// The folder's own table, or else the built-in one.
    pub fn table(&self) -> Result<Table> {
        let Some(path) = self.find(TABLE)? else {
            return Table::parse(&"the built-in table", super::TABLE);
        };
        Table::parse(&path.display(), &read_text(self.files, &path)?)
    }
}
