//! Whole campaigns, through both views.

use std::rc::Rc;

use super::*;
use crate::app::testing::{MAP, MAP_PATH};
use crate::host::Host;
use crate::host::memory::MemoryHost;
use crate::views::ViewName;

const CAMPAIGN_PATH: &str = "keep/campaign.toml";
const FRAME: f64 = 1.0 / 20.0;

struct Player {
    play: Play,
    host: Rc<MemoryHost>,
    notices: Notices,
    is_over: bool,
}

impl Player {
    /// Each level is a room with an exit switch two cells ahead, and these settings.
    fn of(levels: &[&str], view: Option<ViewName>) -> Self {
        Self::in_rooms(MAP, levels, view)
    }

    fn in_rooms(map: &str, levels: &[&str], view: Option<ViewName>) -> Self {
        let host = Rc::new(MemoryHost::default());
        let names = &["room.map", "2.map", "3.map"][..levels.len()];
        for (name, settings) in names.iter().zip(levels) {
            (host.storage).put(format!("keep/{name}"), format!("{settings}\n{map}"));
        }
        let list = format!("version = 1\nname = \"Towers\"\nending = \"Fin\"\nlevels = {names:?}");
        host.storage.put(CAMPAIGN_PATH, list);
        let campaign = Campaign::open_in(&host.files(), CAMPAIGN_PATH).unwrap();
        let level = campaign.level(1, 3).unwrap();
        let source = Source {
            map: Some(CAMPAIGN_PATH.into()),
            view,
            ..Source::new(host.clone(), campaign)
        };
        Self {
            play: Play::new(source, level, 1, 3).unwrap(),
            host,
            notices: Notices::default(),
            is_over: false,
        }
    }

    /// Taps an action, and lets some frames pass.
    fn tap(&mut self, action: Action, frames: u32) {
        self.play.act(&[action], Edge::Pressed);
        self.play.act(&[action], Edge::Released);
        let mut context = StageContext {
            input: &Input::default(),
            settings: &Settings::default(),
            style: &Style::default(),
            audio: &Audio::default(),
            notices: &mut self.notices,
        };
        for _ in 0..frames {
            self.is_over = self.play.advance(FRAME, &mut context).unwrap() == Flow::Over;
        }
    }

    fn reach_the_ending(&mut self) {
        let (taps, frames) = match self.play.kind() {
            Kind::Crawler => (2, 6),
            _ => (30, 1),
        };
        (0..taps).for_each(|_| self.tap(Action::Forward, frames));
        self.tap(Action::Use, 40);
    }

    fn finish_level(&mut self) {
        self.reach_the_ending();
        self.tap(Action::Use, 2);
    }

    /// The score or the gold, as a save has it.
    fn riches(&mut self) -> u64 {
        self.play.save(Slot::Numbered(1)).unwrap();
        let source = self.play.source().unwrap();
        let file = source.saves().unwrap().open(Slot::Numbered(1)).unwrap();
        if file.view() == ViewName::Free {
            let game = file.read_game(source.campaign.clone(), None).unwrap();
            return game.hud().score.into();
        }
        let state: serde_json::Value = file.read_crawl(Ok).unwrap();
        let gold = &state["here"]["memory"]["player"]["kit"]["gold"];
        gold.as_u64().unwrap()
    }

    fn whereabouts(&self) -> (Kind, String) {
        (self.play.kind(), self.play.whereabouts().unwrap())
    }

    fn frame(&mut self) -> gridcast::Frame {
        let mut frame = gridcast::Frame::default();
        let request = Request {
            size: [160, 100],
            style: &Style::default(),
            instead: None,
            on_top: &|_| {},
            draw: &mut |scene, view| {
                Ok(gridcast::Renderer::cpu().render_into(scene, view, &mut frame)?)
            },
        };
        self.play.draw(request).unwrap();
        frame
    }
}

#[test]
fn each_level_is_played_in_its_own_view() {
    let mut player = Player::of(&["", "view = crawler", ""], None);
    player.finish_level();
    let start = "--level 2 --at 1.5,2.5,0";
    assert_eq!(player.whereabouts(), (Kind::Crawler, start.into()));
    player.finish_level();
    let start = "--level 3 --at 1.5000,2.5000,0.000";
    assert_eq!(player.whereabouts(), (Kind::Shooter, start.into()));
}

#[test]
fn a_view_that_the_user_asks_for_holds_for_every_level() {
    for (view, kind, flag) in [
        (ViewName::Free, Kind::Shooter, "--view free"),
        (ViewName::Crawler, Kind::Crawler, "--view crawler"),
    ] {
        let mut player = Player::of(&["view = free", "view = crawler", ""], Some(view));
        for level in ["--level 2", "--level 3"] {
            player.finish_level();
            let (now, flags) = player.whereabouts();
            assert!(now == kind && flags.starts_with(level) && flags.ends_with(flag));
        }
    }
}

#[test]
fn a_new_game_a_save_and_an_edit_each_find_their_view() {
    let mut player = Player::of(&["view = crawler", ""], None);
    assert_eq!(player.play.title(), "Towers");
    player.finish_level();
    player.tap(Action::Forward, 1);
    player.play.begin(1, 3).unwrap();
    assert_eq!(player.play.kind(), Kind::Crawler);

    player.play.load(Slot::LevelStart).unwrap();
    let (kind, flags) = player.whereabouts();
    assert!(kind == Kind::Shooter && flags.starts_with("--level 2"));

    (player.host.storage).put("keep/2.map", format!("view = crawler\n{MAP}"));
    player.play.reload().unwrap();
    assert_eq!(player.play.kind(), Kind::Crawler);
}

/// A player in the second of three levels, who took a treasure in the first.
fn between_two_levels_of(view: &str, other: &str) -> Player {
    let map = MAP
        .replace("[grid]", "$ = treasure coins\n[grid]")
        .replace(">.", ">$");
    let mut player = Player::in_rooms(&map, &[view, other, view], None);
    player.finish_level();
    player.tap(Action::Use, 2);
    player
}

const BOTH_ORDERS: [[&str; 2]; 2] = [["", "view = crawler"], ["view = crawler", ""]];

#[test]
fn a_save_keeps_what_is_carried_in_the_other_view() {
    for [view, other] in BOTH_ORDERS {
        let mut unbroken = between_two_levels_of(view, other);
        unbroken.finish_level();
        let riches = unbroken.riches();
        assert!(riches > 0);

        let mut player = between_two_levels_of(view, other);
        // The second save is of a game that was itself loaded.
        player.play.load(Slot::LevelStart).unwrap();
        player.play.save(Slot::Quick).unwrap();
        let source = player.play.source().unwrap().clone();
        player.play = Play::saved_in(source, Slot::Quick).unwrap();
        player.finish_level();
        assert_eq!(player.riches(), riches, "{view:?}");
    }
}

#[test]
fn a_new_game_or_an_edit_leaves_out_what_was_carried_in_the_other_view() {
    for [view, other] in BOTH_ORDERS {
        let mut player = between_two_levels_of(view, other);
        player.play.save(Slot::Quick).unwrap();
        player.play.begin(2, 3).unwrap();
        player.play.save(Slot::Numbered(2)).unwrap();
        player.play.load(Slot::Numbered(2)).unwrap();
        player.finish_level();
        assert_eq!(player.riches(), 0, "{view:?}");

        (player.host.storage).put(MAP_PATH, format!("{view}\n{MAP}"));
        player.play.reload().unwrap();
        player.play.load(Slot::Quick).unwrap();
        player.tap(Action::Use, 1);
        assert!(
            player
                .notices
                .fault()
                .unwrap()
                .contains("in the other view is left out")
        );
        player.finish_level();
        assert_eq!(player.riches(), 0, "{view:?}");
    }
}

#[test]
fn an_edit_to_the_first_levels_view_moves_the_saves_of_a_view_that_was_asked_for() {
    let mut player = Player::of(&[""], Some(ViewName::Crawler));
    player.play.save(Slot::Quick).unwrap();
    let has_save = |play: &Play| play.source().unwrap().saves().unwrap().has(Slot::Quick);
    assert!(has_save(&player.play));

    (player.host.storage).put(MAP_PATH, format!("view = crawler\n{MAP}"));
    player.play.reload().unwrap();
    assert!(!has_save(&player.play));
    player.play.save(Slot::Quick).unwrap();
    assert!(has_save(&player.play));
}

#[test]
fn the_crawler_tells_the_campaigns_ending_after_its_last_level_alone() {
    let [last, not_last] = ["next = end", "next = 2"].map(|next| {
        let mut player = Player::of(&[next, ""], Some(ViewName::Crawler));
        player.reach_the_ending();
        let frame = player.frame();
        player.tap(Action::Use, 1);
        (frame, player.is_over)
    });
    assert!(last.0 != not_last.0 && last.1 && !not_last.1);
}

#[test]
fn a_crawl_is_saved_and_recorded_through_an_exit() {
    use crate::stored::recording::{AnyPlayback, Venue};
    let mut player = Player::of(&["view = crawler"; 2], None);
    let source = Source {
        record_to: Some("run.rec".into()),
        ..player.play.source().unwrap().clone()
    };
    let level = source.campaign.level(1, 3).unwrap();
    player.play = Play::new(source.clone(), level, 1, 3).unwrap();
    player.finish_level();
    player.tap(Action::Forward, 8);
    let (saved, frame) = (player.whereabouts(), player.frame());
    player.play.save(Slot::Quick).unwrap();
    player.reach_the_ending();
    assert!(player.play.is_decided() && player.play.save(Slot::Quick).is_err());
    assert!(player.frame() != frame);

    player.play.load(Slot::Quick).unwrap();
    assert_eq!(player.whereabouts(), saved);
    player.play.load(Slot::LevelStart).unwrap();
    assert_eq!(player.whereabouts().1, "--level 2 --at 1.5,2.5,0");

    let venue = Venue {
        campaign: source.campaign,
        is_campaign_named: true,
        view: None,
        options: Default::default(),
    };
    let storage = player.host.storage();
    let mut playback = AnyPlayback::named(&*storage, "run.rec".as_ref(), venue).unwrap();
    while playback.step().unwrap() {}
    assert!(matches!(playback, AnyPlayback::Crawler(it) if it.quest.is_won()));
}

#[test]
fn a_pack_with_a_broken_picture_does_not_replace_the_good_level() {
    let mut player = Player::of(&[""], None);
    let (storage, before) = (player.host.storage.clone(), player.frame());
    let pack = "version = 1\nweapons.pistol.art.sheet = 'lost.png'\nweapons.blade.art.columns = 9";
    storage.put("keep/pack.toml", pack);
    storage.put(MAP_PATH, format!("pack = pack.toml\n{MAP}"));
    let error = player.play.reload().unwrap_err();
    let errors = gridcast::internal::each_error(error.downcast_ref().unwrap());
    assert!(
        errors.len() == 2 && errors[1].contains("lost.png"),
        "{errors:?}"
    );
    assert!(player.frame() == before);
}

#[test]
fn a_save_that_is_brought_along_is_loaded_and_displaces_no_other() {
    const SAVES: &str = "saves/map-keep-towers";
    let levels = ["", "view = crawler"];
    let mut elsewhere = Player::of(&levels, None);
    elsewhere.tap(Action::Forward, 1);
    elsewhere.play.save(Slot::Quick).unwrap();
    let brought = elsewhere
        .host
        .storage
        .get(format!("{SAVES}/quick.save"))
        .unwrap();

    let (mut player, mut notices) = (Player::of(&levels, None), Notices::default());
    let storage = player.host.storage.clone();
    let slots = || [1, 2, 3].map(|number| storage.get(format!("{SAVES}/slot-{number}.save")));
    player.play.save(Slot::Numbered(1)).unwrap();
    let [older, ..] = slots();
    player.finish_level();
    let mut load = |player: &mut Player, bytes: &[u8]| {
        let outcome = (player.play).load_file(Path::new("a.save"), bytes, &mut notices);
        outcome.map_err(|cause| format!("{cause:#}"))
    };
    assert!(
        load(&mut player, &brought[..40])
            .unwrap_err()
            .starts_with("a.save: it is damaged")
    );
    assert_eq!(player.play.kind(), Kind::Crawler);

    storage.is_full.set(true);
    load(&mut player, &brought).unwrap();
    assert_eq!(player.whereabouts(), elsewhere.whereabouts());
    storage.is_full.set(false);
    for _ in 0..2 {
        load(&mut player, &brought).unwrap();
    }
    assert_eq!(slots(), [older, Some(brought), None]);
    assert!(
        notices
            .fault()
            .unwrap()
            .starts_with("the save is loaded, but not kept")
    );
}

#[test]
fn a_view_that_is_not_the_campaigns_own_keeps_its_saves_apart() {
    for (own, view, folder) in [
        ("", ViewName::Free, "map-keep-towers"),
        ("", ViewName::Crawler, "map-keep-towers.crawler"),
        ("view = crawler", ViewName::Crawler, "map-keep-towers"),
        ("view = crawler", ViewName::Free, "map-keep-towers.free"),
    ] {
        let mut player = Player::of(&[own], Some(view));
        player.play.save(Slot::Quick).unwrap();
        let path = format!("saves/{folder}/quick.save");
        assert!(player.host.storage.get(&path).is_some(), "{path}");
        player.play.load(Slot::Quick).unwrap();
    }
}
