//! What is drawn over the view: health, purse, keys, buttons, messages and the ending.

use gridcast::{Overlay, TextureId};

use super::frame::Show;
use super::input::Input;
use super::layout::{BUTTON, Layout, MARGIN};
use super::world::{Ending, FULL_HEALTH, Transit};
use crate::game::Key;
use crate::ui::automap::Automap;
use crate::ui::prose::{Passage, paragraphs};
use crate::ui::theme::{CRAWLER, Colour, Palette, WHITE, faded};
use crate::ui::{Align, Area, Canvas, GLYPH_WIDTH, clip};

const PALETTE: Palette = CRAWLER.palette;
/// The tint of a key that the player lacks.
const ABSENT: Colour = [110, 100, 96, 130];
pub const MESSAGE: Passage = Passage {
    columns: 52,
    rows: 8,
};
pub const STORY: Passage = Passage {
    columns: 56,
    rows: 8,
};
const LINE_HEIGHT: f64 = 8.5;
const NAME_COLUMNS: usize = 48;

pub fn draw(overlay: &mut Overlay, layout: &Layout, show: &Show<'_>, pressed: Option<Input>) {
    let canvas = Canvas::themed(overlay, show.art.kit, layout.frame(), &CRAWLER);
    let mut panel = Panel { canvas, show };
    panel.veil();
    panel.fight();
    panel.blow_mark();
    panel.canvas.letterbox();
    match show.world.ending {
        Some(ending) => panel.ending(ending),
        None => {
            panel.vitals();
            panel.buttons(layout, pressed);
            panel.chart();
            panel.message();
            panel.sign();
        }
    }
}

struct Panel<'a> {
    canvas: Canvas<'a>,
    show: &'a Show<'a>,
}

impl Panel<'_> {
    fn picture(&mut self, texture: TextureId, area: Area, tint: Colour) {
        let scene = self.show.level.scene();
        self.canvas.tinted_picture(scene, texture, area, tint);
    }

    /// One line across the middle of the stage.
    fn centred(&mut self, text: &str, top: f64, height: f64, colour: Colour) {
        let middle = self.canvas.size()[0] / 2.0;
        self.canvas
            .text_below(text, [middle, top], height, Align::Centre, colour);
    }

    /// Centred lines, wrapped between words. Returns the y below them.
    fn paragraph(
        &mut self,
        text: &str,
        mut y: f64,
        room: Passage,
        [colour, backing]: [Colour; 2],
    ) -> f64 {
        let middle = self.canvas.size()[0] / 2.0;
        for line in &room.lines(text) {
            let width = (line.chars().count() + 2) as f64 * 7.0 * GLYPH_WIDTH;
            self.canvas
                .fill([middle - width / 2.0, y - 1.0, width, LINE_HEIGHT], backing);
            self.centred(line, y, 7.0, colour);
            y += LINE_HEIGHT;
        }
        y
    }

    fn gauge(&mut self, area @ [x, y, width, height]: Area, share: f64) {
        const GLOSS: Colour = [255, 255, 255, 50];
        self.canvas.plate(area, PALETTE.backing);
        let [x, y, width, height] = [x + 1.0, y + 1.0, (width - 2.0) * share, height - 2.0];
        self.canvas.fill([x, y, width, height], PALETTE.danger);
        self.canvas.fill([x, y, width, height / 3.0], GLOSS);
    }

    /// Hides the cut from one place to another.
    fn veil(&mut self) {
        const DARK: Colour = [0, 0, 0, 255];
        const RUNE_LIGHT: Colour = [130, 240, 245, 255];
        let [width, height] = self.canvas.size();
        if let Some((transit, span)) = self.show.world.player.veil
            && let Some(progress) = span.running(self.show.now)
        {
            let (colour, height) = match transit {
                Transit::Passage => (faded(DARK, 1.0 - progress), height),
                Transit::Teleport => (faded(RUNE_LIGHT, 1.0 - progress), height),
                // The shaft slips away overhead, ever faster.
                Transit::Fall => (DARK, height * (1.0 - progress * progress)),
            };
            self.canvas.fill([0.0, 0.0, width, height], colour);
        }
    }

    /// The blade, the flash of a wound, and the health of the monster ahead.
    fn fight(&mut self) {
        const TORCHLIT: Colour = [255, 236, 214, 255];
        const WOUND: Colour = [170, 0, 0, 80];
        let [width, height] = self.canvas.size();
        let Show {
            world,
            now,
            art,
            level,
            ..
        } = *self.show;
        if let Some(swing) = world.player.swing.running(now) {
            let frame = art.blade[[2, 3, 3, 4, 4, 0, 0, 0][(swing * 8.0) as usize]];
            let sunk = 220.0 * (swing - 0.5).max(0.0);
            let area = [width / 2.0 - 44.0, height - 120.0 + sunk, 120.0, 120.0];
            self.picture(frame, area, TORCHLIT);
        }
        if let Some(hurt) = world.player.hurt.running(now) {
            self.canvas
                .fill([0.0, 0.0, width, height], faded(WOUND, 1.0 - hurt));
        }
        if let Some(monster) = world.target(level).map(|index| &world.monsters[index]) {
            let kind = level.things()[monster.thing].kind();
            let name = clip(kind, NAME_COLUMNS).replace('_', " ").to_uppercase();
            let name_width = (name.chars().count() as f64 * 6.0 * GLYPH_WIDTH).max(46.0) + 4.0;
            let label = [(width - name_width) / 2.0, height - 18.0, name_width, 8.0];
            self.canvas.fill(label, PALETTE.backing);
            self.centred(&name, height - 17.0, 6.0, PALETTE.ink);
            let share = f64::from(monster.health) / f64::from(monster.breed.health);
            self.gauge(
                [width / 2.0 - 25.0, height - MARGIN - 6.0, 50.0, 5.0],
                share,
            );
        }
    }

    /// Reddens the edge of the view that a blow from the side or from behind came by. A map of
    /// version 1 keeps the panel that it was released with.
    fn blow_mark(&mut self) {
        const BLOOD: Colour = [230, 20, 10, 46];
        /// The glow is this many bands, each wider than the last by `BAND`.
        const BANDS: u32 = 8;
        const BAND: f64 = 5.0;
        let (player, [width, height]) = (&self.show.world.player, self.canvas.size());
        let blow = player.hurt_from.zip(player.hurt.running(self.show.now));
        let Some((from, progress)) = blow.filter(|_| self.show.level.version() > 1) else {
            return;
        };
        let quarters_clockwise = (from as usize + 4 - player.motion.to.facing as usize) % 4;
        for depth in (1..=BANDS).map(|band| f64::from(band) * BAND) {
            let area = match quarters_clockwise {
                1 => [width - depth, 0.0, depth, height],
                2 => [0.0, height - depth, width, depth],
                3 => [0.0, 0.0, depth, height],
                _ => return,
            };
            self.canvas
                .fill(area, faded(BLOOD, 1.0 - progress * progress));
        }
    }

    fn vitals(&mut self) {
        let (icons, player) = (self.show.art.kit.icons, &self.show.world.player);
        let (x, y) = (MARGIN, self.canvas.size()[1] - MARGIN - 2.0 * BUTTON + 0.5);
        self.canvas
            .plate([x, y, 76.0, 2.0 * BUTTON - 1.0], PALETTE.backing);

        let share = f64::from(player.kit.health) / f64::from(FULL_HEALTH);
        let health = player.kit.health.to_string();
        self.picture(icons.heart, [x + 3.0, y + 3.0, 11.0, 11.0], WHITE);
        self.gauge([x + 16.0, y + 4.0, 57.0, 9.0], share);
        self.canvas.text_below(
            &health,
            [x + 44.5, y + 5.3],
            7.0,
            Align::Centre,
            PALETTE.ink,
        );

        let gold = player.kit.gold.to_string();
        self.picture(icons.coins, [x + 3.5, y + 16.0, 10.0, 10.0], WHITE);
        self.canvas.text_below(
            &gold,
            [x + 16.5, y + 17.5],
            8.0,
            Align::Left,
            PALETTE.accent,
        );

        for (key, icon, left) in [
            (Key::Silver, icons.silver_key, 51.0),
            (Key::Gold, icons.gold_key, 62.0),
        ] {
            let is_held = player.kit.has(key);
            let tint = if is_held { WHITE } else { ABSENT };
            self.picture(icon, [x + left, y + 15.5, 11.0, 11.0], tint);
        }
    }

    fn buttons(&mut self, layout: &Layout, pressed: Option<Input>) {
        for (input, [x, y, ..]) in layout.buttons() {
            let (face, ink) = if pressed == Some(input) {
                (PALETTE.accent, PALETTE.backing)
            } else {
                (PALETTE.backing, PALETTE.accent)
            };
            let inset = |by: f64| [x + by, y + by, BUTTON - 2.0 * by, BUTTON - 2.0 * by];
            self.canvas.plate(inset(0.5), face);
            self.picture(self.show.art.icon(input), inset(2.0), ink);
        }
    }

    /// The map in the top right corner, with the player in its middle.
    fn chart(&mut self) {
        /// The buttons whose arrows point north, east, south and west.
        const ARROWS: [Input; 4] = [
            Input::Forward,
            Input::StepRight,
            Input::Back,
            Input::StepLeft,
        ];
        let reach = CRAWLER.map.reach;
        let [width, height] = reach.map(|tiles| CRAWLER.map.tile * f64::from(2 * tiles + 1));
        let (left, top) = (self.canvas.size()[0] - MARGIN - width - 1.5, MARGIN + 1.0);
        self.canvas.plate(
            [left - 1.0, top - 1.0, width + 2.0, height + 2.0],
            PALETTE.backing,
        );

        let player = self.show.world.player.motion.to;
        let map = Automap {
            middle: player.tile,
            in_level: [0, 1].map(|axis| f64::from(player.tile[axis] - reach[axis])),
            on_canvas: [left, top],
        };
        map.draw(&mut self.canvas, self.show);
        let arrow = self.show.art.icon(ARROWS[player.facing as usize]);
        let middle = [
            left + width / 2.0 - 2.25,
            top + height / 2.0 - 2.25,
            4.5,
            4.5,
        ];
        self.picture(arrow, middle, WHITE);
    }

    fn message(&mut self) {
        let (message, span) = &self.show.world.message;
        if let Some(progress) = span.running(self.show.now) {
            let fading = |colour| faded(colour, 6.0 * (1.0 - progress));
            let colours = [PALETTE.ink, PALETTE.backing].map(fading);
            self.paragraph(message, MARGIN + 1.0, MESSAGE, colours);
        }
    }

    /// The words of the sign ahead, on a sheet just above the buttons.
    fn sign(&mut self) {
        const PARCHMENT: Colour = [226, 208, 166, 255];
        const INK: Colour = [44, 28, 18, 255];
        const PADDING: f64 = 4.0;
        let Some(text) = self.show.world.sign(self.show.level) else {
            return;
        };
        let ([width, height], lines) = (self.canvas.size(), MESSAGE.lines(text));
        let letters = lines.iter().map(|it| it.chars().count()).max().unwrap_or(0);
        let across = letters as f64 * 7.0 * GLYPH_WIDTH + 3.0 * PADDING;
        let down = lines.len() as f64 * LINE_HEIGHT + 1.5 * PADDING;
        let top = height - 2.0 * (MARGIN + BUTTON) - down;
        let sheet = [(width - across) / 2.0, top, across, down];
        self.canvas.plate(sheet, PARCHMENT);
        self.paragraph(text, top + PADDING, MESSAGE, [INK, [0; 4]]);
    }

    fn ending(&mut self, Ending { is_won, fade, .. }: Ending) {
        let [width, height] = self.canvas.size();
        let Show { now, level, .. } = *self.show;
        let (shown, top) = (fade.progress(now), height / 2.0 - 56.0);
        let endings = paragraphs([level.property("ending"), self.show.epilogue]);
        let (veil, title, ink, story) = if is_won {
            let story = if endings.is_empty() {
                level.name()
            } else {
                &endings
            };
            ([8, 6, 6, 215], "VICTORY", PALETTE.accent, story)
        } else {
            let advice = "Step aside while a foe winds up, and strike its flank.";
            ([36, 0, 0, 225], "YOU HAVE FALLEN", PALETTE.danger, advice)
        };
        self.canvas
            .fill([0.0, 0.0, width, height], faded(veil, shown));
        self.centred(title, top, 20.0, faded(ink, shown));
        let rule = [width / 2.0 - 100.0 * shown, top + 24.0, 200.0 * shown, 0.6];
        self.canvas.fill(rule, PALETTE.muted);
        let below = self.paragraph(
            story,
            top + 32.0,
            STORY,
            [faded(PALETTE.ink, shown), [0; 4]],
        );
        let tally = self.show.figures();
        self.centred(&tally, below + 9.0, 7.0, faded(PALETTE.accent, shown));
        if fade.is_over(now) {
            let prompt = "Click or attack to go on";
            self.centred(prompt, below + 32.0, 6.0, faded(PALETTE.ink, 0.6));
        }
    }
}
