//! The commands that the check runs. It parses the very words that its report prints.

use anyhow::{Result, anyhow};
use serde::Deserialize;

use crate::cli::{bench, compare};

/// The MAP of each round, where none is the built-in campaign.
const MAPS: [Option<&str>; 1] = [None];
/// `all` has every effect at once, and only `mixed` has the views without them.
const EFFECTS: [&str; 2] = ["mixed", "all"];

// Less than the commands do unasked, as a page has one thread and may be on a phone.
const POSES: &str = "18";
const FRAMES: &str = "28";
const BENCH_SIZE: &str = "1920x1080";

/// The flags that the page's address may give to each round. Any other word in it is ignored.
#[derive(Deserialize, Default)]
pub struct Query {
    pub poses: Option<String>,
    pub seed: Option<String>,
    pub frames: Option<String>,
    pub size: Option<String>,
}

pub struct Round<Plan> {
    /// Does the same on a desktop.
    pub command: String,
    pub plan: Plan,
}

pub struct Rounds {
    pub comparisons: Vec<Round<compare::Plan>>,
    pub races: Vec<Round<bench::Plan>>,
}

impl Rounds {
    pub fn of(query: &Query) -> Result<Self> {
        let Query {
            poses,
            seed,
            frames,
            size,
        } = query;
        let (mut comparisons, mut races) = (Vec::new(), Vec::new());
        for map in MAPS {
            for effects in EFFECTS {
                let flags = [
                    ("effects", Some(effects)),
                    ("poses", poses.as_deref().or(Some(POSES))),
                    ("seed", seed.as_deref()),
                    ("size", size.as_deref()),
                ];
                comparisons.push(Round::parse("compare", map, &flags)?);
            }
            let flags = [
                ("frames", frames.as_deref().or(Some(FRAMES))),
                ("size", size.as_deref().or(Some(BENCH_SIZE))),
            ];
            races.push(Round::parse("bench", map, &flags)?);
        }
        Ok(Self { comparisons, races })
    }

    pub fn steps(&self) -> usize {
        let views = self
            .comparisons
            .iter()
            .map(|round| round.plan.poses as usize);
        let laps = self.races.iter().map(|round| round.plan.steps(true).len());
        views.chain(laps).fold(0, usize::saturating_add)
    }
}

impl<Plan: clap::Args> Round<Plan> {
    fn parse(
        name: &'static str,
        map: Option<&str>,
        flags: &[(&str, Option<&str>)],
    ) -> Result<Self> {
        let mut words = Vec::from_iter([name].into_iter().chain(map).map(String::from));
        words.extend(
            flags
                .iter()
                .filter_map(|(flag, value)| Some(format!("--{flag}={}", (*value)?))),
        );
        let plan = Plan::augment_args(clap::Command::new(name))
            .try_get_matches_from(&words)
            .and_then(|matches| Plan::from_arg_matches(&matches))
            .map_err(|refusal| {
                let refusal = refusal.to_string();
                let cause = refusal.lines().next().unwrap_or_default();
                anyhow!(
                    "the page's address has an {}",
                    cause.trim_start_matches("error: ")
                )
            })?;
        Ok(Self {
            command: format!("gridcast {}", words.join(" ")),
            plan,
        })
    }
}
