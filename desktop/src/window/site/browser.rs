//! What the page does for the workbench. Each function is described where it is written.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./browser.js")]
extern "C" {
    pub(in crate::window) fn entropy() -> u32;
    pub(in crate::window) fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = chooseFiles)]
    pub(in crate::window) fn choose_files();
    #[wasm_bindgen(catch, js_name = fetchFile)]
    pub(in crate::window) async fn fetch_file(name: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = shareLink)]
    pub(in crate::window) async fn share_link(fragment: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = forgetLink)]
    pub(in crate::window) fn forget_link();
    #[wasm_bindgen(js_name = showTitle)]
    pub(in crate::window) fn show_title(title: &str);
}

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    #[wasm_bindgen(js_name = readItem)]
    pub(in crate::window) fn read_item(name: &str) -> Option<String>;
    #[wasm_bindgen(js_name = writeItem)]
    pub(in crate::window) fn write_item(name: &str, text: &str) -> bool;
    #[wasm_bindgen(js_name = removeItem)]
    pub(in crate::window) fn remove_item(name: &str) -> bool;
    #[wasm_bindgen(js_name = listItems)]
    pub(in crate::window) fn list_items(start: &str) -> Vec<String>;
    #[wasm_bindgen(js_name = keepWork)]
    pub(in crate::window) fn keep_work(name: &str, is_unsaved: bool, line: &str) -> bool;
    #[wasm_bindgen(js_name = lastWork)]
    pub(in crate::window) fn last_work() -> Option<String>;
    #[wasm_bindgen(js_name = unsavedWork)]
    pub(in crate::window) fn unsaved_work() -> Vec<String>;
    #[wasm_bindgen(js_name = describeWork)]
    pub(in crate::window) fn describe_work(key: &str) -> String;
    #[wasm_bindgen(js_name = readWork)]
    pub(in crate::window) fn read_work(key: &str) -> String;
    #[wasm_bindgen(js_name = adoptWork)]
    pub(in crate::window) fn adopt_work(key: &str);
}
