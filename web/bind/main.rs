//! `wasm-bindgen --target web`, in the version that Cargo.lock has, and without its test runner's
//! dependencies.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, name, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: tilewise-bind MODULE NAME FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(&name.to_string_lossy()).web(true)?.typescript(false);
    Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?)
}
