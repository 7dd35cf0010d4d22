use gridcast::Frame;
use gridcast::internal::block_on;
use serde_json::{Value, json};

use super::*;

fn flags(query: &str) -> Vec<String> {
    query.split('&').map(String::from).collect()
}

#[test]
fn progress_reaches_its_total_and_the_verdict_counts_every_round() {
    let (flags, mut heard) = (flags("poses=1&frames=2&size=16x10&from=a-link"), Vec::new());
    block_on(check(&flags, &mut |news| heard.push(json!(news)))).unwrap();
    let of_kind = |kind| Vec::from_iter(heard.iter().filter(|news: &&Value| news["kind"] == kind));
    let last = *of_kind("progress").last().unwrap();
    assert_eq!(last["done"], last["total"]);
    let adapter = Renderer::gpu().unwrap();
    let text = format!("0 pixels differ in 13 views on {}", adapter.name());
    assert_eq!(
        of_kind("verdict"),
        [&json!({ "kind": "verdict", "text": text, "isExact": true })]
    );
}

fn commands(query: &str) -> Vec<String> {
    let Rounds { trials, races } = Rounds::of(&flags(query)).unwrap();
    let compared = trials.into_iter().filter_map(|trial| match trial {
        Trial::Sample(_) => None,
        Trial::Random(round) => Some(round.command),
    });
    Vec::from_iter(compared.chain(races.into_iter().map(|round| round.command)))
}

#[test]
fn the_address_steers_every_round() {
    assert_eq!(
        commands("Poses=3&seed=7&size=64X40"),
        [
            "gridcast compare --effects=mixed --poses=3 --seed=7 --size=64x40",
            "gridcast compare --effects=all --poses=3 --seed=7 --size=64x40",
            "gridcast compare highkeep --effects=mixed --poses=3 --seed=7 --size=64x40",
            "gridcast compare highkeep --effects=all --poses=3 --seed=7 --size=64x40",
            "gridcast bench --frames=28 --size=64x40",
            "gridcast bench highkeep --frames=28 --size=64x40",
        ]
    );
    assert_eq!(commands("poses=0&frames=0"), [""; 0]);
}

#[test]
fn a_bad_value_in_the_address_is_refused_by_name() {
    let refusal = |query| Rounds::of(&flags(query)).err().unwrap().to_string();
    assert_eq!(
        refusal("size=4097x2"),
        "invalid value '4097x2' for '--size <WxH>': this page draws at most 4096 on a side"
    );
    assert!(refusal("poses=-1").starts_with("invalid value '-1' for '--poses <N>'"));
}

/// A black picture of 5x4, but for some red pixels.
fn png_with_red(pixels: &[[usize; 2]]) -> Vec<u8> {
    let mut rgba = [[0, 0, 0, 255]; 20];
    pixels.iter().for_each(|[x, y]| rgba[y * 5 + x][0] = 255);
    let frame = Frame::from_rgba(5, 4, rgba.as_flattened()).unwrap();
    frame.to_png().unwrap()
}

#[test]
fn two_files_have_pictures_only_if_they_differ() {
    let against =
        |other| Pictured::of_files([("a.png".into(), png_with_red(&[])), ("b.png".into(), other)]);
    assert!(against(png_with_red(&[])).unwrap().pictures.is_empty());
    let shown = against(png_with_red(&[[3, 1], [1, 2]])).unwrap();
    assert_eq!((shown.size, shown.bounds), ([5, 4], [1, 1, 3, 2]));
    let captions = shown.pictures.into_iter().map(|(caption, _)| caption);
    assert_eq!(Vec::from_iter(captions), ["a.png", "b.png", "Difference"]);
    let refusal = against("no picture".into()).err().unwrap();
    assert!(format!("{refusal:#}").starts_with("b.png: "));
}
