//! The host of a desktop's window, which adds only the clipboard.

use anyhow::Result;

use super::Host;

#[derive(Default)]
pub struct Desktop {
    /// On X11, what was copied lasts only as long as this.
    #[cfg(not(any(target_os = "android", target_os = "ios", target_family = "wasm")))]
    clipboard: Option<arboard::Clipboard>,
    outcome: Option<Result<()>>,
}

impl Host for Desktop {
    #[cfg(not(any(target_os = "android", target_os = "ios", target_family = "wasm")))]
    fn copy(&mut self, text: &str) {
        let opened = self.clipboard.take().map_or_else(arboard::Clipboard::new, Ok);
        let copied = opened.and_then(|opened| self.clipboard.insert(opened).set_text(text));
        self.outcome = Some(copied.map_err(Into::into));
    }

    fn take_copy_outcome(&mut self) -> Option<Result<()>> {
        self.outcome.take()
    }
}
