//! A run that can be played again: its scene, seed, inputs, pokes, hashes and snapshots.

mod format;
mod poke;

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
pub(crate) use poke::Poke;
#[cfg(any(feature = "window", test))]
pub(crate) use poke::Touch;
use tinyfauna_core::world::{CreatureId, Event};
use tinyfauna_firmware::{Buttons, RULES};

use crate::scene::{Game, SceneFile};

/// The longest recording: 24 hours.
pub(crate) const MAX_TICKS: u32 = 24 * 60 * 60 * 30;

/// The ticks between snapshots, until there are too many to keep.
const SNAPSHOT_INTERVAL: u32 = 90;

/// Past either of these, every second snapshot is dropped.
const MAX_SNAPSHOTS: usize = 4096;
const MAX_SNAPSHOT_BYTES: usize = 64 << 20;

/// A recorded run. Its memory is bounded however long it gets.
#[derive(Clone, Debug)]
pub struct Recording {
    rules: u32,
    scene: SceneFile,
    seed: u32,
    /// The buttons that lead from each tick to the next.
    inputs: Vec<Buttons>,
    /// By the tick that each comes after.
    pokes: BTreeMap<u32, Poke>,
    /// The hash at each tick, from tick 0.
    hashes: Vec<u32>,
    /// In order of time. The first is at tick 0.
    snapshots: Vec<Snapshot>,
    interval: u32,
}

#[derive(Clone, Debug)]
struct Snapshot {
    tick: u32,
    bytes: Vec<u8>,
}

impl Snapshot {
    fn of(game: &Game) -> Self {
        Self { tick: game.now(), bytes: snapshot_bytes(game) }
    }

    fn restore(&self, game: &mut Game) -> Result<()> {
        game.restore(&self.bytes).map_err(|error| anyhow!("its snapshot at tick {}: {error}", self.tick))
    }
}

/// A game's snapshot.
pub(crate) fn snapshot_bytes(game: &Game) -> Vec<u8> {
    let mut bytes = vec![0; game.snapshot_len()];
    let length = game.snapshot(&mut bytes).expect("the buffer has the length that the game asked for");
    bytes.truncate(length);
    bytes
}

/// What came of one tick.
#[derive(Debug, Default)]
#[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only the window tells a run's story"))]
pub(crate) struct Happened {
    /// Its poke, unless the world refused it, and whom that added or moved.
    pub(crate) poke: Option<(Poke, Option<CreatureId>)>,
    pub(crate) events: Vec<Event>,
}

impl Happened {
    /// Makes one tick of a game of `scene`.
    pub(crate) fn tick(scene: &SceneFile, game: &mut Game, buttons: Buttons, poke: Option<&Poke>) -> Self {
        let poke = poke.and_then(|poke| Some((poke.clone(), poke.apply(scene, game).ok()?)));
        let mut events = Vec::new();
        game.tick_with(buttons, |event| events.push(event));
        Self { poke, events }
    }
}

/// The first tick at which a replay leaves its recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Difference {
    pub(crate) tick: u32,
    pub(crate) recorded: u32,
    pub(crate) replayed: u32,
}

impl Recording {
    /// Starts recording a game of `scene` that has not ticked yet.
    pub(crate) fn start(scene: SceneFile, game: &Game) -> Self {
        Self {
            rules: RULES,
            scene,
            seed: game.seed(),
            inputs: Vec::new(),
            pokes: BTreeMap::new(),
            hashes: vec![game.hash()],
            snapshots: vec![Snapshot::of(game)],
            interval: SNAPSHOT_INTERVAL,
        }
    }

    /// Records a compiled scene played with some buttons, one for each tick.
    pub fn of(scene: &[u8], seed: u32, inputs: &[Buttons]) -> Result<Self> {
        let scene = SceneFile::from_bytes(scene, None)?;
        let mut game = scene.start(Some(seed))?;
        let mut recording = Self::start(scene, &game);
        for &buttons in inputs {
            game.tick(buttons);
            recording.push(buttons, &game);
        }
        Ok(recording)
    }

    /// Adds the tick that `game` has just made with `buttons`, in place of anything later.
    pub(crate) fn push(&mut self, buttons: Buttons, game: &Game) {
        self.push_poked(buttons, None, game);
    }

    /// As [`push`](Self::push), for a tick that may have begun with a poke.
    pub(crate) fn push_poked(&mut self, buttons: Buttons, poke: Option<&Poke>, game: &Game) {
        let now = game.now();
        self.pokes.split_off(&(now - 1));
        self.pokes.extend(poke.map(|poke| (now - 1, poke.clone())));
        self.inputs.truncate(now as usize - 1);
        self.hashes.truncate(now as usize);
        self.snapshots.truncate(self.snapshots.partition_point(|snapshot| snapshot.tick < now));
        self.inputs.push(buttons);
        self.hashes.push(game.hash());
        if now - self.snapshot_before(now).tick >= self.interval {
            self.snapshots.push(Snapshot::of(game));
            self.thin(MAX_SNAPSHOTS, MAX_SNAPSHOT_BYTES);
        }
    }

    /// Has its last tick end in `game`, which is where a program with other `rules` got to.
    #[cfg(feature = "window")]
    pub(crate) fn end_in(&mut self, game: &Game, rules: u32) {
        self.rules = rules;
        self.hashes.pop();
        self.hashes.push(game.hash());
        self.snapshots.pop_if(|snapshot| snapshot.tick == game.now());
        self.snapshots.push(Snapshot::of(game));
    }

    fn thin(&mut self, most: usize, most_bytes: usize) {
        while self.snapshots.len() > 1 && (self.snapshots.len() > most || self.snapshot_bytes() > most_bytes)
        {
            self.snapshots = std::mem::take(&mut self.snapshots).into_iter().step_by(2).collect();
            self.interval = self.interval.saturating_mul(2);
        }
    }

    fn snapshot_bytes(&self) -> usize {
        self.snapshots.iter().map(|snapshot| snapshot.bytes.len()).sum()
    }

    fn snapshot_before(&self, tick: u32) -> &Snapshot {
        &self.snapshots[self.snapshots.partition_point(|snapshot| snapshot.tick <= tick) - 1]
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u32 {
        self.inputs.len() as u32
    }

    /// The seed that the run began with.
    pub fn seed(&self) -> u32 {
        self.seed
    }

    /// The rules number of the program that made it. Hashes compare within one.
    pub fn rules(&self) -> u32 {
        self.rules
    }

    /// The buttons of each tick.
    pub fn inputs(&self) -> &[Buttons] {
        &self.inputs
    }

    /// The pokes, by the tick that each comes after.
    pub(crate) fn pokes(&self) -> &BTreeMap<u32, Poke> {
        &self.pokes
    }

    /// The ticks that have a snapshot.
    pub fn snapshot_ticks(&self) -> impl Iterator<Item = u32> + '_ {
        self.snapshots.iter().map(|snapshot| snapshot.tick)
    }

    pub(crate) fn scene(&self) -> &SceneFile {
        &self.scene
    }

    /// Says that the recording is from other rules, if it is, and what follows from that.
    pub(crate) fn rules_note(&self) -> Option<String> {
        let name = |rules: u32| format!("{}.{}", rules >> 16, rules & 0xFFFF);
        (self.rules != RULES).then(|| {
            format!(
                "This was recorded under other rules ({}; this program has {}), so it plays from snapshot \
                 to snapshot and its hashes are not compared.",
                name(self.rules),
                name(RULES)
            )
        })
    }

    /// The game as it was at `tick`, or at the end if that is sooner.
    pub fn game_at(&self, tick: u32) -> Result<Game> {
        let mut game = self.scene.start(Some(self.seed))?;
        self.snapshot_before(tick).restore(&mut game)?;
        while game.now() < tick && self.advance(&mut game)? {}
        Ok(game)
    }

    /// Moves a game of this recording on by one recorded tick. At the end it returns `false`.
    ///
    /// Other rules drift from what was recorded, so each snapshot puts the game back on course.
    pub fn advance(&self, game: &mut Game) -> Result<bool> {
        Ok(self.witness(game)?.is_some())
    }

    /// As [`advance`](Self::advance), and says what happened.
    pub(crate) fn witness(&self, game: &mut Game) -> Result<Option<Happened>> {
        let Some(&buttons) = self.inputs.get(game.now() as usize) else { return Ok(None) };
        let poke = self.pokes().get(&game.now());
        let happened = Happened::tick(&self.scene, game, buttons, poke);
        let snapshot = self.snapshot_before(game.now());
        if self.rules != RULES && snapshot.tick == game.now() {
            snapshot.restore(game)?;
        }
        Ok(Some(happened))
    }

    /// Plays the whole run from its seed, comparing the hash of every tick and every snapshot.
    pub(crate) fn verify(&self) -> Result<Option<Difference>> {
        let mut game = self.scene.start(Some(self.seed))?;
        let mut restored = game.clone();
        for (tick, &hash) in (0..).zip(&self.hashes) {
            let (mut recorded, replayed) = (hash, game.hash());
            let snapshot = self.snapshot_before(tick);
            if recorded == replayed && snapshot.tick == tick {
                snapshot.restore(&mut restored)?;
                recorded = restored.hash();
            }
            if recorded != replayed {
                return Ok(Some(Difference { tick, recorded, replayed }));
            }
            self.advance(&mut game)?;
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests;
