//! The tally of a floor and of an episode, with each figure where the original has it.

use gridcast::TextureId;

use super::lettering::{Lettering, Placard};
use crate::game::{Game, Tally};

const HERO: [i32; 4] = [0, 16, 104, 88];
const VICTOR: [i32; 4] = [8, 4, 88, 88];
/// For a breath in or out.
const BREATH_SECONDS: f64 = 0.5;

#[derive(Clone, Copy)]
pub enum Floor {
    Usual,
    /// These two give a fixed bonus, and have no figures.
    Secret,
    Boss,
}

impl Floor {
    pub fn of(game: &Game) -> Self {
        let (floors, level) = (&game.state().world.pack.floors, game.level_number());
        match (floors.has_flat_bonus(level), floors.is_secret(level)) {
            (false, _) => Self::Usual,
            (true, true) => Self::Secret,
            (true, false) => Self::Boss,
        }
    }
}

/// A tally's figures, counted up to `share` of the way.
pub fn counted(tally: &Tally, share: f64) -> Tally {
    let part = |whole: u32| (f64::from(whole) * share.clamp(0.0, 1.0)) as u32;
    Tally {
        kills: part(tally.kills),
        secrets: part(tally.secrets),
        treasures: part(tally.treasures),
        bonus: part(tally.bonus),
        ..*tally
    }
}

pub fn draw_hero(placard: &mut Placard<'_>, hero: [TextureId; 2], seconds: f64) {
    placard.put(hero[(seconds / BREATH_SECONDS) as usize % 2], HERO);
}

pub fn draw_floor(placard: &mut Placard<'_>, letters: &Lettering, tally: &Tally, floor: Floor) {
    let mut write = |words: &str, at| letters.write(placard, words, at);
    if let Floor::Secret = floor {
        write("secret floor", [14, 4]);
        write("completed!", [16, 6]);
    } else {
        write(&format!("floor {}", tally.floor), [14, 2]);
        write("completed", [14, 4]);
    }
    let Floor::Usual = floor else {
        return letters.write_up_to(placard, &format!("{} bonus!", tally.bonus), [33, 16]);
    };
    write("bonus", [14, 7]);
    write(&format!("time {}", clock(tally.seconds)), [16, 10]);
    if let Some(par) = tally.par {
        write(&format!("par {}", clock(par)), [18, 12]);
    }
    letters.write_up_to(placard, &tally.bonus.to_string(), [36, 7]);
    draw_ratios(placard, letters, tally, " ratio", 39);
}

pub fn draw_victory(
    placard: &mut Placard<'_>,
    letters: &Lettering,
    victor: TextureId,
    tally: &Tally,
) {
    placard.put(victor, VICTOR);
    letters.write(placard, "you win!", [18, 2]);
    letters.write(placard, "total time", [14, 6]);
    letters.write(placard, &clock(tally.seconds), [14, 8]);
    letters.write(placard, "averages", [12, 12]);
    draw_ratios(placard, letters, tally, "", 32);
}

/// The three lines at the foot, which end before the column `end`.
fn draw_ratios(
    placard: &mut Placard<'_>,
    letters: &Lettering,
    tally: &Tally,
    suffix: &str,
    end: i32,
) {
    for (row, name, percent) in [
        (14, "kill", tally.kills),
        (16, "secret", tally.secrets),
        (18, "treasure", tally.treasures),
    ] {
        let line = format!("{name}{suffix} {:3}%", percent.min(999));
        letters.write_up_to(placard, &line, [end, row]);
    }
}

/// Minutes and seconds, with two digits at least for each.
fn clock(seconds: u32) -> String {
    format!("{:0>5}", crate::ui::clock(seconds))
}
