//! The recording file: a [`Head`] and its snapshots, in postcard's wire format, in an envelope.
//!
//! It ends with its pokes. Version 2 has none that goes to a stage, and version 1 has none at all.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use tinyfauna_core::Envelope;
use tinyfauna_core::authoring::{Disk, Files};
use tinyfauna_core::world::FormatError;
use tinyfauna_firmware::Buttons;

use super::{MAX_SNAPSHOTS, MAX_TICKS, Poke, Recording, SNAPSHOT_INTERVAL, Snapshot};
use crate::scene::SceneFile;

pub(super) const FORMAT: Envelope = Envelope { magic: *b"TFRC", version: 3 };

/// Above anything that the limits on scenes, ticks and snapshots allow.
const MAX_FILE_BYTES: u64 = 128 << 20;

/// What every recording starts with. Everything is borrowed, so no stated length can make us allocate.
#[derive(Serialize, Deserialize)]
struct Head<'a> {
    rules: u32,
    seed: u32,
    scene: &'a [u8],
    source: Option<&'a str>,
    /// A byte of buttons for each tick.
    inputs: &'a [u8],
    /// Four little-endian bytes for each tick, from tick 0.
    hashes: &'a [u8],
    /// How many [`StoredSnapshot`]s follow.
    snapshots: u32,
}

#[derive(Serialize, Deserialize)]
struct StoredSnapshot<'a> {
    tick: u32,
    bytes: &'a [u8],
}

impl Recording {
    /// Whether a file starts as a recording does. A pipe is not looked into, as that would use it up.
    pub(crate) fn is_at(path: &Path) -> bool {
        path.is_file() && Disk.read(path, FORMAT.magic.len()).is_ok_and(|start| start == FORMAT.magic)
    }

    /// Reads a recording file.
    pub(crate) fn load(path: &Path) -> Result<Self> {
        let read = || {
            let file = File::open(path)?;
            let (mut bytes, stated) = (Vec::new(), file.metadata()?.len());
            if stated <= MAX_FILE_BYTES {
                file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
            }
            let fits = stated.max(bytes.len() as u64) <= MAX_FILE_BYTES;
            ensure!(fits, "it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
            Self::decode(&bytes)
        };
        read().with_context(|| format!("cannot replay {}", path.display()))
    }

    /// The bytes of its file.
    pub fn encode(&self) -> Result<Vec<u8>> {
        let inputs: Vec<u8> = self.inputs.iter().map(|buttons| buttons.bits()).collect();
        let hashes: Vec<u8> = self.hashes.iter().flat_map(|hash| hash.to_le_bytes()).collect();
        let head = Head {
            rules: self.rules,
            seed: self.seed,
            scene: self.scene.bytes(),
            source: self.scene.text(),
            inputs: &inputs,
            hashes: &hashes,
            snapshots: self.snapshots.len() as u32,
        };
        let mut body = postcard::to_extend(&head, Vec::new())?;
        for Snapshot { tick, bytes } in &self.snapshots {
            body = postcard::to_extend(&StoredSnapshot { tick: *tick, bytes }, body)?;
        }
        Ok(FORMAT.wrap(&postcard::to_extend(&self.pokes, body)?))
    }

    /// Opens the bytes of a file. Every part is checked, so what opens also plays.
    pub fn decode(file: &[u8]) -> Result<Self> {
        let opened = FORMAT.read(file).map_err(refusal)?;
        parse(opened.body, opened.version).context("it passes its checksum but makes no sense")
    }
}

fn refusal(error: FormatError) -> anyhow::Error {
    match error {
        FormatError::NotOurs => anyhow!("it is not a tinyfauna recording"),
        FormatError::Newer { version } => anyhow!(
            "it is a version {version} recording and this program reads version {}: update tinyfauna",
            FORMAT.version
        ),
        _ => anyhow!("it is damaged or cut short: its checksum does not match"),
    }
}

fn take<'a, T: Deserialize<'a>>(rest: &mut &'a [u8], what: &str) -> Result<T> {
    let (value, after) = postcard::take_from_bytes(rest).map_err(|_| anyhow!("{what} cannot be read"))?;
    *rest = after;
    Ok(value)
}

fn parse(mut rest: &[u8], version: u16) -> Result<Recording> {
    let head: Head<'_> = take(&mut rest, "its head")?;
    let ticks = head.inputs.len();
    ensure!(ticks <= MAX_TICKS as usize, "it is longer than the limit of {MAX_TICKS} ticks");
    ensure!(head.hashes.len() == (ticks + 1) * 4, "it does not have one hash for each tick");
    ensure!((1..=MAX_SNAPSHOTS).contains(&(head.snapshots as usize)), "it has {} snapshots", head.snapshots);
    let scene = SceneFile::from_bytes(head.scene, head.source).context("its scene")?;
    let mut game = scene.start(Some(head.seed))?;
    let mut snapshots: Vec<Snapshot> = Vec::new();
    for _ in 0..head.snapshots {
        let StoredSnapshot { tick, bytes } = take(&mut rest, "a snapshot")?;
        let in_order = snapshots.last().map_or(tick == 0, |last| last.tick < tick);
        ensure!(in_order && tick as usize <= ticks, "its snapshot at tick {tick} is out of place");
        let snapshot = Snapshot { tick, bytes: bytes.into() };
        snapshot.restore(&mut game)?;
        ensure!(game.now() == tick, "its snapshot at tick {tick} is of tick {}", game.now());
        ensure!(game.seed() == head.seed, "its snapshot at tick {tick} is of another seed");
        snapshots.push(snapshot);
    }
    let pokes: BTreeMap<u32, Poke> =
        if version < 2 { BTreeMap::new() } else { take(&mut rest, "its pokes")? };
    ensure!(pokes.keys().all(|&tick| (tick as usize) < ticks), "it has a poke after its last tick");
    ensure!(rest.is_empty(), "there are bytes after its last snapshot");
    Ok(Recording {
        rules: head.rules,
        scene,
        pokes,
        seed: head.seed,
        inputs: head.inputs.iter().copied().map(Buttons::from_bits).collect(),
        hashes: head.hashes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect(),
        snapshots,
        interval: SNAPSHOT_INTERVAL,
    })
}
