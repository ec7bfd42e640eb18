//! Where this platform keeps a game's files.

use std::env;

use directories::{ProjectDirs, UserDirs};
use orbstorm_runs::storage::Folders;

/// The usual ones, unless `ORBSTORM_HOME` names a folder for everything.
pub fn folders() -> Folders {
    if let Some(home) = env::var_os("ORBSTORM_HOME").filter(|home| !home.is_empty()) {
        return Folders::under(home);
    }
    let Some(usual) = ProjectDirs::from("", "", "Orbstorm") else {
        return Folders::under(".orbstorm");
    };
    let pictures = UserDirs::new().and_then(|user| Some(user.picture_dir()?.join("Orbstorm")));
    Folders {
        settings: usual.config_dir().into(),
        data: usual.data_dir().into(),
        pictures: pictures.unwrap_or_else(|| usual.data_dir().join("pictures")),
    }
}
