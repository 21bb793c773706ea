//! The left panel, which follows from the parameters' declarations.

mod gradient_editor;
mod groups;
mod row;
mod widgets;

use std::collections::HashSet;

use egui::Ui;
pub use row::Request;
use row::{Keyed, Row};
pub use widgets::choice_widget;

use super::{search, theme};
use crate::physics::{Flow, Geometry};
use crate::scene::{Objects, Scene, Value, Workspace};

/// What takes the keyboard when the panel is next shown.
#[derive(PartialEq)]
enum Focus {
    Search,
    Parameter(String),
}

#[derive(Default)]
pub struct ParameterPanel {
    query: String,
    shows_only_changed: bool,
    focus: Option<Focus>,
    /// The keys that "Surprise me" leaves alone.
    pub locks: HashSet<String>,
}

impl ParameterPanel {
    pub fn focus_search(&mut self) {
        (self.query, self.focus) = (String::new(), Some(Focus::Search));
    }

    /// Brings one parameter into view, with the keyboard on it.
    pub fn find(&mut self, key: String) {
        (self.query, self.shows_only_changed, self.focus) = (key.clone(), false, Some(Focus::Parameter(key)));
    }

    /// Shows the open workspace's parameters: the essential ones and then groups that fold, or those that are sought.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        scene: &mut Scene,
        derived_by_map: impl Fn(&str) -> Option<f64>,
    ) -> Option<Request> {
        self.show_search(ui);
        let workspace = scene.workspace;
        let geometry = Geometry::of(scene);
        let flow = Flow::of(scene, &geometry);
        let derived = |key: &str| match key {
            "disk.inner_radius" => Some(geometry.inner_radius * geometry.unit),
            "particles.motion.pull" => Some(flow.hole.mass),
            "particles.motion.cut_off" => Some(flow.cut_off),
            "particles.motion.speed_limit" => Some(flow.speed_limit),
            "objects.first.azimuth_deg" => Some(Objects::usual_azimuth_deg(0)),
            "objects.second.azimuth_deg" => Some(Objects::usual_azimuth_deg(1)),
            "objects.third.azimuth_deg" => Some(Objects::usual_azimuth_deg(2)),
            "objects.fourth.azimuth_deg" => Some(Objects::usual_azimuth_deg(3)),
            other => derived_by_map(other),
        };
        let (tracks, playhead) = (scene.animation.tracks.clone(), scene.animation.loop_time(scene.time));
        let keyed = |key: &str| match tracks.of(key) {
            Some(track) if track.index_at(playhead).is_some() => Keyed::AtPlayhead,
            Some(_) => Keyed::Elsewhere,
            None => Keyed::Not,
        };
        let mut defaults = Scene::default();
        let pairs = scene.parameters().into_iter().zip(defaults.parameters());
        // The keyframes, the hand edits and the workspace are edited elsewhere.
        let pairs = pairs.filter(|(parameter, _)| {
            parameter.workspace() == workspace
                && (parameter.control.shown
                    || !matches!(parameter.value, Value::Data(_)) && parameter.key != "workspace")
        });
        let focus = self.focus.take();
        let mut rows: Vec<Row<'_>> = pairs
            .map(|(parameter, default)| Row {
                derived: derived(&parameter.key),
                keyed: (workspace == Workspace::BlackHole).then(|| keyed(&parameter.key)),
                is_locked: self.locks.contains(&parameter.key),
                takes_focus: matches!(&focus, Some(Focus::Parameter(key)) if *key == parameter.key),
                request: None,
                parameter,
                default,
            })
            .collect();

        let is_filtered = self.shows_only_changed || !self.query.trim().is_empty();
        egui::ScrollArea::vertical()
            .id_salt((workspace, is_filtered))
            .auto_shrink(false)
            .show(ui, |ui| if is_filtered { self.show_matches(ui, &mut rows) } else { show_groups(ui, &mut rows) });
        for row in &rows {
            if !row.is_locked {
                self.locks.remove(&row.parameter.key);
            } else if !self.locks.contains(&row.parameter.key) {
                self.locks.insert(row.parameter.key.clone());
            }
        }
        rows.into_iter().find_map(|row| row.request)
    }

    fn show_search(&mut self, ui: &mut Ui) {
        ui.add_space(3.0);
        let has_query = !self.query.is_empty();
        let field = |ui: &mut Ui| {
            let field = egui::TextEdit::singleline(&mut self.query).hint_text("Search").margin(egui::vec2(6.0, 3.0));
            let width = ui.available_width() - if has_query { 96.0 } else { 72.0 };
            ui.add(field.desired_width(width)).accessible_name("Search parameters")
        };
        ui.horizontal({
            let (focus, only_changed, mut field) = (&mut self.focus, &mut self.shows_only_changed, field);
            move |ui| {
                let field = field(ui);
                if focus.take_if(|focus| *focus == Focus::Search).is_some() {
                    field.request_focus();
                }
                let is_cleared = has_query && ui.button("×").accessible_name("Clear the search").clicked();
                ui.toggle_value(only_changed, "Changed").on_hover_text("Show only what differs from the default.");
                is_cleared || field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape))
            }
        })
        .inner
        .then(|| self.query.clear());
    }

    fn show_matches(&self, ui: &mut Ui, rows: &mut [Row<'_>]) {
        let rank = |row: &Row<'_>| {
            let parameter = &row.parameter;
            // A row must not vanish from under a drag that passes its default.
            let is_wanted = !self.shows_only_changed || row.is_changed() || row.is_in_use(ui);
            let variants = match &parameter.value {
                Value::Choice(choice) => choice.variants().iter().map(|variant| variant.label() + " ").collect(),
                _ => String::new(),
            };
            let texts = [parameter.control.label, &parameter.key, parameter.section, &variants, parameter.help];
            search::rank(&self.query, &texts).filter(|_| is_wanted).map(|rank| (!parameter.control.shown, rank))
        };
        let mut matches: Vec<_> = rows.iter_mut().filter_map(|row| Some((rank(row)?, row))).collect();
        matches.sort_by_key(|(rank, _)| *rank);
        let mut sections = Vec::new();
        for (_, row) in &matches {
            if !sections.contains(&row.parameter.section) {
                sections.push(row.parameter.section);
            }
        }
        for section in sections {
            theme::caption(ui, section);
            matches.iter_mut().filter(|(_, row)| row.parameter.section == section).for_each(|(_, row)| row.show(ui));
        }
        if matches.is_empty() {
            ui.add_space(6.0);
            ui.weak("No parameter of this workspace matches.");
        }
    }
}

fn show_groups(ui: &mut Ui, rows: &mut [Row<'_>]) {
    let is_folded = |row: &Row<'_>| row.parameter.control.shown && !row.parameter.control.essential;
    ui.add_space(2.0);
    rows.iter_mut().filter(|row| row.parameter.control.shown && !is_folded(row)).for_each(|row| row.show(ui));
    ui.add_space(4.0);
    let sections = groups::in_order(rows.iter().filter(|row| is_folded(row)).map(|row| row.parameter.section));
    for sections in sections.chunk_by(|&a, &b| groups::group_of(a) == groups::group_of(b)) {
        let title = groups::group_of(sections[0]);
        let (header, _) = theme::section(ui, title, false, |ui| {
            for (index, &section) in sections.iter().enumerate() {
                if index > 0 {
                    theme::caption(ui, section);
                }
                rows.iter_mut()
                    .filter(|row| is_folded(row) && row.parameter.section == section)
                    .for_each(|row| row.show(ui));
            }
        });
        let mut members: Vec<_> =
            rows.iter_mut().filter(|row| groups::group_of(row.parameter.section) == title).collect();
        if members.iter().any(|row| is_folded(row) && row.is_changed()) {
            ui.painter().circle_filled(header.rect.right_center() - egui::vec2(30.0, 0.0), 2.5, theme::ACCENT);
        }
        let is_locked = members.iter().all(|row| row.is_locked);
        let place = header.rect.with_min_x(header.rect.right() - 22.0);
        let is_pressed = header.has_focus() && ui.input(|input| input.key_pressed(egui::Key::L));
        let is_shown = header.contains_pointer() || header.has_focus() || members.iter().any(|row| row.is_locked);
        if widgets::lock_toggle(ui, place, header.id, &format!("all of {title}"), is_locked, is_shown) || is_pressed {
            members.iter_mut().for_each(|row| row.is_locked = !is_locked);
        }
    }
}
