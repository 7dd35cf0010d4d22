mod page;
mod pose;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::value_parser;
use gridcast::Renderer;
use gridcast::testing::{self, Difference};

use super::framing::{Framing, name_of};
use super::options::{self, LookArgs, MapArgs, RendererName};
use crate::{console, host};
use pose::Effects;

/// Later failures are counted, but their pictures would fill the memory.
const MOST_KEPT: usize = 16;

/// Draws random views on the GPU and the reference, and exits 1 if any pixel differs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridcast compare
  gridcast compare ~/wolf3d --poses 2000 --seed 7
  gridcast compare keep.tmx --effects all --report keep.html
  WGPU_BACKEND=gl gridcast compare --size 7680x4320 --poses 4")]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// How many views, shared among the levels unless --level picks one
    #[arg(long, value_name = "N", default_value_t = 100, allow_negative_numbers = true, value_parser = value_parser!(u32).range(1..))]
    poses: u32,
    /// The same seed gives the same views
    #[arg(
        long,
        value_name = "S",
        default_value_t = 1,
        allow_negative_numbers = true
    )]
    seed: u64,
    /// The size of every view [default: random, up to 1280x800]
    #[arg(long, value_name = "WxH", value_parser = options::size, allow_hyphen_values = true)]
    size: Option<[u32; 2]>,
    /// Which effects the views have
    #[arg(long, value_enum, default_value_t = Effects::Mixed)]
    effects: Effects,
    #[command(flatten)]
    look: LookArgs,
    /// What is compared with the reference
    #[arg(long, value_enum, default_value_t = RendererName::Gpu)]
    renderer: RendererName,
    /// Writes one self-contained page, with the pictures of failing views
    #[arg(long, value_name = "FILE.html", value_parser = super::output::page())]
    report: Option<PathBuf>,
    /// Writes the pictures of failing views into a folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Prints {"adapter", "seed", "views", "failing_views", "differing_pixels", "failures"}
    #[arg(long)]
    json: bool,
}

struct Failure {
    view: u32,
    level: String,
    /// Draws the view again.
    command: String,
    difference: Difference,
}

#[derive(Default)]
struct Findings {
    campaign: String,
    adapter: String,
    seed: u64,
    /// Each level's name, and how many views it had.
    levels: Vec<(String, u32)>,
    views: u32,
    failing_views: u32,
    differing_pixels: u64,
    failures: Vec<Failure>,
}

impl Findings {
    fn verdict(&self) -> String {
        let Self {
            views,
            failing_views,
            differing_pixels,
            adapter,
            ..
        } = self;
        match failing_views {
            0 => format!("0 pixels differ in {views} views on {adapter}"),
            _ => format!(
                "{differing_pixels} pixels differ in {failing_views} of {views} views on {adapter}"
            ),
        }
    }

    fn json(&self) -> serde_json::Value {
        let failures = self.failures.iter().map(|Failure { view, level, command, difference }| {
            serde_json::json!({ "view": view, "level": level, "command": command, "cause": difference.to_string() })
        });
        serde_json::json!({
            "adapter": self.adapter,
            "seed": self.seed,
            "views": self.views,
            "failing_views": self.failing_views,
            "differing_pixels": self.differing_pixels,
            "failures": Vec::from_iter(failures),
        })
    }
}

impl Args {
    fn command(&self, level: u32, framing: &Framing) -> Result<String> {
        let mut words = vec!["gridcast".into(), "render".into()];
        words.extend(self.map.map.iter().map(|path| path.display().to_string()));
        let start = shlex::try_join(words.iter().map(String::as_str))?;
        let (skill, renderer) = (self.map.skill, name_of(self.renderer).unwrap_or_default());
        let flags = framing.flags().join(" ");
        Ok(format!(
            "{start} --level={level} --skill={skill} --view=free {flags} --renderer={renderer} -o view.png"
        ))
    }

    fn compare(&self) -> Result<Findings> {
        let campaign = self.map.campaign()?;
        let numbers = self
            .map
            .level
            .map_or(1..=campaign.level_count(), |level| level..=level);
        let (mut reference, mut tested) = (Renderer::reference(), [self.renderer.open()?]);
        let (adapter, seed) = (tested[0].name().into(), self.seed);
        let mut findings = Findings {
            campaign: campaign.name().into(),
            adapter,
            seed,
            ..Findings::default()
        };
        let (mut random, progress) = (
            fastrand::Rng::with_seed(seed),
            console::progress(self.poses.into()),
        );
        for number in numbers.clone() {
            let level = progress.suspend(|| self.map.load_from(&campaign, number))?;
            let (mut level, sprites) = self.map.with_sprites(&campaign, number, level);
            let views = (self.poses - findings.views).div_ceil(numbers.end() - number + 1);
            findings.levels.push((level.name().into(), views));
            for _ in 0..views {
                let framing =
                    pose::random(&mut random, &level, self.size, self.effects, &self.look);
                framing.arrange(level.scene_mut())?;
                let outcome = testing::compare(
                    &mut reference,
                    &mut tested,
                    level.scene(),
                    &framing.free_view(&level, &sprites),
                );
                framing.put_back(level.scene_mut())?;
                findings.views += 1;
                progress.inc(1);
                let outcome = outcome.map_err(|error| options::blame_size(error, framing.size));
                let Some(difference) = outcome? else {
                    continue;
                };
                findings.failing_views += 1;
                findings.differing_pixels += difference.count();
                if findings.failures.len() < MOST_KEPT {
                    let (view, command) = (findings.views, self.command(number, &framing)?);
                    findings.failures.push(Failure {
                        view,
                        level: level.name().into(),
                        command,
                        difference,
                    });
                }
            }
        }
        Ok(findings)
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    ensure!(
        args.renderer != RendererName::Reference,
        "--renderer reference would be compared with itself"
    );
    let findings = args.compare()?;
    if args.json {
        console::report(findings.json())?;
    } else {
        for Failure {
            view,
            level,
            command,
            difference,
        } in &findings.failures
        {
            console::report(format_args!(
                "view {view}, in {level}: {difference}\n  {command}"
            ))?;
        }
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
