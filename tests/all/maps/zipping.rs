//! Makes the zips that tests open.

use std::io::{Cursor, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// A file's name and bytes.
pub type Entry = (String, Vec<u8>);

pub fn entry(name: &str, bytes: impl Into<Vec<u8>>) -> Entry {
    (name.into(), bytes.into())
}

/// The files of a folder that has no folders in it, with `prefix` before each name.
pub fn entries_of(folder: &Path, prefix: &str) -> Vec<Entry> {
    let files = folder.read_dir().unwrap().map(Result::unwrap);
    let mut entries = Vec::from_iter(files.map(|file| {
        let name = format!("{prefix}{}", file.file_name().display());
        (name, std::fs::read(file.path()).unwrap())
    }));
    entries.sort();
    entries
}

pub fn zip_by(method: CompressionMethod, entries: &[Entry]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        let options = SimpleFileOptions::default().compression_method(method);
        zip.start_file(name, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn zip_of(entries: &[Entry]) -> Vec<u8> {
    zip_by(CompressionMethod::Deflated, entries)
}
