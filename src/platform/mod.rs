//! All that differs between a desktop and a browser. `desktop` and `browser` each give the same names.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod job;
mod page;

use std::path::Path;

#[cfg(target_family = "wasm")]
pub use browser::*;
#[cfg(not(target_family = "wasm"))]
pub use desktop::*;
pub use job::{Job, Lane, Parcel};
pub use page::{News, Page};
pub use web_time::SystemTime;

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
