//! What a level tells the player in play: the texts of its signs, and why Use did nothing.

use super::prose::SIGN;
use super::theme::faded;
use super::{Align, Canvas};
use crate::game::Hint;

/// Shows a sign's text on a plaque, which ends above the gauges of a view `share` of the frame high.
pub fn sign(canvas: &mut Canvas<'_>, text: &str, share: f64) {
    const TEXT_HEIGHT: f64 = 24.0;
    const LINE_HEIGHT: f64 = 30.0;
    const PADDING: [f64; 2] = [26.0, 16.0];
    const RIM: f64 = 2.0;
    const ROOM_BELOW: f64 = 96.0;
    let (palette, lines) = (canvas.palette(), SIGN.lines(text));
    if lines.is_empty() {
        return;
    }
    let widths = lines.iter().map(|it| canvas.text_width(it, TEXT_HEIGHT));
    let width = widths.fold(0.0, f64::max) + 2.0 * PADDING[0];
    let height = LINE_HEIGHT * lines.len() as f64 + 2.0 * PADDING[1];
    let [middle, bottom] = [
        canvas.size()[0] / 2.0,
        canvas.size()[1] * share - ROOM_BELOW,
    ];
    let [left, top] = [middle - width / 2.0, bottom - height];
    canvas.fill([left, top, width, height], faded(palette.backing, 0.88));
    for y in [top, bottom - RIM] {
        canvas.fill([left, y, width, RIM], palette.accent);
    }
    for (row, line) in (0..).zip(&lines) {
        let y = top + PADDING[1] + LINE_HEIGHT * (f64::from(row) + 0.55);
        canvas.text(line, [middle, y], TEXT_HEIGHT, Align::Centre, palette.ink);
    }
}

/// Shows a hint under the crosshair, which is `share` of the way down the frame.
pub fn hint(canvas: &mut Canvas<'_>, hint: Hint, share: f64) {
    let text = match hint {
        Hint::DoorHeldShut => "This door opens from somewhere else",
        Hint::DoorHeldOpen => "This door is worked from somewhere else",
        Hint::SpentSwitch => "This switch will not move again",
        Hint::NoNeed => "You have no need of that yet",
    };
    let ([width, height], dot) = (canvas.size(), canvas.palette().accent);
    canvas.tag(text, [width / 2.0, height * share + 50.0], dot);
}
