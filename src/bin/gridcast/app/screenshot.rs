use std::path::PathBuf;

use anyhow::Result;
use gridcast::Frame;

use crate::host::{Shelf, Storage};

/// Saves a frame as `gridcast.png`, or the first of `gridcast-2.png` and so on that is free.
pub fn save(storage: &dyn Storage, frame: &Frame) -> Result<PathBuf> {
    let png = frame.to_png()?;
    let mut path = storage.folder(Shelf::Screenshots)?.join("gridcast.png");
    for number in 2u64.. {
        if storage.create(&path, &png)? {
            break;
        }
        path.set_file_name(format!("gridcast-{number}.png"));
    }
    Ok(path)
}
