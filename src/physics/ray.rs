//! The f64 reference tracer of the Kerr metric.
//!
//! It steps the Mino-time equations backwards from the camera, with u = 1/r and the unit vector n.

use std::ops::{Add, Mul};

use glam::{DQuat, DVec2, DVec3, DVec4, Vec4Swizzles};

use super::kerr::Zamo;
use super::traced::{MOST_STEPS, deflection_along, runge_kutta};
use super::{Crossing, Fate, Gas, Geometry, Kerr, TracedRay, Waypoint};

/// What a photon conserves, for unit energy at the camera. Its energy at infinity may be 0 or less.
struct Photon {
    mass: f64,
    a: f64,
    energy: f64,
    angular_momentum: f64,
    carter: f64,
}

#[derive(Clone, Copy)]
struct State {
    /// (n, u).
    place: DVec4,
    velocity: DVec4,
    /// (chi, t): the azimuth gained by frame dragging, and the time gone by.
    gained: DVec2,
}

impl Add for State {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            place: self.place + other.place,
            velocity: self.velocity + other.velocity,
            gained: self.gained + other.gained,
        }
    }
}

impl Mul<f64> for State {
    type Output = Self;

    fn mul(self, scale: f64) -> Self {
        Self { place: scale * self.place, velocity: scale * self.velocity, gained: scale * self.gained }
    }
}

impl State {
    fn direction(&self) -> DVec3 {
        DQuat::from_rotation_z(self.gained.x) * self.place.xyz().normalize()
    }
}

impl Photon {
    /// u'' = u (c1 + c2 u + c3 u^2).
    fn radial_coefficients(&self) -> [f64; 3] {
        let Self { mass, a, energy, angular_momentum, carter } = *self;
        [
            (a * energy).powi(2) - carter - angular_momentum.powi(2),
            3.0 * mass * (carter + (angular_momentum - a * energy).powi(2)),
            -2.0 * a * a * carter,
        ]
    }

    fn rate(&self, state: State) -> State {
        let Self { mass, a, energy, angular_momentum, carter } = *self;
        let (n, u) = (state.place.xyz(), state.place.w);
        let (spin_term, total) = ((a * energy).powi(2), carter + angular_momentum.powi(2));
        let [linear, quadratic, cubic] = self.radial_coefficients();
        let radial = u * (linear + u * (quadratic + u * cubic));
        let angular = spin_term * n.z * DVec3::Z - (total + 2.0 * spin_term * n.z * n.z) * n;
        let delta = 1.0 - 2.0 * mass * u + (a * u).powi(2);
        let ring = 1.0 + (a * u).powi(2);
        let dragging = a * u * (2.0 * mass * energy - a * angular_momentum * u) / delta;
        let clock = ring * (energy * ring - a * angular_momentum * u * u) / (delta * u * u)
            + a * (angular_momentum - a * energy * (1.0 - n.z * n.z));
        State { place: state.velocity, velocity: angular.extend(radial), gained: DVec2::new(-dragging, clock) }
    }

    fn runge_kutta(&self, state: State, step: f64) -> State {
        runge_kutta(|state| self.rate(state), state, step)
    }

    fn step_from(&self, geometry: &Geometry, state: State) -> f64 {
        const STEP: f64 = 0.02;
        /// The clock's rate grows as r^2, so steps shorten with u out to this radius.
        const FARTHEST_TIMED_RADIUS: f64 = 1e5;
        let frequency = (self.carter.abs() + self.angular_momentum.powi(2) + 4.0 * self.energy.powi(2)).sqrt();
        let u = state.place.w;
        let room = (1.0 / geometry.light.horizon() - u).min(u + 1.0 / FARTHEST_TIMED_RADIUS);
        STEP / (frequency + state.velocity.w.abs() / room + (self.rate(state).velocity.w.abs() / room).sqrt())
    }

    /// Advances to where `component` of the place vanishes, which it must do within `step`.
    fn land(&self, state: State, step: f64, component: usize) -> State {
        let mut reach = step / 2.0;
        for _ in 0..5 {
            let trial = self.runge_kutta(state, reach);
            reach = (reach - trial.place[component] / trial.velocity[component]).clamp(0.0, step);
        }
        self.runge_kutta(state, reach)
    }

    fn crossing(&self, geometry: &Geometry, state: State, points_before: usize) -> Crossing {
        let radius = 1.0 / state.place.w;
        let (frame, gas) = (geometry.light.zamo(radius, 0.0), Gas::at(&geometry.matter, radius));
        let outward = state.velocity.w * radius / frame.delta.sqrt();
        let emitted = gas.lorentz_factor * (self.energy - frame.dragging * self.angular_momentum) / frame.lapse
            - gas.azimuthal * self.angular_momentum / frame.girth
            - gas.radial * outward;
        Crossing {
            position: radius * state.direction().truncate(),
            redshift: 1.0 / emitted,
            travel_time: state.gained.y,
            points_before,
        }
    }
}

/// What all the camera's rays start from.
pub(super) struct Launcher {
    light: Kerr,
    radius: f64,
    /// Of the inclination.
    sin_cos: (f64, f64),
    frame: Zamo,
    /// Turns a direction (right, up, forward) into rates in Mino time.
    scale: DVec3,
}

impl Launcher {
    pub fn of(geometry: &Geometry) -> Self {
        let (light, radius, sin_cos) = (geometry.light, geometry.camera_radius, geometry.inclination.sin_cos());
        let frame = light.zamo(radius, sin_cos.1);
        let scale = DVec3::new(frame.girth, frame.sigma.sqrt(), (frame.sigma * frame.delta).sqrt() / (radius * radius));
        Self { light, radius, sin_cos, frame, scale }
    }

    fn launch(&self, direction: DVec3) -> (Photon, State) {
        let ((sin, cos), a) = (self.sin_cos, self.light.a());
        let [rightward, upward, inward] = (direction * self.scale).to_array();
        let angular_momentum = -rightward * sin;
        let energy = self.frame.lapse + self.frame.dragging * angular_momentum;
        let carter = upward * upward + cos * cos * (rightward * rightward - (a * energy).powi(2));
        let state = State {
            place: DVec4::new(sin, 0.0, cos, 1.0 / self.radius),
            velocity: DVec4::new(-cos * upward, rightward, sin * upward, inward),
            gained: DVec2::ZERO,
        };
        (Photon { mass: self.light.mass, a, energy, angular_momentum, carter }, state)
    }

    /// Whether a ray ends on the horizon or on a black sphere around it, from the peak of its radial potential.
    pub fn is_captured(&self, direction: DVec3, sphere: f64) -> bool {
        let (photon, state) = self.launch(direction);
        let [linear, quadratic, cubic] = photon.radial_coefficients();
        let free_peak = -2.0 * linear / (quadratic + (quadratic * quadratic - 4.0 * linear * cubic).sqrt());
        let peak = if free_peak.is_nan() { sphere.recip() } else { free_peak.min(sphere.recip()) };
        let speed_squared =
            photon.energy.powi(2) + peak * peak * (linear + peak * (2.0 / 3.0 * quadratic + peak * cubic / 2.0));
        let is_turned_back = peak > 0.0 && speed_squared < 0.0;
        let falls = if is_turned_back { peak < state.place.w } else { state.velocity.w > 0.0 };
        sphere > 0.0 && (falls || photon.energy <= 0.0)
    }
}

pub(super) fn trace(geometry: &Geometry, direction: DVec3) -> TracedRay {
    let (photon, mut state) = Launcher::of(geometry).launch(direction);
    let mut side = state.place.z.signum();
    let (mut path, mut crossings, mut fate) = (Vec::new(), Vec::new(), Fate::Horizon);
    // The coordinates fail at the horizon itself.
    let last_radius = geometry.sphere_radius.max(1.01 * geometry.light.horizon());
    for _ in 0..MOST_STEPS {
        path.push(Waypoint::from(state.direction() / state.place.w));
        let step = photon.step_from(geometry, state);
        let next = photon.runge_kutta(state, step);
        if next.place.z * side < 0.0 {
            let landed = photon.land(state, step, 2);
            if landed.place.w > 0.0 {
                crossings.push(photon.crossing(geometry, landed, path.len()));
            }
            side = -side;
        }
        if next.place.w <= 0.0 {
            state = photon.land(state, step, 3);
            fate = Fate::Sky { direction: state.direction(), shift: 1.0 / photon.energy };
            break;
        }
        if next.place.w * last_radius > 1.0 && state.velocity.w > 0.0 {
            break;
        }
        state = next;
    }
    // Bardeen's alpha^2 + beta^2, for a distant camera.
    let total = photon.carter
        + photon.angular_momentum.powi(2)
        + (photon.a * photon.energy * geometry.inclination.cos()).powi(2);
    let impact_parameter = total.max(0.0).sqrt() / photon.energy.abs();
    let deflection = deflection_along(direction, &path, state.direction());
    TracedRay { path, crossings, fate, impact_parameter, deflection }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;
    use crate::scene::Scene;

    /// The equatorial ray of impact parameter `b`, positive for an anticlockwise photon, from very far away.
    fn passing(spin: f64, b: f64) -> TracedRay {
        let mut scene = Scene::default();
        scene.hole.spin = spin;
        let mut geometry = Geometry::of(&scene);
        (geometry.camera_radius, geometry.inclination) = (1e9, PI / 2.0);
        trace(&geometry, DVec3::new(-b / 1e9, 0.0, 1.0))
    }

    #[test]
    fn the_shadow_has_its_textbook_edges() {
        for (spin, edge) in [(0.0, 27f64.sqrt()), (0.9, 2.8444), (0.9, -6.8323)] {
            assert_eq!(passing(spin, edge * 0.9999).fate, Fate::Horizon);
            assert_ne!(passing(spin, edge * 1.0001).fate, Fate::Horizon);
        }
    }

    #[test]
    fn weak_deflection_follows_the_series() {
        let b = 500.0;
        let Fate::Sky { direction, .. } = passing(0.0, b).fate else { panic!("captured") };
        let deflection = direction.y.asin() + b / 1e9;
        assert!((deflection - (4.0 / b + 15.0 * PI / (4.0 * b * b) + 128.0 / (3.0 * b * b * b))).abs() < 1e-8);
    }
}
