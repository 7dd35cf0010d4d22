//! The real window, worked with real key and mouse events.

use std::fs;

use super::MAP;
use super::desktop::Desktop;

const ROOM: &str = "room.map --level 1 --size 160x100";

fn playing(flags: &str) -> Desktop {
    let mut desktop = Desktop::new();
    desktop.start(&format!("{ROOM} --renderer cpu {flags}"));
    desktop
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_shows_what_render_draws_and_survives_one_pixel() {
    let mut desktop = Desktop::new();
    let [small, large] =
        ["161x101", "240x120"].map(|size| desktop.workshop.render(&format!("--size {size}")));
    for renderer in ["gpu", "cpu"] {
        desktop.start(&format!(
            "--level 1 --size 161x101 --no-hud --renderer {renderer}"
        ));
        let name = desktop
            .messages()
            .split_once("drawing on ")
            .unwrap()
            .1
            .trim()
            .to_owned();
        let title = desktop.xdotool("getwindowname WINDOW");
        assert!(
            title.starts_with("gridcast") && title.contains(&name) && title.contains(" fps"),
            "{title}"
        );
        desktop.wait_to_show(&small);
        desktop.xdotool("windowsize --sync WINDOW 1 1");
        desktop.wait_to_show(&desktop.workshop.render("--size 1x1"));
        desktop.xdotool("windowsize --sync WINDOW 240 120");
        desktop.wait_to_show(&large);
        desktop.quit();
    }
}

#[test]
#[ignore = "needs Xvfb and GRIDCAST_TEST_DATA"]
fn the_window_shows_wolfenstein_as_render_draws_it() {
    let mut desktop = Desktop::new();
    std::os::unix::fs::symlink(
        crate::support::test_data("wolf3d-shareware"),
        desktop.workshop.path("wolf"),
    )
    .unwrap();
    desktop.start("wolf --level 1 --size 320x200 --no-hud --renderer gpu");
    desktop.wait_to_show(&desktop.workshop.render("wolf --size 320x200"));
}

#[test]
#[ignore = "needs Xvfb"]
fn each_mouse_count_turns_a_tenth_of_a_degree() {
    let desktop = playing("--no-hud");
    assert_eq!(desktop.eye(), "1.5000,2.5000,0.000");
    desktop.xdotool("mousemove_relative -- -175 0");
    desktop.xdotool("mousemove_relative -- -175 0");
    desktop.xdotool("mousemove_relative 50 0");
    desktop.wait_to_show(&desktop.workshop.render(&format!("{ROOM} --at 1.5,2.5,30")));
}

#[test]
#[ignore = "needs Xvfb"]
fn one_notch_of_the_wheel_moves_one_row() {
    let mut desktop = Desktop::new();
    desktop.start("room.map --size 160x100 --renderer cpu");
    // One row above the first is the last, which quits.
    desktop.xdotool("mousemove --window WINDOW 150 5");
    desktop.eye();
    desktop.xdotool("click 4 key Return");
    desktop.wait_for_exit();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_saved_map_reaches_the_window_and_a_bad_one_is_shown_and_survived() {
    let desktop = playing("--no-hud");
    let (workshop, map) = (&desktop.workshop, desktop.workshop.path("room.map"));
    let turned = format!("{ROOM} --at 1.5,2.5,340");
    desktop.xdotool("mousemove_relative 200 0");
    desktop.wait_to_show(&workshop.render(&turned));

    fs::write(workshop.path("room.map~"), MAP.replace('2', "5")).unwrap();
    fs::rename(workshop.path("room.map~"), &map).unwrap();
    let good = workshop.render(&turned);
    desktop.wait_to_show(&good);

    fs::write(&map, MAP.replace('2', "\u{1}")).unwrap();
    let marked = desktop.wait_for("the fault", || {
        Some(desktop.screenshot()).filter(|shown| *shown != good)
    });
    assert!(
        desktop.messages().contains("room.map:4:3"),
        "{}",
        desktop.messages()
    );
    let lower_half = good.rgba().len() / 2..;
    assert!(
        marked.rgba()[lower_half.clone()] == good.rgba()[lower_half],
        "the last good level is kept"
    );

    fs::write(&map, MAP).unwrap();
    desktop.wait_to_show(&workshop.render(&turned));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_is_walked_saved_restarted_loaded_and_recorded() {
    let mut desktop = Desktop::new();
    desktop.start("room.map --size 160x100 --renderer cpu --record run.rec");
    desktop.xdotool("key Return Return Return keydown w");
    desktop.wait_for("the door", || (desktop.eye_x() > 2.5).then_some(()));
    desktop.xdotool("key e");
    desktop.wait_for("the far wall", || (desktop.eye_x() > 5.5).then_some(()));
    desktop.xdotool("keyup w key F5");
    let saved = desktop.eye();
    desktop.quit();

    let (status, trace, message) = desktop
        .workshop
        .run("replay room.map --demo run.rec --trace");
    let last_x: f64 = trace
        .lines()
        .last()
        .expect(&message)
        .split(',')
        .nth(1)
        .unwrap()
        .parse()
        .unwrap();
    assert!(status == 0 && last_x / 65_536.0 > 5.5, "{last_x}");

    desktop.start("room.map --size 160x100 --renderer cpu");
    desktop.xdotool("key Down Return Return");
    assert_eq!(desktop.eye(), saved);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_missing_library_is_named_with_its_package() {
    let desktop = Desktop::new();
    for name in ["libxkbcommon-x11.so", "libxkbcommon-x11.so.0"] {
        fs::write(desktop.workshop.path(name), "").unwrap();
    }
    let mut command = desktop.workshop.command(&format!("{ROOM} --renderer cpu"));
    let output = command
        .env("DISPLAY", &desktop.display)
        .env("LD_LIBRARY_PATH", desktop.workshop.path(""))
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        message.contains("libxkbcommon-x11-0") && !message.contains("panicked"),
        "{message}"
    );
    assert!(output.status.success() && desktop.workshop.path("gridcast.png").exists());
}

#[test]
#[ignore = "needs Xvfb"]
fn the_menu_leads_through_a_fight_a_door_a_save_and_a_load_to_the_next_level() {
    let mut desktop = Desktop::new();
    // The sentry has its back turned, and holds the only key.
    let first = "pack = pack.toml\n[legend]\ns = sentry ambush\nG = door key=gold\nX = exit switch\n[grid]\n######X#\n#>.s.G.#\n########";
    let pack = "version = 1\n[actors.sentry]\nhealth = 1\ndrops = ['gold_key']";
    for (name, text) in [
        ("first.map", first),
        ("pack.toml", pack),
        (
            "both.toml",
            "version = 1\nlevels = ['first.map', 'room.map']",
        ),
    ] {
        fs::write(desktop.workshop.path(name), text).unwrap();
    }
    desktop.start("both.toml --size 160x100 --renderer cpu");
    desktop.xdotool("key Return Return Return sleep 0.5 keydown w");
    desktop.wait_for("the far side of the door", || {
        // As in the original, a door is not opened in the middle of a shot.
        desktop.xdotool("click 1 sleep 0.8 key e sleep 1.2");
        (desktop.eye_x() > 6.5).then_some(())
    });
    desktop.xdotool("keyup w key F5");
    desktop.eye();
    desktop.quit();

    desktop.start("both.toml --size 160x100 --renderer cpu");
    desktop.xdotool("key Return");
    assert!(desktop.eye_x() > 6.5);
    desktop.xdotool(
        "mousemove_relative -- -300 0 mousemove_relative -- -300 0 mousemove_relative -- -300 0",
    );
    desktop.wait_for("the second level", || {
        desktop.xdotool("key e sleep 0.5");
        desktop.eye();
        desktop.messages().contains("--level 2").then_some(())
    });
}
