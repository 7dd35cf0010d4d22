use gridcast::Frame;
use gridcast::internal::block_on;
use serde_json::{Value, json};

use super::*;

fn news_of(query: Value) -> Result<Vec<Value>> {
    let (query, mut heard) = (serde_json::from_value(query)?, Vec::new());
    block_on(check(&query, &mut |news| heard.push(json!(news))))?;
    Ok(heard)
}

#[test]
fn progress_reaches_its_total_and_the_verdict_counts_every_round() {
    let query = json!({ "poses": "1", "frames": "5", "size": "16x10", "from": "a link" });
    let heard = news_of(query).unwrap();
    let of_kind = |kind| Vec::from_iter(heard.iter().filter(|news| news["kind"] == kind));
    let last = *of_kind("progress").last().unwrap();
    assert_eq!(last["done"], last["total"]);
    let (views, adapter) = (of_kind("compared").len(), Renderer::gpu().unwrap());
    let text = format!("0 pixels differ in {views} views on {}", adapter.name());
    assert_eq!(
        of_kind("verdict"),
        [&json!({ "kind": "verdict", "text": text, "isExact": true })]
    );
    let command = "\n$ gridcast compare --effects=all --poses=1 --size=16x10";
    assert!(
        of_kind("report")
            .iter()
            .any(|news| news["lines"] == command)
    );
}

#[test]
fn a_bad_value_in_the_address_gets_the_commands_refusal() {
    assert_eq!(
        news_of(json!({ "size": "big" })).unwrap_err().to_string(),
        "the page's address has an invalid value 'big' for '--size <WxH>': expected WIDTHxHEIGHT, each from 1 to 16384"
    );
}

#[test]
fn two_files_have_pictures_only_if_they_differ() {
    let [black, red] = [0, 255].map(|red| {
        let frame = Frame::from_rgba(1, 1, &[red, 0, 0, 255]).unwrap();
        frame.to_png().unwrap()
    });
    let against = |other| compare_files(("a.png".into(), &black), ("b.png".into(), other));
    assert!(against(&black).unwrap().pictures.is_empty());
    let captions = against(&red)
        .unwrap()
        .pictures
        .into_iter()
        .map(|(caption, _)| caption);
    assert_eq!(Vec::from_iter(captions), ["a.png", "b.png", "Difference"]);
    let refusal = against(b"no picture").err().unwrap();
    assert!(format!("{refusal:#}").starts_with("b.png: "));
}
