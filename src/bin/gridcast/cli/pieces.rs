use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use gridcast::{Frame, crawler};

use crate::console;

/// Cuts the crawler view's wall pieces from one flat texture
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridcast pieces stone.png -o pieces
  gridcast pieces stone.png --floor cobble.png --ceiling rock.png --table -o pieces
  gridcast play --pieces pieces")]
pub struct Args {
    /// The wall, as a picture of any size
    texture: PathBuf,
    /// The folder to write to; a table.toml in it is followed
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Also makes Backdrop.png, with this floor
    #[arg(long, value_name = "TEXTURE")]
    floor: Option<PathBuf>,
    /// The backdrop's ceiling [default: the floor]
    #[arg(long, value_name = "TEXTURE", requires = "floor")]
    ceiling: Option<PathBuf>,
    /// Also writes the built-in table.toml, to edit, unless the folder has one
    #[arg(long)]
    table: bool,
    /// Replaces pieces that are there already
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let wall = Frame::open(&args.texture)?;
    let floor = args.floor.map(Frame::open).transpose()?;
    let ceiling = args.ceiling.map(Frame::open).transpose()?;
    let folder = &args.output;
    std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    let backdrop = floor
        .as_ref()
        .map(|floor| [floor, ceiling.as_ref().unwrap_or(floor)]);
    let pictures = crawler::cut_pieces(folder, &wall, backdrop)?;

    let differs = |(path, picture): &&(PathBuf, Frame)| {
        path.exists() && Frame::open(path).as_ref() != Ok(picture)
    };
    if let Some((path, _)) = pictures.iter().find(differs).filter(|_| !args.force) {
        bail!(
            "{}: another picture is there already; --force replaces it",
            path.display()
        );
    }
    pictures
        .iter()
        .try_for_each(|(path, picture)| picture.save(path))?;
    let has_table = folder
        .read_dir()?
        .flatten()
        .any(|entry| entry.file_name().eq_ignore_ascii_case("table.toml"));
    if args.table && !has_table {
        let path = folder.join("table.toml");
        std::fs::write(&path, crawler::TABLE).with_context(|| path.display().to_string())?;
    }
    console::tell(format_args!(
        "wrote {} pictures to {}",
        pictures.len(),
        folder.display()
    ));
    Ok(ExitCode::SUCCESS)
}
