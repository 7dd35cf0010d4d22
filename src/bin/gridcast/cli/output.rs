//! Parsers of the flags that name a file to write. Each replaces only a file of its own kind, so
//! that a map given by mistake is not lost.

use std::io::Read;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};

const PNG: &[u8] = b"\x89PNG";
const OTHER_PICTURES: [&str; 7] = ["bmp", "gif", "jpeg", "jpg", "tif", "tiff", "webp"];

pub fn picture() -> impl TypedValueParser<Value = PathBuf> {
    of_kind("a PNG picture", &[PNG]).try_map(|path| {
        let is_other = path.extension().is_some_and(|ours| {
            OTHER_PICTURES
                .iter()
                .any(|other| ours.eq_ignore_ascii_case(other))
        });
        ensure!(!is_other, "pictures are written as PNG");
        Ok(path)
    })
}

pub fn depths() -> impl TypedValueParser<Value = PathBuf> {
    of_kind("a file of depths", &[PNG, b"Pf\n"])
}

pub fn recording() -> impl TypedValueParser<Value = PathBuf> {
    of_kind("a recording", &[b"gridcast recording "])
}

pub fn wav() -> impl TypedValueParser<Value = PathBuf> {
    of_kind("a WAV file", &[b"RIFF"])
}

pub fn page() -> impl TypedValueParser<Value = PathBuf> {
    of_kind("a report", &[b"<!doctype html>"])
}

fn of_kind(
    kind: &'static str,
    beginnings: &'static [&'static [u8]],
) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| -> Result<PathBuf> {
        let mut head = Vec::new();
        if path.is_file() {
            std::fs::File::open(&path)?
                .take(32)
                .read_to_end(&mut head)?;
        }
        let is_ours = head.is_empty()
            || beginnings
                .iter()
                .any(|beginning| head.starts_with(beginning));
        ensure!(
            is_ours,
            "the file exists and is not {kind}, so it is left as it is"
        );
        Ok(path)
    })
}
