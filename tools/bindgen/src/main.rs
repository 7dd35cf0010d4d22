//! Turns what cargo built for `wasm32-unknown-unknown` into a module that a page can import.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        bail!("usage: gridcast-bindgen MODULE.wasm FOLDER");
    };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .omit_default_module_path(false)
        .demangle(false)
        // Function names are a fifth of the module. `strip` would also drop its list of features.
        .remove_name_section(true)
        .generate(folder)
}
