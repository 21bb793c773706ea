//! Paints the interface on a software adapter. That pays for every branch of egui's own shader, which reads nine
//! texels for each pixel, and so takes longer over the window than over a draft of the picture.

use std::mem::take;

use egui::epaint::{ClippedPrimitive, ClippedShape, Mesh, Primitive, Vertex};
use egui::{Rect, Shape};
use wgpu::util::DeviceExt;

pub struct SoftwarePainter {
    state: egui_wgpu::RenderState,
    blending: wgpu::RenderPipeline,
    /// For the viewports' pictures, which are opaque and the only textures that egui does not manage.
    covering: wgpu::RenderPipeline,
}

impl SoftwarePainter {
    /// Takes over from egui's painter, if the adapter is a software one.
    pub fn install(context: &egui::Context, state: &egui_wgpu::RenderState) {
        if state.adapter.get_info().device_type == wgpu::DeviceType::Cpu && !state.target_format.is_srgb() {
            context.add_plugin(Self::new(state));
        }
    }

    fn new(state: &egui_wgpu::RenderState) -> Self {
        let [blending, covering] = [Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING), None]
            .map(|blend| pipeline(&state.device, wgpu::ColorTargetState { blend, ..state.target_format.into() }));
        Self { state: state.clone(), blending, covering }
    }

    /// A shape that paints the mesh.
    fn stand_in(&self, mut mesh: Mesh, textures: &egui_wgpu::Renderer, screen: Rect) -> Option<Shape> {
        let clip_from_screen =
            egui::emath::RectTransform::from_to(screen, Rect::from_x_y_ranges(-1.0..=1.0, 1.0..=-1.0));
        mesh.vertices.iter_mut().for_each(|vertex| vertex.pos = clip_from_screen * vertex.pos);
        let buffer = |contents, usage| {
            self.state.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
        };
        let drawing = Drawing {
            pipeline: match mesh.texture_id {
                egui::TextureId::Managed(_) => self.blending.clone(),
                egui::TextureId::User(_) => self.covering.clone(),
            },
            texture: textures.texture(&mesh.texture_id)?.bind_group.clone(),
            vertices: buffer(bytemuck::cast_slice(&mesh.vertices), wgpu::BufferUsages::VERTEX),
            indices: buffer(bytemuck::cast_slice(&mesh.indices), wgpu::BufferUsages::INDEX),
            index_count: mesh.indices.len() as u32,
        };
        Some(egui_wgpu::Callback::new_paint_callback(screen, drawing).into())
    }
}

impl egui::Plugin for SoftwarePainter {
    fn debug_name(&self) -> &'static str {
        "software painter"
    }

    fn output_hook(&mut self, context: &egui::Context, output: &mut egui::FullOutput) {
        let mut textures = self.state.renderer.write();
        for (id, changes) in output.textures_delta.set.drain() {
            for change in changes {
                textures.update_texture(&self.state.device, &self.state.queue, id, &change);
            }
        }
        let screen = context.viewport_rect();
        for ClippedPrimitive { clip_rect, primitive } in
            context.tessellate(take(&mut output.shapes), output.pixels_per_point)
        {
            let shape = match primitive {
                Primitive::Mesh(mesh) => self.stand_in(mesh, &textures, screen),
                Primitive::Callback(callback) => Some(callback.into()),
                Primitive::Clear(area) => Some(Shape::Clear(area)),
            };
            output.shapes.extend(shape.map(|shape| ClippedShape::new(clip_rect, shape)));
        }
    }
}

struct Drawing {
    pipeline: wgpu::RenderPipeline,
    texture: wgpu::BindGroup,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    index_count: u32,
}

impl egui_wgpu::CallbackTrait for Drawing {
    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &egui_wgpu::CallbackResources,
    ) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.texture, &[]);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..self.index_count, 0, 0..1);
    }
}

fn pipeline(device: &wgpu::Device, target: wgpu::ColorTargetState) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("../../shaders/interface.wgsl"));
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(&texture_layout(device))],
        ..Default::default()
    });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("interface"),
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Vertex>() as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
            })],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(target)],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

/// The layout of the bind group that egui makes for each texture, which it does not give out.
fn texture_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let entry =
        |binding, ty| wgpu::BindGroupLayoutEntry { binding, visibility: wgpu::ShaderStages::FRAGMENT, ty, count: None };
    let texture = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let flags = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: wgpu::BufferSize::new(16),
    };
    let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let entries = &[entry(0, texture), entry(1, sampler), entry(2, flags)];
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Sampler;

    impl eframe::App for Sampler {
        fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
            ui.painter().rect_filled(ui.max_rect(), 9.0, egui::Color32::DARK_BLUE);
            ui.painter().circle_filled(egui::pos2(50.0, 20.0), 30.0, egui::Color32::ORANGE.gamma_multiply(0.5));
            ui.set_clip_rect(ui.max_rect().with_max_x(70.0));
            ui.heading("Some text, cut short");
        }
    }

    #[test]
    fn it_paints_what_egui_would() {
        let [own, eguis] = [true, false].map(|takes_over| {
            let builder = egui_kittest::Harness::builder().with_size([120.0, 70.0]).with_pixels_per_point(1.5);
            let mut harness = builder.wgpu_setup(crate::app::wgpu_setup()).build_eframe(|context| {
                if let Some(state) = context.wgpu_render_state.as_ref().filter(|_| takes_over) {
                    context.egui_ctx.add_plugin(SoftwarePainter::new(state));
                }
                Sampler
            });
            harness.render().unwrap()
        });
        assert!(own.pixels().any(|pixel| pixel[0] > 100));
        assert!(own.iter().zip(&*eguis).all(|(own, eguis)| own.abs_diff(*eguis) <= 2));
    }
}
