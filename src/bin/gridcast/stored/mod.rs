//! The wrapping of saves and recordings: a line such as `gridcast save 1`, then JSON in gzip, whose
//! checksum shows any damage.

pub mod recording;
pub mod saves;

use std::io::{Read, Write};

use anyhow::{Context, Result, bail, ensure};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub const MOST_BYTES: u64 = 64 << 20;
const MOST_UNPACKED_BYTES: u64 = 256 << 20;
const MARK: &str = "gridcast ";

pub trait Stored: Serialize + DeserializeOwned {
    const NAME: &str;
    const VERSION: u32;

    fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut file = GzEncoder::new(
            format!("{MARK}{} {}\n", Self::NAME, Self::VERSION).into_bytes(),
            Compression::default(),
        );
        file.write_all(&serde_json::to_vec(self)?)?;
        Ok(file.finish()?)
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (name, ours) = (Self::NAME, Self::VERSION);
        let (version, packed) = split(bytes, name)
            .with_context(|| format!("it is not a gridcast {name}, or it is damaged"))?;
        ensure!(
            version <= ours,
            "{name} version {version} is newer than this program's {ours}"
        );
        ensure!(
            version == ours,
            "it is damaged: there is no {name} version {version}"
        );
        let mut json = Vec::new();
        if let Err(cause) = GzDecoder::new(packed)
            .take(MOST_UNPACKED_BYTES)
            .read_to_end(&mut json)
        {
            bail!("it is damaged: {cause}");
        }
        ensure!(
            (json.len() as u64) < MOST_UNPACKED_BYTES,
            "it unpacks past the limit of {} MiB",
            MOST_UNPACKED_BYTES >> 20
        );
        serde_json::from_slice(&json).context("it is damaged")
    }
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
