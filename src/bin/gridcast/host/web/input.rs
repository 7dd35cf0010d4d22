//! The browser's names for keys and buttons, as ours.

use crate::host::{Key, MouseButton};

/// From `KeyboardEvent.code`.
pub fn key_coded(code: &str) -> Option<Key> {
    match code {
        "MetaLeft" => Some(Key::SuperLeft),
        "MetaRight" => Some(Key::SuperRight),
        _ => Key::named(code),
    }
}

/// From `MouseEvent.button`.
pub fn button_numbered(number: u16) -> MouseButton {
    use MouseButton::{Back, Forward, Left, Middle, Other, Right};
    let usual = [Left, Middle, Right, Back, Forward];
    usual
        .into_iter()
        .nth(number.into())
        .unwrap_or(Other(number))
}
