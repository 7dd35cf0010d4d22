//! The back ends, and the set-up that they share.

mod cpu;
#[cfg(feature = "gpu")]
mod fallback;
#[cfg(feature = "gpu")]
pub(crate) mod gpu;
pub(crate) mod job;
#[cfg(all(feature = "game", not(target_family = "wasm")))]
pub(crate) mod mesh;
pub(crate) mod reference;
pub(crate) mod setup;
pub(crate) mod window;
#[cfg(test)]
mod worked_example;

use crate::error::Result;
use crate::waiting::block_on;
use crate::{Error, Frame, Scene, View};
use job::Job;
use setup::Setup;

enum Backend {
    Reference,
    Cpu(Box<cpu::Cpu>),
    #[cfg(feature = "gpu")]
    Gpu(Box<gpu::offscreen::Offscreen>),
}

/// Why a back end drew nothing.
enum Failure {
    /// No renderer could draw this view.
    View(Error),
    /// Another renderer might.
    #[cfg(feature = "gpu")]
    Gpu(Error),
}

impl From<Error> for Failure {
    fn from(cause: Error) -> Self {
        Self::View(cause)
    }
}

/// Draws [`Frame`]s. Every kind of renderer draws the same bytes.
///
/// Keep one from frame to frame: it holds compiled shaders and baked light, and takes up only what
/// has changed in a scene.
///
/// ```
/// use gridcast::{Camera, Renderer, Scene, View};
/// let scene = Scene::new(8, 8)?;
/// let view = View::new(64, 40, Camera::at(1.5, 1.5));
/// assert_eq!(Renderer::cpu().render(&scene, &view)?, Renderer::reference().render(&scene, &view)?);
/// # Ok::<(), gridcast::Error>(())
/// ```
pub struct Renderer {
    name: String,
    setup: Setup,
    backend: Backend,
    /// What is to follow a GPU that the renderer chose for itself.
    #[cfg(feature = "gpu")]
    spares: Option<fallback::Spares>,
}

impl Renderer {
    /// A hardware GPU if there is one, else [`cpu`](Self::cpu), which beats a software adapter.
    ///
    /// A GPU that is too weak or does not start is passed over. If one fails later, the next adapter
    /// or the CPU takes over within the same frame, and [`name`](Self::name) changes. In a web page
    /// it is the CPU, as only the `async` calls can use a GPU there.
    pub fn auto() -> Self {
        Self::auto_telling(|_| {})
    }

    /// The same, and `tell` hears why each GPU was given up.
    pub(crate) fn auto_telling(tell: fn(&Error)) -> Self {
        #[cfg(feature = "gpu")]
        return fallback::Spares::hardware(tell).into_renderer();
        #[cfg(not(feature = "gpu"))]
        {
            let _ = tell;
            Self::cpu()
        }
    }

    /// The best adapter that starts, be it a software one. `WGPU_BACKEND`, `WGPU_ADAPTER_NAME` and
    /// `WGPU_POWER_PREF` steer the choice. All of a process's renderers on an adapter share one device.
    #[cfg(feature = "gpu")]
    pub fn gpu() -> Result<Self> {
        let adapters = gpu::device::SharedAdapter::all()?;
        gpu::adapter::first_good(adapters, gpu::offscreen::Offscreen::open).map(Self::on_gpu)
    }

    /// [`gpu`](Self::gpu) for a web page, which cannot block. Draw with
    /// [`render_async`](Self::render_async). Outside a page both work too, but hold up their thread.
    #[cfg(feature = "gpu")]
    pub async fn gpu_async() -> Result<Self> {
        if !crate::waiting::IN_PAGE {
            return Self::gpu();
        }
        let gpu = gpu::device::Gpu::open_unshared().await?;
        gpu::offscreen::Offscreen::on(gpu).map(Self::on_gpu)
    }

    /// The tuned CPU path, on rayon's current thread pool and the best SIMD that the machine has.
    pub fn cpu() -> Self {
        Self::on_cpu(cpu::Cpu::new(fearless_simd::Level::new(), None))
    }

    fn on_cpu(cpu: cpu::Cpu) -> Self {
        Self::new(cpu.name(), Backend::Cpu(Box::new(cpu)))
    }

    /// The specification: plain loops on one thread.
    pub fn reference() -> Self {
        Self::new("CPU reference".into(), Backend::Reference)
    }

    fn new(name: String, backend: Backend) -> Self {
        Self {
            name,
            setup: Setup::default(),
            backend,
            #[cfg(feature = "gpu")]
            spares: None,
        }
    }

    /// The adapter or the CPU path, in words.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Draws a frame. It fails only if the view is past a limit, or a GPU that was asked for gives out.
    pub fn render(&mut self, scene: &Scene, view: &View<'_>) -> Result<Frame> {
        let mut frame = Frame::default();
        self.render_into(scene, view, &mut frame).map(|()| frame)
    }

    /// [`render`](Self::render) for a web page, which cannot block on a GPU.
    pub async fn render_async(&mut self, scene: &Scene, view: &View<'_>) -> Result<Frame> {
        let mut frame = Frame::default();
        self.draw(scene, view, &mut frame).await.map(|()| frame)
    }

    /// Draws a frame over an old one of any size, reusing its memory.
    pub fn render_into(&mut self, scene: &Scene, view: &View<'_>, frame: &mut Frame) -> Result<()> {
        block_on(self.draw(scene, view, frame))
    }

    /// Draws with this back end, or with those that take over from it.
    pub(crate) async fn draw(
        &mut self,
        scene: &Scene,
        view: &View<'_>,
        frame: &mut Frame,
    ) -> Result<()> {
        match self.attempt(scene, view, frame).await {
            Ok(()) => Ok(()),
            Err(Failure::View(cause)) => Err(cause),
            #[cfg(feature = "gpu")]
            Err(Failure::Gpu(cause)) => {
                self.fall_back(cause)?;
                // Only a renderer that may block has spares.
                self.render_into(scene, view, frame)
            }
        }
    }

    async fn attempt(
        &mut self,
        scene: &Scene,
        view: &View<'_>,
        frame: &mut Frame,
    ) -> Result<(), Failure> {
        self.setup.prepare(scene, view)?;
        frame.reshape(view.size, view.depth);
        self.backend
            .draw(&self.setup.job(scene, view, false), &mut frame.pixels)
            .await?;
        if view.depth {
            self.backend
                .draw(&self.setup.job(scene, view, true), &mut frame.depths)
                .await?;
        }
        Ok(())
    }

    /// Does only the tuned CPU path's casting of a view's columns. Other renderers do nothing.
    pub(crate) fn cast_alone(&mut self, scene: &Scene, view: &View<'_>) -> Result<()> {
        self.setup.prepare(scene, view)?;
        if let Backend::Cpu(cpu) = &mut self.backend {
            cpu.cast_alone(&self.setup.job(scene, view, false));
        }
        Ok(())
    }

    /// One of each renderer that must equal the reference.
    pub(crate) fn every_fast_one() -> Result<Vec<Self>> {
        let mut renderers = vec![Self::cpu()];
        for (level, threads) in cpu::levels().into_iter().zip([1, 5, 2].into_iter().cycle()) {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .ok();
            renderers.push(Self::on_cpu(cpu::Cpu::new(level, pool)));
        }
        #[cfg(feature = "gpu")]
        renderers.push(Self::gpu()?);
        Ok(renderers)
    }

    /// The tuned CPU path at each SIMD level that the machine has, best first, with the level's name.
    pub(crate) fn at_each_simd_level() -> Vec<(String, Self)> {
        let open = |level| {
            (
                cpu::name_of(level),
                Self::on_cpu(cpu::Cpu::new(level, None)),
            )
        };
        cpu::levels().into_iter().map(open).collect()
    }

    /// Says where a GPU's records first differ from the reference's, if they do.
    pub(crate) async fn first_wrong_record(
        &mut self,
        scene: &Scene,
        view: &View<'_>,
    ) -> Option<String> {
        let view = view.with_supersampling(false).with_render_scale(1.0);
        self.setup.prepare(scene, &view).ok()?;
        match &mut self.backend {
            #[cfg(feature = "gpu")]
            Backend::Gpu(gpu) => {
                gpu.first_wrong_record(&self.setup.job(scene, &view, false))
                    .await
            }
            _ => None,
        }
    }
}

impl Backend {
    async fn draw(&mut self, job: &Job<'_>, picture: &mut [u32]) -> Result<(), Failure> {
        match self {
            Self::Reference => {
                let mut billboards = Vec::new();
                setup::sprites::project(job, &(), &mut billboards)?;
                reference::draw(job, &billboards, picture);
                Ok(())
            }
            Self::Cpu(cpu) => Ok(cpu.draw(job, picture, window::ChannelOrder::Frame)?),
            #[cfg(feature = "gpu")]
            Self::Gpu(gpu) => gpu.draw(job, picture).await,
        }
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Renderer")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}
