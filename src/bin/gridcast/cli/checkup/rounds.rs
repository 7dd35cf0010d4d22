//! What the check does, in order. It parses the very commands that its report prints.

use anyhow::{Result, ensure};
use clap::value_parser;

use crate::cli::compare::sample::{self, Sample, Style};
use crate::cli::{bench, compare, options, query};

/// Samples, and the MAP that follows them, where none is the built-in campaign. Heights have shaders
/// of their own and come last, so that an adapter that gives out on them has been heard on the rest.
const PARTS: [(&[Sample], Option<&str>); 2] =
    [(&sample::FLAT, None), (&sample::RAISED, Some("highkeep"))];
/// `all` has every effect at once, and only `mixed` has the views without them.
const EFFECTS: [&str; 2] = ["mixed", "all"];
const BENCH_SIZE: [u32; 2] = [1920, 1080];
/// Larger frames would not fit in a page's memory.
const LONGEST_SIDE: u32 = 4096;

// The flags in the page's address. They ask for less than the commands do by default, as a page has
// one thread and may be on a phone.
#[derive(clap::Args)]
struct Query {
    /// How many views each round of `compare` has; 0 leaves only the samples
    #[arg(long, value_name = "N", default_value_t = 16)]
    poses: u32,
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many views each round of `bench` times; 0 leaves the timing out
    #[arg(long, value_name = "N", default_value_t = 28, value_parser = value_parser!(u32).range(..=100_000))]
    frames: u32,
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u32; 2]>,
}

fn size(text: &str) -> Result<[u32; 2]> {
    let size = options::size(text)?;
    ensure!(
        size[0].max(size[1]) <= LONGEST_SIDE,
        "this page draws at most {LONGEST_SIDE} on a side"
    );
    Ok(size)
}

pub struct Round<Plan> {
    /// Does the same on a desktop.
    pub command: String,
    pub plan: Plan,
}

/// Some views that are compared with the reference.
pub enum Trial {
    Sample(&'static Sample),
    Random(Round<compare::Plan>),
}

pub struct Rounds {
    pub trials: Vec<Trial>,
    pub races: Vec<Round<bench::Plan>>,
}

impl Rounds {
    pub fn of(flags: &[String]) -> Result<Self> {
        let asked: Query = query::parse(flags)?;
        let size_flag = |[width, height]: [u32; 2]| format!("size={width}x{height}");
        let (mut trials, mut races) = (Vec::new(), Vec::new());
        for (samples, map) in PARTS {
            trials.extend(samples.iter().map(Trial::Sample));
            for effects in EFFECTS.iter().filter(|_| asked.poses > 0) {
                let mut flags = vec![
                    format!("effects={effects}"),
                    format!("poses={}", asked.poses),
                ];
                flags.extend(asked.seed.map(|seed| format!("seed={seed}")));
                flags.extend(asked.size.map(size_flag));
                trials.push(Trial::Random(Round::parse("compare", map, flags)?));
            }
            if asked.frames > 0 {
                let size = size_flag(asked.size.unwrap_or(BENCH_SIZE));
                let flags = vec![format!("frames={}", asked.frames), size];
                races.push(Round::parse("bench", map, flags)?);
            }
        }
        Ok(Self { trials, races })
    }

    pub fn steps(&self) -> usize {
        let views = self.trials.iter().map(|trial| match trial {
            Trial::Sample(_) => Style::ALL.len(),
            Trial::Random(round) => round.plan.poses as usize,
        });
        let laps = self.races.iter().map(|round| round.plan.steps(true).len());
        views.chain(laps).fold(0, usize::saturating_add)
    }
}

impl<Plan: clap::Args> Round<Plan> {
    fn parse(name: &str, map: Option<&str>, mut flags: Vec<String>) -> Result<Self> {
        let operand = map.map(|map| format!(" {map}")).unwrap_or_default();
        let command = format!("gridcast {name}{operand} --{}", flags.join(" --"));
        flags.extend(map.map(|map| format!("map={map}")));
        Ok(Self {
            command,
            plan: query::parse(&flags)?,
        })
    }
}
