//! What `index.html` calls.

use gridcast::{Frame, Renderer};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

use crate::game::{Game, Keys};

#[wasm_bindgen]
pub struct Page {
    renderer: Renderer,
    frame: Frame,
    game: Game,
}

#[wasm_bindgen]
impl Page {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Page, JsError> {
        Ok(Self {
            renderer: Renderer::cpu(),
            frame: Frame::default(),
            game: Game::new()?,
        })
    }

    pub fn advance(&mut self, seconds: f64, keys: Vec<String>) -> Result<(), JsError> {
        Ok(self.game.advance(seconds, &Keys::from_iter(keys))?)
    }

    pub fn draw(&mut self, width: u32, height: u32) -> Result<Clamped<Vec<u8>>, JsError> {
        let size = [width, height];
        self.game.draw(&mut self.renderer, size, &mut self.frame)?;
        Ok(Clamped(self.frame.rgba().to_vec()))
    }
}
