//! The library's only use of the file system. In a page, the site stands in for it.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::Kind;
use super::site::Site;
use crate::error::{Error, Result};

pub(super) fn kind(path: &Path) -> io::Result<Kind> {
    if let Some(site) = Site::mounted() {
        return site.kind(path);
    }
    let metadata = path.metadata()?;
    Ok(if metadata.is_file() {
        Kind::File {
            length: metadata.len(),
        }
    } else if metadata.is_dir() {
        Kind::Folder
    } else {
        Kind::Other
    })
}

pub(super) fn read_start(path: &Path, length: u64) -> io::Result<Vec<u8>> {
    if let Some(site) = Site::mounted() {
        return site.read_start(path, length);
    }
    let mut bytes = Vec::new();
    std::fs::File::open(path)?
        .take(length)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn list(folder: &Path) -> io::Result<Vec<OsString>> {
    if Site::mounted().is_some() {
        return Err(Site::unlistable());
    }
    let entries = folder.read_dir()?;
    entries.map(|entry| Ok(entry?.file_name())).collect()
}

pub(super) fn absolute(path: &Path) -> io::Result<PathBuf> {
    match Site::mounted() {
        Some(_) => Ok(Site::absolute(path)),
        None => std::path::absolute(path),
    }
}

/// Whether anything has this name, even a link that leads nowhere.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn create_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).map_err(|cause| Error::new(cause).at(folder.display()))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    std::fs::write(path, bytes).map_err(|cause| Error::new(cause).at(path.display()))
}
