//! The light in a picture: stars, discs and bulges.

use std::f64::consts::TAU;

use glam::{DMat3, DVec2, DVec3, Vec3};

use super::{Cloud, RASTER_REACH, Seen, Sheet, Spark, fade};
use crate::galaxy::classes::vivid_colour_of;
use crate::galaxy::random::{Key, Stream};

impl Sheet<'_> {
    /// How boldly a galaxy's stars can be drawn. A disc's crowd together as it turns its edge to the viewer, while a
    /// cluster has little light but theirs.
    pub(super) fn roominess(&self, galaxy: u32) -> f32 {
        let (island, (appearance, _)) =
            (&self.map.islands[galaxy as usize], &self.atlas.scenery.looks[galaxy as usize]);
        let facing = island.map_from_galaxy.z_axis.dot(self.camera.view_from_map.row(2)).abs() as f32;
        if appearance.disc > 0.0 { (0.15 + 1.5 * facing).min(1.0) } else { 1.7 }
    }

    pub(super) fn spark(&self, seen: &Seen) -> Spark {
        // As in the sky, most stars are faint and a few are very bright. From afar only those few stand out.
        let star = &self.map.stars()[seen.star as usize];
        let nearness = (self.roominess(star.galaxy) * self.gap / 12.0).min(1.0);
        let rarity = seen.faintness / (nearness * nearness) + 0.003;
        let magnitude = 0.36 / rarity.powf(0.56) + 1.2 * fade(10.0, 45.0, self.gap);
        let width = self.view.star_size as f32 * (0.5 + 0.85 * fade(6.0, 70.0, self.gap)) * (1.0 + 0.12 * magnitude);
        let reach = width * (3.0 + 2.2 * magnitude);
        Spark {
            light: vivid_colour_of(star.temperature_k) * magnitude * magnitude.clamp(0.35, 1.0) * 1.7,
            width,
            centre: seen.point,
            reach,
            spikes: fade(3.0, 7.0, magnitude),
        }
    }

    /// The bulges and the discs.
    pub(super) fn clouds(&self) -> (Vec<Cloud>, Vec<Cloud>) {
        let settings = &self.atlas.settings;
        // Close up, the glow makes way for the stars and lanes.
        let glow = match self.is_chart() {
            true => 1.0,
            false => {
                self.view.glow as f32
                    * (0.05 + 0.95 / (1.0 + (self.radius() / self.camera.size.max_element()).powi(4) * 2.0))
            }
        };
        let (mut bulges, mut discs) = (Vec::new(), Vec::new());
        for (galaxy, (island, (appearance, picture))) in
            (0u32..).zip(self.map.islands.iter().zip(&self.atlas.scenery.looks))
        {
            if !self.shown_galaxies[galaxy as usize] {
                continue;
            }
            bulges.extend(self.atlas.bulges(galaxy as usize).map(|bulge| Cloud {
                brightness: glow * bulge.brightness as f32,
                ..self.cloud(bulge.centre, bulge.map_from_body, DVec3::ONE)
            }));
            if appearance.disc > 0.0 {
                let half_depth = (island.extent.z / settings.radius).clamp(0.03, 1.0);
                let bounds = DVec2::splat(RASTER_REACH).extend(4.0 * half_depth);
                discs.push(Cloud {
                    brightness: glow * appearance.disc as f32,
                    swirl: (appearance.swirl * TAU).clamp(-7.0, 7.0) as f32,
                    half_depth: half_depth as f32,
                    picture: *picture as f32,
                    seed: (Key::new(settings.seed, Stream::Scenery).with(galaxy).bits() % 512) as f32,
                    dust: (self.view.dust * appearance.disc) as f32,
                    core: appearance.bulges.iter().map(|bulge| bulge.semi_axes.x).reduce(f64::min).unwrap_or(0.0)
                        as f32,
                    ..self.cloud(island.centre, island.map_from_galaxy * settings.radius, bounds)
                });
            }
        }
        let is_seen = |cloud: &Cloud| self.camera.sees(cloud.centre, cloud.reach.max_element());
        (bulges.into_iter().filter(is_seen).collect(), discs.into_iter().filter(is_seen).collect())
    }

    /// The geometry of a body that fits in an ellipsoid with the semi-axes `bounds` in its own space.
    fn cloud(&self, centre: DVec3, map_from_body: DMat3, bounds: DVec3) -> Cloud {
        let view_from_body = self.camera.view_from_map * map_from_body * self.camera.points_per_ly;
        let body_from_view = view_from_body.inverse();
        let reach = [0, 1].map(|row| (view_from_body.row(row) * bounds).length());
        Cloud {
            right: body_from_view.x_axis.as_vec3(),
            down: body_from_view.y_axis.as_vec3(),
            sight: body_from_view.z_axis.as_vec3().normalize_or(Vec3::Z),
            centre: self.camera.project(centre),
            reach: DVec2::from(reach).as_vec2(),
            ..Cloud::default()
        }
    }
}
