use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use gridcast::{Frame, internal, testing};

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
    #[arg(short, long, value_name = "FILE.png", value_parser = super::output::picture())]
    output: Option<PathBuf>,
    /// Prints {"differing_pixels", "pixels"}
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (first, second) = (Frame::open(&args.first)?, Frame::open(&args.second)?);
    let ([width, height], [other_width, other_height]) = (first.size(), second.size());
    anyhow::ensure!(
        first.size() == second.size(),
        "{} is {width}x{height} but {} is {other_width}x{other_height}",
        args.first.display(),
        args.second.display()
    );
    let difference = testing::difference(&first, &second);
    if difference.is_none() {
        for path in [&args.first, &args.second] {
            anyhow::ensure!(
                !internal::is_animated(path)?,
                "{}: the first frames are alike, but this is an animation, and only still pictures are compared",
                path.display()
            );
        }
    }
    if let (Some(path), Some(difference)) = (&args.output, &difference) {
        difference.picture().save(path)?;
    }
    let count = difference
        .as_ref()
        .map_or(0, |difference| difference.count());
    match &difference {
        _ if args.json => console::report(
            serde_json::json!({ "differing_pixels": count, "pixels": width * height }),
        ),
        Some(difference) => console::report(difference),
        None => console::report("0 pixels differ"),
    }?;
    Ok(ExitCode::from(u8::from(count > 0)))
}
