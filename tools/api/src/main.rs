//! Prints the public items in the rustdoc JSON file that is its argument. `scripts/public-api` runs it.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let json = std::env::args_os()
        .nth(1)
        .ok_or("expected the path of a rustdoc JSON file")?;
    // `Send` and `Sync` stay in the listing: they are promises too.
    print!(
        "{}",
        public_api::Builder::from_rustdoc_json(json)
            .omit_blanket_impls(true)
            .build()?
    );
    Ok(())
}
