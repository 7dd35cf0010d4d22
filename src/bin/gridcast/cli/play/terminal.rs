//! `play` from a terminal.

use std::process::ExitCode;

use anyhow::Result;

use super::{Args, Launch, WindowArgs};
use crate::app::screenshot;
use crate::app::stage::{Request, Stage};
use crate::cli::options;
use crate::console;
use crate::host::{self, EventLoop, Host};
use crate::ui::Style;

pub fn run(args: Args) -> Result<ExitCode> {
    let host = host::open();
    match EventLoop::connect() {
        Ok(events) => args
            .launch(host.clone(), args.open_for_window(host)?)?
            .run(events)?,
        Err(cause) => save_first_view(&args.window, &*host, &mut args.open(host.clone())?, &cause)?,
    }
    Ok(ExitCode::SUCCESS)
}

impl Launch {
    /// Runs until the player quits.
    pub fn run(self, events: EventLoop) -> Result<()> {
        events.run(Box::new(self.app), self.backend, self.size)
    }
}

fn save_first_view(
    window: &WindowArgs,
    host: &dyn Host,
    stage: &mut dyn Stage,
    cause: &anyhow::Error,
) -> Result<()> {
    let mut renderer = window.renderer.open()?;
    stage.draw(Request {
        size: window.size(),
        style: &Style {
            hud: false,
            ..window.style()
        },
        instead: None,
        on_top: &|_| {},
        draw: &mut |scene, view| {
            let path = screenshot::save(
                &*host.storage(),
                &renderer
                    .render(scene, view)
                    .map_err(|error| options::blame_size(error, view.size()))?,
            )?;
            console::tell(format_args!(
                "{cause}, so the first view is saved as {} (drawn on {})",
                path.display(),
                renderer.name()
            ));
            Ok(())
        },
    })
}
