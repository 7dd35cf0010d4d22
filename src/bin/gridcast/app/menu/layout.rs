//! Where the parts of a page lie, in a frame of any shape.

use super::sheet::{Emblem, Row, Shape, Sheet};
use crate::ui::prose::Passage;
use crate::ui::{Area, GLYPH_WIDTH};

/// The least room that a canvas has.
const USUAL_ROOM: [f64; 2] = [800.0, 600.0];
/// What is kept free for hints.
const FOOT: f64 = 56.0;
/// From the left of a row to its text.
pub const INDENT: f64 = 18.0;
/// From the left of a table to where its values begin, and to where its dials are centred.
pub const VALUES: f64 = 210.0;
pub const DIAL: f64 = 400.0;
pub const PROSE_TEXT: f64 = 18.0;
pub const PROSE_LINE: f64 = 24.0;
pub const CONTROL_LINE: f64 = 30.0;
pub const CONTROL_COLUMNS: usize = 2;
/// Between the parts of a page.
const GAP: f64 = 14.0;
/// However tall the frame is, no more rows show than the overlay has room for.
pub const MOST_SHOWN: usize = 32;
/// The size of a row under a card, and how far below the middle of the frame it begins.
const CARD_ROW: [f64; 2] = [220.0, 44.0];
const UNDER_CARD: f64 = 230.0;
const MOST_POINT_LINES: usize = 3;

/// In a canvas's units, once it is zoomed.
pub struct Layout {
    /// A tall frame, as of a phone, has room for larger type.
    pub zoom: f64,
    pub room: [f64; 2],
    pub left: f64,
    pub width: f64,
    /// The middle of the heading, and its height.
    pub heading: [f64; 2],
    pub subheading: f64,
    pub story: Lines,
    pub point: Lines,
    pub controls_top: f64,
    /// Of the rows that show, from the first of them.
    pub rows: Vec<Area>,
    /// How much the rows have closed up, where 1 is not at all.
    pub squeeze: f64,
}

pub struct Lines {
    pub top: f64,
    pub lines: Vec<String>,
}

impl Layout {
    /// `room` is the canvas's size, and `first_row` the first that shows.
    pub fn of(sheet: &Sheet, room: [f64; 2], first_row: usize) -> Self {
        let (widest, most_zoom) = match sheet.shape {
            Shape::Front | Shape::List => (450.0, 1.6),
            Shape::Card => (CARD_ROW[0], 1.0),
            Shape::Wide => (700.0, 1.35),
            Shape::Table { has_dials: true } => (510.0, 1.35),
            Shape::Table { has_dials: false } => (704.0, 1.0),
        };
        let zoom = (room[1] / USUAL_ROOM[1]).clamp(1.0, most_zoom);
        let room = room.map(|side| side / zoom);
        let left = if zoom > 1.0 { 20.0 } else { 48.0 };
        let width = f64::min(widest, room[0] - 2.0 * left);

        let heading = match sheet.shape {
            Shape::Front => [58.0, 68.0],
            _ => [62.0, 42.0],
        };
        let subheading = heading[0] + heading[1] / 2.0 + 20.0;
        let top = subheading
            + if sheet.subheading.is_empty() {
                -6.0
            } else {
                26.0
            };
        let bottom = room[1] - FOOT;

        let columns = columns_in(width - 2.0 * INDENT, PROSE_TEXT);
        let point = Passage {
            columns,
            rows: MOST_POINT_LINES,
        }
        .lines(&sheet.point);
        let controls = height_of(sheet.controls.len().div_ceil(CONTROL_COLUMNS), CONTROL_LINE);
        let first_rows: f64 = sheet
            .rows
            .iter()
            .take(3)
            .map(|it| row_height(it, sheet.shape))
            .sum();
        let spare = bottom - top - height_of(point.len(), PROSE_LINE) - controls - first_rows;
        let rows = ((spare - GAP) / PROSE_LINE) as usize;
        let story = Lines {
            top,
            lines: Passage { columns, rows }.lines(&sheet.story),
        };
        let point = Lines {
            top: story.bottom(),
            lines: point,
        };
        let controls_top = point.bottom();

        let mut layout = Self {
            zoom,
            room,
            left,
            width,
            heading,
            subheading,
            story,
            point,
            controls_top,
            rows: Vec::new(),
            squeeze: 1.0,
        };
        match sheet.shape {
            Shape::Card => layout.place_under_card(sheet.rows.len()),
            _ => layout.place_rows(sheet, first_row, [controls_top + controls, bottom]),
        }
        layout
    }

    fn place_under_card(&mut self, count: usize) {
        let ([middle, centre], [width, height]) = (self.room.map(|side| side / 2.0), CARD_ROW);
        let left = |index: usize| middle + width * (index as f64 - count as f64 / 2.0);
        self.rows =
            Vec::from_iter((0..count).map(|it| [left(it), centre + UNDER_CARD, width, height]));
    }

    fn place_rows(&mut self, sheet: &Sheet, first_row: usize, [mut top, bottom]: [f64; 2]) {
        let is_front = sheet.shape == Shape::Front;
        if is_front {
            let whole: f64 = sheet
                .rows
                .iter()
                .map(|it| row_height(it, sheet.shape))
                .sum();
            self.squeeze = ((bottom - top - GAP) / whole).min(1.0);
        }
        let first_minor = sheet
            .rows
            .iter()
            .position(|row| row.is_minor)
            .filter(|_| is_front);
        for (index, row) in sheet
            .rows
            .iter()
            .enumerate()
            .skip(first_row)
            .take(MOST_SHOWN)
        {
            if first_minor == Some(index) {
                top += GAP;
            }
            let height = row_height(row, sheet.shape) * self.squeeze;
            if top + height > bottom && !is_front && !self.rows.is_empty() {
                break;
            }
            self.rows.push([self.left, top, self.width, height]);
            top += height;
        }
    }

    /// Which of the rows that show is at a point of the canvas.
    pub fn row_at(&self, point: [f64; 2]) -> Option<usize> {
        let [x, y] = point.map(|along| along / self.zoom);
        self.rows.iter().position(|&[left, top, width, height]| {
            (left..left + width).contains(&x) && (top..top + height).contains(&y)
        })
    }

    /// Which way a click turns a dial.
    pub fn way_at(&self, [x, _]: [f64; 2]) -> i32 {
        let is_on_less = (DIAL - 120.0..DIAL - 20.0).contains(&(x / self.zoom - self.left));
        if is_on_less { -1 } else { 1 }
    }
}

impl Lines {
    fn bottom(&self) -> f64 {
        self.top + height_of(self.lines.len(), PROSE_LINE)
    }
}

/// How many letters of some height fit in a width.
pub fn columns_in(width: f64, text_height: f64) -> usize {
    ((width / (text_height * GLYPH_WIDTH)) as usize).max(1)
}

/// Of some lines and the gap after them.
fn height_of(lines: usize, line_height: f64) -> f64 {
    match lines {
        0 => 0.0,
        _ => lines as f64 * line_height + GAP,
    }
}

fn row_height(row: &Row, shape: Shape) -> f64 {
    match (shape, &row.emblem) {
        (Shape::Table { .. }, _) => 32.0,
        (Shape::Front, Emblem::Picture(_)) => 74.0,
        (_, Emblem::Picture(_)) => 81.0,
        (_, Emblem::Face(_)) => 84.0,
        _ if row.is_minor => 31.0,
        _ if row.notes.is_empty() => 44.0,
        _ => 64.0,
    }
}
