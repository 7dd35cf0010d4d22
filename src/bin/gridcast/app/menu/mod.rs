//! The menus, worked by keys, mouse or gamepad.

mod dials;
mod layout;
mod pages;

pub use pages::{Order, Page};

use super::audio::Audio;
use super::input::{Action, Bindings, Control, Wheel};
use super::settings::Settings;
use super::stage::Stage;
use crate::host::{Key, MouseButton, Pad};
use dials::DIALS;
use layout::Layout;
use pages::{Choice, Row};

/// The skill that is offered first.
const USUAL_SKILL_ROW: usize = 2;

/// A page, and how far down it the player is.
#[derive(Clone, Copy)]
struct Place {
    page: Page,
    row: usize,
    first_row: usize,
}

#[derive(Clone, Copy)]
enum Step {
    Move(isize),
    Turn(i32),
    Choose(i32),
    Clear,
    Back,
}

pub struct Menu {
    place: Place,
    /// The pages that led here.
    trail: Vec<Place>,
    rows: Vec<Row>,
    /// Whether the next control to be pressed joins the chosen action.
    is_binding: bool,
    /// In a canvas's units.
    pointer: Option<[f64; 2]>,
}

impl Menu {
    pub fn open(page: Page, stage: &dyn Stage, settings: &Settings) -> Self {
        let place = Place {
            page,
            row: 0,
            first_row: 0,
        };
        Self {
            place,
            trail: Vec::new(),
            rows: page.rows(stage, settings),
            is_binding: false,
            pointer: None,
        }
    }

    pub fn is_binding(&self) -> bool {
        self.is_binding
    }

    pub fn uses(&self, control: Control) -> bool {
        self.is_binding || self.step(control).is_some()
    }

    /// Whether a held key should press again and again.
    pub fn repeats(&self, control: Control) -> bool {
        !self.is_binding && matches!(self.step(control), Some(Step::Move(_) | Step::Turn(_)))
    }

    pub fn point_at(&mut self, at: [f64; 2]) {
        self.pointer = Some(at);
        if let (Some(row), false) = (self.pointed_row(), self.is_binding) {
            self.place.row = row;
        }
    }

    pub fn press(
        &mut self,
        control: Control,
        stage: &dyn Stage,
        settings: &mut Settings,
        audio: &Audio,
    ) -> Option<Order> {
        let order = if std::mem::take(&mut self.is_binding) {
            self.bind(control, settings)
        } else {
            let step = self.step(control)?;
            audio.play(
                match step {
                    Step::Move(_) | Step::Turn(_) => "menu_move",
                    Step::Choose(_) => "menu_choose",
                    Step::Clear | Step::Back => "menu_back",
                },
                None,
            );
            if let Step::Move(rows) = step {
                self.move_by(rows);
                return None;
            }
            if control == Control::Mouse(MouseButton::Left) {
                self.place.row = self.pointed_row()?;
            }
            self.take(step, settings)
        };
        self.rows = self.place.page.rows(stage, settings);
        order
    }

    fn bind(&self, control: Control, settings: &mut Settings) -> Option<Order> {
        let Choice::Bind(action) = self.rows[self.place.row].choice else {
            return None;
        };
        let is_refusal = matches!(control, Control::Key(Key::Escape) | Control::Touch(_));
        (!is_refusal).then(|| {
            settings.controls.bind(action, control);
            Order::KeepSettings
        })
    }

    /// The menu's own controls are fixed, so that no binding can lock a player out of it.
    fn step(&self, control: Control) -> Option<Step> {
        use crate::host::Key::*;
        use Control::{Key, Mouse, Pad as Gamepad};
        Some(match control {
            Key(ArrowUp | KeyW)
            | Gamepad(Pad::PadUp | Pad::LeftStickUp)
            | Control::Wheel(Wheel::Up) => Step::Move(-1),
            Key(ArrowDown | KeyS)
            | Gamepad(Pad::PadDown | Pad::LeftStickDown)
            | Control::Wheel(Wheel::Down) => Step::Move(1),
            Key(ArrowLeft | KeyA) | Gamepad(Pad::PadLeft | Pad::LeftStickLeft) => Step::Turn(-1),
            Key(ArrowRight | KeyD) | Gamepad(Pad::PadRight | Pad::LeftStickRight) => Step::Turn(1),
            Key(Enter | NumpadEnter | Space) | Gamepad(Pad::PadSouth) => Step::Choose(1),
            Mouse(MouseButton::Left) => {
                Step::Choose(Layout::way_at(self.pointed_row().and(self.pointer)?))
            }
            Key(Delete | Backspace) | Gamepad(Pad::PadWest) => Step::Clear,
            Key(Escape)
            | Mouse(MouseButton::Right)
            | Gamepad(Pad::PadEast | Pad::PadStart)
            | Control::Touch(Action::Menu) => Step::Back,
            _ => return None,
        })
    }

    fn take(&mut self, step: Step, settings: &mut Settings) -> Option<Order> {
        match (step, self.rows[self.place.row].choice) {
            (Step::Back, _) | (Step::Choose(_), Choice::Back) => {
                let Some(place) = self.trail.pop() else {
                    return (self.place.page == Page::Pause).then_some(Order::Play);
                };
                self.place = place;
                return None;
            }
            (Step::Choose(_), Choice::Order(order)) => return Some(order),
            (Step::Choose(_), Choice::Open(page)) => {
                let row = if matches!(page, Page::Skills { .. }) {
                    USUAL_SKILL_ROW
                } else {
                    0
                };
                self.trail.push(std::mem::replace(
                    &mut self.place,
                    Place {
                        page,
                        row,
                        first_row: 0,
                    },
                ));
                return None;
            }
            (Step::Choose(_), Choice::Bind(_)) => {
                self.is_binding = true;
                return None;
            }
            (Step::Choose(way) | Step::Turn(way), Choice::Turn(dial)) => {
                (DIALS[dial].turn)(settings, way)
            }
            (Step::Choose(_), Choice::RestoreOptions) => settings.restore_options(),
            (Step::Choose(_), Choice::RestoreControls) => settings.controls = Bindings::default(),
            (Step::Clear, Choice::Bind(action)) => settings.controls.unbind(action),
            _ => return None,
        }
        Some(Order::KeepSettings)
    }

    fn move_by(&mut self, rows: isize) {
        let (visible_rows, place) = (self.layout().visible_rows, &mut self.place);
        place.row = (place.row as isize + rows).rem_euclid(self.rows.len() as isize) as usize;
        let lowest = (place.row + 1).saturating_sub(visible_rows);
        place.first_row = place.first_row.clamp(lowest, place.row);
    }

    fn layout(&self) -> Layout {
        Layout::of(self.place.page, self.rows.len())
    }

    fn pointed_row(&self) -> Option<usize> {
        let row = self.place.first_row + self.layout().row_at(self.pointer?)?;
        (row < self.rows.len()).then_some(row)
    }
}
