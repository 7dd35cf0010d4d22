//! The two sides of a text map's definitions.

use crate::Properties;
use crate::error::{Result, refuse, within};
use crate::formats::art::Flip;
use crate::formats::blueprint::clause::Clause;
use crate::formats::blueprint::picture::{Animation, Pictures};
use crate::formats::blueprint::values::{self, Values};
use crate::formats::blueprint::wire_words;
use crate::formats::version::Version;
use crate::internal::suggestion;
use crate::level::Property;

const PICTURE_OPTIONS: [&str; 5] = ["crop", "flip", "transparent", "frames", "seconds"];
/// The properties that any map may write with no value.
const FLAGS: [&str; 4] = ["patrol", "ambush", "secret", "blocks"];
const MAX_FRAMES: usize = 256;

/// Plain words, and properties as they are written.
type Phrase = (Vec<String>, Vec<Property>);

/// `door door_iron key=gold + floor carpet`. Each clause comes with its properties as they are written.
pub fn clauses(text: &str, version: Version) -> Result<Vec<(Clause, Properties)>> {
    let is_flag = |word: &str| {
        let word = values::word(word);
        FLAGS.contains(&&*word) || version.has_wires() && wire_words::FLAGS.contains(&&*word)
    };
    let clause = |(words, mut properties): Phrase| {
        let words = words.into_iter().enumerate();
        let (flags, words): (Vec<_>, Vec<_>) =
            words.partition(|(index, word)| *index > 0 && is_flag(word));
        if version.has_wires() {
            join_targets(&mut properties);
        }
        properties.extend(flags.iter().map(|(_, flag)| Property::plain(flag, "true")));
        let mut words = words.into_iter().map(|(_, word)| word);
        let Some(class) = words.next() else {
            refuse!("a feature begins with its class, such as wall or door")
        };
        let clause = Clause {
            class,
            kind: words.next(),
            values: values_of(&properties),
            ..Clause::default()
        };
        if let Some(extra) = words.next() {
            refuse!(
                "{extra:?} is one word too many: join features with +, and write properties as name=value"
            );
        }
        Ok((clause, Properties::new(properties)))
    };
    phrases(text, version)?.into_iter().map(clause).collect()
}

/// `tiles.png crop=0,0,64,64 seconds=0.2 + other.png flip=h`
pub fn picture(text: &str, pictures: &mut Pictures) -> Result<Animation> {
    let mut picture = Animation::new();
    for (words, properties) in phrases(text, Version::Flat)? {
        let mut values = values_of(&properties);
        let [name] = words.as_slice() else {
            refuse!(
                "expected one picture, in quotes if its name has a blank, then properties as name=value"
            )
        };
        let (crop, flip) = (values.take("crop", crop)?, values.take("flip", flip)?);
        let transparent = values.take("transparent", values::colour)?;
        let frames = values
            .take_number("frames", 1.0..=MAX_FRAMES as f64)?
            .unwrap_or(1.0) as u32;
        let millis = values
            .take_number("seconds", 0.001..=3600.0)?
            .map(|seconds| (seconds * 1000.0).round() as u32);
        if let Some(name) = values.0.keys().next() {
            refuse!(
                "{name:?} is not crop, flip, transparent, frames or seconds{}",
                suggestion(name, PICTURE_OPTIONS)
            );
        }
        for mut cut in pictures.named(name)? {
            (cut.crop, cut.transparent) = (crop.or(cut.crop), transparent.or(cut.transparent));
            (cut.flip, cut.millis) = (flip.unwrap_or(cut.flip), millis.unwrap_or(cut.millis));
            picture.extend(cut.split(frames));
            within("the number of frames", picture.len(), 1..=MAX_FRAMES)?;
        }
    }
    within("the number of frames", picture.len(), 1..=MAX_FRAMES)?;
    Ok(picture)
}

/// `3,4` or `3,4 to 8,6`, as the north-west and south-east positions. A whole number is the middle
/// of a cell, and one with a point is exact.
pub fn corners(text: &str) -> Result<[[f64; 2]; 2]> {
    let point = |text: &str| {
        let Some((x, y)) = text.split_once(',') else {
            refuse!("expected X,Y or X,Y to X,Y, not {:?}", text.trim())
        };
        let along =
            |text: &str| Ok(values::number(text)? + if text.contains('.') { 0.0 } else { 0.5 });
        Ok([along(x)?, along(y)?])
    };
    let text = text.to_lowercase();
    let (from, to) = text.split_once("to").unwrap_or((&text, &text));
    let (from, to): ([f64; 2], [f64; 2]) = (point(from)?, point(to)?);
    Ok([
        [0, 1].map(|axis| from[axis].min(to[axis])),
        [0, 1].map(|axis| from[axis].max(to[axis])),
    ])
}

/// `target=a target=b` says the same as `target=a,b`.
fn join_targets(properties: &mut Vec<Property>) {
    let is_target = |property: &mut Property| values::word(&property.name) == "target";
    let targets = Vec::from_iter(properties.extract_if(.., is_target).map(|it| it.value));
    if !targets.is_empty() {
        properties.push(Property::plain("target", &targets.join(",")));
    }
}

/// Whether a word goes on after a blank, as `radius= 4` and `target=a, b` do.
fn is_unfinished(word: &str, version: Version) -> bool {
    let is_list = || version.has_wires() && word.to_lowercase().starts_with("target=");
    word.ends_with('=') || word.ends_with(',') && is_list()
}

fn values_of(properties: &[Property]) -> Values {
    let mut values = Values::default();
    for property in properties {
        values.set(&property.name, &property.value);
    }
    values
}

fn phrases(text: &str, version: Version) -> Result<Vec<Phrase>> {
    let words = words(text, version)?;
    let phrase = |words: &[String]| {
        let mut phrase = Phrase::default();
        for word in words {
            match word.split_once('=') {
                Some((name, value)) => phrase.1.push(Property::plain(name, value)),
                None => phrase.0.push(word.clone()),
            }
        }
        phrase
    };
    Ok(words
        .split(|word| word == "+")
        .filter(|words| !words.is_empty())
        .map(phrase)
        .collect())
}

/// Splits at blanks and around `+`, but not within quotes or beside `=`.
fn words(text: &str, version: Version) -> Result<Vec<String>> {
    let (mut words, mut is_quoted, mut is_apart) = (Vec::<String>::new(), false, true);
    for mark in text.chars() {
        match (mark, words.last_mut()) {
            ('"' | '“' | '”', _) => is_quoted = !is_quoted,
            _ if mark.is_whitespace() && !is_quoted => is_apart = true,
            ('+', _) if !is_quoted => {
                words.push(mark.into());
                is_apart = true;
            }
            (_, Some(word)) if !is_apart || mark == '=' || is_unfinished(word, version) => {
                word.push(mark);
                is_apart = false;
            }
            _ => {
                words.push(mark.into());
                is_apart = false;
            }
        }
    }
    if is_quoted {
        refuse!("a quote is not closed");
    }
    Ok(words)
}

fn crop(text: &str) -> Result<[u32; 4]> {
    let numbers: Option<Vec<u32>> = text
        .split(',')
        .map(|number| number.trim().parse().ok())
        .collect();
    match numbers.as_deref() {
        Some(&[left, top, width, height]) => Ok([left, top, width, height]),
        _ => refuse!("expected LEFT,TOP,WIDTH,HEIGHT in pixels, not {text:?}"),
    }
}

fn flip(text: &str) -> Result<Flip> {
    let letters = text.to_lowercase();
    if !letters.chars().all(|letter| "hvd".contains(letter)) {
        refuse!("expected some of the letters h, v and d, not {text:?}");
    }
    Ok(Flip {
        diagonal: letters.contains('d'),
        horizontal: letters.contains('h'),
        vertical: letters.contains('v'),
    })
}
