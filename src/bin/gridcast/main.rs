//! The `gridcast` program.

mod app;
mod cli;
mod console;
mod crawl;
mod game;
mod sound;

fn main() -> std::process::ExitCode {
    cli::run()
}
