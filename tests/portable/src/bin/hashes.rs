//! Plays every built-in scene with no screen, and prints each tick's hash.
//!
//! Standard input holds the buttons, one byte a tick. The parity test uses this to compare builds.

use std::error::Error;
use std::io::{self, BufWriter, Read, Write};

use tinyfauna_firmware::{BuiltIn, Buttons, Session};

fn main() -> Result<(), Box<dyn Error>> {
    let mut script = Vec::new();
    io::stdin().read_to_end(&mut script)?;
    let mut out = BufWriter::new(io::stdout());
    for built_in in BuiltIn::ALL {
        let scene = built_in.scene()?;
        let mut session = Session::new(scene, 1, vec![0; scene.memory_words()]).map_err(|e| e.to_string())?;
        for &bits in &script {
            session.tick(Buttons::from_bits(bits));
            writeln!(out, "{} tick {} hash {:08x}", scene.name(), session.now(), session.hash())?;
        }
    }
    Ok(out.flush()?)
}
