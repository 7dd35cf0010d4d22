//! The calls that the page's worker makes. `web/src/check-worker.ts` has their types.

use js_sys::Function;
use wasm_bindgen::prelude::*;

use super::pictured::Pictured;
use crate::host::web::{GivenFile, thrown};

/// Runs the check with the query's flags. `tell` is given each piece of news as JSON.
#[wasm_bindgen(js_name = checkGpu)]
pub async fn check_gpu(flags: Vec<String>, tell: Function) -> Result<(), JsError> {
    let outcome = super::check(&flags, &mut |news| {
        let news = serde_json::to_string(&news).expect("news has no map with odd keys");
        // A listener that throws loses its news, and the check goes on.
        let _ = tell.call1(&JsValue::NULL, &news.into());
    })
    .await;
    outcome.map_err(thrown)
}

/// Says where two picture files differ, as JSON.
#[wasm_bindgen(js_name = compareFiles)]
pub fn compare_files(first: &GivenFile, second: &GivenFile) -> Result<String, JsError> {
    let files = [first, second].map(|file| (file.path(), file.bytes()));
    let shown = Pictured::of_files(files).map_err(thrown)?;
    Ok(serde_json::to_string(&shown)?)
}
