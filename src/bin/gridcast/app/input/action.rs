use serde::{Deserialize, Serialize};

/// Declares each action once: its name, its line in the menu and its default controls.
macro_rules! actions {
    ($($name:ident $label:literal $controls:literal,)*) => {
        /// Something that a player can ask for.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Action { $($name),* }

        impl Action {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn label(self) -> &'static str {
                match self { $(Self::$name => $label),* }
            }

            /// The names of its controls, with blanks between.
            pub(super) fn default_controls(self) -> &'static str {
                match self { $(Self::$name => $controls),* }
            }
        }
    };
}

actions! {
    Forward "Forward" "W Up LeftStickUp",
    Back "Back" "S Down LeftStickDown",
    StepLeft "Step left" "A LeftStickLeft",
    StepRight "Step right" "D LeftStickRight",
    TurnLeft "Turn left" "Left RightStickLeft",
    TurnRight "Turn right" "Right RightStickRight",
    LookUp "Look up" "PageUp RightStickUp",
    LookDown "Look down" "PageDown RightStickDown",
    LookAhead "Look ahead" "End RightStickPress",
    Sidestep "Step, not turn" "AltLeft AltRight",
    Run "Run" "ShiftLeft ShiftRight LeftTrigger",
    Crouch "Crouch" "C PadEast",
    // On macOS, Ctrl with an arrow belongs to the system.
    Fire "Fire" "ControlLeft ControlRight F MouseLeft RightTrigger",
    Use "Use" "E Space Enter MouseRight PadSouth",
    Weapon1 "Weapon 1" "1",
    Weapon2 "Weapon 2" "2",
    Weapon3 "Weapon 3" "3",
    Weapon4 "Weapon 4" "4",
    Weapon5 "Weapon 5" "5",
    Weapon6 "Weapon 6" "6",
    Weapon7 "Weapon 7" "7",
    Weapon8 "Weapon 8" "8",
    Weapon9 "Weapon 9" "9",
    NextWeapon "Next weapon" "WheelUp RightBumper",
    PreviousWeapon "Previous weapon" "WheelDown LeftBumper",
    Map "Map" "Tab M PadSelect",
    Torch "Torch" "T PadNorth",
    SwitchLook "Switch look" "L",
    QuickSave "Quick save" "F5",
    QuickLoad "Quick load" "F9",
    Screenshot "Screenshot" "F12",
    Fullscreen "Fullscreen" "F11",
    Pause "Pause" "P Pause",
    Menu "Menu" "PadStart",
    CrawlerTurnLeft "Crawler: left" "Q",
    CrawlerTurnRight "Crawler: right" "E",
    MapZoomIn "Map: zoom in" "Equal NumpadAdd WheelUp RightBumper",
    MapZoomOut "Map: zoom out" "Minus NumpadSubtract WheelDown LeftBumper",
    MapUp "Map: up" "Up PadUp",
    MapDown "Map: down" "Down PadDown",
    MapLeft "Map: left" "Left PadLeft",
    MapRight "Map: right" "Right PadRight",
    MapDrag "Map: drag" "MouseLeft",
    MapToPlayer "Map: recentre" "Home Backspace RightStickPress",
}

impl Action {
    /// Such an action may share a control with another, and wins over it in the crawler view.
    pub fn is_crawlers(self) -> bool {
        matches!(self, Self::CrawlerTurnLeft | Self::CrawlerTurnRight)
    }

    /// Such an action may share a control with another, and wins over it while the map is open.
    pub fn is_maps(self) -> bool {
        (Self::MapZoomIn..=Self::MapToPlayer).contains(&self)
    }

    /// Whether one control can serve both, as they are never wanted at once.
    pub(super) fn may_share_with(self, other: Self) -> bool {
        self.is_crawlers() != other.is_crawlers() || self.is_maps() != other.is_maps()
    }
}
