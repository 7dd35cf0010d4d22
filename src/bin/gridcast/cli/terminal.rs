//! The commands, as they are typed in a terminal.

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use super::{bench, check, compare, completions, diff, new, pieces, play, render, replay};

#[derive(Parser)]
#[command(version, about, long_about = None, args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:
  gridcast                          Play the built-in campaign
  gridcast ~/wolf3d                 Play Wolfenstein 3D from its data files
  gridcast --view crawler           Play the built-in dungeon in steps
  gridcast new keep                 Start a level of your own
  gridcast render -o start.png      Draw one frame
  gridcast help render              Show a command's flags and examples")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
}

// Each command's help is the doc comment of its arguments.
#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Render(render::Args),
    Compare(compare::terminal::Args),
    Diff(diff::terminal::Args),
    Check(check::Args),
    Bench(bench::terminal::Args),
    Replay(replay::Args),
    New(new::Args),
    Pieces(pieces::Args),
    Completions(completions::Args),
}

pub fn run() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| {
        // A misspelt command passes for MAP, and then one of its flags takes the blame.
        let first = std::env::args_os().nth(1).unwrap_or_default();
        let is_known = Cli::command().find_subcommand(&first).is_some()
            || std::path::Path::new(&first).exists()
            || gridcast::Campaign::built_in_named(&first.to_string_lossy()).is_some();
        if error.kind() == ErrorKind::UnknownArgument
            && !is_known
            && !first.as_encoded_bytes().starts_with(b"-")
        {
            Cli::command()
                .error(
                    ErrorKind::InvalidSubcommand,
                    format!("{first:?} is neither a command nor a file"),
                )
                .exit()
        }
        error.exit()
    });
    let outcome = match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(args) => play::terminal::run(args),
        Command::Render(args) => render::run(args),
        Command::Compare(args) => compare::terminal::run(args),
        Command::Diff(args) => diff::terminal::run(args),
        Command::Check(args) => check::run(args),
        Command::Bench(args) => bench::terminal::run(args),
        Command::Replay(args) => replay::terminal::run(args),
        Command::New(args) => new::run(args),
        Command::Pieces(args) => pieces::run(args),
        Command::Completions(args) => completions::run(args, Cli::command()),
    };
    outcome.unwrap_or_else(|error| {
        crate::console::tell(format_args!("{error:#}"));
        ExitCode::from(2)
    })
}
