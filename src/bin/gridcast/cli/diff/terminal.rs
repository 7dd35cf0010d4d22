//! `gridcast diff`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use gridcast::{Files, internal};

use super::Picture;
use crate::cli::output;
use crate::console;

/// Counts the pixels that differ between two pictures, and exits 1 if there are any
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridcast diff gpu.png cpu.png
  gridcast diff before.png after.png -o changes.png")]
pub struct Args {
    #[arg(value_name = "A.png")]
    first: PathBuf,
    #[arg(value_name = "B.png")]
    second: PathBuf,
    /// Writes a picture of the differing pixels, if there are any
    #[arg(short, long, value_name = "FILE.png", value_parser = output::picture())]
    output: Option<PathBuf>,
    /// Prints {"differing_pixels", "pixels"}
    #[arg(long)]
    json: bool,
}

fn open(path: &Path) -> Result<Picture> {
    let bytes = Files::disk().read(path, internal::MAX_FRAME_FILE_BYTES)?;
    Picture::decode(path.display().to_string(), &bytes)
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (first, second) = (open(&args.first)?, open(&args.second)?);
    let difference = super::between(&first, &second)?;
    if let (Some(path), Some(difference)) = (&args.output, &difference) {
        difference.picture().save(path)?;
    }
    let count = difference
        .as_ref()
        .map_or(0, |difference| difference.count());
    let [width, height] = first.frame.size();
    console::report(if args.json {
        serde_json::json!({ "differing_pixels": count, "pixels": width * height }).to_string()
    } else {
        super::verdict(difference.as_ref())
    })?;
    Ok(ExitCode::from(u8::from(count > 0)))
}
