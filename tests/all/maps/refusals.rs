use super::*;
use crate::support::refuses;

#[test]
fn a_bad_tiled_map_names_the_file_the_place_and_the_cause() {
    let (folder, csv) = (Folder::new(), |data| tmx(&walls(r#"encoding="csv""#, data)));
    let good = csv("1,1,1,1,1,0,0,1,1,1,1,1");
    let bomb = tmx(&walls(r#"encoding="base64" compression="zlib""#, &super::tiled::packed("zlib", &vec![0; 1 << 24])));
    for (map, words) in [
        (csv("1,1,1"), ["layer \"Walls\"", "too short"]),
        (csv("1,1,1,1,1,0,3,1,1,1,1,1"), ["cell 2,1", "past the end of the tileset"]),
        (good.replace("tiles.png", "lost.png"), ["tileset \"set\"", "lost.png"]),
        (good.replace("orthogonal", "isometric"), ["orientation", "isometric"]),
        (good[..good.len() - 30].into(), ["line 1", "cut short"]),
        (good.replacen(r#"width="4""#, r#"width="99999999""#, 1), ["width", "1024"]),
        (bomb, ["layer \"Walls\"", "unpacks past the limit"]),
    ] {
        refuses(&[&"check", &folder.write("bad.tmx", map)], &["bad.tmx", words[0], words[1]]);
    }
    refuses(&[&"check", &folder.write("bad.tmj", "{\n\"width\": 4,\n\"lay")], &["bad.tmj", "line 3"]);
}

#[test]
fn a_bad_text_map_names_the_line_and_the_cause() {
    let folder = Folder::new();
    for (map, words) in [
        ("####\n#>~#\n####", ["bad.map:2:3", "not in the legend"]),
        ("####\n#>>#\n####", ["bad.map:2:3", "second start"]),
        ("version = 2\n#>#", ["bad.map:1", "newer"]),
        ("fog = grey\n#>#", ["bad.map:1", "not a colour"]),
        ("[legend]\nW = wall lost.png\n[grid]\nW>", ["bad.map:2", "lost.png"]),
        ("#>#\n[places]\n9,9 = barrel", ["bad.map:3", "outside"]),
        (&"#".repeat(1025), ["bad.map:1", "1024"]),
        ("", ["bad.map", "no grid"]),
    ] {
        refuses(&[&"check", &folder.write("bad.map", map)], &words);
    }
}
