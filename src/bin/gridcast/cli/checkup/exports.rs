//! The calls that the page's worker makes.

use js_sys::Function;
use wasm_bindgen::prelude::*;

fn thrown(error: anyhow::Error) -> JsError {
    JsError::new(&format!("{error:#}"))
}

/// Runs the check. The query is a JSON object, and `tell` is given each piece of news as JSON.
#[wasm_bindgen(js_name = checkGpu)]
pub async fn check_gpu(query: String, tell: Function) -> Result<(), JsError> {
    let query = serde_json::from_str(&query)?;
    let outcome = super::check(&query, &mut |news| {
        let news = serde_json::to_string(&news).expect("news has no map with odd keys");
        // A listener that throws loses its news, and the check goes on.
        let _ = tell.call1(&JsValue::NULL, &news.into());
    })
    .await;
    outcome.map_err(thrown)
}

/// Says where two picture files differ, as JSON.
#[wasm_bindgen(js_name = compareFiles)]
pub fn compare_files(
    first_name: String,
    first: &[u8],
    second_name: String,
    second: &[u8],
) -> Result<String, JsError> {
    let shown = super::compare_files((first_name, first), (second_name, second));
    Ok(serde_json::to_string(&shown.map_err(thrown)?)?)
}
