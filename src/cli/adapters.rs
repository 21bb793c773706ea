//! `ergosphere adapters`, and the flags that choose among them.

use super::{Failure, print};
use crate::render::Gpu;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Backend {
    Vulkan,
    Metal,
    Dx12,
}

#[derive(clap::Args)]
pub struct Choice {
    /// The graphics interface to use.
    #[arg(long, global = true, value_name = "NAME", ignore_case = true, help_heading = "Graphics")]
    backend: Option<Backend>,
    /// The adapter to use: its number in `ergosphere adapters`, or a part of its name.
    #[arg(long, global = true, value_name = "NAME", help_heading = "Graphics")]
    adapter: Option<String>,
}

impl Choice {
    pub fn settle(&self) -> Result<(), Failure> {
        let backend = self.backend.map(|backend| match backend {
            Backend::Vulkan => wgpu::Backend::Vulkan,
            Backend::Metal => wgpu::Backend::Metal,
            Backend::Dx12 => wgpu::Backend::Dx12,
        });
        Ok(Gpu::choose(backend, self.adapter.as_deref())?)
    }
}

pub fn list() -> Result<(), Failure> {
    let used = Gpu::best_adapter()?.get_info();
    let line = |(number, adapter): (u32, wgpu::Adapter)| {
        let info = adapter.get_info();
        let kind = match info.device_type {
            wgpu::DeviceType::DiscreteGpu => "discrete",
            wgpu::DeviceType::IntegratedGpu => "integrated",
            wgpu::DeviceType::VirtualGpu => "virtual",
            wgpu::DeviceType::Cpu => "software",
            wgpu::DeviceType::Other => "other",
        };
        let mark = if info == used { '*' } else { ' ' };
        format!("{mark} {number}  {}  {}, {kind}, {} {}\n", info.name, info.backend, info.driver, info.driver_info)
    };
    print(&(1..).zip(Gpu::adapters()?).map(line).collect::<String>())
}
