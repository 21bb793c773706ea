//! The models in which gravity pulls on a ray's unit direction d, as d' = g - (g . d) d.
//!
//! That is light in a medium of refractive index exp(-potential), so index times r sin(angle) is constant along a ray.

use glam::{DMat3, DVec3};

use super::traced::{MOST_STEPS, deflection_along, runge_kutta};
use super::{Crossing, Fate, Gas, Geometry, TracedRay, Waypoint};

/// The potential -mass / (r - core). It is Newton's with no core, and Paczynski and Wiita's with one of twice the mass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pull {
    pub mass: f64,
    pub core: f64,
}

impl Pull {
    /// Straight rays.
    pub const NONE: Self = Self { mass: 0.0, core: 0.0 };

    /// (r - core) / r, kept from 0 so that the index fits a 32-bit float.
    fn share_outside_core(&self, u: f64) -> f64 {
        (1.0 - self.core * u).max(0.018)
    }

    /// The refractive index at u = 1/r.
    pub fn index(&self, u: f64) -> f64 {
        (self.mass * u / self.share_outside_core(u)).exp()
    }

    /// The slope of the index's logarithm by u, which is r^2 times the pull.
    pub fn steepness(&self, u: f64) -> f64 {
        self.mass / self.share_outside_core(u).powi(2)
    }

    /// The radius on which light can orbit, where (r - core)^2 = mass r.
    pub fn photon_orbit(&self) -> f64 {
        self.core + self.mass / 2.0 + (self.mass * (self.core + self.mass / 4.0)).sqrt()
    }

    /// The angle from the centre of the edge of the shadow, for a camera at `radius` and a black sphere.
    pub fn shadow_angle(&self, radius: f64, sphere: f64) -> f64 {
        let rim = self.photon_orbit().max(sphere).max(1e-12);
        let edge = (rim * self.index(rim.recip()) / (radius * self.index(radius.recip()))).min(1.0).asin();
        if radius < rim { std::f64::consts::PI - edge } else { edge }
    }

    /// The state's columns are the position, the direction, and the distance covered.
    fn rate(&self, state: DMat3) -> DMat3 {
        let (position, direction) = (state.x_axis, state.y_axis);
        let u = position.length_recip().min(1e9);
        let pull = -position * self.steepness(u) * u.powi(3);
        DMat3::from_cols(direction, pull - pull.dot(direction) * direction, DVec3::X)
    }

    pub(super) fn trace(&self, geometry: &Geometry, direction: DVec3) -> TracedRay {
        const FAR: f64 = 1e7;
        let world_from_frame = geometry.world_from_frame();
        let start = -geometry.camera_radius * world_from_frame.z_axis;
        let mut state = DMat3::from_cols(start, world_from_frame * direction, DVec3::ZERO);
        let advanced = |state: DMat3, step: f64| runge_kutta(|state| self.rate(state), state, step);
        let (mut path, mut crossings, mut fate) = (Vec::new(), Vec::new(), Fate::Horizon);
        let mut side = start.z.signum();
        for _ in 0..MOST_STEPS {
            let (position, heading) = (state.x_axis, state.y_axis);
            let (radius, is_leaving) = (position.length(), position.dot(heading) > 0.0);
            path.push(Waypoint::from(position));
            if is_leaving && radius > FAR {
                fate = Fate::Sky { direction: heading.normalize(), shift: 1.0 };
                break;
            }
            if radius < geometry.sphere_radius * 1.000_01 || !is_leaving && radius < 1.01 * self.core {
                break;
            }
            let step = 0.02 * (radius / (1.0 + self.steepness(radius.recip()) / radius)).max(1e-6);
            let next = advanced(state, step.min(radius - geometry.sphere_radius + 1e-4));
            if next.x_axis.z * side < 0.0 {
                let newton =
                    |landed: DMat3, _| advanced(landed, (-landed.x_axis.z / landed.y_axis.z).clamp(-step, step));
                crossings.push(crossing(geometry, (0..4).fold(next, newton), path.len()));
                side = -side;
            }
            state = next;
        }
        let sine = direction.truncate().length();
        let impact_parameter = sine * start.length() * self.index(start.length_recip());
        let deflection = deflection_along(direction, &path, state.y_axis);
        TracedRay { path, crossings, fate, impact_parameter, deflection }
    }
}

/// These models have no gravitational shift, only the Doppler shift of the gas.
fn crossing(geometry: &Geometry, state: DMat3, points_before: usize) -> Crossing {
    let position = state.x_axis.truncate();
    let (outwards, radius) = position.normalize_and_length();
    let gas = Gas::at(&geometry.matter, radius);
    let along_ray = (gas.azimuthal * outwards.perp() + gas.radial * outwards).dot(state.y_axis.truncate());
    Crossing { position, redshift: 1.0 / (gas.lorentz_factor + along_ray), travel_time: state.z_axis.x, points_before }
}
