//! `gridcast compare`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use gridcast::internal::block_on;

use super::findings::{Failure, Findings};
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
    /// Writes one self-contained page, with the pictures of failing views
    #[arg(long, value_name = "FILE.html", value_parser = output::page())]
    report: Option<PathBuf>,
    /// Writes the pictures of failing views into a folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Prints {"adapter", "seed", "views", "failing_views", "differing_pixels", "failures"}
    #[arg(long)]
    json: bool,
}

fn compare(plan: &Plan) -> Result<Findings> {
    let (campaign, mut tested) = (plan.map.campaign()?, plan.renderer.open()?);
    let mut comparison = Comparison::new(plan, campaign, &mut tested);
    let progress = console::progress(plan.poses.into());
    // Loading a level may print notes.
    while progress.suspend(|| comparison.next_level())? {
        while block_on(comparison.next_view())? {
            progress.inc(1);
        }
    }
    Ok(comparison.findings)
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

pub fn run(args: Args) -> Result<ExitCode> {
    ensure!(
        args.plan.renderer != RendererName::Reference,
        "--renderer reference would be compared with itself"
    );
    let findings = compare(&args.plan)?;
    if args.json {
        console::report(json(&findings))?;
    } else {
        findings.failures.iter().try_for_each(console::report)?;
        console::report(findings.verdict())?;
    }
    if let Some(folder) = &args.output {
        for Failure {
            view, difference, ..
        } in &findings.failures
        {
            difference.save(folder, &format!("view-{view}"))?;
        }
    }
    if let Some(path) = &args.report {
        host::open()
            .storage()
            .replace(path, page::write(&findings)?.as_bytes())?;
    }
    Ok(ExitCode::from(u8::from(findings.failing_views > 0)))
}
