//! What the game can do only in a web page, where the player has no folder to look in.

#[cfg(target_family = "wasm")]
mod document;
#[cfg(target_family = "wasm")]
pub(crate) mod script;

use std::io;

/// A file that the player has chosen, or dropped on the page.
pub struct Opened {
    pub name: String,
    pub bytes: io::Result<Vec<u8>>,
}

pub trait Page {
    fn download(&self, name: &str, bytes: &[u8]);

    /// Shows the browser's file chooser. The answer, if one comes, is for [`Page::take_opened`].
    fn choose_file(&self);

    fn take_opened(&self) -> Option<Opened>;

    /// All that the browser tells of its GPU.
    fn adapter_name(&self) -> String;

    /// Asks the browser not to evict the saves. It may ask the player in turn.
    fn ask_to_persist(&self);

    /// Says `words` to a screen reader.
    fn announce(&self, words: &str);

    /// Tells where a menu's control is, in logical pixels, which nothing can see in a canvas.
    fn locate(&self, control: &str, centre: egui::Pos2);
}

/// The page that the game is in, if it is in one.
pub fn page() -> Option<&'static dyn Page> {
    std::cfg_select! {
        target_family = "wasm" => Some(&document::Document),
        _ => None,
    }
}
