use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use gridcast::Campaign;

use crate::console;
use crate::recording::{Playback, trace};

/// Plays a recording of ours, or a demo of Wolfenstein 3D's
#[derive(clap::Args)]
pub struct Args {
    /// A map file, a campaign file or a folder of Wolfenstein 3D data [default: the built-in campaign]
    map: Option<PathBuf>,
    /// One of the campaign's own demos, from 1, or a file
    #[arg(long, value_name = "N|FILE")]
    demo: PathBuf,
    /// The pack that the recording was made with
    #[arg(long, value_name = "FILE")]
    pack: Option<PathBuf>,
    /// Prints a CSV row for each tick
    #[arg(long)]
    trace: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let campaign = args.map.as_ref().map_or_else(|| Ok(Campaign::built_in()), Campaign::open)?;
    let mut playback = match args.demo.to_str().and_then(|number| number.parse().ok()) {
        Some(number) => Playback::demo_with(campaign, number, args.pack)?,
        None => Playback::open(&args.demo, campaign, args.pack)?,
    };
    console::report(trace::HEADER)?;
    let mut frame = 0;
    while playback.step()? {
        if args.trace {
            console::report(trace::row(frame, &playback.game))?;
        }
        frame += 1;
    }
    Ok(ExitCode::SUCCESS)
}
