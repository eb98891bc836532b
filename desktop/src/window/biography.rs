//! One animal's last half minute, found by playing that stretch of the run again.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::Result;
use tinyfauna_core::math::Score;
use tinyfauna_core::world::CreatureId;
use web_time::Instant;

use super::stage::Stage;
use crate::decision::Explanation;
use crate::scene::{Game, SceneFile};
use crate::vocabulary::Doing;

/// How many ticks it looks back.
pub(super) const SPAN: u32 = 900;

/// How much of a frame it may take to catch up.
const BUDGET: Duration = Duration::from_millis(12);

/// What the animal did at a tick, and how its options stood.
#[derive(Debug)]
pub(super) struct Moment {
    pub(super) tick: u32,
    pub(super) action: Doing,
    pub(super) scores: Vec<(Doing, Score)>,
}

#[derive(Default)]
pub(super) struct Biography {
    /// The animal, the stage's count of jumps, and a game that follows the playhead.
    follower: Option<(CreatureId, u64, Game)>,
    moments: VecDeque<Moment>,
    /// How many ticks it was behind the playhead after the last frame.
    lag: u32,
}

impl Biography {
    pub(super) fn moments(&self) -> &VecDeque<Moment> {
        &self.moments
    }

    /// Works towards the playhead for a moment, and says whether it got there.
    pub(super) fn catch_up(&mut self, stage: &Stage, subject: Option<CreatureId>) -> Result<bool> {
        let Some(id) = subject else {
            *self = Self::default();
            return Ok(true);
        };
        let (recording, now) = (stage.timeline().recording(), stage.timeline().now());
        let first = now.saturating_sub(SPAN);
        let mut game = match self.follower.take() {
            Some((was, jumps, game)) if (was, jumps) == (id, stage.jumps()) && game.now() >= first => game,
            _ => {
                let game = recording.game_at(first)?;
                self.moments.clear();
                self.lag = SPAN;
                self.observe(recording.scene(), &game, id);
                game
            }
        };
        let started = Instant::now();
        // However slow the world, it gains on the playhead.
        while game.now() < now
            && (started.elapsed() < BUDGET || now - game.now() >= self.lag)
            && recording.advance(&mut game)?
        {
            self.observe(recording.scene(), &game, id);
        }
        self.moments.retain(|moment| moment.tick >= first);
        self.lag = now.saturating_sub(game.now());
        self.follower = Some((id, stage.jumps(), game));
        Ok(self.lag == 0)
    }

    fn observe(&mut self, scene: &SceneFile, game: &Game, id: CreatureId) {
        if let Some(creature) = game.world().creature(id)
            && let Some(why) = Explanation::of(scene, game, creature)
        {
            let scores = why.options.iter().map(|choice| (choice.doing, choice.score)).collect();
            self.moments.push_back(Moment { tick: game.now(), action: scene.doing(creature), scores });
        }
    }
}
