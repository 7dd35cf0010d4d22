//! Everything that a game draws over its world, in order.

use anyhow::Result;

use super::body::{self, Stride};
use super::damage::DamageMarks;
use super::prose::{BRIEFED_INTRO, paragraphs};
use super::status_bar::{Fit, StatusBar};
use super::theme::{BLACK, faded};
use super::{Canvas, Kit, Moment, Style, Subject, cards, map_page};
use super::{gauges, messages};
use crate::game::{DEGREE, Game, Hud, Phase, Shot};
use crate::profile::WeaponPose;

/// All that is known of the frame being drawn.
pub struct Facts<'a> {
    pub game: &'a Game,
    pub shot: &'a Shot,
    pub style: &'a Style,
    pub moment: &'a Moment,
    pub stride: &'a Stride,
    pub map: &'a map_page::MapView,
    /// Whether we add no ornament: no head bob, crosshair or fall at death.
    pub is_plain: bool,
}

enum Readout {
    Bar(StatusBar),
    Gauges,
}

/// The HUD's pictures in one scene.
pub struct Art {
    pub kit: Kit,
    readout: Readout,
    /// A recording has none, so that its frames stay as they were released.
    damage_marks: Option<DamageMarks>,
}

impl Art {
    pub fn add_to(game: &mut Game) -> Result<Self> {
        let data = game.profile().status_bar.clone();
        let is_live = !game.is_watched;
        let scene = game.scene_mut();
        let bar = data
            .map(|data| StatusBar::from_data(&data, scene))
            .transpose()
            .unwrap_or_else(|cause| {
                crate::console::tell(format_args!("{cause:#}; showing gridcast's own HUD"));
                None
            });
        Ok(Self {
            kit: Kit::add_to(scene)?,
            readout: bar.map_or(Readout::Gauges, Readout::Bar),
            damage_marks: is_live.then(|| DamageMarks::add_to(scene)).transpose()?,
        })
    }

    pub fn status_bar(&self) -> Option<&StatusBar> {
        match &self.readout {
            Readout::Bar(bar) => Some(bar),
            Readout::Gauges => None,
        }
    }

    /// Returns the share of the frame's height, from the top, that is left for the world.
    pub fn draw(&self, canvas: &mut Canvas<'_>, facts: &Facts<'_>) -> f64 {
        let Facts {
            game,
            shot,
            style,
            moment,
            ..
        } = *facts;
        let fit = Fit::new(canvas.pixels.map(|side| side as u32), style.pixel_aspect());
        let view_share = match (moment.subject, &self.readout) {
            (Subject::Title, Readout::Bar(bar)) => {
                canvas.wash(BLACK);
                canvas
                    .overlay
                    .set_smooth(false)
                    .blit(bar.title, fit.screen());
                return 1.0;
            }
            (Subject::Title | Subject::Backdrop(_), _) => return 1.0,
            (_, Readout::Bar(_)) if style.hud => {
                f64::from(fit.view_height()) / f64::from(canvas.pixels[1])
            }
            _ => 1.0,
        };
        if moment.subject == Subject::World {
            return view_share;
        }

        let hud = game.hud();
        if moment.subject == Subject::Map {
            let player = game.player();
            let player = player
                .facing(player.degrees() + f64::from(moment.pending_turn) / f64::from(DEGREE));
            let height = canvas.size()[1] * view_share;
            map_page::shooter::draw(canvas, game, player, facts.map, height);
        } else if style.hud && matches!(game.phase(), Phase::Playing) {
            draw_hands(canvas, facts, fit);
            if style.crosshair && !facts.is_plain && shot.weapon.is_some() {
                gauges::crosshair(canvas, view_share / 2.0);
            }
            if game.profile().announces_levels {
                cards::level_name(canvas, game.level(), shot.seconds);
            }
            if let Some(intro) = game.level().property("intro")
                && !(moment.is_briefed && BRIEFED_INTRO.holds(intro))
            {
                cards::intro(canvas, intro, shot.seconds);
            }
            if let Some(key) = &hud.locked {
                cards::locked(canvas, key, view_share / 2.0);
            }
            if let Some(hint) = game.hint() {
                messages::hint(canvas, hint, view_share / 2.0);
            }
            if let Some(text) = game.sign() {
                messages::sign(canvas, text, view_share);
            }
            if let Some(marks) = self.damage_marks.filter(|_| !facts.is_plain) {
                for blow in game.blows() {
                    marks.draw(canvas, blow, shot.eye.degrees(), view_share / 2.0);
                }
            }
        }
        if let Phase::Dying { progress } = game.phase() {
            cards::dying(canvas, progress);
        }
        match (style.hud, game.phase()) {
            (true, Phase::Playing | Phase::Dying { .. }) => self.draw_readout(canvas, &hud, fit),
            _ => draw_ending(canvas, facts, &hud),
        }
        view_share
    }

    /// A flash tints the original's bar, as its change of palette did. Ours keeps the middle clear to aim by.
    fn draw_readout(&self, canvas: &mut Canvas<'_>, hud: &Hud, fit: Fit) {
        let flash = |scale: f64| {
            hud.flash.map(|([red, green, blue], strength)| {
                faded([red, green, blue, 255], scale * strength)
            })
        };
        match &self.readout {
            Readout::Bar(bar) => {
                bar.draw(canvas.overlay, fit, hud);
                flash(1.0)
                    .into_iter()
                    .for_each(|colour| canvas.wash(colour));
            }
            Readout::Gauges => {
                flash(2.5)
                    .into_iter()
                    .for_each(|colour| canvas.vignette(colour));
                gauges::draw(canvas, hud);
            }
        }
    }
}

fn draw_hands(canvas: &mut Canvas<'_>, facts: &Facts<'_>, fit: Fit) {
    let (area, is_smooth) = match facts.game.profile().weapon_pose {
        WeaponPose::Held => (body::own_weapon(canvas.pixels), true),
        WeaponPose::OnStatusBar => (fit.weapon(), false),
    };
    canvas.overlay.set_smooth(is_smooth);
    if let Some(weapon) = facts.shot.weapon {
        canvas
            .overlay
            .blit(weapon, facts.stride.sway(area, canvas.pixels[1]));
    }
    if let Some(caption) = facts.shot.caption {
        canvas.overlay.blit(caption, area);
    }
}

fn draw_ending(canvas: &mut Canvas<'_>, facts: &Facts<'_>, hud: &Hud) {
    let counted = 1.0 - facts.moment.uncounted;
    let story = paragraphs(facts.game.endings());
    match facts.game.phase() {
        Phase::Playing | Phase::Dying { .. } => {}
        Phase::GameOver => cards::game_over(canvas, hud.score),
        Phase::Tally(tally) => cards::tally(
            canvas,
            &format!("Floor {} complete", tally.floor),
            &story,
            &tally,
            hud.score,
            counted,
        ),
        Phase::Victory(tally) => {
            cards::tally(canvas, "Victory!", &story, &tally, hud.score, counted);
        }
    }
}
