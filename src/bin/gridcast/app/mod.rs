//! What a player sees and touches: the window, input, menus and settings.

mod audio;
mod display;
mod input;
mod menu;
mod notices;
mod pacing;
mod pointer;
mod preferences;
mod reloader;
pub mod screenshot;
mod session;
mod settings;
pub mod stage;
mod watcher;
mod window;

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use winit::event_loop::EventLoop;

pub use display::Backend;

use crate::ui::Style;
use audio::Audio;
use session::{Opening, Session};
use settings::Settings;
use stage::Stage;

/// What the command line asks of the window.
pub struct Options {
    pub backend: Backend,
    pub size: Option<[u32; 2]>,
    pub fullscreen: bool,
    pub mute: bool,
    pub style: Style,
    pub skips_menus: bool,
    /// The level and skill of a new game.
    pub start: [u32; 2],
}

/// A connection to the system's windows.
pub struct Desktop(EventLoop<()>);

impl Desktop {
    /// Fails with the reason why there can be no window.
    pub fn connect() -> Result<Self> {
        // winit panics when a library that it loads at run time is missing.
        let hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(|_| {}));
        let outcome = std::panic::catch_unwind(EventLoop::new);
        std::panic::set_hook(hook);
        let cause = match outcome {
            Ok(Ok(events)) => return Ok(Self(events)),
            // Its messages begin with the place in its own source.
            Ok(Err(cause)) => cause
                .to_string()
                .split_once(": ")
                .map_or(cause.to_string(), |(_, rest)| rest.into()),
            Err(panic) => panic
                .downcast::<String>()
                .map_or("a library is missing".into(), |message| *message),
        };
        let advice = match cause.to_lowercase().contains("librar") {
            true => {
                "; on Debian and Ubuntu, install libxkbcommon-x11-0, libx11-xcb1, libxcursor1 and libxi6"
            }
            false => "",
        };
        Err(anyhow!(
            "there is no display ({}{advice})",
            cause.trim_end_matches('.')
        ))
    }

    /// Shows a stage in a window until the player quits.
    pub fn show(self, stage: Box<dyn Stage>, options: Options) -> Result<()> {
        let audio = if options.mute {
            Audio::default()
        } else {
            Audio::open(stage.campaign())
        };
        let opening = Opening {
            style: options.style,
            fullscreen: options.fullscreen,
            skips_menus: options.skips_menus,
            start: options.start,
            settings_path: Settings::usual_path()?,
            screenshot_folder: PathBuf::new(),
        };
        window::run(
            self.0,
            Session::new(stage, audio, opening),
            options.backend,
            options.size,
        )
    }
}
