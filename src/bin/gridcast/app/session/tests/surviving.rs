//! A session goes on, and says why, whatever is done to its files or refused of its frames.

use std::cell::Cell;

use anyhow::bail;
use gridcast::{Campaign, Level, Overlay, View};

use super::*;
use crate::app::stage::Request;
use crate::app::testing::{CAMPAIGN, CAMPAIGN_PATH, MAP, MAP_PATH};
use crate::ui::Subject;

const SIZE: [u32; 2] = [160, 100];

impl Player {
    fn complaint(&self) -> &str {
        self.session.notices.broken_level.as_deref().unwrap_or("")
    }

    fn can_walk(&mut self) -> bool {
        let before = self.place();
        self.hold("S", 0.05);
        self.place() != before
    }
}

#[test]
fn a_folder_that_is_removed_and_made_again_is_taken_up() {
    let mut player = Player::under_way();
    let storage = player.host.storage.clone();
    storage.remove("keep");
    player.wait(0.3);
    assert!(player.complaint().contains("campaign.toml"));
    assert!(player.can_walk());
    player.frame(SIZE);

    storage.put(CAMPAIGN_PATH, CAMPAIGN);
    storage.put(MAP_PATH, format!("name = Again\n{MAP}"));
    player.wait(0.3);
    assert_eq!(player.complaint(), "");
    assert_eq!(player.session.stage.level().name(), "Again");
}

#[test]
fn a_level_that_waits_for_a_file_it_never_had_loads_once_that_is_there() {
    let mut player = Player::under_way();
    let storage = player.host.storage.clone();
    let legend = "[pictures]\nmine = art/walls/brick.png\n[legend]\nB = wall mine";
    storage.put(MAP_PATH, MAP.replace("[legend]", legend).replace('#', "B"));
    player.wait(0.3);
    assert!(player.complaint().contains("brick.png"));

    storage.put("keep/art/walls/brick.png", "half a picture");
    player.wait(1.1);
    assert!(player.complaint().contains("brick.png"));
    let picture = Frame::from_rgba(2, 2, &[200; 16]).unwrap();
    storage.put("keep/art/walls/brick.png", picture.to_png().unwrap());
    player.wait(1.1);
    assert_eq!(player.complaint(), "");
}

#[test]
fn a_pack_with_a_slip_in_a_picture_is_told_of_and_survived() {
    let mut player = Player::under_way();
    let storage = player.host.storage.clone();
    let pack = "version = 1\n[actors.sentry.art]\nsheet = 'gaurd.png'";
    storage.put("keep/rules.toml", pack);
    let map = MAP.replace("[legend]", "pack = rules.toml\n[legend]\ns = sentry");
    storage.put(MAP_PATH, map.replacen("#...#", "#..s#", 1));
    player.wait(0.3);
    player.frame(SIZE);
    assert!(player.complaint().contains("gaurd.png"));
    assert_eq!(player.session.notices.undrawable, None);
    assert!(player.can_walk());

    storage.put("keep/rules.toml", "version = 1");
    player.wait(1.1);
    player.frame(SIZE);
    let notices = &player.session.notices;
    assert_eq!((&notices.broken_level, &notices.undrawable), (&None, &None));
}

#[test]
fn a_next_level_that_does_not_load_is_entered_once_it_is_mended() {
    let host = testing::host();
    let levels = "version = 1\nlevels = ['room.map', 'cellar.map']";
    host.storage.put(CAMPAIGN_PATH, levels);
    host.storage
        .put("keep/cellar.map", MAP.replace('>', "\u{1}"));
    let mut player = Player::on(host);
    let take_the_exit = |player: &mut Player| {
        player.hold("W", 1.0);
        player.tap("E");
        player.wait(3.0);
        player.tap("Enter");
    };
    player.begin();
    take_the_exit(&mut player);
    assert!(player.fault().contains("cellar.map"), "{}", player.fault());
    assert!(!player.session.has_quit());
    player.frame(SIZE);

    // Files in memory are as they were when the campaign was opened, until it is reloaded.
    player.host.storage.put("keep/cellar.map", MAP);
    player.host.storage.put(CAMPAIGN_PATH, levels);
    player.wait(0.3);
    player.tap("Enter");
    take_the_exit(&mut player);
    assert!(player.place().starts_with("--level 2"));
}

/// What is wrong with a stage's frames.
#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    None,
    OverlayIsFull,
    LightIsRefused,
    NothingDraws,
}

/// A real stage with a flaw. It counts its seconds of play.
struct Flawed {
    stage: Box<dyn Stage>,
    flaw: Rc<Cell<Flaw>>,
    seconds: Rc<Cell<f64>>,
}

impl Stage for Flawed {
    fn kind(&self) -> Kind {
        self.stage.kind()
    }

    fn campaign(&self) -> &Campaign {
        self.stage.campaign()
    }

    fn level(&self) -> &Level {
        self.stage.level()
    }

    fn begin(&mut self, level: u32, skill: u32) -> Result<()> {
        self.stage.begin(level, skill)
    }

    fn advance(&mut self, elapsed: f64, context: &mut StageContext<'_>) -> Result<Flow> {
        self.seconds.update(|seconds| seconds + elapsed);
        self.stage.advance(elapsed, context)
    }

    fn draw(&mut self, request: Request<'_>) -> Result<()> {
        let is_lit = request.style.look(self.level()) == gridcast::Look::Enhanced;
        let has_hud = request.instead != Some(Subject::World);
        match self.flaw.get() {
            Flaw::NothingDraws => bail!("a picture is missing"),
            Flaw::LightIsRefused if is_lit => bail!("there is too much light"),
            Flaw::OverlayIsFull if has_hud => {
                let mut overlay = Overlay::default();
                for _ in 0..20_000 {
                    overlay.fill([0, 0, 1, 1], [255; 4]);
                }
                let view = View::new(request.size[0], request.size[1], self.level().start());
                (request.draw)(self.level().scene(), &view.with_overlay(&overlay))
            }
            _ => self.stage.draw(request),
        }
    }
}

#[test]
fn a_frame_that_is_refused_is_drawn_with_less_until_it_can_be_whole() {
    for (trouble, cause, is_playable) in [
        (Flaw::OverlayIsFull, "16384", true),
        (Flaw::LightIsRefused, "too much light", true),
        (Flaw::NothingDraws, "a picture is missing", false),
    ] {
        let (host, flaw) = (testing::host(), Rc::new(Cell::new(trouble)));
        let seconds = Rc::new(Cell::new(0.0));
        let stage = Box::new(Flawed {
            stage: testing::shooter(&host, None),
            flaw: flaw.clone(),
            seconds: seconds.clone(),
        });
        let session = Session::new(host.clone(), stage, testing::opening());
        let mut player = Player { session, host };
        player.begin();

        let frame = player.frame(SIZE);
        let said = player.session.notices.undrawable.clone().unwrap();
        assert!(frame.size() == SIZE && said.contains(cause), "{said}");
        seconds.set(0.0);
        player.wait(1.1);
        assert_eq!(seconds.get() > 0.0, is_playable, "{cause}");
        player.frame(SIZE);
        assert_eq!(player.session.notices.undrawable, Some(said));

        flaw.set(Flaw::None);
        player.wait(1.1);
        player.frame(SIZE);
        assert_eq!(player.session.notices.undrawable, None);
    }
}

#[test]
fn the_menu_can_be_seen_and_worked_when_no_level_can_be_drawn() {
    let host = testing::host();
    let stage = Box::new(Flawed {
        stage: testing::shooter(&host, None),
        flaw: Rc::new(Cell::new(Flaw::NothingDraws)),
        seconds: Rc::default(),
    });
    let session = Session::new(host.clone(), stage, testing::opening());
    let mut player = Player { session, host };
    let first_row = player.frame([320, 200]);
    player.tap("Up");
    assert!(player.frame([320, 200]) != first_row);
    player.tap("Enter");
    assert!(player.session.has_quit());
}
