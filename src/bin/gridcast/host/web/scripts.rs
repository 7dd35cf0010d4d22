//! What the page's scripts provide. `web/src/common/wasm.ts` has the other side. None of these calls
//! may call back into the module.

use std::cell::RefCell;
use std::fmt::Display;
use std::io;

use gridcast::internal::{fetch_art_with, mount_site};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen]
extern "C" {
    /// What the whole module needs, in a page or in a worker.
    #[derive(Clone)]
    pub type Services;

    #[wasm_bindgen(method)]
    fn tell(this: &Services, message: &str);

    #[wasm_bindgen(method)]
    fn panicked(this: &Services, message: &str);

    #[wasm_bindgen(method, catch)]
    fn art(this: &Services, path: &str) -> Result<Option<Vec<u8>>, JsValue>;

    /// What a game needs.
    #[derive(Clone)]
    pub type Page;

    /// Puts a new canvas in place of the last, since one that has had WebGPU takes nothing else.
    #[wasm_bindgen(method, js_name = newCanvas)]
    pub(super) fn new_canvas(this: &Page) -> HtmlCanvasElement;

    /// Shows pixels on the newest canvas.
    #[wasm_bindgen(method, catch)]
    pub(super) fn present(
        this: &Page,
        rgba: Clamped<&[u8]>,
        width: u32,
        height: u32,
    ) -> Result<(), JsValue>;

    #[wasm_bindgen(method, catch, js_name = fetchNow)]
    fn fetch_now(this: &Page, path: &str) -> Result<Option<Vec<u8>>, JsValue>;

    #[wasm_bindgen(method, catch)]
    pub(super) fn load(this: &Page, name: &str) -> Result<Option<Vec<u8>>, JsValue>;

    #[wasm_bindgen(method, catch)]
    pub(super) fn store(this: &Page, name: &str, bytes: Vec<u8>) -> Result<(), JsValue>;

    /// Hands the player a file to download.
    #[wasm_bindgen(method, catch)]
    pub(super) fn offer(this: &Page, name: &str, bytes: Vec<u8>) -> Result<(), JsValue>;

    /// A file that the player has dropped or picked.
    pub type GivenFile;

    #[wasm_bindgen(method, getter)]
    pub fn path(this: &GivenFile) -> String;

    #[wasm_bindgen(method, getter)]
    pub fn bytes(this: &GivenFile) -> Vec<u8>;
}

thread_local! {
    static SERVICES: RefCell<Option<Services>> = const { RefCell::new(None) };
}

/// Comes before any other call into the module.
#[wasm_bindgen]
pub fn connect(given: Services) {
    SERVICES.set(Some(given));
    std::panic::set_hook(Box::new(|panic| {
        services().inspect(|services| services.panicked(&panic.to_string()));
    }));
    fetch_art_with(|path| services().map_or(Ok(None), |it| it.art(path).map_err(caught)));
}

fn services() -> Option<Services> {
    SERVICES.with_borrow(Clone::clone)
}

/// Gives the page what a desktop would write to standard error.
pub fn tell(message: impl Display) {
    services().inspect(|services| services.tell(&message.to_string()));
}

impl Page {
    /// Makes the site stand in for the disk.
    pub fn mount_site(&self) {
        let page = self.clone();
        mount_site(move |path| page.fetch_now(path).map_err(caught));
    }
}

/// What a script has thrown, as an error of ours.
pub(super) fn caught(exception: JsValue) -> io::Error {
    io::Error::other(match exception.dyn_ref::<js_sys::Error>() {
        Some(error) => String::from(error.message()),
        None => format!("{exception:?}"),
    })
}

/// An error of ours, in the desktop's words, for a script to catch.
pub fn thrown(cause: anyhow::Error) -> JsError {
    JsError::new(&format!("{cause:#}"))
}
