//! `gridcast bench`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use gridcast::internal::block_on;
use gridcast::{Frame, Renderer};

use super::contender::Contender;
use super::gpu::Rig;
use super::results::Results;
use super::{Course, Plan, Race, cpu, peer};
use crate::cli::options::RendererName;
use crate::console;

/// Times each back end beside its limit and the baseline
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridcast bench
  gridcast bench ~/wolf3d --json
  gridcast bench --renderer cpu --filter mipmap --size 7680x4320")]
pub struct Args {
    #[command(flatten)]
    plan: Plan,
    /// Times the GPU or the CPU alone [default: both]
    #[arg(long, value_name = "gpu|cpu", hide_possible_values = true)]
    renderer: Option<RendererName>,
    /// Also times a program, which reads a line of X,Y,DEG for each view and answers with its milliseconds
    #[arg(long, value_name = "PROGRAM")]
    peer: Option<PathBuf>,
    /// Prints {"median_ms", "p99_ms", "ratios", "gpu_pass_ms", "adapter", ...}
    #[arg(long)]
    json: bool,
}

impl Args {
    fn rig(&self) -> Result<Option<Rig>> {
        let open = || block_on(Rig::open(self.plan.size));
        Ok(match self.renderer {
            Some(RendererName::Cpu) => None,
            Some(_) => Some(open().context("--renderer gpu")?),
            None => open()
                .inspect_err(|cause| console::tell(format_args!("the GPU is left out: {cause}")))
                .ok(),
        })
    }

    fn race(&self) -> Result<Results> {
        let plan = &self.plan;
        let (course, [width, height]) = (Course::load(plan, &plan.map.campaign()?)?, plan.size);
        console::tell(format_args!(
            "timing {} views of {} at {width}x{height}",
            plan.frames,
            course.level.name()
        ));
        let (rig, mut others) = (self.rig()?, Vec::new());
        let has_cpu = self.renderer != Some(RendererName::Gpu);
        if has_cpu {
            others = cpu::contenders(&course.level, plan.size)?;
            others.push(on_one_thread()?);
        }
        others.extend(self.peer.as_deref().map(peer::contender).transpose()?);
        let mut race = Race::new(&course, rig.as_ref(), others)?;
        race.results.cpu = has_cpu.then(|| Renderer::cpu().name().into());
        let progress = console::progress(race.steps_left.len() as u64);
        while block_on(race.step())? {
            progress.inc(1);
        }
        Ok(race.results)
    }
}

fn on_one_thread() -> Result<Contender> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let (mut renderer, mut frame) = (Renderer::cpu(), Frame::default());
    Ok(Contender::on_cpu("cpu_one_thread", move |lap| {
        Ok(pool.install(|| renderer.render_into(lap.scene, &lap.view, &mut frame))?)
    }))
}

pub fn run(args: Args) -> Result<ExitCode> {
    ensure!(
        matches!(
            args.renderer,
            None | Some(RendererName::Gpu | RendererName::Cpu)
        ),
        "--renderer must be gpu or cpu"
    );
    let results = args.race()?;
    console::report(if args.json {
        results.json().to_string()
    } else {
        results.table()
    })?;
    Ok(ExitCode::SUCCESS)
}
