use gridcast::{Camera, Campaign, Frame, Look, Renderer, Side};

use super::Workshop;

#[test]
fn render_draws_what_its_flags_describe() {
    let workshop = Workshop::new();
    let mut level = Campaign::open(workshop.path("room.map"))
        .unwrap()
        .level(1, 3)
        .unwrap();
    let start = Renderer::cpu()
        .render(
            level.scene(),
            &level.view(96, 60, level.start(), Look::Enhanced),
        )
        .unwrap();
    assert!(workshop.render("room.map --size 96x60") == start);

    level.scene_mut().set_door(3, 2, 0.5).unwrap();
    level
        .scene_mut()
        .slide_block(2, 3, Side::South, 0.25)
        .unwrap();
    let view = level.view(97, 61, Camera::at(1.25, 2.0).facing(-25.0), Look::Classic);
    let view = view
        .with_lens(level.lens().with_field_of_view(70.0).with_horizon(0.6))
        .with_supersampling(true);
    let flags = "--at 1.25,2,-25 --door 3,2,0.5 --push 2,3,s,0.25 --look classic --fov 70 --horizon 0.6 --supersample";
    assert!(
        workshop.render(&format!("room.map --size 97x61 {flags}"))
            == Renderer::cpu().render(level.scene(), &view).unwrap()
    );
    assert_eq!(
        workshop.render("room.map --size 1x1 --at -3,-4.5,0").size(),
        [1, 1]
    );
}

#[test]
fn depth_is_written_in_tiles_or_as_grey() {
    let workshop = Workshop::new();
    workshop.render("room.map --size 3x3 --depth depth.pfm");
    let bytes = std::fs::read(workshop.path("depth.pfm")).unwrap();
    let depths = bytes
        .strip_prefix(b"Pf\n3 3\n-1.0\n")
        .unwrap()
        .as_chunks()
        .0;
    assert_eq!(
        (depths.len(), f32::from_le_bytes(depths[4])),
        (9, 2.0),
        "the door is two tiles ahead"
    );

    workshop.render("room.map --size 3x3 --depth depth.png");
    assert_eq!(
        Frame::open(workshop.path("depth.png")).unwrap().pixel(1, 1),
        Some([2, 2, 2, 255])
    );
}

#[test]
fn a_bad_value_exits_2_with_its_flag_and_the_cause() {
    let workshop = Workshop::new();
    for (flags, cause) in [
        ("--size 0x10", "from 1 to 16384"),
        ("--size 99999x10", "from 1 to 16384"),
        ("--size -4x10", "WIDTHxHEIGHT"),
        ("--size 9000x1 --supersample", "from 1 to 8192"),
        ("--at 1,2", "X,Y,DEG"),
        ("--at nan,2,0", "X must be a number"),
        ("--at 1,1e9,0", "Y must be a number from -256 to 1280"),
        ("--at 1,1,inf", "DEG must be a number"),
        ("--level 0", "from 1 to 1"),
        ("--level -1", "-1"),
        ("--skill 5", "1..=4"),
        ("--door 1,1,0.5", "has no door"),
        ("--door -1,1,0.5", "outside"),
        ("--door 3,2,2", "from 0 to 1"),
        ("--push 1,1,N,1", "no block"),
        ("--push 2,3,up,1", "N, E, S or W"),
        ("--push 2,3,S,9", "from 0 to 3"),
        ("--fov 200", "from 4 to 160"),
        ("--fov 60 --view crawler", "--view free"),
        ("--pieces . --view free", "--view crawler"),
    ] {
        let (status, out, message) = workshop.run(&format!(
            "render room.map --renderer cpu -o out.png {flags}"
        ));
        let flag = flags.split(' ').next().unwrap();
        assert!(
            status == 2 && out.is_empty() && message.contains(flag) && message.contains(cause),
            "{flags}: {message}"
        );
        assert!(!workshop.path("out.png").exists());
    }
}

#[test]
fn diff_counts_pixels_and_answers_by_its_exit_status() {
    let workshop = Workshop::new();
    for (name, width, rgba) in [
        ("a.png", 2, [9; 8]),
        ("b.png", 2, [9, 9, 9, 9, 9, 8, 9, 9]),
        ("tall.png", 1, [9; 8]),
    ] {
        Frame::from_rgba(width, 2 / width, &rgba)
            .unwrap()
            .save(workshop.path(name))
            .unwrap();
    }
    assert_eq!(
        workshop.run("diff a.png a.png"),
        (0, "0 pixels differ\n".into(), String::new())
    );
    let (status, out, _) = workshop.run("diff a.png b.png --json -o changes.png");
    assert_eq!(
        (status, out.trim()),
        (1, r#"{"differing_pixels":1,"pixels":2}"#)
    );
    assert_eq!(
        Frame::open(workshop.path("changes.png")).unwrap().size(),
        [2, 1]
    );
    for (other, cause) in [
        ("tall.png", "is 1x2"),
        ("room.map", "not a readable PNG, JPEG"),
        ("gone.png", ""),
    ] {
        let (status, _, message) = workshop.run(&format!("diff a.png {other}"));
        assert!(
            status == 2 && message.contains(other) && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn a_reader_that_has_gone_causes_no_panic() {
    let workshop = Workshop::new();
    for args in [
        "render room.map --size 8x8 --renderer cpu -o a.png",
        "diff a.png a.png",
        "completions bash",
        "--help",
        "check room.map",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = workshop
            .command(args)
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .status()
            .unwrap();
        assert_eq!(status.code(), Some(0), "{args}");
    }
}

#[test]
fn every_command_has_examples_and_completions() {
    let workshop = Workshop::new();
    let (help, script) = (workshop.run("--help").1, workshop.run("completions fish").1);
    assert!(help.contains("gridcast help render"), "{help}");
    for command in [
        "play",
        "render",
        "compare",
        "diff",
        "check",
        "bench",
        "replay",
        "new",
        "pieces",
        "completions",
    ] {
        assert!(
            workshop
                .run(&format!("{command} --help"))
                .1
                .contains(&format!("  gridcast {command}")),
            "{command}"
        );
        assert!(script.contains(&format!("-a \"{command}\"")), "{command}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_first_view_is_saved_and_no_picture_is_lost() {
    let workshop = Workshop::new();
    for (flags, name) in [("", "gridcast.png"), ("--view crawler", "gridcast-2.png")] {
        let (status, _, message) = workshop.run(&format!("--size 96x60 --renderer cpu {flags}"));
        assert!(
            status == 0 && message.contains("no display") && message.contains(name),
            "{message}"
        );
        assert!(
            Frame::open(workshop.path(name)).unwrap()
                == workshop.render(&format!("--size 96x60 {flags}")),
            "{flags}"
        );
    }
    assert!(!workshop.path("home").exists());
}
