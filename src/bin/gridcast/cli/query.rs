//! A page's query, as a command line: `level=2` is `--level 2`, and `mute` is `--mute`.

use anyhow::{Result, anyhow, bail};
use clap::{Arg, Command};

use crate::console;

/// Takes the query's decoded parts. A name that is no flag is passed over with a note, since other
/// sites add their own to a link.
pub fn parse<Args: clap::Args>(parts: &[String]) -> Result<Args> {
    let command = Args::augment_args(Command::new("gridcast"))
        .no_binary_name(true)
        .args_override_self(true);
    let (mut flags, mut operand) = (Vec::new(), None);
    for part in parts {
        let (name, value) = name_and_value(part);
        let names = || command.get_arguments().map(name_of);
        match command.get_arguments().find(|arg| name_of(arg) == name) {
            None => console::tell(format_args!(
                "the query's {name:?} is no flag here, and is left out{}",
                gridcast::internal::suggestion(&name, names())
            )),
            Some(arg) if arg.is_positional() => operand = Some(value).filter(|it| !it.is_empty()),
            Some(arg) if arg.get_action().takes_values() => flags.push(format!("--{name}={value}")),
            Some(_) => flags.extend(is_on(&name, value)?.then(|| format!("--{name}"))),
        }
    }
    flags.push("--".into());
    flags.extend(operand.map(String::from));
    let matches = command.try_get_matches_from(flags).map_err(plain)?;
    Args::from_arg_matches(&matches).map_err(plain)
}

/// What the query last says of a flag, unless that is nothing.
pub fn value_of<'a>(parts: &'a [String], flag: &str) -> Option<&'a str> {
    let mut pairs = parts.iter().map(|part| name_and_value(part));
    let (_, value) = pairs.rfind(|(name, _)| name == flag)?;
    Some(value).filter(|value| !value.is_empty())
}

fn name_and_value(part: &str) -> (String, &str) {
    let (name, value) = part.split_once('=').unwrap_or((part, ""));
    let name = name.trim_start_matches('-').replace('_', "-");
    (name.to_lowercase(), value)
}

fn name_of(arg: &Arg) -> &str {
    arg.get_long().unwrap_or(arg.get_id().as_str())
}

fn is_on(name: &str, value: &str) -> Result<bool> {
    match &*value.to_lowercase() {
        "" | "1" | "true" | "yes" | "on" => Ok(true),
        "0" | "false" | "no" | "off" => Ok(false),
        _ => bail!("{name} is {value:?}, but must stand alone, or be true or false"),
    }
}

/// clap's message, less its advice for a terminal.
fn plain(error: clap::Error) -> anyhow::Error {
    let message = error.to_string();
    let cause = message.split("\n\n").next().unwrap_or_default();
    let words = cause.trim_start_matches("error:").split_whitespace();
    anyhow!(Vec::from_iter(words).join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::play;

    fn parsed(query: &str) -> Result<play::Args> {
        parse(&Vec::from_iter(query.split('&').map(String::from)))
    }

    #[test]
    fn a_query_gives_the_flags_of_play() {
        let args = parsed("level=1&size=640x400&No_Hud&utm_source=x&map=-a=b.map&level=2").unwrap();
        assert_eq!(args.map.level, Some(2));
        assert_eq!(args.map.map, Some("-a=b.map".into()));
        assert_eq!(args.window.size(), [640, 400]);
        assert!(!args.window.style().hud);
        let args = parsed("no-hud=0&supersample=true&map=").unwrap();
        assert!(args.window.style().hud && args.window.style().supersample);
        assert_eq!(args.map.map, None);
    }

    #[test]
    fn a_bad_value_is_refused_in_one_line() {
        let refusal = |query| parsed(query).err().unwrap().to_string();
        assert_eq!(
            refusal("look=retro"),
            "invalid value 'retro' for '--look <LOOK>' [possible values: classic, enhanced]"
        );
        assert!(refusal("size=0x4").ends_with("each from 1 to 16384"));
        assert!(refusal("mute=maybe").starts_with("mute is \"maybe\""));
    }

    #[test]
    fn the_last_value_counts() {
        let parts = ["demo=1", "map=", "DEMO=2"].map(String::from);
        assert_eq!(value_of(&parts, "demo"), Some("2"));
        assert_eq!(value_of(&parts, "map"), None);
    }
}
