//! The map's orthographic camera. Points count from the top left of the picture, with y down.

use glam::{DMat3, DVec2, DVec3, Vec2};

use crate::galaxy::{Island, StarMap};
use crate::scene::{Galaxy, MapView};

/// The share of the picture that the whole map fills at a zoom of 1.
const FILL: f64 = 0.93;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapCamera {
    /// The picture's size in points.
    pub size: Vec2,
    /// x runs right, y down, and z towards the viewer.
    pub view_from_map: DMat3,
    pub points_per_ly: f64,
    /// The place in the middle of the picture.
    pub centre: DVec3,
    radius: f64,
    zoom: f64,
}

impl MapCamera {
    /// `settings` are those that made the map, and `view` may be newer.
    pub fn new(map: &StarMap, settings: &Galaxy, view: &MapView, size: Vec2) -> Self {
        // Galaxies have their names below them.
        let margin = if map.islands.len() > 1 { 1.15 } else { 1.0 };
        let half_size = match &map.islands[..] {
            [only] if settings.fold() == 1 => only.form.footprint() * settings.radius,
            all => all
                .iter()
                .map(|island| island.centre.truncate().abs() + island.extent.x * margin)
                .fold(DVec2::ZERO, DVec2::max),
        };
        let turn =
            DMat3::from_rotation_x(-view.tilt_deg.to_radians()) * DMat3::from_rotation_z(view.turn_deg.to_radians());
        Self {
            size,
            view_from_map: DMat3::from_diagonal(DVec3::new(1.0, -1.0, 1.0)) * turn,
            points_per_ly: (size.as_dvec2() / half_size).min_element() / 2.0 * FILL * view.zoom,
            centre: DVec3::new(view.centre_x, view.centre_y, view.centre_z) * settings.radius,
            radius: settings.radius,
            zoom: view.zoom,
        }
    }

    pub fn project(&self, position: DVec3) -> Vec2 {
        ((self.view_from_map * (position - self.centre)).truncate() * self.points_per_ly).as_vec2() + self.size / 2.0
    }

    /// The lowest and highest corner of a box in the picture that holds a box on the map, with room for rounding.
    pub(super) fn project_box(&self, [low, high]: [DVec3; 2]) -> [Vec2; 2] {
        let middle = (self.view_from_map * (low.midpoint(high) - self.centre)).truncate();
        let reach = (self.view_from_map.abs() * (high - low)).truncate() / 2.0;
        let corner = |side: f64| ((middle + side * reach) * self.points_per_ly + side).as_vec2() + self.size / 2.0;
        [corner(-1.0), corner(1.0)]
    }

    /// Whether a point is in the picture, or within `margin` of it.
    pub fn sees(&self, point: Vec2, margin: f32) -> bool {
        (point - self.size / 2.0).abs().cmple(self.size / 2.0 + margin).all()
    }

    /// The step on the map, across the line of sight, that looks like this step in the picture.
    fn step(&self, points: Vec2) -> DVec3 {
        self.view_from_map.transpose() * (points.as_dvec2() / self.points_per_ly).extend(0.0)
    }

    /// The same, but within the map's plane where that faces the viewer, so that orbiting still turns about the map.
    pub fn slide(&self, points: Vec2) -> DVec3 {
        let (step, sight) = (self.step(points), self.view_from_map.row(2));
        if sight.z.abs() > 0.2 { (step - sight * step.z / sight.z).with_z(0.0) } else { step }
    }

    /// The place under a point, on the plane through `anchor` that is parallel to a galaxy's.
    /// Where that plane is seen almost from its edge, the place is at the anchor's depth instead.
    pub fn unproject(&self, point: Vec2, anchor: DVec3, island: &Island) -> DVec3 {
        let (normal, sight) = (island.map_from_galaxy.z_axis, self.view_from_map.row(2));
        let normal = if normal.dot(sight).abs() > 0.1 { normal } else { sight };
        let on_ray = self.centre + self.step(point - self.size / 2.0);
        on_ray + sight * normal.dot(anchor - on_ray) / normal.dot(sight)
    }

    /// For each galaxy, whether it is shown. In a close view of one, those in front of it or behind it are not.
    pub fn shown_galaxies(&self, map: &StarMap) -> Vec<bool> {
        let is_deep = map.islands[0].extent.z > 0.0;
        let is_close = is_deep && self.points_per_ly > 0.55 * self.scale_to_fit(self.radius);
        let offsets = map.islands.iter().map(|island| self.view_from_map * (island.centre - self.centre));
        let remoteness = |offset: &DVec3| offset.truncate().length() + 0.2 * offset.z.abs();
        let focus = offsets.clone().min_by(|a, b| remoteness(a).total_cmp(&remoteness(b))).unwrap_or_default();
        let overlaps =
            |apart: DVec3| apart.truncate().length() < 1.9 * self.radius && apart.z.abs() > self.radius / 2.0;
        offsets.map(|offset| !(is_close && overlaps(offset - focus) && offset.z.abs() > focus.z.abs())).collect()
    }

    /// Changes a view so that it has `centre` in the middle, at this scale.
    pub fn aim(&self, view: &mut MapView, centre: DVec3, points_per_ly: f64) {
        view.zoom = (self.zoom * points_per_ly / self.points_per_ly).clamp(MapView::LEAST_ZOOM, MapView::MOST_ZOOM);
        let farthest = DVec3::splat(MapView::FARTHEST_CENTRE);
        [view.centre_x, view.centre_y, view.centre_z] = (centre / self.radius).clamp(-farthest, farthest).to_array();
    }

    /// The scale at which a ball of this radius fills the picture.
    pub fn scale_to_fit(&self, radius: f64) -> f64 {
        f64::from(self.size.min_element()) / 2.0 * FILL / radius
    }
}
