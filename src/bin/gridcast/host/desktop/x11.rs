//! A window's real fullscreen state on X11, where winit knows only what it last asked for.

use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{Atom, AtomEnum, ClientMessageEvent, ConnectionExt, EventMask};
use x11rb::rust_connection::RustConnection;

/// More than the window managers' standard defines.
const MOST_STATES: u32 = 64;
/// Says that a request comes from an ordinary program, and not from a pager.
const FROM_APPLICATION: u32 = 1;

pub struct X11Window {
    connection: RustConnection,
    id: u32,
    root: u32,
    states: Atom,
    fullscreen: Atom,
}

impl X11Window {
    /// `None` if the window is not on X11.
    pub fn of(window: &winit::window::Window) -> Option<Self> {
        let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else {
            return None;
        };
        let (connection, screen) = RustConnection::connect(None).ok()?;
        let root = connection.setup().roots.get(screen)?.root;
        let atom = |name: &[u8]| Some(connection.intern_atom(false, name).ok()?.reply().ok()?.atom);
        let (states, fullscreen) = (atom(b"_NET_WM_STATE")?, atom(b"_NET_WM_STATE_FULLSCREEN")?);
        Some(Self {
            connection,
            id: handle.window as u32,
            root,
            states,
            fullscreen,
        })
    }

    /// Asks the window manager, which may refuse.
    pub fn set_fullscreen(&self, is_wanted: bool) {
        let change = [is_wanted.into(), self.fullscreen, 0, FROM_APPLICATION, 0];
        let message = ClientMessageEvent::new(u32::BITS as u8, self.id, self.states, change);
        let hearers = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        let _ = self
            .connection
            .send_event(false, self.root, hearers, message);
        let _ = self.connection.flush();
    }

    pub fn is_fullscreen(&self) -> bool {
        let request = (self.connection).get_property(
            false,
            self.id,
            self.states,
            AtomEnum::ATOM,
            0,
            MOST_STATES,
        );
        let reply = request.ok().and_then(|request| request.reply().ok());
        reply.is_some_and(|reply| {
            let mut states = reply.value32().into_iter().flatten();
            states.any(|state| state == self.fullscreen)
        })
    }
}
