use std::process::ExitCode;

use anyhow::Result;
use clap_complete::Shell;

/// Prints a script that makes a shell complete gridcast's commands and flags
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridcast completions bash > ~/.local/share/bash-completion/completions/gridcast
  gridcast completions fish > ~/.config/fish/completions/gridcast.fish")]
pub struct Args {
    shell: Shell,
}

pub fn run(args: Args, mut command: clap::Command) -> Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "gridcast", &mut script);
    crate::console::report(String::from_utf8(script)?)?;
    Ok(ExitCode::SUCCESS)
}
