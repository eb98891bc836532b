//! No game at all: the size that the examples are measured against.
#![cfg_attr(target_os = "none", no_std, no_main)]

shell::start!(play);

fn play() {
    shell::run(|_, _| {});
}
