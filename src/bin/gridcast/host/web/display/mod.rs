//! Puts views on a canvas: with WebGPU while that works, and else from the CPU.

mod gpu;
mod software;

use anyhow::{Result, ensure};
use gridcast::Renderer;

use super::{Page, tell};
use crate::host::{Backend, Display};
use gpu::GpuDisplay;
use software::Software;

pub struct Displays {
    page: Page,
    /// Whether a GPU was asked for by name.
    insists_on_gpu: bool,
    in_use: InUse,
}

enum InUse {
    Gpu(Box<GpuDisplay>),
    Software(Box<Software>),
}

impl Displays {
    pub async fn open(page: Page, backend: Backend) -> Result<Self> {
        let insists_on_gpu = matches!(backend, Backend::Gpu);
        let in_use = match backend {
            Backend::Software(renderer) => InUse::software(&page, *renderer),
            Backend::Auto | Backend::Gpu => match GpuDisplay::open(&page, insists_on_gpu).await {
                Ok(display) => InUse::Gpu(display.into()),
                Err(cause) if insists_on_gpu => return Err(cause.context("--renderer gpu")),
                Err(cause) => {
                    tell(format_args!("no hardware GPU: {cause:#}"));
                    InUse::software(&page, Renderer::cpu())
                }
            },
        };
        Ok(Self {
            page,
            insists_on_gpu,
            in_use,
        })
    }

    pub fn in_use(&mut self) -> &mut dyn Display {
        match &mut self.in_use {
            InUse::Gpu(display) => &mut **display,
            InUse::Software(display) => &mut **display,
        }
    }

    pub fn is_on_gpu(&self) -> bool {
        matches!(self.in_use, InUse::Gpu(_))
    }

    /// Whether another frame would only lengthen the GPU's queue.
    pub fn is_behind(&self) -> bool {
        matches!(&self.in_use, InUse::Gpu(display) if display.is_behind())
    }

    /// The CPU takes over at once. A browser that has lost one device may refuse the site another.
    pub fn replace(&mut self, has_worked: bool) -> Result<()> {
        ensure!(
            self.is_on_gpu() && (has_worked || !self.insists_on_gpu),
            "nothing is left to draw with"
        );
        self.in_use = InUse::software(&self.page, Renderer::cpu());
        Ok(())
    }
}

impl InUse {
    fn software(page: &Page, renderer: Renderer) -> Self {
        Self::Software(Software::open(page.clone(), renderer).into())
    }
}
