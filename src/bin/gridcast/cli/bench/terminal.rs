//! `gridcast bench`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use gridcast::internal::{block_on, simd_renderers};
use gridcast::{Campaign, Frame, Level, Look, Renderer};

use super::contender::Contender;
use super::gpu::Rig;
use super::played::PlayedRace;
use super::results::Results;
use super::{Course, Plan, Race, cpu, mesh, peer};
use crate::cli::options::{FilterName, LookArgs, MapArgs, RendererName};
use crate::stored::recording::Playback;
use crate::{console, host};

/// Times each back end beside its limit and its peers, and the frames of a recorded game
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridcast bench
  gridcast bench ~/wolf3d --json
  gridcast bench keep.tmx --demo run.rec --size 1920x1080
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
    /// The recording to play: one of the campaign's own demos, from 1, or a file [default: the level's demo]
    #[arg(long, value_name = "N|FILE")]
    demo: Option<PathBuf>,
    /// The pack that the recording was made with
    #[arg(long, value_name = "FILE", requires = "demo")]
    pack: Option<PathBuf>,
    /// Prints {"median_ms", "p99_ms", "ratios", "gpu_pass_ms", "adapter", ...}
    #[arg(long)]
    json: bool,
}

impl Plan {
    /// A level in its own look.
    pub fn new(map: MapArgs, size: [u32; 2], frames: u32) -> Self {
        let look = LookArgs {
            look: None,
            square_pixels: false,
        };
        Self {
            map,
            size,
            frames,
            look,
            filter: None,
        }
    }

    fn is_smooth(&self, level: &Level) -> bool {
        let is_by_look = self.look.look(level) == Look::Enhanced;
        (self.filter).map_or(is_by_look, |filter| matches!(filter, FilterName::Smooth))
    }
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

    /// The recording that was named, or else the level's own demo, or else the campaign's first.
    fn recording(&self, campaign: &Campaign) -> Result<Option<Playback>> {
        if let Some(name) = &self.demo {
            let (storage, pack) = (host::open().storage(), self.pack.clone());
            return Playback::named(&*storage, name, campaign.clone(), pack).map(Some);
        }
        let demo = |number| Playback::demo(campaign.clone(), number, None);
        let is_of_level = |demo: &Playback| demo.game.level_number() == self.plan.map.number();
        let own = (1..)
            .map_while(|number| demo(number).ok())
            .find(is_of_level);
        let chosen = own.map_or_else(|| demo(1), Ok).inspect_err(|cause| {
            console::tell(format_args!(
                "no played frame is timed: {cause:#}; name a recording with --demo"
            ));
        });
        Ok(chosen.ok())
    }

    fn race(&self) -> Result<Results> {
        let (plan, campaign) = (&self.plan, self.plan.map.campaign()?);
        let (course, [width, height]) = (Course::load(plan, &campaign)?, plan.size);
        let recording = self.recording(&campaign)?;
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
            others.extend(simd_renderers().into_iter().map(|(level, renderer)| {
                cpu::whole_frame(&format!("cpu_{}", level.to_lowercase()), renderer)
            }));
        }
        if let Some(rig) = &rig {
            match mesh::contenders(rig, &course.lap(0), plan.is_smooth(&course.level)) {
                Ok(meshes) => others.extend(meshes),
                Err(cause) => console::tell(format_args!("gpu_mesh is left out: {cause:#}")),
            }
        }
        others.extend(self.peer.as_deref().map(peer::contender).transpose()?);
        let mut race = Race::new(&course, rig.as_ref(), others)?;
        race.results.cpu = has_cpu.then(|| Renderer::cpu().name().into());
        let played_frames = recording.as_ref().map_or(0, |_| plan.frames.into());
        let progress = console::progress(race.steps_left.len() as u64 + played_frames);
        while block_on(race.step())? {
            progress.inc(1);
        }
        let mut results = race.into_results();
        if let Some(playback) = recording {
            let level = playback.game.level().name();
            results.recording = Some(format!("{}, in {level}", playback.name));
            let mut race = PlayedRace::new(plan, playback, rig.as_ref(), has_cpu)?;
            race.run(&mut results, || progress.inc(1))?;
        }
        Ok(results)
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
