//! Games that are played to their end in the free view.

use std::rc::Rc;

use gridcast::{Frame, Renderer};

use crate::app::audio::Audio;
use crate::app::input::{Action, Edge, Input};
use crate::app::notices::Notices;
use crate::app::settings::Settings;
use crate::app::stage::{Flow, Request, Shooter, Source, Stage, StageContext};
use crate::game::testing::{campaign_in_memory, shareware, start};
use crate::game::{Game, Phase};
use crate::host::memory::MemoryHost;
use crate::stored::scores::Score;
use crate::ui::Style;
use crate::ui::original::testing::ended;

const TREASURY: &str =
    "name = Treasury\n[legend]\nX = exit floor\n$ = coins\n[grid]\n#####\n#>$X#\n#####\n";
const AMBUSH: &str =
    "[legend]\nh = hound facing=west\n$ = coins\n[grid]\n######\n#>$.h#\n#...h#\n######\n";

struct Player {
    source: Source,
    shooter: Shooter,
    notices: Notices,
}

impl Player {
    fn of(game: Game) -> Self {
        let source = Source::new(Rc::new(MemoryHost::default()), game.campaign().clone());
        Self {
            shooter: Shooter::resume(&source, source.saves().unwrap(), game),
            source,
            notices: Notices::default(),
        }
    }

    fn tap(&mut self, action: Action) -> Flow {
        self.shooter.act(&[action], Edge::Pressed);
        advance(&mut self.shooter, 0.1, &mut self.notices)
    }

    /// Lets a card show, and then answers it.
    fn go_on(&mut self) -> Flow {
        (0..20).for_each(|_| _ = advance(&mut self.shooter, 0.1, &mut self.notices));
        self.tap(Action::Use)
    }

    fn run_until(&mut self, has_ended: fn(Phase) -> bool) {
        let ending = (0..5000).find(|_| {
            self.tap(Action::Forward);
            has_ended(self.shooter.game().phase())
        });
        assert!(ending.is_some());
    }

    fn scores(&self) -> Vec<Score> {
        self.source.saves().unwrap().scores().read().unwrap().rows
    }

    fn frame(&mut self) -> Frame {
        let mut frame = Frame::default();
        let request = Request {
            size: [160, 100],
            style: &Style::default(),
            instead: None,
            on_top: &|_| {},
            draw: &mut |scene, view| Ok(Renderer::cpu().render_into(scene, view, &mut frame)?),
        };
        self.shooter.draw(request).unwrap();
        frame
    }
}

fn advance(stage: &mut dyn Stage, seconds: f64, notices: &mut Notices) -> Flow {
    let mut context = StageContext {
        input: &Input::default(),
        settings: &Settings::default(),
        style: &Style::default(),
        audio: &Audio::default(),
        notices,
    };
    stage.advance(seconds, &mut context).unwrap()
}

#[test]
fn a_victory_is_entered_at_once_and_once_only_and_shown_after_its_card() {
    let mut player = Player::of(start(campaign_in_memory(TREASURY, ""), 1, 2));
    player.run_until(|phase| matches!(phase, Phase::Tally(_)));
    player.go_on();
    player.tap(Action::Forward);
    let entered = [Score {
        points: player.shooter.game().hud().score,
        level: 1,
        level_name: "Treasury".into(),
        skill: 2,
        skill_name: "Steady".into(),
        is_victory: true,
        date: player.source.host.date().to_rfc3339(),
    }];
    assert_eq!(player.scores(), entered);
    assert_eq!(
        [player.go_on(), player.go_on()],
        [Flow::Continue, Flow::Over]
    );
    assert_eq!(player.scores(), entered);
}

#[test]
fn only_the_last_life_enters_a_score() {
    let mut player = Player::of(start(campaign_in_memory(AMBUSH, ""), 1, 4));
    player.run_until(|phase| phase == Phase::GameOver);
    assert_eq!(player.scores(), []);
    let card = player.frame();
    assert_eq!(player.go_on(), Flow::Continue);
    assert!(player.frame() != card);
    assert!(matches!(&player.scores()[..], [score] if !score.is_victory && score.points > 0));
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn the_originals_level_waits_for_its_card_and_its_victory_has_two_pages() {
    let mut player = Player::of(start(shareware(), 1, 1));
    (0..9).for_each(|_| _ = player.tap(Action::Forward));
    assert!(player.shooter.game().is_at_level_start());
    assert_eq!(player.frame().pixel(0, 0), Some([0, 64, 64, 255]));
    (0..3).for_each(|_| _ = player.tap(Action::Forward));
    assert!(!player.shooter.game().is_at_level_start());

    let mut player = Player::of(ended(shareware(), 9, "Won".into()));
    let mut frames = Vec::new();
    while player.go_on() == Flow::Continue {
        frames.push(player.frame());
    }
    frames.dedup();
    assert_eq!(frames.len(), 3, "two pages, and the high scores");
    assert_eq!(player.scores()[0].skill_name, "Bring 'em on!");
}
