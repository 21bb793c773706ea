//! The device, and the textures and buffers made on it.

mod choice;
mod collapse;

use std::sync::{Arc, Mutex, PoisonError};

use glam::UVec2;
use wgpu::util::DeviceExt;

use super::pipeline::PipelineCache;

/// The graphics device could not be had, or has failed.
#[derive(Clone, Debug, thiserror::Error)]
pub enum GpuError {
    #[error(
        "no graphics adapter can run Ergosphere ({0}).\n\
         It needs Vulkan, Metal or DirectX 12: install or update your graphics driver. On Debian or Ubuntu,\n\
         `sudo apt install mesa-vulkan-drivers libvulkan1` also gives one that needs no graphics card"
    )]
    NoAdapter(String),
    #[error("no graphics adapter is called `{wanted}`; `ergosphere adapters` lists these: {known}")]
    UnknownAdapter { wanted: String, known: String },
    #[error("the graphics device was lost, as when its driver restarts or one frame takes too long")]
    Lost,
    #[error("the graphics adapter ran out of memory; try a smaller size or a smaller sky image")]
    OutOfMemory,
    #[error("the graphics adapter failed: {0}")]
    Failed(String),
}

impl GpuError {
    /// Why no device could be opened.
    pub fn of_refusal(cause: impl ToString) -> Self {
        let message = cause.to_string();
        Self::NoAdapter(message.clone()).unless_out_of_memory(&message)
    }

    /// wgpu refuses or gives up a device that has no memory for its own needs, and only the message tells.
    fn unless_out_of_memory(self, message: &str) -> Self {
        if message.contains("memory") { Self::OutOfMemory } else { self }
    }
}

/// A device with its compiled pipelines. Clones share both.
#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub(super) pipelines: Arc<PipelineCache>,
    first_error: Arc<Mutex<Option<GpuError>>>,
}

impl Gpu {
    /// Opens [`Self::best_adapter`], without a window.
    pub fn headless() -> Result<Self, GpuError> {
        Self::open(Self::best_adapter()?)
    }

    /// Opens a device of its own on an adapter, so that its work neither waits for another's nor brings it down.
    pub fn open(adapter: wgpu::Adapter) -> Result<Self, GpuError> {
        let opened = pollster::block_on(adapter.request_device(&Self::device_descriptor(&adapter)));
        let (device, queue) = opened.map_err(GpuError::of_refusal)?;
        Ok(Self::adopt(adapter, device, queue))
    }

    /// What to ask of an adapter: baseline features, and all the room that it has.
    pub fn device_descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() }
    }

    /// Takes over a device made with [`Self::device_descriptor`]. Its errors then come from [`Self::check`].
    pub fn adopt(adapter: wgpu::Adapter, device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let first_error = Arc::new(Mutex::new(None));
        let (slot, key) = (Arc::clone(&first_error), collapse::DeviceKey::of(&device));
        let record = move |error: GpuError| {
            if matches!(error, GpuError::Lost | GpuError::OutOfMemory) {
                key.record(&error);
            }
            slot.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
        };
        let record_loss = record.clone();
        device.set_device_lost_callback(move |_, message| record_loss(GpuError::Lost.unless_out_of_memory(&message)));
        device.on_uncaptured_error(Arc::new(move |error| match error {
            wgpu::Error::OutOfMemory { .. } => record(GpuError::OutOfMemory),
            other => record(GpuError::Failed(other.to_string())),
        }));
        Self { adapter, device, queue, pipelines: Arc::default(), first_error }
    }

    pub fn name(&self) -> String {
        self.adapter.get_info().name
    }

    /// Takes the first error since the last call.
    pub fn check(&self) -> Result<(), GpuError> {
        self.first_error.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }

    /// Waits for all the work submitted so far.
    pub fn wait(&self) -> Result<(), GpuError> {
        let waited = self.device.poll(wgpu::PollType::wait_indefinitely());
        self.check()?;
        waited.map(|_| ()).map_err(|error| GpuError::Failed(error.to_string()))
    }

    /// Gives another thread a way to wait for the work submitted so far. A failure shows in [`Self::check`].
    pub fn waiter(&self) -> impl FnOnce() + Send + use<> {
        let (device, submission_index) = (self.device.clone(), Some(self.queue.submit([])));
        move || _ = device.poll(wgpu::PollType::Wait { submission_index, timeout: None })
    }

    /// A texture that shaders read and write, that can be drawn into, and that can be read back.
    pub fn target(&self, label: &str, size: UVec2, format: wgpu::TextureFormat) -> wgpu::TextureView {
        self.layered_target(label, size, 1, format)
    }

    /// A [`Self::target`] that is an array if it has more than one layer.
    pub fn layered_target(
        &self,
        label: &str,
        size: UVec2,
        layers: u32,
        format: wgpu::TextureFormat,
    ) -> wgpu::TextureView {
        use wgpu::TextureUsages as Usage;
        let usage = Usage::TEXTURE_BINDING
            | Usage::STORAGE_BINDING
            | Usage::RENDER_ATTACHMENT
            | Usage::COPY_SRC
            | Usage::COPY_DST;
        let descriptor = texture_descriptor(label, size, layers, 1, format, usage);
        self.device.create_texture(&descriptor).create_view(&Default::default())
    }

    /// A read-only texture. `texels` holds its mip levels one after another, from the largest.
    pub fn table<T: bytemuck::Pod>(
        &self,
        label: &str,
        size: UVec2,
        mip_levels: u32,
        format: wgpu::TextureFormat,
        texels: &[T],
    ) -> wgpu::TextureView {
        let reading = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::STORAGE_BINDING;
        let usage = reading & format.guaranteed_format_features(wgpu::Features::empty()).allowed_usages;
        let descriptor = texture_descriptor(label, size, 1, mip_levels, format, usage);
        let order = wgpu::util::TextureDataOrder::MipMajor;
        let texture =
            self.device.create_texture_with_data(&self.queue, &descriptor, order, bytemuck::cast_slice(texels));
        texture.create_view(&Default::default())
    }

    /// A zeroed storage buffer, which can also hold the arguments of an indirect call.
    pub fn storage(&self, label: &str, bytes: u64) -> wgpu::Buffer {
        use wgpu::BufferUsages as Usage;
        let usage = Usage::STORAGE | Usage::INDIRECT | Usage::COPY_DST | Usage::COPY_SRC;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: bytes,
            usage,
            mapped_at_creation: false,
        })
    }

    /// A sampler that filters linearly within and between mip levels.
    pub fn sampler(&self, address_mode: wgpu::AddressMode) -> wgpu::Sampler {
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: address_mode,
            address_mode_v: address_mode,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        })
    }
}

pub(super) fn texture_descriptor(
    label: &str,
    size: UVec2,
    layers: u32,
    mip_level_count: u32,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: layers },
        mip_level_count,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

/// The width and height of a view's texture.
pub fn size_of_target(target: &wgpu::TextureView) -> UVec2 {
    UVec2::new(target.texture().width(), target.texture().height())
}
