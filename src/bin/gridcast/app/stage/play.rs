//! A campaign, with each level in its own view.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridcast::{Campaign, Level, Scene};

use super::crawler::Crawler;
use super::{Flow, Kind, Request, Shooter, Source, Stage, StageContext};
use crate::app::input::{Action, Edge, MapControls};
use crate::app::notices::{Notices, plainly};
use crate::game::{Phase, Start};
use crate::stored::saves::{SaveFile, Slot, Waiting};
use crate::views::{ViewName, tell_once, unheeded};

enum Playing {
    Free(Box<Shooter>),
    Crawler(Box<Crawler>),
}

pub struct Play {
    source: Source,
    playing: Playing,
    /// The other view, as the player left it. It keeps what they carry there: weapons or gold.
    waiting: Option<Playing>,
    /// Why a save's other view did not open, until the player is told.
    untold: Option<anyhow::Error>,
    /// The level whose notes were last told.
    noted: Option<(ViewName, u32)>,
}

impl Source {
    /// Plays on from a save, in the view that it was made in.
    fn resume(&self, file: SaveFile) -> Result<Playing> {
        ensure!(
            self.view.is_none_or(|view| view == file.view()),
            "{}: it was saved in the other view",
            file.name().display()
        );
        Ok(match file.view() {
            ViewName::Free => {
                let game = file.read_game(self.campaign.clone(), self.pack.clone())?;
                Playing::Free(Shooter::resume(self, self.saves()?, game).into())
            }
            ViewName::Crawler => Playing::Crawler(Crawler::resume(self.clone(), file)?.into()),
        })
    }

    /// Plays on from a save, with the game that waits in its other view, if it has one.
    fn resume_both(&self, file: SaveFile) -> Result<(Playing, Result<Option<Playing>>)> {
        let (name, stored) = (file.name().to_owned(), file.waiting().cloned());
        let mut playing = self.resume(file)?;
        let Some(stored) = stored else {
            return Ok((playing, Ok(None)));
        };
        // Later saves hold it too, even if it cannot be opened now.
        playing.set_waiting(stored.clone());
        let open = || {
            let waiting = self.resume(stored.open(&name)?)?;
            ensure!(waiting.view() != playing.view(), "the save is damaged");
            Ok(waiting)
        };
        let waiting = self.may_mix_views().then(open).transpose();
        Ok((playing, waiting))
    }

    fn open(&self, level: Level, number: u32, skill: u32) -> Result<Playing> {
        Ok(match self.view_of(&level) {
            ViewName::Crawler => {
                Playing::Crawler(Crawler::new(self.clone(), level, number, skill)?.into())
            }
            ViewName::Free => {
                let start = Start {
                    level: number,
                    skill,
                    seed: self.host.seed(),
                    pack: self.pack.clone(),
                };
                Playing::Free(Shooter::new(self, start)?.into())
            }
        })
    }
}

impl Playing {
    fn stage(&self) -> &dyn Stage {
        match self {
            Self::Free(shooter) => &**shooter,
            Self::Crawler(crawler) => &**crawler,
        }
    }

    fn stage_mut(&mut self) -> &mut dyn Stage {
        match self {
            Self::Free(shooter) => &mut **shooter,
            Self::Crawler(crawler) => &mut **crawler,
        }
    }

    fn view(&self) -> ViewName {
        match self {
            Self::Free(_) => ViewName::Free,
            Self::Crawler(_) => ViewName::Crawler,
        }
    }

    /// The level's number, and the skill.
    fn progress(&self) -> [u32; 2] {
        match self {
            Self::Free(shooter) => [shooter.game().level_number(), shooter.game().skill()],
            Self::Crawler(crawler) => [crawler.quest.number(), crawler.quest.skill()],
        }
    }

    fn health(&self) -> u32 {
        match self {
            Self::Free(shooter) => shooter.game().hud().health,
            Self::Crawler(crawler) => crawler.quest.crawl.health(),
        }
    }

    fn set_health(&mut self, health: u32) {
        match self {
            Self::Free(shooter) => shooter.set_health(health),
            Self::Crawler(crawler) => crawler.set_health(health),
        }
    }

    fn as_waiting(&self) -> Result<Waiting> {
        match self {
            Self::Free(shooter) => shooter.as_waiting(),
            Self::Crawler(crawler) => crawler.as_waiting(),
        }
    }

    fn set_waiting(&mut self, waiting: Waiting) {
        match self {
            Self::Free(shooter) => shooter.set_waiting(waiting),
            Self::Crawler(crawler) => crawler.set_waiting(waiting),
        }
    }

    /// Goes on to a level with what the player carries. A failure changes nothing.
    fn enter(&mut self, level: Level, number: u32) -> Result<()> {
        match self {
            Self::Free(shooter) => shooter.go_to(number),
            Self::Crawler(crawler) => crawler.enter(level, number),
        }
    }
}

impl Play {
    /// `level` is the campaign's level `number`.
    pub fn new(source: Source, level: Level, number: u32, skill: u32) -> Result<Self> {
        let mut play = Self {
            playing: source.open(level, number, skill)?,
            source,
            waiting: None,
            untold: None,
            noted: None,
        };
        play.tell_notes();
        Ok(play)
    }

    /// A new game.
    pub fn open(source: Source, number: u32, skill: u32) -> Result<Self> {
        let level = source.campaign.level(number, skill)?;
        Self::new(source, level, number, skill)
    }

    /// A game that goes on from one of its saves.
    pub fn saved_in(source: Source, slot: Slot) -> Result<Self> {
        let (playing, waiting) = source.resume_both(source.saves()?.open(slot)?)?;
        let mut play = Self {
            playing,
            source,
            waiting: None,
            untold: None,
            noted: None,
        };
        play.take_up(waiting);
        Ok(play)
    }

    /// An edit to a level that the player has left must not cost them the whole save.
    fn take_up(&mut self, waiting: Result<Option<Playing>>) {
        (self.waiting, self.untold) = match waiting {
            Ok(waiting) => (waiting, None),
            Err(cause) => (
                None,
                Some(cause.context("what you carried in the other view is left out")),
            ),
        };
    }

    /// A level, if it is played in the other view.
    fn in_other_view(&self, number: u32, skill: u32) -> Result<Option<Level>> {
        if !self.source.may_mix_views() {
            return Ok(None);
        }
        let level = self.campaign().level(number, skill)?;
        Ok((self.source.view_of(&level) != self.playing.view()).then_some(level))
    }

    /// Takes the player, as hurt as they are, to a level in the other view.
    fn cross_to(&mut self, level: Level, number: u32) -> Result<()> {
        let [_, skill] = self.playing.progress();
        let left = self.playing.as_waiting()?;
        if let Some(waiting) = &mut self.waiting {
            waiting.enter(level, number)?;
        } else {
            self.waiting = Some(self.source.open(level, number, skill)?);
        }
        if let Some(mut next) = self.waiting.take() {
            next.set_health(self.playing.health());
            next.set_waiting(left);
            self.waiting = Some(self.replace(next));
        }
        Ok(())
    }

    fn replace(&mut self, next: Playing) -> Playing {
        match &mut self.playing {
            Playing::Free(shooter) => shooter.close_recording(),
            Playing::Crawler(crawler) => crawler.close_recording(),
        }
        std::mem::replace(&mut self.playing, next)
    }

    /// A failure changes nothing.
    fn resume(&mut self, file: SaveFile) -> Result<()> {
        let (playing, waiting) = self.source.resume_both(file)?;
        self.replace(playing);
        self.take_up(waiting);
        Ok(())
    }

    fn run(&mut self, elapsed: f64, context: &mut StageContext<'_>) -> Result<Flow> {
        let [_, skill] = self.playing.progress();
        let next = match &mut self.playing {
            Playing::Free(shooter) => match shooter.game().next_level() {
                Some(next) if shooter.read_tally(elapsed, context)? => next,
                Some(_) => return Ok(Flow::Continue),
                None => return shooter.advance(elapsed, context),
            },
            Playing::Crawler(crawler) => {
                match (
                    crawler.advance(elapsed, context)?,
                    crawler.quest.next_level(),
                ) {
                    (Flow::Over, Some(next)) => next,
                    (flow, _) => return Ok(flow),
                }
            }
        };
        match (self.in_other_view(next, skill)?, &mut self.playing) {
            (Some(level), _) => self.cross_to(level, next)?,
            (None, Playing::Free(shooter)) => shooter.leave_tally(context)?,
            (None, Playing::Crawler(crawler)) => crawler.enter(crawler.read(next, skill)?, next)?,
        }
        Ok(Flow::Continue)
    }

    /// Tells a map's maker what was guessed or passed over, once for each level.
    fn tell_notes(&mut self) {
        let (view, [number, _]) = (self.playing.view(), self.playing.progress());
        if self.noted.replace((view, number)) != Some((view, number)) {
            tell_once(self.level().notes());
            self.tell_unheeded();
        }
    }

    fn tell_unheeded(&self) {
        let (view, pack) = (self.playing.view(), self.source.pack.as_deref());
        if self.source.map.is_some() || pack.is_some() {
            tell_once(unheeded(self.campaign(), self.level(), view, pack));
        }
    }
}

impl Stage for Play {
    fn kind(&self) -> Kind {
        self.playing.stage().kind()
    }

    fn campaign(&self) -> &Campaign {
        self.playing.stage().campaign()
    }

    fn level(&self) -> &Level {
        self.playing.stage().level()
    }

    fn scene_mut(&mut self) -> Option<&mut Scene> {
        self.playing.stage_mut().scene_mut()
    }

    fn title(&self) -> &str {
        self.playing.stage().title()
    }

    fn music(&self) -> Option<&'static str> {
        self.playing.stage().music()
    }

    fn advance(&mut self, elapsed: f64, context: &mut StageContext<'_>) -> Result<Flow> {
        if let Some(cause) = self.untold.take() {
            context.notices.warn(plainly(&cause));
        }
        let flow = self.run(elapsed, context)?;
        self.tell_notes();
        Ok(flow)
    }

    fn draw(&mut self, request: Request<'_>) -> Result<()> {
        self.playing.stage_mut().draw(request)
    }

    fn act(&mut self, actions: &[Action], edge: Edge) {
        self.playing.stage_mut().act(actions, edge);
    }

    fn escape(&mut self) -> bool {
        self.playing.stage_mut().escape()
    }

    fn favour(&mut self, favours: super::Favours) {
        self.playing.stage_mut().favour(favours);
    }

    fn note_briefing(&mut self) {
        self.playing.stage_mut().note_briefing();
    }

    fn open_map(&mut self) -> Option<&mut MapControls> {
        self.playing.stage_mut().open_map()
    }

    fn release_all(&mut self) {
        self.playing.stage_mut().release_all();
    }

    fn aim(&mut self, counts: [f64; 2]) {
        self.playing.stage_mut().aim(counts);
    }

    fn point_at(&mut self, at: [f64; 2], size: [u32; 2]) {
        self.playing.stage_mut().point_at(at, size);
    }

    fn click(&mut self, at: [i32; 2], size: [u32; 2]) {
        self.playing.stage_mut().click(at, size);
    }

    fn whereabouts(&self) -> Option<String> {
        let view = match self.source.view {
            Some(ViewName::Free) => " --view free",
            Some(ViewName::Crawler) => " --view crawler",
            None => "",
        };
        Some(self.playing.stage().whereabouts()? + view)
    }

    fn sources(&self) -> Vec<PathBuf> {
        self.playing.stage().sources()
    }

    fn reload(&mut self) -> Result<()> {
        self.playing.stage_mut().reload()?;
        self.source.set_campaign(self.campaign().clone());
        if self.source.view_of(self.level()) != self.playing.view() {
            let [number, skill] = self.playing.progress();
            self.begin(number, skill)?;
        }
        self.tell_unheeded();
        Ok(())
    }

    fn begin(&mut self, number: u32, skill: u32) -> Result<()> {
        match self.in_other_view(number, skill)? {
            Some(level) => _ = self.replace(self.source.open(level, number, skill)?),
            None => self.playing.stage_mut().begin(number, skill)?,
        }
        self.waiting = None;
        Ok(())
    }

    fn source(&self) -> Option<&Source> {
        Some(&self.source)
    }

    fn is_decided(&self) -> bool {
        match &self.playing {
            Playing::Free(it) => matches!(it.game().phase(), Phase::GameOver | Phase::Victory(_)),
            Playing::Crawler(crawler) => crawler.is_decided(),
        }
    }

    fn save(&mut self, slot: Slot) -> Result<()> {
        self.playing.stage_mut().save(slot)
    }

    fn load(&mut self, slot: Slot) -> Result<()> {
        self.resume(self.source.saves()?.open(slot)?)
    }

    fn load_file(&mut self, name: &Path, bytes: &[u8], notices: &mut Notices) -> Result<()> {
        self.resume(SaveFile::new(name, bytes.into())?)?;
        let kept = self.source.saves().and_then(|saves| saves.keep(bytes));
        notices.check(kept.context("the save is loaded, but not kept"));
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        self.playing.stage_mut().finish()
    }
}
