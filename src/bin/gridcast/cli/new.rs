use std::path::PathBuf;
use std::process::ExitCode;

use gridcast::Level;

use crate::console;

/// Writes a starter level, as a text map and as a Tiled project with a tileset of the built-in art
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridcast new keep
  gridcast keep
  gridcast keep/heights.map
  tiled keep/level.tiled-project keep/level.tmx")]
pub struct Args {
    /// The folder to write into; no file in it is replaced
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Args { folder }: Args) -> anyhow::Result<ExitCode> {
    Level::write_starter(&folder)?;
    let [text, tiled] =
        ["level.map", "level.tmx"].map(|name| folder.join(name).display().to_string());
    console::tell(format_args!(
        "wrote {text} and {tiled}; play either, or the folder {}, and each save shows in the window; \
         heights.map and heights.tmx beside them have stairs, a bridge and a lift, and wires.map has a switch",
        folder.display()
    ));
    Ok(ExitCode::SUCCESS)
}
