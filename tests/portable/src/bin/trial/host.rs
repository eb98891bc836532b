//! The trial on a machine with std.

use std::env;
use std::io::{self, Read, Write};

use tinyfauna_firmware::BuiltIn;

use crate::play;

pub(crate) fn main() -> io::Result<()> {
    if env::args().nth(1).is_some_and(|argument| argument == "snapshots") {
        return BuiltIn::ALL.iter().try_for_each(|&built_in| write_snapshot(built_in));
    }
    let mut snapshots = Vec::new();
    io::stdin().read_to_end(&mut snapshots)?;
    play::all(&snapshots, &mut |line| println!("{line}"));
    Ok(())
}

fn write_snapshot(built_in: BuiltIn) -> io::Result<()> {
    let mut memory = vec![0; play::MEMORY_WORDS];
    let mut session = play::start(built_in, play::SEED, &mut memory);
    play::until(&mut session, play::SAVED_AT);
    let mut snapshot = vec![0; session.snapshot_len()];
    let len = session.snapshot(&mut snapshot).map_err(io::Error::other)?;
    io::stdout().write_all(&(len as u32).to_le_bytes())?;
    io::stdout().write_all(&snapshot[..len])
}
