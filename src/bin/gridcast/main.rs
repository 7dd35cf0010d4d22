//! The `gridcast` program.

mod app;
mod cli;
mod console;
mod crawl;
mod files;
mod game;
mod recording;
mod saves;
mod screen;
mod sound;
mod stored;

fn main() -> std::process::ExitCode {
    cli::run()
}
