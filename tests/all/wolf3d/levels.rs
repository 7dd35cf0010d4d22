//! What maps become.

use gridcast::{Camera, Lens, Level, Look, Renderer, Role, Side, Thing, View};

use super::synthetic::{Files, Map, WALL_PAGES, colour, number_on};

fn wolf(map: Map) -> Level {
    Files::wolf("WL6").level(map, 4)
}

/// A map with each code in turn, in rows from 2,2.
fn holding(codes: impl IntoIterator<Item = u16>) -> Map {
    (0..).zip(codes).fold(Map::room(), |map, (at, code)| {
        map.object(2 + at % 60, 2 + at / 60, code)
    })
}

/// The number of the sprite that a thing shows to an eye in this direction from it.
fn sprite_seen(level: &Level, thing: &Thing, degrees: f64) -> u16 {
    let sprites = [thing.sprite().unwrap().at(32.0, 32.0).with_depth_bias(0.0)];
    let eye = Camera::at(32.0, 32.0)
        .facing(degrees)
        .advanced(1.0)
        .facing(degrees + 180.0);
    let view = View::new(256, 256, eye)
        .with_lens(Lens::default())
        .with_sprites(&sprites);
    let frame = Renderer::reference().render(level.scene(), &view).unwrap();
    let digit = |row: u32| {
        (0..16)
            .find(|&index| colour(index) == frame.pixel(6, 2 + 4 * row).unwrap()[..3])
            .unwrap()
    };
    (0..3).fold(0, |number, row| number * 16 + u16::from(digit(row)))
}

#[test]
fn walls_are_darker_to_the_east_and_west() {
    let level = wolf(Map::room().tile(5, 5, 12));
    let cell = level.scene().cell(5, 5).unwrap();
    assert_eq!(
        Side::ALL.map(|side| number_on(level.scene(), cell.face(side).unwrap())),
        [22, 23, 22, 23]
    );
    assert!(level.is_solid(5, 5) && !level.is_solid(5, 6));
    assert_eq!([level.area(5, 5), level.area(5, 6)], [None, Some(1)]);
}

#[test]
fn even_doors_slide_south_and_odd_ones_east_between_their_jambs() {
    let level = wolf((90..=101).fold(Map::room(), |map, code| {
        map.tile(2 * usize::from(code - 88), 5, code)
    }));
    let keys = [
        None,
        Some("gold"),
        Some("silver"),
        Some("third"),
        Some("fourth"),
        None,
    ];
    let page = |texture| WALL_PAGES - number_on(level.scene(), texture);
    assert_eq!(level.things().len(), 12);
    for (index, door) in level.things().iter().enumerate() {
        let cell = level.scene().cell(door.position()[0] as i32, 5).unwrap();
        let ((slides, slab), is_odd) = (cell.door().unwrap(), index as u16 % 2);
        assert_eq!(
            (door.role(), door.property("key")),
            (Role::Door, keys[index / 2])
        );
        assert_eq!(slides, [Side::South, Side::East][index % 2]);
        assert_eq!(page(slab), [7, 1, 1, 1, 1, 3][index / 2] + is_odd);
        let jambs = [
            [Some(6), None, Some(6), None],
            [None, Some(5), None, Some(5)],
        ][index % 2];
        assert_eq!(Side::ALL.map(|side| cell.face(side).map(page)), jambs);
    }
}

#[test]
fn doors_take_the_area_to_their_west_or_north() {
    let level = wolf(
        Map::room()
            .tile(4, 5, 111)
            .tile(5, 5, 90)
            .tile(9, 4, 112)
            .tile(9, 5, 91),
    );
    assert_eq!([level.area(5, 5), level.area(9, 5)], [Some(4), Some(5)]);
}

#[test]
fn ambush_tiles_look_west_south_north_and_east() {
    let neighbours = [(4, 5, 110), (5, 6, 111), (5, 4, 112), (6, 5, 113)];
    for walled in 0..=4 {
        let wall_or_floor = |map: Map, (index, &(x, y, code))| {
            map.tile(x, y, if index < walled { 1 } else { code })
        };
        let level = wolf(
            neighbours
                .iter()
                .enumerate()
                .fold(Map::room().tile(5, 5, 106), wall_or_floor),
        );
        assert_eq!(
            level.area(5, 5),
            neighbours.get(walled).map(|neighbour| neighbour.2 - 107)
        );
        assert!(!level.is_solid(5, 5));
    }
}

#[test]
fn the_tile_of_a_standing_enemy_is_settled_before_the_rest() {
    let pair = || Map::room().tile(4, 5, 120).tile(5, 5, 106).tile(6, 5, 106);
    assert_eq!(wolf(pair()).area(6, 5), Some(13));
    let guarded = wolf(pair().object(6, 5, 108));
    assert_eq!(
        (guarded.area(6, 5), guarded.things()[0].property("ambush")),
        (Some(1), Some("true"))
    );
    let patrolled = wolf(pair().object(6, 5, 112));
    assert_eq!(
        (
            patrolled.area(6, 5),
            patrolled.things()[0].property("ambush")
        ),
        (Some(13), None)
    );
}

#[test]
fn the_player_faces_north_east_south_or_west_with_the_eye_behind() {
    for (code, degrees, eye) in [
        (19, 90.0, [0.0, 1.0]),
        (20, 0.0, [-1.0, 0.0]),
        (21, 270.0, [0.0, -1.0]),
        (22, 180.0, [1.0, 0.0]),
    ] {
        let level = wolf(Map::room().object(1, 1, code));
        assert_eq!(level.start(), Camera::at(1.5, 1.5).facing(degrees));
        assert_eq!(
            level.eye(level.start()).position(),
            eye.map(|back| 1.5 + back * 87.0 / 256.0)
        );
    }
}

#[test]
fn soldiers_appear_by_skill_and_face_east_north_west_south() {
    let soldiers = [
        ("guard", 108, 36),
        ("officer", 116, 36),
        ("ss", 126, 36),
        ("dog", 134, 36),
        ("mutant", 216, 18),
    ];
    for (kind, first, step) in soldiers {
        for (skill, tiers) in [(1, 1), (2, 1), (3, 2), (4, 3)] {
            let codes = |tiers| {
                (0..tiers).flat_map(|tier| {
                    (0..8).map(move |variant| (first + tier * step + variant, variant))
                })
            };
            let level = Files::wolf("WL6").level(holding(codes(3).map(|code| code.0)), skill);
            let expected = codes(tiers).filter(|&(_, variant)| kind != "dog" || variant >= 4);
            let expected: Vec<_> = expected
                .map(|(code, variant)| (kind, code, f64::from(variant % 4) * 90.0, variant >= 4))
                .collect();
            let code = |thing: &Thing| thing.property("code").unwrap().parse::<u16>().unwrap();
            let things = level.things().iter();
            let found: Vec<_> = things
                .map(|it| {
                    (
                        it.kind(),
                        code(it),
                        it.degrees(),
                        it.property("patrol").is_some(),
                    )
                })
                .collect();
            assert_eq!(found, expected, "skill {skill}");
        }
    }
}

#[test]
fn soldiers_turn_through_eight_sprites_and_spear_numbers_them_four_higher() {
    for (files, shift) in [(Files::wolf("WL6"), 0), (Files::spear("SOD"), 4)] {
        let level = files.level(
            holding([109, 112, 116, 120, 126, 130, 138, 216, 220, 124]),
            4,
        );
        let fronts: Vec<_> = level
            .things()
            .iter()
            .map(|it| sprite_seen(&level, it, it.degrees()) - shift)
            .collect();
        assert_eq!(fronts, [50, 58, 238, 246, 138, 146, 99, 187, 195, 95]);
        let around = [0, 1, 2, 3, 4, 5, 6, 7]
            .map(|turn| sprite_seen(&level, &level.things()[0], 90.0 + 45.0 * f64::from(turn)));
        assert_eq!(
            around.map(|sprite| sprite - shift),
            [50, 51, 52, 53, 54, 55, 56, 57]
        );
    }
}

#[test]
fn bosses_belong_to_their_own_game() {
    let codes = [
        106, 107, 125, 142, 143, 160, 161, 178, 179, 196, 197, 214, 215, 224, 225, 226, 227,
    ];
    let bosses = |files: Files| {
        let level = files.level(holding(codes), 1);
        assert!(
            level
                .things()
                .iter()
                .all(|boss| boss.role() == Role::Enemy && boss.property("ambush").is_some())
        );
        let described = level
            .things()
            .iter()
            .map(|boss| format!("{} {}", boss.kind(), sprite_seen(&level, boss, 135.0)));
        described.collect::<Vec<_>>().join(", ")
    };
    assert_eq!(
        bosses(Files::wolf("WL6")),
        "fake_hitler 321, armoured_hitler 334, fettgesicht 396, schabbs 307, gretel 385, hans 296, giftmacher 360, \
         blinky 288, clyde 292, pinky 290, inky 294"
    );
    assert_eq!(
        bosses(Files::spear("SOD")),
        "spectre 377, angel 385, trans 326, ubermutant 349, wilhelm 337, death_knight 362"
    );
}

#[test]
fn statics_block_or_are_taken() {
    let classes = |files: Files| -> String {
        let level = files.level(holding(23..=74), 1);
        let class = |(code, thing): (u16, &Thing)| {
            assert_eq!(sprite_seen(&level, thing, 0.0), code - 21);
            match thing.role() {
                Role::Pickup => 'P',
                Role::Treasure => 'T',
                _ if thing.blocks() => 'B',
                _ => '-',
            }
        };
        (23..).zip(level.things()).map(class).collect()
    };
    assert_eq!(
        classes(Files::wolf("WL6")),
        "-BBB-BPBB-BBBB--BBB-PPB-PPPPPTTTTTPBBBPBB----BB-"
    );
    assert_eq!(
        classes(Files::spear("SOD")),
        "-BBB-BPBB-BBBB-BBBB-PPB-PPPPPTTTTTPBBBPB----BBB-BPBP"
    );
}

#[test]
fn markers_have_no_sprite() {
    let level = wolf(holding(90..=99));
    let found: Vec<_> = level
        .things()
        .iter()
        .map(|thing| (thing.role(), thing.degrees()))
        .collect();
    let arrows = (0..8).map(|turn| (Role::Waypoint, f64::from(turn) * 45.0));
    assert_eq!(
        found,
        arrows
            .chain([(Role::Secret, 0.0), (Role::Exit, 0.0)])
            .collect::<Vec<_>>()
    );
    assert_eq!(level.sprites(), []);
}

#[test]
fn a_switch_knows_its_thrown_face_and_whether_it_is_secret() {
    let level = wolf(Map::room().tile(5, 5, 21).tile(9, 5, 21).tile(10, 5, 107));
    let [plain, secret] = level.things() else {
        panic!("{:?}", level.things())
    };
    assert_eq!((plain.role(), plain.kind()), (Role::Exit, "switch"));
    assert_eq!(
        [plain.property("secret"), secret.property("secret")],
        [None, Some("true")]
    );
    assert_eq!(
        number_on(
            level.scene(),
            plain.used_cell().unwrap().face(Side::West).unwrap()
        ),
        43
    );
}

#[test]
fn what_has_no_picture_is_still_there_and_is_told_of() {
    let level = Files::wolf("WL6")
        .with_pages(200)
        .level(Map::room().tile(5, 5, 60).object(6, 6, 116), 1);
    assert!(level.is_solid(5, 5));
    assert_eq!(
        (level.things()[0].kind(), level.things()[0].sprite()),
        ("officer", None)
    );
    assert!(
        level
            .notes()
            .iter()
            .any(|note| note.contains("VSWAP.WL6") && note.ends_with("officer, wall 60"))
    );
}

#[test]
fn lamps_light_the_enhanced_look_alone() {
    let floor_by_the_lamp = |map, look| {
        let level = wolf(map);
        let view = level.view(32, 20, Camera::at(20.5, 20.5), look);
        Renderer::cpu()
            .render(level.scene(), &view)
            .unwrap()
            .pixel(16, 15)
            .unwrap()
    };
    let lit = || Map::room().object(22, 20, 27);
    assert_eq!(wolf(lit()).look(), Look::Classic);
    assert_eq!(
        floor_by_the_lamp(lit(), Look::Classic),
        [113, 113, 113, 255]
    );
    let [bright, lampless] =
        [lit(), Map::room()].map(|map| floor_by_the_lamp(map, Look::Enhanced)[0]);
    assert!(
        bright > 113 && (68..100).contains(&lampless),
        "{bright} by a lamp and {lampless} without"
    );
}
