//! Draws the PNGs under `assets/art` from a seed.

mod catalogue;
mod encode;
mod font;
mod lighting;
mod material;
mod math;
mod noise;
mod outline;
mod picture;
mod quantise;
mod sky;
mod solid;
mod sprites;
mod textures;

use noise::Noise;
use std::{error::Error, fs, path::PathBuf, process::ExitCode};

const USAGE: &str = "usage: gridcast-art [--seed NUMBER] [--out DIRECTORY] [NAME_PART...]";

fn run() -> Result<(), Box<dyn Error>> {
    let mut seed = 1;
    let mut out = PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/art"));
    let mut filters = Vec::new();
    let mut args = std::env::args().skip(1);
    while let Some(arg) = args.next() {
        match arg.as_str() {
            "--seed" => {
                seed = args
                    .next()
                    .and_then(|text| text.parse().ok())
                    .ok_or(USAGE)?
            }
            "--out" => out = args.next().ok_or(USAGE)?.into(),
            _ if arg.starts_with('-') => return Err(USAGE.into()),
            _ => filters.push(arg),
        }
    }
    let mut assets = catalogue::assets();
    if let Some(stray) = filters
        .iter()
        .find(|part| !assets.iter().any(|asset| asset.name.contains(*part)))
    {
        return Err(format!("no picture has \"{stray}\" in its name").into());
    }
    assets
        .retain(|asset| filters.is_empty() || filters.iter().any(|part| asset.name.contains(part)));
    for asset in assets {
        for (name, bytes) in asset.files(Noise(seed))? {
            let path = out.join(&name);
            fs::create_dir_all(path.parent().unwrap_or(&out))
                .and_then(|()| fs::write(&path, &bytes))
                .map_err(|cause| format!("{}: {cause}", path.display()))?;
            println!("{:>7} {name}", bytes.len());
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    if let Err(error) = run() {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
