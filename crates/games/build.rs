//! Lists the files under `tapes/` and `basic-src/`, so that a new game needs no Rust.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let root = Path::new(&env::var_os("CARGO_MANIFEST_DIR").expect("set by cargo")).join("../..");
    // A web page carries only the game that it plays.
    let is_for_web = env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm");
    let mut code = String::new();
    for (table, folder) in [("TAPES", "tapes"), ("SOURCES", "basic-src")] {
        println!("cargo::rerun-if-changed=../../{folder}");
        code += &format!("const {table}: &[File] = &[\n");
        for name in if is_for_web { Vec::new() } else { names_under(&root.join(folder))? } {
            let path = format!("/../../{folder}/{name}");
            let bytes = format!("include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))");
            writeln!(code, "File {{ path: {name:?}, bytes: {bytes} }},").expect("a string grows");
        }
        code += "];\n";
    }
    fs::write(PathBuf::from(env::var_os("OUT_DIR").expect("set by cargo")).join("files.rs"), code)
}

/// Sorted paths with `/` between their parts, hidden files aside.
fn names_under(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') {
            continue;
        }
        if entry.path().is_dir() {
            names.extend(names_under(&entry.path())?.iter().map(|inner| format!("{name}/{inner}")));
        } else {
            names.push(name);
        }
    }
    names.sort();
    Ok(names)
}
