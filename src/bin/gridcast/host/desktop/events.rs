//! Turns winit's events into ours.

use winit::event::{self, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

use crate::host::{Event, Key, MouseButton, Scroll};

pub fn translate(event: WindowEvent) -> Option<Event> {
    Some(match event {
        WindowEvent::Focused(is_focused) => Event::Focused(is_focused),
        WindowEvent::CloseRequested => Event::CloseRequested,
        WindowEvent::Occluded(is_occluded) => Event::Hidden(is_occluded),
        // Synthetic presses are the keys that were down as the focus came, such as Alt and Tab.
        WindowEvent::KeyboardInput {
            event,
            is_synthetic: false,
            ..
        } => key_event(&event)?,
        WindowEvent::MouseInput { button, state, .. } => Event::Button {
            button: mouse_button(button),
            is_down: state.is_pressed(),
        },
        WindowEvent::MouseWheel { delta, .. } => Event::Scrolled(match delta {
            MouseScrollDelta::LineDelta(x, y) => Scroll::Notches([x, y].map(f64::from)),
            MouseScrollDelta::PixelDelta(pixels) => Scroll::Pixels(pixels.into()),
        }),
        WindowEvent::CursorMoved { position, .. } => Event::PointerAt(position.into()),
        _ => return None,
    })
}

fn key_event(event: &KeyEvent) -> Option<Event> {
    let PhysicalKey::Code(code) = event.physical_key else {
        return None;
    };
    let (key, is_down) = (key(code)?, event.state.is_pressed());
    Some(if event.repeat {
        Event::KeyRepeated(key)
    } else {
        Event::Key { key, is_down }
    })
}

/// winit names its keys as we do.
fn key(code: KeyCode) -> Option<Key> {
    Key::named(&format!("{code:?}"))
}

fn mouse_button(button: event::MouseButton) -> MouseButton {
    match button {
        event::MouseButton::Left => MouseButton::Left,
        event::MouseButton::Right => MouseButton::Right,
        event::MouseButton::Middle => MouseButton::Middle,
        event::MouseButton::Back => MouseButton::Back,
        event::MouseButton::Forward => MouseButton::Forward,
        event::MouseButton::Other(number) => MouseButton::Other(number),
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde::de::value::{Error, U32Deserializer};

    use super::*;

    #[test]
    fn every_key_that_winit_knows_is_one_of_ours() {
        let numbered = |number| KeyCode::deserialize(U32Deserializer::<Error>::new(number)).ok();
        let codes = Vec::from_iter((0..).map_while(numbered));
        assert!(codes.contains(&KeyCode::F35));
        for code in codes {
            assert!(key(code).is_some(), "{code:?}");
        }
    }
}
