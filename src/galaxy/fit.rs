//! How many stars fit: the automatic spacing, the quick refusal, and the radius and spacing that a refusal suggests.

use std::f64::consts::PI;

use super::MapError;
use super::random::two_digits;
use super::shapes::Form;
use crate::scene::{Galaxy, MOST_RADIUS_LY};

/// While the stars forbid at most this share of a body, overlaps counted twice, at least one try in five succeeds.
/// A star has hundreds of tries, so placement is then certain for every practical purpose.
const SAFE_CROWDING: f64 = 0.8;
/// Spheres dropped at random jam when they fill 38.4% of a space.
const JAMMED_FILL: f64 = 0.39;

/// Positions are rounded to whole multiples of one over this, which keeps them short in a file.
pub fn steps_per_ly(radius: f64) -> f64 {
    libm::exp10((8.0 - libm::log10(radius).floor()).max(0.0))
}

/// The distance that placement keeps, so that `spacing` still holds once positions are turned and rounded.
pub fn clearance(spacing: f64, radius: f64) -> f64 {
    spacing + 4.0 / steps_per_ly(radius)
}

/// The forms of a map, and the stars that each must hold.
pub struct Fit<'a> {
    pub settings: &'a Galaxy,
    pub forms: Vec<&'a dyn Form>,
}

impl Fit<'_> {
    /// An upper bound on the share of a form's body that `stars` stars forbid.
    fn crowding(&self, form: &dyn Form, stars: f64, radius: f64, spacing: f64) -> f64 {
        let reach = clearance(spacing, radius);
        let depth = 2.0 * form.scale(radius, self.settings.thickness).z;
        // The mean cross-section of a star's ball over the body's depth.
        let cut = depth.min(2.0 * reach);
        let section = PI * (reach * reach - cut * cut / 12.0) * if depth > 0.0 { cut / depth } else { 1.0 };
        // Near the axis of a symmetric map, a star is too close to its own copies.
        let fold = f64::from(self.settings.fold());
        let axis = if fold > 1.0 { PI * (fold * reach / 4.0) * (fold * reach / 4.0) } else { 0.0 };
        (stars * section + axis) / (form.body().area * radius * radius)
    }

    fn is_safe(&self, radius: f64, spacing: f64) -> bool {
        let stars = f64::from(self.settings.stars) + self.settings.edits.pinned.len() as f64;
        self.forms.iter().all(|form| self.crowding(*form, stars, radius, spacing) <= SAFE_CROWDING)
    }

    /// The spacing asked for, or else one that leaves every shape its look. Edits do not change it.
    pub fn spacing(&self) -> f64 {
        let Galaxy { stars, radius, min_spacing, .. } = *self.settings;
        let keeps_its_look = |spacing: f64| {
            let has_room = |form: &&dyn Form| {
                self.crowding(*form, stars.into(), radius, spacing) <= SAFE_CROWDING * form.body().covered
            };
            self.forms.iter().all(has_room)
        };
        min_spacing.unwrap_or_else(|| two_digits(boundary(0.0, radius, keeps_its_look), f64::floor))
    }

    /// Whether the stars would be past jamming even if they had the whole disc or ball.
    pub fn is_hopeless(&self, spacing: f64) -> bool {
        let Galaxy { stars, radius, thickness, .. } = *self.settings;
        let balls = f64::from(stars - 1) * PI / 6.0 * spacing * spacing * spacing;
        self.forms.iter().any(|form| {
            let reach = form.scale(radius, thickness) + spacing / 2.0;
            balls > JAMMED_FILL * PI * reach.x * reach.y * 2.0 * reach.z
        })
    }

    /// The refusal of `spacing`, with a spacing and a radius of which either would work.
    pub fn refusal(&self, spacing: f64) -> MapError {
        let Galaxy { stars, radius, .. } = *self.settings;
        let smaller = boundary(0.0, spacing, |spacing| self.is_safe(radius, spacing));
        // One step more makes up for the coarser rounding of positions that a larger radius may bring.
        let larger =
            two_digits(1.01 * boundary(MOST_RADIUS_LY, radius, |radius| self.is_safe(radius, spacing)), f64::ceil);
        MapError::Crowded {
            stars,
            spacing,
            radius,
            working_spacing: two_digits(0.99 * smaller, f64::floor),
            working_radius: (larger <= MOST_RADIUS_LY && self.is_safe(larger, spacing)).then_some(larger),
        }
    }
}

/// The value nearest to `bad` at which `holds` is still true, searching from `good`.
fn boundary(mut good: f64, mut bad: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..60 {
        let middle = (good + bad) / 2.0;
        *(if holds(middle) { &mut good } else { &mut bad }) = middle;
    }
    good
}
