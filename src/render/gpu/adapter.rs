//! Finds the adapters, ranks them, and says which are too weak.

use wgpu::{
    Adapter, AdapterInfo, DeviceType, DownlevelFlags, Instance, Limits, PowerPreference, Surface,
};

use super::mirror::TABLE_WIDTH;
use super::pipelines::TABLES;
use super::shaders::ROWS_IN_WORKGROUP;
use super::stores::GROUP;
use crate::Error;
use crate::error::{Result, refuse};
use crate::waiting::{IN_PAGE, block_on};

/// What the busiest stage of the shaders binds.
const STORAGE_TEXTURES: u32 = 4;
const SAMPLED_TEXTURES: u32 = TABLES as u32 + 2;

/// Picks the best adapter that has all that the shaders need, and can present to `surface` if one
/// is given.
///
/// A separate card comes before a built-in one, unless `WGPU_POWER_PREF` is `low`, and software
/// comes last. `WGPU_ADAPTER_NAME` narrows the choice to names that contain it, in any case. This
/// blocks, so a web page needs [`choose_adapter_async`].
pub fn choose_adapter(instance: &Instance, surface: Option<&Surface<'_>>) -> Result<Adapter> {
    block_on(choose_adapter_async(instance, surface))
}

/// [`choose_adapter`] for a web page, though it works anywhere. A browser offers one adapter, and
/// is asked for its fastest.
pub async fn choose_adapter_async(
    instance: &Instance,
    surface: Option<&Surface<'_>>,
) -> Result<Adapter> {
    let adapters = rank_adapters(instance, surface).await?;
    first_good(adapters, |adapter| check(&adapter).map(|()| adapter))
}

/// The adapters that [`choose_adapter`] chooses among, best first. There is at least one, but it
/// may be too weak.
pub fn ranked_adapters(instance: &Instance, surface: Option<&Surface<'_>>) -> Result<Vec<Adapter>> {
    block_on(rank_adapters(instance, surface))
}

async fn rank_adapters(instance: &Instance, surface: Option<&Surface<'_>>) -> Result<Vec<Adapter>> {
    if IN_PAGE {
        return Ok(vec![ask_the_browser(instance).await?]);
    }
    let mut adapters = instance.enumerate_adapters(wgpu::Backends::all()).await;
    adapters.retain(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
    if adapters.is_empty() {
        let narrowed = std::env::var("WGPU_BACKEND")
            .map(|backend| format!(" with WGPU_BACKEND={backend}"))
            .unwrap_or_default();
        refuse!(
            "no GPU adapter was found{narrowed}; Mesa has a software one (on Debian, mesa-vulkan-drivers)"
        );
    }

    let name = |adapter: &Adapter| adapter.get_info().name;
    let names = Vec::from_iter(adapters.iter().map(name));
    let wanted = std::env::var("WGPU_ADAPTER_NAME").unwrap_or_default();
    let part = wanted.to_lowercase();
    adapters.retain(|adapter| name(adapter).to_lowercase().contains(&part));
    if adapters.is_empty() {
        refuse!("WGPU_ADAPTER_NAME is {wanted:?}, but the adapters are {names:?}");
    }

    let preference = PowerPreference::from_env().unwrap_or_default();
    adapters.sort_by_key(|adapter| {
        let info = adapter.get_info();
        rank(info.device_type, info.backend, preference)
    });
    Ok(adapters)
}

async fn ask_the_browser(instance: &Instance) -> Result<Adapter> {
    let fastest = wgpu::RequestAdapterOptions {
        power_preference: PowerPreference::HighPerformance,
        ..Default::default()
    };
    let adapter = instance.request_adapter(&fastest).await;
    adapter.map_err(|_| Error::new("this browser offers no WebGPU adapter"))
}

/// The first candidate that opens. If none does, the error is that of the first.
pub fn first_good<C, T>(
    candidates: impl IntoIterator<Item = C>,
    mut open: impl FnMut(C) -> Result<T>,
) -> Result<T> {
    let mut first_error = None;
    for candidate in candidates {
        match open(candidate) {
            Ok(opened) => return Ok(opened),
            Err(cause) => _ = first_error.get_or_insert(cause),
        }
    }
    Err(first_error.unwrap_or_else(|| Error::new("no GPU adapter was found")))
}

/// An adapter in words. One card may have several, by different back ends.
pub fn name_of(info: &AdapterInfo) -> String {
    match (info.backend, info.name.as_str()) {
        (wgpu::Backend::BrowserWebGpu, "") => "an unnamed adapter on WebGPU".into(),
        (wgpu::Backend::BrowserWebGpu, name) => format!("{name} on WebGPU"),
        (backend, name) => format!("{name} on {backend:?}"),
    }
}

/// The same, for an open device. Most browsers hide the model, and wgpu passes on nothing else, so
/// this asks them for its maker and family.
pub fn name_of_device(device: &wgpu::Device) -> String {
    #[cfg(target_family = "wasm")]
    if let Some(told) = device.as_webgpu().map(|device| device.adapter_info())
        && told.description().is_empty()
    {
        let name = format!("{} {}", told.vendor(), told.architecture());
        return name_of(&AdapterInfo {
            name: name.trim().into(),
            ..device.adapter_info()
        });
    }
    name_of(&device.adapter_info())
}

/// Refuses an adapter that cannot run the shaders.
pub fn check(adapter: &Adapter) -> Result<()> {
    let flags = adapter.get_downlevel_capabilities().flags;
    match shortfall(flags, &adapter.limits()) {
        Some(lack) => refuse!("{} is too weak: {lack}", name_of(&adapter.get_info())),
        None => Ok(()),
    }
}

/// The first thing that the shaders need and an adapter lacks.
fn shortfall(flags: DownlevelFlags, limits: &Limits) -> Option<String> {
    if !flags.contains(DownlevelFlags::COMPUTE_SHADERS) {
        return Some("it has no compute shaders".into());
    }
    let workgroup = (limits.max_compute_invocations_per_workgroup)
        .min(limits.max_compute_workgroup_size_x)
        .min(limits.max_compute_workgroup_size_y);
    #[rustfmt::skip]
    let needs = [
        ("texels along a texture's side", limits.max_texture_dimension_2d, TABLE_WIDTH),
        ("storage textures in a shader", limits.max_storage_textures_per_shader_stage, STORAGE_TEXTURES),
        ("sampled textures in a shader", limits.max_sampled_textures_per_shader_stage, SAMPLED_TEXTURES),
        ("invocations in a workgroup", workgroup, GROUP.max(ROWS_IN_WORKGROUP)),
    ];
    let (what, allowed, needed) = needs
        .into_iter()
        .find(|(_, allowed, needed)| allowed < needed)?;
    Some(format!(
        "it allows {allowed} {what}, and {needed} are needed"
    ))
}

/// The lowest is the best.
fn rank(kind: DeviceType, backend: wgpu::Backend, preference: PowerPreference) -> (u8, bool) {
    let place = match kind {
        DeviceType::IntegratedGpu if preference == PowerPreference::LowPower => 0,
        DeviceType::DiscreteGpu => 1,
        DeviceType::IntegratedGpu => 2,
        DeviceType::VirtualGpu => 3,
        DeviceType::Other => 4,
        DeviceType::Cpu => 5,
    };
    (place, backend == wgpu::Backend::Gl)
}

/// The device of [`Renderer::gpu`](crate::Renderer::gpu), for tests that run shaders of their own.
#[cfg(test)]
pub fn shared_device() -> Result<&'static (wgpu::Device, wgpu::Queue)> {
    use super::device::SharedAdapter;

    static DEVICE: std::sync::OnceLock<Result<(wgpu::Device, wgpu::Queue)>> =
        std::sync::OnceLock::new();
    let open = || {
        let gpu = first_good(SharedAdapter::all()?, SharedAdapter::gpu)?;
        Ok((gpu.device, gpu.queue))
    };
    DEVICE.get_or_init(open).as_ref().map_err(Error::clone)
}

#[cfg(test)]
mod tests {
    use wgpu::Backend::{Gl, Vulkan};
    use wgpu::DeviceType::{Cpu, DiscreteGpu, IntegratedGpu};

    use super::*;

    #[test]
    fn a_weak_adapter_is_told_by_what_it_lacks() {
        let lack = |limits| shortfall(DownlevelFlags::all(), &limits);
        assert_eq!(lack(Limits::defaults()), None);
        let raspberry_pi_4 = Limits {
            max_texture_dimension_2d: 4096,
            ..Limits::defaults()
        };
        assert_eq!(
            lack(raspberry_pi_4).unwrap(),
            "it allows 4096 texels along a texture's side, and 8192 are needed"
        );
        let few_images = Limits {
            max_storage_textures_per_shader_stage: 3,
            ..Limits::defaults()
        };
        assert!(lack(few_images).unwrap().contains("3 storage textures"));
        assert_eq!(
            shortfall(DownlevelFlags::empty(), &Limits::defaults()).unwrap(),
            "it has no compute shaders"
        );
    }

    #[test]
    fn a_separate_card_comes_first_unless_low_power_is_asked_for() {
        let (card, card_by_gl) = ((DiscreteGpu, Vulkan), (DiscreteGpu, Gl));
        let (built_in, software) = ((IntegratedGpu, Vulkan), (Cpu, Vulkan));
        let ranked = |preference| {
            let mut adapters = [software, card_by_gl, built_in, card];
            adapters.sort_by_key(|&(kind, backend)| rank(kind, backend, preference));
            adapters
        };
        assert_eq!(
            ranked(PowerPreference::None),
            [card, card_by_gl, built_in, software]
        );
        assert_eq!(
            ranked(PowerPreference::LowPower),
            [built_in, card, card_by_gl, software]
        );
    }

    #[test]
    fn the_first_that_opens_is_taken_and_else_the_first_is_blamed() {
        let open = |number: u32| match number {
            3.. => Ok(number),
            _ => Err(Error::new(number)),
        };
        assert_eq!(first_good([1, 3, 4], open), Ok(3));
        assert_eq!(first_good([1, 2], open), Err(Error::new(1)));
    }
}
