mod cpu;
mod gpu;
mod peer;
mod results;
mod textbook;
mod tour;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use gridcast::{Camera, View};

use super::options::{self, FilterName, LookArgs, MapArgs, RendererName};
use crate::console;
use results::Results;

/// Times each back end beside its limit and the baseline
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridcast bench
  gridcast bench ~/wolf3d --json
  gridcast bench --renderer cpu --filter mipmap --size 7680x4320")]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// The size in pixels
    #[arg(long, value_name = "WxH", default_value = "3840x2160", value_parser = options::size, allow_hyphen_values = true)]
    size: [u32; 2],
    /// How many views along the path are timed
    #[arg(long, value_name = "N", default_value_t = 100, allow_negative_numbers = true, value_parser = value_parser!(u32).range(1..=100_000))]
    frames: u32,
    #[command(flatten)]
    look: LookArgs,
    /// How textures are sampled [default: the look's]
    #[arg(long)]
    filter: Option<FilterName>,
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

/// Does one frame's work, and says how many milliseconds that took.
type Work<'a> = Box<dyn FnMut(Camera, &View<'_>) -> Result<f64> + 'a>;

struct Contender<'a> {
    name: &'static str,
    work: Work<'a>,
}

impl<'a> Contender<'a> {
    fn timed(
        name: &'static str,
        mut work: impl FnMut(Camera, &View<'_>) -> Result<()> + 'a,
    ) -> Self {
        let work: Work<'a> = Box::new(move |eye, view| {
            let start = Instant::now();
            work(eye, view).map(|()| start.elapsed().as_secs_f64() * 1e3)
        });
        Self { name, work }
    }
}

/// Runs every contender on each view in turn, so that a machine's moods fall on all alike.
fn race(
    contenders: &mut [Contender<'_>],
    views: &[(Camera, View<'_>)],
    results: &mut Results,
) -> Result<()> {
    let (progress, mut random) = (
        console::progress(views.len() as u64),
        fastrand::Rng::with_seed(1),
    );
    // The first frame compiles shaders, bakes light and touches fresh memory.
    for Contender { name, work } in &mut *contenders {
        work(views[0].0, &views[0].1).context(*name)?;
    }
    for (eye, view) in progress.wrap_iter(views.iter()) {
        // Whoever runs just before leaves the cache warm or cold.
        random.shuffle(contenders);
        for Contender { name, work } in &mut *contenders {
            results.add(name, work(*eye, view).context(*name)?);
        }
    }
    Ok(())
}

pub fn run(args: Args) -> Result<ExitCode> {
    ensure!(
        matches!(
            args.renderer,
            None | Some(RendererName::Gpu | RendererName::Cpu)
        ),
        "--renderer must be gpu or cpu"
    );
    let (campaign, number, [width, height]) = (args.map.campaign()?, args.map.number(), args.size);
    let (level, sprites) =
        args.map
            .with_sprites(&campaign, number, args.map.load_from(&campaign, number)?);
    let views = Vec::from_iter(tour::through(&level, args.frames).into_iter().map(|eye| {
        let view = level.view(width, height, eye, args.look.look(&level));
        let view = view
            .with_lens(args.look.lens(&level))
            .with_sprites(&sprites);
        (
            eye,
            args.filter
                .map_or(view, |filter| view.with_filter(filter.into())),
        )
    }));
    console::tell(format_args!(
        "timing {} views of {} at {width}x{height}",
        views.len(),
        level.name()
    ));

    let mut results = Results::new(level.name(), args.size);
    let rig = match args.renderer {
        Some(RendererName::Cpu) => None,
        Some(_) => Some(gpu::Rig::open(args.size).context("--renderer gpu")?),
        None => gpu::Rig::open(args.size)
            .inspect_err(|cause| console::tell(format_args!("the GPU is left out: {cause}")))
            .ok(),
    };
    let mut contenders = Vec::from_iter(rig.iter().flat_map(|rig| rig.contenders(level.scene())));
    if args.renderer != Some(RendererName::Gpu) {
        results.cpu = Some(gridcast::Renderer::cpu().name().into());
        contenders.extend(cpu::contenders(&level, args.size)?);
    }
    contenders.extend(args.peer.as_deref().map(peer::contender).transpose()?);
    race(&mut contenders, &views, &mut results)?;
    if let Some(rig) = &rig {
        rig.profile(
            level.scene(),
            views.iter().map(|(_, view)| view),
            &mut results,
        )?;
    }
    console::report(if args.json {
        results.json().to_string()
    } else {
        results.table()
    })?;
    Ok(ExitCode::SUCCESS)
}
