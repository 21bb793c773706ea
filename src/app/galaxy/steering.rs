//! Moving the camera: panning, orbiting, zooming and flying.

use glam::{DVec3, Vec2};

use crate::app::viewport_keys::Held;
use crate::galaxy::layout::{Atlas, MapCamera};
use crate::scene::MapView;

/// A glide of the camera from one view to another.
struct Flight {
    from: MapView,
    to: MapView,
    started: Option<f64>,
}

#[derive(Default)]
pub struct Pilot(Option<Flight>);

impl Pilot {
    pub fn is_flying(&self) -> bool {
        self.0.is_some()
    }

    fn fly(&mut self, from: &MapView, to: MapView) {
        self.0 = Some(Flight { from: from.clone(), to, started: None });
    }

    pub fn show_everything(&mut self, view: &MapView) {
        let start = MapView::default();
        let MapView { style, star_size, glow, dust, .. } = *view;
        self.fly(view, MapView { style, star_size, glow, dust, ..start });
    }

    /// Centres a star, and comes near enough to read its neighbours' names.
    pub fn fly_to_star(&mut self, atlas: &Atlas, camera: &MapCamera, view: &MapView, star: u32) {
        const POINTS_BETWEEN_STARS: f64 = 55.0;
        let mut to = view.clone();
        let scale = camera.points_per_ly.max(POINTS_BETWEEN_STARS / atlas.star_gap());
        camera.aim(&mut to, atlas.map.stars()[star as usize].position, scale);
        self.fly(view, to);
    }

    /// Fills the picture with one galaxy, seen face on.
    pub fn fly_to_galaxy(&mut self, atlas: &Atlas, camera: &MapCamera, view: &MapView, galaxy: usize) {
        let island = &atlas.map.islands[galaxy];
        let mut to = view.clone();
        camera.aim(&mut to, island.centre, camera.scale_to_fit(island.extent.x));
        let normal: DVec3 = island.map_from_galaxy.z_axis * island.map_from_galaxy.z_axis.z.signum();
        to.tilt_deg = normal.z.min(1.0).acos().to_degrees();
        if to.tilt_deg > 0.0 {
            to.turn_deg = (-normal.x).atan2(-normal.y).to_degrees();
        }
        self.fly(view, to);
    }

    /// Dragging pans, dragging with the right button or Shift orbits, and the wheel or a pinch zooms about the pointer.
    /// The arrows and the page keys do the same.
    pub fn steer(&mut self, response: &egui::Response, camera: &MapCamera, view: &mut MapView, may_drag: bool) {
        const DEGREES_PER_POINT: f64 = 0.3;
        const ZOOM_PER_POINT: f64 = 0.004;
        let before = view.clone();
        let (scroll, pinch, shift) =
            response.ctx.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta(), input.modifiers.shift));
        let keys = Held::read(&response.ctx);
        let drag = if may_drag { response.drag_delta() - keys.drag() } else { egui::Vec2::ZERO };
        let zoom = (ZOOM_PER_POINT * f64::from(scroll + keys.scroll())).exp() * f64::from(pinch);
        let focus = if keys.scroll() == 0.0 { response.hover_pos() } else { Some(response.rect.center()) };
        if drag != egui::Vec2::ZERO && (shift || response.dragged_by(egui::PointerButton::Secondary)) {
            view.turn_deg = wrapped(view.turn_deg + DEGREES_PER_POINT * f64::from(drag.x));
            view.tilt_deg = (view.tilt_deg - DEGREES_PER_POINT * f64::from(drag.y)).clamp(0.0, 180.0);
        } else if drag != egui::Vec2::ZERO {
            camera.aim(view, camera.centre - camera.slide(Vec2::new(drag.x, drag.y)), camera.points_per_ly);
        } else if let Some(pointer) = focus.filter(|_| zoom != 1.0) {
            let zoom = (view.zoom * zoom).clamp(MapView::LEAST_ZOOM, MapView::MOST_ZOOM) / view.zoom;
            let offset = pointer - response.rect.center();
            let towards = camera.slide(Vec2::new(offset.x, offset.y)) * (1.0 - 1.0 / zoom);
            camera.aim(view, camera.centre + towards, camera.points_per_ly * zoom);
        }
        if *view != before {
            self.0 = None;
        }
        self.glide(&response.ctx, view);
    }

    fn glide(&mut self, context: &egui::Context, view: &mut MapView) {
        const SECONDS: f64 = 0.7;
        let Some(Flight { from, to, started }) = &mut self.0 else { return };
        let now = context.input(|input| input.time);
        let along = ((now - *started.get_or_insert(now)) / SECONDS).min(1.0);
        let eased = along * along * (3.0 - 2.0 * along);
        let between = |from: f64, to: f64| to + (from - to) * (1.0 - eased);
        // The width of the view changes evenly, as does its centre, so that the destination moves in a straight line.
        view.zoom = (1.0 / between(1.0 / from.zoom, 1.0 / to.zoom)).clamp(MapView::LEAST_ZOOM, MapView::MOST_ZOOM);
        view.tilt_deg = between(from.tilt_deg, to.tilt_deg);
        view.turn_deg = wrapped(to.turn_deg + between(wrapped(from.turn_deg - to.turn_deg), 0.0));
        view.centre_x = between(from.centre_x, to.centre_x);
        view.centre_y = between(from.centre_y, to.centre_y);
        view.centre_z = between(from.centre_z, to.centre_z);
        self.0.take_if(|_| along == 1.0);
        context.request_repaint();
    }
}

fn wrapped(degrees: f64) -> f64 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}
