//! Shapes that are round in 3D: the cluster, the ellipsoid and the group of clusters.

use glam::{DVec2, DVec3};

use super::{Appearance, Body, Bulge, Draw, Form, ball_area};
use crate::galaxy::random::{Key, Random, Shares};
use crate::scene::{Cluster, Ellipsoid, MultiCluster};

/// Concentric shells, one unit apart, the innermost half a unit from the centre.
pub struct ClusterForm {
    settings: Cluster,
    shares: Shares,
    flat: bool,
}

impl ClusterForm {
    const CUT_IN_DEVIATIONS: f64 = 6.0;

    pub fn new(settings: &Cluster, flat: bool) -> Self {
        let shells = f64::from(settings.shells);
        let weights = (0..settings.shells).map(|shell| {
            let from_peak = ((f64::from(shell) + 0.5) / shells - settings.peak).abs();
            let deviations = from_peak / settings.deviation;
            match deviations <= Self::CUT_IN_DEVIATIONS {
                true => libm::exp(-deviations * deviations / 2.0),
                // A Gaussian narrower than the gap between shells still has its nearest shell.
                false if from_peak * shells <= 0.5 + 1e-9 => f64::EPSILON,
                false => 0.0,
            }
        });
        Self { settings: settings.clone(), shares: Shares::new(weights), flat }
    }
}

impl Form for ClusterForm {
    fn sample(&self, draw: Draw, random: &mut Random) -> DVec3 {
        let shells = f64::from(self.settings.shells);
        let own = (self.shares.at(draw.quantile()) as f64 + 0.5) / shells;
        let shell = (draw.outwards(own, random) * shells).floor().min(shells - 1.0);
        random.direction(self.flat) * (shell + 0.5 + 0.5 * self.settings.jitter * random.signed()) / shells
    }

    fn anywhere(&self, _: Draw, random: &mut Random) -> DVec3 {
        random.in_ball(self.flat)
    }

    fn body(&self) -> Body {
        let reach = (self.settings.peak + 1.2 * self.settings.deviation).min(1.0);
        let covered = reach * reach * if self.flat { 1.0 } else { 0.5 * reach };
        Body { area: ball_area(self.flat), covered: covered * self.settings.jitter.max(0.1) }
    }

    fn appearance(&self) -> Appearance {
        let Cluster { peak, deviation, .. } = self.settings;
        let semi_axes = DVec3::splat((peak + 3.0 * deviation).min(1.2));
        let brightness = 0.3 * libm::exp(-peak * peak / (2.0 * deviation * deviation));
        Appearance { bulges: vec![Bulge { centre: DVec3::ZERO, semi_axes, brightness }], ..Appearance::default() }
    }

    fn roundness(&self) -> Option<f64> {
        Some(1.0)
    }
}

/// A point of the unit ball, drawn towards its centre by `concentration`, from 0 to 1.
fn concentrated(concentration: f64, flat: bool, draw: Draw, random: &mut Random) -> DVec3 {
    let dimensions = if flat { 2.0 } else { 3.0 };
    // Kumaraswamy's distribution: even at a sharpness of 1, and fading to nothing at the rim above it.
    let sharpness = 1.0 + 3.0 * concentration;
    let enclosed = 1.0 - libm::pow(random.unit(), 1.0 / sharpness);
    let distance = libm::pow(enclosed, (1.0 + 0.4 * concentration) / dimensions);
    random.direction(flat) * draw.outwards(distance, random)
}

pub struct EllipsoidForm {
    pub settings: Ellipsoid,
    pub flat: bool,
}

impl EllipsoidForm {
    fn stretched(&self, point: DVec3) -> DVec3 {
        point * DVec3::new(self.settings.axis_x, self.settings.axis_y, 1.0)
    }
}

impl Form for EllipsoidForm {
    fn sample(&self, draw: Draw, random: &mut Random) -> DVec3 {
        self.stretched(concentrated(self.settings.concentration, self.flat, draw, random))
    }

    fn anywhere(&self, _: Draw, random: &mut Random) -> DVec3 {
        self.stretched(random.in_ball(self.flat))
    }

    fn body(&self) -> Body {
        let area = ball_area(self.flat) * self.settings.axis_x * self.settings.axis_y;
        Body { area, covered: 1.0 / (1.0 + 3.0 * self.settings.concentration) }
    }

    fn appearance(&self) -> Appearance {
        let semi_axes = self.stretched(DVec3::ONE).with_z(self.settings.axis_z) * 1.25;
        let bulge = Bulge { centre: DVec3::ZERO, semi_axes, brightness: 0.1 + self.settings.concentration };
        Appearance { bulges: vec![bulge], ..Appearance::default() }
    }

    fn footprint(&self) -> DVec2 {
        self.stretched(DVec3::ONE).truncate()
    }

    fn roundness(&self) -> Option<f64> {
        Some(self.settings.axis_z)
    }
}

/// Several clusters within one ball.
pub struct GroupForm {
    /// Each cluster's centre and radius.
    clusters: Vec<(DVec3, f64)>,
    shares: Shares,
    strays: f64,
    flat: bool,
}

impl GroupForm {
    pub fn new(settings: &MultiCluster, flat: bool, key: Key) -> Self {
        let mut random = key.random();
        let typical = 0.9 * settings.size / f64::from(settings.clusters).sqrt();
        let mut clusters: Vec<(DVec3, f64)> = Vec::new();
        for _ in 0..settings.clusters {
            let radius = (typical * (1.0 + 0.6 * settings.variation * random.signed())).min(1.0);
            // The roomiest of a few places spreads the clusters out without lining them up (Mitchell 1991).
            let room = |centre: &DVec3| {
                clusters.iter().map(|(other, reach)| centre.distance(*other) - reach).fold(f64::MAX, f64::min)
            };
            let places = (0..24).map(|_| random.in_ball(flat) * (1.0 - radius));
            let centre = places.max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or_default();
            clusters.push((centre, radius));
        }
        let shares = Shares::new(clusters.iter().map(|(_, radius)| radius * radius));
        Self { clusters, shares, strays: settings.strays, flat }
    }
}

impl Form for GroupForm {
    fn sample(&self, draw: Draw, random: &mut Random) -> DVec3 {
        if draw.role() < self.strays || random.unit() < draw.stray * draw.stray {
            return self.anywhere(draw, random);
        }
        let (centre, radius) = self.clusters[self.shares.at((draw.role() - self.strays) / (1.0 - self.strays))];
        centre + concentrated(0.6, self.flat, draw, random) * radius
    }

    fn anywhere(&self, _: Draw, random: &mut Random) -> DVec3 {
        random.in_ball(self.flat)
    }

    fn body(&self) -> Body {
        let share = |&(_, radius): &(DVec3, f64)| radius * radius * if self.flat { 1.0 } else { radius };
        Body { area: ball_area(self.flat), covered: 0.35 * self.clusters.iter().map(share).sum::<f64>().min(1.0) }
    }

    fn appearance(&self) -> Appearance {
        let brightness = 0.3 * (1.0 - self.strays);
        let bulge =
            |&(centre, radius): &(DVec3, f64)| Bulge { centre, semi_axes: DVec3::splat(1.5 * radius), brightness };
        Appearance { bulges: self.clusters.iter().map(bulge).collect(), ..Appearance::default() }
    }

    fn roundness(&self) -> Option<f64> {
        Some(1.0)
    }
}
