//! Shapes that are discs: spirals, rings and the twisted Gaussian cloud.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};

use super::{Appearance, Body, Bulge, Draw, Form};
use crate::galaxy::random::{Random, heading};
use crate::scene::{Bar, Ring, Spiral, WeightedGrid};

/// A hub star that has been pushed this hard gives up the hub and joins the disc.
const PUSH_THAT_LEAVES_THE_HUB: f64 = 0.1;

fn hub_star(radius: f64, draw: Draw, random: &mut Random) -> DVec3 {
    let point = random.in_disc();
    // Between an even scatter and a cusp.
    let distance = point.length();
    let moved = draw.outwards(radius * distance * distance.sqrt(), random);
    (point * (moved / distance)).extend(draw.height(random))
}

fn hub_bulge(radius: f64, brightness: f64) -> Bulge {
    Bulge { centre: DVec3::ZERO, semi_axes: DVec3::new(1.0, 1.0, 0.6) * (0.12 + 2.2 * radius).min(1.0), brightness }
}

/// Ben Motz's spiral: a star's angle is the sum of its arm's offset, a twist that grows with its distance, a random
/// share of the arm's width, and a symmetric fuzz.
pub struct SpiralForm {
    arms: u32,
    settings: Spiral,
    bar: Option<Bar>,
    /// The distance at which the arms begin.
    root: f64,
    /// The logarithm of the ratio by which a logarithmic arm grows.
    growth: f64,
}

impl SpiralForm {
    /// Keeps the winding finite where there is no hub.
    const LEAST_LOGARITHMIC_ROOT: f64 = 0.05;

    pub fn new(arms: u32, settings: &Spiral, bar: Option<&Bar>) -> Self {
        let root = bar.map_or(settings.hub_radius, |bar| 0.9 * bar.length);
        let growth = -libm::log(root.max(Self::LEAST_LOGARITHMIC_ROOT));
        Self { arms, settings: settings.clone(), bar: bar.cloned(), root, growth }
    }

    fn arm_star(&self, draw: Draw, random: &mut Random) -> DVec3 {
        let Spiral { twist_deg, logarithmic, arm_width, fuzz_deg, taper, .. } = self.settings;
        // The inverse of the distribution whose density falls as 1 - taper * along.
        let area = random.unit() * (2.0 - taper);
        let along = area / (1.0 + (1.0 - taper * area).max(0.0).sqrt());
        let distance = draw.outwards(self.root + along * (1.0 - self.root), random);
        let wound = match logarithmic {
            true => 1.0 + libm::log(distance.max(Self::LEAST_LOGARITHMIC_ROOT)) / self.growth,
            false => (distance - self.root) / (1.0 - self.root),
        };
        let width = arm_width + (1.0 - arm_width) * draw.stray;
        let offset = (f64::from(draw.index % self.arms) + width * (random.unit() - 0.5)) / f64::from(self.arms);
        // Long tails leave a few stars between the arms. The standard deviation is about 1.
        let bell = random.bell();
        let fuzz = bell * (1.6 + 5.0 * bell * bell);
        (heading(offset + (twist_deg * wound + fuzz_deg * fuzz) / 360.0) * distance).extend(draw.height(random))
    }
}

impl Form for SpiralForm {
    fn sample(&self, draw: Draw, random: &mut Random) -> DVec3 {
        let Spiral { hub_radius, hub_stars, .. } = self.settings;
        if draw.push < PUSH_THAT_LEAVES_THE_HUB {
            if draw.role() < hub_stars {
                let radius = self.bar.as_ref().map_or(hub_radius, |bar| hub_radius.min(bar.length));
                return hub_star(radius, draw, random);
            }
            if let Some(bar) = self.bar.as_ref().filter(|bar| 1.0 - draw.role() < bar.stars * (1.0 - hub_stars)) {
                let width = bar.width + (1.0 - bar.width) * draw.push;
                return (random.in_disc() * DVec2::new(1.0, width) * bar.length).extend(draw.height(random));
            }
        }
        self.arm_star(draw, random)
    }

    fn body(&self) -> Body {
        let arms = self.settings.arm_width + self.settings.fuzz_deg * f64::from(self.arms) / 180.0;
        Body { area: PI, covered: arms.clamp(0.1, 0.7) }
    }

    fn appearance(&self) -> Appearance {
        let hub_radius = self.settings.hub_radius * if self.bar.is_some() { 0.4 } else { 1.0 };
        let mut bulges = vec![hub_bulge(hub_radius, (10.0 * self.settings.hub_stars).sqrt().min(1.5))];
        // A bar is evenly bright along its length, like a row of bulges.
        for (bar, step) in self.bar.iter().flat_map(|bar| (-3..=3).map(move |step| (bar, f64::from(step)))) {
            bulges.push(Bulge {
                centre: DVec3::X * bar.length * step / 4.0,
                semi_axes: DVec3::new(1.6, 2.4 * bar.width, 1.5 * bar.width) * bar.length,
                brightness: (bar.stars.sqrt() * (1.0 - 0.05 * step * step)).min(0.5),
            });
        }
        bulges.push(Bulge { centre: DVec3::ZERO, semi_axes: DVec3::new(1.5, 1.5, 0.3), brightness: 0.13 });
        Appearance { bulges, disc: 1.0, swirl: self.settings.twist_deg / 360.0 }
    }
}

impl Form for Ring {
    fn sample(&self, draw: Draw, random: &mut Random) -> DVec3 {
        if draw.role() < self.core_stars && draw.push < PUSH_THAT_LEAVES_THE_HUB {
            return hub_star(self.core_radius, draw, random);
        }
        let across = if draw.push > 0.0 { random.signed() } else { random.bell() };
        // The hole is what makes a ring, so it is given up late.
        let width = self.width + (1.0 - self.width) * (2.0 * draw.stray - 1.0).max(0.0);
        (random.direction(true) * (1.0 - width * (1.0 + across) / 2.0)).with_z(draw.height(random))
    }

    fn body(&self) -> Body {
        Body { area: PI, covered: 0.7 * self.width * (2.0 - self.width) }
    }

    fn appearance(&self) -> Appearance {
        let core = hub_bulge(self.core_radius, (12.0 * self.core_stars).sqrt().min(1.5));
        Appearance { bulges: vec![core], disc: 0.9, swirl: 0.8 }
    }
}

impl Form for WeightedGrid {
    fn sample(&self, draw: Draw, random: &mut Random) -> DVec3 {
        // The distance of a two-dimensional Gaussian, cut at the rim.
        let spread = 2.0 * self.deviation * self.deviation;
        let distance = (-spread * libm::log1p(random.unit() * libm::expm1(-1.0 / spread))).sqrt();
        let aspect = self.aspect + (1.0 - self.aspect) * draw.stray;
        let point = random.direction(true).truncate() * draw.outwards(distance, random) * DVec2::new(1.0, aspect);
        heading(self.twist_deg / 360.0 * point.length()).rotate(point).extend(draw.height(random))
    }

    fn body(&self) -> Body {
        Body { area: PI, covered: (3.5 * self.deviation * self.deviation).min(1.0) * self.aspect }
    }

    fn appearance(&self) -> Appearance {
        Appearance { bulges: vec![hub_bulge(0.4 * self.deviation, 0.7)], disc: 0.8, swirl: self.twist_deg / 360.0 }
    }

    fn shyness(&self) -> Option<(f64, f64)> {
        (self.penalty > 0.0).then_some((self.reach, self.penalty))
    }
}
