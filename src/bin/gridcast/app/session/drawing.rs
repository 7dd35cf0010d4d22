//! Draws a session's frame, or as much of it as can be drawn.

use anyhow::Result;
use gridcast::{Camera, Look, Overlay, Scene, View};

use super::{Mode, Session};
use crate::app::notices::plainly;
use crate::app::retry::Retry;
use crate::app::stage::Request;
use crate::console;
use crate::ui::theme::{BRASS, NIGHT};
use crate::ui::{Canvas, Kit, Style, Subject};

/// Shows a view, or refuses it.
type Draw<'a> = &'a mut dyn FnMut(&Scene, &View<'_>) -> Result<()>;

/// How much of a frame is drawn. Each step leaves out something that may be past a limit.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
enum Detail {
    #[default]
    Whole,
    Unlit,
    /// With no HUD or map.
    Bare,
    BareAndUnlit,
    /// The menu and the messages, on a scene of their own.
    NoLevel,
}

impl Detail {
    fn less(self) -> Option<Self> {
        Some(match self {
            Self::Whole => Self::Unlit,
            Self::Unlit => Self::Bare,
            Self::Bare => Self::BareAndUnlit,
            Self::BareAndUnlit => Self::NoLevel,
            Self::NoLevel => return None,
        })
    }

    fn is_bare(self) -> bool {
        matches!(self, Self::Bare | Self::BareAndUnlit)
    }

    fn is_unlit(self) -> bool {
        matches!(self, Self::Unlit | Self::BareAndUnlit)
    }
}

/// What a session has had to leave out of its frames.
#[derive(Default)]
pub struct Sparing {
    detail: Detail,
    /// When to try a whole frame again.
    pub retry: Retry,
    empty_scene: Option<(Scene, Kit)>,
}

impl Sparing {
    /// Play must not go on unseen.
    pub fn shows_level(&self) -> bool {
        self.detail != Detail::NoLevel
    }
}

impl Session {
    /// A frame that cannot be put together, or that `draw` refuses, is drawn again with less in it.
    pub fn draw(&mut self, size: [u32; 2], max_side: u32, draw: Draw<'_>) -> Result<()> {
        self.size = size;
        if let Mode::Menu(menu) = &mut self.mode {
            menu.fit(size);
            self.easel.show(&mut *self.stage, &menu.pictures());
        }
        let (began, is_told) = (self.host.now(), self.notices.undrawable.is_some());
        if self.sparing.retry.is_due() {
            (self.sparing.detail, self.sparing.retry) = Default::default();
        }
        if self.sparing.detail == Detail::Whole {
            self.notices.undrawable = None;
        }
        while let Err(cause) = self.draw_in(self.sparing.detail, max_side, draw) {
            let Some(less) = self.sparing.detail.less() else {
                return Err(cause);
            };
            if self.sparing.detail == Detail::Whole {
                let message = plainly(&cause.context("not all of this can be drawn"));
                if !is_told {
                    console::tell(&message);
                }
                self.notices.undrawable = Some(message);
            }
            self.sparing.detail = less;
            self.sparing.retry = Retry::after(self.host.now() - began);
        }
        Ok(())
    }

    fn draw_in(&mut self, detail: Detail, max_side: u32, draw: Draw<'_>) -> Result<()> {
        let (size, chosen) = (self.size, self.preferences.style);
        let style = Style {
            supersample: chosen.supersample && size.iter().all(|&side| 2 * side <= max_side),
            look: detail.is_unlit().then_some(Look::Classic).or(chosen.look),
            hud: chosen.hud && !detail.is_bare(),
            ..chosen
        };
        if let (Mode::Title(title), true) = (&mut self.mode, detail != Detail::NoLevel) {
            let request = Request {
                size,
                style: &style,
                instead: None,
                on_top: &|canvas: &mut Canvas<'_>| self.notices.draw(canvas, true),
                draw,
            };
            return title.draw(&mut *self.stage, request);
        }

        let is_running = self.is_running();
        let pictures = |picture: &_| {
            self.easel
                .find(picture)
                .filter(|_| detail != Detail::NoLevel)
        };
        let on_top = |canvas: &mut Canvas<'_>| {
            let [width, height] = canvas.size();
            match &self.mode {
                Mode::Menu(menu) => menu.draw(canvas, &pictures),
                _ if chosen.hud && !is_running => {
                    canvas.tag("Paused", [width / 2.0, height * 0.36], BRASS)
                }
                _ => {}
            }
            self.notices.draw(canvas, chosen.hud);
        };
        if detail == Detail::NoLevel {
            return self.sparing.draw_without_level(size, &on_top, draw);
        }
        let is_world_alone = detail.is_bare() || matches!(self.mode, Mode::Menu(_));
        let backdrop = self.idle_seconds.map(Subject::Backdrop);
        self.stage.draw(Request {
            size,
            style: &style,
            instead: backdrop.or(is_world_alone.then_some(Subject::World)),
            on_top: &on_top,
            draw,
        })
    }
}

impl Sparing {
    fn draw_without_level(
        &mut self,
        size: [u32; 2],
        on_top: &dyn Fn(&mut Canvas<'_>),
        draw: Draw<'_>,
    ) -> Result<()> {
        let (scene, kit) = match &mut self.empty_scene {
            Some(made) => made,
            unmade => {
                let mut scene = Scene::new(1, 1)?;
                let kit = Kit::add_to(&mut scene)?;
                unmade.insert((scene, kit))
            }
        };
        let mut overlay = Overlay::default();
        let mut canvas = Canvas::new(&mut overlay, *kit, size);
        canvas.wash(NIGHT);
        on_top(&mut canvas);
        let view = View::new(size[0], size[1], Camera::at(0.5, 0.5));
        draw(scene, &view.with_overlay(&overlay))
    }
}
