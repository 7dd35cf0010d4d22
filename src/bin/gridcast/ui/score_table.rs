//! The card of a campaign's high scores.

use super::canvas::{Align, Canvas};
use super::prose::clip;
use super::theme::faded;
use crate::host::Date;
use crate::stored::scores::{ROWS, Score, Table};

const WIDTH: f64 = 776.0;
/// From the card's top to the middle of the columns' names.
const HEADING: f64 = 116.0;
const ROW: f64 = 30.0;
const TEXT: f64 = 18.0;
/// The name of each column, its distance from the card's left, and the side that it keeps to.
const COLUMNS: [(&str, f64, Align); 5] = [
    ("", 44.0, Align::Right),
    ("Score", 140.0, Align::Right),
    ("Level reached", 164.0, Align::Left),
    ("Skill", 400.0, Align::Left),
    ("Date", 756.0, Align::Right),
];
const LEVEL_LETTERS: usize = 21;
const SKILL_LETTERS: usize = 21;

/// Draws it in the middle of the frame, and leaves at least 60 units free below.
pub fn draw(canvas: &mut Canvas<'_>, game: &str, table: &Table) {
    let (palette, [middle, centre]) = (canvas.palette(), canvas.size().map(|side| side / 2.0));
    let height = HEADING + ROW * (table.rows.len().max(ROWS) + 1) as f64;
    let [left, top] = [middle - WIDTH / 2.0, centre - height / 2.0 - 10.0];
    canvas.panel(
        [left, top, WIDTH, height],
        16.0,
        faded(palette.backing, 0.9),
    );
    let (title, under) = ([middle, top + 40.0], [middle, top + 76.0]);
    canvas.text("High scores", title, 36.0, Align::Centre, palette.accent);
    canvas.text(&clip(game, 48), under, TEXT, Align::Centre, palette.muted);
    if table.rows.is_empty() {
        let words = "Finish a game to enter the first score.";
        return canvas.text(words, [middle, centre], TEXT, Align::Centre, palette.ink);
    }

    for (name, x, align) in COLUMNS {
        canvas.text(name, [left + x, top + HEADING], TEXT, align, palette.muted);
    }
    for (place, score) in table.rows.iter().enumerate() {
        let y = top + HEADING + ROW * (place + 1) as f64;
        let is_newest = table.newest == Some(place);
        if is_newest {
            let band = [left + 10.0, y - ROW / 2.0, WIDTH - 20.0, ROW - 2.0];
            canvas.panel(band, 8.0, faded(palette.accent, 0.24));
        }
        let ink = if is_newest {
            palette.accent
        } else {
            palette.ink
        };
        for (cell, (_, x, align)) in cells(place, score).iter().zip(COLUMNS) {
            canvas.text(cell, [left + x, y], TEXT, align, ink);
        }
    }
}

/// Draws it over all else, at the end of a game.
pub fn draw_as_ending(canvas: &mut Canvas<'_>, game: &str, table: &Table) {
    let [width, height] = canvas.size();
    canvas.wash(faded(canvas.palette().backing, 0.7));
    draw(canvas, game, table);
    super::cards::prompt(canvas, [width / 2.0, height / 2.0 + 256.0]);
}

fn cells(place: usize, score: &Score) -> [String; 5] {
    let level = if score.is_victory {
        format!("Won: {}", score.level_name)
    } else {
        format!("{}: {}", score.level, score.level_name)
    };
    let date = Date::parse_from_rfc3339(&score.date);
    [
        if place < ROWS {
            (place + 1).to_string()
        } else {
            "-".into()
        },
        score.points.to_string(),
        clip(&level, LEVEL_LETTERS),
        clip(&score.skill_name, SKILL_LETTERS),
        date.map_or(String::new(), |it| it.format("%-d %b %Y").to_string()),
    ]
}

#[cfg(test)]
mod tests {
    use gridcast::testing::assert_golden;

    use super::*;
    use crate::ui::tests::painted;

    #[test]
    fn a_full_table_with_a_score_too_low_for_it_matches_its_golden() {
        let mut rows = Vec::from_iter((1..=11).rev().map(|it| Score::of(1500 * it)));
        rows[0] = Score {
            level_name: "A level whose name goes on and on".into(),
            skill_name: "I am Death incarnate!".into(),
            is_victory: true,
            date: "2026-12-25T00:10:00+13:00".into(),
            ..Score::of(1_234_500)
        };
        rows[1].date = "damaged".into();
        let newest = Some(10);
        let frame = painted([640, 480], |_, canvas| {
            draw_as_ending(canvas, "Emberkeep", &Table { rows, newest });
        });
        assert_golden(&frame, "tests/golden/high-scores.png");
    }
}
