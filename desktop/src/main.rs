//! The `tinyfauna` command.

fn main() {}
