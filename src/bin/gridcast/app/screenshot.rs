use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridcast::Frame;

/// Saves a frame in `folder` as `gridcast.png`, or the first of `gridcast-2.png` and so on that is free.
pub fn save(frame: &Frame, folder: &Path) -> Result<PathBuf> {
    let mut path = folder.join("gridcast.png");
    for number in 2u64.. {
        match std::fs::File::create_new(&path) {
            Ok(_) => break,
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {
                path.set_file_name(format!("gridcast-{number}.png"))
            }
            Err(cause) => return Err(cause).with_context(|| path.display().to_string()),
        }
    }
    frame.save(&path)?;
    Ok(path)
}
