/// What only a level with heights has is stored only when it is not its default. Every other level
/// so keeps the files and the hashes that it had before there were heights.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A hash that is the same on every machine, which `std::hash::Hash` does not promise.
pub fn hash_of(value: &impl serde::Serialize) -> u64 {
    xxhash_rust::xxh3::xxh3_64(
        &serde_json::to_vec(value).expect("maps in the game's state have plain keys"),
    )
}
