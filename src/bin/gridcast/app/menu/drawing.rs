//! Draws a page of the menu.

use std::rc::Rc;

use gridcast::{Texture, TextureId};

use super::Menu;
use super::layout::{
    CONTROL_COLUMNS, CONTROL_LINE, DIAL, INDENT, Layout, Lines, PROSE_LINE, PROSE_TEXT, VALUES,
    columns_in,
};
use super::sheet::{Choice, Emblem, Row, Shape};
use crate::stored::saves::PICTURE_SIZE;
use crate::ui::prose::Passage;
use crate::ui::theme::{BRASS, Colour, MUTED, NIGHT, PARCHMENT, faded};
use crate::ui::{Align, Area, Canvas, GLYPH_WIDTH, clip, score_table};

const NOTE_TEXT: f64 = 16.0;
const NOTE_LINE: f64 = 21.0;
const HINT_LINES: usize = 2;
const ICON_WIDTH: f64 = 20.0;
const FACE_ASPECT: f64 = 24.0 / 32.0;
/// A long heading shrinks to this share of its height before it is cut short.
const LEAST_HEADING: f64 = 0.6;

/// Finds a save's picture in the scene that is being drawn.
pub type Pictures<'a> = &'a dyn Fn(&Rc<Texture>) -> Option<TextureId>;

impl Menu {
    pub fn draw(&self, canvas: &mut Canvas<'_>, pictures: Pictures<'_>) {
        let layout = self.layout();
        canvas.zoomed(layout.zoom, |canvas| {
            if let Some(table) = &self.sheet.scores {
                canvas.wash(faded(NIGHT, 0.7));
                score_table::draw(canvas, &self.sheet.heading, table);
            } else {
                // A first page leaves more of the level in sight.
                let reach = if self.sheet.shape == Shape::Front {
                    1.7
                } else {
                    2.2
                };
                let shaded = (layout.left + layout.width) * reach;
                canvas.fade([0.0, 0.0, shaded, layout.room[1]], faded(NIGHT, 0.86));
                self.draw_head(canvas, &layout);
            }
            self.draw_controls(canvas, &layout);
            for (index, &area) in (self.place.first_row..).zip(&layout.rows) {
                self.draw_row(canvas, index, area, layout.squeeze, pictures);
            }
            self.draw_scroll_bar(canvas, &layout);
            self.draw_hint(canvas, &layout);
        });
    }

    fn draw_head(&self, canvas: &mut Canvas<'_>, layout: &Layout) {
        let (left, width) = (
            layout.left + INDENT,
            layout.room[0] - 2.0 * layout.left - INDENT,
        );
        let (heading, [y, tallest]) = (&self.sheet.heading, layout.heading);
        let fitting = width / (heading.chars().count() as f64 * GLYPH_WIDTH);
        let height = fitting.floor().clamp(tallest * LEAST_HEADING, tallest);
        write(canvas, heading, [left - 3.0, y], [width, height], BRASS);
        write(
            canvas,
            &self.sheet.subheading,
            [left, layout.subheading],
            [width, 19.0],
            MUTED,
        );

        for (Lines { top, lines }, colour) in [(&layout.story, PARCHMENT), (&layout.point, BRASS)] {
            for (row, line) in (0..).zip(lines) {
                let y = top + (f64::from(row) + 0.5) * PROSE_LINE;
                canvas.text(line, [left, y], PROSE_TEXT, Align::Left, colour);
            }
        }
    }

    fn draw_controls(&self, canvas: &mut Canvas<'_>, layout: &Layout) {
        let column = (layout.width - INDENT) / CONTROL_COLUMNS as f64;
        let controls = &self.sheet.controls;
        let longest = controls
            .iter()
            .map(|(what, _)| canvas.text_width(what, NOTE_TEXT));
        let indent = longest.fold(0.0, f64::max) + 10.0;
        for (index, (what, control)) in controls.iter().enumerate() {
            let left = layout.left + INDENT + column * (index % CONTROL_COLUMNS) as f64;
            let y = layout.controls_top + CONTROL_LINE * ((index / CONTROL_COLUMNS) as f64 + 0.5);
            canvas.text(what, [left, y], NOTE_TEXT, Align::Left, MUTED);
            let control = clip(control, columns_in(column - indent - 20.0, NOTE_TEXT));
            let cap = [
                left + indent,
                y - 13.5,
                canvas.text_width(&control, NOTE_TEXT) + 16.0,
                25.0,
            ];
            canvas.panel(cap, 6.0, faded(PARCHMENT, 0.14));
            canvas.text(
                &control,
                [cap[0] + 8.0, y],
                NOTE_TEXT,
                Align::Left,
                PARCHMENT,
            );
        }
    }

    fn draw_row(
        &self,
        canvas: &mut Canvas<'_>,
        index: usize,
        area @ [left, top, width, height]: Area,
        squeeze: f64,
        pictures: Pictures<'_>,
    ) {
        let (row, is_chosen) = (&self.sheet.rows[index], index == self.place.row);
        if is_chosen {
            canvas.fade([left, top + 2.0, width, height - 4.0], faded(BRASS, 0.24));
            canvas.fill([left, top + 2.0, 4.0, height - 4.0], BRASS);
        }
        let colour = match self.sheet.shape {
            _ if is_chosen => BRASS,
            Shape::Front if row.is_minor => MUTED,
            _ => PARCHMENT,
        };
        let text_left = left + INDENT + draw_emblem(canvas, &row.emblem, area, colour, pictures);
        let text_width = left + width - text_left;
        let text_height = squeeze * label_height(row, self.sheet.shape);
        let notes_height = NOTE_LINE * row.notes.len() as f64;
        let y = top + (height - notes_height) / 2.0 + text_height * 0.06;
        write(
            canvas,
            &row.label,
            [text_left, y],
            [text_width, text_height],
            colour,
        );
        for (line, note) in (0..).zip(&row.notes) {
            let y = y + text_height / 2.0 + NOTE_LINE * (f64::from(line) + 0.55);
            let colour = if is_chosen { PARCHMENT } else { MUTED };
            write(
                canvas,
                note,
                [text_left, y],
                [text_width, NOTE_TEXT],
                colour,
            );
        }

        let value = match row.choice {
            _ if is_chosen && self.is_binding => "Press a key, button or wheel",
            Choice::Turn(_) => return draw_dial(canvas, row, [left + DIAL, y], is_chosen),
            _ => &row.value,
        };
        write(
            canvas,
            value,
            [left + VALUES, y],
            [width - VALUES, NOTE_TEXT],
            faded(colour, 0.85),
        );
    }

    fn draw_scroll_bar(&self, canvas: &mut Canvas<'_>, layout: &Layout) {
        let (shown, count) = (layout.rows.len(), self.sheet.rows.len());
        let (Some(first), true) = (layout.rows.first(), shown < count) else {
            return;
        };
        let (x, top) = (layout.left + layout.width + 8.0, first[1]);
        let track: f64 = layout.rows.iter().map(|[.., height]| height).sum();
        let thumb = (track * shown as f64 / count as f64).max(16.0);
        let passed = self.place.first_row as f64 / (count - shown) as f64;
        canvas.panel([x, top, 4.0, track], 2.0, faded(PARCHMENT, 0.16));
        canvas.panel(
            [x, top + passed.min(1.0) * (track - thumb), 4.0, thumb],
            2.0,
            MUTED,
        );
    }

    fn draw_hint(&self, canvas: &mut Canvas<'_>, layout: &Layout) {
        let hint = if self.is_binding {
            "Esc cancels"
        } else {
            &self.sheet.rows[self.place.row].hint
        };
        let columns = columns_in(layout.room[0] - 2.0 * (layout.left + INDENT), NOTE_TEXT);
        let lines = Passage {
            columns,
            rows: HINT_LINES,
        }
        .lines(hint);
        let widths = lines.iter().map(|line| canvas.text_width(line, NOTE_TEXT));
        let Some(widest) = widths.reduce(f64::max) else {
            return;
        };
        let height = NOTE_LINE * lines.len() as f64 + 8.0;
        let top = layout.room[1] - 30.0 - height / 2.0;
        canvas.panel(
            [layout.left, top, widest + 2.0 * INDENT, height],
            8.0,
            faded(NIGHT, 0.7),
        );
        for (row, line) in (0..).zip(&lines) {
            let at = [
                layout.left + INDENT,
                top + 5.0 + NOTE_LINE * (f64::from(row) + 0.5),
            ];
            canvas.text(line, at, NOTE_TEXT, Align::Left, MUTED);
        }
    }
}

fn label_height(row: &Row, shape: Shape) -> f64 {
    match shape {
        Shape::Table { .. } => 19.0,
        _ if row.is_minor => 20.0,
        Shape::Wide if !row.notes.is_empty() => 23.0,
        _ => 28.0,
    }
}

/// Writes as much of a line as fits a width.
fn write(
    canvas: &mut Canvas<'_>,
    text: &str,
    at: [f64; 2],
    [width, height]: [f64; 2],
    colour: Colour,
) {
    // A letter is a whole number of pixels wide, which counts in a small frame.
    let columns = (width / canvas.text_width("m", height)) as usize;
    canvas.text(&clip(text, columns), at, height, Align::Left, colour);
}

fn draw_dial(canvas: &mut Canvas<'_>, row: &Row, [x, y]: [f64; 2], is_chosen: bool) {
    let (colour, arrows) = if is_chosen {
        (BRASS, BRASS)
    } else {
        (PARCHMENT, faded(PARCHMENT, 0.3))
    };
    for (text, offset, colour) in [
        ("<", -76.0, arrows),
        (&row.value, 0.0, colour),
        (">", 76.0, arrows),
    ] {
        canvas.text(text, [x + offset, y], 19.0, Align::Centre, colour);
    }
}

/// Returns the width that it takes from its row.
fn draw_emblem(
    canvas: &mut Canvas<'_>,
    emblem: &Emblem,
    [left, top, _, height]: Area,
    colour: Colour,
    pictures: Pictures<'_>,
) -> f64 {
    let (left, middle, inner) = (left + INDENT, top + height / 2.0, height - 12.0);
    let tall = |aspect: f64| [left, top + 6.0, inner * aspect, inner];
    let width = match emblem {
        Emblem::None => return 0.0,
        Emblem::Picture(picture) => {
            let area @ [x, y, width, _] =
                tall(f64::from(PICTURE_SIZE[0]) / f64::from(PICTURE_SIZE[1]));
            let picture = picture.as_ref().and_then(pictures);
            let rim = faded(colour, if picture.is_some() { 0.8 } else { 0.25 });
            canvas.fill([x - 1.5, y - 1.5, width + 3.0, inner + 3.0], rim);
            match picture {
                Some(picture) => canvas.picture(picture, area),
                None => canvas.fill(area, NIGHT),
            }
            width
        }
        &Emblem::Face(skill) => {
            let area @ [_, _, width, _] = tall(FACE_ASPECT);
            if !canvas.skill_face(skill, area) {
                return 0.0;
            }
            width
        }
        Emblem::Folder => {
            canvas.fill([left, middle - 9.0, 9.0, 3.0], colour);
            canvas.panel([left, middle - 6.0, 21.0, 14.0], 2.0, colour);
            ICON_WIDTH
        }
        Emblem::File => {
            canvas.panel(
                [left + 3.0, middle - 9.0, 15.0, 18.0],
                2.0,
                faded(colour, 0.6),
            );
            for line in [-4.5, -0.5, 3.5] {
                canvas.fill([left + 6.0, middle + line, 9.0, 1.5], NIGHT);
            }
            ICON_WIDTH
        }
    };
    width + 14.0
}
