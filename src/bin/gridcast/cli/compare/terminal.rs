//! `gridcast compare`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use gridcast::internal::block_on;

use super::findings::{Failure, Findings};
use super::survey::Survey;
use super::{Comparison, Plan, page};
use crate::cli::options::RendererName;
use crate::cli::output;
use crate::{console, host};

/// Draws random views on the GPU and the reference, and exits 1 if any pixel differs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridcast compare
  gridcast compare ~/wolf3d --poses 2000 --seed 7
  gridcast compare keep.tmx --effects all --report keep.html
  WGPU_BACKEND=gl gridcast compare --size 7680x4320 --poses 4")]
pub struct Args {
    #[command(flatten)]
    plan: Plan,
    /// Writes one self-contained page: the adapter, its driver, each effect's agreement, each pass's time, and the pictures of failing views
    #[arg(long, value_name = "FILE.html", value_parser = output::page())]
    report: Option<PathBuf>,
    /// Writes the pictures of failing views into a folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Prints {"adapter", "seed", "views", "failing_views", "differing_pixels", "failures"}
    #[arg(long)]
    json: bool,
}

fn compare(comparison: &mut Comparison<'_>) -> Result<()> {
    let progress = console::progress(comparison.plan.poses.into());
    // Loading a level may print notes.
    while progress.suspend(|| comparison.next_level())? {
        while block_on(comparison.next_view())? {
            progress.inc(1);
        }
    }
    Ok(())
}

/// Writes the page, with the fault that cut the comparison short, if one did. Says whether every
/// effect is drawn exactly.
fn write_report(
    path: &Path,
    comparison: &mut Comparison<'_>,
    outcome: &Result<()>,
) -> Result<bool> {
    console::tell("trying each effect and timing the passes, for the report");
    let mut survey = Survey::of(comparison.tested, comparison.plan)?;
    survey.findings.failures.iter().for_each(console::tell);
    survey.faults.iter().for_each(console::tell);
    if let Err(cause) = outcome {
        (survey.faults).insert(0, format!("the random views ended early: {cause:#}"));
    }
    let page = page::write(&comparison.findings, &survey)?;
    host::open().storage().replace(path, page.as_bytes())?;
    Ok(survey.is_exact())
}

fn json(findings: &Findings) -> serde_json::Value {
    let failures = findings.failures.iter().map(|Failure { view, level, command, difference }| {
            serde_json::json!({ "view": view, "level": level, "command": command, "cause": difference.to_string() })
        });
    serde_json::json!({
        "adapter": findings.adapter,
        "seed": findings.seed,
        "views": findings.views,
        "failing_views": findings.failing_views,
        "differing_pixels": findings.differing_pixels,
        "failures": Vec::from_iter(failures),
    })
}

impl Args {
    fn tell(&self, findings: &Findings) -> Result<()> {
        if self.json {
            console::report(json(findings))?;
        } else {
            findings.failures.iter().try_for_each(console::report)?;
            console::report(findings.verdict())?;
        }
        if let Some(folder) = &self.output {
            for Failure {
                view, difference, ..
            } in &findings.failures
            {
                difference.save(folder, &format!("view-{view}"))?;
            }
        }
        Ok(())
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    ensure!(
        args.plan.renderer != RendererName::Reference,
        "--renderer reference would be compared with itself"
    );
    let (campaign, mut tested) = (args.plan.map.campaign()?, args.plan.renderer.open()?);
    let mut comparison = Comparison::new(&args.plan, campaign, &mut tested);
    let outcome = compare(&mut comparison).and_then(|()| args.tell(&comparison.findings));
    let are_effects_exact = match &args.report {
        // A map that does not load says nothing of the card.
        Some(path) if !comparison.findings.levels.is_empty() => {
            write_report(path, &mut comparison, &outcome)?
        }
        _ => true,
    };
    outcome?;
    let is_exact = are_effects_exact && comparison.findings.failing_views == 0;
    Ok(ExitCode::from(u8::from(!is_exact)))
}
