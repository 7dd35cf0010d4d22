//! An open device, and all the ways in which it may fail.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use wgpu::{Adapter, Device, DeviceType, ErrorFilter, Instance, MemoryHints, Queue};

use super::adapter::{check, name_of, ranked_adapters};
use crate::Error;
use crate::error::Result;

/// A driver's complaint may quote a whole shader.
const MOST_LETTERS: usize = 400;

/// A device whose failures come back as values. Clones share it.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// The adapter, in words.
    pub name: String,
    /// Its errors are caught only within [`Gpu::guard`].
    pub device: Device,
    /// The device's queue.
    pub queue: Queue,
    /// Why the device was lost, once it is.
    loss: Arc<OnceLock<String>>,
}

/// What a device failed to do. Each error names the adapter.
#[derive(Debug, Clone)]
pub enum GpuFault {
    /// wgpu refused a call, as it may while a window is being resized.
    Refused(Error),
    /// The device is lost or out of memory, or its driver has failed.
    Failed(Error),
}

impl GpuFault {
    /// The cause, of either kind.
    pub fn into_error(self) -> Error {
        let (Self::Refused(cause) | Self::Failed(cause)) = self;
        cause
    }
}

impl Gpu {
    /// Opens a device with all of the adapter's limits, unless those are too low.
    pub fn open(adapter: &Adapter, memory_hints: MemoryHints) -> Result<Self> {
        check(adapter)?;
        let name = name_of(&adapter.get_info());
        let request = wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            memory_hints,
            ..Default::default()
        };
        let (device, queue) = survive(|| pollster::block_on(adapter.request_device(&request)))
            .and_then(|opened| opened.map_err(one_line))
            .map_err(|cause| cause.at(format_args!("{name} does not start")))?;
        let loss = Arc::new(OnceLock::new());
        let on_loss = loss.clone();
        device.set_device_lost_callback(move |_, cause| drop(on_loss.set(cause)));
        Ok(Self {
            name,
            device,
            queue,
            loss,
        })
    }

    /// Does some work on the device, and reports the gravest thing that went wrong in it.
    pub fn guard<T>(&self, work: impl FnOnce() -> T) -> Result<T, GpuFault> {
        // A shader that the driver cannot compile is an internal error.
        let internal = self.device.push_error_scope(ErrorFilter::Internal);
        let memory = self.device.push_error_scope(ErrorFilter::OutOfMemory);
        let validity = self.device.push_error_scope(ErrorFilter::Validation);
        let outcome = survive(|| {
            let done = work();
            // wgpu drops the errors of a lost device, and may announce the loss only when polled.
            let _ = self.device.poll(wgpu::PollType::Poll);
            done
        });
        let [invalid, memory, internal] =
            [validity, memory, internal].map(|scope| pollster::block_on(scope.pop()));

        if let Some(cause) = self.loss.get() {
            let detail = match cause.as_str() {
                "" => String::new(),
                cause => format!(" ({cause})"),
            };
            let message = format!("{} was lost{detail}", self.name);
            return Err(GpuFault::Failed(Error::new(message)));
        }
        let failure = |cause: Error| GpuFault::Failed(cause.at(&self.name));
        match (memory.or(internal), outcome, invalid) {
            (Some(cause), ..) => Err(failure(one_line(cause))),
            (None, Err(panic), _) => Err(failure(panic)),
            (None, Ok(_), Some(cause)) => Err(GpuFault::Refused(one_line(cause).at(&self.name))),
            (None, Ok(done), None) => Ok(done),
        }
    }
}

/// Turns a panic into an error. wgpu panics if a device is lost while it is polled, if a surface
/// that failed to configure is used, and at many faults of an OpenGL driver.
pub fn survive<T>(work: impl FnOnce() -> T) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(panic.downcast_ref::<&str>().copied());
        one_line(message.unwrap_or("the driver failed"))
    })
}

fn one_line(cause: impl ToString) -> Error {
    let line = Vec::from_iter(cause.to_string().split_whitespace()).join(" ");
    Error::new(format_args!("{line:.MOST_LETTERS$}"))
}

/// An adapter, and the one device on it that all of a process's renderers use. Some drivers crash
/// when threads open and close devices at once, as parallel tests would.
pub struct SharedAdapter {
    adapter: Adapter,
    gpu: Mutex<Option<Gpu>>,
}

impl SharedAdapter {
    /// The machine's adapters, best first.
    pub fn all() -> Result<&'static [Self]> {
        static ALL: OnceLock<Result<Vec<SharedAdapter>>> = OnceLock::new();
        ALL.get_or_init(Self::find).as_deref().map_err(Error::clone)
    }

    /// The same, shared with no other caller.
    pub fn find() -> Result<Vec<Self>> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        let adapters = survive(|| ranked_adapters(&Instance::new(descriptor), None))??;
        let unopened = |adapter| Self {
            adapter,
            gpu: Mutex::default(),
        };
        Ok(adapters.into_iter().map(unopened).collect())
    }

    pub fn is_hardware(&self) -> bool {
        self.adapter.get_info().device_type != DeviceType::Cpu
    }

    /// Opens the device on first use, and again if it has been lost.
    pub fn gpu(&self) -> Result<Gpu> {
        let mut kept = self.gpu.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|gpu| gpu.loss.get().is_some());
        if let Some(gpu) = &*kept {
            return Ok(gpu.clone());
        }
        let opened = Gpu::open(&self.adapter, MemoryHints::MemoryUsage)?;
        Ok(kept.insert(opened).clone())
    }
}
