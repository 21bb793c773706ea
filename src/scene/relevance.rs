//! Which parameters have no effect because of a choice in another section.

use super::{Control, FalseColour, HoleKind, Integrator, LightModel, Scene};

/// What becomes of the parameters under a key.
pub(super) enum Verdict {
    Hidden,
    DisabledBecause(&'static str),
}

impl Verdict {
    pub fn apply(&self, control: &mut Control) {
        match *self {
            Self::Hidden => control.shown = false,
            Self::DisabledBecause(reason) => control.disabled_because = Some(reason),
        }
    }
}

impl Scene {
    pub fn is_beyond_wormhole(&self) -> bool {
        self.hole.kind == HoleKind::Wormhole && self.camera.can_turn() && self.camera.travel > self.camera.distance
    }

    /// The model that stands in for `model` at this lens. The pulls need a mass, and the screen warp a circle.
    pub fn model_for(&self, model: LightModel) -> LightModel {
        match (self.hole.kind, model) {
            (HoleKind::BlackHole, _) | (HoleKind::Wormhole, LightModel::ScreenWarp) => model,
            _ => LightModel::Relativity,
        }
    }

    /// Keys of parameters or sections. Where two cover a parameter, the later reason is the one shown.
    pub(super) fn irrelevant(&self) -> Vec<(&'static str, Verdict)> {
        let (kind, lensing) = (self.hole.kind, &self.lensing);
        let sides = [Some(lensing.clone()), lensing.right_side()].into_iter().flatten();
        let sides: Vec<_> = sides.map(|side| (self.model_for(side.model), side.integrator)).collect();
        let has_model = |wanted: LightModel| sides.iter().any(|&(model, _)| model == wanted);
        let traced = || sides.iter().filter(|(model, _)| *model != LightModel::ScreenWarp && kind != HoleKind::None);
        let uses = |wanted: Integrator| traced().any(|&(_, integrator)| integrator == wanted);
        let sweeps = |wanted: Integrator| traced().any(|&(model, integrator)| integrator == wanted && !model.is_pull());
        let marches = traced()
            .any(|&(model, integrator)| model.is_pull() && !matches!(integrator, Integrator::Auto | Integrator::Rk45));

        let hidden_unless: [(bool, &[&str]); 9] = [
            (uses(Integrator::Auto), &["lensing.auto_step_scale"]),
            (sweeps(Integrator::Euler), &["lensing.euler_step"]),
            (sweeps(Integrator::Leapfrog), &["lensing.leapfrog_step"]),
            (sweeps(Integrator::Rk4), &["lensing.rk4_step"]),
            (uses(Integrator::Rk45), &["lensing.rk45_tolerance"]),
            (marches, &["lensing.march_step"]),
            (has_model(LightModel::ScreenWarp), &["lensing.horizon_size", "lensing.severity"]),
            (kind == HoleKind::Wormhole, &["far_sky", "camera.travel"]),
            (self.hole.is_black(), &["disk", "jets", "particles", "lab.mass_suns", "lab.distance_pc"]),
        ];
        let disabled_unless: [(bool, &[&str], &str); 7] = [
            (
                self.lab.false_colour == FalseColour::Off,
                &["look", "sky", "far_sky", "jets", "particles", "objects"],
                "A false-colour view shows the rays, not the light.",
            ),
            (has_model(LightModel::Relativity), &["hole.spin"], "Only the Relativity model knows of spin."),
            (
                has_model(LightModel::Relativity),
                &["hole.wormhole.shape", "hole.wormhole.length", "hole.wormhole.lensing_width"],
                "A screen warp knows only the throat's radius.",
            ),
            (self.hole.is_black(), &["camera.motion", "lab.isco"], "Only a black hole has orbits."),
            (
                matches!(kind, HoleKind::BlackHole | HoleKind::Wormhole),
                &["lab.shadow_outline"],
                "Only a black hole or a wormhole has an outline.",
            ),
            (
                kind != HoleKind::WarpBubble,
                &["lensing.model", "lensing.split.model"],
                "A warp bubble is pure relativity.",
            ),
            (kind != HoleKind::None, &["lensing"], "There is no lens."),
        ];

        let hidden = hidden_unless.into_iter().filter(|(is_relevant, _)| !is_relevant);
        let hidden = hidden.flat_map(|(_, keys)| keys.iter().map(|&key| (key, Verdict::Hidden)));
        let disabled = disabled_unless.into_iter().filter(|(is_relevant, ..)| !is_relevant);
        let disabled =
            disabled.flat_map(|(_, keys, why)| keys.iter().map(move |&key| (key, Verdict::DisabledBecause(why))));
        hidden.chain(disabled).collect()
    }
}
