//! The page round the game's canvas.

use wasm_bindgen::prelude::*;

use crate::platform::{News, Page};

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    fn uncover();
    fn fail(cause: &str);
    fn query() -> String;
    #[wasm_bindgen(js_name = forgetQuery)]
    fn forget_query();
    #[wasm_bindgen(js_name = copyLink)]
    fn copy_link(query: &str);
    fn download(name: &str, contents: Vec<u8>);
    #[wasm_bindgen(js_name = askForFiles)]
    fn ask_for_files();
    #[wasm_bindgen(js_name = askForText)]
    fn ask_for_text(so_far: &str);
    #[wasm_bindgen(js_name = isAMac)]
    pub fn is_a_mac() -> bool;
    #[wasm_bindgen(js_name = isUnderTest)]
    pub fn is_under_test() -> bool;
    pub(super) fn publish(report: &str);
}

#[wasm_bindgen(raw_module = "./news.js")]
extern "C" {
    #[wasm_bindgen(js_name = takeNews)]
    fn take_news() -> Option<String>;
    #[wasm_bindgen(js_name = wakeBy)]
    fn set_waker(waker: JsValue);
}

struct Tab;

impl Page for Tab {
    fn uncover(&self) {
        uncover();
    }

    fn query(&self) -> String {
        query()
    }

    fn forget_query(&self) {
        forget_query();
    }

    fn copy_link(&self, query: &str) {
        copy_link(query);
    }

    fn has_storage(&self) -> bool {
        super::files::is_lasting()
    }

    fn download(&self, name: &str, contents: &[u8]) {
        download(name, contents.into());
    }

    fn ask_for_files(&self) {
        ask_for_files();
    }

    fn ask_for_text(&self, so_far: &str) {
        ask_for_text(so_far);
    }

    fn news(&self) -> Option<News> {
        serde_json::from_str(&take_news()?).ok()
    }
}

pub fn page() -> Option<&'static dyn Page> {
    Some(&Tab)
}

/// Says how to wake a sleeping window.
pub fn wake_by(waker: impl Fn() + 'static) {
    set_waker(Closure::<dyn Fn()>::new(waker).into_js_value());
}

/// Otherwise the picture would only stand still.
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
}
