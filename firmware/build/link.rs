//! Link settings for the board binaries. They live here so that the crate packages whole.

use std::env;
use std::path::Path;

pub(crate) fn configure() {
    if env::var_os("CARGO_FEATURE_RP2040").is_none() {
        return;
    }
    let boards = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join("boards");
    println!("cargo::rerun-if-changed=boards/memory.x");
    println!("cargo::rustc-link-arg-bins=-L{}", boards.display());
    for argument in ["--nmagic", "-Tlink.x", "-Tdefmt.x"] {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
}
