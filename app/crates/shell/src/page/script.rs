//! The functions of the page's scripts, which are in `app/web` and say what each does.

use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen(raw_module = "./device.js")]
extern "C" {
    pub fn canvas() -> HtmlCanvasElement;
    #[wasm_bindgen(js_name = adapterName)]
    pub fn adapter_name() -> String;
    #[wasm_bindgen(js_name = linkOption)]
    pub fn link_option(name: &str) -> Option<String>;
    pub fn inset(side: &str) -> f32;
    #[wasm_bindgen(js_name = isInGesture)]
    pub fn is_in_gesture() -> bool;
    #[wasm_bindgen(js_name = wasHidden)]
    pub fn was_hidden() -> bool;
    pub fn locate(control: &str, x: f32, y: f32);
    #[wasm_bindgen(js_name = takeFullscreen)]
    pub fn take_fullscreen() -> Option<bool>;
    pub fn vibrate(milliseconds: u32);
}

#[wasm_bindgen(raw_module = "./input.js")]
extern "C" {
    #[wasm_bindgen(js_name = catchBack)]
    pub fn catch_back(is_wanted: bool);
}

#[wasm_bindgen(raw_module = "./notices.js")]
extern "C" {
    pub fn show(state: &str);
    #[wasm_bindgen(js_name = showFault)]
    pub fn show_fault(cause: &str);
    pub fn announce(words: &str);
}

#[wasm_bindgen(raw_module = "./outline.js")]
extern "C" {
    #[wasm_bindgen(js_name = beginOutline)]
    pub fn begin_outline(title: Option<&str>, summary: &str);
    #[wasm_bindgen(js_name = addToOutline)]
    pub fn add_to_outline(
        key: &str,
        role: &str,
        name: &str,
        detail: &str,
        place: &[f32],
        values: &[f32],
    );
    #[wasm_bindgen(js_name = endOutline)]
    pub fn end_outline(focus: Option<&str>);
    #[wasm_bindgen(js_name = nextRequest)]
    pub fn next_request() -> Option<String>;
}

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    #[wasm_bindgen(js_name = readFile)]
    pub fn read_file(path: &str) -> Option<js_sys::Uint8Array>;
    #[wasm_bindgen(js_name = writeFile)]
    pub fn write_file(path: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = removeFile)]
    pub fn remove_file(path: &str);
    #[wasm_bindgen(js_name = isStored)]
    pub fn is_stored(path: &str) -> bool;
    #[wasm_bindgen(js_name = allPaths)]
    pub fn all_paths() -> Vec<String>;
    #[wasm_bindgen(js_name = askToPersist)]
    pub fn ask_to_persist();
    #[wasm_bindgen(js_name = nextRefusal)]
    pub fn next_refusal() -> Option<String>;
}

#[wasm_bindgen(raw_module = "./transfers.js")]
extern "C" {
    pub fn download(name: &str, bytes: &[u8]);
    pub fn copy(text: &str);
    #[wasm_bindgen(js_name = takeCopied)]
    pub fn take_copied() -> Option<bool>;
    #[wasm_bindgen(js_name = chooseFile)]
    pub fn choose_file();
    #[wasm_bindgen(js_name = acceptFiles)]
    pub fn accept_files(limit: f64);
    #[wasm_bindgen(js_name = takeOpened)]
    pub fn take_opened() -> Option<OpenedFile>;

    pub type OpenedFile;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &OpenedFile) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn bytes(this: &OpenedFile) -> Option<Vec<u8>>;
}
