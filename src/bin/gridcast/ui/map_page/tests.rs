use gridcast::testing::assert_golden;
use gridcast::{Overlay, Renderer, Scene, Side, View};

use super::*;
use crate::game::testing::campaign_in_memory;
use crate::game::{Command, Game, RUN};
use crate::tile::Tile;
use crate::ui::automap::{Ground, Landmark};
use crate::ui::tests::{Crowded, begin, painted};
use crate::ui::{Kit, Outlook};

fn page() -> Page<'static> {
    Page {
        title: "The Showroom",
        figures: "Kills 0/3",
        player: Camera::at(1.5, 2.5),
        height: 600.0,
    }
}

/// A room with one landmark of each kind, and another beyond it that has not been seen.
struct Showroom;

impl Survey for Showroom {
    fn ground(&self, [x, y]: Tile) -> Option<Ground> {
        match (x, y) {
            (1..=9, 1..=3) | (2 | 4 | 6 | 8, 0) => Some(Ground::Floor),
            (0..=10, 0..=4) => Some(Ground::Block),
            _ => None,
        }
    }

    fn has_edge(&self, _: Tile, _: Side) -> bool {
        false
    }

    fn outlook(&self) -> Option<Outlook<'_>> {
        None
    }

    fn landmarks(&self, _: Tile, _: [i32; 2]) -> impl Iterator<Item = (Tile, Landmark<'_>)> {
        let (slides, face) = (Some(Side::East), Some(Side::North));
        let door = |key| Landmark::Door { key, slides };
        [
            ([2, 0], door(None)),
            ([4, 0], door(Some("gold"))),
            ([6, 0], door(Some("red"))),
            ([8, 0], Landmark::WiredDoor { slides }),
            ([2, 4], Landmark::Switch { face }),
            ([3, 2], Landmark::Plate),
            ([4, 2], Landmark::Key("gold")),
            ([6, 2], Landmark::Key("red")),
            ([5, 3], Landmark::Teleporter),
            ([7, 3], Landmark::Passage),
            ([9, 3], Landmark::Hole),
            ([9, 1], Landmark::Exit),
            ([12, 2], Landmark::Key("unseen")),
        ]
        .into_iter()
    }
}

#[test]
fn every_symbol_the_legend_and_the_hints_match_their_golden() {
    let mut view = MapView::default();
    view.zoom_by(3);
    view.pan([100.0, 0.0]);
    view.hints = vec![Hint {
        deed: "Zoom",
        controls: "+/- or wheel".into(),
    }];
    let frame = painted([640, 480], |_, canvas| {
        page().draw(canvas, &Showroom, &view)
    });
    assert_golden(&frame, "tests/golden/map-page.png");
}

fn legend_of(game: &Game) -> Vec<String> {
    let mut names = Vec::new();
    painted([1, 1], |_, canvas| {
        let map = Automap {
            middle: [0, 0],
            in_level: [0.0; 2],
            on_canvas: [0.0; 2],
        };
        let landmarks = map.draw_in(canvas, &canvas.theme().map, game);
        names.extend(guide::legend(&landmarks).into_iter().map(|it| it.1));
    });
    names
}

#[test]
fn a_key_is_marked_from_when_it_is_seen_until_it_is_taken() {
    let map = "[legend]\nG = door_gold\ng = gold_key\ns = silver_key\n\
               [grid]\n########\n#>.g.Gs#\n########\n";
    let mut game = begin(campaign_in_memory(map, ""));
    game.tick(Command::default()).unwrap();
    assert_eq!(legend_of(&game), ["gold key", "gold lock"]);
    let run = Command {
        forward: RUN,
        ..Command::default()
    };
    (0..70).for_each(|_| game.tick(run).unwrap());
    assert_eq!(legend_of(&game), ["gold lock"]);
}

#[test]
fn what_can_be_seen_of_wires_is_marked_and_a_trigger_is_not() {
    let map = "version = 2\n[legend]\nL = switch target=gate\nG = door id=gate\na = alcove silver_key\n\
               _ = plate target=gate\nt = trigger target=gate\no = teleporter target=here\n\
               m = marker spot id=here\n[grid]\n#########\n#.......L\n#>.t_om.G\n#.......a\n#########\n";
    let mut game = begin(campaign_in_memory(map, ""));
    game.tick(Command::default()).unwrap();
    let expected = ["remote door", "switch", "plate", "teleporter", "silver key"];
    assert_eq!(legend_of(&game), expected);
}

/// Nothing here cuts the overlay to its limit, so the renderer would refuse a full one.
#[test]
fn the_busiest_map_fits_an_overlay_at_the_furthest_zoom() {
    let mut view = MapView::default();
    view.zoom_by(-100);
    for size in [[200, 150], [400, 30]] {
        let (mut scene, mut overlay) = (Scene::new(3, 3).unwrap(), Overlay::new());
        let mut canvas = Canvas::new(&mut overlay, Kit::add_to(&mut scene).unwrap(), size);
        page().draw(&mut canvas, &Crowded(|x, y| (x + y) % 2 == 0), &view);
        let view = View::new(size[0], size[1], Camera::at(1.5, 1.5)).with_overlay(&overlay);
        assert!(Renderer::cpu().render(&scene, &view).is_ok(), "{size:?}");
    }
}
