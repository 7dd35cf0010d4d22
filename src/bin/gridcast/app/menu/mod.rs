//! The menus, worked by keys, mouse or gamepad.

mod dials;
mod drawing;
mod layout;
mod pages;
mod sheet;
mod steps;

use std::path::PathBuf;
use std::rc::Rc;

use gridcast::Texture;

pub use pages::{Facts, Page, is_playable};
pub use sheet::{Errand, Order};

use super::audio::Audio;
use super::input::{Bindings, Control};
use super::lobby::Lobby;
use super::settings::Settings;
use super::stage::Stage;
use crate::host::Key;
use crate::ui::Canvas;
use dials::DIALS;
use layout::{Layout, MOST_SHOWN};
use sheet::{Choice, Emblem, Sheet};
use steps::Step;

/// A page, and how far down it the player is.
struct Place {
    page: Page,
    row: usize,
    first_row: usize,
}

pub struct Menu {
    place: Place,
    /// The pages that led here.
    trail: Vec<Place>,
    sheet: Sheet,
    /// Whether the next control to be pressed joins the chosen action.
    is_binding: bool,
    /// The frame's size, and the pointer within it, in pixels.
    frame: [u32; 2],
    pointer: Option<[f64; 2]>,
}

/// What a press has done, besides moving about the menu.
enum Effect {
    None,
    Order(Order),
    Settings(Box<dyn FnOnce(&mut Settings)>),
}

impl Menu {
    pub fn open(page: Page, frame: [u32; 2], facts: Facts<'_>) -> Self {
        let sheet = page.sheet(facts);
        Self {
            place: Place {
                page,
                row: sheet.usual_row,
                first_row: 0,
            },
            trail: Vec::new(),
            sheet,
            is_binding: false,
            frame,
            pointer: None,
        }
    }

    /// Goes on to a page, from which Back returns.
    pub fn turn_to(&mut self, page: Page, facts: Facts<'_>) {
        let next = Self::open(page, self.frame, facts);
        self.trail
            .push(std::mem::replace(&mut self.place, next.place));
        (self.sheet, self.is_binding) = (next.sheet, false);
        self.choose_row(self.place.row);
    }

    pub fn page(&self) -> &Page {
        &self.place.page
    }

    /// Takes the size of the frame that it is drawn in.
    pub fn fit(&mut self, frame: [u32; 2]) {
        if std::mem::replace(&mut self.frame, frame) != frame {
            self.place.first_row = 0;
            self.choose_row(self.place.row);
        }
    }

    /// Those of the saves that show, which must be in the scene before it is drawn.
    pub fn pictures(&self) -> Vec<Rc<Texture>> {
        let shown = self.sheet.rows.iter().skip(self.place.first_row);
        let pictures = shown
            .take(self.layout().rows.len())
            .map(|row| match &row.emblem {
                Emblem::Picture(picture) => picture.clone(),
                _ => None,
            });
        pictures.flatten().collect()
    }

    pub fn is_binding(&self) -> bool {
        self.is_binding
    }

    pub fn uses(&self, control: Control) -> bool {
        self.is_binding || Step::of(control).is_some()
    }

    /// Whether a held key should press again and again.
    pub fn repeats(&self, control: Control) -> bool {
        !self.is_binding && Step::of(control).is_some_and(Step::repeats)
    }

    pub fn point_at(&mut self, pixel: [f64; 2]) {
        // A window is told where the pointer rests as it opens, which is no choice of the player's.
        let has_moved = self.pointer.replace(pixel).is_some_and(|it| it != pixel);
        if let Some(row) = self.pointed_row().filter(|_| has_moved && !self.is_binding) {
            self.place.row = row;
        }
    }

    pub fn press(
        &mut self,
        control: Control,
        stage: &dyn Stage,
        lobby: &Lobby,
        settings: &mut Settings,
        audio: &Audio,
    ) -> Option<Order> {
        let effect = if std::mem::take(&mut self.is_binding) {
            self.bind(control)
        } else {
            let step = Step::of(control)?;
            if matches!(step, Step::Click) {
                self.place.row = self.pointed_row()?;
            }
            audio.play(step.sound(), None);
            self.take(
                step,
                Facts {
                    stage,
                    lobby,
                    settings,
                },
            )
        };
        match effect {
            Effect::None => None,
            Effect::Order(order) => Some(order),
            Effect::Settings(change) => {
                change(settings);
                self.refill(Facts {
                    stage,
                    lobby,
                    settings,
                });
                Some(Order::KeepSettings)
            }
        }
    }

    fn bind(&self, control: Control) -> Effect {
        let is_refusal = matches!(control, Control::Key(Key::Escape) | Control::Touch(_));
        match self.sheet.rows[self.place.row].choice {
            Choice::Bind(action) if !is_refusal => {
                change(move |it| it.controls.bind(action, control))
            }
            _ => Effect::None,
        }
    }

    fn take(&mut self, step: Step, facts: Facts<'_>) -> Effect {
        let (row, count) = (self.place.row, self.sheet.rows.len());
        match (step, self.sheet.rows[row].choice.clone(), &self.place.page) {
            (Step::Move(rows), ..) => {
                self.choose_row((row as isize + rows).rem_euclid(count as isize) as usize);
            }
            (Step::Leap(screens), ..) => {
                let rows = screens.saturating_mul(self.layout().rows.len() as isize);
                self.choose_row(row.saturating_add_signed(rows));
            }
            (Step::Turn(way), _, Page::Scores { .. }) => {
                return self.take(Step::Move(way as isize), facts);
            }
            (Step::Back, ..) => return self.go_back(facts),
            (Step::Choose | Step::Click, choice, _) => return self.choose(step, choice, facts),
            (Step::Turn(way), Choice::Turn(dial), _) => return turn(dial, way),
            (Step::Turn(-1) | Step::Clear, _, Page::Folder(folder)) => {
                if let Some(parent) = folder.parent() {
                    self.browse(parent.into(), facts);
                }
            }
            (Step::Turn(_), Choice::Browse(folder), _) => self.browse(folder, facts),
            (Step::Clear, Choice::Bind(action), _) => {
                return change(move |it| it.controls.unbind(action));
            }
            (Step::Clear, Choice::Order(Order::Open(path)), Page::Files) => {
                facts.lobby.forget_file(&path);
                self.refill(facts);
            }
            (Step::Turn(_) | Step::Clear, ..) => {}
        }
        Effect::None
    }

    fn choose(&mut self, step: Step, choice: Choice, facts: Facts<'_>) -> Effect {
        match choice {
            Choice::Order(order) => return Effect::Order(order),
            Choice::Back => return self.go_back(facts),
            Choice::Open(page) => self.turn_to(page, facts),
            Choice::Replace(page) => self.replace_page(page, facts),
            Choice::Browse(folder) => self.browse(folder, facts),
            Choice::Bind(_) => self.is_binding = true,
            Choice::Turn(dial) => {
                let clicked = self.pointed_at().filter(|_| matches!(step, Step::Click));
                return turn(dial, clicked.map_or(1, |at| self.layout().way_at(at)));
            }
            Choice::RestoreOptions => return change(Settings::restore_options),
            Choice::RestoreControls => return change(|it| it.controls = Bindings::default()),
        }
        Effect::None
    }

    fn go_back(&mut self, facts: Facts<'_>) -> Effect {
        match (self.trail.pop(), &self.place.page) {
            (Some(place), _) => self.place = place,
            (None, Page::Pause) => return Effect::Order(Order::Play),
            (None, _) => return Effect::None,
        }
        self.refill(facts);
        Effect::None
    }

    /// On the way up, the folder that was left is chosen.
    fn browse(&mut self, folder: PathBuf, facts: Facts<'_>) {
        let is_up = |left: &PathBuf| left.parent() == Some(&folder);
        let left = match &self.place.page {
            Page::Folder(left) if is_up(left) => Some(Choice::Browse(left.clone())),
            _ => None,
        };
        self.replace_page(Page::Folder(folder), facts);
        if let Some(row) = (self.sheet.rows.iter()).position(|it| Some(&it.choice) == left.as_ref())
        {
            self.choose_row(row);
        }
    }

    fn replace_page(&mut self, page: Page, facts: Facts<'_>) {
        self.turn_to(page, facts);
        self.trail.pop();
    }

    fn refill(&mut self, facts: Facts<'_>) {
        self.sheet = self.place.page.sheet(facts);
        self.choose_row(self.place.row);
    }

    /// Scrolls no further than it takes to show the row, or the last if there are fewer.
    fn choose_row(&mut self, row: usize) {
        let row = row.min(self.sheet.rows.len() - 1);
        self.place.row = row;
        self.place.first_row = self.place.first_row.min(row);
        while self.place.first_row + self.layout().rows.len() <= row {
            self.place.first_row = (self.place.first_row + 1).max(row.saturating_sub(MOST_SHOWN));
        }
    }

    fn layout(&self) -> Layout {
        let room = self
            .frame
            .map(|side| f64::from(side) / Canvas::unit(self.frame));
        Layout::of(&self.sheet, room, self.place.first_row)
    }

    /// In a canvas's units.
    fn pointed_at(&self) -> Option<[f64; 2]> {
        Some(self.pointer?.map(|along| along / Canvas::unit(self.frame)))
    }

    fn pointed_row(&self) -> Option<usize> {
        Some(self.place.first_row + self.layout().row_at(self.pointed_at()?)?)
    }
}

fn change(change: impl FnOnce(&mut Settings) + 'static) -> Effect {
    Effect::Settings(Box::new(change))
}

fn turn(dial: usize, way: i32) -> Effect {
    change(move |settings| (DIALS[dial].turn)(settings, way))
}

#[cfg(test)]
impl Menu {
    /// Each row's label and then its notes, with `>` before the chosen one.
    pub fn lines(&self) -> Vec<String> {
        let rows = self.sheet.rows.iter().enumerate();
        Vec::from_iter(rows.map(|(index, row)| {
            let mark = if index == self.place.row { "> " } else { "" };
            let words = [&row.label]
                .into_iter()
                .chain(&row.notes)
                .map(String::as_str);
            format!("{mark}{}", Vec::from_iter(words).join(" | "))
        }))
    }

    /// All that stands above the rows.
    pub fn prose(&self) -> String {
        let Sheet {
            heading,
            subheading,
            story,
            point,
            controls,
            ..
        } = &self.sheet;
        let points = Vec::from_iter(
            self.sheet
                .scores
                .iter()
                .flat_map(|it| &it.rows)
                .map(|it| it.points),
        );
        format!("{heading}\n{subheading}\n{story}\n{point}\n{controls:?}\n{points:?}")
    }

    /// The pixel in the middle of a row that shows.
    pub fn middle_of(&self, label: &str) -> [f64; 2] {
        let (layout, unit) = (self.layout(), Canvas::unit(self.frame));
        let row = self
            .sheet
            .rows
            .iter()
            .position(|row| row.label == label)
            .expect(label);
        let [left, top, width, height] = layout.rows[row - self.place.first_row];
        [left + width / 2.0, top + height / 2.0].map(|along| along * layout.zoom * unit)
    }
}
