//! Reading results back from the adapter.

use std::sync::mpsc;

use super::{Gpu, GpuError};

/// A copy that has been submitted. Any thread can wait for it.
pub struct Download {
    gpu: Gpu,
    buffer: wgpu::Buffer,
    mapped: mpsc::Receiver<()>,
    /// The bytes of a row that count, and the bytes from one row to the next.
    row: (usize, usize),
}

impl Download {
    /// The first `rows` rows of each of a target's layers.
    pub fn of_rows(gpu: &Gpu, target: &wgpu::TextureView, rows: u32) -> Self {
        let texture = target.texture();
        let size = wgpu::Extent3d { height: rows, ..texture.size() };
        let row_bytes = size.width * texture.format().block_copy_size(None).expect("a target has colour texels");
        let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: Some(rows) };
        Self::start(gpu, (row_bytes as usize, stride as usize), rows * size.depth_or_array_layers, |encoder, buffer| {
            encoder.copy_texture_to_buffer(texture.as_image_copy(), wgpu::TexelCopyBufferInfo { buffer, layout }, size);
        })
    }

    pub fn of_buffer(gpu: &Gpu, source: &wgpu::Buffer) -> Self {
        let bytes = source.size() as usize;
        Self::start(gpu, (bytes, bytes), 1, |encoder, buffer| {
            encoder.copy_buffer_to_buffer(source, 0, buffer, 0, source.size())
        })
    }

    fn start(
        gpu: &Gpu,
        row: (usize, usize),
        rows: u32,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Self {
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("download"),
            size: row.1 as u64 * u64::from(rows),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        copy(&mut encoder, &buffer);
        gpu.queue.submit([encoder.finish()]);
        let (sender, mapped) = mpsc::channel();
        // A failure shows when the range is asked for.
        buffer.map_async(wgpu::MapMode::Read, .., move |_| _ = sender.send(()));
        Self { gpu: gpu.clone(), buffer, mapped, row }
    }

    /// `T` is one texel, or one item of a buffer.
    pub fn wait<T: bytemuck::Pod>(self) -> Result<Vec<T>, GpuError> {
        self.gpu.wait()?;
        // Another thread that polls the device may be the one to run the callback.
        _ = self.mapped.recv();
        let bytes = self.buffer.get_mapped_range(..).map_err(|error| GpuError::Failed(error.to_string()))?;
        let mut items = Vec::with_capacity(bytes.len() / size_of::<T>());
        for row in bytes.chunks(self.row.1) {
            items.extend_from_slice(bytemuck::cast_slice(&row[..self.row.0]));
        }
        Ok(items)
    }
}

impl Gpu {
    /// Waits for the work so far, and returns a target's texels, layer by layer and row by row from the top.
    pub fn read<T: bytemuck::Pod>(&self, target: &wgpu::TextureView) -> Result<Vec<T>, GpuError> {
        Download::of_rows(self, target, target.texture().height()).wait()
    }
}
