//! The real program, on a weak GPU and with its files pulled from under it.

use std::fs;

use gridcast::Frame;

use super::desktop::Desktop;
use super::{MAP, Workshop};
use crate::maps::zipping::{entry, zip_of};

const FLAGS: &str = "--level 1 --size 160x100";

/// Has Mesa pose as a hardware card that lacks what the shaders need.
const OLD_CARD: [(&str, &str); 5] = [
    ("WGPU_BACKEND", "gl"),
    ("force_gl_renderer", "Old card"),
    ("MESA_GL_VERSION_OVERRIDE", "4.2"),
    ("MESA_GLSL_VERSION_OVERRIDE", "420"),
    (
        "MESA_EXTENSION_OVERRIDE",
        "-GL_ARB_shader_storage_buffer_object",
    ),
];

#[test]
#[ignore = "needs Mesa's OpenGL"]
fn a_weak_gpu_gives_way_to_the_cpu_unless_it_is_asked_for() {
    let workshop = Workshop::new();
    for (renderer, status) in [("auto", 0), ("gpu", 2)] {
        let args = format!("render room.map {FLAGS} --renderer {renderer} -o {renderer}.png");
        let mut command = workshop.command(&args);
        command.envs(OLD_CARD).env_remove("WGPU_ADAPTER_NAME");
        let output = command.output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{message}");
        assert!(message.contains("Old card on Gl is too weak"), "{message}");
    }
    let drawn = Frame::open(workshop.path("auto.png")).unwrap();
    assert!(drawn == workshop.render(&format!("room.map {FLAGS}")));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_working_folder_that_is_removed_or_renamed_over_is_followed_by_its_name() {
    let mut desktop = Desktop::new();
    let [keep, new, old] = ["keep", "new", "old"].map(|name| desktop.workshop.path(name));
    let export = |wall: &str| {
        fs::create_dir(&new).unwrap();
        fs::write(new.join("room.map"), MAP.replace('#', wall)).unwrap();
        fs::rename(&new, &keep).unwrap();
    };
    let wait_to_show_it = |desktop: &Desktop| {
        desktop.wait_to_show(&desktop.workshop.render(&format!("keep/room.map {FLAGS}")));
    };
    export("#");
    desktop.start_in("keep", &format!("room.map {FLAGS} --renderer cpu --no-hud"));
    wait_to_show_it(&desktop);

    fs::remove_dir_all(&keep).unwrap();
    desktop.wait_to_hear("room.map: ");
    export("3");
    wait_to_show_it(&desktop);

    fs::rename(&keep, old).unwrap();
    export("4");
    wait_to_show_it(&desktop);
    fs::write(keep.join("room.map"), MAP.replace('#', "5")).unwrap();
    wait_to_show_it(&desktop);
    let messages = desktop.messages();
    assert!(!messages.contains("os error"), "{messages}");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_zip_is_saved_in_loaded_from_and_replaced_by_a_damaged_one_and_a_good_one() {
    let mut desktop = Desktop::new();
    let zip = desktop.workshop.path("keep.zip");
    let zipped = |wall: &str| zip_of(&[entry("keep/room.map", MAP.replace('#', wall))]);
    fs::write(&zip, zipped("#")).unwrap();
    desktop.start(&format!("keep.zip {FLAGS} --renderer cpu --no-hud"));
    let start = desktop.eye();
    desktop.xdotool("key F5 mousemove_relative 200 0");
    desktop.wait_for("the turn", || (desktop.eye() != start).then_some(()));
    desktop.xdotool("key F9");
    assert_eq!(desktop.eye(), start);

    let newer = zipped("3");
    fs::write(&zip, &newer[..newer.len() / 2]).unwrap();
    desktop.wait_to_hear("keep.zip: not a readable zip");
    fs::write(&zip, newer).unwrap();
    desktop.wait_to_show(&desktop.workshop.render(&format!("keep.zip {FLAGS}")));
}
