//! The `gridcast` program.

// A page has only some of the commands, and so leaves unused what serves the rest.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod app;
mod check;
mod cli;
mod console;
mod crawl;
#[cfg(any(test, target_family = "wasm"))]
mod editor;
mod game;
mod host;
mod itinerary;
mod plane;
mod profile;
mod relief;
mod sound;
mod stored;
mod things;
mod tile;
mod ui;
mod views;
mod wires;
mod work;

/// In a page, the scripts call [`cli::page`].
#[cfg(target_family = "wasm")]
fn main() {}

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    // A thread outside the pool would sleep through each frame, and waking costs a tenth of one.
    rayon::ThreadPoolBuilder::new()
        .use_current_thread()
        .build_global()
        .expect("the system gives a thread for each core");
    cli::terminal::run()
}
