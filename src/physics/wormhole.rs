//! A wormhole: ds^2 = -dt^2 + dl^2 + r(l)^2 dOmega^2, where l runs through the throat from one infinity to the other.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DVec2, DVec3};

use super::angles::angle_between;
use super::traced::{MOST_STEPS, runge_kutta};
use super::{Fate, Geometry, TracedRay, Waypoint};
use crate::scene::{Wormhole, WormholeShape};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Throat {
    pub shape: WormholeShape,
    pub radius: f64,
    /// Of the cylinder in the middle.
    pub half_length: f64,
    /// The distance over which a mouth flares out: pi M / 2 in the paper's terms, and the radius for Ellis's shape.
    pub flare: f64,
}

impl Throat {
    /// The lensing strength scales the whole wormhole.
    pub(super) fn new(wormhole: &Wormhole, strength: f64) -> Self {
        /// W / M of James, von Tunzelmann, Franklin and Thorne (2015).
        const WIDTH_PER_MASS: f64 = 1.429_53;
        let flare = match wormhole.shape {
            WormholeShape::Interstellar => FRAC_PI_2 * wormhole.lensing_width / WIDTH_PER_MASS,
            WormholeShape::Ellis => wormhole.throat_radius,
        };
        Self {
            shape: wormhole.shape,
            radius: strength * wormhole.throat_radius,
            half_length: strength * wormhole.length / 2.0,
            flare: strength * flare,
        }
    }

    /// r and dr/dl.
    pub fn girth_at(&self, along: f64) -> (f64, f64) {
        let x = (along.abs() - self.half_length).max(0.0) / self.flare;
        let (girth, slope) = match self.shape {
            WormholeShape::Interstellar => {
                (self.radius + self.flare * (x * x.atan() - x.hypot(1.0).ln()) / FRAC_PI_2, x.atan() / FRAC_PI_2)
            }
            WormholeShape::Ellis => (self.radius * x.hypot(1.0), x / x.hypot(1.0)),
        };
        (girth, slope.copysign(along))
    }

    /// The angle from the frame's forward direction within which rays end on the far side.
    pub fn rim_angle(&self, along: f64) -> f64 {
        let angle = (self.radius / self.girth_at(along).0).asin();
        if along < 0.0 { PI - angle } else { angle }
    }

    pub(super) fn trace(&self, geometry: &Geometry, direction: DVec3) -> TracedRay {
        const FAR: f64 = 1e9;
        let world_from_frame = geometry.world_from_frame();
        let (sideways, sine) = direction.truncate().normalize_and_length();
        let bearing = |swept: f64| {
            let turned = DVec2::from_angle(swept);
            world_from_frame * (turned.y * sideways).extend(-turned.x)
        };
        let impact_parameter = sine * self.girth_at(geometry.camera_radius).0;
        // The state is l, its rate, and the angle swept.
        let rate = |state: DVec3| {
            let (girth, slope) = self.girth_at(state.x);
            let turning = impact_parameter / (girth * girth);
            DVec3::new(state.y, turning * impact_parameter * slope / girth, turning)
        };
        let mut state = DVec3::new(geometry.camera_radius, -direction.z, 0.0);
        let mut path = Vec::new();
        while path.len() < MOST_STEPS && (state.x.abs() < FAR || state.x * state.y < 0.0) {
            let girth = self.girth_at(state.x).0;
            path.push(Waypoint { position: girth * bearing(state.z), along: state.x });
            // The shape's curvature jumps at the cylinder's ends, so steps shorten towards them.
            let from_mouth = (state.x.abs() - self.half_length).abs();
            let room = (from_mouth + self.flare).min(20.0 * from_mouth + 1e-3 * self.flare) / state.y.abs().max(0.05);
            // A ray that circles in the cylinder must still get through it.
            let crossing_time =
                if state.x.abs() < self.half_length { self.half_length / state.y.abs().max(1e-9) } else { 0.0 };
            let usual = 0.02 * room.min(girth);
            state = runge_kutta(
                rate,
                state,
                usual.max(crossing_time / 2000.0).min(usual + from_mouth / state.y.abs().max(1e-9)),
            );
        }
        let (heading, shift) = (bearing(state.z), 1.0);
        let fate = if state.x < 0.0 {
            Fate::FarSky { direction: heading, shift }
        } else {
            Fate::Sky { direction: heading, shift }
        };
        let inwards = DVec3::Z * geometry.camera_radius.signum();
        let deflection = state.z - (PI - angle_between(direction, inwards));
        TracedRay { path, crossings: Vec::new(), fate, impact_parameter, deflection }
    }
}
