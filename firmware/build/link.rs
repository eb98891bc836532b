//! Link settings for the board binaries. They live here so that the crate packages whole.

use std::fmt::Write;
use std::ops::RangeInclusive;
use std::path::Path;
use std::{env, fs};

use crate::Result;

/// How many characters of a v0 symbol may come before its own crate's name. A path that starts further in is only a
/// generic argument of some other crate's function.
const V0_PREFIX: RangeInclusive<usize> = 12..=42;

pub(crate) fn configure(out: &Path) -> Result<()> {
    let is_chosen = |chip: &&str| env::var_os(format!("CARGO_FEATURE_{}", chip.to_uppercase())).is_some();
    let Some(chip) = ["rp2040", "rp2350"].into_iter().find(is_chosen) else { return Ok(()) };
    let boards = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join("boards");
    println!("cargo::rerun-if-changed=boards/memory.x");
    println!("cargo::rerun-if-changed=boards/runtime/{chip}/chip.x");
    let script = |list: &str| {
        println!("cargo::rerun-if-changed=boards/{list}");
        gather(&fs::read_to_string(boards.join(list))?)
    };
    let (hot, drawing) = (script("hot-code.txt")?, script("drawing-code.txt")?);
    // An RP2350 waits twice as long for its flash, and has the RAM for both.
    let (in_ram, in_flash) = if chip == "rp2350" { (hot + &drawing, String::new()) } else { (hot, drawing) };
    fs::write(out.join("ram-code.x"), in_ram)?;
    fs::write(out.join("flash-code.x"), in_flash)?;
    for folder in [&boards, &boards.join("runtime").join(chip), out] {
        println!("cargo::rustc-link-arg-bins=-L{}", folder.display());
    }
    for argument in ["--nmagic", "-Tlink.x", "-Tdefmt.x"] {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    Ok(())
}

/// Linker script that gathers the code under each path in a list.
///
/// A compiler may inline or rename what it likes, so a path that has no code is no error. The symbol
/// `gathered:PATH` holds the bytes that it has, for the tests.
fn gather(list: &str) -> Result<String> {
    let mut script = String::new();
    for path in list.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
        writeln!(script, "__gathering = .;")?;
        writeln!(script, "*({})", sections(path).join(" "))?;
        writeln!(script, "\"gathered:{path}\" = ABSOLUTE(. - __gathering);")?;
    }
    Ok(script)
}

/// Patterns for the sections of the functions and statics under a path, in both of Rust's schemes for naming symbols.
fn sections(path: &str) -> Vec<String> {
    // Both schemes put each part of a path after that part's length. The v0 scheme names an `impl` by its module,
    // and then has references back to that module, and any generic arguments, round the type.
    let (mut mangled, mut foreign, mut is_in_impl) = (String::new(), String::new(), false);
    for part in path.split("::") {
        let is_type = part.starts_with(char::is_uppercase);
        is_in_impl |= is_type;
        let piece = format!("{}{}{part}", if is_in_impl { "*" } else { "" }, part.len());
        // The legacy scheme has `<impl path::Type>` or `<impl path::Type<T>>` for a type from another module.
        foreign += &if is_type { format!("*..{part}?[GL]T?") } else { piece.clone() };
        mangled += &piece;
    }
    // `_RNS` starts a shim, such as the copy of a closure that a vtable holds and nothing calls.
    let v0 = V0_PREFIX.map(|length| format!("_R?[!S]{}{mangled}*", "?".repeat(length - 2)));
    // The legacy scheme starts a trait's method `<type as trait>`, with `<` as `$LT$`, a space as `$u20$` and `::` as `..`.
    let dotted = format!("_ZN*LT?{}", path.replace("::", ".."));
    let legacy = [
        format!("_ZN{mangled}*"),
        format!("_ZN{foreign}*"),
        format!("{dotted}..*"),
        format!("{dotted}?u20?as*"),
    ];
    // That of a cold function starts `.text.unlikely.`.
    v0.chain(legacy).map(|symbol| format!(".text*.{symbol} .rodata.{symbol}")).collect()
}
