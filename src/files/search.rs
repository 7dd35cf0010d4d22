//! Finds things in a zip. People wrap what they share in a folder or two, so the outermost is taken.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Files;
use crate::error::{Result, refuse};

/// How many of several choices a message names.
const MOST_LISTED: usize = 8;

/// The end of a message that has counted several files, where one was wanted.
pub(crate) fn ask_for_one<'a>(choices: impl IntoIterator<Item = &'a PathBuf>) -> String {
    let listed = choices.into_iter().take(MOST_LISTED);
    let names = Vec::from_iter(listed.map(|path| path.display().to_string()));
    format!("name one of them, such as {}", names.join(" or "))
}

impl Files {
    /// The wanted file that is in the fewest folders. Several are an error, which calls them `what`.
    pub(crate) fn outermost(
        &self,
        what: &str,
        is_wanted: impl Fn(&Path) -> bool,
    ) -> Result<Option<PathBuf>> {
        self.choose(what, self.paths().filter(|path| is_wanted(path)).collect())
    }

    /// The same for folders, each of which is known by a file that marks it.
    pub(crate) fn marked_folder(
        &self,
        what: &str,
        is_mark: impl Fn(&Path) -> bool,
    ) -> Result<Option<PathBuf>> {
        let marks = self.paths().filter(|path| is_mark(path));
        let folders = marks.filter_map(|mark| Some(mark.parent()?.into()));
        self.choose(what, folders.collect())
    }

    /// The marked folder if `path` names the whole zip and there is one, and else `path` itself.
    pub(crate) fn unwrapped(
        &self,
        path: &Path,
        what: &str,
        is_mark: impl Fn(&Path) -> bool,
    ) -> Result<PathBuf> {
        if self.zip_path() == Some(path)
            && let Some(folder) = self.marked_folder(what, is_mark)?
        {
            return Ok(folder);
        }
        Ok(path.into())
    }

    fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.tree.iter().flat_map(|tree| tree.paths())
    }

    fn choose(&self, what: &str, mut choices: BTreeSet<PathBuf>) -> Result<Option<PathBuf>> {
        let depth = |path: &PathBuf| path.components().count();
        let least = choices.iter().map(depth).min();
        choices.retain(|path| Some(depth(path)) == least);
        if choices.len() > 1 {
            refuse!(
                "{}: the zip holds {} {what}, so {}",
                self.zip_path().unwrap_or(Path::new("")).display(),
                choices.len(),
                ask_for_one(&choices)
            );
        }
        Ok(choices.pop_first())
    }
}
