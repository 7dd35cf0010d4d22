//! Unpacks a zip. It is done all at once, so the limits hold for the bytes that really come out.

use std::io::{Cursor, Read};
use std::path::Path;

use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::tree::{Content, Tree};
use super::{Files, Kind, past_limit};
use crate::error::{Error, Result, refuse};
use crate::limits::{ZIP_BYTES, ZIP_ENTRIES};

/// What begins each entry's bytes, and so the whole zip.
const ENTRY_SIGNATURE: &[u8] = b"PK\x03\x04";
/// What begins each entry's record in the directory at the zip's end.
const RECORD_SIGNATURE: &[u8] = b"PK\x01\x02";
/// Files and folders that systems and tools leave among the user's own.
const LITTER: [&str; 5] = ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git"];
/// macOS keeps the attributes of `NAME` in `._NAME`.
const ATTRIBUTES_PREFIX: &str = "._";

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// A file that is called a zip counts as one, so that damage to it is reported as such.
pub fn is_zip(files: &Files, path: &Path) -> bool {
    let is_called_zip = path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    let begins_as_zip = || {
        let start = files.read_start(path, ENTRY_SIGNATURE.len() as u64);
        start.is_ok_and(|start| start == ENTRY_SIGNATURE)
    };
    matches!(files.kind(path), Ok(Kind::File { .. })) && (is_called_zip || begins_as_zip())
}

pub fn unpack(bytes: &[u8], tree: &mut Tree) -> Result<()> {
    let mut archive = open(bytes)?;
    let (mut packed, mut room) = (0_u64, ZIP_BYTES);
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(unreadable)?;
        // Entries that shared their bytes could have a small zip read over and over.
        packed = packed.saturating_add(entry.compressed_size());
        if packed > bytes.len() as u64 {
            refuse!("not a readable zip: its entries overlap, or it is cut short");
        }
        // macOS writes UTF-8 and does not set the flag that says so.
        let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name());
        if entry.is_dir() || is_litter(name) {
            continue;
        }
        let (name, obstacle) = (name.to_owned(), obstacle(&entry));
        drop(entry);
        let content = match obstacle {
            Some(cause) => Err(Error::new(cause)),
            None => inflate(&mut archive, index, &mut room)?,
        };
        tree.insert(&name, content)?;
    }
    Ok(())
}

fn open(bytes: &[u8]) -> Result<Archive<'_>> {
    if bytes.len() as u64 > ZIP_BYTES {
        return Err(past_limit(ZIP_BYTES));
    }
    // Counted here, because the reader keeps every record in memory before it says how many there are.
    let records = bytes
        .windows(RECORD_SIGNATURE.len())
        .filter(|&window| window == RECORD_SIGNATURE);
    if records.count() > ZIP_ENTRIES {
        refuse!("the zip is past the limit of {ZIP_ENTRIES} entries");
    }
    ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)
}

/// Why an entry is not unpacked, if it is not.
fn obstacle(entry: &zip::read::ZipFile<'_, impl Read>) -> Option<&'static str> {
    let usual_methods = [CompressionMethod::Stored, CompressionMethod::Deflated];
    if entry.is_symlink() {
        Some("it is a link, and links in a zip are not followed")
    } else if entry.encrypted() {
        Some("it needs a password; make the zip again without one")
    } else if !usual_methods.contains(&entry.compression()) {
        Some("it is neither stored nor deflated; make the zip again with the usual method")
    } else {
        None
    }
}

/// Unpacks an entry, and takes its length from `room`. Running out of room is the whole zip's fault.
fn inflate(archive: &mut Archive<'_>, index: usize, room: &mut u64) -> Result<Content> {
    let mut bytes = Vec::new();
    let outcome = archive
        .by_index(index)
        .and_then(|entry| Ok(entry.take(*room + 1).read_to_end(&mut bytes)?));
    let Some(left) = room.checked_sub(bytes.len() as u64) else {
        refuse!(
            "unpacked, the zip is past the limit of {} MiB",
            ZIP_BYTES >> 20
        );
    };
    *room = left;
    bytes.shrink_to_fit();
    Ok(match outcome {
        Ok(_) => Ok(bytes.into()),
        Err(cause) => Err(Error::new(cause).at("it is damaged in the zip")),
    })
}

fn is_litter(name: &str) -> bool {
    name.split(['/', '\\']).any(|part| {
        part.starts_with(ATTRIBUTES_PREFIX)
            || LITTER
                .iter()
                .any(|litter| litter.eq_ignore_ascii_case(part))
    })
}

fn unreadable(cause: ZipError) -> Error {
    Error::new(cause).at("not a readable zip")
}
