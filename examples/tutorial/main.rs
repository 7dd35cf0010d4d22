//! A small game: open the door, shoot the hound and take the crown.

#[cfg(not(target_family = "wasm"))]
mod desktop;
mod game;
#[cfg(target_family = "wasm")]
mod page;

fn main() {
    #[cfg(not(target_family = "wasm"))]
    desktop::run().expect("the game runs in a window");
}
