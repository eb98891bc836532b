//! A run with a playhead, which can go back to any tick and play on from there.

use std::time::Duration;

use anyhow::{Result, ensure};
use tinyfauna_firmware::Buttons;
use web_time::Instant;

use super::story::Chronicle;
use crate::recording::{Happened, MAX_TICKS, Poke, Recording};
use crate::scene::{Game, SceneFile};

/// The ticks between two counts of the population.
const CENSUS_INTERVAL: u32 = 30;

/// How much of a frame may go on reading a recording's events.
const READING_BUDGET: Duration = Duration::from_millis(10);

/// How many of each species were alive at a tick.
#[derive(Debug)]
pub(super) struct Census {
    pub(super) tick: u32,
    pub(super) counts: Box<[u32]>,
}

pub(super) struct Timeline {
    recording: Recording,
    /// The game at the playhead.
    game: Game,
    /// In order of time.
    censuses: Vec<Census>,
    chronicle: Chronicle,
    /// A game at the chronicle's end, while that is short of the recording's.
    reader: Option<Game>,
}

impl Timeline {
    /// A new run of a scene.
    pub(super) fn start(scene: SceneFile, seed: Option<u32>) -> Result<Self> {
        let game = scene.start(seed)?;
        let recording = Recording::start(scene, &game);
        let mut timeline =
            Self { recording, game, censuses: Vec::new(), chronicle: Chronicle::default(), reader: None };
        timeline.take_census();
        Ok(timeline)
    }

    /// A recorded run, with the playhead at its start.
    pub(super) fn open(recording: Recording) -> Result<Self> {
        let ticks: Vec<_> = recording.snapshot_ticks().collect();
        let mut timeline = Self {
            game: recording.game_at(0)?,
            recording,
            censuses: Vec::new(),
            chronicle: Chronicle::default(),
            reader: None,
        };
        for tick in ticks {
            timeline.seek(tick)?;
            timeline.take_census();
        }
        timeline.seek(0)?;
        Ok(timeline)
    }

    pub(super) fn recording(&self) -> &Recording {
        &self.recording
    }

    pub(super) fn scene(&self) -> &SceneFile {
        self.recording.scene()
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn censuses(&self) -> &[Census] {
        &self.censuses
    }

    pub(super) fn chronicle(&self) -> &Chronicle {
        &self.chronicle
    }

    /// Works for a moment on the part of an opened recording that the chronicle lacks, and says if any is left.
    pub(super) fn read_on(&mut self) -> Result<bool> {
        let (started, end) = (Instant::now(), self.chronicle.end());
        if end >= self.recording.ticks() {
            self.reader = None;
            return Ok(false);
        }
        let reader = self.reader.take().filter(|game| game.now() == end);
        let mut game = reader.map_or_else(|| self.recording.game_at(end), Ok)?;
        while let Some(happened) = self.recording.witness(&mut game)? {
            self.chronicle.add(self.recording.scene(), &game, &happened);
            if started.elapsed() > READING_BUDGET {
                break;
            }
        }
        self.reader = Some(game);
        Ok(true)
    }

    pub(super) fn now(&self) -> u32 {
        self.game.now()
    }

    /// The recorded buttons that lead on from the playhead, unless it is at the end.
    pub(super) fn next_input(&self) -> Option<Buttons> {
        self.recording.inputs().get(self.now() as usize).copied()
    }

    /// Plays a new tick. Whatever was recorded after the playhead gives way to it.
    pub(super) fn play(&mut self, buttons: Buttons, poke: Option<&Poke>) -> Result<()> {
        let now = self.now();
        ensure!(now < MAX_TICKS, "the run has reached its limit of 24 hours: restart it, or go back");
        self.censuses.truncate(self.censuses.partition_point(|census| census.tick <= now));
        self.chronicle.cut(now);
        self.reader.take_if(|reader| reader.now() > now);
        let happened = Happened::tick(self.recording.scene(), &mut self.game, buttons, poke);
        self.chronicle.add(self.recording.scene(), &self.game, &happened);
        self.recording.push_poked(buttons, poke, &self.game);
        self.take_census();
        Ok(())
    }

    /// Moves the playhead on by one recorded tick.
    pub(super) fn advance(&mut self) -> Result<()> {
        self.recording.advance(&mut self.game)?;
        self.take_census();
        Ok(())
    }

    pub(super) fn seek(&mut self, tick: u32) -> Result<()> {
        self.game = self.recording.game_at(tick)?;
        Ok(())
    }

    /// Has the run end in a snapshot of its last tick, which a program with other `rules` made.
    pub(super) fn end_in(&mut self, snapshot: &[u8], rules: u32) -> Result<()> {
        let mut game = self.game.clone();
        game.restore(snapshot)?;
        ensure!(game.now() == self.recording.ticks(), "its snapshot is of another tick");
        self.recording.end_in(&game, rules);
        self.game = game;
        Ok(())
    }

    fn take_census(&mut self) {
        let tick = self.now();
        if tick.is_multiple_of(CENSUS_INTERVAL)
            && let Err(place) = self.censuses.binary_search_by_key(&tick, |census| census.tick)
        {
            let counts = self.scene().species().map(|(id, _)| self.game.world().population(id)).collect();
            self.censuses.insert(place, Census { tick, counts });
        }
    }
}
