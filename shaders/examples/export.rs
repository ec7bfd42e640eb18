//! Writes every shader, linked, into the folder given: `draw/sky` as `draw-sky.wgsl`.

use std::io::{Error, Result};
use std::path::PathBuf;

fn main() -> Result<()> {
    let folder = std::env::args_os().nth(1).ok_or_else(|| Error::other("usage: export FOLDER"))?;
    for shader in orbstorm_shaders::ALL {
        let file = format!("{}.wgsl", shader.name.replace('/', "-"));
        std::fs::write(PathBuf::from(&folder).join(file), shader.source)?;
    }
    Ok(())
}
