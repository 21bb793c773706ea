//! Surviving the collapse of a device. wgpu and egui answer several calls on a lost or full one only with a panic.

use std::fmt::Display;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use super::{Gpu, GpuError};

/// The devices that were lost or ran out of memory, in that order, each with the first cause.
static COLLAPSES: Mutex<Vec<(DeviceKey, GpuError)>> = Mutex::new(Vec::new());

/// Whether the front end's thread is unwinding from a collapse.
static IS_LEAVING: AtomicBool = AtomicBool::new(false);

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
            IS_LEAVING.store(true, Ordering::Relaxed);
            panic::resume_unwind(Box::new(()));
        }
    }

    /// Does a front end's work, and hands the cause to `recover` if a device's collapse ends it.
    /// Any other panic is a bug, and goes on as one. This replaces the panic hook, so call it once.
    pub fn catch_collapse<Error: Display>(
        work: impl FnOnce() -> Result<(), Error>,
        recover: impl Fn(GpuError) -> Result<(), Error> + Clone + Send + Sync + 'static,
    ) -> Result<(), Error> {
        let (report_bug, catcher, last_resort) = (panic::take_hook(), thread::current().id(), recover.clone());
        panic::set_hook(Box::new(move |panic| {
            match last_collapse().filter(|_| panic.location().is_some_and(|place| place.file().contains("wgpu"))) {
                None => report_bug(panic),
                // A job catches its own panic, and sends the user to the terminal.
                Some(cause) if thread::current().id() != catcher => eprintln!("note: {cause}"),
                // wgpu can panic again while it is dropped, and returning from here would then abort.
                Some(cause) if IS_LEAVING.swap(true, Ordering::Relaxed) => {
                    let outcome = last_resort(cause).inspect_err(|error| eprintln!("error: {error}"));
                    std::process::exit(outcome.is_err().into());
                }
                Some(_) => {}
            }
        }));
        panic::catch_unwind(AssertUnwindSafe(work))
            .unwrap_or_else(|panic| recover(last_collapse().unwrap_or_else(|| panic::resume_unwind(panic))))
    }
}
