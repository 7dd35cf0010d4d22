//! What a pack's actors and pickups are in the crawler view.

use super::pilot::Errand::Go;
use super::*;
use crate::crawl::Input::Forward;
use crate::crawl::Rules;
use crate::game::Key;

fn with_pack(pack: &str, legend: &str) -> Pilot {
    let map = format!(
        "pack = pack.toml\n{}",
        map(legend, "####### #>.?..# #######")
    );
    play_files(&[
        ("a.map", &map),
        ("pack.toml", &format!("version = 1\n{pack}")),
    ])
}

#[test]
fn a_pack_changes_only_what_it_says_and_in_proportion() {
    let pack = "actors.sentry.health = 100\nactors.hound.art.scale = 2\npickups.food.health = 20\n\
                sounds.door_open = 'bump'";
    let (rules, own) = (
        with_pack(pack, "? = chains").world().rules.clone(),
        Rules::built_in(),
    );
    for kind in ["hound", "warden", "colossus", "guard"] {
        assert_eq!(rules.breed(kind), own.breed(kind));
    }
    let (sentry, usual) = (rules.breed("sentry"), own.breed("sentry"));
    assert_eq!(
        (sentry.health, sentry.damage, &sentry.drops),
        (48, usual.damage, &None)
    );
    assert_eq!([rules.gift("food").heals, rules.gift("life").gold], [50, 0]);
    assert_eq!(rules.sound("door_open".into()), "bump");
}

#[test]
fn a_new_actor_fights_and_drops_as_its_pack_says() {
    let pack = "[actors.firebrand]\nlike = 'sentry'\nhealth = 60\ndrops = ['ammo', 'relic']\n\
                steps.attack = ['30 aim throw:fireball', '10 fire', '20 recover', 'goto chase']\n\
                [pickups.relic]\nkey = 'third'\nhealth = 5\npoints = 250\nart.sheet = 'pickups/crown'";
    let mut pilot = with_pack(pack, "? = enemy firebrand facing=west");
    let breed = &pilot.world().monsters[0].breed;
    assert_eq!((breed.health, breed.damage, breed.reach), (30, 14, 3));
    assert_eq!((breed.step, breed.aim), (768, 642));
    pilot.run(&[Go([5, 1])]);
    let kit = pilot.quest.crawl.kit();
    assert!(
        kit.has(Key::Third) && kit.gold == 25 && kit.health < 100,
        "{kit:?}"
    );
}

#[test]
fn a_pickup_has_its_packs_picture_and_worth() {
    let pack = "pickups.gem = { points = 70, art = { sheet = 'pickups/chalice', scale = 0.24 } }";
    let [mut gem, mut chalice] = ["? = pickup gem", "? = chalice"].map(|it| with_pack(pack, it));
    assert!(frame(&mut gem.quest, false) == frame(&mut chalice.quest, false));
    gem.play(&[Forward; 2]);
    assert_eq!(gem.quest.crawl.kit().gold, 7);
}

#[test]
fn an_enemy_of_one_picture_winds_up_and_leaves_remains() {
    let pack = "actors.idol.art.picture = 'decorations/statue'";
    let mut pilot = with_pack(pack, "? = enemy idol facing=west");
    let sprites = |pilot: &Pilot| {
        let show = pilot.quest.crawl.show();
        let sprites = crate::crawl::cast::sprites(&show, show.player()).into_iter();
        Vec::from_iter(sprites.map(|it| it.at(0.0, 0.0)))
    };
    let standing = sprites(&pilot);
    while pilot.world().monsters[0].deed != crate::crawl::monster::Deed::Aiming {
        pilot.wait(20);
    }
    let aiming = sprites(&pilot);
    pilot.run(&[Go([5, 1])]);
    pilot.wait(1000);
    let dead = sprites(&pilot);
    assert_eq!([standing.len(), aiming.len(), dead.len()], [1; 3]);
    assert!(standing != aiming && aiming != dead && dead != standing);
}
