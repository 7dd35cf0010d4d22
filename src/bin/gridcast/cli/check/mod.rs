//! `check`. What it passes can be drawn, heard and finished.

mod census;
mod plan;
mod rehearsal;
mod routes;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use gridcast::Campaign;
use gridcast::internal::each_error;
use serde::Serialize;

use super::options::{MapArgs, ViewArgs};
use crate::check::faults;
use crate::check::junctions::{Junction, Junctions};
use crate::check::reach::Reach;
use crate::check::rules::Rules;
use crate::check::ways::Ways;
use crate::console;
use crate::profile::Profile;
use crate::things::file_of;
use crate::views::{ViewName, tell_once, unheeded};
use census::Census;
use rehearsal::Rehearsal;
use routes::Routes;

/// Checks that every level can be drawn, heard and finished, and exits 1 if it has faults
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridcast check keep.tmx --plan keep.png
  gridcast check keep --view crawler
  gridcast check keep --pack harder.toml
  gridcast check ~/wolf3d --skill 4 --json")]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    #[command(flatten)]
    view: ViewArgs,
    /// Rules for enemies, weapons and pickups [default: the map's]
    #[arg(long, value_name = "FILE")]
    pack: Option<PathBuf>,
    /// Prints the counts as JSON, and the faults on standard error
    #[arg(long)]
    json: bool,
    /// Draws the level from above with its faults ringed; several levels go to FILE-1.png, FILE-2.png and so on
    #[arg(long, value_name = "FILE.png", value_parser = super::output::picture())]
    plan: Option<PathBuf>,
}

#[derive(Serialize, Default)]
struct Report {
    levels: Vec<Census>,
}

struct Check<'a> {
    args: &'a Args,
    campaign: &'a Campaign,
    profile: Profile,
    /// Whether there is more than one level to check.
    has_several: bool,
    rehearsal: Rehearsal<'a>,
    routes: Routes,
    /// Worked out for the first level that could have a passage.
    junctions: Option<Junctions>,
    report: Report,
    /// Each is given once, though levels may share a pack or a tune.
    faults: HashSet<String>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let campaign = match args.map.campaign() {
        Ok(campaign) => campaign,
        Err(error) => return Ok(tell_all(&error)),
    };
    let is_dungeon = args.map.map.is_none() && args.view.chosen() == Some(ViewName::Crawler);
    let numbers = if is_dungeon {
        args.map.number()..=args.map.number()
    } else {
        args.map.numbers(&campaign)
    };
    let mut check = Check {
        args: &args,
        campaign: &campaign,
        profile: Profile::of(&campaign),
        has_several: numbers.start() != numbers.end(),
        rehearsal: Rehearsal::new(&campaign, &args),
        routes: Routes::default(),
        junctions: None,
        report: Report::default(),
        faults: HashSet::new(),
    };
    // What cannot be loaded costs only itself, so that all the errors are given at once.
    let mut refusal = check.profile.verify().err().as_ref().map(tell_all);
    for number in numbers {
        if let Err(error) = check.level(number) {
            refusal = Some(tell_all(&error));
        }
    }
    refusal.map_or_else(|| check.conclude(), Ok)
}

impl Check<'_> {
    fn level(&mut self, number: u32) -> Result<()> {
        let (args, campaign) = (self.args, self.campaign);
        let map = args.map.at(number);
        let (level, _) = args.view.load(&map, campaign)?;
        let view = args.view.chosen().unwrap_or(ViewName::of(&level));
        let rules = Rules::of(&level, view, args.pack.as_deref())?;
        if map.map.is_some() || args.pack.is_some() {
            tell_once(unheeded(campaign, &level, view, args.pack.as_deref()));
        }
        let mishaps = self.rehearsal.run(&level, number, &rules)?;

        let allows_scenery = self.profile.allows_scenery;
        let junction = match view {
            ViewName::Crawler if level.version() > 1 => self.junction_at(number),
            _ => Junction::default(),
        };
        let ways = Ways::of(&level, allows_scenery).with_links(junction.links);
        let reach = Reach::of(ways, &rules);
        let faults = faults::find(&rules, &reach);
        if !reach.is_certain {
            let news = "its wires can be fired in too many orders to try them all";
            tell_once([format!("{}: {news}", file_of(&level))]);
        }
        // The original's floors follow its own rules, and the built-in dungeon is in no campaign.
        let is_in_campaign = !allows_scenery && (map.map.is_some() || view == ViewName::Free);
        let dead_end = is_in_campaign
            .then(|| (self.routes).add(campaign, number, &rules, &reach, &junction.onward))
            .flatten();

        let census = Census::of(&level);
        if !args.json {
            console::report(format_args!("{number}. {census}"))?;
        }
        self.report.levels.push(census);
        let placed = faults.iter().map(|fault| fault.line(&level));
        let lines = mishaps.into_iter().chain(junction.faults).chain(placed);
        for line in lines.chain(dead_end) {
            self.fault(line)?;
        }
        if let Some(path) = &args.plan {
            let path = if self.has_several {
                numbered(path, number)
            } else {
                path.clone()
            };
            plan::draw(&rules, &reach, &faults)?.save(path)?;
        }
        Ok(())
    }

    fn junction_at(&mut self, number: u32) -> Junction {
        let (args, campaign) = (self.args, self.campaign);
        let load = |number| {
            let level = campaign.level(number, args.map.skill()).ok()?;
            let view = args.view.chosen().unwrap_or(ViewName::of(&level));
            let rules = Rules::of(&level, view, args.pack.as_deref()).ok()?;
            (view == ViewName::Crawler).then_some((level, rules))
        };
        let junctions = self
            .junctions
            .get_or_insert_with(|| Junctions::of(campaign, load));
        junctions.at(number)
    }

    fn conclude(mut self) -> Result<ExitCode> {
        if self.routes.has_every_level_of(self.campaign) {
            tell_once(self.routes.levels_never_reached());
            if let Some(circle) = self.routes.endless_circle() {
                self.fault(circle)?;
            }
        }
        console::report(match self.faults.len() {
            _ if self.args.json => serde_json::to_string_pretty(&self.report)?,
            0 => "no faults".into(),
            1 => "1 fault".into(),
            many => format!("{many} faults"),
        })?;
        Ok(if self.faults.is_empty() {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        })
    }

    fn fault(&mut self, line: String) -> Result<()> {
        if !self.faults.insert(line.clone()) {
            return Ok(());
        }
        if self.args.json {
            console::tell(line);
            return Ok(());
        }
        console::report(line)
    }
}

/// Gives a line to each of the errors that one stands for, and returns the status for bad input.
fn tell_all(error: &anyhow::Error) -> ExitCode {
    match error.chain().find_map(|cause| cause.downcast_ref()) {
        Some(several) => {
            let contexts = error.chain().take_while(|it| !it.is::<gridcast::Error>());
            let place = String::from_iter(contexts.map(|context| format!("{context}: ")));
            tell_once(
                each_error(several)
                    .iter()
                    .map(|cause| format!("{place}{cause}")),
            );
        }
        None => tell_once([format!("{error:#}")]),
    }
    ExitCode::from(2)
}

fn numbered(path: &Path, number: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}.png"));
    path.with_file_name(name)
}
