//! What a page of the menu is made of, and what choosing its rows does.

use std::path::PathBuf;
use std::rc::Rc;

use gridcast::Texture;

use super::pages::Page;
use crate::app::input::Action;
use crate::app::stage::{BuiltIn, Recipe};
use crate::stored::saves::Slot;
use crate::stored::scores::Table;

/// What the menu asks of the rest of the program.
#[derive(Debug, Clone, PartialEq)]
pub enum Order {
    Play,
    /// A new game: a built-in one, or else the one that is open.
    Begin {
        game: Option<BuiltIn>,
        level: u32,
        skill: u32,
    },
    /// A file or a folder of the player's.
    Open(PathBuf),
    Save(Slot),
    Load(Recipe, Slot),
    KeepSettings,
    Send(Errand),
    Quit,
    /// An order that ends the game in hand, to which the player has agreed.
    Leave {
        saves_first: bool,
        then: Box<Order>,
    },
}

/// What only the page around the game can do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Errand {
    ShowFiles,
    OpenEditor,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Choice {
    Order(Order),
    Open(Page),
    /// Shows a page in place of this one.
    Replace(Page),
    /// Shows a folder in place of the one that is showing.
    Browse(PathBuf),
    Back,
    /// An index into [`DIALS`](super::dials::DIALS).
    Turn(usize),
    Bind(Action),
    RestoreOptions,
    RestoreControls,
}

/// A page as it stands.
#[derive(Default)]
pub struct Sheet {
    pub shape: Shape,
    pub heading: String,
    pub subheading: String,
    /// A text above the rows.
    pub story: String,
    /// A sentence after that, which stands out.
    pub point: String,
    /// What the player can do, and with which controls.
    pub controls: Vec<(&'static str, String)>,
    pub scores: Option<Table>,
    pub rows: Vec<Row>,
    /// The row that is chosen as the page opens.
    pub usual_row: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Shape {
    /// A first page, whose rows close up so that all of them show.
    Front,
    #[default]
    List,
    /// For pictures, paths and texts.
    Wide,
    /// A card of scores, under which the rows lie side by side.
    Card,
    /// Each row has a value beside it.
    Table { has_dials: bool },
}

pub struct Row {
    pub label: String,
    pub value: String,
    /// Lines under the label.
    pub notes: Vec<String>,
    /// Shows at the foot of the page while the row is chosen.
    pub hint: String,
    pub emblem: Emblem,
    /// Whether it is set in smaller type.
    pub is_minor: bool,
    pub choice: Choice,
}

/// What stands before a row's label.
pub enum Emblem {
    None,
    /// A save's picture, or the blank frame of one.
    Picture(Option<Rc<Texture>>),
    /// The face that Wolfenstein 3D shows for a skill.
    Face(u32),
    Folder,
    File,
}

impl Sheet {
    pub fn new(shape: Shape, heading: impl Into<String>, rows: Vec<Row>) -> Self {
        Self {
            shape,
            heading: heading.into(),
            rows,
            ..Self::default()
        }
    }

    pub fn under(self, subheading: impl Into<String>) -> Self {
        Self {
            subheading: subheading.into(),
            ..self
        }
    }
}

impl Row {
    pub fn new(label: impl Into<String>, choice: impl Into<Choice>) -> Self {
        Self {
            label: label.into(),
            value: String::new(),
            notes: Vec::new(),
            hint: String::new(),
            emblem: Emblem::None,
            is_minor: false,
            choice: choice.into(),
        }
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self {
            hint: hint.into(),
            ..self
        }
    }

    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn with_emblem(self, emblem: Emblem) -> Self {
        Self { emblem, ..self }
    }

    pub fn minor(self) -> Self {
        Self {
            is_minor: true,
            ..self
        }
    }
}

impl From<Order> for Choice {
    fn from(order: Order) -> Self {
        Self::Order(order)
    }
}

impl From<Page> for Choice {
    fn from(page: Page) -> Self {
        Self::Open(page)
    }
}
