use super::*;
use crate::support::{refuses, succeeds};

#[test]
fn a_bad_tiled_map_names_the_file_the_place_and_the_cause() {
    let (folder, csv) = (Folder::new(), |data| tmx(&walls(r#"encoding="csv""#, data)));
    let good = csv("1,1,1,1,1,0,0,1,1,1,1,1");
    let bomb = tmx(&walls(
        r#"encoding="base64" compression="zlib""#,
        &super::tiled::packed("zlib", &vec![0; 1 << 24]),
    ));
    for (map, words) in [
        (csv("1,1,1"), ["layer \"Walls\"", "too short"]),
        (
            csv("1,1,1,1,1,0,3,1,1,1,1,1"),
            ["cell 2,1", "past the end of the tileset"],
        ),
        (
            good.replace("tiles.png", "lost.png"),
            ["tileset \"set\"", "lost.png"],
        ),
        (
            good.replace("orthogonal", "isometric"),
            ["orientation", "isometric"],
        ),
        (good[..good.len() - 30].into(), ["line 1", "cut short"]),
        (
            good.replacen(r#"width="4""#, r#"width="99999999""#, 1),
            ["width", "1024"],
        ),
        (bomb, ["layer \"Walls\"", "unpacks past the limit"]),
    ] {
        refuses(
            &[&"check", &folder.write("bad.tmx", map)],
            &["bad.tmx", words[0], words[1]],
        );
    }
    refuses(
        &[
            &"check",
            &folder.write("bad.tmj", "{\n\"width\": 4,\n\"lay"),
        ],
        &["bad.tmj", "line 3"],
    );
}

#[test]
fn a_bad_text_map_names_the_line_and_the_cause() {
    let folder = Folder::new();
    for (map, words) in [
        ("####\n#>~#\n####", ["bad.map:2:3", "not in the legend"]),
        ("####\n#>>#\n####", ["bad.map:2:3", "second start"]),
        ("version = 3\n#>#", ["bad.map:1", "newer"]),
        ("fog = grey\n#>#", ["bad.map:1", "not a colour"]),
        (
            "[legend]\nW = wall lost.png\n[grid]\nW>",
            ["bad.map:2", "lost.png"],
        ),
        ("#>#\n[places]\n9,9 = barrel", ["bad.map:3", "outside"]),
        (&"#".repeat(1025), ["bad.map:1", "1024"]),
        ("", ["bad.map", "no grid"]),
        (
            "WWDWW\n#>..#\n#####",
            ["bad.map:1:1", "\"W\" is not in the legend"],
        ),
        (
            "W W W\n# > #\n# # #",
            ["bad.map:1:1", "\"W\" is not in the legend"],
        ),
        ("[gird]\n#>#", ["bad.map:1", "did you mean \"[grid]\"?"]),
        ("par = 1:30\n#>#", ["bad.map:1", "seconds"]),
        ("view = crawl\n#>#", ["bad.map:1", "free or crawler"]),
        ("pack = lost.toml\n#>#", ["lost.toml", "No such file"]),
        (
            "[legend]\ns = enemy sentri\n[grid]\n#>s#",
            ["bad.map: cell 2,0", "sentri"],
        ),
    ] {
        refuses(&[&"check", &folder.write("bad.map", map)], &words);
    }
}

#[test]
fn what_is_near_a_map_but_is_none_says_what_to_name() {
    let folder = Folder::new();
    refuses(
        &[&"check", &folder.0.path()],
        &["no campaign.toml", "name its file"],
    );
    refuses(
        &[&"check", &folder.write("a.tiled-project", "{}")],
        &["a.tiled-project", "name a map"],
    );
    refuses(
        &[&"rendr", &"-o", &"a.png"],
        &["\"rendr\" is neither a command nor a file"],
    );
}

#[test]
fn no_output_flag_replaces_a_file_of_another_kind() {
    let folder = Folder::new();
    let (map, picture) = (
        folder.write("keep.map", "#>#"),
        folder.0.path().join("tiles.png"),
    );
    for (command, flag) in [
        ("render", "-o"),
        ("render", "--depth"),
        ("check", "--plan"),
        ("play", "--record"),
        ("replay", "--wav"),
        ("compare", "--report"),
        ("diff", "-o"),
    ] {
        refuses(&[&command, &flag, &map], &["keep.map", "left as it is"]);
    }
    assert_eq!(std::fs::read(&map).unwrap(), b"#>#");
    refuses(
        &[&"render", &"-o", &picture.with_extension("JPG")],
        &["tiles.JPG", "as PNG"],
    );
    refuses(
        &[&"render", &"-o", &picture, &"--depth", &picture],
        &["the same file"],
    );
    succeeds(&[&"render", &map, &"--size=3x2", &"-o", &picture]);
    assert_eq!(Frame::open(picture).unwrap().size(), [3, 2]);
}

#[test]
fn a_text_map_gives_all_its_errors_at_once_with_the_nearest_names() {
    let map = "look = clasic\n[pictures]\nmine = brik\n[legend]\nM = wall mine\ns = sentri\n\
               [grid]\nM>s~#\n#~~!#\n[places]\n9,9 = barrel";
    let error = Level::from_text(map).unwrap_err();
    let expected = [
        ("map:3: there is no picture", "did you mean \"brick\"?"),
        ("map:1: look:", "did you mean \"classic\"?"),
        ("map:6: \"sentri\"", "did you mean \"sentry\"?"),
        ("map:8:4: \"~\"", "not in the legend"),
        ("map:9:4: \"!\"", "not in the legend"),
        ("map:11: 9,9", "outside the 5x2 map"),
    ];
    let messages = gridcast::internal::each_error(&error);
    assert_eq!(messages.len(), expected.len(), "{messages:#?}");
    for (message, (start, end)) in messages.iter().zip(expected) {
        assert!(
            message.starts_with(start) && message.ends_with(end),
            "{message}"
        );
    }
    assert!(error.to_string().ends_with("(and 5 more errors)"));
}
