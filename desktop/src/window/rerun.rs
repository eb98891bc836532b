//! A run's seed, inputs and pokes being played again, while the window goes on answering.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::Result;
use tinyfauna_firmware::Buttons;

use super::platform::Task;
use super::timeline::Timeline;
use crate::recording::Poke;
use crate::scene::SceneFile;

/// Dropping it stops the run.
pub(super) struct Rerun {
    task: Task<Timeline>,
    done: Arc<AtomicU32>,
    ticks: usize,
}

impl Rerun {
    pub(super) fn start(
        scene: SceneFile,
        seed: u32,
        inputs: Vec<Buttons>,
        pokes: BTreeMap<u32, Poke>,
    ) -> Self {
        let (done, ticks) = (Arc::new(AtomicU32::new(0)), inputs.len());
        let (counter, mut run) = (Arc::clone(&done), None::<Timeline>);
        let mut step = move || {
            let Some(timeline) = &mut run else {
                run = Some(Timeline::start(scene.clone(), Some(seed))?);
                return Ok(None);
            };
            let Some(&buttons) = inputs.get(timeline.now() as usize) else { return Ok(run.take()) };
            timeline.play(buttons, pokes.get(&timeline.now()))?;
            counter.store(timeline.now(), Ordering::Relaxed);
            Ok(None)
        };
        Self { task: Task::start(move || step().transpose()), done, ticks }
    }

    /// How far it has come, from 0 to 1.
    pub(super) fn progress(&self) -> f32 {
        self.done.load(Ordering::Relaxed) as f32 / self.ticks.max(1) as f32
    }

    /// Call it in every frame. It says whether the run is ready.
    pub(super) fn poll(&mut self) -> bool {
        self.task.poll()
    }

    /// Waits for the new run, whose playhead is at its end.
    pub(super) fn finish(self) -> Result<Timeline> {
        self.task.finish()
    }
}
