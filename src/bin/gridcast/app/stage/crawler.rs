//! The crawler view, played live.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use gridcast::{Campaign, Level, Scene};

use super::epilogue::Epilogue;
use super::honours::{self, Outcome};
use super::{Flow, Kind, Request, Source, Stage, StageContext};
use super::{campaign_title, crawl_view, feet_of, stamp};
use crate::app::input::{Action, Edge, MapControls};
use crate::console;
use crate::crawl::{Command, Input, Options, Quest};
use crate::stored::recording::CrawlRecording;
use crate::stored::saves::{SaveFile, Slot, Standing, Waiting};
use crate::ui::{Canvas, Subject, score_table};

/// Seconds between writes of a recording, so that a killed program loses little of it.
const RECORDING_INTERVAL: f64 = 5.0;

/// It is over when its level is left by an exit, and [`Play`](super::Play) then goes on.
pub struct Crawler {
    source: Source,
    pub quest: Quest,
    map: MapControls,
    recording: Option<CrawlRecording>,
    /// Seconds since the recording was last written.
    unwritten: f64,
    /// The level whose start is saved already, or need not be.
    saved_level: Option<u32>,
    is_stirred: bool,
    /// Whether anything was pressed since the last frame.
    is_pressed: bool,
    /// `None` until the game is won.
    epilogue: Option<Epilogue>,
    /// It goes into each save.
    waiting: Option<Waiting>,
}

impl Crawler {
    /// `level` is the campaign's level `number`.
    pub fn new(source: Source, level: Level, number: u32, skill: u32) -> Result<Self> {
        let quest = Quest::new(
            source.campaign.clone(),
            options(&source),
            level,
            number,
            skill,
        )?;
        let has_room = (source.saves()).is_ok_and(|saves| saves.has_room_for_new_game(number));
        let mut crawler = Self::playing(source, quest);
        crawler.saved_level.take_if(|_| has_room);
        // A path that cannot be written is refused before anyone has played.
        crawler.finish().context("--record")?;
        Ok(crawler)
    }

    /// Plays on from a save of this view.
    pub fn resume(source: Source, file: SaveFile) -> Result<Self> {
        let resume = |state| Quest::resume(source.campaign.clone(), options(&source), state);
        let quest = file.read_crawl(resume)?;
        Ok(Self::playing(source, quest))
    }

    fn playing(source: Source, quest: Quest) -> Self {
        Self {
            source,
            saved_level: Some(quest.number()),
            quest,
            map: MapControls::default(),
            recording: None,
            unwritten: 0.0,
            is_stirred: false,
            is_pressed: false,
            epilogue: None,
            waiting: None,
        }
    }

    /// Reads a level afresh, and the campaign's own file with it.
    pub fn read(&self, number: u32, skill: u32) -> Result<Level> {
        Ok(self.source.reopen()?.level(number, skill)?)
    }

    /// Goes on to the campaign's level `number`. A failure changes nothing.
    pub fn enter(&mut self, level: Level, number: u32) -> Result<()> {
        self.quest.enter(level, number)?;
        (self.map, self.saved_level) = Default::default();
        if let Some(recording) = &mut self.recording {
            recording.push(Command::GoOn);
        }
        Ok(())
    }

    fn standing(&self) -> Standing<'_> {
        let quest = &self.quest;
        Standing {
            campaign: quest.campaign().name(),
            level: quest.number(),
            level_name: quest.crawl.level().name(),
            skill: quest.skill(),
            seconds: quest.crawl.tally().seconds,
            health: quest.crawl.health(),
        }
    }

    pub fn as_waiting(&self) -> Result<Waiting> {
        Waiting::crawl(self.standing(), &self.quest.state())
    }

    pub fn set_waiting(&mut self, waiting: Waiting) {
        self.waiting = Some(waiting);
    }

    /// For a player who comes from a level in the other view.
    pub fn set_health(&mut self, health: u32) {
        self.quest.crawl.set_health(health);
        self.saved_level = None;
    }

    /// Writes the recording so far, since what follows does not continue it. Play goes on even if
    /// that fails.
    pub fn close_recording(&mut self) {
        if let Err(cause) = self.finish() {
            console::tell(format_args!("{cause:#}"));
        }
        self.recording = None;
    }

    fn play(&mut self, elapsed: f64, context: &mut StageContext<'_>) -> Result<()> {
        let number = self.quest.number();
        if self.quest.crawl.is_under_way() {
            if self.saved_level.replace(number) != Some(number) {
                context.notices.check(self.save(Slot::LevelStart));
            }
            if self.source.record_to.is_some() && self.recording.is_none() {
                self.recording = Some(CrawlRecording::new(&self.quest));
            }
        }
        let recording = &mut self.recording;
        let record = |command| recording.iter_mut().for_each(|it| it.push(command));
        (self.quest).advance(Duration::from_secs_f64(elapsed), record)?;
        if let Some(cause) = self.quest.take_mishap() {
            context.notices.check::<()>(Err(cause));
        }
        if self.quest.number() != number {
            self.map = MapControls::default();
        }
        self.unwritten += elapsed;
        if self.unwritten >= RECORDING_INTERVAL {
            self.unwritten = 0.0;
            context.notices.check(self.finish());
        }
        Ok(())
    }

    /// Enters a game that is won among the high scores, and says whether the player has read its
    /// ending and them.
    fn read_epilogue(&mut self, elapsed: f64, context: &mut StageContext<'_>) -> bool {
        let (source, quest) = (&self.source, &self.quest);
        let epilogue = self.epilogue.get_or_insert_with(|| {
            let outcome = Outcome {
                campaign: quest.campaign(),
                score: quest.crawl.kit().gold,
                level: quest.number(),
                level_name: quest.crawl.level().name(),
                skill: quest.skill(),
                is_victory: true,
            };
            let saves = context.notices.check(source.saves());
            let enter = |saves| honours::enter(&*source.host, &saves, &outcome, context.notices);
            Epilogue::new(0, saves.and_then(enter))
        });
        epilogue.advance(elapsed, self.is_pressed && quest.crawl.is_finished())
    }

    /// An ending covers the map, and takes every press.
    fn shows_map(&self) -> bool {
        self.map.is_open() && self.quest.crawl.is_under_way()
    }
}

fn options(source: &Source) -> Options {
    Options {
        pieces: source.pieces.clone(),
        pack: source.pack.clone(),
    }
}

fn input(action: Action) -> Option<Input> {
    Some(match action {
        Action::Forward => Input::Forward,
        Action::Back => Input::Back,
        Action::StepLeft => Input::StepLeft,
        Action::StepRight => Input::StepRight,
        Action::TurnLeft | Action::CrawlerTurnLeft => Input::TurnLeft,
        Action::TurnRight | Action::CrawlerTurnRight => Input::TurnRight,
        Action::Use => Input::Use,
        Action::Fire => Input::Attack,
        _ => return None,
    })
}

impl Stage for Crawler {
    fn kind(&self) -> Kind {
        Kind::Crawler
    }

    fn campaign(&self) -> &Campaign {
        self.quest.campaign()
    }

    fn level(&self) -> &Level {
        self.quest.crawl.level()
    }

    fn scene_mut(&mut self) -> Option<&mut Scene> {
        Some(self.quest.crawl.scene_mut())
    }

    fn title(&self) -> &str {
        // A lone map goes by its own name.
        match &self.source.map {
            Some(map) if self.level().sources().first() == Some(map) => self.level().name(),
            _ => campaign_title(self.campaign()),
        }
    }

    fn advance(&mut self, elapsed: f64, context: &mut StageContext<'_>) -> Result<Flow> {
        // With no HUD the level waits as it spawned, which is what `render` draws.
        if context.style.hud || self.is_stirred {
            self.play(elapsed, context)?;
        }
        crawl_view::hear(&mut self.quest.crawl, context);
        crawl_view::pan(&self.quest.crawl, &mut self.map, elapsed, context);
        let is_over = if self.quest.is_won() {
            self.read_epilogue(elapsed, context)
        } else {
            self.quest.crawl.is_finished()
        };
        self.is_pressed = false;
        Ok(if is_over { Flow::Over } else { Flow::Continue })
    }

    fn draw(&mut self, request: Request<'_>) -> Result<()> {
        let scores = self.epilogue.as_ref().and_then(Epilogue::scores);
        let Some(table) = scores.filter(|_| request.instead.is_none()) else {
            return crawl_view::draw(&self.quest.crawl, &self.map, request);
        };
        let rest = request.on_top;
        let on_top = &|canvas: &mut Canvas<'_>| {
            score_table::draw_as_ending(canvas, self.title(), table);
            rest(canvas);
        };
        let request = Request {
            instead: Some(Subject::World),
            on_top,
            draw: request.draw,
            ..request
        };
        crawl_view::draw(&self.quest.crawl, &self.map, request)
    }

    fn act(&mut self, actions: &[Action], edge: Edge) {
        let crawl = &mut self.quest.crawl;
        if (crawl.is_under_way() || edge == Edge::Released) && self.map.act(actions, edge) {
            return;
        }
        self.is_stirred = true;
        self.is_pressed |= edge == Edge::Pressed && actions.iter().any(|&it| input(it).is_some());
        // A key may stand for several actions, of which the crawler's own comes first.
        let known = actions.iter().filter(|&&action| input(action).is_some());
        let chosen = known.max_by_key(|action| action.is_crawlers());
        match (chosen.copied().and_then(input), edge) {
            (Some(input), Edge::Pressed) => crawl.press(input),
            (Some(input), Edge::Released) => crawl.release(input),
            (None, _) => {}
        }
    }

    fn favour(&mut self, favours: super::Favours) {
        (self.quest.crawl).favour(favours.is_unhurt, favours.has_all_keys);
    }

    fn release_all(&mut self) {
        self.map.release_all();
        self.quest.crawl.release_all();
    }

    fn open_map(&mut self) -> Option<&mut MapControls> {
        self.shows_map().then_some(&mut self.map)
    }

    fn point_at(&mut self, at: [f64; 2], size: [u32; 2]) {
        self.map.point_at(at, size);
    }

    fn click(&mut self, at: [i32; 2], size: [u32; 2]) {
        (self.is_stirred, self.is_pressed) = (true, true);
        if self.shows_map() {
            self.map.grab();
        } else {
            self.quest.crawl.click(at, size);
        }
    }

    fn whereabouts(&self) -> Option<String> {
        let (number, player) = (self.quest.number(), self.quest.crawl.player());
        let ([x, y], degrees) = (player.position(), player.degrees());
        let feet = feet_of(player, self.level());
        Some(format!("--level {number} --at {x},{y},{degrees}{feet}"))
    }

    fn sources(&self) -> Vec<PathBuf> {
        self.quest.crawl.sources()
    }

    fn reload(&mut self) -> Result<()> {
        let campaign = self.source.reopen()?;
        let written = self.finish();
        self.quest.reload(campaign.clone())?;
        self.source.set_campaign(campaign);
        self.recording = None;
        if let Err(cause) = written {
            console::tell(format_args!("{cause:#}"));
        }
        Ok(())
    }

    fn begin(&mut self, number: u32, skill: u32) -> Result<()> {
        let mut source = self.source.clone();
        source.set_campaign(source.reopen()?);
        let level = source.campaign.level(number, skill)?;
        let fresh = Self::new(source, level, number, skill)?;
        self.close_recording();
        *self = fresh;
        Ok(())
    }

    fn is_decided(&self) -> bool {
        self.quest.is_won()
    }

    fn save(&mut self, slot: Slot) -> Result<()> {
        ensure!(
            self.quest.crawl.is_under_way(),
            "a game can be saved only during play"
        );
        let host = self.source.host.clone();
        let (stamp, waiting) = (stamp(self, &*host), self.waiting.clone());
        let (standing, state) = (self.standing(), self.quest.state());
        (self.source.saves()?).write_crawl(slot, standing, &state, stamp, waiting)
    }

    fn finish(&mut self) -> Result<()> {
        let Some(path) = &self.source.record_to else {
            return Ok(());
        };
        let storage = self.source.host.storage();
        let file = match &mut self.recording {
            Some(recording) => recording.file(&self.quest)?,
            // An older recording stays until there is play to replace it with.
            None if storage.is_file(path) || !self.quest.crawl.is_under_way() => return Ok(()),
            None => CrawlRecording::new(&self.quest).file(&self.quest)?,
        };
        storage.replace(path, &file)
    }
}
