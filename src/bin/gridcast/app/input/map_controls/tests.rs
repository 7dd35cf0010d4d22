use super::*;
use crate::app::settings::Settings;

const PLAYER: [f64; 2] = [20.5, 20.5];

struct Hands {
    map: MapControls,
    input: Input,
    bindings: Bindings,
    level: Level,
}

impl Hands {
    fn on_open_map(bindings: Bindings) -> Self {
        let rows = format!("{}\n", ".".repeat(40)).repeat(39);
        let map = format!("[grid]\n>{}\n{rows}", ".".repeat(39));
        let mut hands = Self {
            map: MapControls::default(),
            input: Input::default(),
            bindings,
            level: Level::from_text(&map).unwrap(),
        };
        assert!(hands.tap("Tab") && hands.map.is_open());
        hands
    }

    /// Says whether the map took it.
    fn set(&mut self, name: &str, travel: f64) -> bool {
        let control = name.parse().unwrap();
        let edge = self.input.set(control, travel, 0.0).unwrap();
        self.map.act(&self.bindings.actions(control), edge)
    }

    fn tap(&mut self, name: &str) -> bool {
        self.set(name, 1.0) | self.set(name, 0.0)
    }

    /// Gives the tiles from the player to the middle of the page afterward.
    fn wait(&mut self, frames: u32) -> [f64; 2] {
        for _ in 0..frames {
            (self.map).advance(0.05, &self.input, &self.bindings, &self.level, PLAYER);
        }
        self.map.view().centre([0.0; 2])
    }

    fn hints(&mut self) -> String {
        self.wait(1);
        let hints = self.map.view().hints.iter();
        Vec::from_iter(hints.map(|it| format!("{} {}", it.deed, it.controls))).join("; ")
    }
}

#[test]
fn keys_the_wheel_and_a_gamepad_zoom_between_limits() {
    for [closer, further] in [
        ["Equal", "Minus"],
        ["WheelUp", "WheelDown"],
        ["RightBumper", "LeftBumper"],
    ] {
        let mut hands = Hands::on_open_map(Bindings::default());
        assert!(hands.tap(closer));
        assert_eq!(hands.map.view().tile(), 20.0);
        for (control, limit) in [(closer, 56.0), (further, 3.5)] {
            assert!((0..20).all(|_| hands.tap(control)));
            assert_eq!(hands.map.view().tile(), limit);
        }
    }
}

#[test]
fn panning_stops_at_the_levels_edge_and_one_press_returns() {
    for [east, north, back] in [
        ["Right", "Up", "Home"],
        ["PadRight", "PadUp", "RightStickPress"],
    ] {
        let mut hands = Hands::on_open_map(Bindings::default());
        hands.tap(north);
        assert_eq!(hands.wait(2), [0.0, -52.0 / 14.0]);
        hands.set(east, 1.0);
        assert_eq!(hands.wait(100)[0], 19.5);
        hands.set(east, 0.0);
        hands.tap(back);
        assert_eq!(hands.wait(1), [0.0; 2]);
    }
}

#[test]
fn a_drag_keeps_the_map_under_a_held_or_a_free_pointer() {
    let mut hands = Hands::on_open_map(Bindings::default());
    assert!(!hands.map.aim([50.0, 0.0]), "it turns the player");
    hands.map.point_at([100.0, 100.0], [1600, 1200]);
    hands.set("MouseLeft", 1.0);
    hands.map.point_at([100.0, 156.0], [1600, 1200]);
    assert!(hands.map.aim([42.0, 0.0]) && hands.map.aim([f64::NAN, 0.0]));
    hands.set("MouseLeft", 0.0);
    hands.map.point_at([0.0, 0.0], [1600, 1200]);
    assert_eq!(hands.wait(1), [-3.0, -2.0]);
}

#[test]
fn play_has_the_maps_controls_only_while_it_is_shut() {
    let mut hands = Hands::on_open_map(Bindings::default());
    let held_in_play = |hands: &Hands| {
        let rest = hands.map.leave_to_play(&hands.input, &hands.bindings);
        [Action::Forward, Action::Fire, Action::StepLeft]
            .map(|it| rest.is_down(it, &hands.bindings))
    };
    let taken = ["Up", "MouseLeft", "A"].map(|name| hands.set(name, 1.0));
    assert_eq!(taken, [true, true, false]);
    assert_eq!(held_in_play(&hands), [false, false, true]);
    hands.tap("Tab");
    assert_eq!(held_in_play(&hands), [true; 3]);
    assert!(!hands.tap("WheelUp") && !hands.map.aim([1.0, 1.0]));
}

#[test]
fn the_hints_name_the_players_own_controls() {
    let mut hands = Hands::on_open_map(Bindings::default());
    assert_eq!(
        hands.hints(),
        "Zoom +/- or wheel; Pan arrows or drag; Recentre Home; Close Tab"
    );
    hands.bindings.unbind(Action::MapZoomIn);
    hands.bindings.bind(Action::MapZoomIn, "Z".parse().unwrap());
    hands.bindings.unbind(Action::MapToPlayer);
    assert_eq!(hands.hints(), "Zoom Z/Minus; Pan arrows or drag; Close Tab");
    hands.tap("PadUp");
    assert_eq!(hands.hints(), "Pan D-pad; Close Select");
}

#[test]
fn a_released_settings_file_gains_the_maps_controls_and_keeps_its_own() {
    let file = std::fs::read_to_string("tests/formats/settings-1.toml").unwrap();
    let bindings = toml::from_str::<Settings>(&file).unwrap().controls;
    assert_eq!(
        bindings.actions("WheelDown".parse().unwrap()),
        [Action::MapZoomOut, Action::Fire]
    );
    assert_eq!(bindings.controls(Action::Crouch), []);
    for &action in Action::ALL.iter().filter(|it| it.is_maps()) {
        assert_eq!(
            bindings.controls(action),
            Bindings::default().controls(action)
        );
    }
}
