//! The commands. A terminal gives them their flags on a command line, and a page in its query.

mod bench;
mod compare;
mod diff;
mod episode;
mod framing;
mod options;
mod output;
mod placement;
mod play;
mod replay;

// For a terminal alone.
#[cfg(not(target_family = "wasm"))]
mod check;
#[cfg(not(target_family = "wasm"))]
mod completions;
#[cfg(not(target_family = "wasm"))]
mod depth_file;
#[cfg(not(target_family = "wasm"))]
mod new;
#[cfg(not(target_family = "wasm"))]
mod pieces;
#[cfg(not(target_family = "wasm"))]
mod render;
#[cfg(not(target_family = "wasm"))]
pub mod terminal;

// For a page alone.
#[cfg(any(test, target_family = "wasm"))]
mod checkup;
#[cfg(any(test, target_family = "wasm"))]
pub mod dropped;
#[cfg(target_family = "wasm")]
mod page;
#[cfg(any(test, target_family = "wasm"))]
mod query;
