//! How the disk's gas moves, and how hot it is.

use super::{Geometry, Kerr};

/// The four-velocity of the gas in the zero-angular-momentum frame.
#[derive(Clone, Copy, Debug)]
pub struct Gas {
    pub lorentz_factor: f64,
    pub azimuthal: f64,
    pub radial: f64,
}

impl Gas {
    /// Gas orbits on circles down to the ISCO. Inside, it plunges with that orbit's energy and angular momentum.
    pub fn at(hole: &Kerr, radius: f64) -> Self {
        let orbit = hole.circular_orbit(radius.max(hole.isco()));
        let frame = hole.zamo(radius, 0.0);
        let lorentz_factor = (orbit.energy - frame.dragging * orbit.angular_momentum) / frame.lapse;
        let azimuthal = orbit.angular_momentum / frame.girth;
        let infall_squared = if radius < hole.isco() { lorentz_factor.powi(2) - 1.0 - azimuthal.powi(2) } else { 0.0 };
        Self { lorentz_factor, azimuthal, radial: -infall_squared.max(0.0).sqrt() }
    }
}

/// The temperature of a thin disk (Page and Thorne 1974), at radii spaced evenly in their logarithm.
pub struct DiskProfile {
    pub radii: Vec<f64>,
    /// As a share of the highest outside 6 M. A fast spin adds hotter gas within, and leaves the rest much as it was.
    pub temperatures: Vec<f64>,
}

impl DiskProfile {
    /// The torque vanishes at the inner radius. Where that is inside the ISCO, the plunging gas leaves the ISCO
    /// some torque (Agol and Krolik 2000), and its glow fades from there to nothing at the inner radius.
    pub fn of(geometry: &Geometry, count: usize) -> Self {
        /// The torque at the ISCO, in the units of the flux integral, when the gas glows right down to the horizon.
        const FULL_PLUNGE_TORQUE: f64 = 0.12;

        let (hole, inner) = (&geometry.matter, geometry.inner_radius);
        let ratio = geometry.outer_radius / inner;
        let radii: Vec<f64> = (0..count).map(|index| inner * ratio.powf(index as f64 / (count - 1) as f64)).collect();

        let first_orbit = inner.max(hole.isco());
        let mut torque =
            FULL_PLUNGE_TORQUE * (first_orbit - inner) / (hole.isco() - hole.horizon()) * binding(hole, first_orbit);
        let mut reached = first_orbit;
        let fluxes = radii.iter().map(|&radius| {
            if radius < first_orbit {
                let height = (radius - inner) / (first_orbit - inner);
                return flux(hole, first_orbit, torque) * (height * (2.0 - height)).powi(2);
            }
            let gained = hole.circular_orbit(radius).angular_momentum - hole.circular_orbit(reached).angular_momentum;
            torque += gained * binding(hole, (radius + reached) / 2.0);
            reached = radius;
            flux(hole, radius, torque)
        });
        let mut temperatures: Vec<f64> = fluxes.map(|flux| flux.max(0.0).powf(0.25)).collect();
        let first_counted =
            radii.partition_point(|&radius| radius < f64::midpoint(inner, geometry.outer_radius).min(6.0));
        let highest = temperatures[first_counted..].iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        temperatures.iter_mut().for_each(|temperature| *temperature /= highest);
        Self { radii, temperatures }
    }

    /// Roughly the greatest frequency shift with which the camera sees each ring: that of its approaching side.
    pub fn greatest_shifts(&self, geometry: &Geometry) -> impl Iterator<Item = f64> {
        let (sin, cos) = geometry.inclination.sin_cos();
        let camera_lapse = geometry.light.zamo(geometry.camera_radius, cos).lapse;
        self.radii.iter().map(move |&radius| {
            let (frame, gas) = (geometry.light.zamo(radius, 0.0), Gas::at(&geometry.matter, radius));
            let energy = (frame.lapse + frame.dragging * frame.girth * sin).max(0.1 * frame.lapse);
            energy / (camera_lapse * (gas.lorentz_factor - gas.azimuthal * sin))
        })
    }
}

/// E - Omega L of a circular orbit.
fn binding(hole: &Kerr, radius: f64) -> f64 {
    let orbit = hole.circular_orbit(radius);
    orbit.energy - orbit.angular_velocity * orbit.angular_momentum
}

/// Page and Thorne's equation 11b, up to a constant factor. `torque` is the integral of (E - Omega L) dL.
fn flux(hole: &Kerr, radius: f64, torque: f64) -> f64 {
    let shear = 1.5 * radius.sqrt() * hole.circular_orbit(radius).angular_velocity.powi(2);
    shear * torque / (radius * binding(hole, radius).powi(2))
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;
    use crate::scene::Scene;

    fn profile(spin: f64, inner_radius: Option<f64>) -> DiskProfile {
        let mut scene = Scene::default();
        (scene.hole.spin, scene.disk.inner_radius, scene.disk.outer_radius) = (spin, inner_radius, 60.0);
        DiskProfile::of(&Geometry::of(&scene), 2048)
    }

    /// The radius whose temperature is the unit.
    fn hottest(profile: &DiskProfile) -> f64 {
        profile.radii[profile.temperatures.iter().position(|&temperature| temperature == 1.0).unwrap()]
    }

    /// Page and Thorne (1974), equation 15n.
    fn published_flux(spin: f64, radius: f64) -> f64 {
        let (x, x0) = (radius.sqrt(), Kerr { mass: 1.0, spin }.isco().sqrt());
        let roots = [-PI, PI, 3.0 * PI].map(|shift| 2.0 * ((spin.acos() + shift) / 3.0).cos());
        let logarithms = (0..3).map(|i| {
            let (own, next, last) = (roots[i], roots[(i + 1) % 3], roots[(i + 2) % 3]);
            3.0 * (own - spin).powi(2) / (own * (own - next) * (own - last)) * ((x - own) / (x0 - own)).ln()
        });
        (x - x0 - 1.5 * spin * (x / x0).ln() - logarithms.sum::<f64>())
            / (x.powi(4) * (x.powi(3) - 3.0 * x + 2.0 * spin))
    }

    #[test]
    fn temperatures_follow_the_published_closed_form() {
        for spin in [-0.9, 0.3, 0.9, 0.998] {
            let profile = profile(spin, None);
            let peak = published_flux(spin, hottest(&profile));
            for (&radius, temperature) in profile.radii.iter().zip(&profile.temperatures).skip(1) {
                let expected = (published_flux(spin, radius) / peak).powf(0.25);
                assert!(
                    (temperature - expected).abs() < 1e-3,
                    "spin {spin}, radius {radius}: {temperature} {expected}"
                );
            }
        }
    }

    #[test]
    fn a_schwarzschild_disk_is_hottest_at_9_55() {
        assert!((hottest(&profile(0.0, None)) - 9.55).abs() < 0.02);
    }

    #[test]
    fn the_glow_starts_from_nothing_at_any_inner_radius() {
        for inner_radius in [2.1, 3.0, 5.5, 6.0, 10.0] {
            let profile = profile(0.0, Some(inner_radius));
            assert!(profile.temperatures[0] < 1e-3);
            assert!(profile.temperatures[1..].iter().all(|&temperature| temperature > 0.0));
            assert!(profile.temperatures[20..].windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.02));
        }
    }

    #[test]
    fn gas_moves_at_half_the_speed_of_light_on_the_schwarzschild_isco() {
        let gas = Gas::at(&Kerr { mass: 1.0, spin: 0.0 }, 6.0);
        assert!((gas.azimuthal / gas.lorentz_factor - 0.5).abs() < 1e-9);
    }

    #[test]
    fn plunging_gas_falls_as_the_closed_form_says() {
        // Mummery and Balbus (2022): dr/dtau = -sqrt(2 / (3 r_isco)) (r_isco / r - 1)^(3/2), at any spin.
        for spin in [-0.5, 0.0, 0.9] {
            let hole = Kerr { mass: 1.0, spin };
            let radius = 0.75 * hole.isco();
            let frame = hole.zamo(radius, 0.0);
            let speed = Gas::at(&hole, radius).radial * (frame.delta / frame.sigma).sqrt();
            assert!((speed + (2.0 / (3.0 * hole.isco())).sqrt() * (1.0f64 / 3.0).powf(1.5)).abs() < 1e-9);
        }
    }
}
