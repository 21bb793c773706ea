//! The Galaxy workspace: the map's viewport, its tools and its read-outs.

mod canvas;
mod editor;
mod export_window;
mod generator;
mod overlays;
mod side_bar;
mod steering;
mod view_from;

use std::sync::Arc;

use glam::Vec2;

use self::canvas::Canvas;
use self::editor::{Editor, Tool};
use self::export_window::ExportWindow;
use self::generator::{Generated, Generator};
use self::overlays::{Destination, Overlays, spectrum};
use self::steering::Pilot;
use super::tasks::{Outcome, TaskResult, Tasks};
use super::{theme, viewport_keys};
use crate::export::ImageSize;
use crate::export::map::{MapExport, MapFormat, MapTarget, Poster, write_map};
use crate::galaxy::Edit;
use crate::galaxy::layout::{Atlas, MapCamera, light_years};
use crate::render::Gpu;
use crate::scene::{Galaxy, Scene, StarId};

/// How near to a star, in points, the pointer must be.
const PICK_REACH: f32 = 12.0;

pub struct GalaxyWorkspace {
    adapter: wgpu::Adapter,
    generator: Generator,
    canvas: Canvas,
    editor: Editor,
    overlays: Overlays,
    pilot: Pilot,
    export_window: ExportWindow,
    destination: Option<Destination>,
    /// The star that is being dragged.
    carried: Option<StarId>,
    /// The last pointer and camera, with the star that was under the pointer.
    hovered: Option<(Vec2, MapCamera, Option<u32>)>,
}

impl GalaxyWorkspace {
    pub fn new(gpu: &Gpu, state: &egui_wgpu::RenderState) -> Self {
        Self {
            adapter: gpu.adapter.clone(),
            generator: Generator::default(),
            canvas: Canvas::new(gpu, state),
            editor: Editor::default(),
            overlays: Overlays::default(),
            pilot: Pilot::default(),
            export_window: ExportWindow::default(),
            destination: None,
            carried: None,
            hovered: None,
        }
    }

    /// Reads the scene's files again.
    pub fn reload(&mut self) {
        self.generator.reload();
    }

    /// Forgets all about the last scene.
    pub fn start_afresh(&mut self) {
        self.editor = Editor::default();
        self.reload();
    }

    /// Whether a map is being made, or the camera is in flight.
    pub fn is_busy(&self) -> bool {
        self.generator.is_busy() || self.pilot.is_flying()
    }

    pub fn is_gliding(&self) -> bool {
        self.pilot.is_flying()
    }

    pub fn stop_gliding(&mut self) {
        self.pilot = Pilot::default();
    }

    pub fn show_everything(&mut self, settings: &Galaxy) {
        self.pilot.show_everything(&settings.view);
    }

    /// What a parameter that is on auto comes to.
    pub fn derived(&self, key: &str) -> Option<f64> {
        let atlas = &self.generator.latest.as_ref()?.atlas;
        match key {
            "galaxy.min_spacing" => Some(atlas.map.spacing),
            "galaxy.lanes.preferred_length" => Some(atlas.map.preferred_length),
            "galaxy.sectors.limit" => Some(atlas.settings.sectors.limit_for(atlas.settings.stars)),
            _ => None,
        }
    }

    pub fn show_viewport(&mut self, ui: &mut egui::Ui, scene: &mut Scene, has_controls: bool) {
        let response = viewport_keys::allocate(ui, "Galaxy viewport");
        let area = response.rect;
        // The side bar's choice names a star of the map that was shown with it.
        let has_arrived = self.destination.is_none() && self.generator.collect();
        if let Some(generated) = self.generator.latest.clone() {
            if has_arrived {
                self.canvas.forget();
                self.overlays.forget();
                self.editor.refresh(&generated.atlas.map);
                self.hovered = None;
            }
            // The card comes first, so that a click on another star still enters a name that was being typed.
            let viewpoint =
                self.overlays.show_card(ui, area, &generated.atlas.map, &mut self.editor, &mut scene.galaxy);
            self.show_map(ui, &response, &generated.atlas, &mut scene.galaxy, has_controls);
            if let Some(star) = viewpoint {
                view_from::view_from(scene, &generated.atlas, star);
                ui.ctx().request_repaint();
            }
        }
        viewport_keys::show_focus(ui, &response);

        let settings = &mut scene.galaxy;
        let below_tools = area.with_min_y(area.min.y + 40.0);
        if let Some(refusal) = &self.generator.refusal {
            ui.painter().rect_filled(area, 0.0, egui::Color32::from_black_alpha(150));
            overlays::show_refusal(ui, area, &**refusal, settings);
        } else if let Some(generated) =
            self.generator.latest.as_ref().filter(|latest| !latest.atlas.map.notices.is_empty())
        {
            theme::overlay(
                ui,
                below_tools,
                egui::Align2::CENTER_TOP,
                &generated.atlas.map.notices.join("\n"),
                theme::ACCENT,
            );
        }
        self.generator.follow(ui.ctx(), settings);
    }

    fn show_map(
        &mut self,
        ui: &egui::Ui,
        response: &egui::Response,
        atlas: &Atlas,
        settings: &mut Galaxy,
        has_controls: bool,
    ) {
        let (area, map) = (response.rect, &atlas.map);
        let camera = atlas.camera(&settings.view, Vec2::new(area.width(), area.height()).max(Vec2::ONE));
        let view_before = settings.view.clone();
        self.use_tool(response, atlas, &camera, settings);
        let chosen = has_controls.then(|| self.overlays.show_tools(ui, area, map, &mut self.editor));
        match chosen.flatten().or(self.destination.take()) {
            Some(Destination::Everything) => self.pilot.show_everything(&settings.view),
            Some(Destination::Star(star)) => self.pilot.fly_to_star(atlas, &camera, &settings.view, star),
            Some(Destination::Galaxy(galaxy)) => self.pilot.fly_to_galaxy(atlas, &camera, &settings.view, galaxy),
            None => {}
        }
        self.pilot.steer(response, &camera, &mut settings.view, self.carried.is_none());

        let has_moved = settings.view != view_before;
        if has_moved {
            ui.ctx().request_repaint();
        }
        let is_moving =
            has_moved || ui.ctx().dragged_id().is_some() && ui.input(|input| input.pointer.is_decidedly_dragging());
        self.canvas.paint(ui, area, atlas, settings, &self.editor.highlights, is_moving);
        let ring = |point| ui.painter_at(area).circle_stroke(point, 9.0, (1.0, theme::TEXT));
        // A large map takes seconds to follow a star that is dragged.
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| self.carried.is_some()) {
            ring(pointer);
        }
        if let Some((_, _, Some(star))) = self.hovered.filter(|_| !is_moving) {
            let star = &map.stars()[star as usize];
            ring(area.min + egui::Vec2::from(camera.project(star.position).to_array()));
            response.clone().on_hover_ui_at_pointer(|ui| {
                ui.strong(&star.name);
                ui.label(spectrum(star));
            });
        }
    }

    fn use_tool(&mut self, response: &egui::Response, atlas: &Atlas, camera: &MapCamera, settings: &mut Galaxy) {
        let map = &atlas.map;
        let in_picture = |at: egui::Pos2| Vec2::from(<[f32; 2]>::from(at - response.rect.min));
        // Enter is a click in the middle.
        let is_entered = viewport_keys::is_entered(response);
        let pointer = is_entered.then(|| response.rect.center());
        let pointer = pointer.or(response.interact_pointer_pos()).or(response.hover_pos()).map(in_picture);
        let is_placing = is_entered && self.editor.tool == Tool::Move && self.editor.highlights.selected.is_some();
        if is_placing {
            self.carried = self.editor.highlights.selected.map(|star| map.stars()[star as usize].id);
        }
        if self.editor.tool == Tool::Move && response.drag_started_by(egui::PointerButton::Primary) {
            let pressed = response.ctx.input(|input| input.pointer.press_origin()).map(in_picture);
            if let Some(star) = pressed.and_then(|point| atlas.pick(camera, point, PICK_REACH)) {
                self.editor.select(map, Some(star));
                self.carried = Some(map.stars()[star as usize].id);
            }
        }
        if let Some((star, pointer)) = self.carried.and_then(|id| map.roster.find(id)).zip(pointer) {
            let held = &map.stars()[star as usize];
            let place = camera.unproject(pointer, held.position, &map.islands[held.galaxy as usize]);
            self.editor.apply(map, settings, Edit::Move(star, place));
        }
        self.carried.take_if(|_| !response.dragged());

        let Some(pointer) = pointer.filter(|_| !response.dragged() && !self.pilot.is_flying()) else {
            return self.hovered = None;
        };
        let known = self.hovered.filter(|(at, seen_by, _)| *at == pointer && seen_by == camera);
        let reach = if self.editor.tool == Tool::Add { PICK_REACH / 3.0 } else { PICK_REACH };
        let star = known.map_or_else(|| atlas.pick(camera, pointer, reach), |(.., star)| star);
        self.hovered = Some((pointer, *camera, star));
        let distance = |galaxy: &usize| camera.project(map.islands[*galaxy].centre).distance(pointer);
        let nearest_galaxy = || (0..map.islands.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
        if response.double_clicked() && self.editor.tool == Tool::Select {
            let is_far =
                map.islands.len() > 1 && camera.points_per_ly < 0.5 * camera.scale_to_fit(atlas.settings.radius);
            self.destination =
                if is_far { Some(Destination::Galaxy(nearest_galaxy())) } else { star.map(Destination::Star) };
        } else if is_placing {
            self.editor.select(map, None);
        } else if is_entered || response.clicked_by(egui::PointerButton::Primary) {
            let island = &map.islands[nearest_galaxy()];
            self.editor.click(map, settings, star, camera.unproject(pointer, island.centre, island));
        }
    }

    /// Takes the reason why the last edit was refused.
    pub fn take_refusal(&mut self) -> Option<String> {
        self.editor.refusal.take().map(|refusal| format!("The edit was not made: {refusal}."))
    }

    pub fn show_inspector(&mut self, ui: &mut egui::Ui, settings: &mut Galaxy) {
        if let Some(generated) = &self.generator.latest {
            self.destination = side_bar::show(ui, generated, &mut self.editor, settings);
        }
    }

    pub fn show_status(&self, ui: &mut egui::Ui) {
        let Some(generated) = &self.generator.latest else { return };
        let map = &generated.atlas.map;
        ui.small(format!("{} stars, {} lanes", map.stars().len(), map.lanes.len()));
        ui.small(format!("placed {} apart", light_years(map.spacing)));
        ui.small(format!("{:.0} ms", 1e3 * generated.took.as_secs_f64()));
        if let Some((.., help)) = Tool::ALL.iter().find(|(tool, ..)| *tool == self.editor.tool) {
            ui.add(egui::Label::new(egui::RichText::new(*help).small()).truncate());
        }
    }

    pub fn show_progress(&self, ui: &mut egui::Ui) {
        self.generator.show_progress(ui);
    }

    pub fn open_export_window(&mut self) {
        self.export_window.is_open = true;
    }

    pub fn show_export_window(&mut self, context: &egui::Context, tasks: &mut Tasks, scene: &Scene, name: &str) {
        if !self.export_window.is_open {
            return;
        }
        let current = self.generator.current(&scene.galaxy);
        if let Some((format, poster)) = self.export_window.show(context, current.as_ref().map(|current| &current.atlas))
        {
            self.export(tasks, scene, name, format, poster);
        }
    }

    /// Exports what the viewport shows, with no legend.
    pub fn export_image(&self, tasks: &mut Tasks, scene: &Scene, name: &str, size: ImageSize) {
        self.export(tasks, scene, name, MapFormat::Png, Poster::plain(size));
    }

    /// Exports the map of the settings as they are now, even if the viewport has yet to show it.
    fn export(&self, tasks: &mut Tasks, scene: &Scene, name: &str, format: MapFormat, poster: Poster) {
        let (scene, name, current) = (scene.clone(), name.to_owned(), self.generator.current(&scene.galaxy));
        let adapter = self.adapter.clone();
        tasks.start("Exporting the map", move |dialogs, progress| -> TaskResult {
            let Some(path) = export_window::ask_for_path(dialogs, format, &name)? else { return Ok(Outcome::Nothing) };
            let target = MapTarget::open(&path, format)?;
            let generated =
                current.map_or_else(|| Generated::new(scene.galaxy.recipe(), None, progress).map(Arc::new), Ok)?;
            let gpu = format.needs_gpu().then(|| Gpu::open(adapter)).transpose()?;
            let (atlas, assets) = (&generated.atlas, &*generated.assets);
            let export = MapExport { scene: &scene, atlas, assets, poster: &poster, gpu: gpu.as_ref() };
            let notes = write_map(target, &export, progress)?;
            Ok(match notes.is_empty() {
                true => Outcome::Exported(path),
                false => Outcome::Told(format!("Exported {}\n{}", path.display(), notes.join("\n"))),
            })
        });
    }
}
