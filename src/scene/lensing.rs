//! How light bends: the model, the method that steps it, and a second pair to compare them with.

use super::{choice, control, section};

choice! {
    /// The law that light follows.
    pub enum LightModel {
        /// General relativity: the exact paths.
        Relativity,
        /// The pull of the potential -M / (r - 2M), which mimics a horizon. Its shadow is too large.
        PaczynskiWiita,
        /// An inverse-square pull on the ray's direction. It bends light half as much as nature does.
        Newtonian,
        /// The trick of games: the unlensed picture, pulled in towards a black circle.
        ScreenWarp,
    }
}

impl LightModel {
    /// Whether the model is a pull on the ray's direction, which the plain integrators march by distance.
    pub fn is_pull(self) -> bool {
        matches!(self, Self::PaczynskiWiita | Self::Newtonian)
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
        /// The law that light follows.
        model: LightModel = LightModel::Relativity => control("Light model").essential(),
        /// The method that steps each ray.
        integrator: Integrator = Integrator::Auto => control("Integrator").essential()
            .enabled_if(lensing.model != LightModel::ScreenWarp, "A screen warp traces no bent rays."),
        /// Scales the step that Auto picks. At 1 or less, rays land within a quarter of a pixel.
        auto_step_scale: f64 = 1.0 => control("Step scale").range(0.1, 2.0).logarithmic().essential(),
        /// Euler's step, as the angle that a passing ray sweeps around the hole.
        euler_step: f64 = 0.02 => control("Euler step").range(0.002, 1.0).logarithmic().unit("rad").essential(),
        /// Leapfrog's step, as the angle that a passing ray sweeps around the hole.
        leapfrog_step: f64 = 0.05 => control("Leapfrog step").range(0.002, 1.0).logarithmic().unit("rad").essential(),
        /// Rk4's step, as the angle that a passing ray sweeps around the hole.
        rk4_step: f64 = 0.15 => control("Rk4 step").range(0.01, 1.0).logarithmic().unit("rad").essential(),
        /// The fixed distance that Euler, Leapfrog and Rk4 march in a step of the Newtonian and Paczynski-Wiita models.
        march_step: f64 = 0.5 => control("March step").range(0.02, 8.0).logarithmic().unit("M").essential(),
        /// The relative error that Rk45 allows in one step.
        rk45_tolerance: f64 = 1e-6 => control("Rk45 tolerance").range(1e-7, 0.1).logarithmic().essential(),
        /// The radius of the screen warp's circle, as a multiple of the true shadow's or throat's.
        horizon_size: f64 = 1.0 => control("Horizon size").range(0.05, 4.0).logarithmic().essential(),
        /// How hard the screen warp pulls the picture in.
        severity: f64 = 1.0 => control("Severity").range(0.0, 10.0).slider(0.0, 4.0).essential(),
        /// A second model and integrator, on the right of a divider.
        split: Split = Split::default() => control("Split view"),
    }
}

impl Lensing {
    /// The lensing of the right side of a split view.
    pub fn right_side(&self) -> Option<Self> {
        let Split { enabled, model, integrator, .. } = self.split;
        enabled.then(|| Self { model, integrator, split: Split::default(), ..self.clone() })
    }
}

const NOT_SPLIT: &str = "The view is not split.";

section! {
    /// A second model and integrator, on the right of a divider. Both sides share the step controls.
    pub struct Split as split {
        /// Whether the picture is split between two models or integrators.
        enabled: bool = false => control("Split the view"),
        /// The law that light follows on the right.
        model: LightModel = LightModel::Newtonian => control("Right model").enabled_if(split.enabled, NOT_SPLIT),
        /// The method that steps each ray on the right.
        integrator: Integrator = Integrator::Auto => control("Right integrator").enabled_if(split.enabled, NOT_SPLIT)
            .enabled_if(split.model != LightModel::ScreenWarp, "A screen warp traces no bent rays."),
        /// The share of the width that lies left of the divider. Drag the divider to change it.
        divider: f64 = 0.5 => control("Divider").range(0.0, 1.0).enabled_if(split.enabled, NOT_SPLIT),
    }
}
