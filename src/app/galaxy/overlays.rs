//! What floats over the map: the tools, the search and the selected star's card.

use std::error::Error;

use egui::{Align2, Color32, RichText, vec2};

use super::editor::{Editor, Tool};
use crate::app::theme;
use crate::app::theme::fact;
use crate::galaxy::layout::light_years;
use crate::galaxy::{Edit, MapError, Star, StarMap, srgb_of};
use crate::scene::{Galaxy, StarId};

const MOST_MATCHES: usize = 8;

/// Where the user asked to go.
pub enum Destination {
    Everything,
    Star(u32),
    Galaxy(usize),
}

fn floating<R>(
    ui: &egui::Ui,
    name: &str,
    area: egui::Rect,
    corner: Align2,
    contents: impl FnOnce(&mut egui::Ui) -> R,
) -> R {
    let place = egui::Area::new(egui::Id::unique(name))
        .pivot(corner)
        .fixed_pos(corner.pos_in_rect(&area.shrink(10.0)))
        .fade_in(false);
    let frame = egui::Frame::popup(ui.style()).inner_margin(6).shadow(egui::Shadow::NONE);
    place.show(ui.ctx(), |ui| frame.show(ui, contents).inner).inner
}

/// A star's class and temperature.
pub fn spectrum(star: &Star) -> RichText {
    let [red, green, blue] = srgb_of(star.temperature_k);
    RichText::new(format!("{}, {} K", star.class(), star.temperature_k)).color(Color32::from_rgb(red, green, blue))
}

/// Why there is no map, with a button for each change that would give one.
pub fn show_refusal(ui: &egui::Ui, area: egui::Rect, refusal: &(dyn Error + 'static), settings: &mut Galaxy) {
    floating(ui, "map refusal", area, Align2::CENTER_CENTER, |ui| {
        ui.set_width((area.width() - 60.0).clamp(120.0, 400.0));
        ui.heading("No map can be made");
        ui.colored_label(theme::ERROR, refusal.to_string());
        if let Some(&MapError::Crowded { working_spacing, working_radius, .. }) = refusal.downcast_ref() {
            ui.horizontal_wrapped(|ui| {
                if ui.button(format!("Use a spacing of {}", light_years(working_spacing))).clicked() {
                    settings.min_spacing = Some(working_spacing);
                }
                if let Some(radius) = working_radius
                    && ui.button(format!("Use a radius of {}", light_years(radius))).clicked()
                {
                    settings.radius = radius;
                }
            });
        }
    });
}

#[derive(Default)]
pub struct Overlays {
    query: String,
    /// The stars that match the query, once they have been looked for.
    matches: Option<Vec<u32>>,
    /// The name that is being typed, and whose it is.
    renaming: Option<(StarId, String)>,
}

impl Overlays {
    /// Makes ready for another map.
    pub fn forget(&mut self) {
        self.matches = None;
    }

    pub fn show_tools(
        &mut self,
        ui: &egui::Ui,
        area: egui::Rect,
        map: &StarMap,
        editor: &mut Editor,
    ) -> Option<Destination> {
        floating(ui, "map tools", area, Align2::LEFT_TOP, |ui| {
            let mut destination = None;
            let search = ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                for (tool, label, help) in Tool::ALL {
                    // These tools take two clicks, and a star picked earlier must not count as the first.
                    let is_chosen = ui.selectable_value(&mut editor.tool, tool, label).on_hover_text(help).changed();
                    if is_chosen && matches!(tool, Tool::Route | Tool::Lane) {
                        editor.select(map, None);
                    }
                }
                ui.add_space(6.0);
                if ui.button("Fit").on_hover_text("Show the whole map from above.").clicked() {
                    destination = Some(Destination::Everything);
                }
                ui.add(egui::TextEdit::singleline(&mut self.query).hint_text("Find a star").desired_width(110.0))
            });
            let search = search.inner;
            ui.ctx().accesskit_node_builder(search.id, |node| node.set_label("Find a star"));
            self.matches.take_if(|_| search.changed());
            if self.query.trim().is_empty() {
                return destination;
            }
            let matches = self.matches.get_or_insert_with(|| map.search(&self.query, MOST_MATCHES));
            let is_entered = search.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            let mut chosen = matches.first().copied().filter(|_| is_entered);
            for &star in matches.iter() {
                if ui.selectable_label(false, &map.stars()[star as usize].name).clicked() {
                    chosen = Some(star);
                }
            }
            if matches.is_empty() {
                ui.weak("No star has such a name.");
            }
            if chosen.is_some() {
                self.query.clear();
                editor.select(map, chosen);
            }
            chosen.map(Destination::Star).or(destination)
        })
    }

    /// The selected star's facts, and what can be done to it. Returns the star, if the user wants the view from it.
    pub fn show_card(
        &mut self,
        ui: &egui::Ui,
        area: egui::Rect,
        map: &StarMap,
        editor: &mut Editor,
        settings: &mut Galaxy,
    ) -> Option<u32> {
        let number = editor.highlights.selected?;
        let mut wants_view = false;
        let star = &map.stars()[number as usize];
        let edit = floating(ui, "star card", area, Align2::RIGHT_BOTTOM, |ui| {
            ui.set_width(196.0);
            ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
            let mut edit = self.show_name(ui, star).map(|name| Edit::Rename(number, name));
            fact(ui, "Id", number.to_string());
            fact(ui, "Class", spectrum(star));
            if map.islands.len() > 1 {
                fact(ui, "Galaxy", &map.galaxy_names[star.galaxy as usize]);
            }
            if let Some(region) = map.region(number) {
                fact(ui, "Region", &region.name);
            }
            for (axis, coordinate) in
                ["x", "y", "z"].into_iter().zip(star.position.to_array()).take(if settings.is_flat() { 2 } else { 3 })
            {
                fact(ui, axis, light_years(coordinate));
            }
            let lanes = map.network.neighbours(number).len();
            let is_chokepoint = map.chokepoints.binary_search(&number).is_ok();
            fact(ui, "Lanes", if is_chokepoint { format!("{lanes}, a chokepoint") } else { lanes.to_string() });
            if let route @ [_, .., end] = &editor.highlights.route[..] {
                fact(ui, "Route to", &map.stars()[*end as usize].name);
                let length = light_years(route.array_windows().map(|&lane| map.length(lane)).sum());
                fact(ui, "Jumps", format!("{}, over {length}", route.len() - 1));
            } else if editor.is_cut_off() {
                ui.colored_label(theme::ACCENT, "No route leads there.");
            }
            ui.horizontal(|ui| {
                let mut is_pinned = star.pinned;
                let pin =
                    ui.add_enabled(!matches!(star.id, StarId::Added(_)), egui::Checkbox::new(&mut is_pinned, "Pinned"));
                if pin.on_hover_text("A pinned star keeps its place and name whatever the settings.").changed() {
                    edit = Some(if is_pinned { Edit::Pin(number) } else { Edit::Unpin(number) });
                }
                if ui.checkbox(&mut map.homes.iter().any(|home| home.star == number), "Home").changed() {
                    edit = Some(Edit::ToggleHome(number));
                }
                let is_typing = ui.ctx().text_edit_focused();
                if ui.button("Delete").clicked() || !is_typing && ui.input(|input| input.key_pressed(egui::Key::Delete))
                {
                    edit = Some(Edit::Delete(number));
                }
            });
            let view = ui.add_sized([ui.available_width(), 22.0], egui::Button::new("View from here"));
            wants_view = view.on_hover_text("Put the black hole at this star, with the map as its sky.").clicked();
            edit
        });
        if let Some(edit) = edit {
            editor.apply(map, settings, edit);
        }
        wants_view.then_some(number)
    }

    /// Returns the new name once it is entered.
    fn show_name(&mut self, ui: &mut egui::Ui, star: &Star) -> Option<String> {
        let typed = self.renaming.take().filter(|(id, _)| *id == star.id);
        let mut name = typed.map_or_else(|| star.name.clone(), |(_, name)| name);
        let field = egui::TextEdit::singleline(&mut name).font(egui::TextStyle::Heading).char_limit(100);
        let field = ui.add(field.desired_width(f32::INFINITY)).on_hover_text("Type to rename the star.");
        ui.ctx().accesskit_node_builder(field.id, |node| node.set_label("Star name"));
        if field.lost_focus() {
            return (name != star.name && !ui.input(|input| input.key_pressed(egui::Key::Escape))).then_some(name);
        }
        self.renaming = field.has_focus().then_some((star.id, name));
        None
    }
}
