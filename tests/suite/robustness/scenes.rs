//! Any valid scene renders, on a device with no more than WebGPU's baseline.

use std::panic::{AssertUnwindSafe, catch_unwind};

use ergosphere::render::{Gpu, Renderer, View};
use ergosphere::scene::Scene;
use glam::UVec2;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::support::{GPU, any_scene, scene, seeded};

fn baseline_device() -> Gpu {
    let (device, queue) = pollster::block_on(GPU.adapter.request_device(&Default::default())).unwrap();
    assert_eq!(device.features(), GPU.device.features());
    Gpu::adopt(GPU.adapter.clone(), device, queue)
}

fn render(gpu: &Gpu, scene: &Scene) -> Result<(), String> {
    let mut view = View::new(gpu, UVec2::new(48, 27));
    Renderer::new(gpu).draw(&mut view, scene, 0);
    let light: Vec<[f32; 4]> = view.canvas.read_light(gpu).map_err(|error| error.to_string())?;
    match light.iter().filter(|texel| !texel.iter().all(|channel| channel.is_finite())).count() {
        0 => Ok(()),
        count => Err(format!("{count} pixels are not finite")),
    }
}

/// The flags that give the black hole of this scene.
fn flags_of(scene: &Scene) -> String {
    let (mut scene, mut default) = (scene.clone(), Scene::default());
    let pairs = scene.parameters().into_iter().zip(default.parameters());
    let changed = pairs.filter(|(own, default)| own.text() != default.text() && !own.key.starts_with("galaxy"));
    changed.map(|(own, _)| format!(" --set {}={}", own.key, own.text())).collect()
}

#[test]
fn the_largest_passes_fit_the_baseline_limits() {
    assert_eq!(render(&baseline_device(), &scene("jets.enabled=true objects.count=4 particles.count=100")), Ok(()));
}

#[test]
#[ignore = "it compiles shaders for many minutes"]
fn hundreds_of_scenes_render_without_nan() {
    let (gpu, mut runner) = (baseline_device(), TestRunner::new(seeded(0)));
    let mut failures = 0;
    for case in 0..300 {
        let mut scene = any_scene().new_tree(&mut runner).unwrap().current();
        // More would only take longer.
        scene.particles.count = scene.particles.count.min(2000);
        // Printed first, in case it hangs.
        eprintln!("case {case}:{}", flags_of(&scene));
        if let Err(fault) = catch_unwind(AssertUnwindSafe(|| render(&gpu, &scene))).unwrap_or(Err("a panic".into())) {
            eprintln!("case {case} failed: {fault}");
            failures += 1;
        }
    }
    assert_eq!(failures, 0);
}
