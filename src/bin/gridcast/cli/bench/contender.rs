//! One way to draw a frame, and how it is timed.

use anyhow::Result;
use gridcast::internal::Gpu;
use gridcast::{Scene, View};
use web_time::Instant;

/// One view of the race.
pub struct Lap<'a> {
    pub scene: &'a Scene,
    pub view: View<'a>,
}

/// Does one frame's work. It gives the milliseconds, if it times itself.
type Work = Box<dyn FnMut(&Lap<'_>) -> Result<Option<f64>>>;

pub struct Contender {
    pub name: String,
    pub(super) work: Work,
    /// The frame is not done until this device is.
    pub(super) gpu: Option<Gpu>,
}

impl Contender {
    pub fn on_cpu(name: &str, mut work: impl FnMut(&Lap<'_>) -> Result<()> + 'static) -> Self {
        Self {
            name: name.into(),
            work: Box::new(move |lap| work(lap).map(|()| None)),
            gpu: None,
        }
    }

    pub fn on_gpu(
        name: &str,
        gpu: &Gpu,
        mut submit: impl FnMut(&Lap<'_>) -> Result<()> + 'static,
    ) -> Self {
        let guard = gpu.clone();
        let work = move |lap: &Lap<'_>| guard.guard(|| submit(lap))?;
        Self {
            gpu: Some(gpu.clone()),
            ..Self::on_cpu(name, work)
        }
    }

    /// The milliseconds that a lap takes.
    pub async fn time(&mut self, lap: &Lap<'_>) -> Result<f64> {
        let start = Instant::now();
        let own_time = (self.work)(lap)?;
        if let Some(gpu) = &self.gpu {
            gpu.finish().await?;
        }
        Ok(own_time.unwrap_or_else(|| start.elapsed().as_secs_f64() * 1e3))
    }
}
