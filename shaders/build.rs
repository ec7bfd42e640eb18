//! Links and validates every shader, and writes the Rust that mirrors them.

#[path = "src/link.rs"]
mod link;
#[path = "build/mirror.rs"]
mod mirror;

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, process};

use link::{Linked, MIRRORED, Strip};
use mirror::Mirror;

fn main() {
    println!("cargo::rerun-if-changed=wgsl");
    if let Err(message) = generate(Path::new("wgsl")) {
        eprintln!("{message}");
        process::exit(1);
    }
}

fn generate(root: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let mut mirror = Mirror::default();
    let mut types = String::new();
    for name in MIRRORED {
        let linked = link::link(root, name, Strip::No)?;
        mirror.add_constants(&linked.module);
        types += &linked.source;
    }

    let mut shaders = String::new();
    let mut all = String::new();
    for name in programs(root)? {
        let linked = link::link(root, &name, Strip::Yes)?;
        mirror.add_buffer_structs(&linked.module).map_err(|error| format!("{name}: {error}"))?;
        let constant = name.replace('/', "_").to_uppercase();
        writeln!(shaders, "/// `wgsl/{name}.wgsl`.")?;
        writeln!(shaders, "pub static {constant}: Shader = {};", describe(&name, &linked))?;
        write!(all, "&{constant}, ")?;
    }
    writeln!(shaders, "/// Every shader.\npub static ALL: &[&Shader] = &[{all}];")?;

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("shaders.rs"), shaders)?;
    fs::write(out.join("layout.rs"), mirror.finish())?;
    fs::write(out.join("types.wgsl"), types)?;
    Ok(())
}

/// The files that have an entry point, as `folder/name`.
fn programs(root: &Path) -> std::io::Result<Vec<String>> {
    let mut names = Vec::new();
    for folder in fs::read_dir(root)? {
        let folder = folder?;
        for file in fs::read_dir(folder.path())? {
            let path = file?.path();
            let source = fs::read_to_string(&path)?;
            if ["@compute", "@vertex", "@fragment"].iter().any(|stage| source.contains(stage)) {
                let stem = path.file_stem().unwrap_or_default();
                names.push(format!("{}/{}", folder.file_name().display(), stem.display()));
            }
        }
    }
    names.sort();
    Ok(names)
}

fn describe(name: &str, linked: &Linked) -> String {
    let entries: Vec<_> = linked
        .entries()
        .map(|(entry, bindings)| format!("Entry {{ name: {entry:?}, bindings: &{bindings:?} }}"))
        .collect();
    let (source, entries) = (&linked.source, entries.join(", "));
    format!("Shader {{ name: {name:?}, source: {source:?}, entries: &[{entries}] }}")
}
