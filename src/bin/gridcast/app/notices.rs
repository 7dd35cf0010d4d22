//! Messages to the player, in the window and on standard error.

use std::fmt::Display;

use crate::console;
use crate::ui::theme::{EMBER, NIGHT, PARCHMENT, VERDIGRIS, faded};
use crate::ui::{Align, Canvas, clip, wrap};

const NEWS_SECONDS: f64 = 2.0;
const FAULT_SECONDS: f64 = 8.0;
const FAULT_COLUMNS: usize = 70;
const FAULT_LINES: usize = 8;

/// Each message has its seconds left.
#[derive(Default)]
pub struct Notices {
    news: Option<(String, f64)>,
    fault: Option<(String, f64)>,
    /// Why the level's files do not load. It stays until they do.
    pub broken_level: Option<String>,
    /// Why frames are not whole. It stays until they are.
    pub undrawable: Option<String>,
}

impl Notices {
    pub fn say(&mut self, news: impl Display) {
        self.news = Some((news.to_string(), NEWS_SECONDS));
    }

    /// Passes a value through, or shows why there is none.
    pub fn check<T>(&mut self, outcome: anyhow::Result<T>) -> Option<T> {
        outcome.map_err(|cause| self.warn(plainly(&cause))).ok()
    }

    pub fn warn(&mut self, message: String) {
        console::tell(&message);
        self.show_fault(message);
    }

    /// In the window alone.
    pub fn show_fault(&mut self, message: String) {
        self.fault = Some((message, FAULT_SECONDS));
    }

    pub fn clear_fault(&mut self) {
        self.fault = None;
    }

    #[cfg(test)]
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_ref().map(|(message, _)| message.as_str())
    }

    #[cfg(test)]
    pub fn news(&self) -> Option<&str> {
        self.news.as_ref().map(|(message, _)| message.as_str())
    }

    pub fn advance(&mut self, elapsed: f64) {
        for message in [&mut self.news, &mut self.fault] {
            // Loading makes for a long frame, which must not use up its own message.
            message
                .iter_mut()
                .for_each(|(_, left)| *left -= elapsed.min(0.25));
            message.take_if(|(_, left)| *left <= 0.0);
        }
    }

    /// Faults are shown even where news is not.
    pub fn draw(&self, canvas: &mut Canvas<'_>, with_news: bool) {
        let middle = canvas.size()[0] / 2.0;
        let mut top = 16.0;
        for fault in self
            .broken_level
            .iter()
            .chain(&self.undrawable)
            .chain(self.fault.iter().map(|(message, _)| message))
        {
            let lines: Vec<String> = wrap(fault, FAULT_COLUMNS)
                .into_iter()
                .take(FAULT_LINES)
                .collect();
            let height = 22.0 + 22.0 * lines.len() as f64;
            canvas.panel(
                [middle - 384.0, top, 768.0, height],
                10.0,
                faded(NIGHT, 0.92),
            );
            canvas.fill([middle - 374.0, top + 10.0, 4.0, height - 20.0], EMBER);
            for (row, line) in (0..).zip(&lines) {
                canvas.text(
                    line,
                    [middle - 358.0, top + 23.0 + 22.0 * f64::from(row)],
                    17.0,
                    Align::Left,
                    PARCHMENT,
                );
            }
            top += height + 8.0;
        }
        if let (Some((news, _)), true) = (&self.news, with_news) {
            canvas.tag(&clip(news, 64), [middle, (top + 16.0).max(96.0)], VERDIGRIS);
        }
    }
}

/// An error and its causes, less the system's number for it, which tells a player nothing.
pub fn plainly(cause: &anyhow::Error) -> String {
    let message = format!("{cause:#}");
    let mut parts = message.split(" (os error ");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |whole, part| {
        whole + part.split_once(')').map_or(part, |(_, rest)| rest)
    })
}

#[cfg(test)]
mod tests {
    use anyhow::anyhow;

    use super::*;

    #[test]
    fn the_number_of_a_system_error_is_left_out() {
        let cause = anyhow!("No such file (os error 2) (and 1 more error)").context("a (old).map");
        assert_eq!(
            plainly(&cause),
            "a (old).map: No such file (and 1 more error)"
        );
    }
}
