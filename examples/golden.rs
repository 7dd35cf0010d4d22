//! A golden test of a map of your own: `cargo test --example golden`.
//! `GRIDCAST_UPDATE_GOLDENS=1` writes the picture, to be looked at and committed.

use gridcast::{Error, Level, Renderer, testing};

const MAP: &str = "
    ambient = #606070
    [legend]
    * = brazier
    [grid]
    ###2###
    #...*.#
    #>....D
    ###2###";

fn main() -> Result<(), Error> {
    let level = Level::from_text(MAP)?;
    let sprites = level.sprites();
    let view = level
        .view(160, 100, level.start(), level.look())
        .with_sprites(&sprites);
    let golden = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/golden.png");
    testing::assert_golden(&Renderer::reference().render(level.scene(), &view)?, golden);
    testing::assert_backends_agree(level.scene(), &view);
    Ok(())
}

#[test]
fn the_hall_looks_as_it_did() -> Result<(), Error> {
    main()
}
