//! The crawler in levels with heights.

use gridcast::{Level, Look, Renderer};

use super::Crawl;
use super::Input::{Attack, Back, Forward, Use};
use super::world::FULL_HEALTH;
use crate::game::testing::lofty_map;

fn lofty(rows: &str, places: &[&str]) -> Crawl {
    Crawl::new(Level::from_text(&lofty_map(rows, places)).unwrap(), None).unwrap()
}

impl Crawl {
    /// The player's column, and the height of their feet.
    fn stand(&self) -> (i32, f64) {
        (
            self.world.player.motion.to.tile[0],
            self.player().elevation(),
        )
    }

    /// The height of the feet in each tick's frame.
    fn feet_over(&mut self, millis: u32) -> Vec<f64> {
        Vec::from_iter((0..millis / 20).map(|_| {
            self.wait(20);
            self.show().player().elevation()
        }))
    }
}

#[test]
fn stairs_are_taken_a_step_at_a_time_with_the_eye_following() {
    let mut crawl = lofty(">124", &[]);
    crawl.press(Forward);
    let feet = crawl.feet_over(1200);
    assert!(
        (feet.windows(2)).all(|it| (0.0..0.04).contains(&(it[1] - it[0]))),
        "{feet:?}"
    );
    assert_eq!((crawl.stand(), feet.last()), ((2, 0.5), Some(&0.5)));
}

#[test]
fn a_drop_is_one_step_with_no_way_back() {
    let mut crawl = lofty(">..", &["0,0 = floor height=2"]);
    crawl.press(Forward);
    crawl.release(Forward);
    let feet = crawl.feet_over(540);
    assert_eq!((feet[10], feet[26]), (2.0, 0.0));
    assert_eq!(crawl.take_sounds(), ["landing"]);
    crawl.play(&[Back]);
    assert_eq!(crawl.stand(), (1, 0.0));
}

#[test]
fn a_bridge_has_two_storeys_each_with_its_own_things() {
    let bridge = "1,0 to 2,0 = ceiling beams height=0.75 top=1\n1,0 = coins";
    for (start, end, taken) in [("", 0.0, 1), ("0,0 = floor height=1", 1.0, 0)] {
        let mut crawl = lofty(">..", &[bridge, start]);
        crawl.play(&[Forward, Forward]);
        assert_eq!((crawl.stand(), crawl.world.taken.len()), ((2, end), taken));
    }
    let mut crawl = lofty(">..", &["1,0 = ceiling beams height=0.7"]);
    crawl.play(&[Forward]);
    assert_eq!(crawl.stand(), (0, 0.0));
}

#[test]
fn a_lift_is_called_ridden_and_put_back_by_a_restart() {
    let mut crawl = lofty(">.8", &["1,0 = floor height=2 + lift to=0 seconds=1"]);
    crawl.play(&[Forward]);
    assert_eq!(crawl.stand(), (0, 0.0));
    crawl.wait(1000);
    crawl.play(&[Forward]);
    let feet = crawl.feet_over(1400);
    assert!(feet.is_sorted() && feet.last() == Some(&2.0), "{feet:?}");
    crawl.play(&[Use]);
    crawl.wait(1400);
    assert_eq!(crawl.level().scene().ground_height(1, 0), Some(0.0));
    crawl.restart().unwrap();
    assert_eq!(crawl.level().scene().ground_height(1, 0), Some(2.0));
}

#[test]
fn monsters_come_by_stairs_and_by_lift() {
    let by_stairs = lofty(
        ">321.",
        &["0,0 = floor height=1", "4,0 = hound facing=west"],
    );
    let lift = "3,0 = floor height=2 + lift to=0 seconds=1";
    let by_lift = lofty(">88..", &["0,0 = floor height=2", lift, "4,0 = hound"]);
    for mut crawl in [by_stairs, by_lift] {
        crawl.wait(9000);
        assert!(crawl.health() < FULL_HEALTH, "{:?}", crawl.world.monsters);
    }
}

#[test]
fn no_blow_reaches_up_or_down_a_high_ledge() {
    let mut crawl = lofty(">8", &["1,0 = hound facing=west"]);
    let health = crawl.world.monsters[0].health;
    crawl.play(&[Attack]);
    crawl.wait(3000);
    assert_eq!(
        (crawl.health(), crawl.world.monsters[0].health),
        (FULL_HEALTH, health)
    );
}

#[test]
fn a_room_looks_the_same_a_tile_higher() {
    let frame = |floor: u32| {
        let room = format!(
            "0,0 to 3,0 = floor cobble height={floor} + ceiling beams height={}",
            floor + 2
        );
        let crawl = lofty(".>..", &[&room, "2,0 = coins", "3,0 = hound facing=west"]);
        let still = crawl.still([112, 68], Look::Classic, None);
        let view = still.view(crawl.level());
        Renderer::cpu()
            .render(crawl.level().scene(), &view)
            .unwrap()
    };
    assert!(frame(1) == frame(2));
}
