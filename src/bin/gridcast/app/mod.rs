//! The running game: stages, input, menus and settings. All that it knows of a platform is in
//! [`crate::host`].

mod audio;
mod input;
mod lobby;
mod menu;
mod notices;
mod pacing;
mod preferences;
mod program;
mod reloader;
mod resolution;
mod retry;
pub mod screenshot;
mod session;
mod settings;
pub mod stage;
#[cfg(test)]
mod testing;
#[allow(dead_code, reason = "only the desktop times played frames")]
pub mod unattended;

pub use program::App;
pub use session::Opening;
#[allow(unused_imports, reason = "only a page asks")]
pub use {menu::Errand, session::Showing};
