//! Links the shaders again from a checkout, while a program runs.

use std::path::Path;

use crate::link::{Linked, MIRRORED, Strip, link};
use crate::{ALL, Entry, Shader};

/// Every shader of [`ALL`], as it now stands under `root`, or else the first error.
///
/// What it returns is never freed. That is some kilobytes for each edit that a developer saves.
pub fn reload(root: &Path) -> Result<Vec<&'static Shader>, String> {
    let types = MIRRORED.iter().map(|name| Ok(link(root, name, Strip::No)?.source));
    if types.collect::<Result<String, String>>()? != include_str!("../generated/types.wgsl") {
        return Err("a layout that Rust mirrors has changed: run `cargo shaders` and build".into());
    }
    ALL.iter().map(|built| Ok(leak(built.name, link(root, built.name, Strip::Yes)?))).collect()
}

fn leak(name: &'static str, linked: Linked) -> &'static Shader {
    let keep = |text: &str| &*text.to_owned().leak();
    let entries = linked.entries().map(|(name, bindings)| {
        let bindings = bindings.into_iter().map(|(variable, number)| (keep(variable), number));
        Entry { name: keep(name), bindings: bindings.collect::<Vec<_>>().leak() }
    });
    let entries = entries.collect::<Vec<_>>().leak();
    Box::leak(Box::new(Shader { name, source: linked.source.leak(), entries }))
}
