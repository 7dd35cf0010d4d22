//! The schema and the palette offer all that a map can say, and nothing that it cannot.

use serde_json::json;

use super::opened;
use crate::editor::schema::schema;

const DOCS: [&str; 3] = [
    include_str!("../../../../../docs/maps.md"),
    include_str!("../../../../../docs/heights.md"),
    include_str!("../../../../../docs/wires.md"),
];

/// The headings of the columns whose words in backticks are classes, properties or settings.
const COLUMNS: [&str; 5] = ["Class", "Property", "Name", "Setting", "Feature"];

fn documented_words() -> Vec<&'static str> {
    let (mut words, mut headings) = (Vec::new(), Vec::new());
    for line in DOCS.into_iter().flat_map(str::lines) {
        let cells = line.split('|').map(str::trim);
        if !line.starts_with('|') {
            headings.clear();
        } else if headings.is_empty() {
            headings.extend(cells);
        } else {
            let named = cells
                .zip(&headings)
                .filter(|(_, heading)| COLUMNS.contains(heading));
            let phrases = named.flat_map(|(cell, _)| cell.split('`').skip(1).step_by(2));
            for phrase in phrases {
                let properties = phrase
                    .split(' ')
                    .filter_map(|word| Some(word.split_once('=')?.0));
                words.extend(phrase.split([' ', '=']).take(1).chain(properties));
            }
        }
    }
    words
}

#[test]
fn the_schema_has_each_word_of_the_docs_and_no_other() {
    let schema = schema();
    let fields = Vec::from_iter(
        schema
            .classes
            .iter()
            .flat_map(|it| &it.fields)
            .chain(&schema.settings),
    );
    let classes = schema.classes.iter().map(|class| &*class.name);
    let offered = Vec::from_iter(classes.chain(fields.iter().map(|field| &*field.name)));
    let documented = documented_words();
    assert!(documented.len() > 70, "{documented:?}");
    let missing = Vec::from_iter(documented.iter().filter(|word| !offered.contains(word)));
    assert!(missing.is_empty(), "{missing:?}");
    let is_mentioned = |word: &str| {
        DOCS.iter()
            .any(|doc| doc.contains(&format!("`{word}")) || doc.contains(&format!(" {word}=")))
    };
    let unknown = Vec::from_iter(
        offered
            .iter()
            .filter(|&&word| word != "kind" && !is_mentioned(word)),
    );
    assert!(unknown.is_empty(), "{unknown:?}");
    assert!(fields.iter().all(|field| field.meaning.ends_with('.')));
}

#[test]
fn all_in_the_palette_can_be_seen_and_painted() {
    let mut editor = opened("version = 2\n[grid]\n######\n#>...#\n######\n");
    let palette = editor.ask(json!({"op": "palette"}));
    assert!(palette.as_array().unwrap().len() > 100);
    for entry in palette.as_array().unwrap() {
        if let Some(picture) = entry["picture"].as_str() {
            assert!(
                editor
                    .thumbnail(picture, 4)
                    .unwrap()
                    .iter()
                    .any(|&byte| byte > 0),
                "{entry}"
            );
        }
        let area = json!({"shape": "cells", "cells": [[3, 1]]});
        let change =
            editor.make(json!({"edit": "paint", "area": area, "feature": entry["feature"]}));
        assert_eq!(change["undo"], "paint", "{entry}");
        editor.ask(json!({"op": "undo"}));
    }
}
