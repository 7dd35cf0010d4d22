//! Finds an adapter, and opens the one device that a process shares.

use std::sync::OnceLock;

use wgpu::{Adapter, Device, DeviceType, Instance, Queue, Surface};

use crate::Error;
use crate::error::Result;

/// Picks the best adapter that has compute shaders and can present to `surface`, if one is given.
///
/// A separate card comes before a built-in one, and software last. `WGPU_ADAPTER_NAME` narrows the
/// choice to names that contain it, in any case. This blocks, so it is not for the browser.
pub fn choose_adapter(instance: &Instance, surface: Option<&Surface<'_>>) -> Result<Adapter> {
    let wanted = std::env::var("WGPU_ADAPTER_NAME").unwrap_or_default();
    let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    adapters.retain(|adapter| {
        adapter
            .get_downlevel_capabilities()
            .flags
            .contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
            && surface.is_none_or(|surface| adapter.is_surface_supported(surface))
    });
    let names: Vec<String> = adapters
        .iter()
        .map(|adapter| adapter.get_info().name)
        .collect();
    adapters.retain(|adapter| {
        adapter
            .get_info()
            .name
            .to_lowercase()
            .contains(&wanted.to_lowercase())
    });
    let best = adapters.into_iter().min_by_key(|adapter| {
        let info = adapter.get_info();
        let kinds = [
            DeviceType::DiscreteGpu,
            DeviceType::IntegratedGpu,
            DeviceType::VirtualGpu,
            DeviceType::Other,
            DeviceType::Cpu,
        ];
        (
            kinds.iter().position(|&kind| kind == info.device_type),
            info.backend == wgpu::Backend::Gl,
        )
    });
    best.ok_or_else(|| match names.is_empty() {
        true => {
            let narrowed = std::env::var("WGPU_BACKEND")
                .map(|backend| format!(" with WGPU_BACKEND={backend}"))
                .unwrap_or_default();
            Error::new(format_args!(
                "no GPU adapter was found{narrowed}; Mesa has a software one (on Debian, mesa-vulkan-drivers)"
            ))
        }
        false => Error::new(format_args!("WGPU_ADAPTER_NAME is {wanted:?}, but the adapters are {names:?}")),
    })
}

pub fn shared_adapter() -> Result<&'static Adapter> {
    static ADAPTER: OnceLock<Result<Adapter>> = OnceLock::new();
    let choose = || {
        choose_adapter(
            &Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()),
            None,
        )
    };
    ADAPTER.get_or_init(choose).as_ref().map_err(Error::clone)
}

/// Some drivers crash when threads open and close devices at once, as parallel tests would.
pub fn shared_device() -> Result<&'static (Device, Queue)> {
    static DEVICE: OnceLock<Result<(Device, Queue)>> = OnceLock::new();
    let open = || {
        let adapter = shared_adapter()?;
        let request = wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        pollster::block_on(adapter.request_device(&request))
            .map_err(|cause| Error::new(cause).at(adapter.get_info().name))
    };
    DEVICE.get_or_init(open).as_ref().map_err(Error::clone)
}
