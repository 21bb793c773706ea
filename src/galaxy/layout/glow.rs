//! The light, seen from inside a map, of the countless stars that it leaves out.

use std::f64::consts::{FRAC_PI_2, SQRT_2};

use glam::{DMat3, DVec3, UVec3, Vec3};

use super::raster::cell_of;
use super::{Atlas, DENSITY_SIDE, RASTER_REACH};

const YOUNG_STARS: Vec3 = Vec3::new(0.52, 0.68, 1.22);
const OLD_STARS: Vec3 = Vec3::new(1.25, 0.86, 0.55);
/// That of a disc's glow, in radii.
pub(super) const LEAST_HALF_DEPTH: f64 = 0.022;
/// A bulge's light ends at this many semi-axes, and a disc's at this many half depths.
const REACH: f64 = 4.0;
/// Directions are sorted into a cube with this many cells along each side.
const CELLS: u32 = 24;

/// The glow round one viewpoint.
pub struct Glow<'a> {
    bodies: Vec<Body<'a>>,
    /// For each cell of directions, the bodies that may shine from there.
    bodies_in_cell: Vec<Vec<u32>>,
}

/// A bulge, in whose own space the semi-axes are 1, or a disc, in whose own space the radius and the half depth are.
struct Body<'a> {
    /// Gives the step in its own space for a step of one galactic radius along a direction.
    body_from_map: DMat3,
    /// In its own space.
    viewpoint: DVec3,
    light: Vec3,
    disc: Option<Disc<'a>>,
    /// The direction of its centre.
    bearing: DVec3,
    /// No direction from which it shines is further than this from its bearing.
    spread: f64,
}

struct Disc<'a> {
    densities: &'a [[f32; 2]],
    /// In radii.
    half_depth: f64,
}

impl<'a> Glow<'a> {
    pub(super) fn new(atlas: &'a Atlas, viewpoint: DVec3) -> Self {
        let radius = atlas.settings.radius;
        let body = |centre: DVec3, map_from_body: DMat3, reach_ly: f64, light, disc| {
            let (body_from_map, offset) = (map_from_body.inverse(), centre - viewpoint);
            let sine = reach_ly / offset.length();
            Body {
                body_from_map: body_from_map * radius,
                viewpoint: body_from_map * -offset,
                light,
                disc,
                bearing: offset.normalize_or(DVec3::X),
                spread: if sine < 1.0 { SQRT_2 * (1.0 - (1.0 - sine * sine).sqrt()).sqrt() } else { 2.0 },
            }
        };
        let mut bodies = Vec::new();
        for (galaxy, (island, (appearance, picture))) in atlas.map.islands.iter().zip(&atlas.scenery.looks).enumerate()
        {
            for bulge in atlas.bulges(galaxy) {
                let semi_axes = DVec3::from([0, 1, 2].map(|axis| bulge.map_from_body.col(axis).length()));
                let light = OLD_STARS * (bulge.brightness * radius / semi_axes.z) as f32;
                bodies.push(body(bulge.centre, bulge.map_from_body, REACH * semi_axes.max_element(), light, None));
            }
            if appearance.disc > 0.0 {
                let half_depth = (0.5 * island.extent.z / radius).clamp(LEAST_HALF_DEPTH, 1.0);
                let size = DVec3::new(1.0, 1.0, half_depth) * radius;
                let disc =
                    Disc { densities: &atlas.scenery.densities[picture * DENSITY_SIDE * DENSITY_SIDE..], half_depth };
                let (axes, light) =
                    (island.map_from_galaxy * DMat3::from_diagonal(size), YOUNG_STARS * appearance.disc as f32);
                bodies.push(body(island.centre, axes, (Disc::BOUNDS * size).length(), light, Some(disc)));
            }
        }
        let bodies_in_cell = (0..CELLS.pow(3)).map(|cell| shining_from(cell, &bodies)).collect();
        Self { bodies, bodies_in_cell }
    }

    /// The light from a direction, as linear sRGB of no particular scale.
    pub fn light_from(&self, direction: DVec3) -> Vec3 {
        let cell = ((direction + 1.0) / 2.0 * f64::from(CELLS)).as_uvec3().min(UVec3::splat(CELLS - 1));
        let bodies = &self.bodies_in_cell[(cell.x + CELLS * (cell.y + CELLS * cell.z)) as usize];
        bodies.iter().map(|&body| self.bodies[body as usize].light_from(direction)).sum()
    }
}

/// The bodies that may shine from some direction in a cell.
fn shining_from(cell: u32, bodies: &[Body<'_>]) -> Vec<u32> {
    let place = UVec3::new(cell, cell / CELLS, cell / (CELLS * CELLS)) % CELLS;
    let middle = (place.as_dvec3() + 0.5) / f64::from(CELLS) * 2.0 - 1.0;
    let half_diagonal = 3f64.sqrt() / f64::from(CELLS);
    let holds_directions = (middle.length() - 1.0).abs() <= half_diagonal;
    let is_near = |body: &Body<'_>| body.bearing.distance_squared(middle) <= (body.spread + half_diagonal).powi(2);
    let numbered = (0..).zip(bodies).take_while(|_| holds_directions);
    numbered.filter(|(_, body)| is_near(body)).map(|(number, _)| number).collect()
}

impl Body<'_> {
    fn light_from(&self, direction: DVec3) -> Vec3 {
        let heading = self.body_from_map * direction;
        let column = match &self.disc {
            Some(disc) => disc.column(self.viewpoint, heading),
            None => column_through_ball(self.viewpoint, heading),
        };
        self.light * column as f32
    }
}

impl Disc<'_> {
    const BOUNDS: DVec3 = DVec3::new(RASTER_REACH, RASTER_REACH, REACH);

    /// Light from far along the plane is dimmed, as by dust.
    fn column(&self, start: DVec3, heading: DVec3) -> f64 {
        const STEPS: u32 = 20;
        let [low, high] = [-Self::BOUNDS, Self::BOUNDS].map(|side| (side - start) / heading);
        let (entry, exit) = (low.min(high).max_element().max(0.0), low.max(high).min_element());
        if exit <= entry {
            return 0.0;
        }
        let stride = (exit - entry) / f64::from(STEPS);
        let layer = |height: f64| 1.0 / (1.0 + 0.5 * height * height).powi(2);
        let density = |step: u32| {
            let point = start + heading * (entry + stride * (f64::from(step) + 0.5));
            let soft = cell_of(point.truncate(), DENSITY_SIDE).map_or(0.0, |cell| self.densities[cell][1].min(3.0));
            f64::from(soft) * (layer(point.z) - layer(REACH))
        };
        let column = (0..STEPS).map(density).sum::<f64>().max(0.0) * stride / self.half_depth;
        0.04 * column / (1.0 + 0.02 * column)
    }
}

/// The integral along a ray of 1 / (c^2 + r^2)^2, a ball that has all but faded at radius 1, scaled to be 1 right
/// through it. The little that it has at [`REACH`] is taken off, so that it ends there without an edge.
fn column_through_ball(start: DVec3, heading: DVec3) -> f64 {
    const CORE: f64 = 0.22;
    let (squared_pace, approach) = (heading.length_squared(), -start.dot(heading));
    if (start.length_squared() - REACH * REACH) * squared_pace > approach.max(0.0).powi(2) {
        return 0.0;
    }
    let pace = squared_pace.sqrt();
    let ahead = approach / pace;
    let across_squared = CORE * CORE + (start.length_squared() - ahead * ahead).max(0.0);
    let across = across_squared.sqrt();
    let integral = ((FRAC_PI_2 + (ahead / across).atan()) / across + ahead / (across_squared + ahead * ahead))
        / (2.0 * across_squared);
    (integral / FRAC_PI_2 - REACH.powi(-3)).max(0.0) * CORE.powi(3) / pace
}

#[test]
fn sorting_bodies_by_direction_loses_no_light() {
    use crate::galaxy::StarMap;
    use crate::galaxy::random::{Key, Stream};
    let mut settings = crate::scene::Galaxy { count: 30, stars: 10, thickness: 3000.0, ..Default::default() };
    settings.universe.mixed = true;
    let map = StarMap::generate(&settings, &Default::default(), &Default::default()).unwrap();
    let atlas = Atlas::new(settings, map);
    let glow = Glow::new(&atlas, atlas.map.stars()[0].position);
    let mut random = Key::new(1, Stream::Scenery).random();
    for direction in (0..20_000).map(|_| random.direction(false)) {
        let from_all: Vec3 = glow.bodies.iter().map(|body| body.light_from(direction)).sum();
        assert!(from_all.y > 0.0 && glow.light_from(direction) == from_all, "{direction}");
    }
}
