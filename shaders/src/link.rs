//! Resolves a shader's imports, and validates the result.

use std::path::Path;

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use wesl::{ManglerKind, Wesl};

/// The files whose constants Rust mirrors, and whose structs it may.
pub const MIRRORED: [&str; 6] = [
    "math/formats",
    "world/types",
    "world/scratch",
    "world/events",
    "particles/particle",
    "draw/detail",
];

pub struct Linked {
    pub source: String,
    pub module: naga::Module,
    info: ModuleInfo,
}

impl Linked {
    /// Each entry point's name, and the name and binding number of each resource that it uses.
    pub fn entries(&self) -> impl Iterator<Item = (&str, Vec<(&str, u32)>)> {
        self.module.entry_points.iter().enumerate().map(|(index, entry)| {
            let globals = self.module.global_variables.iter();
            let bindings = globals
                .filter(|&(handle, _)| !self.info.get_entry_point(index)[handle].is_empty())
                .filter_map(|(_, global)| Some((global.name.as_deref()?, global.binding?.binding)));
            (entry.name.as_str(), bindings.collect())
        })
    }
}

/// Whether to leave out what no entry point uses.
#[derive(PartialEq)]
pub enum Strip {
    Yes,
    No,
}

pub fn has_entry_point(source: &str) -> bool {
    ["@compute", "@vertex", "@fragment"].iter().any(|stage| source.contains(stage))
}

/// Links `name`, given as `folder/file`, from the shaders under `root`.
pub fn link(root: &Path, name: &str, strip: Strip) -> Result<Linked, String> {
    let path = format!("package::{}", name.replace('/', "::"));
    let path = path.parse().map_err(|error| format!("{name}: {error}"))?;
    // Names stay as written, because the engine binds buffers by name.
    let mut compiled = Wesl::new(root)
        .set_mangler(ManglerKind::None)
        .use_stripping(strip == Strip::Yes)
        .compile(&path)
        .map_err(|error| format!("{name}: {error}"))?;
    // wesl's order differs from run to run. Entry points go last, and keep the order of their file.
    compiled.syntax.global_declarations.sort_by_cached_key(|declaration| {
        let text = declaration.to_string();
        if has_entry_point(&text) { (true, String::new()) } else { (false, text) }
    });
    let source = compiled.to_string();
    // From here on, line numbers are not those of any file.
    let linked_name = format!("{name} once linked with its imports");
    let module = naga::front::wgsl::parse_str(&source)
        .map_err(|error| error.emit_to_string_with_path(&source, &linked_name))?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::default())
        .validate(&module)
        .map_err(|error| error.emit_to_string_with_path(&source, &linked_name))?;
    Ok(Linked { source, module, info })
}
