//! What the f64 reference tracers report. They are slow, plain, and far more accurate than a pixel.

use std::f64::consts::PI;
use std::ops::{Add, Mul};

use glam::{DVec2, DVec3, UVec2};

use super::angles::angle_between;
use super::{Gaze, Geometry, Optics, ray};

pub(super) const MOST_STEPS: usize = 20_000;

/// Where a ray ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    /// At infinity. `shift` is observed over emitted frequency.
    Sky { direction: DVec3, shift: f64 },
    /// At infinity on a wormhole's far side.
    FarSky { direction: DVec3, shift: f64 },
    /// On the black sphere, or a warp bubble's horizon.
    Horizon,
}

/// A passage through the plane z = 0, whether or not the disk is there.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    /// r (cos phi, sin phi).
    pub position: DVec2,
    /// Observed over emitted frequency, for the disk's gas.
    pub redshift: f64,
    /// Coordinate time from here to the camera.
    pub travel_time: f64,
    /// How many points of the ray's path come before it.
    pub points_before: usize,
}

/// A point of a ray.
#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    /// The radius times the unit direction from the centre.
    pub position: DVec3,
    /// That radius, or the distance from a wormhole's middle, which is negative on its far side.
    pub along: f64,
}

impl From<DVec3> for Waypoint {
    fn from(position: DVec3) -> Self {
        Self { position, along: position.length() }
    }
}

/// A ray followed to its end, as if the disk were clear.
#[derive(Clone, Debug)]
pub struct TracedRay {
    /// From the camera onwards.
    pub path: Vec<Waypoint>,
    pub crossings: Vec<Crossing>,
    pub fate: Fate,
    /// How far from the centre the ray would pass if it came from infinity unbent.
    pub impact_parameter: f64,
    /// In radians: how much further it goes around the centre than a straight ray in the same direction.
    pub deflection: f64,
}

impl TracedRay {
    /// The first crossing that lies on the disk, and how many came before it.
    pub fn first_hit(&self, geometry: &Geometry) -> Option<(usize, &Crossing)> {
        let disk = geometry.inner_radius..=geometry.outer_radius;
        self.crossings.iter().enumerate().find(|(_, at)| geometry.has_disk && disk.contains(&at.position.length()))
    }

    /// The least radius along the path.
    pub fn closest_approach(&self) -> f64 {
        let nearest =
            self.path.iter().enumerate().min_by(|a, b| a.1.position.length().total_cmp(&b.1.position.length()));
        let Some((index, nearest)) = nearest else { return 0.0 };
        let (Some(before), Some(after)) = (self.path.get(index.wrapping_sub(1)), self.path.get(index + 1)) else {
            return nearest.position.length();
        };
        // The bottom of the parabola through three radii, by the distance along the path.
        let gaps = [before, after].map(|point| point.position.distance(nearest.position).max(1e-300));
        let rises = [before, after].map(|point| point.position.length() - nearest.position.length());
        let curvature = (rises[0] / gaps[0] + rises[1] / gaps[1]) / (gaps[0] + gaps[1]);
        let slope = rises[1] / gaps[1] - curvature * gaps[1];
        nearest.position.length() - slope * slope / (4.0 * curvature).max(1e-300)
    }
}

/// The deflection of a ray that sets out in the frame's `direction`, follows `path`, and ends towards `last`.
pub(super) fn deflection_along(direction: DVec3, path: &[Waypoint], last: DVec3) -> f64 {
    let bearings = || path.iter().map(|point| point.position).chain([last]);
    let swept: f64 = bearings().zip(bearings().skip(1)).map(|(from, to)| angle_between(from, to)).sum();
    swept - (PI - angle_between(direction, DVec3::Z))
}

pub(super) fn runge_kutta<State>(rate: impl Fn(State) -> State, state: State, step: f64) -> State
where
    State: Copy + Add<Output = State> + Mul<f64, Output = State>,
{
    let k1 = rate(state);
    let k2 = rate(state + k1 * (step / 2.0));
    let k3 = rate(state + k2 * (step / 2.0));
    let k4 = rate(state + k3 * step);
    state + (k1 + (k2 + k3) * 2.0 + k4) * (step / 6.0)
}

/// Follows the ray that sets out in a unit direction (right, up, forward) of the camera's frame.
pub fn trace(geometry: &Geometry, direction: DVec3) -> TracedRay {
    let mut traced = match geometry.optics {
        Optics::Kerr => ray::trace(geometry, direction),
        Optics::Pull(pull) => pull.trace(geometry, direction),
        Optics::Wormhole(throat) => throat.trace(geometry, direction),
        Optics::Bubble(bubble) => bubble.trace(geometry, direction),
    };
    let doppler_factor = geometry.eye.doppler_factor(direction);
    traced.crossings.iter_mut().for_each(|crossing| crossing.redshift *= doppler_factor);
    if let Fate::Sky { shift, .. } | Fate::FarSky { shift, .. } = &mut traced.fate {
        *shift *= doppler_factor;
    }
    traced
}

/// Follows the ray through a point of the picture, if it has one. A screen warp counts towards its deflection.
pub fn trace_point(geometry: &Geometry, point: DVec2, image_size: UVec2) -> Option<TracedRay> {
    let eye = &geometry.eye;
    let gaze = eye.gaze(point, image_size);
    let (Gaze::Along(direction) | Gaze::Beyond(direction)) = gaze else { return None };
    let mut traced = trace(geometry, direction);
    if eye.warp.is_some() {
        let unwarped = eye.direction_at(eye.screen_position(point, image_size))?;
        traced.deflection = angle_between(unwarped, direction);
        traced.impact_parameter = geometry.camera_radius.abs() * unwarped.truncate().length();
    }
    let is_through = matches!(gaze, Gaze::Beyond(_));
    if let Fate::Sky { mut direction, shift } = traced.fate {
        direction.x *= if is_through { -1.0 } else { 1.0 };
        traced.fate = if is_through != eye.is_on_far_side {
            Fate::FarSky { direction, shift }
        } else {
            Fate::Sky { direction, shift }
        };
    }
    Some(traced)
}
