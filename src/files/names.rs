//! The one set of rules by which a name that is written in a file finds another file.
//!
//! They are those of Windows, where most maps are made: either slash will do, `..` undoes the name
//! before it, and letter case does not matter. A file with exactly the name always comes first.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Component, Path, PathBuf};

use super::Files;
use crate::{Error, internal};

/// How many spellings of a path are followed. Links could otherwise double them at each step.
const MOST_SPELLINGS: usize = 16;
/// How many folders a message looks into for a file that is missing.
const MOST_SEARCHED: usize = 64;

impl Files {
    /// The path, as it is really spelled, of what a file in `folder` calls `name`.
    ///
    /// If there is no one such file, it is the path as it was written, and reading that says why.
    pub(crate) fn locate(&self, folder: &Path, name: &str) -> PathBuf {
        let name = PathBuf::from(name.replace('\\', "/"));
        let written = folder.join(&name);
        if self.exists(&written) {
            return written;
        }
        match &self.spellings(folder, &name)[..] {
            [only] => only.clone(),
            _ => written,
        }
    }

    /// Whether two paths are spellings of one.
    pub(crate) fn is_same(&self, one: &Path, other: &Path) -> bool {
        let plain = |path: &Path| {
            let whole = self.absolute_path(path).unwrap_or_else(|_| path.into());
            let direct = PathBuf::from_iter(without_detours(&whole));
            direct.to_string_lossy().to_lowercase()
        };
        plain(one) == plain(other)
    }

    /// Names the path, and for one that is not there, what may have been meant.
    pub(super) fn fault(&self, path: &Path, cause: io::Error) -> Error {
        let spellings = match cause.kind() {
            io::ErrorKind::NotFound => self.spellings(Path::new(""), path),
            _ => return Error::new(cause).at(path.display()),
        };
        let message = if spellings.len() > 1 {
            let spellings = spellings.iter().map(|path| path.display().to_string());
            format!("that could be {}", Vec::from_iter(spellings).join(" or "))
        } else if let Some(nearest) = spellings.first().cloned().or_else(|| self.nearest(path)) {
            format!("{cause}; did you mean \"{}\"?", nearest.display())
        } else {
            cause.to_string()
        };
        Error::new(message).at(path.display())
    }

    /// Everything that `name` leads to from a folder, in any letter case.
    fn spellings(&self, folder: &Path, name: &Path) -> Vec<PathBuf> {
        let written = folder.join(name);
        // Files in memory follow the rules by themselves.
        if self.tree_for(&written).is_some() {
            return Vec::from_iter(self.exists(&written).then_some(written));
        }
        let mut found = vec![folder.to_owned()];
        for step in without_detours(name) {
            let onward = |folder: &PathBuf| match step {
                Component::Normal(name) => self.entries_called(folder, name),
                root_or_parent => vec![folder.join(root_or_parent)],
            };
            found = found.iter().flat_map(onward).take(MOST_SPELLINGS).collect();
        }
        found
    }

    fn entries_called(&self, folder: &Path, name: &OsStr) -> Vec<PathBuf> {
        let lower_case = |name: &OsStr| name.to_string_lossy().to_lowercase();
        let (wanted, mut names) = (lower_case(name), self.names_in(folder));
        names.retain(|other| lower_case(other) == wanted);
        // A folder may let us pass through, and not be listed.
        if names.is_empty() && self.exists(&folder.join(name)) {
            names.push(name.into());
        }
        names.iter().map(|name| folder.join(name)).collect()
    }

    /// What is most like a path that is not there: a file of its name in another folder, or else
    /// the nearest name to the first step that fails.
    fn nearest(&self, path: &Path) -> Option<PathBuf> {
        let (folder, failed_step) = path.ancestors().find_map(|lost| {
            let folder = self.spellings(Path::new(""), lost.parent()?).pop()?;
            Some((folder, lost.file_name()?))
        })?;
        let (file_name, names) = (path.file_name()?, self.names_in(&folder));
        let entries = names.iter().map(|name| folder.join(name));
        let subfolders = entries.filter(|entry| self.is_folder(entry));
        let mut searched = [folder.clone()]
            .into_iter()
            .chain(subfolders)
            .take(MOST_SEARCHED);
        let moved = searched.find_map(|folder| self.entries_called(&folder, file_name).pop());
        moved.or_else(|| Some(folder.join(most_alike(failed_step, &names)?)))
    }

    fn names_in(&self, folder: &Path) -> Vec<OsString> {
        let is_working_folder = folder.as_os_str().is_empty();
        let folder = if is_working_folder {
            Path::new(".")
        } else {
            folder
        };
        self.entries(folder).unwrap_or_default()
    }
}

/// A slip of the keys, or else the same name with another extension.
fn most_alike(name: &OsStr, names: &[OsString]) -> Option<String> {
    let names = || names.iter().filter_map(|name| name.to_str());
    let stem = Path::new(name).file_stem()?;
    let has_stem = |other: &&str| {
        let own = Path::new(other).file_stem();
        own.is_some_and(|own| own.eq_ignore_ascii_case(stem))
    };
    internal::nearest(&name.to_string_lossy(), names())
        .or_else(|| names().find(has_stem).map(str::to_owned))
}

/// The steps of a path, less each `.` and each name that a `..` undoes.
fn without_detours(path: &Path) -> Vec<Component<'_>> {
    let mut steps = Vec::new();
    for step in path.components() {
        match (steps.last(), step) {
            (_, Component::CurDir) => {}
            (Some(Component::Normal(_)), Component::ParentDir) => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    steps
}
