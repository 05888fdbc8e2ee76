//! Tests that run the built program. They share one binary, so that it is linked once.

mod campaigns;
mod cli;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod clicks;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod club;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod desktop;
mod folder;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod habits;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod hidden_troops;
mod lab;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod lost_work;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod machine;
mod missions;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod newcomers;
mod output;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod planning;
mod replay;
mod saves;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod secrecy;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod workshops;
