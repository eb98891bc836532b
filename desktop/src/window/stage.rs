//! The scene being worked on, its run, and the same run as it went before the last change.

mod moment;

use std::path::Path;

use anyhow::{Context, Result};
use tinyfauna_core::authoring::Source;
use tinyfauna_core::world::Refused;
use tinyfauna_firmware::Buttons;

pub(super) use self::moment::Moment;
use super::document::Document;
use super::rerun::Rerun;
use super::timeline::Timeline;
use crate::recording::{Poke, Recording};
use crate::scene;

pub(super) struct Stage {
    /// A recording whose map came from a file has no text to tune.
    document: Option<Document>,
    timeline: Timeline,
    /// The run without the change being tried. Its playhead moves with the other's.
    before: Option<Timeline>,
    /// Whether the next change adds to the last one, so that `before` stays what it is.
    keeps_before: bool,
    rerun: Option<Rerun>,
    /// The moment of a link or a saved game that the rerun is on its way to.
    goal: Option<Moment>,
    is_replay: bool,
    /// Goes up whenever the game at the playhead changes other than by ticking.
    jumps: u64,
    /// Goes up whenever another run takes this one's place.
    runs: u64,
    /// Goes up whenever the scene's text or the seed may have changed.
    revision: u64,
}

impl Stage {
    /// Starts a built-in scene or a file.
    pub(super) fn open(name: &Path, seed: Option<u32>) -> Result<Self> {
        Self::start(Document::new(scene::source(name)?, scene::path(name).is_some())?, seed)
    }

    pub(super) fn blank() -> Result<Self> {
        Self::start(Document::new(Source::new("untitled", scene::BLANK), false)?, None)
    }

    pub(super) fn start(document: Document, seed: Option<u32>) -> Result<Self> {
        let timeline = Timeline::start(document.scene()?, seed)?;
        Ok(Self::new(Some(document), timeline))
    }

    /// Opens a recording at its start.
    pub(super) fn replay(recording: Recording) -> Result<Self> {
        let name = format!("{} (recording)", recording.scene().name());
        let document =
            recording.scene().text().and_then(|text| Document::new(Source::new(name, text), false).ok());
        Ok(Self { is_replay: true, ..Self::new(document, Timeline::open(recording)?) })
    }

    fn new(document: Option<Document>, timeline: Timeline) -> Self {
        Self {
            document,
            timeline,
            before: None,
            keeps_before: false,
            rerun: None,

            goal: None,
            is_replay: false,
            jumps: 0,
            runs: 0,
            revision: 0,
        }
    }

    /// Gives way to another stage, so that whatever was drawn from this one is seen to be stale.
    pub(super) fn replace(&mut self, other: Self) {
        *self = Self { jumps: self.jumps + 1, runs: self.runs + 1, revision: self.revision + 1, ..other };
    }

    pub(super) fn document(&self) -> Option<&Document> {
        self.document.as_ref()
    }

    /// The scene's file, or its name.
    pub(super) fn name(&self) -> String {
        self.document()
            .map_or(self.timeline.scene().name().into(), |found| found.name().display().to_string())
    }

    pub(super) fn unsaved_changes(&self) -> usize {
        self.document().map_or(0, Document::unsaved_changes)
    }

    pub(super) fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub(super) fn before(&self) -> Option<&Timeline> {
        self.before.as_ref()
    }

    /// Whether this is a recording that the user has not taken over.
    pub(super) fn is_replay(&self) -> bool {
        self.is_replay
    }

    pub(super) fn jumps(&self) -> u64 {
        self.jumps
    }

    pub(super) fn runs(&self) -> u64 {
        self.runs
    }

    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    /// As [`Timeline::read_on`].
    pub(super) fn read_on(&mut self) -> Result<bool> {
        self.timeline.read_on()
    }

    /// How far the changed scene has been run, while that is going on.
    pub(super) fn rerun_progress(&self) -> Option<f32> {
        self.rerun.as_ref().map(Rerun::progress)
    }

    fn timelines(&mut self) -> impl Iterator<Item = &mut Timeline> {
        [&mut self.timeline].into_iter().chain(&mut self.before)
    }

    /// Plays a new tick, in place of anything recorded after the playhead.
    pub(super) fn play(&mut self, buttons: Buttons) -> Result<()> {
        self.finish_rerun()?;
        self.play_poked(buttons, None)
    }

    /// Plays a new tick that begins with a poke. If the world refuses that, nothing changes.
    pub(super) fn poke(&mut self, buttons: Buttons, poke: &Poke) -> Result<Result<(), Refused>> {
        self.finish_rerun()?;
        match poke.apply(self.timeline.scene(), &mut self.timeline.game().clone()) {
            Ok(_) => self.play_poked(buttons, Some(poke)).map(Ok),
            Err(refused) => Ok(Err(refused)),
        }
    }

    fn play_poked(&mut self, buttons: Buttons, poke: Option<&Poke>) -> Result<()> {
        self.is_replay = false;
        self.timelines().try_for_each(|timeline| timeline.play(buttons, poke))
    }

    /// Moves on by one recorded tick.
    pub(super) fn advance(&mut self) -> Result<()> {
        self.timelines().try_for_each(Timeline::advance)
    }

    pub(super) fn seek(&mut self, tick: u32) -> Result<()> {
        self.jumps += 1;
        self.timelines().try_for_each(|timeline| timeline.seek(tick))
    }

    /// Starts a new run of the scene as it is now, unsaved changes and all.
    pub(super) fn restart(&mut self, seed: u32) -> Result<()> {
        let scene = self.document().map_or_else(|| Ok(self.timeline.scene().clone()), Document::scene)?;
        let timeline = Timeline::start(scene, Some(seed))?;
        let document = self.document.take();
        self.replace(Self::new(document, timeline));
        Ok(())
    }

    /// Does something to the document. If the scene comes out different, the run is played again on it.
    pub(super) fn edit<T>(&mut self, change: impl FnOnce(&mut Document) -> Result<T>) -> Result<T> {
        let document = self.document.as_mut().context("this recording does not hold its scene's text")?;
        let (old, was_edited) = (document.scene()?, document.unsaved_changes() > 0);
        let result = change(document)?;
        let scene = document.scene()?;
        self.revision += 1;
        if scene.bytes() != old.bytes() {
            self.keeps_before = was_edited && (self.keeps_before || self.rerun.is_none());
            let run = self.timeline.recording();
            self.rerun = Some(Rerun::start(scene, run.seed(), run.inputs().to_vec(), run.pokes().clone()));

            self.goal.take();
        }
        Ok(result)
    }

    /// Ends a drag, so that the next change is a step of its own to undo.
    pub(super) fn end_gesture(&mut self) {
        self.document.iter_mut().for_each(Document::end_gesture);
    }

    /// Takes up the changed run if it is ready.
    pub(super) fn poll_rerun(&mut self) -> Result<()> {
        if self.rerun.as_mut().is_some_and(Rerun::poll) { self.finish_rerun() } else { Ok(()) }
    }

    /// Waits for the changed run, and puts its playhead where the old one's is.
    fn finish_rerun(&mut self) -> Result<()> {
        let Some(rerun) = self.rerun.take() else { return Ok(()) };
        let mut changed = rerun.finish()?;

        if let Some(goal) = self.goal.take() {
            return self.reach(changed, &goal);
        }
        changed.seek(self.timeline.now())?;
        let old = std::mem::replace(&mut self.timeline, changed);
        let before = self.before.take().filter(|_| self.keeps_before).unwrap_or(old);
        self.before = Some(before).filter(|before| before.scene().bytes() != self.timeline.scene().bytes());
        (self.jumps, self.runs) = (self.jumps + 1, self.runs + 1);
        Ok(())
    }
}
