//! Pipelines and tables, made when first used and kept for the life of the device.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::palette::Palette;
use super::shader::{Shader, Slot};

/// A compute entry point, with values for the shader's `override` constants.
/// Each set of values is a pipeline of its own, so a feature that is off costs nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Kernel {
    shader: &'static str,
    entry_point: &'static str,
    constants: Vec<(&'static str, u32)>,
}

impl Kernel {
    /// An entry point of `shaders/SHADER.wgsl`.
    pub fn new(shader: &'static str, entry_point: &'static str) -> Self {
        Self { shader, entry_point, constants: Vec::new() }
    }

    pub fn with(mut self, constant: &'static str, value: impl Into<u32>) -> Self {
        self.constants.push((constant, value.into()));
        self
    }
}

/// A vertex and a fragment entry point, which draw triangles without vertex buffers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Brush {
    pub shader: &'static str,
    pub vertex: &'static str,
    pub fragment: &'static str,
    pub blend: Option<wgpu::BlendState>,
}

pub(super) struct Compiled<Pipeline> {
    pub pipeline: Pipeline,
    pub layout: Option<wgpu::BindGroupLayout>,
    pub slots: Vec<Slot>,
}

type Shelf<Key, Value> = Mutex<HashMap<Key, Arc<Value>>>;

#[derive(Default)]
pub(super) struct PipelineCache {
    pub palette: OnceLock<Arc<Palette>>,
    modules: Shelf<&'static str, (Shader, wgpu::ShaderModule)>,
    kernels: Shelf<Kernel, Compiled<wgpu::ComputePipeline>>,
    brushes: Shelf<(Brush, wgpu::TextureFormat), Compiled<wgpu::RenderPipeline>>,
}

fn fetch<Key: Eq + std::hash::Hash, Value>(
    shelf: &Shelf<Key, Value>,
    key: Key,
    make: impl FnOnce() -> Value,
) -> Arc<Value> {
    Arc::clone(shelf.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert_with(|| Arc::new(make())))
}

impl PipelineCache {
    fn module(&self, device: &wgpu::Device, name: &'static str) -> Arc<(Shader, wgpu::ShaderModule)> {
        fetch(&self.modules, name, || {
            let shader = Shader::named(name);
            let source = wgpu::ShaderSource::Wgsl(shader.source.as_str().into());
            let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(name), source });
            (shader, module)
        })
    }

    pub fn kernel(&self, device: &wgpu::Device, kernel: &Kernel) -> Arc<Compiled<wgpu::ComputePipeline>> {
        fetch(&self.kernels, kernel.clone(), || {
            let (shader, module) = &*self.module(device, kernel.shader);
            let constants: Vec<(&str, f64)> =
                kernel.constants.iter().map(|&(name, value)| (name, value.into())).collect();
            let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(kernel.entry_point),
                layout: None,
                module,
                entry_point: Some(kernel.entry_point),
                compilation_options: wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() },
                cache: None,
            });
            let slots = shader.slots(&[kernel.entry_point]);
            Compiled { layout: (!slots.is_empty()).then(|| pipeline.get_bind_group_layout(0)), pipeline, slots }
        })
    }

    pub fn brush(
        &self,
        device: &wgpu::Device,
        brush: Brush,
        format: wgpu::TextureFormat,
    ) -> Arc<Compiled<wgpu::RenderPipeline>> {
        fetch(&self.brushes, (brush, format), || {
            let (shader, module) = &*self.module(device, brush.shader);
            let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(brush.fragment),
                layout: None,
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(brush.vertex),
                    compilation_options: Default::default(),
                    buffers: &[],
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(brush.fragment),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState {
                        format,
                        blend: brush.blend,
                        write_mask: wgpu::ColorWrites::ALL,
                    })],
                }),
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            });
            let slots = shader.slots(&[brush.vertex, brush.fragment]);
            Compiled { layout: (!slots.is_empty()).then(|| pipeline.get_bind_group_layout(0)), pipeline, slots }
        })
    }
}
