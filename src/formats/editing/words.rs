//! The words of one line of a text map.

use std::ops::Range;

use crate::error::Result;
use crate::formats::art::catalogue;
use crate::formats::blueprint::{values, vocabulary};
use crate::formats::text::outline;
use crate::formats::version::Version;

/// One feature as it is written.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Words {
    /// The first word: a class, or the name of some built-in art.
    pub class: String,
    /// The second word, if that is no property.
    pub kind: Option<String>,
    /// Names and values. One that is written with no value is `true`.
    pub properties: Vec<(String, String)>,
}

/// A picture that comes with gridcast.
#[derive(Debug, Clone, Copy)]
pub struct BuiltIn {
    /// What a map calls it.
    pub name: &'static str,
    /// The class that its name alone stands for.
    pub class: &'static str,
    /// Whether only a map of version 2 knows it.
    pub is_later: bool,
}

impl BuiltIn {
    fn of(entry: &catalogue::Entry) -> Self {
        Self {
            name: entry.name,
            class: entry.class,
            is_later: !catalogue::ENTRIES.iter().any(|it| it.name == entry.name),
        }
    }

    /// The properties that it has unless the map gives others.
    pub fn defaults(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        catalogue::find(self.name)
            .into_iter()
            .flat_map(catalogue::Entry::defaults)
    }
}

/// All the built-in pictures that a map can name.
pub fn built_in_pictures() -> impl Iterator<Item = BuiltIn> {
    (catalogue::ENTRIES.iter().chain(catalogue::LATER_ENTRIES)).map(BuiltIn::of)
}

/// The built-in picture with a name.
pub fn built_in_picture(name: &str) -> Option<BuiltIn> {
    catalogue::find(&values::word(name)).map(BuiltIn::of)
}

/// The class that a word names, in a map of the latest version.
pub fn class_named(name: &str) -> Option<&'static str> {
    vocabulary::class_named(name, Version::Heights)
}

/// Splits the right side of a line of the legend or of the places.
pub fn words_in(phrase: &str, is_version_2: bool) -> Result<Vec<Words>> {
    let version = if is_version_2 {
        Version::Heights
    } else {
        Version::Flat
    };
    let owned = |(name, value): (&str, &str)| (name.to_owned(), value.to_owned());
    let clauses = outline::clauses(phrase, version)?.into_iter();
    let words = clauses.map(|(clause, properties)| Words {
        class: clause.class,
        kind: clause.kind,
        properties: properties.iter().map(owned).collect(),
    });
    Ok(words.collect())
}

/// The bytes of a line that are the two sides of its `=`, without blanks or a comment.
pub fn definition(line: &str) -> Option<[Range<usize>; 2]> {
    let (left, right) = crate::formats::text::numbered(line).next()?.definition()?;
    Some([left, right].map(|side| {
        let start = side.as_ptr().addr() - line.as_ptr().addr();
        start..start + side.len()
    }))
}

/// The north-west and south-east positions that the left side of a line of the places names.
pub fn corners(text: &str) -> Result<[[f64; 2]; 2]> {
    outline::corners(text)
}

/// The symbols that every map knows, each with its meaning.
pub fn usual_legend() -> impl Iterator<Item = (&'static str, &'static str)> {
    outline::usual_legend()
}

/// The number that a grid's symbol is, if it is one.
pub fn cell_number(symbol: &str) -> Option<u64> {
    u64::try_from(outline::whole(symbol)?).ok()
}

/// The picture of the wall with a number, from 1.
pub fn numbered_wall(number: u64) -> &'static str {
    outline::wall(number)
}

/// The degrees that a side or a number stands for.
pub fn heading(text: &str) -> Option<f64> {
    values::heading(text).ok()
}

/// A name in the one spelling that is compared.
pub fn word(name: &str) -> String {
    values::word(name)
}

/// The same for the name of a property or a setting.
pub fn property_name(name: &str) -> String {
    values::property_name(name)
}
