use gridcast::{Campaign, Files, Role};

use super::*;
use crate::relief::height_of;

const TICKS: u32 = 10;
const AWAY: Tile = [1, 1];
const GATE: Part = Part::Door([5, 1]);

/// A corridor from 1,1 to 7,1, with a door called `gate` at 5,1.
fn corridor(places: &str) -> Level {
    let map = format!(
        "version = 2\n[grid]\n#########\n#>......#\n#########\n[places]\n5,1 = door id=Gate\n{places}"
    );
    Level::from_text(&map).unwrap()
}

fn wired(places: &str) -> Wiring {
    let level = corridor(places);
    assert_eq!(level.notes(), [""; 0]);
    let wiring = Wiring::of(&level);
    assert_eq!(wiring.faults(), []);
    wiring
}

/// Whether the gate is to be open after a tick on each of some tiles.
fn walk(wiring: &Wiring, columns: &[i32]) -> Vec<bool> {
    let mut circuit = Circuit::default();
    Vec::from_iter(columns.iter().map(|&x| {
        circuit.tick(wiring, TICKS, [x, 1], 0);
        circuit.is_on(wiring, GATE)
    }))
}

#[test]
fn a_plate_fires_as_it_is_stepped_on() {
    let there_and_back = [1, 2, 2, 3, 2, 1];
    let [off, on] = [false, true];
    for (words, expected) in [
        ("", [off, on, on, on, off, off]),
        ("once", [off, on, on, on, on, on]),
        ("action=On", [off, on, on, on, on, on]),
        ("action=shut", [off; 6]),
        ("delay=0.2", [off, off, off, on, on, on]),
    ] {
        let wiring = wired(&format!("2,1 = plate target=gate {words}"));
        assert_eq!(walk(&wiring, &there_and_back), expected, "{words}");
    }
}

#[test]
fn touching_cells_that_say_the_same_are_one_trigger() {
    let wiring = wired("2,1 = trigger target=gate\n3,1 to 4,1 = trigger target=gate");
    assert_eq!(wiring.senders().len(), 1);
    assert_eq!(walk(&wiring, &[2, 3, 4, 5]), [true; 4]);
}

#[test]
fn a_list_of_targets_may_be_written_in_any_usual_way() {
    for targets in [
        "target=gate,lamp",
        "target=gate, lamp",
        "TARGET = \"gate lamp\"",
        "target=gate;LAMP",
        "target=gate target=lamp",
        "target=gate,lamp,gate",
    ] {
        let wiring = wired(&format!("3,1 = lamp id=lamp\n2,0 = switch {targets}"));
        let parts = &wiring.senders()[0].parts;
        assert!(matches!(parts[..], [GATE, Part::Light(_)]), "{targets}");
    }
}

#[test]
fn a_switch_shows_its_lever_and_its_light() {
    let mut level = corridor(
        "3,1 = light #fff strength=2 id=sun off\n2,0 = wall brick + switch south target=sun",
    );
    let (wiring, mut circuit) = (Wiring::of(&level), Circuit::default());
    assert_eq!(wiring.switch_at([2, 0], Side::North), None);
    let mut look = |circuit: &Circuit| {
        circuit.show(&wiring, &mut level).unwrap();
        let strength = level.scene().lights().next().unwrap().1.strength();
        let cell = level.scene().cell(2, 0).unwrap();
        (strength, cell.face(Side::South), cell.face(Side::North))
    };
    let mut looks = vec![look(&circuit)];
    for _ in 0..2 {
        assert!(circuit.throw(&wiring, wiring.switch_at([2, 0], Side::South).unwrap()));
        circuit.tick(&wiring, TICKS, AWAY, 0);
        looks.push(look(&circuit));
    }
    assert_eq!((looks[0].0, looks[1].0, looks[2]), (0.0, 2.0, looks[0]));
    assert!(looks[0].1 != looks[1].1 && looks[0].2 == looks[1].2);
    assert_eq!(circuit, Circuit::default());
}

#[test]
fn a_loop_of_wires_goes_round_once_in_as_many_ticks() {
    let wiring = wired(
        "2,1 = plate target=a once\n2,0 = trigger id=a target=b,gate\n4,0 = trigger id=b target=a",
    );
    let open = [false, true, true, false, false, true, true, false];
    assert_eq!(walk(&wiring, &[2; 8]), open);
}

#[test]
fn random_wires_keep_their_state_small_and_survive_a_save() {
    let mut dice = fastrand::Rng::with_seed(16);
    for _ in 0..30 {
        let places = String::from_iter([2, 3, 4, 6, 7].map(|x| {
            let [a, b] = [0; 2].map(|_| dice.choice([2, 3, 4, 6, 7]).unwrap());
            let words = dice.choice(["", "once", "delay=0.3", "delay=9", "action=shut"]);
            format!(
                "{x},1 = plate id=p{x} target=p{a},p{b},gate {}\n",
                words.unwrap()
            )
        }));
        let (wiring, mut circuit) = (wired(&places), Circuit::default());
        for _ in 0..200 {
            let json = serde_json::to_string(&circuit).unwrap();
            let mut loaded: Circuit = serde_json::from_str(&json).unwrap();
            assert!(
                json.len() < 1000 && loaded.is_consistent(&wiring),
                "{places}"
            );
            let tile = [dice.i32(1..8), 1];
            let signals = [&mut circuit, &mut loaded].map(|it| it.tick(&wiring, TICKS, tile, 0));
            assert_eq!((&signals[0], &circuit), (&signals[1], &loaded));
        }
        assert!(!circuit.is_consistent(&Wiring::default()));
    }
}

#[test]
fn every_kind_of_part_is_found_by_its_id() {
    let level = corridor(
        "2,1 to 3,1 = lift to=0.2 id=a\n4,1 = secret id=a\n6,1 = hound id=a held\n\
         7,1 = sentry id=hard skill=4\n1,0 = switch target=a,hard",
    );
    let wiring = Wiring::of(&level);
    let hound = level.things().iter().position(|it| it.kind() == "hound");
    let parts = [
        Part::Lift(0),
        Part::Pushwall([4, 1]),
        Part::Enemy(hound.unwrap()),
    ];
    assert_eq!(wiring.senders()[0].parts, parts);
    assert_eq!(wiring.pushwall_way([4, 1]), Some(Side::East));
    assert_eq!(wiring.faults(), []);
    assert!(!wiring.drives(GATE));
}

#[test]
fn what_cannot_work_is_a_fault() {
    for (places, cause) in [
        ("2,1 = plate", "plate has no target"),
        (
            "2,1 = plate target=gat",
            "plate leads nowhere: nothing has the id \"gat\"; did you mean \"gate\"?",
        ),
        (
            "2,1 = urn id=urn + trigger target=urn",
            "\"urn\" is no door",
        ),
        ("2,1 = sign", "sign has no text"),
        ("2,1 = teleporter", "teleporter has no target"),
        (
            "2,1 = teleporter target=x\n0,0 = marker spot id=x",
            "inside a wall",
        ),
        (
            "2,1 = hole target=x\n3,1 = urn id=x\n4,1 = urn id=x",
            "more than one place",
        ),
        ("2,1 = teleporter target=gate", "inside a door"),
        ("2,1 = hound held", "hound is held, but no wire releases it"),
        ("2,1 = door open", "door is open, but no wire leads to it"),
        (
            "2,1 = light #fff off",
            "light is off, but no wire leads to it",
        ),
        (
            "2,1 = secret id=x facing=north\n1,0 = switch target=x",
            "no room to slide",
        ),
    ] {
        let wiring = Wiring::of(&corridor(places));
        let [fault] = wiring.faults() else {
            panic!("{places}: {:?}", wiring.faults());
        };
        assert!(
            fault.cause.contains(cause) && fault.tile == [2, 1],
            "{fault:?}"
        );
    }
}

#[test]
fn fixtures_are_found_by_their_cells() {
    for alcove in [
        "alcove gold_key",
        "alcove holds=gold_key",
        "alcove + gold_key",
    ] {
        let level = corridor(&format!(
            "2,0 = {alcove}\n3,0 = sign text=\"Mind, the step\"\n2,1 = teleporter target=end\n\
             7,1 = marker spot id=end facing=west\n3,1 = passage level=b.map target=top\n\
             4,1 = lava damage=5\n6,1 = floor damage=9\n6,1 = grass"
        ));
        let wiring = Wiring::of(&level);
        let held = &wiring.alcove_at([2, 0], Side::South).unwrap().held;
        let key = &level.things()[held[0]];
        assert_eq!(
            (held.len(), key.role(), key.kind()),
            (1, Role::Pickup, "gold_key")
        );
        assert_eq!(key.sprite().unwrap().position(), [2.5, 1.1]);
        assert_eq!(wiring.alcove_at([2, 0], Side::North), None);
        assert_eq!(wiring.sign_at([3, 0], Side::South), Some("Mind, the step"));
        let end = Camera::at(7.5, 1.5).facing(180.0);
        assert_eq!(wiring.teleporter_at([2, 1], 0), Some(end));
        assert_eq!(wiring.teleporter_at([2, 1], height_of(1.0)), None);
        let passage = wiring.passage_at([3, 1], 0).unwrap();
        assert_eq!(
            (passage.level.as_deref(), &*passage.target),
            (Some("b.map"), "top")
        );
        assert_eq!([4, 6].map(|x| wiring.damage_at([x, 1])), [5, 0]);
    }
}

#[test]
fn the_wall_goes_on_over_a_switch_and_the_door_beside_it() {
    for row in ["#SD##", "##DS#"] {
        let level = Level::from_text(&format!(
            "version = 2\nceiling = sky\nwall_height = 3\n[legend]\nS = switch\n[grid]\n.....\n{row}\n..^.."
        ));
        let level = level.unwrap();
        for x in [row.find('S').unwrap() as i32, 2] {
            let cell = level.scene().cell(x, 1).unwrap();
            let roof = (cell.ceiling_height(), cell.roof_top());
            assert_eq!(roof, (Some(1.0), Some(3.0)), "{row} at {x}");
        }
    }
}

#[test]
fn a_map_of_version_1_has_no_wires() {
    let map = "[grid]\n#>..#\n[places]\n2,0 = plate target=a\n3,0 = lava damage=5";
    let level = Level::from_text(map).unwrap();
    assert!(Wiring::of(&level).is_empty());
    let is_told = |note: &String| note.ends_with("wires need version = 2");
    assert_eq!(Vec::from_iter(level.notes().iter().map(is_told)), [true; 2]);

    let map = "[grid]\n#>..#\n[places]\n2,0 = hound held=true target=a, patrol";
    let level = Level::from_text(map).unwrap();
    let hound = &level.things()[0];
    assert!(!is_held(&level, hound) && has_flag(hound, "patrol"));
}

#[test]
fn in_tiled_a_target_is_a_reference_a_name_or_an_id() {
    for target in [
        r#"type="object" value="7""#,
        r#"value="main gate""#,
        r#"value="gate""#,
    ] {
        let map = format!(
            r#"<map orientation="orthogonal" width="8" height="3" tilewidth="10" tileheight="10">
            <properties><property name="version" value="2"/></properties><objectgroup>
            <object id="1" class="start" x="15" y="15"/>
            <object id="7" class="door" name="Main Gate" x="50" y="10" width="10" height="10">
              <properties><property name="id" value="gate"/></properties></object>
            <object id="8" class="trigger" x="20" y="0" width="20" height="30">
              <properties><property name="target" {target}/>
              <property name="once" type="bool" value="true"/></properties></object>
            <object id="9" class="zone" x="60" y="10" width="10" height="10">
              <properties><property name="damage" type="int" value="4"/></properties></object>
            </objectgroup></map>"#
        );
        let files = Files::memory([("a.tmx", map.into_bytes())]).unwrap();
        let level = Campaign::open_in(&files, "a.tmx")
            .unwrap()
            .level(1, 3)
            .unwrap();
        let wiring = Wiring::of(&level);
        assert_eq!((level.notes(), wiring.faults()), (&[][..], &[][..]));
        assert_eq!(
            walk(&wiring, &[1, 2, 3, 4, 3]),
            [false, true, true, true, true]
        );
        assert_eq!(wiring.damage_at([6, 1]), 4);
    }
}
