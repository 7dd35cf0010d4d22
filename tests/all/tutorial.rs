//! The tutorial: its game can be played, and its page builds that game.

#[path = "../../examples/tutorial/game/mod.rs"]
mod game;

use std::collections::BTreeMap;
use std::path::Path;

use game::{Game, Keys, TICK};
use gridcast::{Frame, Renderer};

const PICTURE_SIZE: [u32; 2] = [640, 400];

fn hold(game: &mut Game, keys: &[&str], ticks: u32) {
    let keys = Keys::from_iter(keys.iter().map(|&key| key.into()));
    (0..ticks).for_each(|_| game.advance(TICK, &keys).unwrap());
}

/// Leaves a frame for `scripts/doc-pictures`.
fn keep(name: &str, frame: &Frame) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tutorial");
    std::fs::create_dir_all(&folder).unwrap();
    frame.save(folder.join(format!("{name}.png"))).unwrap();
}

fn shown(game: &Game) -> Frame {
    let mut frame = Frame::default();
    game.draw(&mut Renderer::cpu(), PICTURE_SIZE, &mut frame)
        .unwrap();
    frame
}

/// What the steps before the pistol show. The hound is where it began, until it has been given its rules.
fn shown_bare(game: &Game, is_hound_moving: bool) -> Frame {
    let (level, [width, height]) = (&game.level, PICTURE_SIZE);
    let mut sprites = level.sprites();
    if is_hound_moving {
        let hound = level.objects().iter().find(|it| it.class() == "hound");
        let ([x, y], home) = (game.enemies[0].body.position(), hound.unwrap().position());
        let sprite = sprites.iter_mut().find(|it| it.position() == home).unwrap();
        *sprite = sprite.at(x, y).facing(180.0);
    }
    let view = level.view(width, height, game.camera(), level.look());
    Renderer::cpu()
        .render(level.scene(), &view.with_sprites(&sprites))
        .unwrap()
}

/// Walks up to the shut door, and opens it.
fn open_the_door(game: &mut Game) {
    hold(game, &["ArrowUp"], 150);
    assert!((6.0..6.5).contains(&game.player.position()[0]));
    assert_eq!(game.enemies[0].body.position(), [11.5, 3.5]);
    hold(game, &["KeyE", "ArrowDown"], 18);
}

#[test]
fn scripted_keys_win_the_game() {
    let game = &mut Game::new().unwrap();
    keep("start", &shown_bare(game, false));
    hold(game, &["ArrowUp"], 20);
    hold(game, &["ArrowLeft"], 14);
    keep("walk", &shown_bare(game, false));
    hold(game, &["ArrowRight"], 14);

    open_the_door(game);
    keep("door", &shown_bare(game, false));
    hold(game, &[], 150);
    keep("chase", &shown_bare(game, true));
    hold(game, &[], 45);
    let unhurt = shown(game);
    keep("aim", &unhurt);
    assert!(game.enemies[0].body.position()[0] < 8.0);

    hold(game, &["Space"], 2);
    let hurt = shown(game);
    keep("shot", &hurt);
    assert_eq!(game.enemies[0].health, 2);
    let is_hound_red = |frame: &Frame| {
        let [red, green, ..] = frame.pixel(292, 250).unwrap();
        red / 4 > green
    };
    assert!(is_hound_red(&hurt) && !is_hound_red(&unhurt));
    hold(game, &["Space"], 60);
    assert!(game.enemies.is_empty() && game.ending.is_none());

    // Through the door, and round the barrel.
    for (key, ticks) in [
        ("ArrowUp", 45),
        ("ArrowLeft", 12),
        ("ArrowUp", 36),
        ("ArrowRight", 16),
        ("ArrowUp", 130),
    ] {
        hold(game, &[key], ticks);
    }
    assert_eq!(
        game.ending,
        Some("You win! Press Enter."),
        "{:?}",
        game.player
    );
    keep("win", &shown(game));
}

#[test]
fn a_player_who_does_not_shoot_loses_and_may_begin_again() {
    let game = &mut Game::new().unwrap();
    let first = shown(game);
    open_the_door(game);
    hold(game, &[], 600);
    assert_eq!(game.ending, Some("You lose. Press Enter."));
    assert!(game.health <= 0.0 && shown(game) != first);
    hold(game, &["Enter"], 1);
    assert!(game.ending.is_none() && shown(game) == first);
}

/// Makes the changes of a `diff` block, each of whose parts begins with `@@`.
fn change<'a>(file: &mut Vec<&'a str>, block: &[&'a str]) {
    let mut done = 0;
    for part in block.split(|line| line.starts_with("@@")).skip(1) {
        let without = |mark: char| {
            let lines = part.iter().filter(|line| !line.starts_with(mark));
            Vec::from_iter(lines.map(|line| line.get(1..).unwrap_or_default()))
        };
        let (old, new) = (without('+'), without('-'));
        let found = file[done..].windows(old.len()).position(|it| it == old);
        let start = done + found.unwrap_or_else(|| panic!("these lines are not there: {old:#?}"));
        done = start + new.len();
        file.splice(start..start + old.len(), new);
    }
}

/// The files that a reader has at the end. A file's block is the next but one line after its name.
fn followed(page: &str) -> BTreeMap<&str, Vec<&str>> {
    let (lines, mut files) = (Vec::from_iter(page.lines()), BTreeMap::new());
    for (index, fence) in lines.iter().enumerate() {
        let language = fence.strip_prefix("```").unwrap_or_default();
        if matches!(language, "" | "sh") {
            continue;
        }
        let name = lines[index - 2].trim_matches('`');
        let block = lines[index + 1..]
            .split(|line| *line == "```")
            .next()
            .unwrap();
        match language {
            "diff" => change(files.get_mut(name).unwrap(), block),
            _ => assert!(files.insert(name, block.to_vec()).is_none(), "{name}"),
        }
    }
    files
}

#[test]
fn following_the_page_gives_the_example() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let read = |path: &str| std::fs::read_to_string(root.join(path)).unwrap();
    let page = read("docs/tutorial.md");
    let mut files = followed(&page);
    for folder in ["", "game/"] {
        for entry in root
            .join("examples/tutorial")
            .join(folder)
            .read_dir()
            .unwrap()
        {
            let path = entry.unwrap().path();
            if path.is_file() {
                let name = format!("{folder}{}", path.file_name().unwrap().display());
                let source = read(&format!("examples/tutorial/{name}"));
                let written = files.remove(&*format!("src/{name}"));
                assert_eq!(written, Some(source.lines().collect()), "{name}");
            }
        }
    }
    assert!(files.keys().eq(&[".cargo/config.toml", "Cargo.toml"]));
    let profile_line = files["Cargo.toml"].last().unwrap();
    assert!(read("docs/library.md").contains(profile_line));
}
