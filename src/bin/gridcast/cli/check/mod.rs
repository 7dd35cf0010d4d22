mod faults;
mod keys;
mod plan;
mod reach;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use gridcast::{Level, Role};
use serde::Serialize;

use super::options::{MapArgs, is_for_crawler};
use crate::console;
use crate::profile::Profile;
use crate::sound::Mixer;
use crate::things::with_role;
use keys::Keys;
use reach::Reach;

/// Loads every level, counts what it holds, and exits 1 if it has faults
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridcast check keep.tmx --plan keep.png
  gridcast check ~/wolf3d --skill 4 --json")]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// Prints the counts as JSON, and the faults on standard error
    #[arg(long)]
    json: bool,
    /// Draws the level from above with its faults ringed; several levels go to FILE-1.png, FILE-2.png and so on
    #[arg(long, value_name = "FILE.png", value_parser = super::output::picture())]
    plan: Option<PathBuf>,
}

#[derive(Serialize)]
struct Report {
    levels: Vec<Census>,
}

#[derive(Serialize)]
struct Census {
    name: String,
    doors: usize,
    enemies: usize,
    secrets: usize,
    treasures: usize,
    statics: usize,
}

impl Census {
    fn of(level: &Level) -> Self {
        let count = |role| with_role(level, role).count();
        Self {
            name: level.name().into(),
            doors: count(Role::Door),
            enemies: count(Role::Enemy),
            secrets: count(Role::Secret),
            treasures: count(Role::Treasure),
            statics: count(Role::Decoration) + count(Role::Pickup) + count(Role::Treasure),
        }
    }
}

impl std::fmt::Display for Census {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self {
            name,
            doors,
            enemies,
            secrets,
            treasures,
            statics,
        } = self;
        let name = name.replace(char::is_control, " ");
        write!(
            formatter,
            "{name}: doors {doors}, enemies {enemies}, secrets {secrets}, treasures {treasures}, statics {statics}"
        )
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let campaign = args.map.campaign()?;
    let profile = Profile::of(&campaign);
    profile.verify()?;
    let numbers = args
        .map
        .level
        .map_or(1..=campaign.level_count(), |number| number..=number);
    let (mut report, mut fault_count) = (Report { levels: Vec::new() }, 0);
    for number in numbers.clone() {
        let level = args.map.load_from(&campaign, number)?;
        if profile.has_own_packs {
            Mixer::new(&campaign).keep_playing(None, &level);
            if !is_for_crawler(&level) {
                args.map.spawn(&campaign, number)?;
            }
        }
        let keys = Keys::of(&level)?;
        let (census, reach) = (Census::of(&level), Reach::of(&level, &keys));
        let faults = faults::find(&level, &keys, &reach, profile.allows_scenery);
        if !args.json {
            console::report(format_args!("{number}. {census}"))?;
        }
        for faults::Fault {
            cell: [x, y],
            cause,
        } in &faults
        {
            let line = format!("{}: {cause}", level.locate(*x, *y));
            if args.json {
                console::tell(line)
            } else {
                console::report(line)?
            }
        }
        if let Some(path) = &args.plan {
            let path = if numbers.start() == numbers.end() {
                path.clone()
            } else {
                numbered(path, number)
            };
            plan::draw(&level, &keys, &reach, &faults)?.save(path)?;
        }
        report.levels.push(census);
        fault_count += faults.len();
    }
    console::report(match fault_count {
        _ if args.json => serde_json::to_string_pretty(&report)?,
        0 => "no faults".into(),
        1 => "1 fault".into(),
        many => format!("{many} faults"),
    })?;
    Ok(if fault_count == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn numbered(path: &Path, number: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}.png"));
    path.with_file_name(name)
}
