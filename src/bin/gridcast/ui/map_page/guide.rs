//! What the full map says of itself: its controls, and what its symbols mean.

use super::Hint;
use crate::ui::automap::{Landmark, symbols};
use crate::ui::canvas::{Align, Canvas};
use crate::ui::prose::clip;
use crate::ui::theme::faded;

const TEXT: f64 = 16.0;
const ROW: f64 = 24.0;
const PADDING: f64 = 10.0;
const HINTS_TOP: f64 = 86.0;
const HINT_LETTERS: usize = 20;
const LEGEND_CORNER: [f64; 2] = [12.0, 150.0];
const LEGEND_SYMBOL: f64 = 16.0;
/// More would reach the gauges.
const MOST_LEGEND_ROWS: usize = 12;
const KEY_NAME_LETTERS: usize = 10;

/// Writes them under the heading, in one line, or in two if the player's controls have long names.
pub fn draw_hints(canvas: &mut Canvas<'_>, hints: &[Hint]) {
    let is_wide = hints_width(canvas, hints) > canvas.size()[0];
    let in_a_line = hints.len().div_ceil(1 + usize::from(is_wide)).max(1);
    for (row, line) in (0..).zip(hints.chunks(in_a_line)) {
        draw_line_of_hints(canvas, line, HINTS_TOP + (ROW + 4.0) * f64::from(row));
    }
}

fn words_of(hint: &Hint) -> [String; 2] {
    [
        format!("{}: ", hint.deed),
        clip(&hint.controls, HINT_LETTERS),
    ]
}

fn hints_width(canvas: &Canvas<'_>, hints: &[Hint]) -> f64 {
    let width = |hint| canvas.text_width(&words_of(hint).concat(), TEXT) + 2.0 * PADDING;
    hints.iter().map(width).sum()
}

fn draw_line_of_hints(canvas: &mut Canvas<'_>, hints: &[Hint], top: f64) {
    let (palette, width) = (canvas.palette(), hints_width(canvas, hints));
    let mut x = (canvas.size()[0] - width) / 2.0;
    canvas.panel([x, top, width, ROW], ROW / 2.0, faded(palette.backing, 0.9));
    for hint in hints {
        x += PADDING;
        for (words, colour) in words_of(hint).iter().zip([palette.muted, palette.ink]) {
            canvas.text(words, [x, top + ROW / 2.0 + 1.0], TEXT, Align::Left, colour);
            x += canvas.text_width(words, TEXT);
        }
        x += PADDING;
    }
}

/// Names each kind among `landmarks`. What the player has not found is not given away.
pub fn draw_legend(canvas: &mut Canvas<'_>, landmarks: &[Landmark<'_>]) {
    let rows = legend(landmarks);
    let widths = rows.iter().map(|(_, name)| canvas.text_width(name, TEXT));
    let Some(widest) = widths.reduce(f64::max) else {
        return;
    };
    let (palette, [left, top]) = (canvas.palette(), LEGEND_CORNER);
    let width = LEGEND_SYMBOL + widest + 3.0 * PADDING;
    let height = ROW * rows.len() as f64 + PADDING;
    let backing = faded(palette.backing, 0.9);
    canvas.panel([left, top, width, height], PADDING, backing);
    for (row, (landmark, name)) in (0..).zip(rows) {
        let y = top + PADDING / 2.0 + ROW * (f64::from(row) + 0.5);
        let (x, side) = (left + PADDING, LEGEND_SYMBOL);
        symbols::draw(canvas, landmark, [x, y - side / 2.0, side, side]);
        let beside = [x + side + PADDING, y + 1.0];
        canvas.text(&name, beside, TEXT, Align::Left, palette.ink);
    }
}

/// A sample of each kind, and its name.
pub(super) fn legend<'a>(landmarks: &[Landmark<'a>]) -> Vec<(Landmark<'a>, String)> {
    let mut kinds = Vec::from_iter(landmarks.iter().map(|it| it.unturned()));
    kinds.sort_unstable_by_key(|it| it.rank());
    kinds.dedup();
    kinds.truncate(MOST_LEGEND_ROWS);
    kinds.into_iter().map(|it| (it, name_of(it))).collect()
}

fn name_of(landmark: Landmark<'_>) -> String {
    let of_key = |key, what| format!("{} {what}", clip(key, KEY_NAME_LETTERS));
    match landmark {
        Landmark::Exit => "exit".into(),
        Landmark::Key(key) => of_key(key, "key"),
        Landmark::Door { key: Some(key), .. } => of_key(key, "lock"),
        Landmark::Door { key: None, .. } => "door".into(),
        Landmark::WiredDoor { .. } => "remote door".into(),
        Landmark::Switch { .. } => "switch".into(),
        Landmark::Plate => "plate".into(),
        Landmark::Teleporter => "teleporter".into(),
        Landmark::Passage => "passage".into(),
        Landmark::Hole => "hole".into(),
    }
}
