//! Where the menu's rows lie, and how they are drawn.

use super::Menu;
use super::pages::{Choice, Page, Row};
use crate::ui::theme::{BRASS, MUTED, NIGHT, PARCHMENT, faded};
use crate::ui::{Align, Canvas, clip};

const LEFT: f64 = 48.0;
/// Where a table's values begin, and where its dials are centred.
const VALUES: f64 = LEFT + 210.0;
const DIAL: f64 = LEFT + 400.0;

/// In a canvas's units.
pub struct Layout {
    top: f64,
    width: f64,
    row_height: f64,
    text_height: f64,
    pub visible_rows: usize,
}

impl Layout {
    pub fn of(page: Page, rows: usize) -> Self {
        let table = Self {
            top: 122.0,
            width: 704.0,
            row_height: 32.0,
            text_height: 19.0,
            visible_rows: 13,
        };
        let list = Self {
            top: 208.0,
            width: 340.0,
            row_height: 45.0,
            text_height: 28.0,
            visible_rows: 7,
        };
        match page {
            // Its rows close up a little, so that Quit needs no scrolling.
            Page::Pause if rows > list.visible_rows => Self {
                row_height: 42.0,
                visible_rows: list.visible_rows + 1,
                ..list
            },
            Page::Options => Self {
                width: 510.0,
                ..table
            },
            _ if page.is_table() => table,
            _ => list,
        }
    }

    /// Which of the visible rows is at a point.
    pub fn row_at(&self, [x, y]: [f64; 2]) -> Option<usize> {
        let row = (y - self.top) / self.row_height;
        ((LEFT..LEFT + self.width).contains(&x) && (0.0..self.visible_rows as f64).contains(&row))
            .then_some(row as usize)
    }

    /// Which way a click turns a dial.
    pub fn way_at([x, _]: [f64; 2]) -> i32 {
        if (DIAL - 120.0..DIAL - 20.0).contains(&x) {
            -1
        } else {
            1
        }
    }
}

impl Menu {
    /// `subtitle` goes under the heading of the first page.
    pub fn draw(&self, canvas: &mut Canvas<'_>, subtitle: &str) {
        let (page, height) = (self.place.page, canvas.size()[1]);
        let layout = self.layout();
        canvas.fade(
            [0.0, 0.0, (LEFT + layout.width) * 2.2, height],
            faded(NIGHT, 0.86),
        );
        let heading = [LEFT + 16.0, if page.is_table() { 76.0 } else { 150.0 }];
        if matches!(page, Page::Title | Page::Pause) {
            canvas.text(
                page.heading(),
                [LEFT + 10.0, 104.0],
                80.0,
                Align::Left,
                BRASS,
            );
            canvas.text(
                &clip(subtitle, 36),
                [heading[0], 166.0],
                21.0,
                Align::Left,
                PARCHMENT,
            );
        } else {
            canvas.text(page.heading(), heading, 44.0, Align::Left, BRASS);
        }

        let shown = self
            .rows
            .iter()
            .enumerate()
            .skip(self.place.first_row)
            .take(layout.visible_rows);
        for (line, (index, row)) in (0..).zip(shown) {
            self.draw_row(
                canvas,
                &layout,
                row,
                layout.top + layout.row_height * f64::from(line),
                index == self.place.row,
            );
        }
        if self.rows.len() > layout.visible_rows {
            let track = layout.row_height * layout.visible_rows as f64;
            let share = |rows: usize| track * rows as f64 / self.rows.len() as f64;
            let x = LEFT + layout.width + 8.0;
            canvas.panel([x, layout.top, 4.0, track], 2.0, faded(PARCHMENT, 0.16));
            canvas.panel(
                [
                    x,
                    layout.top + share(self.place.first_row),
                    4.0,
                    share(layout.visible_rows),
                ],
                2.0,
                MUTED,
            );
        }
        let hint = if self.is_binding {
            "Esc cancels"
        } else {
            self.rows[self.place.row].hint
        };
        if !hint.is_empty() {
            canvas.panel(
                [LEFT, 552.0, canvas.text_width(hint, 17.0) + 32.0, 30.0],
                8.0,
                faded(NIGHT, 0.7),
            );
            canvas.text(hint, [heading[0], 568.0], 17.0, Align::Left, MUTED);
        }
    }

    fn draw_row(
        &self,
        canvas: &mut Canvas<'_>,
        layout: &Layout,
        row: &Row,
        top: f64,
        is_chosen: bool,
    ) {
        if is_chosen {
            canvas.fade(
                [LEFT, top + 2.0, layout.width, layout.row_height - 4.0],
                faded(BRASS, 0.24),
            );
            canvas.fill([LEFT, top + 2.0, 4.0, layout.row_height - 4.0], BRASS);
        }
        let (y, height) = (
            top + layout.row_height / 2.0 + layout.text_height * 0.06,
            layout.text_height,
        );
        let colour = match row.choice {
            Choice::Nothing => faded(MUTED, 0.6),
            _ if is_chosen => BRASS,
            _ => PARCHMENT,
        };
        canvas.text(&row.label, [LEFT + 18.0, y], height, Align::Left, colour);
        match row.choice {
            _ if is_chosen && self.is_binding => canvas.text(
                "Press a key, button or wheel",
                [VALUES, y],
                16.0,
                Align::Left,
                BRASS,
            ),
            Choice::Turn(_) => {
                canvas.text(&row.value, [DIAL, y], height, Align::Centre, colour);
                for (arrow, offset) in [("<", -76.0), (">", 76.0)] {
                    canvas.text(
                        arrow,
                        [DIAL + offset, y],
                        height,
                        Align::Centre,
                        faded(colour, if is_chosen { 1.0 } else { 0.3 }),
                    );
                }
            }
            _ => canvas.text(
                &clip(&row.value, 51),
                [VALUES, y],
                16.0,
                Align::Left,
                faded(colour, 0.85),
            ),
        }
    }
}
