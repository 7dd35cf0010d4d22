//! An open device, and all the ways in which it may fail.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use futures_channel::oneshot;
use wgpu::{
    Adapter, Buffer, Device, DeviceType, ErrorFilter, Features, Instance, MemoryHints, Queue,
};

use super::adapter::{check, choose_adapter_async, name_of, name_of_device, ranked_adapters};
use crate::Error;
use crate::error::Result;
use crate::waiting::{IN_PAGE, block_on};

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
    /// The first error that a browser has announced, and that no guard has yet reported.
    late_error: Arc<Mutex<Option<wgpu::Error>>>,
}

/// What a device failed to do. Each error names the adapter.
#[derive(Debug, Clone, thiserror::Error)]
pub enum GpuFault {
    /// wgpu refused a call, as it may while a window is being resized.
    #[error(transparent)]
    Refused(Error),
    /// The device is lost or out of memory, or its driver has failed.
    #[error(transparent)]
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
        block_on(Self::open_async(adapter, memory_hints, Features::empty()))
    }

    /// The same, with those of the `wanted` features that the adapter has. A browser's adapter
    /// opens only one device.
    pub async fn open_async(
        adapter: &Adapter,
        memory_hints: MemoryHints,
        wanted: Features,
    ) -> Result<Self> {
        check(adapter)?;
        let request = wgpu::DeviceDescriptor {
            required_features: adapter.features() & wanted,
            required_limits: adapter.limits(),
            memory_hints,
            ..Default::default()
        };
        let name = name_of(&adapter.get_info());
        let blame = |cause: Error| cause.at(format_args!("{name} does not start"));
        let opening = survive(|| adapter.request_device(&request)).map_err(blame)?;
        let (device, queue) = opening.await.map_err(one_line).map_err(blame)?;
        let gpu = Self {
            name: name_of_device(&device),
            device,
            queue,
            loss: Arc::default(),
            late_error: Arc::default(),
        };
        gpu.listen_for_faults();
        Ok(gpu)
    }

    /// A device that no other renderer has, on the best adapter.
    pub(crate) async fn open_unshared() -> Result<Self> {
        let adapter = choose_adapter_async(&new_instance(), None).await?;
        Self::open_async(&adapter, MemoryHints::MemoryUsage, Features::empty()).await
    }

    fn listen_for_faults(&self) {
        let (loss, late_error) = (self.loss.clone(), self.late_error.clone());
        self.device
            .set_device_lost_callback(move |_, cause| drop(loss.set(cause)));
        if IN_PAGE {
            self.device.on_uncaptured_error(Arc::new(move |cause| {
                lock(&late_error).get_or_insert(cause);
            }));
        }
    }

    /// Does some work on the device, and reports the gravest thing that went wrong in it.
    ///
    /// A browser finds errors only after we have returned. In a page, this reports those that it
    /// has announced so far, which are of earlier work.
    pub fn guard<T>(&self, work: impl FnOnce() -> T) -> Result<T, GpuFault> {
        if IN_PAGE {
            let done = work();
            return self.verdict(None, None).map(|()| done);
        }
        pollster::block_on(self.guard_async(work))
    }

    /// The same, but in a page it waits to hear of this very work.
    pub async fn guard_async<T>(&self, work: impl FnOnce() -> T) -> Result<T, GpuFault> {
        // Scopes belong to a thread and end in order, so none may be open across an `await`.
        let (outcome, reports) = {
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
            (outcome, [validity.pop(), memory.pop(), internal.pop()])
        };
        let [invalid, memory, internal] = reports;
        let (invalid, memory, internal) = (invalid.await, memory.await, internal.await);
        let failure = memory.or(internal).map(one_line);
        match outcome {
            Ok(done) => self.verdict(failure, invalid).map(|()| done),
            Err(panic) => Err(self.failure(failure.unwrap_or(panic))),
        }
    }

    /// The gravest of a loss, a failure and a refusal. An earlier error is the likelier cause.
    fn verdict(
        &self,
        failure: Option<Error>,
        refusal: Option<wgpu::Error>,
    ) -> Result<(), GpuFault> {
        let (failure, refusal) = match lock(&self.late_error).take() {
            Some(late @ wgpu::Error::Validation { .. }) => (failure, Some(late)),
            Some(late) => (Some(one_line(late)), refusal),
            None => (failure, refusal),
        };
        match (self.loss(), failure, refusal) {
            (Some(loss), ..) => Err(loss),
            (None, Some(cause), _) => Err(self.failure(cause)),
            (None, None, Some(cause)) => Err(GpuFault::Refused(one_line(cause).at(&self.name))),
            (None, None, None) => Ok(()),
        }
    }

    fn loss(&self) -> Option<GpuFault> {
        let detail = match self.loss.get()?.as_str() {
            "" => String::new(),
            cause => format!(" ({cause})"),
        };
        let message = format!("{} was lost{detail}", self.name);
        Some(GpuFault::Failed(Error::new(message)))
    }

    /// Once the device is lost, that is the cause of every failure.
    fn failure(&self, cause: impl ToString) -> GpuFault {
        self.loss()
            .unwrap_or_else(|| GpuFault::Failed(one_line(cause).at(&self.name)))
    }

    /// Waits until all that was submitted is done.
    pub async fn finish(&self) -> Result<(), GpuFault> {
        let (sender, done) = oneshot::channel();
        self.queue
            .on_submitted_work_done(move || _ = sender.send(()));
        self.answer(done).await?;
        self.verdict(None, None)
    }

    /// Waits for a buffer, and lends its first `size` bytes to `take`. After a fault, or if the
    /// future is dropped, the buffer is of no more use.
    pub async fn read(
        &self,
        buffer: &Buffer,
        size: u64,
        take: impl FnOnce(&[u8]),
    ) -> Result<(), GpuFault> {
        let (sender, mapping) = oneshot::channel();
        let tell = move |outcome| _ = sender.send(outcome);
        self.guard(|| buffer.map_async(wgpu::MapMode::Read, ..size, tell))?;
        (self.answer(mapping).await?).map_err(|cause| self.failure(cause))?;
        let taken = self.guard(|| {
            let mapped = buffer.get_mapped_range(..size);
            mapped.map(|bytes| take(&bytes)).map(|()| buffer.unmap())
        });
        taken?.map_err(|cause| self.failure(cause))
    }

    /// What a callback sends. A browser runs callbacks by itself, and elsewhere a poll does, which
    /// may be another thread's.
    async fn answer<T>(&self, callback: oneshot::Receiver<T>) -> Result<T, GpuFault> {
        if !IN_PAGE {
            survive(|| self.device.poll(wgpu::PollType::wait_indefinitely()))
                .and_then(|polled| polled.map_err(one_line))
                .map_err(|cause| self.failure(cause))?;
        }
        callback.await.map_err(|cause| self.failure(cause))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn new_instance() -> Instance {
    Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env())
}

/// Turns a panic into an error. wgpu panics if a device is lost while it is polled, if a surface
/// that failed to configure is used, and at many faults of an OpenGL driver. In a page, a
/// panic cannot be caught.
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
        let adapters = survive(|| ranked_adapters(&new_instance(), None))??;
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
        let mut kept = lock(&self.gpu);
        kept.take_if(|gpu| gpu.loss.get().is_some());
        if let Some(gpu) = &*kept {
            return Ok(gpu.clone());
        }
        let opened = Gpu::open(&self.adapter, MemoryHints::MemoryUsage)?;
        Ok(kept.insert(opened).clone())
    }
}
