//! The order of the panel's folding groups, and the sections of the scene that each holds.

/// Each group's title and sections. A section that is not named here is a group of its own, after these.
const FIRST: [(&str, &[&str]); 10] = [
    ("Disk", &["Disk"]),
    ("Jets", &["Jets"]),
    ("Particles", &["Particles", "Particle source", "Particle motion"]),
    ("Spheres", &["Objects", "First sphere", "Second sphere", "Third sphere", "Fourth sphere"]),
    ("Sky", &["Sky", "Far sky"]),
    ("Camera", &["Camera"]),
    ("Look", &["Look"]),
    ("Animation", &["Animation"]),
    ("Lab", &["Lab", "Split view"]),
    ("Size and players", &["Galaxy", "Universe"]),
];

/// The title of the group that holds a section.
pub fn group_of(section: &'static str) -> &'static str {
    FIRST.iter().find(|(_, sections)| sections.contains(&section)).map_or(section, |(title, _)| title)
}

/// The distinct ones of `sections`, which come in the order of declaration, in the order of the panel.
pub fn in_order(sections: impl Iterator<Item = &'static str>) -> Vec<&'static str> {
    let mut distinct = Vec::new();
    for section in sections {
        if !distinct.contains(&section) {
            distinct.push(section);
        }
    }
    let named = || FIRST.iter().flat_map(|(_, sections)| *sections);
    distinct.sort_by_key(|section| named().position(|name| name == section).unwrap_or(usize::MAX));
    distinct
}
