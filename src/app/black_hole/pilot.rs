//! The camera's controls: orbiting the hole, or flying freely.

use egui::Key;
use glam::{DVec2, DVec3};

use crate::app::theme;
use crate::app::viewport_keys::Held;
use crate::physics::{facing_centre, fly, flying_scale, look_around};
use crate::scene::{Camera, HoleKind, Scene};

const ZOOM_PER_POINT: f64 = 0.0012;

#[derive(Default)]
pub struct Pilot {
    pub is_flying: bool,
}

impl Pilot {
    pub fn steer(&mut self, scene: &mut Scene, response: &egui::Response) {
        self.is_flying &= scene.camera.can_turn();
        let keys = Held::read(&response.ctx);
        // In orbit, Shift gives the arrows to the ray inspector. They move the camera, where a drag moves the scene.
        let arrows = if self.is_flying { keys.drag() } else { -keys.drag() * f32::from(!keys.shift) };
        if arrows != egui::Vec2::ZERO || keys.scroll() != 0.0 {
            response.ctx.request_repaint();
        }
        let drag = response.drag_delta() + arrows;
        let drag = DVec2::new(drag.x.into(), drag.y.into());
        let (scroll, pinch) = response.ctx.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta()));
        let zoom = if response.hovered() { ZOOM_PER_POINT * f64::from(scroll) + f64::from(pinch).ln() } else { 0.0 };
        let zoom = zoom + ZOOM_PER_POINT * f64::from(keys.scroll());
        if self.is_flying {
            steer_flight(scene, response, &keys, drag, zoom);
        } else {
            steer_orbit(scene, drag, zoom);
        }
    }

    /// The switch in the viewport's corner, with the keys while flying.
    pub fn show_switch(&mut self, ui: &mut egui::Ui, area: egui::Rect, scene: &mut Scene) {
        let (facing, camera) = (facing_centre(scene), &mut scene.camera);
        let corner =
            egui::UiBuilder::new().max_rect(area.shrink(10.0)).layout(egui::Layout::left_to_right(egui::Align::Min));
        let frame = egui::Frame::new().fill(egui::Color32::from_black_alpha(190)).corner_radius(6.0).inner_margin(3.0);
        frame.show(&mut ui.new_child(corner), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.selectable_value(&mut self.is_flying, false, "Orbit")
                .on_hover_text("Drag to go round the hole, and scroll to move in and out.");
            let switch = ui.add_enabled(camera.can_turn(), egui::Button::selectable(self.is_flying, "Fly"));
            let switch = switch.on_hover_text("Move with the keys, and drag to look around.");
            self.is_flying |= switch.on_disabled_hover_text("An orthographic camera cannot fly.").clicked();
            let is_turned = camera.can_turn() && (camera.yaw_deg, camera.pitch_deg) != facing;
            if is_turned && ui.button("Face the centre").clicked() {
                (camera.yaw_deg, camera.pitch_deg) = facing;
            }
        });
        if self.is_flying {
            let keys = "W A S D move  ·  Space up  ·  Shift down  ·  Q E roll  ·  drag to look";
            theme::overlay(ui, area, egui::Align2::LEFT_BOTTOM, keys, theme::FAINT_TEXT);
        }
    }
}

fn steer_orbit(scene: &mut Scene, drag: DVec2, zoom: f64) {
    const DEGREES_PER_POINT: f64 = 0.25;
    let (camera, is_wormhole) = (&mut scene.camera, scene.hole.kind == HoleKind::Wormhole);
    if drag != DVec2::ZERO {
        let along_axes = DVec2::from_angle(camera.roll_deg.to_radians()).rotate(drag);
        camera.azimuth_deg = (camera.azimuth_deg - DEGREES_PER_POINT * along_axes.x + 180.0).rem_euclid(360.0) - 180.0;
        camera.inclination_deg = (camera.inclination_deg - DEGREES_PER_POINT * along_axes.y).clamp(0.0, 180.0);
    }
    if zoom != 0.0 && is_wormhole && camera.can_turn() {
        // The wheel leads right through a wormhole.
        let along = camera.distance - camera.travel;
        camera.travel_to(along - zoom * along.hypot(scene.hole.wormhole.throat_radius));
    } else if zoom != 0.0 {
        camera.distance = (camera.distance * (-zoom).exp()).clamp(Camera::NEAREST, Camera::FARTHEST);
    }
}

fn steer_flight(scene: &mut Scene, response: &egui::Response, keys: &Held, drag: DVec2, zoom: f64) {
    /// The share of its distance that the camera covers in a second.
    const SPEED: f64 = 0.5;
    const ROLL_DEGREES_PER_SECOND: f64 = 60.0;

    let rising = f32::from(keys.has(Key::Space)) - f32::from(keys.shift);
    let heading =
        glam::vec3(keys.axis(Key::D, Key::A), rising, keys.axis(Key::W, Key::S)).as_dvec3().normalize_or_zero();
    let (rolling, tick) = (f64::from(keys.axis(Key::E, Key::Q)), f64::from(keys.tick));
    if drag != DVec2::ZERO || rolling != 0.0 {
        let view_deg = if scene.camera.is_flat() { scene.camera.fov_deg } else { 120.0 };
        let turn = 1.5 * view_deg / f64::from(response.rect.height()) * drag;
        look_around(&mut scene.camera, turn.x, -turn.y, ROLL_DEGREES_PER_SECOND * rolling * tick);
    }
    let stride = SPEED * tick * heading + zoom * DVec3::Z;
    if stride != DVec3::ZERO {
        fly(scene, flying_scale(scene) * stride);
    }
    if heading != DVec3::ZERO || rolling != 0.0 {
        response.ctx.request_repaint();
    }
}
