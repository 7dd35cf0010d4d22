//! The settings, with this run's flags and toggles laid over them.

use anyhow::{Context, Result};
use gridcast::{Level, Look};

use super::notices::Notices;
use super::settings::Settings;
use crate::host::Storage;
use crate::ui::Style;

pub struct Preferences {
    pub settings: Settings,
    /// As they were when last applied.
    applied: Settings,
    pub style: Style,
    pub is_fullscreen: bool,
}

impl Preferences {
    /// A file that cannot be read is reported, and the defaults stand in for it.
    pub fn open(
        storage: &dyn Storage,
        flags: Style,
        fullscreen: bool,
        notices: &mut Notices,
    ) -> Self {
        let settings = Settings::read(storage).context("the default settings are in use");
        let settings = notices.check(settings).unwrap_or_default();
        let style = Style {
            look: flags.look.or(settings.look.look()),
            supersample: flags.supersample || settings.supersample,
            ..styled(flags, &settings)
        };
        Self {
            applied: settings.clone(),
            is_fullscreen: fullscreen || settings.fullscreen,
            settings,
            style,
        }
    }

    /// Applies what the menu has changed, which then outranks a flag or a toggle, and writes the file.
    pub fn keep(&mut self, storage: &dyn Storage) -> Result<()> {
        let (now, before) = (
            &self.settings,
            std::mem::replace(&mut self.applied, self.settings.clone()),
        );
        self.style = styled(self.style, now);
        if now.look != before.look {
            self.style.look = now.look.look();
        }
        if now.supersample != before.supersample {
            self.style.supersample = now.supersample;
        }
        if now.fullscreen != before.fullscreen {
            self.is_fullscreen = now.fullscreen;
        }
        now.write(storage)
    }

    /// Returns the name of the new look.
    pub fn switch_look(&mut self, level: &Level) -> &'static str {
        let is_classic = self.style.look(level) == Look::Classic;
        let (look, name) = if is_classic {
            (Look::Enhanced, "Enhanced look")
        } else {
            (Look::Classic, "Classic look")
        };
        self.style.look = Some(look);
        name
    }
}

/// Takes the settings that no flag or toggle overrides.
fn styled(style: Style, settings: &Settings) -> Style {
    Style {
        crosshair: settings.crosshair,
        head_bob: settings.head_bob,
        view_width: settings.view_width.get() / 100.0,
        ..style
    }
}
