//! Link settings for the board binaries. They live here so that the crate packages whole.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use crate::Result;

pub(crate) fn configure(out: &Path) -> Result<()> {
    if env::var_os("CARGO_FEATURE_RP2040").is_none() {
        return Ok(());
    }
    let boards = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join("boards");
    println!("cargo::rerun-if-changed=boards/memory.x");
    println!("cargo::rerun-if-changed=boards/hot-code.txt");
    fs::write(out.join("hot-code.x"), hot_code(&fs::read_to_string(boards.join("hot-code.txt"))?)?)?;
    for folder in [&boards, out] {
        println!("cargo::rustc-link-arg-bins=-L{}", folder.display());
    }
    for argument in ["--nmagic", "-Tlink.x", "-Tdefmt.x"] {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    Ok(())
}

/// Linker script that gathers the code of each path in the list, and fails if one has none.
fn hot_code(list: &str) -> Result<String> {
    let mut script = String::new();
    for (line, path) in (1..).zip(list.lines().map(str::trim)) {
        if path.is_empty() || path.starts_with('#') {
            continue;
        }
        // A symbol has each part of its path after that part's length.
        let mangled: String = path.split("::").map(|part| format!("{}{part}", part.len())).collect();
        let stale = format!(
            "boards/hot-code.txt:{line}: no function is under `{path}`, which has moved or is always inlined"
        );
        writeln!(script, "__hot_code_{line} = .;")?;
        writeln!(script, "*(.text.*tinyfauna_core*{mangled}*)")?;
        writeln!(script, "ASSERT(. > __hot_code_{line}, \"{stale}\");")?;
    }
    Ok(script)
}
