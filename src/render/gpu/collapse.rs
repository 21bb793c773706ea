//! Surviving the collapse of a device. wgpu and egui answer several calls on a lost or full one only with a panic.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use super::{Gpu, GpuError};

/// The devices that were lost or ran out of memory, in that order, each with the first cause.
static COLLAPSES: Mutex<Vec<(DeviceKey, GpuError)>> = Mutex::new(Vec::new());

/// Names a device without keeping it alive, as a clone in its own callback would.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct DeviceKey(u64);

impl DeviceKey {
    pub(super) fn of(device: &wgpu::Device) -> Self {
        Self(BuildHasherDefault::<DefaultHasher>::new().hash_one(device))
    }

    pub(super) fn record(self, cause: &GpuError) {
        if !self.has_collapsed() {
            collapses().push((self, cause.clone()));
        }
    }

    fn has_collapsed(self) -> bool {
        collapses().iter().any(|(key, _)| *key == self)
    }
}

fn collapses() -> MutexGuard<'static, Vec<(DeviceKey, GpuError)>> {
    COLLAPSES.lock().unwrap_or_else(PoisonError::into_inner)
}

fn last_collapse() -> Option<GpuError> {
    collapses().last().map(|(_, cause)| cause.clone())
}

impl Gpu {
    /// Whether a device was lost or ran out of memory.
    pub fn has_collapsed(device: &wgpu::Device) -> bool {
        DeviceKey::of(device).has_collapsed()
    }

    /// Leaves for [`Self::catch_collapse`] if the device has collapsed, without waiting for wgpu to panic.
    pub fn leave_if_collapsed(device: &wgpu::Device) {
        if Self::has_collapsed(device) {
            panic::resume_unwind(Box::new(()));
        }
    }

    /// Does a front end's work, and turns the panics that follow a device's collapse into its cause.
    /// Any other panic is a bug, and goes on as one. This replaces the panic hook, so call it once.
    pub fn catch_collapse<T>(work: impl FnOnce() -> T) -> Result<T, GpuError> {
        let (report_bug, catcher) = (panic::take_hook(), thread::current().id());
        panic::set_hook(Box::new(move |panic| {
            match last_collapse().filter(|_| panic.location().is_some_and(|place| place.file().contains("wgpu"))) {
                None => report_bug(panic),
                // A job catches its own panic, and sends the user to the terminal.
                Some(cause) if thread::current().id() != catcher => eprintln!("note: {cause}"),
                Some(_) => {}
            }
        }));
        panic::catch_unwind(AssertUnwindSafe(work))
            .map_err(|panic| last_collapse().unwrap_or_else(|| panic::resume_unwind(panic)))
    }
}
