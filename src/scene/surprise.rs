//! "Surprise me": a new scene from ranges that look good together and are quick to draw.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{
    DiskStyle, Galaxy, Gradient, GradientStop, MapStyle, NameStyle, Parameter, Scene, Shape, Value, Workspace,
};

struct Dice(Pcg64Mcg);

impl Dice {
    fn unit(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / 2f64.powi(32)
    }

    fn chance(&mut self, share: f64) -> bool {
        self.unit() < share
    }

    fn between(&mut self, least: f64, most: f64) -> f64 {
        tidy(least + (most - least) * self.unit())
    }

    /// Each factor is as likely as any other.
    fn scale(&mut self, least: f64, most: f64) -> f64 {
        tidy(least * (most / least).powf(self.unit()))
    }

    fn seed(&mut self, count: u32) -> u32 {
        self.0.next_u32() % count
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.seed(options.len() as u32) as usize]
    }
}

/// Two significant digits, as someone would type them.
fn tidy(number: f64) -> f64 {
    format!("{number:.1e}").parse().unwrap_or(number)
}

impl Scene {
    /// Another scene for the open workspace. Whatever is locked or has keyframes stays, as do the clock, the files,
    /// the map's hand edits and the other workspace.
    pub fn surprise(&self, seed: u64, is_locked: impl Fn(&str) -> bool) -> Self {
        let is_kept = |key: &str| is_locked(key) || self.animation.tracks.of(key).is_some();
        let stays = |parameter: &Parameter<'_>| {
            is_kept(&parameter.key)
                || parameter.workspace() != self.workspace
                || matches!(parameter.value, Value::File(_))
                || ["workspace", "time", "galaxy.edits", "galaxy.stored"].contains(&parameter.key.as_str())
                || parameter.key.starts_with("animation.")
        };
        let mut original = self.clone();
        let mut restore = |scene: &mut Self| {
            for (mut parameter, original) in scene.parameters().into_iter().zip(original.parameters()) {
                if stays(&original) {
                    parameter.value.copy_from(&original.value);
                }
            }
        };
        // What is kept comes back after each stage, so that the next one suits it.
        let (mut scene, dice) = (Self::default(), &mut Dice(Pcg64Mcg::seed_from_u64(seed)));
        if self.workspace == Workspace::BlackHole {
            roll_black_hole(&mut scene, dice);
            restore(&mut scene);
            frame_the_disk(&mut scene, dice, is_kept("camera.distance"));
        } else {
            roll_map(&mut scene.galaxy, dice);
            restore(&mut scene);
            suit_the_shape(&mut scene.galaxy, dice);
        }
        restore(&mut scene);
        scene
    }
}

fn roll_black_hole(scene: &mut Scene, dice: &mut Dice) {
    /// The two middle colours of a painted disk, which runs from white to black.
    const PAINTS: [[[u8; 3]; 2]; 5] = [
        [[255, 190, 110], [205, 50, 12]],
        [[150, 225, 255], [25, 80, 215]],
        [[255, 175, 225], [130, 35, 200]],
        [[175, 255, 220], [10, 140, 135]],
        [[255, 215, 140], [200, 40, 110]],
    ];
    let Scene { hole, disk, jets, particles, camera, sky, far_sky, look, .. } = scene;
    hole.spin = dice.between(0.0, 0.97);
    disk.outer_radius = dice.between(12.0, 26.0);
    disk.temperature_k = if dice.chance(0.7) { dice.scale(3200.0, 6000.0) } else { dice.scale(9000.0, 20_000.0) };
    (disk.beaming, disk.colour_shift) = (dice.between(0.2, 1.0), dice.between(0.2, 1.0));
    // Beaming lights up one side, so a disk with little of it needs more light of its own.
    disk.brightness = tidy(2.3 - 1.2 * disk.beaming);
    (disk.turbulence, disk.edge_softness) = (dice.between(0.5, 0.9), dice.between(0.45, 0.85));
    if dice.chance(0.3) {
        let [inner, outer] = dice.pick(&PAINTS);
        let stops = [(0.0, [255; 3]), (0.15, inner), (0.5, outer), (1.0, [0; 3])];
        disk.gradient = Gradient(stops.map(|(at, colour)| GradientStop { at, colour }).into());
        (disk.style, disk.colour_shift) = (DiskStyle::Gradient, dice.between(0.0, 0.3));
    }
    if dice.chance(0.15) {
        (jets.enabled, jets.opening_deg, jets.brightness) = (true, dice.between(2.5, 5.0), dice.between(1.0, 2.5));
    }
    particles.count = if disk.style == DiskStyle::Physical && dice.chance(0.35) { 5000 } else { 0 };
    particles.temperature_k = disk.temperature_k;
    camera.inclination_deg = if dice.chance(0.75) { dice.between(75.0, 87.0) } else { dice.between(45.0, 72.0) };
    (camera.roll_deg, camera.fov_deg) = (dice.between(-25.0, 25.0).round(), dice.between(24.0, 46.0));
    for sky in [sky, far_sky] {
        (sky.seed, sky.yaw_deg) = (dice.seed(100), dice.between(-60.0, 60.0).round());
        (sky.milky_way, sky.stars) = (dice.between(0.15, 1.0), dice.between(0.4, 1.1));
        sky.nebula = if dice.chance(0.3) { dice.between(0.2, 0.7) } else { 0.0 };
    }
    look.bloom = dice.between(0.1, 0.2);
}

/// Moves the camera until the disk fills the picture, or zooms if it may not move.
fn frame_the_disk(scene: &mut Scene, dice: &mut Dice, is_distance_kept: bool) {
    let (disk, camera) = (&mut scene.disk, &mut scene.camera);
    let radius = disk.outer_radius * scene.hole.mass;
    disk.outer_radius = tidy(radius.max(2.0 * disk.inner_radius.unwrap_or(0.0)).min(2000.0));
    scene.particles.emitter.radius = tidy(1.1 * disk.outer_radius);
    let openness = camera.inclination_deg.to_radians().cos().abs();
    let half_height = disk.outer_radius * (dice.between(0.75, 0.9) + 0.35 * openness);
    if is_distance_kept {
        camera.fov_deg = tidy(2.0 * half_height.atan2(camera.distance).to_degrees()).clamp(0.1, 120.0);
    } else {
        let distance = half_height / (0.5 * camera.fov_deg).to_radians().tan();
        camera.distance = tidy(distance.max(1.5 * disk.outer_radius)).min(super::Camera::FARTHEST);
    }
}

fn roll_map(galaxy: &mut Galaxy, dice: &mut Dice) {
    use Shape::*;
    galaxy.shape = dice.pick(&[Spiral, Spiral, Spiral, Barred, Barred, Ring, WeightedGrid, MultiCluster, Ellipsoid]);
    (galaxy.seed, galaxy.stars) = (dice.seed(1000), dice.scale(1200.0, 9000.0) as u32);
    galaxy.arms = if galaxy.shape == Barred { dice.pick(&[2, 2, 4]) } else { dice.pick(&[2, 2, 3, 3, 4, 5, 6]) };
    galaxy.lanes.density = dice.between(0.35, 0.75);
    galaxy.catalogue.name_style = dice.pick(NameStyle::ALL);
    galaxy.view.turn_deg = dice.between(-90.0, 90.0).round();
}

fn suit_the_shape(galaxy: &mut Galaxy, dice: &mut Dice) {
    let Galaxy { spiral, bar, ring, weighted_grid, multi_cluster, ellipsoid, .. } = galaxy;
    // Many arms that wind far would merge.
    spiral.twist_deg = tidy(dice.between(380.0, 680.0) / f64::from(galaxy.arms).sqrt());
    spiral.logarithmic = dice.chance(0.4);
    (spiral.arm_width, spiral.taper) = (dice.between(0.12, 0.28), dice.between(0.5, 0.85));
    (spiral.fuzz_deg, spiral.hub_radius) = (tidy(36.0 / f64::from(galaxy.arms)), dice.between(0.11, 0.2));
    (bar.length, bar.width) = (dice.between(0.3, 0.45), dice.between(0.2, 0.32));
    (ring.width, ring.core_radius) = (dice.between(0.28, 0.5), dice.between(0.14, 0.24));
    (weighted_grid.aspect, weighted_grid.twist_deg) = (dice.between(0.3, 0.5), dice.between(220.0, 400.0));
    (multi_cluster.clusters, multi_cluster.size) = (5 + dice.seed(7), dice.between(0.8, 1.1));
    (ellipsoid.axis_y, ellipsoid.concentration) = (dice.between(0.45, 0.8), dice.between(0.5, 0.8));
    if galaxy.shape == Shape::MultiCluster && dice.chance(0.6) {
        (galaxy.view.style, galaxy.layers.regions) = (MapStyle::Chart, true);
        galaxy.stars = dice.scale(400.0, 900.0) as u32;
    } else if galaxy.has_arms() && dice.chance(0.5) {
        (galaxy.thickness, galaxy.view.tilt_deg) = (tidy(0.04 * galaxy.radius), dice.between(25.0, 55.0));
        galaxy.view.zoom = 1.15;
    }
    if let Some(spacing) = galaxy.min_spacing {
        // Even narrow arms have room for this many.
        let room = 0.15 * (galaxy.radius / spacing).powi(2);
        galaxy.stars = galaxy.stars.min(room as u32).max(galaxy.homes).max(1);
    }
}
