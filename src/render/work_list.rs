//! Lists that one pass fills on the device and a later pass works through, with no read-back between.

use glam::UVec3;

use super::{Gpu, Groups, Kernel, Named, Recorder};

/// A count followed by that many words. Its WGSL side is `shaders/shared/work_list.wgsl`.
pub struct WorkList {
    pub items: wgpu::Buffer,
    groups: wgpu::Buffer,
}

impl WorkList {
    /// Threads in a group of a kernel that works through a list.
    pub const WORKERS: u32 = 64;

    pub fn new(gpu: &Gpu, label: &str, capacity: u32) -> Self {
        Self { items: gpu.storage(label, 4 * (u64::from(capacity) + 1)), groups: gpu.storage(label, 16) }
    }

    pub fn empty(&self, recorder: &mut Recorder<'_>) {
        recorder.encoder().clear_buffer(&self.items, 0, Some(4));
    }

    /// Runs a kernel with `threads_per_item` threads for each item. The kernel knows the list as `work`.
    pub fn dispatch(
        &self,
        recorder: &mut Recorder<'_>,
        kernel: &Kernel,
        resources: &[Named<'_>],
        threads_per_item: u32,
    ) {
        let count = Kernel::new("work_list", "count_groups").with("THREADS_PER_ITEM", threads_per_item);
        recorder.dispatch(&count, &[("work", &self.items), ("groups", &self.groups)], Groups::Exactly(UVec3::ONE));
        recorder.dispatch(kernel, &[resources, &[("work", &self.items)]].concat(), Groups::CountedIn(&self.groups));
    }
}
