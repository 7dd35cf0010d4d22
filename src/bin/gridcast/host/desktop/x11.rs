//! Asks an X server what winit does not: whether the window manager has made a window fullscreen.

use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::protocol::xproto::{Atom, AtomEnum, ConnectionExt};
use x11rb::rust_connection::RustConnection;

/// More than the window managers' standard defines.
const MOST_STATES: u32 = 64;

pub struct X11Window {
    connection: RustConnection,
    id: u32,
    states: Atom,
    fullscreen: Atom,
}

impl X11Window {
    /// `None` if the window is not on X11.
    pub fn of(window: &winit::window::Window) -> Option<Self> {
        let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else {
            return None;
        };
        let (connection, _) = RustConnection::connect(None).ok()?;
        let atom = |name: &[u8]| Some(connection.intern_atom(false, name).ok()?.reply().ok()?.atom);
        let (states, fullscreen) = (atom(b"_NET_WM_STATE")?, atom(b"_NET_WM_STATE_FULLSCREEN")?);
        Some(Self {
            connection,
            id: handle.window as u32,
            states,
            fullscreen,
        })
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
