//! Files in memory, and the rules by which a path finds one. Nothing here can reach the disk.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use super::Kind;
use crate::error::{Result, refuse};
use crate::limits;

/// Where absolute paths start, for files that have no place on the disk.
pub const TOP: &str = "/";

/// A file's bytes, or why they could not be unpacked. That matters only if the file is used.
pub type Content = Result<Cow<'static, [u8]>>;

/// The folders on the way to a file, and then its own name.
type Parts = Vec<String>;

pub struct Tree {
    /// What the files' paths begin with: a zip's own path, or nothing.
    root: PathBuf,
    absolute_root: PathBuf,
    is_zip: bool,
    /// By their parts in lower case, and then as they are spelled.
    files: BTreeMap<Parts, BTreeMap<Parts, Content>>,
}

impl Tree {
    pub fn in_memory() -> Self {
        Self {
            is_zip: false,
            ..Self::in_zip(PathBuf::new(), TOP.into())
        }
    }

    pub fn in_zip(root: PathBuf, absolute_root: PathBuf) -> Self {
        Self {
            root,
            absolute_root,
            is_zip: true,
            files: BTreeMap::new(),
        }
    }

    pub fn zip_path(&self) -> Option<&Path> {
        self.is_zip.then_some(&self.root)
    }

    /// Adds a file, in place of any earlier one of just that name.
    pub fn insert(&mut self, name: &str, content: Content) -> Result<()> {
        if name.len() > limits::NAME_BYTES {
            refuse!(
                "the name {name:.40}... is past the limit of {} bytes",
                limits::NAME_BYTES
            );
        }
        let Some(parts) = split(name).filter(|parts| !parts.is_empty()) else {
            refuse!("{name:?} is not the name of a file within {}", self.what());
        };
        let spellings = self.files.entry(lower_case(&parts)).or_default();
        spellings.insert(parts, content);
        Ok(())
    }

    pub fn has(&self, path: &Path) -> bool {
        self.parts(path).is_ok_and(|parts| {
            self.files.contains_key(&lower_case(&parts)) || self.is_folder(&parts)
        })
    }

    pub fn kind(&self, path: &Path) -> io::Result<Kind> {
        if self.is_folder(&self.parts(path)?) {
            return Ok(Kind::Folder);
        }
        let length = self.bytes(path)?.len() as u64;
        Ok(Kind::File { length })
    }

    /// The file with just this name, or else the only one that differs from it in letter case.
    pub fn bytes(&self, path: &Path) -> io::Result<&[u8]> {
        let parts = self.parts(path)?;
        let Some(spellings) = self.files.get(&lower_case(&parts)) else {
            return Err(self.missing("file"));
        };
        let content = match (spellings.get(&parts), &Vec::from_iter(spellings)[..]) {
            (Some(content), _) | (None, &[(_, content)]) => content,
            (None, several) => {
                let names = Vec::from_iter(several.iter().map(|(parts, _)| parts.join("/")));
                let names = names.join(" or ");
                return Err(io::Error::other(format!("that could be {names}")));
            }
        };
        content
            .as_deref()
            .map_err(|cause| io::Error::other(cause.clone()))
    }

    pub fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        let folder = self.parts(folder)?;
        if !self.is_folder(&folder) {
            return Err(self.missing("folder"));
        }
        let names = self.under(&folder).map(|parts| &parts[folder.len()]);
        let mut names = Vec::from_iter(names.map(OsString::from));
        names.sort();
        names.dedup();
        Ok(names)
    }

    /// The path of every file.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.under(&[]).map(|parts| self.root.join(parts.join("/")))
    }

    pub fn absolute(&self, path: &Path) -> PathBuf {
        match path.strip_prefix(&self.root) {
            Ok(rest) => self.absolute_root.join(rest),
            Err(_) => path.into(),
        }
    }

    /// The way from the root to what a path names.
    fn parts(&self, path: &Path) -> io::Result<Parts> {
        let within = |root| split(&path.strip_prefix(root).ok()?.to_string_lossy());
        within(&self.root)
            .or_else(|| within(&self.absolute_root))
            .ok_or_else(|| io::Error::other(format!("the path leads outside {}", self.what())))
    }

    /// A folder is the root, or whatever has a file under it.
    fn is_folder(&self, parts: &[String]) -> bool {
        parts.is_empty() || self.under(parts).next().is_some()
    }

    /// The files at any depth within a folder.
    fn under<'a>(&'a self, folder: &[String]) -> impl Iterator<Item = &'a Parts> + use<'a> {
        let (depth, folder) = (folder.len(), lower_case(folder));
        self.files
            .range(folder.clone()..)
            .take_while(move |(parts, _)| parts.starts_with(&folder))
            .filter(move |(parts, _)| parts.len() > depth)
            .flat_map(|(_, spellings)| spellings.keys())
    }

    fn missing(&self, kind: &str) -> io::Error {
        let message = format!("there is no such {kind} in {}", self.what());
        io::Error::new(io::ErrorKind::NotFound, message)
    }

    fn what(&self) -> &'static str {
        if self.is_zip {
            "the zip"
        } else {
            "the files given"
        }
    }
}

/// Splits a name at either slash, and follows each `.` and `..`. It has no parts if it is absolute,
/// names a drive or climbs above where it starts.
pub(super) fn split(name: &str) -> Option<Parts> {
    const SLASHES: [char; 2] = ['/', '\\'];
    if name.starts_with(SLASHES) {
        return None;
    }
    let mut parts = Parts::new();
    for part in name.split(SLASHES) {
        match part.as_bytes() {
            b"" | b"." => {}
            b".." => drop(parts.pop()?),
            // Except on Windows, a map's `C:\art` has been joined to its folder by now.
            [drive, b':', ..] if drive.is_ascii_alphabetic() => return None,
            _ => parts.push(part.into()),
        }
    }
    Some(parts)
}

fn lower_case(parts: &[String]) -> Parts {
    parts.iter().map(|part| part.to_lowercase()).collect()
}
