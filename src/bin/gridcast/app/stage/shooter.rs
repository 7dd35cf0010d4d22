//! The game, played live.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use gridcast::{Campaign, Level, Scene};

use super::epilogue::Epilogue;
use super::honours::{self, Outcome};
use super::steering::Steering;
use super::{Flow, Kind, Request, Source, Stage, StageContext, campaign_title, feet_of, stamp};
use crate::app::input::{Action, Edge, MapControls};
use crate::console;
use crate::game::{Clock, Command, Game, Phase, Start};
use crate::host::Host;
use crate::stored::recording::Recorder;
use crate::stored::saves::{Saves, Slot, Waiting};
use crate::ui::{Canvas, Moment, Screen, Subject, score_table};

/// How long a tally takes to count up, and how often it clicks, in seconds.
const COUNTING: f64 = 1.2;
const COUNTING_CLICK: f64 = 0.08;
/// How long the data's loading card shows, in seconds.
const LOADING: f64 = 1.0;
/// Ticks between writes of a recording, so that a killed program loses little of it.
const RECORDING_INTERVAL: u32 = 350;

pub struct Shooter {
    host: Rc<dyn Host>,
    /// Where the campaign came from, if it is not built in.
    map: Option<PathBuf>,
    pack: Option<PathBuf>,
    saves: Saves,
    record_to: Option<PathBuf>,
    run: Run,
}

/// All that a new game or a load replaces.
struct Run {
    game: Game,
    screen: Screen,
    clock: Clock,
    steering: Steering,
    recorder: Option<Recorder>,
    ticks: u32,
    /// The level whose start is saved already, or need not be.
    saved_level: Option<u32>,
    /// The level whose `intro` a menu has shown.
    briefed_level: Option<u32>,
    /// How long a tally or an ending has been showing.
    card_seconds: f64,
    map: MapControls,
    /// The level whose loading card has been shown, and for how long.
    loading: (u32, f64),
    /// It is there once the game has ended.
    epilogue: Option<Epilogue>,
    /// It goes into each save.
    waiting: Option<Waiting>,
}

impl Run {
    fn new(game: Game, saved_level: Option<u32>) -> Self {
        let (screen, clock, steering) = Default::default();
        Self {
            game,
            screen,
            clock,
            steering,
            recorder: None,
            ticks: 0,
            saved_level,
            briefed_level: None,
            card_seconds: 0.0,
            map: MapControls::default(),
            loading: (0, 0.0),
            epilogue: None,
            waiting: None,
        }
    }

    /// How far through its loading card the level is, while that shows. A new life has none.
    fn loaded_share(&mut self) -> Option<f64> {
        if self.loading.0 != self.game.level_number() {
            let has_card = self.game.profile().status_bar.is_some()
                && self.screen.has_loading_card(&mut self.game);
            self.loading = (
                self.game.level_number(),
                if has_card { 0.0 } else { LOADING },
            );
        }
        Some(self.loading.1 / LOADING).filter(|&share| share < 1.0)
    }

    /// What shows when no menu does.
    fn subject(&mut self, has_hud: bool) -> Subject {
        let is_in_level = matches!(self.game.phase(), Phase::Playing | Phase::Dying { .. });
        match (self.loaded_share(), &self.epilogue) {
            (_, Some(epilogue)) if epilogue.scores().is_some() => Subject::World,
            (_, Some(epilogue)) => epilogue.page().map_or(Subject::Play, Subject::EndingPage),
            (Some(share), _) if has_hud && is_in_level => Subject::Loading(share),
            _ if self.map.is_open() && is_in_level => Subject::Map,
            _ => Subject::Play,
        }
    }

    /// Counts a card up, and says whether the player has dismissed it.
    fn read_card(&mut self, elapsed: f64, context: &StageContext<'_>) -> bool {
        let (is_pressed, before) = (self.steering.discard(), self.card_seconds);
        // Someone who is still firing as the card comes up is not answering it.
        let is_skipped = is_pressed && before > 0.3;
        self.card_seconds = if is_skipped {
            before.max(COUNTING)
        } else {
            before + elapsed
        };
        if let (Phase::Tally(tally) | Phase::Victory(tally), true) =
            (self.game.phase(), before < COUNTING)
        {
            let is_perfect = [tally.kills, tally.secrets, tally.treasures]
                .iter()
                .any(|&percent| percent >= 100);
            match self.card_seconds {
                COUNTING.. if is_perfect => context.audio.play("tally_perfect", None),
                COUNTING.. => context.audio.play(
                    if tally.bonus > 0 {
                        "tally_done"
                    } else {
                        "tally_none"
                    },
                    None,
                ),
                now if now % COUNTING_CLICK < elapsed => context.audio.play("tally_tick", None),
                _ => {}
            }
        }
        is_pressed && before >= COUNTING
    }
}

impl Shooter {
    pub(super) fn new(source: &Source, start: Start) -> Result<Self> {
        let saves = source.saves()?;
        let pack = start.pack.clone();
        let run = Self::first_run(Game::new(source.campaign.clone(), start)?, &saves);
        let mut shooter = Self {
            host: source.host.clone(),
            map: source.map.clone(),
            pack,
            saves,
            record_to: source.record_to.clone(),
            run,
        };
        // A path that cannot be written is refused before anyone has played.
        shooter.finish().context("--record")?;
        Ok(shooter)
    }

    /// Plays on from a game that was saved.
    pub(super) fn resume(source: &Source, saves: Saves, game: Game) -> Self {
        let level = game.level_number();
        Self {
            host: source.host.clone(),
            map: source.map.clone(),
            pack: source.pack.clone(),
            saves,
            record_to: source.record_to.clone(),
            run: Run::new(game, Some(level)),
        }
    }

    /// A new game can be had again, so its start does not displace the save of a later level.
    fn first_run(game: Game, saves: &Saves) -> Run {
        let saved_level = Some(game.level_number()).filter(|&it| !saves.has_room_for_new_game(it));
        Run::new(game, saved_level)
    }

    fn tick(&mut self, command: Command, context: &mut StageContext<'_>) -> Result<()> {
        let run = &mut self.run;
        let level = run.game.level_number();
        if run.game.is_at_level_start() && run.saved_level.replace(level) != Some(level) {
            context.notices.check(self.save(Slot::LevelStart));
        }
        let run = &mut self.run;
        if self.record_to.is_some() && run.recorder.is_none() {
            run.recorder = Some(Recorder::new(&run.game)?);
        }
        let serial = run.game.serial();
        run.game.tick(command)?;
        if let Some(recorder) = &mut run.recorder {
            recorder.push(command);
        }
        context.audio.hear(&run.game);
        if run.game.serial() != serial {
            (run.steering, run.map, run.card_seconds) = Default::default();
        }
        run.ticks += 1;
        if run.ticks.is_multiple_of(RECORDING_INTERVAL) {
            context.notices.check(self.finish());
        }
        Ok(())
    }

    /// Lets a tally show for some seconds, and says whether the player has dismissed it.
    pub(super) fn read_tally(
        &mut self,
        elapsed: f64,
        context: &mut StageContext<'_>,
    ) -> Result<bool> {
        let run = &mut self.run;
        let is_dismissed = run.read_card(elapsed, context);
        // Ticks go on meanwhile, so that a recording shows the tally too.
        let waiting = run.clock.advance(elapsed, run.game.tick_seconds()) + u32::from(is_dismissed);
        (0..waiting).try_for_each(|_| self.tick(Command::default(), context))?;
        Ok(is_dismissed)
    }

    /// Shows the game's last card and all that follows it. The score is kept at once, in case the
    /// player quits there.
    fn read_ending(&mut self, elapsed: f64, context: &mut StageContext<'_>) -> Flow {
        let run = &mut self.run;
        let is_dismissed = run.read_card(elapsed, context);
        let epilogue = run.epilogue.get_or_insert_with(|| {
            let game = &mut run.game;
            let is_victory = matches!(game.phase(), Phase::Victory(_));
            let pages = if is_victory {
                run.screen.add_ending_pages(game)
            } else {
                0
            };
            let outcome = Outcome {
                campaign: game.campaign(),
                score: game.hud().score,
                level: game.level_number(),
                level_name: game.level().name(),
                skill: game.skill(),
                is_victory,
            };
            Epilogue::new(
                pages,
                honours::enter(&*self.host, &self.saves, &outcome, context.notices),
            )
        });
        if epilogue.advance(elapsed, is_dismissed) {
            Flow::Over
        } else {
            Flow::Continue
        }
    }

    pub(super) fn leave_tally(&mut self, context: &mut StageContext<'_>) -> Result<()> {
        let press = Command {
            operate: true,
            ..Command::default()
        };
        self.tick(press, context)
    }

    pub(super) fn game(&self) -> &Game {
        &self.run.game
    }

    /// Takes the game up again at a level, after others that were played in the crawler view.
    pub(super) fn go_to(&mut self, level: u32) -> Result<()> {
        let run = &mut self.run;
        run.game.go_to(level)?;
        (run.steering, run.map, run.card_seconds) = Default::default();
        Ok(())
    }

    pub(super) fn as_waiting(&self) -> Result<Waiting> {
        Waiting::game(self.game())
    }

    pub(super) fn set_waiting(&mut self, waiting: Waiting) {
        self.run.waiting = Some(waiting);
    }

    pub(super) fn set_health(&mut self, health: u32) {
        self.run.game.set_health(health);
        // The level is no longer as a new game would begin it.
        self.run.saved_level = None;
    }

    /// Writes the recording so far, since what follows does not continue it. Play goes on even if
    /// that fails.
    pub(super) fn close_recording(&mut self) {
        if let Err(cause) = self.finish() {
            console::tell(format_args!("{cause:#}"));
        }
        self.run.recorder = None;
    }

    /// The file of what has been recorded, if anything has.
    fn recording(&self) -> Result<Option<Vec<u8>>> {
        let recorder = self.run.recorder.as_ref();
        recorder.map(|it| it.to_bytes(&self.run.game)).transpose()
    }

    fn write_recording(&self, bytes: &[u8]) -> Result<()> {
        let mut path = self.record_to.iter();
        path.try_for_each(|path| self.host.storage().replace(path, bytes))
    }

    fn replace_run(&mut self, run: Run) {
        self.close_recording();
        self.run = run;
    }
}

impl Stage for Shooter {
    fn kind(&self) -> Kind {
        Kind::Shooter
    }

    fn campaign(&self) -> &Campaign {
        self.run.game.campaign()
    }

    fn level(&self) -> &Level {
        self.run.game.level()
    }

    fn scene_mut(&mut self) -> Option<&mut Scene> {
        Some(self.run.game.scene_mut())
    }

    fn music(&self) -> Option<&'static str> {
        self.run.game.music()
    }

    fn advance(&mut self, elapsed: f64, context: &mut StageContext<'_>) -> Result<Flow> {
        let run = &mut self.run;
        let (bindings, player) = (&context.settings.controls, run.game.player().position());
        (run.map).advance(elapsed, context.input, bindings, run.game.level(), player);
        let input = &run.map.leave_to_play(context.input, bindings);
        match run.game.phase() {
            Phase::GameOver | Phase::Victory(_) => return Ok(self.read_ending(elapsed, context)),
            Phase::Tally(_) => {
                if self.read_tally(elapsed, context)? {
                    self.leave_tally(context)?;
                }
                return Ok(Flow::Continue);
            }
            Phase::Dying { .. } => _ = run.steering.discard(),
            Phase::Playing if context.style.hud && run.loaded_share().is_some() => {
                run.loading.1 += if run.steering.discard() {
                    LOADING
                } else {
                    elapsed
                };
                return Ok(Flow::Continue);
            }
            // With no HUD the level waits as it spawned, which is what `render` draws.
            Phase::Playing if !context.style.hud && run.ticks == 0 && !run.steering.has_news() => {
                return Ok(Flow::Continue);
            }
            Phase::Playing => {
                let (settings, level) = (context.settings, run.game.level());
                (run.steering).look(elapsed, input, settings, context.style, level);
            }
        }
        let due = run.clock.advance(elapsed, run.game.tick_seconds());
        for _ in 0..due.max(u32::from(run.ticks == 0)) {
            let command = self
                .run
                .steering
                .command(input, context.settings, &self.run.game.hud());
            self.tick(command, context)?;
            if !matches!(self.run.game.phase(), Phase::Playing | Phase::Dying { .. }) {
                break;
            }
        }
        Ok(Flow::Continue)
    }

    fn draw(&mut self, request: Request<'_>) -> Result<()> {
        let run = &mut self.run;
        let subject = run.subject(request.style.hud);
        run.screen.map.clone_from(run.map.view());
        let moment = Moment {
            fraction: run.clock.fraction(),
            pending_turn: run.steering.pending_turn(),
            pitch: run.steering.pitch,
            crouch: run.steering.crouch,
            uncounted: (1.0 - run.card_seconds / COUNTING).max(0.0),
            card_seconds: run.card_seconds,
            is_briefed: run.briefed_level == Some(run.game.level_number()),
            subject: request.instead.unwrap_or(subject),
        };
        let scores = (run.epilogue.as_ref())
            .and_then(|it| Some((it.scores()?, campaign_title(run.game.campaign()).to_owned())))
            .filter(|_| request.instead.is_none());
        let on_top = |canvas: &mut Canvas<'_>| {
            if let Some((table, game)) = &scores {
                score_table::draw_as_ending(canvas, game, table);
            }
            (request.on_top)(canvas);
        };
        run.screen.compose(
            &mut run.game,
            request.size,
            request.style,
            &moment,
            on_top,
            request.draw,
        )
    }

    fn act(&mut self, actions: &[Action], edge: Edge) {
        // A card covers the map, and takes every press.
        let is_playing = self.run.game.phase() == Phase::Playing;
        if (is_playing || edge == Edge::Released) && self.run.map.act(actions, edge) {
            return;
        }
        for &action in actions.iter().filter(|_| edge == Edge::Pressed) {
            self.run.steering.tap(action);
            self.run.epilogue.iter_mut().for_each(|it| it.tap(action));
        }
    }

    fn escape(&mut self) -> bool {
        (self.run.epilogue.as_mut()).is_some_and(Epilogue::leave_pages)
    }

    fn favour(&mut self, favours: super::Favours) {
        (self.run.game).favour(favours.is_unhurt, favours.has_all_keys);
    }

    fn release_all(&mut self) {
        self.run.map.release_all();
        self.run.steering.discard();
    }

    fn note_briefing(&mut self) {
        self.run.briefed_level = Some(self.run.game.level_number());
    }

    fn open_map(&mut self) -> Option<&mut MapControls> {
        let is_playing = self.run.game.phase() == Phase::Playing;
        Some(&mut self.run.map).filter(|map| map.is_open() && is_playing)
    }

    fn aim(&mut self, counts: [f64; 2]) {
        if !self.run.map.aim(counts) {
            self.run.steering.aim(counts);
        }
    }

    fn whereabouts(&self) -> Option<String> {
        let game = &self.run.game;
        let eye = game.level().eye(game.player());
        let ([x, y], degrees) = (eye.position(), eye.degrees().rem_euclid(360.0));
        Some(format!(
            "--level {} --at {x:.4},{y:.4},{degrees:.3}{}",
            game.level_number(),
            feet_of(eye, game.level())
        ))
    }

    fn sources(&self) -> Vec<PathBuf> {
        self.run.game.sources()
    }

    fn reload(&mut self) -> Result<()> {
        let campaign = match &self.map {
            Some(path) => Campaign::open_in(&self.host.files(), path)?,
            None => self.campaign().clone(),
        };
        let recording = self.recording()?;
        self.run.game.reload(campaign)?;
        (self.run.recorder, self.run.epilogue) = (None, None);
        if let Err(cause) = recording.map_or(Ok(()), |bytes| self.write_recording(&bytes)) {
            console::tell(format_args!("{cause:#}"));
        }
        Ok(())
    }

    fn begin(&mut self, level: u32, skill: u32) -> Result<()> {
        let start = Start {
            level,
            skill,
            seed: self.host.seed(),
            pack: self.pack.clone(),
        };
        self.replace_run(Self::first_run(
            Game::new(self.campaign().clone(), start)?,
            &self.saves,
        ));
        Ok(())
    }

    fn save(&mut self, slot: Slot) -> Result<()> {
        ensure!(
            matches!(self.run.game.phase(), Phase::Playing),
            "a game can be saved only during play"
        );
        let host = self.host.clone();
        let stamp = stamp(self, &*host);
        let Run { game, waiting, .. } = &self.run;
        self.saves.write_game(slot, game, stamp, waiting.clone())
    }

    fn finish(&mut self) -> Result<()> {
        let Some(path) = &self.record_to else {
            return Ok(());
        };
        match self.recording()? {
            Some(bytes) => self.write_recording(&bytes),
            // An older recording stays until there is play to replace it with.
            None if self.host.storage().is_file(path) => Ok(()),
            None => self.write_recording(&Recorder::new(self.game())?.to_bytes(self.game())?),
        }
    }
}
