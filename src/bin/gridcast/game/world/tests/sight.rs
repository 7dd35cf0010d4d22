use super::*;
use crate::game::testing::OPERATE;

/// With no table of obstacles, every crossing of a line is visited.
#[test]
fn skipping_open_ground_changes_no_line_of_sight() {
    const SIDE: i32 = 48;
    let mut random = fastrand::Rng::with_seed(11);
    let mut clear_lines = 0;
    for clutter in [8, 40, 400] {
        let mut row = |_| {
            let mut cell = |_| *b"#D?|nw".get(random.usize(..6 * clutter)).unwrap_or(&b'.') as char;
            String::from_iter((0..SIDE).map(&mut cell))
        };
        let mut rows = Vec::from_iter((0..SIDE).map(&mut row));
        rows[20].replace_range(20..25, ">?...");
        let legend = [
            "? = secret stone",
            "| = bars",
            "n = north stone",
            "w = west stone",
        ];
        let mut world = live(&Vec::from_iter(rows.iter().map(String::as_str)), &legend);
        world.hold(OPERATE, 200);
        assert_eq!(world.secrets.found, 1);
        let mut plain = world.clone();
        plain.lookups.obstacles = Arc::default();
        for _ in 0..4000 {
            let [from, to] = [(); 2].map(|()| [(); 2].map(|()| random.i32(0..SIDE * TILE)));
            (world.player.position, plain.player.position) = (to, to);
            let is_clear = plain.has_clear_line(from);
            assert_eq!(world.has_clear_line(from), is_clear, "{from:?} to {to:?}");
            clear_lines += usize::from(is_clear);
        }
    }
    assert!((3000..10_000).contains(&clear_lines), "{clear_lines}");
}
