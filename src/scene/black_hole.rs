//! The hole, its lensing and the camera.

use super::{choice, control, section};

section! {
    /// The black hole.
    pub struct Hole {
        /// Grows the hole while the camera and the disk stay where they are. At mass 1 and spin 0 the horizon has radius 2.
        mass: f64 = 1.0 => control("Mass").range(0.1, 10.0).logarithmic().essential(),
        /// Angular momentum as a/M. A negative spin turns against the disk.
        spin: f64 = 0.6 => control("Spin").range(-0.999, 0.999).essential(),
    }
}

choice! {
    /// How a ray is stepped.
    pub enum Integrator {
        /// Runge-Kutta-Nystrom, with a step that keeps rays within a quarter of a pixel at any image size.
        Auto,
        /// First order: halving the step halves the error.
        Euler,
        /// Second order and symplectic: halving the step quarters the error.
        Leapfrog,
        /// The classic fourth-order Runge-Kutta method.
        Rk4,
        /// Dormand-Prince 5(4), which picks each step to meet a tolerance.
        Rk45,
    }
}

section! {
    /// How light bends.
    pub struct Lensing as lensing {
        /// Scales the mass that light feels: 0 gives straight rays and 1 gives nature.
        strength: f64 = 1.0 => control("Lensing strength").range(0.0, 3.0).essential(),
        /// The method that steps each ray.
        integrator: Integrator = Integrator::Auto => control("Integrator").essential(),
        /// Scales the step that Auto picks. At 1 or less, rays land within a quarter of a pixel.
        auto_step_scale: f64 = 1.0 => control("Step scale").range(0.1, 4.0).logarithmic().essential()
            .shown_if(lensing.integrator == Integrator::Auto),
        /// Euler's step, as the angle that a passing ray sweeps around the hole.
        euler_step: f64 = 0.02 => control("Euler step").range(0.002, 1.0).logarithmic().unit("rad").essential()
            .shown_if(lensing.integrator == Integrator::Euler),
        /// Leapfrog's step, as the angle that a passing ray sweeps around the hole.
        leapfrog_step: f64 = 0.05 => control("Leapfrog step").range(0.002, 1.0).logarithmic().unit("rad").essential()
            .shown_if(lensing.integrator == Integrator::Leapfrog),
        /// Rk4's step, as the angle that a passing ray sweeps around the hole.
        rk4_step: f64 = 0.15 => control("Rk4 step").range(0.01, 1.0).logarithmic().unit("rad").essential()
            .shown_if(lensing.integrator == Integrator::Rk4),
        /// The relative error that Rk45 allows in one step.
        rk45_tolerance: f64 = 1e-6 => control("Rk45 tolerance").range(1e-7, 0.1).logarithmic().essential()
            .shown_if(lensing.integrator == Integrator::Rk45),
    }
}

choice! {
    /// How directions map to the picture.
    pub enum Projection {
        /// A pinhole camera.
        Perspective,
        /// Parallel rays. The picture spans what the perspective one does at the hole.
        Orthographic,
    }
}

section! {
    /// The observer, who has no angular momentum and looks at the hole.
    pub struct Camera {
        /// How directions map to the picture.
        projection: Projection = Projection::Perspective => control("Projection"),
        /// Boyer-Lindquist radius of the camera. The wheel changes it.
        distance: f64 = 42.0 => control("Distance").range(Camera::NEAREST, Camera::FARTHEST).slider(2.0, 1000.0).logarithmic(),
        /// Angle from the spin axis: 0 is face-on and 90 edge-on. Dragging up and down changes it.
        inclination_deg: f64 = 82.0 => control("Inclination").range(0.0, 180.0).unit("°"),
        /// Angle around the spin axis. Dragging sideways changes it.
        azimuth_deg: f64 = 0.0 => control("Azimuth").slider(-180.0, 180.0).unit("°"),
        /// Tilts the picture anticlockwise about the line of sight.
        roll_deg: f64 = 0.0 => control("Roll").slider(-180.0, 180.0).unit("°"),
        /// Vertical field of view.
        fov_deg: f64 = 43.0 => control("Field of view").range(0.1, 170.0).slider(1.0, 170.0).logarithmic().unit("°")
            .essential(),
    }
}

impl Camera {
    pub const NEAREST: f64 = 0.1;
    pub const FARTHEST: f64 = 10_000.0;
}
