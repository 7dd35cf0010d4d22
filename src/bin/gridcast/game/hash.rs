/// A hash that is the same on every machine, which `std::hash::Hash` does not promise.
pub fn hash_of(value: &impl serde::Serialize) -> u64 {
    xxhash_rust::xxh3::xxh3_64(
        &serde_json::to_vec(value).expect("maps in the game's state have plain keys"),
    )
}
