//! An Alcubierre bubble: ds^2 = -dt^2 + dx^2 + dy^2 + (dz - v f dt)^2, where f is 1 inside and 0 outside.
//!
//! The camera is at rest among the stars, and the picture is of the moment when it sees the bubble at the centre.

use glam::{DMat3, DVec3};

use super::angles::angle_between;
use super::traced::{MOST_STEPS, runge_kutta};
use super::{Fate, Geometry, TracedRay, Waypoint};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bubble {
    pub radius: f64,
    /// 2 / sigma, in Alcubierre's terms.
    pub thickness: f64,
    /// Along +z.
    pub speed: f64,
}

impl Bubble {
    /// Empty space.
    pub const NONE: Self = Self { radius: 1.0, thickness: 1.0, speed: 0.0 };

    /// Alcubierre's f at a distance from the bubble's middle, and its slope.
    fn profile(&self, distance: f64) -> (f64, f64) {
        let sigma = 2.0 / self.thickness;
        let [outer, inner] = [self.radius, -self.radius].map(|radius| (sigma * (distance + radius)).tanh());
        let scale = 2.0 * (sigma * self.radius).tanh();
        ((outer - inner) / scale, sigma * (inner * inner - outer * outer) / scale)
    }

    /// The state's columns are the place from the bubble's middle, the wave vector turned backwards, and the time gone by.
    fn rate(&self, state: DMat3) -> DMat3 {
        let (outwards, distance) = state.x_axis.normalize_and_length();
        let (inside, slope) = self.profile(distance);
        let drift = self.speed * (1.0 - inside) * DVec3::Z;
        DMat3::from_cols(state.y_axis.normalize() + drift, self.speed * state.y_axis.z * slope * outwards, DVec3::X)
    }

    pub(super) fn trace(&self, geometry: &Geometry, direction: DVec3) -> TracedRay {
        /// Light that is this much redshifted came from a horizon.
        const DARK: f64 = 1e3;
        let (world_from_frame, distance) = (geometry.world_from_frame(), geometry.camera_radius);
        let heading = world_from_frame * direction;
        let middle_at = |time: f64| self.speed * (distance - time) * DVec3::Z;
        let mut state = DMat3::from_cols(-distance * world_from_frame.z_axis - middle_at(0.0), heading, DVec3::ZERO);
        let (mut path, mut fate) = (Vec::new(), Fate::Horizon);
        while path.len() < MOST_STEPS && state.y_axis.length() < DARK {
            let (place, pace) = (state.x_axis, self.rate(state).x_axis);
            path.push(Waypoint::from(place + middle_at(state.z_axis.x)));
            let from_wall = (place.length() - self.radius).abs();
            if place.dot(pace) >= 0.0 && place.length() > self.radius + 10.0 * self.thickness + 2.0 * distance {
                fate = Fate::Sky { direction: state.y_axis.normalize(), shift: state.y_axis.length_recip() };
                break;
            }
            let rapidity =
                pace.length() / (from_wall + self.thickness) + self.speed * self.profile(place.length()).1.abs();
            state = runge_kutta(|state| self.rate(state), state, 0.01 / rapidity.max(1e-9));
        }
        let impact_parameter = distance * direction.truncate().length();
        TracedRay {
            path,
            crossings: Vec::new(),
            fate,
            impact_parameter,
            deflection: angle_between(heading, state.y_axis),
        }
    }
}
