//! What is shown as a level begins and ends.

use gridcast::Level;

use super::canvas::{Align, Canvas};
use super::kit::eased;
use super::prose::{ENDING, INTRO, clip};
use super::theme::{Colour, faded};
use crate::game::Tally;

const CARD_WIDTH: f64 = 520.0;
const BLOOD: Colour = [120, 0, 0, 255];
/// An intro stays for this long, and then for as long as it takes to read.
const INTRO_SECONDS: f64 = 4.0;
const LETTERS_PER_SECOND: f64 = 20.0;

/// Minutes and seconds.
pub fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A panel behind centred text, which fades as the text does.
fn back_text(canvas: &mut Canvas<'_>, text_width: f64, [top, height]: [f64; 2], strength: f64) {
    let (middle, width) = (canvas.size()[0] / 2.0, text_width + 36.0);
    let backing = faded(canvas.palette().backing, 0.6 * strength);
    canvas.panel([middle - width / 2.0, top, width, height], 10.0, backing);
}

/// The level's name, which comes and goes in its first seconds.
pub fn level_name(canvas: &mut Canvas<'_>, level: &Level, seconds: f64) {
    const TEXT_HEIGHT: f64 = 38.0;
    let (palette, name) = (canvas.palette(), clip(level.name(), 32));
    let strength = eased(seconds / 0.6).min(eased(4.0 - seconds));
    if strength <= 0.0 {
        return;
    }
    let middle = canvas.size()[0] / 2.0;
    // A pale ceiling would swallow the letters, but the frames of version 1 are frozen.
    if level.version() > 1 {
        let width = canvas.text_width(&name, TEXT_HEIGHT);
        back_text(canvas, width, [102.0, 66.0], strength);
    }
    let ink = faded(palette.ink, strength);
    canvas.text(&name, [middle, 130.0], TEXT_HEIGHT, Align::Centre, ink);
    canvas.fill(
        [middle - 60.0 * strength, 158.0, 120.0 * strength, 2.0],
        faded(palette.accent, strength),
    );
}

/// The text that a level begins with, under its name.
pub fn intro(canvas: &mut Canvas<'_>, text: &str, seconds: f64) {
    const TEXT_HEIGHT: f64 = 19.0;
    const LINE_HEIGHT: f64 = 25.0;
    const TOP: f64 = 174.0;
    let (palette, lines) = (canvas.palette(), INTRO.lines(text));
    let letters: usize = lines.iter().map(|line| line.chars().count()).sum();
    let end = INTRO_SECONDS + letters as f64 / LETTERS_PER_SECOND;
    let strength = eased(seconds / 0.6).min(eased(end - seconds));
    if strength <= 0.0 {
        return;
    }
    let widths = lines.iter().map(|it| canvas.text_width(it, TEXT_HEIGHT));
    let (middle, width) = (canvas.size()[0] / 2.0, widths.fold(0.0, f64::max));
    let height = LINE_HEIGHT * lines.len() as f64 + 20.0;
    back_text(canvas, width, [TOP, height], strength);
    for (row, line) in (0..).zip(&lines) {
        let at = [middle, TOP + 24.0 + LINE_HEIGHT * f64::from(row)];
        let ink = faded(palette.ink, strength);
        canvas.text(line, at, TEXT_HEIGHT, Align::Centre, ink);
    }
}

pub fn dying(canvas: &mut Canvas<'_>, progress: f64) {
    canvas.wash(faded(BLOOD, eased(progress * 1.3) * 0.92));
}

pub fn game_over(canvas: &mut Canvas<'_>, score: u32) {
    let palette = canvas.palette();
    dying(canvas, 1.0);
    canvas.vignette(palette.backing);
    let [x, y] = canvas.size().map(|side| side / 2.0);
    canvas.text("GAME OVER", [x, y - 30.0], 72.0, Align::Centre, palette.ink);
    canvas.text(
        &format!("Score {score}"),
        [x, y + 36.0],
        26.0,
        Align::Centre,
        palette.accent,
    );
    prompt(canvas, [x, y + 110.0]);
}

/// A level's or a game's figures, counted up to `counted` of the way.
pub fn tally(
    canvas: &mut Canvas<'_>,
    heading: &str,
    story: &str,
    tally: &Tally,
    score: u32,
    counted: f64,
) {
    let palette = canvas.palette();
    let story = ENDING.lines(story);
    let width = if story.is_empty() {
        CARD_WIDTH
    } else {
        CARD_WIDTH + 220.0
    };
    let height = 396.0 + 23.0 * story.len() as f64;
    let [middle, y] = canvas.size().map(|side| side / 2.0);
    let (left, right, mut y) = (
        middle - CARD_WIDTH / 2.0 + 40.0,
        middle + CARD_WIDTH / 2.0 - 40.0,
        y - height / 2.0,
    );
    canvas.wash(faded(palette.backing, 0.55));
    canvas.panel(
        [middle - width / 2.0, y, width, height],
        16.0,
        faded(palette.backing, 0.86),
    );
    canvas.text(
        &clip(heading, 22),
        [middle, y + 46.0],
        36.0,
        Align::Centre,
        palette.accent,
    );
    y += 84.0;
    for line in &story {
        canvas.text(line, [middle, y + 4.0], 17.0, Align::Centre, palette.ink);
        y += 23.0;
    }

    for (name, percent) in [
        ("Kills", tally.kills),
        ("Secrets", tally.secrets),
        ("Treasure", tally.treasures),
    ] {
        let shown = (f64::from(percent) * counted).floor();
        let colour = if shown >= 100.0 {
            palette.accent
        } else {
            palette.healthy
        };
        canvas.text(name, [left, y + 22.0], 22.0, Align::Left, palette.ink);
        canvas.panel(
            [left + 130.0, y + 16.0, 230.0, 9.0],
            4.5,
            faded(palette.ink, 0.16),
        );
        if shown > 0.0 {
            canvas.panel(
                [left + 130.0, y + 16.0, 2.3 * shown.min(100.0), 9.0],
                4.5,
                colour,
            );
        }
        canvas.text(
            &format!("{shown}%"),
            [right, y + 22.0],
            22.0,
            Align::Right,
            colour,
        );
        y += 38.0;
    }
    canvas.fill(
        [left, y + 12.0, right - left, 1.0],
        faded(palette.ink, 0.25),
    );

    let par = tally
        .par
        .map_or(String::new(), |par| format!(" (par {})", clock(par)));
    let bonus = (f64::from(tally.bonus) * counted) as u32;
    let score = score.saturating_sub(tally.bonus - bonus);
    for (name, value) in [
        ("Time", clock(tally.seconds) + &par),
        ("Bonus", bonus.to_string()),
        ("Score", score.to_string()),
    ] {
        y += 36.0;
        canvas.text(name, [left, y + 6.0], 22.0, Align::Left, palette.muted);
        canvas.text(&value, [right, y + 6.0], 22.0, Align::Right, palette.ink);
    }
    prompt(canvas, [middle, y + 58.0]);
}

/// Says which key a door wants, `share` of the way down the frame.
pub fn locked(canvas: &mut Canvas<'_>, key: &str, share: f64) {
    let palette = canvas.palette();
    let [width, height] = canvas.size();
    let message = format!("You need the {} key", clip(key, 24));
    canvas.tag(
        &message,
        [width / 2.0, height * share + 50.0],
        palette.danger,
    );
}

pub(super) fn prompt(canvas: &mut Canvas<'_>, at: [f64; 2]) {
    let palette = canvas.palette();
    canvas.text(
        "Fire, Use or Enter to go on",
        at,
        16.0,
        Align::Centre,
        palette.muted,
    );
}
