//! Recording passes, with resources bound by their names in the shader.

use std::cell::RefCell;

use glam::{UVec2, UVec3};

use super::pipeline::Compiled;
use super::uniforms::UniformPages;
use super::{Brush, Gpu, Kernel, Uniform, Uploaded};

/// Something that a shader can use.
pub trait Resource {
    fn binding(&self) -> wgpu::BindingResource<'_>;

    /// For a uniform, the names of its fields and its size in bytes.
    fn layout(&self) -> Option<(&[&str], u64)> {
        None
    }
}

impl Resource for wgpu::TextureView {
    fn binding(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::TextureView(self)
    }
}

impl Resource for wgpu::Sampler {
    fn binding(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::Sampler(self)
    }
}

impl Resource for wgpu::Buffer {
    fn binding(&self) -> wgpu::BindingResource<'_> {
        self.as_entire_binding()
    }
}

impl Resource for Uploaded {
    fn binding(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::Buffer(wgpu::BufferBinding {
            buffer: &self.page,
            offset: self.offset,
            size: Some(self.size),
        })
    }

    fn layout(&self) -> Option<(&[&str], u64)> {
        Some((self.fields, self.size.get()))
    }
}

/// A resource with the name of its WGSL variable. Those that an entry point does not use are passed over.
pub type Named<'a> = (&'static str, &'a dyn Resource);

/// How many workgroups a kernel runs in.
#[derive(Clone, Copy)]
pub enum Groups<'a> {
    Exactly(UVec3),
    /// As many as the first three words of a buffer say.
    CountedIn(&'a wgpu::Buffer),
}

impl Groups<'_> {
    /// Enough groups of 32x1 threads for one thread to each block. Working along rows suits a processor's caches.
    pub fn in_rows(blocks: UVec2) -> Self {
        Self::Exactly(blocks.with_x(blocks.x.div_ceil(32)).extend(1))
    }

    /// Enough groups of 8x8 threads for one thread to each texel.
    pub fn covering(size: UVec2) -> Self {
        Self::Exactly(size.map(|side| side.div_ceil(8)).extend(1))
    }
}

/// A list of passes, which run in order once submitted.
pub struct Recorder<'a> {
    pub gpu: &'a Gpu,
    /// Dispatches in a row share one, since each costs the driver command buffers of its own.
    compute_pass: Option<wgpu::ComputePass<'static>>,
    encoder: wgpu::CommandEncoder,
    uniforms: RefCell<UniformPages>,
}

impl<'a> Recorder<'a> {
    pub fn new(gpu: &'a Gpu) -> Self {
        let encoder = gpu.device.create_command_encoder(&Default::default());
        Self { gpu, compute_pass: None, encoder, uniforms: RefCell::default() }
    }

    pub fn submit(self) {
        drop(self.compute_pass);
        self.uniforms.into_inner().send(self.gpu);
        self.gpu.queue.submit([self.encoder.finish()]);
    }

    /// For copying and clearing.
    pub fn encoder(&mut self) -> &mut wgpu::CommandEncoder {
        self.compute_pass = None;
        &mut self.encoder
    }

    /// For this recorder's passes, and for those that are submitted after them.
    pub fn upload<T: Uniform>(&self, value: &T) -> Uploaded {
        self.uniforms.borrow_mut().add(self.gpu, value)
    }

    pub fn dispatch(&mut self, kernel: &Kernel, resources: &[Named<'_>], groups: Groups<'_>) {
        let compiled = self.gpu.pipelines.kernel(&self.gpu.device, kernel);
        let bind_group = self.bind(&compiled, resources);
        let pass = self
            .compute_pass
            .get_or_insert_with(|| self.encoder.begin_compute_pass(&Default::default()).forget_lifetime());
        pass.set_pipeline(&compiled.pipeline);
        pass.set_bind_group(0, bind_group.as_ref(), &[]);
        match groups {
            Groups::Exactly(count) => pass.dispatch_workgroups(count.x, count.y, count.z),
            Groups::CountedIn(buffer) => pass.dispatch_workgroups_indirect(buffer, 0),
        }
    }

    /// Draws over what the target holds. There are no instances, since software adapters are slow to start each one.
    pub fn draw(&mut self, brush: Brush, target: &wgpu::TextureView, resources: &[Named<'_>], vertices: u32) {
        let compiled = self.gpu.pipelines.brush(&self.gpu.device, brush, target.texture().format());
        let bind_group = self.bind(&compiled, resources);
        let mut pass = self.render_pass(target, wgpu::LoadOp::Load);
        pass.set_pipeline(&compiled.pipeline);
        pass.set_bind_group(0, bind_group.as_ref(), &[]);
        pass.draw(0..vertices, 0..1);
    }

    /// Copies the columns from `first` on, between textures of one size and format.
    pub fn copy_columns(&mut self, source: &wgpu::TextureView, target: &wgpu::TextureView, first: u32) {
        let (source, target) = (source.texture(), target.texture());
        let origin = wgpu::Origin3d { x: first.min(source.width()), y: 0, z: 0 };
        self.encoder().copy_texture_to_texture(
            wgpu::TexelCopyTextureInfo { origin, ..source.as_image_copy() },
            wgpu::TexelCopyTextureInfo { origin, ..target.as_image_copy() },
            wgpu::Extent3d { width: source.width() - origin.x, ..source.size() },
        );
    }

    /// Sets every channel of a target to 0.
    pub fn clear(&mut self, target: &wgpu::TextureView) {
        self.render_pass(target, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT));
    }

    fn render_pass(&mut self, view: &wgpu::TextureView, load: wgpu::LoadOp<wgpu::Color>) -> wgpu::RenderPass<'_> {
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        self.encoder().begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        })
    }

    fn bind<Pipeline>(&self, compiled: &Compiled<Pipeline>, resources: &[Named<'_>]) -> Option<wgpu::BindGroup> {
        let entries = compiled.slots.iter().map(|slot| {
            let found = resources.iter().find(|(name, _)| *name == slot.name);
            let (name, resource) = found.unwrap_or_else(|| panic!("nothing is bound to `{}`", slot.name));
            if let (Some((fields, size)), Some((shader_fields, shader_size))) = (resource.layout(), &slot.layout) {
                assert!(shader_fields == fields && *shader_size == size, "`{name}` differs between Rust and WGSL");
            }
            wgpu::BindGroupEntry { binding: slot.binding, resource: resource.binding() }
        });
        let entries: Vec<_> = entries.collect();
        let descriptor =
            wgpu::BindGroupDescriptor { label: None, layout: compiled.layout.as_ref()?, entries: &entries };
        Some(self.gpu.device.create_bind_group(&descriptor))
    }
}
