//! Displays on a real window, with faults dealt to them.

use gridcast::{Camera, Scene, View};
use wgpu::CurrentSurfaceTexture::{
    Lost, Occluded, Outdated, Suboptimal, Success, Timeout, Validation,
};
use winit::dpi::PhysicalSize;
use winit::event_loop::EventLoop;
use winit::platform::x11::EventLoopBuilderExtX11;

use super::*;
use crate::host::{Fault, Queueing};

const SIZE: [u32; 2] = [64, 40];
const QUEUEING: Queueing = Queueing {
    vsync: false,
    latency: 1,
};

/// The X server is named by the environment, so the test runs itself again under one.
fn under_xvfb(name: &str, test: impl FnOnce(Displays)) {
    if std::env::var_os("GRIDCAST_UNDER_XVFB").is_none() {
        let mut again = std::process::Command::new("xvfb-run");
        again.arg("-a").arg(std::env::current_exe().unwrap());
        again.args(["--ignored", name]);
        let output = again.env("GRIDCAST_UNDER_XVFB", "1").output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        return assert!(said.contains("ok. 1 passed"), "{said}\n{output:?}");
    }
    let mut events = EventLoop::builder();
    let events = events.with_x11().with_any_thread(true).build().unwrap();
    let attributes = Window::default_attributes().with_inner_size(PhysicalSize::<u32>::from(SIZE));
    #[allow(deprecated, reason = "the test needs a window but no events")]
    let window = Arc::new(events.create_window(attributes).unwrap());
    test(Displays::new(
        Backend::Gpu,
        window,
        events.owned_display_handle(),
    ));
}

fn show_at(display: &mut dyn Display, [width, height]: [u32; 2], x: f64) -> Result<bool, Fault> {
    let view = View::new(width, height, Camera::at(x, 1.5));
    display.show(&Scene::new(4, 4).unwrap(), &view, QUEUEING)
}

fn show(display: &mut dyn Display) -> Result<bool, Fault> {
    show_at(display, SIZE, 1.5)
}

/// What ends a display that shows no more frames.
fn ending(mut show: impl FnMut() -> Result<bool, Fault>) -> String {
    let mut outcomes = (0..100).map(|_| show());
    match outcomes.find(|outcome| !matches!(outcome, Ok(false))) {
        Some(Err(Fault::Display(cause))) => cause.to_string(),
        other => panic!("{other:?}"),
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn drawing_resumes_after_each_surface_fault_and_each_refused_view() {
    under_xvfb("after_each_surface_fault", |mut displays| {
        let mut gpu = displays.open_gpu().unwrap();
        for fault in [Timeout, Occluded, Outdated, Lost, Validation] {
            assert!(gpu.unpack(fault).is_err());
            assert!(show(&mut gpu).unwrap());
        }
        let Ok(Success(target)) = gpu.acquire(SIZE, QUEUEING) else {
            panic!("no frame")
        };
        assert!(gpu.unpack(Suboptimal(target)).is_ok());
        assert!(show(&mut gpu).unwrap());

        // More of them than the swap chain has images.
        for _ in 0..8 {
            let refusal = show_at(&mut gpu, SIZE, f64::NAN);
            assert!(matches!(refusal, Err(Fault::View(_))), "{refusal:?}");
        }
        assert!(show(&mut gpu).unwrap());
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_destroyed_device_is_opened_again_and_at_last_gives_way_to_the_cpu() {
    under_xvfb("a_destroyed_device_is_opened_again", |mut displays| {
        let mut gpu = displays.open_gpu().unwrap();
        let name = gpu.name().to_owned();
        assert!(show(&mut gpu).unwrap());
        gpu.device().destroy();
        let cause = ending(|| show(&mut gpu));
        assert!(cause.ends_with("was lost"), "{cause}");

        let mut display = displays.replace(Box::new(gpu), true).unwrap();
        assert_eq!(display.name(), name);
        while display.has_vsync() {
            assert!(show(&mut *display).unwrap());
            display = displays.replace(display, false).unwrap();
        }
        assert_eq!(display.name(), Renderer::cpu().name());
        assert!(show(&mut *display).unwrap());
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_first_configure_that_fails_is_no_panic() {
    under_xvfb("a_first_configure_that_fails", |mut displays| {
        let mut lost = displays.open_gpu().unwrap();
        lost.device().destroy();
        assert!(ending(|| show(&mut lost)).ends_with("was lost"));
        drop(lost);

        let mut refusing = displays.open_gpu().unwrap();
        let too_wide = [refusing.max_side().unwrap() + 1, 1];
        let cause = ending(|| show_at(&mut refusing, too_wide, 1.5));
        assert!(cause.contains("Surface::configure"), "{cause}");
    });
}
