//! How a renderer that chooses for itself moves on from a GPU that fails.

use std::collections::VecDeque;

use super::gpu::device::SharedAdapter;
use super::gpu::offscreen::Offscreen;
use super::{Backend, Renderer};
use crate::Error;

/// The adapters that a renderer has yet to try. After them comes the CPU.
pub(super) struct Spares {
    adapters: VecDeque<&'static SharedAdapter>,
    /// Hears of each adapter that is given up.
    tell: fn(&Error),
}

impl Spares {
    /// Every hardware adapter, best first.
    pub(super) fn hardware(tell: fn(&Error)) -> Self {
        let all = SharedAdapter::all().unwrap_or_default();
        let adapters = all.iter().filter(|adapter| adapter.is_hardware()).collect();
        Self { adapters, tell }
    }

    /// A renderer on the first that starts, which keeps the rest.
    pub(super) fn into_renderer(mut self) -> Renderer {
        while let Some(adapter) = self.adapters.pop_front() {
            match Offscreen::open(adapter) {
                Ok(offscreen) => {
                    return Renderer {
                        spares: Some(self),
                        ..Renderer::on_gpu(offscreen)
                    };
                }
                Err(cause) => (self.tell)(&cause),
            }
        }
        Renderer::cpu()
    }
}

impl Renderer {
    pub(super) fn on_gpu(offscreen: Offscreen) -> Self {
        Self::new(offscreen.name().into(), Backend::Gpu(Box::new(offscreen)))
    }

    /// Gives up a GPU that has failed for the next, or for the CPU. A renderer that was asked for
    /// by name has no spares, and passes the failure on.
    pub(super) fn fall_back(&mut self, cause: Error) -> Result<(), Error> {
        let Some(spares) = self.spares.take() else {
            return Err(cause);
        };
        (spares.tell)(&cause);
        *self = spares.into_renderer();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;
    use crate::render::gpu::device::GpuFault;
    use crate::{Camera, Campaign, Frame, Look, View};

    thread_local! {
        static TOLD: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
    }

    /// The best adapter, with a device that no other test has.
    fn own_adapter() -> &'static SharedAdapter {
        &SharedAdapter::find().unwrap().leak()[0]
    }

    fn choosing_among(adapters: &[&'static SharedAdapter]) -> Renderer {
        let spares = Spares {
            adapters: adapters.iter().copied().collect(),
            tell: |cause| TOLD.with_borrow_mut(|told| told.push(cause.to_string())),
        };
        spares.into_renderer()
    }

    fn first_view(renderer: &mut Renderer) -> Result<Frame, Error> {
        let level = Campaign::built_in().level(1, 3)?;
        let view = level.view(48, 30, level.start(), Look::Classic);
        renderer.render(level.scene(), &view)
    }

    #[test]
    fn each_lost_device_gives_way_to_the_next_and_then_to_the_cpu() {
        let expected = first_view(&mut Renderer::reference());
        let [first, second] = [own_adapter(), own_adapter()];
        let mut renderer = choosing_among(&[first, second]);
        first.gpu().unwrap().device.destroy();
        assert!(first_view(&mut renderer) == expected);
        let gpu = second.gpu().unwrap();
        assert_eq!(renderer.name(), gpu.name);
        assert_eq!(TOLD.with_borrow(Vec::len), 1);

        gpu.device.destroy();
        assert!(first_view(&mut renderer) == expected);
        assert_eq!(renderer.name(), Renderer::cpu().name());
        let told = TOLD.take();
        assert!(told.len() == 2 && told[1].ends_with("was lost"), "{told:?}");
    }

    #[test]
    fn a_gpu_that_was_asked_for_reports_its_loss_and_can_be_opened_again() {
        let adapter = own_adapter();
        let open = || Renderer::on_gpu(Offscreen::open(adapter).unwrap());
        let mut renderer = open();
        adapter.gpu().unwrap().device.destroy();
        for _ in 0..2 {
            let message = first_view(&mut renderer).unwrap_err().to_string();
            assert!(message.ends_with("was lost"), "{message}");
        }
        assert!(first_view(&mut open()) == first_view(&mut Renderer::reference()));
    }

    #[test]
    fn a_view_that_no_renderer_can_draw_is_no_fault_of_the_gpu() {
        let mut renderer = choosing_among(&[own_adapter()]);
        let (name, scene) = (renderer.name().to_owned(), crate::Scene::new(4, 4).unwrap());
        let empty = View::new(0, 0, Camera::at(1.5, 1.5));
        assert!(renderer.render(&scene, &empty).is_err());
        assert_eq!((renderer.name(), TOLD.take()), (&*name, vec![]));
    }

    #[test]
    fn a_refusal_and_a_panic_come_back_as_one_line() {
        let gpu = SharedAdapter::all().unwrap()[0].gpu().unwrap();
        let refusal = gpu.guard(|| {
            gpu.device
                .create_shader_module(wgpu::ShaderModuleDescriptor {
                    label: None,
                    source: wgpu::ShaderSource::Wgsl("no shader".into()),
                })
        });
        assert!(
            matches!(refusal, Err(GpuFault::Refused(cause)) if !cause.to_string().contains('\n'))
        );
        let panic = gpu.guard::<()>(|| panic!("in the\n driver")).unwrap_err();
        assert!(panic.into_error().to_string().ends_with(": in the driver"));
        assert!(gpu.guard(|| ()).is_ok());
    }
}
