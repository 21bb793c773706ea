//! The map's figures: its galaxies, the fairness of its homes, its plots and its edits.

use egui::{Color32, RichText};
use egui_plot::{Bar, BarChart, Plot};

use super::editor::Editor;
use super::generator::Generated;
use super::overlays::Destination;
use crate::app::theme;
use crate::app::theme::fact;
use crate::galaxy::layout::{counted, home_colour, light_years};
use crate::galaxy::{Census, Edit, NEARBY_JUMPS, StarMap};
use crate::scene::{Choice, Edits, Galaxy, StoredFiles};

fn section<R>(ui: &mut egui::Ui, title: &str, is_open: bool, contents: impl FnOnce(&mut egui::Ui) -> R) -> Option<R> {
    theme::section(ui, title, is_open, contents).1
}

pub fn show(
    ui: &mut egui::Ui,
    generated: &Generated,
    editor: &mut Editor,
    settings: &mut Galaxy,
) -> Option<Destination> {
    let map = &generated.atlas.map;
    let mut destination = None;
    if !map.homes.is_empty() {
        destination = section(ui, "Fairness", true, |ui| show_homes(ui, map)).flatten();
    }
    if map.islands.len() > 1 {
        destination = section(ui, "Fly to a galaxy", true, |ui| show_galaxies(ui, map)).flatten().or(destination);
    }
    section(ui, "Plots", true, |ui| show_plots(ui, &generated.census));
    section(ui, "Edits", true, |ui| show_edits(ui, map, editor, settings));
    if settings.stored != StoredFiles::default() {
        section(ui, "Stored in the preset", true, |ui| show_stored(ui, &mut settings.stored));
    }
    destination
}

fn show_stored(ui: &mut egui::Ui, stored: &mut StoredFiles) {
    ui.weak("Each is used unless you choose a file.");
    stored.picture.take_if(|_| ui.button("Forget the density picture").clicked());
    stored.names.take_if(|names| ui.button(format!("Forget the list of {}", counted(names.0.len(), "name"))).clicked());
}

fn show_homes(ui: &mut egui::Ui, map: &StarMap) -> Option<Destination> {
    let mut destination = None;
    egui::Grid::new("fairness").min_col_width(26.0).min_row_height(15.0).spacing([4.0, 2.0]).show(ui, |ui| {
        let nearby = format!("The stars of its own within {NEARBY_JUMPS} jumps.");
        let columns = [
            ("Home", "Click one to fly there."),
            ("Stars", "The stars that are fewer jumps from this home than from any other."),
            ("Tied", "The stars that are as near to another home."),
            ("Near", &nearby),
            ("Rival", "The jumps to the nearest other home."),
        ];
        for (title, help) in columns {
            ui.label(RichText::new(title).small().weak()).on_hover_text(help);
        }
        ui.end_row();
        for (number, home) in map.homes.iter().enumerate() {
            let [red, green, blue, _] = home_colour(number);
            let label = RichText::new((number + 1).to_string()).color(Color32::from_rgb(red, green, blue));
            if ui.link(label).on_hover_text(&map.stars()[home.star as usize].name).clicked() {
                destination = Some(Destination::Star(home.star));
            }
            for figure in [Some(home.territory), Some(home.contested), Some(home.nearby), home.jumps_to_rival] {
                ui.small(figure.map_or("-".into(), |figure| figure.to_string()));
            }
            ui.end_row();
        }
    });
    let territories = || map.homes.iter().map(|home| f64::from(home.territory));
    fact(
        ui,
        "Most over fewest",
        format!("{:.2}", territories().fold(0.0, f64::max) / territories().fold(f64::MAX, f64::min)),
    );
    destination
}

fn show_galaxies(ui: &mut egui::Ui, map: &StarMap) -> Option<Destination> {
    let mut destination = None;
    ui.horizontal_wrapped(|ui| {
        for (galaxy, (name, island)) in map.galaxy_names.iter().zip(&map.islands).enumerate() {
            if ui.small_button(name).on_hover_text(island.shape.label()).clicked() {
                destination = Some(Destination::Galaxy(galaxy));
            }
        }
    });
    destination
}

fn show_plots(ui: &mut egui::Ui, census: &Census) {
    let rings = (0..).zip(&census.radial_density).map(|(ring, &density)| {
        let distance = (f64::from(ring) + 0.5) * census.ring_width;
        let name = format!("{density:.2e} stars per square ly at {}", light_years(distance));
        Bar::new(distance, density).width(0.8 * census.ring_width).name(name)
    });
    let rim = light_years(census.ring_width * census.radial_density.len() as f64);
    plot(ui, &format!("Radial density, out to {rim}"), rings.collect());
    let degrees = (0..).zip(&census.degrees);
    let bar = |(lanes, &stars): (u32, &u32)| {
        Bar::new(lanes.into(), stars.into()).width(0.8).name(format!("{stars} stars with {lanes} lanes"))
    };
    plot(ui, &format!("Lanes at a star, from 0 to {}", census.degrees.len().max(1) - 1), degrees.map(bar).collect());
}

fn plot(ui: &mut egui::Ui, title: &str, bars: Vec<Bar>) {
    ui.label(RichText::new(title).small().weak());
    let chart = BarChart::new(title, bars).color(theme::ACCENT).element_formatter(Box::new(|bar, _| bar.name.clone()));
    let plot = Plot::new(title)
        .height(48.0)
        .show_axes(false)
        .set_margin_fraction(egui::vec2(0.0, 0.04))
        .show_grid(false)
        .show_background(false);
    plot.allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .show(ui, |plot| plot.bar_chart(chart));
}

fn show_edits(ui: &mut egui::Ui, map: &StarMap, editor: &mut Editor, settings: &mut Galaxy) {
    let Edits { pinned, deleted, added_lanes, cut_lanes, homes } = &settings.edits;
    let counts = [
        ("Pinned stars", pinned.len()),
        ("Deleted stars", deleted.len()),
        ("Added lanes", added_lanes.len()),
        ("Cut lanes", cut_lanes.len()),
        ("Set homes", homes.len()),
    ];
    for (name, count) in counts.into_iter().filter(|&(_, count)| count > 0) {
        fact(ui, name, count.to_string());
    }
    if !map.lost_edits.is_empty() {
        section(ui, "Waiting for their stars", false, |ui| {
            map.lost_edits.iter().take(200).for_each(|lost| _ = ui.small(lost))
        });
    }
    ui.horizontal_wrapped(|ui| {
        if ui
            .add_enabled(settings.edits.count() > 0, egui::Button::new("Clear"))
            .on_hover_text("Discard every edit.")
            .clicked()
        {
            settings.edits = Edits::default();
        }
        if ui.button("Freeze").on_hover_text("Pin every star, so that no setting moves or renames any.").clicked() {
            editor.apply(map, settings, Edit::Freeze);
        }
    });
}
