//! The user's own pictures.

use std::path::Path;

use anyhow::{Result, ensure};
use gridcast::internal::editing::FILE_BYTES;
use gridcast::internal::has_extension;
use gridcast::{Files, Sheet};

use super::{FileTable, Project, Roster, paths};
use crate::editor::document::Document;
use crate::editor::history::Act;

pub const EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "bmp", "gif", "tga", "xpm"];
const GLOW_MASK: &str = ".glow.png";

impl Project {
    /// Puts a picture beside a level, and gives what the level is to call it.
    pub fn add_picture(
        &mut self,
        shown: usize,
        file_name: &str,
        bytes: &[u8],
        acts: &mut Vec<Act>,
    ) -> Result<String> {
        let file_name = file_name.rsplit(['/', '\\']).next().unwrap_or_default();
        ensure!(
            bytes.len() as u64 <= FILE_BYTES,
            "{file_name} is past the limit of {} MiB",
            FILE_BYTES >> 20
        );
        let is_mask = file_name.to_lowercase().ends_with(GLOW_MASK);
        let (stem, extension) = match file_name.rsplit_once('.') {
            _ if is_mask => (
                paths::stem(paths::stem(file_name)),
                GLOW_MASK[1..].to_owned(),
            ),
            Some((stem, end)) if has_extension(Path::new(file_name), &EXTENSIONS) => {
                (stem, end.to_lowercase())
            }
            // A picture is known by its content, but a map knows a file's name by its point.
            _ => (file_name, "png".to_owned()),
        };
        let plain = format!("{}.{extension}", paths::plain(stem));
        Sheet::open_in(&Files::memory([(&plain, bytes.to_vec())])?, &plain)?;

        let (document, others) = (&self.documents[shown], &self.roster.others);
        let folder = paths::folder(&document.name);
        let is_taken =
            |name: &str| self.has_file(name) && others.get(name).is_none_or(|it| **it != *bytes);
        let name = match self.missing_file(document, file_name) {
            Some(name) => name,
            None => paths::free(
                &format!("{folder}{}", paths::plain(stem)),
                &extension,
                is_taken,
            ),
        };
        let picture = paths::relative(&document.name, &name);
        if !self.has_file(&name) {
            paths::check(&name)?;
            let mut others = FileTable::clone(others);
            others.insert(name, bytes.into());
            acts.push(self.set_roster(Roster {
                others: others.into(),
                ..self.roster.clone()
            }));
        }
        Ok(picture)
    }

    /// Where a map expects a file of this name that the project lacks.
    fn missing_file(&self, document: &Document, file_name: &str) -> Option<String> {
        let text = document.text().replace('\\', "/");
        let written = super::gather::file_names_in(&text).into_iter();
        let alike = written
            .filter(|name| name[paths::folder(name).len()..].eq_ignore_ascii_case(file_name));
        let folder = Path::new(paths::folder(&document.name));
        let mut names = alike.map(|name| paths::parts(&folder.join(name)).join("/"));
        names.find(|name| paths::check(name).is_ok() && !self.has_file(name))
    }

    /// The picture files, as a level would name them.
    pub fn pictures_for(&self, document: &Document) -> Vec<String> {
        let is_picture = |name: &&String| {
            has_extension(Path::new(name), &EXTENSIONS) && !name.ends_with(GLOW_MASK)
        };
        let pictures = self.roster.others.keys().filter(is_picture);
        pictures
            .map(|name| paths::relative(&document.name, name))
            .collect()
    }
}
