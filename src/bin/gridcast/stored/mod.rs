//! The wrapping of saves and recordings: a line such as `gridcast save 2`, then JSON in gzip, whose
//! checksum shows any damage.

pub mod recording;
pub mod saves;
pub mod scores;
#[cfg(test)]
mod tests;

use std::io::{Read, Write};

use anyhow::{Context, Result, bail, ensure};
use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub const MOST_BYTES: u64 = 64 << 20;
const MOST_UNPACKED_BYTES: u64 = 256 << 20;
/// The newest version. Every earlier one is still read.
const VERSION: u32 = 4;
/// The first that can hold the crawler view.
pub const CRAWLER_VERSION: u32 = 4;
const HEIGHTS_VERSION: u32 = 3;
/// What is written where there are no heights, so that an older program reads it too.
const FLAT_VERSION: u32 = 2;
const MARK: &str = "gridcast ";
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

pub trait Stored: Serialize + DeserializeOwned {
    const NAME: &str;

    fn has_heights(&self) -> bool {
        false
    }

    /// The oldest version that can hold it.
    fn version(&self) -> u32 {
        version_for(self.has_heights())
    }

    fn to_bytes(&self) -> Result<Vec<u8>> {
        let first_line = Self::first_line_of(self.version());
        append_packed(first_line, &serde_json::to_vec(self)?)
    }

    fn first_line(has_heights: bool) -> Vec<u8> {
        Self::first_line_of(version_for(has_heights))
    }

    fn first_line_of(version: u32) -> Vec<u8> {
        format!("{MARK}{} {version}\n", Self::NAME).into_bytes()
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (name, ours) = (Self::NAME, VERSION);
        let Some((version, packed)) = split(bytes, name) else {
            bail!("{}", mistaken_for(bytes, name));
        };
        ensure!(
            version <= ours,
            "{name} version {version} is newer than this program's {ours}"
        );
        ensure!(version > 0, "it is damaged: there is no {name} version 0");
        serde_json::from_slice(&unpack(packed)?).context("it is damaged")
    }
}

fn version_for(has_heights: bool) -> u32 {
    if has_heights {
        HEIGHTS_VERSION
    } else {
        FLAT_VERSION
    }
}

/// Adds a gzip member to a file. Its members unpack as one text.
fn append_packed(file: Vec<u8>, json: &[u8]) -> Result<Vec<u8>> {
    let mut file = GzEncoder::new(file, Compression::default());
    file.write_all(json)?;
    Ok(file.finish()?)
}

/// Anything after the last member is passed over, as `gzip` itself does.
fn unpack(mut packed: &[u8]) -> Result<Vec<u8>> {
    let mut json = Vec::new();
    loop {
        let room = MOST_UNPACKED_BYTES - json.len() as u64;
        let member = GzDecoder::new(&mut packed)
            .take(room)
            .read_to_end(&mut json);
        member.context("it is damaged")?;
        ensure!(
            (json.len() as u64) < MOST_UNPACKED_BYTES,
            "it unpacks past the limit of {} MiB",
            MOST_UNPACKED_BYTES >> 20
        );
        if !packed.starts_with(&GZIP_MAGIC) {
            return Ok(json);
        }
    }
}

/// Why a file does not begin as a `name` does.
fn mistaken_for(bytes: &[u8], name: &str) -> String {
    let first_line = bytes.split(|&byte| byte == b'\n').next();
    match kind_of(bytes).filter(|other| split(bytes, other).is_some()) {
        Some(other) => format!("it is a gridcast {other}, not a {name}"),
        None if is_marked(bytes) && first_line.is_some_and(|line| line.ends_with(b"\r")) => {
            "it is damaged: it was copied as text, which changed its line ends".into()
        }
        None => format!("it is not a gridcast {name}, or it is damaged"),
    }
}

/// What a file of ours says that it is.
pub fn kind_of(bytes: &[u8]) -> Option<&'static str> {
    let rest = bytes.strip_prefix(MARK.as_bytes())?;
    let mut kinds = ["save", "recording"].into_iter();
    kinds.find(|kind| rest.starts_with(kind.as_bytes()))
}

/// Whether a file claims to be one of ours.
pub fn is_marked(bytes: &[u8]) -> bool {
    bytes.starts_with(MARK.as_bytes())
}

fn split<'a>(bytes: &'a [u8], name: &str) -> Option<(u32, &'a [u8])> {
    let rest = bytes.strip_prefix(format!("{MARK}{name} ").as_bytes())?;
    let end = rest.iter().position(|&byte| byte == b'\n')?;
    Some((
        str::from_utf8(&rest[..end]).ok()?.parse().ok()?,
        &rest[end + 1..],
    ))
}
