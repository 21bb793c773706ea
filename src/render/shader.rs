//! WGSL source: the files of `shaders/`, joined by their imports.
//!
//! Two conventions go beyond WGSL. A line `// import shared/NAME` brings in that file once, and
//! `@binding(auto)` takes the next free number, since resources are bound by name.

use wgpu::naga;

static FOLDER: include_dir::Dir<'_> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/shaders");

/// A validated shader.
pub struct Shader {
    pub source: String,
    module: naga::Module,
    info: naga::valid::ModuleInfo,
}

/// A resource that an entry point uses.
#[derive(Clone, Debug)]
pub struct Slot {
    pub name: String,
    pub binding: u32,
    /// If it is a struct, the names of its fields and its size in bytes.
    pub layout: Option<(Vec<String>, u64)>,
}

impl Shader {
    /// Loads `shaders/NAME.wgsl`. Panics with naga's report on a fault, which is a bug.
    pub fn named(name: &str) -> Self {
        let mut joined = String::new();
        append_with_imports(name, &mut Vec::new(), &mut joined);
        let pieces = joined.split("@binding(auto)").enumerate();
        let source: String = pieces
            .map(|(index, piece)| if index == 0 { piece.into() } else { format!("@binding({index}){piece}") })
            .collect();
        let module = naga::front::wgsl::parse_str(&source)
            .unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(&source)));
        // Packing half floats is part of WebGPU's baseline, though not of naga's default.
        let baseline = naga::valid::Capabilities::default() | naga::valid::Capabilities::SHADER_FLOAT16_IN_FLOAT32;
        let mut validator = naga::valid::Validator::new(naga::valid::ValidationFlags::all(), baseline);
        let info =
            validator.validate(&module).unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(&source)));
        Self { source, module, info }
    }

    /// The resources that any of the entry points use.
    pub fn slots(&self, entry_points: &[&str]) -> Vec<Slot> {
        let entries = self.module.entry_points.iter().enumerate();
        let uses: Vec<_> = entries
            .filter(|(_, entry)| entry_points.contains(&entry.name.as_str()))
            .map(|(index, _)| self.info.get_entry_point(index))
            .collect();
        let used =
            self.module.global_variables.iter().filter(|(handle, _)| uses.iter().any(|uses| !uses[*handle].is_empty()));
        used.filter_map(|(_, variable)| {
            let layout = match &self.module.types[variable.ty].inner {
                naga::TypeInner::Struct { members, span } => {
                    Some((members.iter().filter_map(|member| member.name.clone()).collect(), u64::from(*span)))
                }
                _ => None,
            };
            Some(Slot { name: variable.name.clone()?, binding: variable.binding.as_ref()?.binding, layout })
        })
        .collect()
    }
}

fn append_with_imports(name: &str, seen: &mut Vec<String>, joined: &mut String) {
    if seen.iter().any(|earlier| earlier == name) {
        return;
    }
    seen.push(name.into());
    let file = FOLDER.get_file(format!("{name}.wgsl")).and_then(|file| file.contents_utf8());
    let text = file.unwrap_or_else(|| panic!("there is no shaders/{name}.wgsl"));
    for import in text.lines().filter_map(|line| line.strip_prefix("// import ")) {
        append_with_imports(import, seen, joined);
    }
    joined.push_str(text);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shader_validates_with_baseline_capabilities() {
        let nested = FOLDER.dirs().flat_map(|folder| folder.files());
        for file in FOLDER.files().chain(nested) {
            let shader = Shader::named(file.path().with_extension("").to_str().unwrap());
            assert!(!shader.source.contains("@binding(auto)"));
            // The baseline gives a stage four storage textures.
            let is_storage_texture = |slot: &Slot| {
                let (_, variable) = shader
                    .module
                    .global_variables
                    .iter()
                    .find(|(_, variable)| variable.name.as_ref() == Some(&slot.name))
                    .unwrap();
                matches!(
                    shader.module.types[variable.ty].inner,
                    naga::TypeInner::Image { class: naga::ImageClass::Storage { .. }, .. }
                )
            };
            for entry in &shader.module.entry_points {
                assert!(
                    shader.slots(&[&entry.name]).into_iter().filter(is_storage_texture).count() <= 4,
                    "{}",
                    entry.name
                );
            }
        }
    }
}
