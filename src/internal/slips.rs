//! Finds the name that a misspelt word was meant to be.

/// A longer word is no slip of any name, and comparing it would be slow.
const MAX_WORD_BYTES: usize = 128;
/// One letter in this many may be wrong, missing, extra or swapped with its neighbour.
const LETTERS_PER_SLIP: usize = 3;

/// The name that is fewest edits from `word`, if any is near. Letter case is ignored.
pub fn nearest(word: &str, names: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    nearest_of(
        word,
        &mut names.into_iter().map(|name| name.as_ref().into()),
    )
}

/// Not generic, so that it is compiled once and not for each of its many callers.
fn nearest_of(word: &str, names: &mut dyn Iterator<Item = String>) -> Option<String> {
    if word.len() > MAX_WORD_BYTES {
        return None;
    }
    let word = word.to_lowercase();
    let near = |name: &str| {
        let letters = word.chars().count().max(name.chars().count());
        let edits = (name.len() <= MAX_WORD_BYTES)
            .then(|| strsim::osa_distance(&word, &name.to_lowercase()))?;
        // Names that are as near as each other go by the alphabet, in whatever order they came.
        (edits <= letters / LETTERS_PER_SLIP).then(|| (edits, name.to_owned()))
    };
    let candidates = names.filter_map(|name| near(&name));
    candidates.min().map(|(_, name)| name)
}

/// The end of a message on an unknown word: `; did you mean "stone"?`, or nothing.
pub fn suggestion(word: &str, names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    nearest(word, names)
        .filter(|name| name != word)
        .map_or_else(String::new, |name| format!("; did you mean {name:?}?"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_finds_its_name_and_another_word_finds_none() {
        let meant = |word| suggestion(word, ["key", "stone", "stone_moss"]);
        assert_eq!(meant("kye"), "; did you mean \"key\"?");
        assert_eq!(meant("Stonemoss"), "; did you mean \"stone_moss\"?");
        assert_eq!(["brick", "", "key"].map(meant), ["", "", ""]);
    }
}
