//! Little-endian reads that refuse to run past the end.

use std::fmt::Display;
use std::path::PathBuf;

use crate::error::Result;
use crate::{Error, Files, limits};

/// A whole data file.
pub struct File {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl File {
    pub fn read(files: &Files, path: PathBuf) -> Result<Self> {
        Ok(Self {
            bytes: files.read(&path, limits::FILE_BYTES)?,
            path,
        })
    }

    /// Runs `parse`, and names this file and `record` in its error.
    pub fn parse<'a, T>(
        &'a self,
        record: impl Display,
        parse: impl FnOnce(&'a [u8]) -> Result<T>,
    ) -> Result<T> {
        parse(&self.bytes).map_err(|error| error.at(record).at(self.path.display()))
    }

    pub fn error(&self, cause: impl Display) -> Error {
        Error::new(cause).at(self.path.display())
    }
}

pub fn slice(bytes: &[u8], start: usize, length: usize) -> Result<&[u8]> {
    let end = start.saturating_add(length);
    bytes.get(start..end).ok_or_else(|| {
        Error::new(format_args!(
            "cut short or damaged: {end} bytes are needed, and there are {}",
            bytes.len()
        ))
    })
}

pub fn array<const N: usize>(bytes: &[u8], at: usize) -> Result<[u8; N]> {
    let part = slice(bytes, at, N)?;
    Ok(std::array::from_fn(|index| part[index]))
}

pub fn u16_at(bytes: &[u8], at: usize) -> Result<usize> {
    Ok(u16::from_le_bytes(array(bytes, at)?).into())
}

pub fn u32_at(bytes: &[u8], at: usize) -> Result<usize> {
    Ok(u32::from_le_bytes(array(bytes, at)?) as usize)
}

pub fn words(bytes: &[u8]) -> Vec<u16> {
    bytes
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(u16::from_le_bytes)
        .collect()
}
