//! What is drawn over the view: health, purse, keys, buttons, messages and the ending.

use gridcast::{Overlay, TextureId};

use super::chart;
use super::input::Input;
use super::layout::{BUTTON, Layout, MARGIN, Place};
use super::monster::Deed;
use super::picture::Show;
use super::world::{Ending, FULL_HEALTH};
use crate::ui::theme::faded;
use crate::ui::{clock, wrap};

const BRASS: [u8; 4] = [214, 170, 88, 255];
const DULL_BRASS: [u8; 4] = [112, 84, 44, 255];
const PARCHMENT: [u8; 4] = [244, 232, 204, 255];
const SOOT: [u8; 4] = [16, 12, 12, 215];
const BLOOD: [u8; 4] = [190, 36, 32, 255];

/// A glyph's width as a share of its height.
const GLYPH_WIDTH: f64 = 0.6;

pub fn draw(overlay: &mut Overlay, layout: &Layout, show: &Show<'_>, pressed: Option<Input>) {
    let mut pen = Pen {
        layout,
        overlay: overlay.set_smooth(true),
        show,
    };
    pen.fight();
    pen.bars();
    match show.world.ending {
        Some(ending) => pen.ending(ending),
        None => {
            pen.vitals();
            pen.buttons(pressed);
            pen.chart();
            pen.message();
        }
    }
}

struct Pen<'a> {
    layout: &'a Layout,
    overlay: &'a mut Overlay,
    show: &'a Show<'a>,
}

impl Pen<'_> {
    fn fill(&mut self, place: Place, colour: [u8; 4]) {
        self.overlay.fill(self.layout.pixels(place), colour);
    }

    fn picture(&mut self, texture: TextureId, place: Place, tint: [u8; 4]) {
        let [width, height] = self
            .show
            .level
            .scene()
            .texture_size(texture)
            .unwrap_or([1, 1]);
        self.overlay.blit_part(
            texture,
            [0, 0, width, height],
            self.layout.pixels(place),
            tint,
        );
    }

    fn plate(&mut self, place: Place, colour: [u8; 4], rim: [u8; 4]) {
        let ([x, y, width, height], line) = (
            self.layout.pixels(place),
            (self.layout.pixels_per_unit / 2.0).ceil() as i32,
        );
        self.overlay.fill([x, y, width, height], colour);
        self.overlay
            .fill([x, y, width, line], rim)
            .fill([x, y + height - line, width, line], rim);
        self.overlay
            .fill([x, y, line, height], rim)
            .fill([x + width - line, y, line, height], rim);
    }

    /// One line. `anchor` is the share of it that lies left of x.
    fn text(&mut self, text: &str, [x, y]: [f64; 2], height: f64, anchor: f64, colour: [u8; 4]) {
        let [left, top, ..] = self.layout.pixels([x, y, 0.0, 0.0]);
        let [width, height] = [GLYPH_WIDTH, 1.0]
            .map(|share| (share * height * self.layout.pixels_per_unit).round() as i32);
        let (left, drop) = (
            left - (anchor * f64::from(width) * text.chars().count() as f64) as i32,
            height / 16 + 1,
        );
        self.overlay.text(
            self.show.art.font,
            text,
            [left + drop, top + drop, width, height],
            [0, 0, 0, colour[3]],
        );
        self.overlay
            .text(self.show.art.font, text, [left, top, width, height], colour);
    }

    /// Centred lines, wrapped between words. Returns the y below them.
    fn paragraph(
        &mut self,
        text: &str,
        mut y: f64,
        columns: usize,
        [colour, backing]: [[u8; 4]; 2],
    ) -> f64 {
        for line in wrap(text, columns).iter().take(8) {
            let (middle, width) = (
                self.layout.units()[0] / 2.0,
                (line.len() + 2) as f64 * 7.0 * GLYPH_WIDTH,
            );
            self.fill([middle - width / 2.0, y - 1.0, width, 8.5], backing);
            self.text(line, [middle, y], 7.0, 0.5, colour);
            y += 8.5;
        }
        y
    }

    fn gauge(&mut self, place @ [x, y, width, height]: Place, share: f64) {
        self.plate(place, SOOT, DULL_BRASS);
        let filled = (width - 2.0) * share;
        self.fill([x + 1.0, y + 1.0, filled, height - 2.0], BLOOD);
        self.fill(
            [x + 1.0, y + 1.0, filled, (height - 2.0) / 3.0],
            [255, 255, 255, 50],
        );
    }

    /// The blade, the flash of a wound, and the health of the monster ahead.
    fn fight(&mut self) {
        let (
            [width, height],
            Show {
                world,
                now,
                art,
                level,
                ..
            },
        ) = (self.layout.units(), self.show);
        if let Some(swing) = world.player.swing.running(*now) {
            let frame = art.blade[[2, 3, 3, 4, 4, 0, 0, 0][(swing * 8.0) as usize]];
            let sunk = 220.0 * (swing - 0.5).max(0.0);
            self.picture(
                frame,
                [width / 2.0 - 44.0, height - 120.0 + sunk, 120.0, 120.0],
                [255, 236, 214, 255],
            );
        }
        if let Some(hurt) = world.player.hurt.running(*now) {
            self.fill(
                [0.0, 0.0, width, height],
                faded([170, 0, 0, 80], 1.0 - hurt),
            );
        }
        if let Some(monster) = world.target(level).map(|index| &world.monsters[index]) {
            let name = level.things()[monster.thing]
                .kind()
                .replace('_', " ")
                .to_uppercase();
            let name_width = (name.len() as f64 * 6.0 * GLYPH_WIDTH).max(46.0) + 4.0;
            self.fill(
                [(width - name_width) / 2.0, height - 18.0, name_width, 8.0],
                SOOT,
            );
            self.text(&name, [width / 2.0, height - 17.0], 6.0, 0.5, PARCHMENT);
            let share = f64::from(monster.health) / f64::from(monster.breed.health);
            self.gauge(
                [width / 2.0 - 25.0, height - MARGIN - 6.0, 50.0, 5.0],
                share,
            );
        }
    }

    /// Blacks out the frame around the stage.
    fn bars(&mut self) {
        let ([width, height], [units_wide, units_high]) = (
            self.layout.frame.map(|side| side as i32),
            self.layout.units(),
        );
        let [left, top, stage_width, stage_height] =
            self.layout.pixels([0.0, 0.0, units_wide, units_high]);
        let (right, bottom) = (left + stage_width, top + stage_height);
        for bar in [
            [0, 0, left, height],
            [right, 0, width, height],
            [0, 0, width, top],
            [0, bottom, width, height],
        ] {
            self.overlay.fill(bar, [0, 0, 0, 255]);
        }
    }

    fn vitals(&mut self) {
        let (art, player) = (self.show.art, &self.show.world.player);
        let (x, y) = (MARGIN, self.layout.units()[1] - MARGIN - 2.0 * BUTTON + 0.5);
        self.plate([x, y, 76.0, 2.0 * BUTTON - 1.0], SOOT, DULL_BRASS);
        self.picture(art.heart, [x + 3.0, y + 3.0, 11.0, 11.0], [255; 4]);
        self.gauge(
            [x + 16.0, y + 4.0, 57.0, 9.0],
            f64::from(player.kit.health) / f64::from(FULL_HEALTH),
        );
        self.text(
            &player.kit.health.to_string(),
            [x + 44.5, y + 5.3],
            7.0,
            0.5,
            PARCHMENT,
        );
        self.picture(art.coins, [x + 3.5, y + 16.0, 10.0, 10.0], [255; 4]);
        self.text(
            &player.kit.gold.to_string(),
            [x + 16.5, y + 17.5],
            8.0,
            0.0,
            BRASS,
        );
        for ((name, texture), left) in art.keys.into_iter().zip([51.0, 62.0]) {
            let tint = if player.keys.contains(name) {
                [255; 4]
            } else {
                [110, 100, 96, 130]
            };
            self.picture(texture, [x + left, y + 15.5, 11.0, 11.0], tint);
        }
    }

    fn buttons(&mut self, pressed: Option<Input>) {
        for (input, [x, y, ..]) in self.layout.buttons() {
            let (face, ink) = if pressed == Some(input) {
                (BRASS, SOOT)
            } else {
                (SOOT, BRASS)
            };
            self.plate(
                [x + 0.5, y + 0.5, BUTTON - 1.0, BUTTON - 1.0],
                face,
                DULL_BRASS,
            );
            self.picture(
                self.show.art.icon(input),
                [x + 2.0, y + 2.0, BUTTON - 4.0, BUTTON - 4.0],
                ink,
            );
        }
    }

    fn chart(&mut self) {
        const TILE: f64 = 3.0;
        let side = TILE * f64::from(chart::SIDE);
        let (left, top) = (self.layout.units()[0] - MARGIN - side - 1.5, MARGIN + 1.0);
        self.plate(
            [left - 1.0, top - 1.0, side + 2.0, side + 2.0],
            SOOT,
            DULL_BRASS,
        );
        for (place, colour) in chart::marks(self.show.level, self.show.world) {
            let [x, y, width, height] = place.map(|tiles| tiles * TILE);
            self.fill([left + x, top + y, width, height], colour);
        }
        let facing = self.show.world.player.motion.to.facing as usize;
        let arrow = self.show.art.icon(
            [
                Input::Forward,
                Input::StepRight,
                Input::Back,
                Input::StepLeft,
            ][facing],
        );
        self.picture(
            arrow,
            [left + side / 2.0 - 2.25, top + side / 2.0 - 2.25, 4.5, 4.5],
            [255; 4],
        );
    }

    fn message(&mut self) {
        let (message, span) = &self.show.world.message;
        if let Some(progress) = span.running(self.show.now) {
            self.paragraph(
                message,
                MARGIN + 1.0,
                52,
                [PARCHMENT, SOOT].map(|colour| faded(colour, 6.0 * (1.0 - progress))),
            );
        }
    }

    fn ending(&mut self, Ending { is_won, fade, .. }: Ending) {
        let (
            [width, height],
            Show {
                world, now, level, ..
            },
        ) = (self.layout.units(), self.show);
        let (shown, top) = (fade.progress(*now), height / 2.0 - 56.0);
        let (veil, title, ink, story) = match is_won {
            true => (
                [8, 6, 6, 215],
                "VICTORY",
                BRASS,
                level.property("ending").unwrap_or(level.name()),
            ),
            false => (
                [36, 0, 0, 225],
                "YOU HAVE FALLEN",
                BLOOD,
                "Step aside while a foe winds up, and strike its flank.",
            ),
        };
        self.fill([0.0, 0.0, width, height], faded(veil, shown));
        self.text(title, [width / 2.0, top], 20.0, 0.5, faded(ink, shown));
        self.fill(
            [width / 2.0 - 100.0 * shown, top + 24.0, 200.0 * shown, 0.6],
            DULL_BRASS,
        );
        let below = self.paragraph(story, top + 32.0, 56, [faded(PARCHMENT, shown), [0; 4]]);
        let slain = world
            .monsters
            .iter()
            .filter(|monster| monster.deed == Deed::Dead)
            .count();
        let ([found, secrets], gold, seconds) = (
            world.maze.secrets(),
            world.player.kit.gold,
            fade.start / 1000,
        );
        let (foes, time) = (world.monsters.len(), clock(seconds as u32));
        let tally =
            format!("Slain {slain}/{foes}   Secrets {found}/{secrets}   Gold {gold}   Time {time}");
        self.text(
            &tally,
            [width / 2.0, below + 9.0],
            7.0,
            0.5,
            faded(BRASS, shown),
        );
        if fade.is_over(*now) {
            self.text(
                "Click or attack to go on",
                [width / 2.0, below + 32.0],
                6.0,
                0.5,
                faded(PARCHMENT, 0.6),
            );
        }
    }
}
