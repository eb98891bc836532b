//! What every processor does.

use core::fmt::Arguments;

use tinyfauna_core::Hasher;
use tinyfauna_firmware::{BuiltIn, Buttons, Session};

pub(crate) const SEED: u32 = 1;
/// Enough for any built-in scene's world, and as many bytes as its snapshot.
pub(crate) const MEMORY_WORDS: usize = 1 << 16;
/// The ticks from one line of output to the next.
const LEG: u32 = 500;
pub(crate) const SAVED_AT: u32 = LEG;
const TICKS: u32 = 3000;

type Game<'a> = Session<&'a mut [u32]>;

pub(crate) fn start<'a>(built_in: BuiltIn, seed: u32, memory: &'a mut [u32]) -> Game<'a> {
    let scene = built_in.scene().expect("the scene opens");
    Session::new(scene, seed, memory).expect("the scene starts")
}

/// Plays with buttons that change twice a second. The result takes in every tick's hash, so that a
/// difference which heals is seen too.
pub(crate) fn until(session: &mut Game<'_>, tick: u32) -> u32 {
    let mut hashes = Hasher::new();
    while session.now() < tick {
        let mut buttons = Hasher::new();
        buttons.write(session.now() / 15);
        session.tick(Buttons::from_bits(buttons.finish() as u8));
        hashes.write(session.hash());
    }
    hashes.finish()
}

/// `snapshots` has the host's snapshot of each scene at [`SAVED_AT`], after its length.
pub(crate) fn all(mut snapshots: &[u8], print: &mut dyn FnMut(Arguments<'_>)) {
    for &built_in in BuiltIn::ALL {
        let (len, rest) = snapshots.split_first_chunk().expect("there is a snapshot for each scene");
        let snapshot;
        (snapshot, snapshots) = rest.split_at(u32::from_le_bytes(*len) as usize);
        one(built_in, snapshot, print);
    }
}

fn one(built_in: BuiltIn, theirs: &[u8], print: &mut dyn FnMut(Arguments<'_>)) {
    let name = built_in.name();
    let (mut memory, mut ours) = ([0; MEMORY_WORDS], [0; 4 * MEMORY_WORDS]);
    let mut session = start(built_in, SEED, &mut memory);
    let mut after_saving = None;
    for tick in (LEG..=TICKS).step_by(LEG as usize) {
        let hashes = until(&mut session, tick);
        print(format_args!("{name} tick {tick} hash {:08x} every tick {hashes:08x}", session.hash()));
        if tick == SAVED_AT {
            let len = session.snapshot(&mut ours).expect("the snapshot fits");
            assert!(ours[..len] == *theirs, "{name}: the snapshot is not the host's, byte for byte");
        } else if tick == SAVED_AT + LEG {
            after_saving = Some(hashes);
        }
    }

    // Another seed, so that nothing is right unless it came from the snapshot.
    let mut session = start(built_in, SEED + 1, &mut memory);
    session.restore(theirs).unwrap_or_else(|error| panic!("{name}: the host's snapshot is refused: {error}"));
    let hashes = until(&mut session, SAVED_AT + LEG);
    assert!(Some(hashes) == after_saving, "{name}: the host's snapshot goes on differently");
    print(format_args!("{name} restored, tick {} hash {:08x}", session.now(), session.hash()));
}
