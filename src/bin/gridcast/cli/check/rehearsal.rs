//! Begins a level as play would, draws its first frame and loads its sounds.

use std::collections::HashSet;

use anyhow::Result;
use gridcast::{Campaign, Level, Renderer};

use super::Args;
use crate::check::rules::Rules;
use crate::crawl::{Crawl, Options};
use crate::game::{Game, Presenter, Start};
use crate::profile::Profile;
use crate::things::file_of;
use crate::{sound, ui};

/// No limit on a level depends on the frame's size.
const FRAME_SIZE: [u32; 2] = [160, 100];

pub struct Rehearsal<'a> {
    campaign: &'a Campaign,
    args: &'a Args,
    renderer: Renderer,
    /// The packs' sounds that have been loaded for an earlier level.
    heard: HashSet<String>,
}

impl<'a> Rehearsal<'a> {
    pub fn new(campaign: &'a Campaign, args: &'a Args) -> Self {
        Self {
            campaign,
            args,
            renderer: Renderer::cpu(),
            heard: HashSet::new(),
        }
    }

    /// Fails if play could not begin, and else lists what cannot be drawn or heard.
    pub fn run(&mut self, level: &Level, number: u32, rules: &Rules) -> Result<Vec<String>> {
        let drawn = match rules {
            Rules::Free(_) => self.draw_free(number)?,
            Rules::Crawler(_) => self.draw_crawler(level)?,
        };
        let undrawn = drawn
            .err()
            .map(|cause| format!("{}: the level cannot be drawn: {cause}", file_of(level)));
        Ok(undrawn
            .into_iter()
            .chain(self.listen(level, rules))
            .collect())
    }

    fn draw_free(&mut self, number: u32) -> Result<Result<(), gridcast::Error>> {
        let start = Start {
            level: number,
            skill: self.args.map.skill(),
            seed: 0,
            pack: self.args.pack.clone(),
        };
        let mut game = Game::new(self.campaign.clone(), start)?;
        let shot = Presenter::default().show(&mut game, 0.0, 0)?;
        // The gauges' pictures take room in the scene too.
        ui::Kit::add_to(game.scene_mut())?;
        let (level, [width, height]) = (game.level(), FRAME_SIZE);
        let view = level.view(width, height, shot.eye, level.look());
        let view = view.with_sprites(&shot.sprites);
        Ok(self.renderer.render(level.scene(), &view).map(drop))
    }

    fn draw_crawler(&mut self, level: &Level) -> Result<Result<(), gridcast::Error>> {
        let options = Options {
            pieces: self.args.view.pieces.clone(),
            pack: self.args.pack.clone(),
        };
        let crawl = Crawl::open(level.clone(), options)?;
        let (level, picture) = (crawl.level(), crawl.frame(FRAME_SIZE, level.look()));
        Ok(self
            .renderer
            .render(level.scene(), &picture.view(level))
            .map(drop))
    }

    fn listen(&mut self, level: &Level, rules: &Rules) -> Vec<String> {
        // Whatever is wrong with the original's own sounds is among the level's notes.
        let has_own_sounds = Profile::of(self.campaign).has_own_packs;
        let music = has_own_sounds.then(|| sound::music_fault(self.campaign, level));
        let mut faults = Vec::from_iter(music.flatten());
        let pack = match rules {
            Rules::Free(pack) => Some(&**pack),
            Rules::Crawler(rules) => rules.pack(),
        };
        if let Some(pack) = pack.filter(|pack| !pack.sources.is_empty()) {
            let names = pack.sound_names().into_iter();
            let names = names.filter(|name| has_own_sounds || name.parse::<u32>().is_err());
            let names = names.filter(|&name| self.heard.insert(name.into()));
            faults.extend(sound::effect_faults(self.campaign, &pack.files, names));
        }
        faults
    }
}
