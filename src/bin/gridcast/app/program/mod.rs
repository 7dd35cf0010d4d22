//! A session in a window: hands it the window's events, and paces and shows its frames.

#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result};

use super::input::{Control, Mouse};
use super::pacing::Pacing;
use super::resolution::{FrameTime, Resolution, scaled};
use super::session::{Opening, Session};
use super::settings::RenderScale;
use super::stage::Stage;
use crate::console;
use crate::host::{Event, Fault, Host, Next, Program, Queueing, Scaling, Window};
use crate::ui::MAX_FRAME_SIDE;

const USUAL_REFRESH: f64 = 60.0;
/// Frames a second while the window is hidden or lacks the focus.
const IDLE_RATE: f64 = 15.0;

pub struct App {
    host: Rc<dyn Host>,
    pub session: Session,
    mouse: Mouse,
    pacing: Pacing,
    resolution: Resolution,
    /// The last frame's pixels for each of the window's, across and down.
    scale: [f64; 2],
    has_had_focus: bool,
    is_hidden: bool,
    is_fullscreen: bool,
    /// Whether the last frame reached the screen.
    is_showing: bool,
    /// Whether any frame has, on the present display.
    has_shown: bool,
}

impl App {
    pub fn new(host: Rc<dyn Host>, stage: Box<dyn Stage>, opening: Opening) -> Self {
        Self {
            session: Session::new(host.clone(), stage, opening),
            host,
            mouse: Mouse::default(),
            pacing: Pacing::default(),
            resolution: Resolution::default(),
            scale: [1.0; 2],
            has_had_focus: false,
            is_hidden: false,
            is_fullscreen: false,
            is_showing: true,
            has_shown: false,
        }
    }

    /// The most frames to draw in a second.
    fn cap(&self, window: &mut dyn Window) -> Option<f64> {
        let settings = &self.session.preferences.settings;
        let refresh_rate = window.refresh_rate().unwrap_or(USUAL_REFRESH);
        let caps = [
            Some(settings.frame_cap.get()).filter(|&cap| cap > 0.0),
            (settings.vsync && !window.display().has_vsync()).then_some(refresh_rate),
            (!self.is_showing || self.session.is_idle()).then_some(IDLE_RATE),
        ];
        caps.into_iter().flatten().reduce(f64::min)
    }

    fn queueing(&self) -> Queueing {
        let settings = &self.session.preferences.settings;
        Queueing {
            vsync: settings.vsync,
            latency: settings.frame_latency.get() as u32,
        }
    }

    /// The render scale, if it is that part of a frame which it shrinks in this window. Otherwise 1.
    fn scale_of(&self, part: Scaling, window: &dyn Window) -> f64 {
        match self.session.preferences.settings.render_scale {
            _ if window.scaling() != part => 1.0,
            RenderScale::Auto => self.resolution.scale_in(window.size()),
            RenderScale::PerCent(per_cent) => f64::from(per_cent) / 100.0,
        }
    }

    /// Lets an automatic render scale learn from a frame that has just been shown.
    fn judge_frame(&mut self, window: &mut dyn Window, began: Duration, interval: f64) {
        if self.session.preferences.settings.render_scale != RenderScale::Auto {
            return;
        }
        let work = (self.host.now() - began).saturating_sub(window.display().time_waited());
        let frame = FrameTime {
            interval,
            work: work.as_secs_f64(),
        };
        let refresh_rate = window.refresh_rate().unwrap_or(USUAL_REFRESH);
        let rate = self
            .cap(window)
            .map_or(refresh_rate, |cap| cap.min(refresh_rate));
        self.resolution.note(frame, window.size(), rate);
    }

    /// The size to draw, or `None` if no frame would be seen.
    fn frame_size(&self, window: &mut dyn Window) -> Option<[u32; 2]> {
        let size = scaled(window.size(), self.scale_of(Scaling::WholeFrame, window));
        let max_side = max_side(window);
        (!self.is_hidden && !size.contains(&0)).then(|| size.map(|side| side.min(max_side)))
    }

    /// Shows a frame. If the display gives out, the result is the reason.
    fn show(&mut self, window: &mut dyn Window) -> Result<Option<anyhow::Error>> {
        self.is_showing = false;
        let Some(size) = self.frame_size(window) else {
            return Ok(None);
        };
        if window.scaling() == Scaling::WholeFrame {
            self.scale = [0, 1].map(|axis| f64::from(size[axis]) / f64::from(window.size()[axis]));
        }
        let (queueing, max_side, mut breakdown) = (self.queueing(), max_side(window), None);
        let render_scale = self.scale_of(Scaling::World, window);
        self.session.draw(size, max_side, &mut |scene, view| {
            let view = view.with_render_scale(render_scale);
            match window.display().show(scene, &view, queueing) {
                Ok(is_shown) => self.is_showing = is_shown,
                Err(Fault::Display(cause)) => breakdown = Some(cause),
                Err(Fault::View(cause)) => return Err(cause),
            }
            Ok(())
        })?;
        self.has_shown |= self.is_showing;
        Ok(breakdown)
    }
}

impl Program for App {
    fn start(&mut self, window: &mut dyn Window) {
        console::tell(format_args!("drawing on {}", window.display().name()));
        show_rate(window, "0 fps");
        self.pacing = Pacing::new(self.host.now());
    }

    fn handle(&mut self, event: Event) {
        let session = &mut self.session;
        match event {
            // A new window is told that it lacks the focus, which is not the player leaving.
            Event::Focused(false) if !self.has_had_focus => {}
            Event::Focused(is_focused) => {
                self.has_had_focus = true;
                session.set_focus(is_focused);
            }
            Event::Hidden(is_hidden) => {
                self.is_hidden = is_hidden;
                // A hidden page gets no frames, and its next must not make up for them.
                self.pacing = Pacing::new(self.host.now());
            }
            Event::CloseRequested => session.ask_to_close(),
            Event::Fullscreen(is_fullscreen) => {
                self.is_fullscreen = is_fullscreen;
                session.preferences.is_fullscreen = is_fullscreen;
            }
            Event::Key { key, is_down } => session.set_control(Control::Key(key), is_down.into()),
            Event::KeyRepeated(key) => session.repeat(Control::Key(key)),
            Event::Button { button, is_down } => {
                session.set_control(Control::Mouse(button), is_down.into());
            }
            Event::Scrolled(scroll) => {
                for notch in self.mouse.notches(scroll) {
                    session.turn_wheel(notch);
                }
            }
            Event::PointerAt([x, y]) => session.point_at([x * self.scale[0], y * self.scale[1]]),
            Event::MouseMoved(report) => session.move_mouse(self.mouse.movement(report)),
        }
    }

    fn take_dropped(&mut self, paths: Vec<PathBuf>) {
        self.session.take_dropped(paths);
    }

    fn next(&mut self, window: &mut dyn Window) -> Next {
        if self.session.has_quit() {
            return Next::Quit;
        }
        window.hold_pointer(self.has_had_focus && self.session.wants_pointer());
        if self.is_fullscreen != self.session.preferences.is_fullscreen {
            self.is_fullscreen = self.session.preferences.is_fullscreen;
            window.set_fullscreen(self.is_fullscreen);
        }
        let due = self.pacing.next_due(self.cap(window));
        Next::FrameIn(due.saturating_sub(self.host.now()))
    }

    fn frame(&mut self, window: &mut dyn Window) -> Result<()> {
        let is_visible = self.is_showing && self.frame_size(window).is_some();
        let (began, cap) = (self.host.now(), self.cap(window));
        let elapsed = self.pacing.begin_frame(began, cap);
        let is_at_full_pace = is_visible && !self.session.is_idle();
        self.session.advance(elapsed, is_visible);
        while let Some(breakdown) = self.show(window)? {
            window
                .replace_display(std::mem::take(&mut self.has_shown))
                .with_context(|| format!("{breakdown:#}"))?;
            let successor = window.display().name();
            let message = format!("{breakdown:#}; now drawing on {successor}");
            self.session.notices.warn(message);
        }
        if is_at_full_pace {
            self.judge_frame(window, began, elapsed);
        }
        if let Some(mut report) = self.pacing.report() {
            let scale = self.scale_of(Scaling::World, window);
            if scale < 1.0 {
                report += &format!(", scale {:.0}%", 100.0 * scale);
            }
            show_rate(window, &report);
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        self.session.finish()
    }
}

fn show_rate(window: &mut dyn Window, rate: &str) {
    let title = format!("gridcast - {} - {rate}", window.display().name());
    window.set_title(&title);
}

fn max_side(window: &mut dyn Window) -> u32 {
    (window.display().max_side()).map_or(MAX_FRAME_SIDE, |side| side.min(MAX_FRAME_SIDE))
}
