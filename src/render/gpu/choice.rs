//! Which adapter the process uses.

use std::sync::OnceLock;

use super::{Gpu, GpuError};

struct Choice {
    backend: Option<wgpu::Backend>,
    adapter: Option<wgpu::AdapterInfo>,
}

static CHOICE: OnceLock<Choice> = OnceLock::new();

impl Gpu {
    /// Settles the backend and the adapter for the whole process, so only the first call counts.
    /// `adapter` is a number from 1 in [`Self::adapters`], or a part of a name.
    pub fn choose(backend: Option<wgpu::Backend>, adapter: Option<&str>) -> Result<(), GpuError> {
        let adapter = adapter.map(|wanted| find(wanted, &adapters_of(backend)?)).transpose()?;
        _ = CHOICE.set(Choice { backend, adapter });
        Ok(())
    }

    /// The adapters of the chosen backend, or of all.
    pub fn adapters() -> Result<Vec<wgpu::Adapter>, GpuError> {
        adapters_of(chosen_backend())
    }

    pub fn instance_descriptor() -> wgpu::InstanceDescriptor {
        instance_descriptor_of(chosen_backend())
    }

    /// Picks the adapter that was asked for from a list. `None` leaves the choice to wgpu.
    pub fn adapter_picker() -> Option<impl Fn(&[wgpu::Adapter]) -> Result<wgpu::Adapter, String>> {
        let wanted = CHOICE.get()?.adapter.as_ref()?;
        Some(move |adapters: &[wgpu::Adapter]| {
            let found = adapters.iter().find(|adapter| adapter.get_info() == *wanted);
            found.cloned().ok_or_else(|| format!("{} is gone", wanted.name))
        })
    }

    /// The adapter that was asked for, or else the fastest. `WGPU_POWER_PREF` can ask for the most frugal.
    pub fn best_adapter() -> Result<wgpu::Adapter, GpuError> {
        if let Some(pick) = Self::adapter_picker() {
            return pick(&Self::adapters()?).map_err(GpuError::NoAdapter);
        }
        let instance = wgpu::Instance::new(Self::instance_descriptor());
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        pollster::block_on(instance.request_adapter(&options)).map_err(|_| none_found(chosen_backend()))
    }
}

fn chosen_backend() -> Option<wgpu::Backend> {
    CHOICE.get()?.backend
}

/// OpenGL is left out, since it cannot write the 32-bit float textures that rays and particles are kept in.
fn instance_descriptor_of(backend: Option<wgpu::Backend>) -> wgpu::InstanceDescriptor {
    let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
    let backends = backend.map_or(descriptor.backends, Into::into) & wgpu::Backends::PRIMARY;
    wgpu::InstanceDescriptor { backends, ..descriptor }
}

fn adapters_of(backend: Option<wgpu::Backend>) -> Result<Vec<wgpu::Adapter>, GpuError> {
    let instance = wgpu::Instance::new(instance_descriptor_of(backend));
    let adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::PRIMARY));
    if adapters.is_empty() { Err(none_found(backend)) } else { Ok(adapters) }
}

fn none_found(backend: Option<wgpu::Backend>) -> GpuError {
    GpuError::NoAdapter(backend.map_or("none was found".into(), |backend| format!("none was found for {backend}")))
}

fn find(wanted: &str, adapters: &[wgpu::Adapter]) -> Result<wgpu::AdapterInfo, GpuError> {
    let all: Vec<_> = adapters.iter().map(wgpu::Adapter::get_info).collect();
    // A number past the end of the list is a part of a name, as 4090 is.
    let numbered = wanted.parse().ok().and_then(|number: usize| all.get(number.checked_sub(1)?));
    let named = || all.iter().find(|info| info.name.to_lowercase().contains(&wanted.to_lowercase()));
    numbered.or_else(named).cloned().ok_or_else(|| GpuError::UnknownAdapter {
        wanted: wanted.into(),
        known: all.iter().map(|info| info.name.as_str()).collect::<Vec<_>>().join("; "),
    })
}
