//! Another program as a contender. It times itself, so its pipes are not counted.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use super::contender::Contender;

pub fn contender(program: &Path) -> Result<Contender> {
    let started = Command::new(program)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn();
    let mut child = started.with_context(|| format!("--peer {}", program.display()))?;
    let (mut views, answers) = child
        .stdin
        .take()
        .zip(child.stdout.take())
        .context("--peer has no pipes")?;
    let mut answers = BufReader::new(answers).lines();
    Ok(Contender {
        name: "peer".into(),
        gpu: None,
        work: Box::new(move |lap| {
            let eye = lap.view.camera();
            writeln!(
                views,
                "{},{},{}",
                eye.position()[0],
                eye.position()[1],
                eye.degrees()
            )?;
            let answer = answers.next().context("it ended without an answer")??;
            answer
                .trim()
                .parse()
                .map(Some)
                .with_context(|| format!("its answer {answer:?} is not a number of milliseconds"))
        }),
    })
}
