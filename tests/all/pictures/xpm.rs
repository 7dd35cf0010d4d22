//! XPM files, as converters write them and as people then edit them.

use super::{assert_refused, decode};
use crate::support::test_data;

const CLEAN: &str = r#"/* XPM */
static char *wall[] = {
/* columns rows colors chars-per-pixel */
"3 2 3 1 ",
"  c None",
". c #803020",
"X c gray22",
/* pixels */
" .X",
"XX."
};
"#;

#[test]
fn sloppy_files_give_the_pixels_of_a_clean_one() {
    let (clear, brown, grey) = ([0; 4], [128, 48, 32, 255], [56, 56, 56, 255]);
    let expected = [clear, brown, grey, grey, grey, brown];
    let bare = CLEAN.lines().filter_map(|line| line.split('"').nth(1));
    for text in [
        CLEAN.into(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', ""),
        CLEAN.replace('\n', "\n\n\t"),
        CLEAN.replace(',', "").replace("};", ""),
        CLEAN.replace("/* XPM */", "\u{FEFF}// my \"wall\""),
        CLEAN.replace("/* pixels */", "/* \"...\", */"),
        CLEAN.replace("3 1 ", "3 1 0 0 XPMEXT"),
        CLEAN.replace(" c ", "\tC\t"),
        CLEAN.replace("c gray22", "s dark m black c Grey 22"),
        CLEAN.replace("c gray22", "g gray22 m black"),
        CLEAN.replace("#803020", "#808030302020"),
        CLEAN.replace("XX.", "XX.X\",\n\"..."),
        CLEAN.replace("3 1 \",", "4 1\", \"o c unused\","),
        format!("! XPM2\n{}", Vec::from_iter(bare).join("\n")),
    ] {
        assert_eq!(
            decode(&text).unwrap().rgba(),
            expected.as_flattened(),
            "{text}"
        );
    }
}

#[test]
fn colours_are_those_of_x11() {
    for (name, expected) in [
        ("green", [0, 255, 0, 255]),
        ("gray", [190, 190, 190, 255]),
        ("gray50", [127, 127, 127, 255]),
        ("light goldenrod yellow", [250, 250, 210, 255]),
        ("DarkSlateGray4", [82, 139, 139, 255]),
        ("opaque", [0, 0, 0, 255]),
        ("#f80", [255, 136, 0, 255]),
        ("#10203040", [16, 32, 48, 64]),
    ] {
        let frame = decode(CLEAN.replace("None", name)).unwrap();
        assert_eq!(frame.pixel(0, 0), Some(expected), "{name}");
    }
}

#[test]
fn faults_name_their_line() {
    for (from, to, words) in [
        (
            "gray22",
            "maroonn",
            "line 7: \"maroonn\" is not a colour; did you mean \"maroon",
        ),
        ("#803020", "#80302", "line 6: \"#80302\" is not a colour"),
        ("XX.", "XX", "line 10: the row has 2 pixels, not 3"),
        ("XX.", "XX?", "line 10: the pixel \"?\" has no colour"),
        ("3 2 3 1", "3 3 3 1", "it ends after 2 of its 3 rows"),
        ("3 2 3 1", "3 2 4 1", "line 9: this should be colour 4 of 4"),
        ("3 2 3 1", "3 2 3 0", "line 4: a pixel has 0 characters"),
        ("3 2 3 1", "3 2", "line 4: \"3 2 \" is not a width"),
    ] {
        let text = CLEAN.replace(from, to).replace('\n', "\r\n");
        assert_refused(decode(text), &["picture.png: not a readable XPM", words]);
    }
}

#[test]
#[ignore = "needs GRIDCAST_TEST_DATA"]
fn a_public_sprite_has_its_named_colours() {
    let barrel = gridcast::Frame::open(test_data("cub3d/team_cub3D/textures/sprite_barrel.xpm"));
    let barrel = barrel.unwrap();
    assert_eq!(barrel.size(), [64, 64]);
    assert_eq!(barrel.pixel(0, 0), Some([0, 0, 0, 255]));
    assert!(barrel.rgba().as_chunks().0.contains(&[28, 28, 28, 255]));
}
