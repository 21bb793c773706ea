//! The manual's page of parameters, made from their declarations.

use crate::scene::{Parameter, Scene, Value};

const INTRODUCTION: &str = "# Parameters

`ergosphere preset keys --markdown > docs/parameters.md` writes this page from the declarations in `src/scene/`.

A key is the field's path in a [preset](commands.md#presets), and what `--set` takes. Auto is `None` in a preset.
A key marked ◆ can have [keyframes](exports.md#keyframes).
";

pub fn page() -> String {
    let mut scene = Scene::default();
    let mut sections: Vec<Section> = Vec::new();
    for parameter in scene.parameters() {
        let (path, name) = parameter.key.rsplit_once('.').unwrap_or(("", &parameter.key));
        let row = (name.to_owned(), cells(&parameter));
        match sections.iter_mut().find(|section| section.path == path) {
            Some(section) => section.rows.push(row),
            None => sections.push(Section { path: path.into(), label: parameter.section, rows: vec![row] }),
        }
    }
    let text = |(index, section): (usize, &Section)| {
        section.text(sections[..index].iter().find(|earlier| earlier.rows == section.rows))
    };
    INTRODUCTION.to_owned() + &sections.iter().enumerate().map(text).collect::<String>()
}

struct Section {
    path: String,
    label: &'static str,
    /// Each field's name, and what follows its key.
    rows: Vec<(String, String)>,
}

impl Section {
    /// A section that repeats an earlier one, as the spheres do, only points to it.
    fn text(&self, twin: Option<&Self>) -> String {
        let Self { path, label, rows } = self;
        if let Some(twin) = twin {
            return format!("\n## {label}\n\n`{path}` has the same keys as `{}`.\n", twin.path);
        }
        let (label, dot) = if path.is_empty() { ("Scene", "") } else { (*label, ".") };
        let rows: String = rows.iter().map(|(name, cells)| format!("| `{path}{dot}{name}`{cells} |\n")).collect();
        format!("\n## {label}\n\n| Key | Label | Default | Takes | Meaning |\n|---|---|---|---|---|\n{rows}")
    }
}

fn cells(parameter: &Parameter<'_>) -> String {
    let mark = if parameter.why_not_keyable().is_none() { " ◆" } else { "" };
    let mut meaning = parameter.help.to_owned();
    if let Value::Choice(choice) = &parameter.value {
        meaning.extend(choice.variants().iter().map(|variant| format!("<br>`{}`: {}", variant.name, variant.help)));
    }
    let takes = super::preset::takes(parameter).replace(" (None in a preset)", "");
    let cells = [parameter.control.label.into(), format!("`{}`", parameter.text()), takes, meaning];
    format!("{mark} | {}", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))
}
