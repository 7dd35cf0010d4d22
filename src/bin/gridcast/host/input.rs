//! Keys, buttons and sticks, as every platform reports them. Settings files hold these names, so
//! none may change.

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

/// A place on the keyboard, whatever the layout prints there. The names are the `code` values of
/// the W3C's UI Events, except that its `MetaLeft` and `MetaRight` are `SuperLeft` and `SuperRight`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[allow(clippy::enum_variant_names, reason = "these are the standard's names")]
#[rustfmt::skip]
pub enum Key {
    // The writing keys.
    Backquote, Backslash, BracketLeft, BracketRight, Comma, Digit0, Digit1, Digit2, Digit3, Digit4,
    Digit5, Digit6, Digit7, Digit8, Digit9, Equal, IntlBackslash, IntlRo, IntlYen, KeyA, KeyB, KeyC,
    KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP, KeyQ, KeyR, KeyS,
    KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ, Minus, Period, Quote, Semicolon, Slash,
    // The keys around them.
    AltLeft, AltRight, Backspace, CapsLock, ContextMenu, ControlLeft, ControlRight, Enter,
    SuperLeft, SuperRight, ShiftLeft, ShiftRight, Space, Tab,
    // For Japanese and Korean.
    Convert, KanaMode, Lang1, Lang2, Lang3, Lang4, Lang5, NonConvert,
    // Editing and the arrows.
    Delete, End, Help, Home, Insert, PageDown, PageUp, ArrowDown, ArrowLeft, ArrowRight, ArrowUp,
    // The number pad.
    NumLock, Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8,
    Numpad9, NumpadAdd, NumpadBackspace, NumpadClear, NumpadClearEntry, NumpadComma, NumpadDecimal,
    NumpadDivide, NumpadEnter, NumpadEqual, NumpadHash, NumpadMemoryAdd, NumpadMemoryClear,
    NumpadMemoryRecall, NumpadMemoryStore, NumpadMemorySubtract, NumpadMultiply, NumpadParenLeft,
    NumpadParenRight, NumpadStar, NumpadSubtract,
    // The top row.
    Escape, Fn, FnLock, PrintScreen, ScrollLock, Pause,
    // Media and power.
    BrowserBack, BrowserFavorites, BrowserForward, BrowserHome, BrowserRefresh, BrowserSearch,
    BrowserStop, Eject, LaunchApp1, LaunchApp2, LaunchMail, MediaPlayPause, MediaSelect, MediaStop,
    MediaTrackNext, MediaTrackPrevious, Power, Sleep, AudioVolumeDown, AudioVolumeMute,
    AudioVolumeUp, WakeUp,
    // Old keyboards.
    Meta, Hyper, Turbo, Abort, Resume, Suspend, Again, Copy, Cut, Find, Open, Paste, Props, Select,
    Undo, Hiragana, Katakana,
    // The function keys.
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, F13, F14, F15, F16, F17, F18, F19, F20, F21,
    F22, F23, F24, F25, F26, F27, F28, F29, F30, F31, F32, F33, F34, F35,
}

impl Key {
    pub fn named(code: &str) -> Option<Self> {
        Self::deserialize(StrDeserializer::<Error>::new(code)).ok()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum MouseButton {
    Left,
    Right,
    Middle,
    Back,
    Forward,
    Other(u16),
}

/// A scroll to the left and up.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scroll {
    /// Of a wheel.
    Notches([f64; 2]),
    /// Of a touchpad.
    Pixels([f64; 2]),
}

/// A gamepad's button, or one half of an axis.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[allow(
    clippy::enum_variant_names,
    reason = "these are the names in the settings file"
)]
pub enum Pad {
    PadSouth,
    PadEast,
    PadNorth,
    PadWest,
    PadSelect,
    PadStart,
    PadUp,
    PadDown,
    PadLeft,
    PadRight,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    LeftStickPress,
    LeftStickUp,
    LeftStickDown,
    LeftStickLeft,
    LeftStickRight,
    RightStickPress,
    RightStickUp,
    RightStickDown,
    RightStickLeft,
    RightStickRight,
}

/// A gamepad's control and its travel, from 0 to 1.
pub type PadChange = (Pad, f64);
