//! Tests that run the built program. They share one binary, so that it is linked once.

mod cli;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod desktop;
mod folder;
mod lab;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod newcomers;
mod replay;
mod saves;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod secrecy;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod workshops;
