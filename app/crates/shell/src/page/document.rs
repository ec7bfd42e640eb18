//! The page, as the game sees it.

use std::io;

use super::{Opened, Page, script};

pub struct Document;

impl Page for Document {
    fn download(&self, name: &str, bytes: &[u8]) {
        script::download(name, bytes);
    }

    fn choose_file(&self) {
        script::choose_file();
    }

    fn take_opened(&self) -> Option<Opened> {
        let file = script::take_opened()?;
        let bytes = file.bytes().ok_or_else(|| io::Error::other("the browser has refused"));
        Some(Opened { name: file.name(), bytes })
    }

    fn adapter_name(&self) -> String {
        script::adapter_name()
    }

    fn ask_to_persist(&self) {
        script::ask_to_persist();
    }

    fn announce(&self, words: &str) {
        script::announce(words);
    }

    fn locate(&self, control: &str, centre: egui::Pos2) {
        script::locate(control, centre.x, centre.y);
    }
}
