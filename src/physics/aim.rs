//! First guesses for the ray from the camera to a point: the exact answer without spin, and the shadow's outline with it.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

use super::ray::Launcher;
use super::{Geometry, Optics};

/// Without spin, the angle from the hole at which the camera sees a point, by the angle that the ray sweeps around
/// the hole on its way there and by the point's radius.
pub struct AimTable {
    /// A row for each radius and a column for each sweep.
    pub angles: Vec<f64>,
    /// The angle of the shadow's edge.
    pub critical_angle: f64,
}

impl AimTable {
    pub const SWEEPS: usize = 128;
    pub const WIDEST_SWEEP: f64 = 8.0;
    /// Evenly spaced in their logarithm.
    pub const RADII: usize = 96;

    pub fn new(geometry: &Geometry, radii: [f64; 2]) -> Self {
        let mass = geometry.light.mass;
        // With spin the camera can be closer than would be possible without.
        let camera_radius = geometry.camera_radius.max(2.2 * mass);
        let lapse = (1.0 - 2.0 * mass / camera_radius).sqrt();
        let critical_angle = if let Optics::Pull(pull) = geometry.optics {
            pull.shadow_angle(camera_radius, 0.0)
        } else {
            let edge = (27f64.sqrt() * mass * lapse / camera_radius).min(1.0).asin();
            if camera_radius < 3.0 * mass { PI - edge } else { edge }
        };
        let edge = critical_angle.min(PI - critical_angle);
        let path_for = |cotangent: &f64| {
            let (u, slope) = (camera_radius.recip(), lapse * cotangent / camera_radius);
            let Optics::Pull(pull) = geometry.optics else { return inverse_radii(u, slope, |u| 3.0 * mass * u * u) };
            let per_impact_squared = (u * u + slope * slope) / pull.index(u).powi(2);
            inverse_radii(u, slope, |u| per_impact_squared * pull.index(u).powi(2) * pull.steepness(u))
        };

        // Rays crowd on both sides of the shadow's edge, and towards the hole's centre.
        let steps = |count: u32| (0..count).map(move |index| f64::from(index) / f64::from(count - 1));
        let inside = steps(48).map(|share| critical_angle / (1.0 + (7.0 - 15.0 * share).exp()));
        let nearest_gap = 1e-4 * edge.max(0.3 / camera_radius);
        let outside = steps(144)
            .map(|share| critical_angle + nearest_gap * ((0.999 * (PI - critical_angle)) / nearest_gap).powf(share));
        let cotangents: Vec<f64> =
            inside.chain(outside).filter(|&angle| angle > 0.0).map(|angle| angle.tan().recip()).collect();
        let paths: Vec<_> = cotangents.iter().map(path_for).collect();

        let angle_at = |radius: f64, column: usize| {
            let after = paths.partition_point(|path| path[column] > radius.recip()).clamp(1, paths.len() - 1);
            let (inner, outer) = (paths[after - 1][column], paths[after][column]);
            // In flat space 1/r is linear in the cotangent.
            let share = ((inner - radius.recip()) / (inner - outer).max(1e-300)).clamp(0.0, 1.0);
            1f64.atan2(cotangents[after - 1] + share * (cotangents[after] - cotangents[after - 1]))
        };
        let rows = steps(Self::RADII as u32).map(|share| radii[0] * (radii[1] / radii[0]).powf(share));
        let angles = rows
            .flat_map(|radius| (0..Self::SWEEPS).map(move |column| (radius, column)))
            .map(|(radius, column)| angle_at(radius, column));
        Self { angles: angles.collect(), critical_angle }
    }
}

/// 1/r at each of the table's sweeps, by u'' = gravity(u) - u. It runs on past the horizon and past infinity, rising
/// or falling, so that each column stays sorted.
fn inverse_radii(mut u: f64, mut slope: f64, gravity: impl Fn(f64) -> f64) -> [f64; AimTable::SWEEPS] {
    const STEP: f64 = AimTable::WIDEST_SWEEP / (AimTable::SWEEPS - 1) as f64;
    let bend = |u: f64| if (0.0..2.0).contains(&u) { gravity(u) - u } else { 0.0 };
    std::array::from_fn(|_| {
        let here = u;
        let k1 = bend(u);
        let k2 = bend(u + STEP / 2.0 * (slope + STEP / 4.0 * k1));
        let k3 = bend(u + STEP * (slope + STEP / 2.0 * k2));
        u += STEP * (slope + STEP / 6.0 * (k1 + 2.0 * k2));
        slope += STEP / 6.0 * (k1 + 4.0 * k2 + k3);
        here
    })
}

/// The angle from the hole to the edge of its shadow, at `count` bearings anticlockwise from the frame's right.
/// `sphere` is the radius of a black sphere, which counts where it is larger than the horizon.
pub fn shadow_outline(geometry: &Geometry, sphere: f64, count: usize) -> Vec<f64> {
    let sphere = sphere.max(geometry.light.horizon());
    // Every shadow's lower half mirrors its upper.
    let bearings = (0..=count / 2).map(|index| DVec2::from_angle(TAU * index as f64 / count as f64));
    let upper = match geometry.optics {
        Optics::Kerr => kerr_edges(geometry, sphere, bearings),
        Optics::Pull(pull) => vec![pull.shadow_angle(geometry.camera_radius, sphere); count],
        Optics::Wormhole(throat) => vec![throat.rim_angle(geometry.camera_radius); count],
        Optics::Bubble(_) => vec![0.0; count],
    };
    (0..count).map(|index| upper[index.min(count - index)]).collect()
}

/// A moving view needs these in every frame. So it bisects the tangent of a quarter of the angle, which gives a
/// direction without a sine, and it takes the bearings in step, which lets the processor overlap them.
fn kerr_edges(geometry: &Geometry, sphere: f64, bearings: impl Iterator<Item = DVec2>) -> Vec<f64> {
    let launcher = Launcher::of(geometry);
    let mut edges: Vec<(DVec2, f64)> = bearings.map(|bearing| (bearing, 0.0)).collect();
    for step in (1..=42).map(|halvings| 0.5f64.powi(halvings)) {
        for (bearing, inside) in &mut edges {
            let quarter = DVec2::new(1.0, *inside + step);
            let half = quarter.rotate(quarter) / quarter.length_squared();
            let whole = half.rotate(half);
            *inside += step * f64::from(launcher.is_captured((whole.y * *bearing).extend(whole.x), sphere));
        }
    }
    edges.iter().map(|(_, inside)| 4.0 * inside.atan()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Scene;

    #[test]
    fn the_outline_has_the_textbook_edges() {
        let mut scene = Scene::default();
        (scene.hole.spin, scene.camera.distance, scene.camera.inclination_deg) = (0.9, 10_000.0, 90.0);
        let outline = shadow_outline(&Geometry::of(&scene), 0.0, 4);
        assert!((1e4 * outline[0] - 6.8323).abs() < 2e-3 && (1e4 * outline[2] - 2.8444).abs() < 2e-3, "{outline:?}");
    }

    #[test]
    fn without_mass_the_table_is_trigonometry() {
        let mut scene = Scene::default();
        (scene.lensing.strength, scene.camera.distance) = (0.0, 30.0);
        let table = AimTable::new(&Geometry::of(&scene), [2.0, 20.0]);
        for column in 1..49 {
            let (sin, cos) = (column as f64 * AimTable::WIDEST_SWEEP / 127.0).sin_cos();
            assert!(
                (table.angles[95 * AimTable::SWEEPS + column] - (20.0 * sin).atan2(30.0 - 20.0 * cos)).abs() < 1e-4
            );
        }
    }
}
