//! Where the program's messages go: to a terminal, or to the page that it runs in.

#[cfg(not(target_family = "wasm"))]
mod terminal;

#[cfg(not(target_family = "wasm"))]
pub use terminal::{progress, report, tell};

#[cfg(target_family = "wasm")]
pub use crate::host::web::tell;
