//! Uniforms: declaring them, and sending many to the device at once.

use super::Gpu;

/// The Rust twin of a WGSL struct. Declare one with [`uniform!`].
pub trait Uniform: encase::ShaderType + encase::internal::WriteInto {
    const FIELDS: &'static [&'static str];
}

/// Declares a struct that a shader takes as a uniform. Binding it checks its fields against the shader's.
macro_rules! uniform {
    ($(#[$attribute:meta])* $visibility:vis struct $name:ident { $( $(#[$doc:meta])* $field:ident: $kind:ty, )+ }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, encase::ShaderType)]
        $visibility struct $name { $( $(#[$doc])* pub $field: $kind, )+ }

        impl $crate::render::Uniform for $name {
            const FIELDS: &'static [&'static str] = &[$( stringify!($field) ),+];
        }
    };
}
pub(crate) use uniform;

/// A [`Uniform`] on the device.
pub struct Uploaded {
    pub(super) page: wgpu::Buffer,
    pub(super) offset: u64,
    pub(super) size: wgpu::BufferSize,
    pub(super) fields: &'static [&'static str],
}

/// Uniforms that share buffers, since a frame has dozens and each buffer is slow to make.
#[derive(Default)]
pub(super) struct UniformPages(Vec<(wgpu::Buffer, encase::DynamicUniformBuffer<Vec<u8>>)>);

impl UniformPages {
    /// The value reaches the device with [`Self::send`].
    pub fn add<T: Uniform>(&mut self, gpu: &Gpu, value: &T) -> Uploaded {
        const PAGE_BYTES: usize = 16384;
        /// The baseline's, which suits every adapter.
        const ALIGNMENT: usize = 256;
        let size = value.size();
        let has_room = |used: &[u8]| used.len().next_multiple_of(ALIGNMENT) + size.get() as usize <= PAGE_BYTES;
        if !self.0.last().is_some_and(|(_, bytes)| has_room(bytes.as_ref())) {
            let page = gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("uniforms"),
                size: PAGE_BYTES as u64,
                usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            });
            self.0.push((page, encase::DynamicUniformBuffer::new_with_alignment(Vec::new(), ALIGNMENT as u64)));
        }
        let (page, bytes) = self.0.last_mut().expect("there is a page with room");
        let offset = bytes.write(value).expect("a vector grows to fit");
        Uploaded { page: page.clone(), offset, size, fields: T::FIELDS }
    }

    pub fn send(self, gpu: &Gpu) {
        for (page, bytes) in self.0 {
            gpu.queue.write_buffer(&page, 0, bytes.as_ref());
        }
    }
}
