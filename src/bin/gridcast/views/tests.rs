//! The table of what each setting, class and property of `docs/maps.md` does in each view.

use gridcast::Renderer;

use super::*;
use crate::crawl::{Crawl, Input};
use crate::game::testing::{FORWARD, IDLE, OPERATE, campaign_in_memory, play, start};
use crate::ui::{Screen, Style};

/// What is known of a word in one view.
#[derive(Clone, Copy)]
enum Effect {
    /// It changes what [`observe`] sees, and earns no note.
    Shows,
    /// It earns a note with these words.
    Noted(&'static str),
    /// It earns no note, and no frame of one small level can show it. Other tests do.
    Elsewhere,
}
use Effect::*;

const NOT_IN_CRAWLER: Effect = Noted("no effect in the crawler view");

/// A word, the lines of a map without it and with it, and its effects in the free view and the
/// crawler. A line with `=` in front is the legend of the cell before the player.
#[rustfmt::skip]
const TABLE: &[(&str, &str, &str, [Effect; 2])] = &[
    ("version", "", "version = 1", [Elsewhere; 2]),
    ("name", "", "name = Other", [Shows; 2]),
    ("name", "", "name = 城", [Noted("font lacks \"城\""); 2]),
    ("intro", "", "intro = Go east.", [Shows; 2]),
    ("ending", "=exit floor", "ending = Well done.\n=exit floor", [Shows; 2]),
    ("floor", "", "floor = #0a0", [Shows; 2]),
    ("ceiling", "", "ceiling = #0a0", [Shows; 2]),
    ("sky", "ceiling = sky", "ceiling = sky\nsky = #0a0", [Shows; 2]),
    ("sky_repeats", "ceiling = sky", "ceiling = sky\nsky_repeats = 2", [Shows; 2]),
    ("ambient", "", "ambient = #204060", [Shows; 2]),
    ("fog", "", "fog = #f00", [Shows, NOT_IN_CRAWLER]),
    ("fog_distance", "", "fog_distance = 1", [Shows, NOT_IN_CRAWLER]),
    ("corner_shade", "", "corner_shade = 0", [Shows; 2]),
    ("look", "", "look = classic", [Shows; 2]),
    ("field_of_view", "", "field_of_view = 90", [Shows, NOT_IN_CRAWLER]),
    ("view", "", "view = crawler", [Elsewhere; 2]),
    ("music", "", "music = title", [Elsewhere; 2]),
    ("pack", "=sentry", "pack = pack.toml\n=sentry", [Shows; 2]),
    ("par", "=exit floor", "par = 600\n=exit floor", [Shows, NOT_IN_CRAWLER]),
    ("next", "", "next = end", [Elsewhere; 2]),
    ("next", "", "next = b.map", [Noted("opened alone"); 2]),
    ("secret_next", "", "secret_next = 1\n=exit floor secret", [Elsewhere; 2]),
    ("secret_next", "", "secret_next = 1", [Noted("no exit is marked secret"); 2]),

    ("wall", "", "=wall #0a0", [Shows; 2]),
    ("floor", "", "=floor #0a0", [Shows; 2]),
    ("ceiling", "", "=ceiling #0a0", [Shows; 2]),
    ("north", "", "=north #0a0", [Shows; 2]),
    ("east", "", "=east #0a0", [Shows; 2]),
    ("south", "", "=south #0a0", [Shows; 2]),
    ("west", "=wall #a00", "=wall #a00 + west #0a0", [Shows; 2]),
    ("ambient", "", "=ambient #204060", [Shows; 2]),
    ("solid", "", "=solid", [Shows; 2]),
    ("passable", "=wall #0a0", "=wall #0a0 + passable", [Shows; 2]),
    ("door", "=fence #0a0", "=door #0a0", [Shows; 2]),
    ("key", "=door #0a0", "=door #0a0 key=third", [Shows; 2]),
    ("key", "", "=door key=glod", [Noted("stays shut, as \"glod\""); 2]),
    ("key", "", "=sentry key=gold", [Noted("only on a door"); 2]),
    ("slides", "=door slides=north", "=door slides=south", [Shows; 2]),
    ("jamb", "=door", "=door jamb=#0a0", [Shows; 2]),
    ("fence", "", "=fence", [Shows; 2]),
    ("secret", "=wall stone", "=secret stone", [Shows; 2]),
    ("secret", "", "=exit switch + secret", [Noted("share a cell"); 2]),
    ("exit", "=wall exit_off", "=exit switch", [Shows; 2]),
    ("exit", "", "=exit floor", [Shows; 2]),
    ("used", "=exit switch", "=exit switch used=#0f0", [Shows; 2]),
    ("start", "", "", [Elsewhere; 2]),
    ("light", "ambient = #222", "ambient = #222\n=light #0f0", [Shows; 2]),
    ("radius", "ambient = #222\n=light #0f0", "ambient = #222\n=light #0f0 radius=1", [Shows; 2]),
    ("strength", "ambient = #222\n=light #0f0", "ambient = #222\n=light #0f0 strength=0.3", [Shows; 2]),
    ("height", "ambient = #222\n=light #0f0", "ambient = #222\n=light #0f0 height=0.1", [Shows; 2]),
    ("decoration", "", "=decoration chains", [Shows; 2]),
    ("pickup", "=decoration ammo", "=pickup ammo", [Shows; 2]),
    ("pickup", "", "=pickup amo picture=#0a0", [Noted("did you mean \"ammo\"?"); 2]),
    ("treasure", "=decoration coins", "=treasure coins", [Shows; 2]),
    ("key", "=decoration silver_key", "=key silver", [Shows; 2]),
    ("enemy", "", "=enemy hound", [Shows; 2]),
    ("enemy", "", "=enemy hund picture=#0a0", [Noted("did you mean \"hound\"?"); 2]),
    ("waypoint", "=hound patrol", "=hound patrol + waypoint facing=west", [Elsewhere, NOT_IN_CRAWLER]),
    ("marker", "", "=marker lever", [Elsewhere; 2]),

    ("facing", "=hound", "=hound facing=north", [Shows; 2]),
    ("skill", "=chains", "=chains skill=4", [Shows; 2]),
    ("scale", "=chains", "=chains scale=0.5", [Shows; 2]),
    ("scale", "=hound", "=hound scale=0.5", [Shows; 2]),
    ("elevation", "=coins", "=coins elevation=0.5", [Shows; 2]),
    ("elevation", "=hound", "=hound elevation=0.3", [Shows; 2]),
    ("blocks", "=chains", "=chains blocks", [Shows; 2]),
    ("blocks", "", "=coins blocks", [Noted("only on a decoration"); 2]),
    ("picture", "=coins", "=coins picture=#0a0", [Shows; 2]),
    ("picture", "", "=hound picture=#0a0", [Noted("no effect on a built-in enemy"); 2]),
    ("rotations", "=chains", "=chains rotations=8", [Shows; 2]),
    ("light", "ambient = #222\n=chains", "ambient = #222\n=chains light=#0f0", [Shows; 2]),
    ("patrol", "=hound", "=hound patrol", [Shows, NOT_IN_CRAWLER]),
    ("patrol", "", "=chains patrol", [Noted("only on an enemy"); 2]),
    ("ambush", "", "=hound ambush", [Elsewhere; 2]),
];

const VIEWS: [ViewName; 2] = [ViewName::Free, ViewName::Crawler];
const SIZE: [u32; 2] = [96, 60];

fn campaign_of(lines: &str) -> Campaign {
    let (cell, settings): (Vec<_>, Vec<_>) = lines.lines().partition(|it| it.starts_with('='));
    let (cell, settings) = (cell.first().unwrap_or(&"=passable"), settings.join("\n"));
    let map = format!("{settings}\n[legend]\n? {cell}\n[grid]\n#######\n#>.?..#\n#######");
    campaign_in_memory(&map, "version = 1\nactors.sentry.art.scale = 0.5")
}

fn notes_of(campaign: &Campaign, view: ViewName) -> String {
    let level = campaign.level(1, 3).unwrap();
    let notes = unheeded(campaign, &level, view, None);
    [level.notes(), &notes].concat().join("\n")
}

/// The frames of a player who looks, walks up to the cell, uses it, and tries to walk on.
fn observe(campaign: &Campaign, view: ViewName) -> Vec<gridcast::Frame> {
    let mut renderer = Renderer::cpu();
    if view == ViewName::Free {
        let (mut game, mut screen) = (start(campaign.clone(), 1, 3), Screen::default());
        let mut look = |(command, ticks)| {
            play(&mut game, std::iter::repeat_n(command, ticks));
            let style = Style::default();
            (screen.render(&mut renderer, &mut game, SIZE, &style, 1.0)).unwrap()
        };
        let acts = [
            (IDLE, 20),
            (FORWARD, 6),
            (OPERATE, 1),
            (IDLE, 40),
            (FORWARD, 14),
        ];
        return Vec::from_iter(acts.map(&mut look));
    }
    let mut crawl = Crawl::new(campaign.level(1, 3).unwrap(), None).unwrap();
    let look = crawl.level().look();
    let inputs = [
        Input::Attack,
        Input::Forward,
        Input::Use,
        Input::Forward,
        Input::Attack,
    ];
    Vec::from_iter(inputs.map(|input| {
        crawl.press(input);
        crawl.release(input);
        (0..2).for_each(|_| {
            crawl
                .advance(std::time::Duration::from_millis(150))
                .unwrap()
        });
        let frame = crawl.frame(SIZE, look);
        (renderer.render(crawl.level().scene(), &frame.view(crawl.level()))).unwrap()
    }))
}

fn assert_table_holds(column: usize) {
    let (view, mut seen) = (VIEWS[column], BTreeMap::new());
    let mut wrong = Vec::new();
    for &(_, without, with, effects) in TABLE {
        let campaign = campaign_of(with);
        let notes = notes_of(&campaign, view);
        let holds = match effects[column] {
            Noted(words) => notes.contains(words) && notes.starts_with("a.map"),
            Elsewhere => notes.is_empty(),
            Shows => {
                let before = seen.entry(without);
                let before = before.or_insert_with(|| observe(&campaign_of(without), view));
                notes.is_empty() && observe(&campaign, view) != *before
            }
        };
        wrong.extend((!holds).then_some((with, notes)));
    }
    assert_eq!(wrong, [], "in {view:?}");
}

#[test]
fn all_that_a_map_says_shows_in_the_free_view_or_earns_a_note() {
    assert_table_holds(0);
}

#[test]
fn all_that_a_map_says_shows_in_the_crawler_or_earns_a_note() {
    assert_table_holds(1);
}

#[test]
fn the_table_has_every_setting_class_and_property_of_the_manual() {
    let manual = std::fs::read_to_string("docs/maps.md").unwrap();
    let tables = manual.split("\n\n").filter(|table| {
        let headings = ["| Class | What", "| Property | Applies", "| Name | Default"];
        headings.iter().any(|heading| table.starts_with(heading))
    });
    let first_cells = tables
        .flat_map(str::lines)
        .filter_map(|row| row.split('|').nth(1));
    let quoted = first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    let words = Vec::from_iter(quoted.filter_map(|words| words.split(' ').next()));
    assert!(words.len() > 45, "{words:?}");
    for word in words {
        assert!(TABLE.iter().any(|row| row.0 == word), "{word}");
    }
}

#[test]
fn a_text_that_is_too_long_for_its_room_earns_a_note() {
    for view in VIEWS {
        for setting in ["intro", "ending"] {
            let notes = |words| notes_of(&campaign_of(&format!("{setting} = {words}")), view);
            assert_eq!(notes("étoile ".repeat(50)), "");
            assert!(notes("étoile ".repeat(90)).contains(&format!("{setting} is cut short")));
        }
    }
}

#[test]
fn a_thing_with_neither_rules_nor_picture_is_seen_in_the_crawler() {
    let empty = observe(&campaign_of(""), ViewName::Crawler).remove(0);
    for (cell, meant) in [("=enemy sentri", "sentry"), ("=pickup medkitt", "medkit")] {
        let campaign = campaign_of(cell);
        let notes = notes_of(&campaign, ViewName::Crawler);
        assert!(
            notes.starts_with("a.map:6:4: the crawler knows no"),
            "{notes}"
        );
        assert!(
            notes.ends_with(&format!("did you mean {meant:?}?")),
            "{notes}"
        );
        assert!(observe(&campaign, ViewName::Crawler)[0] != empty, "{cell}");
    }
}

#[test]
fn the_built_in_campaign_earns_no_note() {
    let campaign = Campaign::built_in();
    for number in 1..=campaign.level_count() {
        let level = campaign.level(number, 4).unwrap();
        assert_eq!(unheeded(&campaign, &level, ViewName::Free, None), [""; 0]);
    }
}
