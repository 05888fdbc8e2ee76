//! A web page, and its workers. The scripts in `web/site/` are the other half of each module here.

pub mod files;
mod jobs;
mod page;
pub mod speaker;

use wasm_bindgen::prelude::*;

pub use jobs::{Chore, Pending, Trade, is_a_worker, serve};
pub use page::{is_a_mac, is_under_test, page, report_panics, wake_by};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;
}

pub fn random_bits() -> u64 {
    (random() * (1_u64 << f64::MANTISSA_DIGITS) as f64) as u64
}

/// No other window that is open is likely to have the same.
pub fn window_number() -> u32 {
    random_bits() as u32
}
